// The simulation's fixed step, and ways to ease a value over it.
import { clamp } from '../math/scalar.js';

/** Seconds. VRM's spring figures depend on the step, and are tuned by everyone for this one. */
export const STEP = 1 / 60;

/** Metres a second, each second: that under which the clips leap. */
export const EARTH_GRAVITY = 9.81;

/** The share of a gap that is closed in `seconds`, by something that closes 63 % of it in `lag`. */
export function easing(lag: number, seconds = STEP): number {
  return 1 - Math.exp(-seconds / lag);
}

export function approach(value: number, goal: number, most: number): number {
  return value + clamp(goal - value, -most, most);
}

/** The shorter turn from one heading to another, in radians to the left. */
export function turnBetween(from: number, to: number): number {
  return Math.atan2(Math.sin(to - from), Math.cos(to - from));
}
