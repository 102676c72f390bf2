// An animal's eyes: a glossy dome that follows the skull, under a lid. They are in the head's unit.
import { add, overlap } from '../../geometry/clay.js';
import { type Outline, stencil } from '../../geometry/lofts.js';
import {
  beyond,
  ellipsoid,
  inflate,
  moved,
  outsideOf,
  paired,
  region,
  type Shape,
  sphere,
} from '../../geometry/shapes.js';
import * as quat from '../../math/quat.js';
import { DEGREE, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Surface } from '../../model/mesh.js';
import { darker, type Look, lighter, type Paint } from '../sculpt/look.js';
import { sheetSurface } from '../sculpt/piece.js';
import type { Part } from './part.js';
import type { Tone, Traits } from './traits.js';
import { knot, surfaceOver, tube } from './tube.js';

export interface Eyes {
  /** Half its width. */
  size: number;
  /** It looks out from this point inside the head, turned by `yaw` degrees from straight ahead. */
  from: Vec3;
  yaw: number;
  /** Its height over its width. */
  open?: number;
  /** From 0 for a round, gentle eye to 1 for one that glares under a slanting lid. */
  fierce?: number;
  pupil?: 'round' | 'slit' | 'bar';
  /** The iris's radius as a share of `size`. From about 1.2 on, no white shows. */
  iris?: number;
  /** The radius of a ridge of flesh above it, as a share of `size`. */
  ridge?: number;
  /** The radius of a mound that it sits on, as a share of `size`. */
  mound?: number;
  /** The colour of a patch round it, and of a brow above it. */
  patch?: Tone;
  brow?: Tone;
}

const INK = 0x1c1416;
const WHITE = 0xf7f2e8;
const SPOKES = 28;
const RINGS = 5;
/** As shares of the eye's size: how far its dome stands out, and how far its rim is sunk. */
const BULGE = 0.2;
const SUNK = 0.03;
/** The half widths and heights of pupils, as shares of the iris. */
const PUPILS = { round: [0.62, 0.64], slit: [0.27, 0.78], bar: [0.72, 0.45] };

/** From the outer corner over the top, in the eye's own size. X points outwards. */
function outlineOf({ open = 0.95, fierce = 0 }: Eyes): Outline {
  return range(SPOKES).map((spoke) => {
    const [across, up] = [Math.cos, Math.sin].map((wave) => wave((2 * Math.PI * spoke) / SPOKES));
    const height = open * up * (1 - (0.08 + 0.3 * fierce) * across * across);
    const lid = open * (1.12 - 0.72 * fierce + 0.2 * fierce * across);
    const lidded = height - Math.log1p(Math.exp(8 * (height - lid))) / 8;
    return [across, lidded + (0.06 + 0.22 * fierce) * across];
  });
}

function disc(x: number, y: number, wide: number, high = wide): Shape {
  return region((px, py) => (Math.hypot((px - x) / wide, (py - y) / high) - 1) * Math.min(wide, high));
}

/** In the eye's own frame and size. */
function eyePaints(eyes: Eyes, outline: Outline, color: number): Paint[] {
  const { iris = 0.86, pupil = 'round', yaw, fierce = 0 } = eyes;
  // The iris is drawn towards the nose, so that the animal looks ahead and not to both sides.
  const [x, y] = [-0.22 * Math.min(1, yaw / 35) * (iris < 1.1 ? 1 : 0.4), 0.02];
  const [wide, high] = PUPILS[pupil].map((share) => share * Math.min(iris, 0.95));
  const opening = stencil(outline);
  const shaded = region((px, py) => -opening.distance(px, py + 0.26, 0));
  return [
    { shape: disc(x, y, iris), color: darker(color, 0.7) },
    { shape: disc(x, y, 0.88 * iris), color },
    {
      shape: overlap(disc(x, y - 0.5 * iris, 0.6 * iris, 0.36 * iris)),
      color: lighter(color, 0.4),
      softness: 0.3,
      opacity: 0.8,
    },
    { shape: disc(x, y, wide, high), color: INK },
    { shape: shaded, color: INK, opacity: 0.4, softness: 0.2 },
    { shape: outsideOf(inflate(opening, -0.035)), color: INK },
    { shape: disc(x + 0.26, y + 0.34 - 0.26 * fierce, 0.19), color: 0xffffff, finish: 'glow' },
    { shape: disc(x - 0.24, y - 0.3, 0.08), color: 0xffffff, opacity: 0.8 },
  ];
}

