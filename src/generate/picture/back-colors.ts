// What a part might look like from behind: the colour that rules each of its rows, with the grain of that colour.
// Faces, buckles and prints are in the minority or in the middle, so they stay on the front.
import { seededRandom } from '../../math/random.js';
import { clamp, minBy, quantile, range, runsWhere } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { blurWithin, type ColorMap, colorAt, colorGap, readColor } from '../../vision/color-map.js';
import { blurMap, mapOf, type PixelMap } from '../../vision/pixel-map.js';
import type { Layer } from './layer.js';

/** The colour at a point of a layer's sheet. `round` is a distance round the part, along which the grain is laid. */
export type BackColors = (round: number, row: number) => Vec3;

const PALETTE_SIZE = 8;
const PALETTE_ROUNDS = 6;
const PALETTE_SAMPLES = 1200;
/** Light and shade count this much against a change of hue. */
const LIGHTNESS = 0.45;
/** Colours this far apart are hardly alike. */
const ALIKE = 0.085;
/** A change of colour from one row to the next must win this many whole rows. */
const CHANGE_COST = 1.5;
/** In pixels: the finest detail that is not grain, how far a colour is averaged along a part, and a patch of grain. */
const GRAIN_REACH = 2;
const SHADE_REACH = 14;
const PATCH = 7;

/** How far two colours are from being one material in different light. */
export function unlikeness(a: Vec3, b: Vec3): number {
  const [first, second] = [a, b].map(([red, green, blue]) => (red + green + blue) / 3);
  const [one, other] = [first, second].map((lightness) => 0.6 / (lightness + 0.25));
  const hue = Math.hypot(...a.map((value, channel) => (value - first) * one - (b[channel] - second) * other));
  return Math.hypot(hue, LIGHTNESS * (first - second) * Math.sqrt(one * other));
}

export function likeness(a: Vec3, b: Vec3): number {
  return Math.exp(-((unlikeness(a, b) / ALIKE) ** 2) / 2);
}

/** The main colours among some, by k-means from the most unlike. */
export function paletteOf(all: readonly Vec3[]): Vec3[] {
  const stride = Math.ceil(all.length / PALETTE_SAMPLES);
  const samples = all.filter((_, at) => at % stride === 0);
  let palette = [vec3.average(samples)];
  const nearest = (color: Vec3): Vec3 => minBy(palette, (each) => unlikeness(each, color)) ?? color;
  while (palette.length < PALETTE_SIZE)
    palette.push(minBy(samples, (color) => -unlikeness(nearest(color), color)) ?? palette[0]);
  for (let round = 0; round < PALETTE_ROUNDS; round++) {
    const owners = samples.map(nearest);
    palette = palette
      .map((each) => samples.filter((_, at) => owners[at] === each))
      .filter(({ length }) => length)
      .map(vec3.average);
  }
  return palette;
}

/** The colour that most of some are like. */
export function rulingColor(colors: readonly Vec3[]): Vec3 {
  const support = (candidate: Vec3): number => colors.reduce((total, color) => total + likeness(color, candidate), 0);
  return minBy(paletteOf(colors), (candidate) => -support(candidate)) ?? colors[0];
}

/** One choice for each row, with the most support and few changes (Viterbi). */
function steadyChoices(support: readonly number[][]): number[] {
  let totals = support[0].map(() => 0);
  const steps = support.map((row) => {
    const best = totals.indexOf(Math.max(...totals));
    const from = totals.map((total, choice) => (total >= totals[best] - CHANGE_COST ? choice : best));
    totals = from.map((previous, choice) => totals[previous] - (previous === choice ? 0 : CHANGE_COST) + row[choice]);
    return from;
  });
  let choice = totals.indexOf(Math.max(...totals));
  return steps
    .toReversed()
    .map((from) => {
      const own = choice;
      choice = from[choice];
      return own;
    })
    .reverse();
}

/** The pixels round which there is only one colour, and the plainer half of those: places to take its grain from. */
function grainSources(likes: PixelMap, busyness: PixelMap): number[] {
  const { values } = blurMap(likes, PATCH / 2);
  const best = values.reduce((most, value) => Math.max(most, value), 0);
  const pure = range(values.length).filter((pixel) => values[pixel] > Math.max(0.5, 0.8 * best));
  const most = quantile(
    pure.map((pixel) => busyness.values[pixel]),
    0.4,
  );
  return pure.filter((pixel) => busyness.values[pixel] <= most);
}

