// Clips that do not travel: each is a function of time to a sketch, which is then stood on the character's own shoes.
import * as quat from '../math/quat.js';
import { DEGREE, mean, range } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { bySide, SIDES, type Side, sideSign } from '../model/body.js';
import { NO_BONE } from '../model/skeleton.js';
import type { Figure } from './figure.js';
import { type ArmAngles, armOf, type Frame, type FrameLeg, legOf, turnFrame, turnLeg, turnOf } from './frame.js';
import { liftFoot, lowestOf, peelFoot, plantFoot } from './planting.js';
import { headroom } from './stance.js';
import { type MotionStyle, STOOP_SHARES } from './style.js';
import { runsOf, swingsOf, type Take } from './take.js';

/** Yaw, pitch and roll, as for `turnOf`. */
export type Angles = readonly [number, number, number];

/** A foot, from where it stands. Angles are in degrees and lengths in leg lengths. */
export interface FootSketch {
  inAir?: boolean;
  /** Foot and place are turned by this about the body's middle. */
  heading?: number;
  shift?: Vec3;
  toeOut?: number;
  /** Heel up. */
  pitch?: number;
  /** The share of that which the toes bend by; 1 keeps them flat on the floor. */
  toe?: number;
}

/** One moment, as a change from standing. */
export interface Sketch {
  /** The hips come no higher than the planted legs reach. */
  hips: Vec3;
  pelvis: Angles;
  chest: Angles;
  head: Angles;
  arms: Record<Side, ArmAngles>;
  feet: Record<Side, FootSketch>;
}

export interface Action {
  /** Seconds. */
  duration: number;
  loop: boolean;
  /** On a body of a person's size. */
  keysASecond: number;
  /** Degrees to the left that the body has turned by the end. */
  turn?: number;
  at(time: number): Sketch;
}

/** How a body stands: from the midline to each ankle, and the left foot's lead, in leg lengths; the rest in degrees. */
const STANDING = { width: 0.135, stagger: 0.015, toeOut: 9, knee: 7 };
const FRAMES_A_SECOND = 30;
const PLANTING_PASSES = 3;
/** How softly the hips pass from one limit of their height to another, in leg lengths. */
const HANDOVER = 0.001;
/** The least gap under a swinging shoe, in leg lengths. */
const CLEARANCE = 0.015;
/** The leg length, in metres, for which actions are timed. */
const USUAL_LEG = 0.84;
/** A person's leg, as a share of the height. */
const USUAL_LEG_SHARE = 0.47;

/** Makes actions for one figure in one style. */
export class Stage {
  /** Seconds that this body takes for each of a person's: as for a pendulum, the root of its size. */
  readonly pace: number;
  /** 1 for a person's build, and more where the legs are short: a leap of their length alone would hardly show. */
  readonly leap: number;
  private readonly width: number;
  private readonly knee: number;
  private readonly standingHeight: number;

  constructor(
    readonly figure: Figure,
    readonly style: MotionStyle,
  ) {
    const { legLength, halfHips, poser } = figure;
    this.pace = Math.sqrt(legLength / USUAL_LEG) / style.tempo;
    this.leap = Math.max(1, (USUAL_LEG_SHARE * figure.height) / legLength) ** 0.7;
    this.width = Math.max(
      STANDING.width * legLength * Math.sqrt(style.width),
      halfHips,
      figure.narrowestStance(STANDING.toeOut),
    );
    this.knee = Math.max((STANDING.knee + style.knee) * DEGREE, figure.straightestKnee);
    const stand = { hips: poser.hips, pelvis: quat.IDENTITY, legs: bySide((side) => this.legOf(side, {})) };
    this.standingHeight = poser.hips[1] + Math.min(...SIDES.map((side) => this.headroom(stand, side)));
  }

  /** How many leg lengths the ankle rises when the heel is pitched up. */
  riseAt(pitch: number): number {
    const { figure } = this;
    const sole = (angle: number): number => {
      const legs = bySide((side) => this.legOf(side, { pitch: angle }));
      return lowestOf(figure.shoeAt({ hips: figure.poser.hips, pelvis: quat.IDENTITY, legs }, 'left'));
    };
    return (sole(0) - sole(pitch)) / figure.legLength;
  }

  take(action: Action): Take {
    const { loop } = action;
    const duration = Math.round(action.duration * FRAMES_A_SECOND) / FRAMES_A_SECOND;
    // A small body does the same in less time, and needs as many keys for it.
    const steps = Math.round((duration * action.keysASecond) / (loop ? 1 : Math.min(1, this.pace)));
    const frames = range(loop ? steps : steps + 1).map((key) =>
      this.frameOf(action.at((action.duration * key) / steps)),
    );
    const take = { frames, duration, loop };
    this.stand(take);
    const { turn } = action;
    if (!turn) return take;
    const inPlace = frames.map((frame, key) => turnFrame(frame, turnOf((-turn * key) / steps, 0, 0)));
    return { ...take, frames: inPlace, turn: turn * DEGREE };
  }

