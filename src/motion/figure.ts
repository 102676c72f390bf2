import { boundsOf } from '../math/bounds.js';
import * as quat from '../math/quat.js';
import { DEGREE, lerp, range, smoothstep } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { bySide, SIDES, type Side, sideSign } from '../model/body.js';
import type { Character } from '../model/character.js';
import { InputError } from '../model/errors.js';
import { vertexCount } from '../model/mesh.js';
import { Poser } from '../model/poser.js';
import { isUnder, NO_BONE } from '../model/skeleton.js';
import { ownerOf } from '../model/skin.js';
import { Skinner, skinnerOfSome } from '../model/skinning.js';
import { type Frame, turnOf } from './frame.js';
import { type Limits, measureLimits } from './limits.js';
import { Touch } from './touch.js';

/** Skin of the shin that lies within this share of body height of the foot's own counts as shoe: a heel, a cuff. */
const SHOE_MARGIN = 0.04;
/** How far a person's shoe reaches ahead of the ankle, in leg lengths. */
const USUAL_TOE_REACH = 0.3;
/** Between these shares of that way, a toe bone begins to serve as the ball of the foot. */
const BALL = { from: 0.2, to: 0.45 };
/** From a person's hips to the crown, in leg lengths, and how steeply a taller body gives up its lean. */
const USUAL_TRUNK = 1.1;
const LEAN_POWER = 0.6;
/** The gap kept between the two legs, as a share of body height. */
export const LEG_GAP = 0.008;
/** Thighs may touch above this share of the way from hip to ankle. */
export const THIGHS_TOUCH = 0.45;
/** A living knee stops short of straight, where the least change of reach would snap it. */
const STRAIGHTEST_KNEE = 6 * DEGREE;
/** A bend in the rest pose may be the leg's or only the bones', so this share of it is never straightened. */
const KEPT_BEND = 0.4;

/** What motion needs to know of one character, measured once. Lengths are in metres. */
export class Figure {
  readonly poser: Poser;
  readonly height: number;
  /** From hip to ankle along the bones. */
  readonly legLength: number;
  /** From the midline to a hip joint. */
  readonly halfHips: number;
  /** 1 for a person's foot, and less for one that is longer for its leg. */
  readonly footLikeness: number;
  /** 1 for a person's build, and less for a top-heavy one, which would topple if it leant as far. */
  readonly leanShare: number;
  /** The least bend that a knee is given, in radians. */
  readonly straightestKnee: number;
  /** Poses the positions of the whole mesh. */
  readonly skinner: Skinner;
  readonly touch: Touch;
  readonly limits: Limits;
  /** From an ankle to the tip of its shoe. */
  private readonly toeReach: number;
  private readonly shoes: Record<Side, { vertices: number[]; skinner: Skinner }>;

  constructor(readonly character: Character) {
    const { mesh, rig, body } = character;
    this.poser = new Poser(rig.skeleton, body);
    this.skinner = new Skinner({ positions: mesh.positions }, rig.skin, rig.skeleton);
    this.height = boundsOf(mesh.positions).max[1];
    this.shoes = bySide((side) => {
      const vertices = this.findShoe(side);
      return { vertices, skinner: this.skinnerOf(vertices) };
    });
    const legs = SIDES.map((side) => this.poser.legs[side]);
    this.legLength = Math.min(...legs.map(({ lengths }) => lengths.upper + lengths.lower));
    this.halfHips = Math.abs(this.poser.rest.joints[legs[0].limb.upper][0] - this.poser.hips[0]);
    this.toeReach = SIDES.flatMap((side) => this.flatShoe(side)).reduce((most, point) => Math.max(most, point[2]), 0);
    this.footLikeness = Math.min(1, (USUAL_TOE_REACH * this.legLength) / this.toeReach);
    this.leanShare = Math.min(1, (USUAL_TRUNK * this.legLength) / (this.height - this.poser.hips[1])) ** LEAN_POWER;
    const restBends = legs.map(({ directions }) => vec3.angle(directions.upper, directions.lower));
    this.straightestKnee = Math.max(STRAIGHTEST_KNEE, KEPT_BEND * Math.min(...restBends));
    this.touch = new Touch(this);
    this.limits = measureLimits(this.touch);
  }

  /** The vertices whose heaviest bone is one of `bones` or hangs below one. */
  verticesUnder(...bones: number[]): number[] {
    const { mesh, rig } = this.character;
    const under = rig.skeleton.names.map((_, bone) => bones.some((top) => isUnder(rig.skeleton, bone, top)));
    return range(vertexCount(mesh)).filter((vertex) => under[ownerOf(rig.skin, vertex)]);
  }

