// What a worn thing is made of, and the pattern on it.
import { starOutline, stencil } from '../../../geometry/lofts.js';
import { region, type Shape } from '../../../geometry/shapes.js';
import { noise } from '../../../math/noise.js';
import * as vec3 from '../../../math/vec3.js';
import type { MATERIALS } from '../../description/choices.js';
import type { Worn } from '../../description/shape.js';
import { materialTexture } from '../../sculpt/grains.js';
import { colorOf, darker, type Look, lighter, lightnessOf, type Paint } from '../../sculpt/look.js';
import type { Frame } from '../frame.js';

export type Material = (typeof MATERIALS)[number];

/** A place's distances round and down a piece of cloth, as if it were laid flat. */
export type Chart = (x: number, y: number, z: number) => readonly [number, number];

/** Where cloth is laid out: its chart, and the size of a pattern's repeat in the same unit. */
export interface Cut {
  chart: Chart;
  repeat: number;
}

export const [GOLD, STEEL, LEATHER, WOOD, SOOT, LINEN] = [0xe2b04a, 0xb4bcc6, 0x6b442a, 0x7d5433, 0x2c2a30, 0xf1ece0];

/** Repeats round a trunk or a hat, and half as many round a limb. Whole numbers leave no seam. */
const REPEATS = 12;
const REPEATS_IN_HEIGHT = 20;
const STAR = stencil(starOutline(5, 0.36));

function turns(x: number, z: number): number {
  return Math.atan2(x, z) / (2 * Math.PI);
}

/** Round the Y axis, for a skirt or a hat. */
export function tubeCut(radius: number): Cut {
  const repeat = (2 * Math.PI * radius) / REPEATS;
  return { repeat, chart: (x, y, z) => [REPEATS * repeat * turns(x, z), y] };
}

/** Round the trunk and each arm, or round each leg. */
export function bodyCut({ arm, leg, unit, hips }: Frame, part: 'top' | 'legs'): Cut {
  const { repeat, chart: trunk } = tubeCut(0.165 * unit);
  const [[ox, oy], [dx, dy]] = [arm.from, vec3.direction(arm.from, arm.to)];
  const chart: Chart = (own, y, z) => {
    const x = Math.abs(own);
    if (part === 'legs') return y > hips ? trunk(own, y, z) : [(REPEATS / 2) * repeat * turns(x - leg.from[0], z), y];
    const [along, across] = [(x - ox) * dx + (y - oy) * dy, (y - oy) * dx - (x - ox) * dy];
    const isSleeve = x > ox - 0.02 * unit && across > -0.09 * unit - 0.3 * Math.max(0, along);
    return isSleeve ? [(REPEATS / 3) * repeat * turns(z, across), -along] : trunk(own, y, z);
  };
  return { repeat, chart };
}

/** How far a value is from the nearest whole number. */
function offWhole(value: number): number {
  return Math.abs(value - Math.round(value));
}

/** A place's offset from the nearest motif, where they lie in staggered rows. */
function staggered(u: number, v: number): readonly [number, number] {
  const shifted = u + (Math.round(v) % 2) / 2;
  return [shifted - Math.round(shifted), v - Math.round(v)];
}

/** Each is a distance in repeats, with its opacity. */
const MOTIFS: Partial<Record<NonNullable<Worn['pattern']>, [(u: number, v: number) => number, number][]>> = {
  stripes: [[(_, v) => offWhole(v) - 0.23, 1]],
  pinstripes: [[(u) => (offWhole(3 * u) - 0.06) / 3, 0.7]],
  plaid: [
    [(u) => offWhole(u) - 0.22, 0.45],
    [(_, v) => offWhole(v) - 0.22, 0.45],
    [(u, v) => Math.min(offWhole(u + 0.5), offWhole(v + 0.5)) - 0.025, 0.7],
  ],
  checks: [[(u, v) => (Math.sin(4 * Math.PI * u) * Math.sin(4 * Math.PI * v)) / 9, 1]],
  dots: [[(u, v) => Math.hypot(...staggered(u, v)) - 0.22, 1]],
  stars: [[(u, v) => 1.5 * STAR.distance(...staggered(u / 1.5, v / 1.5), 0), 1]],
  camouflage: [
    [(u, v) => (0.15 - noise(1.2 * u, 1.8 * v, 0)) / 3, 0.9],
    [(u, v) => (0.35 - noise(1.5 * u, 2 * v, 7)) / 3, 0.45],
  ],
  bands: [[(_, v) => 3.2 * (offWhole(v / 3.2) - 0.07), 1]],
};

/** The colour of a thing's trim: its own, or a shade that sets off its colour. */
export function trimOf({ color, trim }: Worn): number {
  const own = colorOf(color);
  return trim ? colorOf(trim) : lightnessOf(own) < 0.25 ? lighter(own, 0.16) : darker(own, 0.22);
}

function patternPaints(worn: Worn, { chart, repeat }: Cut): Paint[] {
  // A chart jumps at its seams, so a motif never says that it is far off, which would have its faces skipped.
  const near = 0.03 * repeat;
  return (MOTIFS[worn.pattern ?? 'plain'] ?? []).map(([motif, opacity]) => ({
    shape: region((x, y, z) => {
      const [u, v] = chart(x, y, z);
      return Math.min(near, repeat * motif(u / repeat, v / repeat));
    }),
    color: trimOf(worn),
    opacity,
  }));
}

/** `usual` is the material unless the description names one. `paints` go over the pattern. */
export function fabric(worn: Worn, usual: Material, cut: Cut, paints: Paint[] = []): Look {
  return {
    color: colorOf(worn.color),
    ...materialTexture(worn.material ?? usual, REPEATS_IN_HEIGHT * cut.repeat),
    paints: [...patternPaints(worn, cut), ...paints],
  };
}

/** A raised edging in the trim's colour. */
export function edging(worn: Worn, shape: Shape, relief: number): Paint {
  return { shape, color: trimOf(worn), relief };
}

/** A sunken line, darker than the cloth. */
export function seam(worn: Worn, shape: Shape, depth: number): Paint {
  return { shape, color: darker(colorOf(worn.color), 0.5), opacity: 0.7, relief: -depth };
}

export function metal(color: number, paints: Paint[] = []): Look {
  return { color, finish: 'metal', paints };
}
