import { InputError } from '../../model/errors.js';
import type { RgbaImage } from '../../model/material.js';

/** A run of TGA or BMP holds no more than this many pixels for each of its bytes. */
const MOST_PIXELS_A_BYTE = 128;

/** Which bits of a little-endian pixel hold red, green, blue and alpha. A channel without bits is full. */
export type Masks = readonly [number, number, number, number];

export const BGR_555: Masks = [0x7c00, 0x3e0, 0x1f, 0];
export const BGR: Masks = [0xff0000, 0xff00, 0xff, 0];
export const BGRA: Masks = [0xff0000, 0xff00, 0xff, 0xff000000];

export function hasRoomFor(width: number, height: number, file: Uint8Array): boolean {
  return Math.min(width, height) > 0 && width * height <= MOST_PIXELS_A_BYTE * file.length;
}

export function checkSize(width: number, height: number, file: Uint8Array): void {
  if (!hasRoomFor(width, height, file)) throw new InputError(`claims to be ${width} by ${height} pixels`);
}

/** The little-endian number in some bytes. */
export function readPacked(bytes: Uint8Array, at: number, size: number): number {
  if (at + size > bytes.length) throw new InputError('is cut short');
  let value = 0;
  for (let byte = 0; byte < size; byte++) value |= bytes[at + byte] << (8 * byte);
  return value;
}

/** An image from a function that gives each packed pixel, with rows counted from the top. */
export function unpackImage(
  width: number,
  height: number,
  masks: Masks,
  pixelAt: (x: number, y: number) => number,
): RgbaImage {
  const pixels = new Uint8Array(4 * width * height).fill(255);
  const scales = masks.map((mask) => 255 / (mask >>> 0));
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      const packed = pixelAt(x, y);
      for (let channel = 0; channel < 4; channel++)
        if (masks[channel]) pixels[at + channel] = Math.round(((packed & masks[channel]) >>> 0) * scales[channel]);
    }
  }
  // Many programs write 32 bits a pixel and leave the fourth byte at zero.
  if (!pixels.some((value, at) => at % 4 === 3 && value > 0))
    for (let at = 3; at < pixels.length; at += 4) pixels[at] = 255;
  return { width, height, pixels };
}
