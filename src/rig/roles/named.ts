// Roles by the names that VRM 1 gives them, in which files state them and users override them.

import * as vec3 from '../../math/vec3.js';
import {
  type ArmOrLeg,
  type BodyMap,
  DIGIT_NAMES,
  type DigitName,
  type Limb,
  limbOf,
  SIDES,
  type Side,
} from '../../model/body.js';
import { InputError } from '../../model/errors.js';
import { bendingBones, measureHand } from '../../model/hand.js';
import { restFrames } from '../../model/placement.js';
import { isUnder, NO_BONE, type Skeleton } from '../../model/skeleton.js';
import { capitalised } from '../../model/words.js';
import type { BoneTree } from './bone-tree.js';
import type { Roles } from './find-roles.js';
import { completeArm, completeLeg } from './limbs.js';

/** A bone's name for each role, such as `hips` or `leftUpperArm`. */
export type RoleNames = Readonly<Record<string, string>>;
type RoleBones = Readonly<Record<string, number>>;

const SPINE = ['spine', 'chest', 'upperChest'];
const CHAINS = { arm: ['UpperArm', 'LowerArm', 'Hand'], leg: ['UpperLeg', 'LowerLeg', 'Foot'] };
const KINDS = ['arm', 'leg'] as const;

export function digitRoles(side: Side, digit: DigitName): string[] {
  const name = digit === 'pinky' ? 'Little' : capitalised(digit);
  const parts = digit === 'thumb' ? ['Metacarpal', 'Proximal', 'Distal'] : ['Proximal', 'Intermediate', 'Distal'];
  return parts.map((part) => side + name + part);
}

const sided = (parts: readonly string[]): string[] => SIDES.flatMap((side) => parts.map((part) => side + part));

/** Without these there is no body. The rest follow from the bones between and below them. */
const NEEDED_ROLES = ['hips', 'head', ...sided([...CHAINS.arm, ...CHAINS.leg])];
export const ROLES: readonly string[] = [
  ...NEEDED_ROLES,
  ...SPINE,
  'neck',
  ...sided(['Shoulder', 'Toes']),
  ...SIDES.flatMap((side) => DIGIT_NAMES.flatMap((digit) => digitRoles(side, digit))),
];

/** The bone for each role that a body fills. Of a longer spine, the first, middle and last bones are named. */
export function roleBonesOf(skeleton: Skeleton, body: BodyMap): Record<string, number> {
  const { spine, pelvis, neck, head } = body;
  const named = spine.length > SPINE.length ? [spine[0], spine[spine.length >> 1], spine[spine.length - 1]] : spine;
  const rest = restFrames(skeleton);
  const limbs = body.limbs.flatMap((limb) => {
    const { kind, side } = limb;
    if (kind !== 'arm' && kind !== 'leg') return [];
    const digits = measureHand(rest, limb, vec3.Z).digits.flatMap((digit) =>
      bendingBones(digit).map((at, joint): [string, number] => [digitRoles(side, digit.name)[joint], digit.bones[at]]),
    );
    const main = [limb.girdle, limb.upper, limb.lower, limb.end, limb.toe];
    const roles = ['Shoulder', ...CHAINS[kind], 'Toes'].map((part, at): [string, number] => [side + part, main[at]]);
    return [...roles, ...digits.filter(([, bone]) => bone !== limb.end)];
  });
  const trunk = named.map((bone, at): [string, number] => [SPINE[at], bone]);
  const all: [string, number][] = [['hips', pelvis], ...trunk, ['neck', neck[0] ?? NO_BONE], ['head', head], ...limbs];
  return Object.fromEntries(all.filter(([, bone]) => bone !== NO_BONE));
}

export function roleNamesOf(skeleton: Skeleton, body: BodyMap): RoleNames {
  return Object.fromEntries(
    Object.entries(roleBonesOf(skeleton, body)).map(([role, bone]) => [role, skeleton.names[bone]]),
  );
}

function checkBelow({ skeleton }: BoneTree, [upper, lower]: [string, number][]): void {
  if (upper[1] !== lower[1] && isUnder(skeleton, lower[1], upper[1])) return;
  const [above, below] = [upper, lower].map(([role, bone]) => `${role} ("${skeleton.names[bone]}")`);
  throw new InputError(`${below} does not hang below ${above}; name both for --map`);
}

