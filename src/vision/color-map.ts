// A picture as one map for each of red, green and blue, in sRGB from 0 to 1.
import { clamp } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import type { RgbaImage } from '../model/material.js';
import { type Box, blurMap, mapOf, type PixelMap, readMap } from './pixel-map.js';

export type ColorMap = readonly PixelMap[];

export const ALPHA = 3;
const MOST_TAPS = 6;

export function channelOf({ width, height, pixels }: RgbaImage, channel: number): PixelMap {
  return mapOf(width, height, (_x, _y, pixel) => pixels[4 * pixel + channel] / 255);
}

export function colorMapOf(image: RgbaImage): ColorMap {
  return [0, 1, 2].map((channel) => channelOf(image, channel));
}

export function colorAt([red, green, blue]: ColorMap, pixel: number): Vec3 {
  return [red.values[pixel], green.values[pixel], blue.values[pixel]];
}

export function readColor([red, green, blue]: ColorMap, x: number, y: number): Vec3 {
  return [readMap(red, x, y), readMap(green, x, y), readMap(blue, x, y)];
}

/** How far a pixel's colour lies from another's, in the same map unless a second is given. */
export function colorGap(colors: ColorMap, pixel: number, otherPixel: number, others = colors): number {
  let total = 0;
  for (let channel = 0; channel < 3; channel++)
    total += (colors[channel].values[pixel] - others[channel].values[otherPixel]) ** 2;
  return Math.sqrt(total);
}

/** Each pixel's weighted mean of those round it. Where nothing near has weight, it is that of `otherwise`. */
export function blurWithin(colors: ColorMap, weights: PixelMap, reach: number, otherwise = colors): ColorMap {
  const { width, height } = weights;
  const [totals, trace] = [blurMap(weights, reach).values, 1e-3];
  return colors.map(({ values }, channel) => {
    const sums = blurMap(
      { width, height, values: values.map((value, at) => value * weights.values[at]) },
      reach,
    ).values;
    return mapOf(
      width,
      height,
      (_x, _y, at) => (sums[at] + trace * otherwise[channel].values[at]) / (totals[at] + trace),
    );
  });
}

/** A box of a picture at another scale. Past the picture, its edge is repeated. */
export function resampled(image: RgbaImage, box: Box, scale: number): RgbaImage {
  const [width, height] = [box.right - box.left, box.bottom - box.top].map((side) =>
    Math.max(2, Math.round(side * scale)),
  );
  const taps = clamp(Math.ceil(1 / scale), 1, MOST_TAPS);
  const [pixels, sums] = [new Uint8ClampedArray(4 * width * height), new Float64Array(4)];
  const gather = (x: number, y: number): void => {
    const column = clamp(box.left + x / scale - 0.5, 0, image.width - 1.001);
    const row = clamp(box.top + y / scale - 0.5, 0, image.height - 1.001);
    const [u, v] = [column - (column | 0), row - (row | 0)];
    for (let corner = 0; corner < 4; corner++) {
      const at = 4 * (((row | 0) + (corner >> 1)) * image.width + (column | 0) + (corner & 1));
      // Weighted by opacity, since the colour of a clear pixel can be anything.
      const weight = (corner & 1 ? u : 1 - u) * (corner & 2 ? v : 1 - v) * image.pixels[at + ALPHA];
      for (let channel = 0; channel < 3; channel++) sums[channel] += weight * image.pixels[at + channel];
      sums[ALPHA] += weight;
    }
  };
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      sums.fill(0);
      for (let down = 0.5; down < taps; down++)
        for (let across = 0.5; across < taps; across++) gather(x + across / taps, y + down / taps);
      for (let channel = 0; channel < 3; channel++) pixels[at + channel] = sums[channel] / (sums[ALPHA] || 1);
      pixels[at + ALPHA] = sums[ALPHA] / taps ** 2;
    }
  }
  return { width, height, pixels: new Uint8Array(pixels.buffer) };
}
