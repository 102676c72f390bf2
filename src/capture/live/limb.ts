// An arm or a leg from its three joints, held to what a body can do. All is in the space of the chest or the pelvis.
import { bendChain } from '../../math/ik.js';
import type { Quat } from '../../math/quat.js';
import * as quat from '../../math/quat.js';
import { clamp, DEGREE, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { type ArmOrLeg, type Side, sideSign } from '../../model/body.js';
import type { Aim } from '../../model/poser.js';

/** `turn` takes +Y along the upper bone, and +Z to the way that the elbow or knee points. */
export interface LimbAngles {
  turn: Quat;
  bend: number;
}

interface Anatomy {
  /** Of a left limb in the middle of its range. Carried from there by the shortest way, the pole is natural everywhere. */
  direction: Vec3;
  pole: Vec3;
  /** How far the upper bone twists from that. A joint that seems to point still further round is really straight. */
  mostTwist: number;
  mostBend: number;
}

const ANATOMY: Record<ArmOrLeg, Anatomy> = {
  arm: { direction: [1, 0, 1], pole: [1, -Math.SQRT2, -1], mostTwist: 115 * DEGREE, mostBend: 150 * DEGREE },
  leg: { direction: [0, -2, 1], pole: [0, 1, 2], mostTwist: 75 * DEGREE, mostBend: 155 * DEGREE },
};
/** Between these bends the plane of the bones takes over from anatomy. In a straighter limb that plane is only noise. */
const TELLING_BEND = { from: 12 * DEGREE, to: 40 * DEGREE };
/** Between these angles beyond the most twist, a bend is given up as one that goes backwards. */
const BACKWARDS = { from: 15 * DEGREE, to: 55 * DEGREE };

/** A limb along a direction, twisted as it would be at ease. */
export function easyLimb(kind: ArmOrLeg, side: Side, direction: Vec3, bend: number): LimbAngles {
  const sided = ([x, y, z]: Vec3): Vec3 => [sideSign(side) * x, y, z];
  const pole = quat.rotate(quat.between(sided(ANATOMY[kind].direction), direction), sided(ANATOMY[kind].pole));
  return { turn: quat.aiming(direction, pole), bend };
}

export function aimOf(carrier: Quat, { turn, bend }: LimbAngles): Aim {
  const whole = quat.multiply(carrier, turn);
  return { direction: quat.rotate(whole, vec3.Y), pole: quat.rotate(whole, vec3.Z), bend };
}

/** From the two bones as vectors. Whatever is given up of the bend, the limb still points at its wrist or ankle. */
export function limbAlong(kind: ArmOrLeg, side: Side, upper: Vec3, lower: Vec3): LimbAngles {
  const { mostTwist, mostBend } = ANATOMY[kind];
  const seenBend = vec3.angle(upper, lower);
  const easy = easyLimb(kind, side, upper, 0).turn;
  const [x, , z] = quat.rotate(quat.invert(easy), lower);
  const seenTwist = Math.atan2(-x, -z);
  const belief = smoothstep(BACKWARDS.to, BACKWARDS.from, Math.abs(seenTwist) - mostTwist);
  const twist =
    clamp(seenTwist, -mostTwist, mostTwist) * belief * smoothstep(TELLING_BEND.from, TELLING_BEND.to, seenBend);
  const bend = Math.min(mostBend, seenBend * belief * Math.max(0, Math.cos(seenTwist - twist)));
  const turn = quat.multiply(easy, quat.fromAxisAngle(vec3.Y, twist));
  const bent = bendChain(upper, bend, quat.rotate(turn, vec3.Z));
  const reach = vec3.addScaled(upper, bent.lower, vec3.length(lower));
  return { turn: quat.multiply(quat.between(reach, vec3.add(upper, lower)), turn), bend };
}
