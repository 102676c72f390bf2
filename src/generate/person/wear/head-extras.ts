// What is worn or grows on a head beside its hat, in the head's own space.
import { add, clay, cut, keep, overlap, union } from '../../../geometry/clay.js';
import { loft, strand } from '../../../geometry/lofts.js';
import {
  beyond,
  ellipsoid,
  inflate,
  meet,
  moved,
  paired,
  region,
  rim,
  rod,
  type Shape,
  slab,
  sphere,
  torus,
} from '../../../geometry/shapes.js';
import * as quat from '../../../math/quat.js';
import { DEGREE } from '../../../math/scalar.js';
import type { Vec3 } from '../../../math/vec3.js';
import * as vec3 from '../../../math/vec3.js';
import { centreOf, widthOf } from '../../../rig/face/map.js';
import type { Extra } from '../../description/shape.js';
import type { SolidLayer } from '../../sculpt/layer.js';
import { colorOf, darker, type Paint } from '../../sculpt/look.js';
import type { Head } from '../head/head.js';
import { onDome, onFront, type Skull } from '../head/skull.js';
import { fabric, type Material, SOOT, trimOf, tubeCut } from './fabric.js';

interface Trinket extends Partial<Pick<SolidLayer, 'cell' | 'look'>> {
  solid: Shape;
  material?: Material;
  paints?: Paint[];
}

const FACING = quat.fromAxisAngle(vec3.X, 90 * DEGREE);

function overHair({ centre, radii, frame }: Skull, more: number): Shape {
  const hair = ['bald', 'balding', 'mohawk', 'buzz'].includes(frame.description.hair.style) ? 0.02 : 0.085;
  return ellipsoid(centre, vec3.addScaled(radii, [1, 1, 1], hair + more));
}

/** The rims round both eyes with their bridge and arms, and the discs inside them. */
function spectacles(skull: Skull, { eye }: Head, thickness: number): { rims: Shape; lenses: Shape } {
  const [[x, y], radius] = [centreOf(eye), Math.min(0.5 * widthOf(eye.upper) + 0.04, centreOf(eye)[0] - 0.025)];
  const centre: Vec3 = [x, y, onFront(skull.shape, 0.08, y)[2] + 0.04];
  const temple = meet(skull.shape, [1, y + 0.04, 0.02], [-1, 0, 0]);
  const arm = strand(
    [vec3.add(centre, [radius, 0.02, 0]), [temple[0] - 0.01, y + 0.035, 0.24], vec3.add(temple, [0.012, 0, 0])],
    [0.011],
  );
  const rims = union([
    torus(centre, radius, thickness, FACING),
    rod([0, y + 0.035, centre[2] + 0.01], vec3.add(centre, [-radius, 0.02, 0]), 0.012),
    arm,
  ]);
  return { rims: paired(rims), lenses: paired(ellipsoid(centre, [radius, radius, 0.022])) };
}

