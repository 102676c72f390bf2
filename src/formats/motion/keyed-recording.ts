// A keyed clip as frames, which any player can blend in straight lines.
import * as quat from '../../math/quat.js';
import { lerp, range } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import type { Track } from '../../model/clip.js';
import { type KeyedClip, keyedPoseAt, skeletonOf } from './keyed.js';
import { checkLength, type Recording } from './recording.js';

const FRAMES_A_SECOND = 60;
/** Straight lines between this many steps stay within 0.13% of any easing's curve. */
const LEAST_STEPS = 24;
/** Seconds in which a held pose leaps to the next. */
const LEAP = 1e-3;

function timesOf({ keys, duration, loop }: KeyedClip): Float32Array {
  const ends = [...keys.slice(1).map(({ time }) => time), ...(loop ? [keys[0].time + duration] : [])];
  const between = ends.flatMap((end, at) => {
    const { time, easing } = keys[at];
    if (easing === 'hold') return [Math.max(end - LEAP, (time + end) / 2)];
    const steps = Math.max(LEAST_STEPS, Math.round((end - time) * FRAMES_A_SECOND));
    return range(steps).map((step) => lerp(time, end, step / steps));
  });
  const wrapped = between.map((time) => (time > duration ? time - duration : time));
  return Float32Array.from(new Set([0, duration, ...keys.map(({ time }) => time), ...wrapped].map(Math.fround))).sort();
}

export function keyedRecording(keyed: KeyedClip): Recording {
  const { name, duration, loop, keys, roles } = keyed;
  const [skeleton, times] = [skeletonOf(keyed), timesOf(keyed)];
  checkLength(times.length, skeleton.names.length);
  const posed = keys.flatMap(({ bones }) => bones);
  const tracksOf = (path: Track['path'], width: number, moved: typeof posed): Track[] =>
    Array.from(new Set(moved.map(({ bone }) => bone)), (bone) => ({
      bone,
      path,
      times,
      values: new Float32Array(width * times.length),
      interpolation: 'linear',
    }));
  const turns = tracksOf('rotation', 4, posed);
  const shifts = tracksOf(
    'translation',
    3,
    posed.filter(({ translation }) => translation),
  );
  // A key's time may be rounded down as a frame's, and a pose held before it must have ended there all the same.
  const keyTimes = new Map(keys.map(({ time }) => [Math.fround(time), time]));
  times.forEach((time, frame) => {
    const isSeam = loop && frame === times.length - 1;
    const pose = keyedPoseAt(skeleton, keyed, isSeam ? 0 : (keyTimes.get(time) ?? time));
    for (const { bone, values } of turns) quat.write(values, frame, quat.read(pose.rotations, bone));
    for (const { bone, values } of shifts) vec3.write(values, frame, vec3.read(pose.translations, bone));
  });
  return {
    skeleton,
    clips: [{ name, duration, loop, tracks: [...turns, ...shifts], morphTracks: [] }],
    boneRoles: roles,
    isStaged: true,
    isKeyed: true,
  };
}
