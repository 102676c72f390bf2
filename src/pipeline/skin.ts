import { checkSurface } from '../geometry/soundness.js';
import type { Asset } from '../model/character.js';
import { InputError } from '../model/errors.js';
import { computeWeights } from '../rig/weights/binding.js';
import { deformingJoints } from '../rig/weights/deforming.js';

/** New weights on an asset's own skin joints, whatever the creature. Its skeleton, mesh and clips stay as they are. */
export function skinAsset(asset: Asset): { asset: Asset; warnings: string[] } {
  const { mesh, rig } = asset;
  if (!rig) throw new InputError('it has no skeleton to bind to; "rigwright rig" gives it one');
  checkSurface(mesh);
  const joints = deformingJoints(rig);
  const handles = rig.skinJoints.filter((joint) => !joints.includes(joint)).map((joint) => rig.skeleton.names[joint]);
  return {
    asset: { ...asset, rig: { ...rig, skin: computeWeights(mesh, rig.skeleton, joints) } },
    warnings: handles.length
      ? [`these bones moved no skin, and were taken for handles that should move none: ${handles.join(', ')}`]
      : [],
  };
}
