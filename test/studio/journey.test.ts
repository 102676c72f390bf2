// One user's way through the Studio, in Chromium. Each step goes on from the one before.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import type { Locator, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { writeGlb } from '../../src/formats/gltf/write.js';
import { keyedPoseAt, skeletonOf } from '../../src/formats/motion/keyed.js';
import { readAsset } from '../../src/formats/read.js';
import { sampleBody } from '../../src/generate/sample-body.js';
import * as vec3 from '../../src/math/vec3.js';
import { samplePose } from '../../src/model/clip.js';
import { jointPosition, worldMatrices } from '../../src/model/skeleton.js';
import { nodeCodecs } from '../../src/node/codecs.js';
import { openPage } from '../support/page.js';
import { program } from '../support/programs.js';
import { decodeVideo } from '../support/video.js';
import { COMPOSED, composeScene } from './scene-steps.js';
import { startStudio, type TestStudio } from './support.js';

const chromium = program('chromium', "the Studio's page");
/** It would run if it were ever taken for HTML. */
const NAME = '<img src=x onerror=alert(1)>';

describe.skipIf(chromium.isSkipped)('the Studio', () => {
  let [studio, page, opened]: [TestStudio, Page, Awaited<ReturnType<typeof openPage>>] = [];
  let id: string;
  beforeAll(async () => {
    studio = await startStudio();
    opened = await openPage(chromium.path, new URL(studio.url).origin, { width: 1024, height: 600 });
    ({ page } = opened);
    page.setDefaultTimeout(200_000);
    page.on('dialog', (dialog) => opened.complaints.push(dialog.message()));
  });
  // After a step that failed, each later one would wait out its whole patience.
  let isLost = false;
  beforeEach(({ onTestFailed }) => {
    if (isLost) throw new Error('an earlier step failed');
    onTestFailed(() => {
      isLost = true;
    });
  });
  afterEach(() => expect(opened.complaints.splice(0)).toEqual([]));
  afterAll(async () => {
    await opened?.browser.close();
    await studio?.remove();
  });

  const button = (name: string, within: Page | Locator = page) => within.getByRole('button', { name, exact: true });
  const open = (view: string) => page.getByRole('navigation').getByRole('link', { name: view }).click();
  const detail = () => studio.call('GET', `/api/characters/${id}`);
  const modelOf = async (character: string) =>
    (await readAsset(readFileSync(join(studio.workspace, 'characters', character, 'model.glb')), { name: 'model' }))
      .asset;
  const placeOf = (skeleton, name, pose = skeleton.rest) =>
    jointPosition(worldMatrices(skeleton, pose), skeleton.names.indexOf(name));

  async function drop(name: string, bytes: Uint8Array) {
    const dataTransfer = await page.evaluateHandle(
      ([file, values]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(atob(values), (letter) => letter.charCodeAt(0))], file));
        return transfer;
      },
      [name, Buffer.from(bytes).toString('base64')],
    );
    await page.dispatchEvent('body', 'dragenter', { dataTransfer });
    await page.getByText(/^Drop (to|a)/).waitFor();
    await page.dispatchEvent('body', 'drop', { dataTransfer });
  }

  async function drag(handle: Locator, right: number, down: number) {
    const { x, y, width, height } = await handle.boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width / 2 + right, y + height / 2 + down);
    await page.mouse.up();
  }

  /** An audit and a review follow each change, and only the download needs them. */
  async function cancelBuild() {
    const { jobs } = await studio.state();
    for (const job of jobs)
      if (job.state === 'running' || job.state === 'queued') await studio.call('DELETE', `/api/jobs/${job.id}`);
  }

  it('says why a file cannot be read, and writes out words as a description', async () => {
    await page.goto('/');
    await page.getByLabel('Who to make').fill('an old wizard');
    await page.keyboard.press('Enter');
    await page.getByRole('dialog').getByLabel('Age').selectOption({ label: 'Child' });
    await page.keyboard.press('Escape');
    await drop('notes.glb', new TextEncoder().encode('not a mesh'));
    const card = page.getByRole('listitem', { name: 'notes' });
    await card.getByText(/notes\.glb: it is not/).waitFor();
    await button('Delete', card).click();
    await button('Delete', page.getByRole('dialog')).click();
    await card.waitFor({ state: 'detached' });
    expect((await studio.state()).characters).toEqual([]);
  });

  it('takes a dropped mesh, and shows its stages, its thumbnail and its name as text', async () => {
    await button('The block character').click();
    await studio.until(({ characters }) => characters[0]?.isAudited);
    await drop(
      'hero.glb',
      await writeGlb({ mesh: sampleBody({ height: 1.75, headsTall: 7, detail: 0.3 }).mesh, clips: [] }),
    );
    await page.getByRole('listitem', { name: 'hero' }).waitFor();
    const card = page.getByRole('main').getByRole('listitem').first();
    await card.getByText(/\d+ s left/).waitFor();
    await button('Rename', card).click();
    await page.getByRole('dialog').getByLabel('Name').fill(NAME);
    await page.keyboard.press('Enter');
    await card.getByRole('heading', { name: NAME }).waitFor();
    await expect
      .poll(() => card.locator('img').evaluate((image: HTMLImageElement) => image.naturalWidth), { timeout: 200_000 })
      .toBeGreaterThan(0);
    [{ id }] = (await studio.state()).characters;
  });

  it('moves both elbows for one marker, and rebuilds the rig on them', async () => {
    const before = (await detail()).joints;
    await open('Correct');
    await button('Pause').click();
    await drag(button('Left elbow'), -6, -7);
    const asked = Number(await page.getByLabel('Left elbow Y').inputValue());
    expect(asked).toBeGreaterThan(before.LeftForeArm[1] + 0.02);
    await button('Rebuild').click();
    await expect.poll(async () => Object.keys((await detail()).edits.markers), { timeout: 200_000 }).toHaveLength(2);
    await studio.until(({ characters }) => characters[0].isCurrent);
    await button('Cancel').click();
    await page.getByText('It was cancelled').waitFor();
    const { skeleton } = (await modelOf(id)).rig;
    for (const side of ['Left', 'Right'])
      expect(placeOf(skeleton, `mixamorig:${side}ForeArm`)[1]).toBeCloseTo(asked, 2);
  });

  it('keys ten poses by IK and by numbers, with undo and redo, and adds them as a clip', async () => {
    await open('Animate');
    for (let pose = 0; pose < 10; pose++) {
      if (pose % 2) await drag(button('Left hand'), 8, -22);
      else {
        await page.getByRole('option', { name: 'Head', exact: true }).click();
        await page.getByLabel('Rotation Y').fill(String(10 + 5 * pose));
        await page.keyboard.press('Enter');
      }
      await button('Capture key').click();
    }
    await page.getByText('10 keys').waitFor();
    await button('Key 10').click();
    await page.keyboard.press('Delete');
    for (const [keys, count] of [
      ['Control+z', 10],
      ['Control+Shift+z', 9],
      ['Control+z', 10],
    ]) {
      await page.keyboard.press(keys);
      await page.getByText(`${count} keys`).waitFor();
    }
    await page.getByLabel('Easing').selectOption({ label: 'Linear' });
    await button(`Add to ${NAME}`).click();
    await page.getByText('now has the clip').waitFor();
    await cancelBuild();

    const keyed = await studio.call('GET', `/api/clips/${(await studio.state()).clips[0].id}`);
    expect(keyed.keys.map(({ easing }) => easing)).toEqual([...Array(9).fill('smooth'), 'linear']);
    const { rig, clips } = await modelOf(id);
    const hands = keyed.keys.map(({ time }) => {
      const hand = placeOf(rig.skeleton, 'mixamorig:LeftHand', samplePose(rig.skeleton, clips.at(-1), time));
      const own = placeOf(skeletonOf(keyed), 'mixamorig:LeftHand', keyedPoseAt(skeletonOf(keyed), keyed, time));
      expect(vec3.distance(hand, own)).toBeLessThan(1e-3);
      return hand;
    });
    expect(hands[9][1]).toBeGreaterThan(hands[0][1] + 0.3);
  });

  it('uses that clip on the block character', async () => {
    const block = (await studio.state()).characters.find(({ kind }) => kind === 'block');
    await button('Use on another').click();
    await button(block.name, page.getByRole('dialog')).click();
    await page.getByText(`${block.name} now has the clip`).waitFor();
    await cancelBuild();
    const { rig, clips } = await modelOf(block.id);
    const [first, last] = [0, 2.7].map((time) =>
      placeOf(rig.skeleton, 'left_wrist', samplePose(rig.skeleton, clips.at(-1), time)),
    );
    expect(last[1]).toBeGreaterThan(first[1] + 0.25);
  });

  it('composes a scene of the two, and exports a video that decodes', async () => {
    const frames = await decodeVideo(await (await composeScene(page)).path());
    const { width, height, fps, seconds } = COMPOSED;
    expect(frames.map(({ length }) => length)).toEqual(Array(fps * seconds).fill(width * height));
    // Each is brighter than the floor, in its own half of the picture, and one of them walks.
    const isLeft = (at) => at % width < width / 2;
    for (const side of [true, false])
      expect(frames[0].filter((luma, at) => luma > 130 && isLeft(at) === side).length).toBeGreaterThan(20);
    expect(frames[0].filter((luma, at) => Math.abs(luma - frames.at(-1)[at]) > 30).length).toBeGreaterThan(100);
    const stored = await studio.call('GET', `/api/scenes/${(await studio.until(({ scenes }) => scenes[0])).id}`);
    expect(stored.tracks).toHaveLength(2);
  });

  it('downloads a package with all of that, though the server is killed while it is made', async () => {
    await open('Library');
    await button('Download', page.getByRole('listitem', { name: NAME })).click();
    const arrival = page.waitForEvent('download');
    await button('Download', page.getByRole('listitem', { name: 'Unreal' })).click();
    await studio.until(({ jobs }) => jobs.some(({ kind, stage }) => kind === 'download' && stage));
    const before = await studio.state();
    await studio.kill();
    await page.getByText('The server does not answer').waitFor();
    studio = await startStudio(studio);
    const files = unzipSync(readFileSync(await (await arrival).path()));
    const fileOf = (name: string) => files[Object.keys(files).find((path) => path.endsWith(name))];
    const { asset } = await readAsset(fileOf('character.fbx'), { name: 'character.fbx' });
    expect(asset.clips.map(({ name }) => name)).toEqual(expect.arrayContaining(['walk', 'my_move']));
    expect(placeOf(asset.rig.skeleton, 'lowerarm_l')[1]).toBeCloseTo((await detail()).edits.markers.LeftForeArm[1], 2);
    const { clips, scenes, characters } = await studio.state();
    expect({ clips, scenes }).toEqual({ clips: before.clips, scenes: before.scenes });
    expect(characters.map((each) => each.clips)).toEqual(before.characters.map((each) => each.clips));
    await page.keyboard.press('Escape');
  });

  it('draws a pose otherwise under each skinning', async () => {
    await page.goto(`/#/view/${id}`);
    await page.getByRole('option', { name: 'crouch_idle' }).click();
    await button('Pause').click();
    const pictures = new Set();
    for (const method of ['One-hot', 'Dual quaternion', 'Linear']) {
      await button(method).click();
      pictures.add((await page.locator('canvas').screenshot()).toString('base64'));
    }
    expect(pictures.size).toBe(3);
  });

  it('saves a picture of the three skinnings side by side, each with its label', async () => {
    await button('Side by side').click();
    const arrival = page.waitForEvent('download');
    await button('Save a picture').click();
    const bytes = readFileSync(await (await arrival).path());
    const { width, height, pixels } = await nodeCodecs.decode({ name: '', mimeType: 'image/png', bytes });
    expect([width, height]).toEqual([1280, 720]);
    // The body and the letters are brighter than the floor, and the body is clear of the labels' band.
    const lit = [0, 1, 2].map(() => ({ body: 0, label: 0 }));
    for (let at = 0; at < width * height; at++)
      if (pixels[4 * at] > 150)
        lit[Math.floor((3 * (at % width)) / width)][at / width < height - 50 ? 'body' : 'label']++;
    for (const { body, label } of lit) expect([body > 1000, label > 50]).toEqual([true, true]);
  });

  it('walks the block character by the keyboard, and sprints by a gamepad', async () => {
    await page.getByLabel('Character').selectOption({ label: 'Block' });
    await open('Playground');
    const readout = page.getByLabel('Now playing');
    await readout.getByText('idle').waitFor();
    for (const key of ['z', 'w']) await page.keyboard.down(key);
    await readout.getByText('walk').waitFor();
    for (const key of ['z', 'w']) await page.keyboard.up(key);
    await page.evaluate(() => {
      const buttons = [0, 0, 0, 0, 0, 1].map((pressed) => ({ pressed }));
      navigator.getGamepads = () => [{ connected: true, axes: [1, 0, 0, 0], buttons }];
    });
    await readout.getByText('sprint').waitFor();
    expect(await readout.textContent()).toMatch(/^sprint · [3-9]\.\d m\/s$/);
  });
});
