// Any keys as straight lines between keys, which is all that Blender reads of a curve.
import * as quat from '../../../math/quat.js';
import { DEGREE, lerp } from '../../../math/scalar.js';
import * as vec3 from '../../../math/vec3.js';
import { type Keys, sampleKeys } from '../../../model/clip.js';
import { fromEuler } from '../transforms.js';
import { toEuler } from './euler.js';

/** Keys from a take's start to its end: seconds, and for each a row with a number for each curve. */
export interface Lines {
  times: number[];
  rows: (readonly number[])[];
}

/** In seconds, the least time to an added key. Importers merge keys that lie much nearer. */
const LEAST_GAP = 1e-3;
/** How far a line may stray: in radians for a rotation, and otherwise as a share of the range of the values. */
const [ANGLE_TOLERANCE, RANGE_TOLERANCE] = [0.01 * DEGREE, 1e-4];
/** Where a span is checked. An S-shaped curve crosses its line in the middle, so that alone would not do. */
const PROBES = [0.5, 0.2, 0.8];
/** In degrees. A line of Euler angles strays from the arc by under an eighth of its length squared, in radians. */
const SAFE_STEP = Math.sqrt(8 * ANGLE_TOLERANCE) / DEGREE;

interface Fit<Key> {
  keyAt(time: number, before?: Key): Key;
  /** Whether the line between two keys misses, at a share of its way, the value at `time`. */
  strays(from: Key, to: Key, share: number, time: number): boolean;
}

/** The take's ends and the keys between. A step is a hold until just before the next key, and then a steep line. */
function timesOf({ times, interpolation }: Keys, duration: number): number[] {
  const inside = Array.from(times).filter((time) => time > 0 && time < Math.fround(duration));
  const all = duration > 0 ? [0, ...inside, Math.fround(duration)] : [0];
  if (interpolation !== 'step') return all;
  return all.flatMap((time, key) => (time - all[key - 1] > 2 * LEAST_GAP ? [time - LEAST_GAP, time] : [time]));
}

/** Halves each span until its line keeps to the curve. */
function fitted<Key>(source: Keys, duration: number, { keyAt, strays }: Fit<Key>): { times: number[]; keys: Key[] } {
  const [times, keys] = [[0], [keyAt(0)]];
  const reach = (end: number): void => {
    const [start, from] = [times[times.length - 1], keys[keys.length - 1]];
    const to = keyAt(end, from);
    const canHalve = source.interpolation !== 'step' && end - start >= 2 * LEAST_GAP;
    if (canHalve && PROBES.some((share) => strays(from, to, share, lerp(start, end, share)))) {
      reach((start + end) / 2);
      reach(end);
    } else {
      times.push(end);
      keys.push(to);
    }
  };
  for (const time of timesOf(source, duration).slice(1)) reach(time);
  return { times, keys };
}

export function constantLines(row: readonly number[], duration: number): Lines {
  return duration > 0 ? { times: [0, duration], rows: [row, row] } : { times: [0], rows: [row] };
}

/** For translations, scales and morph weights. `convert` takes a value to the file's. */
export function plainLines(source: Keys, duration: number, convert: (row: number[]) => readonly number[]): Lines {
  const known = Array.from(source.times, (time) => sampleKeys(source, time));
  const rangeOf = (row: number[]): number => Math.max(...row.map((value, at) => Math.abs(value - known[0][at])));
  const tolerance = RANGE_TOLERANCE * (known.reduce((most, row) => Math.max(most, rangeOf(row)), 0) || 1);
  const { times, keys } = fitted<number[]>(source, duration, {
    keyAt: (time) => sampleKeys(source, time),
    strays: (from, to, share, time) =>
      source.interpolation === 'cubic' &&
      sampleKeys(source, time).some((value, at) => Math.abs(value - lerp(from[at], to[at], share)) > tolerance),
  });
  return { times, rows: keys.map(convert) };
}

function blend(from: quat.Quat, to: quat.Quat, share: number): quat.Quat {
  const sign = quat.dot(from, to) < 0 ? -1 : 1;
  const along = (at: number): number => lerp(from[at], sign * to[at], share);
  return [along(0), along(1), along(2), along(3)];
}

/** Euler angles, in degrees from `rest`. The SDK blends the angles and Blender their quaternions; both keep to ours. */
export function eulerLines(source: Keys, duration: number, rest: quat.Quat): Lines {
  const fromRest = quat.invert(rest);
  const turnAt = (time: number): quat.Quat => quat.multiply(fromRest, quat.read(sampleKeys(source, time, true), 0));
  const { times, keys } = fitted<{ turn: quat.Quat; angles: vec3.Vec3 }>(source, duration, {
    keyAt: (time, before) => {
      const turn = turnAt(time);
      return { turn, angles: toEuler(turn, before?.angles) };
    },
    strays: (from, to, share, time) => {
      if (source.interpolation === 'linear' && vec3.distance(from.angles, to.angles) < SAFE_STEP) return false;
      const turn = turnAt(time);
      return (
        quat.angle(turn, fromEuler(vec3.lerp(from.angles, to.angles, share))) > ANGLE_TOLERANCE ||
        quat.angle(turn, blend(from.turn, to.turn, share)) > ANGLE_TOLERANCE
      );
    },
  });
  return { times, rows: keys.map(({ angles }) => angles) };
}
