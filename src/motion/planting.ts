import { fadeOut } from '../math/curve.js';
import { coverLoop } from '../math/filter.js';
import { easeShare } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import type { Side } from '../model/body.js';
import type { Figure } from './figure.js';
import type { Frame } from './frame.js';

/** Vertices within about this share of body height of the lowest share its grip, so the pivot never hops. */
const GRIP_DEPTH = 0.00015;
/** This many of those depths up, a vertex has no share worth counting. */
const NO_GRIP = 12;
/** How smooth a lift is: the deviation of its blur, as a share of the time in the air. */
const LIFT_BLUR = 0.09;
/** The share of the time in the air in which a foot gains, or gives up, about two thirds of its clearance. */
const LIFT_OFF = 0.06;
/** The share of the time in the air that a foot takes to make up for having been held back. */
const CATCH_UP = 0.25;
/** A lift bends the knee, which reshapes the shoe, so it is measured again. */
const LIFT_PASSES = 2;

/** The least Y of packed xyz points. */
export function lowestOf(points: Float32Array): number {
  let lowest = Infinity;
  for (let at = 1; at < points.length; at += 3) if (points[at] < lowest) lowest = points[at];
  return lowest;
}

/** How far the part of a shoe that is on the floor in both of two shapes moves from one to the other. */
export function gripShift({ height }: Pick<Figure, 'height'>, from: Float32Array, to: Float32Array): Vec3 {
  const depth = GRIP_DEPTH * height;
  let lowest = Infinity;
  for (let at = 1; at < from.length; at += 3) if (from[at] + to[at] < lowest) lowest = from[at] + to[at];
  let x = 0;
  let z = 0;
  let total = 0;
  for (let at = 0; at < from.length; at += 3) {
    const above = from[at + 1] + to[at + 1] - lowest;
    if (above > 2 * depth * NO_GRIP) continue;
    const weight = Math.exp(-above / (2 * depth));
    x += weight * (to[at] - from[at]);
    z += weight * (to[at + 2] - from[at + 2]);
    total += weight;
  }
  return [x / total, 0, z / total];
}

/**
 * Moves an ankle in consecutive frames so that its shoe rests on the floor and rolls without slipping, while the body
 * travels by `step` a frame. In the frame `anchor` the ankle keeps its place over the floor.
 */
export function plantFoot(
  figure: Figure,
  frames: readonly Frame[],
  side: Side,
  step: Vec3,
  anchor: number = frames.length >> 1,
): void {
  const shoes = frames.map((frame) => figure.shoeAt(frame, side));
  const path = [vec3.ZERO];
  for (let key = 1; key < frames.length; key++) {
    const rolled = gripShift(figure, shoes[key - 1], shoes[key]);
    path.push(vec3.sub(path[key - 1], vec3.add(rolled, step)));
  }
  const origin = vec3.sub(frames[anchor].legs[side].target, path[anchor]);
  frames.forEach((frame, key) => {
    frame.legs[side].target = [origin[0] + path[key][0], -lowestOf(shoes[key]), origin[2] + path[key][2]];
  });
}

/**
 * Makes a foot leave the floor straight up: from the first frame, which is planted, to the second, the shoe keeps its
 * place over the ground. The rest of the swing catches up. For a touch-down, reverse the frames and the step.
 */
export function peelFoot(figure: Figure, frames: readonly Frame[], side: Side, step: Vec3): void {
  const [planted, next] = frames;
  const rolled = gripShift(figure, figure.shoeAt(planted, side), figure.shoeAt(next, side));
  const moved = vec3.sub(next.legs[side].target, planted.legs[side].target);
  const drag = vec3.reject([moved, rolled, step].reduce(vec3.add), vec3.Y);
  const span = Math.max(2, CATCH_UP * (frames.length - 1));
  for (let key = 1; key < span; key++) {
    const [leg, hip] = [frames[key].legs[side], figure.hipAt(frames[key], side)];
    const [x, , z] = vec3.addScaled(leg.target, drag, -fadeOut(0, 1, span, key) / fadeOut(0, 1, span, 1));
    // The leg swings as a whole, so the knee keeps its bend.
    const dropSquared = vec3.distance(leg.target, hip) ** 2 - (x - hip[0]) ** 2 - (z - hip[2]) ** 2;
    leg.target = [x, hip[1] - Math.sqrt(Math.max(0, dropSquared)), z];
  }
}

/**
 * Raises a swinging foot, smoothly and only where it must, until the whole shoe is `clearance` metres above the floor.
 * The first and last frames are on the floor and stay as they are.
 */
export function liftFoot(figure: Figure, frames: readonly Frame[], side: Side, clearance: number): void {
  const last = frames.length - 1;
  const inAir = frames.slice(1, last);
  const ramp = inAir.map((_, at) => easeShare(Math.min(at + 1, last - at - 1), LIFT_OFF * last));
  for (let pass = 0; pass < LIFT_PASSES; pass++) {
    // Measured in shares of the ramp, so that the smoothed lift comes down to nothing at both ends along with it.
    const needs = inAir.map(
      (frame, at) => clearance - (frame.legs[side].target[1] + lowestOf(figure.shoeAt(frame, side))) / ramp[at],
    );
    // Padded, so that the two ends of the swing do not meet.
    const lifts = coverLoop([...needs, ...needs.map(() => 0)], LIFT_BLUR * last);
    inAir.forEach(({ legs }, at) => {
      legs[side].target = vec3.addScaled(legs[side].target, vec3.Y, lifts[at] * ramp[at]);
    });
  }
}
