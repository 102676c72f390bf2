// A piece of the body in the rest pose: Y up, facing +Z, in the subject's pixels, with the hips at the origin.
import type { Shape } from '../../geometry/shapes.js';
import type { Vec3 } from '../../math/vec3.js';

export interface BodyPart extends Shape {
  /** In sRGB from 0 to 1, for a point on or near its surface. */
  colorAt(point: Vec3): Vec3;
  /** Where a point of it lies in the picture. */
  inPicture(point: Vec3): Vec3;
}

/** Where a part's own axes lie: across to the left, along its length, and Z as it is. */
export interface Placing {
  origin: Vec3;
  /** A unit direction with no Z. For a part that hangs, it is straight down. */
  along: Vec3;
}

export const HANGING: Vec3 = [0, -1, 0];

/** From the rest pose to a part's own axes. */
export function toOwn({ origin, along }: Placing, point: Vec3): Vec3 {
  const [x, y] = [point[0] - origin[0], point[1] - origin[1]];
  return [y * along[0] - x * along[1], x * along[0] + y * along[1], point[2] - origin[2]];
}

export function toRest({ origin, along }: Placing, [x, y, z]: Vec3): Vec3 {
  return [origin[0] + y * along[0] - x * along[1], origin[1] + x * along[0] + y * along[1], origin[2] + z];
}
