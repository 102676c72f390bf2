// What grows on a trunk and a neck: ruffs, manes, wool, spikes and shells, in the body's unit.
import { add, clay, keep, union } from '../../geometry/clay.js';
import { beyond, ellipsoid, inflate, moved, paired, type Shape, slab, sphere } from '../../geometry/shapes.js';
import { range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Layer } from '../sculpt/layer.js';
import { darker, lighter, type Paint } from '../sculpt/look.js';
import { tiles } from './coat.js';
import { crestLocks, hairLayers, maneLocks } from './hair.js';
import type { Part } from './part.js';
import type { Tone, Traits } from './traits.js';
import { headingAt, type Knot, knotAt, lock, outFrom, placeOf, stations, surfaceOver } from './tube.js';

/** The lines of a body that trimmings grow along. Each runs towards the head. */
export interface Frame {
  trunk: readonly Knot[];
  neck: readonly Knot[];
  /** From the tip of the tail to the head. */
  spine: readonly Knot[];
  /** The skull's centre and radius. */
  head: Knot;
  /** The trunk, neck and tail. */
  flesh: Shape;
}

export interface Trimming {
  kind: keyof typeof TRIMMINGS;
  tone: Tone;
  /** A factor on its usual size. */
  size?: number;
}

type Maker = (frame: Frame, size: number, color: number, traits: Traits) => Part;

/** A bib of fur that hangs from the throat over the chest. */
const ruff: Maker = ({ neck, flesh }, size, color) => {
  const rows: [number, number[]][] = [
    [0.55, [150, 112]],
    [0.2, [180, 135]],
  ];
  const locks = rows.flatMap(([share, turns]) =>
    turns.map((turn) => {
      const [own, out] = [knotAt(neck, share), outFrom(neck, share, turn)];
      const skin = surfaceOver(flesh, placeOf(own), out, 2 * own[3]);
      const root = vec3.add(vec3.addScaled(skin, out, -0.05), [0, 0.09, 0]);
      const tip = vec3.add(vec3.addScaled(skin, out, 0.02 * size), [0, -0.13 * size, -0.02]);
      return paired(lock(root, tip, 0.09 * size, 0.05 * size, out, -0.13));
    }),
  );
  return {
    strokes: locks.map((shape) => add(shape, 0.018)),
    paints: [{ shape: inflate(union(locks), 0.01), color, softness: 0.012 }],
  };
};

/** A lion's. Cubs and females have none. */
const mane: Maker = ({ head }, size, color, traits) => {
  if (!traits.isCrowned) return {};
  const solid = moved(ellipsoid([0, -0.2, -0.5], [1.2, 1.28, 0.8]), placeOf(head), head[3]);
  const under: Layer = { name: 'mane', solid, cell: 0.03, look: { color: darker(color, 0.3) }, detail: 0.5 };
  return { layers: [under, ...hairLayers('mane', maneLocks(head, size * traits.grown, traits), color)] };
};

const crest: Maker = ({ neck, head }, size, color, traits) => ({
  layers: hairLayers('mane', crestLocks(neck, head, size, traits), color),
});

/** A zebra's or a giraffe's short, upright mane. It is part of the skin, so stripes run up it. */
const bristles: Maker = ({ neck, flesh }, size, color) => {
  const locks = stations(neck, 0, 0.06).map((share) => {
    const [own, back] = [knotAt(neck, share), outFrom(neck, share, 0)];
    const root = surfaceOver(flesh, placeOf(own), back, 2 * own[3]);
    return lock(vec3.addScaled(root, back, -0.04), vec3.addScaled(root, back, 0.11 * size), 0.06, 0.032, vec3.X);
  });
  const all = union(locks, 0.02);
  const tips = clay([
    add(inflate(all, 0.02)),
    keep({ ...flesh, distance: (x, y, z) => 0.04 * size - flesh.distance(x, y, z) }),
  ]);
  return { strokes: [add(all, 0.01)], paints: [{ shape: tips, color, softness: 0.03 }] };
};

