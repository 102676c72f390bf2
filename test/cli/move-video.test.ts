// `move --video` on films of generated people, through the real networks.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { bonesOfMarks } from '../../src/capture/video/library.js';
import { writeGlb } from '../../src/formats/gltf/write.js';
import { sampleBody } from '../../src/generate/sample-body.js';
import { mean, range } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { limbOf } from '../../src/model/body.js';
import type { Character } from '../../src/model/character.js';
import { type Clip, samplePose } from '../../src/model/clip.js';
import { jointPosition, worldMatrices } from '../../src/model/skeleton.js';
import { nodeCodecs } from '../../src/node/codecs.js';
import { moveFromFilmedWords, moveFromVideo } from '../../src/node/jobs.js';
import { readAssetFile } from '../../src/node/read.js';
import { encodeMp4 } from '../../src/node/video.js';
import { rigAsset } from '../../src/pipeline/rig.js';
import { createImage, paste } from '../../src/render/canvas.js';
import { loadScene, Renderer } from '../../src/render/index.js';
import { hanging } from '../capture/live/actor.js';
import { acted } from '../support/captures.js';
import { workspace } from '../support/cli.js';
import { PERSON } from '../support/pictures.js';
import { installedNodes, serveComfy } from '../support/servers.js';
import { validateGlb } from '../support/validate.js';
import { decodeVideo } from '../support/video.js';

const { path, run } = workspace();
const [RATE, SECONDS, SIDE] = [8, 1.5, 320];
const ON_ONE_THREAD = { threads: 1, force: true };
let character: Character;
let raising: Record<string, Clip>;

function jointsAt(clip, time: number) {
  const { skeleton } = character.rig;
  const worlds = worldMatrices(skeleton, samplePose(skeleton, clip, time));
  return (bone: number) => vec3.sub(jointPosition(worlds, bone), jointPosition(worlds, character.body.pelvis));
}

const clipIn = async (name: string) => (await readAssetFile(path(name))).asset.clips.at(-1);
const wristHeight = (clip, side) => jointsAt(clip, 1.3)(limbOf(character.body, 'arm', side).end)[1];

let once: ReturnType<typeof run>;
/** Writes a.glb and a.mp4, on every core. */
function captured() {
  once ??= run('move', 'hero.glb', '--video', 'Right Arm.mp4', '-o', 'a.glb', '--compare', 'a.mp4', '--json');
  return once;
}

async function writeFilm(name: string, width: number, draw) {
  const count = RATE * SECONDS;
  async function* frames() {
    for (const frame of range(count)) yield draw(frame / RATE);
  }
  writeFileSync(path(name), await encodeMp4({ width, height: SIDE, fps: RATE, count, frames: frames(), warnings: [] }));
}

beforeAll(async () => {
  ({ character } = await rigAsset(
    { mesh: sampleBody({ ...PERSON, detail: 0.5 }).mesh, clips: [] },
    { repair: 'never' },
  ));
  writeFileSync(path('hero.glb'), await writeGlb(character));
  const raise = (side, sign: number) =>
    acted(character, SECONDS, (time) => {
      const angle = 0.3 + 1.4 * time;
      const arm = { direction: [sign * Math.sin(angle), -Math.cos(angle), 0.1], bend: 0.2, pole: [0, 0, -1] };
      return { arms: { left: hanging('left'), right: hanging('right'), [side]: arm } };
    });
  raising = { left: raise('left', 1), right: raise('right', -1) };
  const renderer = new Renderer(await loadScene(character, nodeCodecs));
  const shot = (side, time: number, metres = 2.3) =>
    renderer.draw({
      camera: { yaw: -0.25, pitch: 0.12, target: [0, 1, 0], scale: SIDE / metres, width: SIDE, height: SIDE },
      pose: samplePose(character.rig.skeleton, raising[side], time),
    });
  await writeFilm('Right Arm.mp4', SIDE, (time) => shot('right', time));
  await writeFilm('empty.mp4', SIDE, () => createImage(SIDE, SIDE, [150, 160, 170]));
  await writeFilm('two.mp4', 2 * SIDE, (time) => {
    const both = createImage(2 * SIDE, SIDE, [0, 0, 0]);
    paste(both, shot('left', time, 2.8), 0, 0);
    paste(both, shot('right', time), SIDE, 0);
    return both;
  });
});

