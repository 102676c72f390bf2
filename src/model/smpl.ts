// The shape and the pose blend shapes of an SMPL body (Loper et al. 2015, equations 8 to 10), which are held as morphs.
import * as mat4 from '../math/mat4.js';
import * as quat from '../math/quat.js';
import { range } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import type { Asset } from './character.js';
import { InputError } from './errors.js';
import { applyMorphs, type Mesh, vertexCount } from './mesh.js';
import { computeNormals } from './normals.js';
import { copyPose, NO_BONE, type Pose, type Skeleton, worldMatrices } from './skeleton.js';
import { SMPL_JOINTS, smplBonesOf } from './smpl-joints.js';

const SHAPE_COUNT = 10;
const MATRIX_ENTRIES = 9;
/** Betas are in standard deviations. Far beyond this the surface turns inside out. */
const MOST_BETA = 10;

export const SHAPE_MORPHS: readonly string[] = range(SHAPE_COUNT).map((at) => `shape${at}`);
/** One for each entry, row by row, of the rotation matrix of each joint but the pelvis. */
export const POSE_MORPHS: readonly string[] = range(MATRIX_ENTRIES * (SMPL_JOINTS.length - 1)).map((at) => `pose${at}`);

const POSE_MORPH_NAMES = new Set(POSE_MORPHS);

export function isPoseMorph({ name }: { name: string }): boolean {
  return POSE_MORPH_NAMES.has(name);
}

/** The bone for each of SMPL's joints, in an asset that has its pose blend shapes. Undefined for any other. */
export function poseShapeBones({ mesh, rig }: Pick<Asset, 'mesh' | 'rig'>): number[] | undefined {
  return rig && mesh.parts.some(({ morphs }) => morphs.some(isPoseMorph)) ? smplBonesOf(rig.skeleton) : undefined;
}

/**
 * The weight of each of an SMPL body's pose blend shapes in a pose: its joints' rotation matrices less the identity. They
 * are from -2 to 1, and must not be clamped. The map is empty for any other asset.
 */
export function poseMorphWeights(asset: Pick<Asset, 'mesh' | 'rig'>, pose: Pose): Map<string, number> {
  const [weights, bones, rest] = [new Map<string, number>(), poseShapeBones(asset), asset.rig?.skeleton.rest];
  if (!bones || !rest) return weights;
  for (const bone of bones.slice(1)) {
    const turn = quat.multiply(quat.read(pose.rotations, bone), quat.invert(quat.read(rest.rotations, bone)));
    const matrix = mat4.compose(vec3.ZERO, quat.normalize(turn));
    for (let row = 0; row < 3; row++)
      for (let column = 0; column < 3; column++)
        weights.set(POSE_MORPHS[weights.size], matrix[4 * column + row] - (row === column ? 1 : 0));
  }
  return weights;
}

/** For each joint, the weighted sum of some vertices, or of their offsets. */
export function regressed(regressor: readonly Float32Array[], points: Float32Array): Vec3[] {
  return regressor.map((shares) =>
    shares.reduce(
      (sum, share, vertex) => (share ? vec3.addScaled(sum, vec3.read(points, vertex), share) : sum),
      vec3.ZERO,
    ),
  );
}

/** A skeleton with some of its bones' joints shifted in model space. */
function withShifts(skeleton: Skeleton, shifts: ReadonlyMap<number, Vec3>): Skeleton {
  const [rest, worlds] = [copyPose(skeleton.rest), worldMatrices(skeleton)];
  for (const [bone, shift] of shifts) {
    const parent = skeleton.parents[bone];
    const intoParent = parent === NO_BONE ? mat4.IDENTITY : mat4.invert(mat4.read(worlds, parent));
    const own = mat4.transformVector(intoParent, vec3.sub(shift, shifts.get(parent) ?? vec3.ZERO));
    vec3.write(rest.translations, bone, vec3.add(vec3.read(rest.translations, bone), own));
  }
  return { ...skeleton, rest };
}

function checkBetas({ parts }: Mesh, betas: readonly number[]): void {
  const count = parts[0].morphs.filter(({ name }) => SHAPE_MORPHS.includes(name)).length;
  if (betas.length > count)
    throw new InputError(`it takes up to ${count} betas, not ${betas.length}; leave out the last`);
  const wrong = betas.find((beta) => !(Math.abs(beta) <= MOST_BETA));
  if (wrong !== undefined)
    throw new InputError(
      `a beta must be from -${MOST_BETA} to ${MOST_BETA}, not ${wrong}; most bodies are within 2 of 0`,
    );
}

/**
 * The body of an SMPL model file in another shape, with its joints regressed anew. Betas count from the mean body, and
 * those that are left out are 0. Clips depend on the length of the legs, so make them afterwards.
 */
export function withBetas(asset: Asset, betas: readonly number[]): Asset {
  const { mesh, rig } = asset;
  const bones = rig && smplBonesOf(rig.skeleton);
  if (!rig?.smpl || !bones || rig.smpl.regressor[0].length !== vertexCount(mesh))
    throw new InputError('betas shape only an SMPL model; give its .npz or .pkl, or leave out --betas');
  checkBetas(mesh, betas);
  const { betas: before, regressor } = rig.smpl;
  const changes = new Map(SHAPE_MORPHS.map((name, at) => [name, (betas[at] ?? 0) - (before[at] ?? 0)]));
  const { positions } = applyMorphs(mesh, ({ name }) => changes.get(name) ?? 0);
  const shifts = regressed(
    regressor,
    positions.map((value, at) => value - mesh.positions[at]),
  );
  const skeleton = withShifts(rig.skeleton, new Map(bones.map((bone, joint) => [bone, shifts[joint]])));
  return {
    ...asset,
    mesh: { ...mesh, positions, normals: computeNormals({ positions, indices: mesh.indices }, mesh.parts) },
    rig: { ...rig, skeleton, smpl: { betas: [...betas], regressor } },
  };
}
