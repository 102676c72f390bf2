// Edits and motions on a humanoid. Each build is stopped once it has shown what the test is about.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { writeGlb } from '../../src/formats/gltf/write.js';
import { keyedPoseAt } from '../../src/formats/motion/keyed.js';
import { readAsset } from '../../src/formats/read.js';
import * as mat4 from '../../src/math/mat4.js';
import * as vec3 from '../../src/math/vec3.js';
import type { Character } from '../../src/model/character.js';
import { samplePose } from '../../src/model/clip.js';
import { restFrames } from '../../src/model/placement.js';
import { transformAsset } from '../../src/model/transform.js';
import { paintWeights, type Stroke } from '../../src/rig/weights/paint.js';
import type { CharacterDetail, CharacterEntry } from '../../src/studio/api.js';
import { ACTOR, acted, bvhText, STANDING } from '../support/captures.js';
import { EVERY_EASING, keyedOn } from './server-fixtures.js';
import { formOf, startStudio, type TestStudio } from './support.js';

const BVH = bvhText(
  ACTOR.rig.skeleton,
  acted(ACTOR, 0.2, () => STANDING),
);
let studio: TestStudio;
let id = '';

const detail = (): Promise<CharacterDetail> => studio.call('GET', `/api/characters/${id}`);
const edit = (edits: object) => studio.call('PATCH', `/api/characters/${id}`, edits);
const addMotion = (body: unknown) => studio.call('POST', `/api/characters/${id}/motions`, body);

async function model(): Promise<Character> {
  const bytes = new Uint8Array(await (await studio.send('GET', `/files/characters/${id}/model.glb`)).arrayBuffer());
  return { ...(await readAsset(bytes, { name: 'model.glb' })).asset, body: (await detail()).body } as Character;
}

async function cancelBuild() {
  const { jobs } = await studio.state();
  const build = jobs.find(({ kind, state }) => kind === 'build' && (state === 'queued' || state === 'running'));
  if (build) await studio.call('DELETE', `/api/jobs/${build.id}`);
}

function shown(isShown: (entry: CharacterEntry) => boolean) {
  return studio.until(({ characters, jobs }) => {
    expect(jobs.find(({ kind, state }) => kind === 'build' && state === 'failed')?.error).toBeUndefined();
    return characters.some(isShown);
  });
}

/** A quick job's ending, without the build that follows it. */
async function touchedUp(asked: Promise<{ job: string }>) {
  const ending = await studio.ended((await asked).job);
  await cancelBuild();
  return ending;
}

beforeAll(async () => {
  studio = await startStudio();
  // In centimetres with Z up, so that the source's space is not the model's.
  const toFile = mat4.compose([30, 0, 5], [Math.SQRT1_2, 0, 0, Math.SQRT1_2], [100, 100, 100]);
  const glb = await writeGlb(transformAsset({ ...ACTOR, clips: [] }, toFile));
  ({ id } = await studio.call('POST', '/api/characters', formOf({ 'actor.glb': glb })));
  await shown(({ revision }) => revision > 0);
  await cancelBuild();
});
afterAll(() => studio.remove());

it('shows a first look with a thumbnail, the roles of its bones and its joints', async () => {
  const [{ rig, body }, found] = [await model(), await detail()];
  expect(found).toMatchObject({ plan: 'humanoid', keptRig: true, clips: ['idle', 'walk'], isCurrent: false });
  expect(rig.skeleton.names[body.limbs[0].lower]).toBe('left forearm');
  expect(vec3.distance(found.joints.LeftForeArm, restFrames(rig.skeleton).joints[body.limbs[0].lower])).toBeLessThan(
    1e-5,
  );
  expect((await studio.send('GET', `/files/characters/${id}/thumbnail.png`)).headers.get('Content-Type')).toBe(
    'image/png',
  );
});

