// Noses, ears and mouths.
import { add, clay, cut, onBothSides, overlap, type Stroke, union } from '../../../geometry/clay.js';
import { loft, stencil, strand } from '../../../geometry/lofts.js';
import {
  beyond,
  ellipsoid,
  inflate,
  meet,
  moved,
  paired,
  region,
  rod,
  type Shape,
  sphere,
} from '../../../geometry/shapes.js';
import * as quat from '../../../math/quat.js';
import { DEGREE, lerp, range } from '../../../math/scalar.js';
import type { Vec3 } from '../../../math/vec3.js';
import * as vec3 from '../../../math/vec3.js';
import type { Line } from '../../../rig/face/map.js';
import { colorOf, darker, mix, type Paint } from '../../sculpt/look.js';
import { JOINT_COLOR, secondColor } from '../skin.js';
import { type Feature, LASH_COLOR } from './eyes.js';
import { onDome, onFront, type Skull } from './skull.js';

/** The radius of the tip, how far it stands out, the spread of the wings in its radii, and the bridge's radius. */
const NOSES = {
  button: { tip: 0.036, out: 0.016, wings: 0.7, bridge: 0 },
  straight: { tip: 0.037, out: 0.046, wings: 1, bridge: 0.024 },
  round: { tip: 0.066, out: 0.042, wings: 0.95, bridge: 0.026 },
  broad: { tip: 0.048, out: 0.026, wings: 1.35, bridge: 0.032 },
  long: { tip: 0.036, out: 0.125, wings: 1.05, bridge: 0.032 },
};
/** From the side of the head: how long, how far round from straight up, and how wide. */
const EARS = {
  round: { length: 0.12, lean: 18, wide: 0.068, tip: 0.055 },
  pointed: { length: 0.29, lean: 48, wide: 0.07, tip: 0.014 },
  long: { length: 0.46, lean: 72, wide: 0.115, tip: 0.016 },
  cat: { length: 0.4, lean: 20, wide: 0.135, tip: 0.022 },
  bear: { length: 0.19, lean: 35, wide: 0.12, tip: 0.1 },
  rabbit: { length: 0.8, lean: 9, wide: 0.1, tip: 0.05 },
};
export const EARS_ON_TOP = ['cat', 'bear', 'rabbit'];
/** How far the corners of the mouth rise, and how much more its left one does. */
const SMILES = { friendly: [0.036, 0], calm: [0.014, 0], stern: [-0.014, 0], sad: [-0.028, 0], sly: [0.022, 0.018] };
export const BLOOD = 0xd9564e;

export function skinOf({ frame }: Skull): number {
  return colorOf(frame.description.skin.color);
}

/** Skin with more blood under it, as on a nose or a lip. */
export function flushed(skin: number, share: number): number {
  return mix(darker(skin, 0.3 * share), BLOOD, 0.5 * share);
}

function muzzle(skull: Skull): Feature {
  const { shape, nose, face, frame } = skull;
  const base = onFront(shape, 0, nose - 0.065);
  const isSnout = face.nose === 'snout';
  const mass = ellipsoid(base, isSnout ? [0.17, 0.135, 0.13] : [0.175, 0.135, 0.17]);
  const end = vec3.add(base, [0, 0.06, isSnout ? 0.12 : 0.145]);
  const tip = ellipsoid(end, isSnout ? [0.1, 0.07, 0.05] : [0.058, 0.04, 0.04]);
  const nostrils = paired(ellipsoid(vec3.add(end, [0.04, 0, 0.045]), [0.017, 0.027, 0.03]));
  const cheeks = ellipsoid(vec3.add(base, [0, -0.1, -0.05]), [0.42, 0.22, 0.32]);
  const paints: Paint[] = isSnout
    ? [
        { shape: inflate(tip, 0.01), color: flushed(skinOf(skull), 0.6) },
        { shape: nostrils, color: LASH_COLOR },
      ]
    : [
        { shape: cheeks, color: secondColor(frame), softness: 0.04 },
        { shape: inflate(tip, 0.006), color: LASH_COLOR, finish: 'gloss' },
      ];
  return { strokes: [add(mass, 0.08), add(tip, 0.015)], paints, layers: [] };
}

