// An image's size from its header, so that one which is too large is never decoded.
import { checkLimit } from '../../model/limits.js';
import { hasMagic, viewOf } from '../bytes.js';
import { imageTypeOf } from '../image-type.js';
import { isBmp } from './bmp.js';
import { hasRoomFor } from './pixels.js';
import { isTga } from './tga.js';

type Size = [width: number, height: number];

/** All that is read lies in this many bytes, but for a JPEG's frame. */
const HEADER_BYTES = 30;
/** The markers among those that start a JPEG's frame which do something else. */
const NOT_FRAMES = [0xc4, 0xc8, 0xcc];

function jpegSize(view: DataView): Size | undefined {
  for (let at = 2; at + 9 <= view.byteLength; ) {
    const marker = view.getUint8(at + 1);
    // Decoders pass over padding, stray bytes, and the markers that have no length.
    if (view.getUint8(at) !== 0xff || marker === 0xff || marker <= 1 || (marker >= 0xd0 && marker <= 0xd9)) at++;
    else if (marker >> 4 === 0xc && !NOT_FRAMES.includes(marker))
      return [view.getUint16(at + 7), view.getUint16(at + 5)];
    else at += 2 + view.getUint16(at + 2);
  }
  return undefined;
}

function webpSize(bytes: Uint8Array, view: DataView): Size {
  const bits = (at: number, skipped: number, count: number): number =>
    (view.getUint32(at, true) >>> skipped) % 2 ** count;
  if (hasMagic(bytes, 'VP8X', 12)) return [1 + bits(24, 0, 24), 1 + bits(26, 8, 24)];
  if (hasMagic(bytes, 'VP8L', 12)) return [1 + bits(21, 0, 14), 1 + bits(21, 14, 14)];
  return [bits(26, 0, 14), bits(26, 16, 14)];
}

/** Undefined for an image that is never decoded, or whose header is damaged. */
function sizeOf(bytes: Uint8Array): Size | undefined {
  if (bytes.length < HEADER_BYTES) return undefined;
  const [type, view] = [imageTypeOf(bytes), viewOf(bytes)];
  if (type === 'image/png') return hasMagic(bytes, 'IHDR', 12) ? [view.getUint32(16), view.getUint32(20)] : undefined;
  if (type === 'image/jpeg') return jpegSize(view);
  if (type === 'image/webp') return webpSize(bytes, view);
  if (type || !(isBmp(bytes) || isTga(bytes))) return undefined;
  const size: Size = isBmp(bytes)
    ? [view.getInt32(18, true), Math.abs(view.getInt32(22, true))]
    : [view.getUint16(12, true), view.getUint16(14, true)];
  return hasRoomFor(...size, bytes) ? size : undefined;
}

/** How many pixels an image states. One with too long a side is an `InputError` about `subject`. */
export function checkedPixels(bytes: Uint8Array, subject: string): number {
  const [width, height] = sizeOf(bytes) ?? [0, 0];
  checkLimit('imageSide', Math.max(width, height), subject);
  return width * height;
}
