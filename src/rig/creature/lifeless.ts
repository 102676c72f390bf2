// What marks a shape as a thing and not a body, whichever way up it is.
import { cellSizeFor, gridAround } from '../../geometry/grid.js';
import { buildSolid, filledCells } from '../../geometry/solid.js';
import { areaVectors } from '../../geometry/topology.js';
import { boundsOf } from '../../math/bounds.js';
import { smoothstep } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import type { Surface } from '../../model/mesh.js';

/** One thing that a body of some plan must show: how far it does, from 0 to 1, and what to say if it does not. */
export type Sign = [shown: number, lack: string];

/** A face within about 2° of an axis is square to it. */
const SQUARE = 0.9994;
const CELLS = 48;
/** The faces of cells along a curved surface have this many times its area. */
const STAIRS = 1.5;

/** The share of the skin that lies in the planes of the axes, as a cabinet's does. */
function squareShare(surface: Surface): number {
  const faces = areaVectors(surface);
  let [square, whole] = [0, 0];
  for (let face = 0; face < faces.length / 3; face++) {
    const vector = vec3.read(faces, face);
    const area = vec3.length(vector);
    whole += area;
    if (Math.max(...vector.map(Math.abs)) > SQUARE * area) square += area;
  }
  return square / whole;
}

/** The area of a ball of the same volume over the shape's own: about 0.9 for a boulder, and under 0.7 for an animal. */
function sphericity(surface: Surface): number {
  const bounds = boundsOf(surface.positions);
  const solid = buildSolid(surface, gridAround(bounds, cellSizeFor(bounds, CELLS, CELLS ** 3)));
  const { nx, ny, filled } = solid;
  const cells = filledCells(solid);
  let faces = 0;
  for (const step of [1, nx, nx * ny]) for (const cell of cells) faces += 2 - filled[cell + step] - filled[cell - step];
  return (STAIRS * Math.cbrt(36 * Math.PI * cells.length ** 2)) / faces;
}

export function livingSigns(surface: Surface): { limbed: Sign; grown: Sign } {
  return {
    limbed: [smoothstep(0.9, 0.74, sphericity(surface)), 'it is a lump, with no limbs or tail to move by'],
    // Bodies of blocks exist, so this alone makes nothing a prop.
    grown: [1 - 0.45 * smoothstep(0.35, 0.7, squareShare(surface)), 'it is built of flat, square faces'],
  };
}
