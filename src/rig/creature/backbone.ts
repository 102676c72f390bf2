// The line through the middle of a body, from one end to the other.
import { Geodesics, UNREACHED } from '../../geometry/geodesic.js';
import { cellCount, centreOf, neighbourSteps } from '../../geometry/grid.js';
import * as polyline from '../../math/polyline.js';
import { clamp, minBy } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import { type BodyField, radiusAt } from '../body-field.js';

/** From the end towards -Z to the other, evenly spaced. */
export interface Backbone {
  points: Vec3[];
  /** Of the largest ball that fits about each point. */
  radii: number[];
  length: number;
}

/** A step along the skin costs this many times one through the deepest flesh. */
const SKIN_COST = 24;
/** An end is far along the body's length, and by this share far round it: a saddle or a dorsal fin is no end. */
const DETOUR_WORTH = 0.35;
/** In cells: the slab about the mirror plane that holds a backbone, and the smoothing of its steps. */
const SLAB = 1.5;
const SMOOTHING = 4;

/** From a cell down a field of distances to where they start. */
function pathFrom(field: BodyField, distances: Uint32Array, start: number): Vec3[] {
  const steps = neighbourSteps(field);
  const cells = [start];
  for (let cell = start; distances[cell] > 0; cells.push(cell)) {
    const here = cell;
    cell += minBy(steps, (step) => distances[here + step]) ?? 0;
  }
  return cells.map((cell) => centreOf(field, cell));
}

/** In a mirrored body it keeps to the mirror plane, X = 0. In any other it is the longest line there is. */
export function findBackbone(field: BodyField, isMirrored: boolean): Backbone | undefined {
  const cells = Array.from(field.cells).filter(
    (cell) => !isMirrored || Math.abs(centreOf(field, cell)[0]) < SLAB * field.cell,
  );
  const core = minBy(cells, (cell) => -field.depth[cell]);
  if (core === undefined) return undefined;
  const [plain, medial] = [new Uint8Array(cellCount(field)), new Uint8Array(cellCount(field))];
  for (const cell of cells) {
    plain[cell] = 1;
    medial[cell] = clamp(Math.round((field.depth[core] / field.depth[cell]) ** 1.5), 1, SKIN_COST);
  }
  const walks = new Geodesics(field, plain);
  const farthestFrom = (start: number, way: number): number => {
    const { distances, order } = walks.from(new Map([[start, 0]]));
    const far = distances[order[order.length - 1]];
    const span = field.nz * field.cell;
    return (
      minBy(
        order,
        (cell) => -((way * centreOf(field, cell)[2]) / span + (DETOUR_WORTH * distances[cell]) / (far || 1)),
      ) ?? start
    );
  };
  const one = farthestFrom(core, isMirrored ? -1 : 0);
  const other = isMirrored ? farthestFrom(core, 1) : farthestFrom(one, 0);
  const { distances } = new Geodesics(field, medial).from(new Map([[other, 0]]));
  if (one === other || distances[one] === UNREACHED) return undefined;
  const path = polyline
    .smooth(pathFrom(field, distances, one), SMOOTHING)
    .map(([x, y, z]): Vec3 => [isMirrored ? 0 : x, y, z]);
  const points = polyline.resample(path[0][2] > path[path.length - 1][2] ? path.reverse() : path, field.cell);
  return { points, radii: points.map((point) => radiusAt(field, point)), length: polyline.lengthOf(points) };
}
