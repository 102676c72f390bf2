// An arm, its wrist and its fingers.
import { bendChain } from '../../math/ik.js';
import type { Quat } from '../../math/quat.js';
import * as quat from '../../math/quat.js';
import { clamp, DEGREE } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { type Side, sideSign } from '../../model/body.js';
import { FINGERS } from '../../model/hand.js';
import type { Aim } from '../../model/poser.js';
import { BODY_POINTS } from '../../vision/body-landmarks.js';
import { type HandPose, WRIST_RANGE } from '../hand-pose.js';
import { Grip } from './grip.js';
import { aimOf, easyLimb, type LimbAngles, limbAlong } from './limb.js';
import { byDigit, type Digits, type PersonArm } from './person.js';
import type { BodyPoints } from './points.js';
import { SteadyHand } from './steady-hand.js';

/** Radians a second, which a punch reaches. */
const FASTEST = 1100 * DEGREE;
const FASTEST_ROLL = 700 * DEGREE;
/** An arm at rest. A positive roll turns its palm from the thigh to the back. */
const REST = { spread: 10 * DEGREE, bend: 14 * DEGREE, roll: 15 * DEGREE };
/** Of a loose index finger, from the hand's axis; each finger after it curls further by a share. */
const LOOSE = { bends: [15, 40, 55].map((degrees) => degrees * DEGREE), cascade: 0.15 };

function looseDigits(side: Side): Digits {
  const out = -sideSign(side);
  return byDigit((name) => {
    if (name === 'thumb') return [0.6, 0.35, 0.15].map((aside) => vec3.normalize([out * aside, 1, 0.45]));
    const share = 1 + LOOSE.cascade * FINGERS.indexOf(name);
    return LOOSE.bends.map((bend): Vec3 => [0, Math.cos(share * bend), Math.sin(share * bend)]);
  });
}

/** The turn of a hand that lies straight on its forearm, at the roll of rest. */
function restingHand({ direction, bend, pole }: Aim, side: Side): Quat {
  const { lower, hinge } = bendChain(direction, bend, pole);
  const roll = quat.fromAxisAngle(vec3.Y, sideSign(side) * REST.roll);
  return quat.multiply(quat.aiming(lower, vec3.scale(hinge, sideSign(side))), roll);
}

/** A roll that no forearm can make keeps to the limit that is nearer now, or noise would throw it from one to the other. */
function possibleRoll(seen: number, now: number): number {
  const most = WRIST_RANGE.roll;
  const isBehind = Math.abs(seen) > (most + Math.PI) / 2 && Math.abs(now) > most / 2;
  return isBehind ? Math.sign(now) * most : clamp(seen, -most, most);
}

export class Arm {
  private readonly rest: LimbAngles;
  private readonly loose: Digits;
  private readonly grips = { upper: new Grip(), lower: new Grip(), hand: new Grip() };
  private hand?: SteadyHand;
  private angles: LimbAngles;
  private digits: Digits;
  /** From the resting hand: a roll about the forearm, and then a bend. */
  private roll = 0;
  private wrist: Quat = quat.IDENTITY;

  constructor(private readonly side: Side) {
    const hanging: Vec3 = [sideSign(side) * Math.sin(REST.spread), -Math.cos(REST.spread), 0];
    this.rest = easyLimb('arm', side, hanging, REST.bend);
    this.loose = looseDigits(side);
    [this.angles, this.digits] = [this.rest, this.loose];
  }

  get isFollowed(): boolean {
    return this.grips.upper.isHeld;
  }

  get isHandFollowed(): boolean {
    return this.grips.hand.isHeld;
  }

  /** `hand` is the world points of the hand, if it was read. */
  update(points: BodyPoints, hand: readonly Vec3[] | undefined, chest: Quat, seconds: number): PersonArm {
    const { grips, side } = this;
    const [isElbowSeen, isWristSeen] = [BODY_POINTS.elbow, BODY_POINTS.wrist].map(
      (pair) => !!points.isSeen[pair[side]],
    );
    // At a desk a raised hand shows while its elbow is below the picture, and the model's guess at that is sound.
    grips.upper.update(isElbowSeen || isWristSeen, seconds);
    grips.lower.update(isWristSeen, seconds);
    grips.hand.update(isWristSeen && hand !== undefined, seconds);
    const goal = grips.upper.isFollowing ? this.seenAngles(points, chest) : this.rest;
    // While the wrist comes or goes, the twist of the whole arm changes with it.
    const grip = grips.lower.share < grips.upper.share ? grips.lower : grips.upper;
    const bent = grips.lower.move(this.angles.bend, grips.lower.isFollowing ? goal.bend : REST.bend, FASTEST);
    this.angles = { turn: this.turnedTo(goal.turn, grip), bend: bent };

    const aim = aimOf(chest, this.angles);
    const resting = restingHand(aim, side);
    // A hand that comes back is not held to how it was when it left.
    if (!this.hand || (!hand && !grips.hand.isHeld)) this.hand = new SteadyHand(side);
    this.followHand(hand && this.hand.next(hand, seconds), resting);
    const turn = quat.product(resting, this.wrist, quat.fromAxisAngle(vec3.Y, this.roll));
    return { ...aim, hand: turn, digits: this.digits };
  }

  /** The upper arm swings as its own grip allows, and twists as `twisting` does. */
  private turnedTo(goal: Quat, twisting: Grip): Quat {
    const { turn } = this.angles;
    const swung = quat.multiply(quat.between(quat.rotate(turn, vec3.Y), quat.rotate(goal, vec3.Y)), turn);
    const twist = twisting.move(0, quat.twistAngle(quat.multiply(quat.invert(swung), goal), vec3.Y), FASTEST);
    return quat.multiply(this.grips.upper.turn(turn, swung, FASTEST), quat.fromAxisAngle(vec3.Y, twist));
  }

  private seenAngles({ world }: BodyPoints, chest: Quat): LimbAngles {
    const { side } = this;
    const [shoulder, elbow, wrist] = [BODY_POINTS.shoulder, BODY_POINTS.elbow, BODY_POINTS.wrist].map((pair) =>
      quat.rotate(quat.invert(chest), world[pair[side]]),
    );
    const upper = vec3.sub(elbow, shoulder);
    return this.grips.lower.isFollowing
      ? limbAlong('arm', side, upper, vec3.sub(wrist, elbow))
      : easyLimb('arm', side, upper, REST.bend);
  }

  private followHand(pose: HandPose | undefined, resting: Quat): void {
    const grip = this.grips.hand;
    const seen = grip.isFollowing ? pose : undefined;
    const own = seen ? quat.multiply(quat.invert(resting), seen.turn) : quat.IDENTITY;
    const bend = quat.between(vec3.Y, quat.rotate(own, vec3.Y));
    this.wrist = grip.turn(this.wrist, quat.capped(bend, WRIST_RANGE.bend), FASTEST_ROLL);
    this.roll = grip.move(this.roll, possibleRoll(quat.twistAngle(own, vec3.Y), this.roll), FASTEST_ROLL);
    this.digits = byDigit((name) =>
      this.digits[name].map((aim, at) =>
        vec3.normalize(vec3.lerp(aim, (seen?.digits[name] ?? this.loose[name])[at], grip.share)),
      ),
    );
  }
}
