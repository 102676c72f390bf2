// A creature's pose before its legs are solved. Every turn is about the model's axes as they stand at rest.
import type { Quat } from '../../math/quat.js';
import * as quat from '../../math/quat.js';
import { lerp, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';

export interface Foot {
  /** Of the toe, from where it stands at rest. */
  offset: Vec3;
  /** Radians about the toe: the heel up, and to the left. */
  pitch: number;
  yaw: number;
  /** From 0 to 1: how far the wrist or hock is folded beyond what reaching asks. */
  curl: number;
  /** From 0, for a place on the floor, to 1, for one that goes with the trunk. */
  carried: number;
  planted: boolean;
}

export const STANDING_FOOT: Readonly<Foot> = {
  offset: vec3.ZERO,
  pitch: 0,
  yaw: 0,
  curl: 0,
  carried: 0,
  planted: true,
};

/** Radians as a rotation vector. What points forwards goes up and to the left, so a tail goes down and to the right. */
export function angles({ up = 0, left = 0, roll = 0 }: { up?: number; left?: number; roll?: number }): Vec3 {
  return [-up, left, roll];
}

export class Posture {
  /** Of the pelvis. */
  shift = vec3.ZERO;
  /** For each bone, its turn and its slide from where its parent would carry it. */
  turns: Quat[];
  slides: Vec3[];
  /** In the order of the body's legs. */
  feet: Foot[];

  constructor(bones: number, legs: number) {
    this.turns = range(bones).map(() => quat.IDENTITY);
    this.slides = range(bones).map(() => vec3.ZERO);
    this.feet = range(legs).map(() => ({ ...STANDING_FOOT }));
  }

  move(by: Vec3): void {
    this.shift = vec3.add(this.shift, by);
  }

  turn(bone: number, turn: Quat): void {
    this.turns[bone] = quat.multiply(turn, this.turns[bone]);
  }

  /** Shares a rotation vector evenly among some bones. */
  bend(bones: readonly number[], whole: Vec3): void {
    for (const bone of bones) this.turn(bone, quat.fromVector(vec3.scale(whole, 1 / bones.length)));
  }

  /** Gives each bone of a chain its whole turn from rest. `above` is that of the bone that the chain hangs from. */
  orient(chain: readonly number[], wholes: readonly Quat[], above: Quat = quat.IDENTITY): void {
    for (const [at, bone] of chain.entries())
      this.turns[bone] = quat.multiply(quat.invert(wholes[at - 1] ?? above), wholes[at]);
  }

  /** Goes a share of the way to another posture. A foot stays planted only if it is in both. */
  blend(other: Posture, share: number): this {
    this.shift = vec3.lerp(this.shift, other.shift, share);
    this.turns = this.turns.map((turn, bone) =>
      turn === other.turns[bone] ? turn : quat.slerp(turn, other.turns[bone], share),
    );
    this.slides = this.slides.map((slide, bone) => vec3.lerp(slide, other.slides[bone], share));
    this.feet = this.feet.map((foot, leg) => {
      const to = other.feet[leg];
      const [pitch, yaw, curl, carried] = (['pitch', 'yaw', 'curl', 'carried'] as const).map((key) =>
        lerp(foot[key], to[key], share),
      );
      const planted = (share === 1 || foot.planted) && (share === 0 || to.planted);
      return { offset: vec3.lerp(foot.offset, to.offset, share), pitch, yaw, curl, carried, planted };
    });
    return this;
  }
}
