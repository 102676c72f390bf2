// Left shoes, in the foot's unit from the floor under the ankle.
import { add, clay, cut, keep, overlap, union } from '../../../geometry/clay.js';
import { strand } from '../../../geometry/lofts.js';
import { beyond, box, ellipsoid, inflate, moved, region, rim, type Shape, slab } from '../../../geometry/shapes.js';
import * as vec3 from '../../../math/vec3.js';
import type { Shoes } from '../../description/shape.js';
import { colorOf, darker, type Paint } from '../../sculpt/look.js';
import { onLimb } from '../frame.js';
import { footLayer, lastShape, onFoot } from '../skin.js';
import { edging, fabric, LINEN, seam, trimOf, tubeCut } from './fabric.js';
import type { Fitting } from './fitting.js';

/** The share of the leg at which each begins. */
export const SHOE_TOPS: Record<Shoes['kind'], number> = {
  sandals: 1,
  shoes: 1,
  sneakers: 0.98,
  'pointed-shoes': 1,
  'big-shoes': 1,
  boots: 0.78,
  'tall-boots': 0.6,
};
const SOLE = 0.018;
const SHAFT_EASE = 0.011;
const ABOVE_FLOOR = beyond(vec3.ZERO, vec3.Y);

/** The leg from a share of its length down to the ankle, with room for what it wears, and where that begins. */
function shaft({ frame: { leg, footUnit }, body, legEase }: Fitting, top: number): { shape: Shape; level: number } {
  const whole = moved(
    inflate(body.leg, legEase + SHAFT_EASE * footUnit),
    vec3.scale([leg.to[0], 0, leg.to[2]], -1 / footUnit),
    1 / footUnit,
  );
  const level = onLimb(leg, top)[1] / footUnit;
  const { min, max } = whole.bounds;
  return { shape: { ...whole, bounds: { min, max: [max[0], level, max[2]] } }, level };
}

function sole(last: Shape): Shape {
  const outline = {
    ...last,
    distance: (x: number, _: number, z: number) => last.distance(x, SOLE, z),
    within: undefined,
  };
  return clay([add(inflate(outline, 0.003)), keep(slab(0, SOLE), 0.005)]);
}

function laces(color: number): Paint {
  const shape = union([0.05, 0.068, 0.086].map((ahead) => box([0, 0.1, ahead], [0.02, 0.06, 0.0035], 0.003)));
  return { shape, color, relief: 0.003 };
}

function toeOf(kind: Shoes['kind']): Shape[] {
  if (kind === 'big-shoes') return [ellipsoid([0, 0.045, 0.19], [0.072, 0.06, 0.1])];
  if (kind === 'pointed-shoes')
    return [
      strand(
        [
          [0, 0.028, 0.14],
          [0, 0.03, 0.21],
          [0, 0.075, 0.25],
        ],
        [0.034, 0.02, 0.007],
      ),
    ];
  return [ellipsoid([0, 0.03, 0.135], [0.052, 0.036, 0.058])];
}

function wearSandals(fitting: Fitting, worn: Shoes): void {
  const straps = union([
    region((_, __, z) => Math.abs(z - 0.1) - 0.012),
    rim(beyond([0, 0.06, 0.03], [0, 1, 1]), 0.01),
  ]);
  const solid = clay([
    add(overlap(inflate(lastShape(0, 0.15), 0.006), straps)),
    add(overlap(sole(lastShape(0.002, 0.19)), slab(0, 0.009))),
    keep(ABOVE_FLOOR),
  ]);
  fitting.layers.push(
    footLayer(fitting.frame),
    onFoot(fitting.frame, {
      name: 'shoe',
      solid,
      cell: 0.0045,
      look: fabric(worn, 'leather', tubeCut(0.15), [edging(worn, slab(0, 0.01), 0)]),
    }),
  );
}

function wearClosed(fitting: Fitting, worn: Shoes): void {
  const { kind } = worn;
  const { shape, level } = shaft(fitting, SHOE_TOPS[kind] - 0.02);
  const last = union([lastShape(0.006), ...toeOf(kind)], 0.02);
  const isBoot = SHOE_TOPS[kind] < 0.9;
  const fold = slab(level - 0.02, kind === 'tall-boots' ? 0.035 : 0.02);
  const solid = clay([
    add(last),
    add(shape, 0.025),
    ...(isBoot ? [add(clay([add(inflate(shape, 0.008)), keep(fold, 0.009)]))] : []),
    add(sole(last)),
    cut(beyond([0, level, 0], vec3.Y), 0.009),
    keep(ABOVE_FLOOR, 0.003),
  ]);
  const soleColor = kind === 'sneakers' ? LINEN : darker(colorOf(worn.color), 0.6);
  const toeCap = beyond([0, 0, 0.135], [0, -0.3, 1]);
  const paints: Paint[] = [
    kind === 'sneakers' ? { shape: toeCap, color: LINEN, relief: 0.002 } : seam(worn, rim(toeCap, 0.0013), 0.002),
    ...(isBoot || worn.material === 'metal'
      ? [edging(worn, inflate(fold, 0.002), 0)]
      : [laces(kind === 'sneakers' && !worn.trim ? LINEN : trimOf(worn))]),
    { shape: slab(0, SOLE + 0.001), color: soleColor, finish: 'matt' },
  ];
  const look = fabric(worn, kind === 'sneakers' ? 'cloth' : 'leather', tubeCut(0.15), paints);
  fitting.layers.push(onFoot(fitting.frame, { name: 'shoe', solid, cell: 0.0052, thinning: 13, look }));
}

export function wearShoes(fitting: Fitting, worn: Shoes): void {
  (worn.kind === 'sandals' ? wearSandals : wearClosed)(fitting, worn);
}
