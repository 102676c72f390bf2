// What a part might look like from behind: the colour that rules each of its rows, with the grain of that colour.
// Faces, buckles and prints are in the minority or in the middle, so they stay on the front.
import { blur } from '../../math/filter.js';
import { clamp, range, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { blurWithin, colorAt, readColor } from '../../vision/color-map.js';
import { blurMap, mapOf, type PixelMap, pixelsOf } from '../../vision/pixel-map.js';
import { likeness, materialsOf, paletteOf } from './colors.js';
import { grainMaker } from './grain.js';
import type { Layer } from './layer.js';
import type { Subject } from './subject.js';

export interface BackColors {
  /** `round` is a distance round the part, along which the grain is laid. */
  at(round: number, row: number): Vec3;
  /** From 0 to 1: where the front is of the same stuff as the back of its row. */
  agrees: PixelMap;
  /** From 0 to 1: how bright the front is near each pixel, against the back of its row. */
  shade: PixelMap;
}

/** A change of colour from one row to the next must win this many whole rows. */
const CHANGE_COST = 2;
/** Less support than this share of a row changes nothing, so that what is above hangs on down, as hair does. */
const FAINT = 0.05;
/** How far a material's colour is averaged along a part. */
const SHADE_REACH = 25;
/** The weight of a material's own colour, which holds where no pixel near a row has it. */
const TRACE = 1e-4;
const DEEPEST_SHADE = 0.35;

/** One choice for each row, with the most support and few changes (Viterbi). */
function steadyChoices(support: readonly number[][]): number[] {
  let totals = support[0].map(() => 0);
  const steps = support.map((row) => {
    const best = totals.indexOf(Math.max(...totals));
    const from = totals.map((total, choice) => (total > totals[best] - CHANGE_COST + FAINT ? choice : best));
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

/** `votes` says how much each pixel tells of the back. A row with none takes after its neighbours. */
export function backColorsOf(subject: Subject, layer: Layer, votes: PixelMap, isShaded: boolean): BackColors {
  const { width, height } = votes;
  const soft = blurWithin(layer.colors, layer.known, 1);
  const voters = pixelsOf(votes);
  const samples = voters.length
    ? voters.map((pixel) => colorAt(soft, pixel))
    : [readColor(soft, width / 2, height / 2)];
  const materials = materialsOf(paletteOf(samples), samples, isShaded);
  const likes = materials.map((shades) =>
    mapOf(width, height, (_x, _y, at) => {
      const color = colorAt(soft, at);
      return (
        layer.known.values[at] &&
        layer.known.values[at] * shades.reduce((most, shade) => Math.max(most, likeness(color, shade)), 0)
      );
    }),
  );
  const rowSums = (valueAt: (pixel: number) => number): number[] => {
    const sums = range(height).fill(0);
    for (const pixel of voters) sums[Math.floor(pixel / width)] += votes.values[pixel] * valueAt(pixel);
    return sums;
  };
  const [turnout, tallies] = [rowSums(() => 1), likes.map(({ values }) => rowSums((pixel) => values[pixel]))];
  const choices = steadyChoices(turnout.map((total, row) => tallies.map((tally) => tally[row] / (total + 1))));

  const means = likes.map(({ values: own }, choice) => {
    if (!choices.includes(choice)) return [];
    const weights = blur(tallies[choice], SHADE_REACH);
    return soft.map(({ values }, channel) =>
      blur(
        rowSums((pixel) => values[pixel] * own[pixel]),
        SHADE_REACH,
      ).map((total, row) => (total + TRACE * materials[choice][0][channel]) / (weights[row] + TRACE)),
    );
  });
  const rows = choices.map(
    (choice, row): Vec3 => [means[choice][0][row], means[choice][1][row], means[choice][2][row]],
  );
  const grainOf = grainMaker(subject, layer);
  const grains = likes.map((map, choice) => (choices.includes(choice) ? grainOf(map) : () => vec3.ZERO));
  const alike = blurMap(
    mapOf(width, height, (_x, y, at) =>
      Math.max(likes[choices[y]].values[at], likeness(colorAt(soft, at), rows[y], 2.5)),
    ),
    2,
  );
  const brightness = mapOf(width, height, (_x, y, at) =>
    isShaded ? clamp(vec3.length(colorAt(soft, at)) / (vec3.length(rows[y]) + TRACE), DEEPEST_SHADE, 1) : 1,
  );
  return {
    shade: blurMap(brightness, SHADE_REACH / 3),
    agrees: { ...alike, values: alike.values.map((share) => smoothstep(0.55, 0.85, share)) },
    at(round, row) {
      const place = clamp(row - 0.5, 0, height - 1.001);
      const at = Math.floor(place);
      return vec3.add(vec3.lerp(rows[at], rows[at + 1], place - at), grains[choices[Math.round(place)]](round, row));
    },
  };
}
