// A square of a picture as a network's input.
import { clamp } from '../math/scalar.js';
import type { RgbaImage } from '../model/material.js';

/** A square of a picture, by its centre, in pixels. */
export interface Crop {
  x: number;
  y: number;
  side: number;
  /** Radians by which it is turned clockwise. */
  angle?: number;
}

/** What shows through a clear pixel: a light grey, against which both white and dark figures stand out. */
const BEHIND = 0.8;
/** The most samples along each side of one input pixel. */
const MOST_TAPS = 4;

/** The picture's point at a place in a crop, which runs from 0 to 1 across and down. */
export function pointInCrop({ x, y, side, angle = 0 }: Crop, across: number, down: number): [number, number] {
  const [u, v] = [(across - 0.5) * side, (down - 0.5) * side];
  return [x + u * Math.cos(angle) - v * Math.sin(angle), y + u * Math.sin(angle) + v * Math.cos(angle)];
}

/** RGB rows from 0 to 1. Past the picture, its edge is repeated. */
export function cropPixels({ width, height, pixels }: RgbaImage, crop: Crop, inputSide: number): Float32Array {
  const input = new Float32Array(3 * inputSide ** 2);
  const taps = clamp(Math.round(crop.side / inputSide / 2), 1, MOST_TAPS);
  const steps = taps * inputSide;
  const [left, top] = pointInCrop(crop, 0.5 / steps, 0.5 / steps);
  const [cosine, sine] = [Math.cos(crop.angle ?? 0), Math.sin(crop.angle ?? 0)].map(
    (part) => (part * crop.side) / steps,
  );
  const [lastColumn, lastRow] = [width - 1.001, height - 1.001];
  const weight = 1 / (255 * 255 * taps * taps);
  for (let down = 0; down < steps; down++) {
    const line = ((down / taps) | 0) * inputSide;
    for (let across = 0; across < steps; across++) {
      const column = clamp(left + across * cosine - down * sine - 0.5, 0, lastColumn);
      const row = clamp(top + across * sine + down * cosine - 0.5, 0, lastRow);
      const u = column - (column | 0);
      const v = row - (row | 0);
      const upper = 4 * ((row | 0) * width + (column | 0));
      const lower = upper + 4 * width;
      // Each corner's share, times its opacity.
      const a = (1 - u) * (1 - v) * pixels[upper + 3];
      const b = u * (1 - v) * pixels[upper + 7];
      const c = (1 - u) * v * pixels[lower + 3];
      const d = u * v * pixels[lower + 7];
      const behind = (255 - a - b - c - d) * 255 * BEHIND;
      const to = 3 * (line + ((across / taps) | 0));
      for (let channel = 0; channel < 3; channel++) {
        const above = a * pixels[upper + channel] + b * pixels[upper + 4 + channel];
        const below = c * pixels[lower + channel] + d * pixels[lower + 4 + channel];
        input[to + channel] += weight * (above + below + behind);
      }
    }
  }
  return input;
}
