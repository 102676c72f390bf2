// A body's bulk in one pose, and how deep a ball lies in it.
import type { Quat } from '../../math/quat.js';
import * as quat from '../../math/quat.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Placement } from '../../model/placement.js';
import type { Bulk, Obstacle } from './bulk.js';

export interface PlacedObstacle {
  obstacle: Obstacle;
  origin: Vec3;
  axis: Vec3;
  /** From model space into the barrel's own. */
  inward: Quat;
}

export interface Overlap {
  depth: number;
  /** The unit vector along which to get out. */
  outward: Vec3;
}

export function placeObstacles({ obstacles }: Bulk, placement: Placement): PlacedObstacle[] {
  return obstacles.map((obstacle) => {
    const { bone, barrel } = obstacle;
    const axes = quat.multiply(placement.turnOf(bone), barrel.axes);
    return {
      obstacle,
      origin: placement.carry(bone, barrel.origin),
      axis: quat.rotate(axes, vec3.Y),
      inward: quat.invert(axes),
    };
  });
}

/** Undefined for a ball that touches nothing. */
export function deepestIn(placed: readonly PlacedObstacle[], centre: Vec3, radius: number): Overlap | undefined {
  let deepest: Overlap | undefined;
  for (const { obstacle, origin, axis, inward } of placed) {
    const offset = vec3.sub(centre, origin);
    const along = vec3.dot(offset, axis);
    if (along < obstacle.from || along > obstacle.to) continue;
    const aside = Math.sqrt(Math.max(0, vec3.dot(offset, offset) - along * along));
    if (aside > obstacle.barrel.widest + radius) continue;
    const reach = obstacle.barrel.reachAt(quat.rotate(inward, offset));
    // Where the barrel closes, the ball's own radius counts for no more than the barrel's.
    const depth = reach + Math.min(reach, radius) - aside;
    if (depth > (deepest?.depth ?? 0))
      deepest = { depth, outward: vec3.normalize(obstacle.isRound ? offset : vec3.addScaled(offset, axis, -along)) };
  }
  return deepest;
}
