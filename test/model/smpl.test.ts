import { describe, expect, it } from 'vitest';
import { writeGlb } from '../../src/formats/gltf/write.js';
import { readMotion } from '../../src/formats/motion/read.js';
import { readAsset } from '../../src/formats/read.js';
import { blockCharacter } from '../../src/generate/block.js';
import * as quat from '../../src/math/quat.js';
import { range, sum } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import type { Asset } from '../../src/model/character.js';
import { sampleKeys, samplePose } from '../../src/model/clip.js';
import { applyMorphs } from '../../src/model/mesh.js';
import { copyPose } from '../../src/model/skeleton.js';
import { Skinner } from '../../src/model/skinning.js';
import { poseMorphWeights, withBetas } from '../../src/model/smpl.js';
import { SMPL_JOINTS } from '../../src/model/smpl-joints.js';
import { generateClips } from '../../src/motion/clips.js';
import { nodeCodecs as codecs } from '../../src/node/codecs.js';
import { exportClip } from '../../src/pipeline/export.js';
import { finishCharacter } from '../../src/pipeline/finish.js';
import { animateAsset } from '../../src/pipeline/retarget.js';
import { rigAsset } from '../../src/pipeline/rig.js';
import { levelsOfDetail } from '../../src/repair/reduce.js';
import { widestGap } from '../support/posed.js';
import { SMPL_PARENTS, smplArrays, smplFile } from '../support/smpl-model.js';

const { asset: model } = await readAsset(smplFile('pkl'), { name: 'model.pkl' });
const BETAS = [1.5, -2, 0.7, 1, -1, 0.3, 2, -0.4, 0.9, -1.3];
const THETAS = range(24).map((joint) => range(3).map((axis) => 0.8 * Math.sin(7 * joint + 2 * axis + 1)));
const HUNDREDTH_MM = 1e-5;

/** The paper's equations on the file's own arrays, in doubles and with none of the product's code. */
function smplVertices(betas: number[], thetas: number[][]) {
  const { v_template, shapedirs, posedirs, J_regressor, weights } = smplArrays();
  const [count, axes] = [v_template.shape[0], [0, 1, 2]];
  const times = (a, b) => a.map((row) => b[0].map((_, j) => sum(row.map((value, k) => value * b[k][j]))));
  const rotations = thetas.map((theta) => {
    const angle = Math.hypot(...theta);
    const [x, y, z] = theta.map((value) => value / angle);
    const cross = [
      [0, -z, y],
      [z, 0, -x],
      [-y, x, 0],
    ];
    const square = times(cross, cross);
    return axes.map((i) =>
      axes.map((j) => Number(i === j) + Math.sin(angle) * cross[i][j] + (1 - Math.cos(angle)) * square[i][j]),
    );
  });
  const features = rotations
    .slice(1)
    .flatMap((matrix) => matrix.flatMap((row, i) => row.map((value, j) => value - Number(i === j))));
  const blend = ({ values }, amounts, at) => sum(amounts.map((amount, k) => amount * values[at * amounts.length + k]));
  const shaped = v_template.values.map((value, at) => value + blend(shapedirs, betas, at));
  const joints = range(24).map((j) =>
    axes.map((axis) => sum(range(count).map((v) => J_regressor.values[j * count + v] * shaped[3 * v + axis]))),
  );
  const worlds = [];
  for (const [j, parent] of SMPL_PARENTS.entries()) {
    const local = [...axes.map((i) => [...rotations[j][i], joints[j][i] - (joints[parent]?.[i] ?? 0)]), [0, 0, 0, 1]];
    worlds.push(parent < 0 ? local : times(worlds[parent], local));
  }
  const vertices = range(count).flatMap((v) => {
    const rest = axes.map((axis) => shaped[3 * v + axis] + blend(posedirs, features, 3 * v + axis));
    const moved = worlds.map((world, j) => times(world, [...axes.map((axis) => [rest[axis] - joints[j][axis]]), [1]]));
    return axes.map((axis) => sum(moved.map((point, j) => weights.values[24 * v + j] * point[axis][0])));
  });
  return Float32Array.from(vertices);
}

