// Carves a paddle off at the wrist, and joins a modelled hand on in its place.

import { BORDER_CELLS, cellAt, centreOf, sideSteps } from '../../geometry/grid.js';
import { grow } from '../../geometry/shapes.js';
import { volumeSurface } from '../../geometry/surface-nets.js';
import { distanceIn, quantised, reshape, UNITS_PER_CELL, type Volume } from '../../geometry/volume.js';
import { boundsOf } from '../../math/bounds.js';
import * as mat4 from '../../math/mat4.js';
import * as polyline from '../../math/polyline.js';
import * as quat from '../../math/quat.js';
import { clamp, DEGREE, lerp, mean, range, smoothstep, sum } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { type Side, sideSign } from '../../model/body.js';
import type { Surface } from '../../model/mesh.js';
import type { DigitJoints } from '../../rig/humanoid/digits.js';
import type { ArmJoints } from '../../rig/humanoid/joints.js';
import { forearmCell, GAP_CELLS } from './free-arm.js';
import { HAND_LENGTH, MODEL_DIGITS, modelHand, WRIST } from './hand-model.js';

export interface NewHand {
  wrist: Vec3;
  digits: DigitJoints[];
  /** From 0 to 1: how much a point of the surface belongs to it. */
  shareOf(point: Vec3): number;
}

/** A hand's length over its forearm's (Winter 2009). */
const HAND_OVER_FOREARM = 0.74;
/** A stylised paddle may be larger than that, and the new hand is no shorter than this share of it. */
const PADDLE_SHARE = 0.9;
/** On a thick, bare forearm a hand is widened to meet it, by at most this. */
const MOST_WIDENING = 1.6;
/** In its own lengths: what reaches farther from the wrist is held, and is not cut off. */
const HELD_REACH = 1.45;
/** A paddle at least this much wider than thick shows which way its palm faces. */
const FLAT = 1.25;
/** The turns away from the palm that are tried, until the fingers are clear of the body. */
const LIFTS = range(9).map((step) => 5 * step * DEGREE);
/** A finger is at least this many cells thick, or the grid would lose it. */
const FINGER_CELLS = 3;

/** The cells of the hand, or nothing if they run on too far to be one. */
export function handCells(volume: Volume, { elbow, wrist, fingertip }: ArmJoints): number[] | undefined {
  const along = vec3.direction(elbow, wrist);
  const reach = HELD_REACH * vec3.distance(wrist, fingertip);
  const aheadOf = (cell: number): number => vec3.dot(vec3.sub(centreOf(volume, cell), wrist), along);
  const [back, steps] = [0.4 * vec3.distance(elbow, wrist), sideSteps(volume)];
  const reached = new Set([forearmCell(volume, elbow, wrist)]);
  for (const cell of reached) {
    if (vec3.distance(centreOf(volume, cell), wrist) > Math.max(reach, 2 * back)) return undefined;
    for (const step of steps)
      if (volume.values[cell + step] < 0 && !reached.has(cell + step) && aheadOf(cell + step) > -back)
        reached.add(cell + step);
  }
  const cells = [...reached].filter((cell) => aheadOf(cell) > 0);
  return cells.length ? cells : undefined;
}

/** The surface of a hand's cells alone. */
export function handSurface(volume: Volume, cells: readonly number[]): Surface {
  const { nx, ny } = volume;
  const { min, max } = boundsOf(
    cells.flatMap((cell) => [cell % nx, Math.floor(cell / nx) % ny, Math.floor(cell / (nx * ny))]),
  );
  const [wide, tall, deep] = vec3.sub(max, min).map((span) => span + 1 + 2 * BORDER_CELLS);
  const origin = vec3.addScaled(volume.origin, vec3.addScaled(min, [1, 1, 1], -BORDER_CELLS), volume.cell);
  const own = {
    nx: wide,
    ny: tall,
    nz: deep,
    origin,
    cell: volume.cell,
    values: new Int8Array(wide * tall * deep).fill(UNITS_PER_CELL / 2),
  };
  for (const cell of cells) own.values[cellAt(own, centreOf(volume, cell))] = volume.values[cell];
  return volumeSurface(own);
}

/** Out of the palm: across the paddle where that is flat, and otherwise towards the thigh or the floor. */
function palmOf(points: readonly Vec3[], along: Vec3, side: Side): Vec3 {
  const usual = vec3.normalize(vec3.reject([-sideSign(side), -1, -0.1], along));
  const [across, middle] = [vec3.cross(along, usual), vec3.average(points)];
  const flat = points.map((point) => [usual, across].map((axis) => vec3.dot(vec3.sub(point, middle), axis)));
  const wide = sum(flat.map(([x, y]) => y * y - x * x));
  const skew = sum(flat.map(([x, y]) => 2 * x * y));
  const [whole, unevenness] = [sum(flat.map(([x, y]) => x * x + y * y)), Math.hypot(wide, skew)];
  if (whole + unevenness < FLAT ** 2 * (whole - unevenness)) return usual;
  return quat.rotate(quat.fromAxisAngle(along, -Math.atan2(skew, wide) / 2), usual);
}

/** From the model hand's frame to the body's. It mirrors a right hand. */
function frameOf(wrist: Vec3, along: Vec3, palm: Vec3, side: Side, [long, wide]: number[]): mat4.Mat4 {
  const toThumb = vec3.scale(vec3.cross(palm, along), sideSign(side));
  return mat4.fromColumns(vec3.scale(along, long), vec3.scale(palm, -wide), vec3.scale(toThumb, wide), wrist);
}

