// The Phong materials of OBJ, PLY and FBX files, as metal-roughness ones.
import { clamp } from '../../math/scalar.js';
import type { PartSource } from '../../model/assemble.js';
import { createMaterial, type EncodedImage, type Material, type Rgb, type TextureUse } from '../../model/material.js';
import type { ReadContext, Warn } from '../format.js';
import { withoutTint } from '../vertex-colors.js';
import { ALPHA, alphaModeOf, BLUE, blankFor, copyChannel, GREEN, hasAlpha, isNormalMap, RED } from './channels.js';
import { type ImageSource, ImageStore } from './image-store.js';

export type MapSlot = 'color' | 'opacity' | 'normal' | 'bump' | 'emissive' | 'roughness' | 'metallic' | 'occlusion';

export interface ClassicMap extends ImageSource, Partial<Pick<TextureUse, 'uvSet' | 'wrapU' | 'wrapV'>> {
  /** Applied to coordinates whose V runs upwards: the scale first. */
  scale?: readonly [number, number];
  offset?: readonly [number, number];
}

/** Colours are linear. Whatever the file does not give is left out. */
export interface ClassicMaterial {
  name: string;
  color?: Rgb;
  opacity?: number;
  emissive?: Rgb;
  specular?: Rgb;
  /** The Phong exponent. */
  shininess?: number;
  roughness?: number;
  metallic?: number;
  normalScale?: number;
  maps: Partial<Record<MapSlot, ClassicMap>>;
}

interface LoadedMap {
  map: ClassicMap;
  image: EncodedImage;
}

type LoadedMaps = Partial<Record<MapSlot, LoadedMap>>;

const WHITE: Rgb = [1, 1, 1];
/** Exporters write a high exponent by default, and without this floor skin and cloth would look wet. */
const LEAST_PHONG_ROUGHNESS = 0.45;

function roughnessOf({ roughness, shininess, specular }: ClassicMaterial): number {
  if (roughness !== undefined) return clamp(roughness, 0, 1);
  if (shininess === undefined || specular?.every((value) => value === 0)) return createMaterial().roughness;
  // The lobe whose width matches the exponent's (Walter et al. 2007); glTF's roughness is the root of that width.
  return Math.max(LEAST_PHONG_ROUGHNESS, (2 / (Math.max(0, shininess) + 2)) ** 0.25);
}

function useOf({ map, image }: LoadedMap, store: ImageStore): TextureUse {
  const { uvSet = 0, wrapU = 'repeat', wrapV = 'repeat', scale = [1, 1], offset = [0, 0] } = map;
  const use = { image: store.indexOf(image), uvSet, wrapU, wrapV, nearest: false };
  if (scale.every((value) => value === 1) && offset.every((value) => value === 0)) return use;
  return { ...use, transform: { offset: [offset[0], 1 - scale[1] - offset[1]], rotation: 0, scale } };
}

/** The colour map, with the opacity map for its alpha. */
async function mergeOpacity(
  { color, opacity }: LoadedMaps,
  store: ImageStore,
): Promise<{ color?: LoadedMap; alphaMode?: Material['alphaMode'] }> {
  const cover = opacity && (await store.decode(opacity.image));
  if (!opacity || !cover) return { color };
  if (opacity.image === color?.image) return { color, alphaMode: alphaModeOf(cover) };
  const paint = color && (await store.decode(color.image));
  if (color && !paint) return { color };
  const merged = blankFor(paint ? [paint, cover] : [cover]);
  if (paint) for (const channel of [RED, GREEN, BLUE]) copyChannel(paint, channel, merged, channel);
  copyChannel(cover, hasAlpha(cover) ? ALPHA : GREEN, merged, ALPHA);
  const [alphaMode, base] = [alphaModeOf(merged), color ?? opacity];
  const image = alphaMode === 'opaque' ? undefined : await store.encode(base.image.name, merged);
  return image ? { color: { map: base.map, image }, alphaMode } : { color };
}

