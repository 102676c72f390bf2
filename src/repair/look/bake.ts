// The source's look as textures on the new mesh.

import { valuesAt } from '../../geometry/surface-index.js';
import type { SmoothSurface } from '../../geometry/surface-nets.js';
import { changeFrames, computeTangents } from '../../geometry/tangents.js';
import { paintTexels, type Texels, texelsOf } from '../../geometry/texels.js';
import type { Unwrapped } from '../../geometry/unwrap.js';
import { lerp, smoothstep } from '../../math/scalar.js';
import { assembleMesh } from '../../model/assemble.js';
import type { ImageCodecs } from '../../model/codecs.js';
import { createMaterial, type EncodedImage, type Material, type RgbaImage, textureUse } from '../../model/material.js';
import type { Mesh } from '../../model/mesh.js';
import { pickValues } from '../../model/mesh.js';
import { normalizeAll } from '../../model/normals.js';
import type { Coat, Source } from './coat.js';
import { encode, GAIN_SLACK, holdInRange, likeness } from './tone.js';

/** Cosines between the two surfaces' normals. Under the first, the nearest point is on some other fold. */
const AGREEMENT = [0.2, 0.5] as const;

/** Lays three values for each texel over three others, in place. */
function cover(values: Float32Array, coat: Float32Array, covers: Float32Array): Float32Array {
  for (let at = 0; at < values.length; at++) values[at] += (coat[at] - values[at]) * covers[(at / 3) | 0];
  return values;
}

function evenSkin(colors: Float32Array, gains: Float32Array, tone: NonNullable<Coat['tone']>): void {
  for (let at = 0; at < colors.length; at += 3) {
    const share = likeness(colors[at], colors[at + 1], colors[at + 2], tone, GAIN_SLACK);
    for (let channel = at; share > 0 && channel < at + 3; channel++) colors[channel] *= lerp(1, gains[channel], share);
  }
}

/** The source's normals as a normal map holds them, in place. A face that is wound inside out gives the same. */
function asNormalMap(
  fine: Float32Array,
  normals: Float32Array,
  tangents: Float32Array,
  covers: Float32Array,
): Float32Array {
  changeFrames(fine, normals, tangents, 'in');
  for (let at = 0; at < fine.length; at += 3) {
    const rise = Math.abs(fine[at + 2]);
    const trust = (1 - covers[at / 3]) * smoothstep(AGREEMENT[0], AGREEMENT[1], rise);
    const sign = fine[at + 2] < 0 ? -trust : trust;
    fine[at] *= sign;
    fine[at + 1] *= sign;
    fine[at + 2] = lerp(1, rise, trust);
  }
  normalizeAll(fine);
  for (let at = 0; at < fine.length; at++) fine[at] = (fine[at] + 1) / 2;
  return fine;
}

export type Maps = Record<'color' | 'normal' | 'orm', RgbaImage> & { emissive?: RgbaImage };

function bakeMaps(
  surface: SmoothSurface,
  atlas: Unwrapped,
  tangents: Float32Array,
  texels: Texels,
  source: Source,
  coat: Coat,
): Maps {
  const { look } = source;
  const read = (values: Float32Array, width = 3): Float32Array =>
    valuesAt(texels, atlas.indices, pickValues(values, atlas.origins, width), width);
  const normals = normalizeAll(read(surface.normals));
  const spots = source.find(read(surface.positions), normals);
  const covers = read(coat.covers, 1).map((own, at) =>
    Math.max(own, smoothstep(source.reach / 2, source.reach, spots.distances[at])),
  );
  const colors = cover(look.colorsAt(spots), read(coat.colors), covers);
  if (coat.tone) evenSkin(colors, read(coat.gains), coat.tone);
  const own = read(coat.finishes);
  const finishes = cover(look.read('metallicRoughness', spots), own, covers);
  const shades = look.has('occlusion') ? look.read('occlusion', spots) : undefined;
  for (let at = 0; at < own.length; at += 3)
    finishes[at] = Math.min(own[at], shades ? lerp(shades[at], 1, covers[at / 3]) : 1);
  const glows = look.mesh.materials.some(({ emissive }) => emissive.some((channel) => channel > 0));
  return {
    color: paintTexels(texels, holdInRange(encode(colors), finishes)),
    normal: paintTexels(
      texels,
      asNormalMap(look.normalsAt(spots), normals, valuesAt(texels, atlas.indices, tangents, 4), covers),
    ),
    orm: paintTexels(texels, finishes),
    ...(glows && { emissive: paintTexels(texels, encode(look.read('emissive', spots))) }),
  };
}

/** `first` is the place that its first image will have among a mesh's. */
export async function bakedMaterial(
  maps: Maps,
  codecs: ImageCodecs,
  first = 0,
): Promise<{ material: Material; images: EncodedImage[] }> {
  const images = await Promise.all(
    Object.entries(maps).map(async ([name, image]) => ({
      name,
      mimeType: 'image/png',
      bytes: await codecs.encodePng(image),
    })),
  );
  const [baseColor, normal, orm, emissive] = images.map((_, image) => textureUse(first + image));
  const material = createMaterial({
    name: 'body',
    metallic: 1,
    roughness: 1,
    emissive: emissive ? [1, 1, 1] : [0, 0, 0],
    textures: { baseColor, normal, occlusion: orm, metallicRoughness: orm, ...(emissive && { emissive }) },
  });
  return { material, images };
}

/** A welded surface as a mesh of one part, with textures of `side` texels. */
export async function bake(
  surface: SmoothSurface,
  atlas: Unwrapped,
  { source, coat, side, codecs }: { source: Source; coat: Coat; side: number; codecs: ImageCodecs },
): Promise<Mesh> {
  const { origins, indices, uvs } = atlas;
  const [positions, normals] = [pickValues(surface.positions, origins, 3), pickValues(surface.normals, origins, 3)];
  const tangents = computeTangents({ positions, indices }, normals, uvs);
  const maps = bakeMaps(surface, atlas, tangents, texelsOf(uvs, indices, side), source, coat);
  const { material, images } = await bakedMaterial(maps, codecs);
  return assembleMesh(
    [{ name: 'body', positions, normals, indices, uvs: [uvs], tangents, material: 0 }],
    [material],
    images,
  );
}
