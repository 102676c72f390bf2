// A performer's moment as a frame of another body. Limbs take their directions from where the performer's joints are,
// and the rest their turns from the performer's stance, so neither body's rest pose or bone axes leave any trace.
import { bendChain } from '../../math/ik.js';
import * as quat from '../../math/quat.js';
import { clamp, DEGREE, lerp, minBy, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, chestOf, DIGIT_NAMES, type Limb, SIDES, type Side } from '../../model/body.js';
import { bendingBones, type DigitAims, FINGERS, handTurn, RELAXED_CURL } from '../../model/hand.js';
import { type Aim, girdleShare } from '../../model/poser.js';
import { NO_BONE } from '../../model/skeleton.js';
import type { Figure } from '../figure.js';
import { type Frame, type FrameArm, type FrameLeg, turnOf } from '../frame.js';
import { holdWithin } from '../limits.js';
import type { Performer } from './performer.js';
import { directionsOf, hipsOf, type Sighting } from './sighting.js';

/** Between these bends, the plane of a limb's bones takes over from its measured hinge. */
const FAINT_BEND = 4 * DEGREE;
const CLEAR_BEND = 20 * DEGREE;
/** A foot on the floor that is tilted less than these is flat, and it is its own again by three times as much. */
const NEARLY_FLAT = { pitch: 2 * DEGREE, roll: 10 * DEGREE };
const MOST_TOE_BEND = 55 * DEGREE;
/** Past this pitch a foot is on its toes' tips or its instep, and they straighten again. */
const ON_TIPTOE = { from: 80 * DEGREE, to: 130 * DEGREE };
/** Between these heights of the ankle, in leg lengths, a long shoe gets its freedom back from the floor. */
const CLEAR_OF_FLOOR = { from: 0.5, to: 1 };

/** How much a foot is on the floor, from 0 to 1, and whether it is planted. */
export interface Footing {
  grounded: number;
  planted: boolean;
}

function flattened(tilt: number, within: number): number {
  return tilt * smoothstep(within, 3 * within, Math.abs(tilt));
}

export class Imitation {
  constructor(
    private readonly performer: Performer,
    private readonly figure: Figure,
  ) {}

  frameOf(sighting: Sighting, footings: Record<Side, Footing>): Frame {
    const { body, gaze, poser } = this.performer;
    const { figure } = this;
    const { turns } = sighting;
    const [x, y, z] = vec3.scale(hipsOf(sighting, body), figure.legLength);
    const trunk = {
      hips: [
        x + figure.poser.hips[0],
        y + figure.restAnkle('left')[1] - this.performer.ankleHeight * figure.legLength,
        z + figure.poser.hips[2],
      ] as const,
      pelvis: turns[this.hipBone()],
      spine: body.spine.slice(0, -1).map((bone) => turns[bone]),
      chest: turns[chestOf(body)],
      neck: body.neck.map((bone) => turns[bone]),
      head: quat.multiply(turns[body.head], gaze),
    };
    return {
      ...trunk,
      arms: bySide((side) => this.armOf(sighting, side)),
      legs: bySide((side) => this.legOf(sighting, poser.legs[side].limb, figure.hipAt(trunk, side), footings[side])),
    };
  }

  /** In a rig such as Daz's, the legs hang from a bone of their own below the one that also carries the spine. */
  private hipBone(): number {
    const { body, poser } = this.performer;
    const [left, right] = SIDES.map((side) => poser.rest.skeleton.parents[poser.legs[side].limb.upper]);
    return left === right && left !== NO_BONE && !body.spine.includes(left) ? left : body.pelvis;
  }

  private aimOf(sighting: Sighting, limb: Limb): Aim {
    const [upper, lower] = directionsOf(sighting, limb);
    const measured = quat.rotate(sighting.turns[limb.upper], this.performer.hinges.get(limb.upper) ?? vec3.X);
    const [bend, shown] = [vec3.angle(upper, lower), vec3.normalize(vec3.cross(upper, lower))];
    const agreement = vec3.dot(measured, shown);
    const trust = smoothstep(FAINT_BEND, CLEAR_BEND, bend) * smoothstep(-0.3, 0.3, agreement);
    const hinge = vec3.normalize(vec3.lerp(measured, shown, trust));
    return { direction: upper, bend: bend * Math.max(0, vec3.dot(hinge, shown)), pole: vec3.cross(upper, hinge) };
  }

