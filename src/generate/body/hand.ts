import { add, cut, type Stroke } from '../../geometry/clay.js';
import { beyond, box, ellipsoid, rod } from '../../geometry/shapes.js';
import { DEGREE, lerp, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { FINGERS } from '../../model/hand.js';
import {
  digitStrokes,
  fingerPoints,
  PALM_LENGTH,
  PALM_WIDTH,
  type PlacedDigit,
  THUMB,
} from '../../repair/limbs/hand-model.js';
import { leftAndRight, type Piece, shell } from '../sculpt/piece.js';
import { type Arm, onHand } from './arm.js';
import type { BodyOptions } from './options.js';

/** A mitten's flap counts as one finger, the index, as it does in Mixamo's rigs. */
const FINGER_COUNTS = { five: 4, four: 3, three: 2, mitten: 1, none: 0 };
/** The angle between the outermost fingers. */
const SPREAD = 26 * DEGREE;
const CELL = 0.0062;

export function placeDigits({ hands }: BodyOptions, arm: Arm): PlacedDigit[] {
  const count = FINGER_COUNTS[hands];
  if (count === 0) return [];
  const radius = lerp(0.016, 0.0092, (count - 1) / 3) * arm.handUnit;
  const place = (points: readonly Vec3[]): Vec3[] => points.map((point) => onHand(arm, point));
  return [
    { name: 'thumb', points: place(THUMB), radius: Math.max(radius, 0.0115 * arm.handUnit) },
    ...range(count).map((finger) => ({
      name: FINGERS[finger],
      points: place(fingerPoints(finger, count, SPREAD)),
      radius,
    })),
  ];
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
