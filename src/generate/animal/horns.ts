// Horns, antlers, tusks and beaks: the hard parts of a head, in its unit.
import { union } from '../../geometry/clay.js';
import { loft } from '../../geometry/lofts.js';
import { inflate, paired, type Shape, sphere } from '../../geometry/shapes.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Layer } from '../sculpt/layer.js';
import { darker, type Paint } from '../sculpt/look.js';
import { plates } from './coat.js';
import type { Part } from './part.js';
import type { Tone, Traits } from './traits.js';
import { type Knot, knot, placeOf, tube } from './tube.js';

export interface Horn {
  name: string;
  /** The left one's beam from its root, then any tines. One whose root is on the middle plane is single. */
  lines: readonly (readonly Knot[])[];
  tone: Tone;
  ringed?: boolean;
  /** Only grown males have it. */
  isCrown?: boolean;
}

export interface Beak {
  /** Its height on the face, its reach from there, and its half width and height at the root. */
  level: number;
  length: number;
  wide: number;
  high: number;
  /** How far its point turns down. */
  hook: number;
  tone: Tone;
}

export function hornOf({ name, lines, tone, ringed }: Horn, traits: Traits): Layer {
  const root = placeOf(lines[0][0]);
  const grown = lines.map((line) =>
    line.map((own) => knot(vec3.lerp(root, placeOf(own), traits.grown), own[3] * Math.sqrt(traits.grown))),
  );
  const [beam, color] = [grown[0], traits.color(tone)];
  const solid = union(
    grown.map((line) => tube(line)),
    0.05,
  );
  const reach = vec3.distance(root, placeOf(beam[beam.length - 1]));
  const paints: Paint[] = [
    { shape: sphere(root, 0.4 * reach), color: darker(color, 0.3), softness: 0.8 * reach },
    ...(ringed ? plates(beam, inflate(solid, 0.1), color, 0.19).slice(0, -1) : []),
  ];
  const cell = Math.max(0.018, 0.15 * beam[0][3]);
  return { name, solid, cell, thinning: 12, look: { color, finish: 'satin', paints }, paired: root[0] > 0 };
}

export function beakOf({ level, wide, high, hook, tone, ...beak }: Beak, traits: Traits): Part {
  const [color, length] = [traits.color(tone), beak.length * Math.sqrt(traits.muzzle)];
  const at = (share: number, rise: number): Vec3 => [0, level + rise, 0.8 + share * length];
  const bill = (from: Vec3, to: Vec3, size: number, arch: number): Shape =>
    loft(
      from,
      to,
      [
        [0, size * wide, size * high],
        [0.55, 0.7 * size * wide, 0.75 * size * high, arch],
        [1, 0.04, 0.04],
      ],
      { front: vec3.Y },
    );
  const hooked = tube([
    knot(at(0.1, 0), 0.9 * wide),
    knot(at(0.62, -0.08 * hook), 0.66 * wide),
    knot(at(0.95, -0.5 * hook), 0.34 * wide),
    knot(at(0.96, -hook), 0.03),
  ]);
  const upper = hook ? hooked : bill(at(-0.1, 0.03), at(1, -0.08), 1, 0.04);
  const lower = bill(at(-0.15, -0.6 * high), at(hook ? 0.68 : 0.9, -0.12 - (hook ? 0.75 * high : 0.06)), 0.75, -0.02);
  const seam = {
    distance: (x: number, y: number, z: number): number =>
      Math.abs(upper.distance(x, y, z) - lower.distance(x, y, z)) - 0.012,
  };
  const paints: Paint[] = [
    { shape: inflate(lower, 0.01), color: darker(color, 0.2) },
    { shape: seam, color: darker(color, 0.8) },
    { shape: paired(sphere(vec3.add(at(0.3, 0.55 * high), [0.55 * wide, 0, 0]), 0.05)), color: darker(color, 0.7) },
  ];
  return {
    layers: [
      {
        name: 'beak',
        solid: union([upper, lower]),
        cell: 0.025,
        look: { color, finish: 'satin', paints },
        detail: 1.5,
      },
    ],
  };
}
