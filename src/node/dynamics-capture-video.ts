// One camera's video, frame by frame: Motion JPEG or H.264 in an AVI, or anything that `openFootage` plays.
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { type AviVideo, isAvi, readAvi } from '../formats/avi.js';
import { InputError, isInputError, messageOf, namingFile } from '../model/errors.js';
import type { RgbaImage } from '../model/material.js';
import {
  ALL_FORMATS,
  EncodedPacket,
  EncodedVideoPacketSource,
  FilePathSource,
  FilePathTarget,
  Input,
  Mp4OutputFormat,
  Output,
} from './bundled/mediabunny.js';
import { nodeCodecs } from './codecs.js';
import { openFile } from './dynamics-capture-views.js';
import { openFootage } from './footage.js';

export interface CameraVideo {
  path: string;
  /** As it was filmed. Frames of a very large one come smaller. */
  width: number;
  height: number;
  count: number;
  /** Frames a second. */
  rate: number;
  /** Up to `count` frames from the start. `scratch` is a folder of its own to work in. */
  frames(count: number, scratch: string): AsyncIterable<RgbaImage>;
}

const MOTION_JPEG = ['MJPG', 'AVRN', 'JPEG', 'DMB1'];
const H264 = ['H264', 'X264', 'AVC1', 'DAVC'];
/** A rate at which `Footage` passes over no frame. */
const EVERY_FRAME = 1e5;
/** The type of the H.264 unit that a key frame has, and the packets after the last wanted one that its frame may need. */
const [KEY_UNIT, LOOK_AHEAD] = [5, 16];

async function* played(path: string, count: number): AsyncIterable<RgbaImage> {
  let left = count;
  for await (const { image } of (await openFootage(path)).play(EVERY_FRAME)) {
    yield image;
    if (--left === 0) return;
  }
}

async function* jpegFrames(path: string, { frames }: AviVideo, count: number): AsyncIterable<RgbaImage> {
  const file = openFile(path);
  try {
    let image: RgbaImage | undefined;
    for (const [at, { offset, length }] of frames.slice(0, count).entries()) {
      const encoded = { name: `frame ${at}`, mimeType: 'image/jpeg', bytes: file.read(offset, length) };
      if (length || !image) image = await namingFile(path, () => nodeCodecs.decode(encoded));
      yield image;
    }
  } finally {
    file.close();
  }
}

function hasKeyUnit(packet: Uint8Array): boolean {
  for (let at = packet.indexOf(1, 2); at >= 0; at = packet.indexOf(1, at + 1))
    if (packet[at - 1] === 0 && packet[at - 2] === 0 && (packet[at + 1] & 0x1f) === KEY_UNIT) return true;
  return false;
}

/** Copies the packets into an MP4, which the decoder of all other video then plays. */
async function rewrap(path: string, { frames, width, height, rate, setup }: AviVideo, copy: string): Promise<void> {
  const [file, source] = [openFile(path), new EncodedVideoPacketSource('avc')];
  const output = new Output({ format: new Mp4OutputFormat({ fastStart: false }), target: new FilePathTarget(copy) });
  // A stream that was copied from an MP4 keeps that format's record, and has no start codes.
  const hasRecord = setup[0] === 1;
  const decoderConfig = {
    codec: 'avc1.640034',
    codedWidth: width,
    codedHeight: height,
    ...(hasRecord && { description: setup }),
  };
  try {
    output.addVideoTrack(source);
    await output.start();
    for (const [at, { offset, length }] of frames.entries()) {
      const own = file.read(offset, length);
      const data = at === 0 && !hasRecord ? Buffer.concat([setup, own]) : own;
      const type = at === 0 || (!hasRecord && hasKeyUnit(own)) ? 'key' : 'delta';
      await source.add(new EncodedPacket(data, type, at / rate, 1 / rate), { decoderConfig });
    }
    await output.finalize();
  } catch (error) {
    await output.cancel();
    throw new InputError(`${path}: its H.264 cannot be read (${messageOf(error)}); convert it to MP4`, {
      cause: error,
    });
  } finally {
    file.close();
  }
}

async function* h264Frames(path: string, video: AviVideo, count: number, scratch: string): AsyncIterable<RgbaImage> {
  const copy = join(scratch, 'copy.mp4');
  try {
    await rewrap(path, { ...video, frames: video.frames.slice(0, count + LOOK_AHEAD) }, copy);
    yield* played(copy, count);
  } catch (error) {
    throw isInputError(error) ? new InputError(error.message.replace(copy, path), { cause: error }) : error;
  } finally {
    await rm(copy, { force: true });
  }
}

function aviVideo(path: string, video: AviVideo): CameraVideo {
  const { width, height, rate, codec, frames } = video;
  if (MOTION_JPEG.includes(codec))
    return { path, width, height, rate, count: frames.length, frames: (count) => jpegFrames(path, video, count) };
  if (!H264.includes(codec))
    throw new InputError(`its codec is "${codec.replaceAll('\0', '') || 'none'}"; convert it to H.264 or Motion JPEG`);
  // A writer with a finer clock than the frames fills the ticks between them with empty chunks.
  const packets = frames.filter(({ length }) => length > 0);
  const own = { ...video, frames: packets, rate: rate / Math.max(1, Math.round(frames.length / packets.length)) };
  return {
    path,
    width,
    height,
    rate: own.rate,
    count: packets.length,
    frames: (count, scratch) => h264Frames(path, own, count, scratch),
  };
}

async function otherVideo(path: string): Promise<CameraVideo> {
  await openFootage(path);
  const input = new Input({ source: new FilePathSource(path), formats: ALL_FORMATS });
  try {
    const [track] = await input.getVideoTracks();
    const { packetCount: count, averagePacketRate: rate } = await track.computePacketStats();
    const [width, height] = [await track.getDisplayWidth(), await track.getDisplayHeight()];
    return { path, width, height, count, rate, frames: (wanted) => played(path, wanted) };
  } finally {
    input.dispose();
  }
}

/** Counts its frames without decoding any. It goes by the file's content, and not its name. */
export async function openCameraVideo(path: string): Promise<CameraVideo> {
  const file = openFile(path);
  try {
    if (!isAvi(file.read(0, 12))) return await otherVideo(path);
    return await namingFile(path, () => aviVideo(path, readAvi(file.read, file.size)));
  } finally {
    file.close();
  }
}