const TRINKETS: Partial<Record<Extra['kind'], (skull: Skull, head: Head, worn: Extra) => Trinket>> = {
  headband: (skull) => ({
    solid: clay([
      add(overHair(skull, 0.012)),
      keep(rim(beyond([0, skull.eyes + 0.25, 0], [0, 1, -0.16]), 0.045), 0.012),
    ]),
    cell: 0.012,
  }),
  'hair-bow'(skull) {
    const loop = loft(
      [0.02, 0, 0],
      [0.24, 0, 0],
      [
        [0, 0.04, 0.03],
        [1, 0.12, 0.05],
      ],
    );
    return {
      solid: moved(
        union([paired(loop), sphere(vec3.ZERO, 0.055)]),
        onDome(skull, 48, 52, 0.11),
        1,
        quat.fromAxisAngle(vec3.Z, -28 * DEGREE),
      ),
      material: 'silk',
    };
  },
  glasses: (skull, head) => ({ solid: spectacles(skull, head, 0.012).rims, material: 'plastic', cell: 0.006 }),
  sunglasses(skull, head) {
    const { rims, lenses } = spectacles(skull, head, 0.016);
    return {
      solid: union([rims, lenses]),
      material: 'plastic',
      paints: [{ shape: inflate(lenses, 0.002), color: 0x14161e }],
      cell: 0.007,
    };
  },
  goggles(skull, _, worn) {
    const [level, over] = [skull.eyes + 0.33, overHair(skull, 0.012)];
    const at = onFront(over, 0.14, level);
    const cup = loft(
      vec3.add(at, [0, -0.02, -0.06]),
      vec3.add(at, [0.015, 0.03, 0.06]),
      [
        [0, 0.115],
        [1, 0.115],
      ],
      { front: vec3.Y, rounding: [0, 0.02] },
    );
    const glass = paired(rod(vec3.add(at, [0.015, 0.03, 0.06]), vec3.add(at, [0.02, 0.04, 0.09]), 0.085));
    const paints: Paint[] = [
      { shape: paired(inflate(cup, 0.004)), color: trimOf(worn), finish: 'metal' },
      { shape: glass, color: 0x7fcfe0, finish: 'gloss', relief: -0.01 },
    ];
    return {
      solid: union([overlap(over, rim(beyond([0, level - 0.1, 0], [0, 1, -0.3]), 0.035)), paired(cup)]),
      material: 'leather',
      paints,
      cell: 0.011,
    };
  },
  eyepatch(skull, { eye }) {
    const centre = vec3.add(centreOf(eye), [0, 0, -0.01]);
    const strap = overlap(
      inflate(skull.shape, 0.014),
      rim(beyond(vec3.add(centre, [0, 0.04, 0]), [0.5, 1, -0.1]), 0.016),
    );
    return {
      solid: union([ellipsoid(centre, [0.135, 0.125, 0.055], quat.fromAxisAngle(vec3.Y, 18 * DEGREE)), strap]),
      material: 'leather',
    };
  },
  'eye-mask'(skull, { eye }) {
    const [[x, y], half] = [centreOf(eye), widthOf(eye.upper) / 2];
    const shape = paired(
      ellipsoid([x + 0.03, y + 0.01, 0.3], [half + 0.14, 0.155, 0.5], quat.fromAxisAngle(vec3.Z, 12 * DEGREE)),
    );
    return {
      solid: clay([
        add(inflate(skull.shape, 0.018)),
        keep(shape, 0.01),
        cut(paired(ellipsoid([x, y, 0.4], [half + 0.016, 0.9 * half + 0.01, 0.3])), 0.01),
      ]),
    };
  },
  'face-mask'(skull) {
    const nose = rod(onFront(skull.shape, 0, skull.nose, 0.05), onFront(skull.shape, 0, 0.1, -0.02), 0.065);
    const cover = union([inflate(skull.shape, 0.022), nose], 0.1);
    return {
      solid: clay([
        add(cover),
        keep(
          region((x, y) => y - skull.nose - 0.06 + 0.08 * Math.abs(x)),
          0.012,
        ),
      ]),
      cell: 0.012,
    };
  },
  earrings: (skull) => ({
    solid: paired(
      torus(vec3.add(meet(skull.shape, [1, skull.eyes - 0.1, 0], [-1, 0, 0]), [0.035, -0.08, 0]), 0.05, 0.012, FACING),
    ),
    material: 'metal',
    cell: 0.006,
  }),
  headphones(skull, _, worn) {
    const side = skull.radii[0] + 0.05;
    const cup = paired(
      loft(
        [side - 0.05, skull.eyes, 0],
        [side + 0.1, skull.eyes, 0],
        [
          [0, 0.17],
          [1, 0.14],
        ],
        { rounding: [0.03, 0.06] },
      ),
    );
    const band = overlap(
      overHair(skull, 0.05),
      region((_x, _y, z) => Math.abs(z) - 0.045),
      beyond([0, skull.eyes, 0], vec3.Y),
    );
    const paints = [
      {
        shape: overlap(
          slab(skull.eyes, 0.2),
          region((x) => Math.abs(x) - side - 0.03),
        ),
        color: SOOT,
      },
      { shape: paired(sphere([side + 0.12, skull.eyes, 0], 0.08)), color: trimOf(worn) },
    ];
    return { solid: union([cup, band]), material: 'plastic', paints, cell: 0.013 };
  },
  horns(skull, _, worn) {
    const root = onDome(skull, 42, 46);
    const steps: Vec3[] = [vec3.ZERO, [0.13, 0.13, 0.04], [0.17, 0.3, 0], [0.11, 0.44, -0.06]];
    const paints = [{ shape: slab(root[1], 0.12), color: darker(colorOf(worn.color), 0.4), softness: 0.25 }];
    return {
      solid: paired(
        strand(
          steps.map((step) => vec3.add(root, step)),
          [0.095, 0.075, 0.045, 0.011],
        ),
      ),
      material: 'silk',
      paints,
      cell: 0.01,
    };
  },
  antennae(skull, _, worn) {
    const isOne = skull.face.head === 'robot';
    const root: Vec3 = isOne ? [0, 0.92, 0] : onDome(skull, 50, 62);
    const tip = vec3.add(root, isOne ? [0, 0.28, 0] : [0.16, 0.34, 0.08]);
    const solid = paired(
      union([strand([root, vec3.add(root, [0, 0.18, 0]), tip], [0.028, 0.016]), sphere(tip, 0.06)], 0.01),
    );
    return {
      solid,
      material: 'silk',
      paints: [{ shape: paired(sphere(tip, 0.068)), color: trimOf(worn), finish: 'glow' }],
    };
  },
  halo: (_, __, worn) => ({
    solid: torus([0, 1.24, -0.08], 0.3, 0.032, quat.fromAxisAngle(vec3.X, -14 * DEGREE)),
    look: { color: colorOf(worn.color), finish: 'glow' },
    cell: 0.012,
  }),
};

/** None for a thing that is not one of them. */
export function headExtraLayers(skull: Skull, head: Head, worn: Extra): SolidLayer[] {
  const trinket = TRINKETS[worn.kind]?.(skull, head, worn);
  if (!trinket) return [];
  const {
    solid,
    cell = 0.008,
    material = 'cloth',
    paints,
    look = fabric(worn, material, tubeCut(0.4), paints),
  } = trinket;
  return [{ name: worn.kind, solid, cell, look, thinning: 12, detail: 1.3 }];
}