/** Whether the digits and the palm keep a gap from all that is in the volume. */
function isClear(volume: Volume, frame: mat4.Mat4, wide: number): boolean {
  const ways = range(27).map((way) =>
    vec3.normalize([(way % 3) - 1, (Math.floor(way / 3) % 3) - 1, Math.floor(way / 9) - 1]),
  );
  return MODEL_DIGITS.every(({ points, radius, name }) =>
    polyline.resample(points.slice(name === 'thumb' ? 1 : 0), radius).every((point) => {
      const [centre, room] = [mat4.transformPoint(frame, point), 1.2 * wide * radius + GAP_CELLS * volume.cell];
      return ways.every((way) => distanceIn(volume, vec3.addScaled(centre, way, room)) > 0);
    }),
  );
}

/** How far the stump reaches from the wrist in each of some directions. */
function stumpRadii(volume: Volume, centre: Vec3, ways: readonly Vec3[]): number[] {
  return ways.map((way) => {
    let reach = 0;
    while (distanceIn(volume, vec3.addScaled(centre, way, reach)) < 0) reach += volume.cell / 4;
    return reach;
  });
}

function join(volume: Volume, frame: mat4.Mat4, [long, wide]: number[], stump?: number[]): void {
  const [hand, toHand] = [modelHand(), mat4.invert(frame)];
  const { min, max } = hand.bounds;
  const corners = range(8).map((bits) =>
    mat4.transformPoint(frame, [(bits & 1 ? max : min)[0], (bits & 2 ? max : min)[1], (bits & 4 ? max : min)[2]]),
  );
  reshape(volume, grow(boundsOf(corners.flat()), 2 * volume.cell), (distance, ...point) => {
    const [x, y, z] = mat4.transformPoint(toHand, point);
    const own = Math.min(long, wide) * hand.distance(x, y, z);
    if (!stump || x < -0.01) return Math.min(distance, own);
    // A bare wrist runs on from the stump's own outline into the hand's.
    const turn = ((Math.atan2(z, y) / (2 * Math.PI) + 1) % 1) * stump.length;
    const radius = lerp(stump[Math.floor(turn)], stump[Math.ceil(turn) % stump.length], turn % 1);
    return Math.min(distance, lerp(wide * Math.hypot(y, z) - radius, own, smoothstep(0, 0.03, x)));
  });
}

/** In place. Gives the reason, and changes nothing, if it cannot be done. `isBare` is false for an arm in a sleeve. */
export function replaceHand(
  volume: Volume,
  arm: ArmJoints,
  cells: readonly number[],
  side: Side,
  isBare: boolean,
): NewHand | string {
  const forearm = vec3.direction(arm.elbow, arm.wrist);
  const points = cells.map((cell) => centreOf(volume, cell));
  const beyond = points.map((point) => vec3.dot(vec3.sub(point, arm.wrist), forearm));
  const wrist = vec3.addScaled(
    vec3.average(points.filter((_, at) => beyond[at] < volume.cell)),
    forearm,
    -volume.cell / 2,
  );
  const [palm, old] = [palmOf(points, forearm, side), vec3.distance(arm.wrist, arm.fingertip)];
  const long = Math.max(HAND_OVER_FOREARM * vec3.distance(arm.elbow, wrist), PADDLE_SHARE * old) / HAND_LENGTH;
  const unit = frameOf(wrist, forearm, palm, side, [1, 1]);
  const ways = range(16).map((way) =>
    mat4.transformVector(unit, [0, Math.cos((way * Math.PI) / 8), Math.sin((way * Math.PI) / 8)]),
  );
  const stump = stumpRadii(volume, wrist, ways);
  const wide = isBare ? clamp((2 * mean(stump)) / (WRIST.thick + WRIST.wide), long, MOST_WIDENING * long) : long;
  if (2 * wide * MODEL_DIGITS[1].radius < FINGER_CELLS * volume.cell)
    return 'its fingers would be too fine for so few triangles';

  const before = cells.map((cell) => volume.values[cell]);
  for (const [at, cell] of cells.entries()) volume.values[cell] = quantised(beyond[at] / volume.cell);
  const frames = LIFTS.map((lift) => {
    const turn = quat.fromAxisAngle(vec3.cross(palm, forearm), lift);
    return frameOf(wrist, quat.rotate(turn, forearm), quat.rotate(turn, palm), side, [long, wide]);
  });
  const frame = frames.find((each) => isClear(volume, each, wide));
  if (!frame) {
    for (const [at, cell] of cells.entries()) volume.values[cell] = before[at];
    return 'there is no room for fingers beside the body';
  }
  join(volume, frame, [long, wide], isBare ? stump : undefined);
  const [hand, toHand] = [modelHand(), mat4.invert(frame)];
  return {
    wrist,
    digits: MODEL_DIGITS.map(({ name, points: own }) => ({
      name,
      points: own.map((point) => mat4.transformPoint(frame, point)),
    })),
    shareOf(point) {
      const [x, y, z] = mat4.transformPoint(toHand, point);
      const isOnIt = wide * hand.distance(x, y, z) < (isBare && x < 0.03 ? mean(stump) / 2 : volume.cell);
      return isOnIt ? smoothstep(isBare ? -0.02 : -0.004, 0, x) : 0;
    },
  };
}
