import * as quat from '../math/quat.js';
import type { Clip, Track } from '../model/clip.js';
import type { Pose, Skeleton } from '../model/skeleton.js';
import type { Take } from './take.js';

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
  const kept = keys.every((key) => isSame(key, keys[0])) ? [keys[0], keys[0]] : keys;
  const times = Float32Array.from(kept, (_, key) => (duration * key) / (kept.length - 1));
  const values = Float32Array.from(kept.flatMap((key) => [...key]));
  if (path === 'rotation') alignSigns(values);
  return [{ bone, path, times, values, interpolation: 'linear' }];
}

/** Keys poses that are evenly spread from 0 to the end of a take, both included. */
export function bakeClip(name: string, skeleton: Skeleton, poses: readonly Pose[], take: Take): Clip {
  const { duration, loop, travel, turn } = take;
  const tracks = skeleton.names.flatMap((_, bone) => {
    const translation = (pose: Pose): Float32Array => pose.translations.subarray(3 * bone, 3 * bone + 3);
    const rotation = (pose: Pose): Float32Array => pose.rotations.subarray(4 * bone, 4 * bone + 4);
    return [
      ...trackOf(bone, 'translation', translation(skeleton.rest), poses.map(translation), duration),
      ...trackOf(bone, 'rotation', rotation(skeleton.rest), poses.map(rotation), duration),
    ];
  });
  return { name, duration, loop, tracks, morphTracks: [], ...(travel && { travel }), ...(turn && { turn }) };
}
