import type { RgbaImage } from '../../model/material.js';

export interface Still {
  /** Seconds from the first frame. */
  time: number;
  /** The right way up, with square pixels. */
  image: RgbaImage;
}

/** A video that can be played through any number of times. Each platform supplies its own decoder. */
export interface Footage {
  /** What to call it in messages. */
  name: string;
  width: number;
  height: number;
  /** Seconds, to the end of the last frame. */
  duration: number;
  /** Decodes as it goes, and keeps nothing. Of frames that come faster than `rate` a second, some are passed over. */
  play(rate: number): AsyncIterable<Still>;
}

/** A frame that is early by no more than this share of the gap still counts, so that 29.97 and 30 are one rate. */
const EARLY = 0.2;

/** Tells, for each frame's time in turn, whether to keep it in order to stay under `rate` frames a second. */
export function thinning(rate: number): (time: number) => boolean {
  let last = -1;
  return (time) => {
    const slot = Math.floor(time * rate + EARLY);
    const isNew = slot > last;
    last = slot;
    return isNew;
  };
}
