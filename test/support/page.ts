import { chromium } from 'playwright-core';

/** WebGL runs on the CPU here, so a page is drawn with few pixels. */
const PIXEL_RATIO = 0.4;

/** Only WebGL goes through the emulated GPU: the rest of a page is far cheaper to draw without it. */
export function launchChromium(executablePath: string, flags: string[] = []) {
  const args = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-gpu-compositing'];
  return chromium.launch({ executablePath, args: [...args, ...flags] });
}

/** A page of Chromium with WebGL. `complaints` gathers errors, warnings of three.js, and requests to other hosts. */
export async function openPage(
  executablePath: string,
  origin: string,
  viewport: { width: number; height: number },
  flags?: string[],
) {
  const browser = await launchChromium(executablePath, flags);
  // A turning spinner would take as much of the CPU as the job that it stands for.
  const reducedMotion = 'reduce';
  const page = await browser.newPage({ baseURL: origin, viewport, deviceScaleFactor: PIXEL_RATIO, reducedMotion });
  const complaints: string[] = [];
  page.on('pageerror', ({ message }) => complaints.push(message));
  page.on('console', (message) => /^THREE\.|Content Security/.test(message.text()) && complaints.push(message.text()));
  page.on('request', (request) => request.url().includes(origin) || complaints.push(request.url()));
  return { browser, page, complaints };
}
