import { Geodesics, UNITS_PER_CELL, UNREACHED } from '../../geometry/geodesic.js';
import { cellAt, interiorMask } from '../../geometry/grid.js';
import type { Solid } from '../../geometry/solid.js';
import * as polyline from '../../math/polyline.js';
import type { BindBone } from './bind-bones.js';

/** A step through air costs this many through flesh: enough to keep to the body, yet reach a piece that floats. */
const AIR_COST = 30;

/** Distances from bones through a solid. */
export class BoneDistances {
  /** For each cell, the distance to the nearest bone, in `UNITS_PER_CELL`. */
  readonly nearest: Uint32Array;
  private readonly geodesics: Geodesics;

  /** A bone's search stops where it is `margin` metres farther than the nearest bone. */
  constructor(
    private readonly solid: Solid,
    bones: readonly BindBone[],
    margin: number,
  ) {
    const costs = interiorMask(solid, 1, AIR_COST);
    for (let cell = 0; cell < costs.length; cell++) if (solid.filled[cell]) costs[cell] = 1;
    this.geodesics = new Geodesics(solid, costs);
    this.nearest = this.geodesics.from(this.seedsOf(bones)).distances.slice();
    const slack = Math.round((UNITS_PER_CELL * margin) / solid.cell);
    // Only the nearest bone crosses air, which keeps every search to the solid round its bone.
    const { limits } = this.geodesics;
    for (let cell = 0; cell < costs.length; cell++)
      limits[cell] = this.nearest[cell] + (solid.filled[cell] ? slack : 0);
  }

  /** For each cell, the distance from one bone, or `UNREACHED`. Overwritten by the next call. */
  from(bone: BindBone): Uint32Array {
    return this.geodesics.from(this.seedsOf([bone])).distances;
  }

  /** A distance of this grid in metres. */
  metres(distance: number): number {
    return distance === UNREACHED ? Infinity : (distance * this.solid.cell) / UNITS_PER_CELL;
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
