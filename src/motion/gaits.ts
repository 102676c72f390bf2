import type { Knot, Wave } from '../math/curve.js';
import type { Vec3 } from '../math/vec3.js';
import { type Side, sideSign } from '../model/body.js';
import { RELAXED_CURL } from '../model/hand.js';
import type { ArmAngles } from './frame.js';

/** A part of the trunk through the cycle, with the signs of `turnOf`. Pitch repeats with every step. */
export interface TrunkWaves {
  yaw: Wave;
  pitch: Wave;
  roll: Wave;
}

/**
 * A way of moving on two legs, for a body of any size. Angles are in degrees and lengths in leg lengths.
 *
 * A wave's phase runs from one touch-down of the left foot to the next; for an arm, of the foot on its own side.
 * A curve's time runs from 0 at touch-down through 1 at lift-off to 2 at the next touch-down, whatever the duty.
 */
export interface Gait {
  /** The way the body travels while it faces +Z: a level unit vector. */
  direction: Vec3;
  /** Speed² / (gravity × hip height). */
  froude: number;
  /** Multiplies the stride that the Froude number gives, at the same speed. */
  strideScale: number;
  /** The share of the cycle that each foot is on the floor. */
  duty: number;
  /** From the midline to each ankle. Widened where the legs need it. */
  stanceWidth: number;
  toeOut: number;
  /** The least gap under a swinging shoe. */
  clearance: number;
  /** The knee's bend. The hips' height is fitted to it in stance, and the swing follows it. */
  knee: readonly Knot[];
  /** The swinging leg's angle along the travel, from 0 as it lifts off to 1 as it touches down. */
  sweep: readonly Knot[];
  /** The foot against the floor; positive is heel up. */
  footPitch: readonly Knot[];
  /** The share of a raised heel's pitch that the toes bend by: 1 keeps them flat on the floor. */
  toeBend: readonly Knot[];
  /** The rise and fall of the hips, in hip heights, and how many times a cycle it comes. */
  bounce: Wave;
  bounces: number;
  /** The hips' shift to the left. */
  sway: Wave;
  pelvis: TrunkWaves;
  chest: TrunkWaves;
  head: TrunkWaves;
  arms: Record<keyof ArmAngles, Wave>;
}

function still(mean: number): Wave {
  return { mean, swing: 0, peak: 0 };
}

/** An adult's free walk: heel strike, a yielding knee, a vault over the straight leg, and a push off the toes. */
// biome-ignore format: a curve reads best on one line
export const WALK: Gait = {
  direction: [0, 0, 1],
  froude: 0.18,
  strideScale: 1.08,
  duty: 0.61,
  stanceWidth: 0.075,
  toeOut: 6,
  clearance: 0.014,
  knee: [[0, 13], [0.24, 24], [0.7, 10], [0.85, 16], [1, 44], [1.28, 67], [1.55, 55], [1.75, 29], [1.93, 12], [2, 13]],
  sweep: [[1, 0], [1.15, 0.05], [1.35, 0.26], [1.55, 0.56], [1.75, 0.88], [1.91, 1.03], [2, 1]],
  footPitch: [[0, -19], [0.09, -6], [0.2, 0], [0.52, 0], [0.72, 6], [0.86, 20], [1, 54], [1.08, 66], [1.17, 69], [1.38, 43], [1.6, 12], [1.8, -11], [1.94, -22], [2, -19]],
  toeBend: [[0, 1], [0.8, 1], [1, 0.74], [1.25, 0.12], [1.4, 0], [2, 0]],
  bounce: { swing: 0.018, peak: 0.6 },
  bounces: 2,
  sway: { swing: 0.024, peak: 0.3 },
  pelvis: { yaw: { swing: -5.5, peak: 0.02 }, pitch: { mean: 2, swing: 0.7, peak: 0.85 }, roll: { swing: 3, peak: 0.17 } },
  chest: { yaw: { swing: 4, peak: 0 }, pitch: { mean: 2, swing: 0.7, peak: 0.15 }, roll: { swing: -1.2, peak: 0.2 } },
  head: { yaw: { swing: 0.8, peak: 0.05 }, pitch: { mean: 1.5, swing: 0.5, peak: 0.35 }, roll: { swing: -0.3, peak: 0.27 } },
  arms: {
    swing: { mean: -6, swing: 15, peak: 0.49 },
    spread: still(4),
    twist: still(10),
    elbow: { mean: 32, swing: 18, peak: 0.51 },
    roll: { mean: 8, swing: 5, peak: 0.6 },
    wrist: { mean: 4, swing: 4, peak: 0.68 },
    shrug: still(0),
    curl: { mean: RELAXED_CURL, swing: 0.03, peak: 0.7 },
  },
};

