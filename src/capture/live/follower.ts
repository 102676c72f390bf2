// From what a camera sees, frame by frame, to a steady pose of the person.
import * as quat from '../../math/quat.js';
import { clamp } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import { bySide, SIDES, type Side } from '../../model/body.js';
import type { Observation } from '../../vision/tracker.js';
import { Arm } from './arm.js';
import { Face, faceTurnOf, isLegible } from './expression.js';
import { Legs } from './legs.js';
import { Level } from './level.js';
import type { PersonPose } from './person.js';
import { Place } from './place.js';
import { BodyPoints } from './points.js';
import { Trunk } from './trunk.js';

/** Seconds. A longer gap between frames is a stall, in which no part has had time to be lost or found. */
const LONGEST_STEP = 0.5;

/** Which of the person's own parts are being followed. The others rest. */
export interface Followed {
  arms: Record<Side, boolean>;
  hands: Record<Side, boolean>;
  legs: Record<Side, boolean>;
  face: boolean;
}

export class Follower {
  private readonly points = new BodyPoints();
  private readonly level = new Level();
  private readonly trunk = new Trunk();
  private readonly arms = bySide((side) => new Arm(side));
  private readonly legs = new Legs();
  private readonly place = new Place();
  private readonly face = new Face();

  get followed(): Followed {
    return {
      arms: bySide((side) => this.arms[side].isFollowed),
      hands: bySide((side) => this.arms[side].isHandFollowed),
      legs: bySide((side) => this.legs.isFollowed(side)),
      face: this.face.isFollowed,
    };
  }

  /** Radians by which the camera has been found to be tilted. */
  get tilt(): number {
    return quat.angle(quat.IDENTITY, this.level.turn);
  }

  /** Takes a frame that comes `elapsed` seconds after the last. With nobody in it, the pose settles to a plain stand. */
  next(seen: Observation, elapsed: number): PersonPose {
    const { points, level, trunk } = this;
    const seconds = clamp(elapsed, 0, LONGEST_STEP);
    points.update(seen, seconds);
    level.update(points, seconds);
    const levelled = (world: readonly Vec3[]): Vec3[] => world.map((point) => quat.rotate(level.turn, point));
    points.world = levelled(points.world);
    const face = seen.face && isLegible(seen.face) ? seen.face : undefined;
    trunk.update(points, face && quat.multiply(level.turn, faceTurnOf(face)), seconds);
    const { pelvis, chest, head } = trunk;
    const arms = bySide((side) => {
      const hand = seen.hands?.[side];
      return this.arms[side].update(points, hand && levelled(hand.world), chest, seconds);
    });
    const legs = this.legs.update(points, pelvis, seconds);
    const isStanding = SIDES.every((side) => this.legs.isFollowed(side));
    const place = this.place.update(seen, isStanding, seconds);
    return { pelvis, chest, head, arms, legs, ...place, face: this.face.update(face, seconds) };
  }
}
