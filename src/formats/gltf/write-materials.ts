import type { GLTF } from '@gltf-transform/core';
import { clamp } from '../../math/scalar.js';
import type { EncodedImage, Material, TextureUse } from '../../model/material.js';
import type { GlbBuilder } from './builder.js';
import {
  IMAGE_EXTENSIONS,
  LINEAR,
  LINEAR_MIPMAP_LINEAR,
  NEAREST,
  TEXTURE_TRANSFORM,
  WRAP_CODES,
} from './texture-names.js';

const ALPHA_MODES = { opaque: undefined, mask: 'MASK', blend: 'BLEND' } as const;

function writeTexture(builder: GlbBuilder, use: TextureUse, images: EncodedImage[]): GLTF.ITextureInfo {
  const { name, mimeType, bytes } = images[use.image];
  const source = builder.once(`image ${use.image}`, () =>
    builder.add('images', { name: name || undefined, mimeType, bufferView: builder.addView(bytes) }),
  );
  const sampler = builder.once(`sampler ${use.wrapU} ${use.wrapV} ${use.nearest}`, () =>
    builder.add('samplers', {
      magFilter: use.nearest ? NEAREST : LINEAR,
      minFilter: LINEAR_MIPMAP_LINEAR,
      wrapS: WRAP_CODES[use.wrapU],
      wrapT: WRAP_CODES[use.wrapV],
    }),
  );
  const extension = IMAGE_EXTENSIONS[mimeType];
  if (extension) builder.useExtension(extension, true);
  if (use.transform) builder.useExtension(TEXTURE_TRANSFORM);
  const index = builder.once(`texture ${source} ${sampler}`, () =>
    builder.add('textures', extension ? { sampler, extensions: { [extension]: { source } } } : { sampler, source }),
  );
  const extensions = use.transform && { [TEXTURE_TRANSFORM]: use.transform };
  return { index, texCoord: use.uvSet || undefined, extensions };
}

/** How many sets of texture coordinates a material reads. */
export function uvSetsNeeded({ textures, extensions }: Material): number {
  const groups = [textures, ...Object.values(extensions).map((extension) => extension.textures)];
  return Math.max(0, ...groups.flatMap((group) => Object.values(group).map((use) => (use ? use.uvSet + 1 : 0))));
}

/** Adds a material with the images that it uses, and returns its index. */
export function writeMaterial(builder: GlbBuilder, material: Material, images: EncodedImage[]): number {
  const texture = (use?: TextureUse): GLTF.ITextureInfo | undefined => use && writeTexture(builder, use, images);
  const unit = (value: number): number => clamp(value, 0, 1);
  const extensions = Object.entries(material.extensions).map(([name, { values, textures }]) => {
    builder.useExtension(name);
    const infos = Object.entries(textures).map(([key, use]) => [key, texture(use)]);
    return [name, { ...values, ...Object.fromEntries(infos) }];
  });
  const { textures } = material;
  const [normal, occlusion] = [texture(textures.normal), texture(textures.occlusion)];
  return builder.add('materials', {
    name: material.name || undefined,
    pbrMetallicRoughness: {
      baseColorFactor: material.baseColor.map(unit),
      metallicFactor: unit(material.metallic),
      roughnessFactor: unit(material.roughness),
      baseColorTexture: texture(textures.baseColor),
      metallicRoughnessTexture: texture(textures.metallicRoughness),
    },
    normalTexture: normal && { ...normal, scale: material.normalScale },
    occlusionTexture: occlusion && { ...occlusion, strength: unit(material.occlusionStrength) },
    emissiveTexture: texture(textures.emissive),
    emissiveFactor: material.emissive.some((value) => value > 0) ? material.emissive.map(unit) : undefined,
    alphaMode: ALPHA_MODES[material.alphaMode],
    alphaCutoff: material.alphaMode === 'mask' ? material.alphaCutoff : undefined,
    doubleSided: material.doubleSided || undefined,
    extensions: extensions.length > 0 ? Object.fromEntries(extensions) : undefined,
  });
}
