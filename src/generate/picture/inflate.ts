// Depth from an outline. Where a membrane's sag obeys Poisson's equation, its square root is round in section over any
// strip, whatever the width (Sýkora and others, "Ink-and-Ray", 2014).
import { clamp } from '../../math/scalar.js';
import { distanceToMask } from '../../vision/distance.js';
import { blurMap, mapOf, type PixelMap, pixelsOf, readMap, where } from '../../vision/pixel-map.js';

/** Over-relaxation settles in this many sweeps up to this depth. A deeper outline starts from its sag at half the size. */
const SWEEPS = 50;
const EAGERNESS = 1.78;
const COARSE_FROM = 10;
/** An outline is taken to pass no nearer than this to a pixel's centre. */
const NEAREST = 0.1;

export function greatest({ values }: PixelMap, sign = 1): number {
  return values.reduce((most, value) => Math.max(most, sign * value), 0);
}

/**
 * The square of the height over an outline's inside, which goes on below zero outside it. `stiffness` is how much a row
 * is held by the next: at 1 a shape sags towards its ends like a pillow, and near 0 each row is a disc of its own.
 */
export function sagOf(outline: PixelMap, stiffness: (row: number) => number = () => 1): PixelMap {
  const { width, height, values: distances } = outline;
  const inside = Uint32Array.from(pixelsOf(where(outline, (distance) => distance < 0)));
  const [upright, totals] = [new Float32Array(inside.length), new Float32Array(inside.length)];
  inside.forEach((pixel, at) => {
    // The outline's true place between two pixels (Shortley and Weller), which leaves no steps on the rim.
    const link = (other: number): number =>
      distances[other] < 0 ? 1 : 1 / Math.max(NEAREST, distances[pixel] / (distances[pixel] - distances[other]));
    upright[at] = stiffness(Math.floor(pixel / width));
    totals[at] = link(pixel - 1) + link(pixel + 1) + upright[at] * (link(pixel - width) + link(pixel + width));
  });
  const deepest = greatest(outline, -1);
  const sag = new Float32Array(distances.length);
  if (deepest > COARSE_FROM) {
    const halved = mapOf(width >> 1, height >> 1, (x, y) =>
      x && y && x < (width >> 1) - 1 && y < (height >> 1) - 1 ? readMap(outline, 2 * x + 1, 2 * y + 1) / 2 : 1,
    );
    const coarse = sagOf(halved, (row) => stiffness(2 * row));
    for (const pixel of inside)
      sag[pixel] = 4 * readMap(coarse, ((pixel % width) + 0.5) / 2, (Math.floor(pixel / width) + 0.5) / 2);
  }
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (let at = 0; at < inside.length; at++) {
      const pixel = inside[at];
      const pulls = sag[pixel - 1] + sag[pixel + 1] + upright[at] * (sag[pixel - width] + sag[pixel + width]);
      sag[pixel] += EAGERNESS * ((2 + pulls) / totals[at] - sag[pixel]);
    }
  }
  const { sources } = distanceToMask(where(outline, (distance) => distance < -0.5));
  const slopes = blurMap(
    mapOf(width, height, (_x, _y, at) => clamp(sag[sources[at]] / -distances[sources[at]], 1, Infinity) || 1),
    1,
  ).values;
  return mapOf(width, height, (_x, _y, at) => (distances[at] < 0 ? sag[at] : -distances[at] * slopes[at]));
}

/** A sag whose heights are multiplied. */
export function scaled(sag: PixelMap, gain: (column: number, row: number) => number): PixelMap {
  return mapOf(sag.width, sag.height, (x, y, at) => sag.values[at] * gain(x, y) ** 2);
}

/** How a map changes from one pixel to the next: across, and down. */
export function slopesOf({ width, height, values }: PixelMap): PixelMap[] {
  return [1, width].map((step) =>
    mapOf(width, height, (x, y, at) =>
      x && y && x < width - 1 && y < height - 1 ? (values[at + step] - values[at - step]) / 2 : 0,
    ),
  );
}
