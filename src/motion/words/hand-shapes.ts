// The shapes of a hand, as numbers that can be blended: for each bone of each digit, how far round it points from
// along the hand towards the palm's side, in radians, and how far towards the thumb's side, as a sine.
import { DEGREE, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import { DIGIT_NAMES, type DigitName, type Side, sideSign } from '../../model/body.js';
import type { DigitAims } from '../../model/hand.js';
import type { HandShapeName } from './beats.js';

const JOINTS = 3;
/** No bone bends back farther than this, so an angle beyond it is a curl of more than half a turn. */
const MOST_BACKWARD = 70 * DEGREE;

/** Degrees round, and the lean to the thumb's side, for each bone. */
type DigitForm = readonly (readonly [number, number])[];

const finger = (round: readonly number[], lean: number): DigitForm => round.map((degrees) => [degrees, lean]);
const STRAIGHT = [2, 4, 5];
const CLOSED = [82, 178, 232];
const fingers = (round: readonly number[], fan = 0): DigitForm[] =>
  [1, 0.2, -0.5, -1.3].map((place) => finger(round, fan * place));
// biome-ignore format: a table
const THUMBS = {
  beside: [[12, 0.52], [4, 0.3], [0, 0.18]],
  out: [[18, 0.7], [10, 0.74], [2, 0.8]],
  up: [[25, 0.8], [15, 0.96], [0, 0.99]],
  opposed: [[50, 0.5], [45, 0.3], [40, -0.1]],
  across: [[38, 0.4], [30, -0.2], [28, -0.8]],
} satisfies Record<string, DigitForm>;

/** From the thumb to the little finger. A relaxed hand is the character's own, and is not here. */
const FORMS: Record<Exclude<HandShapeName, 'relaxed'>, DigitForm[]> = {
  flat: [THUMBS.beside, ...fingers(STRAIGHT)],
  open: [THUMBS.out, ...fingers([0, 6, 10], 0.17)],
  cup: [THUMBS.beside, ...fingers([14, 26, 34], 0.02)],
  grip: [THUMBS.opposed, ...fingers([42, 92, 125])],
  fist: [THUMBS.across, ...fingers(CLOSED)],
  point: [THUMBS.across, finger(STRAIGHT, 0.03), ...fingers(CLOSED).slice(1)],
  thumb: [THUMBS.up, ...fingers(CLOSED)],
  vee: [THUMBS.across, finger(STRAIGHT, 0.26), finger(STRAIGHT, -0.16), ...fingers(CLOSED).slice(2)],
};

/**
 * Where each shape's fingers end, and how thick it is there, in lengths of a flat hand: along it, and out of the palm.
 */
export const SHAPE_ENDS: Record<HandShapeName, { along: number; out: number; radius: number }> = {
  relaxed: { along: 0.86, out: 0.26, radius: 0.05 },
  flat: { along: 0.96, out: 0.03, radius: 0.04 },
  open: { along: 0.96, out: 0.05, radius: 0.04 },
  cup: { along: 0.92, out: 0.18, radius: 0.04 },
  grip: { along: 0.55, out: 0.24, radius: 0.2 },
  fist: { along: 0.45, out: 0.14, radius: 0.24 },
  point: { along: 0.94, out: 0.03, radius: 0.04 },
  thumb: { along: 0.45, out: 0.14, radius: 0.24 },
  vee: { along: 0.96, out: 0.03, radius: 0.04 },
};

export function shapeNumbers(name: keyof typeof FORMS): number[] {
  return FORMS[name].flat().flatMap(([degrees, lean]) => [degrees * DEGREE, lean]);
}

/** A digit with fewer bones than three has its last one repeated. */
export function numbersOfAims(aims: DigitAims, side: Side): number[] {
  return DIGIT_NAMES.flatMap((name) =>
    range(JOINTS).flatMap((joint) => {
      const own = aims[name] ?? [];
      const [x, y, z] = own[Math.min(joint, own.length - 1)] ?? [0, 1, 0];
      const round = Math.atan2(z, y);
      return [round < -MOST_BACKWARD ? round + 2 * Math.PI : round, -sideSign(side) * x];
    }),
  );
}

export function aimsOfNumbers(numbers: readonly number[], side: Side): DigitAims {
  const aimsOf = (name: DigitName, digit: number): [DigitName, Vec3[]] => [
    name,
    range(JOINTS).map((joint): Vec3 => {
      const at = 2 * (JOINTS * digit + joint);
      const [round, lean] = [numbers[at], numbers[at + 1]];
      const rest = Math.sqrt(Math.max(0, 1 - lean * lean));
      return [-sideSign(side) * lean, rest * Math.cos(round), rest * Math.sin(round)];
    }),
  ];
  return Object.fromEntries(DIGIT_NAMES.map(aimsOf));
}
