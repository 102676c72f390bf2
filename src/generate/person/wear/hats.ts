// Hats, each about the middle of its band, for a dome whose hair reaches `BAND` from the middle.
import { add, clay, cut, keep, onBothSides, overlap, union } from '../../../geometry/clay.js';
import { lathe, loft, plate, starOutline, strand } from '../../../geometry/lofts.js';
import {
  beyond,
  box,
  ellipsoid,
  moved,
  outsideOf,
  paired,
  region,
  rod,
  type Shape,
  slab,
  sphere,
  torus,
} from '../../../geometry/shapes.js';
import * as quat from '../../../math/quat.js';
import { DEGREE, range } from '../../../math/scalar.js';
import type { Vec3 } from '../../../math/vec3.js';
import * as vec3 from '../../../math/vec3.js';
import type { Extra, Worn } from '../../description/shape.js';
import type { Paint } from '../../sculpt/look.js';
import { IVORY } from '../head/marks.js';
import { edging, GOLD, LINEN, type Material, SOOT, trimOf } from './fabric.js';

export interface Hat {
  solid: Shape;
  paints?: Paint[];
  material?: Material;
  /** It sits on the hair, which is left whole. */
  isPerched?: boolean;
}

export const BAND = 0.46;
const THICK = 0.017;
const ABOVE = beyond([0, -0.02, 0], vec3.Y);

/** A brim whose height is `curl` of a place's X and Z, as shares of its radius. */
function brim(radius: number, curl: (x: number, z: number) => number = () => 0, ahead = 0): Shape {
  const { bounds } = box([0, 0, ahead], [radius, 0.34, radius], 0);
  const distance: Shape['distance'] = (x, y, z) => {
    const [out, rise] = [
      Math.max(0, Math.hypot(x, z - ahead) - radius + THICK),
      y - curl(x / radius, (z - ahead) / radius),
    ];
    return 0.75 * (Math.hypot(out, rise) - THICK * 1.15);
  };
  return { bounds, distance };
}

function crown(height: number, top: number, rounding: number): Shape {
  return loft(
    [0, -0.02, 0],
    [0, height, 0],
    [
      [0, BAND],
      [1, top],
    ],
    { rounding: [0.01, rounding] },
  );
}

function dome(height: number, radius = BAND + 0.01): Shape {
  return clay([add(ellipsoid([0, -0.04, 0], [radius, height, radius])), keep(ABOVE, 0.03)]);
}

function peak(reach: number): Shape {
  return overlap(
    brim(0.4, (x, z) => -0.09 * x * x - 0.04 * z, reach),
    beyond([0, 0, 0.15], vec3.Z),
  );
}

function ribbon(worn: Worn, high = 0.055): Paint {
  return edging(worn, overlap(slab(0.035 + high, high), sphere(vec3.ZERO, BAND + 0.06)), 0.008);
}

function onFrontOf(shape: Shape, level: number): Shape {
  return moved(shape, [0, level, BAND]);
}

function badge(level: number, radius: number): Paint {
  return {
    shape: onFrontOf(plate(starOutline(5, radius, 0.62), 0.25, 0), level),
    color: GOLD,
    finish: 'metal',
    relief: 0.01,
  };
}

function around(count: number, place: (x: number, z: number) => Shape): Shape[] {
  return range(count).map((at) => place(Math.sin((2 * Math.PI * at) / count), Math.cos((2 * Math.PI * at) / count)));
}

function dented(height: number): Shape {
  const pinch = ellipsoid([0.4, height, 0.34], [0.2, 0.2, 0.24]);
  return clay([
    add(crown(height, 0.35, 0.1)),
    cut(ellipsoid([0, height + 0.03, 0], [0.13, 0.12, 0.3]), 0.09),
    ...onBothSides([cut(pinch, 0.1)]),
  ]);
}

function tricorn(worn: Worn): Hat {
  const reach = (x: number, z: number): number => Math.max(-z, 0.866 * Math.abs(x) + 0.5 * z);
  const wall = region((x, y, z) => 0.8 * Math.max(Math.abs(reach(x, z) - 0.43 - 0.25 * y) - 0.022, -y - 0.02));
  const top = region((x, y, z) => 0.8 * (y - 0.37 + 0.9 * Math.max(0, Math.hypot(x, z) - 0.53) ** 1.15));
  const floor = overlap(
    brim(0.84),
    region((x, _, z) => reach(x, z) - 0.44),
  );
  const solid = union(
    [
      dome(0.42),
      floor,
      clay([add({ ...wall, bounds: box([0, 0.18, 0.1], [0.9, 0.22, 0.9], 0).bounds }), keep(top, 0.015)]),
    ],
    0.01,
  );
  const border = overlap(
    region((x, y, z) => -top.distance(x, y, z) - 0.04),
    region((x, y, z) => wall.distance(x, y, z) - 0.02),
  );
  return { solid, paints: [edging(worn, border, 0.006)], material: 'leather' };
}

