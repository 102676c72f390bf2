// Stands a drafted motion on a body's own shoes. The draft keeps the performer's joint angles, which on other legs
// leave the feet above or under the floor and sliding over it.
import { blur, bridge, byAxis, cover } from '../../math/filter.js';
import { bendAtSpan, spanAtBend } from '../../math/ik.js';
import * as quat from '../../math/quat.js';
import { clamp, DEGREE, easeShare, mean, range, runsWhere, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, SIDES, type Side } from '../../model/body.js';
import type { Figure } from '../figure.js';
import type { Frame } from '../frame.js';
import { gripShift, lowestOf } from '../planting.js';
import { headroom } from '../stance.js';
import { type Bead, type Bulk, lowestBead } from './bulk.js';
import type { Contacts } from './contacts.js';
import { distancesTo, GRIPS, holdStill } from './holding.js';
import { RATE } from './sighting.js';

/** In frames: how smoothly the hips follow the performer's, the feet's heights, their places, and their reach or the floor. */
const BLURS = { jitter: 0.02 * RATE, height: 0.06 * RATE, place: 0.25 * RATE, reach: 0.05 * RATE, lift: 0.04 * RATE };
/** A foot in the air clears the floor by this share of the height, and gains two thirds of that in this many frames. */
const CLEARANCE = 0.006;
const LIFT_OFF = 1.5;
/** In the part of a leap that is above this share of its peak, the trunk and head clear the floor by this share of the height. */
const MID_FLIGHT = 0.7;
const HEADROOM = 0.05;
/** A knee may be straightened to this share of its drafted bend, to reach a planted foot, before the hips sink. */
const KEPT_BEND = 0.5;
/** In leg lengths. Hips that would have to sink farther let the foot drag instead. */
const MOST_SINKING = 0.15;
/** Moving an ankle bends the knee, which reshapes the shoe, so it is measured again. */
const PASSES = 2;
/** A heel rises by at most this to keep its knee's bend. Only then do the hips sink. */
const MOST_HEEL_RISE = 25 * DEGREE;
/** A heel that the performer has raised this far may rise on. One that is down stays down. */
const HEEL_IS_UP = 6 * DEGREE;

/** How far a shoe reaches under its ankle in each frame, and how its grip on the floor rolls from there to the next. */
interface ShoeTrack {
  depths: number[];
  rolls: Vec3[];
}

/** Works on frames a sixtieth of a second apart, in place. */
export class Footwork {
  /** For each foot and frame, the frames to its nearest contact. */
  private readonly away: Record<Side, number[]>;
  /** Each ankle as drafted, from the hips. */
  private readonly drafted: Record<Side, Vec3[]>;
  private shoes: Record<Side, ShoeTrack>;

  constructor(
    private readonly figure: Figure,
    private readonly bulk: Bulk,
    private readonly frames: readonly Frame[],
    private readonly contacts: Contacts,
  ) {
    this.away = bySide((side) => distancesTo(contacts.leg[side]));
    this.drafted = bySide((side) => frames.map(({ hips, legs }) => vec3.sub(legs[side].target, hips)));
    this.shoes = bySide((side) => this.measureShoe(side));
  }

  stand(): void {
    this.settle();
    this.raiseFlights();
    this.liftOffFloor();
    this.followFeet();
    this.plantFeet();
    for (const side of SIDES) this.raiseHeel(side);
    for (let pass = 0; pass < PASSES; pass++) {
      this.shoes = bySide((side) => this.measureShoe(side, pass ? this.shoes[side] : undefined));
      this.plantFeet();
      this.reach();
    }
    this.plantFeet();
  }

  private plantFeet(): void {
    for (const side of SIDES) this.plant(side);
  }

  private moveBodies(shifts: readonly Vec3[]): void {
    this.frames.forEach((frame, key) => {
      frame.hips = vec3.add(frame.hips, shifts[key]);
      for (const side of SIDES) frame.legs[side].target = vec3.add(frame.hips, this.drafted[side][key]);
    });
  }

