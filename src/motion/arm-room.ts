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
import { type Frame, type FrameArm, spreadArm } from './frame.js';

/** How many frames of a loop are measured: first for the droop, then for the spread. */
const ROUGH_SAMPLES = 2;
const SAMPLES = 16;
/** The deviation of the blur on the spread, as a share of the loop. */
const SPREAD_BLUR = 0.16;
const SPREAD_STEP = 1 * DEGREE;
const WIDEST_SPREAD = 65 * DEGREE;
/** Shares of body height: a cell of the flank, the gap kept beside a hand, and how far an elbow may press in. */
const CELL = 0.006;
const HAND_GAP = 0.004;
const ELBOW_PRESS = 0.007;
/** The armpit, where arm and trunk are one surface, reaches this share of the way to the elbow, */
const ARMPIT_LENGTH = 0.65;
/** or this many times a point's own distance from the bone, whichever is further. */
const ARMPIT_THICKNESSES = 3;
/** A person's arms hang within this spread. Beyond it the forearms droop, so that the arms curve round the body. */
const USUAL_SPREAD = 8 * DEGREE;
/** The turn of the elbow outwards, and its extra bend, for each unit of spread beyond the usual. */
const DROOP_TWIST = 1;
const DROOP_BEND = 0.5;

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

/** The faces that arms must stay out of. The head is left out: hair and hats should give way, not stop an arm. */
function trunkAndLegs(figure: Figure): Uint32Array {
  const { mesh, body } = figure.character;
  const arms = SIDES.flatMap((side) => [figure.poser.arms[side].limb.upper, figure.poser.arms[side].limb.end]);
  const excluded = new Uint8Array(vertexCount(mesh));
  for (const vertex of figure.verticesUnder(body.head, ...arms)) excluded[vertex] = 1;
  return mesh.indices.filter((_, at) => {
    const first = at - (at % 3);
    return !(excluded[mesh.indices[first]] || excluded[mesh.indices[first + 1]] || excluded[mesh.indices[first + 2]]);
  });
}

/** The posed mesh in the chest's axes, with the shoulder at the origin and +X pointing away from the body. */
function seenFromShoulder(figure: Figure, frame: Frame, side: Side): Float32Array {
  const placement = figure.poser.place(frame);
  const shoulder = placement.positionOf(figure.poser.arms[side].limb.upper);
  const view = mat4.invert(mat4.compose(shoulder, quat.normalize(frame.chest), [sideSign(side), 1, 1]));
  return mat4.transformAll(view, figure.skinner.deform(placement.toPose()).positions);
}

/** The least spread that takes every probe clear. A probe that no spread frees is in a cape or a pad, and is passed over. */
function leastSpread(points: Float32Array, probes: readonly Probe[], flank: Flank): number {
  const turns = range(Math.round(WIDEST_SPREAD / SPREAD_STEP) + 1).map((step) => ({
    cosine: Math.cos(step * SPREAD_STEP),
    sine: Math.sin(step * SPREAD_STEP),
  }));
  const isClear = ({ vertex, gap }: Probe, step: number): boolean => {
    const { cosine, sine } = turns[step];
    const x = points[3 * vertex];
    const y = points[3 * vertex + 1];
    return x * cosine - y * sine >= gap + flank.reachAt(x * sine + y * cosine, points[3 * vertex + 2]);
  };
  const movable = probes.filter((probe) => isClear(probe, turns.length - 1));
  return SPREAD_STEP * turns.findIndex((_, step) => movable.every((probe) => isClear(probe, step)));
}

/** Lets the forearm of a widely spread arm hang. An arm that is already bent to a right angle is left as it is. */
function droop(arm: FrameArm, side: Side, spread: number): FrameArm {
  const amount = Math.max(0, spread - USUAL_SPREAD) * Math.max(0, Math.cos(arm.bend));
  const twist = quat.fromAxisAngle(arm.direction, sideSign(side) * DROOP_TWIST * amount);
  return { ...arm, pole: quat.rotate(twist, arm.pole), bend: arm.bend + DROOP_BEND * amount };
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

/** Spreads the arms of a loop just far enough, and smoothly in time, that they pass outside the trunk and legs. */
export function makeRoomForArms(figure: Figure, frames: readonly Frame[]): void {
  const obstacle = trunkAndLegs(figure);
  const probes = bySide((side) => probesOf(figure, side));
  const needsOf = (side: Side, samples: number): number[] =>
    range(samples).map((sample) => {
      const points = seenFromShoulder(figure, frames[Math.floor((sample * frames.length) / samples)], side);
      return leastSpread(points, probes[side], new Flank(points, obstacle, CELL * figure.height));
    });
  const roughSpread = mean(SIDES.flatMap((side) => needsOf(side, ROUGH_SAMPLES)));
  for (const side of SIDES) {
    for (const { arms } of frames) arms[side] = droop(arms[side], side, roughSpread);
    const spreads = smoothSpreads(needsOf(side, SAMPLES), frames.length);
    frames.forEach(({ arms, chest }, key) => {
      arms[side] = spreadArm(arms[side], side, chest, spreads[key]);
    });
  }
}
