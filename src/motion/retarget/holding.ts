// The least and smoothest corrections that hold a hand or foot still while it is planted.
import { fitSequence, type Wish } from '../../math/filter.js';
import type { Vec3 } from '../../math/vec3.js';
import { RATE } from './sighting.js';

/** What a slip costs, against the same change in a correction: when planted, and on the steps just before and after. */
export const GRIPS = [1e9, 1e4, 1.5, 0.4];
/** The wish of a correction that nothing holds: to die away in about 0.15 s. */
export const RELEASED: Wish = [0, 1 / (0.15 * RATE) ** 2];

/** For each frame, how many frames away the nearest true one is. */
export function distancesTo(flags: readonly boolean[]): number[] {
  const distances = flags.map((flag): number => (flag ? 0 : Infinity));
  for (let at = 1; at < flags.length; at++) distances[at] = Math.min(distances[at], distances[at - 1] + 1);
  for (let at = flags.length - 2; at >= 0; at--) distances[at] = Math.min(distances[at], distances[at + 1] + 1);
  return distances;
}

/** For each step of a correction, the wish to undo that step's slip if it is planted, and else not to change. */
export function gripsOf(planted: readonly boolean[], slips: readonly number[]): Wish[] {
  const away = distancesTo(planted);
  return slips.map((slip, key) => {
    const grip = GRIPS[Math.max(away[key], away[key + 1])] ?? 0;
    return [(-slip * grip) / (grip + 1), grip + 1];
  });
}

/** `heights` are above the floor, and `slips` over it from each frame to the next. */
export function holdStill(planted: readonly boolean[], heights: readonly number[], slips: readonly Vec3[]): Vec3[] {
  const onFloor = heights.map((height, key): Wish => (planted[key] ? [-height, GRIPS[0]] : RELEASED));
  const lifts = fitSequence(
    onFloor,
    slips.map((): Wish => [0, 1]),
  );
  const [x, z] = [0, 2].map((axis) =>
    fitSequence(
      heights.map(() => RELEASED),
      gripsOf(
        planted,
        slips.map((slip) => slip[axis]),
      ),
    ),
  );
  return lifts.map((lift, key) => [x[key], lift, z[key]]);
}
