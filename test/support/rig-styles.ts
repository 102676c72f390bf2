// One adult under the bones of each family of rigs. A `*` stands for each side, and `~` marks a bone that moves no skin.
import * as mat4 from '../../src/math/mat4.js';
import type { Vec3 } from '../../src/math/vec3.js';
import { assembleMesh } from '../../src/model/assemble.js';
import type { Character } from '../../src/model/character.js';
import { type PlacedBone, skeletonFromBones } from '../../src/model/skeleton.js';
import { BoneTree } from '../../src/rig/roles/bone-tree.js';
import { bodyOfRoles } from '../../src/rig/roles/named.js';
import { box, joined } from '../audit/shapes.js';

/** For each place: where it is on the left side, and the box of skin that a bone there carries, as its far corner and girth. */
const PLACES: Record<string, [at: Vec3, to?: Vec3, girth?: number]> = {
  floor: [[0, 0, 0]],
  hips: [[0, 0.98, 0], [0, 1.02, 0], 0.11],
  waist: [[0, 1.08, 0], [0, 1.12, 0], 0.1],
  ribs: [[0, 1.2, 0], [0, 1.24, 0], 0.1],
  chest: [[0, 1.32, 0], [0, 1.36, 0], 0.11],
  neck: [[0, 1.5, 0], [0, 1.53, 0], 0.03],
  nape: [[0, 1.54, 0], [0, 1.56, 0], 0.03],
  head: [[0, 1.59, 0], [0, 1.68, 0], 0.08],
  crown: [[0, 1.77, 0]],
  eye: [[0.03, 1.67, 0.08], [0.03, 1.67, 0.08], 0.008],
  breast: [[0.06, 1.33, 0.08], [0.06, 1.33, 0.11], 0.02],
  collar: [[0.03, 1.44, 0], [0.15, 1.44, 0], 0.03],
  shoulder: [[0.19, 1.44, 0], [0.43, 1.44, 0], 0.04],
  biceps: [[0.33, 1.44, 0], [0.4, 1.44, 0], 0.03],
  elbow: [[0.47, 1.44, 0], [0.69, 1.44, 0], 0.033],
  forearm: [[0.6, 1.44, 0], [0.68, 1.44, 0], 0.025],
  wrist: [[0.73, 1.44, 0], [0.8, 1.44, 0], 0.02],
  knuckle: [[0.83, 1.44, 0.02], [0.86, 1.44, 0.02], 0.008],
  finger: [[0.87, 1.44, 0.02], [0.9, 1.44, 0.02], 0.008],
  thumb: [[0.76, 1.43, 0.03], [0.78, 1.43, 0.05], 0.008],
  thumbTip: [[0.79, 1.43, 0.06], [0.81, 1.43, 0.08], 0.008],
  hip: [[0.09, 0.92, 0], [0.09, 0.55, 0], 0.06],
  thigh: [[0.09, 0.71, 0], [0.09, 0.6, 0], 0.05],
  knee: [[0.09, 0.5, 0], [0.09, 0.14, 0], 0.045],
  calf: [[0.09, 0.29, 0], [0.09, 0.2, 0], 0.035],
  ankle: [[0.09, 0.08, 0], [0.09, 0.04, 0.08], 0.04],
  ball: [[0.09, 0.02, 0.14], [0.09, 0.02, 0.19], 0.02],
  toeTip: [[0.09, 0.02, 0.21]],
  pole: [[0.09, 0.5, 0.5]],
};
const ROLE_AT = {
  head: 'head',
  shoulder: '*UpperArm',
  elbow: '*LowerArm',
  wrist: '*Hand',
  hip: '*UpperLeg',
  knee: '*LowerLeg',
  ankle: '*Foot',
};

