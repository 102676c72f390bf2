import { wasm } from '../kernels/generated/geodesic.js';
import { Kernel, type Pointer } from '../kernels/kernel.js';
import { cellCount, type Grid } from './grid.js';

interface GeodesicKernel {
  prepare(nx: number, ny: number, links: Pointer, distances: Pointer): void;
  spread(costs: Pointer, limits: Pointer, seeds: Pointer, seedCount: number, order: Pointer, earlier: number): number;
}

/** Distances are whole numbers of this many to a cell's edge. */
export const UNITS_PER_CELL = 10;
export const UNREACHED = 0xffffffff;
const MAX_SEED_DISTANCE = 4095;

export interface Spread {
  /** For each cell, its distance from the nearest seed, or `UNREACHED`. */
  distances: Uint32Array;
  /** The cells reached, nearest first. */
  order: Uint32Array;
}

/** Distances along the cheapest paths through a grid. */
export class Geodesics {
  /** For each cell, the greatest distance at which a path may enter it. Lower these to keep a search local. */
  readonly limits: Uint32Array;
  private readonly kernel = new Kernel<GeodesicKernel>(wasm);
  private readonly costs: Pointer;
  private readonly seeds: Uint32Array;
  private readonly distances: Uint32Array;
  private readonly order: Uint32Array;
  private reached = 0;

  /** `costs` multiplies the length of each step into a cell. 0 is impassable, as the grid's outermost layer must be. */
  constructor(grid: Grid, costs: Uint8Array) {
    const count = cellCount(grid);
    const { kernel } = this;
    this.costs = kernel.put(costs);
    const [links, seeds, limits, distances, order] = [8, 8, 4, 4, 4].map((bytes) => kernel.allocate(bytes * count));
    this.seeds = kernel.view(Uint32Array, seeds, 2 * count);
    this.limits = kernel.view(Uint32Array, limits, count).fill(UNREACHED);
    this.distances = kernel.view(Uint32Array, distances, count).fill(UNREACHED);
    this.order = kernel.view(Uint32Array, order, count);
    kernel.call.prepare(grid.nx, grid.ny, links, distances);
  }

  /** Spreads from cells, each with its starting distance. The result is overwritten by the next call. */
  from(seeds: ReadonlyMap<number, number>): Spread {
    let at = 0;
    for (const [cell, start] of seeds) {
      this.seeds[at++] = cell;
      this.seeds[at++] = Math.min(start, MAX_SEED_DISTANCE);
    }
    const [limits, list, order] = [this.limits, this.seeds, this.order].map((view) => view.byteOffset);
    this.reached = this.kernel.call.spread(this.costs, limits, list, seeds.size, order, this.reached);
    return { distances: this.distances, order: this.order.subarray(0, this.reached) };
  }
}
