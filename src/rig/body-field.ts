import { bridgeParts } from '../geometry/bridges.js';
import { cellSizeFor, centreOf, gridAround, sampleField } from '../geometry/grid.js';
import { buildSolid, depthField, filledCells, type Solid } from '../geometry/solid.js';
import { boundsOf } from '../math/bounds.js';
import type { Vec3 } from '../math/vec3.js';
import type { Surface } from '../model/mesh.js';

/** An upright solid whose middle layer of cells lies on the body's plane of symmetry, X = 0. The floor is Y = 0. */
export interface BodyField extends Solid {
  /** In cells, as from `depthField`. */
  depth: Float32Array;
  /** The filled cells. */
  cells: Uint32Array;
  /** The height of the highest filled cell. */
  height: number;
}

/** Most bodies fill a box much thinner than a cube; this share of one caps the cells for those that do not. */
const BOX_SHARE = 0.4;
/** A part that floats within this share of the body's size of another is joined to it: about 5 cm on an adult. */
const WIDEST_GAP = 0.03;

function fieldOf(solid: Solid): BodyField {
  const cells = filledCells(solid);
  let topLayer = 0;
  for (let at = 0; at < cells.length; at++) topLayer = Math.max(topLayer, ((cells[at] / solid.nx) | 0) % solid.ny);
  return { ...solid, depth: depthField(solid), cells, height: centreOf(solid, solid.nx * topLayer)[1] };
}

/** `resolution` is the number of cells along the body's longest side. */
export function buildBodyField(surface: Surface, resolution: number): BodyField {
  const { min, max } = boundsOf(surface.positions);
  const reach = Math.max(-min[0], max[0]);
  const bounds = { min: [-reach, min[1], min[2]] as Vec3, max: [reach, max[1], max[2]] as Vec3 };
  const grid = gridAround(bounds, cellSizeFor(bounds, resolution, BOX_SHARE * resolution ** 3));
  return fieldOf(bridgeParts(buildSolid(surface, grid), Math.round(WIDEST_GAP * resolution)));
}

function mirrorCell({ nx }: Solid, cell: number): number {
  return cell + nx - 1 - 2 * (cell % nx);
}

export function mirrorPoint([x, y, z]: Vec3): Vec3 {
  return [-x, y, z];
}

/** The body with its sides swapped, so that code written for the left side serves the right. */
export function mirrored(field: BodyField): BodyField {
  const filled = new Uint8Array(field.filled.length);
  for (const cell of field.cells) filled[mirrorCell(field, cell)] = 1;
  return fieldOf({ ...field, filled });
}

/** What both sides have in common. A sword, staff or shield in one hand drops out. */
export function symmetricPart(field: BodyField): BodyField {
  const filled = new Uint8Array(field.filled.length);
  for (const cell of field.cells) filled[cell] = field.filled[mirrorCell(field, cell)];
  return fieldOf({ ...field, filled });
}

/** The radius of the largest ball about a point that fits in the body. */
export function radiusAt(field: BodyField, point: Vec3): number {
  // Depth runs to the centre of the first empty cell, which is most of a cell past the true surface.
  return Math.max(0, sampleField(field, field.depth, point) - 0.7) * field.cell;
}
