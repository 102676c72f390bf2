import { add, clay, cut, overlap, union } from '../../../geometry/clay.js';
import { loft, type Section, strand } from '../../../geometry/lofts.js';
import { beyond, ellipsoid, inflate, moved, paired, rod, type Shape, torus } from '../../../geometry/shapes.js';
import * as quat from '../../../math/quat.js';
import { DEGREE, lerp, smoothstep } from '../../../math/scalar.js';
import type { Vec3 } from '../../../math/vec3.js';
import * as vec3 from '../../../math/vec3.js';
import type { Top } from '../../description/shape.js';
import { colorOf, type Paint } from '../../sculpt/look.js';
import { type Body, bodyOf } from '../body.js';
import { ELBOW, onLimb, sectionAt } from '../frame.js';
import { creases, pastEnd } from './bottoms.js';
import { bodyCut, edging, fabric, metal, STEEL, trimOf } from './fabric.js';
import { CELLS, type Fitting, ROUNDING } from './fitting.js';
import { frontStripe, WAIST, wearHem } from './hems.js';
import { TOP_STYLES, type TopStyle } from './top-styles.js';

/** Where a sleeve ends, as a share of the arm, and how many units it has widened by there. */
const SLEEVES = {
  short: { end: 0.36, flare: 0.008 },
  puffed: { end: 0.3, flare: 0 },
  long: { end: 0.94, flare: 0.008 },
  wide: { end: 0.92, flare: 0.045 },
};
/** A top that is thinner than this ends under a belt. */
const TUCKED_BULK = 0.01;
const EDGING = 0.016;

/** The middle of the neck where it leaves the trunk. Collars lean forwards as it does. */
export function throat({ frame, unit }: Fitting, rise = 0): Vec3 {
  return [0, frame.collar + rise * unit, -0.01 * unit];
}
export const COLLAR_TILT = quat.fromAxisAngle(vec3.X, 16 * DEGREE);

function sleeveShape({ frame, unit }: Fitting, body: Body, kind: keyof typeof SLEEVES, isTight: boolean): Shape {
  const { from, to, sections } = frame.arm;
  const { end, flare } = SLEEVES[kind];
  if (isTight) return body.arm;
  if (kind === 'puffed')
    return union(
      [body.arm, rod(onLimb(frame.arm, 0.07), onLimb(frame.arm, 0.13), sections[1][1] + 0.016 * unit)],
      0.01 * unit,
    );
  const least = sectionAt(sections, ELBOW)[1];
  const loose = sections.map(([share, wide, deep = wide, ahead]): Section => {
    const radius =
      Math.max(deep, lerp(least, deep, kind === 'wide' ? 0 : 0.7)) + flare * unit * smoothstep(0.1, end, share) ** 1.5;
    return [share, radius, radius, ahead];
  });
  return union([body.arm, loft(from, to, loose, { rounding: [sections[0][1], 0.004 * unit] })]);
}

/** What is cut away for the neck and down the front. */
function neckline(fitting: Fitting, { scoop = 0.93, vee, open }: TopStyle): Shape {
  const { frame, unit } = fitting;
  const radius = frame.neckRadius + (scoop < 0.9 ? 0.03 : 0.012) * unit;
  const [depth, half] = [frame.collar - fitting.level(scoop), radius / unit];
  const holes = [
    rod(throat(fitting, -0.02), throat(fitting, 0.3), radius),
    ellipsoid(vec3.addScaled(throat(fitting), vec3.Z, 0.1 * unit), [radius, depth, 0.16 * unit]),
  ];
  if (vee)
    holes.push(
      fitting.panel([
        [-half, 1.2],
        [half, 1.2],
        [half, 0.95],
        [0, vee],
        [-half, 0.95],
      ]),
    );
  if (open)
    holes.push(
      fitting.panel([
        [-open, 0.9],
        [open, 0.9],
        [1.5 * open, -0.3],
        [-1.5 * open, -0.3],
      ]),
    );
  return union(holes, 0.008 * unit);
}