  /** Raises or lowers the whole body onto its planted feet, or else hands. In flight it keeps its arc. */
  private settle(): void {
    const { figure, bulk, contacts } = this;
    const heights = this.frames.map((frame, key) => {
      const [feet, hands] = [contacts.leg, contacts.arm].map((pair) => SIDES.filter((side) => pair[side][key]));
      if (feet.length) return mean(feet.map((side) => frame.legs[side].target[1] - this.shoes[side].depths[key]));
      return hands.length
        ? mean(hands.map((side) => lowestBead(bulk.hands[side], figure.poser.place(frame))))
        : undefined;
    });
    // Over a planted foot, a millimetre of a capture's jitter would shake a straight knee by centimetres.
    const hips = this.frames.map((frame) => frame.hips[1]);
    const calm = blur(hips, BLURS.jitter);
    this.moveBodies(blur(bridge(heights), BLURS.height).map((height, key) => [0, calm[key] - hips[key] - height, 0]));
  }

  private heightOf(beads: readonly Bead[], { arms: _, ...frame }: Frame): number {
    return lowestBead(beads, this.figure.poser.place(frame));
  }

  /** A body whose head is large for its legs must leap higher than they say, to turn over in the air. */
  private raiseFlights(): void {
    const lifts = this.frames.map(() => 0);
    for (const [first, last] of runsWhere(this.contacts.airborne)) {
      if (first === 0 || last === lifts.length - 1) continue;
      const arc = range(last - first + 1).map((at) => 1 - ((2 * (at + 1)) / (last - first + 2) - 1) ** 2);
      const needs = arc.map((share, at) =>
        share < MID_FLIGHT
          ? 0
          : (HEADROOM * this.figure.height - this.heightOf(this.bulk.trunk, this.frames[first + at])) / share,
      );
      const peak = needs.reduce((most, need) => Math.max(most, need), 0);
      for (const [at, share] of arc.entries()) lifts[first + at] = peak * share;
    }
    this.moveBodies(lifts.map((lift) => [0, lift, 0]));
  }

  /** Raises a body that sits, kneels, lies or tumbles until its own bulk clears the floor. */
  private liftOffFloor(): void {
    const beads = [...this.bulk.trunk, ...this.bulk.knees];
    const depths = this.frames.map((frame) => -this.heightOf(beads, frame));
    this.moveBodies(cover(depths, BLURS.lift).map((lift) => [0, lift, 0]));
  }

  /** Where planting moves the feet, the hips go too, so that the legs keep their shape. */
  private followFeet(): void {
    this.plantFeet();
    const pulls = this.frames.map(({ hips, legs }, key) => {
      const planted = SIDES.filter((side) => legs[side].planted);
      return planted.length
        ? vec3.average(planted.map((side) => vec3.sub(vec3.sub(legs[side].target, hips), this.drafted[side][key])))
        : vec3.ZERO;
    });
    this.moveBodies(byAxis(pulls.map(vec3.level), (values) => blur(values, BLURS.place)));
  }

  /** Given an earlier measure, only the frames near a contact are taken again: in the air a millimetre does not show. */
  private measureShoe(side: Side, earlier?: ShoeTrack): ShoeTrack {
    const { figure, frames } = this;
    const track: ShoeTrack = { depths: [], rolls: [] };
    const buffers = range(2).map(() => figure.shoeAt(frames[0], side));
    let before: Float32Array | undefined;
    for (const [key, frame] of frames.entries()) {
      const isNear = this.away[side][key] <= GRIPS.length;
      const shoe = isNear || !earlier ? figure.shoeAt(frame, side, buffers[key % 2]) : undefined;
      track.depths.push(shoe ? -lowestOf(shoe) : (earlier?.depths[key] ?? 0));
      if (key > 0) track.rolls.push(isNear && before && shoe ? gripShift(figure, before, shoe) : vec3.ZERO);
      before = shoe;
    }
    return track;
  }

