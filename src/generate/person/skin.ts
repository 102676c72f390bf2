// The layers of bare skin below the head.
import { add, clay, keep, overlap, union } from '../../geometry/clay.js';
import { loft } from '../../geometry/lofts.js';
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
} from '../../geometry/shapes.js';
import { noise } from '../../math/noise.js';
import { DEGREE, range } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { FINGERS } from '../../model/hand.js';
import { digitStrokes, fingerPoints, type PlacedDigit, THUMB } from '../../repair/limbs/hand-model.js';
import { hideTexture } from '../sculpt/grains.js';
import { type Layer, placeLayer } from '../sculpt/layer.js';
import { colorOf, darker, type Look, lighter, mix, type Paint } from '../sculpt/look.js';
import { type Body, neckOf, onTrunk } from './body.js';
import { ELBOW, type Frame, KNEE, type Limb, levelOf, onLimb, sectionAt } from './frame.js';

export const JOINT_COLOR = 0x33363f;

/** In the hand's own axes and unit. They are stouter than real fingers, as drawn ones are. */
export const DIGITS: readonly PlacedDigit[] = [
  { name: 'thumb', points: [...THUMB], radius: 0.0122 },
  ...FINGERS.map((name, at) => ({ name, points: fingerPoints(at, FINGERS.length, 24 * DEGREE), radius: 0.0103 })),
];

/** The colour of a belly, a muzzle or a robot's panels. */
export function secondColor({ description: { skin } }: Frame): number {
  return skin.second ? colorOf(skin.second) : lighter(colorOf(skin.color), 0.55);
}

/** Bare skin, for a surface whose own unit is `scale` metres. */
export function skinLook(frame: Frame, scale = 1, paints: Paint[] = []): Look {
  const { skin, height } = frame.description;
  const pitch = (scale / frame.unit) * { plain: 0, belly: 0, stripes: 16, spots: 26, patches: 7 }[skin.markings];
  const squash = skin.markings === 'stripes' ? 0.2 : 1;
  const shape = region((x, y, z) => (0.42 - noise(squash * x * pitch, y * pitch, squash * z * pitch)) / (2 * pitch));
  const color = skin.second ? colorOf(skin.second) : darker(colorOf(skin.color), 0.5);
  const markings = pitch ? [{ shape, color }] : [];
  return { color: colorOf(skin.color), ...hideTexture(skin.hide, height / scale), paints: [...markings, ...paints] };
}

/** All that lies within `reach` of the plane across a limb at a share of its length. */
export function acrossLimb(limb: Limb, share: number, reach: number): Shape {
  return rim(beyond(onLimb(limb, share), vec3.sub(limb.to, limb.from)), reach);
}

/** The same round both limbs of a pair, and nowhere else. */
export function roundLimbs(limb: Limb, share: number, reach: number): Shape {
  const radius = sectionAt(limb.sections, share)[1];
  return paired(overlap(sphere(onLimb(limb, share), 1.75 * radius + reach), acrossLimb(limb, share, reach)));
}

function machinePaints(frame: Frame): Paint[] {
  const { arm, leg, unit, collar, neckRadius } = frame;
  const joints = [
    ...[0.2, ELBOW, 0.98].map((share) => roundLimbs(arm, share, 0.02 * unit)),
    ...[0.14, KNEE].map((share) => roundLimbs(leg, share, 0.026 * unit)),
    overlap(
      sphere(onTrunk(frame, 0.3, 0, 0), 1.25 * sectionAt(frame.trunk, 0.3)[0]),
      slab(levelOf(frame, 0.3), 0.05 * unit),
    ),
    sphere([0, collar + neckRadius, 0], 1.7 * neckRadius),
  ];
  const [chest, glow] = [onTrunk(frame, 0.7), colorOf(frame.description.face.eyeColor)];
  const panel = box(chest, vec3.scale([0.095, 0.075, 0.08], unit), 0.025 * unit);
  const lamp = rod(
    vec3.addScaled(chest, vec3.Z, -0.03 * unit),
    vec3.addScaled(chest, vec3.Z, 0.1 * unit),
    0.032 * unit,
  );
  const plates = [
    ...[0.76].map((share) => roundLimbs(arm, share, 0.035 * unit)),
    roundLimbs(leg, 0.76, 0.06 * unit),
    panel,
  ];
  return [
    ...plates.map((shape) => ({ shape, color: secondColor(frame), relief: 0.004 * unit })),
    ...joints.map((shape): Paint => ({ shape, color: JOINT_COLOR, finish: 'matt', relief: -0.005 * unit })),
    { shape: inflate(lamp, 0.01 * unit), color: JOINT_COLOR, relief: 0.003 * unit },
    { shape: lamp, color: glow, finish: 'glow' },
  ];
}

/** The dark between the ribs, round the backbone and at the joints. */
function bonePaints(frame: Frame): Paint[] {
  const { arm, leg, unit, trunk } = frame;
  const [wide, pitch] = [1.12 * sectionAt(trunk, 0.66)[0], levelOf(frame, 0.115) - frame.hips];
  const gaps = region((x, y) => {
    const rib = (y - levelOf(frame, 0.45) + (1.6 * x * x) / unit) / pitch;
    const gap = rib < 0 ? levelOf(frame, 0.12) + 0.5 * Math.abs(x) - y : pitch * (Math.abs((rib % 1) - 0.7) - 0.2);
    return 0.6 * Math.max(gap, 0.015 * unit - Math.abs(x), Math.abs(x) - wide, y - levelOf(frame, 0.86));
  });
  const joints = [
    roundLimbs(arm, ELBOW, 0.004 * unit),
    roundLimbs(leg, KNEE, 0.005 * unit),
    roundLimbs(leg, 0.1, 0.005 * unit),
  ];
  return [gaps, ...joints].map((shape) => ({ shape, color: 0x2b2429, relief: -0.006 * unit }));
}

