import { box, ellipsoid, outsideOf, paired, region, rim, type Shape } from '../../geometry/shapes.js';
import { noise, scatter } from '../../math/noise.js';
import * as quat from '../../math/quat.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { darker, type Paint } from '../sculpt/look.js';
import type { Traits } from './traits.js';
import { headingAt, type Knot, knot, knotAt, placeOf, stations, tube } from './tube.js';

/** How a kind wears whichever markings it has. */
export interface Pattern {
  /** A factor on the spacing of stripes, spots and patches. */
  size?: number;
  /** Patches are tiles with narrow seams, as a giraffe's are. */
  tiled?: boolean;
  /** How far stripes reach round, where 1 just misses the belly. */
  reach?: number;
}

/** In the body's unit. */
const SPACING = { stripes: 0.15, spots: 0.125, patches: 0.27 };
/** The width of the hairs that break the edge of a furry marking, and how many times longer they are. */
const HAIR = { wide: 0.016, long: 5 };
/** Farther than the edge of any masked paint is soft. */
const MASK_REACH = 0.04;
const SCALE_SIZE = 0.062;

/** A shape whose edge is broken into hairs that lie downwards, if the hide has any. `unit` scales them. */
export function furred(shape: Pick<Shape, 'distance'>, { hide }: Traits, unit = 1): Pick<Shape, 'distance'> {
  if (hide !== 'fur' && hide !== 'feathers') return shape;
  const wide = HAIR.wide * unit;
  return region((x, y, z) => {
    const distance = shape.distance(x, y, z);
    if (Math.abs(distance) > 2 * wide) return distance;
    return distance + 0.7 * wide * noise(Math.abs(x) / wide, y / (HAIR.long * wide), z / (1.5 * wide));
  });
}

/** The part of a shape that is in a mask, for painting. The mask is asked only near the shape, as it may be costly. */
export function masked(shape: Pick<Shape, 'distance'>, mask: Pick<Shape, 'distance'>): Shape {
  return region((x, y, z) => {
    const own = shape.distance(x, y, z);
    return own > MASK_REACH ? own : Math.max(own, mask.distance(x, y, z));
  });
}

/** The way to the belly from a line that runs from the tail to the head. */
function downFrom(line: readonly Knot[], share: number): Vec3 {
  const heading = headingAt(line, share);
  const level = vec3.cross(vec3.Y, heading);
  const side = Math.abs(heading[0]) < 1e-6 ? vec3.X : vec3.normalize(level);
  return vec3.normalize(vec3.cross(side, heading));
}

/** The underside of a line that runs towards the head, or its back for a `side` of -1. A `width` of 1 reaches halfway up its sides. */
export function underside(line: readonly Knot[], width: number, side: 1 | -1 = 1): Shape {
  const lowered = line.map((own, at) => {
    const down = downFrom(line, at / (line.length - 1));
    return knot(vec3.addScaled(placeOf(own), down, side * own[3]), Math.SQRT2 * width * own[3]);
  });
  return tube(lowered, 2);
}

/** The seams between a reptile's belly plates. */
export function plates(line: readonly Knot[], belly: Shape, color: number, least: number): Paint[] {
  const seam = { color: darker(color, 0.4), opacity: 0.75, relief: -0.1 * least, softness: 0.1 * least };
  const seams = stations(line, 0.42, least).map((share) => {
    const own = knotAt(line, share);
    const turn = quat.aiming(headingAt(line, share), downFrom(line, share));
    const slice = box(placeOf(own), [1.6 * own[3], 0.07 * least, 1.6 * own[3]], 0, turn);
    return { ...seam, shape: masked(slice, belly) };
  });
  return [...seams, { ...seam, shape: rim(belly, 0.05 * least) }];
}

function wavy(shape: Shape, length: number): Shape {
  return region((x, y, z) => {
    const sway = 0.3 * length * noise(Math.abs(x) / length, y / length, z / length);
    return shape.distance(x, y + 0.6 * sway, z + sway);
  });
}

