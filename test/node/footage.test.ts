import { readFileSync, writeFileSync } from 'node:fs';
import {
  BufferTarget,
  EncodedPacket,
  EncodedVideoPacketSource,
  MovOutputFormat,
  Mp4OutputFormat,
  Output,
  WebMOutputFormat,
} from 'mediabunny';
import { expect, test } from 'vitest';
import { range } from '../../src/math/scalar.js';
import { openFootage } from '../../src/node/footage.js';
import { workspace } from '../support/cli.js';

const { path } = workspace();
const [WIDTH, HEIGHT] = [96, 64];
/** Seconds, at a rate that varies. */
const TIMES = range(30).map((frame) => (frame < 20 ? frame / 50 : 0.4 + (frame - 20) / 10));

/** Each frame is a grey that tells its number, with a white corner at its top left. */
async function writeVideo(name: string, format, kind: 'avc' | 'vp9', metadata = {}, start = 0) {
  const { VideoEncoder, VideoFrame } = await import('@napi-rs/webcodecs');
  const output = new Output({ format, target: new BufferTarget() });
  const source = new EncodedVideoPacketSource(kind);
  output.addVideoTrack(source, metadata);
  await output.start();
  const chunks = [];
  const encoder = new VideoEncoder({ output: (chunk, meta) => chunks.push([chunk, meta]), error: expect.unreachable });
  encoder.configure({
    codec: kind === 'avc' ? 'avc1.640034' : 'vp09.00.10.08',
    width: WIDTH,
    height: HEIGHT,
    bitrate: 2e6,
    avc: { format: 'avc' },
  });
  for (const [frame, time] of TIMES.entries()) {
    const planes = new Uint8Array(1.5 * WIDTH * HEIGHT).fill(128).fill(30 + 5 * frame, 0, WIDTH * HEIGHT);
    for (const row of range(16)) planes.fill(235, row * WIDTH, row * WIDTH + 16);
    const picture = new VideoFrame(planes, {
      format: 'I420',
      codedWidth: WIDTH,
      codedHeight: HEIGHT,
      timestamp: Math.round(1e6 * (start + time)),
    });
    encoder.encode(picture);
    picture.close();
  }
  await encoder.flush();
  encoder.close();
  for (const [chunk, meta] of chunks) {
    const data = new Uint8Array(chunk.byteLength);
    chunk.copyTo(data);
    await source.add(new EncodedPacket(data, chunk.type, chunk.timestamp / 1e6, 0.1), meta);
  }
  await output.finalize();
  writeFileSync(path(name), new Uint8Array(output.target.buffer));
  return path(name);
}

async function played(file: string, rate = 1000) {
  const stills = [];
  for await (const { time, image } of (await openFootage(file)).play(rate)) {
    const { width, height, pixels } = image;
    const red = (across: number, down: number) =>
      pixels[4 * (Math.floor(down * height) * width + Math.floor(across * width))];
    const corners = {
      'top left': red(0.05, 0.05),
      'top right': red(0.95, 0.05),
      'bottom left': red(0.05, 0.95),
      'bottom right': red(0.95, 0.95),
    };
    const frame = Math.round(((red(0.5, 0.5) * 219) / 255 + 16 - 30) / 5);
    stills.push({
      time,
      frame,
      size: [width, height],
      white: Object.keys(corners).find((name) => corners[name] > 230),
    });
  }
  return stills;
}

test.each([
  ['a.mp4', Mp4OutputFormat, 'avc', 0],
  ['a.mov', MovOutputFormat, 'avc', 0],
  ['a.webm', WebMOutputFormat, 'vp9', 3],
] as const)('%s gives every frame at its own time', async (name, Format, kind, start) => {
  const file = await writeVideo(name, new Format(), kind, {}, start);
  const stills = await played(file);
  expect(stills.map(({ frame }) => frame || 0)).toEqual(range(TIMES.length));
  for (const [frame, { time }] of stills.entries()) expect(time).toBeCloseTo(TIMES[frame], 3);
  expect((await played(file, 10)).map(({ frame }) => frame || 0).slice(-8)).toEqual(range(8).map((at) => 22 + at));
  expect(await played(file, 10)).toHaveLength(14);
});

test.each([
  [90, 'top right', [HEIGHT, WIDTH]],
  [180, 'bottom right', [WIDTH, HEIGHT]],
  [270, 'bottom left', [HEIGHT, WIDTH]],
])('a rotation tag of %i degrees is obeyed', async (rotation, white, size) => {
  const file = await writeVideo(`${rotation}.mp4`, new Mp4OutputFormat(), 'avc', { rotation });
  expect((await played(file, 1))[0]).toMatchObject({ white, size });
});

test('what is no video is refused by its cause', async () => {
  const file = await writeVideo('whole.mp4', new Mp4OutputFormat({ fastStart: false }), 'avc');
  writeFileSync(path('cut.mp4'), readFileSync(file).subarray(0, 600));
  for (const [name, format, kind] of [
    ['half.mp4', new Mp4OutputFormat({ fastStart: 'in-memory' }), 'avc'],
    ['half.webm', new WebMOutputFormat(), 'vp9'],
  ] as const) {
    const bytes = readFileSync(await writeVideo(name, format, kind));
    writeFileSync(path(name), bytes.subarray(0, 0.8 * bytes.length));
    await expect(openFootage(path(name))).rejects.toThrow(/cut short of the 1.\d s that it states/);
  }
  writeFileSync(path('text.mp4'), 'This is not a video, whatever its name says.');
  await expect(openFootage(path('none.mp4'))).rejects.toThrow(/none.mp4: there is no such file/);
  await expect(openFootage(path())).rejects.toThrow(/it is a folder/);
  await expect(openFootage(path('text.mp4'))).rejects.toThrow(/text.mp4: it is not an MP4, MOV or WebM video/);
  await expect(openFootage(path('cut.mp4'))).rejects.toThrow(/cut.mp4: its video cannot be decoded .*incomplete/);
});