function bodyPaints(frame: Frame): Paint[] {
  const { unit, trunk, hips, collar, description } = frame;
  const { hide, markings, color } = description.skin;
  if (hide === 'metal') return machinePaints(frame);
  if (hide === 'bone') return bonePaints(frame);
  const belly = ellipsoid(onTrunk(frame, 0.5), [0.72 * sectionAt(trunk, 0.5)[0], 0.56 * (collar - hips), 0.12 * unit]);
  if (markings === 'belly') return [{ shape: belly, color: secondColor(frame), softness: 0.02 * unit }];
  const navel = sphere(onTrunk(frame, 0.2), 0.008 * unit);
  return [{ shape: navel, color: darker(colorOf(color), 0.35), softness: 0.008 * unit, relief: -0.003 * unit }];
}

/** `shown` is all of it that is to be kept. */
export function bodyLayer(frame: Frame, { trunkAndLegs, arm }: Body, shown: Shape): Layer {
  const { unit } = frame;
  const solid = clay([
    add(trunkAndLegs),
    add(paired(arm), 0.014 * unit),
    add(neckOf(frame), 0.025 * unit),
    keep(shown),
  ]);
  return { name: 'body', solid, cell: 0.0075 * unit, look: skinLook(frame, 1, bodyPaints(frame)), thinning: 11 };
}

/** The left hand, which is a glove if it is given a glove's look. */
export function handLayer(frame: Frame, glove?: Look): Layer {
  const { handUnit, arm, handTurn } = frame;
  const [thick, wide] = sectionAt(arm.sections, 0.97).map((radius) => radius / handUnit + 0.0008);
  const wrist = loft(
    vec3.ZERO,
    [0.1, 0, 0],
    [
      [-0.3, 0.85 * thick, 0.85 * wide],
      [0, thick, wide],
      [0.45, 0.018, 0.038],
    ],
  );
  const solid = clay([
    add(wrist),
    add(box([0.058, -0.001, 0], [0.04, 0.016, 0.043], 0.0155), 0.01),
    add(ellipsoid([0.036, -0.012, 0.022], [0.03, 0.017, 0.022]), 0.01),
    ...DIGITS.flatMap(digitStrokes),
  ]);
  const color = colorOf(frame.description.skin.color);
  const nails = DIGITS.map(({ points }) =>
    sphere(vec3.add(vec3.lerp(points[2], points[3], 0.62), [0, 0.009, 0]), 0.0068),
  );
  const paints: Paint[] = [
    { shape: beyond([0.14, 0, 0], vec3.X), color: mix(color, darker(color, 0.4), 0.3), softness: 0.1 },
    { shape: union(nails), color: lighter(color, 0.3), finish: 'satin', relief: 0.0005 },
  ];
  const look = glove ?? skinLook(frame, handUnit, paints);
  return placeLayer(
    { name: 'hand', solid, cell: 0.0034, thinning: 11, look, paired: true },
    arm.to,
    handUnit,
    handTurn,
  );
}

/** A left foot's or shoe's last, in the foot's unit, from the floor under the ankle. */
export function lastShape(ease: number, length = 0.185): Shape {
  const sections = [
    [-0.058, 0.03, 0.05],
    [-0.02, 0.039, 0.085],
    [0.04, 0.044, 0.072],
    [0.6 * length, 0.052, 0.04],
    [length, 0.04, 0.028],
  ].map(([along, wide, high]) => [along, wide + ease, high / 2 + ease + 0.006, high / 2 - 0.006] as const);
  return loft(vec3.ZERO, vec3.Z, sections, { front: vec3.Y, squareness: 0.35 });
}

export function onFoot({ leg, footUnit }: Frame, layer: Layer): Layer {
  return placeLayer({ ...layer, paired: true }, [leg.to[0], 0, leg.to[2]], footUnit);
}

export function footLayer(frame: Frame): Layer {
  const { footUnit, leg, description } = frame;
  const hasToes = description.skin.hide !== 'metal';
  const toes = range(hasToes ? 5 : 0).map((toe) => {
    const [x, radius] = [-0.031 + 0.0215 * toe - 0.0008 * toe ** 2, toe ? 0.0125 - 0.0006 * toe : 0.017];
    return add(rod([0.9 * x, 0.02, 0.12], [x, radius, 0.172 - 0.0018 * toe ** 2], radius), 0.004);
  });
  const ankle = rod([0, 0.05, 0], [0, 0.1, 0], sectionAt(leg.sections, 1)[0] / footUnit + 0.002);
  const last = hasToes ? lastShape(0, 0.15) : lastShape(0.008);
  const solid = clay([add(last), add(ankle, 0.02), ...toes, keep(beyond(vec3.ZERO, vec3.Y), 0.005)]);
  const paints = hasToes ? [] : [{ shape: slab(0, 0.02), color: JOINT_COLOR }];
  return onFoot(frame, { name: 'foot', solid, cell: 0.0045, thinning: 12, look: skinLook(frame, footUnit, paints) });
}
