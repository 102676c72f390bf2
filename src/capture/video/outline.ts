// The person's cut-out in one frame, kept small: a bit for each cell of a grid, and points along its edge.
import type { RgbaImage } from '../../model/material.js';
import { type Crop, pointInCrop } from '../../vision/crop.js';
import { type PixelMap, readMap } from '../../vision/pixel-map.js';

export interface Outline {
  /** The square of the picture that the grid covers. */
  crop: Crop;
  /** Row by row, eight cells to a byte. */
  cells: Uint8Array;
  /** Four for each point of the edge: X and Y in pixels, then the unit vector that points outwards. */
  edge: Float32Array;
}

export const OUTLINE_SIDE = 128;
/** The edge is crossed along every this many rows and columns of the mask. */
const EDGE_SPACING = 4;
const INSIDE = 0.5;
/** An edge across which the mask changes by less than this in a pixel is only the network's guess. */
const SHARP = 0.12;

export function isInside({ cells }: Outline, cell: number): boolean {
  return (cells[cell >> 3] & (1 << (cell & 7))) !== 0;
}

function cellsOf(mask: PixelMap): Uint8Array {
  const cells = new Uint8Array(OUTLINE_SIDE ** 2 / 8);
  const scale = mask.width / OUTLINE_SIDE;
  for (let cell = 0; cell < OUTLINE_SIDE ** 2; cell++) {
    const value = readMap(mask, scale * ((cell % OUTLINE_SIDE) + 0.5), scale * (Math.floor(cell / OUTLINE_SIDE) + 0.5));
    if (value > INSIDE) cells[cell >> 3] |= 1 << (cell & 7);
  }
  return cells;
}

/** Rows give the edges that run up and down, and columns the others, so that the points lie about evenly. */
function edgeOf(mask: PixelMap, crop: Crop, { width, height }: Pick<RgbaImage, 'width' | 'height'>): Float32Array {
  const { width: side, values } = mask;
  const edge: number[] = [];
  const add = (x: number, y: number, isAlongRow: boolean): void => {
    const outX = (readMap(mask, x - 1.5, y) - readMap(mask, x + 1.5, y)) / 3;
    const outY = (readMap(mask, x, y - 1.5) - readMap(mask, x, y + 1.5)) / 3;
    const slope = Math.hypot(outX, outY);
    const [across, down] = pointInCrop(crop, x / side, y / side);
    const isInPicture = across > 1 && down > 1 && across < width - 1 && down < height - 1;
    if (slope < SHARP || !isInPicture || Math.abs(outX) > Math.abs(outY) !== isAlongRow) return;
    edge.push(across, down, ...pointInCrop({ ...crop, x: 0, y: 0, side: 1 / slope }, outX + 0.5, outY + 0.5));
  };
  for (let line = EDGE_SPACING / 2; line < side; line += EDGE_SPACING) {
    for (let at = 1; at < side; at++) {
      const left = values[line * side + at - 1] - INSIDE;
      const right = values[line * side + at] - INSIDE;
      if (left * right < 0) add(at - 0.5 + left / (left - right), line + 0.5, true);
      const above = values[(at - 1) * side + line] - INSIDE;
      const below = values[at * side + line] - INSIDE;
      if (above * below < 0) add(line + 0.5, at - 0.5 + above / (above - below), false);
    }
  }
  return Float32Array.from(edge);
}

/** `mask` covers `crop` of a picture of the given size. */
export function outlineOf(mask: PixelMap, crop: Crop, size: Pick<RgbaImage, 'width' | 'height'>): Outline {
  return { crop, cells: cellsOf(mask), edge: edgeOf(mask, crop, size) };
}
