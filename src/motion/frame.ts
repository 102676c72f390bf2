import type { Quat } from '../math/quat.js';
import * as quat from '../math/quat.js';
import { DEGREE } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { bySide, type Side, sideSign } from '../model/body.js';
import type { Aim, FootPosture, HandPosture, Posture, Reach } from '../model/poser.js';

export type FrameArm = Aim & HandPosture;
export type FrameLeg = Reach & Required<FootPosture> & { planted: boolean };

/** One key of a clip in the making. Planting and clearance correct a list of these in place. */
export interface Frame extends Posture {
  hips: Vec3;
  pelvis: Quat;
  chest: Quat;
  head: Quat;
  arms: Record<Side, FrameArm>;
  legs: Record<Side, FrameLeg>;
}

/** An arm relative to the chest, in degrees from hanging straight down with the palm to the thigh. */
export interface ArmAngles {
  /** Forward. */
  swing: number;
  /** Away from the body. */
  spread: number;
  /** About the upper arm, bringing a bent forearm towards the midline. */
  twist: number;
  elbow: number;
  roll: number;
  wrist: number;
  shrug: number;
  /** Not an angle: from 0, flat, to 1, a fist. */
  curl: number;
}

/** A turn in degrees: `yaw` to the left, `pitch` forward and down, and `roll` lifting the left side. */
export function turnOf(yaw: number, pitch: number, roll: number): Quat {
  return quat.product(
    quat.fromAxisAngle(vec3.Y, yaw * DEGREE),
    quat.fromAxisAngle(vec3.X, pitch * DEGREE),
    quat.fromAxisAngle(vec3.Z, roll * DEGREE),
  );
}

/** The chest's axes, turned about X to follow the arm's swing, so that the upper arm lies in their XY plane. */
export function swingAxes(arm: FrameArm, chest: Quat): Quat {
  const [, y, z] = quat.rotate(quat.invert(chest), arm.direction);
  return quat.multiply(chest, quat.fromAxisAngle(vec3.X, Math.atan2(-z, -y)));
}

/** Turns a whole arm away from the body. A spread arm swings on a cone, so its elbow keeps its distance. */
export function spreadArm(arm: FrameArm, side: Side, chest: Quat, radians: number): FrameArm {
  const turn = quat.fromAxisAngle(quat.rotate(swingAxes(arm, chest), vec3.Z), sideSign(side) * radians);
  return { ...arm, direction: quat.rotate(turn, arm.direction), pole: quat.rotate(turn, arm.pole) };
}

export function armOf(side: Side, chest: Quat, angles: ArmAngles): FrameArm {
  const turn = quat.product(chest, turnOf(0, -angles.swing, 0), turnOf(-sideSign(side) * angles.twist, 0, 0));
  const hanging: FrameArm = {
    direction: quat.rotate(turn, [0, -1, 0]),
    pole: quat.rotate(turn, [0, 0, -1]),
    bend: angles.elbow * DEGREE,
    roll: angles.roll * DEGREE,
    wrist: angles.wrist * DEGREE,
    shrug: angles.shrug * DEGREE,
    curl: angles.curl,
  };
  return spreadArm(hanging, side, chest, angles.spread * DEGREE);
}

/** A planted leg whose foot is turned out, pitched toes down and bent at the toes, all in degrees. */
export function legOf(side: Side, ankle: Vec3, toeOut: number, pitch = 0, toe = 0): FrameLeg {
  const yaw = sideSign(side) * toeOut;
  return {
    target: ankle,
    // Knees point between straight ahead and the toes.
    pole: quat.rotate(turnOf(yaw / 2, 0, 0), vec3.Z),
    foot: turnOf(yaw, pitch, 0),
    toe: toe * DEGREE,
    planted: true,
  };
}

/** A leg turned about the vertical through the origin. */
export function turnLeg(leg: FrameLeg, turn: Quat): FrameLeg {
  const [target, pole] = [leg.target, leg.pole].map((vector) => quat.rotate(turn, vector));
  return { ...leg, target, pole, foot: quat.multiply(turn, leg.foot) };
}

/** A whole frame turned about the vertical through the origin. */
export function turnFrame({ hips, pelvis, spine, chest, neck, head, arms, legs }: Frame, turn: Quat): Frame {
  const turned = (part: Quat): Quat => quat.multiply(turn, part);
  return {
    hips: quat.rotate(turn, hips),
    pelvis: turned(pelvis),
    spine: spine?.map(turned),
    chest: turned(chest),
    neck: neck?.map(turned),
    head: turned(head),
    arms: bySide((side) => {
      const arm = arms[side];
      const [direction, pole] = [arm.direction, arm.pole].map((vector) => quat.rotate(turn, vector));
      return { ...arm, direction, pole, hand: arm.hand && turned(arm.hand), girdle: arm.girdle && turned(arm.girdle) };
    }),
    legs: bySide((side) => turnLeg(legs[side], turn)),
  };
}

/** A set of arm angles, each from a function of its name. */
export function mapArm(angleOf: (name: keyof ArmAngles) => number): ArmAngles {
  const names = ['swing', 'spread', 'twist', 'elbow', 'roll', 'wrist', 'shrug', 'curl'] as const;
  return Object.fromEntries(names.map((name) => [name, angleOf(name)])) as Record<keyof ArmAngles, number>;
}
