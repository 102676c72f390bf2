import { bendChain, type ChainDirections, type ChainLengths, hingeAxis, reachChain } from '../math/ik.js';
import type { Quat } from '../math/quat.js';
import * as quat from '../math/quat.js';
import { DEGREE, smoothstep } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { type BodyMap, bySide, chestOf, type Limb, limbOf, SIDES, type Side, sideSign } from './body.js';
import { InputError } from './errors.js';
import { aimDigits, curlHand, type DigitAims, type HandShape, handTurn, measureHand } from './hand.js';
import { Placement, type RestFrames, restFrames } from './placement.js';
import { isUnder, NO_BONE, type Pose, type Skeleton } from './skeleton.js';

/** A limb by the direction of its upper bone and the bend of its hinge. The knee or elbow points towards `pole`. */
export interface Aim {
  direction: Vec3;
  bend: number;
  pole: Vec3;
}

/** A limb by the place of its wrist or ankle. The knee or elbow points in the direction `pole`. */
export interface Reach {
  target: Vec3;
  pole: Vec3;
}

export interface HandPosture {
  /** 0 faces the palm of a hanging arm to the thigh; positive turns it to the back. Left out: as modelled. */
  roll?: number;
  /** Bends the wrist towards the palm. */
  wrist?: number;
  /** From 0, flat, to 1, a fist. Left out: as modelled. */
  curl?: number;
  /** Lifts the collarbone, beyond its own share of the arm's movement. */
  shrug?: number;
  /** The collarbone's whole turn, in place of that share. */
  girdle?: Quat;
  /** The turn from a hand that points along +Y with its palm to +Z, in place of `roll` and `wrist`. */
  hand?: Quat;
  /** Each digit's own shape, in place of `curl`. */
  digits?: DigitAims;
}

export interface FootPosture {
  /** The turn from a foot that stands flat and points along +Z. Left out, the foot rides on the shin. */
  foot?: Quat;
  /** Bends the toes up. */
  toe?: number;
}

export type ArmPosture = (Aim | Reach) & HandPosture;
export type LegPosture = (Aim | Reach) & FootPosture;

/**
 * A pose of any humanoid. Points, directions and turns are in model space, and angles in radians. The trunk's turns
 * start from the modelled stance. A part that is left out rides on the part that carries it.
 */
export interface Posture {
  /** The point half-way between the hip joints. */
  hips?: Vec3;
  pelvis?: Quat;
  /** The spine's bones share the way from the pelvis's turn to this one, and the neck's from here to the head's. */
  chest?: Quat;
  head?: Quat;
  /** Turns to pass through, evenly spaced, between the pelvis and the chest, and between the chest and the head. */
  spine?: Quat[];
  neck?: Quat[];
  arms?: Partial<Record<Side, ArmPosture>>;
  legs?: Partial<Record<Side, LegPosture>>;
}

export interface NamedPose {
  name: string;
  pose: Pose;
}

/** A limb at rest. */
export interface LimbShape {
  limb: Limb;
  lengths: ChainLengths;
  directions: ChainDirections;
}

export interface ArmShape extends LimbShape {
  hand: HandShape;
  /** The `roll` that the hand is modelled with. */
  roll: number;
}

export interface LegShape extends LimbShape {
  /** The turn about Y from +Z to the way the foot is modelled to point. */
  heading: Quat;
}

const DOWN: Vec3 = [0, -1, 0];
const BACK: Vec3 = [0, 0, -1];
/** Between these rest bends, the plane of the bend takes over from anatomy as the witness of an elbow's hinge. */
const FAINT_BEND = 12 * DEGREE;
const CLEAR_BEND = 35 * DEGREE;
/** The collarbone's share of the arm's rise below and above the horizontal, and of its swing forward. */
const GIRDLE_SHARE = { low: 0.09, high: 0.3, forward: 0.14 };
/** The forearm's share of the hand's roll, in a rig that has no twist bone to take it. */
const BARE_FOREARM_ROLL = 0.5;
/** Toes further round than this from +Z say more about where the joint was put than about the foot. */
const WIDEST_HEADING = 50 * DEGREE;

function measureLimb({ joints }: RestFrames, limb: Limb, pole: Vec3): LimbShape {
  const [upper, lower] = [
    vec3.sub(joints[limb.lower], joints[limb.upper]),
    vec3.sub(joints[limb.end], joints[limb.lower]),
  ];
  const lengths = { upper: vec3.length(upper), lower: vec3.length(lower) };
  if (!(lengths.upper > 0 && lengths.lower > 0))
    throw new InputError(`the ${limb.side} ${limb.kind} cannot be posed: two of its joints lie at the same point`);
  const along = vec3.normalize(upper);
  return { limb, lengths, directions: { upper: along, lower: vec3.normalize(lower), hinge: hingeAxis(along, pole) } };
}

