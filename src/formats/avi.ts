// Where the frames of an AVI file lie, with OpenDML's further parts. It reads no more of the file than its headers.

import { InputError } from '../model/errors.js';
import { checkLimit } from '../model/limits.js';
import { hasMagic, viewOf } from './bytes.js';
import { COPY_AGAIN } from './format.js';

/** Gives the bytes at an offset: fewer, at the file's end. */
export type ReadAt = (offset: number, length: number) => Uint8Array;

export interface Chunk {
  offset: number;
  /** Zero for a frame that repeats the one before. */
  length: number;
}

export interface AviVideo {
  width: number;
  height: number;
  /** Frames a second. */
  rate: number;
  /** Its four letters, in upper case. */
  codec: string;
  /** What the codec needs before the first frame. */
  setup: Uint8Array;
  frames: Chunk[];
}

/** A chunk's name and length, and a list's type. */
const [HEAD, TYPE] = [8, 4];
/** The bytes of a stream's header that are read, and of a BITMAPINFOHEADER. */
const [STREAM_HEADER, BITMAP_HEADER] = [28, 40];
const DEEPEST = 8;

function lettersAt(bytes: Uint8Array, at: number): string {
  return String.fromCharCode(...bytes.subarray(at, at + 4));
}

export function isAvi(head: Uint8Array): boolean {
  return hasMagic(head, 'RIFF') && hasMagic(head, 'AVI ', HEAD);
}

/** Every chunk that is not a list, in the file's order. */
function* chunksOf(read: ReadAt, from: number, to: number, depth = 0): Iterable<Chunk & { name: string }> {
  for (let at = from; at + HEAD <= to; ) {
    const head = read(at, HEAD);
    const [name, length] = [lettersAt(head, 0), viewOf(head).getUint32(4, true)];
    // Recorders may pad the file after its last part.
    if (depth === 0 && name !== 'RIFF') return;
    if (at + HEAD + length > to || depth > DEEPEST) throw new InputError(`it is damaged or cut short; ${COPY_AGAIN}`);
    if (name === 'RIFF' || name === 'LIST') yield* chunksOf(read, at + HEAD + TYPE, at + HEAD + length, depth + 1);
    else yield { name, offset: at + HEAD, length };
    at += HEAD + length + (length % 2);
  }
}

/** The first video stream of a file of `size` bytes. */
export function readAvi(read: ReadAt, size: number): AviVideo {
  let video: Omit<AviVideo, 'frames'> | undefined;
  let [streams, rate, prefix] = [0, 0, ''];
  const frames: Chunk[] = [];
  for (const { name, offset, length } of chunksOf(read, 0, size)) {
    if (name === 'strh' && length >= STREAM_HEADER) {
      const header = read(offset, STREAM_HEADER);
      if (!prefix && hasMagic(header, 'vids')) {
        prefix = String(streams).padStart(2, '0');
        rate = viewOf(header).getUint32(24, true) / viewOf(header).getUint32(20, true);
      }
      streams++;
    } else if (name === 'strf' && prefix && !video && length >= BITMAP_HEADER) {
      const format = read(offset, length);
      const [width, height] = [4, 8].map((at) => Math.abs(viewOf(format).getInt32(at, true)));
      video = { width, height, rate, codec: lettersAt(format, 16).toUpperCase(), setup: format.slice(BITMAP_HEADER) };
    } else if (name === `${prefix}dc` || name === `${prefix}db`) frames.push({ offset, length });
  }
  if (!video || !frames.length) throw new InputError(`it holds no video frames; ${COPY_AGAIN}`);
  if (!(rate > 0 && Number.isFinite(rate))) throw new InputError(`it states no frame rate; ${COPY_AGAIN}`);
  checkLimit('videoSide', Math.max(video.width, video.height));
  return { ...video, frames };
}
