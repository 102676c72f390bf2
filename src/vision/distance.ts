// Exact distances to a mask, by Felzenszwalb and Huttenlocher's lower envelope of parabolas (2012).
import { boxOf, mapOf, type PixelMap, where } from './pixel-map.js';

export interface Nearest extends PixelMap {
  /** For each pixel, the mask's pixel that is nearest to it. */
  sources: Int32Array;
}

/** For each pixel, the row of the nearest one of the mask in its own column, or -1. */
function nearestRows({ width, values }: PixelMap): Int32Array {
  const rows = new Int32Array(values.length);
  for (let pixel = 0; pixel < values.length; pixel++)
    rows[pixel] = values[pixel] ? Math.floor(pixel / width) : pixel < width ? -1 : rows[pixel - width];
  for (let pixel = values.length - width - 1; pixel >= 0; pixel--) {
    const row = Math.floor(pixel / width);
    const below = rows[pixel + width];
    if (rows[pixel] < 0 || Math.abs(below - row) < row - rows[pixel]) rows[pixel] = below;
  }
  return rows;
}

/** Pixels from each pixel to the mask: 0 inside it, and infinite if it is empty. */
export function distanceToMask(mask: PixelMap): Nearest {
  const { width, height } = mask;
  const rows = nearestRows(mask);
  const [values, sources] = [new Float32Array(rows.length).fill(Infinity), new Int32Array(rows.length)];
  const [columns, starts, heights] = [new Int32Array(width), new Float64Array(width), new Float64Array(width)];
  for (let y = 0; y < height; y++) {
    let last = -1;
    for (let x = 0; x < width; x++) {
      if (rows[y * width + x] < 0) continue;
      const lift = (rows[y * width + x] - y) ** 2 + x * x;
      let start = -Infinity;
      for (; last >= 0; last--) {
        start = (lift - heights[last]) / (2 * (x - columns[last]));
        if (start > starts[last]) break;
      }
      columns[++last] = x;
      starts[last] = start;
      heights[last] = lift;
    }
    for (let x = 0, at = 0; last >= 0 && x < width; x++) {
      while (at < last && starts[at + 1] < x) at++;
      const row = rows[y * width + columns[at]];
      values[y * width + x] = Math.sqrt((x - columns[at]) ** 2 + (row - y) ** 2);
      sources[y * width + x] = row * width + columns[at];
    }
  }
  return { width, height, values, sources };
}

/** Pixels from each pixel of a mask to the outside. */
export function depthInMask(mask: PixelMap): PixelMap {
  return distanceToMask(where(mask, (value) => !value));
}

/** Pixels to a mask's edge, negative inside. */
export function signedDistance(mask: PixelMap): PixelMap {
  const [outside, inside] = [distanceToMask(mask).values, depthInMask(mask).values];
  return mapOf(mask.width, mask.height, (_x, _y, at) => (mask.values[at] ? 0.5 - inside[at] : outside[at] - 0.5));
}

/** Changes a mask within its own box and a margin, which is most often a small part of it. */
function nearMask(mask: PixelMap, margin: number, change: (part: PixelMap) => PixelMap): PixelMap {
  const [box, values] = [boxOf(mask), new Float32Array(mask.values.length)];
  const [left, top] = [box.left, box.top].map((edge) => Math.max(0, Math.floor(edge - margin)));
  const width = Math.min(mask.width, Math.ceil(box.right + margin)) - left;
  const height = Math.min(mask.height, Math.ceil(box.bottom + margin)) - top;
  if (box.right <= box.left) return { ...mask, values };
  const part = new Float32Array(width * height);
  const startOf = (row: number): number => (top + row) * mask.width + left;
  for (let row = 0; row < height; row++)
    part.set(mask.values.subarray(startOf(row), startOf(row) + width), row * width);
  const changed = change({ width, height, values: part }).values;
  for (let row = 0; row < height; row++) values.set(changed.subarray(row * width, (row + 1) * width), startOf(row));
  return { ...mask, values };
}

export function grown(mask: PixelMap, pixels: number): PixelMap {
  return nearMask(mask, pixels, (part) => where(distanceToMask(part), (distance) => distance <= pixels));
}

export function shrunk(mask: PixelMap, pixels: number): PixelMap {
  return nearMask(mask, 1, (part) => where(depthInMask(part), (depth) => depth > pixels));
}

/** Without the gaps that are narrower than twice a radius. */
export function closed(mask: PixelMap, radius: number): PixelMap {
  return shrunk(grown(mask, radius), radius);
}

/** Without the parts that are thinner than twice a radius. */
export function opened(mask: PixelMap, radius: number): PixelMap {
  return grown(shrunk(mask, radius), radius);
}
