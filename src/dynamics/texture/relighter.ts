// From the network's gains and offsets to a texture, and from film back to them.
import { wasm } from '../../kernels/generated/relight.js';
import { Kernel, type Pointer } from '../../kernels/kernel.js';
import type { RgbaImage } from '../../model/material.js';
import { NO_FACE } from '../../model/mesh.js';
import type { Template, View } from '../capture.js';
import type { Coverage } from '../projection.js';
import type { Atlas } from './atlas.js';
import { pixelIn, sharedForeground } from './foreground.js';
import { RESULT_CHANNELS } from './layers.js';
import { Lookup, squareTexture } from './lookup.js';
import { tapsOf } from './taps.js';

interface RelightKernel {
  setTexture(pixels: Pointer, cells: Pointer, shares: Pointer): void;
  paint(map: Pointer, out: Pointer, count: number): void;
  compare(map: Pointer, byMap: Pointer, lookups: Pointer, count: number, cost: number): number;
}

/** Four texels, their weights, and the colour that was filmed. */
const LOOKUP_WORDS = 9;
/**
 * The weight of squared offsets and tints in the loss. Learnt cloth never lies just where the film has it, and if they
 * were free the network would hedge by painting a pattern out in its mean colour. Shade costs nothing, and sheen little.
 */
const REPAINTING_COST = 2;

export class Relighter {
  private readonly kernel = new Kernel<RelightKernel>(wasm);
  private readonly base: RgbaImage;
  private readonly map: Pointer;
  private readonly byMap: Pointer;
  private scratch = { pointer: 0, bytes: 0 };

  constructor(
    private readonly template: Template,
    atlas: Atlas,
  ) {
    const { kernel } = this;
    const mapBytes = 4 * RESULT_CHANNELS * atlas.cells.side ** 2;
    this.base = squareTexture(template.texture, atlas.texels.side);
    const { cells, shares } = tapsOf(template, atlas);
    kernel.call.setTexture(kernel.put(this.base.pixels), kernel.put(cells), kernel.put(shares));
    this.map = kernel.allocate(mapBytes);
    this.byMap = kernel.allocate(mapBytes);
  }

  paint(map: Float32Array): RgbaImage {
    const { width, height } = this.base;
    const out = this.room(4 * width * height);
    this.kernel.write(this.map, map);
    this.kernel.call.paint(this.map, out, width * height);
    return { width, height, pixels: this.kernel.view(Uint8Array, out, 4 * width * height).slice() };
  }

  /** What `compare` needs of each pixel in the eroded foreground that a drawing shares with film. */
  lookupsOf(coverage: Coverage, filmed: View): Uint32Array {
    const shared = sharedForeground(coverage, (pixel) => coverage.faces[pixel] !== NO_FACE, filmed);
    const words = new Uint32Array(LOOKUP_WORDS * shared.length);
    const [floats, bytes] = [new Float32Array(words.buffer), new Uint8Array(words.buffer)];
    const lookup = new Lookup(this.base);
    shared.forEach((pixel, at) => {
      const { texels, weights } = lookup.moveUnder(coverage, pixel, this.template.uvs);
      const [first, seen] = [LOOKUP_WORDS * at, 4 * pixelIn(filmed, coverage, pixel)];
      words.set(texels, first);
      floats.set(weights, first + 4);
      for (let channel = 0; channel < 3; channel++) bytes[4 * (first + 8) + channel] = filmed.pixels[seen + channel];
    });
    return words;
  }

  /** The L1 loss of unlit colours from 0 to 1, with the cost of repainting, and its gradient. The array is reused. */
  compare(map: Float32Array, lookups: Uint32Array): { loss: number; byMap: Float32Array } {
    const { kernel } = this;
    const pointer = this.room(lookups.byteLength);
    const byMap = kernel.view(Float32Array, this.byMap, map.length).fill(0);
    kernel.write(pointer, lookups);
    kernel.write(this.map, map);
    return {
      loss: kernel.call.compare(this.map, this.byMap, pointer, lookups.length / LOOKUP_WORDS, REPAINTING_COST),
      byMap,
    };
  }

  /** A kernel frees nothing, so this grows by doubling. */
  private room(bytes: number): Pointer {
    if (bytes > this.scratch.bytes) {
      const grown = Math.max(bytes, 2 * this.scratch.bytes);
      this.scratch = { pointer: this.kernel.allocate(grown), bytes: grown };
    }
    return this.scratch.pointer;
  }
}
