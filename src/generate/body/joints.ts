import { mirrorPoint } from '../../geometry/shapes.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { DigitName } from '../../model/body.js';
import type { Figure } from './figure.js';
import { onTrunk } from './frame.js';

type Sided<Name extends string> = `${'Left' | 'Right'}${Name}`;
type LimbJoint = 'Shoulder' | 'Arm' | 'ForeArm' | 'Hand' | 'UpLeg' | 'Leg' | 'Foot' | 'ToeBase' | 'Toe_End';

/** Mixamo's bone names, without their prefix. */
export type JointName = 'Hips' | 'Spine' | 'Spine1' | 'Spine2' | 'Neck' | 'Head' | 'HeadTop_End' | Sided<LimbJoint>;
export type DigitJointName = Sided<`Hand${Capitalize<DigitName>}${1 | 2 | 3 | 4}`>;

/** Where each bone starts, in model space. Only the digits that the hands have are there; the fourth is the tip. */
export type Joints = Record<JointName, Vec3> & Partial<Record<DigitJointName, Vec3>>;

export function jointsOf(figure: Figure): Joints {
  const { shoulder, arm, leg, head, digits, unit } = figure;
  const limbs: Record<LimbJoint, Vec3> = {
    Shoulder: vec3.add(shoulder, [-0.75 * shoulder[0], 0.015 * unit, 0]),
    Arm: shoulder,
    ForeArm: arm.elbow,
    Hand: arm.wrist,
    UpLeg: leg.hip,
    Leg: leg.knee,
    Foot: leg.ankle,
    ToeBase: leg.ball,
    Toe_End: leg.toeTip,
  };
  const knuckles = digits.flatMap(({ name, points }) =>
    points.map((point, at): [string, Vec3] => [`Hand${name[0].toUpperCase()}${name.slice(1)}${at + 1}`, point]),
  );
  const sided = [...Object.entries(limbs), ...knuckles].flatMap(([name, point]) => [
    [`Left${name}`, point],
    [`Right${name}`, mirrorPoint(point)],
  ]);
  return {
    Hips: onTrunk(figure, 0.11),
    Spine: onTrunk(figure, 0.29, -0.005),
    Spine1: onTrunk(figure, 0.5, -0.012),
    Spine2: onTrunk(figure, 0.72, -0.018),
    Neck: onTrunk(figure, 1, -0.018),
    Head: head.joint,
    HeadTop_End: head.crown,
    ...Object.fromEntries(sided),
  };
}
