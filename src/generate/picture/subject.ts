// The figure of a picture, brought to one size. Every length in this folder is in its pixels, unless it says otherwise.
import { clamp, median, quantile, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import { InputError } from '../../model/errors.js';
import type { RgbaImage } from '../../model/material.js';
import { ALPHA, type ColorMap, colorMapOf, resampled } from '../../vision/color-map.js';
import type { CutOut } from '../../vision/cut-out.js';
import { depthInMask } from '../../vision/distance.js';
import { type Box, blurMap, boxOf, mapOf, type PixelMap, readMap, where } from '../../vision/pixel-map.js';

export interface Subject {
  mask: PixelMap;
  /** How far each pixel lies inside the mask. */
  depth: PixelMap;
  box: Box;
  /** The same view with `detail` times as many pixels each way. */
  image: RgbaImage;
  colors: ColorMap;
  detail: number;
  /** Its pixels in one of the given picture's. */
  scale: number;
  method: CutOut['method'];
  /** Where the given picture ends. */
  frame: Box;
}

/** The figure's longer side. */
export const SIZE = 480;
const MARGIN = 60;
const DETAIL = { least: 1.5, most: 3.5 };
/** In the given picture's pixels. */
const LEAST_SIZE = 24;
/** Paper is brought to this brightness, by no more than this gain. */
const PAPER = { white: 0.86, mostGain: 2 };
/** A backdrop whose light varies by less than this was never photographed, and is as grey as its artist meant. */
const EVEN_LIGHT = 0.01;

/** A photo of a drawing has grey or yellow paper. Nothing on paper is lighter than it, which is how that is told. In place. */
function whitenPaper(colors: ColorMap, isFigure: (pixel: number) => boolean, isDrawn: boolean): boolean {
  const samples = range(colors[0].values.length >> 4).map((at) => at << 4);
  const [figure, rest] = [samples.filter(isFigure), samples.filter((pixel) => !isFigure(pixel))];
  const paper = colors.map(({ values }) => median(rest.map((pixel) => values[pixel])));
  const lightest = colors.map(({ values }) =>
    quantile(
      figure.map((pixel) => values[pixel]),
      0.99,
    ),
  );
  const isNeutral = Math.min(...paper) > 0.7 * Math.max(...paper);
  const light = rest.map((pixel) => colors[1].values[pixel]);
  if (!isDrawn && quantile(light, 0.9) - quantile(light, 0.5) < EVEN_LIGHT) return false;
  if (!isNeutral || lightest.some((value, channel) => value > 1.12 * paper[channel])) return false;
  colors.forEach(({ values }, channel) => {
    const gain = clamp(PAPER.white / paper[channel], 1, PAPER.mostGain);
    for (let pixel = 0; pixel < values.length; pixel++) values[pixel] *= gain;
  });
  return Math.min(...paper) < PAPER.white;
}

export function subjectOf(given: RgbaImage, cut: CutOut): Subject {
  const { left, top, right, bottom } = boxOf(cut.mask);
  const side = Math.max(right - left, bottom - top);
  if (side < LEAST_SIZE)
    throw new InputError(
      `its figure is only ${side} pixels across; use a picture in which it is at least ${LEAST_SIZE}`,
    );
  const scale = SIZE / side;
  const margin = MARGIN / scale;
  const view = { left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin };
  // Blurred first, so that neither a large picture's thin lines nor a small one's steps come through as noise.
  const soft = scale < 0.5 ? blurMap(cut.mask, 0.3 / scale) : cut.mask;
  const [width, height] = [view.right - view.left, view.bottom - view.top].map((length) => Math.round(length * scale));
  const mask = mapOf(width, height, (column, row) => {
    const [x, y] = [view.left + (column + 0.5) / scale, view.top + (row + 0.5) / scale];
    return Number(x > left && x < right && y > top && y < bottom && readMap(soft, x, y) > 0.45);
  });
  const detail = clamp(1 / scale, DETAIL.least, DETAIL.most);
  const image = resampled(given, view, scale * detail);
  const colors = colorMapOf(image);
  const isFigure = (pixel: number): boolean =>
    readMap(mask, (pixel % image.width) / detail, pixel / image.width / detail) > 0.5;
  const isOnPaper =
    (cut.method === 'drawing' || cut.method === 'backdrop') && whitenPaper(colors, isFigure, cut.method === 'drawing');
  const method = isOnPaper ? 'drawing' : cut.method;
  for (const { values } of colors)
    for (let pixel = 0; pixel < values.length; pixel++)
      if (!image.pixels[4 * pixel + ALPHA]) values[pixel] = PAPER.white;
  const frame = {
    left: -view.left * scale,
    top: -view.top * scale,
    right: (given.width - view.left) * scale,
    bottom: (given.height - view.top) * scale,
  };
  return { mask, depth: depthInMask(mask), box: boxOf(mask), image, colors, detail, scale, method, frame };
}

export function isOn(mask: PixelMap, [x, y]: Vec3): boolean {
  return readMap(mask, x, y) > 0.5;
}

export function pointOf({ width }: PixelMap, pixel: number): Vec3 {
  return [(pixel % width) + 0.5, Math.floor(pixel / width) + 0.5, 0];
}

/** How far a mask goes on from a point along a unit direction, up to `most`. */
export function reachOn(mask: PixelMap, [x, y]: Vec3, [dx, dy]: Vec3, most = SIZE): number {
  let reach = 0;
  while (reach < most && readMap(mask, x + (reach + 0.25) * dx, y + (reach + 0.25) * dy) > 0.5) reach += 0.5;
  return reach;
}

/** Sets the pixels of a mask that lie within a radius of a point. */
export function stamp({ width, height, values }: PixelMap, [x, y]: Vec3, radius: number): void {
  for (let row = Math.max(0, Math.ceil(y - radius - 0.5)); row < Math.min(height, y + radius - 0.5); row++) {
    const half = Math.sqrt(Math.max(0, radius ** 2 - (row + 0.5 - y) ** 2));
    const [from, to] = [x - half, x + half].map((column) => clamp(Math.round(column), 0, width));
    values.fill(1, row * width + from, row * width + to);
  }
}

/** The direction a quarter turn from one in the picture. From straight down, it is to the right. */
export function acrossOf([x, y]: Vec3): Vec3 {
  return [y, -x, 0];
}

export function without(mask: PixelMap, ...others: PixelMap[]): PixelMap {
  const values = mask.values.slice();
  for (const other of others)
    for (let pixel = 0; pixel < values.length; pixel++) if (other.values[pixel]) values[pixel] = 0;
  return { ...mask, values };
}

export function within(mask: PixelMap, { values }: PixelMap): PixelMap {
  return where(mask, (value, pixel) => value && values[pixel]);
}

export function together(mask: PixelMap, ...others: PixelMap[]): PixelMap {
  const values = mask.values.slice();
  for (const other of others)
    for (let pixel = 0; pixel < values.length; pixel++) if (other.values[pixel]) values[pixel] = 1;
  return { ...mask, values };
}
