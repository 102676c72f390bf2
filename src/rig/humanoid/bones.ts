import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { type BodyMap, type Digit, type DigitName, type Limb, SIDES, type Side } from '../../model/body.js';
import { NO_BONE, type Skeleton, skeletonFromBones } from '../../model/skeleton.js';
import { capitalised } from '../../model/words.js';
import { BoneList } from '../bone-list.js';
import type { Markers } from '../markers.js';
import type { DigitJoints } from './digits.js';
import type { ArmJoints, HumanoidJoints, LegJoints } from './joints.js';

export interface HumanoidSkeleton {
  skeleton: Skeleton;
  body: BodyMap;
  /** The bones that only mark where a head, a toe or a digit ends. */
  tips: number[];
}

export const MIXAMO_PREFIX = 'mixamorig:';
/** The collarbone starts this far from the backbone towards the shoulder. */
const COLLARBONE_START = 0.3;
/** Each twist bone's share of the hand's roll, which is also its place along the forearm. */
const TWIST_SHARES = [0.45, 0.85];

/** The name, without its prefix, of a digit's bone, counted from 0 at the knuckle. */
export function digitBoneName(side: Side, digit: DigitName, index: number): string {
  return `${capitalised(side)}Hand${capitalised(digit)}${index + 1}`;
}

function addArm(
  list: BoneList,
  side: Side,
  chest: number,
  collar: Vec3,
  arm: ArmJoints,
  found: readonly DigitJoints[],
): Limb {
  const prefix = capitalised(side);
  const { shoulder, elbow, wrist, fingertip } = arm;
  const names = ['Shoulder', 'Arm', 'ForeArm', 'Hand'].map((name) => prefix + name);
  const [girdle, upper, lower, end] = list.chain(names, chest, [collar, shoulder, elbow, wrist, fingertip], vec3.Z);
  const digits = found.map(({ name, points }): Digit => {
    const boneNames = points.map((_, index) => digitBoneName(side, name, index));
    return { name, bones: list.chain(boneNames, end, points, vec3.Z) };
  });
  const twists = TWIST_SHARES.map((share, index) => {
    const name = `${prefix}ForeArmTwist${index + 1}`;
    return { share, bone: list.add(name, lower, vec3.lerp(elbow, wrist, share), vec3.sub(wrist, elbow), vec3.Z) };
  });
  return { kind: 'arm', side, girdle, upper, lower, end, toe: NO_BONE, twists, digits };
}

function addLeg(list: BoneList, side: Side, pelvis: number, { hip, knee, ankle, ball, toeTip }: LegJoints): Limb {
  const named = (...names: string[]): string[] => names.map((name) => capitalised(side) + name);
  const [upper, lower] = list.chain(named('UpLeg', 'Leg'), pelvis, [hip, knee, ankle], vec3.Z);
  const [end, toe] = list.chain(named('Foot', 'ToeBase', 'Toe_End'), lower, [ankle, ball, toeTip], vec3.Y);
  return { kind: 'leg', side, girdle: NO_BONE, upper, lower, end, toe, twists: [], digits: [] };
}

/** Mixamo's bones under one root on the floor, with two more along each forearm to spread its twist. */
export function buildSkeleton(
  joints: HumanoidJoints,
  digits: Record<Side, readonly DigitJoints[]>,
  markers: Markers = {},
): HumanoidSkeleton {
  const list = new BoneList(MIXAMO_PREFIX);
  const [root, names] = [0, ['Hips', 'Spine', 'Spine1', 'Spine2', 'Neck', 'Head', 'HeadTop_End']];
  const [pelvis, waist, midriff, chest, neck, head] = list.chain(
    names,
    root,
    [joints.pelvis, ...joints.spine, joints.neck, joints.head, joints.crown],
    vec3.Z,
  );
  const backbone = vec3.lerp(joints.arms.left.shoulder, joints.arms.right.shoulder, 0.5);
  const collarOf = (side: Side): Vec3 =>
    markers[`${capitalised(side)}Shoulder`] ?? vec3.lerp(backbone, joints.arms[side].shoulder, COLLARBONE_START);
  const limbs = [
    ...SIDES.map((side) => addArm(list, side, chest, collarOf(side), joints.arms[side], digits[side])),
    ...SIDES.map((side) => addLeg(list, side, pelvis, joints.legs[side])),
  ];
  return {
    skeleton: skeletonFromBones(list.bones),
    body: { plan: 'humanoid', root, pelvis, spine: [waist, midriff, chest], neck: [neck], head, limbs },
    tips: list.tips,
  };
}
