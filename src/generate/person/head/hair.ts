// Hair as a cap with locks laid over it. What hangs is a layer of its own, so that it can swing.
import { add, clay, keep, union } from '../../../geometry/clay.js';
import { curveThrough, strand } from '../../../geometry/lofts.js';
import { beyond, ellipsoid, region, type Shape, slab, sphere, torus } from '../../../geometry/shapes.js';
import { sampleCurve } from '../../../math/curve.js';
import { noise } from '../../../math/noise.js';
import * as quat from '../../../math/quat.js';
import { DEGREE, lerp, range } from '../../../math/scalar.js';
import type { Vec3 } from '../../../math/vec3.js';
import * as vec3 from '../../../math/vec3.js';
import type { HAIR_STYLES } from '../../description/choices.js';
import type { Layer } from '../../sculpt/layer.js';
import { colorOf, darker, type Look, lighter } from '../../sculpt/look.js';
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
const RIBBON = 0xc8404a;

/** All that lies above the hairline. */
const SCALP = region((x, y, z) => {
  const round = Math.abs(Math.atan2(x, z)) / DEGREE;
  return 0.45 * (lerp(HAIRLINE_LEVELS[round | 0], HAIRLINE_LEVELS[(round | 0) + 1], round % 1) - y);
});

function cap({ centre, radii }: Skull, thickness: number): Shape {
  return clay([add(ellipsoid(centre, vec3.addScaled(radii, [1, 1, 1], thickness))), keep(SCALP, 0.02)]);
}

/** A lock that lies flat on the head, is widest a third of the way along, and ends in a point. */
export function lock(points: readonly Vec3[], width: number, centre: Vec3): Shape {
  const at = (point: Vec3): Vec3 => vec3.sub(point, [centre[0], Math.min(centre[1], point[1]), centre[2]]);
  return strand(points, [0.6 * width, width, 0.85 * width, 0.016], { flat: { by: 1.45, at }, spans: 13 });
}

function combed(skull: Skull, spots: readonly Spot[], width: number): Shape {
  return lock(
    spots.map((spot) => onDome(skull, ...spot)),
    width,
    skull.centre,
  );
}

/** Locks from a parting at `part` degrees down over the brow, which end above the eyes. */
function fringe(skull: Skull, part: number, sweep: number): Shape[] {
  const level = Math.asin((skull.eyes + 0.2 - skull.centre[1]) / skull.radii[1]) / DEGREE;
  return [-52, -29, -7, 15, 36, 56].map((round, at) => {
    const end = level + 7 - 0.006 * round ** 2 + 4 * skull.frame.vary(`fringe ${at}`) + 5 * (at % 2);
    const tip = round + sweep * Math.sign(round - part) * (1 - Math.abs(round) / 70);
    return combed(
      skull,
      [
        [lerp(part, round, 0.4), 76, 0.02],
        [lerp(part, round, 0.85), 48, 0.062],
        [tip, end, 0.028],
      ],
      0.098,
    );
  });
}

/** Short locks from the crown down the sides and back. */
function crop(skull: Skull, flick: number): Shape[] {
  return [76, 100, 124, 147, 169].flatMap((round) =>
    [1, -1].flatMap((side) => {
      const [own, jitter] = [side * round, 4 * skull.frame.vary(`crop ${side * round}`)];
      const end = round < 110 ? 2 : lerp(-22, -46, (round - 110) / 60);
      return [
        combed(
          skull,
          [
            [own, 45, 0.02],
            [own, 15, 0.04],
            [own + 4 * side, end + jitter, 0.02 + flick],
          ],
          0.095,
        ),
        combed(
          skull,
          [
            [own + 12 * side, 84, 0.02],
            [own + 10 * side, 52, 0.058],
            [own + 14 * side, 14 + jitter, 0.06 + flick],
          ],
          0.1,
        ),
      ];
    }),
  );
}