export function noseOf(skull: Skull): Feature {
  const { shape, face, frame, cuteness } = skull;
  const base = onFront(shape, 0, skull.nose);
  if (face.head === 'robot') return { strokes: [], paints: [], layers: [] };
  if (face.head === 'skull') {
    const hole = paired(rod(vec3.add(base, [0, 0.06, 0]), vec3.add(base, [0.024, 0, 0]), 0.014, 0.028));
    return { strokes: [cut(hole, 0.015)], paints: [{ shape: inflate(hole, 0.006), color: LASH_COLOR }], layers: [] };
  }
  if (face.nose === 'muzzle' || face.nose === 'snout') return muzzle(skull);
  const skin = skinOf(skull);
  if (face.nose === 'none') {
    const slits = paired(rod(vec3.add(base, [0.016, -0.025, 0]), vec3.add(base, [0.026, -0.005, 0]), 0.008));
    return { strokes: [], paints: [{ shape: slits, color: darker(skin, 0.7), relief: -0.004 }], layers: [] };
  }
  const { out, wings, bridge, ...own } = NOSES[face.nose];
  const size = (1 + 0.1 * frame.maleness + 0.1 * frame.vary('nose')) * lerp(1.1, 0.85, cuteness);
  const [radius, tip] = [own.tip * size, vec3.add(base, [0, -0.12 * out, out * size])];
  const wing = sphere(vec3.add(base, [wings * radius, -0.3 * radius, 0]), 0.68 * radius);
  const ridge = bridge ? [add(rod(onFront(shape, 0, skull.eyes + 0.02, -0.02), tip, bridge, 0.85 * radius), 0.03)] : [];
  const nostrils = paired(
    ellipsoid(vec3.add(base, [0.7 * wings * radius, -radius, 0.6 * radius]), [0.016, 0.011, 0.022]),
  );
  return {
    strokes: [...ridge, add(sphere(tip, radius), 0.025), ...onBothSides([add(wing, 0.016)])],
    paints: [
      { shape: sphere(tip, 1.3 * radius), color: flushed(skin, 0.5), softness: 2 * radius, opacity: 0.7 },
      { shape: nostrils, color: darker(skin, 0.6), softness: 0.012, opacity: 0.7 },
    ],
    layers: [],
  };
}

export function earsOf(skull: Skull): Feature {
  const { face, shape } = skull;
  if (face.head === 'robot') {
    const bolt = paired(
      loft(
        [0.4, 0.5, 0],
        [0.52, 0.5, 0],
        [
          [0, 0.16],
          [1, 0.13],
        ],
        { rounding: [0, 0.03] },
      ),
    );
    const paints = [
      { shape: inflate(bolt, 0.01), color: JOINT_COLOR },
      { shape: paired(sphere([0.54, 0.5, 0], 0.09)), color: secondColor(skull.frame) },
    ];
    return { strokes: [add(bolt)], paints, layers: [] };
  }
  if (face.ears === 'none') return { strokes: [], paints: [], layers: [] };
  const { length, lean, wide, tip } = EARS[face.ears];
  const isOnTop = EARS_ON_TOP.includes(face.ears);
  const side = vec3.add(meet(shape, [1, skull.eyes - 0.07, 0], [-1, 0, 0]), [0.012, 0, 0]);
  const root = isOnTop ? onDome(skull, 90, face.ears === 'rabbit' ? 66 : 50) : side;
  const turn = quat.multiply(
    quat.fromAxisAngle(vec3.Y, (isOnTop ? 12 : 32) * DEGREE),
    quat.fromAxisAngle(vec3.Z, -lean * DEGREE),
  );
  const leaf = (inset: number, deep: number, ahead: number): Shape =>
    moved(
      loft(
        [0, -0.06 + inset, ahead],
        [0, length - 1.4 * inset, ahead],
        [
          [0, 0.7 * wide - 0.6 * inset, deep],
          [0.4, wide - inset, deep],
          [1, Math.max(0.008, tip - inset), Math.min(deep, Math.max(0.012, tip))],
        ],
      ),
      root,
      1,
      turn,
    );
  const thick = 0.02 + 0.22 * wide;
  const hollow = leaf(0.3 * wide, 0.8 * thick, 0.9 * thick);
  const lining = isOnTop ? mix(secondColor(skull.frame), BLOOD, 0.3) : flushed(skinOf(skull), 0.55);
  const strokes: Stroke[] = onBothSides([add(clay([add(leaf(0, thick, 0)), cut(hollow, 0.015)]), 0.02)]);
  return { strokes, paints: [{ shape: paired(inflate(hollow, 0.008)), color: lining, softness: 0.025 }], layers: [] };
}

