import { coverLoop } from '../math/filter.js';
import { DEGREE, lerp, range, runsWhere } from '../math/scalar.js';
import * as vec3 from '../math/vec3.js';
import { SIDES, type Side } from '../model/body.js';
import type { Phases, Travel } from '../model/clip.js';
import { phasesFrom } from './bake.js';
import type { Frame } from './frame.js';

/**
 * A clip before it is keyed, in place. Its frames are evenly spread; a loop's leave out the end, which is its start.
 */
export interface Take {
  frames: Frame[];
  /** Seconds. */
  duration: number;
  loop: boolean;
  travel?: Travel;
  /** As in `Clip.turn`. */
  turn?: number;
}

/** A take is measured at least this often, and so that no arm swings farther than this in between. */
const FEWEST_SAMPLES = 16;
const SAMPLE_SWING = 12 * DEGREE;

/** The frames from the start to the end, both included. */
export function closedFrames({ frames, loop }: Take): Frame[] {
  return loop ? [...frames, frames[0]] : frames;
}

/** Each unbroken run of keys in which a foot is planted, or is not. Keys count through `closedFrames`. */
export function runsOf(frames: readonly Frame[], side: Side, planted: boolean): [number, number][] {
  return runsWhere(frames.map(({ legs }) => legs[side].planted === planted));
}

/** The frames of each of a foot's swings, with the planted frame at each end. */
export function swingsOf({ frames, loop }: Take, side: Side): Frame[][] {
  const start = loop
    ? Math.max(
        0,
        frames.findIndex(({ legs }) => legs[side].planted),
      )
    : 0;
  const line = loop ? [...frames.slice(start), ...frames.slice(0, start + 1)] : frames;
  return runsOf(line, side, false)
    .filter(([first, last]) => first > 0 && last < line.length - 1)
    .map(([first, last]) => line.slice(first - 1, last + 2));
}

function sampleCount({ frames }: Take): number {
  const swings = frames.slice(1).flatMap(({ arms }, key) =>
    SIDES.map((side) => {
      const [from, to] = [frames[key].arms[side], arms[side]];
      return vec3.angle(from.direction, to.direction) + Math.abs(to.bend - from.bend) / 2;
    }),
  );
  return Math.min(
    frames.length,
    Math.max(FEWEST_SAMPLES, Math.round((frames.length * Math.max(...swings)) / SAMPLE_SWING)),
  );
}

/** Evenly spaced frames; by default enough to see every contact in a take. */
export function samplesOf(take: Take, wanted: number = sampleCount(take)): Frame[] {
  const { frames, loop } = take;
  const step = loop ? frames.length / wanted : (frames.length - 1) / (wanted - 1);
  return range(wanted).map((sample) => frames[Math.round(sample * step) % frames.length]);
}

/**
 * A correction for each frame that meets the needs of evenly spaced ones, and is smooth over about `blur` seconds.
 * What every frame needs is given to all alike.
 */
export function smoothCover({ frames, duration, loop }: Take, needs: readonly number[], blur: number): number[] {
  const least = Math.min(...needs);
  const step = loop ? needs.length / frames.length : (needs.length - 1) / (frames.length - 1);
  const extras = frames.map((_, key) => {
    const at = key * step;
    return lerp(needs[Math.floor(at)], needs[Math.ceil(at) % needs.length], at % 1) - least;
  });
  // Played forth and back, any take is a loop.
  const cover = coverLoop(loop ? extras : [...extras, ...extras.toReversed()], (blur * frames.length) / duration);
  return frames.map((_, key) => least + cover[key]);
}

export function phasesOf(take: Take): Phases {
  return phasesFrom(
    SIDES.map((side) => closedFrames(take).map(({ legs }) => legs[side].planted)),
    take,
  );
}
