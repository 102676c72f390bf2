// Standing, crouching and waving. Angles are in degrees and lengths in leg lengths.
import { type Knot, sampleCurve, sampleWave } from '../math/curve.js';
import { DEGREE, lerp, smoothstep } from '../math/scalar.js';
import { bySide, type Side, sideSign } from '../model/body.js';
import { RELAXED_CURL } from '../model/hand.js';
import type { Action, Sketch, Stage } from './action.js';
import { type ArmAngles, mapArm } from './frame.js';
import { RAISED_ARM } from './limits.js';

export const HANGING_ARM: ArmAngles = {
  swing: -3,
  spread: 5,
  twist: 12,
  elbow: 17,
  roll: 10,
  wrist: 5,
  shrug: 0,
  curl: RELAXED_CURL,
};
/** The pitch of a standing chest and head. */
export const UPRIGHT = 1;
/** Higher than legs reach, so that the body stands as tall as it can. */
export const TALL = 0.02;

/** Seconds for the weight to go over to one leg, to the other and back, in which there are two breaths. */
const IDLE_SECONDS = 7;
const IDLE = { sway: 0.035, list: 2.5, breath: 1.2, glance: 4 };
const SLOW_KEYS_A_SECOND = 10;

/** From -1 on the right leg to 1 on the left. It dwells at each end, as a person settles before shifting again. */
function weightAt(phase: number): number {
  return Math.sin((Math.PI / 2) * Math.sin(2 * Math.PI * phase));
}

/** From -1 to 1, once for each unit of phase. Breathing in is quicker than breathing out. */
export function breathAt(phase: number): number {
  const angle = 2 * Math.PI * phase;
  return Math.sin(angle + 0.3 * Math.sin(angle));
}

/** The arms trail the trunk, and hang plumb rather than tilt with it. */
function idleArm(side: Side, phase: number): ArmAngles {
  const [weight, breath] = [sideSign(side) * weightAt(phase - 0.05), IDLE.breath * breathAt(2 * phase - 0.06)];
  return {
    ...HANGING_ARM,
    swing: HANGING_ARM.swing + 1.2 * weight - 0.5 * breath,
    spread: HANGING_ARM.spread + 0.4 * breath,
    elbow: HANGING_ARM.elbow + 1.5 * weight + breath,
    shrug: IDLE.breath * breathAt(2 * phase),
    curl: RELAXED_CURL + 0.012 * breath,
  };
}

/** Breathing, and shifting weight from leg to leg. */
export function idle({ style }: Stage): Action {
  const duration = IDLE_SECONDS / style.tempo;
  const at = (time: number): Sketch => {
    const phase = time / duration;
    const [weight, trailing, breath] = [weightAt(phase), weightAt(phase - 0.04), breathAt(2 * phase)];
    const glance = sampleWave({ swing: IDLE.glance, peak: 0.4 }, phase);
    return {
      hips: [IDLE.sway * style.sway * weight, TALL, 0.003 * breath],
      pelvis: [-1.5 * weight, 0, IDLE.list * weight],
      chest: [1.2 * trailing, UPRIGHT - IDLE.breath * breath, -0.6 * IDLE.list * trailing],
      head: [glance, UPRIGHT - 0.4 * IDLE.breath * breathAt(2 * phase - 0.1), 0.3 * IDLE.list * weightAt(phase - 0.1)],
      arms: bySide((side) => idleArm(side, phase)),
      feet: { left: {}, right: {} },
    };
  };
  return { duration, loop: true, keysASecond: SLOW_KEYS_A_SECOND, at };
}

