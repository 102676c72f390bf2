// Truevision TGA 2.0: true colour, grey or colour-mapped, plain or run-length encoded.
import type { RgbaImage } from '../../model/material.js';
import { BGR, BGR_555, BGRA, checkSize, type Masks, readPacked, unpackImage } from './pixels.js';

const HEADER_BYTES = 18;
const [MAPPED, TRUE_COLOR, GREY] = [1, 2, 3];
/** Added to the image type. */
const RUN_LENGTH = 8;
/** Bits of the image descriptor. */
const [RIGHT_TO_LEFT, TOP_DOWN] = [0x10, 0x20];
/** The top bit of a packet's header says that one pixel repeats; the others count its pixels. */
const REPEATS = 0x80;
const COLOR_MASKS: Record<number, Masks> = { 15: BGR_555, 16: BGR_555, 24: BGR, 32: BGRA };
const GREY_MASKS: Record<number, Masks> = { 8: [0xff, 0xff, 0xff, 0], 16: [0xff, 0xff, 0xff, 0xff00] };

function masksOf(bytes: Uint8Array): Masks | undefined {
  const [hasMap, kind, mapDepth, depth] = [bytes[1], bytes[2] & ~RUN_LENGTH, bytes[7], bytes[16]];
  if (kind === MAPPED) return hasMap === 1 && depth in GREY_MASKS ? COLOR_MASKS[mapDepth] : undefined;
  return kind === TRUE_COLOR ? COLOR_MASKS[depth] : kind === GREY ? GREY_MASKS[depth] : undefined;
}

/** TGA has no signature, so this asks whether the header makes sense. */
export function isTga(bytes: Uint8Array): boolean {
  return bytes.length >= HEADER_BYTES && bytes[1] <= 1 && masksOf(bytes) !== undefined;
}

function readPixels(bytes: Uint8Array, start: number, count: number): Int32Array {
  const [size, encoded] = [Math.ceil(bytes[16] / 8), bytes[2] & RUN_LENGTH];
  const pixels = new Int32Array(count);
  for (let pixel = 0, at = start; pixel < count; ) {
    const packet = encoded ? readPacked(bytes, at++, 1) : 0;
    const end = Math.min(count, pixel + (packet & ~REPEATS) + 1);
    const step = packet & REPEATS ? 0 : size;
    for (; pixel < end; pixel++, at += step) pixels[pixel] = readPacked(bytes, at, size);
    at += size - step;
  }
  return pixels;
}

export function decodeTga(bytes: Uint8Array): RgbaImage {
  const [firstEntry, entries, width, height] = [3, 5, 12, 14].map((at) => readPacked(bytes, at, 2));
  checkSize(width, height, bytes);
  const [mapStart, entrySize, descriptor] = [HEADER_BYTES + bytes[0], Math.ceil(bytes[7] / 8), bytes[17]];
  const stored = readPixels(bytes, mapStart + bytes[1] * entries * entrySize, width * height);
  const isMapped = (bytes[2] & ~RUN_LENGTH) === MAPPED;
  return unpackImage(width, height, masksOf(bytes) ?? BGR, (x, y) => {
    const [column, row] = [descriptor & RIGHT_TO_LEFT ? width - 1 - x : x, descriptor & TOP_DOWN ? y : height - 1 - y];
    const pixel = stored[row * width + column];
    return isMapped ? readPacked(bytes, mapStart + (pixel - firstEntry) * entrySize, entrySize) : pixel;
  });
}
