// Which cells of the network's map each texel blends. They are its nearest on the body, not in the atlas: there a
// coarse map would bleed from chart to chart, and break at every seam.
import { PointGrid } from '../../geometry/point-grid.js';
import * as vec3 from '../../math/vec3.js';
import { InputError } from '../../model/errors.js';
import type { Surface } from '../../model/mesh.js';
import type { Atlas, Chart } from './atlas.js';

/** Enough to reach both neighbouring columns where an atlas is stretched. The kernel has the same number. */
export const TAPS = 8;
/** In spacings of the cells. It mostly holds enough of them, and is doubled where it does not. */
const FIRST_RADIUS = 2.5;

/** For each tap of each texel: the index of its cell, and its share. */
export interface Taps {
  cells: Uint32Array;
  shares: Float32Array;
}

function areaOf({ positions, indices }: Surface): number {
  let area = 0;
  for (let corner = 0; corner < indices.length; corner += 3) {
    const [a, b, c] = [0, 1, 2].map((at) => vec3.read(positions, indices[corner + at]));
    area += vec3.length(vec3.cross(vec3.sub(b, a), vec3.sub(c, a))) / 2;
  }
  return area;
}

function squaredGap(a: Float32Array, atA: number, b: Float32Array, atB: number): number {
  let squared = 0;
  for (let axis = 0; axis < 3; axis++) squared += (a[3 * atA + axis] - b[3 * atB + axis]) ** 2;
  return squared;
}

/**
 * Finds a texel's nearest cells, one more than it taps, with their squared distances. A difference in normal counts as
 * distance, which keeps the two sides of a thin part apart. The arrays are reused.
 */
function nearestCells(cells: Chart, texels: Chart, spacing: number): (texel: number) => [Int32Array, Float64Array] {
  const count = cells.pixels.length;
  const points = new Float32Array(cells.positions.length + texels.positions.length);
  points.set(cells.positions);
  points.set(texels.positions, cells.positions.length);
  const grid = new PointGrid(points, FIRST_RADIUS * spacing);
  for (let cell = 0; cell < count; cell++) grid.add(cell);
  const found: [Int32Array, Float64Array] = [new Int32Array(TAPS + 1), new Float64Array(TAPS + 1)];
  const [nearest, gaps] = found;
  return (texel) => {
    const offer = (cell: number): boolean => {
      const turned = spacing ** 2 * squaredGap(cells.normals, cell, texels.normals, texel);
      const gap = squaredGap(points, cell, points, count + texel) + turned;
      if (gap >= gaps[TAPS] || nearest.includes(cell)) return false;
      let slot = TAPS;
      for (; slot > 0 && gaps[slot - 1] > gap; slot--) {
        gaps[slot] = gaps[slot - 1];
        nearest[slot] = nearest[slot - 1];
      }
      gaps[slot] = gap;
      nearest[slot] = cell;
      return false;
    };
    nearest.fill(-1);
    gaps.fill(Infinity);
    for (let radius = FIRST_RADIUS * spacing; ; radius *= 2) {
      grid.nearest(count + texel, radius, offer);
      if (gaps[TAPS] <= radius ** 2) return found;
    }
  };
}

/** A share falls to zero at the distance of the next nearest cell, so the blend has no steps. */
export function tapsOf(surface: Surface, { cells, texels, owners }: Atlas): Taps {
  const spacing = Math.sqrt(areaOf(surface)) / cells.side;
  if (!(spacing > 0 && spacing < Infinity)) throw new InputError("the template's faces have no area");
  const search = nearestCells(cells, texels, spacing);
  const taps = { cells: new Uint32Array(TAPS * owners.length), shares: new Float32Array(TAPS * owners.length) };
  texels.pixels.forEach((pixel, texel) => {
    const [nearest, gaps] = search(texel);
    const first = TAPS * pixel;
    // The small margin shares a texel equally where all the cells are equally far.
    const reach = Math.sqrt(gaps[TAPS]) + 1e-6 * spacing;
    let total = 0;
    for (let tap = 0; tap < TAPS; tap++) total += (reach - Math.sqrt(gaps[tap])) ** 2;
    for (let tap = 0; tap < TAPS; tap++) {
      taps.cells[first + tap] = nearest[tap];
      taps.shares[first + tap] = (reach - Math.sqrt(gaps[tap])) ** 2 / total;
    }
  });
  owners.forEach((texel, pixel) => {
    const from = TAPS * texels.pixels[texel];
    taps.cells.copyWithin(TAPS * pixel, from, from + TAPS);
    taps.shares.copyWithin(TAPS * pixel, from, from + TAPS);
  });
  return taps;
}
