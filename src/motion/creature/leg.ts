// One leg of a creature: what form it has, and how it gets its foot to a place.
import type { Quat } from '../../math/quat.js';
import * as quat from '../../math/quat.js';
import { DEGREE, sum } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { chainOf, type Limb } from '../../model/body.js';
import type { Placement, RestFrames } from '../../model/placement.js';
import { childrenOf, NO_BONE } from '../../model/skeleton.js';
import type { Skinner } from '../../model/skinning.js';
import { lowestOf } from '../planting.js';
import { Accordion, yawBetween } from './accordion.js';
import type { Foot } from './posture.js';

/** Under the body, out to the side as a lizard's, in a Z as a rabbit's, or standing on its tip as an insect's. */
export type LegForm = 'erect' | 'sprawled' | 'folded' | 'jointed';

/** Which way the knee and the hock of an erect leg fold. A foreleg's wrist stays locked under load. */
const ERECT_HINGES: Record<'fore' | 'hind', Vec3[]> = {
  fore: [[-1, 0, 0], vec3.ZERO],
  hind: [vec3.X, [-0.9, 0, 0]],
};
const CURLS: Record<'fore' | 'hind', Vec3> = { fore: [75 * DEGREE, 0, 0], hind: [-18 * DEGREE, 0, 0] };
/** A shoulder blade takes this share of its leg's swing. */
const BLADE_SHARE = 0.6;
/**
 * A leg sprawls if its foot is out to the side by this share of its height, and is folded if it spans under this of its
 * length.
 */
const SPRAWL = 0.6;
const FOLDED = 0.55;
/** A leg that stands out to the side steps from this share of its reach. */
const GATHERED = 0.8;
/** A joint that is straighter than this does not show which way it folds. */
const PLAIN_BEND = 20 * DEGREE;

/** Each joint folds further the way that it is bent, and the most bent folds the most. */
function modelledHinges(bones: readonly Vec3[]): Vec3[] {
  const bends = bones.slice(1).map((bone, at) => vec3.angle(bones[at], bone));
  const downwards = vec3.normalize(vec3.cross(vec3.Y, bones.reduce(vec3.add)));
  return bends.map((bend, at) =>
    bend > PLAIN_BEND
      ? vec3.scale(vec3.normalize(vec3.cross(bones[at], bones[at + 1])), bend / Math.max(...bends))
      : vec3.scale(downwards, bend / Math.max(...bends)),
  );
}

export class Leg {
  readonly form: LegForm;
  /** At rest: hip, knee, hock, ball and toe. */
  readonly joints: Vec3[];
  /** From the hip to the ball, along the bones. */
  readonly length: number;
  /** How far above the floor its sole is modelled. */
  readonly gap: number;
  private readonly bones: number[];
  /** The bone of the trunk that it hangs from. */
  private readonly carrier: number;
  private readonly toBall: Accordion;
  private readonly toHock: Accordion;

  /** `sole` poses the skin of its foot, and `heel` is the lowest of the skin from its hock down. */
  constructor(
    private readonly rest: RestFrames,
    readonly limb: Limb,
    readonly sole: Skinner,
    private readonly heel: number,
    readonly isFore: boolean,
    isOneOfMany: boolean,
  ) {
    const { skeleton } = rest;
    this.bones = chainOf(skeleton, limb);
    this.joints = [...this.bones, childrenOf(skeleton, limb.end)[0]].map((bone) => rest.joints[bone]);
    this.carrier = skeleton.parents[limb.girdle === NO_BONE ? limb.upper : limb.girdle];
    const spans = this.joints.slice(1, -1).map((joint, at) => vec3.sub(joint, this.joints[at]));
    const span = spans.reduce(vec3.add);
    this.length = sum(spans.map(vec3.length));
    const lowest = lowestOf(sole.deform(skeleton.rest).positions);
    this.gap = Number.isFinite(lowest) ? lowest : 0;
    const isSprawled = isFore ? limb.girdle === NO_BONE : Math.abs(span[0]) > -SPRAWL * span[1];
    const standing = isSprawled ? 'sprawled' : 'erect';
    this.form = isOneOfMany ? 'jointed' : !isFore && vec3.length(span) < FOLDED * this.length ? 'folded' : standing;
    const hinges = this.form === 'erect' ? ERECT_HINGES[isFore ? 'fore' : 'hind'] : modelledHinges(spans);
    this.toBall = new Accordion(spans, hinges);
    this.toHock = new Accordion(spans.slice(0, 2), [vec3.normalize(hinges[0])]);
  }

