import * as mat4 from '../../math/mat4.js';
import * as quat from '../../math/quat.js';
import * as vec3 from '../../math/vec3.js';
import type { Asset, Rig } from '../../model/character.js';
import { childrenOf, inverseBindMatrices, isUnder, NO_BONE, type Skeleton } from '../../model/skeleton.js';
import { bodyToExtras } from './body-extras.js';
import { GlbBuilder } from './builder.js';
import { writeClip } from './write-clips.js';
import { writePart } from './write-part.js';

/** A transform's field, or nothing where it has glTF's default. */
function unless(standard: readonly number[], value: readonly number[]): number[] | undefined {
  return value.every((component, at) => component === standard[at]) ? undefined : [...value];
}

/** Adds the bones as the file's first nodes. */
export function writeBones(builder: GlbBuilder, skeleton: Skeleton): void {
  const { rest } = skeleton;
  skeleton.names.forEach((name, bone) => {
    const children = childrenOf(skeleton, bone);
    builder.add('nodes', {
      name: name || undefined,
      children: children.length > 0 ? children : undefined,
      translation: unless(vec3.ZERO, vec3.read(rest.translations, bone)),
      rotation: unless(quat.IDENTITY, quat.normalize(quat.read(rest.rotations, bone))),
      scale: unless([1, 1, 1], vec3.read(rest.scales, bone)),
    });
  });
}

/** Adds the bones and the skin over them. Returns the nodes that the scene starts from. */
function writeRig(builder: GlbBuilder, { skeleton, skinJoints, creature }: Rig): number[] {
  writeBones(builder, skeleton);
  const inverseBinds = inverseBindMatrices(skeleton);
  const matrices = Float32Array.from(skinJoints.flatMap((bone) => Array.from(mat4.read(inverseBinds, bone))));
  builder.add('skins', {
    joints: skinJoints,
    inverseBindMatrices: builder.addAccessor(matrices, 'MAT4'),
    extras: creature && bodyToExtras(creature, skeleton),
  });

  // The joints of a skin must share a root.
  const roots = childrenOf(skeleton, NO_BONE);
  const shareRoot = roots.some((root) => skinJoints.every((bone) => isUnder(skeleton, bone, root)));
  return shareRoot ? roots : [builder.add('nodes', { name: 'Armature', children: roots })];
}

/** A file that can still be extended. Each bone's node has the bone's number. */
export function buildGlb({ mesh, rig, clips, copyright }: Asset): { builder: GlbBuilder; partNodes: number[] } {
  if (!rig && clips.length > 0) throw new Error('an asset with clips must have a rig');
  const builder = new GlbBuilder(copyright);
  const roots = rig ? writeRig(builder, rig) : [];
  // Engines find the target of a track by name, so a part must not take a bone's.
  const boneNames = new Set(rig?.skeleton.names);
  const partNodes = mesh.parts.map((part) =>
    builder.add('nodes', {
      name: part.name ? `${part.name}${boneNames.has(part.name) ? '_mesh' : ''}` : undefined,
      mesh: writePart(builder, mesh, part, rig),
      skin: rig && 0,
    }),
  );
  builder.add('scenes', { nodes: [...roots, ...partNodes] });
  if (rig) for (const clip of clips) writeClip(builder, clip, rig.skeleton, partNodes);
  return { builder, partNodes };
}

/** An uncompressed GLB: one mesh a part, in order, and one skin. The same asset always gives the same bytes. */
export async function writeGlb(asset: Asset): Promise<Uint8Array> {
  return buildGlb(asset).builder.finish();
}
