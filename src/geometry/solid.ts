import { wasm } from '../kernels/generated/voxel.js';
import { Kernel, type Pointer } from '../kernels/kernel.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { type Surface, triangleCount } from '../model/mesh.js';
import { BORDER_CELLS, cellCount, type Grid, interiorMask, sampleField } from './grid.js';

/** The space that a mesh takes up. */
export interface Solid extends Grid {
  /** 1 for a cell on or inside the surface, else 0. */
  filled: Uint8Array;
}

interface VoxelKernel {
  markSurface(
    cells: Pointer,
    nx: number,
    ny: number,
    nz: number,
    originX: number,
    originY: number,
    originZ: number,
    cellSize: number,
    positions: Pointer,
    indices: Pointer,
    triangleCount: number,
  ): void;
  countOpenRays(
    surface: Pointer,
    interior: Pointer,
    ahead: Pointer,
    behind: Pointer,
    open: Pointer,
    nx: number,
    ny: number,
    nz: number,
    throughBonus: number,
  ): void;
  distancePass(source: Pointer, target: Pointer, count: number, stride: number): void;
}

/** A cell is outside if this many of its 26 rays escape. A hole in the mesh lets out fewer, and a crevice more. */
export const OPEN_RAYS_OUTSIDE = 4;

/** 1 for each cell that a triangle touches. Triangles may reach past the grid. */
export function surfaceCells(surface: Surface, grid: Grid): Uint8Array {
  const kernel = new Kernel<VoxelKernel>(wasm);
  const cells = kernel.allocate(cellCount(grid));
  const [positions, indices] = [kernel.put(surface.positions), kernel.put(surface.indices)];
  const { nx, ny, nz, origin, cell } = grid;
  kernel.call.markSurface(cells, nx, ny, nz, ...origin, cell, positions, indices, triangleCount(surface));
  return kernel.view(Uint8Array, cells, cellCount(grid)).slice();
}

/**
 * Fills a mesh by what can be seen from outside: a cell is solid unless enough of its rays escape, or one line of sight
 * passes right through it. Winding and connection play no part, so overlapping shells, holes, flipped faces and
 * single-sided cloth are all as good as a closed surface.
 */
export function buildSolid(surface: Surface, grid: Grid, touched = surfaceCells(surface, grid)): Solid {
  const count = cellCount(grid);
  const kernel = new Kernel<VoxelKernel>(wasm);
  const [marked, interior] = [kernel.put(touched), kernel.put(interiorMask(grid, BORDER_CELLS))];
  const [ahead, behind, open] = [kernel.allocate(count), kernel.allocate(count), kernel.allocate(count)];
  kernel.call.countOpenRays(marked, interior, ahead, behind, open, grid.nx, grid.ny, grid.nz, OPEN_RAYS_OUTSIDE);
  const filled = kernel.view(Uint8Array, open, count).slice();
  for (let cell = 0; cell < count; cell++) filled[cell] = filled[cell] < OPEN_RAYS_OUTSIDE ? 1 : 0;
  return { ...grid, filled };
}

/** For each cell, the distance in cells to the nearest empty one: 0 outside, 1 on the surface. */
export function depthField(solid: Solid): Float32Array {
  const count = cellCount(solid);
  const kernel = new Kernel<VoxelKernel>(wasm);
  const [first, second] = [kernel.allocate(2 * count), kernel.allocate(2 * count)];
  const start = kernel.view(Uint16Array, first, count);
  const { filled } = solid;
  for (let cell = 0; cell < count; cell++) start[cell] = filled[cell] * 0xffff;
  kernel.call.distancePass(first, second, count, 1);
  kernel.call.distancePass(second, first, count, solid.nx);
  kernel.call.distancePass(first, second, count, solid.nx * solid.ny);
  const [squares, depth] = [kernel.view(Uint16Array, second, count), new Float32Array(count)];
  for (let cell = 0; cell < count; cell++) if (squares[cell]) depth[cell] = Math.sqrt(squares[cell]);
  return depth;
}

export function isInside(solid: Solid, point: Vec3): boolean {
  return sampleField(solid, solid.filled, point) >= 0.5;
}

/** How far a ray goes along a unit direction before it leaves the solid; 0 if it starts outside. */
export function reachInside(solid: Solid, from: Vec3, direction: Vec3): number {
  const step = solid.cell / 2;
  let travelled = 0;
  while (isInside(solid, vec3.addScaled(from, direction, travelled))) travelled += step;
  // The cells that the surface touches make the solid about half a cell too large.
  return Math.max(0, travelled - 1.5 * step);
}

/** The indices of the filled cells, in increasing order. */
export function filledCells({ filled }: Solid): Uint32Array {
  const cells = new Uint32Array(filled.length);
  let count = 0;
  for (let cell = 0; cell < filled.length; cell++) if (filled[cell]) cells[count++] = cell;
  return cells.slice(0, count);
}
