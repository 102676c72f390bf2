import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { describeBake } from '../../../src/cli/describe-bake.js';
import { DynamicGeometry } from '../../../src/dynamics/model.js';
import { writeDynamicsModel } from '../../../src/dynamics/model-file.js';
import { ClothTransfer } from '../../../src/dynamics/transfer.js';
import { ClipReader } from '../../../src/dynamics/use/clip-reader.js';
import { writeGlb } from '../../../src/formats/gltf/write.js';
import { readAsset } from '../../../src/formats/read.js';
import * as mat4 from '../../../src/math/mat4.js';
import * as quat from '../../../src/math/quat.js';
import { range } from '../../../src/math/scalar.js';
import * as vec3 from '../../../src/math/vec3.js';
import { assembleMesh } from '../../../src/model/assemble.js';
import { carriedPose, sampleKeys, samplePose } from '../../../src/model/clip.js';
import { applyMorphs } from '../../../src/model/mesh.js';
import { pickWeights } from '../../../src/model/skin.js';
import { Skinner } from '../../../src/model/skinning.js';
import { transformAsset } from '../../../src/model/transform.js';
import { bakeDynamics } from '../../../src/node/dynamics-bake.js';
import { bakeDynamicsInto } from '../../../src/pipeline/bake-dynamics.js';
import { validateGlb } from '../../support/validate.js';
import { TUBE } from '../tube.js';
import { farthest, tubeAsset, tubeModel } from './support.js';

const folder = mkdtempSync(join(tmpdir(), 'rigwright-bake-'));
afterAll(() => rmSync(folder, { recursive: true }));
const model = await tubeModel();
const { skeleton } = TUBE;

/** As an engine shows it, which clamps weights and skins linearly. */
function played({ mesh, rig }, clip, time: number) {
  const weights = clip.morphTracks[0] ? sampleKeys(clip.morphTracks[0], time) : [];
  const weightOf = (morph) => Math.min(1, Math.max(0, weights[mesh.parts[0].morphs.indexOf(morph)] ?? 0));
  return new Skinner(applyMorphs(mesh, weightOf), rig.skin, rig.skeleton).deform(samplePose(rig.skeleton, clip, time));
}

/** What the networks give in the second lap of a loop that a game carries forwards, brought back to the spot. */
function learned(clip, time: number) {
  const { past, spacing } = model.window;
  const poses = range(past + 1).map((place) => {
    const ago = (past - place) * spacing;
    return carriedPose(skeleton, samplePose(skeleton, clip, (time + clip.duration - ago) % clip.duration), clip, -ago);
  });
  return new DynamicGeometry(model).deform(poses).positions;
}

it('writes a valid GLB in centimetres whose clips show the learned cloth, within the error that it reports', async () => {
  const toFile = mat4.compose([30, 0, -20], quat.fromAxisAngle(vec3.Y, 2), [100, 100, 100]);
  const [input, trained, output] = ['in.glb', 'tube.dynamics', 'out.glb'].map((name) => join(folder, name));
  writeFileSync(input, await writeGlb(transformAsset(tubeAsset(), toFile)));
  writeFileSync(trained, writeDynamicsModel(model));
  const result = await bakeDynamics(input, trained, output, { targets: 12 });
  expect((await validateGlb(readFileSync(output))).errors).toEqual([]);
  expect(describeBake(result)).toContain('12 morph targets on 96 vertices of cloth, in 2 clips');

  const baked = transformAsset((await readAsset(readFileSync(output), { name: 'out' })).asset, mat4.invert(toFile));
  const [[round, once], { error, movement }] = [baked.clips, result.clips[0]];
  expect(movement.rms).toBeGreaterThan(20);
  expect(error.rms).toBeLessThan(movement.rms / 10);
  for (const time of [0, 0.1, 1.3, 3.9]) {
    // The last ring is rigid, and keeps its plain skinning.
    const [shown, wanted] = [played(baked, round, time).positions, learned(round, time)].map((all) =>
      all.slice(0, -36),
    );
    expect(1000 * farthest(shown, wanted)).toBeLessThan(error.most + 0.1);
  }
  expect(sampleKeys(round.morphTracks[0], 4)).toEqual(sampleKeys(round.morphTracks[0], 0));
  expect(sampleKeys(once.morphTracks[0], 0.55)[0]).toBeCloseTo(1, 5);

  await expect(bakeDynamics(output, trained, join(folder, 'twice.glb'))).rejects.toThrow(/out.glb: it has baked/);
  await expect(bakeDynamics(input, input, join(folder, 'twice.glb'))).rejects.toThrow(/in.glb: it is not a model/);
  expect(existsSync(join(folder, 'twice.glb'))).toBe(false);
});

