import type { Character } from '../../../model/character.js';
import { childrenOf, NO_BONE } from '../../../model/skeleton.js';

/** Without the prefix that every bone of a rig has. */
export function boneLabel({ rig }: Character, bone: number): string {
  return rig.skeleton.names[bone].replace(/^mixamorig\d*:?/, '') || `Bone ${bone}`;
}

/** The bones that a user may pick, each after its parent and before its parent's next child. */
export function boneRows(character: Character): { value: number; label: string; depth: number }[] {
  const { skeleton, skinJoints } = character.rig;
  const under = (parent: number, depth: number): ReturnType<typeof boneRows> =>
    childrenOf(skeleton, parent).flatMap((bone) =>
      skinJoints.includes(bone)
        ? [{ value: bone, label: boneLabel(character, bone), depth }, ...under(bone, depth + 1)]
        : under(bone, depth),
    );
  return under(NO_BONE, 0);
}
