// Keeps the arms out of the trunk, the legs, the head and the floor.
import { type Bounds, boundsOf } from '../math/bounds.js';
import * as mat4 from '../math/mat4.js';
import * as quat from '../math/quat.js';
import { DEGREE, lerp, mean, range, smoothstep } from '../math/scalar.js';
import * as vec3 from '../math/vec3.js';
import { bySide, SIDES, type Side, sideSign } from '../model/body.js';
import { vertexCount } from '../model/mesh.js';
import type { Skinner } from '../model/skinning.js';
import type { Figure } from './figure.js';
import { FLANK_CELL, type Flank, Passing } from './flank.js';
import { type Frame, type FrameArm, spreadArm, swingAxes } from './frame.js';
import { lowestOf } from './planting.js';
import { samplesOf, smoothCover, type Take } from './take.js';

/** How many frames are measured for the arm's curve. */
const ROUGH_SAMPLES = 2;
/** The deviation of the blur on a correction, as a share of a loop, and at most in seconds. */
const BLUR = { share: 0.16, seconds: 0.18 };
/** An elbow is bent in these steps, and at most to this, to lift a hand or what it holds off the floor. */
const LIFT_STEP = 3 * DEGREE;
const MOST_LIFT = 120 * DEGREE;
const LIFT_PASSES = 3;
/** An arm backs away from the head in these steps. Past this it is caught in hair or a brim, which should give way. */
const BACKING_STEP = 8 * DEGREE;
const MOST_BACKING = 60 * DEGREE;
/** Where a hand comes within this share of body height of the floor, every frame is measured. */
const NEAR_FLOOR = 0.1;
const SPREAD_STEP = 1 * DEGREE;
const WIDEST_SPREAD = 60 * DEGREE;
/** The measure turns an arm rigidly, which skin that the trunk shares does not follow. Past this it is taken again. */
const TRUSTED_SPREAD = 10 * DEGREE;
/** Shares of body height: the gap kept beside a hand, and how far an elbow may press in. */
const HAND_GAP = 0.004;
const ELBOW_PRESS = 0.004;
/** The armpit, where arm and trunk are one surface, reaches this share of the way to the elbow, */
const ARMPIT_LENGTH = 0.65;
/** or this many times a point's own distance from the bone, whichever is further. */
const ARMPIT_THICKNESSES = 3;
/** A person's arms hang within this spread, and within this bend of the elbow. */
const USUAL_SPREAD = 8 * DEGREE;
const HANGING_BEND = 30 * DEGREE;
/** For each unit of spread beyond the usual: a hanging arm's turn and extra bend, and a bent elbow's opening. */
const DROOP_TWIST = 0.8;
const DROOP_BEND = 0.15;
const OPENING = 0.55;

/** What one arm needs in one frame. */
interface Room {
  /** Radians further from the body. */
  spread: number;
  /** Metres of overlap that no spread removes. */
  stuck: number;
}

interface Probe {
  vertex: number;
  /** Metres to keep from the body. */
  gap: number;
}

function probesOf(figure: Figure, side: Side): Probe[] {
  const { limb, directions, lengths } = figure.poser.arms[side];
  const [shoulder, elbow] = [limb.upper, limb.lower].map((bone) => figure.poser.rest.joints[bone]);
  const forearm = new Set(figure.verticesUnder(limb.lower, limb.end));
  return figure.verticesUnder(limb.upper, limb.end).flatMap((vertex) => {
    const point = vec3.read(figure.character.mesh.positions, vertex);
    const fromShoulder = vec3.sub(point, shoulder);
    const thickness = vec3.length(vec3.reject(fromShoulder, directions.upper));
    const armpit = Math.max(ARMPIT_LENGTH * lengths.upper, ARMPIT_THICKNESSES * thickness);
    if (!forearm.has(vertex) && vec3.dot(fromShoulder, directions.upper) < armpit) return [];
    const toWrist = smoothstep(0, lengths.lower, vec3.dot(vec3.sub(point, elbow), directions.lower));
    return [{ vertex, gap: lerp(-ELBOW_PRESS, HAND_GAP, toWrist) * figure.height }];
  });
}

/** The faces on one side that an arm must stay out of. Not the head's: hair and hats should give way, not stop an arm. */
function trunkAndLeg(figure: Figure, side: Side): Uint32Array {
  const { mesh, body } = figure.character;
  const { arms, hips } = figure.poser;
  const excluded = new Uint8Array(vertexCount(mesh));
  const armBones = SIDES.flatMap((each) => [arms[each].limb.upper, arms[each].limb.end]);
  for (const vertex of figure.verticesUnder(body.head, ...armBones)) excluded[vertex] = 1;
  const isOnSide = (vertex: number): boolean => sideSign(side) * (mesh.positions[3 * vertex] - hips[0]) >= 0;
  const kept: number[] = [];
  for (let at = 0; at < mesh.indices.length; at += 3) {
    const face = [mesh.indices[at], mesh.indices[at + 1], mesh.indices[at + 2]];
    if (face.some(isOnSide) && !face.some((vertex) => excluded[vertex])) kept.push(...face);
  }
  return Uint32Array.from(kept);
}

