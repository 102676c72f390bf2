// The ten held postures that show what skinning does where ordinary clips never go (CharForge, section 5.7).
import { spanAtBend } from '../math/ik.js';
import type { Quat } from '../math/quat.js';
import * as quat from '../math/quat.js';
import { DEGREE } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { bySide, SIDES, type Side, sideSign } from '../model/body.js';
import { RELAXED_CURL } from '../model/hand.js';
import type { ArmPosture, LegPosture, Poser, Posture, Reach } from '../model/poser.js';
import { NO_BONE } from '../model/skeleton.js';

/** An arm as the left one would hold it; the right one is its mirror image. Angles are in degrees. */
interface ArmDraft {
  direction: Vec3;
  pole: Vec3;
  bend: number;
  roll?: number;
  wrist?: number;
  curl?: number;
}

/** A foot on the floor. Angles are in degrees. */
interface Step {
  /** From the foot's modelled place, in metres. */
  shift?: Vec3;
  /** Positive lifts the heel about the ball; negative lifts the toes about the heel. */
  pitch?: number;
  toeOut?: number;
}

type PlantedLeg = LegPosture & Reach;

/** Where a skeleton does not show them: the ball of the foot and the heel from the ankle, as shares of the leg. */
const BALL_AHEAD = 0.17;
const HEEL_BEHIND = 0.07;
const STANDING_KNEE = 6 * DEGREE;
const SQUATTING_KNEE = 125 * DEGREE;

const HANGING: ArmDraft = { direction: [0.55, -1, 0], pole: [0, 0, -1], bend: 15 };

/** Degrees. Positive angles bow forward, turn to the left and lean to the right. */
function turn(bow: number, yaw = 0, lean = 0): Quat {
  return quat.product(
    quat.fromAxisAngle(vec3.X, bow * DEGREE),
    quat.fromAxisAngle(vec3.Z, lean * DEGREE),
    quat.fromAxisAngle(vec3.Y, yaw * DEGREE),
  );
}

/** Both arms, stated as if the chest stood upright. */
function arms(left: ArmDraft, right: ArmDraft = left, chest: Quat = quat.IDENTITY): Record<Side, ArmPosture> {
  return bySide((side) => {
    const { direction, pole, bend, roll = 0, wrist = 0, curl = RELAXED_CURL } = { left, right }[side];
    const place = ([x, y, z]: Vec3): Vec3 => quat.rotate(chest, [sideSign(side) * x, y, z]);
    const angles = { bend: bend * DEGREE, roll: roll * DEGREE, wrist: wrist * DEGREE };
    return { direction: place(direction), pole: place(pole), curl, ...angles };
  });
}

function legLength({ legs }: Poser): number {
  return legs.left.lengths.upper + legs.left.lengths.lower;
}

function plant(poser: Poser, side: Side, { shift = vec3.ZERO, pitch = 0, toeOut = 0 }: Step = {}): PlantedLeg {
  const { limb, heading } = poser.legs[side];
  const ankle = poser.rest.joints[limb.end];
  const onFloor = (ahead: number): Vec3 => [0, -Math.max(0, ankle[1]), ahead * legLength(poser)];
  const ball =
    limb.toe === NO_BONE
      ? onFloor(BALL_AHEAD)
      : quat.rotate(quat.invert(heading), vec3.sub(poser.rest.joints[limb.toe], ankle));
  const pivot = pitch > 0 ? ball : onFloor(-HEEL_BEHIND);
  const flat = toeOut ? turn(0, sideSign(side) * toeOut) : heading;
  const foot = quat.multiply(flat, turn(pitch));
  const target = vec3.add(vec3.add(ankle, shift), vec3.sub(quat.rotate(flat, pivot), quat.rotate(foot, pivot)));
  return { target, pole: quat.rotate(flat, [0, 0.3, 1]), foot, toe: Math.max(0, pitch) * DEGREE };
}

/** The hips, `ahead` of their modelled place and as high as leaves every planted knee bent by at least `bend`. */
function hipsOver(poser: Poser, planted: Partial<Record<Side, PlantedLeg>>, ahead: number, bend: number): Vec3 {
  const rises = SIDES.map((side) => {
    const [leg, { limb, lengths }] = [planted[side], poser.legs[side]];
    if (!leg) return Infinity;
    const [x, y, z] = vec3.sub(vec3.addScaled(poser.rest.joints[limb.upper], vec3.Z, ahead), leg.target);
    return Math.sqrt(Math.max(0, spanAtBend(lengths, bend) ** 2 - x * x - z * z)) - y;
  });
  return vec3.add(poser.hips, [0, Math.min(...rises), ahead]);
}

