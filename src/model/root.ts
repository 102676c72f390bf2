// One bone on the floor from which all others hang, as Unreal demands and root motion needs.
import * as mat4 from '../math/mat4.js';
import { type BodyMap, renumberedBody } from './body.js';
import type { Character } from './character.js';
import { childrenOf, identityPose, localMatrix, NO_BONE, type Skeleton } from './skeleton.js';
import { unusedName } from './words.js';

/** In metres, and in a matrix's other entries. */
const ROUNDING = 1e-4;

function hasPlainRoot(skeleton: Skeleton, { root }: BodyMap): boolean {
  if (root !== 0 || childrenOf(skeleton, NO_BONE).length > 1) return false;
  const matrix = Array.from(localMatrix(skeleton.rest, root));
  return matrix.every((value, at) => Math.abs(value - mat4.IDENTITY[at]) < ROUNDING);
}

function underNewRoot(character: Character): Character {
  const { rig, clips } = character;
  const { skeleton, skin } = rig;
  const rest = identityPose(skeleton.names.length + 1);
  rest.translations.set(skeleton.rest.translations, 3);
  rest.rotations.set(skeleton.rest.rotations, 4);
  rest.scales.set(skeleton.rest.scales, 3);
  const body = { ...renumberedBody(character.body, (bone) => bone + 1), root: 0 };
  return {
    ...character,
    body,
    rig: {
      skeleton: {
        names: [unusedName('Root', (name) => skeleton.names.includes(name)), ...skeleton.names],
        parents: Int32Array.of(NO_BONE, ...skeleton.parents.map((parent) => parent + 1)),
        rest,
      },
      skin: { ...skin, joints: skin.joints.map((bone, slot) => (skin.weights[slot] > 0 ? bone + 1 : 0)) },
      skinJoints: rig.skinJoints.map((bone) => bone + 1),
      ...(rig.creature && { creature: body }),
    },
    clips: clips.map((clip) => ({ ...clip, tracks: clip.tracks.map((track) => ({ ...track, bone: track.bone + 1 })) })),
  };
}

/**
 * A character whose first bone is such a root. Every bone above a skin joint becomes one,
 * since engines make a skeleton of those alone.
 */
export function withSingleRoot(given: Character): Character {
  const character = hasPlainRoot(given.rig.skeleton, given.body) ? given : underNewRoot(given);
  const { skeleton, skinJoints } = character.rig;
  const joints = new Set(skinJoints);
  for (const bone of joints) if (bone > 0) joints.add(skeleton.parents[bone]);
  return { ...character, rig: { ...character.rig, skinJoints: [...joints].sort((one, other) => one - other) } };
}
