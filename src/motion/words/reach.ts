// Solves a hand's goal on one body in one pose: as near as the arm gets without entering the body or the floor, or
// straining the wrist.
import { bendAtSpan, type ChainDirections } from '../../math/ik.js';
import type { Quat } from '../../math/quat.js';
import * as quat from '../../math/quat.js';
import { clamp, DEGREE } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { chestOf, type Side, sideSign } from '../../model/body.js';
import { handTurn } from '../../model/hand.js';
import type { Placement } from '../../model/placement.js';
import { type ArmShape, boneTurn, girdleShare } from '../../model/poser.js';
import { NO_BONE } from '../../model/skeleton.js';
import type { Figure } from '../figure.js';
import type { Frame } from '../frame.js';
import type { Bulk } from '../retarget/bulk.js';
import { deepestIn, type PlacedObstacle, placeObstacles } from '../retarget/obstacles.js';
import { ARM, aimNumbers, chainOfNumbers, handOfNumbers, wristNumbers } from './arm-numbers.js';
import type { HandGoal } from './beats.js';
import { SHAPE_ENDS } from './hand-shapes.js';
import type { Landmarks } from './landmarks.js';

export interface Reached {
  /** The arm's numbers, up to its digits. */
  numbers: number[];
  /** Metres between the hand and its goal. */
  miss: number;
}

/** What a goal is solved on. */
export interface Reacher {
  figure: Figure;
  bulk: Bulk;
  landmarks: Landmarks;
}

/** How far a wrist goes each way. */
const WRIST = { roll: 105 * DEGREE, flex: 68 * DEGREE, tilt: 28 * DEGREE };
const STRAIGHTEST_ELBOW = 7 * DEGREE;
const USUAL_ELBOW: Vec3 = [0.45, -1, -0.35];
/**
 * The cost of a squared arm length of miss is 1. These are for one of overlap, and for a squared radian of the rest.
 */
const COSTS = { overlap: 14, swivel: 0.012, strain: 0.012 };
/** In arm lengths. */
const NEAR_MISS = 0.12;
/** Radians: the search's first step and its last. */
const STEPS = { first: 0.24, last: 0.004 };
/** The shares of a goal's way forward that are tried, and the share of an arm that it may take. */
const FORWARD_SHARES = [1, 0.85, 0.7, 0.55, 0.4];
const EASY_REACH = 0.92;
/** The middle of a palm, as a share of the hand's length. */
const PALM = 0.42;
/** Flesh and cloth give way by this share of the height. */
const PRESS = 0.003;

/** The square of a small miss, and in proportion to a large one: a goal far out of reach drags no arm into the body. */
function missCost(miss: number): number {
  return 2 * NEAR_MISS * (Math.hypot(miss, NEAR_MISS) - NEAR_MISS);
}

/** Moves one number at a time for as long as that helps, in ever finer steps. */
function descend(start: readonly number[], costOf: (numbers: number[]) => number): number[] {
  let [best, least] = [[...start], costOf([...start])];
  for (let step = STEPS.first; step > STEPS.last; ) {
    const before = least;
    for (const at of start.keys()) {
      for (const change of [step, -step]) {
        const tried = best.with(at, best[at] + change);
        const cost = costOf(tried);
        if (cost >= least) continue;
        [best, least] = [tried, cost];
        break;
      }
    }
    if (least === before) step /= 2;
  }
  return best;
}

/** One goal in one frame. Everything is worked out in the chest's axes, from the origin of model space. */
class Attempt {
  private readonly shape: ArmShape;
  private readonly length: number;
  private readonly placement: Placement;
  private readonly obstacles: PlacedObstacle[];
  private readonly chest: Quat;
  /** From the goal's own axes into the chest's. */
  private readonly axes: Quat;
  /** The landmark, or undefined for a goal that goes with the shoulder. */
  private readonly anchor?: Vec3;
  private readonly offset: Vec3;
  /** The part that touches, in a hand along +Y with its palm to +Z. */
  private readonly contact: Vec3;
  /** A ball round the ends of the fingers, in that hand too. The bulk knows only a flat one. */
  private readonly fingers: { centre: Vec3; radius: number };