/** A steady run: a spring over the bent leg, a flight, the heel folded up behind and the knee driven forward. */
// biome-ignore format: a curve reads best on one line
export const RUN: Gait = {
  direction: [0, 0, 1],
  froude: 1.35,
  strideScale: 1.08,
  duty: 0.32,
  stanceWidth: 0.05,
  toeOut: 4,
  clearance: 0.018,
  knee: [[0, 20], [0.38, 42], [0.7, 30], [0.97, 16], [1, 16], [1.08, 29], [1.2, 60], [1.34, 94], [1.47, 108], [1.62, 90], [1.78, 48], [1.92, 18], [2, 20]],
  sweep: [[1, 0], [1.16, -0.24], [1.3, -0.22], [1.46, 0.12], [1.62, 0.62], [1.77, 1.02], [1.89, 1.14], [2, 1]],
  footPitch: [[0, -9], [0.18, 0], [0.42, 0], [0.62, 9], [0.82, 29], [1, 55], [1.06, 71], [1.15, 88], [1.33, 108], [1.5, 88], [1.66, 44], [1.8, 6], [1.93, -13], [2, -9]],
  toeBend: [[0, 1], [0.7, 1], [1, 0.72], [1.14, 0.08], [1.25, 0], [2, 0]],
  bounce: { swing: 0.042, peak: 0.78 },
  bounces: 2,
  sway: { swing: 0.012, peak: 0.17 },
  pelvis: { yaw: { swing: -6, peak: 0.9 }, pitch: { mean: 9, swing: 2, peak: 0.7 }, roll: { swing: 4, peak: 0.13 } },
  chest: { yaw: { swing: 11, peak: 0.89 }, pitch: { mean: 10, swing: 1.3, peak: 0.3 }, roll: { swing: -1.8, peak: 0.15 } },
  head: { yaw: { swing: 1.5, peak: 0.97 }, pitch: { mean: 3, swing: 1, peak: 0.45 }, roll: { swing: -0.5, peak: 0.22 } },
  arms: {
    swing: { mean: -11, swing: 28, peak: 0.33 },
    spread: { mean: 9, swing: -2, peak: 0.4 },
    twist: { mean: 18, swing: 9, peak: 0.39 },
    elbow: { mean: 104, swing: 11, peak: 0.35 },
    roll: still(8),
    wrist: { mean: -3, swing: 4, peak: 0.55 },
    shrug: { mean: 1, swing: 1, peak: 0.4 },
    curl: still(0.68),
  },
};

/** An easy run, with a short flight and a low heel. */
// biome-ignore format: a curve reads best on one line
export const JOG: Gait = {
  ...RUN,
  froude: 0.68,
  strideScale: 0.98,
  duty: 0.39,
  knee: [[0, 17], [0.38, 39], [0.7, 28], [0.97, 17], [1, 18], [1.1, 32], [1.25, 62], [1.45, 82], [1.62, 68], [1.78, 38], [1.92, 15], [2, 17]],
  sweep: [[1, 0], [1.15, -0.13], [1.3, -0.07], [1.46, 0.24], [1.62, 0.66], [1.77, 1], [1.89, 1.09], [2, 1]],
  footPitch: [[0, -10], [0.18, 0], [0.45, 0], [0.65, 8], [0.84, 26], [1, 48], [1.1, 66], [1.3, 80], [1.5, 60], [1.66, 28], [1.8, 0], [1.93, -13], [2, -10]],
  bounce: { swing: 0.038, peak: 0.86 },
  pelvis: { yaw: { swing: -4.5, peak: 0.93 }, pitch: { mean: 6, swing: 1.5, peak: 0.75 }, roll: { swing: 3.5, peak: 0.15 } },
  chest: { yaw: { swing: 8, peak: 0.93 }, pitch: { mean: 6.5, swing: 1.2, peak: 0.35 }, roll: { swing: -1.6, peak: 0.18 } },
  arms: { ...RUN.arms, swing: { mean: -9, swing: 20, peak: 0.42 }, elbow: { mean: 90, swing: 9, peak: 0.45 }, curl: still(0.58) },
};

