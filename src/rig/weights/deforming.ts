import type { Rig } from '../../model/character.js';
import { lineageOf } from '../../model/skeleton.js';

/** Old weights that reach fewer than this share of the joints are a failed bind, and say nothing of what each is for. */
const TELLING_SHARE = 1 / 3;

/**
 * The skin joints that should move skin. Files do not mark their roots, IK targets and tip bones, but old weights show
 * them: they have none, and no weighted bone both above and below them.
 */
export function deformingJoints({ skeleton, skin, skinJoints }: Rig): number[] {
  const hasWeight = new Uint8Array(skeleton.names.length);
  for (let slot = 0; slot < skin.joints.length; slot++) if (skin.weights[slot] > 0) hasWeight[skin.joints[slot]] = 1;
  const weighted = skinJoints.filter((joint) => hasWeight[joint]);
  if (weighted.length < 2 || weighted.length < TELLING_SHARE * skinJoints.length) return skinJoints;
  const overWeight = new Set(weighted.flatMap((joint) => lineageOf(skeleton, joint)));
  return skinJoints.filter(
    (joint) => overWeight.has(joint) && lineageOf(skeleton, joint).some((above) => hasWeight[above]),
  );
}
