// How much of a pixel of a real frame is the actor: by a mask, against the empty studio, or against a green screen.
import { clamp, smoothstep } from '../../math/scalar.js';
import type { RgbaImage } from '../../model/material.js';

/** From 0 to 1, for the pixel whose bytes start at `at`. */
export type Key = (at: number) => number;

/** Levels of a mask within this of black or white are its codec's noise. */
const MASK_NOISE = 32;
/** In levels of 255: the distances from the empty studio's colour between which a pixel becomes the actor's. */
const DIFFERENCE = { from: 18, to: 42 };
/** A shadow leaves at least this share of the studio's brightness. */
const DARKEST_SHADOW = 0.65;
/** By what share green must exceed red and blue to be partly, and wholly, the screen. `dark` levels quiet the noise in black. */
const GREEN = { from: 0.08, to: 0.22, dark: 24 };

export function maskKey({ pixels }: RgbaImage): Key {
  return (at) => clamp((pixels[at + 1] - MASK_NOISE) / (255 - 2 * MASK_NOISE), 0, 1);
}

export function greenKey({ pixels }: RgbaImage): Key {
  return (at) => {
    const excess = (pixels[at + 1] - Math.max(pixels[at], pixels[at + 2])) / (pixels[at + 1] + GREEN.dark);
    return 1 - smoothstep(GREEN.from, GREEN.to, excess);
  };
}

export function backgroundKey({ pixels }: RgbaImage, { pixels: empty }: RgbaImage): Key {
  return (at) => {
    const red = empty[at];
    const green = empty[at + 1];
    const blue = empty[at + 2];
    const along = pixels[at] * red + pixels[at + 1] * green + pixels[at + 2] * blue;
    const shade = clamp(along / (red * red + green * green + blue * blue + 1), DARKEST_SHADOW, 1);
    const squared =
      (pixels[at] - shade * red) ** 2 + (pixels[at + 1] - shade * green) ** 2 + (pixels[at + 2] - shade * blue) ** 2;
    return smoothstep(DIFFERENCE.from, DIFFERENCE.to, Math.sqrt(squared));
  };
}
