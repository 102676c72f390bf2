// Splits a head's skin along its lips, and gives the tongue and the throat their shares.
import { smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { BindBone } from '../weights/bind-bones.js';
import type { Binding } from '../weights/binding.js';
import type { Handicap } from '../weights/claims.js';
import type { CreatureAnalysis } from './analyse.js';
import type { MawJoints } from './joints.js';

/** How many times more a claim costs on the wrong side of the lips. */
const WRONG_SIDE = 8;
/** In lengths of the mouth: half a tongue's width, its depth under the jaw's line, and the radius of the throat. */
const TONGUE = { halfWidth: 0.16, depth: 0.12 };
const THROAT_RADIUS = 0.9;

/** A point's place from the corner of the lips, in lengths of the mouth: aside, above their line, and along it. */
function inMouth({ corner, opening }: MawJoints, point: Vec3): Vec3 {
  const along = vec3.sub(opening, corner);
  const offset = vec3.scale(vec3.sub(point, corner), 1 / vec3.dot(along, along));
  return [offset[0] * vec3.length(along), vec3.dot(offset, vec3.cross(along, vec3.X)), vec3.dot(offset, along)];
}

export function mawHandicap({ joints, body }: CreatureAnalysis, bones: readonly BindBone[]): Handicap {
  const { maw } = joints;
  if (!maw) return () => 1;
  return (column, point) => {
    const { bone } = bones[column];
    if (bone !== body.maw?.jaw && bone !== body.head) return 1;
    const [, above, along] = inMouth(maw, point);
    const isJaw = above < 0 && along > -0.3;
    return isJaw === (bone === body.head) && (bone !== body.head || along > 0) ? WRONG_SIDE : 1;
  };
}

/** The table with a column each for the tongue and the throat, and the bone of every column. */
export function shareOutMaw(
  smoothed: Float32Array,
  { patches, bones }: Binding,
  { joints: { maw }, body }: CreatureAnalysis,
): { table: Float32Array; joints: number[] } {
  const joints = bones.map(({ bone }) => bone);
  if (!maw || !body.maw) return { table: smoothed, joints };
  const [width, jaw] = [bones.length + 2, joints.indexOf(body.maw.jaw)];
  const length = vec3.distance(maw.corner, maw.opening);
  const table = new Float32Array(patches.count * width);
  for (let patch = 0; patch < patches.count; patch++) {
    const [point, normal] = [vec3.read(patches.centres, patch), vec3.read(patches.normals, patch)];
    const row = table.subarray(patch * width, (patch + 1) * width);
    row.set(smoothed.subarray(patch * bones.length, (patch + 1) * bones.length));
    const [aside, above, along] = inMouth(maw, point);
    const floor = -along * Math.tan(maw.restGape);
    const tongue =
      smoothstep(1.4 * TONGUE.halfWidth, 0.6 * TONGUE.halfWidth, Math.abs(aside)) *
      smoothstep(floor - 2 * TONGUE.depth, floor - TONGUE.depth, above) *
      smoothstep(0, 0.25, along) *
      smoothstep(0.8, 0.6, along) *
      smoothstep(0, 0.5, normal[1]);
    row[width - 2] = row[jaw] * tongue;
    row[jaw] *= 1 - tongue;
    const radius = THROAT_RADIUS * Math.max(length, vec3.distance(maw.hinge, maw.throat));
    const throat =
      smoothstep(radius, 0, vec3.distance(point, maw.throat)) *
      smoothstep(0.3, -0.5, normal[1]) *
      smoothstep(floor, floor - 0.3, above);
    for (let column = 0; column < width; column++) row[column] *= 1 - throat;
    row[width - 1] = throat;
  }
  return { table, joints: [...joints, body.maw.tongue, body.maw.throat] };
}
