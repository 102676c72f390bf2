// The in-betweens. A monotone spline flows through keys and stops only at extremes; what an animator would add to it
// (anticipation, overshoot, settling) is added as further knots.
import { type Knot, sampleCurve } from '../../math/curve.js';
import { lerp, range } from '../../math/scalar.js';
import type { Ease } from './beats.js';

/** Several numbers that move together. */
export interface CurveKey {
  time: number;
  values: readonly number[];
  ease?: Ease;
  /** Something solid is met here, so the curve may not pass beyond it. */
  isFirm?: boolean;
}

export type Curve = (time: number) => number[];

/** Each is a knot: a share of the span's time, and a share of its change. */
const BREAKDOWNS: Record<Ease, readonly Knot[]> = {
  smooth: [],
  snap: [
    [0.42, 0.66],
    [0.76, 1.04],
  ],
  hit: [[0.72, 0.6]],
};
const ANTICIPATION: Knot = [0.2, -0.035];
/** A move into a hold passes its pose by this share, and comes back in this share of its own time. */
const SETTLING = { beyond: 1.04, time: 0.55 };
/** A span that changes by less than this share of its neighbour's change is a hold. */
const STILL = 0.05;

function changeOf(from: CurveKey, to: CurveKey): number {
  return Math.hypot(...to.values.map((value, at) => value - from.values[at]));
}

/** The knots after one key, up to and with the next. */
function knotsTo(keys: readonly CurveKey[], at: number, anticipates: boolean): CurveKey[] {
  const [before, from, to, next] = [keys[at - 2], keys[at - 1], keys[at], keys[at + 1]];
  const { ease = 'smooth', isFirm } = to;
  const between = ([time, share]: Knot): CurveKey => ({
    time: lerp(from.time, to.time, time),
    values: to.values.map((value, each) => lerp(from.values[each], value, isFirm ? Math.min(1, share) : share)),
  });
  if (ease !== 'smooth') return [...BREAKDOWNS[ease].map(between), to];
  const still = STILL * changeOf(from, to);
  const windUp = anticipates && (!before || changeOf(before, from) < still) ? [between(ANTICIPATION)] : [];
  if (isFirm || !next || changeOf(to, next) >= still) return [...windUp, to];
  const settled = Math.min(to.time + SETTLING.time * (to.time - from.time), lerp(to.time, next.time, 0.8));
  return [...windUp, between([1, SETTLING.beyond]), { ...to, time: settled }];
}

/** It is at rest at both ends. With `anticipates`, a move out of a hold first goes a little the other way. */
export function curveThrough(keys: readonly CurveKey[], anticipates = false): Curve {
  const [first, last] = [keys[0], keys[keys.length - 1]];
  const all = [
    { ...first, time: first.time - 1 },
    ...keys.flatMap((key, at) => (at ? knotsTo(keys, at, anticipates) : [key])),
    { ...last, time: last.time + 1 },
  ];
  const channels = range(first.values.length).map((each) => all.map(({ time, values }): Knot => [time, values[each]]));
  return (time) => channels.map((knots) => sampleCurve(knots, time));
}
