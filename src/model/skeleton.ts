import * as mat4 from '../math/mat4.js';
import * as quat from '../math/quat.js';
import { lerp } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';

/** Stands for a bone that is not there: the parent of a root, or a role that a body lacks. */
export const NO_BONE = -1;

/** Each bone's transform relative to its parent, packed: xyz, xyzw and xyz. */
export interface Pose {
  translations: Float32Array;
  rotations: Float32Array;
  scales: Float32Array;
}

/** Parallel arrays in which every parent comes before its children. */
export interface Skeleton {
  names: string[];
  parents: Int32Array;
  /** The pose that the mesh is modelled in, which is also its bind pose. */
  rest: Pose;
}

/** A bone as a transform in model space. */
export interface PlacedBone {
  name: string;
  parent: number;
  world: mat4.Mat4;
}

export function identityPose(boneCount: number): Pose {
  return {
    translations: new Float32Array(3 * boneCount),
    rotations: Float32Array.from({ length: 4 * boneCount }, (_, at) => (at % 4 === 3 ? 1 : 0)),
    scales: new Float32Array(3 * boneCount).fill(1),
  };
}

export function copyPose({ translations, rotations, scales }: Pose): Pose {
  return { translations: translations.slice(), rotations: rotations.slice(), scales: scales.slice() };
}

/** The pose that lies `share` of the way from one to another. */
export function blendPoses(from: Pose, to: Pose, share: number): Pose {
  const rotations = new Float32Array(from.rotations.length);
  for (let bone = 0; 4 * bone < rotations.length; bone++)
    quat.write(rotations, bone, quat.slerp(quat.read(from.rotations, bone), quat.read(to.rotations, bone), share));
  return {
    translations: from.translations.map((value, at) => lerp(value, to.translations[at], share)),
    rotations,
    scales: from.scales.map((value, at) => lerp(value, to.scales[at], share)),
  };
}

export function localMatrix(pose: Pose, bone: number): mat4.Mat4 {
  return mat4.compose(
    vec3.read(pose.translations, bone),
    quat.read(pose.rotations, bone),
    vec3.read(pose.scales, bone),
  );
}

export function setLocalMatrix(pose: Pose, bone: number, local: mat4.Mat4): void {
  const { translation, rotation, scale } = mat4.decompose(local);
  vec3.write(pose.translations, bone, translation);
  quat.write(pose.rotations, bone, rotation);
  vec3.write(pose.scales, bone, scale);
}

/** Builds a skeleton from bones in model space, parents first. */
export function skeletonFromBones(bones: readonly PlacedBone[]): Skeleton {
  const rest = identityPose(bones.length);
  bones.forEach(({ parent, world }, bone) => {
    setLocalMatrix(rest, bone, parent === NO_BONE ? world : mat4.multiply(mat4.invert(bones[parent].world), world));
  });
  return { names: bones.map((bone) => bone.name), parents: Int32Array.from(bones, (bone) => bone.parent), rest };
}

/** Scratch for `worldMatrices`: what `localMatrix` would give for the bone in hand. */
const LOCAL = Float64Array.from(mat4.IDENTITY);

/** Writes the product of one matrix of `worlds` and `LOCAL` to another. Both are given by their first entries. */
function placeUnder(worlds: Float32Array, parent: number, child: number): void {
  for (let row = 0; row < 3; row++) {
    const a = worlds[parent + row];
    const b = worlds[parent + 4 + row];
    const c = worlds[parent + 8 + row];
    worlds[child + row] = a * LOCAL[0] + b * LOCAL[1] + c * LOCAL[2];
    worlds[child + 4 + row] = a * LOCAL[4] + b * LOCAL[5] + c * LOCAL[6];
    worlds[child + 8 + row] = a * LOCAL[8] + b * LOCAL[9] + c * LOCAL[10];
    worlds[child + 12 + row] = a * LOCAL[12] + b * LOCAL[13] + c * LOCAL[14] + worlds[parent + 12 + row];
  }
  worlds[child + 15] = 1;
}

/** Forward kinematics: each bone's transform in model space, as packed 4x4 matrices. */
export function worldMatrices({ parents, rest }: Skeleton, pose: Pose = rest): Float32Array {
  const worlds = new Float32Array(16 * parents.length);
  for (let bone = 0; bone < parents.length; bone++) {
    // Plain variables, because this runs on every frame of every clip.
    const x = pose.rotations[4 * bone];
    const y = pose.rotations[4 * bone + 1];
    const z = pose.rotations[4 * bone + 2];
    const w = pose.rotations[4 * bone + 3];
    const { scales, translations } = pose;
    const at = 3 * bone;
    LOCAL[0] = (1 - 2 * (y * y + z * z)) * scales[at];
    LOCAL[1] = 2 * (x * y + z * w) * scales[at];
    LOCAL[2] = 2 * (x * z - y * w) * scales[at];
    LOCAL[4] = 2 * (x * y - z * w) * scales[at + 1];
    LOCAL[5] = (1 - 2 * (x * x + z * z)) * scales[at + 1];
    LOCAL[6] = 2 * (y * z + x * w) * scales[at + 1];
    LOCAL[8] = 2 * (x * z + y * w) * scales[at + 2];
    LOCAL[9] = 2 * (y * z - x * w) * scales[at + 2];
    LOCAL[10] = (1 - 2 * (x * x + y * y)) * scales[at + 2];
    for (let axis = 0; axis < 3; axis++) LOCAL[12 + axis] = translations[at + axis];
    if (parents[bone] === NO_BONE) worlds.set(LOCAL, 16 * bone);
    else placeUnder(worlds, 16 * parents[bone], 16 * bone);
  }
  return worlds;
}

/** For each bone, the transform from model space at rest into the bone's own space. */
export function inverseBindMatrices(skeleton: Skeleton): Float32Array {
  const worlds = worldMatrices(skeleton);
  for (let bone = 0; bone < skeleton.parents.length; bone++)
    worlds.set(mat4.invert(mat4.read(worlds, bone)), 16 * bone);
  return worlds;
}

/** Where a bone starts, given the result of `worldMatrices`. */
export function jointPosition(worlds: Float32Array, bone: number): Vec3 {
  return [worlds[16 * bone + 12], worlds[16 * bone + 13], worlds[16 * bone + 14]];
}

export function childrenOf({ parents }: Skeleton, bone: number): number[] {
  return Array.from(parents.keys()).filter((child) => parents[child] === bone);
}

/** A bone and its ancestors, from the bone up. */
export function lineageOf({ parents }: Skeleton, bone: number): number[] {
  const lineage: number[] = [];
  for (let at = bone; at >= 0; at = parents[at]) lineage.push(at);
  return lineage;
}

/** Whether `bone` is `ancestor` or hangs below it. */
export function isUnder({ parents }: Skeleton, bone: number, ancestor: number): boolean {
  let at = bone;
  while (at !== NO_BONE && at !== ancestor) at = parents[at];
  return at !== NO_BONE;
}
