// Lays a move's trunk and arms over frames that stand, walk or do anything else. Each part trails the one that
// carries it by a few frames, which is what makes a body look joined rather than posed.
import type { Quat } from '../../math/quat.js';
import * as quat from '../../math/quat.js';
import { clamp, lerp, mean, range } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, SIDES, type Side } from '../../model/body.js';
import type { Course } from '../../model/clip.js';
import type { Figure } from '../figure.js';
import { type Frame, turnOf } from '../frame.js';
import { turnArm } from '../retarget/clearance.js';
import { RATE } from '../retarget/sighting.js';
import { ARM, armOfNumbers, numbersOfArm } from './arm-numbers.js';
import type { HandGoal } from './beats.js';
import { type CurveKey, curveThrough } from './curves.js';
import { shapeNumbers } from './hand-shapes.js';
import { stopsOf } from './hand-stops.js';
import { isOnHead } from './landmarks.js';
import { type Reacher, reachGoal } from './reach.js';
import type { Key } from './timeline.js';

/** How far a hand stays from a place on the head that it should touch. */
export interface Miss {
  side: Side;
  place: HandGoal['at'];
  metres: number;
}

/** A person's seconds by which each part trails the hips. */
const LAG = { chest: 0.025, head: 0.055, arm: 0.02, hand: 0.06 };
/** The share of the trunk's tilt that an idle arm undoes by hanging. */
const HANGING = 0.85;
/** The share of a gait's swing that is left in an arm that has a goal in the air. */
const LEFT_SWING = 0.1;

/** The turn of [turn, bend, lean]. A top-heavy body bends less. */
export function bentBy({ leanShare }: Figure, [turn, bend, lean]: readonly number[]): Quat {
  return turnOf(turn, bend * leanShare, lean * leanShare);
}

/**
 * Turns chest and head, each from the part below it. Where the pelvis is not free to, the chest also takes its turn.
 */
export function layTrunk(
  figure: Figure,
  frames: Frame[],
  keys: readonly Key[],
  pace: number,
  hasPelvis: boolean,
): void {
  const [pelvis, chest, head] = (['pelvis', 'chest', 'head'] as const).map((part) =>
    curveThrough(
      keys.map((key) => ({ time: key.time, values: key[part], ease: key.ease })),
      true,
    ),
  );
  frames.forEach((frame, at) => {
    const time = at / RATE;
    const [low, middle, high] = [pelvis(time), chest(time - LAG.chest * pace), head(time - LAG.head * pace)];
    const atChest = vec3.add(vec3.read(low, 0), vec3.read(middle, 0));
    const [lower, upper, top] = [low, atChest, vec3.add(atChest, vec3.read(high, 0))].map((angles) =>
      bentBy(figure, angles),
    );
    const turned = (turns: Quat[] | undefined, from: Quat, to: Quat): Quat[] | undefined =>
      turns?.map((each, bone) => quat.multiply(each, quat.slerp(from, to, (bone + 1) / (turns.length + 1))));
    const before = frame.chest;
    if (hasPelvis) frame.pelvis = quat.multiply(frame.pelvis, lower);
    frame.spine = turned(frame.spine, quat.IDENTITY, upper);
    frame.chest = quat.multiply(before, upper);
    frame.neck = turned(frame.neck, upper, top);
    frame.head = quat.multiply(frame.head, top);
    const carried = quat.multiply(frame.chest, quat.invert(before));
    const plumb = quat.slerp(quat.IDENTITY, quat.between(quat.rotate(carried, vec3.Y), vec3.Y), HANGING);
    frame.arms = bySide((side) => {
      const { girdle } = frame.arms[side];
      const arm = turnArm(frame.arms[side], quat.multiply(plumb, carried));
      return { ...arm, girdle: girdle && quat.multiply(carried, girdle) };
    });
  });
}

function layArm(reacher: Reacher, { frames, courses }: Laid, keys: readonly Key[], pace: number, side: Side): Miss[] {
  const shape = reacher.figure.poser.arms[side];
  const under = frames.map(({ chest, arms }) => numbersOfArm(shape, chest, arms[side]));
  const usual = range(under[0].length).map((each) => mean(under.map((numbers) => numbers[each])));
  const misses: Miss[] = [];
  const stops = stopsOf(keys, side);
  const solved = stops.map(({ time, ease, goal, isTouch }): CurveKey => {
    if (!goal) return { time, ease, values: usual };
    // When the part that it goes to will have arrived, since that trails too.
    const lag = isOnHead(goal.at) ? LAG.head : LAG.arm;
    const at = clamp(Math.round((time + lag * pace) * RATE), 0, frames.length - 1);
    const { numbers, miss } = reachGoal(reacher, frames[at], courses[at].turn, side, goal);
    if (isTouch && isOnHead(goal.at)) misses.push({ side, place: goal.at, metres: miss });
    const { shape: form = 'relaxed' } = goal;
    const digits = form === 'relaxed' ? usual.slice(ARM.digits) : shapeNumbers(form);
    return { time, ease, values: [...numbers, ...digits], isFirm: isTouch };
  });
  const part = (from: number, to?: number): CurveKey[] =>
    solved.map((key) => ({ ...key, values: key.values.slice(from, to) }));
  const [arm, hand] = [curveThrough(part(0, ARM.roll)), curveThrough(part(ARM.roll))];
  const freedom = curveThrough(
    stops.map(({ time, goal, isTouch }) => ({
      time,
      values: [!goal ? 1 : isTouch ? 0 : LEFT_SWING],
      isFirm: true,
    })),
  );
  const firmness = curveThrough(solved.map(({ time, isFirm }) => ({ time, values: [isFirm ? 1 : 0], isFirm: true })));
  frames.forEach((frame, at) => {
    const time = at / RATE - LAG.arm * pace;
    // A hand that is about to touch something must arrive with its arm.
    const lag = lerp(LAG.hand - LAG.arm, 0, firmness(time)[0]) * pace;
    const [free] = freedom(time);
    const numbers = [...arm(time), ...hand(time - lag)].map(
      (value, each) => value + free * (under[at][each] - usual[each]),
    );
    numbers[ARM.bend] = Math.min(numbers[ARM.bend], Math.max(reacher.figure.limits.elbow, under[at][ARM.bend]));
    frame.arms = { ...frame.arms, [side]: armOfNumbers(shape, frame.chest, numbers) };
  });
  return misses;
}

/** Frames, `RATE` to a second, and the way over the ground that each has been carried. */
export interface Laid {
  frames: Frame[];
  courses: Course[];
}

/** Takes each hand through its goals. An arm that has none is left alone. */
export function layArms(reacher: Reacher, laid: Laid, keys: readonly Key[], pace: number): Miss[] {
  const used = SIDES.filter((side) => keys.some(({ hands }) => hands[side]));
  return used.flatMap((side) => layArm(reacher, laid, keys, pace, side));
}
