// The jointed figure that is fitted to a video: a tree of links that the channels turn and stretch, with the body
// model's landmarks at its leaves. It hangs from the camera, so that a tilt of that is one more joint.
import type { Quat } from '../../math/quat.js';
import * as quat from '../../math/quat.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, type Side, sideSign } from '../../model/body.js';
import { BODY_POINTS } from '../../vision/body-landmarks.js';
import { LASTING_NAMES, type Lasting, type LastingName, lastingChannel, POSE } from './channels.js';

/** Where a body's joints lie in a T-pose with straight legs, in metres from between its hip joints. */
export interface Build {
  spine: [Vec3, Vec3, Vec3];
  neck: Vec3;
  head: Vec3;
  limbs: Record<Side, Record<'girdle' | 'shoulder' | 'elbow' | 'wrist' | 'hip' | 'knee' | 'ankle', Vec3>>;
  /** From the floor to an ankle. */
  ankleHeight: number;
}

/** An adult 1.72 m tall. Every performer is scaled to about this size. */
export const USUAL_BUILD: Build = {
  spine: [
    [0, 0.11, -0.01],
    [0, 0.21, -0.015],
    [0, 0.32, -0.02],
  ],
  neck: [0, 0.54, -0.025],
  head: [0, 0.64, -0.005],
  limbs: bySide((side) => {
    const at = (x: number, y: number, z = 0): Vec3 => [sideSign(side) * x, y, z];
    return {
      girdle: at(0.03, 0.48, -0.01),
      shoulder: at(0.175, 0.5, -0.015),
      elbow: at(0.445, 0.5, -0.015),
      wrist: at(0.695, 0.5, -0.015),
      hip: at(0.095, 0),
      knee: at(0.095, -0.415),
      ankle: at(0.095, -0.825),
    };
  }),
  ankleHeight: 0.08,
};

/** From the ankles to the shoulders. */
export function statureOf({ limbs: { left } }: Build): number {
  return left.shoulder[1] - left.ankle[1];
}

/** A channel, and the vector that one unit of it turns about or shifts by. */
export interface Drive {
  channel: number;
  vector: Vec3;
}

interface Link {
  parent: number;
  offset: Vec3;
  turns: Drive[];
  stretches: Drive[];
}

/** A link in one pose, in the camera's axes from the hips. Its drives are in those axes too. */
export interface PlacedLink {
  parent: number;
  position: Vec3;
  turn: Quat;
  turns: Drive[];
  stretches: Drive[];
}

type Stretches = Partial<Record<LastingName, Vec3>>;
type Turns = [channel: number, axis: Vec3][];

export const NO_LINK = -1;
const DOWN: Vec3 = [0, -1, 0];
/** The shares of a longer trunk that go to each of the spine's links, and then to what the chest carries. */
const TRUNK_SHARES = { spine: 0.2, top: 0.4 };
/** From the head's joint, for the left side. */
const FACE: Record<'nose' | 'eye' | 'ear' | 'mouth', Vec3> = {
  nose: [0, 0.025, 0.11],
  eye: [0.033, 0.058, 0.088],
  ear: [0.075, 0.04, 0.005],
  mouth: [0.025, -0.012, 0.095],
};
/** From an ankle: where the network puts the heel and the toes, and where the sole bears weight. */
const FOOT = { heelMark: [0, -0.045, -0.04], toeMark: [0, -0.065, 0.14], heel: -0.04, ball: 0.13 } as const;

/** How a turn about a rotation vector changes when `axis` is added to the vector: the left Jacobian of SO(3). */
function turnRate(vector: Vec3, axis: Vec3): Vec3 {
  const angle = vec3.length(vector);
  if (angle < 1e-6) return axis;
  const once = vec3.cross(vector, axis);
  const swept = vec3.addScaled(axis, once, (1 - Math.cos(angle)) / angle ** 2);
  return vec3.addScaled(swept, vec3.cross(vector, once), (angle - Math.sin(angle)) / angle ** 3);
}

