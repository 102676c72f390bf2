// The turns of the pelvis, the chest and the head.
import type { OneEuroSettings } from '../../math/one-euro.js';
import type { Quat } from '../../math/quat.js';
import * as quat from '../../math/quat.js';
import { DEGREE } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { BODY_POINTS } from '../../vision/body-landmarks.js';
import { Grip } from './grip.js';
import { type BodyPoints, SteadyPoint } from './points.js';

/** Radians a second. What is quicker is the model taking a back for a front. */
const FASTEST = 540 * DEGREE;
const MOST_WAIST_TURN = 55 * DEGREE;
const MOST_NECK_TURN = 80 * DEGREE;
/** The pelvis's share of the trunk's lean. */
const PELVIS_LEAN = 0.7;
/** A raised arm lifts its shoulder and a raised leg its hip, so only this share of their line's slope is the trunk's. */
const SLOPE_SHARE = 0.5;
/** With the hips out of sight the person sits at a desk, and the pelvis takes this share of the shoulders' turn. */
const SEATED_PELVIS = 0.3;
/** Of unit vectors. The body model's few points of the face wander more than the face mesh. */
const HEAD_SETTINGS: Record<'body' | 'face', OneEuroSettings> = {
  body: { cutoff: 1.5, gain: 1, slack: 0.02 },
  face: { cutoff: 0.8, gain: 3, slack: 0.012 },
};

/** The turn that points +X along `left`, with +Y as near to `up` as that allows. */
function turnAcross(left: Vec3, up: Vec3): Quat {
  return quat.aiming(vec3.reject(up, vec3.normalize(left)), vec3.cross(left, up));
}

function girdleTurn(left: Vec3, up: Vec3): Quat {
  return quat.slerp(quat.aiming(up, vec3.cross(left, up)), turnAcross(left, up), SLOPE_SHARE);
}

/** A turn as seen from the one that carries it, and no further from that than `most`. */
function within(carrier: Quat, turn: Quat, most: number): Quat {
  return quat.capped(quat.multiply(quat.invert(carrier), turn), most);
}

/** A turn that is filtered through two of its axes. */
class SteadyTurn {
  private readonly axes: SteadyPoint[];

  constructor(settings: OneEuroSettings) {
    this.axes = [new SteadyPoint(settings), new SteadyPoint(settings)];
  }

  next(turn: Quat, seconds: number): Quat {
    const [left, up] = [vec3.X, vec3.Y].map((axis, at) => this.axes[at].next(quat.rotate(turn, axis), seconds));
    return turnAcross(left, up);
  }
}

function headOf(points: BodyPoints): Quat {
  const { nose, eye, ear } = BODY_POINTS;
  const left = vec3.add(points.across(ear), points.across(eye));
  // The eyes lie as far above the line of the ears as the tip of the nose lies below it.
  const ahead = vec3.sub(vec3.lerp(points.middle(eye), points.world[nose], 0.5), points.middle(ear));
  return quat.aiming(vec3.cross(ahead, left), ahead);
}

export class Trunk {
  pelvis: Quat = quat.IDENTITY;
  chest: Quat = quat.IDENTITY;
  head: Quat = quat.IDENTITY;
  private waist: Quat = quat.IDENTITY;
  private neck: Quat = quat.IDENTITY;
  private readonly grips = { shoulders: new Grip(), hips: new Grip(), head: new Grip(), face: new Grip() };
  private readonly steadyHead = { body: new SteadyTurn(HEAD_SETTINGS.body), face: new SteadyTurn(HEAD_SETTINGS.face) };
  /** The last turn of the face mesh, and how far it and the hips are believed, from 0 to 1. */
  private face: Quat = quat.IDENTITY;
  private faceShare = 0;
  private hipShare = 0;

  /** `face` is the turn of the face mesh, if that was read. */
  update(points: BodyPoints, face: Quat | undefined, seconds: number): void {
    const { shoulder, hip, nose } = BODY_POINTS;
    const { grips } = this;
    // From the side one shoulder and one hip are hidden, and are placed well all the same.
    const isEitherSeen = ({ left, right }: Record<'left' | 'right', number>): boolean =>
      !!(points.isSeen[left] || points.isSeen[right]);
    grips.shoulders.update(isEitherSeen(shoulder), seconds);
    grips.hips.update(isEitherSeen(hip), seconds);
    grips.head.update(!!points.isSeen[nose], seconds);
    grips.face.update(face !== undefined, seconds);
    this.hipShare = grips.hips.move(this.hipShare, grips.hips.isFollowing ? 1 : 0);
    this.faceShare = grips.face.move(this.faceShare, grips.face.isFollowing ? 1 : 0);
    if (face) this.face = this.steadyHead.face.next(face, seconds);

    const [pelvis, chest] = grips.shoulders.isFollowing ? this.girdlesOf(points) : [quat.IDENTITY, quat.IDENTITY];
    this.pelvis = grips.shoulders.turn(this.pelvis, pelvis, FASTEST);
    this.waist = grips.shoulders.turn(this.waist, within(pelvis, chest, MOST_WAIST_TURN), FASTEST);
    this.chest = quat.multiply(this.pelvis, this.waist);
    const head = grips.head.isFollowing
      ? quat.slerp(this.steadyHead.body.next(headOf(points), seconds), this.face, this.faceShare)
      : this.chest;
    this.neck = grips.head.turn(this.neck, within(this.chest, head, MOST_NECK_TURN), FASTEST);
    this.head = quat.multiply(this.chest, this.neck);
  }

  /** Hips that are out of sight are only the model's guess, and wander. The shoulders alone then say what they can. */
  private girdlesOf(points: BodyPoints): [pelvis: Quat, chest: Quat] {
    const { shoulder, hip } = BODY_POINTS;
    const [shoulders, up] = [points.across(shoulder), vec3.direction(points.middle(hip), points.middle(shoulder))];
    const chest = quat.slerp(turnAcross(shoulders, vec3.Y), girdleTurn(shoulders, up), this.hipShare);
    const upright = quat.slerp(quat.IDENTITY, quat.between(up, vec3.Y), (1 - PELVIS_LEAN) * Math.max(0, up[1]));
    const standing = girdleTurn(points.across(hip), quat.rotate(upright, up));
    return [quat.slerp(quat.slerp(quat.IDENTITY, chest, SEATED_PELVIS), standing, this.hipShare), chest];
  }
}
