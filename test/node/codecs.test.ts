import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import * as jpeg from '@jsquash/jpeg/encode.js';
import * as webp from '@jsquash/webp/encode.js';
import { beforeAll, describe, expect, it } from 'vitest';
import { InputError } from '../../src/model/errors.js';
import { nodeCodecs } from '../../src/node/codecs.js';

const [width, height] = [32, 16];
const pixels = Uint8Array.from(
  Array.from({ length: width * height }, (_, at) => [4 * (at % width), 8 * Math.floor(at / width), 120, 255]).flat(),
);
const files = {};

async function encodeWith(codec, wasm, options) {
  await codec.init(new WebAssembly.Module(readFileSync(createRequire(import.meta.url).resolve(wasm))));
  return new Uint8Array(await codec.default({ width, height, data: pixels }, options));
}

// The declared type is wrong on purpose: the content decides.
const decode = (bytes) => nodeCodecs.decode({ name: 'cloth', mimeType: 'image/gif', bytes });

beforeAll(async () => {
  files.PNG = await nodeCodecs.encodePng({ width, height, pixels });
  files.JPEG = await encodeWith(jpeg, '@jsquash/jpeg/codec/enc/mozjpeg_enc.wasm', { quality: 98 });
  files.WebP = await encodeWith(webp, '@jsquash/webp/codec/enc/webp_enc_simd.wasm', { lossless: 1 });
});

describe.each([
  ['PNG', 0],
  ['JPEG', 6],
  ['WebP', 0],
])('%s', (format, tolerance) => {
  async function expectOriginal(bytes) {
    const image = await decode(bytes);
    expect([image.width, image.height, image.pixels.length]).toEqual([width, height, pixels.length]);
    expect(Math.max(...Array.from(pixels, (byte, at) => Math.abs(byte - image.pixels[at])))).toBeLessThanOrEqual(
      tolerance,
    );
  }

  it('is decoded from the middle of a larger buffer, twice at once', async () => {
    const view = Buffer.concat([Buffer.alloc(7), files[format], Buffer.alloc(7)]).subarray(7, -7);
    await Promise.all([expectOriginal(view), expectOriginal(view)]);
  });

  it('is refused when cut short, and harms neither the next image nor the exit code', async () => {
    const { exitCode } = process;
    const failure = await decode(files[format].subarray(0, 24)).catch((error) => error);
    expect(failure).toBeInstanceOf(InputError);
    expect(failure.message).toBe(`the image "cloth" is a damaged or unsupported ${format} file`);
    expect(process.exitCode).toBe(exitCode);
    await expectOriginal(files[format]);
  });
});

it('refuses other content', async () => {
  await expect(decode(new Uint8Array())).rejects.toThrow(
    /"cloth" \(declared as image\/gif\) is not a PNG, JPEG or WebP/,
  );
});

it('keeps alpha, and encodes only the view that it is given', async () => {
  const view = Uint8Array.of(9, 9, 9, 9, 10, 20, 30, 40, 9, 9, 9, 9).subarray(4, 8);
  const image = await decode(await nodeCodecs.encodePng({ width: 1, height: 1, pixels: view }));
  expect(Array.from(image.pixels)).toEqual([10, 20, 30, 40]);
});

it('turns a JPEG as its EXIF data says, but only when asked', async () => {
  // A big-endian TIFF block with one entry: orientation 6, a quarter turn clockwise.
  const exif = Buffer.from('ffe100224578696600004d4d002a00000008000101120003000000010006000000000000', 'hex');
  const bytes = Buffer.concat([files.JPEG.subarray(0, 2), exif, files.JPEG.subarray(2)]);
  expect(await decode(bytes)).toMatchObject({ width, height });
  const upright = await nodeCodecs.decode({ name: 'photo', mimeType: 'image/jpeg', bytes }, { upright: true });
  expect([upright.width, upright.height]).toEqual([height, width]);
  // The stored picture is greenest along its bottom row, which is now on the left.
  expect(upright.pixels[1]).toBeGreaterThan(100);
  expect(upright.pixels[0]).toBeLessThan(20);
});