export class LayFigure {
  /** The link whose axes are the room's: Y up, and Z level towards the camera. */
  readonly room: number;
  readonly pelvis: number;
  readonly spine: number[] = [];
  readonly neck: number;
  readonly head: number;
  readonly arms: Record<Side, Record<'girdle' | 'upper' | 'lower' | 'end', number>>;
  readonly legs: Record<Side, Record<'upper' | 'lower' | 'end' | 'heel' | 'ball', number>>;
  /** The link for each landmark that is used, by its index in `BODY_POINTS`. */
  readonly marks = new Map<number, number>();
  private readonly links: Link[] = [];
  /** Where each link lies in the T-pose. */
  private readonly joints: Vec3[] = [];

  constructor(readonly build: Build) {
    const rolled = this.link(NO_LINK, vec3.ZERO, [[lastingChannel('roll'), vec3.Z]]);
    this.room = this.link(rolled, vec3.ZERO, [[lastingChannel('pitch'), vec3.X]]);
    const headed = this.link(this.room, vec3.ZERO, [[POSE.heading, vec3.Y]]);
    this.pelvis = this.link(headed, vec3.ZERO, [
      [POSE.pelvis.pitch, vec3.X],
      [POSE.pelvis.roll, vec3.Z],
    ]);
    const shared = ({ pitch, yaw, roll }: typeof POSE.spine, share: number): Turns => [
      [pitch, [share, 0, 0]],
      [yaw, [0, share, 0]],
      [roll, [0, 0, share]],
    ];
    for (const joint of build.spine)
      this.spine.push(
        this.link(this.spine.at(-1) ?? this.pelvis, joint, shared(POSE.spine, 1 / 3), {
          trunk: [0, TRUNK_SHARES.spine, 0],
        }),
      );
    this.neck = this.link(this.chest, build.neck, shared(POSE.head, 1 / 2), { trunk: [0, TRUNK_SHARES.top, 0] });
    this.head = this.link(this.neck, build.head, shared(POSE.head, 1 / 2));
    this.markFace();
    this.arms = bySide((side) => this.linkArm(side));
    this.legs = bySide((side) => this.linkLeg(side));
  }

  get chest(): number {
    return this.spine[this.spine.length - 1];
  }

  jointOf(link: number): Vec3 {
    return this.joints[link];
  }

  place(pose: ArrayLike<number>, lasting: Lasting): PlacedLink[] {
    const valueAt = (channel: number): number => pose[channel] ?? lasting[LASTING_NAMES[channel - pose.length]];
    const driven = (from: Vec3, drives: Drive[]): Vec3 =>
      drives.reduce((total, { channel, vector }) => vec3.addScaled(total, vector, valueAt(channel)), from);
    const placed: PlacedLink[] = [];
    for (const { parent, offset, turns, stretches } of this.links) {
      const { position, turn } = parent === NO_LINK ? { position: vec3.ZERO, turn: quat.IDENTITY } : placed[parent];
      const own = driven(vec3.ZERO, turns);
      placed.push({
        parent,
        position: vec3.add(position, quat.rotate(turn, driven(offset, stretches))),
        turn: turns.length ? quat.multiply(turn, quat.fromVector(own)) : turn,
        turns: turns.map(({ channel, vector }) => ({ channel, vector: quat.rotate(turn, turnRate(own, vector)) })),
        stretches: stretches.map(({ channel, vector }) => ({ channel, vector: quat.rotate(turn, vector) })),
      });
    }
    return placed;
  }

  private link(parent: number, joint: Vec3, turns: Turns = [], stretches: Stretches = {}): number {
    this.links.push({
      parent,
      offset: vec3.sub(joint, this.joints[parent] ?? vec3.ZERO),
      turns: turns.map(([channel, vector]) => ({ channel, vector })),
      stretches: LASTING_NAMES.flatMap((name) => {
        const vector = stretches[name];
        return vector ? [{ channel: lastingChannel(name), vector }] : [];
      }),
    });
    return this.joints.push(joint) - 1;
  }

  private mark(landmark: number, parent: number, point: Vec3, stretches: Stretches): void {
    this.marks.set(landmark, this.link(parent, point, [], stretches));
  }