/** The sides' marks, and then lines of `name@place`, each of which hangs from the bone before it or from the one named first. */
const STYLES = {
  Mixamo: [
    ['Left', 'Right'],
    'mixamorig1:Hips@hips mixamorig1:Spine@waist mixamorig1:Spine1@ribs mixamorig1:Spine2@chest mixamorig1:Neck@neck mixamorig1:Head.001@head ~mixamorig1:HeadTop_End@crown',
    'mixamorig1:Spine2 mixamorig1:*Shoulder@collar mixamorig1:*Arm@shoulder mixamorig1:*ForeArm@elbow mixamorig1:*Hand@wrist mixamorig1:*HandIndex1@knuckle mixamorig1:*HandIndex2@finger',
    'mixamorig1:Hips mixamorig1:*UpLeg@hip mixamorig1:*Leg@knee mixamorig1:*Foot@ankle mixamorig1:*ToeBase@ball ~mixamorig1:*Toe_End@toeTip',
  ],
  Unreal: [
    ['l', 'r'],
    '~root@floor pelvis@hips spine_01@waist spine_02@ribs spine_03@chest neck_01@neck neck_02@nape head@head',
    'spine_03 clavicle_*@collar upperarm_*@shoulder lowerarm_*@elbow hand_*@wrist index_01_*@knuckle index_02_*@finger',
    'hand_* thumb_01_*@thumb thumb_02_*@thumbTip',
    'upperarm_* upperarm_twist_01_*@biceps',
    'lowerarm_* lowerarm_twist_01_*@forearm',
    'pelvis thigh_*@hip calf_*@knee foot_*@ankle ball_*@ball',
    'thigh_* thigh_twist_01_*@thigh',
    'calf_* calf_twist_01_*@calf',
    'root ~ik_foot_root@floor',
    'ik_foot_root ~ik_foot_*@ankle',
    'root ~ik_hand_root@floor',
    'ik_hand_root ~ik_hand_*@wrist',
  ],
  Daz: [
    ['l', 'r'],
    '~Genesis8@floor hip@hips abdomenLower@waist abdomenUpper@ribs chestUpper@chest neckLower@neck neckUpper@nape head@head',
    'head *Eye@eye',
    'chestUpper *Pectoral@breast',
    'chestUpper *Collar@collar *ShldrBend@shoulder *ShldrTwist@biceps *ForearmBend@elbow *ForearmTwist@forearm *Hand@wrist *Index1@knuckle *Index2@finger',
    '*Hand *Thumb1@thumb *Thumb2@thumbTip',
    'hip pelvis@hips',
    'pelvis *ThighBend@hip *ThighTwist@thigh *Shin@knee *Foot@ankle *Toe@ball',
  ],
  HumanIK: [
    ['Left', 'Right'],
    '~Character1_Reference@floor Character1_Hips@hips Character1_Spine@waist Character1_Spine1@chest Character1_Neck@neck Character1_Head@head',
    'Character1_Spine1 Character1_*Shoulder@collar Character1_*Arm@shoulder Character1_*ArmRoll@biceps Character1_*ForeArm@elbow Character1_*ForeArmRoll@forearm Character1_*Hand@wrist Character1_*HandIndex1@knuckle Character1_*HandIndex2@finger',
    'Character1_Hips Character1_*UpLeg@hip Character1_*UpLegRoll@thigh Character1_*Leg@knee Character1_*LegRoll@calf Character1_*Foot@ankle Character1_*ToeBase@ball',
  ],
  CMU: [
    ['Left', 'Right'],
    'Hips@hips LowerBack@hips Spine@ribs Spine1@chest Neck@chest Neck1@neck Head@head ~Head_end@crown',
    'Spine1 ~*Shoulder@chest *Arm@shoulder *ForeArm@elbow *Hand@wrist ~*Hand_end@knuckle',
    'Hips ~*HipJoint@hips *UpLeg@hip *Leg@knee *Foot@ankle *ToeBase@ball ~*ToeBase_end@toeTip',
  ],
  mocopi: [
    ['l', 'r'],
    'root@hips torso_1@waist torso_2@ribs torso_7@chest neck_1@neck neck_2@nape head@head ~head_end@head',
    'torso_7 *_shoulder@collar *_up_arm@shoulder *_low_arm@elbow *_hand@wrist ~*_hand_end@wrist',
    'root *_up_leg@hip *_low_leg@knee *_foot@ankle *_toes@ball ~*_toes_end@ball',
  ],
  'a Blender metarig': [
    ['L', 'R'],
    'Spine.001@hips Spine.002@waist Spine.003@chest Spine.004@neck Spine.005@head',
    'Spine.003 shoulder.*@collar upper_arm.*@shoulder forearm.*@elbow hand.*@wrist',
    'Spine.001 thigh.*@hip shin.*@knee foot.*@ankle toe.*@ball',
  ],
  // Each limb's skinned bones hang from handles, and not from the spine's.
  Rigify: [
    ['L', 'R'],
    '~root@floor DEF-spine@hips DEF-spine.001@waist DEF-spine.002@ribs DEF-spine.003@chest DEF-spine.004@neck DEF-spine.006@head',
    'root ~torso@waist ~ORG-spine@hips ~ORG-spine.003@chest',
    'ORG-spine.003 DEF-shoulder.*@collar',
    'ORG-spine.003 ~ORG-shoulder.*@collar DEF-upper_arm.*@shoulder DEF-upper_arm.*.001@biceps DEF-forearm.*@elbow DEF-forearm.*.001@forearm DEF-hand.*@wrist',
    'ORG-spine DEF-thigh.*@hip DEF-thigh.*.001@thigh DEF-shin.*@knee DEF-shin.*.001@calf DEF-foot.*@ankle DEF-toe.*@ball',
    'root ~foot_ik.*@ankle',
    'root ~thigh_ik_target.*@pole',
  ],
};

