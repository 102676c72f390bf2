// Which colours are one material, and which rule among many. All are sRGB from 0 to 1.
import { DisjointSets, membersOf } from '../../math/graph.js';
import { DEGREE, minBy, sum } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';

const PALETTE = { size: 8, rounds: 5, samples: 500 };
/** A small change of lightness is shade, and counts for little against one of hue. A great one is another material. */
const LIGHTNESS = { small: 0.25, great: 1.3 };
/** Added to a lightness before a colour is divided by it, since the hue of a dark one is mostly noise. */
const DARKEST = 0.25;
/** Colours this far apart are hardly alike. */
const ALIKE = 0.085;
const SHADES = { saturation: 0.22, hue: 34 * DEGREE, contrast: 1.25, between: 0.4 };
const GREY = vec3.normalize([1, 1, 1]);

/** How far two colours are from being one material in different light. */
export function unlikeness(a: Vec3, b: Vec3): number {
  const first = (a[0] + a[1] + a[2]) / 3;
  const second = (b[0] + b[1] + b[2]) / 3;
  const one = 0.6 / (first + DARKEST);
  const other = 0.6 / (second + DARKEST);
  const change = Math.abs(first - second) * Math.sqrt(one * other);
  let total = (change * (LIGHTNESS.small + LIGHTNESS.great * change)) ** 2;
  for (let channel = 0; channel < 3; channel++)
    total += ((a[channel] - first) * one - (b[channel] - second) * other) ** 2;
  return Math.sqrt(total);
}

/** From 0 to 1. A `slack` above 1 forgives more. */
export function likeness(a: Vec3, b: Vec3, slack = 1): number {
  return Math.exp(-((unlikeness(a, b) / (slack * ALIKE)) ** 2) / 2);
}

function someOf(all: readonly Vec3[]): Vec3[] {
  const stride = Math.ceil(all.length / PALETTE.samples);
  return all.filter((_, at) => at % stride === 0);
}

/** The main colours among some, by k-means from the most unlike. */
export function paletteOf(all: readonly Vec3[]): Vec3[] {
  const samples = someOf(all);
  let palette = [vec3.average(samples)];
  const nearest = (color: Vec3): Vec3 => minBy(palette, (each) => unlikeness(each, color)) ?? color;
  while (palette.length < PALETTE.size)
    palette.push(minBy(samples, (color) => -unlikeness(nearest(color), color)) ?? palette[0]);
  for (let round = 0; round < PALETTE.rounds; round++) {
    const owners = samples.map(nearest);
    palette = palette
      .map((each) => samples.filter((_, at) => owners[at] === each))
      .filter(({ length }) => length)
      .map(vec3.average);
  }
  return palette;
}

/**
 * Sorts a palette into materials. With `isShaded`, two colours are one material if both are strong and
 * of like hue, and about as many of the samples lie between them as at either: then they are its light and its shade.
 */
export function materialsOf(palette: readonly Vec3[], all: readonly Vec3[], isShaded: boolean): Vec3[][] {
  const samples = someOf(all);
  const support = (color: Vec3): number => sum(samples.map((sample) => likeness(sample, color, 0.7)));
  const tint = (color: Vec3): Vec3 => vec3.reject(color, GREY);
  const isStrong = (color: Vec3): boolean => vec3.length(tint(color)) > SHADES.saturation * vec3.length(color);
  const areShades = (a: Vec3, b: Vec3): boolean =>
    isStrong(a) &&
    isStrong(b) &&
    vec3.angle(tint(a), tint(b)) < SHADES.hue &&
    vec3.length(a) > SHADES.contrast * vec3.length(b) &&
    support(vec3.lerp(a, b, 0.5)) > SHADES.between * Math.min(support(a), support(b));
  const sets = new DisjointSets(palette.length);
  for (const [first, a] of palette.entries())
    for (const [second, b] of palette.entries()) if (isShaded && areShades(a, b)) sets.join(first, second);
  return membersOf(sets.grouping()).map((members) => members.map((at) => palette[at]));
}

/** The colour that most of some are like. */
export function rulingColor(colors: readonly Vec3[]): Vec3 {
  const support = (candidate: Vec3): number => colors.reduce((total, color) => total + likeness(color, candidate), 0);
  return minBy(paletteOf(colors), (candidate) => -support(candidate)) ?? colors[0];
}
