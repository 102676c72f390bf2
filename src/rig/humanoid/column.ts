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

/** The steps from the layer below. */
const STEPS = [-1, 0, 1].flatMap((z) => [-1, 0, 1].map((x) => ({ x, z })));
const STEP_COSTS = Float32Array.from(STEPS, ({ x, z }) => STEP_COST * Math.hypot(x, z));

/** One layer of `climb`. Its places are rows along X, `width` apart, inside a border that no line may enter. */
function climbLayer(
  below: Float32Array,
  earnings: Float64Array,
  width: number,
  start: number,
  totals: Float32Array,
  choices: Uint8Array,
): void {
  const offsets = Int32Array.from(STEPS, ({ x, z }) => x + width * z);
  for (let row = width; row < totals.length - width; row += width) {
    for (let place = row + 1; place < row + width - 1; place++) {
      let best = start;
      let choice = 0;
      for (let step = 0; step < offsets.length; step++) {
        const total = below[place + offsets[step]] - STEP_COSTS[step];
        if (total <= best) continue;
        best = total;
        choice = step;
      }
      choices[place] = choice;
      totals[place] = best + earnings[place];
    }
  }
}

/**
 * The line, moving at most a cell sideways for each layer up, whose cells are worth the most in all (Viterbi). It keeps
 * to the cells from `firstX` on that `caps` has an entry for. Each is worth its depth, up to that entry.
 */
function climb(field: BodyField, firstX: number, caps: Float32Array, pins: readonly Vec3[]): Column {
  const { nx, ny, nz, depth } = field;
  const [floor, top] = [layerAt(field, 1, 0), layerAt(field, 1, field.height)];
  const width = caps.length + 2;
  const cellOf = (place: number, y: number): number =>
    firstX - 1 + (place % width) + nx * (y + ny * Math.floor(place / width));
  const pinned = pins.map((pin) => cellAt(field, pin));
  const choices = range(ny).map(() => new Uint8Array(width * nz));
  const earnings = new Float64Array(width * nz);
  let [below, totals] = [0, 1].map(() => new Float32Array(width * nz).fill(-Infinity));

  for (let y = floor; y <= top; y++) {
    let most = 1;
    for (let z = 1; z < nz - 1; z++) {
      for (let x = 0; x < caps.length; x++) {
        const worth = Math.min(depth[firstX + x + nx * (y + ny * z)], caps[x]);
        earnings[width * z + x + 1] = worth;
        if (worth > most) most = worth;
      }
    }
    for (let place = 0; place < earnings.length; place++) earnings[place] /= most;
    [below, totals] = [totals, below];
    climbLayer(below, earnings, width, y === floor ? 0 : -Infinity, totals, choices[y]);
    for (const cell of pinned) {
      const x = (cell % nx) - firstX;
      if (Math.floor(cell / nx) % ny !== y || x < 0 || x >= caps.length) continue;
      totals[width * Math.floor(cell / (nx * ny)) + x + 1] += PIN_REWARD;
    }
  }

  let place = minBy(totals.keys(), (each) => -totals[each]) ?? 0;
  const points: Vec3[] = [];
  for (let y = top; y >= floor; y--) {
    points.unshift(centreOf(field, cellOf(place, y)));
    const { x, z } = STEPS[choices[y][place]];
    place += x + width * z;
  }
  return polyline.smooth(points, SMOOTHING_LAYERS);
}

/**
 * The centre line of the body's left half. The plane of symmetry counts as a wall, so the line runs up the leg and on
 * through the hip in the same way whether the legs stand apart, touch, or are hidden in a robe.
 */
export function traceLeftColumn(field: BodyField, pins: readonly Vec3[] = []): Column {
  const middle = (field.nx - 1) / 2;
  return climb(
    field,
    middle + 1,
    Float32Array.from(range(middle - 1), (offset) => offset + 2),
    pins,
  );
}

/** The deepest line in the plane of symmetry: the middle of trunk, neck and head. */
export function traceMidline(field: BodyField): Column {
  return climb(field, (field.nx - 1) / 2, Float32Array.of(Infinity), []);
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
