import { signal } from '@preact/signals';
import { useEffect, useMemo } from 'preact/hooks';
import { clamp } from '../../../math/scalar.js';

/** Seconds. More than this between two frames is a hidden tab. */
const LONGEST_FRAME = 0.25;

/** Calls `each` before every frame of the display with the seconds since the last, until it is told to stop. */
export function everyFrame(each: (seconds: number) => void): () => void {
  let [last, request] = [performance.now(), 0];
  const tick = (): void => {
    const now = performance.now();
    request = requestAnimationFrame(tick);
    each(Math.min((now - last) / 1000, LONGEST_FRAME));
    last = now;
  };
  request = requestAnimationFrame(tick);
  return () => cancelAnimationFrame(request);
}

/** A playhead that goes round and round. All is in seconds. */
export class Clock {
  readonly time = signal(0);
  readonly duration = signal(1);
  readonly rate = signal(1);
  readonly isPlaying = signal(false);
  /** How often it has gone round since it was last moved by hand. */
  laps = 0;

  readonly toggle = (): void => {
    this.isPlaying.value = !this.isPlaying.value;
  };

  /** Stops at a time. */
  seek(time: number): void {
    this.laps = 0;
    this.isPlaying.value = false;
    this.time.value = clamp(time, 0, this.duration.value);
  }

  advance(seconds: number): void {
    const duration = this.duration.value;
    if (!this.isPlaying.value || duration === 0) return;
    const time = this.time.value + seconds * this.rate.value;
    this.laps += Math.floor(time / duration);
    this.time.value = time % duration;
  }
}

export function useClock(): Clock {
  const clock = useMemo(() => new Clock(), []);
  useEffect(() => everyFrame((seconds) => clock.advance(seconds)), []);
  return clock;
}
