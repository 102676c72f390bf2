// Any humanoid as SMPL's joints see it: from a T-pose, in which no joint is turned.
import * as quat from '../math/quat.js';
import { range } from '../math/scalar.js';
import { hangsTogether } from '../model/body.js';
import type { Asset, Character } from '../model/character.js';
import { type Clip, overBase } from '../model/clip.js';
import { InputError } from '../model/errors.js';
import { Poser } from '../model/poser.js';
import { withoutScales } from '../model/rebind.js';
import type { Pose } from '../model/skeleton.js';
import { poseShapeBones } from '../model/smpl.js';
import { SMPL_JOINTS, smplBonesOf } from '../model/smpl-joints.js';
import { withArticle } from '../model/words.js';
import { type Sighting, sight } from '../motion/retarget/sighting.js';
import { tPoseOf } from '../motion/t-pose.js';
import type { BoneMap } from '../rig/roles/bone-map.js';
import { roleBonesOf } from '../rig/roles/named.js';
import { standInFor } from './stand-in.js';

export interface SmplView {
  /** Upright and in metres, with the clips that were asked for. */
  character: Character;
  /** By VRM's names. */
  roles: Record<string, number>;
  /** Its pose in which SMPL's joints are not turned. */
  zero: Pose;
  /** For each of its bones: where it is in a pose, and its turn in model space away from `zero`. */
  see(pose: Pose): Sighting;
}

export function smplViewOf(asset: Asset, clips: readonly Clip[], map?: BoneMap): SmplView {
  const creature = asset.rig?.creature;
  if (creature) throw new InputError(`only a humanoid fits SMPL's skeleton, and this is ${withArticle(creature.plan)}`);
  const standIn = standInFor(asset, map?.target, ({ rig, body }) => hangsTogether(rig.skeleton, body));
  const own = clips.map((clip) => standIn.fromFile({ ...overBase(clip, asset.clips), layer: undefined }));
  const character = withoutScales({ ...standIn.character, clips: own, copyright: asset.copyright });
  const { skeleton } = character.rig;
  const named = (map?.target ? undefined : smplBonesOf(skeleton))?.map((bone, at) => [SMPL_JOINTS[at].role, bone]);
  // SMPL's own rest is not quite a T, and its blend shapes count from that.
  const zero = poseShapeBones(character) ? skeleton.rest : tPoseOf(new Poser(skeleton, character.body));
  const bones = range(skeleton.names.length);
  const undo = sight(skeleton, zero, bones).turns.map(quat.invert);
  return {
    character,
    roles: named ? Object.fromEntries(named) : roleBonesOf(skeleton, character.body),
    zero,
    see: (pose) => {
      const { joints, turns } = sight(skeleton, pose, bones);
      return { joints, turns: turns.map((turn, bone) => quat.normalize(quat.multiply(turn, undo[bone]))) };
    },
  };
}

/** For each joint, the bone that moves it: its own, or its parent's where it has none. */
export function carriersOf(own: readonly (number | undefined)[], parents: ArrayLike<number>): number[] {
  const carriers: number[] = [];
  for (const [joint, bone] of own.entries()) carriers.push(bone ?? carriers[parents[joint]]);
  return carriers;
}
