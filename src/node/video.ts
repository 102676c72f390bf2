// H.264 in an MP4 file. The encoder is an optional dependency, because its binary is large and contains x264 (GPL).

import { hasMagic, viewOf } from '../formats/bytes.js';
import { InputError, messageOf } from '../model/errors.js';
import type { RgbaImage } from '../model/material.js';
import type { Film } from '../render/film.js';
import {
  BufferTarget,
  EncodedPacket,
  EncodedVideoPacketSource,
  Mp4OutputFormat,
  Output,
} from './bundled/mediabunny.js';

/** High profile, at a level that holds 4096 pixels a side. */
const CODEC = 'avc1.640034';
const COLOR_SPACE = { primaries: 'bt709', transfer: 'bt709', matrix: 'bt709', fullRange: false } as const;
export const MICROSECONDS = 1e6;
/** Frames that may wait for the encoder, which bounds the memory of a long film. */
const MOST_QUEUED = 16;

export async function loadVideoCodecs(): Promise<typeof import('@napi-rs/webcodecs')> {
  try {
    return await import('@napi-rs/webcodecs');
  } catch (error) {
    throw new InputError(
      `MP4 and other video needs the optional package @napi-rs/webcodecs, which did not load (${messageOf(error).split('\n')[0]}); run "npm install --include=optional"`,
      { cause: error },
    );
  }
}

/** BT.709 at studio range, with colour at half the size: what every player expects. */
function toI420({ width, height, pixels }: RgbaImage): Uint8Array {
  const area = width * height;
  const planes = new Uint8ClampedArray(1.5 * area);
  const sums = new Float32Array(area / 2);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) {
      const red = pixels[4 * at];
      const blue = pixels[4 * at + 2];
      const luma = 0.2126 * red + 0.7152 * pixels[4 * at + 1] + 0.0722 * blue;
      const block = (y >> 1) * (width >> 1) + (x >> 1);
      planes[at] = 16 + (219 / 255) * luma;
      sums[block] += (blue - luma) / 1.8556;
      sums[block + area / 4] += (red - luma) / 1.5748;
    }
  }
  for (let at = 0; at < sums.length; at++) planes[area + at] = 128 + (224 / 255 / 4) * sums[at];
  return new Uint8Array(planes.buffer);
}

/** Zeroes the dates in a file's headers, in place, so that the same film gives the same bytes. */
function clearDates(bytes: Uint8Array, from = 0, to = bytes.length): void {
  for (let box = from; box < to; box += viewOf(bytes).getUint32(box) || to) {
    const is = (type: string): boolean => hasMagic(bytes, type, box + 4);
    if (['moov', 'trak', 'mdia'].some(is)) clearDates(bytes, box + 8, box + viewOf(bytes).getUint32(box));
    else if (['mvhd', 'tkhd', 'mdhd'].some(is)) bytes.fill(0, box + 12, box + (bytes[box + 8] === 1 ? 28 : 20));
    else if (is('mdat')) return;
  }
}

export async function encodeMp4({ width, height, fps, frames }: Film): Promise<Uint8Array> {
  if (width % 2 || height % 2) throw new InputError(`an MP4 needs an even width and height, not ${width} by ${height}`);
  const { VideoEncoder, VideoFrame } = await loadVideoCodecs();
  const target = new BufferTarget();
  const output = new Output({ format: new Mp4OutputFormat({ fastStart: 'in-memory' }), target });
  const source = new EncodedVideoPacketSource('avc');
  output.addVideoTrack(source, { frameRate: fps });
  await output.start();

  let written = Promise.resolve();
  let failure: Error | undefined;
  const encoder = new VideoEncoder({
    output: (chunk, metadata) => {
      const data = new Uint8Array(chunk.byteLength);
      chunk.copyTo(data);
      const packet = new EncodedPacket(data, chunk.type, chunk.timestamp / MICROSECONDS, 1 / fps);
      const config = metadata?.decoderConfig && { ...metadata.decoderConfig, colorSpace: COLOR_SPACE };
      written = written.then(() => source.add(packet, { decoderConfig: config as VideoDecoderConfig | undefined }));
    },
    error: (error) => {
      failure = error;
    },
  });
  // The encoder's own threads do not keep Node alive while it waits for them.
  const keepAlive = setInterval(() => {}, 1000);
  try {
    encoder.configure({
      codec: CODEC,
      width,
      height,
      framerate: fps,
      // A fixed quality. With a fixed rate the encoder's threads give other bytes each time.
      bitrateMode: 'quantizer',
      hardwareAcceleration: 'prefer-software',
      avc: { format: 'avc' },
    });
    let index = 0;
    for await (const image of frames) {
      const timestamp = Math.round((MICROSECONDS * index) / fps);
      const frame = new VideoFrame(toI420(image), {
        format: 'I420',
        colorSpace: COLOR_SPACE,
        codedWidth: width,
        codedHeight: height,
        timestamp,
      });
      encoder.encode(frame, { keyFrame: index++ % Math.round(2 * fps) === 0 });
      frame.close();
      while (!failure && encoder.encodeQueueSize > MOST_QUEUED) await new Promise((resolve) => setTimeout(resolve, 2));
    }
    await encoder.flush();
    if (failure) throw failure;
    await written;
    await output.finalize();
  } finally {
    clearInterval(keepAlive);
    if (encoder.state !== 'closed') encoder.close();
  }
  const bytes = new Uint8Array(target.buffer ?? []);
  clearDates(bytes);
  return bytes;
}
