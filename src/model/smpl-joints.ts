// The 24 joints of SMPL (Loper et al. 2015), in its order and with the names that its tools give them.
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { SIDES } from './body.js';
import { identityPose, NO_BONE, type Skeleton } from './skeleton.js';

export interface SmplJoint {
  name: string;
  /** Its name in VRM 1. */
  role: string;
  parent: number;
}

/** A `*` stands for each side in turn. The last, which moves all four fingers, starts at the middle one's knuckle. */
const ROWS: readonly [name: string, role: string, parent: string][] = [
  ['pelvis', 'hips', ''],
  ['*_hip', '*UpperLeg', 'pelvis'],
  ['spine1', 'spine', 'pelvis'],
  ['*_knee', '*LowerLeg', '*_hip'],
  ['spine2', 'chest', 'spine1'],
  ['*_ankle', '*Foot', '*_knee'],
  ['spine3', 'upperChest', 'spine2'],
  ['*_foot', '*Toes', '*_ankle'],
  ['neck', 'neck', 'spine3'],
  ['*_collar', '*Shoulder', 'spine3'],
  ['head', 'head', 'neck'],
  ['*_shoulder', '*UpperArm', '*_collar'],
  ['*_elbow', '*LowerArm', '*_shoulder'],
  ['*_wrist', '*Hand', '*_elbow'],
  ['*_hand', '*MiddleProximal', '*_wrist'],
];

const SIDED_ROWS = ROWS.flatMap((row) =>
  row[0].includes('*') ? SIDES.map((side) => row.map((word) => word.replace('*', side))) : [row],
);

export const SMPL_JOINTS: readonly SmplJoint[] = SIDED_ROWS.map(([name, role, parent]) => ({
  name,
  role,
  parent: parent ? SIDED_ROWS.findIndex(([other]) => other === parent) : NO_BONE,
}));

/** `Rig.boneRoles` of a skeleton in SMPL's order. */
export function smplRoles(): Record<string, number> {
  return Object.fromEntries(SMPL_JOINTS.map(({ role }, joint) => [role, joint]));
}

/** The bone for each of SMPL's joints, in a skeleton that has them all, in any order. Undefined for any other. */
export function smplBonesOf({ names, parents }: Skeleton): number[] | undefined {
  const bones = SMPL_JOINTS.map(({ name }) => names.indexOf(name));
  const isInPlace = ({ parent }: SmplJoint, joint: number): boolean =>
    bones[joint] >= 0 && (parent === NO_BONE || parents[bones[joint]] === bones[parent]);
  return SMPL_JOINTS.every(isInPlace) ? bones : undefined;
}

/** What a table gives a joint. It lists the left side as `*`, and the right is its mirror image. */
export function sidedEntry<Entry>(
  table: Readonly<Record<string, Entry>>,
  name: string,
): { entry: Entry; sign: number } {
  return { entry: table[name.replace(/^(left|right)/, '*')], sign: name.startsWith('right') ? -1 : 1 };
}

/** SMPL's skeleton with no turns at rest, from where each joint is in model space. */
export function smplSkeleton(places: readonly Vec3[]): Skeleton {
  const rest = identityPose(SMPL_JOINTS.length);
  for (const [joint, { parent }] of SMPL_JOINTS.entries())
    vec3.write(rest.translations, joint, vec3.sub(places[joint], places[parent] ?? vec3.ZERO));
  return {
    names: SMPL_JOINTS.map(({ name }) => name),
    parents: Int32Array.from(SMPL_JOINTS, ({ parent }) => parent),
    rest,
  };
}
