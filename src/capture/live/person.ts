// A person's pose, free of any one body's lengths. The camera looks along -Z, and turns start from facing it.
import type { Quat } from '../../math/quat.js';
import type { Vec3 } from '../../math/vec3.js';
import { bySide, DIGIT_NAMES, type DigitName, otherSide, type Side } from '../../model/body.js';
import type { Aim } from '../../model/poser.js';

export type Digits = Record<DigitName, Vec3[]>;

export interface PersonArm extends Aim {
  /** As in `HandPosture`. */
  hand: Quat;
  digits: Digits;
}

export interface PersonLeg extends Aim {
  /** Radians to the left of +Z at which the foot points. */
  heading: number;
}

/** From 0 to 1, by ARKit's names where it has them. */
export const NEUTRAL_FACE = { eyeBlinkLeft: 0, eyeBlinkRight: 0, jawOpen: 0, smile: 0, pucker: 0, browsUp: 0 };
export type Expression = typeof NEUTRAL_FACE;

export interface PersonPose {
  pelvis: Quat;
  chest: Quat;
  head: Quat;
  arms: Record<Side, PersonArm>;
  legs: Record<Side, PersonLeg>;
  /** In leg lengths: how far the hips are to the right of the picture's middle, and the lower foot above the floor. */
  across: number;
  flight: number;
  /** From 0 to 1: that each foot has not moved in the picture, which shows that better than the points in metres do. */
  stillness: Record<Side, number>;
  face: Expression;
}

export function byDigit(make: (name: DigitName) => Vec3[]): Digits {
  return Object.fromEntries(DIGIT_NAMES.map((name) => [name, make(name)])) as Digits;
}

const flipped = ([x, y, z]: Vec3): Vec3 => [-x, y, z];
export const flippedTurn = ([x, y, z, w]: Quat): Quat => [x, -y, -z, w];

function flippedAim({ direction, bend, pole }: Aim): Aim {
  return { direction: flipped(direction), bend, pole: flipped(pole) };
}

/** As a mirror shows it: each side does what the other did. */
export function mirrored({ pelvis, chest, head, arms, legs, across, flight, stillness, face }: PersonPose): PersonPose {
  return {
    pelvis: flippedTurn(pelvis),
    chest: flippedTurn(chest),
    head: flippedTurn(head),
    arms: bySide((side) => {
      const arm = arms[otherSide(side)];
      const digits = byDigit((name) => arm.digits[name].map(flipped));
      return { ...flippedAim(arm), hand: flippedTurn(arm.hand), digits };
    }),
    legs: bySide((side) => ({ ...flippedAim(legs[otherSide(side)]), heading: -legs[otherSide(side)].heading })),
    across: -across,
    flight,
    stillness: bySide((side) => stillness[otherSide(side)]),
    face: { ...face, eyeBlinkLeft: face.eyeBlinkRight, eyeBlinkRight: face.eyeBlinkLeft },
  };
}
