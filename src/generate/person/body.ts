// The bare body as solids, which clothes are grown from.
import { add, clay, onBothSides, type Stroke, union } from '../../geometry/clay.js';
import { loft } from '../../geometry/lofts.js';
import { ellipsoid, paired, rod, type Shape } from '../../geometry/shapes.js';
import * as quat from '../../math/quat.js';
import { DEGREE, lerp, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { type Frame, type Limb, levelOf, onLimb, sectionAt } from './frame.js';

export interface Body {
  trunk: Shape;
  /** The left ones. */
  arm: Shape;
  leg: Shape;
  trunkAndLegs: Shape;
}

/** Fillets, in the frame's unit. Cloth bridges the hollows between muscles, so it always lies outside the skin. */
const FILLETS = { skin: 0.012, cloth: 0.04 };
type Cover = keyof typeof FILLETS;

/** A point on the front of the trunk (`side` 1) or its back (-1), `aside` of the way from the middle to the flank. */
export function onTrunk(frame: Frame, share: number, aside = 0, side = 1): Vec3 {
  const [wide, deep, ahead] = sectionAt(frame.trunk, share);
  return [aside * wide, levelOf(frame, share), ahead + side * deep * Math.sqrt(1 - aside ** 2)];
}

/** An oval that is sunk in the trunk's front or back until it stands out by `proud`. */
function swell(at: Vec3, radii: Vec3, proud: number, tilt = 0): Shape {
  const centre = vec3.addScaled(at, vec3.Z, Math.sign(at[2]) * (proud - radii[2]));
  return ellipsoid(centre, radii, quat.fromAxisAngle(vec3.Z, tilt * DEGREE));
}

function chestStrokes(frame: Frame, cover: Cover): Stroke[] {
  const { unit, brawn, girth, maleness, hips, collar } = frame;
  const [wide, long, fillet] = [sectionAt(frame.trunk, 0.7)[0], collar - hips, FILLETS[cover] * unit];
  if (maleness === -1) {
    const radius = unit * (0.056 + 0.02 * girth);
    return [add(swell(onTrunk(frame, 0.66, 0.44), [radius, radius, radius], 0.42 * radius), 0.04 * unit)];
  }
  if (brawn < 0.1) return [];
  const pectoral = swell(
    onTrunk(frame, 0.72, 0.44),
    [0.5 * wide, 0.165 * long, 0.055 * unit],
    0.032 * unit * brawn,
    12,
  );
  const rows = cover === 'skin' && girth < 0.2 ? 3 : 0;
  const abdominals = range(rows).map((row) => {
    const at = onTrunk(frame, 0.5 - 0.115 * row);
    return swell([0.034 * unit, at[1], at[2]], [0.04 * unit, 0.068 * long, 0.03 * unit], 0.008 * unit * brawn);
  });
  return [add(pectoral, fillet), ...abdominals.map((shape) => add(shape, 0.4 * fillet))];
}

function trunkOf(frame: Frame, cover: Cover): Shape {
  const { unit, hips, collar, brawn, arm, trunk } = frame;
  const nape: Vec3 = [0, collar + unit * (0.035 * brawn - 0.026), -0.02 * unit];
  const blade = swell(onTrunk(frame, 0.7, 0.45, -1), vec3.scale([0.085, 0.11, 0.05], unit), 0.022 * unit * brawn, -15);
  return clay([
    add(loft([0, hips, 0], [0, collar, 0], trunk, { squareness: 0.22, rounding: [0.05 * unit, 0.035 * unit] })),
    ...onBothSides([
      add(rod(nape, arm.from, unit * (0.042 + 0.022 * brawn), 0.72 * arm.sections[1][1]), 0.025 * unit),
      ...(brawn > 0.1 ? [add(blade, FILLETS[cover] * unit)] : []),
      ...chestStrokes(frame, cover),
    ]),
  ]);
}

/** Where a muscle lies along its limb, how far to the front and to +X in the limb's radii, and its own radius in them. */
type Muscle = readonly [start: number, end: number, ahead: number, aside: number, radius: number];

const ARM_MUSCLES: Muscle[] = [
  [-0.13, 0.25, 0, 0.16, 1.1],
  [0.17, 0.5, 0.45, 0, 0.9],
  [0.14, 0.47, -0.42, 0.1, 0.88],
  [0.5, 0.86, 0.2, 0.2, 0.95],
];
const LEG_MUSCLES: Muscle[] = [
  [0.02, 0.46, 0.3, 0.25, 0.82],
  [0.2, 0.49, 0.4, -0.3, 0.66],
  [0.53, 0.82, -0.4, 0, 0.8],
];

function limbOf({ brawn, unit }: Frame, limb: Limb, muscles: readonly Muscle[], cover: Cover): Shape {
  const { from, to, sections } = limb;
  const swellOf = ([start, end, ahead, aside, radius]: Muscle): Shape => {
    const middle = (start + end) / 2;
    const own = sectionAt(sections, middle)[1] * lerp(0.72, 1, brawn);
    const centre = vec3.addScaled(onLimb(limb, middle), [aside, 0, ahead], own);
    const half = Math.max(radius * own, (vec3.distance(from, to) * (end - start)) / 2);
    return ellipsoid(centre, [radius * own, half, radius * own], quat.aiming(vec3.sub(to, from), vec3.Z));
  };
  return union([loft(from, to, sections), ...(brawn > 0.1 ? muscles.map(swellOf) : [])], 0.6 * FILLETS[cover] * unit);
}

export function bodyOf(frame: Frame, cover: Cover): Body {
  const [trunk, leg] = [trunkOf(frame, cover), limbOf(frame, frame.leg, LEG_MUSCLES, cover)];
  const arm = limbOf(frame, frame.arm, ARM_MUSCLES, cover);
  return { trunk, arm, leg, trunkAndLegs: union([trunk, paired(leg)], 0.02 * frame.unit) };
}

/** From inside the chest up into the head. */
export function neckOf({ collar, unit, headBase, headSize, neckRadius }: Frame): Shape {
  const top: Vec3 = [0, headBase[1] + 0.25 * headSize, headBase[2] - 0.06 * headSize];
  return rod([0, collar - 0.03 * unit, -0.016 * unit], top, 1.06 * neckRadius, 0.96 * neckRadius);
}