/** Locks from the crown that hang down to a height, behind the shoulders if they get that far. */
function fall(skull: Skull, hem: number): Shape[] {
  const { frame, centre } = skull;
  const behind = (frame.trunk[5][3] ?? 0) - (frame.trunk[5][2] ?? 0) - 0.04 * frame.unit - frame.headBase[2];
  return [66, 88, 110, 131, 151, 170].flatMap((round) =>
    [1, -1].map((side) => {
      const spots = [
        onDome(skull, side * round, 80, 0.01),
        onDome(skull, side * round, 42, 0.055),
        onDome(skull, side * round, 0, 0.06),
      ];
      const [x, , z] = spots[2];
      const end =
        (round < 95 ? Math.max(hem, 0.02) : hem + 0.22 * Math.abs(x) * (hem < 0 ? 1 : 0)) +
        0.035 * frame.vary(`fall ${side * round}`);
      const back = end < 0 ? Math.min(0.85 * z, behind / frame.headSize + 0.12 * Math.abs(x)) : 0.84 * z;
      const tip: Vec3 = [0.82 * x, end, back];
      return lock([...spots, [x, lerp(centre[1], end, 0.55), Math.min(z, lerp(z, back, 0.8))], tip], 0.135, centre);
    }),
  );
}

/** Locks from the hairline to a gathering at the back. */
function gathered(skull: Skull, to: Vec3): Shape[] {
  const spots = [
    [58, 22],
    [80, 0],
    [118, -22],
    [155, -42],
    [30, 52],
  ];
  return spots.flatMap(([round, up]) =>
    [1, -1].map((side) => {
      const [from, end]: Vec3[] = [onDome(skull, side * round, up), [side * to[0], to[1], to[2]]];
      const [x, y, z] = vec3.direction(skull.centre, vec3.lerp(from, end, 0.5));
      const middle = onDome(skull, Math.atan2(x, z) / DEGREE, Math.asin(y) / DEGREE, 0.03);
      return lock([from, middle, end], 0.11, skull.centre);
    }),
  );
}