  constructor(
    private readonly reacher: Reacher,
    frame: Frame,
    facing: Quat,
    private readonly side: Side,
    private readonly goal: HandGoal,
  ) {
    const { figure, bulk, landmarks } = reacher;
    const { at, touch = 'wrist', shape = 'relaxed' } = goal;
    this.shape = figure.poser.arms[side];
    this.length = this.shape.lengths.upper + this.shape.lengths.lower;
    this.placement = figure.poser.place({ ...frame, arms: {} });
    this.obstacles = placeObstacles(bulk, this.placement);
    this.chest = this.placement.turnOf(chestOf(figure.character.body));
    const inward = quat.invert(this.chest);
    if (at === 'shoulder' || at === 'room' || at === 'floor') {
      const [x, , z] = this.placement.positionOf(this.shape.limb.upper);
      this.axes = at === 'shoulder' ? quat.IDENTITY : quat.multiply(inward, facing);
      if (at === 'floor') this.anchor = quat.rotate(inward, [x, 0, z]);
    } else {
      const { bone, point } = landmarks.spot(at, side);
      this.axes = quat.multiply(inward, this.placement.turnOf(bone));
      this.anchor = quat.rotate(inward, this.placement.carry(bone, point));
    }
    const { length, depth } = landmarks.hands[side];
    const { along, out, radius } = SHAPE_ENDS[shape];
    this.fingers = { centre: [0, along * length, out * length], radius: radius * length };
    const contacts = {
      wrist: vec3.ZERO,
      palm: [0, PALM * length, depth],
      fingertips: [0, (along + radius) * length, out * length],
    } as const;
    this.contact = contacts[touch];
    this.offset = this.offsetInReach();
  }

  /** What a goal has ahead of a landmark is given up first, so that short arms still bring their hands together. */
  private offsetInReach(): Vec3 {
    const [out, up, forward] = this.goal.offset ?? vec3.ZERO;
    const [{ anchor }, shoulder] = [this, this.shoulderFor(this.shape.directions.upper)];
    const shares = anchor && forward > 0 ? FORWARD_SHARES : [1];
    const offsets = shares.map((share) => vec3.scale(this.vectorOf([out, up, share * forward]), this.length));
    const isInReach = (offset: Vec3): boolean =>
      vec3.distance(vec3.add(anchor ?? shoulder, offset), shoulder) < EASY_REACH * (this.length + this.contact[1]);
    return offsets.find(isInReach) ?? offsets[offsets.length - 1];
  }

  solve(): Reached {
    const { figure } = this.reacher;
    const shoulder = this.shoulderFor(this.shape.directions.upper);
    const fingers = this.vectorOf(this.goal.fingers ?? vec3.ZERO);
    const toGoal = vec3.sub(this.targetFrom(shoulder), shoulder);
    const toWrist = vec3.addScaled(toGoal, vec3.normalize(fingers), -this.contact[1]);
    const held = (bend: number): number => clamp(bend, STRAIGHTEST_ELBOW, figure.limits.elbow);
    const first = [
      ...aimNumbers(this.side, toWrist, this.vectorOf(this.goal.elbow ?? USUAL_ELBOW)),
      held(bendAtSpan(this.shape.lengths, vec3.length(toWrist))),
    ];
    const best = descend(first, (numbers) =>
      held(numbers[ARM.bend]) === numbers[ARM.bend]
        ? this.measure(numbers).cost + COSTS.swivel * (numbers[ARM.swivel] - first[ARM.swivel]) ** 2
        : Infinity,
    );
    const { wrist, miss } = this.measure(best);
    return { numbers: [...best, (this.goal.shrug ?? 0) * DEGREE, ...wrist], miss };
  }

