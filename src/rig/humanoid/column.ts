import { cellAt, centreOf, layerAt } from '../../geometry/grid.js';
import { wasm } from '../../kernels/generated/climb.js';
import { Kernel, type Pointer } from '../../kernels/kernel.js';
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

interface ClimbKernel {
  climbLayer(
    below: Pointer,
    earnings: Pointer,
    most: number,
    stepCost: number,
    start: number,
    width: number,
    rows: number,
    totals: Pointer,
    choices: Pointer,
  ): void;
}

/** Writes what each place of a layer is worth, and returns the most. */
function earn(
  { nx, ny, nz, depth }: BodyField,
  y: number,
  firstX: number,
  caps: Float32Array,
  earnings: Float32Array,
): number {
  const width = caps.length + 2;
  let most = 1;
  for (let z = 1; z < nz - 1; z++) {
    for (let x = 0; x < caps.length; x++) {
      const worth = Math.min(depth[firstX + x + nx * (y + ny * z)], caps[x]);
      earnings[width * z + x + 1] = worth;
      if (worth > most) most = worth;
    }
  }
  return most;
}

/**
 * The line, moving at most a cell sideways for each layer up, whose cells are worth the most in all (Viterbi). It keeps
 * to the cells from `firstX` on that `caps` has an entry for. Each is worth its depth, up to that entry.
 */
function climb(field: BodyField, firstX: number, caps: Float32Array, pins: readonly Vec3[]): Column {
  const { nx, ny, nz } = field;
  const [floor, top] = [layerAt(field, 1, 0), layerAt(field, 1, field.height)];
  const width = caps.length + 2;
  const cellOf = (place: number, y: number): number =>
    firstX - 1 + (place % width) + nx * (y + ny * Math.floor(place / width));
  const pinned = pins.map((pin) => cellAt(field, pin));
  const kernel = new Kernel<ClimbKernel>(wasm);
  const layers = range(4).map(() => kernel.allocate(4 * width * nz));
  let [below, totals, earnings] = layers.map((layer) => kernel.view(Float32Array, layer, width * nz).fill(-Infinity));
  const chosen = kernel.view(Int32Array, layers[3], width * nz);
  const choices: Uint8Array[] = [];

  for (let y = floor; y <= top; y++) {
    [below, totals] = [totals, below];
    const [most, start] = [earn(field, y, firstX, caps, earnings), y === floor ? 0 : -Infinity];
    const [from, earned, to] = [below, earnings, totals].map(({ byteOffset }) => byteOffset);
    kernel.call.climbLayer(from, earned, most, STEP_COST, start, width, nz, to, chosen.byteOffset);
    choices[y] = new Uint8Array(chosen);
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
    const choice = choices[y][place];
    place += (choice % 3) - 1 + width * (Math.floor(choice / 3) - 1);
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
