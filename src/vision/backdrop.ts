// What differs from a plain or graded backdrop, or from a sheet of paper.

import { solveLeastSquares } from '../math/least-squares.js';
import { clamp, mean, median, quantile, range, runsWhere } from '../math/scalar.js';
import * as vec3 from '../math/vec3.js';
import { blurWithin, type ColorMap, colorAt, colorGap } from './color-map.js';
import { depthInMask, grown } from './distance.js';
import { boxOf, flood, frameOf, mapOf, type PixelMap, pixelsOf, where } from './pixel-map.js';

export interface Backdrop {
  /** As it would be with no figure before it. */
  colors: ColorMap;
  /** The share of the picture's edge that it explains. */
  plainness: number;
}

export interface Marks {
  /** The mask of all that is not the backdrop or a shadow on it. */
  mask: PixelMap;
  /** How far each pixel's colour lies from the backdrop's, where 1 is the least that counts. */
  contrast: PixelMap;
}

/** Colour distances, where black to white is 1.7. */
const PLAIN_GAP = 0.08;
const LEAST_CONTRAST = 0.045;
/** From one pixel of a soft shadow to the next. */
const SHADOW_STEP = 0.022;
/** A mark stands out this many times as far as the backdrop's own grain. */
const OVER_GRAIN = 4.5;
/** As shares of the picture's longer side: the rim that is taken for backdrop, and the reach of uneven light. */
const RIM = 0.025;
const LIGHT_REACH = 0.025;
/** The share of a figure's height up to which its shadow on the floor may show. */
const FLOOR = 0.15;
/** Paper with this many lines is ruled, and a mark on it is this many times as strong as they are. */
const RULING = { lines: 6, margin: 1.2 };
const RIM_SAMPLES = 1500;
const SURELY_PLAIN = 0.9;

function rimPixels(colors: ColorMap): number[] {
  const all = pixelsOf(frameOf(colors[0], RIM * Math.max(colors[0].width, colors[0].height)));
  // An irrational stride falls into step with no row.
  return range(RIM_SAMPLES).map((at) => all[Math.floor(((at * Math.SQRT2) % 1) * all.length)]);
}

/** A quadratic through the rim's colours, fitted again and again without those that lie furthest from it. */
function gradedColors(colors: ColorMap, rim: readonly number[]): ColorMap {
  const { width, height } = colors[0];
  const terms = (x: number, y: number): number[] => [1, x, y, x * x, x * y, y * y];
  const termsAt = (pixel: number): number[] => terms((pixel % width) / width, Math.floor(pixel / width) / height);
  let fits = colors.map(({ values }) => [median(rim.map((pixel) => values[pixel])), 0, 0, 0, 0, 0]);
  const valueAt = ([a, b, c, d, e, f]: number[], x: number, y: number): number =>
    a + x * (b + d * x + e * y) + y * (c + f * y);
  for (let round = 0; round < 4; round++) {
    const misses = rim.map((pixel) => {
      const [, x, y] = termsAt(pixel);
      return Math.hypot(...fits.map((fit, channel) => valueAt(fit, x, y) - colors[channel].values[pixel]));
    });
    const most = Math.max(2.5 * median(misses), LEAST_CONTRAST / 2);
    const kept = rim.filter((_, at) => misses[at] <= most);
    fits = colors.map(
      ({ values }) =>
        solveLeastSquares(
          kept.map(termsAt),
          kept.map((pixel) => values[pixel]),
        ).solution,
    );
  }
  return fits.map((fit) => mapOf(width, height, (x, y) => valueAt(fit, x / width, y / height)));
}

/** Each row in the colour of its two ends, as a wall and a floor are. */
function bandedColors(colors: ColorMap): ColorMap {
  const { width, height } = colors[0];
  const steps = range(Math.ceil(RIM * width));
  return colors.map(({ values }) => {
    const rows = range(height).map((y) =>
      median(steps.flatMap((x) => [values[y * width + x], values[(y + 1) * width - 1 - x]])),
    );
    return mapOf(width, height, (_x, y) => rows[y]);
  });
}

/** The backdrop that best explains a picture's edge. */
export function fitBackdrop(colors: ColorMap): Backdrop {
  const rim = rimPixels(colors);
  const judged = (guess: ColorMap): Backdrop => ({
    colors: guess,
    plainness: mean(rim.map((pixel) => Number(colorGap(colors, pixel, pixel, guess) < PLAIN_GAP))),
  });
  const graded = judged(gradedColors(colors, rim));
  if (graded.plainness > SURELY_PLAIN) return graded;
  const banded = judged(bandedColors(colors));
  return banded.plainness > SURELY_PLAIN ? banded : graded;
}

