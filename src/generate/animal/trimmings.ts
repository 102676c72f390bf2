// What grows on a trunk and a neck: ruffs, manes, wool, spikes and shells, in the body's unit.
import { add, clay, keep, union } from '../../geometry/clay.js';
import { beyond, ellipsoid, inflate, paired, type Shape, slab, sphere } from '../../geometry/shapes.js';
import { DEGREE, lerp, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Layer } from '../sculpt/layer.js';
import { darker, lighter, type Paint } from '../sculpt/look.js';
import { tiles } from './coat.js';
import type { Part } from './part.js';
import type { Tone, Traits } from './traits.js';
import { headingAt, type Knot, knotAt, lock, placeOf, stations, surfaceOver } from './tube.js';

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

/** The way out from a line that runs towards the head, turned by some degrees from its back towards the left. */
function outFrom(line: readonly Knot[], share: number, turn: number): Vec3 {
  const back = vec3.cross(headingAt(line, share), vec3.X);
  return vec3.addScaled(vec3.scale(back, Math.cos(turn * DEGREE)), vec3.X, Math.sin(turn * DEGREE));
}

/** Locks in slightly different shades, so that each reads against the next. */
function hairLayer(name: string, locks: readonly Shape[], color: number, cell: number, core: Shape[] = []): Layer {
  const paints = locks.map((shape, at) => ({
    shape: inflate(shape, 0.3 * cell),
    color: [darker(color, 0.14), color, lighter(color, 0.1)][at % 3],
    softness: cell,
  }));
  return { name, solid: union([...core, ...locks], cell), cell, thinning: 14, look: { color, paints } };
}

/** A bib of fur that hangs from the throat over the chest. */
const ruff: Maker = ({ neck, flesh }, size, color) => {
  const rows: [number, number[]][] = [
    [0.62, [180, 135]],
    [0.32, [158, 115]],
    [0.08, [180, 140]],
  ];
  const locks = rows.flatMap(([share, turns]) =>
    turns.map((turn) => {
      const [own, out] = [knotAt(neck, share), outFrom(neck, share, turn)];
      const skin = surfaceOver(flesh, placeOf(own), out, 2 * own[3]);
      const root = vec3.add(vec3.addScaled(skin, out, -0.045), [0, 0.05, 0]);
      const tip = vec3.add(vec3.addScaled(skin, out, 0.03 * size), [0, -0.15 * size, -0.015]);
      return paired(lock(root, tip, 0.075 * size, 0.05 * size, out, -0.12));
    }),
  );
  return {
    strokes: locks.map((shape) => add(shape, 0.018)),
    paints: [{ shape: inflate(union(locks), 0.01), color, softness: 0.012 }],
  };
};

/** A lion's: rings of locks round the face. */
const mane: Maker = ({ head, neck }, size, color, traits) => {
  const [centre, unit] = [placeOf(head), head[3]];
  const full = size * traits.grown;
  if (full < 0.6) return {};
  const at = (turn: number, out: number, ahead: number): Vec3 =>
    vec3.addScaled(
      centre,
      [out * Math.sin(turn), out * Math.cos(turn) * (Math.cos(turn) < 0 ? 1.2 : 1) - 0.05, ahead],
      unit,
    );
  const rings = [
    [0.85, 0.1, 1.55, -0.1],
    [1, -0.35, 1.8, -0.85],
    [0.95, -0.9, 1.6, -1.6],
  ];
  const locks = rings.flatMap(([from, front, to, back], ring) =>
    range(8 - (ring % 2)).map((step) => {
      const turn = (Math.PI * (step + (ring % 2) / 2)) / 7;
      const tip = at(turn + 0.28 * Math.sin(turn), lerp(from, to, full * traits.vary(0.1)), back);
      return paired(lock(at(turn, from, front), tip, 0.38 * unit, 0.26 * unit, vec3.Z, -0.14));
    }),
  );
  const cape = ellipsoid(vec3.lerp(at(0, 0, -0.6), placeOf(neck[0]), 0.15), [1.22 * unit, 1.35 * unit, 0.85 * unit]);
  return { layers: [hairLayer('mane', locks, color, 0.014, [cape])] };
};

/** A horse's: locks that fall from the crest of the neck to each side, and a forelock. */
const crest: Maker = ({ neck, head, flesh }, size, color, traits) => {
  const locks = range(8).map((step) => {
    const share = lerp(0.12, 1, step / 7);
    const [own, back] = [knotAt(neck, share), outFrom(neck, share, 0)];
    const root = vec3.addScaled(surfaceOver(flesh, placeOf(own), back, 2 * own[3]), back, -0.02);
    const fall = vec3.addScaled(vec3.scale(back, 0.13), headingAt(neck, share), -0.2 * traits.vary(0.2));
    const tip = vec3.add(vec3.addScaled(vec3.addScaled(root, headingAt(neck, share), 0.04), fall, size), [
      step % 2 ? 0.04 : -0.04,
      0,
      0,
    ]);
    return lock(vec3.addScaled(root, headingAt(neck, share), 0.06), tip, 0.065, 0.062 * Math.sqrt(size), back, -0.2);
  });
  const on = (x: number, y: number, z: number): Vec3 => vec3.addScaled(placeOf(head), [x, y, z], head[3]);
  const forelock = [-1, 1].map((side) =>
    lock(on(0, 0.95, -0.2), on(0.3 * side, 0.62, 0.95), 0.3 * head[3], 0.2 * head[3], vec3.Y, -0.25),
  );
  return { layers: [hairLayer('mane', [...locks, ...forelock], color, 0.011)] };
};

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
