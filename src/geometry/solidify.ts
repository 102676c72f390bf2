// Any heap of triangles as one volume, to within a small part of a cell.
import type { Surface } from '../model/mesh.js';
import { cellCount, type Grid, neighbourSteps, sideSteps } from './grid.js';
import { buildSolid, surfaceCells } from './solid.js';
import type { SurfaceIndex } from './surface-index.js';
import { cornerSteps, crossedCubes, FAR, quantised, type Volume } from './volume.js';

export interface Solidified extends Volume {
  /** The cells that stand for cloth or a blade too thin to hold any cell's centre. */
  sheets: Set<number>;
}

/** Bits of a cell's state. The lowest three say that a triangle crosses the way to the next cell along X, Y or Z. */
const [TOUCHED, INSIDE, VISITED] = [8, 16, 32];
/** A hollow is a crevice, and no inside, if this share of its wall is open to the air. A body's holes are far less. */
const CREVICE_OPENING = 0.06;
/** Cells: how far the air is followed into a gap that is narrower than two. A deeper one is closed. */
const GAP_DEPTH = 3;
/** A thin part of fewer cells than this is only the tip of a sharp edge. */
const LEAST_SHEET_CELLS = 4;
/** Half the thickness that a sheet is given, in cells. */
export const SHEET_REACH = 0.35;
/** Of a triangle's own coordinates: a line through the edge between two triangles must meet at least one. */
const EDGE_SLACK = 1e-5;

/** Sets the bit of `axis` in each cell from whose centre the way to the next is crossed. */
function markCrossings(states: Uint8Array, { positions, indices }: Surface, grid: Grid, axis: number): void {
  const [i, j] = [(axis + 1) % 3, (axis + 2) % 3];
  const strides = [1, grid.nx, grid.nx * grid.ny];
  const p = positions.map((value, at) => (value - grid.origin[at % 3]) / grid.cell);
  for (let at = 0; at < indices.length; at += 3) {
    const a = 3 * indices[at];
    const b = 3 * indices[at + 1];
    const c = 3 * indices[at + 2];
    const bi = p[b + i] - p[a + i];
    const bj = p[b + j] - p[a + j];
    const ci = p[c + i] - p[a + i];
    const cj = p[c + j] - p[a + j];
    const area = bi * cj - bj * ci;
    const lastRow = Math.max(p[a + j], p[b + j], p[c + j]);
    const lastColumn = Math.max(p[a + i], p[b + i], p[c + i]);
    for (let row = Math.ceil(Math.min(p[a + j], p[b + j], p[c + j])); row <= lastRow; row++) {
      for (let column = Math.ceil(Math.min(p[a + i], p[b + i], p[c + i])); column <= lastColumn; column++) {
        const u = ((column - p[a + i]) * cj - (row - p[a + j]) * ci) / area;
        const v = ((row - p[a + j]) * bi - (column - p[a + i]) * bj) / area;
        if (!(u >= -EDGE_SLACK && v >= -EDGE_SLACK && u + v <= 1 + EDGE_SLACK)) continue;
        const depth = p[a + axis] + u * (p[b + axis] - p[a + axis]) + v * (p[c + axis] - p[a + axis]);
        states[column * strides[i] + row * strides[j] + Math.floor(depth) * strides[axis]] |= 1 << axis;
      }
    }
  }
}

/** `buildSolid` fills whatever is hard to see into. This empties again each hollow that has a wide mouth. */
function openCrevices(states: Uint8Array, grid: Grid, insideCount: number): void {
  const steps = sideSteps(grid);
  const hollow = new Uint32Array(insideCount);
  for (let start = states.indexOf(INSIDE); start >= 0; start = states.indexOf(INSIDE, start)) {
    let [count, walls, openings] = [1, 0, 0];
    hollow[0] = start;
    states[start] |= VISITED;
    for (let at = 0; at < count; at++) {
      for (let side = 0; side < steps.length; side++) {
        const next = hollow[at] + steps[side];
        if (states[next] & TOUCHED) walls++;
        else if (states[next] === 0) openings++;
        if (states[next] !== INSIDE) continue;
        states[next] |= VISITED;
        hollow[count++] = next;
      }
    }
    if (openings > CREVICE_OPENING * walls) for (let at = 0; at < count; at++) states[hollow[at]] = 0;
  }
}

