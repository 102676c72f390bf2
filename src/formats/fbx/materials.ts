import * as vec3 from '../../math/vec3.js';
import type { Wrap } from '../../model/material.js';
import { joinBytes } from '../bytes.js';
import type { ClassicMap, ClassicMaterial, MapSlot } from '../classic/materials.js';
import type { Warn } from '../format.js';
import { decodeBase64 } from '../text.js';
import { type FbxObject, linked, type Properties } from './document.js';
import { childOf, textOf } from './record.js';

/** By the last step of a property's name: FBX's own, and those of Maya's and 3ds Max's physical materials. */
const SLOTS: [RegExp, MapSlot][] = [
  [/^(Diffuse(Color)?|baseColor|base_color_map|TEX_color_map)$/, 'color'],
  [/^(TransparentColor|TransparencyFactor|opacity(_map)?|cutout_map)$/, 'opacity'],
  [/^(NormalMap|normalCamera|norm_map|TEX_normal_map)$/, 'normal'],
  [/^(Bump|bump_map)$/, 'bump'],
  [/^(Emissive(Color|Factor)|emissionColor|emit_color_map|TEX_emissive_map)$/, 'emissive'],
  [/^(specularRoughness|roughness_map|TEX_roughness_map)$/, 'roughness'],
  [/^(metalness(_map)?|TEX_metallic_map)$/, 'metallic'],
  [/^(ao_map|TEX_ao_map)$/, 'occlusion'],
];
/** Blender keeps its roughness and metalness in Phong's slots, where other programs keep gloss and mirror images. */
const BLENDER_SLOTS: [RegExp, MapSlot][] = [
  [/^Shininess(Exponent)?$/, 'roughness'],
  [/^ReflectionFactor$/, 'metallic'],
];
const OUR_SLOTS: [RegExp, MapSlot][] = [...BLENDER_SLOTS, [/^AmbientColor$/, 'occlusion']];
/** Blender writes a roughness r as the exponent (10 - 10r)². */
export const BLENDER_GLOSS_SCALE = 10;
export const CLAMP = 1;

/** What a file's materials are read with. */
export interface MaterialContext {
  isFromBlender: boolean;
  /** Our files are as Blender's, with occlusion and the normal map's strength besides. */
  isOurs: boolean;
  /** Embedded images, by their video and by their file name. */
  contents: Map<FbxObject | string, Uint8Array>;
  warn: Warn;
}

function pathsOf(object: FbxObject | undefined): string[] {
  return ['RelativeFilename', 'FileName', 'Filename'].map((name) => textOf(object?.record, name)).filter(Boolean);
}

/** The images that a file embeds. Of several videos that name one file, only the first holds its bytes. */
export function readContents(objects: FbxObject[]): Map<FbxObject | string, Uint8Array> {
  const contents = new Map<FbxObject | string, Uint8Array>();
  for (const video of objects.filter(({ kind }) => kind === 'Video')) {
    const values = childOf(video.record, 'Content')?.values ?? [];
    const pieces = values.map((value) => (typeof value === 'string' ? decodeBase64(value) : value));
    const bytes = joinBytes(pieces.filter((piece) => piece instanceof Uint8Array));
    if (bytes.length > 0) for (const key of [video, ...pathsOf(video)]) contents.set(key, bytes);
  }
  return contents;
}

function readMap(texture: FbxObject, uvNames: string[], { contents }: MaterialContext): ClassicMap | undefined {
  const { properties } = texture;
  const [video] = linked(texture.children, 'Video');
  const paths = [...new Set([...pathsOf(texture), ...pathsOf(video)])];
  const content = [video, ...paths].map((key) => contents.get(key)).find(Boolean);
  if (paths.length === 0 && !content) return undefined;
  const wrap = (name: string): Wrap => (properties.number(name) === CLAMP ? 'clamp' : 'repeat');
  const [scaleU, scaleV] = properties.vector('Scaling') ?? [1, 1];
  const [offsetU, offsetV] = properties.vector('Translation') ?? [0, 0];
  return {
    paths: paths.length > 0 ? paths : [texture.name],
    content,
    uvSet: Math.max(0, uvNames.indexOf(properties.text('UVSet'))),
    wrapU: wrap('WrapModeU'),
    wrapV: wrap('WrapModeV'),
    scale: [scaleU, scaleV],
    offset: [offsetU, offsetV],
  };
}

function readMaps(material: FbxObject, uvNames: string[], context: MaterialContext): ClassicMaterial['maps'] {
  const slots = [...SLOTS, ...(context.isOurs ? OUR_SLOTS : context.isFromBlender ? BLENDER_SLOTS : [])];
  const maps: ClassicMaterial['maps'] = {};
  for (const { object, property } of material.children) {
    const textures = object.kind === 'Texture' ? [object] : linked(object.children, 'Texture');
    const map = textures.length > 0 ? readMap(textures[0], uvNames, context) : undefined;
    if (!map) continue;
    const name = property.slice(property.lastIndexOf('|') + 1);
    const slot = slots.find(([pattern]) => pattern.test(name))?.[1];
    if (!slot) context.warn(`its ${name} maps were left out; glTF has no place for them`);
    else maps[slot] ??= map;
    if (slot && textures.length > 1) context.warn('of its layered textures, only the first layer was kept');
  }
  return maps;
}

/** The SDK writes `Opacity` as the outcome of the other two, which exporters fill in inconsistently. */
function opacityOf(properties: Properties): number {
  const [red, green, blue] = properties.vector('TransparentColor') ?? vec3.ZERO;
  return (
    properties.number('Opacity') ?? 1 - ((properties.number('TransparencyFactor') ?? 0) * (red + green + blue)) / 3
  );
}

/** Reads a material as it shows on a mesh whose sets of texture coordinates have the given names. */
export function readMaterial(material: FbxObject, uvNames: string[], context: MaterialContext): ClassicMaterial {
  const { properties } = material;
  const shininess = properties.number('ShininessExponent') ?? properties.number('Shininess');
  const glow = properties.vector('EmissiveColor') ?? vec3.ZERO;
  const color = properties.vector('DiffuseColor');
  return {
    name: material.name,
    color: color ? vec3.scale(color, properties.number('DiffuseFactor') ?? 1) : properties.vector('Diffuse'),
    opacity: opacityOf(properties),
    emissive: vec3.scale(glow, properties.number('EmissiveFactor') ?? 1),
    specular: properties.vector('SpecularColor'),
    shininess,
    normalScale: context.isOurs ? properties.number('BumpFactor') : undefined,
    ...((context.isFromBlender || context.isOurs) &&
      shininess !== undefined && {
        roughness: 1 - Math.sqrt(Math.max(0, shininess)) / BLENDER_GLOSS_SCALE,
        metallic: properties.number('ReflectionFactor'),
      }),
    maps: readMaps(material, uvNames, context),
  };
}
