// The hands through a video, from readings that are few, noisy, and now and then quite wrong.
import type { Quat } from '../../math/quat.js';
import * as quat from '../../math/quat.js';
import { DEGREE, median, smoothstep, sum } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { DIGIT_NAMES, type Side, sideSign } from '../../model/body.js';
import type { DigitAims } from '../../model/hand.js';
import type { HandPosture } from '../../model/poser.js';
import { WRIST_RANGE } from '../hand-pose.js';
import type { Shown } from './equations.js';
import { type Fit, shownAt } from './solver.js';
import type { Glimpse } from './watch.js';

/** A hand on its forearm: rolled about it from the palm-down of a T-pose, and then bent by a rotation vector. */
interface Reading {
  time: number;
  roll: number;
  bend: Vec3;
  digits: DigitAims;
}

/** A forearm may be fitted this far wrong. A reading that is still further out of a wrist's range is of something else. */
const FOREARM_ERROR = 15 * DEGREE;
const MOST_BEND = WRIST_RANGE.bend + FOREARM_ERROR;
const MOST_ROLL = WRIST_RANGE.roll + FOREARM_ERROR;
/** Seconds over which readings are averaged, and after which a hand that is no longer read has come to rest. */
const BLUR = 0.16;
const FORGOTTEN = 1;
/** Readings on each side of a moment that are weighed. */
const NEIGHBOURS = 5;
/** A reading whose roll is this far from its neighbours' counts for half. */
const DISSENT = 35 * DEGREE;
/** A hand that was read less often than this was never really seen. */
const FEWEST_READINGS = 3;
/** The bones of a finger that hangs loose. */
const RELAXED_FINGER = [20, 45, 60].map((degrees): Vec3 => [0, Math.cos(degrees * DEGREE), Math.sin(degrees * DEGREE)]);

/** From a hand along +Y with its palm to +Z, to that of a T-pose. */
const flatHand = (side: Side): Quat => quat.aiming([sideSign(side), 0, 0], [0, -1, 0]);

function readingOf(shown: Shown, { time, hands }: Glimpse, side: Side): Reading[] {
  const hand = hands[side];
  if (!hand) return [];
  const seen = quat.multiply(quat.between(vec3.Z, shown.towardEye()), hand.turn);
  const forearm = shown.links[shown.figure.arms[side].lower].turn;
  const turn = quat.product(quat.invert(forearm), seen, quat.invert(flatHand(side)));
  const roll = quat.twistAngle(turn, vec3.X);
  const along = quat.rotate(quat.multiply(quat.fromAxisAngle(vec3.X, -roll), turn), vec3.X);
  const isPossible = vec3.angle(vec3.X, along) < MOST_BEND && Math.abs(roll) < MOST_ROLL;
  return isPossible ? [{ time, roll, bend: vec3.swing(vec3.X, along), digits: hand.digits }] : [];
}

/** They add up to 1. Far from any reading, the nearest has it all. */
function weightsAt(readings: readonly Reading[], time: number): number[] {
  const near = readings.map((reading) => 1 / (1 + ((reading.time - time) / BLUR) ** 2) ** 3);
  const usual = median(readings.map(({ roll }) => roll));
  const trusted = readings.map(({ roll }, at) => {
    // A roll is in earnest if it is the usual one, or if a reading beside it agrees.
    const others = [usual, readings[at - 1]?.roll ?? usual, readings[at + 1]?.roll ?? usual];
    return 1 / (1 + (Math.min(...others.map((other) => Math.abs(other - roll))) / DISSENT) ** 4);
  });
  const weights = near.map((weight, at) => weight * trusted[at]);
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}

function meanOf(vectors: readonly Vec3[], weights: readonly number[]): Vec3 {
  return vectors.reduce((total, vector, at) => vec3.addScaled(total, vector, weights[at]), vec3.ZERO);
}

function digitsOf(readings: readonly Reading[], weights: readonly number[], trust: number): DigitAims {
  const aims: DigitAims = {};
  for (const name of DIGIT_NAMES)
    aims[name] = readings[0].digits[name]?.map((first, bone) => {
      const read = meanOf(
        readings.map(({ digits }) => digits[name]?.[bone] ?? first),
        weights,
      );
      return vec3.normalize(name === 'thumb' ? read : vec3.lerp(RELAXED_FINGER[bone], read, trust));
    });
  return aims;
}

/** One hand at any time, given the figure then. Undefined if it was hardly ever read. */
export function handTrack(
  fit: Fit,
  glimpses: readonly Glimpse[],
  side: Side,
): ((time: number, shown: Shown) => HandPosture) | undefined {
  const all = glimpses.flatMap((glimpse, frame) =>
    glimpse.hands[side] ? readingOf(shownAt(fit, frame), glimpse, side) : [],
  );
  if (all.length < FEWEST_READINGS) return undefined;
  return (time, shown) => {
    const next = all.findIndex((reading) => reading.time > time);
    const middle = next < 0 ? all.length : next;
    const readings = all.slice(Math.max(0, middle - NEIGHBOURS), middle + NEIGHBOURS);
    const weights = weightsAt(readings, time);
    const trust = smoothstep(FORGOTTEN, BLUR, Math.min(...readings.map((reading) => Math.abs(reading.time - time))));
    const roll = trust * sum(readings.map((reading, at) => weights[at] * reading.roll));
    const bend = vec3.scale(
      meanOf(
        readings.map((reading) => reading.bend),
        weights,
      ),
      trust,
    );
    const forearm = shown.turnInRoom(shown.figure.arms[side].lower);
    return {
      hand: quat.product(forearm, quat.fromAxisAngle(vec3.X, roll), quat.fromVector(bend), flatHand(side)),
      digits: digitsOf(readings, weights, trust),
    };
  };
}