/** Low and watchful, one foot ahead and the other heel up. `depth` runs from 0, standing, to 1. */
export function crouchIdle({ style }: Stage, depth: number): Action {
  const duration = IDLE_SECONDS / 2 / style.tempo;
  const at = (time: number): Sketch => {
    const phase = time / duration;
    const [weight, breath] = [Math.sin(2 * Math.PI * phase), breathAt(phase + 0.2)];
    const trailing = breathAt(phase + 0.12);
    return {
      hips: [0.012 * weight, -0.3 * depth ** 1.5 + 0.006 * breath, -0.1 * depth],
      pelvis: [-8 * depth - weight, 24 * depth, 0.8 * weight],
      chest: [-3 * depth + 1.5 * weight, 36 * depth - 1.6 * breath, -0.6 * weight],
      head: [sampleWave({ swing: 7, peak: 0.35 }, phase), 8 * depth - 0.5 * trailing, 0],
      arms: bySide((side) => ({
        ...HANGING_ARM,
        swing: (30 - 5 * sideSign(side)) * depth - trailing,
        spread: 12 + 0.6 * trailing,
        twist: 18,
        elbow: 62 + 2 * trailing,
        shrug: 1.3 * breath,
        curl: 0.4,
      })),
      feet: {
        left: { shift: [0.03, 0, 0.1 * depth], toeOut: 2 },
        right: { shift: [-0.03, 0, -0.14 * depth], toeOut: 10, pitch: 22 * depth },
      },
    };
  };
  return { duration, loop: true, keysASecond: SLOW_KEYS_A_SECOND, at };
}

const WAVE = { seconds: 2.8, beatsASecond: 2.3, elbow: 102, beat: 17 };
/** How far the arm is up, over a person's seconds. It overshoots a little on its way down. */
// biome-ignore format: a curve reads best on one line
const WAVE_RAISE: readonly Knot[] = [[0, 0], [0.08, 0], [0.62, 1], [1.95, 0.97], [2.55, -0.015], [2.72, 0], [2.8, 0]];

/** A greeting with the right hand, held as near to the head as this head allows. */
export function wave({ style, figure }: Stage): Action {
  const elbow = Math.min(WAVE.elbow, figure.limits.raisedElbow / DEGREE - WAVE.beat);
  const at = (played: number): Sketch => {
    const time = played * style.tempo;
    const raise = (delay: number): number => sampleCurve(WAVE_RAISE, time - delay);
    const beating = smoothstep(0.4, 0.7, time) * smoothstep(2.15, 1.8, time);
    const beat = (delay: number): number => beating * Math.sin(2 * Math.PI * WAVE.beatsASecond * (time - delay));
    const raised: ArmAngles = {
      ...RAISED_ARM,
      // What the elbow gives up, the shoulder makes good.
      spread: RAISED_ARM.spread + (3 + (WAVE.elbow - elbow) / 3) * beat(-0.03),
      elbow: elbow + WAVE.beat * beat(0),
      roll: 22,
      wrist: -10 + 7 * beat(0.07),
      shrug: 2,
      curl: 0.04,
    };
    // The elbow leads on the way up and trails on the way down, so that the hand stays near the body.
    const shareOf = (name: keyof ArmAngles): number =>
      name === 'elbow' ? Math.max(raise(-0.07), raise(0.07)) : raise(name === 'curl' ? 0.06 : 0);
    const [lean, look] = [raise(0.04), raise(-0.05)];
    return {
      hips: [0.025 * lean, TALL, 0],
      pelvis: [-2 * lean, 0, 1.5 * lean],
      chest: [-4 * lean + 0.6 * beat(0.05), UPRIGHT - 2.5 * lean, -3.5 * lean + 0.4 * beat(0.05)],
      head: [-2 * look, UPRIGHT - 3 * look, -3 * look],
      arms: {
        left: { ...HANGING_ARM, elbow: HANGING_ARM.elbow + 4 * lean },
        right: mapArm((name) => lerp(HANGING_ARM[name], raised[name], shareOf(name))),
      },
      feet: { left: {}, right: {} },
    };
  };
  return { duration: WAVE.seconds / style.tempo, loop: false, keysASecond: 30, at };
}
