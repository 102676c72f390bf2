// Spread wings and a bird's tail. A left wing is drawn flat, with X out along its span of 1 and Y forwards.
import { add, clay, union } from '../../geometry/clay.js';
import { loft, type Outline, plate } from '../../geometry/lofts.js';
import { grow, inflate, rim, type Shape, sphere } from '../../geometry/shapes.js';
import * as quat from '../../math/quat.js';
import { DEGREE, lerp, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { type Layer, placeLayer, type SolidLayer } from '../sculpt/layer.js';
import { darker, mix, type Paint } from '../sculpt/look.js';
import { IVORY } from './muzzle.js';
import type { Part } from './part.js';
import type { Tone, Traits } from './traits.js';
import { cone, jointed, type Knot, knot, placeOf, tube } from './tube.js';

export interface Wings {
  kind: 'membrane' | 'feathered';
  /** From the shoulder to the tip. */
  span: number;
  /** Degrees by which it is raised, and by which its leading edge is tipped up. */
  lift: number;
  pitch: number;
  /** The colours of a membrane, or of the rows of feathers from the longest on. */
  tones: readonly Tone[];
}

export interface Fan {
  length: number;
  /** Degrees from the middle feather to the outermost, and below straight back. */
  spread: number;
  droop: number;
  tone: Tone;
}

const ARM: Knot[] = [
  [-0.06, -0.02, 0, 0.062],
  [0.2, -0.04, 0, 0.036],
  [0.44, 0.17, 0, 0.034],
];
const FINGER_TIPS: Vec3[] = [
  [1, 0.02, 0],
  [0.86, -0.33, 0],
  [0.56, -0.52, 0],
  [0.25, -0.5, 0],
];
const FLANK: Vec3 = [-0.06, -0.33, 0];
/** How deeply a membrane's edge curves in between two fingers, as a share of the way to the wrist. */
const SCALLOP = 0.2;
/** How far a wing droops at a distance of 1 from its wrist. */
const CAMBER = 0.22;
const WING_CELL = 0.0075;
const ROOF_SLOPE = 0.6;

function cambered({ distance, bounds }: Shape): Shape {
  const [u, v] = ARM[2];
  const atShoulder = u * u + v * v;
  return {
    bounds: grow(bounds, CAMBER / 2),
    distance: (x, y, z) => distance(x, y, z - CAMBER * ((x - u) ** 2 + (y - v) ** 2 - atShoulder)),
  };
}

function membraneWing({ tones }: Wings, traits: Traits): Layer {
  const wrist = placeOf(ARM[2]);
  const knuckles = FINGER_TIPS.map((tip) => {
    const [x, y] = vec3.sub(tip, wrist);
    return vec3.addScaled(vec3.lerp(wrist, tip, 0.5), [-y, x, 0], 0.11);
  });
  const fingers = FINGER_TIPS.map((tip, at) =>
    tube([knot(wrist, 0.024), knot(knuckles[at], at ? 0.016 : 0.02), knot(tip, 0.009)], 3),
  );
  const scallops = FINGER_TIPS.flatMap((tip, at) =>
    range(7).map((step) => {
      const share = step / 7;
      return vec3.lerp(vec3.lerp(tip, FINGER_TIPS[at + 1] ?? FLANK, share), wrist, SCALLOP * 4 * share * (1 - share));
    }),
  );
  const outline: Outline = [...ARM.map(placeOf), knuckles[0], ...scallops, FLANK].map(([x, y]) => [x, y]);
  const thumb = tube([knot(wrist, 0.024), [0.45, 0.235, 0, 0.016], [0.425, 0.29, 0, 0.006]]);
  const bones = union([jointed(ARM), ...fingers], 0.02);
  const [main, skin] = [traits.color('main'), traits.color(tones[0])];
  const paints: Paint[] = [
    { shape: sphere(wrist, 0.28), color: mix(skin, main, 0.75), softness: 0.55 },
    { shape: inflate(bones, 0.025), color: mix(skin, main, 0.7), softness: 0.07, opacity: 0.7 },
    { shape: inflate(bones, 0.005), color: main },
    { shape: sphere([0.44, 0.28, 0], 0.07), color: IVORY },
  ];
  return {
    name: 'wing',
    solid: cambered(clay([add(plate(outline, 0.0075)), add(bones, 0.008), add(thumb)])),
    cell: WING_CELL,
    thinning: 22,
    look: {
      color: mix(skin, main, 0.3),
      finish: 'skin',
      paints: paints.map((paint) => ({ ...paint, shape: cambered({ ...bones, distance: paint.shape.distance }) })),
    },
  };
}

function feather(root: Vec3, turn: number, length: number, wide: number, thick: number): Shape {
  const tip = vec3.addScaled(root, [Math.sin(turn * DEGREE), -Math.cos(turn * DEGREE), 0], length);
  return loft(root, tip, [
    [0, 0.6 * wide, thick],
    [0.6, wide, thick],
    [0.88, 0.75 * wide, 0.9 * thick],
    [1, 0.25 * wide, 0.7 * thick],
  ]);
}

/** Each feather in its own colour, with a darker edge where it lies on the next. */
function plumage(
  name: string,
  feathers: readonly (readonly [Shape, number])[],
  more: readonly Shape[],
  color: number,
): SolidLayer {
  const paints = feathers.flatMap(([shape, own]): Paint[] => {
    const flat = { ...shape, distance: (x: number, y: number): number => shape.distance(x, y, 0) };
    return [
      { shape: rim(flat, 0.007), color: darker(own, 0.45), opacity: 0.6, softness: 0.012 },
      { shape: inflate(flat, -0.001), color: own },
    ];
  });
  return {
    name,
    solid: union([...feathers.map(([shape]) => shape), ...more], 0.008),
    cell: 0.009,
    thinning: 12,
    look: {
      color,
      paints: [...paints, ...more.map((shape) => ({ shape: inflate(shape, 0.008), color, softness: 0.02 }))],
    },
  };
}

function featheredWing({ tones }: Wings, traits: Traits): Layer {
  const arm: Knot[] = [
    [-0.08, 0, 0, 0.075],
    [0.2, 0.03, 0, 0.052],
    [0.44, 0.1, 0, 0.04],
    [0.62, 0.09, 0, 0.022],
  ];
  const rows = [1, 0.66, 0.38].flatMap((reach, row) =>
    range(11 - row).map((at) => {
      const share = at / (10 - row);
      const root: Vec3 = [lerp(-0.02, 0.56, Math.sqrt(share) * 0.4 + share * 0.6), lerp(0, 0.09, share), 0];
      const shape = feather(
        root,
        lerp(-4, 88, share ** 1.7),
        reach * lerp(0.47, 0.52, share),
        0.062,
        0.014 + 0.008 * row,
      );
      return [shape, traits.color(tones[row])] as const;
    }),
  );
  return plumage('wing', rows, [tube(arm)], traits.color('main'));
}

export function wingsOf(wings: Wings, [, y, z, girth]: Knot, traits: Traits): Part {
  const flat = wings.kind === 'membrane' ? membraneWing(wings, traits) : featheredWing(wings, traits);
  const turn = quat.product(
    quat.fromAxisAngle(vec3.Z, wings.lift * DEGREE),
    quat.fromAxisAngle(vec3.X, (90 - wings.pitch) * DEGREE),
  );
  const shoulder: Vec3 = [0.72 * girth, y + 0.6 * girth, z - 0.1 * girth];

  return { layers: [{ ...placeLayer(flat, shoulder, wings.span * traits.vary(0.04), turn), paired: true }] };
}

/** Its sides slope down from the middle, or it would vanish when seen from the side. */
function roofed(layer: SolidLayer): SolidLayer {
  const bent = ({ distance }: Pick<Shape, 'distance'>): Shape => ({
    bounds: grow(layer.solid.bounds, ROOF_SLOPE / 2),
    distance: (x, y, z) => 0.85 * distance(x, y, z - ROOF_SLOPE * Math.abs(x)),
  });
  const paints = layer.look.paints?.map((paint) => ({ ...paint, shape: bent(paint.shape) }));
  return { ...layer, solid: bent(layer.solid), look: { ...layer.look, paints } };
}

export function fanOf({ length, spread, droop, tone }: Fan, [, y, z, girth]: Knot, traits: Traits): Part {
  const feathers = [-1, 1, -0.5, 0.5, 0].map(
    (side) =>
      [
        feather([0.08 * side, 0, 0], side * spread, 1 - 0.12 * Math.abs(side), 0.085 / length, 0.02 / length),
        traits.color(tone),
      ] as const,
  );
  const flat = plumage(
    'tail',
    feathers,
    [cone([0, 0.1, 0, 0.15 / length], [0, -0.32, 0, 0.04 / length])],
    traits.color('main'),
  );
  const turn = quat.fromAxisAngle(vec3.X, (90 - droop) * DEGREE);
  return { layers: [placeLayer({ ...roofed(flat), cell: 0.012 / length }, [0, y, z - 0.6 * girth], length, turn)] };
}
