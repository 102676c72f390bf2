// A left hand in a frame of its own, in the metres of an adult's: X from the wrist to the fingers, Y out of the back
// of the hand, and Z to the thumb's side.
import { add, clay, type Stroke } from '../../geometry/clay.js';
import { box, ellipsoid, rod, type Shape } from '../../geometry/shapes.js';
import * as quat from '../../math/quat.js';
import { DEGREE, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { DigitName } from '../../model/body.js';
import { FINGERS } from '../../model/hand.js';

export interface PlacedDigit {
  name: DigitName;
  /** Three joints from the knuckle outwards, then the tip. */
  points: Vec3[];
  radius: number;
}

export const PALM_LENGTH = 0.092;
export const PALM_WIDTH = 0.086;
const FINGER_LENGTHS = [0.08, 0.088, 0.082, 0.066];
export const HAND_LENGTH = PALM_LENGTH + FINGER_LENGTHS[1];
/** Half the wrist's thickness and width. */
export const WRIST = { thick: 0.021, wide: 0.029 };
const CURL = 7 * DEGREE;
const PHALANX_SHARES = [0.45, 0.3, 0.25];
export const THUMB: readonly Vec3[] = [
  [0.022, -0.006, 0.022],
  [0.046, -0.014, 0.052],
  [0.07, -0.02, 0.074],
  [0.092, -0.024, 0.089],
];

/** One of `count` fingers, from the thumb's side. `spread` is the angle between the outermost. */
export function fingerPoints(finger: number, count: number, spread: number): Vec3[] {
  const across = count === 1 ? 0 : 0.5 - finger / (count - 1);
  const splay = across * spread;
  const points: Vec3[] = [[PALM_LENGTH - 0.012 * Math.abs(across), 0, across * PALM_WIDTH * (1 - 1 / count)]];
  PHALANX_SHARES.forEach((share, phalanx) => {
    const heading = vec3.normalize([Math.cos(splay), -Math.tan((phalanx + 0.5) * CURL), Math.sin(splay)]);
    points.push(vec3.addScaled(points[phalanx], heading, share * FINGER_LENGTHS[finger]));
  });
  return points;
}

export function digitStrokes({ name, points, radius }: PlacedDigit): Stroke[] {
  const radii = (name === 'thumb' ? [1.6, 1.15, 1, 0.9] : [1.08, 1, 0.94, 0.86]).map((share) => share * radius);
  // The last rod stops a radius short, so that its round end reaches the tip.
  const ends = [...points.slice(0, 3), vec3.addScaled(points[3], vec3.direction(points[3], points[2]), radii[3])];
  return range(3).map((at) => add(rod(ends[at], ends[at + 1], radii[at], radii[at + 1]), at === 0 ? 0.5 * radius : 0));
}

/** Spread wide, so that a grid of a few millimetres keeps the fingers apart down to their webs. */
export const MODEL_DIGITS: readonly PlacedDigit[] = [
  { name: 'thumb', points: [...THUMB], radius: 0.0105 },
  ...FINGERS.map((name, at) => ({ name, points: fingerPoints(at, FINGERS.length, 32 * DEGREE), radius: 0.0088 })),
];

/** The hand from its wrist on: a bone under the back for each finger, and the two pads of the palm. */
export function modelHand(): Shape {
  const knuckles = MODEL_DIGITS.slice(1).map(({ points }) => points[0]);
  const towardsThumb = quat.fromAxisAngle(vec3.Y, -40 * DEGREE);
  return clay([
    add(ellipsoid([0.004, 0, 0], [0.036, WRIST.thick, WRIST.wide])),
    add(box([0.058, -0.002, 0], [0.036, 0.0115, 0.035], 0.011), 0.014),
    ...knuckles.map((knuckle) => add(rod([0.02, 0.004, 0.45 * knuckle[2]], knuckle, 0.012, 0.0108), 0.005)),
    add(ellipsoid([0.036, -0.013, 0.024], [0.03, 0.015, 0.018], towardsThumb), 0.01),
    add(ellipsoid([0.045, -0.01, -0.024], [0.034, 0.012, 0.014]), 0.01),
    ...MODEL_DIGITS.flatMap(digitStrokes),
  ]);
}
