// The simulation's fixed step, and a way to move a value over it.
import { clamp } from '../math/scalar.js';

/** Seconds. VRM's spring figures depend on the step, and are tuned by everyone for this one. */
export const STEP = 1 / 60;

export function approach(value: number, goal: number, most: number): number {
  return value + clamp(goal - value, -most, most);
}