function coronet(worn: Worn): Hat {
  const points = region(
    (x, y, z) => 0.6 * (y - 0.12 - 0.2 * Math.abs((((Math.abs(Math.atan2(x, z)) * 8) / Math.PI) % 2) - 1)),
  );
  const wall = lathe([
    [0.36, 0.05],
    [0.4, 0.05],
    [0.47, 0.4],
    [0.43, 0.4],
  ]);
  const pearls = around(8, (x, z) => sphere([0.435 * x, 0.33, 0.435 * z], 0.036));
  const gems = union(around(8, (x, z) => sphere([0.42 * x, 0.155, 0.42 * z], 0.036)));
  const solid = moved(union([overlap(wall, points), torus([0, 0.06, 0], 0.39, 0.035), ...pearls]), [0, 0.08, 0]);
  return {
    solid,
    material: 'metal',
    isPerched: true,
    paints: [
      { shape: moved(gems, [0, 0.08, 0]), color: worn.trim ? trimOf(worn) : 0xc9303e, finish: 'gloss', relief: 0.015 },
    ],
  };
}

function tiara(worn: Worn): Hat {
  const at = (degrees: number, rise: number): Vec3 => [
    0.33 * Math.sin(degrees * DEGREE),
    0.24 + rise,
    0.33 * Math.cos(degrees * DEGREE),
  ];
  const spires = [0, 27, 52].flatMap((degrees) => [
    rod(at(degrees, 0), at(degrees, 0.19 - 0.002 * degrees), 0.04, 0.016),
    sphere(at(degrees, 0.2 - 0.002 * degrees), 0.028),
  ]);
  const solid = paired(union([strand([at(0, 0), at(45, 0), at(95, -0.02)], [0.03]), ...spires], 0.02));
  return {
    solid,
    material: 'metal',
    isPerched: true,
    paints: [{ shape: sphere(at(0, 0.06), 0.05), color: worn.trim ? trimOf(worn) : 0xd9487a, finish: 'gloss' }],
  };
}

