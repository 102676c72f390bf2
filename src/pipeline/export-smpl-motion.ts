// A humanoid's clip as motion of SMPL's mean body.
import { smplBody } from '../formats/motion/smpl-body.js';
import type { SmplPose } from '../formats/motion/write-smpl.js';
import * as quat from '../math/quat.js';
import { mean } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { SIDES } from '../model/body.js';
import type { Asset } from '../model/character.js';
import { type Clip, samplePose } from '../model/clip.js';
import { restFrames } from '../model/placement.js';
import { poseShapeBones } from '../model/smpl.js';
import type { BoneMap } from '../rig/roles/bone-map.js';
import { carriersOf, smplViewOf } from './export-smpl-pose.js';

/** Of the mean body, in metres. */
const ANKLE_HEIGHT = 0.07;
/** The bones that SMPL's rest pose holds a few degrees off a T, each with the next. */
const LIMB_BONES = [
  ['UpperLeg', 'LowerLeg'],
  ['LowerLeg', 'Foot'],
  ['UpperArm', 'LowerArm'],
  ['LowerArm', 'Hand'],
].flatMap((pair) => SIDES.map((side) => pair.map((part) => side + part)));

type PlaceOf = (role: string) => Vec3;

const middleOf = (placeOf: PlaceOf, part: string): Vec3 => vec3.average(SIDES.map((side) => placeOf(side + part)));

function legLength(placeOf: PlaceOf): number {
  const legs = SIDES.map((side) => ['UpperLeg', 'LowerLeg', 'Foot'].map((part) => placeOf(side + part)));
  return mean(legs.map(([hip, knee, ankle]) => vec3.distance(hip, knee) + vec3.distance(knee, ankle)));
}

/** Limbs point as the character's do, and travel is scaled by the length of the legs, so that the feet do not skate. */
export function smplPoses(asset: Asset, clip: Clip, times: readonly number[], map?: BoneMap): SmplPose[] {
  const { character, roles, zero, see } = smplViewOf(asset, [clip], map);
  const { skeleton, boneRoles = {} } = smplBody(true);
  const [theirs, ours] = [restFrames(skeleton).joints, see(zero).joints];
  const inSmpl: PlaceOf = (role) => theirs[boneRoles[role]];
  const inOurs: PlaceOf = (role) => ours[roles[role]];
  const jointRoles = Object.keys(boneRoles);
  const carriers = carriersOf(
    jointRoles.map((role) => roles[role]),
    skeleton.parents,
  );
  const aims = jointRoles.map((role) => {
    const next = LIMB_BONES.find(([bone]) => bone === role)?.[1];
    if (!next || poseShapeBones(character)) return quat.IDENTITY;
    return quat.between(vec3.sub(inSmpl(next), inSmpl(role)), vec3.sub(inOurs(next), inOurs(role)));
  });
  const [scale, ankleHeight] = [legLength(inSmpl) / legLength(inOurs), middleOf(inOurs, 'Foot')[1]];
  return times.map((time) => {
    const { joints, turns } = see(samplePose(character.rig.skeleton, character.clips[0], time));
    const worlds = carriers.map((bone, joint) => quat.multiply(turns[bone], aims[joint]));
    const [x, y, z] = middleOf((role) => joints[roles[role]], 'UpperLeg');
    const hips: Vec3 = [scale * x, scale * (y - ankleHeight) + ANKLE_HEIGHT, scale * z];
    return {
      turns: worlds.map((world, joint) =>
        quat.multiply(quat.invert(worlds[skeleton.parents[joint]] ?? quat.IDENTITY), world),
      ),
      pelvis: vec3.sub(hips, quat.rotate(worlds[0], middleOf(inSmpl, 'UpperLeg'))),
    };
  });
}
