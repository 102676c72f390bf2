// An animal's eyes: a glossy dome that follows the skull, under a lid. They are in the head's unit.
import { add, overlap, type Stroke } from '../../geometry/clay.js';
import { type Outline, stencil } from '../../geometry/lofts.js';
import { inflate, moved, outsideOf, paired, region, type Shape, sphere } from '../../geometry/shapes.js';
import * as quat from '../../math/quat.js';
import { DEGREE, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Surface } from '../../model/mesh.js';
import type { Layer } from '../sculpt/layer.js';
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
/** The radius of the first ring and the last, which keeps their triangles from having no area. */
const POLE = 1e-3;
/** As shares of the eye's size: how far its dome stands out, and how far its rim is sunk. */
const BULGE = 0.2;
const SUNK = 0.12;
/** The spokes of the outline that the lid runs through, with its radius at each; then those of a brow, and its radii. */
const LID = [
  [2, 0.14],
  [4, 0.15],
  [7, 0.135],
  [10, 0.115],
  [12, 0.09],
  [14, 0.06],
];
const ARCH_SPOKES = [1, 4, 8, 11];
const BROW = [0.02, 0.1, 0.15, 0.12];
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
      shape: disc(x, y - 0.5 * iris, 0.6 * iris, 0.36 * iris),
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
function domeOf({ outline, onSkull }: Socket): Surface {
  const ring = (share: number, lift: number): Vec3[] =>
    [...outline, outline[0]].map(([x, y]) => onSkull(share * x, share * y, lift));
  const rings = range(RINGS + 1).map((at) => {
    const share = Math.max(POLE, Math.sin((Math.PI / 2) * (at / RINGS)));
    return ring(share, 0.03 + BULGE * (1 - share * share));
  });
  return sheetSurface([...rings, ring(1, -SUNK), ring(POLE, -0.4)]);
}

function facingOf({ yaw }: Eyes): Vec3 {
  return [Math.sin(yaw * DEGREE), 0, Math.cos(yaw * DEGREE)];
}

/** The mound that a frog's or a crocodile's eye sits on. It is part of the skull that `eyesOn` is given. */
export function eyeMounds({ mound, from, size }: Eyes, traits: Traits): Stroke[] {
  return mound ? [add(paired(sphere(from, mound * size * traits.eyes)), 0.15)] : [];
}

/** Where the left eye is. What it is given is in the eye's own frame and size. */
interface Socket {
  size: number;
  centre: Vec3;
  outline: Outline;
  place(shape: Pick<Shape, 'distance'>): Shape;
  /** The point of the skull behind a point of the frame, lifted off it. */
  onSkull(x: number, y: number, lift: number): Vec3;
}

function socketOf(skull: Shape, eyes: Eyes, traits: Traits): Socket {
  const [size, facing] = [eyes.size * traits.eyes, facingOf(eyes)];
  const [turn, centre] = [quat.aiming(vec3.Y, facing), surfaceOver(skull, eyes.from, facing, 2)];
  return {
    size,
    centre,
    outline: outlineOf(eyes),
    place: ({ distance }) => moved(region(distance), centre, size, turn),
    onSkull(x, y, lift) {
      const point = vec3.addScaled(centre, quat.rotate(turn, [x, y, 0]), size);
      const met = vec3.dot(vec3.sub(surfaceOver(skull, point, facing, 1.2 * size), point), facing);
      return vec3.addScaled(point, facing, Math.max(met, -size) + lift * size);
    },
  };
}

/** The dark line of the upper lid, with a flick at its outer corner. */
function lidOf(name: string, { size, outline, onSkull }: Socket): Layer {
  const flick = knot(onSkull(1.22, outline[0][1] + 0.1, 0), 0.045 * size);
  const edge = LID.map(([spoke, radius]) => knot(onSkull(...outline[spoke], 0.04), radius * size));
  const solid = tube([flick, ...edge], 2);
  return {
    name,
    solid,
    cell: 0.045 * size,
    thinning: 16,
    look: { color: INK },
    paired: true,
    loose: true,
    whole: true,
  };
}

/** Above both eyes. `lean` lowers its outer end. */
function archOver(
  { size, outline, onSkull }: Socket,
  radii: readonly number[],
  rise: number,
  lean = 0,
  lift = 0,
): Shape {
  const knots = ARCH_SPOKES.map((spoke, at) => {
    const [x, y] = outline[spoke];
    return knot(onSkull(1.12 * x, y + rise - lean * x, lift), radii[at] * size);
  });
  return paired(tube(knots));
}

function ridgeOver(socket: Socket, ridge: number): Stroke {
  const radii = [0.6, 1, 1, 0.75].map((share) => share * ridge);
  return add(archOver(socket, radii, 0.9 * ridge + 0.08, 0, -0.25 * ridge), 0.3 * socket.size);
}

/** On the skin round both eyes. */
function surroundOf(socket: Socket, { patch, brow }: Eyes, traits: Traits): Paint[] {
  const { size, centre, outline, place } = socket;
  const round = (shape: Shape): Shape => paired(overlap(place(shape), sphere(centre, 2.6 * size)));
  const drooping = moved(disc(0, 0, 1.85, 1.45), [0.2, -0.15, 0], 1, quat.fromAxisAngle(vec3.Z, -35 * DEGREE));
  const shadow = round(inflate(stencil(outline), 0.2));
  const paints: Paint[] = [{ shape: shadow, color: traits.color('dark'), opacity: 0.22, softness: 0.5 * size }];
  if (patch !== undefined) paints.push({ shape: round(drooping), color: traits.color(patch) });
  if (brow !== undefined)
    paints.push({ shape: archOver(socket, BROW, 0.62, 0.16), color: traits.color(brow), relief: 0.01 });
  return paints;
}

export function eyesOn(name: string, skull: Shape, eyes: Eyes, traits: Traits): Part {
  const socket = socketOf(skull, eyes, traits);
  const paints = eyePaints(eyes, socket.outline, traits.eyeColor).map(({ shape, softness = 0, ...paint }) => ({
    ...paint,
    shape: socket.place(shape),
    softness: softness * socket.size,
  }));
  const look: Look = { color: WHITE, finish: 'gloss', paints };
  return {
    strokes: eyes.ridge ? [ridgeOver(socket, eyes.ridge)] : [],
    paints: surroundOf(socket, eyes, traits),
    layers: [
      { name, surface: domeOf(socket), look, paired: true, detail: 3, whole: true },
      lidOf(`${name}-lid`, socket),
    ],
  };
}
