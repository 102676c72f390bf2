// Keeps the arms out of the trunk, head, legs and floor in every frame, by the least and smoothest extra turns of each
// shoulder and elbow. Nothing else moves, so planted feet stay.
import { blur, byAxis } from '../../math/filter.js';
import { hingeAxis } from '../../math/ik.js';
import * as quat from '../../math/quat.js';
import { clamp, DEGREE } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, SIDES, type Side } from '../../model/body.js';
import type { Figure } from '../figure.js';
import type { Frame } from '../frame.js';
import type { Bulk } from './bulk.js';
import { bendArm, turnArm } from './clearance.js';
import { deepestIn, type Overlap, type PlacedObstacle, placeObstacles } from './obstacles.js';
import { RATE } from './sighting.js';

/** In frames, the blur on each pass's corrections. The broad ones take what a whole gesture needs. */
const BLURS = [0.15, 0.15, 0.1, 0.1, 0.07, 0.07, 0.05, 0.05, 0.04, 0.04].map((seconds) => seconds * RATE);
/** Blurring spreads a short correction thin, so each pass asks for this many times what it needs. */
const GAIN = 1.3;
/** An arm goes no farther than these in one pass, and in all. What is still inside then is caught in loose cloth. */
const MOST_STEP = 12 * DEGREE;
const MOST_TURN = 50 * DEGREE;
/** How willingly an elbow gives way, against a shoulder. */
const ELBOW_SHARE = 0.4;
/** Keeps a push that no turn can follow, along the arm itself, from turning it wildly. In arm lengths. */
const DAMPING = 0.15;
/** Flesh and cloth give way by this share of the height. */
const PRESS = 0.003;

/** One arm in one frame, before it is corrected. */
interface Reaching {
  shoulder: Vec3;
  elbow: Vec3;
  hinge: Vec3;
  centres: Vec3[];
}

/** A turn of the shoulder as a vector in the chest's space, and an extra bend, in radians. */
interface Correction {
  turn: Vec3;
  bend: number;
}

/** How deep an arm lies, and the further correction that would free it. */
interface Overstep {
  step: Correction;
  depth: number;
}

const NONE: Correction = { turn: vec3.ZERO, bend: 0 };
const CLEAR: Overstep = { step: NONE, depth: 0 };
/** Corrections this close move a hand by a few millimetres, so an arm that is clear under one is not tried under the other. */
const ALIKE = 0.3 * DEGREE;

function isAlike(one: Correction, other: Correction): boolean {
  return vec3.distance(one.turn, other.turn) + Math.abs(one.bend - other.bend) < ALIKE;
}

export class ContactSolve {
  private readonly obstacles: PlacedObstacle[][] = [];
  private readonly arms: Record<Side, Reaching[]> = bySide(() => []);
  /** For each bead of an arm, how deep it may lie: as deep as it was modelled, and a little more. */
  private readonly allowances: Record<Side, number[]>;

  constructor(
    private readonly figure: Figure,
    private readonly bulk: Bulk,
    private readonly frames: readonly Frame[],
    private readonly hasFloor: boolean,
  ) {
    const { poser, height } = figure;
    const atRest = placeObstacles(bulk, poser.place({}));
    this.allowances = bySide((side) =>
      bulk.arms[side].map(({ centre, radius }) => PRESS * height + (deepestIn(atRest, centre, radius)?.depth ?? 0)),
    );
    for (const frame of frames) {
      const placement = poser.place({
        ...frame,
        arms: bySide((side) => ({ ...frame.arms[side], digits: undefined, curl: undefined })),
      });
      this.obstacles.push(placeObstacles(bulk, placement));
      for (const side of SIDES) {
        const { limb } = poser.arms[side];
        this.arms[side].push({
          shoulder: placement.positionOf(limb.upper),
          elbow: placement.positionOf(limb.lower),
          hinge: hingeAxis(frame.arms[side].direction, frame.arms[side].pole),
          centres: bulk.arms[side].map(({ bone, centre }) => placement.carry(bone, centre)),
        });
      }
    }
  }