function spikes(skull: Skull, spots: readonly Spot[], width: number): Shape[] {
  return spots.map(([round, up, lift]) => {
    const [root, length] = [
      onDome(skull, round, up, -0.02),
      lift * (1 + 0.2 * skull.frame.vary(`spike ${round} ${up}`)),
    ];
    const bend: Vec3 = [0, 0.35 * length, -0.3 * length];
    return strand(
      [root, onDome(skull, round, up, length / 2), vec3.add(onDome(skull, round, up, length), bend)],
      [width, 0.68 * width, 0.012],
      { spans: 4 },
    );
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

function sweptBack(skull: Skull): Shape[] {
  const top = [-44, -22, 0, 22, 44].map((round, at) => {
    const height = 0.125 - 0.001 * Math.abs(round + 15) + 0.012 * (at % 2);
    const [root, crest] = [
      onDome(skull, round, 31 - 0.003 * round ** 2),
      onDome(skull, round - 12, 52 - 0.005 * round ** 2, height),
    ];
    const over: Vec3 = [crest[0] * 1.05 - 0.03, crest[1] + 0.06, -0.08];
    return lock([root, crest, over, onDome(skull, 180 - 1.2 * round, 32, 0.04)], 0.11, skull.centre);
  });
  return [...top, ...gathered(skull, onDome(skull, 172, -12, 0.02))];
}

function ring(count: number, up: number, lift: number, from = 0, to = 360): Spot[] {
  return range(count).map((at) => [lerp(from, to, (at + 0.5) / count), up, lift]);
}

interface Hairdo {
  locks: Shape[];
  /** Where each tail is tied, and the way that it first goes. */
  tails?: { root: Vec3; way: Vec3; braided?: boolean }[];
}

const STYLES: Record<Exclude<Style, 'bald'>, (skull: Skull, part: number) => Hairdo> = {
  balding: (skull) => ({
    locks: ring(10, 0, 0, 72, 288).map(([round]) =>
      combed(
        skull,
        [
          [round, 22, 0],
          [round, 0, 0.035],
          [round, Math.abs(round - 180) > 70 ? -6 : -38, 0.05],
        ],
        0.1,
      ),
    ),
  }),
  buzz: (skull) => ({ locks: [cap(skull, 0.022)] }),
  short: (skull, part) => ({ locks: [cap(skull, 0.035), ...fringe(skull, part, 14), ...crop(skull, 0.01)] }),
  swept: (skull) => ({ locks: [cap(skull, 0.035), ...sweptBack(skull)] }),
  spiky: (skull, part) => ({
    locks: [
      cap(skull, 0.04),
      ...fringe(skull, part, 4),
      ...spikes(
        skull,
        [...ring(3, 72, 0.24), ...ring(8, 44, 0.22), ...ring(6, 12, 0.17, 70, 290), ...ring(4, -20, 0.12, 120, 240)],
        0.125,
      ),
    ],
  }),
  curly: (skull) => ({ locks: [cap(skull, 0.04), ...curls(skull, 0.03, 0.088)] }),
  afro: (skull) => ({ locks: [cap(skull, 0.08), ...curls(skull, 0.14, 0.135)] }),
  mohawk: (skull) => ({
    locks: spikes(
      skull,
      [38, 60, 82, 104, 126, 148, 172].map((up): Spot => [0, up, 0.32]),
      0.1,
    ),
  }),
  bob: (skull, part) => ({ locks: [cap(skull, 0.04), ...fringe(skull, part, 4), ...fall(skull, 0.1)] }),
  long: (skull, part) => ({ locks: [cap(skull, 0.04), ...fringe(skull, part, 24), ...fall(skull, -0.62)] }),
  ponytail(skull, part) {
    const root = onDome(skull, 180, 26, 0.03);
    return {
      locks: [cap(skull, 0.035), ...fringe(skull, part, 22), ...gathered(skull, root)],
      tails: [{ root, way: [0, 0.5, -1] }],
    };
  },
  pigtails(skull, part) {
    const tails = [1, -1].map((side) => ({
      root: onDome(skull, side * 108, 16, 0.03),
      way: [side, 0.35, -0.3] as const,
    }));
    return { locks: [cap(skull, 0.035), ...fringe(skull, part, 4), ...gathered(skull, tails[0].root)], tails };
  },
  braid(skull, part) {
    const root = onDome(skull, 180, -18, 0.03);
    return {
      locks: [cap(skull, 0.035), ...fringe(skull, part, 26), ...gathered(skull, root)],
      tails: [{ root, way: [0, -0.7, -0.7], braided: true }],
    };
  },
  bun: (skull) => ({
    locks: [
      cap(skull, 0.045),
      ...gathered(skull, onDome(skull, 180, 52, 0.03)),
      sphere(onDome(skull, 180, 52, 0.16), 0.19),
    ],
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
    grain: { at, tone: 0.07, relief: 0.002 },
    paints: [
      { shape: slab(0.92, 0.07), color: lighter(color, 0.14), softness: 0.2 },
      { shape: beyond([0, 0.3, 0], [0, -1, 0]), color: darker(color, 0.14), softness: 0.6 },
    ],
  };
}

function tailLayers(skull: Skull, { root, way, braided }: NonNullable<Hairdo['tails']>[number], at: number): Layer[] {
  const step = (out: number, down: number, aside = 0): Vec3 =>
    vec3.add(vec3.addScaled(root, way, out), [aside, -down, 0.6 * aside]);
  const plait = [root, step(0.17, 0.08), step(0.22, 0.5), step(0.22, 0.95)];
  const locks = braided
    ? range(11).map((knot) =>
        sphere(vec3.add(curveThrough(plait, knot / 10), [knot % 2 ? 0.035 : -0.035, 0, 0]), 0.1 - 0.004 * knot),
      )
    : [-1, 0, 1].map((fan) =>
        strand(
          [
            root,
            step(0.2, 0.02, 0.03 * fan),
            step(0.3, 0.4, 0.06 * fan),
            step(0.24 + 0.05 * fan, 0.85 - 0.12 * Math.abs(fan), 0.07 * fan),
          ],
          [0.05, 0.115, 0.1, 0.014],
        ),
      );
  const tie = torus(step(0.05, 0), 0.07, 0.032, quat.between(vec3.Y, way));
  return [
    {
      name: `hair-tail-${at + 1}`,
      solid: union(locks, 0.012),
      cell: CELL,
      look: hairLook(skull),
      loose: true,
      thinning: 14,
    },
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

/** `room` is all that a hat leaves for it. */
export function hairLayers(skull: Skull, room?: Shape): Layer[] {
  const { style } = skull.frame.description.hair;
  if (style === 'bald') return [];
  const { locks, tails = [] } = STYLES[style](skull, 26 * Math.sign(skull.frame.vary('parting')));
  const solid = clay([...locks.map((shape) => add(shape, 0.004)), ...(room ? [keep(room, 0.04)] : [])]);
  return [
    { name: 'hair', solid, cell: CELL, look: hairLook(skull), thinning: 9, loose: style === 'long' },
    ...tails.flatMap((tail, at) => tailLayers(skull, tail, at)),
  ];
}
