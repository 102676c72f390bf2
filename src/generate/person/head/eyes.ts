// Eyes behind lids, with their lashes and brows.
import { add, clay, cut, keep, onBothSides, overlap, type Stroke } from '../../../geometry/clay.js';
import { type Outline, stencil, strand } from '../../../geometry/lofts.js';
import {
  beyond,
  box,
  ellipsoid,
  inflate,
  mirrorPoint,
  paired,
  rim,
  type Shape,
  sphere,
} from '../../../geometry/shapes.js';
import { lerp, range } from '../../../math/scalar.js';
import type { Vec3 } from '../../../math/vec3.js';
import * as vec3 from '../../../math/vec3.js';
import type { Eye, Line } from '../../../rig/face/map.js';
import { eyeball } from '../../sculpt/eyeball.js';
import type { Layer } from '../../sculpt/layer.js';
import { colorOf, darker, lightnessOf, type Paint } from '../../sculpt/look.js';
import { onFront, type Skull } from './skull.js';

/** What a feature adds to the head. */
export interface Feature {
  strokes: Stroke[];
  paints: Paint[];
  layers: Layer[];
}

export interface Eyes extends Feature {
  /** The left one. */
  eye: Eye;
  brow: Line;
  /** Round the lids, which need all their triangles to blink. */
  fine?: Shape;
}

/** The opening's size, its rise and fall from the corners in half widths, and how far the outer corner is lifted. */
const OPENINGS = {
  round: { size: 1, rise: 0.92, fall: 0.76, tilt: 0.03 },
  almond: { size: 1.04, rise: 0.72, fall: 0.52, tilt: 0.14 },
  narrow: { size: 1, rise: 0.52, fall: 0.38, tilt: 0.1 },
  sleepy: { size: 1, rise: 0.4, fall: 0.6, tilt: -0.06 },
  solid: { size: 1.42, rise: 0.62, fall: 0.56, tilt: 0.4 },
  glowing: { size: 1.05, rise: 0.55, fall: 0.5, tilt: 0.2 },
};
/** How far the inner end of a brow is lowered, and of the upper lid with it. */
const FROWNS = { friendly: -0.12, calm: 0.05, stern: 1, sad: -0.9, sly: 0.55 };
const BROW_RADII = { none: 0, thin: 0.0135, thick: 0.024, bushy: 0.036 };
const LID_THICKNESS = 0.016;
const LID_POINTS = 15;
export const LASH_COLOR = 0x241a1c;

/** All of the head's front that lies inside an outline, on both sides. */
export function onBothCheeks(outline: Outline): Shape {
  return paired(overlap(stencil(outline), beyond([0, 0, 0.1], vec3.Z)));
}

function flat(line: Line): Outline {
  return line.map(([x, y]) => [x, y]);
}

function browLine({ shape, face, frame }: Skull, x: number, top: number, half: number): Line {
  const [frown, arch] = [FROWNS[face.mood], 0.02 - 0.008 * frame.maleness + 0.005 * frame.vary('arch')];
  const level = top + 0.052 + 0.6 * BROW_RADII[face.brows] - 0.02 * Math.max(0, frown);
  return [-1, -0.35, 0.4, 1.12].map((along) =>
    onFront(shape, x + along * half, level + arch * (1 - along ** 2) + (0.03 * frown - 0.004) * along),
  );
}

function browLayers({ face, frame, centre }: Skull, line: Line): Layer[] {
  const radius = BROW_RADII[face.brows];
  if (!radius) return [];
  const own = colorOf(frame.description.hair.color);
  const tuft: Vec3[] = face.brows === 'bushy' ? [vec3.add(line[3], [0.05, -0.012, -0.005])] : [];
  const flattened = { by: face.brows === 'bushy' ? 1.1 : 1.4, at: (point: Vec3) => vec3.sub(point, centre) };
  const points = [...line, ...tuft].map((point) => vec3.addScaled(point, vec3.Z, 0.2 * radius));
  const solid = strand(points, [0.95 * radius, 1.1 * radius, 0.95 * radius, 0.5 * radius], { flat: flattened });
  const look = { color: darker(own, lightnessOf(own) > 0.75 ? 0.06 : 0.25) };
  return [{ name: 'brow', solid, cell: 0.006, thinning: 16, look, paired: true, loose: true }];
}

function lashPaints({ frame, face }: Skull, upper: Line, opening: Outline): Paint[] {
  const skin = colorOf(frame.description.skin.color);
  const weight = face.eyes === 'solid' ? 0.004 : 0.015 - 0.006 * frame.maleness;
  const [cornerX, cornerY] = upper[upper.length - 1];
  const wing: Outline = frame.maleness < -0.1 ? [[cornerX + 1.9 * weight, cornerY + 2.4 * weight]] : [];
  const raised = (by: number): Outline =>
    upper.map(
      ([x, y], at) => [x + by * ((1.2 * at) / LID_POINTS - 0.5), y + by * lerp(0.55, 1.35, at / LID_POINTS)] as const,
    );
  const lash = [...raised(weight).slice(0, wing.length ? -2 : undefined), ...wing, ...flat(upper).toReversed()];
  return [
    { shape: inflate(onBothCheeks(raised(0.035)), 0.012), color: darker(skin, 0.3), softness: 0.06, opacity: 0.45 },
    { shape: inflate(onBothCheeks(opening), 0.004), color: darker(skin, 0.5), softness: 0.006 },
    { shape: inflate(onBothCheeks(lash), 0.004), color: LASH_COLOR },
  ];
}

