// A muzzle or a beak with its jaw, lips and teeth, in the head's unit.
import { add, clay, cut, keep, overlap, union } from '../../geometry/clay.js';
import { loft, type Section } from '../../geometry/lofts.js';
import { box, ellipsoid, inflate, region, type Shape } from '../../geometry/shapes.js';
import { clamp, lerp, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Layer } from '../sculpt/layer.js';
import type { Part } from './part.js';
import type { Traits } from './traits.js';
import { cone, surfaceOver } from './tube.js';

export interface Muzzle {
  /** How far ahead of the skull's centre it ends, and the height of the lips there. */
  length: number;
  lips: number;
  /** Its half width and its height above the lips, where it leaves the skull and at its end. */
  root: readonly [number, number];
  end: readonly [number, number];
  /** The depth of the jaw below the lips. */
  jaw: number;
  squareness?: number;
  /** How far ahead the corner of the mouth is, and how much higher than the lips. */
  corner: number;
  smile?: number;
  /** How far the upper lip rises under the nose, as a cat's does. */
  cleft?: number;
  /** The slope at which the jaw hangs open. Only an open mouth gets a jaw bone. */
  gape?: number;
  /** How many teeth are on each side of the upper jaw, and the length of the longest. */
  teeth?: readonly [number, number];
}

export interface Snout extends Part {
  /** What is above the lips, and what is below. */
  upper: Shape;
  lower: Shape;

  /** The middle of its front. */
  tip: Vec3;
  /** The height of the lips there. */
  lips: number;
  length: number;
}

export const IVORY = 0xf6eed8;
const LIP_LINE = { color: 0x2a1a1a, half: 0.016 };
const GULLET = 0x6e2028;
const TONGUE = 0xdd6b72;
/** Where a muzzle leaves the skull. */
const SKULL_FRONT = 0.7;
/** Half the height of an open mouth at its corner, which the grid must still resolve. */
const LEAST_GAP = 0.035;
const CLEFT_REACH = 0.26;

/** The heights of the lips along the head. */
interface Lips {
  upper(z: number, x?: number): number;
  lower(z: number, x?: number): number;
  corner: number;
  length: number;
}

function lipsOf({ lips, smile = 0.12, gape = 0, cleft = 0, ...muzzle }: Muzzle, length: number): Lips {
  const corner = Math.min(muzzle.corner, length - 0.3);
  const level = (z: number): number => lips + smile * clamp((length - z) / (length - corner), 0, 1.2) ** 3;
  const upper = (z: number, x = 1): number => level(z) + cleft * Math.max(0, 1 - Math.abs(x) / CLEFT_REACH) ** 2;
  const lower = (z: number, x = 1): number =>
    gape ? level(z) - 2 * LEAST_GAP - gape * Math.max(0, z - corner) : upper(z, x);
  return { upper, lower, corner, length };
}

function gapOf({ upper, lower, corner }: Lips): Shape {
  return region((x, y, z) => {
    const top = upper(z, x);
    const bottom = lower(z, x);
    return Math.hypot(y - (top + bottom) / 2, Math.max(0, corner - z)) - (top - bottom) / 2;
  });
}

function teethOf([count, longest]: readonly [number, number], upper: Shape, lower: Shape, lips: Lips): Layer {
  const tooth = (jaw: Shape, y: number, z: number, length: number): Shape => {
    const radius = 0.36 * Math.abs(length);
    const [edge] = surfaceOver(jaw, [0, y - 0.07 * Math.sign(length), z], vec3.X, 2);
    const x = Math.max(radius, edge - 1.15 * radius);
    return cone([x, y - 0.3 * length, z, radius], [x + 0.01, y + length, z, 0.25 * radius]);
  };
  const [front, back] = [lips.length - 0.24, lips.corner + 0.25];
  const spacing = (front - back) / Math.max(2, count - 1);
  const teeth = range(count).flatMap((at) => {
    const z = front - at * spacing;
    const length = longest * (at === 0 ? 1 : lerp(0.8, 0.55, at / count));
    const between = z - Math.min(0.2, spacing / 2);
    return [
      tooth(upper, lips.upper(z), z, -length),
      ...(at < count / 2 ? [tooth(lower, lips.lower(between), between, 0.6 * length)] : []),
    ];
  });
  const look = { color: IVORY, finish: 'satin' } as const;
  return { name: 'teeth', solid: union(teeth), cell: 0.085 * longest, thinning: 14, look, paired: true, loose: true };
}