export type RigStyle = keyof typeof STYLES;
export const RIG_STYLES = Object.keys(STYLES) as RigStyle[];

/** The figure, and the name of the bone that truly plays each of its main roles. Rigify's has no `body`. */
export function styledRig(style: RigStyle) {
  const [marks, ...lines] = STYLES[style] as [string[], ...string[]];
  const bones: PlacedBone[] = [];
  const pieces: ReturnType<typeof box>[] = [];
  const roles: Record<string, number> = {};
  for (const line of lines) {
    for (const side of line.includes('*') ? [0, 1] : [0]) {
      let parent = -1;
      for (const word of line.replaceAll('*', marks[side]).split(' ')) {
        const [name, place] = word.replace('~', '').split('@');
        if (!place) {
          parent = bones.findIndex((bone) => bone.name === name);
          continue;
        }
        const [at, to, girth] = PLACES[place].map((value) =>
          Array.isArray(value) ? [side ? -value[0] : value[0], value[1], value[2]] : value,
        ) as [Vec3, Vec3, number];
        parent = bones.push({ name, parent, world: mat4.compose(at) }) - 1;
        if (word.startsWith('~')) continue;
        const [low, high] = [Math.min, Math.max].map(
          (pick, end) => at.map((value, axis) => pick(value, to[axis]) + (end ? girth : -girth)) as Vec3,
        );
        pieces.push(box(low, high, parent, 2));
        if (place === 'hips') roles.hips ??= parent;
        if (ROLE_AT[place]) roles[ROLE_AT[place].replace('*', side ? 'right' : 'left')] = parent;
      }
    }
  }
  const { surface, skin } = joined(pieces);
  const skeleton = skeletonFromBones(bones);
  const asset = {
    mesh: assembleMesh([{ name: 'body', ...surface }]),
    rig: { skeleton, skin, skinJoints: [...bones.keys()] },
    clips: [],
  };
  const body = style === 'Rigify' ? undefined : bodyOfRoles(new BoneTree(skeleton), roles)?.body;
  const names = Object.fromEntries(Object.entries(roles).map(([role, bone]) => [role, bones[bone].name]));
  return { character: { ...asset, body } as Character, names };
}

export function renamed(character: Character, nameOf: (name: string, bone: number) => string): Character {
  const { rig } = character;
  return { ...character, rig: { ...rig, skeleton: { ...rig.skeleton, names: rig.skeleton.names.map(nameOf) } } };
}
