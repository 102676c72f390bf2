import { lerp, range, sum } from './scalar.js';
import type { Vec3 } from './vec3.js';

const COVER_PASSES = 12;
/** In deviations. */
const BLUR_REACH = 2.5;

/** A Gaussian blur of a looping sequence, with a deviation of `sigma` samples. */
export function blurLoop(values: readonly number[], sigma: number): number[] {
  const count = values.length;
  const radius = Math.ceil(3 * sigma);
  const weights = range(2 * radius + 1).map((tap) => Math.exp(-0.5 * ((tap - radius) / sigma) ** 2));
  const totalWeight = sum(weights);
  return values.map((_, at) => {
    let total = 0;
    let from = (((at - radius) % count) + count) % count;
    for (let tap = 0; tap < weights.length; tap++) {
      total += weights[tap] * values[from];
      from = from + 1 === count ? 0 : from + 1;
    }
    return total / totalWeight;
  });
}

/** A smooth looping sequence that is nowhere below `needs` or 0, for a correction that must not show a corner. */
export function coverLoop(needs: readonly number[], sigma: number): number[] {
  let cover = needs.map(() => 0);
  for (let pass = 0; pass < COVER_PASSES; pass++) {
    const missing = needs.map((need, at) => Math.max(0, need - cover[at]));
    const blurred = blurLoop(missing, sigma);
    const peak = Math.max(...blurred);
    if (peak === 0) break;
    // Blurring lowers a peak, so it is scaled back up to its height.
    const gain = Math.max(...missing) / peak;
    cover = cover.map((value, at) => value + (gain * blurred[at]) / 2);
  }
  return cover.map((value, at) => Math.max(value, needs[at]));
}

/** A Gaussian blur of a sequence that does not loop. Near an end, the weight of what lies beyond goes to the rest. */
export function blur(values: readonly number[], sigma: number): number[] {
  const radius = Math.floor(BLUR_REACH * sigma);
  const weights = range(radius + 1).map((offset) => Math.exp(-0.5 * (offset / sigma) ** 2));
  return values.map((_, at) => {
    let total = 0;
    let weight = 0;
    for (let other = Math.max(0, at - radius); other <= Math.min(values.length - 1, at + radius); other++) {
      total += weights[Math.abs(other - at)] * values[other];
      weight += weights[Math.abs(other - at)];
    }
    return total / weight;
  });
}

/** Applies a filter of numbers to each axis of a sequence of vectors. */
export function byAxis(vectors: readonly Vec3[], filter: (values: number[], axis: number) => number[]): Vec3[] {
  const [x, y, z] = range(3).map((axis) =>
    filter(
      vectors.map((vector) => vector[axis]),
      axis,
    ),
  );
  return x.map((_, at) => [x[at], y[at], z[at]]);
}

/** As `coverLoop`, for a sequence that does not loop. A need has no effect beyond five times `sigma` from it. */
export function cover(needs: readonly number[], sigma: number): number[] {
  const radius = Math.floor(BLUR_REACH * sigma);
  const peaks = needs.map(() => 0);
  needs.forEach((need, at) => {
    for (let other = Math.max(0, at - radius); need > 0 && other <= Math.min(needs.length - 1, at + radius); other++)
      peaks[other] = Math.max(peaks[other], need);
  });
  return blur(peaks, sigma);
}

/** Fills the gaps of a sequence in straight lines, and holds its first and last values. With none at all, it is zero. */
export function bridge(values: readonly (number | undefined)[]): number[] {
  const known = values.flatMap((value, at) => (value === undefined ? [] : [{ at, value }]));
  let next = 0;
  return values.map((_, at) => {
    while (known[next]?.at < at) next++;
    const [from, to] = [known[next - 1] ?? known[next], known[next] ?? known[next - 1]];
    if (!from || from === to) return from?.value ?? 0;
    return lerp(from.value, to.value, (at - from.at) / (to.at - from.at));
  });
}

/** A value that is asked for, and how much its squared error costs. */
export type Wish = readonly [value: number, weight: number];

/**
 * The sequence that best meets a wish for each of its values and for each step from one to the next. The normal
 * equations have three diagonals, and are solved by one sweep each way.
 */
export function fitSequence(values: readonly Wish[], steps: readonly Wish[]): number[] {
  const [slopes, fitted]: number[][] = [[], []];
  values.forEach(([value, weight], at) => {
    const [[before, behind], [after, ahead]] = [steps[at - 1] ?? [0, 0], steps[at] ?? [0, 0]];
    const pivot = weight + ahead + behind * (1 - (slopes[at - 1] ?? 0));
    slopes[at] = ahead / pivot;
    fitted[at] = (weight * value + behind * (before + (fitted[at - 1] ?? 0)) - ahead * after) / pivot;
  });
  for (let at = values.length - 2; at >= 0; at--) fitted[at] += slopes[at] * fitted[at + 1];
  return fitted;
}
