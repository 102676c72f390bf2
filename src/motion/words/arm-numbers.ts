// An arm as numbers that blend well. The wrist is placed by its direction from the shoulder and the elbow's bend, so
// that it travels in arcs, and in a straight line when the arm only opens. All of it is relative to the chest.
import { bendChain, type ChainDirections, hingeAxis, reachChain, spanAtBend } from '../../math/ik.js';
import type { Quat } from '../../math/quat.js';
import * as quat from '../../math/quat.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { type Side, sideSign } from '../../model/body.js';
import type { ArmShape } from '../../model/poser.js';
import type { FrameArm } from '../frame.js';
import { aimsOfNumbers, numbersOfAims } from './hand-shapes.js';

/** Where each number lies: two for the wrist's direction, and the rest in radians. The digits' come last. */
export const ARM = { across: 0, up: 1, swivel: 2, bend: 3, shrug: 4, roll: 5, flex: 6, tilt: 7, digits: 8 } as const;

/** Directions are measured from the middle of an arm's range. Their one bad place is then behind the far shoulder. */
const MIDDLE = { out: 0.55, forward: 0.85 };

/** Its +Z is that middle, and its +Y is up. */
function rangeAxes(side: Side): Quat {
  return quat.fromAxisAngle(vec3.Y, sideSign(side) * Math.atan2(MIDDLE.out, MIDDLE.forward));
}

/** The turn from the middle of the range to a wrist's direction. With no swivel, the elbow points along its -Y. */
function wristAxes(numbers: readonly number[], side: Side): Quat {
  return quat.multiply(rangeAxes(side), quat.fromVector([-numbers[ARM.up], numbers[ARM.across], 0]));
}

/** The first three numbers, for a direction of the wrist and of the elbow. */
export function aimNumbers(side: Side, wrist: Vec3, elbow: Vec3): number[] {
  const [x, y, z] = quat.rotate(quat.invert(rangeAxes(side)), vec3.normalize(wrist));
  const scale = Math.atan2(Math.hypot(x, y), z) / (Math.hypot(x, y) || 1);
  const aim = [scale * x, scale * y];
  const [aside, up] = quat.rotate(quat.invert(wristAxes(aim, side)), elbow);
  return [...aim, Math.atan2(aside, -up)];
}

/** In the chest's space. */
export function chainOfNumbers({ limb, lengths }: ArmShape, numbers: readonly number[]): ChainDirections {
  const [axes, swivel] = [wristAxes(numbers, limb.side), numbers[ARM.swivel]];
  const span = spanAtBend(lengths, Math.max(0, numbers[ARM.bend]));
  return reachChain(
    lengths,
    quat.rotate(axes, [0, 0, span]),
    quat.rotate(axes, [Math.sin(swivel), -Math.cos(swivel), 0]),
  );
}

/** The turn of a hand with a straight wrist and no roll. */
function plainHand({ lower, hinge }: ChainDirections, side: Side): Quat {
  return quat.aiming(lower, vec3.scale(hinge, sideSign(side)));
}

/** Roll, flex and tilt, for a hand's turn. */
export function wristNumbers(chain: ChainDirections, side: Side, hand: Quat): number[] {
  const own = quat.multiply(quat.invert(plainHand(chain, side)), hand);
  const roll = quat.twistAngle(own, vec3.Y);
  const [x, y, z] = quat.rotate(quat.multiply(quat.fromAxisAngle(vec3.Y, -roll), own), vec3.Y);
  const scale = Math.atan2(Math.hypot(x, z), y) / (Math.hypot(x, z) || 1);
  return [roll, scale * z, -scale * x];
}

export function handOfNumbers(chain: ChainDirections, side: Side, [roll, flex, tilt]: readonly number[]): Quat {
  return quat.product(plainHand(chain, side), quat.fromAxisAngle(vec3.Y, roll), quat.fromVector([flex, 0, tilt]));
}

export function armOfNumbers(shape: ArmShape, chest: Quat, numbers: readonly number[]): FrameArm {
  const { side } = shape.limb;
  const chain = chainOfNumbers(shape, numbers);
  return {
    direction: quat.rotate(chest, chain.upper),
    pole: quat.rotate(chest, vec3.cross(chain.upper, chain.hinge)),
    bend: Math.max(0, numbers[ARM.bend]),
    shrug: numbers[ARM.shrug],
    hand: quat.multiply(chest, handOfNumbers(chain, side, numbers.slice(ARM.roll, ARM.digits))),
    digits: aimsOfNumbers(numbers.slice(ARM.digits), side),
  };
}

/** For an arm that states its `hand` and `digits`. */
export function numbersOfArm({ limb: { side }, lengths }: ArmShape, chest: Quat, arm: FrameArm): number[] {
  const inward = quat.invert(chest);
  const [direction, pole] = [arm.direction, arm.pole].map((vector) => quat.rotate(inward, vector));
  const chain = bendChain(direction, arm.bend, pole);
  const wrist = vec3.normalize(vec3.addScaled(vec3.scale(chain.upper, lengths.upper), chain.lower, lengths.lower));
  return [
    ...aimNumbers(side, wrist, vec3.cross(wrist, hingeAxis(chain.upper, pole))),
    arm.bend,
    arm.shrug ?? 0,
    ...(arm.hand ? wristNumbers(chain, side, quat.multiply(inward, arm.hand)) : [0, 0, 0]),
    ...numbersOfAims(arm.digits ?? {}, side),
  ];
}
