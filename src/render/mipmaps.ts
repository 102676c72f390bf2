import type { Pointer } from '../kernels/kernel.js';
import type { RgbaImage } from '../model/material.js';
import { createRasterKernel, type RasterKernel } from './raster-kernel.js';

/** An image at every size down to one texel, as the kernel's textures take it. */
export interface MipChain {
  levels: Pointer;
  levelCount: number;
}

interface Level {
  texels: Pointer;
  width: number;
  height: number;
}

/** The image, and its halves until neither side exceeds `lastSide`. */
function putLevels(kernel: RasterKernel, image: RgbaImage, lastSide: number): Level[] {
  let level: Level = { texels: kernel.put(image.pixels), width: image.width, height: image.height };
  const levels = [level];
  while (Math.max(level.width, level.height) > lastSide) {
    const [width, height] = [Math.ceil(level.width / 2), Math.ceil(level.height / 2)];
    const texels = kernel.allocate(4 * width * height);
    kernel.call.halveImage(level.texels, level.width, level.height, texels);
    level = { texels, width, height };
    levels.push(level);
  }
  return levels;
}

export function putMipChain(kernel: RasterKernel, image: RgbaImage): MipChain {
  const levels = putLevels(kernel, image, 1);
  const table = Uint32Array.from(levels.flatMap(({ texels, width, height }) => [texels, width, height, 0]));
  return { levels: kernel.put(table), levelCount: levels.length };
}

/** Halves an image until neither side exceeds `maxSide`. */
export function shrinkImage(image: RgbaImage, maxSide: number): RgbaImage {
  if (Math.max(image.width, image.height) <= maxSide) return image;
  const kernel = createRasterKernel();
  const [{ texels, width, height }] = putLevels(kernel, image, maxSide).slice(-1);
  return { width, height, pixels: kernel.view(Uint8Array, texels, 4 * width * height).slice() };
}