  private armOf(sighting: Sighting, side: Side): FrameArm {
    const { limb, hand, directions } = this.performer.poser.arms[side];
    const { turns } = sighting;
    const aim = this.aimOf(sighting, limb);
    const chest = turns[chestOf(this.performer.body)];
    const modelled = this.figure.poser.arms[side].directions.upper;
    // A captured collarbone starts from the performer's stance, whose arms may be higher or lower than this body's.
    const girdle = this.performer.shrugs[side]
      ? quat.multiply(turns[limb.girdle], girdleShare(side, modelled, directions.upper))
      : quat.multiply(chest, girdleShare(side, modelled, quat.rotate(quat.invert(chest), aim.direction)));
    const palm = quat.multiply(turns[limb.end], handTurn(hand));
    const fingers = this.performer.digits[side].length
      ? { digits: this.digitsOf(sighting, side, palm) }
      : { curl: RELAXED_CURL };
    return { ...aim, girdle, hand: palm, ...fingers };
  }

  /** A finger that the performer lacks follows the nearest. */
  private digitsOf({ turns }: Sighting, side: Side, palm: quat.Quat): DigitAims {
    const intoHand = quat.invert(palm);
    const aims: DigitAims = {};
    for (const digit of this.performer.digits[side])
      aims[digit.name] = bendingBones(digit).map((at) =>
        quat.rotate(intoHand, quat.rotate(turns[digit.bones[at]], digit.directions[at])),
      );
    const known = FINGERS.filter((name) => aims[name]);
    for (const name of FINGERS) {
      const nearest = minBy(known, (other) => Math.abs(DIGIT_NAMES.indexOf(other) - DIGIT_NAMES.indexOf(name)));
      if (nearest) aims[name] = aims[nearest];
    }
    return aims;
  }

  private legOf(sighting: Sighting, limb: Limb, hip: Vec3, { grounded, planted }: Footing): FrameLeg {
    const { figure } = this;
    const { lengths } = figure.poser.legs[limb.side];
    const aim = this.aimOf(sighting, limb);
    const bend = Math.hypot(aim.bend, figure.straightestKnee);
    // A knee that bears weight bends as far as it must, or the body would stand up out of a squat.
    const { upper, lower, hinge } = bendChain(
      aim.direction,
      lerp(holdWithin(bend, figure.limits.knee), bend, grounded),
      aim.pole,
    );
    const reach = vec3.addScaled(vec3.scale(upper, lengths.upper), lower, lengths.lower);
    return {
      target: vec3.add(hip, reach),
      pole: vec3.cross(reach, hinge),
      ...this.footOf(sighting, limb, grounded),
      planted,
    };
  }

  /** On the floor a shoe lies flat if it nearly does, a long one tilts less, and its toes stay down as its heel rises. */
  private footOf(
    { joints, turns }: Sighting,
    { side, end, toe }: Limb,
    grounded: number,
  ): Pick<FrameLeg, 'foot' | 'toe'> {
    const foot = quat.multiply(turns[end], this.performer.soles[side]);
    const across = quat.rotate(this.performer.soles[side], vec3.X);
    const free = toe === NO_BONE ? 0 : -quat.twistAngle(quat.multiply(quat.invert(turns[end]), turns[toe]), across);
    const [left, up, ahead] = [vec3.X, vec3.Y, vec3.Z].map((axis) => quat.rotate(foot, axis));
    const [yaw, roll] = [Math.atan2(-left[2], left[0]), Math.asin(clamp(left[1], -1, 1))];
    const pitch = Math.atan2(-ahead[1], up[1]);
    // A foot on its side has no heading to keep, and is left as it is.
    const upright = smoothstep(Math.PI / 3, Math.PI / 4, Math.abs(roll));
    const freedom = Math.max(
      smoothstep(ON_TIPTOE.from, Math.PI, Math.abs(pitch)),
      smoothstep(CLEAR_OF_FLOOR.from, CLEAR_OF_FLOOR.to, joints[end][1]),
    );
    const tilt =
      lerp(pitch, flattened(pitch, NEARLY_FLAT.pitch), grounded) * lerp(this.figure.footLikeness, 1, freedom);
    const heading = turnOf(yaw / DEGREE, 0, lerp(roll, flattened(roll, NEARLY_FLAT.roll), grounded) / DEGREE);
    const pressed = clamp(tilt, 0, MOST_TOE_BEND) * smoothstep(ON_TIPTOE.to, ON_TIPTOE.from, pitch);
    return {
      foot: quat.slerp(foot, quat.multiply(heading, quat.fromAxisAngle(vec3.X, tilt)), upright),
      toe: this.figure.ballOf(side).toeShare * lerp(clamp(free, 0, MOST_TOE_BEND), pressed, upright * grounded),
    };
  }
}
