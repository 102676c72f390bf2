// The names under which each engine knows a body's bones without being told.
import { type BodyMap, DIGIT_NAMES, SIDES } from '../model/body.js';
import type { Character } from '../model/character.js';
import type { Target } from '../model/engines.js';
import { childrenOf } from '../model/skeleton.js';
import { capitalised, unusedName } from '../model/words.js';
import { faceBonesOf } from './face/bones.js';
import { digitRoles, roleBonesOf } from './roles/named.js';

type Named = [bone: number, name: string][];

/** Unreal's mannequin, by the roles of VRM 1. */
const MANNEQUIN_LIMBS = {
  Shoulder: 'clavicle',
  UpperArm: 'upperarm',
  LowerArm: 'lowerarm',
  Hand: 'hand',
  UpperLeg: 'thigh',
  LowerLeg: 'calf',
  Foot: 'foot',
  Toes: 'ball',
  Eye: 'eye',
};
const MANNEQUIN: Record<string, string> = Object.fromEntries([
  ...Object.entries({ hips: 'pelvis', head: 'head', jaw: 'jaw' }),
  ...SIDES.flatMap((side) => [
    ...Object.entries(MANNEQUIN_LIMBS).map(([part, name]) => [side + part, `${name}_${side[0]}`]),
    ...DIGIT_NAMES.flatMap((digit) =>
      digitRoles(side, digit).map((role, at) => [role, `${numbered(digit, at)}_${side[0]}`]),
    ),
  ]),
]);
/** Three.js drops these from a name, and Godot and Unreal change them. */
const RESERVED = /[[\].:/|]/g;

function numbered(stem: string, index: number): string {
  return `${stem}_${String(index + 1).padStart(2, '0')}`;
}

function mannequinNames({ spine, neck, limbs }: BodyMap, roles: [string, number][]): Named {
  // The mannequin counts its twist bones from the wrist or the ankle.
  const twists = limbs.flatMap(({ kind, side, twists: own }): Named => {
    const stem = kind === 'arm' ? 'lowerarm_twist' : 'calf_twist';
    const ordered = own.toSorted((one, other) => other.share - one.share);
    return ordered.map(({ bone }, at) => [bone, `${numbered(stem, at)}_${side[0]}`]);
  });
  return [
    ...roles.flatMap(([role, bone]): Named => (MANNEQUIN[role] ? [[bone, MANNEQUIN[role]]] : [])),
    ...spine.map((bone, at): Named[0] => [bone, numbered('spine', at)]),
    ...neck.map((bone, at): Named[0] => [bone, numbered('neck', at)]),
    ...twists,
  ];
}

/** Godot's profile has VRM's names. So has Unity, but it names a thumb's bones as a finger's. */
function profileName(role: string, target: Target): string {
  const name = capitalised(role);
  return target === 'unity'
    ? name.replace('ThumbProximal', 'ThumbIntermediate').replace('ThumbMetacarpal', 'ThumbProximal')
    : name;
}

function humanoidNames(character: Character, target: Target): Named {
  const { rig, body } = character;
  const roles = Object.entries({ ...roleBonesOf(rig.skeleton, body), ...faceBonesOf(character) });
  const named: Named =
    target === 'unreal' ? mannequinNames(body, roles) : roles.map(([role, bone]) => [bone, profileName(role, target)]);
  const lasts = roles.filter(([role]) => /(Distal|Toes)$/.test(role)).map(([, bone]) => bone);
  const tips = named.flatMap(([bone, name]): Named => {
    const below = lasts.includes(bone) ? childrenOf(rig.skeleton, bone) : [];
    return below.length === 1 ? [[below[0], `${name}_end`]] : [];
  });
  return [...named, ...tips];
}

/** A bone's own name, less what the engine would change in it. */
function plainName(name: string, target: Target): string {
  const spaceless = name.replace(/\s/g, '_');
  return target === 'three' ? spaceless.replace(RESERVED, '') : spaceless.replace(/^.*:/, '').replace(RESERVED, '_');
}

/** Each bone's name for an engine. No two are alike, even in another letter case, which Unreal does not tell apart. */
export function engineNames(character: Character, target: Target): string[] {
  const { rig, body } = character;
  const standard = new Map(body.plan === 'humanoid' && target !== 'three' ? humanoidNames(character, target) : []);
  standard.set(body.root, target === 'unreal' ? 'root' : 'Root');
  const taken = new Set(Array.from(standard.values(), (name) => name.toLowerCase()));
  const unused = (stem: string): string => {
    const name = unusedName(stem, (each) => taken.has(each.toLowerCase()));
    taken.add(name.toLowerCase());
    return name;
  };
  return rig.skeleton.names.map((name, bone) => standard.get(bone) ?? unused(plainName(name, target) || 'Bone'));
}
