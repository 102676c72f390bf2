// Motion is made on a character that is upright, in metres and hung as a body is. A user's own file need be none of
// these and is never changed, so clips pass between it and such a stand-in.

import { frameTimes } from '../audit/frames.js';
import { checkSurface } from '../geometry/soundness.js';
import * as mat4 from '../math/mat4.js';
import type { Asset, Character, Rig } from '../model/character.js';
import { type Clip, samplePose } from '../model/clip.js';
import type { Skeleton } from '../model/skeleton.js';
import { transformClip } from '../model/transform.js';
import { bakeClip } from '../motion/bake.js';
import type { RoleNames } from '../rig/roles/named.js';
import { rehang, twinPose } from '../rig/roles/rehang.js';
import { keepRig, notRigged } from './rig.js';

export interface StandIn {
  character: Character;
  /** The file's own. */
  rig: Rig;
  /** Metres in one of the file's units. */
  unit: number;
  /** For each bone of the stand-in, the same one in the file. */
  originals: number[];
  fromFile(clip: Clip): Clip;
  toFile(clip: Clip): Clip;
}

function twinClip(clip: Clip, from: Skeleton, to: Skeleton, twins: readonly number[]): Clip {
  const times = frameTimes(clip);
  const poses = times.map((time) => twinPose(to, twins, from, samplePose(from, clip, time)));
  return { ...clip, tracks: bakeClip(clip.name, to, poses, clip, times).tracks };
}

/** `roleNames` override the roles that are found. A rig is hung anew if no body is found in it, or none that `serves`. */
export function standInFor(
  { mesh, rig }: Asset,
  roleNames?: RoleNames,
  serves: (character: Character) => boolean = () => true,
): StandIn {
  if (!rig) throw notRigged('it has no skeleton');
  checkSurface(mesh);
  const own = keepRig({ mesh, rig, clips: [] }, { roleNames });
  const rehung = 'problem' in own || !serves(own.character) ? rehang(mesh, rig) : undefined;
  const kept = rehung ? keepRig({ mesh, rig: rehung.rig, clips: [] }, { roleNames }) : own;
  if ('problem' in kept) throw notRigged('problem' in own ? own.problem : kept.problem);
  const { character, stance, toModel } = kept;
  const { skeleton } = character.rig;
  const originals = rehung?.originals ?? [...rig.skeleton.names.keys()];
  const twins = rig.skeleton.names.map((_, bone) => originals.indexOf(bone));
  return {
    character,
    rig,
    unit: stance.scale.factor,
    originals,
    fromFile: (clip) =>
      transformClip(rehung ? twinClip(clip, rig.skeleton, rehung.rig.skeleton, originals) : clip, skeleton, toModel),
    toFile: (clip) => {
      const placed = transformClip(clip, skeleton, mat4.invert(toModel));
      return rehung ? twinClip(placed, rehung.rig.skeleton, rig.skeleton, twins) : placed;
    },
  };
}
