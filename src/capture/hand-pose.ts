// A hand's 21 landmarks as the turn of its palm and the aims of its digits.
import type { Quat } from '../math/quat.js';
import * as quat from '../math/quat.js';
import { clamp, DEGREE, wrapAngle } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import type { DigitName, Side } from '../model/body.js';
import { type DigitAims, FINGERS } from '../model/hand.js';
import { HAND_POINTS, palmOf } from '../vision/hand-landmarks.js';

export interface HandPose {
  /** From a hand that points along +Y with its palm to +Z, in the space of the landmarks. */
  turn: Quat;
  digits: DigitAims;
}

/** How far a wrist bends from straight, and a forearm rolls either way from its rest. */
export const WRIST_RANGE = { bend: 60 * DEGREE, roll: 110 * DEGREE };

/** The least and the most that each joint of a finger bends towards the palm, from the knuckle outwards. */
const BENDS = [
  [-20 * DEGREE, 90 * DEGREE],
  [0, 110 * DEGREE],
  [0, 80 * DEGREE],
];
const WIDEST_SPREAD = 25 * DEGREE;

/** Measured bones are noisy in depth. A real finger bends in one plane, and only so far. */
function likelyFinger(bones: readonly Vec3[]): Vec3[] {
  const spread = clamp(Math.asin(clamp(bones[0][0], -1, 1)), -WIDEST_SPREAD, WIDEST_SPREAD);
  let [measured, held] = [0, 0];
  return bones.map(([, along, inward], joint) => {
    const bend = Math.atan2(inward, along) - measured;
    measured += bend;
    held += clamp(wrapAngle(bend), BENDS[joint][0], BENDS[joint][1]);
    return [Math.sin(spread) * Math.cos(held), Math.cos(spread) * Math.cos(held), Math.sin(held)];
  });
}

/** `world` is `HandLandmarks.world`, or the same points in any right-handed space. */
export function handPoseOf(world: readonly Vec3[], side: Side): HandPose {
  const knuckles = FINGERS.map((name) => world[HAND_POINTS[name][0]]);
  const along = vec3.direction(world[HAND_POINTS.wrist], vec3.average(knuckles));
  const turn = quat.aiming(along, palmOf(world, side));
  const intoHand = quat.invert(turn);
  const bonesOf = (name: DigitName): Vec3[] => {
    const joints = HAND_POINTS[name].map((at) => world[at]);
    return joints.slice(1).map((joint, at) => quat.rotate(intoHand, vec3.direction(joints[at], joint)));
  };
  const digits: DigitAims = { thumb: bonesOf('thumb') };
  for (const name of FINGERS) digits[name] = likelyFinger(bonesOf(name));
  return { turn, digits };
}
