// What a muzzle ends in, in the head's unit.
import { add, cut, union } from '../../geometry/clay.js';
import { loft } from '../../geometry/lofts.js';
import { box, ellipsoid, inflate, paired, type Shape, sphere } from '../../geometry/shapes.js';
import * as quat from '../../math/quat.js';
import { DEGREE, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { darker } from '../sculpt/look.js';
import { plates } from './coat.js';
import type { Snout } from './muzzle.js';
import type { Part } from './part.js';
import type { Tone, Traits } from './traits.js';
import { type Knot, surfaceOver, tube } from './tube.js';

export interface Nose {
  kind: keyof typeof NOSES;
  /** Half its width. */
  size: number;
  tone: Tone;
}

type NoseMaker = (snout: Snout, size: number, color: number) => Part;

const NOSTRIL = 0x1a1214;

/** A dog's or a cat's: a rounded triangle, with a line down to the lips. */
const button: NoseMaker = ({ upper, tip, lips }, size, color) => {
  const top = surfaceOver(upper, vec3.addScaled(tip, vec3.Z, -0.2), [0, 0.6, 1], 1);
  const at = (x: number, y: number, z: number): Vec3 => vec3.addScaled(top, [x, y, z], size);
  const solid = union(
    [ellipsoid(at(0, 0.08, -0.1), [size, 0.5 * size, 0.66 * size]), sphere(at(0, -0.3, 0.12), 0.42 * size)],
    0.45 * size,
  );
  const paints = [{ shape: paired(sphere(at(0.48, -0.16, 0.45), 0.24 * size)), color: darker(color, 0.7) }];
  const groove = box([0, (top[1] + lips) / 2, tip[2]], [0.013, (top[1] - lips) / 2, 0.25], 0.01);
  return {
    paints: [{ shape: groove, color: NOSTRIL, opacity: 0.8 }],
    layers: [{ name: 'nose', solid, cell: 0.1 * size, look: { color, finish: 'satin', paints }, detail: 1.5 }],
  };
};

/** Two holes with raised rims, as a horse or a reptile has. */
const nostrils: NoseMaker = ({ upper, tip }, size, color) => {
  const way = vec3.normalize([0.75, 0.66, 0.55]);
  const centre = surfaceOver(upper, vec3.addScaled(tip, vec3.Z, -0.3), way, 1.5);
  const hole = paired(
    ellipsoid(
      vec3.addScaled(centre, [0.35, 0.15, 0.55], size),
      vec3.scale([0.72, 0.42, 0.72], size),
      quat.fromAxisAngle(vec3.Z, 35 * DEGREE),
    ),
  );
  return {
    strokes: [add(paired(sphere(vec3.addScaled(centre, way, -0.35 * size), 1.15 * size)), 0.1), cut(hole, 0.03)],
    paints: [{ shape: inflate(hole, 0.022), color, softness: 0.03 }],
  };
};

/** A pig's. */
const disc: NoseMaker = ({ tip }, size, color) => {
  const [back, front] = [-0.2, 0.1].map((ahead) => vec3.add(tip, [0, 0.02, ahead]));
  const pad = loft(
    back,
    front,
    [
      [0, 0.9 * size, 0.7 * size],
      [1, size, 0.8 * size],
    ],
    { front: vec3.Y, rounding: [0.05, 0.08] },
  );
  const holes = paired(ellipsoid(vec3.addScaled(front, vec3.X, 0.4 * size), [0.18 * size, 0.3 * size, 0.08]));
  return {
    strokes: [add(pad, 0.05), cut(holes, 0.03)],
    paints: [
      { shape: inflate(pad, 0.03), color, softness: 0.08 },
      { shape: inflate(holes, 0.02), color: darker(color, 0.8) },
    ],
  };
};

const trunk: NoseMaker = ({ tip: [, y, z] }, size, color) => {
  const line: Knot[] = [
    [0, y + 0.2, z - 0.45, 1.25 * size],
    [0, y - 0.15, z + 0.1, size],
    [0, y - 0.85, z + 0.32, 0.72 * size],
    [0, y - 1.35, z + 0.62, 0.56 * size],
    [0, y - 1.3, z + 1.1, 0.5 * size],
  ];
  const shape = tube(line);
  const holes = paired(sphere([0.2 * size, y - 1.3 + 0.25 * size, z + 1.1 + 0.42 * size], 0.15 * size));
  return {
    strokes: [add(shape, 0.25)],
    paints: [
      { shape: inflate(shape, 0.04), color },
      ...plates(line.slice(1), inflate(shape, 0.1), color, 0.17).slice(0, -1),
      { shape: holes, color: NOSTRIL },
    ],
  };
};

const NOSES = { button, nostrils, disc, trunk };

export function noseOn(snout: Snout, { kind, size, tone }: Nose, traits: Traits): Part {
  return NOSES[kind](snout, size, traits.color(tone));
}

/** Two rows of dots on each side of a muzzle. */
export function whiskerSpots({ upper, tip }: Snout): Shape {
  const dots = range(5).map((at) => {
    const from: Vec3 = [0, tip[1] - 0.02 - 0.075 * (at % 2), tip[2] - 0.35];
    const centre = surfaceOver(upper, from, [0.6 + 0.17 * at, 0, 1 - 0.1 * at], 1);
    return sphere(centre, 0.018);
  });
  return paired(union(dots));
}
