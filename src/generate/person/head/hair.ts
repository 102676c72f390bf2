// Hair as a cap with locks laid over it. What hangs is a layer of its own, so that it can swing.
import { add, clay, keep, union } from '../../../geometry/clay.js';
import { curveThrough } from '../../../geometry/lofts.js';
import { beyond, distanceTo, ellipsoid, region, type Shape, slab, sphere, torus } from '../../../geometry/shapes.js';
import { sampleCurve } from '../../../math/curve.js';
import { noise } from '../../../math/noise.js';
import * as quat from '../../../math/quat.js';
import { DEGREE, lerp, range } from '../../../math/scalar.js';
import type { Vec3 } from '../../../math/vec3.js';
import * as vec3 from '../../../math/vec3.js';
import type { HAIR_STYLES } from '../../description/choices.js';
import type { Layer } from '../../sculpt/layer.js';
import { type Lock, locksSurface } from '../../sculpt/locks.js';
import { colorOf, darker, type Look, lighter } from '../../sculpt/look.js';
import { onTrunk } from '../body.js';
import { onDome, type Skull } from './skull.js';

type Style = (typeof HAIR_STYLES)[number];
/** Degrees round and up, and the lift off the dome. */
type Spot = readonly [round: number, up: number, lift: number];

/** The height at which hair begins, by degrees round from the front: brow, temple, sideburn, ear and nape. */
const HAIRLINE = [
  [0, 0.81],
  [35, 0.8],
  [56, 0.7],
  [70, 0.47],
  [79, 0.46],
  [88, 0.56],
  [102, 0.54],
  [122, 0.3],
  [180, 0.22],
] as const;
const HAIRLINE_LEVELS = range(182).map((round) => sampleCurve(HAIRLINE, round));
const CELL = 0.0135;
/** A lock's thickness, as a share of its width. */
export const FLAT = 0.42;
const PRESSING_STEPS = 8;
const SIDES_AND_NAPE: Spot[] = [
  [60, 50, 0.035],
  [66, 12, 0.03],
  [104, -4, 0.025],
  [135, -36, 0.025],
  [165, -46, 0.025],
];
const RIBBON = 0xc8404a;

/** All that lies above the hairline. */
const SCALP = region((x, y, z) => {
  const round = Math.abs(Math.atan2(x, z)) / DEGREE;
  return 0.45 * (lerp(HAIRLINE_LEVELS[round | 0], HAIRLINE_LEVELS[(round | 0) + 1], round % 1) - y);
});

function cap({ centre, radii }: Skull, thickness: number): Shape {
  return clay([add(ellipsoid(centre, vec3.addScaled(radii, [1, 1, 1], thickness))), keep(SCALP, 0.02)]);
}

/** A lock that follows the dome through some spots. */
function combed(skull: Skull, spots: readonly Spot[], width: number): Lock {
  const points = range(7).map((step) => onDome(skull, ...curveThrough(spots, step / 6)));
  return { points, width, thickness: FLAT, over: skull.centre };
}

/** Locks from a parting at `part` degrees down over the brow, which end above the eyes. */
function fringe(skull: Skull, part: number, sweep: number): Lock[] {
  const level = Math.asin((skull.eyes + 0.2 - skull.centre[1]) / skull.radii[1]) / DEGREE;
  return [-56, -34, -12, 10, 32, 55].map((round, at) => {
    const end = level + 4 - 0.008 * round ** 2 + 3 * skull.frame.vary(`fringe ${at}`) + 4 * (at % 2);
    const away = Math.sign(round - part) * sweep;
    const spots: Spot[] = [
      [lerp(part, round, 0.3), 82, 0.01],
      [round - 0.25 * away, 50, 0.062 + 0.008 * (at % 2)],
      [round + away * (1 - Math.abs(round) / 70), end, 0.03],
    ];
    return combed(skull, spots, 0.125);
  });
}

