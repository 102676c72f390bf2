import { DEGREE, lerp, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { DigitName } from '../../model/body.js';
import { add, cut, type Stroke } from '../sculpt/clay.js';
import { leftAndRight, type Piece, shell } from '../sculpt/piece.js';
import { beyond, box, ellipsoid, rod } from '../sculpt/shapes.js';
import { type Arm, onHand } from './arm.js';
import type { BodyOptions } from './options.js';

/** A digit of the left hand. */
export interface PlacedDigit {
  name: DigitName;
  /** Three joints from the knuckle outwards, then the tip. */
  points: Vec3[];
  radius: number;
}

const FINGERS: readonly DigitName[] = ['index', 'middle', 'ring', 'pinky'];
const FINGER_LENGTHS = [0.08, 0.088, 0.082, 0.066];
/** A mitten's flap counts as one finger, the index, as it does in Mixamo's rigs. */
const FINGER_COUNTS = { five: 4, four: 3, three: 2, mitten: 1, none: 0 };
const PALM_LENGTH = 0.092;
const PALM_WIDTH = 0.086;
/** The angle between the outermost fingers. */
const SPREAD = 26 * DEGREE;
const CURL = 7 * DEGREE;
const PHALANX_SHARES = [0.45, 0.3, 0.25];
const THUMB: readonly Vec3[] = [
  [0.022, -0.006, 0.022],
  [0.046, -0.014, 0.052],
  [0.07, -0.02, 0.074],
  [0.092, -0.024, 0.089],
];
const CELL = 0.0062;

function fingerPoints(finger: number, count: number): Vec3[] {
  const across = count === 1 ? 0 : 0.5 - finger / (count - 1);
  const splay = across * SPREAD;
  const points: Vec3[] = [[PALM_LENGTH - 0.012 * Math.abs(across), 0, across * PALM_WIDTH * (1 - 1 / count)]];
  PHALANX_SHARES.forEach((share, phalanx) => {
    const heading = vec3.normalize([Math.cos(splay), -Math.tan((phalanx + 0.5) * CURL), Math.sin(splay)]);
    points.push(vec3.addScaled(points[phalanx], heading, share * FINGER_LENGTHS[finger]));
  });
  return points;
}

export function placeDigits({ hands }: BodyOptions, arm: Arm): PlacedDigit[] {
  const count = FINGER_COUNTS[hands];
  if (count === 0) return [];
  const radius = lerp(0.016, 0.0092, (count - 1) / 3) * arm.handUnit;
  const place = (points: readonly Vec3[]): Vec3[] => points.map((point) => onHand(arm, point));
  return [
    { name: 'thumb', points: place(THUMB), radius: Math.max(radius, 0.0115 * arm.handUnit) },
    ...range(count).map((finger) => ({ name: FINGERS[finger], points: place(fingerPoints(finger, count)), radius })),
  ];
}

function digitStrokes({ name, points, radius }: PlacedDigit): Stroke[] {
  const radii = (name === 'thumb' ? [1.6, 1.15, 1, 0.9] : [1.08, 1, 0.94, 0.86]).map((share) => share * radius);
  // The last rod stops a radius short, so that its round end reaches the tip.
  const ends = [...points.slice(0, 3), vec3.addScaled(points[3], vec3.direction(points[3], points[2]), radii[3])];
  return range(3).map((at) => add(rod(ends[at], ends[at + 1], radii[at], radii[at + 1]), at === 0 ? 0.5 * radius : 0));
}

function palmStrokes({ hands }: BodyOptions, arm: Arm): Stroke[] {
  const sized = (size: Vec3): Vec3 => vec3.scale(size, arm.handUnit);
  const { handTurn, handUnit } = arm;
  if (hands === 'none')
    return [add(ellipsoid(onHand(arm, [0.052, 0, 0]), sized([0.058, 0.04, 0.046]), handTurn), 0.012 * handUnit)];
  const half = sized([PALM_LENGTH / 2 - 0.004, 0.0155, PALM_WIDTH / 2]);
  const palm = add(box(onHand(arm, [0.054, 0, 0]), half, 0.015 * handUnit, handTurn), 0.022 * handUnit);
  const flap = ellipsoid(onHand(arm, [0.108, -0.005, 0]), sized([0.062, 0.02, 0.046]), handTurn);
  return hands === 'mitten' ? [palm, add(flap, 0.012 * handUnit)] : [palm];
}

/** Hands are shells of their own that overlap the wrists, since fingers need finer triangles than the body. */
export function handPieces(options: BodyOptions, arm: Arm, digits: PlacedDigit[]): Piece[] {
  const { elbow, wrist, wristRadius, elbowRadius, handUnit } = arm;
  const gloved = options.extras.includes('gloves');
  const [cuff, upArm] = [vec3.lerp(wrist, elbow, 0.36), vec3.sub(elbow, wrist)];
  const sleeve = gloved
    ? [add(rod(wrist, cuff, 1.16 * wristRadius, 1.3 * elbowRadius)), cut(beyond(cuff, upArm), 0.01 * handUnit)]
    : [add(rod(wrist, vec3.lerp(wrist, elbow, 0.1), 1.02 * wristRadius, 0.9 * wristRadius))];
  const strokes = [...sleeve, ...palmStrokes(options, arm), ...digits.flatMap(digitStrokes)];
  const color = gloved ? options.palette.leather : options.palette.skin;
  return leftAndRight(shell('hand', strokes, (CELL * handUnit) / options.detail, { color }));
}
