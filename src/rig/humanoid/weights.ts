import { range } from '../../math/scalar.js';
import type { Rig } from '../../model/character.js';
import type { Surface } from '../../model/mesh.js';
import { bindBonesOf } from '../weights/bind-bones.js';
import { bind, FIRMNESS, skinFromTable, smoothClaims, solidForBinding } from '../weights/binding.js';
import type { HumanoidAnalysis } from './analyse.js';

export function weightHumanoid(surface: Surface, { skeleton, body, tips }: HumanoidAnalysis): { rig: Rig } {
  const twists = body.limbs.flatMap((limb) => limb.twists.map(({ bone }) => bone));
  const skinJoints = range(skeleton.names.length);
  const joints = skinJoints.filter((bone) => bone !== body.root && !tips.includes(bone) && !twists.includes(bone));
  const solid = solidForBinding(surface);
  const binding = bind(surface, solid, bindBonesOf(skeleton, joints, solid));
  const skin = skinFromTable(binding, smoothClaims(binding, range(joints.length).fill(FIRMNESS)), joints);
  return { rig: { skeleton, skin, skinJoints } };
}