function collarShape(fitting: Fitting, { collar, vee = 0.9 }: TopStyle): Shape | undefined {
  const { frame, unit } = fitting;
  const radius = frame.neckRadius + 0.014 * unit + 0.45 * fitting.ease;
  const half = radius / unit;
  const ring = (thickness: number, more = 0, rise = 0.004): Shape =>
    torus(throat(fitting, rise), radius + more * unit, thickness * unit, COLLAR_TILT);
  const band = moved(torus(vec3.ZERO, radius, 0.009 * unit), throat(fitting, 0.008), [1, 2.8, 1.05], COLLAR_TILT);
  const parted = clay([
    add(band),
    cut(
      fitting.panel([
        [-half, 1.3],
        [half, 1.3],
        [0.3 * half, 0.85],
        [-0.3 * half, 0.85],
      ]),
      0.004 * unit,
    ),
  ]);
  const behind = (x: number, share: number): Vec3 => [
    x * unit,
    fitting.level(share),
    sectionAt(frame.trunk, share)[2] - sectionAt(frame.trunk, share)[1] - fitting.ease,
  ];
  return {
    stand: () => (vee < 0.9 ? parted : band),
    roll: () => ring(0.019),
    ring: () => ring(0.022, 0.02, 0.012),
    points: () =>
      union([
        parted,
        fitting.overlay(
          [
            [0.008, vee + 0.02],
            [0.75 * half, 1.01],
            [half + 0.022, 0.96],
            [half - 0.004, vee - 0.04],
          ],
          0.008,
          true,
        ),
      ]),
    lapels: () =>
      union([
        parted,
        fitting.overlay(
          [
            [0.022, vee],
            [0.8 * half, 1],
            [half + 0.035, 0.94],
            [half + 0.018, 0.86],
            [half + 0.042, 0.82],
          ],
          0.008,
          true,
        ),
      ]),
    hood: () =>
      union(
        [ring(0.022, 0.01), paired(strand([behind(0.07, 1), behind(0.05, 0.86), behind(0, 0.78)], [0.036 * unit]))],
        0.02 * unit,
      ),
    none: () => undefined,
  }[collar ?? 'none']();
}

function wearCollar(fitting: Fitting, worn: Top, style: TopStyle): void {
  const solid = collarShape(fitting, style);
  if (!solid) return;
  if (style.collar === 'lapels' || style.collar === 'points') fitting.facings = 0.006 * fitting.unit;
  const color = style.collar === 'hood' || style.collar === 'points' ? colorOf(worn.color) : trimOf(worn);
  const cloth = {
    ...fabric({ ...worn, pattern: 'plain' }, style.material ?? 'cloth', bodyCut(fitting.frame, 'top')),
    color,
  };
  fitting.wear(`${worn.kind}-collar`, solid, style.collar === 'ring' ? metal(STEEL) : cloth, { thinning: 12 });
}

export function wearTop(fitting: Fitting, worn: Top): void {
  const { unit, frame } = fitting;
  const style = TOP_STYLES[worn.kind];
  const { hem, bulk = 0.008, material = 'cloth' } = style;
  const [sleeves, isTight] = [worn.sleeves ?? style.sleeves, worn.kind === 'bodysuit'];
  const body = isTight ? bodyOf(frame, 'skin') : fitting.body;
  fitting.ease += bulk * unit;
  const isTucked =
    hem || fitting.hemFlare || (bulk < TUCKED_BULK && frame.description.extras.some(({ kind }) => kind === 'belt'));
  const end = Math.max(style.end ?? 0, isTucked ? WAIST - 0.04 : 0);
  const below = pastEnd(
    { ...frame.leg, from: [0, fitting.level(end), 0], to: vec3.ZERO },
    0,
    hem ? { ...worn, pattern: 'plain' } : worn,
    unit,
  );
  const trunk = clay([add(inflate(body.trunkAndLegs, fitting.ease)), cut(below, ROUNDING * unit)]);
  const neck = neckline(fitting, style);
  const trim = (shape: Shape): Paint[] =>
    worn.pattern === 'ragged' ? [] : [edging(worn, inflate(shape, EDGING * unit), 0.002 * unit)];
  const paints = [...(style.details?.(fitting, worn) ?? []), ...trim(neck)];
  const strokes = [add(trunk)];
  if (!hem && !isTight) paints.push(...trim(overlap(below, inflate(body.trunkAndLegs, fitting.ease))));
  if (sleeves === 'none') {
    const hole = paired(
      rod(
        vec3.addScaled(frame.arm.from, vec3.X, 0.012 * unit),
        onLimb(frame.arm, 0.4),
        frame.arm.sections[1][1] + 0.03 * unit,
      ),
    );
    strokes.push(cut(hole, ROUNDING * unit));
    paints.push(...trim(hole));
  } else {
    fitting.armEase += Math.max(0.006, 0.7 * bulk) * unit;
    const [cuff, arm] = [
      pastEnd(frame.arm, SLEEVES[sleeves].end, worn, unit),
      inflate(sleeveShape(fitting, body, sleeves, isTight), fitting.armEase),
    ];
    strokes.push(add(paired(clay([add(arm), cut(cuff, ROUNDING * unit)])), 0.014 * unit));
    paints.push(...trim(paired(overlap(inflate(cuff, 0.008 * unit), arm, beyond(frame.arm.from, vec3.X)))));
    if (!isTight && !['metal', 'mail'].includes(worn.material ?? material))
      paints.unshift(creases(worn, frame.arm, ELBOW, unit));
  }
  const solid = clay([...strokes, cut(neck, ROUNDING * unit)]);
  fitting.wear(worn.kind, solid, fabric(worn, material, bodyCut(frame, 'top'), paints), {
    cell: CELLS.garment * unit,
    thinning: 11,
  });
  wearCollar(fitting, worn, style);
  const stripe = worn.kind === 'robe' ? [edging(worn, frontStripe(fitting, 0.02), 0.003 * unit)] : [];
  if (hem) wearHem(fitting, `${worn.kind}-hem`, worn, material, hem, stripe);
}
