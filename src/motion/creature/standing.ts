import * as quat from '../../math/quat.js';
import { smoothstep } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { limbsOf, sideSign } from '../../model/body.js';
import type { Animal } from './animal.js';
import { angles, type Posture } from './posture.js';
import { foldedShape, shapeWings } from './wings.js';

/** A body on legs that stand out to the side holds its belly this share of their length off the floor. */
const BELLY_ROOM = 0.12;
/** Where the bones of a left arm point when it is carried: the elbow clear of the chest, and the hand drooping ahead. */
const CARRIED_ARM: readonly vec3.Vec3[] = [
  [0.6, -0.7, 0.35],
  [0.1, -0.15, 1],
  [0, -0.7, 0.7],
];
/** Between these sines of its angle out to the side, an arm goes from posed by its artist to spread for rigging. */
const SPREAD = [0.6, 0.85] as const;

function carryArms(animal: Animal, posture: Posture): void {
  for (const { upper, lower, end, side } of limbsOf(animal.body, 'arm')) {
    const [chain, outwards] = [[upper, lower, end], sideSign(side)];
    const joints = animal.lineOf(chain);
    const spread = smoothstep(...SPREAD, outwards * vec3.direction(joints[0], joints[2])[0]);
    if (spread === 0) continue;
    let whole = quat.IDENTITY;
    const wholes = CARRIED_ARM.map(([x, y, z], at) => {
      const along = quat.rotate(whole, vec3.direction(joints[at], joints[at + 1]));
      whole = quat.multiply(quat.between(along, vec3.normalize([outwards * x, y, z])), whole);
      return quat.slerp(quat.IDENTITY, whole, spread);
    });
    posture.orient(chain, wholes);
  }
}

/** How far above its modelled height it carries its trunk. */
export function riseOf({ legs, belly }: Animal): number {
  return legs.every(({ swivels }) => swivels)
    ? Math.max(0, ...legs.map(({ length }) => BELLY_ROOM * length - belly))
    : 0;
}

/** With any wings folded and spread arms brought in. `liveliness`, from 0 to 1, is how far speed or alarm has lifted a hanging tail. */
export function standing(animal: Animal, liveliness = 0): Posture {
  const posture = animal.posture();
  posture.move([0, riseOf(animal), 0]);
  posture.bend(animal.tail.slice(0, 3), angles({ up: (1 - liveliness) * animal.tailHang }));
  carryArms(animal, posture);
  shapeWings(animal, posture, foldedShape(animal));
  return posture;
}
