// How each top is cut, and what is sewn on it. Lengths are in the frame's unit.
import { union } from '../../../geometry/clay.js';
import { paired, rim, type Shape, slab } from '../../../geometry/shapes.js';
import type { Top } from '../../description/shape.js';
import { darker, type Paint } from '../../sculpt/look.js';
import { ELBOW } from '../frame.js';
import { roundLimbs } from '../skin.js';
import { edging, LINEN, type Material, SOOT, seam, trimOf } from './fabric.js';
import type { Fitting } from './fitting.js';
import type { Hem } from './hems.js';

export interface TopStyle {
  sleeves: NonNullable<Top['sleeves']>;
  /** The share of the trunk at which it ends, unless it has a hem. */
  end?: number;
  hem?: Hem;
  /** How thick it lies; 0.008 by default. */
  bulk?: number;
  /** The share of the trunk down to which its neck is cut, round or in a V. */
  scoop?: number;
  vee?: number;
  /** Half the gap down its front. */
  open?: number;
  collar?: 'points' | 'stand' | 'roll' | 'lapels' | 'hood' | 'ring';
  material?: Material;
  details?: (fitting: Fitting, worn: Top) => Paint[];
}

function buttons(fitting: Fitting, x: number, shares: readonly number[], radius: number, color: number): Paint {
  const shape = paired(union(shares.map((share) => fitting.patch([x, share], radius, radius, radius))));
  return { shape, color, finish: 'satin', relief: 0.004 * fitting.unit };
}

function stitched(fitting: Fitting, worn: Top, ...shapes: Shape[]): Paint {
  return seam(worn, paired(union(shapes.map((shape) => rim(shape, 0.0016 * fitting.unit)))), 0.002 * fitting.unit);
}

function trimmed(fitting: Fitting, worn: Top, shape: Shape): Paint {
  return edging(worn, shape, 0.003 * fitting.unit);
}

function controls(fitting: Fitting, worn: Top): Paint[] {
  const { unit, frame } = fitting;
  const lamps = [0xe5483c, 0xf4c542, 0x46b4e8].map(
    (color, at): Paint => ({
      shape: fitting.patch([0.042 * (at - 1), 0.6], 0.013, 0.013, 0.013),
      color,
      finish: 'glow',
    }),
  );
  const ribs = [-0.07, 0, 0.07].map((step) => roundLimbs(frame.arm, ELBOW + step, 0.003 * unit));
  return [
    trimmed(fitting, worn, roundLimbs(frame.arm, 0.25, 0.016 * unit)),
    seam(worn, union(ribs), 0.006 * unit),
    { shape: fitting.patch([0, 0.65], 0.08, 0.06, 0.014), color: 0x8d96a3, finish: 'satin', relief: 0.012 * unit },
    { shape: fitting.patch([0, 0.71], 0.058, 0.014, 0.004), color: SOOT, finish: 'gloss' },
    ...lamps,
  ];
}

