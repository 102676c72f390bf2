// What is slung on the back or the hip, and what grows there. Each is made about its own origin, in the frame's unit.
import { add, clay, cut, overlap, union } from '../../../geometry/clay.js';
import { loft, plate, strand } from '../../../geometry/lofts.js';
import {
  beyond,
  box,
  ellipsoid,
  inflate,
  paired,
  region,
  rim,
  rod,
  type Shape,
  slab,
  sphere,
} from '../../../geometry/shapes.js';
import * as quat from '../../../math/quat.js';
import { DEGREE, lerp, range } from '../../../math/scalar.js';
import type { Vec3 } from '../../../math/vec3.js';
import * as vec3 from '../../../math/vec3.js';
import type { Extra } from '../../description/shape.js';
import { placeLayer, type SolidLayer } from '../../sculpt/layer.js';
import { darker, type Paint } from '../../sculpt/look.js';
import { onTrunk } from '../body.js';
import { secondColor } from '../skin.js';
import { edging, fabric, GOLD, LEATHER, LINEN, type Material, SOOT, STEEL, trimOf, tubeCut, WOOD } from './fabric.js';
import { clothOf, type Fitting } from './fitting.js';
import { baldricPlane, strap } from './trappings.js';

interface Gear extends Partial<Pick<SolidLayer, 'cell' | 'paired'>> {
  solid: Shape;
  material: Material;
  paints?: Paint[];
  /** Degrees by which its top leans to the right. */
  lean?: number;
  /** How far its origin stands off the back, and the share of the trunk at which it does; 0.62 by default. */
  depth: number;
  share?: number;
  straps?: 'both' | 'across';
}

const UP = (from: number, to: number, radius: number): Shape => rod([0, from, 0], [0, to, 0], radius);

function painted(shape: Shape, color: number, finish: Paint['finish'] = 'skin'): Paint {
  return { shape: inflate(shape, 0.003), color, finish };
}

function backpack(worn: Extra): Gear {
  const [pocket, roll] = [
    box([0, -0.06, -0.075], [0.085, 0.06, 0.03], 0.022),
    rod([-0.13, 0.19, 0], [0.13, 0.19, 0], 0.052),
  ];
  const flap = box([0, 0.1, 0], [0.138, 0.06, 0.082], 0.04);
  const bands = paired(
    overlap(
      region((x) => Math.abs(x - 0.06) - 0.011),
      beyond([0, 0.01, 0], vec3.Y),
    ),
  );
  const solid = union([box(vec3.ZERO, [0.13, 0.15, 0.075], 0.05), pocket, flap, roll], 0.005);
  return {
    solid,
    material: 'cloth',
    paints: [painted(roll, trimOf(worn), 'cloth'), { shape: bands, color: LEATHER, relief: 0.003 }],
    depth: 0.065,
    share: 0.56,
    straps: 'both',
    cell: 0.008,
  };
}

function sword(worn: Extra): Gear {
  const [guard, grip] = [
    union([box([0, 0.3, 0], [0.075, 0.013, 0.016], 0.01), sphere([0, 0.45, 0], 0.024)]),
    UP(0.31, 0.43, 0.015),
  ];
  const blade = plate(
    [
      [-0.034, 0.3],
      [0.034, 0.3],
      [0.03, -0.3],
      [0, -0.38],
      [-0.03, -0.3],
    ],
    0.011,
  );
  return {
    solid: union([blade, guard, grip]),
    material: 'metal',
    paints: [painted(grip, LEATHER), painted(guard, worn.trim ? trimOf(worn) : GOLD, 'metal')],
    lean: 40,
    depth: 0.02,
    straps: 'across',
  };
}

function axe(worn: Extra): Gear {
  const haft = UP(-0.32, 0.5, 0.016);
  const head = clay([
    add(ellipsoid([0, 0.39, 0], [0.16, 0.15, 0.022])),
    ...[0.55, 0.23].map((level) => cut(ellipsoid([0, level, 0], [0.11, 0.115, 0.2]), 0.005)),
  ]);
  return {
    solid: union([haft, head]),
    material: 'metal',
    paints: [painted(haft, worn.trim ? trimOf(worn) : WOOD, 'matt')],
    lean: 40,
    depth: 0.024,
    straps: 'across',
  };
}

function staff(worn: Extra): Gear {
  const orb = sphere([0, 0.62, 0], 0.05);
  const claws = range(3).map((at) => {
    const [x, z] = [Math.sin(2.1 * at), Math.cos(2.1 * at)];
    return strand(
      [
        [0, 0.5, 0],
        [0.055 * x, 0.59, 0.055 * z],
        [0.035 * x, 0.69, 0.035 * z],
      ],
      [0.018, 0.013, 0.007],
    );
  });
  const shaft = strand(
    [
      [0, -0.42, 0],
      [0.01, -0.1, 0],
      [-0.01, 0.25, 0],
      [0, 0.52, 0],
    ],
    [0.014, 0.016, 0.022],
  );
  return {
    solid: union([shaft, ...claws, orb], 0.004),
    material: 'wood',
    paints: [{ shape: inflate(orb, 0.001), color: worn.trim ? trimOf(worn) : 0x6fd6f0, finish: 'glow' }],
    lean: 42,
    depth: 0.03,
    straps: 'across',
  };
}

