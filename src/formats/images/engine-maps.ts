// A material's maps as engines take them from an FBX file: PNG or JPEG, with every factor multiplied in.
import { clamp, lerp } from '../../math/scalar.js';
import type { ImageCodecs } from '../../model/codecs.js';
import { linearToSrgb, srgbToLinear } from '../../model/color.js';
import { isInputError } from '../../model/errors.js';
import type { EncodedImage, Material, RgbaImage, TextureUse } from '../../model/material.js';
import { ALPHA, BLUE, blankFor, copyChannel, GREEN, hasAlpha, RED } from '../classic/channels.js';
import type { Warn } from '../format.js';
import { imageTypeOf } from '../image-type.js';

export type MapRole = 'BaseColor' | 'Normal' | 'Emissive' | 'Roughness' | 'Metallic' | 'Occlusion' | 'Mask' | 'ORM';

export interface EngineMap {
  role: MapRole;
  /** The same object wherever two materials have the same map. */
  image: EncodedImage;
  use: TextureUse;
}

export interface EngineLook {
  maps: EngineMap[];
  /** The means over the maps, for an engine that does not read those. */
  roughness: number;
  metallic: number;
}

export interface MapOptions {
  normals: 'opengl' | 'directx';
  packing: 'separate' | 'unity' | 'orm';
  codecs: ImageCodecs;
  warn: Warn;
}

/** What becomes of a channel's values, from 0 to 1. */
type Tone = (value: number) => number;

/** One channel of a new map: that of an image through a table, or without an image the table's last byte throughout. */
interface Plane {
  use?: TextureUse;
  pixels?: RgbaImage;
  channel: number;
  table: Uint8Array;
}

const FULL = 255;
const [SAME, OPPOSITE, WHITE]: Tone[] = [(value) => value, (value) => 1 - value, () => 1];

function tableOf(tone: Tone): Uint8Array {
  return Uint8Array.from({ length: FULL + 1 }, (_, byte) => Math.round(FULL * clamp(tone(byte / FULL), 0, 1)));
}

function tinted(factor: number): Tone {
  return (value) => linearToSrgb(factor * srgbToLinear(value));
}

/** A plane's mean, from 0 to 1, and whether it has that value everywhere. */
function survey({ pixels, channel, table }: Plane): { mean: number; isFlat: boolean } {
  if (!pixels) return { mean: table[FULL] / FULL, isFlat: true };
  const bytes = pixels.pixels;
  let [total, differing] = [0, 0];
  for (let at = channel; at < bytes.length; at += 4) {
    total += table[bytes[at]];
    differing |= table[bytes[at]] ^ table[bytes[channel]];
  }
  return { mean: total / (bytes.length / 4) / FULL, isFlat: differing === 0 };
}

/** Red, green, blue and, if there is a fourth plane, alpha. */
function compose(planes: Plane[]): RgbaImage {
  const image = blankFor(planes.flatMap(({ pixels }) => pixels ?? []));
  const bytes = image.pixels;
  planes.forEach(({ pixels, channel, table }, to) => {
    if (pixels) copyChannel(pixels, channel, image, to);
    for (let at = to; at < bytes.length; at += 4) bytes[at] = table[bytes[at]];
  });
  return image;
}

/** Makes the maps of a mesh's materials. Each image is decoded and each new map encoded once at most. */
export class EngineMaps {
  private readonly decoded = new Map<number, RgbaImage | undefined>();
  private readonly made = new Map<string, EncodedImage>();

  constructor(
    private readonly images: readonly EncodedImage[],
    private readonly options: MapOptions,
  ) {}

  async lookOf(material: Material): Promise<EngineLook> {
    const { textures, emissive } = material;
    const normalTones = [SAME, this.options.normals === 'directx' ? OPPOSITE : SAME, SAME];
    const glows = emissive.some((factor) => factor > 0);
    const maps = [
      await this.baseColorOf(material),
      await this.toned('Normal', textures.normal, normalTones),
      glows ? await this.toned('Emissive', textures.emissive, emissive.map(tinted)) : undefined,
    ];
    const surface = await this.surfaceOf(material);
    return { ...surface, maps: [...maps.filter((map) => map !== undefined), ...surface.maps] };
  }

  private async decode(index: number): Promise<RgbaImage | undefined> {
    if (this.decoded.has(index)) return this.decoded.get(index);
    const pixels = await this.options.codecs.decode(this.images[index]).catch((error: unknown) => {
      if (!isInputError(error)) throw error;
      this.options.warn(`${error.message}, so the FBX goes without it`);
      return undefined;
    });
    this.decoded.set(index, pixels);
    return pixels;
  }

