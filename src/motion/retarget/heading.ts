import { bridge } from '../../math/filter.js';
import type { Quat } from '../../math/quat.js';
import * as quat from '../../math/quat.js';
import { unwrapAngle } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';

/** A pelvis whose axis rises by less than this, as in a roll or a cartwheel, faces no way in particular. */
const LEAST_RISE = 0.4;

/** The way that a pelvis faces in each frame: radians to the left of +Z, running on past a whole turn. */
export function headingsOf(turns: readonly Quat[]): number[] {
  let before = 0;
  const known = turns.map((turn) => {
    if (quat.rotate(turn, vec3.Y)[1] < LEAST_RISE) return undefined;
    const heading = quat.twistAngle(turn, vec3.Y);
    before = unwrapAngle(heading, before);
    return before;
  });
  return bridge(known);
}
