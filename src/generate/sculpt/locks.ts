// Locks of hair as tubes of their own. Merged in a field and thinned, their grooves and points would come out lumpy.
import { curveThrough } from '../../geometry/lofts.js';
import { sampleCurve } from '../../math/curve.js';
import { lengthOf } from '../../math/polyline.js';
import { clamp, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { assembleMesh } from '../../model/assemble.js';
import type { Surface } from '../../model/mesh.js';
import { sheetSurface } from './piece.js';

export interface Lock {
  /** From its root to its tip. */
  points: readonly Vec3[];
  /** Half its greatest width, and its thickness as a share of its width. */
  width: number;
  thickness: number;
  /** It lies flat on a ball about this point, and below that on an upright tube. */
  over: Vec3;
}

const SIDES = 6;
/** Rings for each of its widths along it, and the fewest and most. */
const RINGS = { pitch: 1.4, least: 6, most: 12 };
/** Its width along it. Both ends close. */
const TAPER = [
  [0, 0.03],
  [0.06, 0.62],
  [0.35, 1],
  [0.65, 0.86],
  [0.88, 0.42],
  [1, 0.03],
] as const;

function rowsOf({ points, width, thickness, over }: Lock): Vec3[][] {
  const rings = clamp(Math.round((RINGS.pitch * lengthOf(points)) / width), RINGS.least, RINGS.most);
  return [0, ...range(rings).map((ring) => 0.04 + (0.96 * ring) / (rings - 1))].map((share) => {
    const middle = curveThrough(points, share);
    const along = vec3.direction(
      curveThrough(points, Math.max(0, share - 0.03)),
      curveThrough(points, Math.min(1, share + 0.03)),
    );
    const out = vec3.normalize(vec3.reject(vec3.sub(middle, [over[0], Math.min(over[1], middle[1]), over[2]]), along));
    const [across, half] = [vec3.cross(out, along), width * sampleCurve(TAPER, share)];
    return range(SIDES + 1).map((side) => {
      const turn = (2 * Math.PI * (side % SIDES)) / SIDES;
      return vec3.addScaled(
        vec3.addScaled(middle, out, thickness * half * Math.cos(turn)),
        across,
        half * Math.sin(turn),
      );
    });
  });
}

/** `press` moves each vertex, as a hat does. */
export function locksSurface(locks: readonly Lock[], press = (point: Vec3): Vec3 => point): Surface {
  const { positions, indices } = assembleMesh(
    locks.map((lock) => ({ name: '', ...sheetSurface(rowsOf(lock).map((row) => row.map(press))) })),
  );
  return { positions, indices };
}
