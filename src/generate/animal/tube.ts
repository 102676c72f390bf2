// Limbs, tails, horns and locks, drawn through knots that each have a radius.
import { union } from '../../geometry/clay.js';
import { curveThrough, loft } from '../../geometry/lofts.js';
import { enclose, meet, norm, type Shape, sphere } from '../../geometry/shapes.js';
import { sampleCurve } from '../../math/curve.js';
import { clamp, DEGREE, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';

export type Knot = readonly [x: number, y: number, z: number, radius: number];

/** The most by which a cone's radius may grow along it before one end swallows the other. */
const STEEPEST = 0.95;

export function placeOf([x, y, z]: Knot): Vec3 {
  return [x, y, z];
}

export function knot(place: Vec3, radius: number): Knot {
  return [...place, radius];
}

/** Two balls and the cone that touches both. Unlike a `rod` it has no ridge at its thick end, however fast it tapers. */
export function cone([ox, oy, oz, first]: Knot, [tx, ty, tz, last]: Knot): Shape {
  const length = norm(tx - ox, ty - oy, tz - oz) || 1e-9;
  const [dx, dy, dz] = [(tx - ox) / length, (ty - oy) / length, (tz - oz) / length];
  const slope = (last - first) / length;
  const lean = Math.tan(Math.asin(clamp(slope, -STEEPEST, STEEPEST)));
  return {
    bounds: enclose([sphere([ox, oy, oz], first).bounds, sphere([tx, ty, tz], last).bounds]),
    distance(px, py, pz) {
      const x = px - ox;
      const y = py - oy;
      const z = pz - oz;
      const along = x * dx + y * dy + z * dz;
      const aside = Math.sqrt(Math.max(0, x * x + y * y + z * z - along * along));
      const nearest = Math.min(length, Math.max(0, along + lean * aside));
      return norm(along - nearest, aside, 0) - first - slope * nearest;
    },
  };
}

/** From 0 at the first knot to 1 at the last, on the smooth curve through them. */
export function knotAt(knots: readonly Knot[], share: number): Knot {
  const radii = knots.map(([, , , radius], at) => [at / (knots.length - 1), radius] as const);
  return knot(curveThrough(knots.map(placeOf), share), sampleCurve(radii, share));
}

export function headingAt(knots: readonly Knot[], share: number): Vec3 {
  const [from, to] = [-0.01, 0.01].map((step) => placeOf(knotAt(knots, clamp(share + step, 0, 1))));
  return vec3.direction(from, to);
}

function ballAbout(from: Knot, to: Knot): Knot {
  const [one, other] = [placeOf(from), placeOf(to)];
  return knot(vec3.lerp(one, other, 0.5), vec3.distance(one, other) / 2 + Math.max(from[3], to[3]));
}

/** Straight from each knot to the next, as a jointed limb is. */
export function jointed(knots: readonly Knot[]): Shape {
  const cones = knots.slice(1).map((to, at) => cone(knots[at], to));
  const balls = Float64Array.from(cones.flatMap((_, at) => ballAbout(knots[at], knots[at + 1])));
  // Points come in runs, so the cone that was nearest last is tried first, and rules out most of the others.
  let nearest = 0;
  return {
    ...union(cones),
    distance(x, y, z) {
      const tried = nearest;
      let least = cones[tried].distance(x, y, z);
      for (let at = 0; at < cones.length; at++) {
        const dx = x - balls[4 * at];
        const dy = y - balls[4 * at + 1];
        const dz = z - balls[4 * at + 2];
        const reach = least + balls[4 * at + 3];
        if (at === tried || reach < 0 || dx * dx + dy * dy + dz * dz > reach * reach) continue;
        const own = cones[at].distance(x, y, z);
        if (own < least) nearest = at;
        least = Math.min(least, own);
      }
      return least;
    },
  };
}

export function tube(knots: readonly Knot[], spansBetween = 4): Shape {
  const spans = spansBetween * (knots.length - 1);
  return jointed(range(spans + 1).map((step) => knotAt(knots, step / spans)));
}

/** The way out from a line in the middle plane, turned by some degrees from its back towards the left. */
export function outFrom(line: readonly Knot[], share: number, turn: number): Vec3 {
  const back = vec3.cross(headingAt(line, share), vec3.X);
  return vec3.addScaled(vec3.scale(back, Math.cos(turn * DEGREE)), vec3.X, Math.sin(turn * DEGREE));
}

/** The shares of a line at which it has run on by `spacing` times its own radius, or by `least`. */
export function stations(knots: readonly Knot[], spacing: number, least: number): number[] {
  const [shares, steps] = [[] as number[], 60 * knots.length];
  let [last, run] = [knots[0], 0.5];
  for (let step = 1; step <= steps; step++) {
    const next = knotAt(knots, step / steps);
    run += vec3.distance(placeOf(last), placeOf(next)) / Math.max(least, spacing * next[3]);
    last = next;
    if (run >= shares.length + 1) shares.push(step / steps);
  }
  return shares;
}

/** A pointed tuft of hair that is thin along `front`, and whose tip curls that way by a share of its length. */
export function lock(root: Vec3, tip: Vec3, wide: number, deep: number, front: Vec3, curl = 0): Shape {
  const [bow, point] = [-curl * vec3.distance(root, tip), 0.16 * Math.min(wide, 1.5 * deep)];
  return loft(
    root,
    tip,
    [
      [0, 0.85 * wide, 0.85 * deep],
      [0.3, wide, deep, 0.85 * bow],
      [0.68, 0.62 * wide, 0.68 * deep, 0.8 * bow],
      [1, point, point],
    ],
    { front },
  );
}

/** Where a ray first meets a shape, as it comes in against `outwards` from `reach` beyond a point. */
export function surfaceOver(shape: Shape, point: Vec3, outwards: Vec3, reach: number): Vec3 {
  const way = vec3.normalize(outwards);
  return meet(shape, vec3.addScaled(point, way, reach), vec3.scale(way, -1));
}
