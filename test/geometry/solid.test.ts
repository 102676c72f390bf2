import { describe, expect, it } from 'vitest';
import { Geodesics, UNREACHED } from '../../src/geometry/geodesic.js';
import { cellAt, cellCount, centreOf, gridAround, interiorMask, neighbourSteps } from '../../src/geometry/grid.js';
import { buildSolid, depthField, OPEN_RAYS_OUTSIDE, surfaceCells } from '../../src/geometry/solid.js';
import { seededRandom } from '../../src/math/random.js';
import { range } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';

const grid = gridAround({ min: [-1, -0.8, -0.7], max: [1, 0.8, 0.7] }, 0.1);
const cells = range(cellCount(grid));
const interior = interiorMask(grid, 2);
const steps = neighbourSteps(grid);
const surfaceOf = (triangles: vec3.Vec3[][]) => ({
  positions: Float32Array.from(triangles.flat(2)),
  indices: Uint32Array.from(range(3 * triangles.length)),
});

/** The twelve triangles of a cube, with no care for their winding. */
function cube(centre: vec3.Vec3, half: number): vec3.Vec3[][] {
  return range(6).flatMap((face) => {
    const corner = (u: number, v: number) =>
      vec3.addScaled(centre, vec3.read([face < 3 ? 1 : -1, u, v, face < 3 ? 1 : -1, u].slice(face % 3), 0), half);
    return [
      [corner(-1, -1), corner(1, -1), corner(1, 1)],
      [corner(-1, -1), corner(1, 1), corner(-1, 1)],
    ];
  });
}

/** Clips a triangle to a cell's six faces, and says whether any of it is left. */
function touches(triangle: vec3.Vec3[], cell: number, half: number): boolean {
  let polygon = triangle.map((corner) => vec3.sub(corner, centreOf(grid, cell)));
  for (const face of range(6)) {
    const room = (point: vec3.Vec3) => half - (face < 3 ? 1 : -1) * point[face % 3];
    polygon = polygon.flatMap((point, at, all) => {
      const next = all[(at + 1) % all.length];
      const cut =
        room(point) * room(next) < 0 ? [vec3.lerp(point, next, room(point) / (room(point) - room(next)))] : [];
      return room(point) >= 0 ? [point, ...cut] : cut;
    });
  }
  return polygon.length > 0;
}

describe.each([1, 2])('the kernels beside plain TypeScript, seed %i', (seed) => {
  const random = seededRandom(seed);
  const point = (): vec3.Vec3 => [2.4 * random() - 1.2, 2 * random() - 1, 1.6 * random() - 0.8];
  const triangles = [...range(8).map(() => range(3).map(point)), ...cube(vec3.scale(point(), 0.1), 0.43)];
  const surface = surfaceOf(triangles);
  const marked = surfaceCells(surface, grid);
  const solid = buildSolid(surface, grid);

  it('marks the cells that triangles touch', () => {
    const touched = (cell: number, half: number) =>
      interior[cell] && triangles.some((triangle) => touches(triangle, cell, half * grid.cell));
    expect(cells.filter((cell) => marked[cell]).length).toBeGreaterThan(500);
    expect(cells.filter((cell) => (marked[cell] ? !touched(cell, 0.502) : touched(cell, 0.5)))).toEqual([]);
  });

  it('fills the cells from which few rays escape', () => {
    const escapes = (cell: number, step: number): boolean =>
      !interior[cell] || (!marked[cell] && escapes(cell + step, step));
    const expected = cells.map((cell) => {
      const open = steps.filter((step) => escapes(cell, step));
      return open.length < OPEN_RAYS_OUTSIDE && !open.some((step) => open.includes(-step)) ? 1 : 0;
    });
    expect([...solid.filled]).toEqual(expected);
  });

  it('measures depth to the nearest empty cell', () => {
    const empty = cells.filter((cell) => !solid.filled[cell]).map((cell) => centreOf(grid, cell));
    const depth = depthField(solid);
    expect(Math.max(...depth)).toBeGreaterThan(4);
    for (const cell of cells.filter((index) => index % 7 === 0)) {
      const centre = centreOf(grid, cell);
      expect(depth[cell] * grid.cell).toBeCloseTo(Math.min(...empty.map((other) => vec3.distance(other, centre))), 5);
    }
  });

  it('finds the cheapest paths, afresh on each call', () => {
    const costs = interior.map((inside) => inside * Math.floor(4 * random()));
    const geodesics = new Geodesics(grid, costs);
    for (const start of [cellAt(grid, vec3.ZERO), cellAt(grid, [0.8, 0.5, 0])]) {
      const expected = cells.map((cell) => (cell === start ? 5 : UNREACHED));
      for (const queue = [start]; queue.length; ) {
        const cell = queue.shift() ?? 0;
        for (const step of steps.filter((each) => costs[cell + each])) {
          const length = Math.round(100 * vec3.distance(centreOf(grid, cell), centreOf(grid, cell + step)));
          if (expected[cell] + length * costs[cell + step] >= expected[cell + step]) continue;
          expected[cell + step] = expected[cell] + length * costs[cell + step];
          queue.push(cell + step);
        }
      }
      expect([...geodesics.from(new Map([[start, 5]])).distances]).toEqual(expected);
    }
  });
});

describe('a solid', () => {
  const filledAt = (triangles: vec3.Vec3[][], point: vec3.Vec3) =>
    buildSolid(surfaceOf(triangles), grid).filled[cellAt(grid, point)];

  it('fills where shells overlap', () => {
    const pair = [...cube([-0.2, 0, 0], 0.5), ...cube([0.2, 0, 0], 0.5)];
    expect([-0.5, 0, 0.5, 0.9].map((x) => filledAt(pair, [x, 0, 0]))).toEqual([1, 1, 1, 0]);
  });

  it('does not drain through a hole', () => {
    expect(filledAt(cube(vec3.ZERO, 0.5).slice(1), [-0.2, 0, 0])).toBe(1);
  });

  it('keeps a single sheet, and fills nothing beside it', () => {
    const sheet = cube(vec3.ZERO, 0.5).slice(0, 2);
    expect([0.3, 0.5, 0.7].map((x) => filledAt(sheet, [x, 0, 0]))).toEqual([0, 1, 0]);
  });
});