function shield(worn: Extra): Gear {
  const solid = plate(
    [
      [-0.16, 0.18],
      [0, 0.21],
      [0.16, 0.18],
      [0.155, -0.02],
      [0.1, -0.15],
      [0, -0.23],
      [-0.1, -0.15],
      [-0.155, -0.02],
    ],
    0.016,
    0.01,
  );
  const border = region((x, y) => -solid.distance(x, y, 0) - 0.0155);
  const cross = region((x, y) => Math.min(Math.abs(x), Math.abs(y - 0.04)) - 0.026);
  return {
    solid,
    material: 'silk',
    paints: [edging(worn, cross, 0.003), { shape: border, color: STEEL, finish: 'metal', relief: 0.004 }],
    depth: 0.02,
    share: 0.56,
    straps: 'across',
    cell: 0.007,
  };
}

function quiver(worn: Extra): Gear {
  const arrows = [-0.025, 0, 0.025].map((x, at) =>
    union([
      rod([x, 0.15, 0], [1.5 * x, 0.38, 0.015 * at - 0.015], 0.006),
      ellipsoid([1.5 * x, 0.36 + 0.02 * (at % 2), 0.015 * at - 0.015], [0.018, 0.05, 0.009]),
    ]),
  );
  const solid = union([
    loft(
      [0, -0.2, 0],
      [0, 0.23, 0],
      [
        [0, 0.036],
        [1, 0.052],
      ],
      { rounding: [0.02, 0.006] },
    ),
    ...arrows,
  ]);
  const paints = [
    edging(worn, rim(slab(0.02, 0.18), 0.016), 0.003),
    { shape: slab(0.3, 0.066), color: WOOD },
    { shape: slab(0.41, 0.1), color: LINEN },
  ];
  return { solid, material: 'leather', paints, lean: 30, depth: 0.05, straps: 'across' };
}

function guitar(): Gear {
  const sounding = clay([
    add(ellipsoid([0, -0.16, 0], [0.145, 0.13, 0.4])),
    add(ellipsoid([0, 0, 0], [0.11, 0.1, 0.4]), 0.04),
    cut(
      region((_, __, z) => 0.035 - Math.abs(z)),
      0.015,
    ),
  ]);
  const neck = union([
    box([0, 0.25, -0.025], [0.02, 0.22, 0.014], 0.008),
    box([0, 0.5, -0.02], [0.032, 0.055, 0.013], 0.01),
  ]);
  const paints = [
    painted(neck, darker(WOOD, 0.4)),
    painted(sphere([0, -0.05, -0.04], 0.04), SOOT),
    painted(box([0, -0.19, -0.04], [0.045, 0.009, 0.02], 0), SOOT),
  ];
  return {
    solid: union([sounding, neck]),
    material: 'silk',
    paints,
    lean: 36,
    depth: 0.04,
    share: 0.52,
    straps: 'across',
    cell: 0.0065,
  };
}

function wings(worn: Extra): Gear {
  const edge = (share: number): Vec3 => [lerp(0.04, 0.36, share), 0.3 * Math.sin(1.7 * share), -0.12 * share];
  const flat = { by: 2.2, at: (): Vec3 => [0.3, 0, 1] };
  const feathers = range(8).map((at) => {
    const [root, fan, length] = [edge((at + 1) / 8), (8 + 9 * at) * DEGREE, 0.22 + 0.014 * at];
    return strand(
      [root, vec3.addScaled(root, [Math.sin(fan), -Math.cos(fan), -0.33 * Math.sin(fan)], length)],
      [0.035, 0.046, 0.04, 0.016],
      { flat, spans: 4 },
    );
  });
  const solid = union([
    strand([0, 0.35, 0.7, 1].map(edge), [0.035, 0.045, 0.035], { flat: { ...flat, by: 1.5 } }),
    ...feathers,
  ]);
  return {
    solid,
    material: 'cloth',
    paints: [{ shape: beyond([0.45, 0, 0], [1, -0.7, 0]), color: trimOf(worn), softness: 0.25 }],
    depth: 0.01,
    share: 0.72,
    paired: true,
    cell: 0.0075,
  };
}

function batWings(worn: Extra): Gear {
  const wrist: Vec3 = [0.27, 0.3, 0];
  const tips: Vec3[] = [
    [0.6, 0.16, 0],
    [0.47, -0.08, 0],
    [0.26, -0.17, 0],
    [0.03, -0.08, 0],
  ];
  const bones = union([
    rod([0.02, 0, 0], wrist, 0.022, 0.018),
    rod(wrist, [0.25, 0.38, 0], 0.016, 0.006),
    ...tips.slice(0, 3).map((tip) => rod(wrist, tip, 0.015, 0.009)),
  ]);
  const scallops = tips
    .slice(1)
    .map((tip, at) => cut(sphere(vec3.lerp(wrist, vec3.lerp(tip, tips[at], 0.5), 1.26), 0.16)));
  const web = clay([
    add(
      plate(
        [[0.02, 0], wrist, ...tips].map(([x, y]) => [x, y]),
        0.007,
      ),
    ),
    ...scallops,
  ]);
  return {
    solid: union([web, bones]),
    material: 'leather',
    paints: [painted(bones, trimOf(worn))],
    depth: 0.05,
    share: 0.72,
    paired: true,
    cell: 0.0065,
  };
}

