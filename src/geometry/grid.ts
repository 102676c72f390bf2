import { type Bounds, extentOf } from '../math/bounds.js';
import { clamp } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';

/** Cubic cells; cell (x, y, z) is at index `x + nx * (y + ny * z)`. */
export interface Grid {
  nx: number;
  ny: number;
  nz: number;
  /** The centre of cell 0. */
  origin: Vec3;
  /** The length of a cell's edge. */
  cell: number;
}

/** The outer layers of cells that stay empty, which the kernels rely on. */
export const BORDER_CELLS = 2;
/** A row must be longer than a SIMD register, or a sweep would read what it is writing. */
const LEAST_ROW_CELLS = 19;

/** A grid round a box. Each count is odd, so that a layer of cells lies on each of the box's middle planes. */
export function gridAround(bounds: Bounds, cell: number): Grid {
  const [wide, ny, nz] = extentOf(bounds).map((extent) => 2 * (Math.ceil(extent / 2 / cell) + BORDER_CELLS) + 1);
  const nx = Math.max(wide, LEAST_ROW_CELLS);
  const origin = vec3.addScaled(vec3.lerp(bounds.min, bounds.max, 0.5), [nx - 1, ny - 1, nz - 1], -cell / 2);
  return { nx, ny, nz, origin, cell };
}

/** The finest cell that puts at most `along` cells on a box's longest side and about `total` in all. */
export function cellSizeFor(bounds: Bounds, along: number, total: number): number {
  const [x, y, z] = extentOf(bounds);
  return Math.max(Math.max(x, y, z) / along, Math.cbrt((x * y * z) / total));
}

export function cellCount({ nx, ny, nz }: Grid): number {
  return nx * ny * nz;
}

/** The layer of cells along an axis that holds a coordinate, or the nearest layer off the very edge of the grid. */
export function layerAt(grid: Grid, axis: number, coordinate: number): number {
  const count = axis === 0 ? grid.nx : axis === 1 ? grid.ny : grid.nz;
  return clamp(Math.round((coordinate - grid.origin[axis]) / grid.cell), 1, count - 2);
}

/** The cell that holds a point; for a point off the grid, an empty cell of the border. */
export function cellAt(grid: Grid, point: Vec3): number {
  return layerAt(grid, 0, point[0]) + grid.nx * (layerAt(grid, 1, point[1]) + grid.ny * layerAt(grid, 2, point[2]));
}

export function centreOf({ nx, ny, origin, cell }: Grid, index: number): Vec3 {
  const row = Math.floor(index / nx);
  const z = Math.floor(row / ny);
  return [origin[0] + (index - row * nx) * cell, origin[1] + (row - z * ny) * cell, origin[2] + z * cell];
}

/** The index steps to a cell's 26 neighbours. */
export function neighbourSteps({ nx, ny }: Grid): number[] {
  const steps = [-1, 0, 1];
  return steps
    .flatMap((z) => steps.flatMap((y) => steps.map((x) => x + nx * (y + ny * z))))
    .filter((step) => step !== 0);
}

/** The index steps to the six cells that share a side with one: forwards along X, Y and Z, and then backwards. */
export function sideSteps({ nx, ny }: Grid): number[] {
  return [1, nx, nx * ny, -1, -nx, -nx * ny];
}

/** `value` in every cell but those of the outer `layers`, which hold 0. */
export function interiorMask(grid: Grid, layers: number, value = 1): Uint8Array {
  const { nx, ny, nz } = grid;
  const mask = new Uint8Array(cellCount(grid));
  for (let z = layers; z < nz - layers; z++) {
    for (let y = layers; y < ny - layers; y++)
      mask.fill(value, nx * (y + ny * z) + layers, nx * (y + 1 + ny * z) - layers);
  }
  return mask;
}

function sampleLayer(field: ArrayLike<number>, at: number, nx: number, u: number, v: number): number {
  const near = field[at] + (field[at + 1] - field[at]) * u;
  return near * (1 - v) + (field[at + nx] + (field[at + nx + 1] - field[at + nx]) * u) * v;
}

/** A value for each cell, read between cell centres by trilinear blending. */
export function sampleField({ nx, ny, nz, origin, cell }: Grid, field: ArrayLike<number>, point: Vec3): number {
  const x = clamp((point[0] - origin[0]) / cell, 0, nx - 1.001);
  const y = clamp((point[1] - origin[1]) / cell, 0, ny - 1.001);
  const z = clamp((point[2] - origin[2]) / cell, 0, nz - 1.001);
  const first = Math.floor(x) + nx * (Math.floor(y) + ny * Math.floor(z));
  const u = x - Math.floor(x);
  const v = y - Math.floor(y);
  const w = z - Math.floor(z);
  return sampleLayer(field, first, nx, u, v) * (1 - w) + sampleLayer(field, first + nx * ny, nx, u, v) * w;
}

/** A value for each cell, blurred `rounds` times along each axis by weights of 1, 2 and 1. */
export function blurCells(grid: Grid, values: Float32Array, rounds: number): Float32Array {
  let blurred = values;
  for (let pass = 0; pass < 3 * rounds; pass++) {
    const [from, step] = [blurred, sideSteps(grid)[pass % 3]];
    blurred = new Float32Array(from.length);
    for (let at = step; at + step < from.length; at++)
      blurred[at] = (from[at - step] + 2 * from[at] + from[at + step]) / 4;
  }
  return blurred;
}

/** Visits the cells whose centres lie in a ball. */
export function forCellsWithin(grid: Grid, centre: Vec3, radius: number, visit: (cell: number) => void): void {
  const { nx, ny, origin, cell } = grid;
  const span = (axis: number, reach: number): number[] =>
    [-reach, reach].map((step) => layerAt(grid, axis, centre[axis] + step));
  const [[x0, x1], [y0, y1], [z0, z1]] = [0, 1, 2].map((axis) => span(axis, radius));
  const [cx, cy, cz] = vec3.scale(vec3.sub(centre, origin), 1 / cell);
  for (let z = z0; z <= z1; z++) {
    for (let y = y0; y <= y1; y++) {
      const left = (radius / cell) ** 2 - (z - cz) ** 2 - (y - cy) ** 2;
      for (let x = x0; x <= x1; x++) if ((x - cx) ** 2 < left) visit(x + nx * (y + ny * z));
    }
  }
}