export const TOP_STYLES: Record<Top['kind'], TopStyle> = {
  'crop-top': { sleeves: 'none', end: 0.5, scoop: 0.8, bulk: 0.006 },
  'tank-top': { sleeves: 'none', end: 0.12, scoop: 0.78, bulk: 0.006 },
  bodysuit: { sleeves: 'long', end: 0.15, bulk: 0.005, material: 'silk' },
  't-shirt': { sleeves: 'short', end: 0.08 },
  shirt: {
    sleeves: 'long',
    end: 0.14,
    vee: 0.87,
    collar: 'points',
    details: (fitting, worn) => [
      stitched(
        fitting,
        worn,
        fitting.patch([0, 0.4], 0.014, 0.4),
        fitting.patch([0.085, 0.66], 0.034, 0.036),
        fitting.patch([0.085, 0.715], 0.034, 0.01),
      ),
      buttons(fitting, 0, [0.35, 0.5, 0.65, 0.8], 0.006, LINEN),
    ],
  },
  sweater: { sleeves: 'long', end: 0.06, bulk: 0.014, collar: 'roll', material: 'wool' },
  tunic: {
    sleeves: 'long',
    vee: 0.76,
    hem: { drop: 0.24, flare: 0.03 },
    details: (fitting, worn) => [
      {
        shape: union([0.7, 0.75].map((share) => fitting.patch([0, share], 0.022, 0.003, 0.002))),
        color: darker(trimOf(worn), 0.5),
        relief: 0.003 * fitting.unit,
      },
    ],
  },
  dress: {
    sleeves: 'puffed',
    scoop: 0.84,
    bulk: 0.006,
    hem: { drop: 0.48, flare: 0.1 },
    details: (fitting, worn) => [trimmed(fitting, worn, slab(fitting.level(0.32), 0.022 * fitting.unit))],
  },
  gown: {
    sleeves: 'puffed',
    scoop: 0.8,
    bulk: 0.006,
    material: 'silk',
    hem: { drop: 0.93, flare: 0.2 },
    details: (fitting, worn) => [
      trimmed(
        fitting,
        worn,
        fitting.panel([
          [-0.05, 0.8],
          [0.05, 0.8],
          [0.018, 0.2],
          [-0.018, 0.2],
        ]),
      ),
    ],
  },
  robe: {
    sleeves: 'wide',
    bulk: 0.011,
    vee: 0.84,
    collar: 'stand',
    hem: { drop: 0.9, flare: 0.08 },
    details: (fitting, worn) => [trimmed(fitting, worn, fitting.patch([0, 0.4], 0.02, 0.5))],
  },
  wrap: {
    sleeves: 'long',
    vee: 0.72,
    hem: { drop: 0.2, flare: 0.025 },
    details: (fitting, worn) => [
      trimmed(
        fitting,
        worn,
        fitting.panel([
          [0.03, 0.74],
          [0, 0.76],
          [-0.13, 0.33],
          [-0.09, 0.33],
        ]),
      ),
    ],
  },
  hoodie: {
    sleeves: 'long',
    end: 0.03,
    bulk: 0.016,
    collar: 'hood',
    details: (fitting, worn) => [
      stitched(
        fitting,
        worn,
        fitting.panel([
          [-0.06, 0.42],
          [0.06, 0.42],
          [0.105, 0.18],
          [-0.105, 0.18],
        ]),
      ),
      { shape: paired(fitting.patch([0.03, 0.8], 0.004, 0.06, 0.003)), color: LINEN, relief: 0.004 * fitting.unit },
    ],
  },
  'double-breasted': {
    sleeves: 'long',
    end: 0.02,
    bulk: 0.011,
    collar: 'stand',
    details: (fitting, worn) => [
      stitched(
        fitting,
        worn,
        fitting.patch([0, 0.3], 0.085, (0.56 * (fitting.level(1) - fitting.level(0))) / fitting.unit, 0.02),
      ),
      buttons(fitting, 0.055, [0.33, 0.48, 0.63, 0.78], 0.012, worn.trim ? trimOf(worn) : SOOT),
    ],
  },
  'padded-suit': { sleeves: 'long', end: 0.1, bulk: 0.024, collar: 'ring', details: controls },
  vest: {
    sleeves: 'none',
    end: 0.16,
    vee: 0.56,
    open: 0.022,
    material: 'leather',
    details: (fitting, worn) => [stitched(fitting, worn, fitting.patch([0.095, 0.36], 0.028, 0.006))],
  },
  breastplate: {
    sleeves: 'none',
    end: 0.24,
    bulk: 0.016,
    material: 'metal',
    collar: 'stand',
    details: (fitting, worn) => [
      trimmed(fitting, worn, fitting.patch([0, 0.72], 0.006, 0.12, 0.004)),
      ...[0.36, 0.46].map((share) =>
        seam(worn, slab(fitting.level(share), 0.002 * fitting.unit), 0.005 * fitting.unit),
      ),
    ],
  },
  jacket: {
    sleeves: 'long',
    end: 0.05,
    bulk: 0.011,
    vee: 0.5,
    open: 0.03,
    collar: 'lapels',
    details: (fitting, worn) => [stitched(fitting, worn, fitting.patch([0.11, 0.26], 0.03, 0.007))],
  },
  coat: {
    sleeves: 'long',
    bulk: 0.011,
    vee: 0.5,
    open: 0.03,
    collar: 'lapels',
    hem: { drop: 0.56, flare: 0.05, arc: 325 },
    details: (fitting, worn) => [buttons(fitting, 0.066, [0.36, 0.47], 0.01, worn.trim ? trimOf(worn) : SOOT)],
  },
};