/** All out, on the balls of the feet: the heel to the seat, the knee high, the arms pumping from cheek to hip. */
// biome-ignore format: a curve reads best on one line
export const SPRINT: Gait = {
  ...RUN,
  froude: 4,
  strideScale: 1,
  duty: 0.24,
  knee: [[0, 26], [0.4, 43], [0.72, 30], [0.97, 17], [1, 17], [1.07, 28], [1.18, 68], [1.32, 116], [1.45, 132], [1.6, 108], [1.76, 58], [1.91, 24], [2, 26]],
  sweep: [[1, 0], [1.13, -0.36], [1.26, -0.42], [1.42, 0.06], [1.58, 0.86], [1.74, 1.38], [1.88, 1.38], [2, 1]],
  footPitch: [[0, 8], [0.25, 3], [0.45, 5], [0.65, 16], [0.84, 36], [1, 58], [1.06, 80], [1.15, 102], [1.3, 124], [1.47, 98], [1.63, 42], [1.8, -4], [1.92, -2], [2, 8]],
  bounce: { swing: 0.03, peak: 0.72 },
  pelvis: { yaw: { swing: -8, peak: 0.85 }, pitch: { mean: 18, swing: 2.5, peak: 0.6 }, roll: { swing: 4, peak: 0.1 } },
  chest: { yaw: { swing: 13, peak: 0.83 }, pitch: { mean: 22, swing: 1.5, peak: 0.25 }, roll: { swing: -2, peak: 0.12 } },
  head: { yaw: { swing: 1.5, peak: 0.92 }, pitch: { mean: 5, swing: 1, peak: 0.4 }, roll: { swing: -0.5, peak: 0.2 } },
  arms: { ...RUN.arms, swing: { mean: 6, swing: 56, peak: 0.31 }, twist: { mean: 10, swing: 6, peak: 0.33 }, elbow: { mean: 88, swing: 20, peak: 0.35 }, wrist: { mean: -2, swing: 6, peak: 0.48 }, curl: still(0.5) },
};

/** Toes first, rolling down to the heel, which leaves last. */
// biome-ignore format: a curve reads best on one line
export const WALK_BACK: Gait = {
  ...WALK,
  direction: [0, 0, -1],
  froude: 0.085,
  strideScale: 0.95,
  duty: 0.63,
  stanceWidth: 0.095,
  knee: [[0, 32], [0.2, 22], [0.5, 12], [0.85, 13], [1, 16], [1.2, 25], [1.45, 42], [1.72, 50], [2, 32]],
  sweep: [[1, 0], [1.15, 0.03], [1.35, 0.25], [1.55, 0.6], [1.78, 0.94], [1.92, 1.02], [2, 1]],
  footPitch: [[0, 33], [0.14, 14], [0.34, 0], [0.72, 0], [1, -10], [1.12, -9], [1.35, 5], [1.6, 26], [1.85, 40], [2, 33]],
  toeBend: [[0, 0.8], [0.15, 1], [1, 1], [1.3, 0], [1.7, 0.1], [2, 0.8]],
  bounce: { swing: 0.012, peak: 0.65 },
  pelvis: { yaw: { swing: 4, peak: 0.02 }, pitch: { mean: 3, swing: 0.6, peak: 0.85 }, roll: { swing: 2, peak: 0.25 } },
  chest: { yaw: { swing: -2.5, peak: 0.02 }, pitch: { mean: 3, swing: 0.6, peak: 0.15 }, roll: { swing: -1, peak: 0.27 } },
  head: { ...WALK.head, yaw: { swing: -0.6, peak: 0.07 } },
  arms: { ...WALK.arms, swing: { mean: -1, swing: 10, peak: 0.02 }, elbow: { mean: 26, swing: 7, peak: 0.07 }, wrist: { mean: 4, swing: 3, peak: 0.18 } },
};

/** A backpedal on the balls of the feet, with the trunk kept over them. */
// biome-ignore format: a curve reads best on one line
export const JOG_BACK: Gait = {
  ...JOG,
  direction: [0, 0, -1],
  froude: 0.4,
  strideScale: 0.8,
  duty: 0.42,
  stanceWidth: 0.09,
  knee: [[0, 38], [0.35, 42], [0.7, 27], [1, 14], [1.15, 20], [1.4, 54], [1.65, 72], [1.85, 56], [2, 38]],
  sweep: [[1, 0], [1.13, -0.12], [1.3, 0.02], [1.5, 0.48], [1.7, 0.94], [1.87, 1.1], [2, 1]],
  footPitch: [[0, 32], [0.2, 14], [0.45, 6], [0.8, 7], [1, 11], [1.2, 12], [1.45, 28], [1.75, 52], [2, 32]],
  toeBend: [[0, 0.85], [0.15, 1], [1, 1], [1.25, 0], [1.75, 0.1], [2, 0.85]],
  bounce: { swing: 0.028, peak: 0.9 },
  pelvis: { yaw: { swing: 4, peak: 0.93 }, pitch: { mean: 6, swing: 1, peak: 0.75 }, roll: { swing: 2.5, peak: 0.17 } },
  chest: { yaw: { swing: -6, peak: 0.95 }, pitch: { mean: 5, swing: 1, peak: 0.35 }, roll: { swing: -1.3, peak: 0.2 } },
  head: { ...RUN.head, yaw: { swing: -1, peak: 0 } },
  arms: { ...JOG.arms, swing: { mean: -5, swing: 15, peak: 0.94 }, twist: still(16), elbow: { mean: 80, swing: 8, peak: 0.98 }, wrist: { mean: 0, swing: 4, peak: 0.1 } },
};