  private plant(side: Side): void {
    const { figure, frames } = this;
    const { depths, rolls } = this.shoes[side];
    const ankles = frames.map(({ hips }, key) => vec3.add(hips, this.drafted[side][key]));
    const heights = ankles.map(([, y], key) => y - depths[key]);
    const slips = rolls.map((roll, key) => vec3.add(roll, vec3.sub(ankles[key + 1], ankles[key])));
    const shifts = holdStill(this.contacts.leg[side], heights, slips);
    const held = ankles.map((ankle, key) => this.withinReach(side, key, vec3.add(ankle, shifts[key])));
    // Measured in shares of the ramp, so that the smoothed lift comes down to nothing at each contact along with it.
    const ramps = this.away[side].map((away) => easeShare(away, LIFT_OFF));
    const needs = held.map(([, y], key) => ramps[key] && CLEARANCE * figure.height - (y - depths[key]) / ramps[key]);
    for (const [key, lift] of cover(needs, BLURS.lift).entries())
      frames[key].legs[side].target = vec3.addScaled(held[key], vec3.Y, lift * ramps[key]);
  }

  private straightest(side: Side, key: number): number {
    const { figure } = this;
    const { hips, pelvis } = this.frames[key];
    const span = vec3.distance(vec3.add(hips, this.drafted[side][key]), figure.hipAt({ hips, pelvis }, side));
    return Math.max(figure.straightestKnee, KEPT_BEND * bendAtSpan(figure.poser.legs[side].lengths, span));
  }

  /** A foot in the air is drawn in, so that its knee never snaps straight. */
  private withinReach(side: Side, key: number, target: Vec3): Vec3 {
    if (this.away[side][key] <= 1) return target;
    const hip = this.figure.hipAt(this.frames[key], side);
    const most = spanAtBend(this.figure.poser.legs[side].lengths, this.straightest(side, key));
    return vec3.lerp(hip, target, Math.min(1, most / vec3.distance(hip, target)));
  }

  /** A foot that is shorter for its leg than the performer's must roll farther to push off as they do. */
  private raiseHeel(side: Side): void {
    const { figure, frames } = this;
    const { ahead, toeShare } = figure.ballOf(side);
    const fromBall: Vec3 = [0, figure.restAnkle(side)[1], -ahead];
    const rises = frames.map((frame, key) => {
      const { foot, target } = frame.legs[side];
      const hip = figure.hipAt(frame, side);
      const short = vec3.distance(hip, target) - vec3.distance(hip, vec3.add(frame.hips, this.drafted[side][key]));
      const gain = vec3.dot(quat.rotate(foot, vec3.cross(vec3.X, fromBall)), vec3.direction(target, hip));
      const isUp = smoothstep(0, HEEL_IS_UP * figure.footLikeness, -quat.rotate(foot, vec3.Z)[1]);
      return this.away[side][key] <= 1 && gain > 0 ? isUp * clamp(short / gain, 0, MOST_HEEL_RISE) : 0;
    });
    blur(rises, BLURS.lift).forEach((rise, key) => {
      const leg = frames[key].legs[side];
      leg.foot = quat.multiply(leg.foot, quat.fromAxisAngle(vec3.X, rise));
      leg.toe += toeShare * rise;
    });
  }

  /** Sinks the hips until every planted foot is in reach, or the body itself is on the floor. */
  private reach(): void {
    const { figure, frames } = this;
    const needs = range(frames.length).map((key) => {
      const sinkings = SIDES.filter((side) => this.away[side][key] <= 1).map((side) => {
        const offset = vec3.sub(frames[key].legs[side].target, figure.hipAt(frames[key], side));
        return -headroom(figure.poser.legs[side].lengths, offset, this.straightest(side, key));
      });
      const need = clamp(Math.max(...sinkings), 0, MOST_SINKING * figure.legLength);
      return need && Math.min(need, this.heightOf(this.bulk.trunk, frames[key]));
    });
    for (const [key, sinking] of cover(needs, BLURS.reach).entries())
      frames[key].hips = vec3.addScaled(frames[key].hips, vec3.Y, -sinking);
  }
}
