// The moves that throw cloth about, which the built-in clips lack. Angles are in degrees and lengths in leg lengths.
import { bySide, type Side, sideSign } from '../../model/body.js';
import type { Action, Sketch, Stage } from '../../motion/action.js';
import { HANGING_ARM, TALL, UPRIGHT } from '../../motion/standing.js';

const KEYS_A_SECOND = 20;

/** The pose of a spin: on one foot under the body's middle, with the other drawn up and the arms out. */
export function pirouette({ figure }: Stage, standing: Side, armSpread: number): Action {
  const inward = (0.9 * figure.halfHips) / figure.legLength;
  const at = (): Sketch => ({
    hips: [0, TALL, 0],
    pelvis: [0, 0, 0],
    chest: [0, UPRIGHT - 2, 0],
    head: [12 * sideSign(standing), UPRIGHT - 3, 0],
    arms: bySide(() => ({ ...HANGING_ARM, swing: 14, spread: armSpread, elbow: 28 })),
    feet: bySide((side) =>
      side === standing
        ? { shift: [-sideSign(side) * inward, 0, -0.06] }
        : { inAir: true, shift: [0, 0.13, -0.12], pitch: 40, toe: 0 },
    ),
  });
  return { duration: 0.5, loop: true, keysASecond: KEYS_A_SECOND / 2, at };
}

/** The hips swing from side to side by `shift`, and twist by `twist`, once in each of a person's `seconds`. */
export function sway({ pace }: Stage, seconds: number, shift: number, twist: number): Action {
  const duration = seconds * pace;
  const at = (time: number): Sketch => {
    const wave = Math.sin((2 * Math.PI * time) / duration);
    return {
      hips: [shift * wave, -0.03, 0],
      pelvis: [twist * wave, 0, 60 * shift * wave],
      chest: [0.4 * twist * wave, UPRIGHT, -30 * shift * wave],
      head: [0.15 * twist * wave, UPRIGHT, 0],
      arms: bySide((side) => ({ ...HANGING_ARM, spread: 42 - 8 * sideSign(side) * wave, elbow: 35 })),
      feet: bySide(() => ({})),
    };
  };
  return { duration, loop: true, keysASecond: KEYS_A_SECOND, at };
}
