// Tails, in the body's unit.
import { add, overlap, union } from '../../geometry/clay.js';
import { plate } from '../../geometry/lofts.js';
import { beyond, inflate, moved, region, type Shape, sphere } from '../../geometry/shapes.js';
import * as quat from '../../math/quat.js';
import { DEGREE, range } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { hairLayers, tailLocks } from './hair.js';
import { joined, type Part } from './part.js';
import type { Tone, Traits } from './traits.js';
import { headingAt, type Knot, knotAt, lock, outFrom, placeOf, tube } from './tube.js';

export interface Tail {
  length: number;
  /** How each of its equal spans rises, in degrees above straight back. */
  rises: readonly number[];
  /** At its root and at the end of each span. */
  radii: readonly number[];
  /** The colour of its end, from this share of its length on. */
  tip?: readonly [Tone, number];
  /** Locks stand out from it, as from a fox's brush. */
  shaggy?: boolean;
  end?: 'spade';
  /** Long locks in the tip's colour lie over it, as on a horse's. */
  flowing?: boolean;
}

/** From its root in the rump to its tip. A thin tail leaves the rump high up, and a thick one carries on the trunk. */
export function tailLine({ length, rises, radii }: Tail, [, y, z, girth]: Knot, traits: Traits): Knot[] {
  const [span, lift] = [(length * traits.length * traits.vary(0.06)) / rises.length, traits.vary(0.15)];
  const spare = Math.max(0, girth - radii[0] * traits.girth);
  const line: Knot[] = [[0, y + 0.5 * spare, z - 0.7 * spare - 0.1 * girth, radii[0] * traits.girth]];
  rises.forEach((rise, at) => {
    const [angle, radius] = [rise * lift * DEGREE, radii[at + 1] * traits.girth];
    const [, height, along] = vec3.addScaled(placeOf(line[at]), [0, Math.sin(angle), -Math.cos(angle)], span);
    // On short legs it would otherwise go through the floor.
    line.push([0, Math.max(height, radius + 0.15 * y), along, radius]);
  });
  return line;
}

function locksOn(line: readonly Knot[]): Shape[] {
  return [0.42, 0.66].flatMap((share, ring) =>
    range(5).map((at) => {
      const turn = (360 * (at + ring / 2)) / 5;
      const [from, to] = [share - 0.2, share + 0.12].map((own) => knotAt(line, own));
      const out = outFrom(line, share, turn);
      const root = vec3.addScaled(placeOf(from), outFrom(line, share - 0.2, turn), 0.45 * from[3]);
      const tip = vec3.addScaled(placeOf(to), outFrom(line, share + 0.12, turn), to[3] + 0.16 * from[3]);
      return lock(root, tip, 0.62 * from[3], 0.4 * from[3], out, -0.09);
    }),
  );
}

function spadeOn(line: readonly Knot[], traits: Traits): Part {
  const outline = [
    [0, 1.5],
    [0.32, 0.75],
    [0.72, -0.1],
    [0.15, 0.05],
    [0, -0.3],
    [-0.15, 0.05],
    [-0.72, -0.1],
    [-0.32, 0.75],
  ] as const;
  const blade = inflate(plate(outline, 0.03), 0.06);
  const solid = moved(blade, placeOf(knotAt(line, 0.98)), 0.2, quat.aiming(headingAt(line, 1), vec3.X));
  return { layers: [{ name: 'spade', solid, cell: 0.009, look: { color: traits.color('shade'), finish: 'satin' } }] };
}

/** All of a tail beyond a share of it, with an edge that zigzags if it is `shaggy`. */
function endOf(line: readonly Knot[], share: number, shaggy: boolean): Shape {
  const from = knotAt(line, share);
  const rest = tube(
    range(5).map((step) => knotAt(line, share + ((1 - share) * step) / 4)),
    1,
  );
  const teeth = region((x, y, z) => {
    const phase = (7 * Math.atan2(Math.abs(x), z)) / (2 * Math.PI);
    return 0.7 * (1.1 * from[3] * Math.abs(phase - Math.round(phase)) - y);
  });
  const edge = shaggy
    ? moved(teeth, placeOf(from), 1, quat.aiming(headingAt(line, share), outFrom(line, share, 0)))
    : beyond(placeOf(from), headingAt(line, share));
  return overlap(
    inflate(rest, 0.05),
    union([
      edge,
      sphere(placeOf(line[line.length - 1]), 0.4 * vec3.distance(placeOf(from), placeOf(line[line.length - 1]))),
    ]),
  );
}

/** What is on a tail. Its own flesh is one with the trunk's. */
export function tailOf(tail: Tail, line: readonly Knot[], traits: Traits): Part {
  const { tip, shaggy = false, flowing, end } = tail;
  return joined(
    {
      strokes: shaggy ? [add(union(locksOn(line)), 0.015)] : [],
      paints: tip ? [{ shape: endOf(line, tip[1], shaggy), color: traits.color(tip[0]), softness: 0.008 }] : [],
    },
    end === 'spade' ? spadeOn(line, traits) : {},
    flowing && tip ? { layers: hairLayers('tail-hair', tailLocks(line), traits.color(tip[0])) } : {},
  );
}
