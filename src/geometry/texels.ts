// The texels of a square texture as places on a surface, and pictures made from values at them.
import type { RgbaImage } from '../model/material.js';
import type { Spots } from './surface-index.js';

export interface Texels extends Spots {
  side: number;
  /** For each, its index in the picture. One is listed twice only where faces overlap. */
  pixels: Uint32Array;
}

/** Of a face's own coordinates. It leaves out a centre that lies on an edge, which two faces would both list. */
const INSET = 1e-6;

/** The texels whose centres lie in a face, face by face. */
export function texelsOf(uvs: Float32Array, indices: Uint32Array, side: number): Texels {
  const p = uvs.map((value) => value * side - 0.5);
  const [pixels, faces, shares]: number[][] = [[], [], []];
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [2 * indices[at], 2 * indices[at + 1], 2 * indices[at + 2]];
    const [bx, by, cx, cy] = [p[b] - p[a], p[b + 1] - p[a + 1], p[c] - p[a], p[c + 1] - p[a + 1]];
    const area = bx * cy - by * cx;
    const left = Math.max(0, Math.ceil(Math.min(p[a], p[b], p[c])));
    const right = Math.min(side - 1, Math.max(p[a], p[b], p[c]));
    const bottom = Math.min(side - 1, Math.max(p[a + 1], p[b + 1], p[c + 1]));
    for (let y = Math.max(0, Math.ceil(Math.min(p[a + 1], p[b + 1], p[c + 1]))); y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        const u = ((x - p[a]) * cy - (y - p[a + 1]) * cx) / area;
        const v = ((y - p[a + 1]) * bx - (x - p[a]) * by) / area;
        if (!(u > INSET && v > INSET && u + v < 1 - INSET)) continue;
        pixels.push(x + side * y);
        faces.push(at / 3);
        shares.push(u, v);
      }
    }
  }
  return { side, pixels: new Uint32Array(pixels), faces: new Int32Array(faces), shares: new Float32Array(shares) };
}

/** Gives every clear texel the colour of the nearest painted one, so that no mip level blends in a stranger. */
function fillGutters(colors: Uint32Array, side: number): void {
  const queue = new Uint32Array(colors.length);
  let count = 0;
  for (let pixel = 0; pixel < colors.length; pixel++) if (colors[pixel]) queue[count++] = pixel;
  const spread = (from: number, to: number): void => {
    if (colors[to] !== 0) return;
    colors[to] = colors[from];
    queue[count++] = to;
  };
  for (let at = 0; at < count; at++) {
    const pixel = queue[at];
    if (pixel % side > 0) spread(pixel, pixel - 1);
    if (pixel % side < side - 1) spread(pixel, pixel + 1);
    if (pixel >= side) spread(pixel, pixel - side);
    if (pixel + side < colors.length) spread(pixel, pixel + side);
  }
}

/** An opaque picture from three values for each texel, from 0 to 1. */
export function paintTexels({ side, pixels }: Texels, values: Float32Array): RgbaImage {
  const bytes = new Uint8ClampedArray(4 * side * side);
  for (let texel = 0; texel < pixels.length; texel++) {
    for (let channel = 0; channel < 3; channel++)
      bytes[4 * pixels[texel] + channel] = 255 * values[3 * texel + channel];
    bytes[4 * pixels[texel] + 3] = 255;
  }
  fillGutters(new Uint32Array(bytes.buffer), side);
  return { width: side, height: side, pixels: new Uint8Array(bytes.buffer) };
}
