import { chromium } from 'playwright-core';

/** WebGL runs on the CPU here, so a page is drawn with few pixels. */
const PIXEL_RATIO = 0.4;

/** A page of Chromium with WebGL. `complaints` gathers errors, warnings of three.js, and requests to other hosts. */
export async function openPage(executablePath: string, origin: string, viewport: { width: number; height: number }) {
  const browser = await chromium.launch({
    executablePath,
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
  });
  const page = await browser.newPage({ baseURL: origin, viewport, deviceScaleFactor: PIXEL_RATIO });
  const complaints: string[] = [];
  page.on('pageerror', ({ message }) => complaints.push(message));
  page.on('console', (message) => /^THREE\.|Content Security/.test(message.text()) && complaints.push(message.text()));
  page.on('request', (request) => request.url().includes(origin) || complaints.push(request.url()));
  return { browser, page, complaints };
}
