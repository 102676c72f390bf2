// The paths of the feet and the hips between key poses. A foot never slides to a new place: it steps or hops there.
// Angles are in degrees and lengths in leg lengths.
import { GRAVITY, lerp } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, SIDES, type Side, sideSign } from '../../model/body.js';
import type { FootSketch, Stage } from '../action.js';
import { type Curve, type CurveKey, curveThrough } from './curves.js';
import type { Key } from './timeline.js';

/** The height of a step, more for each unit of its length, and the heel's rise in it. */
const STEP = { height: 0.04, growth: 0.07, heel: 14 };
/** The shares of a beat in which a foot steps: alone, or as the first and the second of two. */
const STEP_TIMES = { alone: [0.2, 0.85], first: [0.13, 0.47], second: [0.56, 0.89] };
/**
 * A heel rises this far before its foot leaves the floor, in this share of a beat. A straight knee would snap
 * otherwise.
 */
const PEEL = { heel: 11, share: 0.2 };
/** A lower foot is on the floor. */
const ON_FLOOR = 1e-4;
/** A hop is no higher than this, however long its beat. */
const HIGHEST_HOP = 0.4;

const numbersOf = ({ feet }: Key, side: Side): number[] => [...feet[side].at, feet[side].heel, feet[side].turn];

/** Whether a foot that is down at both keys must be lifted in between. On its ball it can pivot. */
function mustStep(from: Key, to: Key, side: Side): boolean {
  const [one, next] = [from.feet[side], to.feet[side]];
  if (to.hop || one.at[1] > 0 || next.at[1] > 0) return false;
  return vec3.distance(one.at, next.at) > 0 || (one.turn !== next.turn && one.heel <= 0 && next.heel <= 0);
}

/** The foot with farther to go steps first. */
function stepTimes(from: Key, to: Key, side: Side): number[] {
  if (!SIDES.every((each) => mustStep(from, to, each))) return STEP_TIMES.alone;
  const [left, right] = SIDES.map((each) => vec3.distance(from.feet[each].at, to.feet[each].at));
  return left >= right === (side === 'left') ? STEP_TIMES.first : STEP_TIMES.second;
}

/** A foot on the floor with its heel raised, as it is just before it leaves and just after it lands. */
function peeled(key: Key, side: Side, time: number): CurveKey {
  const [out, , forward, heel, turn] = numbersOf(key, side);
  return { time, values: [out, 0, forward, Math.max(heel, PEEL.heel), turn] };
}

/** The knots of one foot after a key, up to and with the next. */
function footKnots(from: Key, to: Key, side: Side, leap: number): CurveKey[] {
  const [before, after] = [from, to].map((key) => numbersOf(key, side));
  const timeAt = (share: number): number => lerp(from.time, to.time, share);
  const own = { time: to.time, values: after };
  if (mustStep(from, to, side)) {
    const [start, end] = stepTimes(from, to, side).map(timeAt);
    const [out, , forward, heel, turn] = after.map((value, each) => (value + before[each]) / 2);
    const height = leap * (STEP.height + STEP.growth * vec3.distance(from.feet[side].at, to.feet[side].at));
    const passing = { time: (start + end) / 2, values: [out, height, forward, Math.max(heel, STEP.heel), turn] };
    return [peeled(from, side, start), passing, peeled(to, side, end), own];
  }
  const [wasUp, isUp] = [before[1] > 0, after[1] > 0];
  if (to.hop) return [own];
  if (isUp && !wasUp) return [peeled(from, side, timeAt(PEEL.share)), own];
  if (wasUp && !isUp && to.ease !== 'hit') return [peeled(to, side, timeAt(1 - PEEL.share)), own];
  return [{ ...own, ease: to.ease }];
}

function footCurve(keys: readonly Key[], side: Side, leap: number): Curve {
  const knots = keys.flatMap((to, at) =>
    at ? footKnots(keys[at - 1], to, side, leap) : [{ time: to.time, values: numbersOf(to, side) }],
  );
  return curveThrough(knots.map((knot) => ({ ...knot, isFirm: true })));
}

export interface Footfalls {
  hips: Curve;
  feet(time: number): Record<Side, FootSketch>;
}

export function footfallsOf({ figure, leap }: Stage, keys: readonly Key[]): Footfalls {
  const flights = keys.flatMap((to, at) => {
    const from = keys[at - 1];
    if (!from || !to.hop) return [];
    return [{ from, to, height: Math.min(HIGHEST_HOP, (GRAVITY * (to.time - from.time) ** 2) / 8 / figure.legLength) }];
  });
  // With a knot at the top of each flight, the push runs on into it and the landing out of it.
  const tops = flights.map(({ from, to, height }) => ({
    time: (from.time + to.time) / 2,
    values: vec3.addScaled(vec3.lerp(from.hips, to.hips, 0.5), vec3.Y, height),
  }));
  const knots = keys.map(({ time, hips, ease, hop }) => ({ time, values: hips, ease: hop ? undefined : ease }));
  const hips = curveThrough(
    [...knots, ...tops].sort((one, other) => one.time - other.time).map((key) => ({ ...key, isFirm: true })),
  );
  const curves = bySide((side) => footCurve(keys, side, leap));
  // The feet rise as the hips do, so that the knees keep their bend.
  const flownAt = (time: number): number | undefined => {
    const flight = flights.find(({ from, to }) => time > from.time && time < to.time);
    if (!flight) return undefined;
    const share = (time - flight.from.time) / (flight.to.time - flight.from.time);
    return Math.max(0, hips(time)[1] - lerp(flight.from.hips[1], flight.to.hips[1], share));
  };
  return {
    hips,
    feet: (time) =>
      bySide((side) => {
        const [out, up, forward, pitch, toeOut] = curves[side](time);
        const flown = flownAt(time);
        const lift = up + (flown ?? 0);
        const toe = Math.max(0, 1 - lift / STEP.height);
        return {
          inAir: flown !== undefined || lift > ON_FLOOR,
          shift: [sideSign(side) * out, lift, forward],
          pitch,
          toeOut,
          toe,
        };
      }),
  };
}
