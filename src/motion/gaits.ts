import type { Knot, Wave } from '../math/curve.js';
import type { Vec3 } from '../math/vec3.js';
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
  /** The rise and fall of the hips with every step, in hip heights. */
  bounce: Wave;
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
  knee: [[0, 10], [0.24, 18], [0.66, 8], [0.84, 16], [1, 42], [1.3, 64], [1.55, 50], [1.75, 24], [1.93, 8], [2, 10]],
  sweep: [[1, 0], [1.15, 0.05], [1.35, 0.26], [1.55, 0.56], [1.75, 0.88], [1.91, 1.03], [2, 1]],
  footPitch: [[0, -19], [0.09, -6], [0.2, 0], [0.52, 0], [0.72, 6], [0.86, 20], [1, 54], [1.08, 66], [1.17, 69], [1.38, 43], [1.6, 12], [1.8, -11], [1.94, -22], [2, -19]],
  toeBend: [[0, 1], [0.8, 1], [1, 0.74], [1.25, 0.12], [1.4, 0], [2, 0]],
  bounce: { swing: 0.018, peak: 0.6 },
  sway: { swing: 0.024, peak: 0.3 },
  pelvis: { yaw: { swing: -5.5, peak: 0.02 }, pitch: { mean: 2, swing: 0.7, peak: 0.85 }, roll: { swing: 3, peak: 0.17 } },
  chest: { yaw: { swing: 4, peak: 0 }, pitch: { mean: 2, swing: 0.7, peak: 0.15 }, roll: { swing: -1.2, peak: 0.2 } },
  head: { yaw: { swing: 0.8, peak: 0.05 }, pitch: { mean: 1.5, swing: 0.5, peak: 0.35 }, roll: { swing: -0.3, peak: 0.27 } },
  arms: {
    swing: { mean: -3, swing: 17, peak: 0.51 },
    spread: still(4),
    twist: still(10),
    elbow: { mean: 26, swing: 13, peak: 0.55 },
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
  sway: { swing: 0.012, peak: 0.17 },
  pelvis: { yaw: { swing: -6, peak: 0.9 }, pitch: { mean: 9, swing: 2, peak: 0.7 }, roll: { swing: 4, peak: 0.13 } },
  chest: { yaw: { swing: 11, peak: 0.89 }, pitch: { mean: 10, swing: 1.3, peak: 0.3 }, roll: { swing: -1.8, peak: 0.15 } },
  head: { yaw: { swing: 1.5, peak: 0.97 }, pitch: { mean: 3, swing: 1, peak: 0.45 }, roll: { swing: -0.5, peak: 0.22 } },
  arms: {
    swing: { mean: -5, swing: 31, peak: 0.37 },
    spread: { mean: 9, swing: -2, peak: 0.4 },
    twist: { mean: 18, swing: 9, peak: 0.39 },
    elbow: { mean: 95, swing: 13, peak: 0.4 },
    roll: still(8),
    wrist: { mean: -3, swing: 4, peak: 0.55 },
    shrug: { mean: 1, swing: 1, peak: 0.4 },
    curl: still(0.68),
  },
};
