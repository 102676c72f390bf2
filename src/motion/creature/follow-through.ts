// What the neck and the tail do because the body moves.
import * as quat from '../../math/quat.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { sine } from './act.js';
import type { Animal } from './animal.js';
import { angles, type Posture } from './posture.js';

/** The share of a cycle by which the tip of a loose chain lags behind its base. */
const LAG = 0.4;
/** A neck stretches out by this share of what a tail does. */
const NECK_STREAMING = 0.7;

/** Sends a wave down a chain. `whole` is the rotation vector that it would add up to if it had no lag. */
export function ripple(posture: Posture, chain: readonly number[], whole: Vec3, phase: number): void {
  for (const [at, bone] of chain.entries())
    posture.bend([bone], vec3.scale(whole, sine(phase - (LAG * at) / chain.length) / chain.length));
}

/** Stretches the tail out behind and the neck out ahead, by a share from 0 to 1. The face keeps its tilt. */
export function stream(animal: Animal, posture: Posture, share: number): void {
  const { tail, body, rest } = animal;
  if (tail.length) {
    const line = animal.lineOf(tail);
    const levelled = tail.map((_, at) =>
      quat.slerp(quat.IDENTITY, quat.between(vec3.sub(line[at + 1], line[at]), [0, 0, -1]), share),
    );
    for (const [at, bone] of tail.entries())
      posture.turn(bone, quat.multiply(quat.invert(levelled[at - 1] ?? quat.IDENTITY), levelled[at]));
  }
  if (!body.neck.length) return;
  const [, y, z] = vec3.sub(rest.joints[body.head], rest.joints[body.neck[0]]);
  const rise = NECK_STREAMING * share * Math.max(0, Math.atan2(y, Math.abs(z)));
  posture.bend(body.neck.slice(0, 2), angles({ up: -rise }));
  posture.bend([body.head], angles({ up: rise }));
}