  /** The faces all of whose corners are among some vertices. */
  facesOf(vertices: readonly number[]): Uint32Array {
    const { mesh } = this.character;
    const isIn = new Uint8Array(vertexCount(mesh));
    for (const vertex of vertices) isIn[vertex] = 1;
    const isKept = (first: number): number =>
      isIn[mesh.indices[first]] & isIn[mesh.indices[first + 1]] & isIn[mesh.indices[first + 2]];
    return mesh.indices.filter((_, corner) => isKept(corner - (corner % 3)));
  }

  restAnkle(side: Side): Vec3 {
    return this.poser.rest.joints[this.poser.legs[side].limb.end];
  }

  /**
   * How far ahead of its ankle a foot rolls over, and how much of a bend its toes take. A toe bone that starts under the
   * ankle would hold the whole sole flat, so such a foot stays stiff and rolls over its tip.
   */
  ballOf(side: Side): { ahead: number; toeShare: number } {
    const { toe } = this.poser.legs[side].limb;
    const joint = toe === NO_BONE ? 0 : this.poser.rest.joints[toe][2] - this.restAnkle(side)[2];
    const toeShare = smoothstep(BALL.from * this.toeReach, BALL.to * this.toeReach, joint);
    return { ahead: lerp(this.toeReach, joint, toeShare), toeShare };
  }

  hipAt({ hips, pelvis }: Pick<Frame, 'hips' | 'pelvis'>, side: Side): Vec3 {
    const { rest, legs } = this.poser;
    return vec3.add(hips, quat.rotate(pelvis, vec3.sub(rest.joints[legs[side].limb.upper], this.poser.hips)));
  }

  /** Every vertex of a shoe in a frame, skinned under its own weights, as packed offsets from the ankle, perhaps in an earlier result. */
  shoeAt(
    { hips, pelvis, legs }: Pick<Frame, 'hips' | 'pelvis' | 'legs'>,
    side: Side,
    into?: Float32Array,
  ): Float32Array {
    const placement = this.poser.place({ hips, pelvis, legs });
    const ankle = placement.positionOf(this.poser.legs[side].limb.end);
    const shoe = this.shoes[side].skinner.positionsIn(placement, ankle);
    into?.set(shoe);
    return into ?? shoe.slice();
  }

  /** The least distance of the ankles from the midline at which shoes, shins and knees pass each other. */
  narrowestStance(toeOut: number): number {
    const needs = SIDES.map((side) => {
      const turn = turnOf(sideSign(side) * toeOut, 0, 0);
      const inward = this.flatShoe(side).map((point) => -sideSign(side) * quat.rotate(turn, point)[0]);
      return Math.max(inward.reduce((a, b) => Math.max(a, b)) + (LEG_GAP * this.height) / 2, this.narrowestLeg(side));
    });
    return Math.max(...needs);
  }

  /** Never wider than the leg is modelled: what meets the midline at rest is a skirt, and no stance would part it. */
  private narrowestLeg(side: Side): number {
    const { hips, legs } = this.poser;
    const ankle = this.restAnkle(side);
    const outward = (point: Vec3): number => sideSign(side) * (point[0] - hips[0]);
    let shift = -outward(ankle);
    for (const vertex of this.verticesUnder(legs[side].limb.upper)) {
      const point = vec3.read(this.character.mesh.positions, vertex);
      const down = (hips[1] - point[1]) / (hips[1] - ankle[1]);
      if (down > THIGHS_TOUCH && down < 1)
        shift = Math.max(shift, ((LEG_GAP * this.height) / 2 - outward(point)) / down);
    }
    return outward(ankle) + Math.min(0, shift);
  }

  /** The shoe at rest as offsets from its ankle, turned to point along +Z. */
  private flatShoe(side: Side): Vec3[] {
    const straighten = quat.invert(this.poser.legs[side].heading);
    return this.shoes[side].vertices.map((vertex) =>
      quat.rotate(straighten, vec3.sub(vec3.read(this.character.mesh.positions, vertex), this.restAnkle(side))),
    );
  }

  private findShoe(side: Side): number[] {
    const { positions } = this.character.mesh;
    const { lower, end } = this.poser.legs[side].limb;
    const foot = this.verticesUnder(end).flatMap((vertex) => vec3.read(positions, vertex));
    if (foot.length === 0)
      throw new InputError(
        `no skin follows the ${side} foot, so it cannot be planted: weight the shoe to the foot bone`,
      );
    const { min, max } = boundsOf(foot);
    const margin = SHOE_MARGIN * this.height;
    return this.verticesUnder(lower, end).filter((vertex) =>
      vec3.read(positions, vertex).every((value, axis) => value > min[axis] - margin && value < max[axis] + margin),
    );
  }

  /** Poses only some vertices, in the order given. */
  skinnerOf(vertices: readonly number[]): Skinner {
    return skinnerOfSome(this.character.mesh, this.character.rig, vertices);
  }
}
