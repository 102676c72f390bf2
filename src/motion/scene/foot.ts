import { lerp } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';

/** A foot in model space. */
export interface FootShape {
  hip: Vec3;
  ankle: Vec3;
  /** The two ends of its sole. */
  heel: Vec3;
  toe: Vec3;
  /** Metres from the floor to its lowest point. */
  lift: number;
}

export function footBetween(from: FootShape, to: FootShape, share: number): FootShape {
  if (from === to) return from;
  return {
    hip: vec3.lerp(from.hip, to.hip, share),
    ankle: vec3.lerp(from.ankle, to.ankle, share),
    heel: vec3.lerp(from.heel, to.heel, share),
    toe: vec3.lerp(from.toe, to.toe, share),
    lift: lerp(from.lift, to.lift, share),
  };
}
