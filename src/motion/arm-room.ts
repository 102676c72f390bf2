import { coverLoop } from '../math/filter.js';
import * as mat4 from '../math/mat4.js';
import * as quat from '../math/quat.js';
import { DEGREE, lerp, range } from '../math/scalar.js';
import * as vec3 from '../math/vec3.js';
import { SIDES, type Side, sideSign } from '../model/body.js';
import { vertexCount } from '../model/mesh.js';
import type { Figure } from './figure.js';
import { Flank } from './flank.js';
import { type Frame, spreadArm } from './frame.js';

/** How many frames of a loop are measured. */
const SAMPLES = 16;
/** The deviation of the blur on the spread, as a share of the loop. */
const SPREAD_BLUR = 0.16;
const SPREAD_STEP = 1 * DEGREE;
const WIDEST_SPREAD = 65 * DEGREE;
/** Shares of body height: the flank's cell, the gap kept beside a forearm or hand, and how far an upper arm may press in. */
const CELL = 0.008;
const FOREARM_GAP = 0.004;
const UPPER_ARM_PRESS = 0.012;
/** Above this share of the way from shoulder to elbow lies the armpit, where arm and trunk are one surface. */
const ARMPIT = 0.65;

interface Probe {
  vertex: number;
  /** Metres to keep from the body. */
  gap: number;
}

function probesOf(figure: Figure, side: Side): Probe[] {
  const { limb, directions, lengths } = figure.poser.arms[side];
  const shoulder = figure.poser.rest.joints[limb.upper];
  const forearm = new Set(figure.verticesUnder(limb.lower, limb.end));
  return figure.verticesUnder(limb.upper, limb.end).flatMap((vertex) => {
    if (forearm.has(vertex)) return [{ vertex, gap: FOREARM_GAP * figure.height }];
    const along = vec3.dot(vec3.sub(vec3.read(figure.character.mesh.positions, vertex), shoulder), directions.upper);
    return along > ARMPIT * lengths.upper ? [{ vertex, gap: -UPPER_ARM_PRESS * figure.height }] : [];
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

/** Spreads the arms of a loop just far enough, and smoothly in time, that they pass outside the trunk and legs. */
export function makeRoomForArms(figure: Figure, frames: readonly Frame[]): void {
  const obstacle = trunkAndLegs(figure);
  for (const side of SIDES) {
    const probes = probesOf(figure, side);
    const needs = range(SAMPLES).map((sample) => {
      const points = seenFromShoulder(
        figure,
        frames[Math.round((sample * frames.length) / SAMPLES) % frames.length],
        side,
      );
      return leastSpread(points, probes, new Flank(points, obstacle, CELL * figure.height));
    });
    const between = frames.map((_, key) => {
      const at = (key * SAMPLES) / frames.length;
      return lerp(needs[Math.floor(at)], needs[Math.ceil(at) % SAMPLES], at % 1);
    });
    const least = Math.min(...between);
    const extra = coverLoop(
      between.map((need) => need - least),
      SPREAD_BLUR * frames.length,
    );
    frames.forEach((frame, key) => {
      frame.arms[side] = spreadArm(frame.arms[side], side, frame.chest, least + extra[key]);
    });
  }
}