/** A shadow keeps the hue of what it falls on. */
function isShade(colors: ColorMap, backdrop: ColorMap, pixel: number): boolean {
  const [own, lit] = [colorAt(colors, pixel), colorAt(backdrop, pixel)];
  const share = clamp(vec3.dot(own, lit) / (vec3.dot(lit, lit) || 1), 0.35, 1.15);
  return vec3.distance(own, vec3.scale(lit, share)) < LEAST_CONTRAST;
}

/** The mask of pixels about which the colour changes slowly. */
function evenPixels(colors: ColorMap): PixelMap {
  const { width, height } = colors[0];
  return mapOf(width, height, (x, y, pixel) => {
    if (x < 1 || y < 1 || x > width - 2 || y > height - 2) return 1;
    return Number(
      Math.max(colorGap(colors, pixel - 1, pixel + 1), colorGap(colors, pixel - width, pixel + width)) <
        2 * SHADOW_STEP,
    );
  });
}

/** Soft shadows: those on the floor round the feet, and those that fall in from outside the picture. */
function shadowsAmong(marked: PixelMap, colors: ColorMap, backdrop: ColorMap): PixelMap {
  const even = evenPixels(colors).values;
  const fades = (to: number, from: number): unknown => even[to] && even[from] && isShade(colors, backdrop, to);
  const { top, bottom } = boxOf(marked);
  const floor = marked.width * (bottom - FLOOR * (bottom - top));
  const edge = frameOf(marked);
  const open = flood(
    where(edge, (isEdge, pixel) => isEdge && !marked.values[pixel]),
    (to) => !marked.values[to],
  );
  const below = flood(open, (to, from) => to > floor && fades(to, from)).values;
  const fallen = flood(
    where(edge, (isEdge, pixel) => isEdge && marked.values[pixel] && isShade(colors, backdrop, pixel)),
    (to, from) => marked.values[to] && fades(to, from),
  ).values;
  // The last pixel of a shadow is not even, since the figure's edge is next to it.
  return grown(
    where(marked, (value, pixel) => value && (below[pixel] || fallen[pixel])),
    1,
  );
}

/** On ruled or squared paper, only what is stronger than the lines counts. They cross both sides of the sheet. */
function aboveRuling(contrast: PixelMap): PixelMap {
  const { width, height, values } = contrast;
  const crossings = [RIM, 1 - RIM].map((share) => {
    const column = range(height).map((y) => values[y * width + Math.floor(share * width)]);
    return runsWhere(column.map((value) => value > 1)).map(([from, to]) => Math.max(...column.slice(from, to + 1)));
  });
  if (crossings.some(({ length }) => length < RULING.lines)) return contrast;
  const least = RULING.margin * quantile(crossings.flat(), 0.8);
  return { width, height, values: values.map((value) => value / least) };
}

export function marksOn(colors: ColorMap, backdrop: Backdrop): Marks {
  const { width, height } = colors[0];
  const rim = rimPixels(colors);
  const contrastWith = (guess: ColorMap): PixelMap => {
    const gaps = mapOf(width, height, (_x, _y, pixel) => colorGap(colors, pixel, pixel, guess));
    const least = Math.max(
      LEAST_CONTRAST,
      OVER_GRAIN *
        quantile(
          rim.map((pixel) => gaps.values[pixel]),
          0.5,
        ),
    );
    return { width, height, values: gaps.values.map((gap) => gap / least) };
  };
  // Light is uneven, so the guess is mended by what it misses on the bare backdrop nearby.
  const bare = where(contrastWith(backdrop.colors), (contrast) => contrast < 1);
  const misses = colors.map((map, channel) =>
    mapOf(width, height, (_x, _y, at) => map.values[at] - backdrop.colors[channel].values[at]),
  );
  const none = misses.map(() => mapOf(width, height, () => 0));
  const guess = blurWithin(misses, bare, LIGHT_REACH * Math.max(width, height), none).map((miss, channel) =>
    mapOf(width, height, (_x, _y, at) => miss.values[at] + backdrop.colors[channel].values[at]),
  );
  const contrast = aboveRuling(contrastWith(guess));
  const marked = where(contrast, (value) => value >= 1);
  const shadow = shadowsAmong(marked, colors, guess).values;
  const mask = where(marked, (value, pixel) => value && !shadow[pixel]);
  return { mask: withoutFringe(mask, contrast), contrast };
}

/** A pixel at the edge that is more backdrop than figure is left out. */
function withoutFringe(mask: PixelMap, contrast: PixelMap): PixelMap {
  const { width, values } = contrast;
  const depths = depthInMask(mask).values;
  return where(mask, (value, at) => {
    if (!value || depths[at] > 1) return value;
    const beside = Math.max(values[at - 1] ?? 0, values[at + 1] ?? 0, values[at - width] ?? 0, values[at + width] ?? 0);
    return values[at] > 0.4 * beside;
  });
}
