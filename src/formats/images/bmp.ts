// Windows bitmaps with a BITMAPINFOHEADER or a later one: 1 to 32 bits a pixel, with a palette or bit fields.
import { InputError } from '../../model/errors.js';
import type { RgbaImage } from '../../model/material.js';
import { hasMagic } from '../bytes.js';
import { BGR, BGR_555, BGRA, checkSize, type Masks, readPacked, unpackImage } from './pixels.js';

const FILE_HEADER_BYTES = 14;
const INFO_HEADER_BYTES = 40;
/** From this size on, a header has a mask for alpha. */
const ALPHA_HEADER_BYTES = 56;
const [PLAIN, RUNS_OF_BYTES, BIT_FIELDS] = [0, 1, 3];
const DEPTHS = [1, 4, 8, 16, 24, 32];
/** In run-length data, what a zero count means, by the byte that follows. Any higher byte counts plain pixels. */
const [END_OF_ROW, END_OF_IMAGE, JUMP] = [0, 1, 2];

export function isBmp(bytes: Uint8Array): boolean {
  return hasMagic(bytes, 'BM');
}

/** Expands run-length encoded palette indices into rows of `stride` bytes. */
function expandRuns(data: Uint8Array, stride: number, height: number): Uint8Array {
  const rows = new Uint8Array(stride * height);
  for (let at = 0, x = 0, y = 0; y < height; ) {
    const [count, value] = [readPacked(data, at++, 1), readPacked(data, at++, 1)];
    if (count > 0) {
      rows.fill(value, y * stride + x, y * stride + x + count);
      x += count;
    } else if (value === END_OF_IMAGE) break;
    else if (value === END_OF_ROW) [x, y] = [0, y + 1];
    else if (value === JUMP) [x, y] = [x + data[at++], y + data[at++]];
    else {
      for (let pixel = 0; pixel < value; pixel++) rows[y * stride + x++] = data[at++];
      at += value % 2;
    }
  }
  return rows;
}

export function decodeBmp(bytes: Uint8Array): RgbaImage {
  const word = (at: number): number => readPacked(bytes, at, 4);
  const [start, headerBytes, width, signedHeight, compression] = [10, 14, 18, 22, 30].map(word);
  const [depth, height] = [readPacked(bytes, 28, 2), Math.abs(signedHeight)];
  if (
    headerBytes < INFO_HEADER_BYTES ||
    !DEPTHS.includes(depth) ||
    ![PLAIN, RUNS_OF_BYTES, BIT_FIELDS].includes(compression)
  )
    throw new InputError('is a kind of BMP that is not read');
  checkSize(width, height, bytes);
  const fields = (): Masks => [word(54), word(58), word(62), headerBytes >= ALPHA_HEADER_BYTES ? word(66) : 0];
  const masks = compression === BIT_FIELDS ? fields() : depth === 16 ? BGR_555 : depth === 32 ? BGRA : BGR;
  const stride = 4 * Math.ceil((width * depth) / 32);
  const data = bytes.subarray(start >>> 0);
  const rows = compression === RUNS_OF_BYTES ? expandRuns(data, stride, height) : data;
  return unpackImage(width, height, masks, (x, y) => {
    const [row, bit] = [stride * (signedHeight < 0 ? y : height - 1 - y), x * depth];
    const packed = readPacked(rows, row + (bit >> 3), Math.ceil(depth / 8));
    if (depth > 8) return packed;
    const entry = (packed >> (8 - depth - (bit % 8))) & (2 ** depth - 1);
    return word(FILE_HEADER_BYTES + headerBytes + 4 * entry);
  });
}
