import { minBy } from '../../../math/scalar.js';
import type { Clip } from '../../../model/clip.js';
import { CLASSIC_TICKS_PER_SECOND } from '../document.js';

export interface FrameRate {
  perSecond: number;
  /** Its number in the SDK's `FbxTime::EMode`. */
  mode: number;
}

/** Those of games first, then those of film and television. */
const RATES: FrameRate[] = [
  { perSecond: 30, mode: 6 },
  { perSecond: 60, mode: 3 },
  { perSecond: 120, mode: 1 },
  { perSecond: 24, mode: 11 },
  { perSecond: 48, mode: 5 },
  { perSecond: 25, mode: 10 },
  { perSecond: 50, mode: 4 },
  { perSecond: 100, mode: 2 },
];
const FASTEST = 120;
/** As a share of a time: a few steps of the float that it was stored in. */
const ROUNDING = 4e-7;

export function isOnFrame(seconds: number, { perSecond }: FrameRate): boolean {
  return Math.abs(seconds - Math.round(seconds * perSecond) / perSecond) <= ROUNDING * seconds;
}

/** A time that only rounding keeps off a frame lands on it exactly. */
export function ticksOf(seconds: number, rate: FrameRate): bigint {
  const exact = isOnFrame(seconds, rate) ? Math.round(seconds * rate.perSecond) / rate.perSecond : seconds;
  return BigInt(Math.round(exact * CLASSIC_TICKS_PER_SECOND));
}

/** Keys a second, in the clip's busiest track. */
function keyRateOf({ tracks, morphTracks, duration }: Clip): number {
  const spans = Math.max(0, ...[...tracks, ...morphTracks].map(({ times }) => times.length - 1));
  return duration > 0 ? Math.round(spans / duration) : 0;
}

/**
 * Unity and Unreal sample a take at frames, and Unreal wants it to end on one. So of the rates at which most clips end
 * on a frame, this is the first that keeps up with the keys, or the nearest to doing so.
 */
export function frameRateFor(clips: readonly Clip[]): FrameRate {
  const needed = Math.min(FASTEST, Math.max(0, ...clips.map(keyRateOf)));
  const misfits = (rate: FrameRate): number => clips.filter(({ duration }) => !isOnFrame(duration, rate)).length;
  const fewest = Math.min(...RATES.map(misfits));
  const fitting = RATES.filter((rate) => misfits(rate) === fewest);
  return minBy(fitting, ({ perSecond }) => Math.max(0, needed - perSecond)) ?? RATES[0];
}