  private vectorOf([out, up, forward]: Vec3): Vec3 {
    return quat.rotate(this.axes, [sideSign(this.side) * out, up, forward]);
  }

  private targetFrom(shoulder: Vec3): Vec3 {
    return vec3.add(this.anchor ?? shoulder, this.offset);
  }

  /** The shoulder goes with the collarbone, which takes a share of the arm's movement. */
  private shoulderFor(upper: Vec3): Vec3 {
    const { limb, directions } = this.shape;
    const { joints } = this.reacher.figure.poser.rest;
    const seen = (bone: number): Vec3 => quat.rotate(quat.invert(this.chest), this.placement.positionOf(bone));
    if (limb.girdle === NO_BONE) return seen(limb.upper);
    const turn = girdleShare(this.side, directions.upper, upper, (this.goal.shrug ?? 0) * DEGREE);
    return vec3.add(seen(limb.girdle), quat.rotate(turn, vec3.sub(joints[limb.upper], joints[limb.girdle])));
  }

  /** The wrist's numbers within their limits, and by how much they were cut, squared. */
  private wristFor(chain: ChainDirections): { wrist: number[]; strain: number } {
    const { fingers, palm } = this.goal;
    const along = fingers ? this.vectorOf(fingers) : chain.lower;
    const facing = palm ? this.vectorOf(palm) : vec3.scale(chain.hinge, sideSign(this.side));
    const wanted = wristNumbers(chain, this.side, quat.aiming(vec3.normalize(along), facing));
    const wrist = [WRIST.roll, WRIST.flex, WRIST.tilt].map((most, at) => clamp(wanted[at], -most, most));
    return { wrist, strain: wanted.reduce((total, angle, at) => total + (angle - wrist[at]) ** 2, 0) };
  }

  private measure(numbers: readonly number[]): { cost: number; miss: number; wrist: number[] } {
    const { figure, bulk } = this.reacher;
    const { limb, lengths, directions } = this.shape;
    const chain = chainOfNumbers(this.shape, numbers);
    const shoulder = this.shoulderFor(chain.upper);
    const elbow = vec3.addScaled(shoulder, chain.upper, lengths.upper);
    const end = vec3.addScaled(elbow, chain.lower, lengths.lower);
    const { wrist, strain } = this.wristFor(chain);
    const hand = handOfNumbers(chain, this.side, wrist);
    const miss = vec3.distance(vec3.add(end, quat.rotate(hand, this.contact)), this.targetFrom(shoulder));
    const turns = [boneTurn(directions, chain, 'lower'), quat.multiply(hand, quat.invert(handTurn(this.shape.hand)))];
    const overlapAt = (centre: Vec3, radius: number): number => {
      const point = quat.rotate(this.chest, centre);
      const depth = deepestIn(this.obstacles, point, radius)?.depth ?? 0;
      return Math.max(0, depth - PRESS * figure.height, radius - point[1]) ** 2;
    };
    let overlap = overlapAt(vec3.add(end, quat.rotate(hand, this.fingers.centre)), this.fingers.radius);
    for (const { bone, centre, radius } of bulk.arms[this.side]) {
      const [joint, turn] = bone === limb.end ? [end, turns[1]] : [elbow, turns[0]];
      const placed = vec3.add(joint, quat.rotate(turn, vec3.sub(centre, figure.poser.rest.joints[bone])));
      overlap += overlapAt(placed, radius);
    }
    return {
      cost: missCost(miss / this.length) + (COSTS.overlap * overlap) / this.length ** 2 + COSTS.strain * strain,
      miss,
      wrist,
    };
  }
}

/** `facing` is the turn of the room's axes: the way that the body set out to face. */
export function reachGoal(reacher: Reacher, frame: Frame, facing: Quat, side: Side, goal: HandGoal): Reached {
  return new Attempt(reacher, frame, facing, side, goal).solve();
}
