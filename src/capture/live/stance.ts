// Stands a character on the floor under a person's legs: the hips go where the feet, which stay put, need them.
import { bendChain, spanAtBend } from '../../math/ik.js';
import type { Quat } from '../../math/quat.js';
import * as quat from '../../math/quat.js';
import { clamp, DEGREE, easeShare, lerp, smoothstep, wrapAngle } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, SIDES, type Side, sideSign } from '../../model/body.js';
import type { Figure } from '../../motion/figure.js';
import type { Frame, FrameLeg } from '../../motion/frame.js';
import type { PersonLeg, PersonPose } from './person.js';

/** Lengths are in leg lengths. Between these heights above the other, a foot leaves the floor. Less is error in depth. */
const LIFT = { from: 0.07, to: 0.16 };
/** From a person's midline to a hip joint. */
const USUAL_HALF_HIPS = 0.12;
/** How far a foot on the floor may be from where its leg would put it, before it is dragged along. */
const FOOT_SLACK = 0.06;
/** The same for its heading. */
const HEADING_SLACK = 10 * DEGREE;
/** A standing foot that has not moved in the picture is allowed this much more height, and this many times the slacks. */
const STILL_FOOT = { lift: 0.1, slacks: 3 };
/** How far the body may stray from its place before it is drawn back, and the time constant of that in seconds. */
const STRAY = { slack: 0.2, seconds: 0.4 };
/** How far to the side it may go and still be in view. */
const STAGE = 0.7;
/** Between these distances of one foot ahead of the other or above it, they stop being in each other's way. */
const PASSING = { from: 0.25, to: 0.5 };
/** The most that the pelvis is rolled to bring both feet down. */
const MOST_EVENING = 8 * DEGREE;
/** How far a shin leans over a flat foot before the heel rises, and the share of its lean that a lifted foot takes. */
const ANKLE_BEND = 50 * DEGREE;
const HANGING_FOOT = 0.8;
/** From the middle of a knee, and of the hips, to the floor that they rest on. */
const THICKNESS = { knee: 0.07, hips: 0.13 };

type Stood = Pick<Frame, 'hips' | 'pelvis' | 'legs'>;

/** A leg of the character as the person holds it, measured from the middle of the hips. */
interface Reaching {
  ankle: Vec3;
  pole: Vec3;
  /** The shin's lean, forward over its foot. */
  lean: number;
  /** The height of the ankle above the floor, when the leg rests on that. */
  clearance: number;
}

/** Where a foot last was, on the floor or over it. */
interface Spot {
  at: Vec3;
  heading: number;
}

/** How far each foot is off the floor, from 0 to 1. It is judged on a person's build, so every character agrees. */
function liftsOf({ pelvis, legs, stillness }: PersonPose, last: Record<Side, number>): Record<Side, number> {
  const lowest = bySide((side) => {
    const { upper, lower } = bendChain(legs[side].direction, legs[side].bend, legs[side].pole);
    const knee = sideSign(side) * USUAL_HALF_HIPS * quat.rotate(pelvis, vec3.X)[1] + upper[1] / 2;
    return knee + Math.min(0, lower[1] / 2);
  });
  return bySide((side) => {
    const doubt = STILL_FOOT.lift * stillness[side] * (1 - last[side]);
    return smoothstep(LIFT.from, LIFT.to, lowest[side] - Math.min(lowest.left, lowest.right) - doubt);
  });
}

export class Stance {
  private lifts = bySide(() => 0);
  private spots?: Record<Side, Spot>;
  /** From a flat foot's ankle to the floor under the tip of its shoe, and under its heel. */
  private readonly soles: Record<Side, Vec3[]>;
  /** The least distance between the ankles of feet that are side by side. */
  private readonly narrowest: number;

