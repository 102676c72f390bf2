import { cellAt, centreOf, layerAt } from '../../geometry/grid.js';
import * as polyline from '../../math/polyline.js';
import { clamp, minBy, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { type BodyField, radiusAt } from '../body-field.js';

/** A line that climbs through the body, with a point for each layer of cells from the floor up. */
export type Column = readonly Vec3[];

/** The cost of a sideways step of one cell, where the best cell of a layer earns 1. */
const STEP_COST = 0.25;
/** What a pinned point's cell earns: more than a whole column of best cells. */
export const PIN_REWARD = 1000;
const SMOOTHING_LAYERS = 3;

/** The line, moving at most a cell sideways for each layer up, whose cells are worth the most in all (Viterbi). */
function climb(
  field: BodyField,
  xs: readonly number[],
  worth: (cell: number, x: number) => number,
  pins: readonly Vec3[],
): Column {
  const { nx, ny, nz } = field;
  const [floor, top] = [layerAt(field, 1, 0), layerAt(field, 1, field.height)];
  const pinned = pins.map((pin) => cellAt(field, pin));
  const steps = [-1, 0, 1].flatMap((z) => [-1, 0, 1].map((x) => ({ x, z })));
  const offsets = Int32Array.from(steps, ({ x, z }) => x + nx * (ny * z - 1));
  const costs = Float32Array.from(steps, ({ x, z }) => STEP_COST * Math.hypot(x, z));
  const layerCells = Int32Array.from(range(nz - 2).flatMap((z) => xs.map((x) => x + nx * ny * (z + 1))));
  const totals = new Float32Array(field.filled.length).fill(-Infinity);
  const choices = new Uint8Array(field.filled.length);
  const values = new Float32Array(layerCells.length);

  for (let y = floor; y <= top; y++) {
    let most = 1;
    for (let at = 0; at < layerCells.length; at++) {
      values[at] = worth(layerCells[at] + nx * y, layerCells[at] % nx);
      most = Math.max(most, values[at]);
    }
    for (let at = 0; at < layerCells.length; at++) {
      const cell = layerCells[at] + nx * y;
      let best = y === floor ? 0 : -Infinity;
      let choice = 0;
      for (let step = 0; step < offsets.length; step++) {
        const total = totals[cell + offsets[step]] - costs[step];
        if (total <= best) continue;
        best = total;
        choice = step;
      }
      choices[cell] = choice;
      totals[cell] = best + values[at] / most;
    }
    for (const cell of pinned) if (Math.floor(cell / nx) % ny === y) totals[cell] += PIN_REWARD;
  }

  let cell = (minBy(layerCells, (base) => -totals[base + nx * top]) ?? 0) + nx * top;
  const points: Vec3[] = [];
  for (let y = top; y >= floor; y--) {
    points.unshift(centreOf(field, cell));
    cell += offsets[choices[cell]];
  }
  return polyline.smooth(points, SMOOTHING_LAYERS);
}

/**
 * The centre line of the body's left half. The plane of symmetry counts as a wall, so the line runs up the leg and on
 * through the hip in the same way whether the legs stand apart, touch, or are hidden in a robe.
 */
export function traceLeftColumn(field: BodyField, pins: readonly Vec3[] = []): Column {
  const middle = (field.nx - 1) / 2;
  const xs = range(middle - 1).map((offset) => middle + 1 + offset);
  return climb(field, xs, (cell, x) => Math.min(field.depth[cell], x - middle + 1), pins);
}

/** The deepest line in the plane of symmetry: the middle of trunk, neck and head. */
export function traceMidline(field: BodyField): Column {
  return climb(field, [(field.nx - 1) / 2], (cell) => field.depth[cell], []);
}

/** Where a column passes a height. */
export function atHeight(column: Column, y: number): Vec3 {
  const [low, high] = [column[0][1], column[column.length - 1][1]];
  const place = clamp((y - low) / (high - low || 1), 0, 1) * (column.length - 1);
  const below = Math.floor(place);
  const [x, , z] = vec3.lerp(column[below], column[Math.min(below + 1, column.length - 1)], place - below);
  return [x, y, z];
}

/** The points of a column between two heights; at least one. */
export function between(column: Column, low: number, high: number): Vec3[] {
  const points = column.filter(([, y]) => y >= low && y <= high);
  return points.length ? points : [atHeight(column, (low + high) / 2)];
}

/** The radius of the body's left half at a point of its column. */
export function halfRadiusAt(field: BodyField, point: Vec3): number {
  return Math.min(radiusAt(field, point), point[0]);
}
