// Naive surface nets (Gibson 1998): one vertex in each cell that the surface crosses, one quad across each crossed edge.
import { type Bounds, extentOf } from '../math/bounds.js';
import { clamp } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import type { Surface } from '../model/mesh.js';
import { normalizeAll } from '../model/normals.js';
import { centreOf } from './grid.js';
import { cornerSteps, crossedCubes, type Volume } from './volume.js';

/** A solid as the signed distance to its surface, negative inside. It may understate the distance, but not by much more. */
export interface Field {
  distance(x: number, y: number, z: number): number;
  /** A cheaper field with the same values near the surface inside a ball. */
  within?(centre: Vec3, radius: number): Field;
}

export interface SmoothSurface extends Surface {
  /** The field's own slope, which shades more smoothly than the triangles do. */
  normals: Float32Array;
}

/** Cells along the side of the blocks that are searched cell by cell. */
const BLOCK_CELLS = 4;
/** How far a field may overstate a distance before a block with surface in it would be skipped. */
const OVERSTATEMENT = 1.4;
/** The step for the slope, in cells. Half a cell rounds creases just enough to hide the grid. */
const SLOPE_STEP = 0.4;
/** The farthest that a vertex is moved onto the surface, in cells. */
const MAX_PULL = 0.5;

/** Where in a cube, from 0 to 1 along each axis, the surface crosses its edges on average. */
function meanCrossing(corners: Float64Array): Vec3 {
  let [x, y, z, crossings] = [0, 0, 0, 0];
  for (let corner = 0; corner < 8; corner++) {
    for (let bit = 1; bit < 8; bit *= 2) {
      if (corner & bit || corners[corner] < 0 === corners[corner | bit] < 0) continue;
      const share = corners[corner] / (corners[corner] - corners[corner | bit]);
      x += bit === 1 ? share : corner & 1;
      y += bit === 2 ? share : (corner >> 1) & 1;
      z += bit === 4 ? share : corner >> 2;
      crossings++;
    }
  }
  return [x / crossings, y / crossings, z / crossings];
}

/** A field on a grid, and the vertex of each crossed cube by the cube's lowest grid point. */
interface Crossings {
  strides: Vec3;
  values: ArrayLike<number>;
  vertexOf: ReadonlyMap<number, number>;
  positions: ArrayLike<number>;
}

/** Two triangles across each crossed grid edge, joining the four cubes round it. */
function connect({ strides, values, vertexOf, positions }: Crossings): Uint32Array {
  const gapSquared = (a: number, b: number): number => {
    let total = 0;
    for (let axis = 0; axis < 3; axis++) total += (positions[3 * a + axis] - positions[3 * b + axis]) ** 2;
    return total;
  };
  const indices: number[] = [];
  for (const [point, a] of vertexOf) {
    for (let axis = 0; axis < 3; axis++) {
      const inside = values[point] < 0;
      if (inside === values[point + strides[axis]] < 0) continue;
      const u = strides[(axis + (inside ? 1 : 2)) % 3];
      const v = strides[(axis + (inside ? 2 : 1)) % 3];
      const [b, c, d] = [vertexOf.get(point - u), vertexOf.get(point - u - v), vertexOf.get(point - v)];
      if (b === undefined || c === undefined || d === undefined) continue;
      if (gapSquared(a, c) <= gapSquared(b, d)) indices.push(a, b, c, a, c, d);
      else indices.push(a, b, d, b, c, d);
    }
  }
  return new Uint32Array(indices);
}

class Net implements Crossings {
  readonly positions: number[] = [];
  readonly normals: number[] = [];
  readonly cells: Vec3;
  private readonly origin: Vec3;
  readonly strides: Vec3;
  /** The field at each grid point; 0 where it is not yet known. Each is found once, so blocks always agree. */
  readonly values: Float32Array;
  readonly vertexOf = new Map<number, number>();
  private readonly corners = new Float64Array(8);

  constructor(
    bounds: Bounds,
    private readonly cell: number,
  ) {
    const [nx, ny, nz] = extentOf(bounds).map((extent) => 2 * Math.ceil(extent / cell / 2) + 4);
    this.cells = [nx, ny, nz];
    const [x, y, z] = this.cells.map((count, axis) => (bounds.min[axis] + bounds.max[axis] - count * cell) / 2);
    this.origin = [x, y, z];
    this.strides = [1, nx + 1, (nx + 1) * (ny + 1)];
    this.values = new Float32Array((nx + 1) * (ny + 1) * (nz + 1));
  }

