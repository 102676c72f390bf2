import { isInputError } from './errors.js';
import type { EncodedImage, RgbaImage } from './material.js';

export interface DecodeOptions {
  /** Turns a JPEG as its EXIF data says, as a photo viewer does. A texture is read as it is stored. */
  upright?: boolean;
}

/** Image files to pixels and back. Each platform supplies its own, so that the library needs no file system. */
export interface ImageCodecs {
  /** Reads a PNG, JPEG or WebP image, whatever type it claims. Anything else, or a damaged one, is an `InputError`. */
  decode(image: EncodedImage, options?: DecodeOptions): Promise<RgbaImage>;
  encodePng(image: RgbaImage): Promise<Uint8Array>;
  /** Lossy, at a quality from 0 to 100, and with its alpha whole. */
  encodeWebp(image: RgbaImage, quality: number): Promise<Uint8Array>;
}

/** The wanted images, by their indices. One that is damaged is left out, and `failures` says why. */
export async function decodeImages(
  encoded: readonly EncodedImage[],
  wanted: Iterable<number>,
  codecs: ImageCodecs,
): Promise<{ images: (RgbaImage | undefined)[]; failures: string[] }> {
  const images: (RgbaImage | undefined)[] = encoded.map(() => undefined);
  const failures: string[] = [];
  for (const index of wanted) {
    try {
      images[index] = await codecs.decode(encoded[index]);
    } catch (error) {
      if (!isInputError(error)) throw error;
      failures.push(error.message);
    }
  }
  return { images, failures };
}