  /** Where its toe stands at rest. */
  get home(): Vec3 {
    return vec3.addScaled(this.joints[4], vec3.Y, -this.gap);
  }

  /** Whether it stands out to the side, and steps by turning about the upright. */
  get swivels(): boolean {
    return this.form === 'sprawled' || this.form === 'jointed';
  }

  /** The move of its foot towards its hip that leaves a leg which is modelled stretched out some room to step. */
  get gathering(): Vec3 {
    const span = vec3.sub(this.joints[3], this.joints[0]);
    const excess = this.swivels ? Math.max(0, vec3.length(span) - GATHERED * this.toBall.longest) : 0;
    return vec3.scale(vec3.normalize(vec3.reject(span, vec3.Y)), -excess);
  }

  /** How far the hip must sink, or come nearer, for the foot to be reached; negative if it need not. */
  shortfall(placement: Placement, foot: Foot): number {
    const { ball } = this.aim(placement, foot);
    const [x, y, z] = vec3.sub(placement.positionOf(this.limb.upper), ball);
    const [longest, level] = [this.toBall.longest, Math.hypot(x, z)];
    if (this.swivels) return Math.hypot(level, y) - longest;
    return y - (level < longest ? Math.sqrt(longest ** 2 - level ** 2) : longest - level);
  }

  /** Turns the leg's bones, in a placement of the trunk. */
  place(placement: Placement, foot: Foot): void {
    const { ball, turn } = this.aim(placement, foot);
    const [upper, , ankle, end] = this.bones;
    const [hip, frame] = [placement.positionOf(upper), placement.turnOf(this.carrier)];
    const solve = (chain: Accordion, goal: Vec3, curl?: Vec3): void => {
      const turns = chain.reach(quat.rotate(quat.invert(frame), vec3.sub(goal, hip)), this.swivels, curl);
      for (const [at, own] of turns.entries()) placement.turn(this.bones[at], quat.multiply(frame, own));
    };
    solve(
      this.toBall,
      ball,
      this.form === 'erect' ? vec3.scale(CURLS[this.isFore ? 'fore' : 'hind'], foot.curl) : undefined,
    );
    const hock = placement.positionOf(ankle);
    // A heel that lies on the floor cannot sink with the rest of the Z.
    const sunk = this.form === 'folded' ? this.joints[2][1] - this.heel - hock[1] : 0;
    if (sunk > 0) {
      const [from, to] = [vec3.sub(hock, ball), vec3.sub(vec3.addScaled(hock, vec3.Y, sunk), ball)];
      const raising = quat.between(from, to);
      const raised = quat.multiply(raising, placement.turnOf(ankle));
      solve(this.toHock, vec3.add(ball, quat.rotate(raising, from)));
      placement.turn(ankle, raised);
    }
    placement.turn(end, turn);
  }

  private aim(placement: Placement, { offset, pitch, yaw, carried }: Foot): { ball: Vec3; turn: Quat } {
    const { girdle, upper } = this.limb;
    const [hip, , , ball, toe] = this.joints;
    const trunk = placement.turnOf(this.carrier);
    const goal = vec3.lerp(vec3.add(this.home, offset), placement.carry(this.carrier, vec3.add(toe, offset)), carried);
    if (girdle !== NO_BONE) {
      const lean = ([, y, z]: Vec3): number => Math.atan2(-z, Math.max(-y, this.length / 2));
      const seen = quat.rotate(quat.invert(trunk), vec3.sub(goal, placement.positionOf(girdle)));
      const swing = BLADE_SHARE * (lean(seen) - lean(vec3.sub(toe, this.rest.joints[girdle])));
      placement.turn(girdle, quat.multiply(trunk, quat.fromAxisAngle(vec3.X, swing)));
    }
    const frame = quat.slerp(quat.IDENTITY, trunk, carried);
    const reaching = quat.rotate(quat.invert(frame), vec3.sub(goal, placement.positionOf(upper)));
    const own =
      this.form === 'jointed'
        ? quat.fromAxisAngle(vec3.Y, yawBetween(vec3.sub(toe, hip), reaching))
        : quat.multiply(quat.fromAxisAngle(vec3.Y, yaw), quat.fromAxisAngle(vec3.X, pitch));
    const turn = quat.multiply(frame, own);
    return { ball: vec3.add(goal, quat.rotate(turn, vec3.sub(ball, toe))), turn };
  }
}
