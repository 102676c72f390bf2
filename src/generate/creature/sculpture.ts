// What the makers of sample creatures share. Each sculpts facing +Z, in a unit of its own.

import { add, clay, cut, keep, onBothSides, type Stroke } from '../../geometry/clay.js';
import { beyond, box, ellipsoid, mirrorPoint, paired, rod, type Shape, sphere } from '../../geometry/shapes.js';
import * as quat from '../../math/quat.js';
import { seededRandom } from '../../math/random.js';
import { DEGREE, lerp, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Paint } from '../sculpt/piece.js';

export interface Sculpture {
  strokes: Stroke[];
  /** sRGB, as in 0xff8800. */
  color: number;
  paints: Paint[];
  /** The true joints, by the names that a rig gives to their bones. */
  joints: Record<string, Vec3>;
  /** Metres in the sculpture's unit. */
  metres: number;
}

/** Chooses proportions: the usual ones without a seed, and varied ones with it. */
export class Dice {
  private readonly random: () => number;

  constructor(seed?: number) {
    this.random = seed === undefined ? () => 0.5 : seededRandom(seed);
  }

  between(low: number, high: number): number {
    return lerp(low, high, this.random());
  }

  /** The usual item is the middle one. */
  pick<Item>(items: readonly Item[]): Item {
    return items[Math.floor(this.random() * items.length)];
  }
}

const EYE_COLOR = 0x16120f;
const MOUTH_COLOR = 0x8c2f39;
const LEG_BONES = ['Upper', 'Lower', 'Ankle', 'Foot'];

/** A unit vector in the mirror plane, some degrees above straight ahead. */
export function rising(degrees: number): Vec3 {
  return [0, Math.sin(degrees * DEGREE), Math.cos(degrees * DEGREE)];
}

/** Rods from each point to the next. Only the first is blended, into whatever it grows from. */
export function tube(points: readonly Vec3[], radii: readonly number[], blend = 0): Stroke[] {
  return points.slice(1).map((to, at) => add(rod(points[at], to, radii[at], radii[at + 1]), at ? 0 : blend));
}

/** A tube along a curve, whose place and radius are functions of the share of the way. */
export function curvedTube(
  placeAt: (share: number) => Vec3,
  radiusAt: (share: number) => number,
  spans: number,
  blend = 0,
): Stroke[] {
  const shares = range(spans + 1).map((step) => step / spans);
  return tube(shares.map(placeAt), shares.map(radiusAt), blend);
}

/** A flat oval from a root to a tip, such as a fin or an ear, that is thin along `normal`. */
export function blade(root: Vec3, tip: Vec3, width: number, thickness: number, normal: Vec3): Shape {
  const [middle, along, length] = [vec3.lerp(root, tip, 0.5), vec3.direction(root, tip), vec3.distance(root, tip)];
  const turn = quat.aiming(along, normal);
  // Cut from a fatter oval, since one that thinned to nothing would come out with a ragged rim.
  const oval = ellipsoid(middle, [width / 2, length / 2, width / 2], turn);
  const plate = box(middle, [width / 2 + thickness, length / 2 + thickness, thickness / 2], 0, turn);
  return { ...clay([add(oval), keep(plate, thickness / 2)]), bounds: plate.bounds };
}

/** The joints of a left limb, named as `FrontLeg` or `Wing`, and those of its twin. */
export function pairJoints(
  limb: string,
  points: readonly Vec3[],
  bones: readonly string[] = LEG_BONES,
): Record<string, Vec3> {
  return Object.fromEntries(
    bones.flatMap((bone, at) => [
      [`Left${limb}${bone}`, points[at]],
      [`Right${limb}${bone}`, mirrorPoint(points[at])],
    ]),
  );
}

export function eyes(at: Vec3, radius: number): Paint {
  return { shape: paired(sphere(at, radius)), color: EYE_COLOR };
}

/** A wedge cut from a head, from the corner of the lips forwards along `way`. */
export function mouth(corner: Vec3, way: Vec3, length: number, gape: number): { stroke: Stroke; paint: Paint } {
  const up = vec3.cross(way, vec3.X);
  const lip = (sign: number): Stroke =>
    keep(
      beyond(
        vec3.addScaled(corner, up, 0.04 * sign * length),
        vec3.addScaled(vec3.scale(up, -sign), way, Math.tan(gape / 2)),
      ),
    );
  const wedge = clay([add(sphere(corner, 2 * length)), lip(1), lip(-1), keep(beyond(corner, way))]);
  return { stroke: cut(wedge), paint: { shape: wedge, color: MOUTH_COLOR } };
}

/** A skull and a muzzle from the top of a neck, with eyes and a mouth that stands open by `gape` radians, if any. */
export function head(
  joint: Vec3,
  way: Vec3,
  length: number,
  radius: number,
  gape = 0,
): Pick<Sculpture, 'strokes' | 'paints'> {
  const at = (share: number, up = 0, aside = 0): Vec3 =>
    vec3.addScaled(
      vec3.addScaled(vec3.addScaled(joint, way, share * length), vec3.cross(way, vec3.X), up * radius),
      vec3.X,
      aside * radius,
    );
  const opening = gape ? [mouth(at(0.52, -0.15), way, 0.5 * length, gape)] : [];
  return {
    strokes: [
      add(rod(at(0.15), at(0.85, -0.1), radius, 0.65 * radius), 0.4 * radius),
      ...opening.map(({ stroke }) => stroke),
    ],
    paints: [eyes(at(0.33, 0.45, 0.8), 0.24 * radius), ...opening.map(({ paint }) => paint)],
  };
}

/** A pair of legs whose soles are cut flat by the floor. */
export function legPair(points: readonly Vec3[], radii: readonly number[]): Stroke[] {
  return onBothSides(tube(points, radii, radii[0] / 2));
}

export const FLOOR: Stroke = keep(beyond(vec3.ZERO, vec3.Y));
