// The few curves over time from which a moving shape is best put together: its principal components.
import { seededRandom } from '../../math/random.js';
import { range } from '../../math/scalar.js';

const ROUNDS = 6;
/** A curve that has less than this share of its length left beside those before it adds nothing. */
const LEAST_NEW = 1e-6;

function dot(a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let at = 0; at < a.length; at++) total += a[at] * b[at];
  return total;
}

/** Apart from that of model/mesh.ts, because V8 runs a loop about half as long again once it has met two kinds of array. */
function addScaled(to: Float64Array, values: Float64Array, factor: number): void {
  for (let at = 0; at < to.length; at++) to[at] += factor * values[at];
}

/** Gram-Schmidt, in place. It drops those that the others already span. */
function orthonormal(curves: readonly Float64Array[]): Float64Array[] {
  const kept: Float64Array[] = [];
  for (const curve of curves) {
    const before = Math.sqrt(dot(curve, curve));
    for (const other of kept) addScaled(curve, other, -dot(curve, other));
    const length = Math.sqrt(dot(curve, curve));
    if (length > LEAST_NEW * before) kept.push(curve.map((value) => value / length));
  }
  return kept;
}

/**
 * At most `count` orthonormal curves, each with a value for each frame. The first is constant, and the others are the
 * frames' principal components, by subspace iteration (Halko et al. 2011).
 */
export function principalCurves(frames: readonly Float64Array[], count: number): Float64Array[] {
  const [random, constant] = [seededRandom(1), (): Float64Array => new Float64Array(frames.length).fill(1)];
  const sharpened = (curve: Float64Array): Float64Array => {
    const shape = new Float64Array(frames[0].length);
    for (const [at, frame] of frames.entries()) addScaled(shape, frame, curve[at]);
    return Float64Array.from(frames, (frame) => dot(frame, shape));
  };
  let curves = orthonormal([constant(), ...range(count - 1).map(() => constant().map(() => random() - 0.5))]);
  for (const _ of range(ROUNDS)) curves = orthonormal([constant(), ...curves.slice(1).map(sharpened)]);
  return curves;
}