const wool: Maker = ({ trunk, neck, head, flesh }, size, color, traits) => {
  const line = [trunk[0], trunk[1], trunk[2], neck[1]];
  const radius = 0.115 * size;
  const curls = [...stations(line, 0, 1.25 * radius), 0].flatMap((share, ring) =>
    range(7).map((step) => {
      const own = knotAt(line, share);
      const out = outFrom(line, share, (180 * (step + (ring % 2) / 2)) / 6.5);
      return sphere(
        vec3.addScaled(surfaceOver(flesh, placeOf(own), out, 2 * own[3]), out, -0.3 * radius),
        radius * traits.vary(0.15),
      );
    }),
  );
  const rump = range(5).map((step) => {
    const out: Vec3 = step ? [0.7 * Math.sin(step - 1), 0.7 * Math.cos(step - 1), -0.75] : [0, 0, -1];
    return sphere(vec3.addScaled(placeOf(trunk[0]), out, 0.9 * trunk[0][3]), radius);
  });
  const cap = (
    [
      [0, 0.85, 0.2],
      [0.4, 0.75, 0],
      [0, 0.8, -0.4],
      [0.45, 0.4, -0.6],
    ] as const
  ).map((place) => sphere(vec3.addScaled(placeOf(head), place, head[3]), 0.4 * head[3]));
  const fleece = paired(union([...curls, ...rump, ...cap], 0.015));
  return { strokes: [add(fleece, 0.02)], paints: [{ shape: inflate(fleece, 0.015), color }] };
};

function spikesAlong({ spine, flesh }: Frame, size: number, turn: number): Shape[] {
  return stations(spine, 0.75, 0.11 * Math.sqrt(size)).flatMap((share) => {
    if (share < 0.06 || share > 0.97) return [];
    const [own, out] = [knotAt(spine, share), outFrom(spine, share, turn)];
    const [root, height] = [surfaceOver(flesh, placeOf(own), out, 1.5 * own[3]), size * (0.055 + 0.36 * own[3])];
    const tip = vec3.addScaled(vec3.addScaled(root, out, height), headingAt(spine, share), -0.45 * height);
    const wide = (0.5 * height) / Math.sqrt(size);
    return [lock(vec3.addScaled(root, out, -0.4 * height), tip, wide, Math.max(0.022, 0.36 * wide), vec3.X)];
  });
}

const spikes: Maker = (frame, size, color) => ({
  layers: [
    {
      name: 'spikes',
      solid: union(spikesAlong(frame, size, 0)),
      cell: 0.009,
      thinning: 16,
      look: { color, finish: 'satin' },
    },
  ],
});

/** A crocodile's two rows of low plates. */
const scutes: Maker = (frame, size, color) => {
  const rows = paired(union(spikesAlong(frame, 0.55 * size, 24)));
  return { strokes: [add(rows, 0.015)], paints: [{ shape: inflate(rows, 0.008), color, softness: 0.02 }] };
};

const shell: Maker = ({ trunk }, size, color) => {
  const [, y, z, girth] = trunk[1];
  const [wide, long, level] = [1.42 * girth * size, (trunk[2][2] - trunk[0][2]) / 2 + 1.05 * girth, y + 0.02];
  const dome = clay([
    add(ellipsoid([0, level, z], [wide, 1.55 * girth, long])),
    keep(beyond([0, level, 0], vec3.Y), 0.03),
  ]);
  const brim = ellipsoid([0, level + 0.03, z], [1.1 * wide, 0.06, 1.07 * long]);
  const paints: Paint[] = [
    { shape: tiles(0.3, 0, 0.07), color, relief: 0.01 },
    { shape: tiles(0.3, 0, 0.42), color: lighter(color, 0.22), softness: 0.05 },
    { shape: slab(level, 0.075), color: lighter(color, 0.45), relief: 0.005 },
  ];
  return {
    layers: [
      {
        name: 'shell',
        solid: union([dome, brim], 0.03),
        cell: 0.016,
        look: { color: darker(color, 0.5), finish: 'satin', paints },
      },
    ],
  };
};

const TRIMMINGS = { ruff, mane, crest, bristles, wool, spikes, scutes, shell };

export function trimmingOf({ kind, tone, size = 1 }: Trimming, frame: Frame, traits: Traits): Part {
  return TRIMMINGS[kind](frame, size, traits.color(tone), traits);
}
