// Standing and crouching, on any number of legs.
import { clamp, DEGREE, GRAVITY } from '../../math/scalar.js';
import { limbsOf } from '../../model/body.js';
import { type Act, sine, slowTiming } from './act.js';
import type { Animal } from './animal.js';
import { ripple, stream } from './follow-through.js';
import { angles, type Posture } from './posture.js';
import { riseOf, standing } from './standing.js';

/** An idle lasts this many times the square root of size over gravity, within some seconds: the large move slowly. */
const IDLE = { swings: 11, least: 3, most: 5 };
/** A crouching body is on edge, and its loop is this share as long. */
const CROUCHED_PACE = 0.65;
/** Shares of the hips' height. */
const BREATH = 0.006;
const WEIGHT_SHIFT = 0.012;
const DEEPEST_CROUCH = 0.2;
const LOOK = { left: 20 * DEGREE, up: 4 * DEGREE };
const TAIL_SWAY = 22 * DEGREE;

export function idleSeconds({ size }: Animal): number {
  return clamp(IDLE.swings * Math.sqrt(size / GRAVITY), IDLE.least, IDLE.most);
}

/** A slow look to each side, with a pause at each. */
export function lookAbout({ neck, neckFreedom }: Animal, posture: Posture, share: number): void {
  const glance = Math.tanh(2 * sine(share)) / Math.tanh(2);
  posture.bend(neck, angles({ left: LOOK.left * neckFreedom * glance, up: LOOK.up * sine(2 * share) }));
}

/** How far the trunk can sink, short of its belly and of what its legs can fold. */
export function crouchDepth(animal: Animal): number {
  const { legs, hipHeight, belly } = animal;
  const folding = legs.map(
    ({ form, joints, gap }) =>
      (form === 'folded' ? 0.4 : 1) * DEEPEST_CROUCH * Math.min(hipHeight, 1.3 * (joints[0][1] - gap)),
  );
  return Math.max(0, Math.min(0.6 * (belly + riseOf(animal)), ...folding));
}

function restingAct(animal: Animal, depth: number): Act {
  const { body, hipHeight, tail } = animal;
  const at = (share: number): Posture => {
    const posture = standing(animal);
    const breath = (1 - sine(2 * share + 0.25)) / 2;
    animal.raise(posture, -depth - BREATH * hipHeight * breath, -0.9 * depth - 2 * BREATH * hipHeight * breath);
    posture.move([WEIGHT_SHIFT * hipHeight * sine(share), 0, 0]);
    if (depth) stream(animal, posture, 0.5);
    lookAbout(animal, posture, share);
    ripple(posture, tail, angles({ left: TAIL_SWAY }), 2 * share);
    for (const { upper, lower } of limbsOf(body, 'arm'))
      ripple(posture, [upper, lower], angles({ up: LOOK.up }), 2 * share);
    return posture;
  };
  return { ...slowTiming(idleSeconds(animal) * (depth ? CROUCHED_PACE : 1)), loop: true, at };
}

export function idle(animal: Animal): Act {
  return restingAct(animal, 0);
}

export function crouch(animal: Animal): Act {
  return restingAct(animal, crouchDepth(animal));
}
