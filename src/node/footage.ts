// Plays a video file a frame at a time, without ever holding it whole.

import { open } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { VideoFrame } from '@napi-rs/webcodecs';
import { type Footage, type Still, thinning } from '../capture/video/footage.js';
import { InputError, messageOf } from '../model/errors.js';
import { checkLimit } from '../model/limits.js';
import type { RgbaImage } from '../model/material.js';
import {
  EncodedPacketSink,
  FilePathSource,
  Input,
  type InputVideoTrack,
  MATROSKA,
  MP4,
  QTFF,
  WEBM,
} from './bundled/mediabunny.js';
import { plainFileSize, unreadable } from './read.js';
import { loadVideoCodecs, MICROSECONDS } from './video.js';

/** Packets that may wait for the decoder. */
const MOST_QUEUED = 4;
/** Pixels along the longer side. The networks read a body at 256 and a hand at 224, so more would only cost time. */
const LONGEST_SIDE = 1920;

/** Seconds by which a frame's stamp may be off. */
const ROUNDING = 1 / MICROSECONDS;

/** A file may state a length this much greater than that of its packets, and be whole. */
const MISSING_SECONDS = 0.3;

/** How a stored frame is to be shown: turned clockwise by some degrees, then perhaps mirrored, at a size. */
interface Showing {
  rotation: number;
  flip: boolean;
  width: number;
  height: number;
}

function shown(stored: RgbaImage, { rotation, flip, width, height }: Showing): RgbaImage {
  if (!rotation && !flip && width === stored.width && height === stored.height) return stored;
  const isOnSide = rotation % 180 !== 0;
  const offsets = (count: number, alongRow: boolean, isReversed: boolean): Int32Array =>
    Int32Array.from({ length: count }, (_, at) => {
      const share = (isReversed ? count - at - 0.5 : at + 0.5) / count;
      return alongRow ? Math.floor(share * stored.width) : Math.floor(share * stored.height) * stored.width;
    });
  const columns = offsets(width, !isOnSide, (rotation === 90 || rotation === 180) !== flip);
  const rows = offsets(height, isOnSide, rotation >= 180);
  const [from, to] = [new Uint32Array(stored.pixels.buffer), new Uint32Array(width * height)];
  for (let y = 0, at = 0; y < height; y++) for (let x = 0; x < width; x++) to[at++] = from[rows[y] + columns[x]];
  return { width, height, pixels: new Uint8Array(to.buffer) };
}

async function pixelsOf(frame: VideoFrame): Promise<RgbaImage> {
  const { width, height } = frame.visibleRect ?? { width: frame.codedWidth, height: frame.codedHeight };
  const pixels = new Uint8Array(4 * width * height);
  await frame.copyTo(pixels, { format: 'RGBA' });
  return { width, height, pixels };
}

/** Each frame is closed when the next is asked for. Times are in seconds. */
async function* decoded(track: InputVideoTrack): AsyncIterable<{ frame: VideoFrame; time: number }> {
  const { EncodedVideoChunk, VideoDecoder } = await loadVideoCodecs();
  const ready: VideoFrame[] = [];
  // The decoder gives its frames in the order of showing, but stamps them in the order of their packets.
  const times: number[] = [];
  let failure: Error | undefined;
  const decoder = new VideoDecoder({
    output: (frame) => ready.push(frame),
    error: (error) => {
      failure = error;
    },
  });
  function* drain(): Iterable<{ frame: VideoFrame; time: number }> {
    if (failure) throw failure;
    for (; ready.length; ready.shift()?.close()) yield { frame: ready[0], time: times.shift() ?? 0 };
  }
  // The decoder's own threads do not keep Node alive while it waits for them.
  const keepAlive = setInterval(() => {}, 1000);
  try {
    const config = (await track.getDecoderConfig()) as Parameters<typeof decoder.configure>[0] | null;
    if (!config) throw new Error('its codec is not one that is known');
    decoder.configure({ ...config, hardwareAcceleration: 'prefer-software' });
    for await (const { type, microsecondTimestamp: timestamp, data } of new EncodedPacketSink(track).packets()) {
      if (failure) throw failure;
      times.push(timestamp / MICROSECONDS);
      times.sort((a, b) => a - b);
      decoder.decode(new EncodedVideoChunk({ type, timestamp, data }));
      while (!failure && decoder.decodeQueueSize > MOST_QUEUED) await sleep(1);
      yield* drain();
    }
    await decoder.flush();
    yield* drain();
  } finally {
    clearInterval(keepAlive);
    for (const frame of ready) frame.close();
    if (decoder.state !== 'closed') decoder.close();
  }
}

function damaged(path: string, error: unknown): unknown {
  if (error instanceof InputError) return error;
  return new InputError(`${path}: its video cannot be decoded (${messageOf(error)}); export it again as H.264`, {
    cause: error,
  });
}

function inputOf(path: string): Input {
  return new Input({ source: new FilePathSource(path), formats: [MP4, QTFF, WEBM, MATROSKA] });
}

async function trackOf(input: Input, path: string): Promise<InputVideoTrack> {
  if (!(await input.canRead())) throw new InputError(`${path}: it is not an MP4, MOV or WebM video; convert it to one`);
  const track = await input.getPrimaryVideoTrack();
  if (!track) throw new InputError(`${path}: it has no video track; give one that has pictures`);
  return track;
}

async function* play(path: string, showing: Showing, start: number, rate: number): AsyncIterable<Still> {
  const input = inputOf(path);
  const isKept = thinning(rate);
  try {
    for await (const { frame, time: stamp } of decoded(await trackOf(input, path))) {
      const time = stamp - start;
      if (time > -ROUNDING && isKept(time))
        yield { time: Math.max(0, time), image: shown(await pixelsOf(frame), showing) };
    }
  } catch (error) {
    throw damaged(path, error);
  } finally {
    input.dispose();
  }
}

/** Opens an MP4, MOV or WebM. Its frames come as a player shows them, by their own times, turn and pixel shape. */
export async function openFootage(path: string): Promise<Footage> {
  plainFileSize(path);
  try {
    const file = await open(path);
    await file.read(new Uint8Array(1)).finally(() => file.close());
  } catch (error) {
    throw unreadable(path, error);
  }
  const input = inputOf(path);
  try {
    const track = await trackOf(input, path);
    const size = [await track.getDisplayWidth(), await track.getDisplayHeight()];
    checkLimit(
      'videoSide',
      Math.max(...size, await track.getCodedWidth(), await track.getCodedHeight()),
      `${path}: it`,
    );
    const [width, height] = size.map((side) => Math.round(side / Math.ceil(Math.max(...size) / LONGEST_SIDE)));
    const showing = { rotation: await track.getRotation(), flip: await track.getFlip(), width, height };
    // Frames before zero were trimmed away in an editor, and are there only for the decoder.
    const start = Math.max(0, await track.getFirstTimestamp());
    const duration = (await track.computeDuration()) - start;
    const [stated, whole] = [(await input.getDurationFromMetadata()) ?? 0, await input.computeDuration()];
    if (stated - whole > MISSING_SECONDS)
      throw new InputError(
        `${path}: it is cut short of the ${stated.toFixed(1)} s that it states; copy or export it again`,
      );
    if (!(duration > 0)) throw new InputError(`${path}: it holds no frames that can be read; copy or export it again`);
    checkLimit('clipSeconds', duration, `${path}: it`);
    return { name: path, width, height, duration, play: (rate) => play(path, showing, start, rate) };
  } catch (error) {
    throw damaged(path, error);
  } finally {
    input.dispose();
  }
}