/** Short locks from the crown down the sides and back, in two tiers. */
function crop(skull: Skull): Lock[] {
  return [1, -1].flatMap((side) => [
    ...[124, 147, 169].map((round) =>
      combed(
        skull,
        [
          [side * round, 25, 0],
          [side * round, -8, 0.035],
          [side * (round + 3), -10 - 0.24 * round, 0.025],
        ],
        0.115,
      ),
    ),
    ...[78, 104, 132, 163].map((round) => {
      const end = (round < 110 ? 0 : -8) + 5 * skull.frame.vary(`crop ${side * round}`);
      return combed(
        skull,
        [
          [side * round, 88, 0.015],
          [side * round, 46, 0.055],
          [side * (round + 6), end, 0.068],
        ],
        0.14,
      );
    }),
  ]);
}

/** Locks from the crown that hang down to a height, behind the shoulders if they get that far. */
function fall(skull: Skull, hem: number): Lock[] {
  const { frame, centre } = skull;
  const behind = (onTrunk(frame, 0.8, 0, -1)[2] - 0.04 * frame.unit - frame.headBase[2]) / frame.headSize;
  return [70, 91, 112, 132, 152, 171].flatMap((round, at) =>
    [1, -1].map((side) => {
      const lift = 0.045 + 0.012 * (at % 2);
      const spots = [
        onDome(skull, side * round, 86, 0.015),
        onDome(skull, side * round, 46, lift),
        onDome(skull, side * round, 4, lift + 0.01),
      ];
      const [x, , z] = spots[2];
      const end =
        (round < 95 ? Math.max(hem, 0) : hem + (hem < 0 ? 0.3 * Math.abs(x) : 0)) +
        0.04 * frame.vary(`fall ${side * round}`);
      const back = end < -0.1 ? Math.min(0.85 * z, behind + 0.12 * Math.abs(x)) : 0.82 * z;
      const points: Vec3[] = [
        ...spots,
        [x, lerp(centre[1], end, 0.52), Math.min(z, lerp(z, back, 0.8))],
        [0.8 * x, end, back],
      ];
      return { points, width: 0.155, thickness: FLAT, over: centre };
    }),
  );
}

/** Locks from some spots on the hairline, on both sides, over the dome to where they are gathered. */
function gathered(skull: Skull, to: Vec3, from: readonly Spot[] = SIDES_AND_NAPE): Lock[] {
  return from.flatMap(([round, up, lift]) =>
    [1, -1].map((side) => {
      const ends: Vec3[] = [onDome(skull, side * round, up), [side * to[0], to[1], to[2]]];
      const points = range(7).map((step) => {
        const [x, y, z] = vec3.direction(skull.centre, vec3.lerp(ends[0], ends[1], step / 6));
        return onDome(skull, Math.atan2(x, z) / DEGREE, Math.asin(y) / DEGREE, step ? lift : -0.02);
      });
      return { points, width: 0.125, thickness: 0.3, over: skull.centre };
    }),
  );
}

function spikes(skull: Skull, spots: readonly Spot[], width: number): Lock[] {
  return spots.map(([round, up, lift]) => {
    const length = lift * (1 + 0.2 * skull.frame.vary(`spike ${round} ${up}`));
    const tip = vec3.add(onDome(skull, round, up, length), [0, 0.4 * length, -0.45 * length]);
    const points = [onDome(skull, round, up - 8, -0.3), onDome(skull, round, up, 0.1 * length), tip];
    return { points, width, thickness: 0.75, over: [round ? 0 : 3, 0, 0.01] };
  });
}

function curls(skull: Skull, lift: number, radius: number): Shape[] {
  const count = 120;
  return range(count).flatMap((at) => {
    const [round, up] = [at * 137.508, Math.asin(1 - (2 * at + 1) / count) / DEGREE];
    const [x, y, z] = onDome(skull, round, up);
    const size = radius * (1 + 0.15 * skull.frame.vary(`curl ${at}`));
    const clear = -SCALP.distance(x, y, z);
    return clear > 0.008 ? [sphere(onDome(skull, round, up, lift * Math.min(1, 0.4 + 7 * clear)), size)] : [];
  });
}