const ON_BACK: Partial<Record<Extra['kind'], (worn: Extra) => Gear>> = {
  backpack,
  sword,
  axe,
  staff,
  shield,
  quiver,
  guitar,
  wings,
  'bat-wings': batWings,
};

function wearStraps(fitting: Fitting, kind: 'both' | 'across'): void {
  if (fitting.layers.some(({ name }) => name === 'straps' || (name === 'sash' && kind === 'across'))) return;
  const { unit, frame } = fitting;
  const loop = beyond([frame.arm.from[0] - 0.085 * unit, fitting.level(0.9), 0], [1, 0.24, 0]);
  const solid =
    kind === 'both'
      ? paired(overlap(strap(fitting, loop, 0.016), fitting.above(0.36)))
      : strap(fitting, baldricPlane(fitting), 0.016);
  fitting.wear('straps', solid, clothOf(fitting, { kind: 'belt', color: `#${LEATHER.toString(16)}` }, 'leather'), {
    cell: 0.0055 * unit,
  });
}

/** Slings things on the back, each outside the last. */
export function slingGear(fitting: Fitting, extras: readonly Extra[]): void {
  const { unit, frame } = fitting;
  let reach = fitting.ease + (0.022 * frame.brawn + (extras.some(({ kind }) => kind === 'cape') ? 0.075 : 0)) * unit;
  for (const worn of extras) {
    const gear = ON_BACK[worn.kind]?.(worn);
    if (!gear) continue;
    const { solid, material, paints, lean = 0, depth, share = 0.62, straps, cell = 0.005, paired: isPair } = gear;
    const at: Vec3 = [0, fitting.level(share), onTrunk(frame, 0.62, 0, -1)[2] - reach - depth * unit];
    const layer = {
      name: worn.kind,
      solid,
      cell,
      look: fabric(worn, material, tubeCut(0.15), paints),
      thinning: 22,
      loose: true,
      paired: isPair,
      rides: 'chest',
    } as const;
    // A short, wide body carries shorter things, which would otherwise reach the floor.
    const scale = Math.min(unit, 0.78 * frame.collar);
    fitting.layers.push(placeLayer(layer, at, scale, quat.fromAxisAngle(vec3.Z, lean * DEGREE)));
    if (straps) wearStraps(fitting, straps);
    reach += isPair ? 0 : 1.8 * depth * scale;
  }
}

function pouch(fitting: Fitting, worn: Extra): void {
  const flap = box([0, 0.028, 0.002], [0.05, 0.026, 0.03], 0.016);
  const solid = union([box(vec3.ZERO, [0.046, 0.05, 0.026], 0.02), flap]);
  const look = fabric(worn, 'leather', tubeCut(0.15), [
    edging(worn, inflate(flap, 0.002), 0),
    painted(sphere([0, 0.012, 0.032], 0.007), GOLD, 'metal'),
  ]);
  const at = vec3.addScaled(
    onTrunk(fitting.frame, 0.16, -0.7),
    [-0.6, 0, 0.8],
    Math.max(fitting.ease, fitting.hemGap + 0.4 * fitting.hemFlare) + 0.022 * fitting.unit,
  );
  fitting.layers.push(
    placeLayer(
      { name: 'pouch', solid, cell: 0.005, look, loose: true, rides: 'pelvis', swings: true },
      at,
      fitting.unit,
      quat.fromAxisAngle(vec3.Y, -36 * DEGREE),
    ),
  );
}

function tail(fitting: Fitting, worn: Extra, radii: number[]): void {
  const points: Vec3[] = [
    [0, 0, 0.03],
    [0, -0.06, -0.14],
    [0, -0.03, -0.32],
    [0, 0.13, -0.44],
  ];
  const tip = {
    shape: sphere(points[3], 0.12),
    color: worn.kind === 'bushy-tail' && !worn.trim ? secondColor(fitting.frame) : trimOf(worn),
    softness: 0.02,
  };
  const layer = {
    name: 'tail',
    solid: strand(points, radii, { spans: 14 }),
    cell: 0.007,
    look: fabric(worn, 'fur', tubeCut(0.15), [tip]),
    loose: true,
  };
  fitting.layers.push(placeLayer(layer, onTrunk(fitting.frame, 0.06, 0, -1), fitting.unit));
}

export const AT_HIPS: Partial<Record<Extra['kind'], (fitting: Fitting, worn: Extra) => void>> = {
  pouch,
  tail: (fitting, worn) => tail(fitting, worn, [0.028, 0.022, 0.02, 0.016]),
  'bushy-tail': (fitting, worn) => tail(fitting, worn, [0.03, 0.06, 0.088, 0.07, 0.012]),
};
