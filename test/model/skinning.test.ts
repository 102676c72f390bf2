import { describe, expect, it } from 'vitest';
import * as mat4 from '../../src/math/mat4.js';
import * as quat from '../../src/math/quat.js';
import { seededRandom } from '../../src/math/random.js';
import { range } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import {
  copyPose,
  inverseBindMatrices,
  jointPosition,
  NO_BONE,
  skeletonFromBones,
  worldMatrices,
} from '../../src/model/skeleton.js';
import { emptySkin, normalizeWeights, offerInfluence } from '../../src/model/skin.js';
import { Skinner } from '../../src/model/skinning.js';

const close = (values: ArrayLike<number>, digits = 5) => Array.from(values, (value) => expect.closeTo(value, digits));
const QUARTER_TURN = quat.fromAxisAngle(vec3.Z, Math.PI / 2);

/** Joints at X = 0, 1 and 2. */
const arm = skeletonFromBones(
  ['shoulder', 'elbow', 'wrist'].map((name, bone) => ({ name, parent: bone - 1, world: mat4.compose([bone, 0, 0]) })),
);

function posed(turns: Record<number, quat.Quat>) {
  const pose = copyPose(arm.rest);
  for (const [bone, turn] of Object.entries(turns)) quat.write(pose.rotations, Number(bone), turn);
  return pose;
}

describe('forward kinematics', () => {
  it('carries each turn down the chain', () => {
    const worlds = worldMatrices(arm, posed({ 0: QUARTER_TURN, 1: QUARTER_TURN }));
    expect(jointPosition(worlds, 1)).toEqual(close([0, 1, 0]));
    expect(jointPosition(worlds, 2)).toEqual(close([-1, 1, 0]));
  });

  it("applies a parent's scale and shift to its children", () => {
    const pose = posed({ 1: QUARTER_TURN });
    vec3.write(pose.scales, 0, [2, 2, 2]);
    vec3.write(pose.translations, 0, [0, 0, 5]);
    expect(jointPosition(worldMatrices(arm, pose), 2)).toEqual(close([2, 2, 5]));
  });
});

describe('a vertex half a unit above the elbow, facing up', () => {
  function deform(elbowWeight: number, pose: ReturnType<typeof posed>, method: Parameters<Skinner['deform']>[1]) {
    const skin = emptySkin(1);
    offerInfluence(skin, 0, 0, 1 - elbowWeight);
    offerInfluence(skin, 0, 1, elbowWeight);
    const vertices = { positions: Float32Array.of(1, 0.5, 0), normals: Float32Array.of(0, 1, 0) };
    const { positions, normals = [] } = new Skinner(vertices, skin, arm).deform(pose, method);
    return [...positions, ...normals];
  }
  const bent = posed({ 1: QUARTER_TURN });
  const half = Math.SQRT1_2;

  it('follows its heaviest bone alone under one-hot skinning', () => {
    expect(deform(0.4, bent, 'one-hot')).toEqual(close([1, 0.5, 0, 0, 1, 0]));
    expect(deform(0.6, bent, 'one-hot')).toEqual(close([0.5, 0, 0, -1, 0, 0]));
  });

  it('cuts the corner under linear skinning', () => {
    // Half-way between (1, 0.5) and (0.5, 0).
    expect(deform(0.5, bent, 'linear')).toEqual(close([0.75, 0.25, 0, -half, half, 0]));
  });

  it('turns by half the angle under dual quaternion skinning', () => {
    expect(deform(0.5, bent, 'dual-quaternion')).toEqual(close([1 - half / 2, half / 2, 0, -half, half, 0]));
  });

  it('collapses towards a twisted bone only under linear skinning', () => {
    const twisted = posed({ 1: quat.fromAxisAngle(vec3.X, (2 * Math.PI) / 3) });
    const sine = Math.sqrt(3) / 2;
    expect(deform(0.5, twisted, 'linear').slice(0, 3)).toEqual(close([1, 0.125, sine / 4]));
    expect(deform(0.5, twisted, 'dual-quaternion').slice(0, 3)).toEqual(close([1, 0.25, sine / 2]));
  });

  it("keeps a bone's scale under dual quaternion skinning", () => {
    const pose = posed({ 1: QUARTER_TURN });
    vec3.write(pose.scales, 1, [3, 3, 3]);
    expect(deform(1, pose, 'dual-quaternion').slice(0, 3)).toEqual(close([-0.5, 0, 0]));
  });
});

describe.each([1, 2, 3])('the kernels beside plain TypeScript, seed %i', (seed) => {
  const random = seededRandom(seed);
  const point = (): vec3.Vec3 => [random() - 0.5, random() - 0.5, random() - 0.5];
  const turn = () => quat.fromAxisAngle(vec3.normalize(point()), 2 * Math.PI * random());
  const [bones, count] = [12, 101];
  const skeleton = skeletonFromBones(
    range(bones).map((bone) => ({
      name: `${bone}`,
      parent: bone ? Math.floor(random() * bone) : NO_BONE,
      world: mat4.compose(point(), turn()),
    })),
  );
  const pose = copyPose(skeleton.rest);
  for (const bone of range(bones)) quat.write(pose.rotations, bone, turn());
  const skin = emptySkin(count);
  for (const vertex of range(count))
    for (const slot of range(1 + (vertex % 4))) offerInfluence(skin, vertex, (vertex + 3 * slot) % bones, random());
  normalizeWeights(skin);
  const positions = Float32Array.from(range(count).flatMap(point));
  const [worlds, binds] = [worldMatrices(skeleton, pose), inverseBindMatrices(skeleton)];
  const influences = (vertex: number) =>
    range(4).map((slot) => {
      const bone = skin.joints[4 * vertex + slot];
      return {
        weight: skin.weights[4 * vertex + slot],
        move: mat4.multiply(mat4.read(worlds, bone), mat4.read(binds, bone)),
      };
    });
  const skinner = new Skinner({ positions }, skin, skeleton);

  it('blends matrices', () => {
    const expected = range(count).flatMap((vertex) =>
      influences(vertex).reduce(
        (total, { weight, move }) =>
          vec3.addScaled(total, mat4.transformPoint(move, vec3.read(positions, vertex)), weight),
        vec3.ZERO,
      ),
    );
    expect([...skinner.deform(pose, 'linear').positions]).toEqual(close(expected, 4));
  });

  it('blends dual quaternions', () => {
    const expected = range(count).flatMap((vertex) => {
      const parts = influences(vertex).map(({ weight, move }) => ({ weight, ...mat4.decompose(move) }));
      let blend = new Array(8).fill(0);
      for (const { weight, rotation, translation } of parts) {
        const signed = quat.dot(rotation, parts[0].rotation) < 0 ? -weight : weight;
        const dual = [...rotation, ...quat.multiply([...vec3.scale(translation, 0.5), 0], rotation)];
        blend = blend.map((value, at) => value + signed * dual[at]);
      }
      const unit = blend.map((value) => value / Math.hypot(...blend.slice(0, 4)));
      const shift = quat.multiply(quat.read(unit, 1), quat.invert(quat.read(unit, 0)));
      return vec3.addScaled(quat.rotate(quat.read(unit, 0), vec3.read(positions, vertex)), vec3.read(shift, 0), 2);
    });
    expect([...skinner.deform(pose, 'dual-quaternion').positions]).toEqual(close(expected, 4));
  });
});
