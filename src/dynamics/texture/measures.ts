// How near a textured template looks to film.
import type { CalibratedCamera } from '../../model/calibration.js';
import type { RgbaImage } from '../../model/material.js';
import { NO_FACE } from '../../model/mesh.js';
import type { Template, View } from '../capture.js';
import { cover, project, type Window } from '../projection.js';
import { isForeground, pixelIn, sharedForeground } from './foreground.js';
import { Lookup } from './lookup.js';

/** The Gaussian window in pixels, and the constants for colours from 0 to 1, of Wang et al. 2004. */
const SSIM = { reach: 5, deviation: 1.5, forMeans: 0.01 ** 2, forVariances: 0.03 ** 2 };
const FALLOFF = Float64Array.from({ length: SSIM.reach + 1 }, (_, gap) => Math.exp(-0.5 * (gap / SSIM.deviation) ** 2));

/** Unlit, with one sample a pixel. Alpha is coverage. */
export function drawTextured(
  { indices, uvs }: Pick<Template, 'indices' | 'uvs'>,
  positions: Float32Array,
  texture: RgbaImage,
  camera: CalibratedCamera,
  window: Window,
): View {
  const coverage = cover(project(camera, positions), indices, window);
  const { left, top, width, height, faces } = coverage;
  const pixels = new Uint8Array(4 * faces.length);
  const lookup = new Lookup(texture);
  for (let pixel = 0; pixel < faces.length; pixel++)
    if (faces[pixel] !== NO_FACE) lookup.moveUnder(coverage, pixel, uvs).paint(pixels, pixel);
  return { left, top, width, height, pixels };
}

/** The structural similarity round one pixel of two pictures, in which a pixel that does not count is negative. */
function similarityAt(ours: Float32Array, theirs: Float32Array, { width, height }: Window, pixel: number): number {
  const [x, y] = [pixel % width, Math.floor(pixel / width)];
  let [total, ourSum, theirSum, squares, products] = [0, 0, 0, 0, 0];
  for (let row = Math.max(0, y - SSIM.reach); row <= Math.min(height - 1, y + SSIM.reach); row++) {
    for (let column = Math.max(0, x - SSIM.reach); column <= Math.min(width - 1, x + SSIM.reach); column++) {
      const our = ours[row * width + column];
      if (our < 0) continue;
      const their = theirs[row * width + column];
      const weight = FALLOFF[Math.abs(row - y)] * FALLOFF[Math.abs(column - x)];
      total += weight;
      ourSum += weight * our;
      theirSum += weight * their;
      squares += weight * (our * our + their * their);
      products += weight * our * their;
    }
  }
  const meanProduct = (ourSum * theirSum) / total ** 2;
  const meanSquares = (ourSum ** 2 + theirSum ** 2) / total ** 2;
  const brightness = (2 * meanProduct + SSIM.forMeans) / (meanSquares + SSIM.forMeans);
  const covariance = products / total - meanProduct;
  return (brightness * (2 * covariance + SSIM.forVariances)) / (squares / total - meanSquares + SSIM.forVariances);
}

/**
 * Means over red, green and blue, in sRGB from 0 to 1, on the eroded foreground that two views share. Their windows
 * may differ. Both figures are NaN where they share none.
 */
export function compareViews(drawn: View, filmed: View): { mse: number; ssim: number } {
  const shared = sharedForeground(drawn, (pixel) => isForeground(drawn, pixel), filmed);
  const [ours, theirs] = [0, 1].map(() => new Float32Array(drawn.width * drawn.height).fill(-1));
  let [squares, similarity] = [0, 0];
  for (let channel = 0; channel < 3; channel++) {
    for (const pixel of shared) {
      ours[pixel] = drawn.pixels[4 * pixel + channel] / 255;
      theirs[pixel] = filmed.pixels[4 * pixelIn(filmed, drawn, pixel) + channel] / 255;
      squares += (ours[pixel] - theirs[pixel]) ** 2;
    }
    for (const pixel of shared) similarity += similarityAt(ours, theirs, drawn, pixel);
  }
  return { mse: squares / (3 * shared.length), ssim: similarity / (3 * shared.length) };
}
