// The puppet in Chromium, whose camera is a film of a generated person who raises their right arm.
import { existsSync, writeFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { writeGlb } from '../../src/formats/gltf/write.js';
import { blockCharacter } from '../../src/generate/block.js';
import { sampleBody } from '../../src/generate/sample-body.js';
import { range } from '../../src/math/scalar.js';
import { Poser } from '../../src/model/poser.js';
import { nodeCodecs } from '../../src/node/codecs.js';
import { rigAsset } from '../../src/pipeline/rig.js';
import { loadScene, Renderer } from '../../src/render/index.js';
import { hanging, raised } from '../capture/live/actor.js';
import { workspace } from '../support/cli.js';
import { openPage } from '../support/page.js';
import { PERSON } from '../support/pictures.js';
import { program } from '../support/programs.js';
import { armChain, openReceiver, placeOfChain, readBundle } from './puppet-support.js';
import { CRATE } from './server-fixtures.js';
import { startStudio, type TestStudio } from './support.js';

const chromium = program('chromium', 'the live puppet');
const { path, run } = workspace();
const PATIENT = { timeout: 200_000, interval: 150 };
const FILM = { side: 320, rate: 8, secondsEach: 2 };

/** Both arms hang, and then the right is raised. */
async function writeFilm(file: string): Promise<void> {
  const { character } = await rigAsset(
    { mesh: sampleBody({ ...PERSON, detail: 0.5 }).mesh, clips: [] },
    { repair: 'never' },
  );
  const [poser, renderer] = [
    new Poser(character.rig.skeleton, character.body),
    new Renderer(await loadScene(character, nodeCodecs)),
  ];
  const { side, rate, secondsEach } = FILM;
  const camera = { yaw: 0, pitch: 0, target: [0, 1, 0] as const, scale: side / 2.2, width: side, height: side };
  const frames = [hanging, raised].flatMap((armOf) => {
    const { pixels } = renderer.draw({
      camera,
      pose: poser.pose({ arms: { left: hanging('left'), right: armOf('right') } }),
    });
    const plane = (step: number, [red, green, blue, offset]: number[]) =>
      Uint8Array.from(range((side / step) ** 2), (sample) => {
        const at = 4 * step * (Math.floor(sample / (side / step)) * side + (sample % (side / step)));
        return red * pixels[at] + green * pixels[at + 1] + blue * pixels[at + 2] + offset;
      });
    const planes = [
      plane(1, [0.257, 0.504, 0.098, 16]),
      plane(2, [-0.148, -0.291, 0.439, 128]),
      plane(2, [0.439, -0.368, -0.071, 128]),
    ];
    return range(rate * secondsEach).flatMap(() => [Buffer.from('FRAME\n'), ...planes]);
  });
  writeFileSync(
    file,
    Buffer.concat([Buffer.from(`YUV4MPEG2 W${side} H${side} F${rate}:1 Ip A1:1 C420jpeg\n`), ...frames]),
  );
}

/** By the picture alone: the arm of the block character, blue or orange, that is up, and the half of the stage it is in. */
async function armOnStage(page: Page): Promise<string> {
  const stage = await page.locator('.stage').boundingBox();
  // Without the sides, where the light that shows a recording is orange too.
  const bytes = await page.screenshot({
    clip: { ...stage, x: stage.x + stage.width / 6, width: (2 * stage.width) / 3 },
  });
  const { width, height, pixels } = await nodeCodecs.decode({ name: '', mimeType: 'image/png', bytes });
  const [blue, orange] = [
    ([red, , blue]) => blue > red + 70,
    ([red, green, blue]) => red > green + 55 && green > blue,
  ].map((isPaint) => range(width * height).find((at) => isPaint([...pixels.subarray(4 * at, 4 * at + 3)])));
  const lead = (orange - blue) / width / height;
  if (Math.abs(lead) < 0.03) return 'neither';
  if (!(Math.abs(lead) > 0.12)) return 'moving';
  return `its ${lead > 0 ? 'left' : 'right'}, at our ${(lead > 0 ? blue : orange) % width > width / 2 ? 'right' : 'left'}`;
}

async function nextArmUp(page: Page): Promise<string> {
  let seen: string;
  const look = async () => (seen = await armOnStage(page));
  await expect.poll(look, PATIENT).toBe('neither');
  await expect.poll(look, PATIENT).toMatch(/^its/);
  return seen;
}

describe.skipIf(chromium.isSkipped)('rigwright puppet', () => {
  let studio: TestStudio;
  let receiver: Awaited<ReturnType<typeof openReceiver>>;
  let opened: Awaited<ReturnType<typeof openPage>>;
  beforeAll(async () => {
    receiver = await openReceiver();
    studio = await startStudio({ command: ['puppet', '--no-mirror', '--camera', '0', '--vmc', receiver.address] });
    const { jobs } = await studio.until((state) => state.characters[0]?.revision > 0 && state);
    // Its first look is all that a puppet needs.
    for (const { id } of jobs) await studio.call('DELETE', `/api/jobs/${id}`);
    await writeFilm(path('camera.y4m'));
    opened = await openPage(chromium.path, new URL(studio.url).origin, { width: 860, height: 560 }, [
      '--use-fake-device-for-media-stream',
      `--use-file-for-fake-video-capture=${path('camera.y4m')}`,
    ]);
    opened.page.setDefaultTimeout(PATIENT.timeout);
  });
  afterAll(async () => {
    await opened?.browser.close();
    await studio?.remove();
    await receiver?.close();
  });

  test('a refused camera gets a plain message, and nothing is sent', async () => {
    const { page } = opened;
    await page.context().grantPermissions([]);
    await page.goto(studio.url);
    expect(await page.getByRole('alert').innerText()).toMatch(/^The camera was refused\. Allow it/);
    expect(receiver.packets).toEqual([]);
  });

  test('the right arm rises when it is not mirrored, also at the receiver of VMC', async () => {
    const { page } = opened;
    await page.context().grantPermissions(['camera']);
    await page.getByRole('button', { name: 'Character', exact: true }).click();
    await page.getByRole('button', { name: 'Body', exact: true }).click();
    await page.getByRole('button', { name: 'Try again' }).click();
    await page.getByText('Following your whole body').waitFor();
    await page.keyboard.press('Space');
    expect(await nextArmUp(page)).toBe('its right, at our left');
    const messages = receiver.packets.flatMap(readBundle);
    const frameEnds = [...messages.keys()].filter((at) => messages[at][0] === '/VMC/Ext/Blend/Apply');
    const highest = (side) =>
      Math.max(...frameEnds.map((end) => placeOfChain(messages.slice(0, end), armChain(side))[1]));
    expect(highest('Right')).toBeGreaterThan(1.5);
    expect(highest('Left')).toBeLessThan(1.2);
  });

  test('the left arm rises when it is mirrored', async () => {
    const { page } = opened;
    await page.keyboard.press('x');
    expect(await nextArmUp(page)).toBe('its left, at our right');
  });

  test('a recording is stored as a clip when the camera is stopped', async () => {
    const { page, complaints } = opened;
    await page.getByRole('button', { name: /^Stop at 0:(?!00)|^Record$/ }).waitFor();
    await page.keyboard.press('q');
    await page.getByText('The camera is off.').waitFor();
    await page.getByRole('button', { name: 'Add to Block' }).waitFor();
    const { id } = await studio.until(({ clips }) => clips[0]);
    const { name, keys, roles } = await studio.call('GET', `/api/clips/${id}`);
    const turns = keys.map(({ bones }) => String(bones.find(({ bone }) => bone === roles.leftUpperArm).rotation));
    expect(name).toBe('take');
    expect(new Set(turns).size).toBeGreaterThan(5);
    expect(complaints).toEqual([]);
    expect(studio.errors()).toBe('');
  });

  test.each([
    ['NotFoundError', 'No camera was found.'],
    ['NotReadableError', 'The camera is busy.'],
  ])('a browser’s %s gets a plain message', async (name, words) => {
    const { page } = opened;
    await page.evaluate((fault) => {
      navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException('', fault));
    }, name);
    await page.getByRole('button', { name: 'Start the camera' }).click();
    await expect.poll(() => page.getByRole('alert').innerText(), PATIENT).toContain(words);
  });
});

test('a file is added to the library once, however often it is given', async () => {
  writeFileSync(path('hero.glb'), await writeGlb(blockCharacter()));
  const urls = [];
  for (const _ of range(2)) {
    const studio = await startStudio({ workspace: path('kept'), command: ['puppet', path('hero.glb')] });
    const { characters, puppet } = await studio.state().finally(() => studio.kill());
    expect(characters.map(({ name }) => name)).toEqual(['hero']);
    expect(puppet).toEqual({ isMirrored: true });
    urls.push(new URL(studio.url).hash);
    expect(urls).toEqual(urls.map(() => `#/puppet/${characters[0].id}`));
  }
});

test.each([
  [['crate.obj'], /crate\.obj: it is not a rigged humanoid/],
  [['--vmc', '39539'], /--vmc.*Give a host and a port/],
])('%s is refused before any workspace is made', (words, message) => {
  writeFileSync(path('crate.obj'), CRATE);
  const { status, stderr } = run('puppet', ...words, '--no-open', '--port', '0');
  expect([status, existsSync(path('rigwright-studio'))]).toEqual([2, false]);
  expect(stderr).toMatch(message);
});
