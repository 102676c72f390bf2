// Reading a texture between its texels.
import { clamp } from '../../math/scalar.js';
import type { RgbaImage } from '../../model/material.js';
import type { Coverage } from '../projection.js';

/** The four texels round a place, and their weights. One is reused for many places. */
export class Lookup {
  readonly texels = new Uint32Array(4);
  readonly weights = new Float32Array(4);

  constructor(private readonly texture: RgbaImage) {}

  moveTo(u: number, v: number): this {
    const { texels, weights } = this;
    const { width, height } = this.texture;
    const x = clamp(u * width - 0.5, 0, width - 1);
    const y = clamp(v * height - 0.5, 0, height - 1);
    const across = x - Math.floor(x);
    const down = y - Math.floor(y);
    for (let corner = 0; corner < 4; corner++) {
      const isRight = corner & 1;
      const isLower = corner & 2;
      texels[corner] = (isLower ? Math.ceil(y) : Math.floor(y)) * width + (isRight ? Math.ceil(x) : Math.floor(x));
      weights[corner] = (isRight ? across : 1 - across) * (isLower ? down : 1 - down);
    }
    return this;
  }

  /** To what a covered pixel shows, by coordinates given for each corner of each face. */
  moveUnder({ faces, shares }: Coverage, pixel: number, uvs: Float32Array): this {
    const at = 6 * faces[pixel];
    const second = shares[2 * pixel];
    const third = shares[2 * pixel + 1];
    const first = 1 - second - third;
    return this.moveTo(
      first * uvs[at] + second * uvs[at + 2] + third * uvs[at + 4],
      first * uvs[at + 1] + second * uvs[at + 3] + third * uvs[at + 5],
    );
  }

  /** Writes the colour here to a pixel, opaque. */
  paint(pixels: Uint8Array, pixel: number): void {
    for (let channel = 0; channel < 3; channel++) {
      let level = 0;
      for (let corner = 0; corner < 4; corner++)
        level += this.weights[corner] * this.texture.pixels[4 * this.texels[corner] + channel];
      pixels[4 * pixel + channel] = Math.round(level);
    }
    pixels[4 * pixel + 3] = 255;
  }
}

export function squareTexture(texture: RgbaImage, side: number): RgbaImage {
  if (texture.width === side && texture.height === side) return texture;
  const pixels = new Uint8Array(4 * side * side);
  const lookup = new Lookup(texture);
  for (let y = 0; y < side; y++)
    for (let x = 0; x < side; x++) lookup.moveTo((x + 0.5) / side, (y + 0.5) / side).paint(pixels, y * side + x);
  return { width: side, height: side, pixels };
}
