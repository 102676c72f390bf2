import type { EncodedImage, RgbaImage } from './material.js';

/** Image files to pixels and back. Each platform supplies its own, so that the library needs no file system. */
export interface ImageCodecs {
  /** Reads a PNG, JPEG or WebP image, whatever type it claims. Anything else, or a damaged one, is an `InputError`. */
  decode(image: EncodedImage): Promise<RgbaImage>;
  encodePng(image: RgbaImage): Promise<Uint8Array>;
}
