import { clamp } from '../../../math/scalar.js';
import * as vec3 from '../../../math/vec3.js';
import type { Patches } from '../../weights/patches.js';
import type { Anatomy } from './anatomy.js';

/** A table of weights, and the bone of each of its columns. */
export interface WeightTable {
  table: Float32Array;
  bones: number[];
}

/** Deals each forearm's weight out along its twist bones, so that a turned wrist winds the whole forearm a little. */
export function spreadTwist(source: Float32Array, { centres, count }: Patches, anatomy: Anatomy): WeightTable {
  const arms = anatomy.body.limbs.filter(({ kind }) => kind === 'arm');
  const bones = [...anatomy.bones, ...arms.flatMap(({ twists }) => twists.map(({ bone }) => bone))];
  const [narrow, wide] = [anatomy.bones.length, bones.length];
  const table = new Float32Array(count * wide);
  for (let patch = 0; patch < count; patch++)
    table.set(source.subarray(patch * narrow, (patch + 1) * narrow), patch * wide);

  for (const { side, lower, twists } of arms) {
    const { elbow, wrist } = anatomy.joints.arms[side];
    const stops = [{ bone: lower, share: 0 }, ...twists].map(({ bone, share }) => ({
      column: bones.indexOf(bone),
      share,
    }));
    for (let patch = 0; patch < count; patch++) {
      const onBone = vec3.closestOnSegment(vec3.read(centres, patch), elbow, wrist);
      const along = vec3.distance(elbow, onBone) / vec3.distance(elbow, wrist);
      for (let stop = 1; stop < stops.length; stop++) {
        const [from, to] = [stops[stop - 1], stops[stop]];
        const passed = table[patch * wide + from.column] * clamp((along - from.share) / (to.share - from.share), 0, 1);
        table[patch * wide + from.column] -= passed;
        table[patch * wide + to.column] += passed;
      }
    }
  }
  return { table, bones };
}