/** `votes` says how much each pixel tells of the back. A row with none takes after its neighbours. */
export function backColorsOf(layer: Layer, votes: PixelMap, sharpAt: (x: number, y: number) => Vec3): BackColors {
  const { width, height } = votes;
  const smooth: ColorMap = blurWithin(layer.colors, layer.known, GRAIN_REACH);
  const soft: ColorMap = blurWithin(layer.colors, layer.known, 1);
  const voters = range(width * height).filter((pixel) => votes.values[pixel] > 0);
  if (!voters.length) return (_, row) => readColor(smooth, width / 2, row);
  const palette = paletteOf(voters.map((pixel) => colorAt(soft, pixel)));
  const likes = palette.map((color) =>
    mapOf(
      width,
      height,
      (_x, _y, at) => layer.known.values[at] && layer.known.values[at] * likeness(colorAt(soft, at), color),
    ),
  );
  const rowSums = (valueAt: (pixel: number) => number): number[] =>
    range(height).map((y) =>
      votes.values
        .subarray(y * width, (y + 1) * width)
        .reduce((total, vote, x) => total + (vote && vote * valueAt(y * width + x)), 0),
    );
  const [turnout, tallies] = [rowSums(() => 1), likes.map(({ values }) => rowSums((pixel) => values[pixel]))];
  const choices = steadyChoices(turnout.map((total, row) => tallies.map((tally) => tally[row] / (total + 1))));

  const rows: Vec3[] = [];
  const busyness = blurMap(
    mapOf(width, height, (_x, _y, at) => colorGap(layer.colors, at, at, smooth) ** 2),
    PATCH / 2,
  );
  const sources = palette.map((color, choice) => {
    const runs = runsWhere(choices.map((each) => each === choice));
    if (!runs.length) return [];
    const sums = soft.map(({ values }) => rowSums((pixel) => values[pixel] * likes[choice].values[pixel]));
    for (const row of range(height).filter((each) => choices[each] === choice)) {
      let [total, weight] = [vec3.scale(color, 0.01), 0.01];
      for (let other = 0; other < height; other++) {
        const share = choices[other] === choice ? Math.exp(-(((other - row) / SHADE_REACH) ** 2) / 2) : 0;
        total = vec3.addScaled(total, [sums[0][other], sums[1][other], sums[2][other]], share);
        weight += share * tallies[choice][other];
      }
      rows[row] = vec3.scale(total, 1 / weight);
    }
    return grainSources(likes[choice], busyness);
  });

  const chances = range(64 * 64).map(seededRandom(1));
  /** Patches from random places, each fading into the next. */
  const grainAt = (round: number, row: number, from: readonly number[]): Vec3 => {
    let grain = vec3.ZERO;
    for (let corner = 0; corner < 4 && from.length; corner++) {
      const [i, j] = [Math.floor(round / PATCH) + (corner & 1), Math.floor(row / PATCH) + (corner >> 1)];
      const [dx, dy] = [round - i * PATCH, row - j * PATCH];
      const source = from[Math.floor(chances[(i & 63) + 64 * (j & 63)] * from.length)];
      const [x, y] = [(source % width) + dx, Math.floor(source / width) + dy];
      const share = (1 - Math.abs(dx) / PATCH) * (1 - Math.abs(dy) / PATCH);
      const most = 2 * Math.sqrt(busyness.values[source]);
      grain = vec3.addScaled(
        grain,
        vec3.capped(vec3.sub(sharpAt(x, y), readColor(smooth, x, y)), most + 1e-6),
        share ** 0.7,
      );
    }
    return grain;
  };
  return (round, row) => {
    const place = clamp(row - 0.5, 0, height - 1.001);
    const at = Math.floor(place);
    return vec3.add(
      vec3.lerp(rows[at], rows[at + 1], place - at),
      grainAt(round, row, sources[choices[Math.round(place)]]),
    );
  };
}
