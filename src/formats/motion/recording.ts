import * as quat from '../../math/quat.js';
import { DEGREE } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import type { Clip, Track } from '../../model/clip.js';
import { InputError } from '../../model/errors.js';
import type { Skeleton } from '../../model/skeleton.js';
import { decodeText } from '../text.js';

/** Motion on the skeleton that it was made for, in its file's own axes and units. */
export interface Recording {
  skeleton: Skeleton;
  clips: Clip[];
}

/** A line of text that is not blank, numbered from 1. */
export interface Line {
  number: number;
  text: string;
}

export function linesOf(bytes: Uint8Array): Line[] {
  return decodeText(bytes)
    .split(/\r\n?|\n/)
    .map((text, at) => ({ number: at + 1, text: text.replaceAll('\x1a', '').trim() }))
    .filter(({ text }) => text);
}

export function lineError({ number }: Line, cause: string): InputError {
  return new InputError(`line ${number}: ${cause}`);
}

/** Words as numbers, with a decimal point or comma. */
export function numbersIn(words: readonly string[], line: Line): number[] {
  return words.map((word) => {
    const value = Number(word.replace(',', '.').replace('\u2212', '-'));
    if (!Number.isFinite(value)) throw lineError(line, `"${word.slice(0, 30)}" is not a number; export the file again`);
    return value;
  });
}

const AXES = { x: vec3.X, y: vec3.Y, z: vec3.Z };
export type AxisLetter = keyof typeof AXES;

export function turnAbout(axis: AxisLetter, degrees: number): quat.Quat {
  return quat.fromAxisAngle(AXES[axis], degrees * DEGREE);
}

/** A clip of evenly spaced frames. Each track's values are packed frame by frame. */
export function sampledClip(
  name: string,
  frames: number,
  step: number,
  tracks: Omit<Track, 'times' | 'interpolation'>[],
): Clip {
  const times = Float32Array.from({ length: frames }, (_, frame) => frame * step);
  return {
    name,
    duration: times[frames - 1],
    loop: false,
    tracks: tracks.map((track) => ({ ...track, times, interpolation: 'linear' })),
    morphTracks: [],
  };
}
