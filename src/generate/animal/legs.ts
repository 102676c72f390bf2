// Left legs and their feet, in the body's unit, standing on Y = 0.
import { add, onBothSides, overlap, union } from '../../geometry/clay.js';
import { loft } from '../../geometry/lofts.js';
import { box, ellipsoid, inflate, moved, paired, type Shape, slab, sphere } from '../../geometry/shapes.js';
import * as quat from '../../math/quat.js';
import { DEGREE } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { darker, type Paint } from '../sculpt/look.js';
import { furred, masked } from './coat.js';
import { IVORY } from './muzzle.js';
import type { Part } from './part.js';
import type { Tone, Traits } from './traits.js';
import { cone, jointed, type Knot, tube } from './tube.js';

export type Posture = keyof typeof POSTURES;

export interface Legs {
  posture: Posture;
  /** The radius of the shank, and that of the thigh or upper arm. */
  radius: number;
  top: number;
  foot: keyof typeof FEET;
  /** From 0 for a pillar to 1 for a dog's zigzag, and more. */
  bend?: number;
  /** How far from the middle the feet stand, as a share of the trunk's radius. */
  stance?: number;
  /** The colour of claws or hooves. Toes have claws only with it. */
  claws?: Tone;
  /** The colour of the leg up to this share of the knee's height. */
  sock?: readonly [Tone, number];
}

const FOOT_GAP = 0.06;
const HOOF = 0x3a302e;

/** Where a leg leaves the trunk: a knot of the spine, and the height of the belly under it. */
interface Girdle {
  y: number;
  z: number;
  girth: number;
  belly: number;
  aside: number;
}

type Sizes = Required<Pick<Legs, 'radius' | 'top' | 'bend'>>;

/** Each runs from the hip or shoulder to the ball of the foot. */
const POSTURES = {
  fore: ({ y, z, girth, belly, aside }: Girdle, { radius, top, bend }: Sizes): Knot[] => [
    [Math.min(aside, girth - 0.75 * top), y - 0.1 * girth, z + 0.03, top],
    [aside, 1.02 * belly, z - 0.07 * bend * belly, 0.45 * top + 0.62 * radius],
    [aside, 0.42 * belly + 0.4 * radius, z, 1.02 * radius],
    [aside, 1.1 * radius, z + 0.015, radius],
  ],
  hind: ({ y, z, girth, belly, aside }: Girdle, { radius, top, bend }: Sizes): Knot[] => [
    [Math.min(aside, girth - 0.6 * top), y - 0.12 * girth, z, top],
    [aside, 0.98 * belly, z + 0.16 * bend * belly, 0.42 * top + 0.55 * radius],
    [aside, 0.5 * belly + 0.3 * radius, z - 0.24 * bend * belly, 1.05 * radius],
    [aside, 1.1 * radius, z - 0.17 * bend * belly, radius],
  ],
  sprawledFore: ({ y, z, girth, aside }: Girdle, { radius, top }: Sizes): Knot[] => [
    [0.55 * girth, y - 0.15 * girth, z, top],
    [0.88 * aside, 0.8 * y, z - 0.07, 1.3 * radius],
    [aside, 1.2 * radius, z + 0.04, radius],
  ],
  sprawledHind: ({ y, z, girth, aside }: Girdle, { radius, top }: Sizes): Knot[] => [
    [0.55 * girth, y - 0.1 * girth, z, top],
    [0.9 * aside, 0.85 * y, z + 0.1, 1.4 * radius],
    [aside, 1.2 * radius, z - 0.02, radius],
  ],
  folded: ({ y, z, girth, aside }: Girdle, { radius, top }: Sizes): Knot[] => [
    [0.55 * girth, y - 0.1 * girth, z, top],
    [aside, 0.72 * y, z + 0.7 * girth, 0.6 * top],
    [aside, 1.1 * radius, z - 0.4 * girth, 1.05 * radius],
    [1.05 * aside, radius, z + 0.95 * girth, radius],
  ],
  /** It hangs from the chest of a body that walks on two legs. */
  arm: ({ y, z, girth }: Girdle, { radius, top, bend }: Sizes): Knot[] => [
    [0.75 * girth, y - 0.3 * girth, z + 0.04, top],
    [1.05 * girth + 0.03, y - 0.3 * girth - 0.17 * bend, z + 0.06, 1.15 * radius],
    [1.05 * girth + 0.03, y - 0.3 * girth - 0.19 * bend, z + 0.06 + 0.2 * bend, radius],
  ],
};

/** A foot about the point on the floor under its ball, in the unit of the shank's radius. */
interface Foot {
  flesh: Shape;
  /** Painted darker, and painted as horn. */
  creases?: Shape;
  horn?: Shape;
  /** From the root of each claw to its point. */
  claws: readonly (readonly [Knot, Knot])[];
}

function toesOf(turns: readonly number[], length: number, radius: number, pad = radius): Foot {
  const at = (turn: number, reach: number, y: number, size: number): Knot => [
    reach * Math.sin(turn * DEGREE),
    y,
    reach * Math.cos(turn * DEGREE),
    size,
  ];
  const reachOf = (turn: number): number => (Math.abs(turn) > 90 ? 0.6 : 1) * length;
  const toes = turns.map((turn) =>
    jointed([
      [0, 0.9, 0, 0.9],
      at(turn, 0.55 * reachOf(turn), radius, radius),
      at(turn, reachOf(turn), 0.9 * pad, pad),
    ]),
  );
  return {
    flesh: union(toes, 0.15),
    claws: turns.map((turn) => [
      at(turn, reachOf(turn) + 0.4 * pad, pad, 0.62 * pad),
      at(turn, reachOf(turn) + 2.1 * pad, 0.14, 0.1),
    ]),
  };
}