test('a filmed move is recovered, reported by stage, and shown beside its video', async () => {
  const { status, stdout, stderr } = captured();
  expect([status, stderr]).toEqual([0, '']);
  const { clip: report, fidelity, people } = JSON.parse(stdout);
  expect(report).toMatchObject({ name: 'Right Arm', duration: expect.closeTo(SECONDS, 3) });
  expect(people).toHaveLength(1);
  expect(fidelity.refine.overlap).toBeGreaterThan(Math.max(0.8, fidelity.fit.overlap, fidelity.landmarks.overlap));
  expect(fidelity.clip.jointError).toBeLessThan(fidelity.landmarks.jointError);
  expect((await validateGlb(readFileSync(path('a.glb')))).errors).toEqual([]);

  const clip = await clipIn('a.glb');
  const errors = range(RATE * SECONDS).flatMap((frame) => {
    const [found, truth] = [clip, raising.right].map((each) => jointsAt(each, frame / RATE));
    return [...bonesOfMarks(character.body).values()].map((bone) => vec3.distance(found(bone), truth(bone)));
  });
  expect(mean(errors)).toBeLessThan(0.06);
  const frames = await decodeVideo(path('a.mp4'));
  expect(frames.map(({ length }) => length)).toEqual(range(RATE * SECONDS).map(() => 1280 * 480));
});

test('of two people the more prominent is followed, or the one that is chosen', async () => {
  const main = await moveFromVideo(path('hero.glb'), path('two.mp4'), path('main.glb'), ON_ONE_THREAD);
  expect(main.warnings).toEqual([expect.stringMatching(/2 people are in it, and number 2 from the left was followed/)]);
  await moveFromVideo(path('hero.glb'), path('two.mp4'), path('other.glb'), { ...ON_ONE_THREAD, person: 1 });
  const [first, second] = [await clipIn('main.glb'), await clipIn('other.glb')];
  expect(wristHeight(first, 'right') - wristHeight(first, 'left')).toBeGreaterThan(0.5);
  expect(wristHeight(second, 'left') - wristHeight(second, 'right')).toBeGreaterThan(0.5);
  await expect(
    moveFromVideo(path('hero.glb'), path('two.mp4'), path('x.glb'), { ...ON_ONE_THREAD, person: 3 }),
  ).rejects.toThrow(/there is no person 3 in it; choose from 1 to 2/);
});

test("ComfyUI's film of a written move is kept and captured, to the same clip on one thread as on several", async () => {
  const film = new Uint8Array(readFileSync(path('Right Arm.mp4')));
  const server = await serveComfy({ films: [film] });
  const options = { ...ON_ONE_THREAD, comfyui: server.url, seed: 7, name: 'Right Arm' };
  const result = await moveFromFilmedWords(path('hero.glb'), 'raise the right arm.', path('b.glb'), options);
  const sent = JSON.stringify(server.jobs[0].prompt);
  for (const part of ['clearly: raise the right arm. Then', '"seed":7', 'rigwright-reference (1).png'])
    expect(sent).toContain(part);
  expect(new Uint8Array(readFileSync(result.film))).toEqual(film);
  expect(captured().status).toBe(0);
  expect(readFileSync(path('b.glb')).equals(readFileSync(path('a.glb')))).toBe(true);

  const { Wan22ImageToVideoLatent: _, ...older } = installedNodes();
  const comfyui = (await serveComfy({}, older)).url;
  await expect(moveFromFilmedWords(path('hero.glb'), 'bow', path('c.glb'), { comfyui })).rejects.toThrow(
    /--video-workflow\n {2}wan22.json: the node Wan22ImageToVideoLatent is not installed/,
  );
});

test.each([
  [['--video', 'empty.mp4', '--threads', '1'], /^error: empty.mp4: no person was found in it/],
  [['--video', 'empty.mp4', '--video', 'two.mp4'], /several videos need the calibration/],
  [['--video', 'empty.mp4', '--takes', '2'], /--takes does not go with --video/],
  [['--video', 'two.mp4', '--compare', './two.mp4', '-f'], /--compare would replace the video itself/],
  [[], /give --video with a file, or --words/],
])('bad input is exit 2, and writes nothing: %j', (flags, cause) => {
  const { status, stderr } = run('move', 'hero.glb', '-o', 'none.glb', ...flags);
  expect(stderr).toMatch(cause);
  expect([status, existsSync(path('none.glb'))]).toEqual([2, false]);
});