  /**
   * Stands a take's frames on the character's shoes, in place. With `keepsEnds` a foot that is down in the first or the
   * last frame stays just where it is there, so that the take can be joined to others.
   */
  stand(take: Take, keepsEnds = false): void {
    const { frames } = take;
    const heights = frames.map(({ hips }) => hips[1]);
    for (let pass = 0; pass < PLANTING_PASSES; pass++) {
      for (const side of SIDES) this.plant(take, side, keepsEnds);
      for (const [key, frame] of frames.entries()) this.carry(frame, heights[key]);
    }
    for (const side of SIDES) {
      this.plant(take, side, keepsEnds);
      for (const swing of swingsOf(take, side)) {
        for (const way of [swing, swing.toReversed()]) peelFoot(this.figure, way, side, vec3.ZERO);
        liftFoot(this.figure, swing, side, CLEARANCE * this.figure.legLength);
      }
    }
  }

  private legOf(
    side: Side,
    { inAir, heading = 0, shift = vec3.ZERO, toeOut = 0, pitch = 0, toe = 1 }: FootSketch,
  ): FrameLeg {
    const { figure } = this;
    const sign = sideSign(side);
    const depth = mean(SIDES.map((each) => figure.restAnkle(each)[2])) + sign * STANDING.stagger * figure.legLength;
    const place: Vec3 = [figure.poser.hips[0] + sign * this.width, figure.restAnkle(side)[1], depth];
    const heel = pitch * figure.footLikeness;
    const toes = figure.poser.legs[side].limb.toe === NO_BONE ? 0 : toe * Math.max(0, heel);
    const leg = legOf(side, vec3.addScaled(place, shift, figure.legLength), STANDING.toeOut + toeOut, heel, toes);
    return { ...turnLeg(leg, turnOf(heading, 0, 0)), planted: !inAir };
  }

  /** A sketch on this body, before it is stood on its shoes. */
  frameOf(sketch: Sketch): Frame {
    const { figure, style } = this;
    const stooped = ([yaw, pitch, roll]: Angles, share: number): quat.Quat =>
      turnOf(yaw, (pitch + share * style.lean) * figure.leanShare, roll);
    const chest = stooped(sketch.chest, 1);
    const [x, , z] = quat.rotate(turnOf(sketch.pelvis[0], 0, 0), figure.poser.hips);
    return {
      hips: vec3.addScaled([x, this.standingHeight, z], sketch.hips, figure.legLength),
      pelvis: stooped(sketch.pelvis, STOOP_SHARES.pelvis),
      chest,
      head: stooped(sketch.head, STOOP_SHARES.head),
      arms: bySide((side) => {
        const arm = sketch.arms[side];
        return armOf(side, chest, {
          ...arm,
          swing: arm.swing + style.lean * figure.leanShare,
          spread: arm.spread + style.armSpread,
        });
      }),
      legs: bySide((side) => this.legOf(side, sketch.feet[side])),
    };
  }

  private headroom(frame: Pick<Frame, 'hips' | 'pelvis' | 'legs'>, side: Side): number {
    const offset = vec3.sub(frame.legs[side].target, this.figure.hipAt(frame, side));
    return headroom(this.figure.poser.legs[side].lengths, offset, this.knee);
  }

  /** Brings the hips as near to a height as the legs reach. */
  private carry(frame: Frame, height: number): void {
    const isGrounded = SIDES.some((side) => frame.legs[side].planted);
    const rises = isGrounded ? SIDES.map((side) => this.headroom(frame, side)) : [];
    const softLeast = (a: number, b: number): number =>
      (a + b - Math.hypot(a - b, HANDOVER * this.figure.legLength)) / 2;
    frame.hips = vec3.addScaled(frame.hips, vec3.Y, rises.reduce(softLeast, height - frame.hips[1]));
  }

  /** Plants each of a foot's contacts, and lets the swings between them follow. */
  private plant(take: Take, side: Side, keepsEnds: boolean): void {
    const { frames } = take;
    const before = new Map(frames.map((frame) => [frame, frame.legs[side].target]));
    for (const [first, last] of runsOf(frames, side, true)) {
      const end = first === 0 ? 0 : last === frames.length - 1 ? last - first : undefined;
      plantFoot(this.figure, frames.slice(first, last + 1), side, vec3.ZERO, keepsEnds ? end : undefined);
    }
    const movedAt = (key: number): Vec3 | undefined =>
      frames[key] && vec3.sub(frames[key].legs[side].target, before.get(frames[key]) ?? vec3.ZERO);
    for (const [first, last] of runsOf(frames, side, false)) {
      const [from, to] = [movedAt(first - 1), movedAt(last + 1)];
      for (let key = first; key <= last; key++) {
        const moved = vec3.lerp(
          from ?? to ?? vec3.ZERO,
          to ?? from ?? vec3.ZERO,
          (key - first + 1) / (last - first + 2),
        );
        frames[key].legs[side].target = vec3.add(frames[key].legs[side].target, moved);
      }
    }
  }
}