function liddedEyes(skull: Skull): Eyes {
  const { shape, face, cuteness, frame } = skull;
  const { size, rise, fall, tilt } = OPENINGS[face.eyes === 'solid' && face.head !== 'alien' ? 'round' : face.eyes];
  const half = size * lerp(0.076, 0.108, cuteness) * (1 - 0.04 * frame.maleness + 0.04 * frame.vary('eye size'));
  const x = lerp(0.072, 0.084, cuteness) + half + 0.006 * frame.vary('eye spacing') - 0.05 * (size - 1);
  const [y, radius, open] = [skull.eyes + 0.1 * (size - 1), 1.5 * half, lerp(0.72, 1.1, cuteness)];
  // The ball lies towards the nose, so that its front turns away as the face does.
  const inset = 0.3 * radius;
  const centre: Vec3 = [x - inset, y, onFront(shape, x, y)[2] - 0.02 - Math.sqrt(radius ** 2 - inset ** 2)];
  const lid = (height: (along: number) => number): Line =>
    range(LID_POINTS).map((at) => {
      const along = -Math.cos((Math.PI * at) / (LID_POINTS - 1));
      const [u, v] = [
        inset + along * half,
        half * (tilt * along + open * height(along) * (1 - along ** 2) ** 0.56 - 0.08),
      ];
      return vec3.add(centre, [u, v, Math.sqrt(Math.max(0, (radius + LID_THICKNESS / 2) ** 2 - u * u - v * v))]);
    });
  const frown = FROWNS[face.mood];
  const upper = lid((along) => rise * (1 - 0.2 * Math.max(0, frown) + (0.42 * frown - 0.1) * along));
  const lower = lid((along) => -fall * (1 + 0.12 * along));
  const opening = [...flat(upper), ...flat(lower).slice(1, -1).toReversed()];
  const hole = clay([add(stencil(opening)), keep(beyond(centre, vec3.Z)), cut(sphere(centre, radius - 0.03))]);
  const brow = browLine(skull, x, Math.max(...upper.map(([, own]) => own)), 1.05 * half);
  const kind = face.eyes === 'solid' || face.eyes === 'glowing' ? face.eyes : face.ears === 'cat' ? 'slit' : 'round';
  const ball = { radius, color: colorOf(face.eyeColor), iris: lerp(0.36, 0.44, cuteness), kind } as const;
  const aside = (inset - 0.1 * half) / radius;
  const bounds = sphere(centre, radius).bounds;
  return {
    strokes: onBothSides([
      cut(ellipsoid(onFront(shape, x, y, 0.035), [1.15 * half, 0.9 * half, 0.05]), 0.06),
      add(sphere(centre, radius + LID_THICKNESS), 0.025),
      cut(hole, 0.008),
    ]),
    paints: lashPaints(skull, upper, opening),
    layers: [
      eyeball('left-eye', { ...ball, centre, aside }),
      eyeball('right-eye', { ...ball, centre: mirrorPoint(centre), aside: -aside }),
      ...browLayers(skull, brow),
    ],
    eye: { kind: 'lidded', upper, lower, bounds },
    brow,
    fine: overlap(rim(onBothCheeks(opening), 0.011), paired(beyond(centre, vec3.Z))),
  };
}

/** Lamps on a robot's dark visor, or sparks in a skull's sockets. */
function lampEyes(skull: Skull): Eyes {
  const { shape, face } = skull;
  const isRobot = face.head === 'robot';
  const front = onFront(shape, 0.175, isRobot ? 0.55 : 0.49);
  const [centre, radii]: Vec3[] = isRobot
    ? [front, [0.068, 0.095, 0.024]]
    : [vec3.add(front, [-0.01, 0, -0.085]), [0.036, 0.04, 0.03]];
  const socket = ellipsoid(front, [0.125, 0.125, 0.1]);
  const visor = box([0, 0.52, 0.4], [0.34, 0.22, 0.22], 0.13);
  const edge = (sign: number): Line =>
    [-1, 0, 1].map((u) => vec3.add(centre, [u * radii[0], sign * radii[1] * (1 - 0.7 * u * u), radii[2]]));
  const solid = ellipsoid(centre, radii);
  const look = { color: colorOf(face.eyeColor), finish: 'glow' } as const;
  return {
    strokes: isRobot ? [cut(overlap(visor, beyond([0, 0, 0.375], vec3.Z)), 0.02)] : onBothSides([cut(socket, 0.03)]),
    paints: [
      { shape: isRobot ? visor : paired(inflate(socket, 0.006)), color: 0x1c1b24, finish: isRobot ? 'gloss' : 'matt' },
    ],
    layers: [{ name: 'eye', solid, cell: 0.009, thinning: 5, look, paired: true, whole: true, loose: true }],
    eye: { kind: 'button', upper: edge(1), lower: edge(-1), bounds: solid.bounds },
    brow: browLine(skull, front[0], front[1] + 0.12, 0.1),
  };
}

export function eyesOf(skull: Skull): Eyes {
  return skull.face.head === 'robot' || skull.face.head === 'skull' ? lampEyes(skull) : liddedEyes(skull);
}
