import { range } from '../../math/scalar.js';
import { DIGIT_NAMES, type Side } from '../../model/body.js';
import { InputError } from '../../model/errors.js';
import type { Surface } from '../../model/mesh.js';
import { mirrorPoint } from '../body-field.js';
import type { Markers } from '../markers.js';
import { digitBoneName } from './bones.js';
import { type DigitJoints, type FittedHand, fitHand } from './digits.js';
import type { HumanoidFit } from './fit.js';

export type Hands = Record<Side, FittedHand>;

/** A hand with this much more bulk than the other is holding something. */
const HOLDING_BULK = 1.15;
const POINTS_A_DIGIT = 4;

function mirrorHand({ digits, bulk, fingertip }: FittedHand): FittedHand {
  const mirrored = digits.map(({ name, points }) => ({ name, points: points.map(mirrorPoint) }));
  return { digits: mirrored, bulk, fingertip: mirrorPoint(fingertip) };
}

function isClearer(hand: FittedHand, other: FittedHand): boolean {
  if (hand.bulk > HOLDING_BULK * other.bulk) return false;
  return other.bulk > HOLDING_BULK * hand.bulk || hand.digits.length >= other.digits.length;
}

/** Both hands' digits. A symmetric body takes both from its clearer hand, since a grip hides the fingers. */
export function fitHands(surface: Surface, { joints, symmetric }: HumanoidFit): Hands {
  const [left, right] = [fitHand(surface, joints.arms.left), fitHand(surface, joints.arms.right)];
  if (!symmetric) return { left, right };
  return isClearer(left, right) ? { left, right: mirrorHand(left) } : { left: mirrorHand(right), right };
}

/** A hand's digits with a person's markers in place. Four markers add a digit that was not found. */
export function pinDigits(found: readonly DigitJoints[], side: Side, markers: Markers): DigitJoints[] {
  return DIGIT_NAMES.flatMap((name) => {
    const names = range(POINTS_A_DIGIT).map((index) => digitBoneName(side, name, index));
    const own = found.find((digit) => digit.name === name);
    if (!own && !names.some((marker) => markers[marker])) return [];
    if (!own && !names.every((marker) => markers[marker]))
      throw new InputError(`no ${side} ${name} was found to move; give all of ${names.join(', ')} to add one`);
    return [{ name, points: names.map((marker, index) => markers[marker] ?? own?.points[index]) }];
  });
}