/** A quiff over the brow, combed back with the rest. */
function sweptBack(skull: Skull): Lock[] {
  const top = [-40, -20, 0, 20, 40].map((round, at): Lock => {
    const height = 0.115 - 0.0011 * Math.abs(round + 12) + 0.01 * (at % 2);
    const [root, crest] = [onDome(skull, round, 30, -0.03), onDome(skull, round - 8, 48 - 0.002 * round ** 2, height)];
    const over = onDome(skull, 90, 90 - 0.8 * (round - 4), 0.06);
    return {
      points: [root, crest, over, onDome(skull, 180 - round, 34, 0.055), onDome(skull, 180 - 0.6 * round, -8, 0.04)],
      width: 0.125,
      thickness: 0.5,
      over: skull.centre,
    };
  });
  return [
    ...top,
    ...gathered(skull, onDome(skull, 172, -30), [
      [55, 26, 0.04],
      [72, 4, 0.035],
      [108, -8, 0.03],
    ]),
  ];
}

function ring(count: number, up: number, lift: number, from = 0, to = 360): Spot[] {
  return range(count).map((at) => [lerp(from, to, (at + 0.5) / count), up, lift]);
}

interface Hairdo {
  /** The solid that the locks lie on. */
  mass?: Shape;
  locks?: Lock[];
  /** Where each tail is tied, and the way that it first goes. */
  tails?: { root: Vec3; way: Vec3; braided?: boolean }[];
}

function tied(skull: Skull, fringeLocks: Lock[], tails: NonNullable<Hairdo['tails']>): Hairdo {
  return { mass: cap(skull, 0.035), locks: [...fringeLocks, ...gathered(skull, tails[0].root)], tails };
}

const STYLES: Record<Exclude<Style, 'bald'>, (skull: Skull, part: number) => Hairdo> = {
  balding: (skull) => ({
    locks: ring(11, 0, 0, 70, 290).map(([round]) =>
      combed(
        skull,
        [
          [round, 24, -0.02],
          [round, 4, 0.03],
          [round, Math.abs(round - 180) > 70 ? -14 : -42, 0.05],
        ],
        0.115,
      ),
    ),
  }),
  buzz: (skull) => ({ mass: cap(skull, 0.022) }),
  short: (skull, part) => ({ mass: cap(skull, 0.035), locks: [...fringe(skull, part, 16), ...crop(skull)] }),
  swept: (skull) => ({ mass: cap(skull, 0.035), locks: sweptBack(skull) }),
  spiky: (skull, part) => ({
    mass: cap(skull, 0.045),
    locks: [
      ...fringe(skull, part, 4),
      ...spikes(
        skull,
        [...ring(3, 74, 0.26), ...ring(7, 46, 0.26), ...ring(5, 14, 0.22, 66, 294), ...ring(3, -20, 0.15, 125, 235)],
        0.19,
      ),
    ],
  }),
  curly: (skull) => ({ mass: union([cap(skull, 0.04), ...curls(skull, 0.03, 0.088)], 0.02) }),
  afro: (skull) => ({ mass: union([cap(skull, 0.08), ...curls(skull, 0.14, 0.135)], 0.03) }),
  mohawk: (skull) => ({
    locks: spikes(
      skull,
      [40, 58, 76, 94, 112, 130, 148, 168, 188].map((up): Spot => [0, up, 0.3]),
      0.115,
    ),
  }),
  bob: (skull, part) => ({ mass: cap(skull, 0.04), locks: [...fringe(skull, part, 4), ...fall(skull, 0.06)] }),
  long: (skull, part) => ({ mass: cap(skull, 0.04), locks: [...fringe(skull, part, 26), ...fall(skull, -0.62)] }),
  ponytail: (skull, part) =>
    tied(skull, fringe(skull, part, 22), [{ root: onDome(skull, 180, 30, 0.03), way: [0, 0.6, -1] }]),
  pigtails: (skull, part) =>
    tied(
      skull,
      fringe(skull, part, 4),
      [1, -1].map((side) => ({ root: onDome(skull, side * 108, 12, 0.03), way: [side, 0.25, -0.3] })),
    ),
  braid: (skull, part) =>
    tied(skull, fringe(skull, part, 26), [
      { root: onDome(skull, 180, -18, 0.03), way: [0, -0.7, -0.7], braided: true },
    ]),
  bun: (skull) => ({
    mass: union([cap(skull, 0.035), sphere(onDome(skull, 180, 60, 0.17), 0.19)], 0.015),
    locks: gathered(skull, onDome(skull, 180, 60), [
      [14, 30, 0.04],
      [40, 28, 0.04],
      [66, 4, 0.03],
      [104, -4, 0.025],
      [135, -36, 0.025],
      [165, -46, 0.025],
    ]),
  }),
};

