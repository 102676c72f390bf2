import { coverLoop } from '../math/filter.js';
import * as mat4 from '../math/mat4.js';
import * as quat from '../math/quat.js';
import { DEGREE, lerp, mean, range, smoothstep } from '../math/scalar.js';
import * as vec3 from '../math/vec3.js';
import { SIDES, type Side, sideSign } from '../model/body.js';
import { vertexCount } from '../model/mesh.js';
import { bySide } from '../model/poser.js';
import type { Figure } from './figure.js';
import { Flank } from './flank.js';
import { type Frame, spreadArm, swingAxes } from './frame.js';

/** How many frames of a loop are measured: first for the arm's curve, then for the spread. */
const ROUGH_SAMPLES = 2;
const SAMPLES = 16;
/** The deviation of the blur on the spread, as a share of the loop. */
const SPREAD_BLUR = 0.16;
const SPREAD_STEP = 1 * DEGREE;
const WIDEST_SPREAD = 60 * DEGREE;
/** Shares of body height: a cell of the flank, the gap kept beside a hand, and how far an elbow may press in. */
const CELL = 0.006;
const HAND_GAP = 0.004;
const ELBOW_PRESS = 0.007;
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

/** The posed mesh in the arm's `swingAxes`, with the shoulder at the origin and +X pointing away from the body. */
function seenFromShoulder(figure: Figure, frame: Frame, side: Side): Float32Array {
  const placement = figure.poser.place(frame);
  const shoulder = placement.positionOf(figure.poser.arms[side].limb.upper);
  const view = mat4.invert(mat4.compose(shoulder, swingAxes(frame.arms[side], frame.chest), [sideSign(side), 1, 1]));
  return mat4.transformAll(view, figure.skinner.deform(placement.toPose()).positions);
}

/** The least spread that takes every probe clear or, if none does, comes within `slack` metres of the best there is. */
function measureRoom(points: Float32Array, probes: readonly Probe[], flank: Flank, slack: number): Room {
  const depths: number[] = [];
  for (let spread = 0; spread <= WIDEST_SPREAD; spread += SPREAD_STEP) {
    const [cosine, sine] = [Math.cos(spread), Math.sin(spread)];
    let depth = 0;
    for (const { vertex, gap } of probes) {
      const x = points[3 * vertex];
      const y = points[3 * vertex + 1];
      const surface = flank.reachAt(x * sine + y * cosine, points[3 * vertex + 2]);
      depth = Math.max(depth, surface + gap - (x * cosine - y * sine));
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

/** A smooth spread for each of `keys` frames that meets the needs of some, evenly spaced round the loop. */
function smoothSpreads(needs: readonly number[], keys: number): number[] {
  const least = Math.min(...needs);
  const extras = range(keys).map((key) => {
    const at = (key * needs.length) / keys;
    return lerp(needs[Math.floor(at)], needs[Math.ceil(at) % needs.length], at % 1) - least;
  });
  return coverLoop(extras, SPREAD_BLUR * keys).map((extra) => least + extra);
}

/**
 * Spreads the arms of a loop just far enough, and smoothly in time, that they pass outside the trunk and legs.
 * Returns how many metres deep an arm lies in the body's outline at the best spread: 0 when all is well.
 */
export function makeRoomForArms(figure: Figure, frames: readonly Frame[]): number {
  const obstacles = bySide((side) => trunkAndLeg(figure, side));
  const probes = bySide((side) => probesOf(figure, side));
  const measure = (side: Side, samples: number): Room[] =>
    range(samples).map((sample) => {
      const points = seenFromShoulder(figure, frames[Math.floor((sample * frames.length) / samples)], side);
      const cell = CELL * figure.height;
      return measureRoom(points, probes[side], new Flank(points, obstacles[side], cell), cell);
    });
  const roughSpread = mean(SIDES.flatMap((side) => measure(side, ROUGH_SAMPLES)).map(({ spread }) => spread));
  let deepest = 0;
  for (const side of SIDES) {
    curveArm(frames, side, roughSpread);
    const rooms = measure(side, SAMPLES);
    const spreads = smoothSpreads(
      rooms.map(({ spread }) => spread),
      frames.length,
    );
    frames.forEach(({ arms, chest }, key) => {
      arms[side] = spreadArm(arms[side], side, chest, spreads[key]);
    });
    deepest = Math.max(deepest, ...rooms.map(({ stuck }) => stuck));
  }
  return deepest;
}
