// How the puppet is shown. It is kept while the page is open.
import { type Signal, signal } from '@preact/signals';
import { DEGREE } from '../../../math/scalar.js';
import type { Choices } from '../ui/controls.js';

export const LAYOUTS = [
  ['character', 'Character'],
  ['both', 'With camera'],
  ['camera', 'Camera'],
] as const;
export const FRAMINGS = [
  ['whole', 'Whole body'],
  ['upper', 'Upper body'],
] as const;

/** The view starts at the first pitch. */
const PITCHES = [6, 25, 50, -10].map((degrees) => degrees * DEGREE);
const YAW_STEP = 30 * DEGREE;

export const looks = {
  layout: signal<(typeof LAYOUTS)[number][0]>('both'),
  framing: signal<(typeof FRAMINGS)[number][0]>('whole'),
  hasKeypoints: signal(true),
  hasNames: signal(false),
  hasDebug: signal(false),
  hasHelp: signal(false),
  /** Radians. A new object frames the character again, even from the same side. */
  eye: signal({ yaw: 0, pitch: PITCHES[0] }),
};

export function cycle<Value>(setting: Signal<Value>, choices: Choices<Value>): void {
  setting.value = choices[(choices.findIndex(([each]) => each === setting.value) + 1) % choices.length][0];
}

export function flip(setting: Signal<boolean>): void {
  setting.value = !setting.value;
}

export function turnView(): void {
  looks.eye.value = { ...looks.eye.value, yaw: looks.eye.value.yaw + YAW_STEP };
}

export function tiltView(): void {
  const { yaw, pitch } = looks.eye.value;
  looks.eye.value = { yaw, pitch: PITCHES[(PITCHES.indexOf(pitch) + 1) % PITCHES.length] };
}

export function resetView(): void {
  looks.eye.value = { yaw: 0, pitch: PITCHES[0] };
}