  private async planeOf(use: TextureUse | undefined, channel: number, tone: Tone): Promise<Plane> {
    const pixels = use && (await this.decode(use.image));
    return { use: pixels && use, pixels, channel, table: tableOf(tone) };
  }

  private async mapOf(role: MapRole, planes: Plane[]): Promise<EngineMap | undefined> {
    const use = planes.find((plane) => plane.use)?.use;
    if (!use) return undefined;
    const recipe = planes.map((plane) => [plane.use?.image, plane.channel, plane.table].join()).join(';');
    const image = this.made.get(recipe) ?? {
      name: role,
      mimeType: 'image/png',
      bytes: await this.options.codecs.encodePng(compose(planes)),
    };
    this.made.set(recipe, image);
    return { role, image, use };
  }

  /** An image with a tone for each channel. A PNG or JPEG that they leave as it is keeps its bytes. */
  private async toned(role: MapRole, use: TextureUse | undefined, tones: Tone[]): Promise<EngineMap | undefined> {
    if (!use) return undefined;
    const source = this.images[use.image];
    const mimeType = imageTypeOf(source.bytes);
    const isUnchanged = tones.every((tone) => tableOf(tone).every((byte, at) => byte === at));
    if (isUnchanged && (mimeType === 'image/png' || mimeType === 'image/jpeg')) {
      const image = this.made.get(String(use.image)) ?? { ...source, mimeType };
      this.made.set(String(use.image), image);
      return { role, image, use };
    }
    const planes: Plane[] = [];
    for (const [channel, tone] of tones.entries()) planes.push(await this.planeOf(use, channel, tone));
    return this.mapOf(role, planes);
  }

  /** Blender sees through any alpha that it finds, so an opaque material's is filled, and a cut-out's is cut. */
  private async baseColorOf({ textures, baseColor, alphaMode, alphaCutoff }: Material): Promise<EngineMap | undefined> {
    const use = textures.baseColor;
    if (!use) return undefined;
    const [red, green, blue, alpha] = baseColor;
    const cover: Record<Material['alphaMode'], Tone> = {
      opaque: WHITE,
      mask: (value) => Number(alpha * value >= alphaCutoff),
      blend: (value) => alpha * value,
    };
    const pixels =
      imageTypeOf(this.images[use.image].bytes) === 'image/jpeg' ? undefined : await this.decode(use.image);
    const isSolid = !(pixels && hasAlpha(pixels)) && cover[alphaMode](1) === 1;
    return this.toned('BaseColor', use, [...[red, green, blue].map(tinted), isSolid ? SAME : cover[alphaMode]]);
  }

  private async surfaceOf(material: Material): Promise<EngineLook> {
    const { metallicRoughness: shine, occlusion: shade } = material.textures;
    const { packing, warn } = this.options;
    const isApart = packing !== 'separate' && shine && shade && shine.uvSet !== shade.uvSet;
    const rough = await this.planeOf(shine, GREEN, (value) => material.roughness * value);
    const metal = await this.planeOf(shine, BLUE, (value) => material.metallic * value);
    if (isApart) warn(`the occlusion of material "${material.name}" has coordinates of its own, and is not packed`);
    const occlusion = await this.planeOf(shade, RED, (value) => lerp(1, value, material.occlusionStrength));
    const packed = isApart ? await this.planeOf(undefined, RED, WHITE) : occlusion;
    const [roughness, metallic] = [survey(rough), survey(metal)];

    const recipes: [MapRole, Plane[]][] = [];
    const grey = (plane: Plane): Plane[] => [plane, plane, plane];
    if (packing === 'orm') recipes.push(['ORM', [packed, rough, metal]]);
    if (packing === 'unity') {
      const smooth = { ...rough, table: rough.table.map((byte) => FULL - byte) };
      recipes.push(['Mask', [metal, packed, await this.planeOf(undefined, ALPHA, () => 0), smooth]]);
    }
    if (packing === 'separate' && !roughness.isFlat) recipes.push(['Roughness', grey(rough)]);
    if (packing === 'separate' && !metallic.isFlat) recipes.push(['Metallic', grey(metal)]);
    if (packing === 'separate' || isApart) recipes.push(['Occlusion', grey(occlusion)]);
    const maps: (EngineMap | undefined)[] = [];
    for (const [role, planes] of recipes) maps.push(await this.mapOf(role, planes));
    return {
      maps: maps.filter((map) => map !== undefined),
      roughness: rough.pixels ? roughness.mean : material.roughness,
      metallic: metal.pixels ? metallic.mean : material.metallic,
    };
  }
}