/** A box that holds an arm at every spread, with `gap` metres more towards the body. */
function sweepOf(points: Float32Array, gap: number): Bounds {
  const { min, max } = boundsOf(points);
  const [cosine, sine] = [Math.cos(WIDEST_SPREAD), Math.sin(WIDEST_SPREAD)];
  let [inmost, farthest] = [min[0], 0];
  for (let at = 0; at < points.length; at += 3) {
    const x = points[at];
    const y = points[at + 1];
    const spreadX = x * cosine - y * sine;
    // A point that starts above the shoulder and ends below it passes straight across the body on its way.
    const leastX = y > 0 && x * sine + y * cosine < 0 ? -Math.sqrt(x * x + y * y) : spreadX;
    if (leastX < inmost) inmost = leastX;
    if (x * x + y * y > farthest) farthest = x * x + y * y;
  }
  const reach = Math.sqrt(farthest);
  return { min: [inmost - gap, -reach, min[2]], max: [reach, reach, max[2]] };
}

/** The arm and the body in the arm's `swingAxes`, with the shoulder at the origin and +X pointing away from the body. */
function seenFromShoulder(figure: Figure, frame: Frame, side: Side, passing: Passing): ReturnType<Passing['seen']> {
  const placement = figure.poser.place(frame);
  const shoulder = placement.positionOf(figure.poser.arms[side].limb.upper);
  const view = mat4.invert(mat4.compose(shoulder, swingAxes(frame.arms[side], frame.chest), [sideSign(side), 1, 1]));
  return passing.seen(view, placement.toPose(), (points) => sweepOf(points, HAND_GAP * figure.height));
}

/** The least spread that takes every probe clear or, if none does, comes within `slack` metres of the best there is. */
function measureRoom(points: Float32Array, gaps: Float32Array, flank: Flank, slack: number): Room {
  const depths: number[] = [];
  for (let spread = 0; spread <= WIDEST_SPREAD; spread += SPREAD_STEP) {
    const [cosine, sine] = [Math.cos(spread), Math.sin(spread)];
    let depth = 0;
    for (let vertex = 0; vertex < gaps.length; vertex++) {
      const x = points[3 * vertex];
      const y = points[3 * vertex + 1];
      const surface = flank.reachAt(x * sine + y * cosine, points[3 * vertex + 2]);
      const overlap = surface + gaps[vertex] - (x * cosine - y * sine);
      if (overlap > depth) depth = overlap;
    }
    if (depth === 0) return { spread, stuck: 0 };
    depths.push(depth);
  }
  const stuck = Math.min(...depths);
  return { spread: SPREAD_STEP * depths.findIndex((depth) => depth <= stuck + slack), stuck };
}

/**
 * Curves a widely spread arm round the body. A hanging one turns its elbow out and lets the forearm droop. A bent one
 * opens its elbow instead, because its forearm would cross the chest.
 */
function curveArm(frames: readonly Frame[], side: Side, spread: number): void {
  const bent = smoothstep(HANGING_BEND, Math.PI / 2, mean(frames.map(({ arms }) => arms[side].bend)));
  const excess = Math.max(0, spread - USUAL_SPREAD);
  for (const { arms } of frames) {
    const arm = arms[side];
    const twist = quat.fromAxisAngle(arm.direction, sideSign(side) * DROOP_TWIST * excess * (1 - bent));
    arms[side] = {
      ...arm,
      pole: quat.rotate(twist, arm.pole),
      bend: arm.bend + excess * lerp(DROOP_BEND, -OPENING, bent),
    };
  }
}

/** The least extra bend of the elbow that brings every point of a forearm `gap` metres above the floor. */
function bendOffFloor(figure: Figure, frame: Frame, side: Side, forearm: Skinner, gap: number): number {
  const arm = frame.arms[side];
  const clearanceAt = (extra: number): number => {
    const arms = { [side]: { ...arm, bend: arm.bend + extra } };
    return lowestOf(forearm.deform(figure.poser.pose({ ...frame, arms })).positions) - gap;
  };
  for (let extra = 0; arm.bend + extra < MOST_LIFT; extra += LIFT_STEP) if (clearanceAt(extra) >= 0) return extra;
  return 0;
}

