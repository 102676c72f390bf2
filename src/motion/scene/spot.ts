// Places on the floor, and the ways from one to another.
import * as mat4 from '../../math/mat4.js';
import * as quat from '../../math/quat.js';
import { lerp } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';

/** Where a body is, or, seen from the body, how far it goes. */
export interface Spot {
  position: Vec3;
  /** Radians to the left of +Z. It is never wrapped. */
  heading: number;
}

export const NOWHERE: Spot = { position: vec3.ZERO, heading: 0 };

/** A point of a body's model space, in the world. */
export function pointFrom({ position, heading }: Spot, point: Vec3): Vec3 {
  return vec3.add(position, vec3.yawed(point, heading));
}

export function advanced(spot: Spot, by: Spot): Spot {
  return { position: pointFrom(spot, by.position), heading: spot.heading + by.heading };
}

export function spotBetween(from: Spot, to: Spot, share: number): Spot {
  return { position: vec3.lerp(from.position, to.position, share), heading: lerp(from.heading, to.heading, share) };
}

/** From a body's model space to the world. */
export function spotMatrix({ position, heading }: Spot): mat4.Mat4 {
  return mat4.compose(position, quat.fromAxisAngle(vec3.Y, heading));
}