  constructor(private readonly figure: Figure) {
    const { poser } = figure;
    this.narrowest = 2 * figure.narrowestStance(0) + FOOT_SLACK * figure.legLength;
    const legs = bySide((side): FrameLeg => {
      return { target: figure.restAnkle(side), pole: vec3.Z, foot: quat.IDENTITY, toe: 0, planted: true };
    });
    this.soles = bySide((side) => {
      const shoe = figure.shoeAt({ hips: poser.hips, pelvis: quat.IDENTITY, legs }, side);
      const along = (axis: number): Float32Array => shoe.filter((_, at) => at % 3 === axis).sort();
      const [[lowest], lengthwise] = [along(1), along(2)];
      return [lengthwise[0], lengthwise[lengthwise.length - 1]].map((z): Vec3 => [0, lowest, z]);
    });
  }

  next(person: PersonPose, seconds: number): Stood {
    const { legLength } = this.figure;
    const first = this.reachings(person, person.pelvis);
    const depths = bySide((side) => first[side].clearance - first[side].ankle[1]);
    const lifts = liftsOf(person, this.lifts);
    this.lifts = lifts;
    const pelvis = this.evened(person.pelvis, (depths.left - depths.right) * (1 - lifts.left - lifts.right));
    const reachings = this.reachings(person, pelvis);
    const { hips, spots } = this.stepTo(person, reachings, lifts, seconds);
    this.spots = spots;

    const weightOf = (side: Side): number => (1 - lifts[side]) / (2 - lifts.left - lifts.right);
    let height = 0;
    for (const side of SIDES) height += weightOf(side) * (reachings[side].clearance - reachings[side].ankle[1]);
    const feet = bySide((side) => {
      const { ankle, clearance, lean } = reachings[side];
      const foot = this.footOf(spots[side].heading, lean, lifts[side]);
      const lowest = Math.max(clearance, this.soleDepth(side, foot));
      const y = Math.max(lowest, lerp(lowest, height + ankle[1], lifts[side]));
      return { target: vec3.add(spots[side].at, [0, y, 0]), foot };
    });
    for (const side of SIDES)
      height = lerp(Math.min(height, this.highestOver(feet[side].target, hips, pelvis, side)), height, lifts[side]);
    const flight: Vec3 = [0, person.flight * legLength, 0];
    return {
      hips: vec3.add(vec3.addScaled(hips, vec3.Y, Math.max(height, THICKNESS.hips * legLength)), flight),
      pelvis,
      legs: bySide((side) => ({
        target: vec3.add(feet[side].target, flight),
        pole: reachings[side].pole,
        foot: feet[side].foot,
        toe: 0,
        planted: lifts[side] === 0 && person.flight === 0,
      })),
    };
  }

  /** Both legs, swung apart where the character's shoes and shins would lie in each other. */
  private reachings({ legs }: PersonPose, pelvis: Quat): Record<Side, Reaching> {
    const both = bySide((side) => this.reachingOf(legs[side], side, pelvis));
    const aside = vec3.normalize(vec3.level(quat.rotate(pelvis, vec3.X)));
    const apart = vec3.sub(both.left.ankle, both.right.ankle);
    const gap = vec3.dot(apart, aside);
    const isLevel = smoothstep(
      PASSING.to,
      PASSING.from,
      vec3.length(vec3.reject(apart, aside)) / this.figure.legLength,
    );
    // Legs that are crossed stay so.
    const need = Math.max(0, this.narrowest - gap) * isLevel * smoothstep(-this.narrowest, 0, gap);
    return bySide((side) => {
      const hip = this.figure.hipAt({ hips: vec3.ZERO, pelvis }, side);
      const { ankle } = both[side];
      const swung = vec3.direction(hip, vec3.addScaled(ankle, aside, (sideSign(side) * need) / 2));
      return { ...both[side], ankle: vec3.addScaled(hip, swung, vec3.distance(hip, ankle)) };
    });
  }

  private reachingOf({ direction, bend, pole, heading }: PersonLeg, side: Side, pelvis: Quat): Reaching {
    const { figure } = this;
    const { lengths } = figure.poser.legs[side];
    const { upper, lower, hinge } = bendChain(direction, Math.max(bend, figure.straightestKnee), pole);
    const reach = vec3.addScaled(vec3.scale(upper, lengths.upper), lower, lengths.lower);
    const lean = Math.atan2(-lower[0] * Math.sin(heading) - lower[2] * Math.cos(heading), -lower[1]);
    const kneeling = THICKNESS.knee * figure.legLength + lower[1] * lengths.lower;
    return {
      ankle: vec3.add(figure.hipAt({ hips: vec3.ZERO, pelvis }, side), reach),
      pole: vec3.cross(reach, hinge),
      lean,
      clearance: Math.max(kneeling, this.soleDepth(side, this.footOf(0, lean, 0))),
    };
  }