/** Side steps on soft knees: one foot reaches out and the other closes, so that the legs never cross. */
export function strafe(side: Side): Gait {
  const sign = sideSign(side);
  // The phase at which the leading foot lands, and the feet are farthest apart.
  const open = side === 'left' ? 0 : 0.5;
  // biome-ignore format: a curve reads best on one line
  return {
    ...WALK,
    direction: [sign, 0, 0],
    froude: 0.062,
    strideScale: 0.58,
    duty: 0.58,
    stanceWidth: 0.1,
    toeOut: 7,
    clearance: 0.025,
    knee: [[0, 24], [0.3, 31], [0.7, 27], [1, 24], [1.25, 38], [1.5, 46], [1.8, 31], [2, 24]],
    sweep: [[1, 0], [1.12, 0], [1.5, 0.52], [1.88, 1.01], [2, 1]],
    footPitch: [[0, 10], [0.25, 0], [0.65, 0], [1, 14], [1.35, 18], [1.75, 13], [2, 10]],
    toeBend: [[0, 1], [1, 1], [1.35, 0.2], [1.7, 0.2], [2, 1]],
    bounce: { swing: 0.018, peak: open + 0.55 },
    bounces: 1,
    sway: { swing: 0.02, peak: 0.3 },
    pelvis: { yaw: { mean: 6 * sign, swing: 2, peak: 0 }, pitch: { mean: 7, swing: 0.5, peak: 0.2 }, roll: { swing: -2.5, peak: 0.27 } },
    chest: { yaw: { mean: 2 * sign, swing: -1, peak: 0.05 }, pitch: { mean: 6, swing: 0.7, peak: 0.3 }, roll: { mean: -2 * sign, swing: -1.2, peak: 0.33 } },
    head: { yaw: still(7 * sign), pitch: { mean: 1.5, swing: 0.5, peak: 0.45 }, roll: { swing: -0.3, peak: 0.4 } },
    arms: { ...WALK.arms, swing: { mean: 3, swing: 4, peak: 0.55 }, spread: { mean: 11, swing: 3, peak: 0.05 }, twist: still(16), elbow: { mean: 42, swing: 5, peak: 0.62 } },
  };
}

/** A creep with the trunk low over the knees. `depth` runs from 0, an upright walk, to 1. */
export function crouchWalk(depth: number): Gait {
  // biome-ignore format: a curve reads best on one line
  const knee: Knot[] = [[0, 56], [0.25, 76], [0.6, 80], [0.85, 82], [1, 92], [1.28, 110], [1.55, 98], [1.8, 66], [1.94, 53], [2, 56]];
  // biome-ignore format: a curve reads best on one line
  return {
    ...WALK,
    froude: 0.07,
    strideScale: 0.95,
    duty: 0.66,
    stanceWidth: 0.12,
    toeOut: 9,
    knee: knee.map(([time, bend]) => [time, bend - 55 * (1 - depth)]),
    footPitch: [[0, -12], [0.16, 0], [0.55, 0], [0.75, 10], [0.9, 28], [1, 46], [1.15, 58], [1.4, 42], [1.65, 12], [1.9, -13], [2, -12]],
    bounce: { swing: 0.01, peak: 0.7 },
    sway: { swing: 0.028, peak: 0.33 },
    pelvis: { yaw: { swing: -5, peak: 0.02 }, pitch: { mean: 24 * depth, swing: 0.8, peak: 0.85 }, roll: { swing: 2, peak: 0.2 } },
    chest: { yaw: { swing: 4, peak: 0.03 }, pitch: { mean: 36 * depth, swing: 1, peak: 0.2 }, roll: { swing: -1.5, peak: 0.25 } },
    head: { ...WALK.head, pitch: { mean: 8 * depth, swing: 0.6, peak: 0.4 } },
    arms: { ...WALK.arms, swing: { mean: 26 * depth, swing: 10, peak: 0.53 }, spread: still(11), twist: still(16), elbow: { mean: 62, swing: 8, peak: 0.58 }, curl: still(0.4) },
  };
}
