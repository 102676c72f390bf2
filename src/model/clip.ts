import * as mat4 from '../math/mat4.js';
import * as quat from '../math/quat.js';
import { lerp, range } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { copyPose, localMatrix, NO_BONE, type Pose, type Skeleton, setLocalMatrix } from './skeleton.js';
import { unusedName } from './words.js';

/** Values over time. As in glTF, a `cubic` key holds three values: in-tangent, value and out-tangent. */
export interface Keys {
  /** Seconds, strictly increasing. */
  times: Float32Array;
  values: Float32Array;
  interpolation: 'linear' | 'step' | 'cubic';
}

export interface Track extends Keys {
  bone: number;
  path: 'translation' | 'rotation' | 'scale';
}

/** The weights of all the morphs of one part. */
export interface MorphTrack extends Keys {
  part: number;
}

/** How a game must carry the character for the planted feet of an in-place clip to stand still. */
export interface Travel {
  /** Metres a second. */
  speed: number;
  /** A unit vector in model space. */
  direction: Vec3;
}

/** When a clip's feet are down, in seconds. */
export interface Phases {
  /** For each foot, in the order of the body's legs: from and to. A contact across a loop's seam is listed as two. */
  contacts: [number, number][][];
  /** When the last foot leaves the floor for a leap, and when the first comes down from one. */
  takeOff?: number;
  landing?: number;
}

/** A turn about the origin, and then a shift. */
export interface Course {
  shift: Vec3;
  turn: quat.Quat;
}

export interface Clip {
  name: string;
  /** Seconds. */
  duration: number;
  /** Whether the last key repeats the first. */
  loop: boolean;
  /** Bones without a track stay at rest. */
  tracks: Track[];
  morphTracks: MorphTrack[];
  travel?: Travel;
  /** Radians to the left by which a game must turn the character, at an even rate, for its feet to stand still. */
  turn?: number;
  /** Whether the root bone itself makes that travel and turn, so that a game must not. */
  rootMotion?: boolean;
  /** Whether it moves only a few bones, such as a jaw's, and is to be played over other clips. */
  layer?: boolean;
  /** Known for generated and retargeted clips only. */
  phases?: Phases;
}

/** What decides a clip's way over the ground. */
export type Route = Pick<Clip, 'travel' | 'turn' | 'duration'>;

/** Where a character has travelled and turned to, `time` seconds into a clip: by a game's hand, or by root motion. */
export function courseAt({ travel, turn = 0, duration }: Route, time: number): Course {
  return {
    shift: travel ? vec3.scale(travel.direction, travel.speed * time) : vec3.ZERO,
    turn: quat.fromAxisAngle(vec3.Y, turn && (turn * time) / duration),
  };
}

export const POSE_ARRAY = { translation: 'translations', rotation: 'rotations', scale: 'scales' } as const;

/** The last key at or before `time`, or the first key. */
function keyBefore(times: Float32Array, time: number): number {
  let [low, high] = [0, times.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (times[middle] <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

function entryOf(values: Float32Array, index: number, width: number): number[] {
  if (width === 3) return vec3.read(values, index).slice();
  if (width === 4) return quat.read(values, index).slice();
  return Array.from(values.subarray(index * width, (index + 1) * width));
}

/** The value of some keys at a time, held before the first key and after the last. */
export function sampleKeys({ times, values, interpolation }: Keys, time: number, isRotation = false): number[] {
  const cubic = interpolation === 'cubic';
  const width = values.length / times.length / (cubic ? 3 : 1);
  const key = keyBefore(times, time);
  if (interpolation === 'step' || key === times.length - 1 || time <= times[key])
    return entryOf(values, cubic ? 3 * key + 1 : key, width);

  const span = times[key + 1] - times[key];
  const t = (time - times[key]) / span;
  if (!cubic) {
    if (isRotation) return quat.slerp(quat.read(values, key), quat.read(values, key + 1), t).slice();
    return entryOf(values, key, width).map((value, k) => lerp(value, values[(key + 1) * width + k], t));
  }
  const [from, leaving, arriving, to] = [1, 2, 3, 4].map((step) => entryOf(values, 3 * key + step, width));
  const hermite = from.map(
    (value, k) =>
      lerp(value, to[k], t * t * (3 - 2 * t)) + span * t * (1 - t) * ((1 - t) * leaving[k] - t * arriving[k]),
  );
  return isRotation ? [...quat.normalize(quat.read(hermite, 0))] : hermite;
}

/** The pose of a skeleton `time` seconds into a clip. */
export function samplePose(skeleton: Skeleton, clip: Clip, time: number): Pose {
  const pose = copyPose(skeleton.rest);
  for (const track of clip.tracks) {
    const value = sampleKeys(track, time, track.path === 'rotation');
    const array = pose[POSE_ARRAY[track.path]];
    for (let at = 0; at < value.length; at++) array[track.bone * value.length + at] = value[at];
  }
  return pose;
}

/** A whole pose, turned and shifted. */
export function movedPose({ parents }: Skeleton, pose: Pose, move: mat4.Mat4): Pose {
  const moved = copyPose(pose);
  for (const root of range(parents.length).filter((bone) => parents[bone] === NO_BONE))
    setLocalMatrix(moved, root, mat4.multiply(move, localMatrix(pose, root)));
  return moved;
}

/** An in-place pose, carried to where its clip's travel and turn have brought it by `time`. */
export function carriedPose(skeleton: Skeleton, pose: Pose, clip: Route, time: number): Pose {
  const { shift, turn } = courseAt(clip, time);
  return movedPose(skeleton, pose, mat4.compose(shift, turn));
}

/**
 * A layer as a game shows it: over the first frame of the first of some clips that is no layer. Any other clip is as it
 * is.
 */
export function overBase(clip: Clip, clips: readonly Clip[]): Clip {
  const base = clip.layer && clips.find(({ layer }) => !layer);
  if (!base) return clip;
  const held = base.tracks
    .filter(({ bone }) => !clip.tracks.some((own) => own.bone === bone))
    .map(
      (track): Track => ({
        ...track,
        times: Float32Array.of(0),
        values: Float32Array.from(sampleKeys(track, 0)),
        interpolation: 'step',
      }),
    );
  return { ...clip, tracks: [...held, ...clip.tracks] };
}

/** A glTF may have two clips of one name, but an engine finds a clip by that, so the later gains a number. */
export function distinctlyNamed(given: readonly Clip[]): { clips: Clip[]; warnings: string[] } {
  const taken = new Set(given.map(({ name }) => name));
  const warnings: string[] = [];
  const clips = given.map((clip, at) => {
    if (given.findIndex(({ name }) => name === clip.name) === at) return clip;
    const name = unusedName(clip.name, (each) => taken.has(each));
    taken.add(name);
    warnings.push(`two clips are called "${clip.name}", so the later is now "${name}"`);
    return { ...clip, name };
  });
  return { clips, warnings };
}
