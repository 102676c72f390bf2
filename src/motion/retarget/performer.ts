// Whoever a recording is of, measured once: the roles of their bones, how they stand, and the way their joints bend.
import type { Recording } from '../../formats/motion/recording.js';
import { spanAlong } from '../../math/bounds.js';
import * as mat4 from '../../math/mat4.js';
import type { Quat } from '../../math/quat.js';
import * as quat from '../../math/quat.js';
import { clamp, DEGREE, median, quantile, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { type BodyMap, bySide, chestOf, type Limb, limbOf, type Side } from '../../model/body.js';
import { type Clip, carriedPose, samplePose } from '../../model/clip.js';
import { InputError } from '../../model/errors.js';
import { bendingBones, type DigitShape } from '../../model/hand.js';
import { type LimbShape, Poser } from '../../model/poser.js';
import { NO_BONE, type Pose, type Skeleton, skeletonFromBones } from '../../model/skeleton.js';
import { type RoleNames, roleNamesOf } from '../../rig/roles/named.js';
import { AXES, type Axis, nearestAxis } from '../../rig/stance/axes.js';
import { type Cast, castOf } from './cast.js';
import {
  bearingOf,
  directionsOf,
  hipsOf,
  legLengthOf,
  middleOf,
  moved,
  riseOf,
  type Sighting,
  sight,
} from './sighting.js';
import { isStance, leadOf, meanPose } from './standing-pose.js';
import { upAxisOf } from './up-axis.js';

export interface PerformerOptions {
  /** Overrides the roles that are found. */
  roleNames?: RoleNames;
  /** The recording's axis that points up. Found from the motion by default. */
  up?: Axis;
}

/** Where the performer's plain stance was found. */
export type StanceSource = 'rest pose' | 'first frame' | 'average pose';

/** How many poses of a recording are measured. */
const SAMPLES = 240;
/** A stance within this of an axis stands along it. */
const NEAR_AXIS = 15 * DEGREE;
/** A body within this of the vertical is on its feet. */
const UPRIGHT = 30 * DEGREE;
/** The share of the motion in which an ankle is lowest, and so its foot flat. */
const FLAT_SHARE = 0.2;
/** A sole that seems further than this from the stance's was never flat in the motion, as in a kneeling clip. */
const MOST_SOLE_TILT = 30 * DEGREE;
/** A hinge is known from the motion once it bends this far on average. Below that the stance has a say. */
const TELLING_BEND = 5 * DEGREE;
/** A stance can mislead by a quarter turn, as one with its palms forward does, and not by much more. */
const MOST_HINGE_ERROR = 120 * DEGREE;
/** A bone that never turns this far on the one that carries it was not captured. */
const UNCAPTURED = 0.5 * DEGREE;
/** A finger that never moves was still posed by someone if it is bent this far. */
const CURLED = 15 * DEGREE;
/** In leg lengths: a person's, and a toy's. */
const USUAL_ANKLE = 0.09;
const HIGHEST_ANKLE = 0.7;

function spreadPoses({ skeleton, clips }: Recording): Pose[] {
  const each = Math.ceil(SAMPLES / clips.length);
  return clips.flatMap((clip) =>
    range(each).map((at) => samplePose(skeleton, clip, (clip.duration * (at + 0.5)) / each)),
  );
}

function medianDirection(directions: readonly Vec3[]): Vec3 {
  return vec3.normalize(vec3.median(directions));
}

/** Everything is seen with Y up and in leg lengths, and each bone's turn is counted from a stance that faces +Z. */
export class Performer {
  readonly body: BodyMap;
  readonly roleNames: RoleNames;
  readonly up: Axis;
  readonly stanceSource: StanceSource;
  /** Measures the stance. */
  readonly poser: Poser;
  /** Whether the clips keep the floor, front and origin of the stance. */
  readonly isStaged: boolean;
  /** Whether they were posed by hand, so that nothing is dropped from them and no travel is read into them. */
  readonly isKeyed: boolean;
  /** When each foot is on the floor, if the recording says. */
  readonly planted: Recording['planted'];
  /** By the limb's upper bone: its hinge in the stance. */
  readonly hinges = new Map<number, Vec3>();
  /** The turns from a flat foot that points along +Z, and from a level head, to those of the stance. */
  readonly soles: Record<Side, Quat>;
  readonly gaze: Quat;
  /** Above the floor, when the foot is flat. */
  readonly ankleHeight: number;
  /** The digits and collarbones that were captured. The others are left to the character. */
  readonly digits: Record<Side, DigitShape[]>;
  readonly shrugs: Record<Side, boolean>;
  /** Some moments from all over the recording. */
  private readonly samples: Sighting[];
  private readonly cast: Cast;
  private readonly toUpright: Quat;
  private readonly unit: number;
  private readonly undoStance: Quat[];

  constructor(
    private readonly recording: Recording,
    options: PerformerOptions = {},
  ) {
    this.isKeyed = !!recording.isKeyed;
    this.planted = recording.planted;
    const poses = spreadPoses(recording);
    this.cast = castOf(recording, poses, options.roleNames);
    const { body } = this.cast;
    this.body = body;
    const raw = poses.map((pose) => this.sightRaw(pose));
    this.unit = median(raw.map((sighting) => legLengthOf(sighting, body)));
    if (!(this.unit > 0 && Number.isFinite(this.unit)))
      throw new InputError('its legs have no length; export it again with its offsets');

    const given = this.givenStance();
    const stanceUp = given && nearestAxis(riseOf(given.sighting, body));
    this.up = options.up ?? (this.isKeyed ? '+Y' : upAxisOf(raw, body, stanceUp ?? '+Y'));
    const stands = raw.map((sighting) => vec3.angle(riseOf(sighting, body), AXES[this.up]) < UPRIGHT);
    const standing = stands.includes(true) ? poses.filter((_, at) => stands[at]) : poses;
    const stance = given?.sighting ?? this.sightRaw(meanPose(standing));
    this.stanceSource = given?.source ?? 'average pose';
    this.isStaged = !!recording.isStaged && this.stanceSource === 'rest pose' && stanceUp === this.up;

    const bearing = bearingOf(stance, body, this.upOfStance(stance));
    this.toUpright = this.isStaged ? quat.invert(bearing) : quat.between(AXES[this.up], vec3.Y);
    const faced = moved(stance, quat.invert(bearing), vec3.ZERO, 1 / this.unit);
    this.undoStance = faced.turns.map(quat.invert);
    const skeleton = this.skeletonOf(faced);
    this.poser = new Poser(skeleton, body);
    this.roleNames = roleNamesOf(skeleton, body);

    this.samples = raw.map((sighting) => this.normalised(sighting));
    const upright = this.samples.filter((_, at) => stands[at]);
    for (const shape of [this.poser.arms, this.poser.legs].flatMap((pair) => Object.values(pair)))
      this.hinges.set(shape.limb.upper, this.measureHinge(shape));
    this.soles = bySide((side) => this.measureSole(limbOf(body, 'leg', side), upright));
    this.ankleHeight = this.measureAnkle(quat.rotate(bearing, vec3.Y));
    this.gaze = given ? quat.IDENTITY : quat.aiming(this.upSeenBy(body.head, upright), vec3.Z);
    const { arms } = this.poser;
    this.shrugs = bySide((side) => this.isCaptured(arms[side].limb.girdle, chestOf(body)));
    this.digits = bySide((side) => {
      const jointed = arms[side].hand.digits.filter((digit) => bendingBones(digit).length > 1);
      const isShaped = ({ name, bones, directions }: DigitShape): boolean =>
        bones.some((bone) => this.isCaptured(bone, arms[side].limb.end)) ||
        (name !== 'thumb' && vec3.angle(directions[0], directions[directions.length - 1]) > CURLED);
      return jointed.some(isShaped) ? jointed : [];
    });
  }

  get hasFingers(): boolean {
    return this.digits.left.length + this.digits.right.length > 0;
  }

  /** A moment of a clip. One that is stored in place with a stated travel is carried along it. */
  sightAt(clip: Clip, time: number): Sighting {
    const { skeleton } = this.recording;
    const pose = samplePose(skeleton, clip, time);
    const isCarried = !clip.rootMotion && (clip.travel !== undefined || clip.turn !== undefined);
    return this.normalised(this.sightRaw(isCarried ? carriedPose(skeleton, pose, clip, time) : pose));
  }

  /** The seconds of a T-pose or other stance that stands before a clip's motion. */
  leadOf(clip: Clip): number {
    if (this.isKeyed || this.planted) return 0;
    return leadOf(clip, this.body, (time) => this.sightRaw(samplePose(this.recording.skeleton, clip, time)));
  }

  private sightRaw(pose: Pose): Sighting {
    return sight(this.recording.skeleton, pose, this.cast.originals);
  }

  private normalised({ joints, turns }: Sighting): Sighting {
    return {
      joints: joints.map((joint) => vec3.scale(quat.rotate(this.toUpright, joint), 1 / this.unit)),
      turns: turns.map((turn, bone) => quat.multiply(quat.multiply(this.toUpright, turn), this.undoStance[bone])),
    };
  }

  /** A skin was modelled in its rest pose. Else a leading pose is best, as it was put there to mend the rest pose. */
  private givenStance(): { sighting: Sighting; source: StanceSource } | undefined {
    const { skeleton, skinned, clips } = this.recording;
    const rest = { sighting: this.sightRaw(skeleton.rest), source: 'rest pose' } as const;
    if (skinned || this.isKeyed) return rest;
    const led = clips.find((clip) => this.leadOf(clip) > 0);
    if (led) return { sighting: this.sightRaw(samplePose(skeleton, led, 0)), source: 'first frame' };
    return isStance(rest.sighting, this.body) ? rest : undefined;
  }

  private upOfStance(stance: Sighting): Vec3 {
    const { body } = this;
    if (this.stanceSource === 'average pose')
      return vec3.direction(hipsOf(stance, body), middleOf(stance, body, 'arm', 'upper'));
    const rise = riseOf(stance, body);
    return vec3.angle(rise, AXES[nearestAxis(rise)]) < NEAR_AXIS ? AXES[nearestAxis(rise)] : rise;
  }

  private skeletonOf({ joints, turns }: Sighting): Skeleton {
    const { names, parents } = this.cast.skeleton;
    return skeletonFromBones(
      names.map((name, bone) => ({ name, parent: parents[bone], world: mat4.compose(joints[bone], turns[bone]) })),
    );
  }

  private isCaptured(bone: number, carrier: number): boolean {
    return bone !== NO_BONE && this.samples.some(({ turns }) => quat.angle(turns[bone], turns[carrier]) > UNCAPTURED);
  }

  private measureHinge({ limb, directions }: LimbShape): Vec3 {
    const shown = this.samples.map((sample) =>
      quat.rotate(quat.invert(sample.turns[limb.upper]), vec3.cross(...directionsOf(sample, limb))),
    );
    // A joint that is pressed past straight bends the wrong way.
    const flexed = shown.map((axis) => (vec3.angle(axis, directions.hinge) < MOST_HINGE_ERROR ? axis : vec3.ZERO));
    return vec3.normalize(
      vec3.reject(vec3.addScaled(vec3.average(flexed), directions.hinge, TELLING_BEND), directions.upper),
    );
  }

  /** The direction in the stance that a bone mostly turns to the sky. */
  private upSeenBy(bone: number, samples: readonly Sighting[]): Vec3 {
    if (samples.length === 0) return vec3.Y;
    return medianDirection(samples.map(({ turns }) => quat.rotate(quat.invert(turns[bone]), vec3.Y)));
  }

  /** A skin shows it. A bare skeleton's is a person's, unless its toes lie lower. `up` is the recording's at rest. */
  private measureAnkle(up: Vec3): number {
    const { end, toe } = limbOf(this.body, 'leg', 'left');
    const { joints } = this.poser.rest;
    const { skinned } = this.recording;
    if (this.isKeyed) return clamp(joints[end][1], 0, HIGHEST_ANKLE);
    if (skinned)
      return clamp(joints[end][1] - spanAlong(skinned.surface.positions, up)[0] / this.unit, 0, HIGHEST_ANKLE);
    const toToes = toe === NO_BONE ? vec3.ZERO : vec3.sub(joints[toe], joints[end]);
    return Math.max(USUAL_ANKLE, -quat.rotate(quat.invert(this.soles.left), toToes)[1]);
  }

  /** A capture's feet are seldom flat in its stance, so the motion shows how they lie on the floor. */
  private measureSole({ upper, end, toe }: Limb, upright: readonly Sighting[]): Quat {
    const heights = upright.map(({ joints }) => joints[end][1]);
    const low = quantile(heights, FLAT_SHARE);
    const seen = this.upSeenBy(
      end,
      upright.filter((_, at) => heights[at] <= low),
    );
    const { joints } = this.poser.rest;
    // Spread legs roll their feet with them.
    const [x, y] = vec3.sub(joints[upper], joints[end]);
    const likely = vec3.normalize([x, y, 0]);
    const isTrusted = this.stanceSource === 'average pose' || vec3.angle(seen, likely) < MOST_SOLE_TILT;
    const up = this.isStaged ? vec3.Y : isTrusted ? seen : likely;
    return quat.aiming(up, toe === NO_BONE ? vec3.Z : vec3.sub(joints[toe], joints[end]));
  }
}
