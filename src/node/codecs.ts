import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { imageTypeOf } from '../formats/image-type.js';
import { checkedPixels } from '../formats/images/size.js';
import type { DecodeOptions, ImageCodecs } from '../model/codecs.js';
import { InputError } from '../model/errors.js';
import type { EncodedImage, RgbaImage } from '../model/material.js';

type Decode = (bytes: ArrayBuffer, options?: { preserveOrientation: boolean }) => Promise<ImageData>;

/** How the Emscripten codecs start in Node. Their type declarations leave out the first argument. */
type EmscriptenInit = (module: WebAssembly.Module, options: { printErr(line: string): void }) => Promise<void>;

interface ImageFormat {
  name: string;
  mimeType: string;
  load(): Promise<Decode>;
}

function once<Value>(make: () => Promise<Value>): () => Promise<Value> {
  let made: Promise<Value> | undefined;
  return () => {
    made ??= make();
    return made;
  };
}

/** The codecs would fetch their own WebAssembly by URL, which Node cannot do for a file. */
async function compile(specifier: string): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await readFile(createRequire(import.meta.url).resolve(specifier)));
}

const loadPng = once(async () => {
  const [decoder, encoder] = await Promise.all([import('@jsquash/png/decode.js'), import('@jsquash/png/encode.js')]);
  const module = await compile('@jsquash/png/codec/pkg/squoosh_png_bg.wasm');
  await decoder.init(module);
  await encoder.init(module);
  return { decode: decoder.decode as Decode, encode: encoder.default };
});

/** A failed decode leaves an Emscripten instance dead, so each image gets a fresh one, which also frees its memory. */
function emscriptenDecoder(
  load: () => Promise<{ init: unknown; default: Decode }>,
  wasm: string,
): () => Promise<Decode> {
  return once(async () => {
    const [codec, module] = await Promise.all([load(), compile(wasm)]);
    return (bytes, options) => {
      // Not awaited: `decode` takes the instance at once, before a concurrent call can replace it.
      void (codec.init as EmscriptenInit)(module, { printErr: () => {} });
      return codec.default(bytes, options);
    };
  });
}

const FORMATS: readonly ImageFormat[] = [
  { name: 'PNG', mimeType: 'image/png', load: async () => (await loadPng()).decode },
  {
    name: 'JPEG',
    mimeType: 'image/jpeg',
    load: emscriptenDecoder(() => import('@jsquash/jpeg/decode.js'), '@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm'),
  },
  {
    name: 'WebP',
    mimeType: 'image/webp',
    load: emscriptenDecoder(() => import('@jsquash/webp/decode.js'), '@jsquash/webp/codec/dec/webp_dec.wasm'),
  },
];

async function decode(
  { name, mimeType, bytes }: EncodedImage,
  { upright = false }: DecodeOptions = {},
): Promise<RgbaImage> {
  const subject = name ? `the image "${name}"` : 'an image';
  const actualType = imageTypeOf(bytes);
  const format = FORMATS.find((candidate) => candidate.mimeType === actualType);
  if (!format)
    throw new InputError(`${subject} (${actualType ?? `declared as ${mimeType}`}) is not a PNG, JPEG or WebP file`);
  checkedPixels(bytes, subject);
  const decodeFormat = await format.load();
  // When libjpeg gives up it calls `exit`, which Emscripten records as the exit code of the whole process.
  const { exitCode } = process;
  try {
    const { width, height, data } = await decodeFormat(new Uint8Array(bytes).buffer, { preserveOrientation: upright });
    return { width, height, pixels: new Uint8Array(data.buffer, data.byteOffset, data.byteLength) };
  } catch (cause) {
    process.exitCode = exitCode;
    throw new InputError(`${subject} is a damaged or unsupported ${format.name} file`, { cause });
  }
}

async function encodePng({ width, height, pixels }: RgbaImage): Promise<Uint8Array> {
  const { encode } = await loadPng();
  // The encoder reads the whole buffer behind a view.
  const { buffer } = pixels.byteLength === pixels.buffer.byteLength ? pixels : new Uint8Array(pixels);
  return new Uint8Array(await encode({ width, height, data: new Uint8ClampedArray(buffer) } as ImageData));
}

/** Of the encoder's efforts from 0 to 6. Above this it takes twice as long to save a few per cent. */
const WEBP_EFFORT = 2;

const loadWebpEncoder = once(async () => {
  const encoder = await import('@jsquash/webp/encode.js');
  const module = await compile('@jsquash/webp/codec/enc/webp_enc_simd.wasm');
  await (encoder.init as unknown as EmscriptenInit)(module, { printErr: () => {} });
  return encoder.default;
});

async function encodeWebp({ width, height, pixels }: RgbaImage, quality: number): Promise<Uint8Array> {
  const data = new Uint8ClampedArray(pixels.buffer, pixels.byteOffset, pixels.byteLength);
  // `exact` keeps the colour under clear pixels, which an opaque material shows and mipmaps blend in.
  const options = { quality, method: WEBP_EFFORT, exact: 1 };
  return new Uint8Array(await (await loadWebpEncoder())({ width, height, data } as ImageData, options));
}

/** Codecs for Node. Each is loaded when the first image of its format arrives. */
export const nodeCodecs: ImageCodecs = { decode, encodePng, encodeWebp };
