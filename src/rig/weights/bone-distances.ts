import { Geodesics, type Spread, UNITS_PER_CELL, UNREACHED } from '../../geometry/geodesic.js';
import { cellAt, interiorMask } from '../../geometry/grid.js';
import type { Solid } from '../../geometry/solid.js';
import * as polyline from '../../math/polyline.js';
import type { BindBone } from './bind-bones.js';

/** A step through air costs this many through flesh: enough to keep to the body, yet reach a piece that floats. */
const AIR_COST = 30;
/** Most of a grid is air, far beyond any skin. The first search goes this many margins, which nearly always does. */
const USUAL_REACH = 4;

/** Distances from bones through a solid, to some wanted cells. Those to other cells may be missing. */
export class BoneDistances {
  /** For each cell, the distance to the nearest bone, in `UNITS_PER_CELL`. */
  readonly nearest: Uint32Array;
  private readonly geodesics: Geodesics;

  /** A bone's search stops where it is `margin` metres farther than the nearest bone. */
  constructor(
    private readonly solid: Solid,
    bones: readonly BindBone[],
    wanted: Uint32Array,
    margin: number,
  ) {
    const costs = interiorMask(solid, 1, AIR_COST);
    for (let cell = 0; cell < costs.length; cell++) if (solid.filled[cell]) costs[cell] = 1;
    this.geodesics = new Geodesics(solid, costs);
    const slack = Math.round((UNITS_PER_CELL * margin) / solid.cell);
    const { distances, order } = this.spreadPast(wanted, slack, this.seedsOf(bones));
    this.nearest = distances.slice();
    // Only the nearest bone crosses air, which keeps every search to the solid round its bone.
    const limits = this.geodesics.limits.fill(0);
    for (let at = 0; at < order.length; at++) {
      const cell = order[at];
      limits[cell] = distances[cell] + (solid.filled[cell] ? slack : 0);
    }
  }

  /** For each cell, the distance from one bone, or `UNREACHED`. Overwritten by the next call. */
  from(bone: BindBone): Uint32Array {
    return this.geodesics.from(this.seedsOf([bone])).distances;
  }

  /** A distance of this grid in metres. */
  metres(distance: number): number {
    return distance === UNREACHED ? Infinity : (distance * this.solid.cell) / UNITS_PER_CELL;
  }

  /** A search that goes at least `slack` farther than each wanted cell. */
  private spreadPast(wanted: Uint32Array, slack: number, seeds: Map<number, number>): Spread {
    const { geodesics } = this;
    const reach = USUAL_REACH * slack;
    geodesics.limits.fill(reach);
    const near = geodesics.from(seeds);
    if (wanted.every((cell) => near.distances[cell] + slack <= reach)) return near;
    geodesics.limits.fill(UNREACHED);
    return geodesics.from(seeds);
  }

  private seedsOf(bones: readonly BindBone[]): Map<number, number> {
    const lines = bones.flatMap(({ head, tails }) => tails.map((tail) => [head, tail]));
    const { nx, ny, nz, cell } = this.solid;
    // No more of a line lies in the grid than this, so one that leads to a joint far away is followed only from its ends.
    const reach = cell * Math.hypot(nx, ny, nz);
    const points = lines.flatMap((line) =>
      polyline.lengthOf(line) > 2 * reach
        ? [line, line.toReversed()].flatMap((way) => polyline.resample(way, cell / 2, 0, reach))
        : polyline.resample(line, cell / 2),
    );
    return new Map(points.map((point) => [cellAt(this.solid, point), 0]));
  }
}
