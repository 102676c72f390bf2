import { InputError } from './errors.js';

export type BodyPlan = 'humanoid';
export type Side = 'left' | 'right';
export type DigitName = 'thumb' | 'index' | 'middle' | 'ring' | 'pinky';

export const SIDES: readonly Side[] = ['left', 'right'];
export const DIGIT_NAMES: readonly DigitName[] = ['thumb', 'index', 'middle', 'ring', 'pinky'];

export interface Digit {
  name: DigitName;
  /** From the knuckle outwards, without a marker bone at the tip. */
  bones: number[];
}

/** A bone beside a limb's chain that takes part of the end bone's roll, so that the wrist does not collapse. */
export interface TwistBone {
  bone: number;
  /** From 0, which follows the lower bone, to 1, which rolls with the end. */
  share: number;
}

/**
 * An arm or a leg, as bone indices. In an artist's rig other bones may lie between these, and the end need not hang
 * from the lower bone: some rigs parent their feet to the root.
 */
export interface Limb {
  kind: 'arm' | 'leg';
  side: Side;
  /** The collarbone, or `NO_BONE`. */
  girdle: number;
  /** Starts at the shoulder or hip. */
  upper: number;
  /** Starts at the elbow or knee. */
  lower: number;
  /** Starts at the wrist or ankle. */
  end: number;
  /** Starts at the ball of the foot, or `NO_BONE`. */
  toe: number;
  twists: TwistBone[];
  digits: Digit[];
}

/** Which bone plays which role. Code asks this, and never a bone's name. */
export interface BodyMap {
  plan: BodyPlan;
  /** A bone above the pelvis that moves no skin of its own, or `NO_BONE`. */
  root: number;
  /** The lowest bone that both the legs and the spine hang from. */
  pelvis: number;
  /** From above the pelvis up to the chest, which is the last and carries the arms. */
  spine: number[];
  /** Between the chest and the head; may be empty. */
  neck: number[];
  head: number;
  limbs: Limb[];
}

/** +1 for the left side, which lies at +X, and -1 for the right. */
export function sideSign(side: Side): number {
  return side === 'left' ? 1 : -1;
}

export function chestOf(body: BodyMap): number {
  return body.spine.at(-1) ?? body.pelvis;
}

export function limbOf(body: BodyMap, kind: Limb['kind'], side: Side): Limb {
  const limb = body.limbs.find((candidate) => candidate.kind === kind && candidate.side === side);
  if (!limb) throw new InputError(`the body has no ${side} ${kind}`);
  return limb;
}
