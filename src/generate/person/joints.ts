import { mirrorPoint } from '../../geometry/shapes.js';
import * as quat from '../../math/quat.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { mapPoints } from '../../rig/humanoid/joints.js';
import type { KnownHumanoid } from '../../rig/known.js';
import { ELBOW, type Frame, KNEE, levelOf, onLimb } from './frame.js';
import { DIGITS } from './skin.js';

/** The joints that the body was sculpted round. */
export function jointsOf(frame: Frame): KnownHumanoid {
  const { arm, leg, unit, headBase, headSize, handTurn, handUnit, footUnit } = frame;
  const onHand = (point: Vec3): Vec3 => vec3.addScaled(arm.to, quat.rotate(handTurn, point), handUnit);
  const onSole = (ahead: number): Vec3 => [leg.to[0], 0.022 * footUnit, leg.to[2] + ahead * footUnit];
  const onSpine = (share: number, behind: number): Vec3 => [0, levelOf(frame, share), -behind * unit];
  const digits = DIGITS.map(({ name, points }) => ({ name, points: points.map(onHand) }));
  const leftArm = { shoulder: arm.from, elbow: onLimb(arm, ELBOW), wrist: arm.to, fingertip: digits[2].points[3] };
  const leftLeg = { hip: leg.from, knee: onLimb(leg, KNEE), ankle: leg.to, ball: onSole(0.115), toeTip: onSole(0.185) };
  return {
    joints: {
      pelvis: onSpine(0.11, 0),
      spine: [onSpine(0.29, 0.004), onSpine(0.5, 0.01), onSpine(0.72, 0.014)],
      neck: onSpine(0.98, 0.016),
      head: vec3.addScaled(headBase, [0, 0.14, -0.06], headSize),
      crown: vec3.addScaled(headBase, [0, 1, -0.02], headSize),
      arms: { left: leftArm, right: mapPoints(leftArm, mirrorPoint) },
      legs: { left: leftLeg, right: mapPoints(leftLeg, mirrorPoint) },
    },
    digits: { left: digits, right: digits.map(({ name, points }) => ({ name, points: points.map(mirrorPoint) })) },
  };
}
