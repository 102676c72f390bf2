// Carves a paddle off at the wrist, and joins a modelled hand on in its place.

import { cellAt, centreOf } from '../../geometry/grid.js';
import { grow } from '../../geometry/shapes.js';
import { distanceIn, quantised, reshape, type Volume } from '../../geometry/volume.js';
import { boundsOf } from '../../math/bounds.js';
import * as mat4 from '../../math/mat4.js';
import * as polyline from '../../math/polyline.js';
import * as quat from '../../math/quat.js';
import { clamp, DEGREE, lerp, mean, range, smoothstep, sum } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { type Side, sideSign } from '../../model/body.js';
import type { DigitJoints } from '../../rig/humanoid/digits.js';
import { GAP_CELLS } from './free-arm.js';
import { HAND_LENGTH, MODEL_DIGITS, modelHand, WRIST } from './hand-model.js';
import type { OldHand } from './old-hand.js';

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
/** In the model hand's frame: where along it a bare wrist goes from the stump's shape and colour to its own. */
const WRIST_BLEND = { from: -0.01, to: 0.03 };
/** A paddle at least this much wider than thick shows which way its palm faces. */
const FLAT = 1.25;
/** The turns away from the palm that are tried, until the fingers are clear of the body. */
const LIFTS = range(9).map((step) => 5 * step * DEGREE);
/** A finger is at least this many cells thick, or the grid would lose it. */
const FINGER_CELLS = 3;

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

/** The distance from a hand in its frame. With a `stump`, the wrist runs on from that outline into the hand's. */
function handField(frame: mat4.Mat4, [long, wide]: number[], stump?: number[]): (point: Vec3) => number {
  const [hand, toHand] = [modelHand(), mat4.invert(frame)];
  return (point) => {
    const [x, y, z] = mat4.transformPoint(toHand, point);
    const own = Math.min(long, wide) * hand.distance(x, y, z);
    if (!stump || x < WRIST_BLEND.from) return own;
    const turn = ((Math.atan2(z, y) / (2 * Math.PI) + 1) % 1) * stump.length;
    const radius = lerp(stump[Math.floor(turn)], stump[Math.ceil(turn) % stump.length], turn % 1);
    return lerp(wide * Math.hypot(y, z) - radius, own, smoothstep(0, WRIST_BLEND.to, x));
  };
}

function join(volume: Volume, frame: mat4.Mat4, field: (point: Vec3) => number, ofArm: ReadonlySet<number>): void {
  const { min, max } = modelHand().bounds;
  const corners = range(8).map((bits) =>
    mat4.transformPoint(frame, [(bits & 1 ? max : min)[0], (bits & 2 ? max : min)[1], (bits & 4 ? max : min)[2]]),
  );
  reshape(volume, grow(boundsOf(corners.flat()), 2 * volume.cell), (before, ...point) => {
    // The body gives way where the heel of the hand would touch it.
    const [own, isBody] = [field(point), before < 0 && !ofArm.has(cellAt(volume, point))];
    return Math.min(isBody ? Math.max(before, GAP_CELLS * volume.cell - own) : before, own);
  });
}

/** In place. Gives the reason, and changes nothing, if it cannot be done. `isBare` is false for an arm in a sleeve. */
export function replaceHand(
  volume: Volume,
  { arm, cells, ofArm }: OldHand,
  side: Side,
  isBare: boolean,
): NewHand | string {
  const forearm = vec3.direction(arm.elbow, arm.wrist);
  const points = cells.map((cell) => centreOf(volume, cell));
  const beyond = points.map((point) => vec3.dot(vec3.sub(point, arm.wrist), forearm));
  const { wrist } = arm;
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
  const [field, toHand] = [handField(frame, [long, wide], isBare ? stump : undefined), mat4.invert(frame)];
  join(volume, frame, field, ofArm);
  return {
    wrist,
    digits: MODEL_DIGITS.map(({ name, points: own }) => ({
      name,
      points: own.map((point) => mat4.transformPoint(frame, point)),
    })),
    shareOf(point) {
      if (vec3.distance(point, wrist) > 1.2 * long * HAND_LENGTH || field(point) > volume.cell) return 0;
      return smoothstep(WRIST_BLEND.from, 0, mat4.transformPoint(toHand, point)[0]);
    },
  };
}
