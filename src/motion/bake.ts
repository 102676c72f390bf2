import * as quat from '../math/quat.js';
import type { Clip, Track, Travel } from '../model/clip.js';
import type { Pose, Skeleton } from '../model/skeleton.js';
import type { Frame } from './frame.js';

/** A loop before it is keyed: frames evenly spread over `duration` seconds, without the first again at the end. */
export interface Take {
  frames: Frame[];
  duration: number;
  travel?: Travel;
}

/** Values this close, relative to their size, are the same but for rounding. */
const ROUNDING = 1e-6;

function isSame(a: Float32Array, b: Float32Array): boolean {
  return a.every((value, at) => Math.abs(value - b[at]) <= ROUNDING * Math.max(1, Math.abs(value)));
}

/** Gives each rotation the sign nearer to the one before, for engines that blend the four numbers as they stand. */
function alignSigns(values: Float32Array): void {
  for (let key = 1; key < values.length / 4; key++) {
    if (quat.dot(quat.read(values, key - 1), quat.read(values, key)) >= 0) continue;
    for (let at = 4 * key; at < 4 * key + 4; at++) values[at] = -values[at];
  }
}

/** No track for a value that stays at rest, and two keys for one that holds still. */
function trackOf(
  bone: number,
  path: Track['path'],
  rest: Float32Array,
  keys: Float32Array[],
  duration: number,
): Track[] {
  if (keys.every((key) => isSame(key, rest))) return [];
  const loop = [...(keys.every((key) => isSame(key, keys[0])) ? [keys[0]] : keys), keys[0]];
  const times = Float32Array.from(loop, (_, key) => (duration * key) / (loop.length - 1));
  const values = Float32Array.from(loop.flatMap((key) => [...key]));
  if (path === 'rotation') alignSigns(values);
  return [{ bone, path, times, values, interpolation: 'linear' }];
}

/** Keys poses, evenly spread in time, as a clip that starts at 0 and ends on its first pose. */
export function bakeLoop(name: string, skeleton: Skeleton, poses: readonly Pose[], { duration, travel }: Take): Clip {
  const tracks = skeleton.names.flatMap((_, bone) => {
    const translation = (pose: Pose): Float32Array => pose.translations.subarray(3 * bone, 3 * bone + 3);
    const rotation = (pose: Pose): Float32Array => pose.rotations.subarray(4 * bone, 4 * bone + 4);
    return [
      ...trackOf(bone, 'translation', translation(skeleton.rest), poses.map(translation), duration),
      ...trackOf(bone, 'rotation', rotation(skeleton.rest), poses.map(rotation), duration),
    ];
  });
  return { name, duration, loop: true, tracks, morphTracks: [], ...(travel && { travel }) };
}
