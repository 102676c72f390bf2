// Skirts, robes, coat tails and capes: cloth that hangs round both legs and belongs to neither.
import { neighboursOf } from '../../../math/graph.js';
import { lerp, range, smoothstep } from '../../../math/scalar.js';
import * as vec3 from '../../../math/vec3.js';
import { limbOf, SIDES, sideSign } from '../../../model/body.js';
import type { Binding } from '../../weights/binding.js';
import { reassign } from '../../weights/claims.js';
import type { Patches } from '../../weights/patches.js';
import type { Anatomy } from './anatomy.js';

/** Trousers have parted by this share of the leg's length below the hips. What crosses the midline lower is a drape. */
const CROTCH_DROP = 0.22;
/** A drape is followed round the body for this many hip widths. A step up or down counts this many times over. */
const ROUND_REACH = 3;
const CLIMB_COST = 5;
/** The pelvis's share of cloth that lies on the back of a leg, and of cloth that hangs this many of the leg's radii clear. */
const PELVIS_SHARE = { near: 0.15, far: 0.85 };
const STANDOFF = { near: 1.7, far: 3.5 };
/** The most that a shin takes of its leg's share: a robe bends at the knee, but less than the leg in it. */
const SHIN_SHARE = 0.65;
/** A shoe reaches below this share of the ankle's height. */
const SOLE = 0.3;

/** The patches of cloth that crosses the midline between the legs, and of all that is level with it. */
function findDrape({ centres, graph, count }: Patches, below: number, reach: number): number[] {
  const distances = new Float32Array(count).fill(Infinity);
  const crosses = (patch: number): boolean =>
    centres[3 * patch + 1] < below &&
    neighboursOf(graph, patch).some((other) => centres[3 * patch] * centres[3 * other] <= 0);
  const queue = range(count).filter(crosses);
  for (const patch of queue) distances[patch] = 0;
  for (const patch of queue) {
    for (const other of neighboursOf(graph, patch)) {
      const [x, y, z] = vec3.sub(vec3.read(centres, other), vec3.read(centres, patch));
      const distance = Math.fround(distances[patch] + Math.hypot(x, CLIMB_COST * y, z));
      if (distance > reach || distance >= distances[other]) continue;
      distances[other] = distance;
      queue.push(other);
    }
  }
  return range(count).filter((patch) => distances[patch] < Infinity);
}

/** Shares each draped patch among the pelvis and both legs, in place. */
export function hangDrapes({ patches, claims, bones }: Binding, anatomy: Anatomy): void {
  const { body, joints, legLength, regions } = anatomy;
  const { hip, knee, ankle } = joints.legs.left;
  const lap = hip[1] - CROTCH_DROP * legLength;
  const draped = findDrape(patches, lap, ROUND_REACH * 2 * hip[0]);
  const owned = draped.filter(
    (patch) =>
      patches.centres[3 * patch + 1] < hip[1] && ['trunk', 'leg', 'foot'].includes(regions[claims.owners[patch]]),
  );
  // Where the drape is all that reaches the floor, its hem stands in for the feet, which have to be planted.
  const isDraped = new Set(draped);
  const hasShoes = claims.owners.some(
    (owner, patch) =>
      regions[owner] === 'foot' && !isDraped.has(patch) && patches.centres[3 * patch + 1] < SOLE * ankle[1],
  );
  for (const patch of owned.filter((each) => hasShoes || patches.centres[3 * each + 1] > ankle[1])) {
    const [x, y, z] = vec3.read(patches.centres, patch);
    const clear = smoothstep(STANDOFF.near, STANDOFF.far, claims.standoffs[patch]);
    // A rising thigh lifts all the cloth before it, but leaves the cloth behind it hanging.
    const behind = smoothstep(hip[0] / 2, -hip[0], z - hip[2]);
    const held = Math.max(behind * lerp(PELVIS_SHARE.near, PELVIS_SHARE.far, clear), smoothstep(lap, hip[1], y) / 2);
    const shin = SHIN_SHARE * smoothstep(knee[1], lerp(knee[1], ankle[1], 0.5), y);
    const row = patch * bones.length;
    reassign(claims, patch, anatomy.columnOf(anatomy.limbAt('leg', [x, y, 0]).upper));
    claims.shares[row + anatomy.columnOf(body.pelvis)] = held;
    for (const side of SIDES) {
      const { upper, lower } = limbOf(body, 'leg', side);
      const share = (1 - held) * smoothstep(-hip[0], hip[0], sideSign(side) * x);
      claims.shares[row + anatomy.columnOf(upper)] = share * (1 - shin);
      claims.shares[row + anatomy.columnOf(lower)] = share * shin;
    }
  }
}
