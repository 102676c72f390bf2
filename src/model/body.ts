import { InputError } from './errors.js';
import { isUnder, NO_BONE, type Skeleton } from './skeleton.js';

export const BODY_PLANS = [
  'humanoid',
  'biped',
  'quadruped',
  'arthropod',
  'bird',
  'fish',
  'serpent',
  'hopper',
  'radial',
  'prop',
] as const;

export type BodyPlan = (typeof BODY_PLANS)[number];
export const LIMB_KINDS = ['arm', 'leg', 'wing', 'fin', 'tentacle'] as const;
export type LimbKind = (typeof LIMB_KINDS)[number];
/** The kinds that a humanoid has. */
export type ArmOrLeg = Extract<LimbKind, 'arm' | 'leg'>;
/** A jellyfish, a sea star, a brittle star or an anemone. */
export const RADIAL_KINDS = ['medusa', 'asteroid', 'ophiuroid', 'polyp'] as const;
export type RadialKind = (typeof RADIAL_KINDS)[number];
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
 * A limb, as bone indices. Other bones may lie between the lower and the end, such as a horse's cannon. In an artist's
 * rig the end need not hang from the lower bone: some rigs parent their feet to the root.
 */
export interface Limb {
  kind: LimbKind;
  side: Side;
  /** The collarbone or shoulder blade, or `NO_BONE`. */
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
  /** Of a wing: a bone from each of its joints to its trailing edge. */
  feathers?: number[];
}

/** The bones of a mouth that opens. */
export interface Maw {
  jaw: number;
  throat: number;
  tongue: number;
  /** Radians by which it is open as modelled. */
  restGape: number;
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
  /** `NO_BONE` in a radial body or a prop. */
  head: number;
  /** A creature's are listed by kind, from front to back, and left before right. */
  limbs: Limb[];
  /** From the pelvis outwards. */
  tail?: number[];
  maw?: Maw;
  radialKind?: RadialKind;
}

/** +1 for the left side, which lies at +X, and -1 for the right. */
export function sideSign(side: Side): number {
  return side === 'left' ? 1 : -1;
}

export function otherSide(side: Side): Side {
  return side === 'left' ? 'right' : 'left';
}

export function bySide<Value>(make: (side: Side) => Value): Record<Side, Value> {
  return { left: make('left'), right: make('right') };
}

export function chestOf(body: BodyMap): number {
  return body.spine.at(-1) ?? body.pelvis;
}

export function limbOf(body: BodyMap, kind: Limb['kind'], side: Side): Limb {
  const limb = body.limbs.find((candidate) => candidate.kind === kind && candidate.side === side);
  if (!limb) throw new InputError(`the body has no ${side} ${kind}`);
  return limb;
}

export function limbsOf({ limbs }: BodyMap, kind: LimbKind): Limb[] {
  return limbs.filter((limb) => limb.kind === kind);
}

/** A limb's bones from the upper to the end, where each hangs from the one before. */
export function chainOf({ parents }: Skeleton, { upper, end }: Limb): number[] {
  const chain = [end];
  while (chain[0] !== upper && parents[chain[0]] !== NO_BONE) chain.unshift(parents[chain[0]]);
  return chain;
}

/** What tells a limb from a body's others: `left wing`, `right hind leg`, `left leg 3` or `tentacle 5`. */
export function limbLabel(
  { plan, limbs }: { plan: BodyPlan; limbs: readonly Pick<Limb, 'kind' | 'side'>[] },
  limb: Pick<Limb, 'kind' | 'side'>,
): string {
  const { kind, side } = limb;
  const fellows = limbs.filter((other) => other.kind === kind && (plan === 'radial' || other.side === side));
  const rank = fellows.indexOf(limb);
  if (plan === 'radial') return `${kind} ${rank + 1}`;
  if (fellows.length === 1) return `${side} ${kind}`;
  return fellows.length === 2 ? `${side} ${rank ? 'hind' : 'front'} ${kind}` : `${side} ${kind} ${rank + 1}`;
}

/** Whether every hand and foot hangs from its limb. A rig made for IK may hang them from the root. */
export function hangsTogether(skeleton: Skeleton, { limbs }: BodyMap): boolean {
  return limbs.every(({ lower, end }) => isUnder(skeleton, end, lower));
}

/** The same roles on a skeleton whose bones have other numbers. */
export function renumberedBody(body: BodyMap, numberOf: (bone: number) => number): BodyMap {
  const one = (bone: number): number => (bone === NO_BONE ? NO_BONE : numberOf(bone));
  const { tail, maw } = body;
  const limbs = body.limbs.map((limb) => ({
    ...limb,
    girdle: one(limb.girdle),
    upper: one(limb.upper),
    lower: one(limb.lower),
    end: one(limb.end),
    toe: one(limb.toe),
    twists: limb.twists.map((twist) => ({ ...twist, bone: one(twist.bone) })),
    digits: limb.digits.map((digit) => ({ ...digit, bones: digit.bones.map(one) })),
    ...(limb.feathers && { feathers: limb.feathers.map(one) }),
  }));
  return {
    ...body,
    root: one(body.root),
    pelvis: one(body.pelvis),
    spine: body.spine.map(one),
    neck: body.neck.map(one),
    head: one(body.head),
    limbs,
    ...(tail && { tail: tail.map(one) }),
    ...(maw && { maw: { ...maw, jaw: one(maw.jaw), throat: one(maw.throat), tongue: one(maw.tongue) } }),
  };
}