function jawOf({ root, end, jaw, squareness, gape }: Muzzle, lips: Lips): Shape {
  const chin = lips.length - 0.1;
  const shape = loft(
    [0, lips.lower(lips.corner) - 0.06, 0],
    [0, lips.lower(chin), chin],
    [
      [0, 0.95 * root[0], 1.25 * jaw],
      [0.55, 0.86 * lerp(root[0], end[0], 0.35), jaw],
      [1, 0.84 * end[0], 0.68 * jaw],
    ],
    { front: vec3.Y, squareness },
  );
  const lap = gape ? 0 : 0.03;
  return clay([
    add(shape),
    keep(
      region((_, y, z) => y - lips.lower(z) - lap),
      0.07,
    ),
  ]);
}

function upperOf({ root, end, squareness, gape, lips: level }: Muzzle, lips: Lips): Shape {
  const leaves = SKULL_FRONT / lips.length;
  const section = (share: number, wide: number, high: number): Section => [share, wide, 0.72 * high, 0.28 * high];
  const shape = loft(
    [0, level, 0],
    [0, level, lips.length],
    [
      section(0, 1.1 * root[0], 1.15 * root[1]),
      section(leaves, ...root),
      section(lerp(leaves, 1, 0.5), lerp(root[0], end[0], 0.66), lerp(root[1], end[1], 0.72)),
      section(1, ...end),
    ],
    { front: vec3.Y, squareness, rounding: [0.3, 0.66 * Math.min(end[0], end[1])] },
  );
  const lap = gape ? 0 : 0.03;
  return clay([
    add(shape),
    keep(
      region((_, y, z) => lips.upper(z) - lap - y),
      0.1,
    ),
  ]);
}

/** A rodent's two front teeth. */
export function incisorsOf({ length, lips }: Snout): Part {
  const solid = box([0.058, lips - 0.1, length - 0.075], [0.055, 0.115, 0.035], 0.03);
  return { layers: [{ name: 'teeth', solid, cell: 0.014, look: { color: 0xfffcf2, finish: 'satin' }, paired: true }] };
}

export function snoutOf(muzzle: Muzzle, traits: Traits): Snout {
  const length = muzzle.length > 1 ? 1 + (muzzle.length - 1) * traits.muzzle : muzzle.length;
  const lips = lipsOf(muzzle, length);
  const [upper, lower] = [upperOf(muzzle, lips), jawOf(muzzle, lips)];
  const gap = overlap(gapOf(lips), ellipsoid([0, 0, 0.5], [2, 2, length + 0.5]));
  const middle = lerp(lips.corner, length, 0.45);
  const tongue = ellipsoid([0, lips.lower(middle), middle], [0.6 * muzzle.end[0], 0.2, 0.42 * (length - lips.corner)]);
  const inside = [
    { shape: inflate(gap, 0.004), color: GULLET },
    { shape: overlap(tongue, inflate(lower, 0.03), inflate(gap, 0.02)), color: TONGUE, relief: 0.02 },
  ];
  return {
    upper,
    lower,
    length,
    lips: muzzle.lips + (muzzle.cleft ?? 0),
    tip: [0, muzzle.lips + 0.5 * muzzle.end[1], length],
    strokes: muzzle.gape ? [cut(gap, 0.04)] : [],
    paints: [
      { shape: inflate(gap, LIP_LINE.half), color: LIP_LINE.color, opacity: 0.9, relief: -0.015 },
      ...(muzzle.gape ? inside : []),
    ],
    layers: muzzle.teeth ? [teethOf(muzzle.teeth, upper, lower, lips)] : [],
  };
}
