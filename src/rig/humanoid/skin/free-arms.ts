// An arm that hangs close to the body meets it in the voxel solid, but not on the surface, which tells the two apart.
import { neighboursOf } from '../../../math/graph.js';
import { minBy, range } from '../../../math/scalar.js';
import * as vec3 from '../../../math/vec3.js';
import { limbOf, SIDES, type Side, sideSign } from '../../../model/body.js';
import { closestOnBone } from '../../weights/bind-bones.js';
import type { Binding } from '../../weights/binding.js';
import { reassign } from '../../weights/claims.js';
import type { Anatomy } from './anatomy.js';

/** The places along the upper arm from which the arm may be a tube of its own. The highest that is one is taken. */
const ARMPITS = [0.42, 0.55, 0.7];

/** A tube of which other bones own more than this share has run down a wide flank, and is not the arm alone. */
const MOST_STRANGERS = 0.25;

/** The patches of the arm past a plane across it, or nothing if they run on to the body's middle. */
function tubePast(
  { patches }: Binding,
  start: number,
  side: Side,
  isPast: (patch: number) => boolean,
): Set<number> | undefined {
  const tube = new Set([start]);
  for (const patch of tube) {
    if (sideSign(side) * patches.centres[3 * patch] < 0) return undefined;
    for (const other of neighboursOf(patches.graph, patch)) if (isPast(other)) tube.add(other);
  }
  return tube;
}

function partArm(binding: Binding, anatomy: Anatomy, side: Side): void {
  const { patches, claims, bones } = binding;
  const { shoulder, elbow } = anatomy.joints.arms[side];
  const [all, downArm] = [range(patches.count), vec3.direction(shoulder, elbow)];
  const centreOf = (patch: number): vec3.Vec3 => vec3.read(patches.centres, patch);
  const forearm = anatomy.columnOf(limbOf(anatomy.body, 'arm', side).lower);
  const start = minBy(
    all.filter((patch) => claims.owners[patch] === forearm),
    (patch) => claims.costs[patch] - sideSign(side) * centreOf(patch)[0],
  );
  if (start === undefined) return;
  const isOfArm = (column: number): boolean =>
    ['arm', 'hand'].includes(anatomy.regions[column]) && sideSign(side) * bones[column].head[0] > 0;
  for (const share of ARMPITS) {
    const isPast = (patch: number): boolean =>
      vec3.dot(vec3.sub(centreOf(patch), vec3.lerp(shoulder, elbow, share)), downArm) > 0;
    const tube = tubePast(binding, start, side, isPast);
    const strangers = [...(tube ?? [])].filter((patch) => !isOfArm(claims.owners[patch]));
    if (!tube || strangers.length > MOST_STRANGERS * tube.size) continue;
    const isOfPiece = (patch: number): boolean => patches.pieces.groupOf[patch] === patches.pieces.groupOf[start];
    // Only a piece that is also the trunk has anything to be told from.
    if (!all.some((patch) => isOfPiece(patch) && anatomy.regions[claims.owners[patch]] === 'trunk')) return;
    for (const patch of all.filter(
      (each) => isOfPiece(each) && isPast(each) && tube.has(each) !== isOfArm(claims.owners[each]),
    )) {
      const gapTo = (column: number): number =>
        vec3.distance(centreOf(patch), closestOnBone(bones[column], centreOf(patch)));
      const fits = range(bones.length).filter((column) =>
        tube.has(patch) ? isOfArm(column) : ['trunk', 'leg'].includes(anatomy.regions[column]),
      );
      const owner = minBy(fits, gapTo) ?? forearm;
      reassign(claims, patch, owner);
      claims.costs[patch] = gapTo(owner);
    }
    return;
  }
}

/** Gives each arm all of its own tube, and nothing else that lies beside it, in place. */
export function partArms(binding: Binding, anatomy: Anatomy): void {
  for (const side of SIDES) partArm(binding, anatomy, side);
}
