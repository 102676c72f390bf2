// Where a template's surface lies in the network's map, and in the sharper texture.
import { valuesAt } from '../../geometry/surface-index.js';
import { paintTexels, type Texels, texelsOf } from '../../geometry/texels.js';
import { InputError } from '../../model/errors.js';
import { pickValues } from '../../model/mesh.js';
import { computeNormals } from '../../model/normals.js';
import type { Template } from '../capture.js';

/** Texels with their places and normals at rest. */
export interface Chart extends Texels {
  positions: Float32Array;
  normals: Float32Array;
}

export interface Atlas {
  /** Every cell of the network's map, in order. */
  cells: Chart;
  /** The texels that lie on a face. */
  texels: Chart;
  /** For every pixel of the texture, the nearest of `texels`. */
  owners: Uint32Array;
}

/** Texels. A centre on an edge is in no face, and a regular atlas would lose whole rows of them. */
const NUDGE = [0.0031, 0.0017];
/** Texels. A larger texture is reduced to this, since each texel costs memory for its taps. */
const LARGEST_SIDE = 2048;

/** A template is welded, so it has no parts to smooth across. */
export function restNormals(template: Template): Float32Array {
  return computeNormals(template, []);
}

function texelsIn({ uvs, indices }: Template, side: number): Texels {
  const corners = indices.map((_, corner) => corner);
  const nudged = uvs.map((value, at) => value + NUDGE[at % 2] / side);
  return texelsOf(nudged, corners, side);
}

/** The texels' indices are painted as colours, which then spread into the gutters. */
function ownersOf(texels: Texels): Uint32Array {
  const digits = new Float32Array(3 * texels.pixels.length);
  for (let at = 0; at < digits.length; at++) digits[at] = ((Math.floor(at / 3) >> (8 * (at % 3))) & 255) / 255;
  return new Uint32Array(paintTexels(texels, digits).pixels.buffer).map((color) => color & 0xffffff);
}

/**
 * A cell stands for the texel at its middle, or in a gutter for the nearest one. So no cell is wasted, and a chart
 * that is smaller than a cell still has some.
 */
function cellsOf(texels: Texels, owners: Uint32Array, side: number): Texels {
  const middle = (cell: number): number => Math.floor(((cell + 0.5) * texels.side) / side);
  const pixels = new Uint32Array(side * side).map((_, cell) => cell);
  const own = pixels.map((cell) => owners[middle(Math.floor(cell / side)) * texels.side + middle(cell % side)]);
  const faces = Int32Array.from(own, (texel) => texels.faces[texel]);
  return { side, pixels, faces, shares: pickValues(texels.shares, own, 2) };
}

/** The texture is square, and no coarser than the map. */
export function atlasOf(template: Template, mapSide: number): Atlas {
  const { texture, indices, positions } = template;
  const texels = texelsIn(template, Math.max(mapSide, Math.min(LARGEST_SIDE, Math.max(texture.width, texture.height))));
  if (!texels.pixels.length)
    throw new InputError("the template's faces cover none of its texture; check its texture coordinates");
  const [owners, normals] = [ownersOf(texels), restNormals(template)];
  const placed = (own: Texels): Chart => ({
    ...own,
    positions: valuesAt(own, indices, positions),
    normals: valuesAt(own, indices, normals),
  });
  return { cells: placed(cellsOf(texels, owners, mapSide)), texels: placed(texels), owners };
}