export interface Mouth extends Feature {
  /** Only one that can open has it. */
  seam?: Line;
}

/** A skull's teeth, or a robot's grille. */
function grille({ face }: Skull): Mouth {
  const [level, half] = face.head === 'robot' ? [0.21, 0.035] : [0.15, 0.06];
  const bars = region((x, y, z) => {
    const rise = y - level - 0.6 * x * x;
    const line = Math.min(
      Math.abs((Math.abs(x) % 0.062) - 0.031) - 0.006,
      face.head === 'robot' ? 1 : Math.abs(rise) - 0.007,
    );
    return Math.max(line, Math.abs(rise) - half, Math.abs(x) - 0.18, 0.1 - z);
  });
  return { strokes: [], paints: [{ shape: bars, color: LASH_COLOR, relief: -0.008 }], layers: [] };
}

/** `front` is the head with its nose, on which a muzzle's mouth lies. */
export function mouthOf(skull: Skull, front: Shape): Mouth {
  const { face, frame, cuteness } = skull;
  if (face.head === 'robot' || face.head === 'skull') return grille(skull);
  const [smile, smirk] = SMILES[face.mood];
  const isWide = face.marks.includes('tusks') || face.marks.includes('clown-paint');
  const half = (isWide ? 0.15 : lerp(0.112, 0.1, cuteness)) * (1 + 0.08 * frame.maleness + 0.08 * frame.vary('mouth'));
  const seam = range(11).map((at) => {
    const along = at / 5 - 1;
    return onFront(front, along * half, skull.mouth + smile * (along ** 2 - 0.3) + smirk * along);
  });
  const [skin, hasLipstick] = [skinOf(skull), face.marks.includes('lipstick')];
  const fullness = hasLipstick ? 1.2 : 0.85 - 0.15 * frame.maleness;
  const lip = (height: number): Shape => {
    const edge = seam.map(
      ([x, y], at) =>
        [
          x,
          y + fullness * height * Math.max(0, 1 - ((at - 5) / 4.4) ** 2) * (at === 5 && height > 0 ? 0.8 : 1),
        ] as const,
    );
    return overlap(
      stencil([...seam.map(([x, y]) => [x, y] as const), ...edge.slice(1, -1).toReversed()]),
      beyond([0, 0, 0.2], vec3.Z),
    );
  };
  const pout: Vec3 = vec3.add(seam[5], [0, -0.02, -0.014]);
  const color = hasLipstick ? 0xc23a4b : flushed(skin, 0.55);
  return {
    strokes: [add(ellipsoid(pout, [0.62 * half, 0.02, 0.021]), 0.016)],
    paints: [
      {
        shape: union([lip(0.018), lip(-0.036)]),
        color,
        softness: hasLipstick ? 0 : 0.014,
        opacity: hasLipstick ? 1 : 0.6 - 0.2 * frame.maleness,
      },
      {
        shape: moved(
          strand(
            seam.map(([x, y, z]) => [x, y, z / 4]),
            [0.005, 0.0065, 0.0075, 0.0065, 0.005],
            { spans: 10 },
          ),
          vec3.ZERO,
          [1, 1, 4],
        ),
        color: darker(mix(skin, BLOOD, 0.4), 0.85),
        relief: -0.003,
      },
    ],
    layers: [],
    seam,
  };
}
