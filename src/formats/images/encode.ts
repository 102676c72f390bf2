import { isInputError } from '../../model/errors.js';
import { tally } from '../../model/limits.js';
import type { EncodedImage } from '../../model/material.js';
import type { ReadContext, Refusal } from '../format.js';
import { imageTypeOf } from '../image-type.js';
import { decodeBmp, isBmp } from './bmp.js';
import { checkedPixels } from './size.js';
import { decodeTga, isTga } from './tga.js';

export interface ImageFile {
  name: string;
  /** What to call it in warnings. */
  label: string;
  bytes: Uint8Array;
}

/** Adds up the images of one model, and refuses the first that is over a limit. */
export type ImageBudget = (bytes: Uint8Array, label: string) => void;

export function imageBudget(): ImageBudget {
  const [pixels, stored] = [tally('texturePixels'), tally('unpackedBytes')];
  return (bytes, label) => {
    pixels(checkedPixels(bytes, `texture "${label}"`));
    stored(bytes.length);
  };
}

/** Why a texture was not found, to complete a sentence about it. */
export function absenceOf(refusal: Refusal | undefined): string {
  return refusal ? `${refusal.fault} (${refusal.mend})` : 'is missing';
}

/** Warns that a texture is lost. `fault` completes a sentence about it. */
export function dropTexture(label: string, fault: string, { warn }: ReadContext): undefined {
  warn(`texture "${label}" ${fault}; its materials go without it`);
  return undefined;
}

/** An image as glTF can hold it: untouched where it can be, and otherwise as a PNG. Undefined after a warning. */
export async function toGltfImage(
  file: ImageFile,
  context: ReadContext,
  budget: ImageBudget,
): Promise<EncodedImage | undefined> {
  const { name, label, bytes } = file;
  budget(bytes, label);
  const mimeType = imageTypeOf(bytes);
  if (mimeType) return { name, mimeType, bytes };
  const decode = isBmp(bytes) ? decodeBmp : isTga(bytes) ? decodeTga : undefined;
  if (!decode) return dropTexture(label, 'is not a PNG, JPEG, WebP, TGA or BMP image', context);
  if (!context.codecs) return dropTexture(label, 'cannot be converted without the `codecs` option', context);
  try {
    return { name, mimeType: 'image/png', bytes: await context.codecs.encodePng(decode(bytes)) };
  } catch (error) {
    if (!isInputError(error)) throw error;
    return dropTexture(label, error.message, context);
  }
}