function measureArm(rest: RestFrames, limb: Limb): ArmShape {
  const shape = measureLimb(rest, limb, BACK);
  const { upper, lower } = shape.directions;
  // The hinge of a hanging arm, carried to the modelled direction by the shortest way.
  const likely = quat.rotate(quat.between(DOWN, upper), hingeAxis(DOWN, BACK));
  const shown = vec3.normalize(vec3.cross(upper, lower));
  const trust =
    smoothstep(FAINT_BEND, CLEAR_BEND, vec3.angle(upper, lower)) * smoothstep(-0.5, 0, vec3.dot(likely, shown));
  const hinge = vec3.normalize(vec3.lerp(likely, shown, trust));
  const inward = vec3.scale(vec3.normalize(vec3.reject(hinge, lower)), sideSign(limb.side));
  const hand = measureHand(rest, limb, inward);
  const roll =
    sideSign(limb.side) * Math.atan2(vec3.dot(vec3.cross(inward, hand.palm), lower), vec3.dot(inward, hand.palm));
  return { ...shape, directions: { upper, lower, hinge }, hand, roll };
}

function measureLeg(rest: RestFrames, limb: Limb): LegShape {
  const toToes = limb.toe === NO_BONE ? vec3.Z : vec3.sub(rest.joints[limb.toe], rest.joints[limb.end]);
  const yaw = Math.atan2(toToes[0], toToes[2]);
  const heading = quat.fromAxisAngle(vec3.Y, Math.abs(yaw) < WIDEST_HEADING ? yaw : 0);
  return { ...measureLimb(rest, limb, quat.rotate(heading, vec3.Z)), heading };
}

/** The turn that takes a bone and its hinge from rest to a pose. Matching the hinge leaves no roll to chance. */
export function boneTurn(from: ChainDirections, to: ChainDirections, bone: 'upper' | 'lower'): Quat {
  return quat.multiply(quat.aiming(to[bone], to.hinge), quat.invert(quat.aiming(from[bone], from.hinge)));
}

/** How far the collarbone stands raised when the arm points along `direction`, in the chest's space. */
function girdleRise(direction: Vec3): number {
  const rise = vec3.angle(DOWN, direction);
  return GIRDLE_SHARE.low * rise + (GIRDLE_SHARE.high - GIRDLE_SHARE.low) * Math.max(0, rise - Math.PI / 2);
}

/** The collarbone's turn in the chest's space, as its arm goes from one direction in that space to another. */
export function girdleShare(side: Side, from: Vec3, to: Vec3, shrug = 0): Quat {
  const rise = quat.fromAxisAngle(vec3.Z, sideSign(side) * (girdleRise(to) - girdleRise(from) + shrug));
  return quat.multiply(quat.fromAxisAngle(vec3.Y, -sideSign(side) * GIRDLE_SHARE.forward * (to[2] - from[2])), rise);
}

/** How far a hand has rolled on its forearm since rest, taken the way round that a wrist can go. */
function rollOf({ limb, directions, roll }: ArmShape, forearm: Quat, hand: Quat): number {
  const modelled = sideSign(limb.side) * roll;
  const fromNeutral = quat.product(quat.invert(forearm), hand, quat.fromAxisAngle(directions.lower, modelled));
  return quat.twistAngle(fromNeutral, directions.lower) - modelled;
}

/** Turns postures into poses of one rig, whatever its bone axes, scale, rest pose and spare bones. */
export class Poser {
  readonly rest: RestFrames;
  /** The point half-way between the hip joints at rest. */
  readonly hips: Vec3;
  readonly arms: Record<Side, ArmShape>;
  readonly legs: Record<Side, LegShape>;

  constructor(
    private readonly skeleton: Skeleton,
    private readonly body: BodyMap,
  ) {
    this.rest = restFrames(skeleton);
    this.arms = bySide((side) => measureArm(this.rest, limbOf(body, 'arm', side)));
    this.legs = bySide((side) => measureLeg(this.rest, limbOf(body, 'leg', side)));
    this.hips = vec3.average(SIDES.map((side) => this.rest.joints[this.legs[side].limb.upper]));
  }

  pose(posture: Posture): Pose {
    return this.place(posture).toPose();
  }

  /** The posture in model space, for callers that also want to know where its joints are. */
  place(posture: Posture): Placement {
    const placement = new Placement(this.rest);
    this.placeTrunk(placement, posture);
    for (const side of SIDES) {
      const [arm, leg] = [posture.arms?.[side], posture.legs?.[side]];
      if (arm) this.placeArm(placement, this.arms[side], arm);
      if (leg) this.placeLeg(placement, this.legs[side], leg);
      this.attachEnd(placement, this.arms[side]);
      this.attachEnd(placement, this.legs[side]);
    }
    return placement;
  }