  /** Corrects one arm of every frame, in place. Returns how deep it still lies in each, in metres. */
  solve(side: Side): number[] {
    const { frames, figure } = this;
    let corrections = frames.map(() => NONE);
    /** For each frame, the last correction under which its arm touched nothing. */
    const clear: Correction[] = [];
    const measure = (correction: Correction, key: number): Overstep => {
      if (clear[key] && isAlike(clear[key], correction)) return CLEAR;
      const found = this.stepOut(side, key, correction);
      if (found === CLEAR) clear[key] = correction;
      return found;
    };
    for (const sigma of BLURS) {
      const steps = corrections.map(measure).map(({ step }) => step);
      if (steps.every((step) => step === NONE)) break;
      const turns = byAxis(
        steps.map(({ turn }) => turn),
        (values) => blur(values, sigma),
      );
      const bends = blur(
        steps.map(({ bend }) => bend),
        sigma,
      );
      corrections = corrections.map(({ turn, bend }, key) => {
        const now = frames[key].arms[side].bend;
        return {
          turn: vec3.capped(vec3.addScaled(turn, turns[key], GAIN), MOST_TURN),
          bend: clamp(bend + GAIN * bends[key], -now, Math.max(0, figure.limits.elbow - now)),
        };
      });
    }
    const depths = corrections.map(measure).map(({ depth }) => depth);
    frames.forEach(({ arms, chest }, key) => {
      const { turn, bend } = corrections[key];
      arms[side] = turnArm(bendArm(arms[side], arms[side].bend + bend), quat.fromVector(quat.rotate(chest, turn)));
    });
    return depths;
  }

  private overlapOf(key: number, centre: Vec3, radius: number, allowance: number): Overlap | undefined {
    const inBody = deepestIn(this.obstacles[key], centre, radius);
    const [depth, underFloor] = [(inBody?.depth ?? 0) - allowance, this.hasFloor ? radius - centre[1] : 0];
    if (underFloor > Math.max(0, depth)) return { depth: underFloor, outward: vec3.Y };
    return inBody && depth > 0 ? { ...inBody, depth } : undefined;
  }

  /** The further correction that takes each bead in turn out to the surface, to first order, and the greatest depth. */
  private stepOut(side: Side, key: number, correction: Correction): Overstep {
    const { shoulder, elbow, hinge, centres } = this.arms[side][key];
    const { chest } = this.frames[key];
    const { upper, lower } = this.figure.poser.arms[side].lengths;
    const [turned, bent] = [
      quat.fromVector(quat.rotate(chest, correction.turn)),
      quat.fromAxisAngle(hinge, correction.bend),
    ];
    let [turn, bend, deepest] = [vec3.ZERO, 0, 0];
    centres.forEach((centre, bead) => {
      const fromElbow = quat.rotate(bent, vec3.sub(centre, elbow));
      const fromShoulder = quat.rotate(turned, vec3.add(vec3.sub(elbow, shoulder), fromElbow));
      const overlap = this.overlapOf(
        key,
        vec3.add(shoulder, fromShoulder),
        this.bulk.arms[side][bead].radius,
        this.allowances[side][bead],
      );
      if (!overlap) return;
      deepest = Math.max(deepest, overlap.depth);
      const byTurn = vec3.cross(fromShoulder, overlap.outward);
      const byBend = vec3.dot(quat.rotate(turned, vec3.cross(hinge, fromElbow)), overlap.outward);
      const left = Math.max(0, overlap.depth - vec3.dot(byTurn, turn) - byBend * bend);
      const effort = left / (vec3.dot(byTurn, byTurn) + ELBOW_SHARE * byBend ** 2 + (DAMPING * (upper + lower)) ** 2);
      turn = vec3.addScaled(turn, byTurn, effort);
      bend += ELBOW_SHARE * byBend * effort;
    });
    if (deepest === 0) return CLEAR;
    return {
      step: {
        turn: quat.rotate(quat.invert(chest), vec3.capped(turn, MOST_STEP)),
        bend: clamp(bend, -MOST_STEP, MOST_STEP),
      },
      depth: deepest,
    };
  }
}
