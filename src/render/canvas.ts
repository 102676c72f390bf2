// Anti-aliased flat drawing on opaque images. Coordinates are pixels from the top left corner.
import { clamp } from '../math/scalar.js';
import type { RgbaImage } from '../model/material.js';

/** sRGB bytes. */
export type Ink = readonly [number, number, number];
export type Point = readonly [number, number];

/** A line with round ends, whose radius may taper. With both ends at one point it is a disc. */
export interface Stroke {
  from: Point;
  to: Point;
  radius: number;
  endRadius?: number;
}

/** One opaque pixel, seen in two ways. It is kept, because a wall is filled row by row. */
const INK_BYTES = Uint8Array.of(0, 0, 0, 255);
const INK_WORD = new Uint32Array(INK_BYTES.buffer);

export function createImage(width: number, height: number, ink: Ink): RgbaImage {
  const image = { width, height, pixels: new Uint8Array(4 * width * height) };
  fillRows(image, 0, height, ink);
  return image;
}

/** Paints the rows from `top` up to, and without, `bottom`. */
export function fillRows({ width, pixels }: RgbaImage, top: number, bottom: number, ink: Ink): void {
  INK_BYTES[0] = Math.round(ink[0]);
  INK_BYTES[1] = Math.round(ink[1]);
  INK_BYTES[2] = Math.round(ink[2]);
  new Uint32Array(pixels.buffer, pixels.byteOffset, pixels.length / 4).fill(INK_WORD[0], top * width, bottom * width);
}

export function blendPixel({ width, pixels }: RgbaImage, x: number, y: number, ink: Ink, opacity: number): void {
  const at = 4 * (y * width + x);
  pixels[at] += (ink[0] - pixels[at]) * opacity + 0.5;
  pixels[at + 1] += (ink[1] - pixels[at + 1]) * opacity + 0.5;
  pixels[at + 2] += (ink[2] - pixels[at + 2]) * opacity + 0.5;
}

/** Copies `source`, which must fit, with its top left corner at whole pixels (x, y). */
export function paste(image: RgbaImage, source: RgbaImage, x: number, y: number): void {
  const rowBytes = 4 * source.width;
  for (let row = 0; row < source.height; row++) {
    image.pixels.set(source.pixels.subarray(row * rowBytes, (row + 1) * rowBytes), 4 * ((y + row) * image.width + x));
  }
}

/** A copy of a rectangle of whole pixels, which must lie within the image. */
export function crop(image: RgbaImage, x: number, y: number, width: number, height: number): RgbaImage {
  const pixels = new Uint8Array(4 * width * height);
  for (let row = 0; row < height; row++) {
    const start = 4 * ((y + row) * image.width + x);
    pixels.set(image.pixels.subarray(start, start + 4 * width), 4 * row * width);
  }
  return { width, height, pixels };
}

interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** The whole pixels of an image that a stroke can touch. */
function boxOf({ width, height }: RgbaImage, { from, to, radius, endRadius = radius }: Stroke): Box {
  const reach = Math.max(radius, endRadius) + 0.5;
  return {
    left: clamp(Math.floor(Math.min(from[0], to[0]) - reach), 0, width),
    top: clamp(Math.floor(Math.min(from[1], to[1]) - reach), 0, height),
    right: clamp(Math.ceil(Math.max(from[0], to[0]) + reach), 0, width),
    bottom: clamp(Math.ceil(Math.max(from[1], to[1]) + reach), 0, height),
  };
}

function coverageAt({ from, to, radius, endRadius = radius }: Stroke, x: number, y: number): number {
  const alongX = to[0] - from[0];
  const alongY = to[1] - from[1];
  const offsetX = x + 0.5 - from[0];
  const offsetY = y + 0.5 - from[1];
  const share = clamp((offsetX * alongX + offsetY * alongY) / (alongX * alongX + alongY * alongY || 1), 0, 1);
  const distance = Math.sqrt((offsetX - share * alongX) ** 2 + (offsetY - share * alongY) ** 2);
  return clamp(radius + (endRadius - radius) * share + 0.5 - distance, 0, 1);
}

/** Draws strokes as one shape, so that their joins are no darker than the rest. */
export function drawStrokes(image: RgbaImage, strokes: readonly Stroke[], ink: Ink, opacity = 1): void {
  const coverage = new Map<number, number>();
  for (const stroke of strokes) {
    const { left, top, right, bottom } = boxOf(image, stroke);
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const covered = coverageAt(stroke, x, y);
        const pixel = y * image.width + x;
        if (covered > 0 && covered > (coverage.get(pixel) ?? 0)) coverage.set(pixel, covered);
      }
    }
  }
  coverage.forEach((covered, pixel) => {
    blendPixel(image, pixel % image.width, Math.floor(pixel / image.width), ink, covered * opacity);
  });
}