function namedLimb(
  tree: BoneTree,
  roles: RoleBones,
  kind: ArmOrLeg,
  side: Side,
  chest: number,
  forward: vec3.Vec3,
): Limb {
  const chain = CHAINS[kind].map((part): [string, number] => [side + part, roles[side + part]]);
  checkBelow(tree, chain);
  const [upper, lower, end] = chain.map(([, bone]) => bone);
  if (kind === 'leg') {
    const leg = completeLeg(tree, side, { upper, lower, end });
    return { ...leg, toe: roles[`${side}Toes`] ?? leg.toe };
  }
  const arm = completeArm(tree, side, { upper, lower, end }, tree.forkOf(chest, upper), forward);
  const named = DIGIT_NAMES.map((name) => ({
    name,
    bones: digitRoles(side, name).flatMap((role) => roles[role] ?? []),
  }));
  const isNamed = (bone: number): boolean => named.some(({ bones }) => bones.includes(bone));
  const found = arm.digits.filter(({ bones }) => !bones.some(isNamed));
  const digits = named.flatMap((digit) =>
    digit.bones.length ? [digit] : found.filter(({ name }) => name === digit.name),
  );
  return { ...arm, girdle: roles[`${side}Shoulder`] ?? arm.girdle, digits };
}

/** The body whose bones play the given roles, or undefined if a needed one is missing. */
export function bodyOfRoles(tree: BoneTree, roles: RoleBones): Roles | undefined {
  if (NEEDED_ROLES.some((role) => roles[role] === undefined)) return undefined;
  const [shoulders, hips, feet] = ['UpperArm', 'UpperLeg', 'Foot'].map((part) =>
    sided([part]).map((role) => tree.joints[roles[role]]),
  );
  const up = vec3.direction(vec3.average(feet), vec3.average(shoulders));
  const forward = vec3.normalize(vec3.cross(vec3.sub(hips[0], hips[1]), up));
  const { hips: pelvis, head } = roles;
  const chest = roles.upperChest ?? roles.chest ?? tree.forkOf(roles.leftUpperArm, roles.rightUpperArm);
  if (chest !== pelvis)
    checkBelow(tree, [
      ['hips', pelvis],
      ['the chest', chest],
    ]);
  checkBelow(tree, [
    ['the chest', chest],
    ['head', head],
  ]);
  const limbs = KINDS.flatMap((kind) => SIDES.map((side) => namedLimb(tree, roles, kind, side, chest, forward)));
  const [top] = tree.pathTo(pelvis);
  const [spine, neck] = [tree.between(pelvis, chest), tree.between(chest, head).slice(0, -1)];
  return {
    body: { plan: 'humanoid', root: top === pelvis ? NO_BONE : top, pelvis, spine, neck, head, limbs },
    up,
    forward,
  };
}

function bonesNamed({ names }: Skeleton, given: RoleNames): RoleBones {
  const entries = Object.entries(given).map(([role, name]) => {
    if (!ROLES.includes(role))
      throw new InputError(
        `"${role}" is not a role; the roles are VRM's, such as hips, chest, leftUpperArm and rightIndexProximal`,
      );
    if (!names.includes(name))
      throw new InputError(`it has no bone named "${name}" for ${role}; its bones are ${names.join(', ')}`);
    return [role, names.indexOf(name)];
  });
  return Object.fromEntries(entries);
}

/** The roles that were found, if any, with a user's own in their place. */
export function withNames(tree: BoneTree, found: Roles | undefined, names: RoleNames = {}): Roles | undefined {
  if (Object.keys(names).length === 0) return found;
  const kept: Record<string, number> = {};
  if (found) {
    Object.assign(kept, { hips: found.body.pelvis, head: found.body.head });
    for (const kind of KINDS) {
      for (const side of SIDES) {
        const { upper, lower, end } = limbOf(found.body, kind, side);
        for (const [at, bone] of [upper, lower, end].entries()) kept[side + CHAINS[kind][at]] = bone;
      }
    }
  }
  const roles = { ...kept, ...bonesNamed(tree.skeleton, names) };
  const missing = NEEDED_ROLES.filter((role) => roles[role] === undefined);
  if (missing.length)
    throw new InputError(`no body was found in its bones, so --map must also name ${missing.join(', ')}`);
  return bodyOfRoles(tree, roles);
}
