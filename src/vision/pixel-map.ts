// One number for each pixel: masks, distances and heights. A pixel's centre is at half past its column and row.
import { clamp } from '../math/scalar.js';

export interface PixelMap {
  width: number;
  height: number;
  /** Top row first. In a mask, 1 is inside and 0 is outside. */
  values: Float32Array;
}

export function mapOf(
  width: number,
  height: number,
  valueAt: (x: number, y: number, pixel: number) => number,
): PixelMap {
  const values = new Float32Array(width * height);
  for (let y = 0, pixel = 0; y < height; y++)
    for (let x = 0; x < width; x++, pixel++) values[pixel] = valueAt(x, y, pixel);
  return { width, height, values };
}

/** The mask of the pixels that pass a test. */
export function where({ width, height, values }: PixelMap, test: (value: number, pixel: number) => unknown): PixelMap {
  const passed = new Float32Array(values.length);
  for (let pixel = 0; pixel < values.length; pixel++) if (test(values[pixel], pixel)) passed[pixel] = 1;
  return { width, height, values: passed };
}

/** Between pixels it blends, and past the edge it holds. */
export function readMap({ width, height, values }: PixelMap, x: number, y: number): number {
  const column = clamp(x - 0.5, 0, width - 1.001);
  const row = clamp(y - 0.5, 0, height - 1.001);
  const at = (row | 0) * width + (column | 0);
  const u = column - (column | 0);
  const upper = values[at] + u * (values[at + 1] - values[at]);
  const lower = values[at + width] + u * (values[at + width + 1] - values[at + width]);
  return upper + (row - (row | 0)) * (lower - upper);
}

export function areaOf({ values }: PixelMap): number {
  let area = 0;
  for (let pixel = 0; pixel < values.length; pixel++) area += values[pixel];
  return area;
}

/** The area that two masks share, over the area that they cover. */
export function overlapOf(a: PixelMap, b: PixelMap): number {
  const shared = areaOf(where(a, (value, pixel) => value && b.values[pixel]));
  return shared / (areaOf(a) + areaOf(b) - shared || 1);
}

export interface Box {
  left: number;
  top: number;
  /** One past the last column and row. */
  right: number;
  bottom: number;
}

export function boxOf({ width, height, values }: PixelMap): Box {
  const box = { left: width, top: height, right: 0, bottom: 0 };
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (!values[y * width + x]) continue;
      box.left = Math.min(box.left, x);
      box.right = Math.max(box.right, x + 1);
      box.top = Math.min(box.top, y);
      box.bottom = y + 1;
    }
  }
  return box;
}

/** The mean over a square that reaches `reach` pixels each way, taken twice, which is nearly a Gaussian. */
export function blurMap({ width, height, values }: PixelMap, reach: number): PixelMap {
  const half = Math.max(1, Math.round(reach));
  let from = values;
  for (let pass = 0; pass < 4; pass++) {
    const [lines, count, lineStep, step] = pass % 2 ? [width, height, 1, width] : [height, width, width, 1];
    const to = new Float32Array(from.length);
    for (let line = 0; line < lines; line++) {
      const first = line * lineStep;
      let total = 0;
      for (let at = -half; at < half; at++) total += from[first + step * clamp(at, 0, count - 1)];
      for (let at = 0; at < count; at++) {
        total += from[first + step * Math.min(at + half, count - 1)];
        to[first + step * at] = total / (2 * half + 1);
        total -= from[first + step * Math.max(at - half, 0)];
      }
    }
    from = to;
  }
  return { width, height, values: from };
}

/** Visits the four pixels that share a side with one. */
export function forNeighbours({ width, values }: PixelMap, pixel: number, visit: (neighbour: number) => void): void {
  if (pixel % width > 0) visit(pixel - 1);
  if (pixel % width < width - 1) visit(pixel + 1);
  if (pixel >= width) visit(pixel - width);
  if (pixel + width < values.length) visit(pixel + width);
}

/** The mask of all that can be reached from a mask's pixels by steps that `passes` allows. */
export function flood(seeds: PixelMap, passes: (to: number, from: number) => unknown): PixelMap {
  const values = seeds.values.slice();
  const queue = new Uint32Array(values.length);
  let [next, count] = [0, 0];
  for (let pixel = 0; pixel < values.length; pixel++) if (values[pixel]) queue[count++] = pixel;
  const visit = (to: number): void => {
    if (values[to] || !passes(to, queue[next])) return;
    values[to] = 1;
    queue[count++] = to;
  };
  for (; next < count; next++) forNeighbours(seeds, queue[next], visit);
  return { ...seeds, values };
}

/** The pixels of each connected piece of a mask, largest first. */
export function piecesOf(mask: PixelMap): number[][] {
  const left = mask.values.slice();
  const pieces: number[][] = [];
  for (let start = 0; start < left.length; start++) {
    if (!left[start]) continue;
    const piece: number[] = [];
    const take = (pixel: number): void => {
      if (left[pixel]) piece.push(pixel);
      left[pixel] = 0;
    };
    take(start);
    for (let at = 0; at < piece.length; at++) forNeighbours(mask, piece[at], take);
    pieces.push(piece);
  }
  return pieces.sort((a, b) => b.length - a.length);
}

/** The pixels of a map that are not 0. */
export function pixelsOf({ values }: PixelMap): number[] {
  const pixels: number[] = [];
  for (let pixel = 0; pixel < values.length; pixel++) if (values[pixel]) pixels.push(pixel);
  return pixels;
}

export function maskOfPixels({ width, height }: PixelMap, pixels: readonly number[] = []): PixelMap {
  const values = new Float32Array(width * height);
  for (const pixel of pixels) values[pixel] = 1;
  return { width, height, values };
}

/** The mask of the pixels within `reach` of the picture's edge. */
export function frameOf({ width, height }: Pick<PixelMap, 'width' | 'height'>, reach = 1): PixelMap {
  return mapOf(width, height, (x, y) => Number(Math.min(x, y, width - 1 - x, height - 1 - y) < reach));
}

/** The pieces of the outside that a mask encloses. */
export function holesOf(mask: PixelMap): number[][] {
  const edge = where(frameOf(mask), (isEdge, pixel) => isEdge && !mask.values[pixel]);
  const open = flood(edge, (to) => !mask.values[to]);
  return piecesOf(where(mask, (value, pixel) => !value && !open.values[pixel]));
}