function paw(): Foot {
  const places = [-0.82, 0, 0.82].map((x): Vec3 => [x, 0.54, 1.45 - 0.3 * Math.abs(x)]);
  const toes = union(places.map((place) => ellipsoid(place, [0.52, 0.6, 0.68])));
  return {
    flesh: union([ellipsoid([0, 0.66, 0.45], [1.3, 0.92, 1.4]), toes], 0.25),
    creases: paired(box([0.43, 0.5, 1.9], [0.04, 0.62, 0.62], 0.03)),
    claws: places.map(([x, , z]) => [
      [x, 0.5, z + 0.4, 0.27],
      [1.1 * x, 0.12, z + 1.05, 0.07],
    ]),
  };
}

function hoof(isCloven: boolean): Foot {
  const horn = loft(
    [0, -0.1, 0.3],
    [0, 1.35, 0.05],
    [
      [0, 1.48, 1.62],
      [1, 1.12, 1.16],
    ],
    { rounding: [0.15, 0.3] },
  );
  return {
    flesh: union([horn, sphere([0, 1.9, -0.08], 1.2)], 0.2),
    horn: overlap(inflate(horn, 0.4), slab(0, 1.2)),
    creases: isCloven ? box([0, 0.4, 1.6], [0.08, 0.75, 0.8], 0.05) : undefined,
    claws: [],
  };
}

function stump(): Foot {
  const nails = [-38, 0, 38].map((turn) =>
    sphere([1.15 * Math.sin(turn * DEGREE), 0.14, 1.2 * Math.cos(turn * DEGREE)], 0.33),
  );
  return {
    flesh: loft(
      [0, -0.1, 0.05],
      [0, 1.2, 0],
      [
        [0, 1.2],
        [1, 1],
      ],
      { rounding: [0.25, 0.3] },
    ),
    horn: union(nails),
    claws: [],
  };
}

const FEET = {
  paw,
  stump,
  hoof: () => hoof(false),
  cloven: () => hoof(true),
  claw: () => toesOf([-32, 0, 32], 1.75, 0.6, 0.52),
  talon: () => toesOf([-36, 0, 36, 180], 3.2, 0.68, 0.6),
  splayed: () => toesOf([-30, 10, 50], 2.6, 0.45, 0.58),
};

export function legLine(legs: Legs, [, y, z, girth]: Knot, traits: Traits): Knot[] {
  const sizes = { radius: legs.radius * traits.limbs, top: legs.top * traits.limbs, bend: legs.bend ?? 1 };
  // Feet that touched would be taken for one.
  const inwards = -FEET[legs.foot]().flesh.bounds.min[0] * sizes.radius;
  const aside = Math.max((legs.stance ?? 0.62) * girth, inwards + FOOT_GAP / 2);
  return POSTURES[legs.posture]({ y, z, girth, belly: Math.max(0.3 * y, y - girth), aside }, sizes);
}

/** Takes a foot to the end of its leg. A hand hangs from the wrist. */
function footPlacing({ posture }: Legs, [x, y, z, radius]: Knot): (shape: Shape) => Shape {
  if (posture !== 'arm') return (shape) => moved(shape, [x, 0, z], radius);
  const turn = quat.fromAxisAngle(vec3.X, 45 * DEGREE);
  return (shape) => moved(shape, vec3.addScaled([x, y, z], quat.rotate(turn, vec3.Y), -0.9 * radius), radius, turn);
}

function sockOn(leg: Shape, top: number, color: number, traits: Traits): Paint {
  return { shape: furred(paired(masked(slab(0, top), inflate(leg, 0.03))), traits), color, softness: 0.05 };
}

/** The pair of legs whose left one runs along `line`. `name` tells their claws from the other pair's. */
export function legsOf(name: string, legs: Legs, line: readonly Knot[], traits: Traits): Part {
  const { posture, foot, sock } = legs;
  const { flesh, creases, horn, claws } = FEET[foot]();
  const ball = line[line.length - 1];
  const [place, radius] = [footPlacing(legs, ball), ball[3]];
  // The curve fills out the straight bones, as muscle does.
  const limb = posture === 'folded' ? jointed(line) : union([jointed(line), tube(line)], 0.2 * radius);
  const leg = union([limb, place(flesh)], 0.5 * radius);
  const hard = { color: traits.color(legs.claws ?? (foot === 'stump' ? IVORY : HOOF)), finish: 'satin' } as const;
  const paints = sock ? [sockOn(leg, sock[1] * line[1][1], traits.color(sock[0]), traits)] : [];
  if (horn) paints.push({ shape: paired(place(horn)), ...hard, relief: 0.004 });
  if (creases) paints.push({ shape: paired(place(creases)), color: darker(traits.color('dark'), 0.3), opacity: 0.55 });
  const strokes = onBothSides([add(leg, 0.045)]);
  if (legs.claws === undefined || !claws.length) return { strokes, paints };
  const solid = place(union(claws.map((ends) => cone(...ends))));
  return {
    strokes,
    paints,
    layers: [{ name: `${name}-claws`, solid, cell: 0.1 * radius, thinning: 16, look: hard, paired: true }],
  };
}
