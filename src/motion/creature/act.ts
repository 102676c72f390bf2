// A creature's clip before it is keyed.
import { cover, coverLoop } from '../../math/filter.js';
import { lerp, range, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Route, Travel } from '../../model/clip.js';
import { keyedTime } from '../cycle.js';
import type { Posture } from './posture.js';

export interface Timing {
  /** Seconds. */
  duration: number;
  /** How many equal steps it is keyed in. */
  steps: number;
}

export interface Act extends Route, Timing {
  loop: boolean;
  /** Whether it moves only a few bones, to be played over other clips. */
  isLayer?: boolean;
  /** A new posture, in place, for a share of the way through. */
  at(share: number): Posture;
}

/** The clips of one way of moving, by name, and what a game needs to know to drive them. */
export interface Moves<Facts> {
  acts: Record<string, Act>;
  facts: Facts;
}

/** Engines turn joints evenly between keys, which takes a planted foot off its mark unless the keys are close. */
const STEPS = { fewest: 32, most: 120 };
const SLOW_STEPS = 48;

export function timing(seconds: number): Timing {
  const { duration, keys } = keyedTime(seconds, STEPS.fewest, STEPS.most);
  return { duration, steps: keys };
}

/** For a leap, whose push and landing take only a few frames. */
export function fineTiming(seconds: number): Timing {
  const { duration, steps } = timing(seconds);
  return { duration, steps: steps < STEPS.most ? 2 * steps : steps };
}

/** For a gentle motion with no contacts to keep, which needs fewer keys. */
export function slowTiming(seconds: number): Timing {
  const { duration, steps } = timing(seconds);
  return { duration, steps: Math.min(steps, SLOW_STEPS) };
}

export function ahead(speed: number, direction: Vec3 = vec3.Z): Travel {
  return { speed, direction };
}

/** A sine of a phase in cycles. */
export function sine(phase: number): number {
  return Math.sin(2 * Math.PI * phase);
}

/** A phase in cycles, brought into the range from 0 up to 1. */
export function wrapped(phase: number): number {
  return phase - Math.floor(phase + 1e-9);
}

/** A phase that goes through its first half in `share` of the cycle, with no corner. */
export function hurried(phase: number, share: number): number {
  const lead = (0.5 - share) / (1 - Math.cos(2 * Math.PI * share));
  return phase + lead * (1 - Math.cos(2 * Math.PI * phase));
}

/** One for each key. A loop's leave out its end, which is its start. */
export function posturesOf({ steps, loop, at }: Act): Posture[] {
  return range(loop ? steps : steps + 1).map((key) => at(key / steps));
}

/** A correction for each posture that meets its need, and is smooth over a share of the act. */
export function smoothNeeds({ loop, steps }: Act, needs: readonly number[], share: number): number[] {
  if (loop) return coverLoop(needs, share * steps);
  // Each end takes only what it needs itself, so that it matches the clip that it joins.
  return cover(needs, (share * steps) / 2).map((amount, key) =>
    lerp(needs[key], amount, smoothstep(0, 2 * share * steps, Math.min(key, steps - key))),
  );
}
