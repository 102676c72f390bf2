// The last step of every reader. Numbers that are each well formed can still overflow a float, alone or down a chain of
// bones, and nothing after this looks for that.
import type { Asset } from '../model/character.js';
import type { Clip, Keys } from '../model/clip.js';
import { InputError } from '../model/errors.js';
import { checkLimit, LIMITS } from '../model/limits.js';
import type { Material } from '../model/material.js';
import { inverseBindMatrices, type Skeleton } from '../model/skeleton.js';
import { EXPORT_AGAIN } from './format.js';

/** The largest size among some numbers. One that is over the limit, or is no number, is an `InputError` about `subject`. */
export function checkValues(values: ArrayLike<number>, subject: string): number {
  let largest = 0;
  for (let at = 0; at < values.length; at++) largest = Math.max(largest, Math.abs(values[at]));
  if (!Number.isFinite(largest))
    throw new InputError(`${subject} has a value that is not a number, or is far too large; ${EXPORT_AGAIN}`);
  checkLimit('magnitude', largest, subject);
  return largest;
}

/** `parents` are in any order, but `order` has each node after its parent. */
export function checkDepth(parents: ArrayLike<number>, order: Iterable<number>): void {
  const depths = new Int32Array(parents.length);
  for (const node of order) depths[node] = 1 + (depths[parents[node]] ?? 0);
  checkLimit(
    'nodeDepth',
    depths.reduce((most, depth) => Math.max(most, depth), 0),
  );
}

function checkKeys({ name, duration, tracks, morphTracks }: Clip): void {
  const subject = `clip "${name}"`;
  checkLimit('clipSeconds', duration, subject);
  for (const times of new Set([...tracks, ...morphTracks].map((track) => track.times)))
    for (let key = 1; key < times.length; key++)
      if (!(times[key] > times[key - 1]))
        throw new InputError(`${subject} has frames too close in time to tell apart; check its frame rate`);
  for (const { values } of morphTracks) checkValues(values, subject);
}

/** No value of a spline is larger than this. Its tangents are rates, which may be large where its keys are close. */
function splineReach({ times, values }: Keys): number {
  const width = values.length / times.length / 3;
  let reach = 0;
  for (let key = 0; key < times.length; key++) {
    const span = times[Math.min(key + 1, times.length - 1)] - times[Math.max(key - 1, 0)];
    for (let at = 3 * width * key; at < 3 * width * key + width; at++) {
      const [arriving, value, leaving] = [values[at], values[at + width], values[at + 2 * width]].map(Math.abs);
      // A spline lies within its Bézier handles, which reach a third of a span along each tangent.
      reach = Math.max(reach, value + (span * Math.max(arriving, leaving)) / 3);
    }
  }
  return reach;
}

export function checkMotion(skeleton: Skeleton, clips: readonly Clip[]): void {
  const { names, parents, rest } = skeleton;
  checkLimit('bones', names.length);
  checkDepth(parents, parents.keys());
  const scales = names.map((name, bone) => {
    const own = (values: Float32Array, width: number): number =>
      checkValues(values.subarray(width * bone, width * (bone + 1)), `bone "${name}"`);
    own(rest.translations, 3);
    own(rest.rotations, 4);
    return own(rest.scales, 3);
  });
  for (const clip of clips) {
    checkKeys(clip);
    for (const track of clip.tracks) {
      const { bone, path, values, interpolation } = track;
      const largest = checkValues(values, `the ${path} of "${names[bone]}" in clip "${clip.name}"`);
      if (path === 'scale')
        scales[bone] = Math.max(scales[bone], interpolation === 'cubic' ? splineReach(track) : largest);
    }
  }
  parents.forEach((parent, bone) => {
    scales[bone] *= scales[parent] ?? 1;
    checkLimit('magnitude', scales[bone], `the scale of "${names[bone]}", with its parents',`);
  });
}

function checkMaterial({ name, baseColor, emissive, roughness, metallic, normalScale, textures }: Material): void {
  const placings = Object.values(textures).flatMap(({ transform: own }) => (own ? [...own.offset, ...own.scale] : []));
  checkValues([...baseColor, ...emissive, roughness, metallic, normalScale, ...placings], `material "${name}"`);
}

export function checkAsset({ mesh, rig, clips }: Asset): void {
  checkValues(mesh.positions, 'its mesh');
  mesh.materials.forEach(checkMaterial);
  for (const { name, weight, positions, normals = [] } of mesh.parts.flatMap(({ morphs }) => morphs))
    for (const values of [[weight], positions, normals]) checkValues(values, `morph "${name}"`);
  if (!rig) return;
  checkValues(rig.skin.weights, 'its skin');
  checkMotion(rig.skeleton, clips);
  const flat = inverseBindMatrices(rig.skeleton).findIndex((value) => !(Math.abs(value) <= LIMITS.magnitude.most ** 2));
  if (flat >= 0)
    throw new InputError(`bone "${rig.skeleton.names[flat >> 4]}" is scaled to almost nothing; ${EXPORT_AGAIN}`);
}
