// Sample bodies that go on legs.

import { add, onBothSides, type Stroke } from '../../geometry/clay.js';
import { box, ellipsoid, rod, slab, sphere } from '../../geometry/shapes.js';
import { DEGREE, lerp, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import {
  blade,
  curvedTube,
  type Dice,
  eyes,
  FLOOR,
  head,
  legPair,
  pairJoints,
  rising,
  type Sculpture,
  tube,
} from './sculpture.js';

const COATS = [0x8a8f96, 0xc9a05a, 0x9a6238, 0x6a4a32, 0xd8cdb8];
const SCALES = [0x9a5a3a, 0x5f8f4a, 0x4a7f8f];
const SHELLS = [0x3a3a44, 0x8a3a22, 0x2f6a4a];
const HORN_COLOR = 0x3b2f28;

/** Hip, knee, hock, ball and toe, under a back that is 1 high. */
export function hindLeg(dice: Dice, aside: number, radius: number, along = 0): Vec3[] {
  const foot = dice.between(0.06, 0.14);
  return [
    [0.85 * aside, dice.between(0.9, 0.98), along],
    [aside, dice.between(0.58, 0.68), along + dice.between(0.07, 0.15)],
    [aside, dice.between(0.27, 0.38), along - dice.between(0.06, 0.13)],
    [aside, radius + 0.04, along - 0.04],
    [aside, 0.7 * radius, along - 0.04 + foot],
  ];
}

/** Shoulder, elbow, wrist, ball and toe. */
export function foreLeg(dice: Dice, aside: number, radius: number, along: number): Vec3[] {
  return [
    [0.85 * aside, dice.between(0.82, 0.9), along + 0.05],
    [aside, dice.between(0.54, 0.63), along - 0.04],
    [aside, dice.between(0.22, 0.33), along - 0.01],
    [aside, radius + 0.04, along - 0.01],
    [aside, 0.7 * radius, along + dice.between(0.05, 0.1)],
  ];
}

export function tail(base: Vec3, length: number, radius: number, droop: number): Stroke[] {
  const placeAt = (share: number): Vec3 =>
    vec3.addScaled(base, rising(180 + droop * (0.4 + 0.6 * share)), share * length);
  return curvedTube(placeAt, (share) => lerp(radius, 0.03, share), 5, 0.05);
}

/** Things that stand out from a body and are not legs. */
function trimming(kind: string, poll: Vec3, snout: Vec3, back: Vec3): Stroke[] {
  const from = (origin: Vec3, ...steps: Vec3[]): Vec3[] => steps.map((step) => vec3.add(origin, step));
  const antler = from(poll, [0.06, 0, 0], [0.2, 0.25, -0.08], [0.26, 0.5, -0.04]);
  const trimmings: Record<string, Stroke[]> = {
    horns: onBothSides(tube(from(poll, [0.06, 0, 0], [0.26, 0.04, 0], [0.33, 0.2, 0.06]), [0.045, 0.035, 0.018])),
    antlers: onBothSides([
      ...tube(antler, [0.03, 0.025, 0.018]),
      add(rod(antler[1], vec3.add(antler[1], [0.03, 0.14, 0.16]), 0.02)),
    ]),
    saddle: [
      add(box(back, [0.2, 0.09, 0.22], 0.05)),
      add(box(vec3.add(back, [0, 0.17, -0.2]), [0.17, 0.14, 0.035], 0.03)),
    ],
    trunk: [
      ...tube(from(snout, vec3.ZERO, [0, -0.15, 0.1], [0, 0.12 - snout[1], 0.1]), [0.09, 0.07, 0.04]),
      ...onBothSides(tube(from(snout, [0.07, 0, -0.1], [0.16, -0.18, 0.08], [0.18, -0.17, 0.3]), [0.035, 0.03, 0.018])),
    ],
  };
  return trimmings[kind] ?? [];
}

export function beast(dice: Dice): Sculpture {
  const [length, girth, legRadius] = [dice.between(0.85, 1.4), dice.between(0.22, 0.33), dice.between(0.042, 0.075)];
  const [pelvis, chest]: Vec3[] = [vec3.Y, [0, 1, length]];
  const joint = vec3.addScaled(chest, rising(dice.between(20, 58)), dice.between(0.45, 0.8));
  const [way, headLength, headRadius] = [
    rising(dice.between(-35, -10)),
    dice.between(0.42, 0.56),
    dice.between(0.12, 0.16),
  ];
  const extra = dice.pick(['horns', 'antlers', 'none', 'saddle', 'trunk']);
  const face = head(joint, way, headLength, headRadius, extra === 'trunk' ? 0 : 16 * DEGREE);
  const poll = vec3.add(joint, [0, 0.6 * headRadius, 0.05]);
  const [fore, hind] = [foreLeg(dice, 0.62 * girth, legRadius, length), hindLeg(dice, 0.62 * girth, legRadius)];
  const radii = (top: number): number[] => [top * girth, 1.7 * legRadius, legRadius, legRadius, legRadius];
  return {
    strokes: [
      add(rod([0, 0.97, 0.03], [0, 0.95, length - 0.03], 0.92 * girth, girth)),
      add(rod(chest, joint, 0.7 * girth, 0.85 * headRadius), 0.08),
      ...legPair(fore, radii(0.45)),
      ...legPair(hind, radii(0.58)),
      ...tail([0, 1.08, -0.7 * girth], dice.between(0.4, 0.95), 0.06, dice.between(10, 60)),
      ...onBothSides([add(blade(poll, vec3.add(poll, [0.17, 0.2, -0.06]), 0.11, 0.05, vec3.Z), 0.02)]),
      ...face.strokes,
      ...trimming(extra, poll, vec3.addScaled(joint, way, 0.85 * headLength), [0, 0.97 + girth, length / 2]),
      FLOOR,
    ],
    color: dice.pick(COATS),
    paints: [...face.paints, { shape: slab(0, 0.1), color: HORN_COLOR }],
    joints: { Pelvis: pelvis, Head: joint, ...pairJoints('FrontLeg', fore), ...pairJoints('HindLeg', hind) },
    metres: dice.between(0.4, 1.3),
  };
}

/** Its legs sprawl, and its belly is near the floor. */
export function lizard(dice: Dice): Sculpture {
  const [length, girth, height, reach] = [
    dice.between(0.9, 1.3),
    dice.between(0.15, 0.21),
    dice.between(0.28, 0.36),
    dice.between(0.42, 0.58),
  ];
  const [pelvis, joint]: Vec3[] = [
    [0, height, 0],
    [0, height + 0.06, length + 0.3],
  ];
  const leg = (along: number, knee: number): Vec3[] => [
    [0.6 * girth, height - 0.02, along],
    [0.85 * reach, height, along + knee],
    [reach, 0.11, along + knee / 4],
    [reach + 0.03, 0.05, along + 0.05],
    [reach + 0.09, 0.035, along + 0.17],
  ];
  const [fore, hind] = [leg(length, -0.1), leg(0, 0.12)];
  const face = head(joint, vec3.Z, dice.between(0.45, 0.7), 0.135, 16 * DEGREE);
  return {
    strokes: [
      ...tube([pelvis, [0, height, length / 2], [0, height, length], joint], [0.85 * girth, girth, 0.9 * girth, 0.11]),
      ...tail(pelvis, dice.between(1.2, 1.9), 0.8 * girth, 6),
      ...[fore, hind].flatMap((points) => legPair(points, [0.085, 0.065, 0.048, 0.048, 0.04])),
      ...face.strokes,
      FLOOR,
    ],
    color: dice.pick(SCALES),
    paints: face.paints,
    joints: { Pelvis: pelvis, Head: joint, ...pairJoints('FrontLeg', fore), ...pairJoints('HindLeg', hind) },
    metres: dice.between(0.2, 0.9),
  };
}

export function raptor(dice: Dice): Sculpture {
  const [girth, legRadius] = [dice.between(0.2, 0.29), dice.between(0.05, 0.07)];
  const chest = vec3.addScaled(vec3.Y, rising(dice.between(5, 25)), dice.between(0.5, 0.7));
  const joint = vec3.addScaled(chest, rising(dice.between(30, 55)), dice.between(0.35, 0.55));
  const face = head(joint, rising(-8), dice.between(0.5, 0.7), dice.between(0.14, 0.18), 20 * DEGREE);
  const leg = hindLeg(dice, 0.85 * girth, legRadius, 0.05).with(4, [
    0.85 * girth,
    0.7 * legRadius,
    dice.between(0.2, 0.28),
  ]);
  const arm = [
    [0.7, -0.08, 0],
    [1.15, -0.27, 0.02],
    [1.2, -0.33, 0.2],
    [1.2, -0.42, 0.3],
  ].map(([x, y, z]): Vec3 => [x * girth, chest[1] + y, chest[2] + z]);
  return {
    strokes: [
      add(rod(vec3.Y, chest, girth, 0.85 * girth)),
      add(rod(chest, joint, 0.65 * girth, 0.12), 0.08),
      ...tail(vec3.Y, dice.between(1.3, 1.9), 0.8 * girth, dice.between(0, 12)),
      ...legPair(leg, [0.68 * girth, 1.9 * legRadius, legRadius, legRadius, 0.9 * legRadius]),
      ...legPair(arm, [0.065, 0.045, 0.036, 0.028]),
      ...face.strokes,
      FLOOR,
    ],
    color: dice.pick(SCALES),
    paints: face.paints,
    joints: {
      Pelvis: vec3.Y,
      Head: joint,
      ...pairJoints('Leg', leg),
      ...pairJoints('Arm', arm, ['Upper', 'Lower', 'Hand']),
    },
    metres: dice.between(0.6, 2),
  };
}

/** An ant with three pairs of legs, a spider with four, or a longer body with more. */
export function bug(dice: Dice, pairs: number): Sculpture {
  const [height, reach, radius] = [dice.between(0.3, 0.48), dice.between(0.85, 1.25), dice.between(0.03, 0.04)];
  const [thorax, knee, fan] = [0.085 * pairs, dice.between(0.12, 0.34), dice.between(42, 56) * DEGREE];
  const legs = range(pairs).map((rank) => {
    const place = 1 - (2 * rank) / (pairs - 1);
    const at = (out: number, y: number): Vec3 => [
      0.12 + out * reach * Math.cos(fan * place),
      y,
      0.7 * thorax * place + out * reach * Math.sin(fan * place),
    ];
    return [
      at(0, height),
      at(0.36, height + knee),
      at(0.72, 0.8 * height + knee / 3),
      at(0.9, 0.35 * height),
      at(1, radius),
    ];
  });
  const [abdomen, joint]: [number, Vec3] = [dice.between(0.32, 0.48), [0, height + 0.03, thorax]];
  const feeler: Vec3[] = [
    [0.05, 0.1, 0.2],
    [0.16, 0.27, 0.32],
    [0.24, 0.25, 0.5],
  ];
  return {
    strokes: [
      add(ellipsoid([0, height, 0], [0.2, 0.15, 1.15 * thorax])),
      add(ellipsoid([0, height + 0.06, -thorax - 0.8 * abdomen], [0.62 * abdomen, 0.52 * abdomen, abdomen]), 0.06),
      add(sphere(vec3.addScaled(joint, vec3.Z, 0.13), 0.135), 0.05),
      ...(pairs === 3
        ? onBothSides(
            tube(
              feeler.map((step) => vec3.add(joint, step)),
              [0.022, 0.02, 0.018],
            ),
          )
        : []),
      ...legs.flatMap((leg) =>
        legPair(
          leg,
          [1.4, 1.25, 1, 0.9, 0.8].map((times) => times * radius),
        ),
      ),
    ],
    color: dice.pick(SHELLS),
    paints: [eyes(vec3.add(joint, [0.08, 0.05, 0.22]), 0.05)],
    joints: Object.assign({ Head: joint }, ...legs.map((leg, rank) => pairJoints(`Leg${rank + 1}`, leg))),
    metres: dice.between(0.15, 0.6),
  };
}

export function rabbit(dice: Dice): Sculpture {
  const [rump, foot, length] = [dice.between(0.3, 0.36), dice.between(0.46, 0.58), dice.between(0.55, 0.72)];
  const [pelvis, chest]: Vec3[] = [
    [0, rump + 0.1, 0],
    [0, dice.between(0.52, 0.64), length],
  ];
  const joint = vec3.addScaled(chest, rising(55), 0.26);
  const face = head(joint, rising(-18), dice.between(0.36, 0.44), 0.18);
  const aside = 0.95 * rump;
  const hind: Vec3[] = [
    [0.6 * aside, rump + 0.1, -0.04],
    [aside, 0.3, 0.24],
    [aside, 0.07, -0.14],
    [aside, 0.06, 0.65 * foot - 0.14],
    [aside, 0.05, foot - 0.14],
  ];
  const fore = foreLeg(dice, 0.2, 0.07, 0).map(
    ([x, y, z]): Vec3 => [chest[1] * x, chest[1] * y, chest[1] * z + length + 0.06],
  );
  const ear = vec3.add(joint, [0.06, 0.1, 0.02]);
  return {
    strokes: [
      add(rod(pelvis, chest, rump, 0.21)),
      add(sphere([0, rump, -rump - 0.04], 0.1), 0.03),
      ...legPair(fore, [0.09, 0.06, 0.045, 0.045, 0.045]),
      ...legPair(hind, [0.2, 0.12, 0.06, 0.06, 0.055]),
      ...face.strokes,
      ...onBothSides([
        add(blade(ear, vec3.add(ear, [0.12, dice.between(0.4, 0.6), -0.15]), 0.15, 0.055, [1, 0, 0.6]), 0.02),
      ]),
      FLOOR,
    ],
    color: dice.pick(COATS),
    paints: face.paints,
    joints: { Pelvis: pelvis, Head: joint, ...pairJoints('FrontLeg', fore), ...pairJoints('HindLeg', hind) },
    metres: dice.between(0.22, 0.4),
  };
}