  private markFace(): void {
    const mark = (landmark: number, [x, y, z]: Vec3, sign: number): void =>
      this.mark(landmark, this.head, vec3.add(this.build.head, [sign * x, y, z]), {
        faceUp: vec3.Y,
        faceAhead: vec3.Z,
      });
    mark(BODY_POINTS.nose, FACE.nose, 0);
    for (const part of ['eye', 'ear', 'mouth'] as const)
      bySide((side) => mark(BODY_POINTS[part][side], FACE[part], sideSign(side)));
  }

  private linkArm(side: Side): LayFigure['arms'][Side] {
    const [joints, channels, sign] = [this.build.limbs[side], POSE.arm[side], sideSign(side)];
    const [out, rising, forward]: Vec3[] = [
      [sign, 0, 0],
      [0, 0, sign],
      [0, -sign, 0],
    ];
    const swing = (up: number, ahead: number): Turns => [
      [up, rising],
      [ahead, forward],
    ];
    const girdle = this.link(this.chest, joints.girdle, swing(channels.shrug, channels.hunch), {
      trunk: [0, TRUNK_SHARES.top, 0],
    });
    // An arm's angles are counted from the chest, as near as a collarbone's small turn allows.
    const swung = this.link(girdle, joints.shoulder, swing(channels.rise, channels.forward), { shoulderWidth: out });
    const upper = this.link(swung, joints.shoulder, [[channels.twist, [-1, 0, 0]]]);
    const lower = this.link(upper, joints.elbow, [[channels.bend, forward]], { upperArm: out });
    const end = this.link(lower, joints.wrist, [], { forearm: out });
    this.mark(BODY_POINTS.shoulder[side], girdle, joints.shoulder, {
      shoulderWidth: out,
      shoulderMarkOut: out,
      shoulderMarkUp: vec3.Y,
    });
    this.mark(BODY_POINTS.elbow[side], upper, joints.elbow, { upperArm: out, elbowMark: out });
    this.mark(BODY_POINTS.wrist[side], end, joints.wrist, { wristMark: out });
    return { girdle, upper, lower, end };
  }

  private linkLeg(side: Side): LayFigure['legs'][Side] {
    const [joints, channels, sign] = [this.build.limbs[side], POSE.leg[side], sideSign(side)];
    const out: Vec3 = [sign, 0, 0];
    const swing: Turns = [
      [channels.forward, [-1, 0, 0]],
      [channels.spread, [0, 0, sign]],
    ];
    const ankle: Turns = [
      [channels.point, vec3.X],
      [channels.toeOut, [0, sign, 0]],
      [channels.edge, [0, 0, sign]],
    ];
    const swung = this.link(this.pelvis, joints.hip, swing, { hipWidth: out });
    const upper = this.link(swung, joints.hip, [[channels.twist, [0, sign, 0]]]);
    const lower = this.link(upper, joints.knee, [[channels.bend, vec3.X]], { thigh: DOWN });
    const end = this.link(lower, joints.ankle, ankle, { shin: DOWN });
    const [heel, ball] = [FOOT.heel, FOOT.ball].map((ahead) =>
      this.link(end, vec3.add(joints.ankle, [0, -this.build.ankleHeight, ahead])),
    );
    this.mark(BODY_POINTS.hip[side], this.pelvis, joints.hip, { hipWidth: out, hipMarkOut: out, hipMarkUp: vec3.Y });
    this.mark(BODY_POINTS.knee[side], upper, joints.knee, { thigh: DOWN, kneeMark: DOWN });
    this.mark(BODY_POINTS.ankle[side], lower, joints.ankle, { shin: DOWN, ankleMark: DOWN });
    this.mark(BODY_POINTS.heel[side], end, vec3.add(joints.ankle, FOOT.heelMark), { soleMark: DOWN });
    this.mark(BODY_POINTS.toe[side], end, vec3.add(joints.ankle, FOOT.toeMark), { soleMark: DOWN, toeMark: vec3.Z });
    return { upper, lower, end, heel, ball };
  }
}
