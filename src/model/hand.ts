import * as quat from '../math/quat.js';
import { DEGREE, range } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { type Digit, type DigitName, type Limb, sideSign } from './body.js';
import type { Placement, RestFrames } from './placement.js';
import { childrenOf } from './skeleton.js';

/** The `curl` of a hand that hangs loose. 0 is flat and 1 is a fist. */
export const RELAXED_CURL = 0.28;

export const FINGERS: readonly DigitName[] = ['index', 'middle', 'ring', 'pinky'];
/** The bend of a fist's joints, from the knuckle outwards. */
const FIST_BENDS = [75 * DEGREE, 95 * DEGREE, 55 * DEGREE];
/** In a half-closed hand each finger curls further than the one before it, by this share. */
const CASCADE = 0.2;
/** How much of the modelled fan of the fingers closes in a relaxed hand. */
const FAN_CLOSING = 0.85;
/** How much of its way to the side of the index finger a relaxed thumb goes. */
const THUMB_CLOSING = 0.55;
const THUMB_FIST_BEND = 35 * DEGREE;

export interface DigitShape extends Digit {
  /** Along each bone at rest. */
  directions: Vec3[];
  /** The index of the first bone that bends: 1 where the digit starts with a bone in the palm. */
  knuckle: number;
}

/** A hand at rest, in model space. */
export interface HandShape {
  /** From the wrist to the knuckles. */
  along: Vec3;
  /** Out of the palm. */
  palm: Vec3;
  digits: DigitShape[];
}

function digitShape({ skeleton, joints }: RestFrames, digit: Digit, wrist: Vec3): DigitShape {
  const points = digit.bones.map((bone) => joints[bone]);
  const tips = childrenOf(skeleton, digit.bones[digit.bones.length - 1]).map((bone) => joints[bone]);
  const directions = points.map((point, at) => {
    const next = points[at + 1] ?? tips[0];
    return next ? vec3.direction(point, next) : vec3.direction(points[at - 1] ?? wrist, point);
  });
  const inPalm = points.length > 1 && vec3.distance(points[0], wrist) < vec3.distance(points[0], points[1]);
  return { ...digit, directions, knuckle: inPalm ? 1 : 0 };
}

/** Reads the palm from the row of fingers. A hand with fewer than two is taken to face `likelyPalm`. */
export function measureHand(rest: RestFrames, arm: Limb, likelyPalm: Vec3): HandShape {
  const wrist = rest.joints[arm.end];
  const digits = arm.digits.filter(({ bones }) => bones.length > 0).map((digit) => digitShape(rest, digit, wrist));
  // Second joints, because some rigs start every finger at the wrist.
  const row = FINGERS.flatMap((name) => digits.filter((digit) => digit.name === name)).map(
    ({ bones }) => rest.joints[bones[1] ?? bones[0]],
  );
  if (row.length < 2) return { along: vec3.direction(rest.joints[arm.lower], wrist), palm: likelyPalm, digits };
  const along = vec3.direction(wrist, vec3.average(row));
  const toThumbSide = vec3.sub(row[0], row[row.length - 1]);
  return { along, palm: vec3.normalize(vec3.scale(vec3.cross(along, toThumbSide), sideSign(arm.side))), digits };
}

/** Each bone's turn relative to the one before it. The bend that was modelled counts towards the curl. */
function fingerTurns({ along, palm }: HandShape, { name, directions, knuckle }: DigitShape, curl: number): quat.Quat[] {
  const flat = vec3.reject(directions[0], palm);
  const axis = vec3.normalize(vec3.cross(flat, palm));
  const share = curl * (1 + CASCADE * (FINGERS.indexOf(name) - 1) * (1 - curl));
  const closing = quat.slerp(quat.IDENTITY, quat.between(flat, along), FAN_CLOSING * Math.min(1, curl / RELAXED_CURL));
  return directions.map((direction, at) => {
    if (at < knuckle || at >= knuckle + FIST_BENDS.length) return quat.IDENTITY;
    const modelled = quat.twistAngle(quat.between(directions[at - 1] ?? flat, direction), axis);
    const bend = quat.fromAxisAngle(axis, Math.max(0, share * FIST_BENDS[at - knuckle] - Math.max(0, modelled)));
    return at === knuckle ? quat.multiply(closing, bend) : bend;
  });
}

function thumbTurns({ along, palm }: HandShape, { directions }: DigitShape, curl: number): quat.Quat[] {
  const besideIndex = vec3.addScaled(along, palm, 0.45);
  const heading = directions.reduce(vec3.add);
  const share = THUMB_CLOSING * Math.min(1, curl / RELAXED_CURL);
  const closing = quat.slerp(quat.IDENTITY, quat.between(heading, besideIndex), share);
  const bend = quat.fromAxisAngle(vec3.normalize(vec3.cross(heading, besideIndex)), curl * THUMB_FIST_BEND);
  return directions.map((_, at) => (at === 0 ? closing : quat.normalize(bend)));
}

/** Curls the digits of a hand whose own bone, `end`, is already turned. */
export function curlHand(placement: Placement, hand: HandShape, end: number, curl: number): void {
  for (const digit of hand.digits) {
    const turns = (digit.name === 'thumb' ? thumbTurns : fingerTurns)(hand, digit, curl);
    let turn = placement.turnOf(end);
    digit.bones.forEach((bone, at) => {
      if (bone === end) return;
      turn = quat.multiply(turn, turns[at]);
      placement.turn(bone, turn);
    });
  }
}

/** The turn that takes a hand along +Y, with its palm to +Z, to this one. */
export function handTurn({ along, palm }: HandShape): quat.Quat {
  return quat.aiming(along, palm);
}

/** For each digit, the directions of its bending bones from the knuckle outwards, in a hand along +Y with its palm to +Z. */
export type DigitAims = Partial<Record<DigitName, Vec3[]>>;

/** The places in `bones` of those that bend. A thumb bends from its first, in the palm. */
export function bendingBones({ name, bones, knuckle }: DigitShape): number[] {
  const first = name === 'thumb' && bones.length <= FIST_BENDS.length ? 0 : knuckle;
  return range(bones.length).slice(first, first + FIST_BENDS.length);
}

/** Aims the digits of a hand whose own bone, `end`, is already turned. One with no aim stays as modelled. */
export function aimDigits(placement: Placement, hand: HandShape, end: number, aims: DigitAims): void {
  const wrist = placement.turnOf(end);
  const toModel = quat.multiply(wrist, handTurn(hand));
  for (const digit of hand.digits) {
    const [wanted, bending] = [aims[digit.name], bendingBones(digit)];
    if (!wanted) continue;
    let turn = wrist;
    bending.forEach((at, joint) => {
      if (digit.bones[at] === end) return;
      const aim = quat.rotate(toModel, wanted[Math.floor((joint * wanted.length) / bending.length)]);
      turn = quat.multiply(quat.between(quat.rotate(turn, digit.directions[at]), aim), turn);
      placement.turn(digit.bones[at], turn);
    });
  }
}