it('adds a file of motion, and refuses a bad one beside the build that follows', async () => {
  expect((await studio.ended((await addMotion(formOf({ 'Stand.bvh': BVH }))).job)).state).toBe('done');
  const { job } = await addMotion(formOf({ 'notes.bvh': 'call the plumber' }));
  const running = (await studio.state()).jobs.filter(({ state }) => state === 'running');
  expect(running.map(({ kind }) => kind)).toEqual(['build', 'animate']);
  await cancelBuild();
  const refused = await studio.ended(job);
  expect(refused).toMatchObject({ state: 'failed', error: expect.stringMatching(/^notes.bvh: it is not motion/) });
  const { motions } = await detail();
  expect(motions).toMatchObject([{ name: 'Stand', clips: ['Stand'] }]);
  expect(readdirSync(join(studio.workspace, 'characters', id, 'motions'))).toEqual([motions[0].id]);
});

it('lays strokes, and adds a keyed clip in the place of its earlier copy, as a build then does too', async () => {
  const before = await model();
  const stroke: Stroke = {
    brush: 'add',
    bone: before.rig.skeleton.names[before.body.head],
    points: [(await detail()).joints.LeftArm],
    radius: 0.2,
    strength: 1,
  };
  const unpainted = before.rig.skin.weights.slice();
  paintWeights(before.mesh, before.rig, [stroke]);
  expect(before.rig.skin.weights).not.toEqual(unpainted);
  const keyed = keyedOn(before, EVERY_EASING);
  const { id: clip } = await studio.call('POST', '/api/clips', { ...keyed, name: 'first try' });
  await addMotion({ clip });
  await studio.call('PUT', `/api/clips/${clip}`, keyed);
  await addMotion({ clip });
  await studio.ended((await edit({ strokes: [stroke] })).job);

  const check = async () => {
    const { rig, clips } = await model();
    const near = (found: Float32Array, wanted: Float32Array) =>
      Math.max(...wanted.map((value, at) => Math.abs(value - found[at])));
    const { skeleton } = before.rig;
    expect(near(rig.skin.weights, before.rig.skin.weights)).toBeLessThan(1e-4);
    expect(clips.slice(-2).map(({ name }) => name)).toEqual(['Stand', 'salute']);
    expect(
      near(samplePose(rig.skeleton, clips.at(-1), 0.5).rotations, keyedPoseAt(skeleton, keyed, 0.5).rotations),
    ).toBeLessThan(1e-4);
  };
  await check();
  await shown(({ isCurrent }) => isCurrent);
  await cancelBuild();
  await check();
  expect((await detail()).clips).toHaveLength(20);
});

it('writes a VRM of the whole model', async () => {
  const { job } = await studio.call('POST', `/api/characters/${id}/downloads/vrm`);
  expect(await studio.ended(job)).toMatchObject({ state: 'done' });
  expect(await (await studio.send('GET', `/files/characters/${id}/downloads/vrm`)).text()).toContain('"name":"actor"');
});

it('takes a motion out again', async () => {
  const [stand] = (await detail()).motions;
  await touchedUp(studio.call('DELETE', `/api/characters/${id}/motions/${stand.id}`));
  expect((await model()).clips.map(({ name }) => name)).not.toContain('Stand');
  expect(await detail()).toMatchObject({ isCurrent: true, motions: [{ name: 'salute' }], downloads: [] });
});

it('rigs anew for a marker, which outlasts a change of height, and goes back when that is cancelled', async () => {
  const before = await detail();
  const elbow = vec3.lerp(before.joints.LeftForeArm, before.joints.LeftHand, 0.2);
  await edit({ markers: { LeftForeArm: elbow } });
  await edit({ height: 2 * before.height, stance: { up: vec3.Y, forward: vec3.Z } });
  await shown(({ revision }) => revision > before.revision);
  const after = await detail();
  expect(after.keptRig).toBe(false);
  expect(after.height).toBeCloseTo(2 * before.height, 4);
  expect(after.joints.LeftForeArm[1]).toBeCloseTo(2 * elbow[1], 4);
  expect(vec3.distance(after.joints.LeftForeArm, after.edits.markers.LeftForeArm)).toBeLessThan(1e-4);
  expect(after.edits.strokes[0].radius).toBeCloseTo(0.4, 4);
  await cancelBuild();
  expect(await detail()).toEqual({ ...before, revision: after.revision + 1, modelRevision: after.modelRevision + 1 });
  expect((await model()).clips).toHaveLength(19);
  expect(studio.errors()).toBe('');
});