/** Of the cells that triangles touch, empties those whose centres the air reaches without crossing one. */
function peel(states: Uint8Array, touched: readonly number[], grid: Grid): void {
  const steps = sideSteps(grid);
  const isAired = (cell: number): boolean =>
    steps.some(
      (step, side) => !(states[cell + step] & INSIDE) && !((states[cell + Math.min(step, 0)] >> (side % 3)) & 1),
    );
  let left = touched;
  for (let layer = 0; layer < GAP_DEPTH; layer++) {
    for (const cell of left.filter(isAired)) states[cell] &= ~INSIDE;
    left = left.filter((cell) => states[cell] & INSIDE);
  }
}

/** The touched cells that have no solid beside them, where there are enough together, and those that join them on. */
function findSheets(states: Uint8Array, touched: readonly number[], grid: Grid): Set<number> {
  const steps = neighbourSteps(grid);
  const isPeeled = (cell: number): boolean => (states[cell] & (TOUCHED | INSIDE)) === TOUCHED;
  const bare = new Set(touched.filter((cell) => isPeeled(cell) && !steps.some((step) => states[cell + step] & INSIDE)));
  // Nearly as thin: a face lies between the cell and the air on its other side.
  const isPierced = (cell: number): boolean =>
    sideSteps(grid).some(
      (step, side) => !(states[cell + step] & INSIDE) && (states[cell + Math.min(step, 0)] >> (side % 3)) & 1,
    );
  const thin = new Set([...bare, ...touched.filter((cell) => isPeeled(cell) && states[cell] & 7 && isPierced(cell))]);
  const sheets = new Set<number>();
  for (const start of thin) {
    const group = [start];
    thin.delete(start);
    for (const cell of group) for (const step of steps) if (thin.delete(cell + step)) group.push(cell + step);
    if (group.length < LEAST_SHEET_CELLS) continue;
    for (const cell of group) for (const step of [0, ...steps]) if (isPeeled(cell + step)) sheets.add(cell + step);
  }
  return sheets;
}

/** Writes the true distance at every corner of a cube that the surface crosses. */
function measureBand(volume: Solidified, index: SurfaceIndex): void {
  const { nx, ny, origin, cell: size, values, sheets } = volume;
  const steps = cornerSteps(volume);
  const band: number[] = [];
  for (const cube of crossedCubes(volume)) {
    for (const step of steps) {
      if (Math.abs(values[cube + step]) !== FAR) continue;
      values[cube + step] = Math.sign(values[cube + step]);
      band.push(cube + step);
    }
  }
  const centres = new Float32Array(3 * band.length);
  band.forEach((cell, at) => {
    centres[3 * at] = origin[0] + (cell % nx) * size;
    centres[3 * at + 1] = origin[1] + (Math.floor(cell / nx) % ny) * size;
    centres[3 * at + 2] = origin[2] + Math.floor(cell / (nx * ny)) * size;
  });
  index.nearest(centres).distances.forEach((distance, at) => {
    const [cell, cells] = [band[at], distance / size];
    if (values[cell] > 0) values[cell] = quantised(cells);
    else values[cell] = Math.min(-1, quantised(sheets.has(cell) ? cells - SHEET_REACH : -cells));
  });
}

/** What a surface encloses, whatever its holes, windings and inner shells. `index` is its own, and `grid` holds it. */
export function solidify(surface: Surface, index: SurfaceIndex, grid: Grid): Solidified {
  const marks = surfaceCells(surface, grid);
  const states = buildSolid(surface, grid, marks).filled;
  const touched: number[] = [];
  let insideCount = 0;
  for (let cell = states.indexOf(1); cell >= 0; cell = states.indexOf(1, cell)) {
    for (; states[cell] === 1; cell++, insideCount++) {
      states[cell] = marks[cell] ? INSIDE | TOUCHED : INSIDE;
      if (marks[cell]) touched.push(cell);
    }
  }
  openCrevices(states, grid, insideCount);
  for (let axis = 0; axis < 3; axis++) markCrossings(states, surface, grid, axis);
  peel(states, touched, grid);
  const sheets = findSheets(states, touched, grid);
  const values = new Int8Array(cellCount(grid));
  for (let cell = 0; cell < values.length; cell++) values[cell] = states[cell] & INSIDE ? -FAR : FAR;
  for (const cell of sheets) values[cell] = -FAR;
  const volume = { ...grid, values, sheets };
  measureBand(volume, index);
  return volume;
}
