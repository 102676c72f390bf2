// The times at which a clip is measured.
import { median, range } from '../math/scalar.js';
import type { Clip } from '../model/clip.js';

/** Seconds: keys nearer than the first are one frame, and a gap longer than the second is divided. */
const SAME_KEY = 1e-3;
const LONGEST_GAP = 1 / 20;
/** Key times are 32-bit, so a gap of exactly `LONGEST_GAP` may read as a little more. */
const GAP_ROUNDING = 0.01;

/** Both ends, every key of every track, and more frames where the keys are sparse. */
export function frameTimes({ tracks, duration }: Clip): number[] {
  const keys = new Set([duration]);
  for (const track of tracks) for (const time of track.times) if (time < duration) keys.add(time);
  const times = [0];
  for (const key of Float64Array.from(keys).sort()) {
    const last = times[times.length - 1];
    if (key - last < SAME_KEY) continue;
    const steps = Math.ceil((key - last) / LONGEST_GAP - GAP_ROUNDING);
    for (let step = 1; step <= steps; step++) times.push(last + ((key - last) * step) / steps);
  }
  return times;
}

/** `steps` equal steps through a clip, with both ends. */
export function evenTimes({ duration }: Clip, steps: number): number[] {
  return range(steps + 1).map((step) => (duration * step) / steps);
}

/** Equal steps at the clip's usual rate of keys. For a clip keyed evenly these are its keys. */
export function keyRateTimes(clip: Clip): number[] {
  const times = frameTimes(clip);
  if (times.length < 2) return times;
  const gap = median(times.slice(1).map((time, frame) => time - times[frame]));
  return evenTimes(clip, Math.max(1, Math.round(clip.duration / gap)));
}
