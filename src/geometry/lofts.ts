// Shapes that are drawn rather than piled up: through cross-sections, along a curve, or from an outline.
import { boundsOf } from '../math/bounds.js';
import { sampleCurve } from '../math/curve.js';
import { blur } from '../math/filter.js';
import * as quat from '../math/quat.js';
import { clamp, range } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { union } from './clay.js';
import { norm, placed, region, rod, type Shape } from './shapes.js';

/** Its share of the way, its half width and half depth, and how far its middle lies to the front. */
export type Section = readonly [share: number, wide: number, deep?: number, ahead?: number];

export interface LoftOptions {
  /** The way that depth is measured; +Z by default. */
  front?: Vec3;
  /** From 0 for ellipses to 1 for nearly square sections. */
  squareness?: number;
  /** The radii of the two ends' edges. By default each end is a dome. */
  rounding?: readonly [number, number];
}

const LOFT_STEPS = 64;
/** A steeper side is not corrected for any further, since a dome's would shrink every distance beside it. */
const STEEPEST = 1.3;

/** The distance to a corner that is rounded to a radius, from the distances to its two sides. */
export function corner(a: number, b: number, radius: number): number {
  return norm(Math.max(a + radius, 0), Math.max(b + radius, 0), 0) + Math.min(Math.max(a, b) + radius, 0) - radius;
}

/** A solid whose outline runs smoothly through sections. Their shares may lie outside 0 to 1; it ends at the last. */
export function loft(from: Vec3, to: Vec3, sections: readonly Section[], options: LoftOptions = {}): Shape {
  const full = sections.map(([share, wide, deep = wide, ahead = 0]) => [share, wide, deep, ahead]);
  const [first, last] = [full[0], full[full.length - 1]];
  const { front = vec3.Z, squareness = 0, rounding = [first, last].map((end) => Math.min(end[1], end[2])) } = options;
  const half = (vec3.distance(from, to) * (last[0] - first[0])) / 2;
  const [wides, deeps, aheads] = [1, 2, 3].map((column) => {
    const knots = full.map((section) => [section[0], section[column]] as const);
    return range(LOFT_STEPS + 2).map((step) =>
      sampleCurve(knots, first[0] + ((last[0] - first[0]) * step) / LOFT_STEPS),
    );
  });
  const riseOf = (values: number[], step: number): number => Math.abs(values[step] - values[Math.max(0, step - 1)]);
  const slopes = wides.map((_, step) => Math.max(riseOf(wides, step), riseOf(deeps, step) + riseOf(aheads, step)));
  const cosines = blur(slopes, 4).map(
    (rise) => 1 / Math.hypot(1, Math.min(STEEPEST, (rise * LOFT_STEPS) / (2 * half))),
  );
  const distance: Shape['distance'] = (x, y, z) => {
    const place = clamp((y + half) / (2 * half), 0, 1) * LOFT_STEPS;
    const [step, share] = [place | 0, place - (place | 0)];
    const wide = wides[step] + share * (wides[step + 1] - wides[step]);
    const deep = deeps[step] + share * (deeps[step + 1] - deeps[step]);
    const u = x / wide;
    const v = (z - aheads[step] - share * (aheads[step + 1] - aheads[step])) / deep;
    const round = u * u + v * v + 1e-12;
    const level = Math.sqrt(round - (1.5 * squareness * u * u * v * v) / round);
    const radius = Math.sqrt(round / ((u * u) / (wide * wide) + (v * v + 1e-12) / (deep * deep)));
    const cosine = cosines[step] + share * (cosines[step + 1] - cosines[step]);
    // Along the middle of a flat section the estimate is far too deep, and surfacing would leave holes there.
    const side = Math.max((level - 1) * radius * cosine, -Math.min(wide, deep));
    return corner(side, Math.abs(y) - half, rounding[y < 0 ? 0 : 1]);
  };
  const reach: Vec3 = [Math.max(...wides), half, Math.max(...deeps.map((deep, at) => deep + Math.abs(aheads[at])))];
  return placed(distance, reach, vec3.lerp(from, to, (first[0] + last[0]) / 2), quat.aiming(vec3.sub(to, from), front));
}

/** The point of a smooth curve through some points, from 0 at the first to 1 at the last (Catmull and Rom 1974). */
export function curveThrough(points: readonly Vec3[], share: number): Vec3 {
  const span = Math.min(points.length - 2, Math.floor(share * (points.length - 1)));
  const t = share * (points.length - 1) - span;
  const [b, c] = [points[span], points[span + 1]];
  const [a, d] = [points[span - 1] ?? vec3.lerp(b, c, -1), points[span + 2] ?? vec3.lerp(b, c, 2)];
  const bend = vec3.lerp(vec3.sub(vec3.lerp(a, c, 0.5), b), vec3.sub(vec3.lerp(b, d, 0.5), c), t);
  return vec3.addScaled(vec3.lerp(b, c, t), bend, -t * (1 - t));
}