/** A closed lens: rings from its top to its rim, and then to a point behind. */
function domeOf(outline: Outline, onSkull: (x: number, y: number, lift: number) => Vec3): Surface {
  const ring = (share: number, lift: number): Vec3[] =>
    [...outline, outline[0]].map(([x, y]) => onSkull(share * x, share * y, lift));
  const rings = range(RINGS + 1).map((at) => {
    const share = Math.max(0.02, Math.sin((Math.PI / 2) * (at / RINGS)));
    return ring(share, 0.03 + BULGE * (1 - share * share));
  });
  return sheetSurface([ring(1e-3, 0.03 + BULGE), ...rings.slice(1), ring(1, -4 * SUNK), ring(1e-3, -0.4)]);
}

function facingOf({ yaw }: Eyes): Vec3 {
  return [Math.sin(yaw * DEGREE), 0, Math.cos(yaw * DEGREE)];
}

/** The mound that a frog's or a crocodile's eye sits on. It is part of the skull that `eyesOn` is given. */
export function eyeMounds(eyes: Eyes, traits: Traits): Part {
  return eyes.mound ? { strokes: [add(paired(sphere(eyes.from, eyes.mound * eyes.size * traits.eyes)), 0.15)] } : {};
}

export function eyesOn(name: string, skull: Shape, eyes: Eyes, traits: Traits): Part {
  const [size, facing, outline] = [eyes.size * traits.eyes, facingOf(eyes), outlineOf(eyes)];
  const turn = quat.aiming(vec3.Y, facing);
  const centre = surfaceOver(skull, eyes.from, facing, 2);
  const placed = (shape: Pick<Shape, 'distance'>): Shape => moved(region(shape.distance), centre, size, turn);
  const onSkull = (x: number, y: number, lift: number): Vec3 => {
    const point = vec3.addScaled(centre, quat.rotate(turn, [x, y, 0]), size);
    const met = vec3.dot(vec3.sub(surfaceOver(skull, point, facing, 1.2 * size), point), facing);
    return vec3.addScaled(point, facing, Math.max(met, -size) + lift * size);
  };
  const paints = eyePaints(eyes, outline, traits.eyeColor);
  const look: Look = {
    color: WHITE,
    finish: 'gloss',
    paints: paints.map((paint) => ({ ...paint, shape: placed(paint.shape), softness: size * (paint.softness ?? 0) })),
  };
  const upper = [0, 2, 4, 7, 10, 12, 14].map((spoke) => outline[spoke]);
  const lashes = [0.09, 0.14, 0.15, 0.135, 0.115, 0.09, 0.06];
  const lid = tube(
    [
      knot(onSkull(1.22, upper[0][1] + 0.1, 0), 0.045 * size),
      ...upper.slice(1).map(([x, y], at) => knot(onSkull(x, y, 0.04), lashes[at + 1] * size)),
    ],
    2,
  );
  const arch = (rise: number, radii: number[], lift: number): Shape =>
    tube(
      [1, 4, 8, 11].map((spoke, at) =>
        knot(onSkull(1.12 * outline[spoke][0], outline[spoke][1] + rise, lift), radii[at] * size),
      ),
    );
  const { ridge, patch, brow } = eyes;
  const round = (shape: Shape): Shape => paired(overlap(placed(shape), sphere(centre, 2.6 * size)));
  return {
    strokes: ridge
      ? [
          add(
            paired(
              arch(
                0.9 * ridge + 0.08,
                [0.6, 1, 1, 0.75].map((share) => share * ridge),
                -0.25 * ridge,
              ),
            ),
            0.3 * size,
          ),
        ]
      : [],
    paints: [
      ...(patch === undefined
        ? []
        : [
            {
              shape: round(
                overlap(
                  moved(ellipsoid(vec3.ZERO, [1.85, 1.45, 4]), [0.2, -0.15, 0], 1, quat.fromAxisAngle(vec3.Z, -0.6)),
                  beyond([0, 0, -2], vec3.Z),
                ),
              ),
              color: traits.color(patch),
            },
          ]),
      {
        shape: round(inflate(stencil(outline), 0.2)),
        color: traits.color('dark'),
        opacity: 0.22,
        softness: 0.5 * size,
      },
      ...(brow === undefined
        ? []
        : [{ shape: paired(arch(0.62, [0.02, 0.12, 0.17, 0.13], 0)), color: traits.color(brow), relief: 0.01 }]),
    ],
    layers: [
      { name, surface: domeOf(outline, onSkull), look, paired: true, detail: 3, whole: true },
      {
        name: `${name}-lid`,
        solid: lid,
        cell: 0.045 * size,
        thinning: 16,
        look: { color: INK },
        paired: true,
        loose: true,
        whole: true,
      },
    ],
  };
}
