// A capture's views in one file: each deflated, and then a table of where they lie. Any one is read on its own.

import { closeSync, openSync, readSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Take, View } from '../dynamics/capture.js';
import type { ReadAt } from '../formats/avi.js';
import { hasMagic } from '../formats/bytes.js';
import { COPY_AGAIN } from '../formats/format.js';
import { InputError } from '../model/errors.js';
import { LIMITS } from '../model/limits.js';
import { plainFileSize, unreadable } from './read.js';

export interface OpenFile {
  size: number;
  read: ReadAt;
  close(): void;
}

export interface ViewFile {
  view(slot: number): View;
  close(): void;
}

/** Ends the file, and holds its version. */
const MARK = 'RWVIEWS1';
/** 64-bit floats for each view: offset, length, left, top, width and height. */
const FIELDS = 6;

export function openFile(path: string): OpenFile {
  const size = plainFileSize(path);
  try {
    const file = openSync(path, 'r');
    const read: ReadAt = (offset, length) => {
      const bytes = new Uint8Array(length);
      return bytes.subarray(0, readSync(file, bytes, 0, length, offset));
    };
    let isOpen = true;
    const close = (): void => {
      if (isOpen) closeSync(file);
      isOpen = false;
    };
    return { size, read, close };
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** The views are numbered take by take, frame by frame and camera by camera. */
export function slotsOf(
  takes: readonly Take[],
  cameras: number,
): { count: number; slotOf(take: number, frame: number, camera: number): number } {
  const firsts = [0];
  for (const { poses } of takes) firsts.push(firsts[firsts.length - 1] + poses.length);
  return {
    count: firsts[takes.length] * cameras,
    slotOf(take, frame, camera) {
      if (!takes[take]?.poses[frame] || !(camera >= 0 && camera < cameras))
        throw new RangeError(`there is no frame ${frame} of take ${take} from camera ${camera}`);
      return (firsts[take] + frame) * cameras + camera;
    },
  };
}

/** Writes `count` views as they come, in any order. */
export async function writeViews(
  path: string,
  count: number,
  views: Iterable<[number, View]> | AsyncIterable<[number, View]>,
  signal?: AbortSignal,
): Promise<void> {
  const [file, table] = [await open(path, 'w'), new Float64Array(FIELDS * count)];
  try {
    let offset = 0;
    for await (const [slot, { left, top, width, height, pixels }] of views) {
      signal?.throwIfAborted();
      const packed = deflateRawSync(pixels, { level: 1 });
      table.set([offset, packed.length, left, top, width, height], FIELDS * slot);
      await file.writeFile(packed);
      offset += packed.length;
    }
    await file.writeFile(new Uint8Array(table.buffer));
    await file.writeFile(MARK);
  } finally {
    await file.close();
  }
}

export function openViews(path: string, count: number): ViewFile {
  const file = openFile(path);
  const damaged = (): InputError =>
    new InputError(`${path}: it is damaged, cut short or another capture's; ${COPY_AGAIN}`);
  const bytes = 8 * FIELDS * count;
  const start = file.size - MARK.length - bytes;
  const isMarked = start >= 0 && hasMagic(file.read(start + bytes, MARK.length), MARK);
  const table = new Float64Array(isMarked ? file.read(start, bytes).buffer : new ArrayBuffer(0));
  const isWhole = isMarked && table.every((value) => Number.isSafeInteger(value) && value >= 0);
  if (!isWhole || table.reduce((total, value, at) => total + (at % FIELDS === 1 ? value : 0), 0) !== start) {
    file.close();
    throw damaged();
  }
  const unpack = (offset: number, length: number, size: number): Uint8Array => {
    const packed = file.read(offset, length);
    try {
      return new Uint8Array(inflateRawSync(packed, { maxOutputLength: Math.max(1, size) }));
    } catch {
      throw damaged();
    }
  };
  return {
    view(slot) {
      const [offset, length, left, top, width, height] = table.subarray(FIELDS * slot, FIELDS * (slot + 1));
      if (offset + length > start || Math.max(left + width, top + height) > LIMITS.videoSide.most) throw damaged();
      const pixels = unpack(offset, length, 4 * width * height);
      if (pixels.length !== 4 * width * height) throw damaged();
      return { left, top, width, height, pixels };
    },
    close: file.close,
  };
}
