import type { Animal } from './animal.js';
import { angles, type Posture } from './posture.js';
import { foldedShape, shapeWings } from './wings.js';

/** A body on legs that stand out to the side holds its belly this share of their length off the floor. */
const BELLY_ROOM = 0.12;

/** How far above its modelled height it carries its trunk. */
export function riseOf({ legs, belly }: Animal): number {
  return legs.every(({ swivels }) => swivels)
    ? Math.max(0, ...legs.map(({ length }) => BELLY_ROOM * length - belly))
    : 0;
}

/** With any wings folded. `liveliness`, from 0 to 1, is how far speed or alarm has lifted a hanging tail. */
export function standing(animal: Animal, liveliness = 0): Posture {
  const posture = animal.posture();
  posture.move([0, riseOf(animal), 0]);
  posture.bend(animal.tail.slice(0, 3), angles({ up: (1 - liveliness) * animal.tailHang }));
  shapeWings(animal, posture, foldedShape(animal));
  return posture;
}