  /** Places the vertices in a cube of cells, skipping every part of it that is far from the surface. */
  search(field: Field, i: number, j: number, k: number, size: number): void {
    const { cell, cells, origin } = this;
    if (i >= cells[0] || j >= cells[1] || k >= cells[2]) return;
    const half = size / 2;
    const centre: Vec3 = [origin[0] + (i + half) * cell, origin[1] + (j + half) * cell, origin[2] + (k + half) * cell];
    const radius = Math.sqrt(3) * half * cell;
    if (Math.abs(field.distance(centre[0], centre[1], centre[2])) > OVERSTATEMENT * radius) return;
    const near = field.within?.(centre, radius + cell) ?? field;
    if (size > BLOCK_CELLS) {
      for (let child = 0; child < 8; child++)
        this.search(near, i + (child & 1) * half, j + ((child >> 1) & 1) * half, k + (child >> 2) * half, half);
      return;
    }
    for (let z = k; z < Math.min(k + size, cells[2]); z++)
      for (let y = j; y < Math.min(j + size, cells[1]); y++)
        for (let x = i; x < Math.min(i + size, cells[0]); x++) this.visitCell(near, x, y, z);
  }

  private valueAt(field: Field, i: number, j: number, k: number): number {
    const { cell, origin, strides, values } = this;
    const point = i + j * strides[1] + k * strides[2];
    if (values[point] === 0)
      values[point] = field.distance(origin[0] + i * cell, origin[1] + j * cell, origin[2] + k * cell) || cell * 1e-6;
    return values[point];
  }

  private visitCell(field: Field, i: number, j: number, k: number): void {
    const { cell, corners, origin, strides } = this;
    let inside = 0;
    for (let corner = 0; corner < 8; corner++) {
      corners[corner] = this.valueAt(field, i + (corner & 1), j + ((corner >> 1) & 1), k + (corner >> 2));
      if (corners[corner] < 0) inside++;
    }
    if (inside === 0 || inside === 8) return;

    const [x, y, z] = meanCrossing(corners);
    this.vertexOf.set(i + j * strides[1] + k * strides[2], this.positions.length / 3);
    const along = (axis: number, steps: number): number => origin[axis] + steps * cell;
    this.addVertex(field, along(0, i + x), along(1, j + y), along(2, k + z));
  }

  /** The mean of the crossings lies inside a curved surface, which would shrink thin limbs, so it is pulled onto it. */
  private addVertex(field: Field, x: number, y: number, z: number): void {
    const step = SLOPE_STEP * this.cell;
    const dx = field.distance(x + step, y, z) - field.distance(x - step, y, z);
    const dy = field.distance(x, y + step, z) - field.distance(x, y - step, z);
    const dz = field.distance(x, y, z + step) - field.distance(x, y, z - step);
    const limit = MAX_PULL * this.cell;
    const pull = clamp(field.distance(x, y, z), -limit, limit) / (Math.sqrt(dx * dx + dy * dy + dz * dz) || 1);
    this.positions.push(x - pull * dx, y - pull * dy, z - pull * dz);
    this.normals.push(dx, dy, dz);
  }
}

/**
 * The closed surface of a solid that lies inside `bounds`, on a grid of side `cell`. Only a narrow band round the
 * surface is sampled, so time grows with its area. Features thinner than a cell may be lost.
 */
export function surfaceNets(field: Field, bounds: Bounds, cell: number): SmoothSurface {
  if (!(cell > 0)) throw new RangeError(`the cell size must be above zero, not ${cell}`);
  const net = new Net(bounds, cell);
  net.search(field, 0, 0, 0, 2 ** Math.ceil(Math.log2(Math.max(BLOCK_CELLS, ...net.cells))));
  const normals = normalizeAll(Float32Array.from(net.normals));
  return { positions: Float32Array.from(net.positions), normals, indices: connect(net) };
}

/** The surface of a volume, and for each of its vertices the cube that it lies in. */
export function volumeSurface(volume: Volume): Surface & { cubes: number[] } {
  const { nx, ny, cell, values } = volume;
  const [cubes, steps, corners] = [crossedCubes(volume), cornerSteps(volume), new Float64Array(8)];
  const positions = new Float32Array(3 * cubes.length);
  const vertexOf = new Map<number, number>();
  cubes.forEach((cube, vertex) => {
    for (let corner = 0; corner < 8; corner++) corners[corner] = values[cube + steps[corner]];
    // Kept off the cube's sides, so that no two vertices meet.
    const within = vec3.lerp([0.5, 0.5, 0.5], meanCrossing(corners), 0.98);
    vec3.write(positions, vertex, vec3.addScaled(centreOf(volume, cube), within, cell));
    vertexOf.set(cube, vertex);
  });
  return { positions, indices: connect({ strides: [1, nx, nx * ny], values, vertexOf, positions }), cubes };
}