function armsAcross(): Posture {
  // One forearm passes above the other, so that they do not meet.
  const upper: ArmDraft = { direction: [-0.25, -0.05, 1], pole: [1, -0.15, 0], bend: 85, curl: 0.6 };
  const lower: ArmDraft = { direction: [-0.1, -0.5, 1], pole: [1, -0.1, 0], bend: 85, roll: -45, curl: 0.6 };
  return { arms: arms(upper, lower) };
}

function deepSquat(poser: Poser): Posture {
  const legs = bySide((side) =>
    plant(poser, side, { shift: [sideSign(side) * 0.08 * legLength(poser), 0, 0], toeOut: 22 }),
  );
  return {
    hips: hipsOver(poser, legs, -0.22 * legLength(poser), SQUATTING_KNEE),
    pelvis: turn(18),
    chest: turn(36),
    head: turn(8),
    arms: arms({ direction: [0.4, -0.15, 1], pole: [0.6, -1, 0], bend: 25, roll: 45 }),
    legs,
  };
}

function bendAndTwist(poser: Poser): Posture {
  const legs = bySide((side) => plant(poser, side));
  const chest = turn(65, 45);
  return {
    hips: hipsOver(poser, legs, -0.14 * legLength(poser), 20 * DEGREE),
    pelvis: turn(30),
    chest,
    head: turn(50, 60),
    arms: arms({ direction: [1, -0.35, 0.2], pole: [0, 0, -1], bend: 15 }, undefined, chest),
    legs,
  };
}

function highKick(poser: Poser): Posture {
  const left = plant(poser, 'left');
  return {
    hips: hipsOver(poser, { left }, 0.05 * legLength(poser), 12 * DEGREE),
    pelvis: turn(-18),
    chest: turn(-8),
    head: turn(0),
    arms: arms(
      { direction: [0.6, -0.7, 0.5], pole: [0.3, -1, -0.5], bend: 125, curl: 1 },
      { direction: [0.9, -0.7, -0.4], pole: [0, 0, -1], bend: 40, curl: 1 },
    ),
    legs: { left, right: { direction: [-0.15, 0.35, 1], pole: vec3.Y, bend: 8 * DEGREE, foot: turn(-80) } },
  };
}

function tiptoe(poser: Poser): Posture {
  const legs = bySide((side) => plant(poser, side, { pitch: 45 }));
  return { hips: hipsOver(poser, legs, 0.1 * legLength(poser), STANDING_KNEE), arms: arms(HANGING), legs };
}

function heelStrike(poser: Poser): Posture {
  const along = (share: number): Vec3 => [0, 0, share * legLength(poser)];
  const legs = {
    left: plant(poser, 'left', { shift: along(-0.35), pitch: 12 }),
    right: plant(poser, 'right', { shift: along(0.35), pitch: -35 }),
  };
  return {
    hips: hipsOver(poser, legs, 0, STANDING_KNEE),
    arms: arms({ ...HANGING, direction: [0.5, -1, 0.5], bend: 40 }, { ...HANGING, direction: [0.5, -1, -0.5] }),
    legs,
  };
}

/** For a body that stands on Y = 0 and faces +Z. Distances are shares of its own legs. */
export function extremePostures(poser: Poser): Record<string, Posture> {
  return {
    'arms overhead': { arms: arms({ direction: [0.35, 1, 0.12], pole: [1, 0, -0.5], bend: 8, roll: 30, curl: 0 }) },
    'arms forward': { arms: arms({ direction: [0.08, 0, 1], pole: [0.7, -1, 0], bend: 6, roll: 55, wrist: -55 }) },
    'arms across the chest': armsAcross(),
    'arms behind': { arms: arms({ direction: [0.4, -0.65, -0.8], pole: [0.2, 1, -1], bend: 10, roll: 80, curl: 1 }) },
    'deep squat': deepSquat(poser),
    'bend with twist': bendAndTwist(poser),
    'high kick': highKick(poser),
    'head turned hard': { head: quat.multiply(turn(0, -75), turn(-15)), arms: arms({ ...HANGING, roll: -70 }) },
    tiptoe: tiptoe(poser),
    'heel strike': heelStrike(poser),
  };
}