it('bakes only the clips that are named, and leaves less error with more targets', () => {
  const [few, more] = [2, 6].map((targets) => bakeDynamicsInto(tubeAsset(), model, { clip: 'once', targets }));
  expect(few.asset.clips.map(({ morphTracks }) => morphTracks.length)).toEqual([0, 1]);
  expect(more.clips[0].error.rms).toBeLessThan(few.clips[0].error.rms / 2);
});

it('needs one target for a held pose', () => {
  const clips = [{ name: 'held', duration: 1, loop: false, tracks: [], morphTracks: [] }];
  const baked = bakeDynamicsInto({ ...tubeAsset(), clips }, model);
  expect(baked.targets).toHaveLength(1);
  expect(baked.clips[0].error.most).toBeLessThan(0.01);
});

it('reads the same motion from a clip in place and from its root motion', () => {
  const [reader, [inPlace]] = [new ClipReader(model, skeleton), tubeAsset().clips];
  const [still, carried] = [false, true].map((rootMotion) => {
    const poseAt = (time) => carriedPose(skeleton, samplePose(skeleton, inPlace, time), inPlace, rootMotion ? time : 0);
    return new DynamicGeometry(model).deform(reader.windowAt({ ...inPlace, rootMotion, poseAt }, 0.2)).offsets;
  });
  expect(farthest(still, carried)).toBeLessThan(1e-4);
});

const { mesh, rig } = tubeAsset();
it.each([
  [{ rig: { ...rig, skeleton: { ...skeleton, names: ['hips', 'tail'] } } }, {}, /another character.*no bone "hem"/],
  [
    { mesh: { ...mesh, positions: mesh.positions.map((value, at) => (at % 3 ? value : 2 * value)) } },
    {},
    /other clothes/,
  ],
  [{ rig: undefined }, {}, /no skeleton/],
  [{}, { clip: ['jig'] }, /no clip is named "jig"; choose from round, once/],
  [{}, { targets: 1 }, /--targets must be/],
])('refuses what cannot be baked (%#)', (changes, options, message) => {
  const bake = () => bakeDynamicsInto({ ...tubeAsset(), ...changes }, model, options);
  expect(bake).toThrow(expect.objectContaining({ name: 'InputError', message: expect.stringMatching(message) }));
});

it("leaves a leg where it is, though the hem is nearer to it than the template's leg is", () => {
  const [count, widened] = [96, (by: number) => TUBE.positions.map((value, at) => (at % 3 === 1 ? value : by * value))];
  const part = (positions) => ({ name: '', positions, indices: TUBE.indices });
  const [own, coarse] = [0.99, 0.96].map((leg) => assembleMesh([part(TUBE.positions), part(widened(leg))]));
  const skin = pickWeights(TUBE.skin, [...range(count), ...range(count)]);
  // The template's vertices lie on the mesh, so its leg is pinched between two rings that do.
  const isMiddle = (at: number) => at % 36 >= 3 && Math.floor(at / 36) % 2 === 1;
  coarse.positions.set(
    widened(0.96).map((value, at) => (isMiddle(at) ? value : widened(0.99)[at])),
    3 * count,
  );
  const rigidity = Float32Array.of(...TUBE.rigidity, ...range(count).fill(1));
  const transfer = new ClothTransfer({ ...TUBE, ...coarse, skin, rigidity }, own, skin, mat4.IDENTITY);
  expect(transfer.vertices).toEqual(range(count));
  const flared = Float32Array.of(...widened(2), ...widened(0.96));
  const { positions } = transfer.changesFor(flared, [mat4.IDENTITY, mat4.IDENTITY]);
  expect(Math.max(...positions.slice(-36).map(Math.abs))).toBeLessThan(1e-6);
  expect(vec3.length(vec3.read(positions, 0))).toBeCloseTo(0.25, 4);
});
