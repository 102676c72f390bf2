// The keyed clip that is being edited, and the changes to its keys.
import {
  bonesOf,
  KEYED_VERSION,
  type Key,
  type KeyedClip,
  keyedBones,
  keyedPoseAt,
  skeletonOf,
} from '../../../formats/motion/keyed.js';
import * as quat from '../../../math/quat.js';
import * as vec3 from '../../../math/vec3.js';
import type { Character } from '../../../model/character.js';
import type { Pose } from '../../../model/skeleton.js';
import { roleBonesOf } from '../../../rig/roles/named.js';
import { FRAME } from '../ui/transport.js';

const USUAL_SECONDS = 3;

/** To the nearest frame. */
export const snapped = (time: number): number => Number((Math.round(time / FRAME) * FRAME).toFixed(4));

export const keyAt = ({ keys }: KeyedClip, time: number): Key | undefined =>
  keys.find((key) => Math.abs(key.time - time) < FRAME / 2);

function skeletonFields({ rig: { skeleton }, body }: Character): Pick<KeyedClip, 'bones' | 'roles'> {
  return { bones: bonesOf(skeleton), roles: body.plan === 'humanoid' ? roleBonesOf(skeleton, body) : undefined };
}

export function newClip(character: Character, name: string, pose: Pose): KeyedClip {
  const keys: Key[] = [{ time: 0, easing: 'smooth', bones: keyedBones(character.rig.skeleton, pose) }];
  return {
    format: 'rigwright-clip',
    version: KEYED_VERSION,
    name,
    duration: USUAL_SECONDS,
    loop: false,
    ...skeletonFields(character),
    keys,
  };
}

/** The same keys on a character whose bones have the same names, each as far from rest. Undefined if it lacks one. */
export function rebased(clip: KeyedClip, character: Character): KeyedClip | undefined {
  const fields = skeletonFields(character);
  if (JSON.stringify(fields.bones) === JSON.stringify(clip.bones)) return clip;
  const numbers = clip.bones.map(({ name }) => character.rig.skeleton.names.indexOf(name));
  if (clip.keys.some(({ bones }) => bones.some(({ bone }) => numbers[bone] < 0))) return undefined;
  const keys = clip.keys.map((key) => ({
    ...key,
    bones: key.bones.map(({ bone, rotation, translation }) => {
      const [from, to] = [clip.bones[bone], fields.bones[numbers[bone]]];
      return {
        bone: numbers[bone],
        rotation: quat.product(to.rotation, quat.invert(from.rotation), rotation),
        translation: translation && vec3.add(to.translation, vec3.sub(translation, from.translation)),
      };
    }),
  }));
  return { ...clip, ...fields, keys };
}

/** Puts a key among the others, in place of `old` and of any at its time. */
export function withKey(clip: KeyedClip, key: Key, old?: Key): KeyedClip {
  const others = clip.keys.filter((other) => other !== old && other !== keyAt(clip, key.time));
  return {
    ...clip,
    duration: Math.max(clip.duration, key.time),
    keys: [...others, key].sort((a, b) => a.time - b.time),
  };
}

export function withPose(clip: KeyedClip, time: number, pose: Pose): KeyedClip {
  const { easing } = keyAt(clip, time) ?? clip.keys.findLast((key) => key.time < time) ?? clip.keys[0];
  return withKey(clip, { time: snapped(time), easing, bones: keyedBones(skeletonOf(clip), pose) });
}

export function poseAt(clip: KeyedClip, time: number): Pose {
  return keyedPoseAt(skeletonOf(clip), clip, time);
}