/** Each is a lens that cuts across the line, thickest at the back, so that it tapers to a point on the flank. */
function stripesAlong(line: readonly Knot[], spacing: number, reach: number, traits: Traits, isLeg: boolean): Shape[] {
  return stations(line, 0, spacing).map((share) => {
    const own = knotAt(line, share);
    const back = isLeg ? vec3.X : vec3.scale(downFrom(line, share), -1);
    const radius = own[3] * reach * traits.vary(0.14);
    const radii: Vec3 = [1.7 * radius, 0.27 * spacing * traits.vary(0.2), 1.6 * radius];
    const lens = ellipsoid(
      vec3.addScaled(placeOf(own), back, 0.75 * own[3]),
      radii,
      quat.aiming(headingAt(line, share), back),
    );
    return wavy(isLeg ? paired(lens) : lens, spacing);
  });
}

/** The distances to the nearest two of some points that are scattered one to a cell, put through `shape`. */
function cells(size: number, shift: number, shape: (nearest: number, next: number) => number): Shape {
  return region((px, py, pz) => {
    const [x, y, z] = [px / size + shift, py / size, pz / size];
    const [i, j, k] = [Math.floor(x), Math.floor(y), Math.floor(z)];
    let [nearest, next] = [Infinity, Infinity];
    for (let corner = 0; corner < 8; corner++) {
      const a = i + (corner & 1);
      const b = j + ((corner >> 1) & 1);
      const c = k + (corner >> 2);
      const squared =
        (a + 0.3 * scatter(a, b, c) - x) ** 2 +
        (b + 0.3 * scatter(b, c, a) - y) ** 2 +
        (c + 0.3 * scatter(c, a, b) - z) ** 2;
      next = Math.min(next, Math.max(nearest, squared));
      nearest = Math.min(nearest, squared);
    }
    return size * shape(Math.sqrt(nearest), Math.sqrt(next));
  });
}

/** Tiles about `size` across, parted by a seam that is a share of that. */
export function tiles(size: number, shift: number, seam: number): Shape {
  return cells(size, shift, (nearest, next) => (seam - (next - nearest)) / 2);
}

/** The seams of a scaly hide, which fade out towards `bare`. A belly's colour is laid over them. */
export function scales(traits: Traits, bare: Shape): Paint[] {
  if (traits.hide !== 'scales') return [];
  const seams = tiles(SCALE_SIZE, 0, 0.1);
  const shape = region((x, y, z) => {
    const fading = 0.03 * Math.max(0, 0.2 - bare.distance(x, y, z));
    return Math.min(0.01, fading - seams.distance(Math.abs(x), y, z));
  });
  return [{ shape, color: darker(traits.color('main'), 0.5), opacity: 0.3, softness: 0.008 }];
}

function blots(traits: Traits, { size = 1, tiled }: Pattern): Shape {
  const shift = 100 * traits.vary(1);
  if (traits.markings === 'spots') return cells(SPACING.spots * size, shift, (nearest) => nearest - 0.36);
  const span = SPACING.patches * size;
  if (tiled) return tiles(span, shift, 0.13);
  return region((x, y, z) => {
    const [u, v, w] = [x / span + shift, y / span, z / span];
    return 0.4 * span * (0.06 - noise(u, v, w) - 0.25 * noise(3 * u, 3 * v, 3 * w));
  });
}

/** Stripes, spots or patches on a spine, which runs from tail to head, and on left legs. They keep off `bare`. */
export function markings(
  traits: Traits,
  pattern: Pattern,
  spine: readonly Knot[],
  legs: readonly Knot[][],
  bare: Shape,
): Paint[] {
  if (traits.markings === 'plain' || traits.markings === 'belly') return [];
  const { size = 1, reach = 1 } = pattern;
  const spacing = SPACING.stripes * size;
  const shapes =
    traits.markings === 'stripes'
      ? [
          ...stripesAlong(spine, spacing, reach, traits, false),
          ...legs.flatMap((leg) => stripesAlong(leg, 0.75 * spacing, reach, traits, true)),
        ]
      : [blots(traits, pattern)];
  return shapes.map((shape) => ({
    shape: masked(shape, outsideOf(bare)),
    color: traits.color('second'),
  }));
}
