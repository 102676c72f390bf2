// Frames that state every part, so that any two can be blended whatever made them.
import * as mat4 from '../../math/mat4.js';
import type { Quat } from '../../math/quat.js';
import * as quat from '../../math/quat.js';
import { lerp } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, chestOf, type Side } from '../../model/body.js';
import type { Course } from '../../model/clip.js';
import { bendingBones, handTurn } from '../../model/hand.js';
import type { Placement } from '../../model/placement.js';
import type { ArmShape, LegShape } from '../../model/poser.js';
import { inverseBindMatrices, jointPosition, NO_BONE, type Pose, worldMatrices } from '../../model/skeleton.js';
import type { Figure } from '../figure.js';
import { type Frame, type FrameArm, type FrameLeg, turnFrame } from '../frame.js';
import { armOfNumbers, numbersOfArm } from './arm-numbers.js';

type Bones = Pick<Placement, 'turnOf' | 'positionOf'>;

function armIn(bones: Bones, { limb, directions, hand }: ArmShape): FrameArm {
  const direction = quat.rotate(bones.turnOf(limb.upper), directions.upper);
  const hinge = quat.rotate(bones.turnOf(limb.upper), directions.hinge);
  const turn = quat.multiply(bones.turnOf(limb.end), handTurn(hand));
  const aims = hand.digits.map((digit) => [
    digit.name,
    bendingBones(digit).map((at) =>
      quat.rotate(quat.multiply(quat.invert(turn), bones.turnOf(digit.bones[at])), digit.directions[at]),
    ),
  ]);
  return {
    direction,
    pole: vec3.cross(direction, hinge),
    bend: vec3.angle(direction, quat.rotate(bones.turnOf(limb.lower), directions.lower)),
    girdle: limb.girdle === NO_BONE ? undefined : bones.turnOf(limb.girdle),
    hand: turn,
    digits: Object.fromEntries(aims),
  };
}

function legIn(bones: Bones, { limb, directions, heading }: LegShape, planted: boolean): FrameLeg {
  const [target, foot] = [bones.positionOf(limb.end), bones.turnOf(limb.end)];
  const hinge = quat.rotate(bones.turnOf(limb.upper), directions.hinge);
  const toes = limb.toe === NO_BONE ? quat.IDENTITY : quat.multiply(quat.invert(foot), bones.turnOf(limb.toe));
  return {
    target,
    pole: vec3.cross(vec3.direction(bones.positionOf(limb.upper), target), hinge),
    foot: quat.multiply(foot, heading),
    toe: -quat.twistAngle(toes, quat.rotate(heading, vec3.X)),
    planted,
  };
}

function frameIn({ poser, character: { body } }: Figure, bones: Bones, planted: Record<Side, boolean>): Frame {
  const pelvis = bones.turnOf(body.pelvis);
  const toHips = quat.rotate(pelvis, vec3.sub(poser.hips, poser.rest.joints[body.pelvis]));
  return {
    hips: vec3.add(bones.positionOf(body.pelvis), toHips),
    pelvis,
    spine: body.spine.slice(0, -1).map((bone) => bones.turnOf(bone)),
    chest: bones.turnOf(chestOf(body)),
    neck: body.neck.map((bone) => bones.turnOf(bone)),
    head: bones.turnOf(body.head),
    arms: bySide((side) => armIn(bones, poser.arms[side])),
    legs: bySide((side) => legIn(bones, poser.legs[side], planted[side])),
  };
}

/** A generated frame with its hands and fingers spelt out. Spine and collarbones still follow by themselves. */
export function withWholeArms({ poser }: Figure, frame: Frame): Frame {
  const placement = poser.place(frame);
  const arms = bySide((side) => {
    const { hand, digits } = armIn(placement, poser.arms[side]);
    return { ...frame.arms[side], hand, digits };
  });
  return { ...frame, arms };
}

export function wholeFrame(figure: Figure, frame: Frame): Frame {
  const planted = bySide((side) => frame.legs[side].planted);
  return frameIn(figure, figure.poser.place(frame), planted);
}

/** Reads poses back into frames, which is exact for those that a `Poser` made. */
export function poseReader(figure: Figure): (pose: Pose, planted: Record<Side, boolean>) => Frame {
  const { skeleton } = figure.character.rig;
  const binds = inverseBindMatrices(skeleton);
  return (pose, planted) => {
    const worlds = worldMatrices(skeleton, pose);
    const bones: Bones = {
      turnOf: (bone) => mat4.decompose(mat4.multiply(mat4.read(worlds, bone), mat4.read(binds, bone))).rotation,
      positionOf: (bone) => jointPosition(worlds, bone),
    };
    return frameIn(figure, bones, planted);
  };
}

export function blendLegs(from: FrameLeg, to: FrameLeg, share: number): FrameLeg {
  return {
    target: vec3.lerp(from.target, to.target, share),
    pole: vec3.lerp(from.pole, to.pole, share),
    foot: quat.slerp(from.foot, to.foot, share),
    toe: lerp(from.toe, to.toe, share),
    planted: (from.planted || share === 1) && (to.planted || share === 0),
  };
}

/** Both frames must state their hands, and the same other parts. */
export function blendFrames({ poser }: Figure, from: Frame, to: Frame, share: number): Frame {
  const turn = (one: Quat, other: Quat = one): Quat => quat.slerp(one, other, share);
  const chest = turn(from.chest, to.chest);
  return {
    hips: vec3.lerp(from.hips, to.hips, share),
    pelvis: turn(from.pelvis, to.pelvis),
    spine: from.spine?.map((each, at) => turn(each, to.spine?.[at])),
    chest,
    neck: from.neck?.map((each, at) => turn(each, to.neck?.[at])),
    head: turn(from.head, to.head),
    arms: bySide((side) => {
      const shape = poser.arms[side];
      const [one, other] = [from, to].map((frame) => numbersOfArm(shape, frame.chest, frame.arms[side]));
      const numbers = one.map((value, at) => lerp(value, other[at], share));
      const { girdle } = from.arms[side];
      return { ...armOfNumbers(shape, chest, numbers), girdle: girdle && turn(girdle, to.arms[side].girdle) };
    }),
    legs: bySide((side) => blendLegs(from.legs[side], to.legs[side], share)),
  };
}

export const NO_COURSE: Course = { shift: vec3.ZERO, turn: quat.IDENTITY };

/** A course that starts where another ends. */
export function onward(first: Course, then: Course): Course {
  return {
    shift: vec3.add(first.shift, quat.rotate(first.turn, then.shift)),
    turn: quat.multiply(first.turn, then.turn),
  };
}

export function undone({ shift, turn }: Course): Course {
  const back = quat.invert(turn);
  return { shift: quat.rotate(back, vec3.scale(shift, -1)), turn: back };
}

/** A copy of a frame, carried along a course. */
export function carriedFrame(frame: Frame, { shift, turn }: Course): Frame {
  const turned = turnFrame(frame, turn);
  const legs = bySide((side) => ({ ...turned.legs[side], target: vec3.add(turned.legs[side].target, shift) }));
  return { ...turned, hips: vec3.add(turned.hips, shift), legs };
}
