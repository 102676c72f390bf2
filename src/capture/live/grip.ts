// How a part of the puppet is taken up when it comes into sight, and let go when it is lost, with never a jump.
import type { Quat } from '../../math/quat.js';
import * as quat from '../../math/quat.js';
import { easeShare, lerp } from '../../math/scalar.js';

/** Seconds: in sight before a part is followed, then until it is followed exactly, and lost before it settles. */
const PROOF = 0.12;
const TAKE_UP = 0.5;
const HOLD = 0.25;
/** The time constants, in seconds, of catching up and of settling. */
const CATCHING = 0.12;
const SETTLING = 0.3;

export class Grip {
  /** Whether the part's goal is now what is seen. Otherwise it is its rest. */
  isFollowing = false;
  /** The share of the way to that goal to go in this frame. */
  share = 0;
  seconds = 0;
  private seenFor = 0;
  private lostFor = Infinity;

  /** A part that shows only for a moment is not followed, and one that is gone only for a moment stays where it was. */
  update(isSeen: boolean, seconds: number): this {
    this.seconds = seconds;
    if (isSeen) this.seenFor += seconds;
    else this.seenFor = this.isHeld ? Math.min(this.seenFor, PROOF) : 0;
    this.isFollowing = isSeen && this.seenFor >= PROOF;
    this.lostFor = this.isFollowing ? 0 : this.lostFor + seconds;
    const takenUp = Math.min(1, (this.seenFor - PROOF) / TAKE_UP);
    if (this.isFollowing) this.share = lerp(easeShare(seconds, CATCHING), 1, takenUp ** 2);
    else this.share = this.isHeld ? 0 : easeShare(seconds, SETTLING);
    if (!isSeen && !this.isHeld) this.seenFor = 0;
    return this;
  }

  /** Whether it is followed, or was a moment ago. */
  get isHeld(): boolean {
    return this.lostFor < HOLD;
  }

  /** This frame's step towards a goal, at no more than `fastest` radians a second. */
  turn(from: Quat, goal: Quat, fastest: number): Quat {
    return quat.slerp(from, goal, Math.min(this.share, (fastest * this.seconds) / (quat.angle(from, goal) || 1)));
  }

  move(from: number, goal: number, fastest = Infinity): number {
    const step = (goal - from) * this.share;
    return from + Math.sign(step) * (Math.min(Math.abs(step), fastest * this.seconds) || 0);
  }
}
