import { add, type Stroke } from '../../geometry/clay.js';
import { distanceTo, rod, type Shape } from '../../geometry/shapes.js';
import * as quat from '../../math/quat.js';
import { DEGREE, lerp } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Frame } from './frame.js';
import { muscle } from './trunk.js';

/** The left arm. */
export interface Arm {
  /** Degrees below the horizontal. */
  angle: number;
  elbow: Vec3;
  wrist: Vec3;
  elbowRadius: number;
  wristRadius: number;
  /** Turns a hand that points along +X, with its palm down and its thumb to +Z, onto the forearm. */
  handTurn: quat.Quat;
  /** The scale of the hand. */
  handUnit: number;
}

const UPPER_ARM_SHARE = 0.53;
/** How far a hanging arm may press into the body, as a share of its radius. */
const PRESS = 0.15;

function armAt({ options, shoulder, armLength, unit, limbUnit, cuteness, roundness }: Frame, angle: number): Arm {
  const lowered = quat.fromAxisAngle(vec3.Z, -angle * DEGREE);
  const handTurn = quat.multiply(lowered, quat.fromAxisAngle(vec3.Y, -options.elbowBend * DEGREE));
  const elbow = vec3.addScaled(shoulder, quat.rotate(lowered, vec3.X), UPPER_ARM_SHARE * armLength);
  return {
    angle,
    elbow,
    wrist: vec3.addScaled(elbow, quat.rotate(handTurn, vec3.X), (1 - UPPER_ARM_SHARE) * armLength),
    elbowRadius: lerp(0.036, 0.041, roundness) * lerp(unit, limbUnit, 0.8),
    wristRadius: 0.025 * lerp(unit, limbUnit, 0.45) * lerp(1, 1.2, roundness),
    handTurn,
    handUnit: lerp(unit, limbUnit, 0.25) * lerp(1, 1.1, Math.sqrt(cuteness)),
  };
}

/** A point given in the hand's own axes and units: along the fingers, out of its back, and towards the thumb. */
export function onHand({ wrist, handTurn, handUnit }: Arm, point: Vec3): Vec3 {
  return vec3.addScaled(wrist, quat.rotate(handTurn, point), handUnit);
}

/** Lowers the arm to the angle asked for, or until it rests on the body. */
export function placeArm(frame: Frame, body: Shape): Arm {
  const isClear = (arm: Arm): boolean =>
    distanceTo(body, arm.elbow) > (1 - PRESS) * arm.elbowRadius &&
    [vec3.lerp(arm.elbow, arm.wrist, 0.5), arm.wrist, onHand(arm, [0.08, 0, 0]), onHand(arm, [0.17, -0.01, 0])].every(
      (point) => distanceTo(body, point) > (1 - PRESS) * 1.2 * arm.wristRadius,
    );
  let arm = armAt(frame, frame.options.armAngle);
  while (arm.angle > 0 && !isClear(arm)) arm = armAt(frame, arm.angle - 1);
  return arm;
}

/** The left arm, from the deltoid to the wrist. */
export function armStrokes(
  { shoulder, unit, limbUnit }: Frame,
  { elbow, wrist, elbowRadius, wristRadius }: Arm,
): Stroke[] {
  return [
    add(rod(shoulder, vec3.lerp(shoulder, elbow, 0.3), 0.052 * limbUnit, 0.044 * limbUnit), 0.016 * unit),
    add(rod(shoulder, elbow, 0.042 * limbUnit, elbowRadius), 0.006 * unit),
    add(muscle(shoulder, elbow, [0.2, 0.95], 0.045 * limbUnit, 0.003 * unit), 0.006 * unit),
    add(rod(elbow, wrist, elbowRadius, wristRadius), 0.004 * unit),
    add(muscle(elbow, wrist, [-0.05, 0.65], 0.04 * limbUnit), 0.008 * unit),
  ];
}
