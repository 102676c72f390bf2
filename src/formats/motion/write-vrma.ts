// VRM Animation 1.0 (vrm-c/vrm-specification): a glTF file of nodes in a T-pose, with their roles and one animation.
import type { Clip } from '../../model/clip.js';
import type { Skeleton } from '../../model/skeleton.js';
import { GlbBuilder } from '../gltf/builder.js';
import { humanoidOf, VRM_ANIMATION } from '../gltf/vrm.js';
import { writeBones } from '../gltf/write.js';
import { writeClip } from '../gltf/write-clips.js';

/** The skeleton's first bone is the hips, and the only one that the clip may shift. */
export function writeVrma(skeleton: Skeleton, clip: Clip, roles: Readonly<Record<string, number>>): Uint8Array {
  const builder = new GlbBuilder();
  writeBones(builder, skeleton);
  builder.add('scenes', { nodes: [0] });
  writeClip(builder, clip, skeleton, []);
  builder.extend(VRM_ANIMATION, { specVersion: '1.0', humanoid: humanoidOf(roles) });
  return builder.finish();
}