/** Corrects the arms of takes just as far as this figure's mesh needs, and smoothly in time. */
export class ArmRoom {
  private readonly arms: Record<Side, { passing: Passing; gaps: Float32Array; forearm: Skinner }>;

  constructor(private readonly figure: Figure) {
    this.arms = bySide((side) => {
      const { lower, end } = figure.poser.arms[side].limb;
      const forearm = figure.skinnerOf(figure.verticesUnder(lower, end));
      const probes = probesOf(figure, side);
      const vertices = probes.map(({ vertex }) => vertex);
      const passing = new Passing(figure, vertices, trunkAndLeg(figure, side));
      return { passing, gaps: Float32Array.from(probes, ({ gap }) => gap), forearm };
    });
  }

  /** Returns how many metres deep an arm lies in the body's outline at the best spread: 0 when all is well. */
  clear(take: Take): number {
    const { frames } = take;
    const rough = SIDES.flatMap((side) => this.measure(samplesOf(take, ROUGH_SAMPLES), side));
    const blur = Math.min(BLUR.share * take.duration, BLUR.seconds);
    const depths = SIDES.map((side) => {
      curveArm(frames, side, mean(rough.map(({ spread }) => spread)));
      this.liftOffFloor(take, side, blur);
      let rooms = this.spread(take, side, blur);
      if (rooms.some(({ spread }) => spread > TRUSTED_SPREAD)) rooms = this.spread(take, side, blur);
      this.keepFromHead(take, side, blur);
      return Math.max(...rooms.map(({ stuck }) => stuck));
    });
    return Math.max(...depths);
  }

  /** Gives an arm the room that it needs, and returns what that was. */
  private spread(take: Take, side: Side, blur: number): Room[] {
    const rooms = this.measure(samplesOf(take), side);
    const needs = rooms.map(({ spread }) => spread);
    const spreads = smoothCover(take, needs, blur);
    take.frames.forEach(({ arms, chest }, key) => {
      arms[side] = spreadArm(arms[side], side, chest, spreads[key]);
    });
    this.liftOffFloor(take, side, blur);
    return rooms;
  }

  private measure(frames: readonly Frame[], side: Side): Room[] {
    const { passing, gaps } = this.arms[side];
    return frames.map((frame) => {
      const { points, flank } = seenFromShoulder(this.figure, frame, side, passing);
      return measureRoom(points, gaps, flank, FLANK_CELL * this.figure.height);
    });
  }

  /** Opens the elbow of an arm that is raised, and turns it aside, until the hand is out of the head. */
  private keepFromHead(take: Take, side: Side, blur: number): void {
    const { poser, touch, character } = this.figure;
    const { limb, lengths } = poser.arms[side];
    const backedOff = ({ arms, chest }: Frame, angle: number): FrameArm => ({
      ...spreadArm(arms[side], side, chest, angle / 2),
      bend: Math.max(0, arms[side].bend - angle),
    });
    const frames = samplesOf(take);
    const needs = frames.map(() => 0);
    let deep = range(frames.length).filter((at) => {
      const placement = poser.place(frames[at]);
      return placement.positionOf(limb.end)[1] + lengths.lower >= placement.positionOf(character.body.head)[1];
    });
    for (let angle = 0; angle < MOST_BACKING && deep.length; angle += BACKING_STEP) {
      const postures = deep.map((at) => ({ ...frames[at], arms: { [side]: backedOff(frames[at], angle) } }));
      const stillDeep = touch.areDeep(postures, 'head', 'forearms');
      for (const at of deep.filter((_, pick) => !stillDeep[pick])) needs[at] = angle;
      deep = deep.filter((_, pick) => stillDeep[pick]);
    }
    for (const [key, angle] of smoothCover(take, needs, blur).entries())
      take.frames[key].arms[side] = backedOff(take.frames[key], angle);
  }

  /** Bending an arm that trails lowers its hand at first, so what the smoothing spills is measured again. */
  private liftOffFloor(take: Take, side: Side, blur: number): void {
    const { figure } = this;
    const { forearm } = this.arms[side];
    const heights = samplesOf(take).map((frame) => lowestOf(forearm.deform(figure.poser.pose(frame)).positions));
    if (Math.min(...heights) > NEAR_FLOOR * figure.height) return;
    for (let pass = 0; pass < LIFT_PASSES; pass++) {
      const needs = take.frames.map((frame) =>
        bendOffFloor(figure, frame, side, forearm, 2 * HAND_GAP * figure.height),
      );
      if (!needs.some((need) => need > 0)) return;
      for (const [key, extra] of smoothCover(take, needs, blur).entries()) take.frames[key].arms[side].bend += extra;
    }
  }
}
