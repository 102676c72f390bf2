// The joints of the SMPL family, in their order. A motion file holds only their turns, and the body model that places
// them may not be passed on, so they stand here where an average adult's do, to about a centimetre.
import type { Vec3 } from '../../math/vec3.js';
import { SIDES, type Side, sideSign } from '../../model/body.js';
import { NO_BONE } from '../../model/skeleton.js';
import { SMPL_JOINTS, sidedEntry } from '../../model/smpl-joints.js';
import { type PlainBone, plainSkeleton, type Recording } from './recording.js';

/** The joints that SMPL, SMPL-H and SMPL-X have in common, and those of each hand in the last two. */
export const BODY_JOINTS = 22;
export const HAND_JOINTS = 15;

/** A name, its role in VRM, its parent's name, and metres from that. A `*` stands for each side in turn. */
type Row = [name: string, role: string, parent: string, offset: Vec3];

/** Metres from each joint's parent, on the left side. */
const OFFSETS: Record<string, Vec3> = {
  pelvis: [0, 0, 0],
  '*_hip': [0.06, -0.085, -0.015],
  spine1: [0, 0.125, -0.04],
  '*_knee': [0.04, -0.385, 0],
  spine2: [0, 0.14, 0.025],
  '*_ankle': [-0.015, -0.425, -0.035],
  spine3: [0, 0.055, 0],
  '*_foot': [0.025, -0.06, 0.125],
  neck: [0, 0.21, -0.035],
  '*_collar': [0.075, 0.115, -0.02],
  head: [0, 0.09, 0.05],
  '*_shoulder': [0.12, 0.045, -0.015],
  '*_elbow': [0.26, -0.015, -0.025],
  '*_wrist': [0.265, 0.01, -0.005],
};

const BODY = SMPL_JOINTS.slice(0, BODY_JOINTS).map(({ name, role, parent }): Row => {
  const { entry, sign } = sidedEntry(OFFSETS, name);
  return [name, role, SMPL_JOINTS[parent]?.name ?? '', [sign * entry[0], entry[1], entry[2]]];
});

/** Each digit's name, its name in VRM, its first joint from the wrist, and the step to each next one. */
const DIGITS: readonly [name: string, role: string, base: Vec3, step: Vec3][] = [
  ['index', 'Index', [0.095, 0, 0.022], [0.028, 0, 0.002]],
  ['middle', 'Middle', [0.1, 0, -0.002], [0.028, 0, -0.002]],
  ['pinky', 'Little', [0.08, -0.005, -0.045], [0.018, 0, -0.009]],
  ['ring', 'Ring', [0.09, 0, -0.026], [0.026, 0, -0.004]],
  ['thumb', 'Thumb', [0.035, -0.015, 0.025], [0.02, -0.003, 0.017]],
];

const HAND = DIGITS.flatMap(([name, role, base, step]) => {
  const parts = name === 'thumb' ? ['Metacarpal', 'Proximal', 'Distal'] : ['Proximal', 'Intermediate', 'Distal'];
  return parts.map(
    (part, at): Row => [`*_${name}${at + 1}`, `*${role}${part}`, at ? `*_${name}${at}` : '*_wrist', at ? step : base],
  );
});

function onSide([name, role, parent, [x, y, z]]: Row, side: Side): Row {
  return [name.replace('*', side), role.replace('*', side), parent.replace('*', side), [sideSign(side) * x, y, z]];
}

/** The body's joints in a T-pose that faces +Z, and then perhaps the left hand's and the right's. */
export function smplBody(hasFingers: boolean): Pick<Recording, 'skeleton' | 'boneRoles'> {
  const rows = [...BODY, ...(hasFingers ? SIDES.flatMap((side) => HAND.map((row) => onSide(row, side))) : [])];
  const names = rows.map(([name]) => name);
  const bones = rows.map(
    ([name, , parent, offset]): PlainBone => ({ name, parent: parent ? names.indexOf(parent) : NO_BONE, offset }),
  );
  return { skeleton: plainSkeleton(bones), boneRoles: Object.fromEntries(rows.map(([, role], bone) => [role, bone])) };
}
