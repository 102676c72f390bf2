// What is drawn on a face, and the teeth that stand out of it.
import { overlap, union } from '../../../geometry/clay.js';
import { strand } from '../../../geometry/lofts.js';
import { beyond, ellipsoid, paired, rod, type Shape, sphere } from '../../../geometry/shapes.js';
import { range } from '../../../math/scalar.js';
import type { Vec3 } from '../../../math/vec3.js';
import * as vec3 from '../../../math/vec3.js';
import type { MARKS } from '../../description/choices.js';
import type { Layer } from '../../sculpt/layer.js';
import { darker, lighter, type Paint } from '../../sculpt/look.js';
import { LASH_COLOR } from './eyes.js';
import { BLOOD, flushed, skinOf } from './features.js';
import { onFront, type Skull } from './skull.js';

type Mark = (typeof MARKS)[number];
type Place = readonly [x: number, y: number];

export const IVORY = 0xf1e8d0;

function line({ shape }: Skull, places: readonly Place[], radius: number): Shape {
  const points = places.map(([x, y]) => onFront(shape, x, y));
  return strand(points, [0.5 * radius, radius, 0.5 * radius]);
}

function cheeks(skull: Skull, opacity: number): Paint {
  const shape = paired(sphere(onFront(skull.shape, 0.235, skull.nose), 0.07));
  return { shape, color: flushed(skinOf(skull), 0.8), softness: 0.14, opacity };
}

const PAINTS: Partial<Record<Mark, (skull: Skull) => Paint[]>> = {
  blush: (skull) => [cheeks(skull, 0.7)],
  freckles(skull) {
    const spot = (at: number): Vec3 =>
      onFront(skull.shape, 0.13 + 0.024 * at, skull.nose + 0.004 - 0.032 * (at % 2) + 0.002 * at);
    return [
      { shape: paired(union(range(6).map((at) => sphere(spot(at), 0.0075)))), color: darker(skinOf(skull), 0.45) },
    ];
  },
  scar(skull) {
    const shape = line(
      skull,
      [
        [-0.27, skull.nose + 0.05],
        [-0.23, skull.nose - 0.02],
        [-0.21, skull.nose - 0.1],
      ],
      0.011,
    );
    return [{ shape, color: flushed(skinOf(skull), 0.9), relief: -0.004 }];
  },
  stitches(skull) {
    const level = skull.eyes + 0.27;
    const ties = range(4).map((at) =>
      line(
        skull,
        [
          [0.05 + 0.055 * at, level + 0.035 - 0.014 * at],
          [0.04 + 0.055 * at, level - 0.035 - 0.014 * at],
        ],
        0.008,
      ),
    );
    const shape = union([
      line(
        skull,
        [
          [0, level + 0.01],
          [0.13, level - 0.02],
          [0.26, level - 0.06],
        ],
        0.008,
      ),
      ...ties,
    ]);
    return [{ shape, color: darker(skinOf(skull), 0.85), relief: -0.003 }];
  },
  'war-paint'(skull) {
    const stripes = [0, 0.05].map((drop) =>
      line(
        skull,
        [
          [0.13, skull.nose - drop],
          [0.22, skull.nose - drop],
          [0.3, skull.nose + 0.02 - drop],
        ],
        0.017,
      ),
    );
    return [{ shape: paired(union(stripes)), color: 0x2f5fa8 }];
  },
  'clown-paint'(skull) {
    const { shape, eyes, mouth, nose } = skull;
    return [
      { shape: ellipsoid([0, 0.42, 0.35], [0.4, 0.44, 0.3]), color: 0xf7f1ea, softness: 0.03 },
      {
        shape: paired(
          line(
            skull,
            [
              [0.19, eyes + 0.24],
              [0.19, eyes],
              [0.19, eyes - 0.19],
            ],
            0.05,
          ),
        ),
        color: 0x4a8fd6,
      },
      {
        shape: paired(
          strand(
            [onFront(shape, 0, mouth - 0.015), onFront(shape, 0.09, mouth), onFront(shape, 0.165, mouth + 0.035)],
            [0.048],
          ),
        ),
        color: BLOOD,
      },
      { shape: sphere(onFront(shape, 0, nose, 0.075), 0.09), color: 0xe0302c, finish: 'gloss' },
    ];
  },
  whiskers(skull) {
    const hairs = [-1, 0, 1].map((fan) =>
      line(
        skull,
        [
          [0.21, skull.nose - 0.05 + 0.025 * fan],
          [0.31, skull.nose - 0.04 + 0.05 * fan],
        ],
        0.008,
      ),
    );
    return [{ shape: paired(union(hairs)), color: LASH_COLOR, opacity: 0.8 }];
  },
};

function wrinkles(skull: Skull): Paint[] {
  const { eyes, nose, mouth } = skull;
  const lines = [
    ...[0.24, 0.29].map((up) =>
      line(
        skull,
        [
          [0, eyes + up],
          [0.09, eyes + up + 0.006],
          [0.18, eyes + up - 0.01],
        ],
        0.006,
      ),
    ),
    line(
      skull,
      [
        [0.09, nose - 0.005],
        [0.145, nose - 0.06],
        [0.16, mouth],
      ],
      0.006,
    ),
    line(
      skull,
      [
        [0.11, eyes - 0.085],
        [0.18, eyes - 0.105],
        [0.26, eyes - 0.08],
      ],
      0.007,
    ),
  ];
  return [
    { shape: paired(union(lines)), color: darker(skinOf(skull), 0.4), softness: 0.012, opacity: 0.55, relief: -0.003 },
  ];
}

/** They go over the nose's colour, and under the lashes and lips. */
export function markPaints(skull: Skull): Paint[] {
  const { skin, age } = skull.frame.description;
  const forehead = overlap(sphere([0, 0.75, 0.45], 0.2), beyond(vec3.ZERO, vec3.Z));
  const glow = { shape: forehead, color: lighter(skinOf(skull), 0.2), softness: 0.3, opacity: 0.5 };
  const living = skin.hide === 'skin' && skull.face.head !== 'alien' ? [glow, cheeks(skull, 0.3)] : [];
  const aged = age === 'elder' && skin.hide === 'skin' ? wrinkles(skull) : [];
  return [...living, ...aged, ...skull.face.marks.flatMap((mark) => PAINTS[mark]?.(skull) ?? [])];
}

/** `seam` is where the lips meet. */
export function teethLayers({ face }: Skull, seam: readonly Vec3[]): Layer[] {
  const [tusk, fang] = [vec3.add(seam[9], [-0.008, -0.03, 0]), vec3.add(seam[7], [0.012, 0, -0.002])];
  const teeth = {
    tusks: strand(
      [tusk, vec3.add(tusk, [0.012, 0.05, 0.032]), vec3.add(tusk, [0.014, 0.115, 0.036])],
      [0.028, 0.023, 0.007],
    ),
    fangs: rod(fang, vec3.add(fang, [0, -0.04, 0.008]), 0.014, 0.005),
  };
  return Object.entries(teeth)
    .filter(([name]) => face.marks.some((mark) => mark === name))
    .map(([name, solid]) => ({
      name,
      solid,
      cell: 0.005,
      look: { color: IVORY, finish: 'satin' },
      paired: true,
      loose: true,
    }));
}
