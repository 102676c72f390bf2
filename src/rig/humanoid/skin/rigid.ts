// The parts of a humanoid that must not bend: the skull and what it wears, the soles, and what the hands hold.
import { lerp, minBy, smoothstep } from '../../../math/scalar.js';
import type { Vec3 } from '../../../math/vec3.js';
import * as vec3 from '../../../math/vec3.js';
import type { Binding } from '../../weights/binding.js';
import { reassign } from '../../weights/claims.js';
import { attach, type Piece, shareOf } from '../../weights/pieces.js';
import type { Anatomy, Region } from './anatomy.js';

/** A piece of which the head owns this much, and which ends above the shoulders, is a hat, a visor or hair. */
const HEADWEAR_SHARE = 0.6;
/** Unless this much of it lies on the neck, within this many of its radii: then it is a head with its neck. */
const BARE_NECK = { share: 0.02, standoff: 1.3 };
/** A piece is a prop if a forearm and hand own this much of it, and this much stands clear of their flesh. */
const PROP_SHARES = { owned: 0.4, clear: 0.35 };
/** In radii of the flesh round the bone. */
const PROP_STANDOFF = 2.5;
/** Below this share of the ankle's height a shoe follows its foot alone. */
const SOLE_HEIGHT = 0.55;

function attachIfHeld(piece: Piece, { patches, claims }: Binding, anatomy: Anatomy): void {
  const grip = minBy(piece.patches, (patch) => claims.costs[patch]) ?? piece.patches[0];
  const arm = anatomy.limbAt('arm', vec3.read(patches.centres, grip));
  const isForearm = (patch: number): boolean => anatomy.bones[claims.owners[patch]] === arm.lower;
  const isHand = (patch: number): boolean => anatomy.regions[claims.owners[patch]] === 'hand';
  const [forearm, hand] = [isForearm, isHand].map((test) => shareOf(piece, patches, test));
  const clear = shareOf(piece, patches, (patch) => claims.standoffs[patch] > PROP_STANDOFF);
  const isOneSided = piece.bounds.min[0] * piece.bounds.max[0] > 0;
  if (isOneSided && forearm + hand > PROP_SHARES.owned && clear > PROP_SHARES.clear)
    attach(piece, claims, anatomy.columnOf(isHand(grip) ? arm.end : arm.lower));
}

/** Fixes headwear to the head, and swords, staves and shields to what holds them, in place. */
export function attachCarried(binding: Binding, anatomy: Anatomy): void {
  const { patches, claims, pieces } = binding;
  const { body, joints, regions } = anatomy;
  for (const piece of pieces) {
    const onHead = shareOf(piece, patches, (patch) => regions[claims.owners[patch]] === 'head');
    const isBareNeck = (patch: number): boolean =>
      regions[claims.owners[patch]] === 'neck' && claims.standoffs[patch] < BARE_NECK.standoff;
    const isHeadwear =
      onHead > HEADWEAR_SHARE &&
      piece.bounds.min[1] > joints.arms.left.shoulder[1] &&
      shareOf(piece, patches, isBareNeck) < BARE_NECK.share;
    if (isHeadwear) attach(piece, claims, anatomy.columnOf(body.head));
    else attachIfHeld(piece, binding, anatomy);
  }
  // A prop that is one surface with the hand must not bend with a finger.
  claims.owners.forEach((owner, patch) => {
    if (regions[owner] !== 'hand' || claims.standoffs[patch] < 2 * PROP_STANDOFF) return;
    reassign(claims, patch, anatomy.columnOf(anatomy.limbAt('arm', vec3.read(patches.centres, patch)).end));
  });
}

/** How rigid a patch of the head or a foot is, from 0 to 1. */
function rigidity({ joints }: Anatomy, region: Region, [x, y, z]: Vec3): number {
  if (region === 'foot') {
    const { ankle } = x >= 0 ? joints.legs.left : joints.legs.right;
    return smoothstep(1.1 * ankle[1], SOLE_HEIGHT * ankle[1], y);
  }
  // The skull's base slopes down from the nape to the chin.
  const rise = y - joints.head[1] + 0.5 * Math.max(0, z - joints.head[2]);
  return smoothstep(0, Math.max(joints.head[1] - joints.neck[1], 0.1 * (joints.crown[1] - joints.head[1])), rise);
}

/** Takes back what smoothing leaked into the skull and the soles, in place. */
export function stiffen(table: Float32Array, { patches, claims, pieces }: Binding, anatomy: Anatomy): void {
  const { regions } = anatomy;
  for (const patch of pieces.flatMap((piece) => (piece.fit === 'bending' ? piece.patches : []))) {
    const [owner, centre] = [claims.owners[patch], vec3.read(patches.centres, patch)];
    if (regions[owner] !== 'head' && regions[owner] !== 'foot') continue;
    const firm = rigidity(anatomy, regions[owner], centre);
    const row = table.subarray(patch * regions.length, (patch + 1) * regions.length);
    const own = row.reduce((total, weight, column) => (regions[column] === regions[owner] ? total + weight : total), 0);
    if (!(own > 0)) continue;
    row.forEach((weight, column) => {
      row[column] = lerp(weight, regions[column] === regions[owner] ? weight / own : 0, firm);
    });
  }
}
