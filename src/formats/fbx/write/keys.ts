// Any keys as straight lines between keys, which is all that Blender reads of a curve.
import * as quat from '../../../math/quat.js';
import { DEGREE, lerp } from '../../../math/scalar.js';
import * as vec3 from '../../../math/vec3.js';
import { type Keys, sampleKeys } from '../../../model/clip.js';
import { fitted } from '../../straight-keys.js';
import { fromEuler } from '../transforms.js';
import { toEuler } from './euler.js';

/** Keys from a take's start to its end: seconds, and for each a row with a number for each curve. */
export interface Lines {
  times: number[];
  rows: (readonly number[])[];
}

/** How far a line may stray: in radians for a rotation, and otherwise as a share of the range of the values. */
const [ANGLE_TOLERANCE, RANGE_TOLERANCE] = [0.01 * DEGREE, 1e-4];
/** In degrees. A line of Euler angles strays from the arc by under an eighth of its length squared, in radians. */
const SAFE_STEP = Math.sqrt(8 * ANGLE_TOLERANCE) / DEGREE;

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