/** Darker low down, with a sheen round the top and streaks that run from the crown. */
export function hairLook({ frame }: Skull): Look {
  const color = colorOf(frame.description.hair.color);
  const at = (x: number, y: number, z: number): number => {
    const pitch = 17 / (Math.hypot(x, z) + 0.12);
    return noise(x * pitch, 1.5 * y, z * pitch);
  };
  return {
    color,
    finish: 'skin',
    grain: { at, tone: 0.06, relief: 0.001 },
    paints: [
      { shape: slab(0.92, 0.07), color: lighter(color, 0.14), softness: 0.2 },
      { shape: beyond([0, 0.3, 0], [0, -1, 0]), color: darker(color, 0.14), softness: 0.6 },
    ],
  };
}

function tailLayers(skull: Skull, { root, way, braided }: NonNullable<Hairdo['tails']>[number], at: number): Layer[] {
  const step = (out: number, down: number): Vec3 => vec3.add(vec3.addScaled(root, way, out), [0, -down, 0]);
  const plait = [root, step(0.17, 0.08), step(0.22, 0.5), step(0.22, 0.95)];
  const knots = range(15).map((knot) =>
    sphere(vec3.add(curveThrough(plait, knot / 14), [knot % 2 ? 0.03 : -0.03, 0, 0]), 0.105 - 0.0028 * knot),
  );
  const aside = vec3.normalize(vec3.cross(way, vec3.Y));
  const locks = [-1, 0, 1].map((fan): Lock => {
    const path = [
      step(-0.04, 0),
      step(0.2, 0.03),
      step(0.29, 0.42),
      step(0.24 + 0.05 * fan, 0.92 - 0.14 * Math.abs(fan)),
    ];
    const points = path.map((point, along) => vec3.addScaled(point, aside, 0.03 * along * fan));
    return { points, width: fan ? 0.1 : 0.135, thickness: 0.9, over: vec3.addScaled(root, aside, 3) };
  });
  const tail = { name: `hair-tail-${at + 1}`, look: hairLook(skull), swings: true };
  const tie = torus(step(0.06, 0), 0.075, 0.034, quat.between(vec3.Y, way));
  return [
    braided
      ? { ...tail, solid: union(knots, 0.012), cell: CELL, loose: true }
      : { ...tail, surface: locksSurface(locks) },
    {
      name: `hair-tie-${at + 1}`,
      solid: tie,
      cell: CELL,
      look: { color: RIBBON, finish: 'satin' },
      thinning: 6,
      loose: true,
    },
  ];
}

/** Draws a point in towards the middle of the head until it lies in a room. */
function pressInto(room: Shape, centre: Vec3): (point: Vec3) => Vec3 {
  return (point) =>
    range(PRESSING_STEPS).reduce(
      (own) => vec3.addScaled(own, vec3.direction(own, centre), Math.max(0, distanceTo(room, own))),
      point,
    );
}

/** `room` is all that a hat leaves for it. One that is closed at the back has no way out for a tail. */
export function hairLayers(skull: Skull, room?: Shape, isClosed = false): Layer[] {
  const own = skull.frame.description.hair.style;
  // A hat flattens spikes.
  const style = room && own === 'spiky' ? 'short' : own;
  if (style === 'bald') return [];
  const { mass, locks, tails = [] } = STYLES[style](skull, 26 * Math.sign(skull.frame.vary('parting')));
  const [look, layers] = [hairLook(skull), isClosed ? [] : tails.flatMap((tail, at) => tailLayers(skull, tail, at))];
  if (mass) {
    const solid = room ? clay([add(mass), keep(room, 0.03)]) : mass;
    layers.push({ name: 'hair', solid, cell: CELL, look, thinning: locks ? 45 : 14, detail: locks ? 0.6 : 1 });
  }
  if (locks)
    layers.push({
      name: 'hair-locks',
      surface: locksSurface(locks, room && pressInto(room, skull.centre)),
      look,
      ...(style === 'long' && { swings: true, rides: 'head and chest' }),
      detail: 0.7,
    });
  return layers;
}
