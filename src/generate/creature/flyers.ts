// Sample bodies that stand with their wings spread.

import { add, onBothSides, type Stroke } from '../../geometry/clay.js';
import { beyond, paired, rod, slab } from '../../geometry/shapes.js';
import { DEGREE } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { blade, type Dice, eyes, FLOOR, head, legPair, pairJoints, rising, type Sculpture, tube } from './sculpture.js';
import { foreLeg, hindLeg, tail } from './walkers.js';

const FEATHERS = [0x8a6a48, 0xe4e6ea, 0x4a78b0];
const HIDES = [0x4a7a48, 0xa8382e, 0x5a4a8a];
const BEAK_COLOR = 0xe8a52a;
const TIP_COLOR = 0x30323a;

function wings(
  dice: Dice,
  shoulder: Vec3,
  reach: number,
  chord: number,
): { strokes: Stroke[]; joints: Sculpture['joints'] } {
  const lift = dice.between(0, 22) * DEGREE;
  const out: Vec3 = [Math.cos(lift), Math.sin(lift), 0];
  const at = (share: number, ahead: number): Vec3 =>
    vec3.addScaled(vec3.addScaled(shoulder, out, share * reach), vec3.Z, ahead * chord);
  const spar = [at(0, 0), at(dice.between(0.18, 0.27), 0), at(dice.between(0.46, 0.56), 0.1), at(0.97, -0.3)];
  const [normal, thickness] = [vec3.cross(vec3.Z, out), 0.03 * reach];
  return {
    strokes: onBothSides([
      add(blade(at(-0.3, -0.4), at(0.78, -0.3), chord, thickness, normal), 0.02),
      add(blade(at(0.25, -0.2), at(1, -0.4), 0.8 * chord, thickness, normal)),
      ...tube(
        spar,
        [1, 0.8, 0.65, 0.4].map((times) => times * thickness),
      ),
    ]),
    joints: pairJoints('Wing', spar, ['Upper', 'Lower', 'Hand']),
  };
}

export function bird(dice: Dice): Sculpture {
  const [girth, reach] = [dice.between(0.32, 0.42), dice.between(2, 2.9)];
  const chest: Vec3 = [0, dice.between(1.05, 1.2), 0.55];
  const joint = vec3.addScaled(chest, rising(dice.between(30, 55)), dice.between(0.5, 0.75));
  const leg = hindLeg(dice, 0.55 * girth, 0.05, 0.15).with(4, [0.55 * girth, 0.035, 0.4]);
  const wing = wings(dice, [0.8 * girth, chest[1] + 0.1, 0.6], reach, dice.between(0.7, 0.95));
  const beak = vec3.addScaled(joint, vec3.Z, 0.26);
  return {
    strokes: [
      add(rod([0, 1, -0.05], chest, 0.8 * girth, girth)),
      add(rod(chest, joint, 0.65 * girth, 0.17), 0.1),
      add(rod(joint, vec3.addScaled(joint, vec3.Z, 0.1), 0.2), 0.05),
      add(rod(beak, vec3.add(beak, [0, -0.06, 0.32]), 0.085, 0.03)),
      add(blade([0, 1.05, 0], [0, 1, -dice.between(1, 1.4)], 0.6, 0.09, vec3.Y), 0.1),
      ...legPair(leg, [0.15, 0.1, 0.05, 0.05, 0.045]),
      ...wing.strokes,
      FLOOR,
    ],
    color: dice.pick(FEATHERS),
    paints: [
      eyes(vec3.add(joint, [0.16, 0.07, 0.16]), 0.06),
      { shape: rod(vec3.addScaled(beak, vec3.Z, 0.13), vec3.addScaled(beak, vec3.Z, 0.4), 0.12), color: BEAK_COLOR },
      { shape: slab(0, 0.45), color: BEAK_COLOR },
      { shape: paired(beyond([0.8 * reach, 0, 0], vec3.X)), color: TIP_COLOR },
    ],
    joints: { Pelvis: vec3.Y, Head: joint, ...pairJoints('Leg', leg), ...wing.joints },
    metres: dice.between(0.12, 0.3),
  };
}

export function dragon(dice: Dice): Sculpture {
  const [length, girth] = [dice.between(1.1, 1.5), dice.between(0.3, 0.38)];
  const chest: Vec3 = [0, 1, length];
  const joint = vec3.addScaled(chest, rising(dice.between(30, 55)), dice.between(0.8, 1.2));
  const face = head(joint, rising(-10), dice.between(0.7, 0.85), 0.22, 22 * DEGREE);
  const [fore, hind] = [foreLeg(dice, 0.8 * girth, 0.08, length), hindLeg(dice, 0.8 * girth, 0.08)];
  const wing = wings(dice, [0.7 * girth, 1 + 0.6 * girth, length - 0.1], dice.between(2.3, 3), dice.between(1.1, 1.35));
  const radii = [0.55 * girth, 0.13, 0.08, 0.08, 0.08];
  return {
    strokes: [
      add(rod(vec3.Y, chest, 0.85 * girth, girth)),
      add(rod(chest, joint, 0.65 * girth, 0.16), 0.1),
      ...tail(vec3.Y, dice.between(1.8, 2.5), 0.7 * girth, dice.between(4, 14)),
      ...legPair(fore, radii),
      ...legPair(hind, radii),
      ...onBothSides([add(rod(vec3.add(joint, [0.1, 0.12, 0.1]), vec3.add(joint, [0.2, 0.4, -0.2]), 0.06, 0.03))]),
      ...face.strokes,
      ...wing.strokes,
      FLOOR,
    ],
    color: dice.pick(HIDES),
    paints: face.paints,
    joints: {
      Pelvis: vec3.Y,
      Head: joint,
      ...pairJoints('FrontLeg', fore),
      ...pairJoints('HindLeg', hind),
      ...wing.joints,
    },
    metres: dice.between(0.6, 1.5),
  };
}
