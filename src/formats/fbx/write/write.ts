// Written here because the exporters on npm work from a three.js scene, and what a package needs lies outside that:
// an LOD group, images that pass through unchanged without a canvas, and the same bytes on every run.
import type { Asset } from '../../../model/character.js';
import type { ImageCodecs } from '../../../model/codecs.js';
import { EngineMaps } from '../../images/engine-maps.js';
import { addBones } from './bones.js';
import { FbxBuilder } from './builder.js';
import { MaterialWriter } from './materials.js';
import { addMeshes } from './meshes.js';
import { Names } from './names.js';
import { cornerPaint } from './paint.js';
import { withSwatches } from './swatches.js';
import { addTakes } from './takes.js';

export interface FbxOptions {
  /** Lower levels of detail, finest first: same skeleton, materials, images and morph names, and no clips. */
  levels?: readonly Asset[];
  /**
   * The unit of the numbers in the file; the asset is always in metres. Centimetres by default: Blender and Unity
   * convert either, but Unreal takes a file in metres at a hundredth of its size, or with a scale on its root.
   */
  unit?: 'm' | 'cm';
  /** Which way a normal map's green points: up by default. */
  normals?: 'opengl' | 'directx';
  /**
   * `separate`, the default: grey roughness, metalness and occlusion maps. `unity`: metallic in R, occlusion in G and
   * smoothness in A. `orm`: occlusion, roughness and metalness in R, G and B.
   */
  packing?: 'separate' | 'unity' | 'orm';
  codecs: ImageCodecs;
}

const CENTIMETRES_A_METRE = 100;

/**
 * Binary FBX 7.4, with Y up and the front at +Z. With `levels` each level is one mesh; without, each named part is.
 * `textures` holds, by file name, the packed maps that a user must assign by hand. `takes` has each clip's name in
 * the file. The same asset gives the same bytes.
 */
export async function writeFbx(
  asset: Asset,
  { levels = [], unit = 'cm', normals = 'opengl', packing = 'separate', codecs }: FbxOptions,
): Promise<{ bytes: Uint8Array; textures: Map<string, Uint8Array>; takes: string[]; warnings: string[] }> {
  const { mesh, rig, clips, copyright } = asset;
  const warnings = new Set<string>();
  const warn = (message: string): void => void warnings.add(message);
  const [builder, names] = [new FbxBuilder(), new Names()];
  const unitsAMetre = unit === 'cm' ? CENTIMETRES_A_METRE : 1;

  const skeleton = rig && { ...rig.skeleton, names: names.claimAll(rig.skeleton.names, 'bone', warn) };
  const bones = skeleton ? addBones(builder, skeleton, clips, unitsAMetre) : [];
  const looks = await withSwatches([mesh, ...levels.map((level) => level.mesh)], codecs, warn);
  const maps = new EngineMaps(looks.images, { normals, packing, codecs, warn });
  const writer = new MaterialWriter(builder, warn);
  const materials = new Map<number, bigint>();
  for (const index of new Set(mesh.parts.map(({ material }) => material)))
    materials.set(index, writer.add(looks.materials[index], await maps.lookOf(looks.materials[index])));
  const paint = cornerPaint(looks.materials, looks.swatches, warn);
  const channels = addMeshes(asset, levels, { builder, bones, materials, paint, names, unitsAMetre, warn });
  const timing = addTakes(builder, clips, { bones, channels }, warn);

  const bytes = builder.finish({ ...timing, centimetres: CENTIMETRES_A_METRE / unitsAMetre, copyright });
  return { bytes, textures: writer.loose, takes: timing.takes.map(({ name }) => name), warnings: [...warnings] };
}