  private footOf(heading: number, lean: number, lift: number): Quat {
    const flat = lean - clamp(lean, -ANKLE_BEND, ANKLE_BEND);
    const pitch = lerp(flat, HANGING_FOOT * lean, lift) * this.figure.footLikeness;
    return quat.multiply(quat.fromAxisAngle(vec3.Y, heading), quat.fromAxisAngle(vec3.X, pitch));
  }

  private soleDepth(side: Side, foot: Quat): number {
    return Math.max(...this.soles[side].map((point) => -quat.rotate(foot, point)[1]));
  }

  /** Rolls the pelvis to raise its left hip over its right by some metres. */
  private evened(pelvis: Quat, rise: number): Quat {
    const roll = clamp(rise / (2 * this.figure.halfHips) || 0, -MOST_EVENING, MOST_EVENING);
    const ahead = vec3.normalize(vec3.cross(quat.rotate(pelvis, vec3.X), vec3.Y));
    return quat.normalize(quat.multiply(quat.fromAxisAngle(ahead, roll), pelvis));
  }

  /** The greatest height of hips over a place on the floor, at which a leg still reaches its ankle. */
  private highestOver(ankle: Vec3, hips: Vec3, pelvis: Quat, side: Side): number {
    const { figure } = this;
    const offset = vec3.sub(ankle, figure.hipAt({ hips, pelvis }, side));
    const span = spanAtBend(figure.poser.legs[side].lengths, figure.straightestKnee);
    return offset[1] + Math.sqrt(Math.max(0, span ** 2 - offset[0] ** 2 - offset[2] ** 2));
  }

  /** The spots a frame later, and the place on the floor that the hips are over. */
  private stepTo(
    { legs, across, stillness }: PersonPose,
    reachings: Record<Side, Reaching>,
    lifts: Record<Side, number>,
    seconds: number,
  ): { hips: Vec3; spots: Record<Side, Spot> } {
    const { legLength, poser } = this.figure;
    const offsets = bySide((side) => vec3.level(reachings[side].ankle));
    const home: Vec3 = [poser.hips[0] + clamp(across, -STAGE, STAGE) * legLength, 0, poser.hips[2]];
    const spots = this.spots ?? bySide((side) => ({ at: vec3.add(home, offsets[side]), heading: legs[side].heading }));
    const [left, right] = SIDES.map((side) => vec3.sub(spots[side].at, offsets[side]));
    const borne = vec3.lerp(left, right, (1 - lifts.right) / (2 - lifts.left - lifts.right));
    // Depth is not seen, so it is the feet that are kept near the middle there, and the hips are free to sit back.
    const stray: Vec3 = [home[0] - borne[0], 0, home[2] - (spots.left.at[2] + spots.right.at[2]) / 2];
    const excess = vec3.sub(stray, vec3.capped(stray, STRAY.slack * legLength));
    const drift = vec3.scale(excess, easeShare(seconds, STRAY.seconds));
    const hips = vec3.add(borne, drift);
    const moved = bySide((side): Spot => {
      const [wanted, { heading }] = [vec3.add(hips, offsets[side]), legs[side]];
      const hold = (1 - lifts[side]) * lerp(1, STILL_FOOT.slacks, stillness[side]);
      const lag = vec3.sub(vec3.add(spots[side].at, drift), wanted);
      return {
        at: vec3.add(wanted, vec3.capped(lag, hold * FOOT_SLACK * legLength)),
        heading: heading + clamp(wrapAngle(spots[side].heading - heading), -hold * HEADING_SLACK, hold * HEADING_SLACK),
      };
    });
    return { hips, spots: moved };
  }
}
