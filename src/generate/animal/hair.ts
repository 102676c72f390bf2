// Long hair, as locks that lie over the skin: manes, forelocks and a horse's tail.
import { DEGREE, lerp, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Layer } from '../sculpt/layer.js';
import { type Lock, locksSurface } from '../sculpt/locks.js';
import { darker, lighter } from '../sculpt/look.js';
import type { Traits } from './traits.js';
import { type Knot, knotAt, outFrom, placeOf } from './tube.js';

/** The rings of a lion's mane, in head radii: how far out and how far ahead a lock starts, bends and ends. */
const MANE_RINGS = [
  [
    [0.7, 0.12],
    [1.2, 0.16],
    [1.68, 0],
  ],
  [
    [0.8, -0.15],
    [1.42, -0.3],
    [1.95, -0.7],
  ],
  [
    [0.75, -0.6],
    [1.35, -0.9],
    [1.62, -1.65],
  ],
] as const;
const LOCKS_IN_A_RING = 16;

/** Neighbouring locks differ a little in shade, so that each reads against the next. */
export function hairLayers(name: string, locks: readonly Lock[], color: number): Layer[] {
  return [darker(color, 0.12), lighter(color, 0.07)].map((own, shade) => ({
    name: `${name}${shade + 1}`,
    surface: locksSurface(locks.filter((_, at) => at % 2 === shade)),
    look: { color: own, finish: 'matt' },
    detail: 0.5,
  }));
}

function onHead(head: Knot, place: Vec3): Vec3 {
  return vec3.addScaled(placeOf(head), place, head[3]);
}

/** A lion's, round the face. Its locks fall as they reach out, and hang longest under the chin. */
export function maneLocks(head: Knot, size: number, traits: Traits): Lock[] {
  return MANE_RINGS.flatMap((ring, rank) =>
    range(LOCKS_IN_A_RING).map((step) => {
      const turn = (360 * DEGREE * (step + (rank % 2) / 2)) / LOCKS_IN_A_RING;
      const full = size * traits.vary(0.14);
      const points = ring.map(([out, ahead], at) => {
        const [fallen, reach] = [turn + 0.07 * at * at * Math.sin(turn), lerp(1, out, at ? full : 1)];
        const [x, y] = [Math.sin(fallen), Math.cos(fallen)];
        return onHead(head, [
          x * reach,
          y * reach * (y < 0 ? 1.08 : 0.98) - 0.08 - 0.03 * at * at,
          y < 0 ? ahead * (1 + 0.5 * y) : ahead,
        ]);
      });
      return { points, width: 0.33 * head[3], thickness: 0.55, over: onHead(head, [0, 2, -5]) };
    }),
  );
}

/** A horse's: from the crest of the neck down each side, and a forelock. */
export function crestLocks(neck: readonly Knot[], head: Knot, size: number, traits: Traits): Lock[] {
  const line = [...neck, [...onHead(head, [0, 0.45, -0.2]), 0.55 * head[3]] as const];
  const at = (share: number, turn: number, lift: number): Vec3 => {
    const own = knotAt(line, share);
    return vec3.addScaled(placeOf(own), outFrom(line, share, turn), own[3] + lift);
  };
  const sides = [1, -1].flatMap((side) =>
    range(7).map((step): Lock => {
      const [share, fall] = [lerp(0.3, 1, step / 6), size * traits.vary(0.18)];
      const points = [
        at(share, -8 * side, -0.01),
        at(share - 0.05, 14 * side, 0.06 * size),
        at(share - 0.14, 48 * side * fall, 0.045),
        at(Math.max(0, share - 0.3), 66 * side * fall, 0.02),
      ];
      return { points, width: 0.068, thickness: 0.55, over: placeOf(knotAt(line, share - 0.15)) };
    }),
  );
  const forelock = [-1, 0.1, 1].map((side): Lock => {
    const places: Vec3[] = [
      [0, 0.85, -0.25],
      [0.16 * side, 1.02, 0.4],
      [0.36 * side, 0.55 - 0.12 * (1 - Math.abs(side)), 0.98],
    ];
    return {
      points: places.map((place) => onHead(head, place)),
      width: 0.27 * head[3],
      thickness: 0.55,
      over: placeOf(head),
    };
  });
  return [...sides, ...forelock];
}

export function tailLocks(line: readonly Knot[]): Lock[] {
  return range(9).map((step) => {
    const [turn, end] = [40 * step, 1 - 0.1 * ((2 * step) % 3)];
    const points = [0.04, 0.28, 0.52, 0.76, 1].map((share) => {
      const own = knotAt(line, share * end);
      return vec3.addScaled(
        placeOf(own),
        outFrom(line, share * end, turn),
        share < 1 ? own[3] * (0.5 + share) : own[3] + 0.05,
      );
    });
    return { points, width: 0.062, thickness: 0.75, over: placeOf(knotAt(line, 0.5)) };
  });
}