/** One map with roughness in green and metalness in blue. Either is full where it has no map of its own. */
async function mergeShine({ roughness, metallic }: LoadedMaps, store: ImageStore): Promise<LoadedMap | undefined> {
  const base = roughness ?? metallic;
  if (!base || roughness?.image === metallic?.image) return base;
  const rough = roughness && (await store.decode(roughness.image));
  const metal = metallic && (await store.decode(metallic.image));
  if ((roughness && !rough) || (metallic && !metal)) return undefined;
  const merged = blankFor([rough, metal].filter((image) => image !== undefined));
  if (rough) copyChannel(rough, GREEN, merged, GREEN);
  if (metal) copyChannel(metal, BLUE, merged, BLUE);
  const image = await store.encode(base.image.name, merged);
  return image && { map: base.map, image };
}

/** Exporters put normal maps and height maps alike in the bump slot, so the pixels decide. */
async function normalMapOf(
  { normal, bump }: LoadedMaps,
  store: ImageStore,
  warn: Warn,
): Promise<LoadedMap | undefined> {
  const pixels = !normal && bump && (await store.decode(bump.image));
  if (!pixels) return normal;
  if (isNormalMap(pixels)) return bump;
  warn(`the height map "${bump.image.name}" was left out; bake it to a normal map to keep it`);
  return undefined;
}

async function convertMaterial(source: ClassicMaterial, store: ImageStore, warn: Warn): Promise<Material> {
  const maps: LoadedMaps = {};
  for (const [slot, map] of Object.entries(source.maps)) {
    const image = await store.load(map);
    if (image) maps[slot as MapSlot] = { map, image };
  }
  const { color, alphaMode } = await mergeOpacity(maps, store);
  const [shine, normal] = [await mergeShine(maps, store), await normalMapOf(maps, store, warn)];
  const slots = {
    baseColor: color,
    metallicRoughness: shine,
    normal,
    occlusion: maps.occlusion,
    emissive: maps.emissive,
  };
  // Nobody exports a body that cannot be seen: an opacity of zero is an exporter that counts the other way.
  const opacity = alphaMode ? 1 : clamp(source.opacity ?? 1, 0, 1) || 1;
  // In the programs that write these files a map replaces its colour, where in glTF the two multiply.
  const isBlackStandIn = source.maps.color && source.color?.every((value) => value === 0);
  return createMaterial({
    name: source.name,
    baseColor: [...(maps.color || isBlackStandIn ? WHITE : (source.color ?? WHITE)), opacity],
    emissive: maps.emissive ? WHITE : source.maps.emissive || !source.emissive ? [0, 0, 0] : source.emissive,
    roughness: shine && maps.roughness ? 1 : roughnessOf(source),
    metallic: shine && maps.metallic ? 1 : clamp(source.metallic ?? 0, 0, 1),
    alphaMode: alphaMode ?? (opacity < 1 ? 'blend' : 'opaque'),
    doubleSided: alphaMode === 'mask',
    normalScale: source.normalScale ?? 1,
    textures: Object.fromEntries(
      Object.entries(slots).flatMap(([slot, map]) => (map ? [[slot, useOf(map, store)]] : [])),
    ),
  });
}

/** Converts materials and loads their images. A missing or unreadable image is a warning. */
export async function convertMaterials(
  sources: ClassicMaterial[],
  context: ReadContext,
): Promise<{ materials: Material[]; images: EncodedImage[] }> {
  const store = new ImageStore(context);
  const materials: Material[] = [];
  for (const source of sources) materials.push(await convertMaterial(source, store, context.warn));
  return { materials, images: store.images };
}

/** Beside a texture, these files' vertex colours are a copy of it or a shader's masks, and must not darken it. */
export function fitToMaterial(source: PartSource, materials: Material[]): PartSource {
  return materials[source.material ?? -1]?.textures.baseColor && source.uvs?.length ? withoutTint(source) : source;
}