export interface StrandOptions {
  /** Straight pieces; three for each span between points by default. */
  spans?: number;
  /** It is `by` times thinner along the normal that `at` gives for a place on it, as a lock of hair or an ear is. */
  flat?: { by: number; at: (point: Vec3) => Vec3 };
}

function flatRod(from: Vec3, to: Vec3, radii: readonly [number, number], normal: Vec3, by: number): Shape {
  const { distance, bounds } = rod(from, to, ...radii);
  const [nx, ny, nz] = vec3.normalize(vec3.reject(normal, vec3.direction(from, to)));
  const offset = vec3.dot(from, [nx, ny, nz]);
  return {
    bounds,
    distance(x, y, z) {
      const more = (by - 1) * (x * nx + y * ny + z * nz - offset);
      return distance(x + more * nx, y + more * ny, z + more * nz) / by;
    },
  };
}

/** A tube along a smooth curve through some points. Its radii are spread evenly along it, however many they are. */
export function strand(points: readonly Vec3[], radii: readonly number[], options: StrandOptions = {}): Shape {
  const { spans = 3 * (points.length - 1), flat } = options;
  const knots = (radii.length > 1 ? radii : [...radii, ...radii]).map(
    (own, at, all) => [at / (all.length - 1), own] as const,
  );
  const rods = range(spans).map((span) => {
    const [from, to] = [span, span + 1].map((step) => curveThrough(points, step / spans));
    const ends = [sampleCurve(knots, span / spans), sampleCurve(knots, (span + 1) / spans)] as const;
    return flat ? flatRod(from, to, ends, flat.at(vec3.lerp(from, to, 0.5)), flat.by) : rod(from, to, ...ends);
  });
  return union(rods);
}

/** The corners of a closed figure in a plane. */
export type Outline = readonly (readonly [number, number])[];

function outlineDistance(outline: Outline): (u: number, v: number) => number {
  const flat = Float64Array.from([...outline, outline[0]].flat());
  return (u, v) => {
    let [nearest, sign] = [Infinity, 1];
    for (let at = 0; at + 2 < flat.length; at += 2) {
      const [eu, ev] = [flat[at + 2] - flat[at], flat[at + 3] - flat[at + 1]];
      const [pu, pv] = [u - flat[at], v - flat[at + 1]];
      const share = clamp((pu * eu + pv * ev) / (eu * eu + ev * ev), 0, 1);
      nearest = Math.min(nearest, (pu - share * eu) ** 2 + (pv - share * ev) ** 2);
      if (pv >= 0 !== pv >= ev && pu < (eu * pv) / ev) sign = -sign;
    }
    return sign * Math.sqrt(nearest);
  };
}

/** All that lies before or behind an outline in X and Y. Like `beyond`, it has no bounds. */
export function stencil(outline: Outline): Shape {
  return region(outlineDistance(outline));
}

/** A plate with an outline in X and Y, which reaches `half` along Z either way. */
export function plate(outline: Outline, half: number, rounding = half): Shape {
  const across = outlineDistance(outline);
  return {
    bounds: boundsOf(outline.flatMap(([x, y]) => [x, y, -half, x, y, half])),
    distance: (x, y, z) => corner(across(x, y), Math.abs(z) - half, rounding),
  };
}

/** An outline of radii and heights, turned about the Y axis. One that ends on the axis at both ends is solid. */
export function lathe(outline: Outline): Shape {
  const image = outline.filter(([radius]) => radius > 0).map(([radius, y]) => [-radius, y] as const);
  const across = outlineDistance(outline[0][0] === 0 ? [...outline, ...image.reverse()] : outline);
  return {
    bounds: boundsOf(outline.flatMap(([radius, y]) => [-radius, y, -radius, radius, y, radius])),
    distance: (x, y, z) => across(norm(x, 0, z), y),
  };
}

/** A star about the origin with a point upwards. `inner` is the radius between its points, as a share. */
export function starOutline(points: number, radius: number, inner = 0.45): Outline {
  return range(2 * points).map((at) => {
    const [angle, own] = [(Math.PI * at) / points, at % 2 ? inner * radius : radius];
    return [own * Math.sin(angle), own * Math.cos(angle)];
  });
}