function posed(asset: Asset, withPoseShapes = true) {
  const { skeleton, skin } = asset.rig;
  const pose = copyPose(skeleton.rest);
  for (const [joint, { name }] of SMPL_JOINTS.entries())
    quat.write(pose.rotations, skeleton.names.indexOf(name), quat.fromVector(vec3.read(THETAS[joint], 0)));
  const weights = poseMorphWeights(asset, withPoseShapes ? pose : skeleton.rest);
  return new Skinner(
    applyMorphs(asset.mesh, ({ name }) => weights.get(name) ?? 0),
    skin,
    skeleton,
  ).deform(pose).positions;
}

function expectPoseShapes(asset: Asset) {
  const clip = asset.clips.at(-1);
  const [track] = clip.morphTracks;
  const time = track.times[track.times.length >> 1];
  const weights = [...poseMorphWeights(asset, samplePose(asset.rig.skeleton, clip, time)).values()];
  expect(Math.min(...weights)).toBeLessThan(-0.5);
  expect(sampleKeys(track, time)).toEqual([
    ...new Array(10).fill(0),
    ...weights.map((weight) => expect.closeTo(weight, 4)),
  ]);
}

describe('an SMPL body', () => {
  const expected = smplVertices(BETAS, THETAS);

  it("is shaped and posed as SMPL's equations say", () => {
    expect(widestGap(posed(withBetas(model, BETAS)), expected)).toBeLessThan(HUNDREDTH_MM);
    expect(widestGap(posed(withBetas(model, BETAS), false), expected)).toBeGreaterThan(100 * HUNDREDTH_MM);
  });

  it('takes a new shape in place of its last', () => {
    expect(widestGap(posed(withBetas(withBetas(model, [3, 3]), BETAS)), expected)).toBeLessThan(HUNDREDTH_MM);
  });

  it('still obeys them once it is stood up and read back from a GLB', async () => {
    const { character, toModel } = await rigAsset(withBetas(model, BETAS));
    const { asset } = await readAsset(await writeGlb(character), { name: 'body.glb' });
    expect(toModel[13]).toBeGreaterThan(1);
    expect(
      widestGap(
        posed(asset),
        expected.map((value, at) => value + toModel[12 + (at % 3)]),
      ),
    ).toBeLessThan(HUNDREDTH_MM);
  });

  it('refuses betas that it cannot take', () => {
    expect(() => withBetas(model, [...BETAS, 1])).toThrow(/up to 10 betas, not 11/);
    expect(() => withBetas(model, [Number.NaN])).toThrow(/from -10 to 10/);
    expect(() => withBetas(blockCharacter(), [1])).toThrow(/only an SMPL model/);
  });

  it('is the only asset with pose blend shapes', () => {
    const block = blockCharacter();
    expect(poseMorphWeights(block, block.rig.skeleton.rest).size).toBe(0);
  });

  it('gains their tracks in clips that are made or fitted, and nothing else', async () => {
    const { character } = await rigAsset(model);
    const { clips } = generateClips(character, { names: ['run'] });
    const { character: made, ...added } = await finishCharacter({ ...character, clips }, { codecs });
    expect([added, made.rig.skeleton.names.length, made.mesh.parts[0].morphs.length]).toEqual([{}, 24, 217]);
    expectPoseShapes(made);
    const { bytes, warnings } = exportClip(made, { to: 'npz' });
    expect(warnings).toEqual([]);
    expectPoseShapes((await animateAsset(model, await readMotion(bytes, { name: 'run.npz' }))).asset);
  });

  it('keeps them as empty morphs in its lower levels of detail', async () => {
    const [{ mesh }] = await levelsOfDetail(model);
    const moves = mesh.parts[0].morphs.map(({ positions }) => positions.some(Boolean));
    expect(moves).toEqual(range(217).map((at) => at < 10));
  });
});
