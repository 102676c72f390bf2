// The review page, opened from its file in a real browser.
import { existsSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { writeGlb } from '../../src/formats/gltf/write.js';
import { range } from '../../src/math/scalar.js';
import { nodeCodecs } from '../../src/node/codecs.js';
import { workspace } from '../support/cli.js';
import { launchChromium } from '../support/page.js';
import { program } from '../support/programs.js';
import { sinkingCharacter } from '../support/sinking.js';

const { path: executablePath, isSkipped } = program('chromium', 'the review page');

const CLIP_NAME = '<b>sink</b> & "co"';
const { path, run } = workspace();

describe.skipIf(isSkipped)('the review page', () => {
  const complaints: string[] = [];
  let [browser, page]: [Browser, Page] = [];

  /** The four views' pixels, as lists of bytes. */
  async function views() {
    const bytes = await page.locator('#stage canvas').screenshot();
    const { width, height, pixels: data } = await nodeCodecs.decode({ name: 'stage', mimeType: 'image/png', bytes });
    const quarter = Math.floor(width / 4);
    return range(4).map((view) =>
      range(height).flatMap((row) => [
        ...data.subarray(4 * (row * width + view * quarter), 4 * (row * width + (view + 1) * quarter)),
      ]),
    );
  }

  beforeAll(async () => {
    writeFileSync(path('box.glb'), await writeGlb(sinkingCharacter(CLIP_NAME)));
    expect(run('audit', 'box.glb', '-o', 'out').stderr).toBe('');
    browser = await launchChromium(executablePath);
    page = await browser.newPage({ viewport: { width: 1280, height: 900 }, reducedMotion: 'reduce' });
    page.on('pageerror', ({ message }) => complaints.push(message));
    page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
    page.on('request', (request) => /^(file|blob|data):/.test(request.url()) || complaints.push(request.url()));
    await page.goto(pathToFileURL(path('out', 'review', 'index.html')).href);
    await page.waitForFunction(() => !/loading/.test(document.querySelector('#status').textContent));
  });
  afterAll(() => browser?.close());

  it('loads with no error and no network, and has every picture', async () => {
    expect(await page.textContent('#status')).toBe('');
    const sources = await page.$$eval('img', (images) => images.map((image) => image.getAttribute('src')));
    expect(new Set(sources.map((source) => source.split('/')[0]))).toEqual(
      new Set(['faults', 'close-ups', 'poses', 'strips']),
    );
    expect(sources.filter((source) => !existsSync(path('out', 'review', source)))).toEqual([]);
    expect(complaints).toEqual([]);
  });

  it("shows a clip's name as text", async () => {
    expect(await page.locator('#clips button').allTextContents()).toEqual(['walk', CLIP_NAME]);
  });

  it('moves all four views and the readouts with the scrubber', async () => {
    await page.fill('#scrub', '0');
    const [before, readouts] = [await views(), await page.textContent('#readouts')];
    await page.fill('#scrub', '15');
    const after = await views();
    expect(after.map((view, at) => view.some((byte, place) => byte !== before[at][place]))).toEqual([
      true,
      true,
      true,
      true,
    ]);
    expect(await page.textContent('#readouts')).not.toBe(readouts);
    expect(await page.textContent('#clock')).toContain('frame 15');
  });

  it('goes to the frame of a fault', async () => {
    await page.click('#faults button');
    expect(await page.textContent('#clips [aria-pressed=true]')).toBe(CLIP_NAME);
    expect(await page.textContent('#clock')).toMatch(/^0\.50 s/);
  });
});
