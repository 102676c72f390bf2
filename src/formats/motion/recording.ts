import * as quat from '../../math/quat.js';
import { DEGREE } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import type { Side } from '../../model/body.js';
import type { Clip, Track } from '../../model/clip.js';
import { InputError } from '../../model/errors.js';
import { checkLimit } from '../../model/limits.js';
import type { Surface } from '../../model/mesh.js';
import { identityPose, type Skeleton } from '../../model/skeleton.js';
import type { Skin } from '../../model/skin.js';
import type { ReadContext } from '../format.js';
import { stemOf } from '../paths.js';
import { decodeText } from '../text.js';

/** Motion on the skeleton that it was made for, in its file's own axes and units. */
export interface Recording {
  skeleton: Skeleton;
  clips: Clip[];
  /** The bone for each role that the file itself names, as in `Rig.boneRoles`. */
  boneRoles?: Record<string, number>;
  /** The skin that came with the skeleton, which tells its body from its handles and helpers. */
  skinned?: { surface: Surface; skin: Skin };
  /**
   * Whether the clips were set in a scene, whose floor and front are those of the rest pose. A capture is not: its
   * performer stands anywhere in a room, and faces any way.
   */
  isStaged?: boolean;
  /** Whether its one clip was posed by hand, in model space. All of it is then meant, and it has a name of its own. */
  isKeyed?: boolean;
  /** From and to which second of its one clip each foot is on the floor, where more than its speed tells that. */
  planted?: Record<Side, [number, number][]>;
}

export interface MotionContext extends ReadContext {
  /** Frames a second, for a format that does not state them. */
  fps?: number;
  /** The ASF file of an AMC. By default it is sought beside the AMC. */
  skeleton?: Uint8Array;
}

/** A file's name without its folder and extensions, which is what its only clip is called. */
export function clipNameOf(path: string): string {
  return stemOf(path).replace(/\.motion$/i, '');
}

/** The seconds between frames in a file that does not state them. */
export function assumedStep({ fps, warn }: MotionContext, usual: number): number {
  if (fps === undefined)
    warn(`it states no frame rate, so ${usual} frames a second were taken; --motion-fps sets another`);
  return 1 / (fps ?? usual);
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

/** Refuses a motion that is too long, before its tracks are made. */
export function checkLength(frames: number, bones: number): void {
  checkLimit('bones', bones);
  checkLimit('frames', frames);
  checkLimit('keys', frames * bones);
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

/** A bone whose axes at rest are the model's own. */
export interface PlainBone {
  name: string;
  parent: number;
  offset: vec3.Vec3;
}

export function plainSkeleton(bones: readonly PlainBone[]): Skeleton {
  const rest = identityPose(bones.length);
  for (const [bone, { offset }] of bones.entries()) vec3.write(rest.translations, bone, offset);
  return { names: bones.map(({ name }) => name), parents: Int32Array.from(bones, ({ parent }) => parent), rest };
}
