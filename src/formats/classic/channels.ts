// Moves grey maps into the channels in which glTF keeps them.
import type { Material, RgbaImage } from '../../model/material.js';

export const [RED, GREEN, BLUE, ALPHA] = [0, 1, 2, 3];
/** Bytes of alpha below the first count as clear, and above the second as solid. */
const [CLEAR, SOLID] = [16, 239];
/** A cut-out has half-clear pixels only along its edges: at most this share of those that show. */
const EDGE_SHARE = 0.25;
/** A tangent-space normal map is mostly (128, 128, 255), and a height map is grey. This lies between, in bytes. */
const LEAST_BLUE_LEAD = 40;

/** White, and as large as the largest of some images. */
export function blankFor(images: RgbaImage[]): RgbaImage {
  const width = Math.max(...images.map((image) => image.width));
  const height = Math.max(...images.map((image) => image.height));
  return { width, height, pixels: new Uint8Array(4 * width * height).fill(255) };
}

/** Stretches one channel of an image over a channel of another. */
export function copyChannel(source: RgbaImage, from: number, target: RgbaImage, to: number): void {
  const { width, height, pixels } = target;
  for (let y = 0; y < height; y++) {
    const row = source.width * Math.floor((y * source.height) / height);
    for (let x = 0; x < width; x++)
      pixels[4 * (y * width + x) + to] = source.pixels[4 * (row + Math.floor((x * source.width) / width)) + from];
  }
}

export function hasAlpha({ pixels }: RgbaImage): boolean {
  for (let at = ALPHA; at < pixels.length; at += 4) if (pixels[at] < 255) return true;
  return false;
}

/** Cut-outs such as hair cards are masked, which needs no sorting; only what is really see-through is blended. */
export function alphaModeOf({ pixels }: RgbaImage): Material['alphaMode'] {
  let [showing, solid] = [0, 0];
  for (let at = ALPHA; at < pixels.length; at += 4) {
    if (pixels[at] >= CLEAR) showing++;
    if (pixels[at] > SOLID) solid++;
  }
  if (solid === pixels.length / 4) return 'opaque';
  return showing - solid > EDGE_SHARE * showing ? 'blend' : 'mask';
}

export function isNormalMap({ pixels }: RgbaImage): boolean {
  let lead = 0;
  for (let at = 0; at < pixels.length; at += 4) lead += pixels[at + BLUE] - (pixels[at + RED] + pixels[at + GREEN]) / 2;
  return lead / (pixels.length / 4) > LEAST_BLUE_LEAD;
}
