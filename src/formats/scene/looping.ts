import * as quat from '../../math/quat.js';
import { DEGREE } from '../../math/scalar.js';
import { type MorphTrack, sampleKeys, type Track } from '../../model/clip.js';

/** A clip loops when every bone ends within this of the way it was turned at the start. */
const LOOP_ANGLE = 1 * DEGREE;
/** And when every other value ends within this share of its largest size from where it started. */
const LOOP_SHARE = 0.01;

/** Files do not say whether a clip loops; it does if this holds for all its tracks. */
export function endsAsItStarts(keys: Track | MorphTrack): boolean {
  const [first, last] = [sampleKeys(keys, 0), sampleKeys(keys, Infinity)];
  if ('path' in keys && keys.path === 'rotation') {
    const [from, to] = [first, last].map((value) => quat.normalize(quat.read(value, 0)));
    return Math.abs(quat.dot(from, to)) >= Math.cos(LOOP_ANGLE / 2);
  }
  const size = keys.values.reduce((largest, value) => Math.max(largest, Math.abs(value)), 0);
  // Below a micrometre or so, a value is only an exporter's rounding of zero.
  return first.every((value, at) => Math.abs(value - last[at]) <= LOOP_SHARE * size + 1e-5);
}
