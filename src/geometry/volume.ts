// A solid as a signed distance on a fine grid, exact near its surface. It can be carved and added to.
import type { Bounds } from '../math/bounds.js';
import { clamp } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import { BORDER_CELLS, type Grid, sampleField } from './grid.js';

export interface Volume extends Grid {
  /** At each cell's centre, in `UNITS_PER_CELL`: negative inside, and `FAR` or its negative away from the surface. */
  values: Int8Array;
}

export const UNITS_PER_CELL = 64;
export const FAR = 127;
const SIGN_BITS = 0x80808080 | 0;

/** A distance in cells as a volume stores it, with its sign kept. */
export function quantised(cells: number): number {
  const value = clamp(Math.round(cells * UNITS_PER_CELL), -FAR, FAR);
  return cells < 0 ? Math.min(value, -1) : value;
}

/** Metres, and true only within a cell of the surface. */
export function distanceIn(volume: Volume, point: Vec3): number {
  return (sampleField(volume, volume.values, point) * volume.cell) / UNITS_PER_CELL;
}

/** Replaces the distances inside a box, in place. `change` takes and gives metres. */
export function reshape(
  volume: Volume,
  { min, max }: Bounds,
  change: (distance: number, x: number, y: number, z: number) => number,
): void {
  const { nx, ny, nz, origin, cell, values } = volume;
  const [[x0, x1], [y0, y1], [z0, z1]] = [nx, ny, nz].map((count, axis) => [
    Math.max(BORDER_CELLS, Math.ceil((min[axis] - origin[axis]) / cell)),
    Math.min(count - 1 - BORDER_CELLS, Math.floor((max[axis] - origin[axis]) / cell)),
  ]);
  for (let k = z0; k <= z1; k++) {
    for (let j = y0; j <= y1; j++) {
      for (let i = x0, at = x0 + nx * (j + ny * k); i <= x1; i++, at++) {
        const before = (values[at] * cell) / UNITS_PER_CELL;
        const after = change(before, origin[0] + i * cell, origin[1] + j * cell, origin[2] + k * cell);
        if (after !== before) values[at] = quantised(after / cell);
      }
    }
  }
}

/** The index steps from a cell to the eight whose centres are the corners of the cube above it. X is the lowest bit. */
export function cornerSteps({ nx, ny }: Grid): number[] {
  return [0, 1, nx, nx + 1].concat([0, 1, nx, nx + 1].map((step) => step + nx * ny));
}

/** A bit for each corner of a cube that is inside. */
function insideCorners(values: Int8Array, cube: number, steps: readonly number[]): number {
  let bits = 0;
  for (let corner = 0; corner < 8; corner++) bits |= (values[cube + steps[corner]] >>> 31) << corner;
  return bits;
}

/** The cubes that the surface passes through, each by its lowest corner, in increasing order. */
export function crossedCubes(volume: Volume): number[] {
  const { values } = volume;
  const steps = cornerSteps(volume);
  const words = new DataView(values.buffer, values.byteOffset);
  const crossed: number[] = [];
  // Four cubes at a time: a sign bit of `unlike` is set where a corner differs from the lowest.
  for (let first = 0, end = values.length - steps[7] - 4; first < end; first += 4) {
    const lowest = words.getInt32(first, true);
    let unlike = 0;
    for (let corner = 1; corner < 8; corner++) unlike |= lowest ^ words.getInt32(first + steps[corner], true);
    if (!(unlike & SIGN_BITS)) continue;
    for (let lane = 0; lane < 4; lane++) if ((unlike >>> (8 * lane + 7)) & 1) crossed.push(first + lane);
  }
  return crossed;
}

/** Whether some corners of a cube are all joined by its edges. */
function areJoined(corners: number): boolean {
  let reached = corners & -corners;
  for (let round = 0; round < 7; round++) {
    for (let corner = 0; corner < 8; corner++)
      if ((reached >> corner) & 1)
        reached |= corners & ((1 << (corner ^ 1)) | (1 << (corner ^ 2)) | (1 << (corner ^ 4)));
  }
  return reached === corners;
}

/** The corners of each face of a cube, as its two diagonals. */
const DIAGONALS = [
  [0x09, 0x06],
  [0x90, 0x60],
  [0x21, 0x12],
  [0x84, 0x48],
  [0x41, 0x14],
  [0x82, 0x28],
];

/** For each set of inside corners that meets itself at an edge or a point alone, the corners that are at fault. */
const PINCHES = Uint8Array.from({ length: 256 }, (_, inside) => {
  const face = DIAGONALS.find(([one, other]) => [one, other].includes(inside & (one | other)));
  if (face) return face[0] | face[1];
  return areJoined(inside) && areJoined(0xff & ~inside) ? 0 : 0xff;
});

/**
 * Makes the solid well composed (Latecki 1997), so that its surface is a manifold, in place. It fills cells where it
 * may, and empties others where those are to be `keptEmpty`.
 */
export function removePinches(volume: Volume, keptEmpty: ReadonlySet<number> = new Set()): void {
  const { values } = volume;
  const [steps, pending, emptied] = [cornerSteps(volume), crossedCubes(volume), new Set<number>()];
  for (const cube of pending) {
    const faulty = PINCHES[insideCorners(values, cube, steps)];
    if (!faulty) continue;
    const cells = steps.filter((_, corner) => (faulty >> corner) & 1).map((step) => cube + step);
    const fillable = cells.filter((cell) => values[cell] >= 0 && !keptEmpty.has(cell) && !emptied.has(cell));
    const choices = fillable.length ? fillable : cells.filter((cell) => values[cell] < 0);
    const nearest = choices.reduce((best, cell) => (Math.abs(values[cell]) < Math.abs(values[best]) ? cell : best));
    values[nearest] = fillable.length ? -1 : 1;
    if (!fillable.length) emptied.add(nearest);
    for (const step of steps) pending.push(nearest - step);
  }
}