  private placeTrunk(placement: Placement, posture: Posture): void {
    const { body } = this;
    const { hips = this.hips, pelvis = quat.IDENTITY } = posture;
    placement.turn(body.pelvis, pelvis);
    placement.pin(body.pelvis, vec3.add(hips, quat.rotate(pelvis, vec3.sub(this.rest.joints[body.pelvis], this.hips))));
    const share = (bones: number[], from: Quat, between: Quat[] = [], to: Quat = from): void => {
      const turns = [from, ...between, to];
      for (const [at, bone] of bones.entries()) placement.turn(bone, quat.along(turns, (at + 1) / bones.length));
    };
    share(body.spine, pelvis, posture.spine, posture.chest);
    share([...body.neck, body.head], placement.turnOf(chestOf(body)), posture.neck, posture.head);
  }

  private solve(placement: Placement, { limb, lengths }: LimbShape, goal: Aim | Reach): ChainDirections {
    if ('direction' in goal) return bendChain(goal.direction, goal.bend, goal.pole);
    return reachChain(lengths, vec3.sub(goal.target, placement.positionOf(limb.upper)), goal.pole);
  }

  private placeChain(placement: Placement, shape: LimbShape, goal: Aim | Reach): void {
    const posed = this.solve(placement, shape, goal);
    for (const bone of ['upper', 'lower'] as const)
      placement.turn(shape.limb[bone], boneTurn(shape.directions, posed, bone));
  }

  private girdleTurn(placement: Placement, shape: ArmShape, arm: ArmPosture): Quat {
    const chest = placement.turnOf(chestOf(this.body));
    const to = quat.rotate(quat.invert(chest), this.solve(placement, shape, arm).upper);
    return quat.multiply(chest, girdleShare(shape.limb.side, shape.directions.upper, to, arm.shrug));
  }

  private placeArm(placement: Placement, shape: ArmShape, arm: ArmPosture): void {
    const { limb, hand, directions } = shape;
    if (limb.girdle !== NO_BONE) placement.turn(limb.girdle, arm.girdle ?? this.girdleTurn(placement, shape, arm));
    this.placeChain(placement, shape, arm);
    const forearm = placement.turnOf(limb.lower);
    const given = arm.hand && quat.multiply(arm.hand, quat.invert(handTurn(hand)));
    const roll = given ? rollOf(shape, forearm, given) : sideSign(limb.side) * ((arm.roll ?? shape.roll) - shape.roll);
    const rolled = (share: number): Quat => quat.multiply(forearm, quat.fromAxisAngle(directions.lower, share * roll));
    const wrist = quat.fromAxisAngle(vec3.normalize(vec3.cross(hand.along, hand.palm)), arm.wrist ?? 0);
    if (limb.twists.length === 0) placement.turn(limb.lower, rolled(BARE_FOREARM_ROLL));
    for (const { bone, share } of limb.twists) placement.turn(bone, rolled(share));
    placement.turn(limb.end, given ?? quat.multiply(rolled(1), wrist));
    if (arm.digits) aimDigits(placement, hand, limb.end, arm.digits);
    else if (arm.curl !== undefined) curlHand(placement, hand, limb.end, arm.curl);
  }

  private placeLeg(placement: Placement, shape: LegShape, leg: LegPosture): void {
    const { limb, heading, directions } = shape;
    this.placeChain(placement, shape, leg);
    const shin = placement.turnOf(limb.lower);
    const foot = leg.foot ? quat.multiply(leg.foot, quat.invert(heading)) : shin;
    placement.turn(limb.end, foot);
    const roll = quat.twistAngle(quat.multiply(quat.invert(shin), foot), directions.lower);
    for (const { bone, share } of limb.twists)
      placement.turn(bone, quat.multiply(shin, quat.fromAxisAngle(directions.lower, share * roll)));
    if (limb.toe !== NO_BONE)
      placement.turn(limb.toe, quat.multiply(foot, quat.fromAxisAngle(quat.rotate(heading, vec3.X), -(leg.toe ?? 0))));
  }

  /** Keeps a hand or foot on its limb where the rig hangs it from something else, such as the root. */
  private attachEnd(placement: Placement, { limb }: LimbShape): void {
    if (isUnder(this.skeleton, limb.end, limb.lower)) return;
    placement.pin(limb.end, placement.carry(limb.lower, this.rest.joints[limb.end]));
    if (!placement.isTurned(limb.end)) placement.turn(limb.end, placement.turnOf(limb.lower));
  }
}
