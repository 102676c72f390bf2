// A recorded performance as a keyed clip. It goes through the retargeter, which plants its feet and clears its arms.
import { bonesOf, KEYED_VERSION, type Key, type KeyedClip, keyedBones } from '../../formats/motion/keyed.js';
import { range } from '../../math/scalar.js';
import type { Character } from '../../model/character.js';
import { samplePose } from '../../model/clip.js';
import { InputError } from '../../model/errors.js';
import { bakeClip } from '../../motion/bake.js';
import { Performer } from '../../motion/retarget/performer.js';
import { Retargeter } from '../../motion/retarget/retarget.js';
import { roleBonesOf } from '../../rig/roles/named.js';
import type { PersonPose } from './person.js';
import { Puppet } from './puppet.js';

/** One moment of a performance. Times are seconds on any clock, in order. */
export interface Moment {
  time: number;
  person: PersonPose;
}

/** Seconds. A clip of this length with moving fingers is well within what the Studio takes in one request. */
export const LONGEST_RECORDING = 90;
const KEYS_A_SECOND = 30;

export function clipOfRecording(
  character: Character,
  recorded: readonly Moment[],
  name: string,
): { clip: KeyedClip; warnings: string[] } {
  const { mesh, rig, body } = character;
  const { skeleton } = rig;
  const times = recorded.map(({ time }) => time - recorded[0].time);
  const steps = Math.round(KEYS_A_SECOND * (times.at(-1) ?? 0));
  if (steps < 1) throw new InputError('the recording is too short to be a clip; record for a second or more');
  const puppet = new Puppet(character);
  const poses = recorded.map(({ person }, at) => puppet.next(person, times[at] - (times[at - 1] ?? 0)).pose);
  const source = bakeClip(name, skeleton, poses, { duration: steps / KEYS_A_SECOND, loop: false }, times);
  const roles = roleBonesOf(skeleton, body);
  const performer = new Performer(
    { skeleton, clips: [source], boneRoles: roles, skinned: { surface: mesh, skin: rig.skin }, isStaged: true },
    { up: '+Y' },
  );
  const { clip, warnings } = new Retargeter(character).retarget(performer, source, name, { inPlace: false });
  const keys = range(steps + 1).map((step): Key => {
    const time = step / KEYS_A_SECOND;
    return { time, easing: 'linear', bones: keyedBones(skeleton, samplePose(skeleton, clip, time)) };
  });
  const fields = { name, duration: source.duration, loop: false, bones: bonesOf(skeleton), roles, keys };
  return { clip: { format: 'rigwright-clip', version: KEYED_VERSION, ...fields }, warnings };
}
