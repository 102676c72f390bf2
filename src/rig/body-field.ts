import { bridgeParts } from '../geometry/bridges.js';
import { cellSizeFor, centreOf, gridAround, sampleField } from '../geometry/grid.js';
import { buildSolid, depthField, filledCells, type Solid } from '../geometry/solid.js';
import { boundsOf, extentOf } from '../math/bounds.js';
import * as mat4 from '../math/mat4.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import type { Surface } from '../model/mesh.js';
import { movedSurface } from '../model/transform.js';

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
/** A grid's box is rounded to about this share of its size: far above a float's rounding, and far under a cell. */
const BOX_STEP = 2 ** -12;

function fieldOf(solid: Solid): BodyField {
  const cells = filledCells(solid);
  let topLayer = 0;
  for (let at = 0; at < cells.length; at++) topLayer = Math.max(topLayer, ((cells[at] / solid.nx) | 0) % solid.ny);
  return { ...solid, depth: depthField(solid), cells, height: centreOf(solid, solid.nx * topLayer)[1] };
}

/**
 * An upright surface scaled to a longest side of 1. A fit meets many exact ties between cells, and the last bit of the
 * grid settles them. At one size the same shape has the very same grid, wherever and however large its file had it.
 */
export function atUnitSize(upright: Surface): { surface: Surface; fromUnit: mat4.Mat4 } {
  const size = Math.max(...extentOf(boundsOf(upright.positions)));
  const fromUnit = mat4.compose(vec3.ZERO, undefined, [size, size, size]);
  return { surface: movedSurface(upright, mat4.invert(fromUnit)), fromUnit };
}

/** `resolution` is the number of cells along the body's longest side. */
export function buildBodyField(surface: Surface, resolution: number): BodyField {
  const box = boundsOf(surface.positions);
  const step = BOX_STEP * 2 ** Math.round(Math.log2(Math.max(...extentOf(box))));
  const [min, max] = [box.min, box.max].map((corner) => corner.map((value) => step * Math.round(value / step)));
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
  const depth = new Float32Array(filled.length);
  for (const cell of field.cells) {
    const twin = mirrorCell(field, cell);
    filled[twin] = 1;
    depth[twin] = field.depth[cell];
  }
  return { ...field, filled, depth, cells: filledCells({ ...field, filled }) };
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