export const HATS: Partial<Record<Extra['kind'], (worn: Worn) => Hat>> = {
  'pointed-hat': (worn) => ({
    solid: clay([
      add(
        overlap(
          strand(
            [
              [0, 0, 0],
              [0, 0.42, -0.04],
              [0.03, 0.82, -0.14],
              [0.2, 1.02, -0.36],
            ],
            [BAND, 0.26, 0.13, 0.02],
            { spans: 16 },
          ),
          ABOVE,
        ),
      ),
      add(
        brim(0.84, (x, z) => 0.07 * x * x - 0.03 * z),
        0.03,
      ),
    ]),
    paints: [ribbon(worn)],
  }),
  'chef-hat': (worn) => ({
    solid: union(
      [
        crown(0.36, BAND - 0.02, 0.02),
        ellipsoid([0, 0.6, 0], [0.42, 0.24, 0.42]),
        ...around(8, (x, z) => ellipsoid([0.37 * x, 0.52, 0.37 * z], [0.22, 0.24, 0.22])),
      ],
      0.02,
    ),
    paints: [{ shape: slab(0.2, 0.005), color: trimOf(worn), relief: -0.008 }],
  }),
  'campaign-hat': (worn) => ({
    solid: clay([
      add(
        overlap(
          loft(
            [0, -0.02, 0],
            [0, 0.5, 0],
            [
              [0, BAND],
              [0.5, 0.38],
              [1, 0.1],
            ],
            { rounding: [0.01, 0.08] },
          ),
          ABOVE,
        ),
      ),
      ...onBothSides([1, -1].map((way) => cut(sphere([0.31, 0.46, 0.31 * way], 0.2), 0.07))),
      add(brim(0.78), 0.015),
    ]),
    paints: [ribbon(worn, 0.04)],
  }),
  'cowboy-hat': (worn) => ({
    solid: union([dented(0.45), brim(0.82, (x, z) => 0.24 * x ** 4 + 0.04 * x * x - 0.04 * z * z)], 0.02),
    paints: [ribbon(worn, 0.035)],
    material: 'leather',
  }),
  'sun-hat': (worn) => ({
    solid: union([crown(0.36, 0.38, 0.22), brim(0.88, (x, z) => 0.03 - 0.1 * (x * x + z * z))], 0.03),
    paints: [ribbon(worn, 0.045)],
    material: 'wool',
  }),
  fedora: (worn) => ({
    solid: union([dented(0.42), brim(0.68, (x, z) => 0.05 * x * x - 0.05 * z)], 0.015),
    paints: [ribbon(worn)],
  }),
  'top-hat': (worn) => ({
    solid: union([crown(0.78, BAND + 0.02, 0.03), brim(0.66, (x) => 0.09 * x * x)], 0.015),
    paints: [ribbon(worn, 0.07)],
    material: 'silk',
  }),
  tricorn,
  cap: (worn) => ({
    solid: union([dome(0.4), peak(0.38), sphere([0, 0.36, 0], 0.04)], 0.01),
    paints: [edging(worn, overlap(slab(-0.05, 0.08), outsideOf(sphere(vec3.ZERO, BAND + 0.03))), 0)],
  }),
  'peaked-cap': (worn) => ({
    solid: union(
      [
        crown(0.2, BAND, 0.01),
        ellipsoid([0, 0.24, 0.03], [0.57, 0.14, 0.57], quat.fromAxisAngle(vec3.X, -9 * DEGREE)),
        peak(0.26),
      ],
      0.02,
    ),
    paints: [
      edging(worn, slab(0.06, 0.05), 0.005),
      { shape: slab(-0.1, 0.125), color: SOOT, finish: 'gloss' },
      badge(0.2, 0.085),
    ],
  }),
  beanie: (worn) => ({
    solid: union(
      [dome(0.47), moved(torus(vec3.ZERO, BAND - 0.01, 0.05), [0, 0.04, 0], [1, 1.7, 1]), sphere([0, 0.48, 0], 0.1)],
      0.01,
    ),
    paints: [edging(worn, union([slab(0, 0.13), sphere([0, 0.52, 0], 0.13)]), 0)],
    material: 'wool',
  }),
  'stocking-cap'(worn) {
    const [pompom, fur] = [sphere([0.66, 0.2, -0.2], 0.12), torus([0, 0.03, 0], BAND - 0.02, 0.095)];
    const cone = overlap(
      strand(
        [
          [0, 0, 0],
          [0.08, 0.36, -0.04],
          [0.42, 0.52, -0.14],
          [0.64, 0.28, -0.2],
        ],
        [BAND - 0.02, 0.27, 0.13, 0.05],
        { spans: 16 },
      ),
      ABOVE,
    );
    const white = region((x, y, z) => Math.min(pompom.distance(x, y, z), fur.distance(x, y, z)) - 0.012);
    return { solid: union([cone, fur, pompom]), paints: [{ shape: white, color: worn.trim ? trimOf(worn) : LINEN }] };
  },
  beret: (worn) => ({
    paints: [edging(worn, slab(0, 0.06), 0.004)],
    solid: union(
      [
        crown(0.12, BAND, 0.02),
        ellipsoid([0.1, 0.2, 0], [0.56, 0.18, 0.53], quat.fromAxisAngle(vec3.Z, -11 * DEGREE)),
        rod([0.12, 0.36, 0], [0.14, 0.44, 0], 0.024),
      ],
      0.04,
    ),
    material: 'wool',
  }),
  bandana: () => ({
    solid: union(
      [
        dome(0.37),
        sphere([0, 0, -BAND - 0.03], 0.075),
        paired(
          strand(
            [
              [0, 0, -0.5],
              [0.09, -0.1, -0.58],
              [0.13, -0.3, -0.6],
            ],
            [0.035, 0.06, 0.014],
          ),
        ),
      ],
      0.015,
    ),
  }),
  crown: coronet,
  tiara,
  'hard-hat': () => ({
    solid: union(
      [
        dome(0.46),
        overlap(
          dome(0.5, BAND + 0.04),
          region((x) => Math.abs(x) - 0.07),
        ),
        brim(0.55, undefined, 0.07),
      ],
      0.015,
    ),
    material: 'plastic',
  }),
  'fire-helmet': (worn) => ({
    solid: union(
      [
        dome(0.47),
        overlap(
          dome(0.54, BAND + 0.04),
          region((x) => Math.abs(x) - 0.035),
        ),
        brim(0.68, (x, z) => -0.06 * x * x - 0.14 * Math.min(0, z) ** 2, -0.1),
        onFrontOf(
          plate(
            [
              [-0.15, 0],
              [0.15, 0],
              [0.17, 0.24],
              [0, 0.36],
              [-0.17, 0.24],
            ],
            0.025,
          ),
          0.03,
        ),
      ],
      0.015,
    ),
    paints: [
      { shape: box([0, 0.2, BAND + 0.03], [0.2, 0.17, 0.04], 0), color: worn.trim ? trimOf(worn) : GOLD },
      { ...badge(0.19, 0.09), color: SOOT },
    ],
    material: 'plastic',
  }),
  'horned-helmet'(worn) {
    const horns = paired(
      strand(
        [
          [0.38, 0.16, 0],
          [0.66, 0.26, 0.02],
          [0.76, 0.52, 0.06],
          [0.7, 0.74, 0.1],
        ],
        [0.115, 0.095, 0.06, 0.014],
      ),
    );
    const straps = union([slab(0.02, 0.07), region((x) => Math.abs(x) - 0.05)]);
    const ivory = outsideOf(ellipsoid([0, -0.04, 0], [BAND + 0.07, 0.56, BAND + 0.2]));
    return {
      solid: union([dome(0.48), torus([0, 0.02, 0], BAND, 0.04), horns], 0.01),
      paints: [edging(worn, straps, 0.012), { shape: ivory, color: IVORY, finish: 'skin' }],
      material: 'metal',
    };
  },
};
