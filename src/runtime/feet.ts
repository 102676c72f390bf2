// Stands the feet of a pose, which was made for a level floor, on the ground that is really under them.
import { Matrix4, Quaternion, Vector3 } from 'three';
import type { Manifest } from '../formats/manifest.js';
import { clamp, easeShare, lerp, smoothstep, sum } from '../math/scalar.js';
import type { Ground } from './body.js';
import { Foothold, Level, SETTLING } from './foothold.js';
import { type Leg, legsOf, reach, type Sole } from './legs.js';
import type { Frame } from './locomotion.js';
import { type Model, placeOf } from './model.js';
import { STEP } from './step.js';

interface Footing extends Leg {
  /** In model space: from the hip to the foot at its longest, and the foot's height at rest. */
  length: number;
  standing: number;
  hold: Foothold;
}

/** The lift that frees a foot of the body's weight, as a share of its leg. */
const SWING = 0.35;
/** A leg is straightened no further than this share of its length, unless its clip does so. */
const STRAIGHTEST = 0.985;
/** The most that the body sinks, as a share of a leg. */
const DEEPEST = 0.5;
/** Seconds for the body to rise again. */
const RISING = 0.25;
/** How far a body that pitches with a slope shifts uphill, from 0 to 1, at which its legs stand upright. */
const UPRIGHT = 0.6;

const [hip, ankle, base, up, ahead, normal, place, shift] = Array.from({ length: 8 }, () => new Vector3());
const [toModel, goal, tilt, noTilt] = [new Matrix4(), new Matrix4(), new Quaternion(), new Quaternion()];

export class Feet {
  readonly legs: Footing[];
  private readonly level = new Level();
  /** In model space. */
  private readonly hipHeight: number;
  /** Metres by which the body is lowered for its legs to reach. */
  private drop = 0;
  /** Metres by which it is raised in all, after the last step and the one before. */
  private lift = 0;
  private liftBefore = 0;

  /** The model must be at rest. */
  constructor(
    private readonly model: Model,
    private readonly manifest: Manifest,
    soles: readonly Sole[],
    ground: Ground,
  ) {
    this.legs = legsOf(model, manifest).map((leg, at) => ({
      ...leg,
      length:
        placeOf(leg.lower, place).distanceTo(placeOf(leg.upper, hip)) + place.distanceTo(placeOf(leg.foot, ankle)),
      standing: ankle.y,
      hold: new Foothold(leg.foot, soles[at], ground),
    }));
    this.hipHeight = sum(this.legs.map(({ upper }) => placeOf(upper, hip).y)) / this.legs.length;
  }

  /** One fixed step: feels the ground under the model as it is posed. */
  step(frame: Frame, isFresh: boolean): void {
    const scale = this.model.carrier.scale.y;
    const height = this.manifest.height * scale;
    const [x, y, z] = frame.position;
    const most = isFresh || frame.footing < 1 ? Infinity : SETTLING * height * STEP;
    // A foot that has climbed for a stair and then falls short of it must be down within its stance, at any speed.
    const went = this.level.distanceTo(x, z);
    const eased = this.level.follow(x, z, y, most) - y;
    this.face(frame);
    // It sinks at once as far as a planted foot needs, and rises slowly, so that a slope is walked at one height.
    this.drop *= isFresh ? 0 : 1 - easeShare(STEP, RISING);
    for (const leg of this.legs) {
      const length = leg.length * scale;
      const lifted = this.locate(leg) / (SWING * leg.length);
      leg.hold.feel(base, frame, { height, length, most: most + went, isFresh });
      const longest = Math.max(placeOf(leg.upper, hip).distanceTo(ankle), STRAIGHTEST * length);
      this.placeFoot(leg, frame).sub(hip).sub(shift);
      const under = Math.sqrt(Math.max(0, longest ** 2 - place.x ** 2 - place.z ** 2));
      const need = clamp(eased - place.y - under, 0, DEEPEST * length);
      this.drop = Math.max(this.drop, smoothstep(1, 1 / 3, lifted) * need);
    }
    this.liftBefore = isFresh ? eased - this.drop : this.lift;
    this.lift = eased - this.drop;
  }

  /** Moves the body and bends the legs. World matrices are left out of date. */
  apply(frame: Frame): void {
    if (frame.footing === 0) return;
    this.face(frame);
    shift.y = frame.footing * lerp(this.liftBefore, this.lift, frame.share);
    for (const leg of this.legs) {
      this.locate(leg);
      this.placeFoot(leg, frame).sub(shift);
      reach(leg, goal.makeRotationFromQuaternion(tilt).multiply(leg.foot.matrixWorld).setPosition(place), ahead);
    }
    this.model.carrier.position.add(shift.applyQuaternion(tilt.setFromAxisAngle(up.set(0, 1, 0), -frame.heading)));
  }

  /** Sets the body's axes, and its `shift` over the ground. */
  private face({ heading, pitch, footing }: Frame): void {
    const { matrixWorld, scale } = this.model.carrier;
    toModel.copy(matrixWorld).invert();
    up.setFromMatrixColumn(matrixWorld, 1).normalize();
    ahead.set(Math.sin(heading), 0, Math.cos(heading));
    shift.copy(ahead).multiplyScalar(footing * UPRIGHT * this.hipHeight * scale.y * Math.sin(pitch));
  }

  /** Sets `ankle`, and `base` on the clip's floor under it. Returns how far the foot is lifted, in model space. */
  private locate(leg: Footing): number {
    const lifted = base.copy(placeOf(leg.foot, ankle)).applyMatrix4(toModel).y - leg.standing;
    base.setY(0).applyMatrix4(this.model.carrier.matrixWorld);
    return lifted;
  }

  /** Sets `tilt` and `place`: the foot is turned about `base`, and goes with that point to the ground. */
  private placeFoot({ hold }: Footing, { footing, share }: Frame): Vector3 {
    tilt.setFromUnitVectors(up, hold.normalAt(share, normal)).slerp(noTilt, 1 - footing);
    place.subVectors(ankle, base).applyQuaternion(tilt).add(base);
    place.y += footing * hold.riseAt(share);
    return place;
  }
}
