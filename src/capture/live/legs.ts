// Both legs, and the way that each foot points.
import type { Quat } from '../../math/quat.js';
import * as quat from '../../math/quat.js';
import { clamp, DEGREE, easeShare } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, otherSide, SIDES, type Side, sideSign } from '../../model/body.js';
import { BODY_POINTS } from '../../vision/body-landmarks.js';
import { Grip } from './grip.js';
import { aimOf, easyLimb, type LimbAngles, limbAlong } from './limb.js';
import { flippedTurn, type PersonLeg } from './person.js';
import type { BodyPoints } from './points.js';

/** Radians a second, which a kick reaches. */
const FASTEST = 900 * DEGREE;
/** A leg at rest. */
const REST = { spread: 3 * DEGREE, toeOut: 7 * DEGREE };
/** How far a foot turns in and out from the way that the pelvis faces. */
const TOE_OUT = { least: -30 * DEGREE, most: 90 * DEGREE };
/** A foot is short and its points wander, so its turn has a time constant in seconds, and a slack. */
const FOOT_STEADYING = { seconds: 0.15, slack: 4 * DEGREE };

interface Leg extends LimbAngles {
  toeOut: number;
}

/** The pelvis's turn about the vertical alone. */
export function facingOf(pelvis: Quat): number {
  const [x, , z] = quat.rotate(pelvis, vec3.X);
  return Math.atan2(-z, x);
}

function restOf(side: Side): Leg {
  const direction: vec3.Vec3 = [sideSign(side) * Math.sin(REST.spread), -Math.cos(REST.spread), 0];
  return { ...easyLimb('leg', side, direction, 0), toeOut: REST.toeOut };
}

/** A leg is kept as seen from a pelvis that faces as the person's does but is upright, so a lost one stays under it. */
export class Legs {
  private readonly grips = bySide(() => new Grip());
  private readonly legs = bySide(restOf);

  isFollowed(side: Side): boolean {
    return this.grips[side].isHeld;
  }

  update(points: BodyPoints, pelvis: Quat, seconds: number): Record<Side, PersonLeg> {
    const { grips, legs } = this;
    const { knee, ankle } = BODY_POINTS;
    const facing = facingOf(pelvis);
    const upright = quat.fromAxisAngle(vec3.Y, facing);
    for (const side of SIDES) grips[side].update(!!(points.isSeen[knee[side]] && points.isSeen[ankle[side]]), seconds);
    for (const side of SIDES) {
      const [grip, leg] = [grips[side], legs[side]];
      const goal = grip.isFollowing ? this.seenLeg(points, side, pelvis, upright) : this.lostLeg(points, side);
      const toTurn = goal.toeOut - leg.toeOut;
      const beyondSlack = grip.isFollowing
        ? toTurn - clamp(toTurn, -FOOT_STEADYING.slack, FOOT_STEADYING.slack)
        : toTurn;
      legs[side] = {
        turn: grip.turn(leg.turn, goal.turn, FASTEST),
        bend: grip.move(leg.bend, goal.bend, FASTEST),
        toeOut: leg.toeOut + beyondSlack * Math.min(grip.share, easeShare(seconds, FOOT_STEADYING.seconds)),
      };
    }
    return bySide((side) => ({ ...aimOf(upright, legs[side]), heading: facing + sideSign(side) * legs[side].toeOut }));
  }

  private seenLeg({ world, isSeen }: BodyPoints, side: Side, pelvis: Quat, upright: Quat): Leg {
    const { hip, knee, ankle, heel, toe } = BODY_POINTS;
    const bone = (from: Record<Side, number>, to: Record<Side, number>, space: Quat): vec3.Vec3 =>
      quat.rotate(quat.invert(space), vec3.sub(world[to[side]], world[from[side]]));
    const { turn, bend } = limbAlong('leg', side, bone(hip, knee, pelvis), bone(knee, ankle, pelvis));
    const [x, , z] = bone(heel, toe, upright);
    const toeOut = isSeen[toe[side]] ? sideSign(side) * Math.atan2(x, z) : REST.toeOut;
    return {
      turn: quat.product(quat.invert(upright), pelvis, turn),
      bend,
      toeOut: clamp(toeOut, TOE_OUT.least, TOE_OUT.most),
    };
  }

  /** One that is hidden behind the other, as in a squat seen from the side, does as that does. Any other stands. */
  private lostLeg({ isInPicture }: BodyPoints, side: Side): Leg {
    const other = otherSide(side);
    if (!this.grips[other].isHeld || !isInPicture[BODY_POINTS.ankle[side]]) return restOf(side);
    return { ...this.legs[other], turn: flippedTurn(this.legs[other].turn) };
  }
}
