import * as quat from '../math/quat.js';
import { runsWhere } from '../math/scalar.js';
import { type Clip, carriedPose, type Phases, type Route, type Track } from '../model/clip.js';
import type { Pose, Skeleton } from '../model/skeleton.js';

/** Values this close, relative to their size, are the same but for rounding. */
const ROUNDING = 1e-6;
const PATHS = {
  translation: { array: 'translations', width: 3 },
  rotation: { array: 'rotations', width: 4 },
} as const;

/** Gives each rotation the sign nearer to the one before, for engines that blend the four numbers as they stand. */
function alignSigns(values: Float32Array): void {
  for (let key = 1; key < values.length / 4; key++) {
    if (quat.dot(quat.read(values, key - 1), quat.read(values, key)) >= 0) continue;
    for (let at = 4 * key; at < 4 * key + 4; at++) values[at] = -values[at];
  }
}

/** Whether every key of some packed values is one value. */
function isAlways(values: Float32Array, value: Float32Array): boolean {
  return values.every(
    (each, at) => Math.abs(each - value[at % value.length]) <= ROUNDING * Math.max(1, Math.abs(each)),
  );
}

/** No track for a value that stays at rest, and two keys for one that holds still. */
function trackOf(
  bone: number,
  path: keyof typeof PATHS,
  rest: Pose,
  poses: readonly Pose[],
  times: Float32Array,
): Track[] {
  const { array, width } = PATHS[path];
  const values = new Float32Array(width * poses.length);
  poses.forEach((pose, key) => {
    for (let at = 0; at < width; at++) values[width * key + at] = pose[array][width * bone + at];
  });
  if (path === 'rotation') alignSigns(values);
  if (isAlways(values, rest[array].subarray(width * bone, width * (bone + 1)))) return [];
  const first = values.subarray(0, width);
  if (times.length <= 2 || !isAlways(values, first)) return [{ bone, path, times, values, interpolation: 'linear' }];
  const ends = Float32Array.of(0, times[times.length - 1]);
  return [{ bone, path, times: ends, values: Float32Array.of(...first, ...first), interpolation: 'linear' }];
}

/** Keys poses at their times, which by default are evenly spread from 0 to the end, both included. */
export function bakeClip(
  name: string,
  skeleton: Skeleton,
  poses: readonly Pose[],
  { duration, loop, travel, turn }: Route & Pick<Clip, 'loop'>,
  times: readonly number[] = poses.map((_, key) => key && (duration * key) / (poses.length - 1)),
): Clip {
  const keys = Float32Array.from(times);
  const tracks = skeleton.names.flatMap((_, bone) =>
    (['translation', 'rotation'] as const).flatMap((path) => trackOf(bone, path, skeleton.rest, poses, keys)),
  );
  return { name, duration, loop, tracks, morphTracks: [], ...(travel && { travel }), ...(turn && { turn }) };
}

/** As `bakeClip`, for poses in place. With `rootMotion`, any travel and turn are put on the root. */
export function bakeCarried(
  name: string,
  skeleton: Skeleton,
  poses: readonly Pose[],
  route: Route & Pick<Clip, 'loop'>,
  rootMotion: boolean,
): Clip {
  if (!rootMotion || (route.travel === undefined && route.turn === undefined))
    return bakeClip(name, skeleton, poses, route);
  const carried = poses.map((pose, key) =>
    carriedPose(skeleton, pose, route, (route.duration * key) / (poses.length - 1)),
  );
  return { ...bakeClip(name, skeleton, carried, route), rootMotion };
}

/** From whether each foot is planted at each of some evenly spread keys, with both ends. */
export function phasesFrom(planted: readonly boolean[][], { duration, loop }: Pick<Clip, 'duration' | 'loop'>): Phases {
  const keys = planted[0].length;
  const timeOf = (key: number): number => (duration * key) / (keys - 1);
  const contacts = planted.map((foot) =>
    runsWhere(foot)
      .filter(([first, last]) => last > first)
      .map(([first, last]): [number, number] => [timeOf(first), timeOf(last)]),
  );
  const isFlying = planted[0].map((_, key) => planted.every((foot) => !foot[key]));
  const [first, last] = [isFlying.indexOf(true), isFlying.lastIndexOf(true)];
  if (loop || first < 0) return { contacts };
  return {
    contacts,
    ...(first > 0 && { takeOff: timeOf(first - 1) }),
    ...(last + 1 < keys && { landing: timeOf(last + 1) }),
  };
}
