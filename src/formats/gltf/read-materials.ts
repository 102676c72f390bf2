import type { GLTF } from '@gltf-transform/core';
import { clamp, lerp } from '../../math/scalar.js';
import type { Material, MaterialExtension, Rgb, Rgba, TextureUse } from '../../model/material.js';
import type { Warn } from '../format.js';
import type { Textures } from './read-textures.js';

interface SpecularGlossiness {
  diffuseFactor?: Rgba;
  diffuseTexture?: GLTF.ITextureInfo;
  specularFactor?: Rgb;
  glossinessFactor?: number;
  specularGlossinessTexture?: GLTF.ITextureInfo;
}

const SPECULAR_GLOSSINESS = 'KHR_materials_pbrSpecularGlossiness';
/** The share of light that anything but a metal reflects head-on, in glTF's model. */
const DIELECTRIC_SPECULAR = 0.04;
/** Stands in for a glossiness map: between skin and cloth. */
const TYPICAL_ROUGHNESS = 0.7;

/** The metalness at which one base colour gives both brightnesses: the root of a quadratic, from glTF's model. */
function solveMetallic(diffuse: number, specular: number): number {
  if (specular <= DIELECTRIC_SPECULAR) return 0;
  const a = DIELECTRIC_SPECULAR;
  const b = (diffuse * (1 - specular)) / (1 - a) + specular - 2 * a;
  return clamp((Math.sqrt(b * b - 4 * a * (a - specular)) - b) / (2 * a), 0, 1);
}

/** Engines have dropped the specular-glossiness model, so it becomes the nearest metal-roughness material. */
function toMetalRoughness(source: SpecularGlossiness, warn: Warn): GLTF.IMaterialPbrMetallicRoughness {
  const { diffuseFactor = [1, 1, 1, 1], specularFactor = [1, 1, 1], glossinessFactor = 1, diffuseTexture } = source;
  const mapped = source.specularGlossinessTexture !== undefined;
  if (mapped) warn('its specular-glossiness maps were left out; export it as metal-roughness to keep its shine');
  // Under a texture the factors do not tell the colours, and a character is seldom all metal.
  const plain = !mapped && !diffuseTexture;
  const metallic = plain ? solveMetallic(Math.max(...diffuseFactor.slice(0, 3)), Math.max(...specularFactor)) : 0;
  return {
    baseColorFactor: diffuseFactor.map((value, at) =>
      at < 3 ? lerp(value, specularFactor[at], metallic ** 2) : value,
    ),
    baseColorTexture: diffuseTexture,
    metallicFactor: metallic,
    roughnessFactor: Math.max(1 - glossinessFactor, mapped ? TYPICAL_ROUGHNESS : 0),
  };
}

/** The textures that could be loaded, under the same keys. */
function usesOf(infos: Record<string, unknown>, textures: Textures): Record<string, TextureUse> {
  return Object.fromEntries(
    Object.entries(infos).flatMap(([key, info]) => {
      const use = textures.use(info as GLTF.ITextureInfo | undefined);
      return use ? [[key, use]] : [];
    }),
  );
}

/** In every KHR material extension, the keys that hold textures end in "Texture". */
function readExtension(stored: unknown, textures: Textures): MaterialExtension {
  const entries = Object.entries(stored ?? {});
  return {
    values: Object.fromEntries(entries.filter(([key]) => !key.endsWith('Texture'))),
    textures: usesOf(Object.fromEntries(entries.filter(([key]) => key.endsWith('Texture'))), textures),
  };
}

export function readMaterial(stored: GLTF.IMaterial, textures: Textures, warn: Warn): Material {
  const { [SPECULAR_GLOSSINESS]: glossy, ...extensions } = stored.extensions ?? {};
  const pbr = glossy ? toMetalRoughness(glossy, warn) : (stored.pbrMetallicRoughness ?? {});
  const [red = 1, green = 1, blue = 1, alpha = 1] = pbr.baseColorFactor ?? [];
  const [glowRed = 0, glowGreen = 0, glowBlue = 0] = stored.emissiveFactor ?? [];
  const names = Object.keys(extensions);
  const carried = names.filter((name) => name.startsWith('KHR_materials_'));
  for (const name of names) if (!carried.includes(name)) warn(`the material extension ${name} was left out`);
  const slots = {
    baseColor: pbr.baseColorTexture,
    metallicRoughness: pbr.metallicRoughnessTexture,
    normal: stored.normalTexture,
    occlusion: stored.occlusionTexture,
    emissive: stored.emissiveTexture,
  };
  return {
    name: stored.name ?? '',
    baseColor: [red, green, blue, alpha],
    metallic: pbr.metallicFactor ?? 1,
    roughness: pbr.roughnessFactor ?? 1,
    emissive: [glowRed, glowGreen, glowBlue],
    alphaMode: stored.alphaMode === 'MASK' ? 'mask' : stored.alphaMode === 'BLEND' ? 'blend' : 'opaque',
    alphaCutoff: stored.alphaCutoff ?? 0.5,
    doubleSided: stored.doubleSided ?? false,
    normalScale: stored.normalTexture?.scale ?? 1,
    occlusionStrength: stored.occlusionTexture?.strength ?? 1,
    textures: usesOf(slots, textures),
    extensions: Object.fromEntries(carried.map((name) => [name, readExtension(extensions[name], textures)])),
  };
}
