/** One degree in radians: write `30 * DEGREE`. */
export const DEGREE = Math.PI / 180;
/** The Earth's, in metres a second squared. */
export const GRAVITY = 9.81;

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

export function lerp(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

/** 0 at `from`, 1 at `to`, with zero slope at both. `from` may exceed `to`. */
export function smoothstep(from: number, to: number, value: number): number {
  const t = clamp((value - from) / (to - from), 0, 1);
  return t * t * (3 - 2 * t);
}

/** The share of a gap that is closed in `seconds`, by something that closes 63 % of it in `timeConstant`. */
export function easeShare(seconds: number, timeConstant: number): number {
  return 1 - Math.exp(-seconds / timeConstant);
}

/** The same angle, from -π to π. Of a difference of headings, it is the shorter turn. */
export function wrapAngle(radians: number): number {
  return Math.atan2(Math.sin(radians), Math.cos(radians));
}

/** The same angle, with the whole turns that bring it nearest to `near`. */
export function unwrapAngle(radians: number, near: number): number {
  return radians + 2 * Math.PI * Math.round((near - radians) / (2 * Math.PI));
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

export function mean(values: ArrayLike<number> & Iterable<number>): number {
  return sum(values) / values.length;
}

/** The value below which `share` of the values lie. */
export function quantile(values: ArrayLike<number>, share: number): number {
  const sorted = Float64Array.from(values).sort();
  return sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))];
}

export function median(values: ArrayLike<number>): number {
  return quantile(values, 0.5);
}

/** The item with the least cost, the first of equals; undefined for no items. */
export function minBy<Item>(items: Iterable<Item>, cost: (item: Item) => number): Item | undefined {
  let best: Item | undefined;
  let least = Infinity;
  for (const item of items) {
    const value = cost(item);
    if (best === undefined || value < least) {
      best = item;
      least = value;
    }
  }
  return best;
}

/** The integers from 0 up to, and without, `count`. */
export function range(count: number): number[] {
  // `Array.from` takes ten times as long.
  const indices: number[] = [];
  for (let index = 0; index + 1 <= count; index++) indices.push(index);
  return indices;
}

/** The first and last index of each unbroken run of true values. */
export function runsWhere(flags: readonly boolean[]): [number, number][] {
  const runs: [number, number][] = [];
  flags.forEach((flag, at) => {
    if (flag && flags[at - 1]) runs[runs.length - 1][1] = at;
    else if (flag) runs.push([at, at]);
  });
  return runs;
}
