// Phong materials, with roughness and metalness where Blender keeps them, since FBX has no place of its own for them.
import type { EncodedImage, Material, TextureUse } from '../../../model/material.js';
import type { Warn } from '../../format.js';
import type { EngineLook, EngineMap, MapRole } from '../../images/engine-maps.js';
import { BLENDER_GLOSS_SCALE, CLAMP } from '../materials.js';
import type { FbxBuilder } from './builder.js';
import type { Entry } from './encode.js';
import { uvSetName } from './geometry.js';
import { fileStemOf, Names } from './names.js';
import { animatable, choice, flag, path, properties, real, text } from './properties.js';

/** The property that each map feeds. A map that has none goes beside the file. */
const SLOTS: Partial<Record<MapRole, string>> = {
  BaseColor: 'DiffuseColor',
  Normal: 'NormalMap',
  Emissive: 'EmissiveColor',
  Roughness: 'ShininessExponent',
  Metallic: 'ReflectionFactor',
  Occlusion: 'AmbientColor',
};
/** Blender doubles this, to the 0.5 that stands for the 4 % which glTF's non-metals reflect. */
const SPECULAR_FACTOR = 0.25;

function phongProperties(material: Material, { maps, roughness, metallic }: EngineLook): Entry {
  const has = (wanted: MapRole): boolean => maps.some(({ role }) => role === wanted);
  const color = (name: string, values: readonly number[]): Entry => animatable(name, 'Color', values);
  const factor = (name: string, value: number): Entry => animatable(name, 'Number', [value]);
  // A map takes the place of its colour, which has been multiplied into it.
  const [red, green, blue, alpha] = has('BaseColor') ? [1, 1, 1, 1] : material.baseColor;
  const opacity = material.alphaMode === 'blend' ? alpha : 1;
  const shininess = (BLENDER_GLOSS_SCALE * (1 - roughness)) ** 2;
  return properties(
    color('DiffuseColor', [red, green, blue]),
    factor('DiffuseFactor', 1),
    color('AmbientColor', [0, 0, 0]),
    color('EmissiveColor', has('Emissive') ? [1, 1, 1] : material.emissive),
    factor('EmissiveFactor', Number(material.extensions.KHR_materials_emissive_strength?.values.emissiveStrength ?? 1)),
    color('TransparentColor', opacity < 1 ? [1, 1, 1] : [0, 0, 0]),
    factor('TransparencyFactor', 1 - opacity),
    real('Opacity', opacity),
    // Blender 5 multiplies highlights by this.
    color('SpecularColor', [1, 1, 1]),
    factor('SpecularFactor', SPECULAR_FACTOR),
    real('Shininess', shininess),
    factor('ShininessExponent', shininess),
    factor('ReflectionFactor', metallic),
    real('BumpFactor', material.normalScale),
  );
}

function warnOfLosses({ extensions, textures }: Material, name: string, warn: Warn): void {
  const uses = Object.values(textures);
  const lost = [
    ...Object.keys(extensions).filter((extension) => extension !== 'KHR_materials_emissive_strength'),
    ...(uses.some(({ wrapU, wrapV }) => wrapU === 'mirror' || wrapV === 'mirror') ? ['mirrored wrapping'] : []),
    ...(uses.some(({ nearest }) => nearest) ? ['nearest-pixel filtering'] : []),
  ];
  if (lost.length > 0) warn(`FBX cannot hold the ${lost.join(', ')} of material "${name}"; set it in the engine`);
}

/** Adds materials, and embeds each of their images once. */
export class MaterialWriter {
  /** By file name, the maps that no property takes. */
  readonly loose = new Map<string, Uint8Array>();
  private readonly materialNames = new Names();
  private readonly fileNames = new Names();
  private readonly videos = new Map<EncodedImage, { id: bigint; file: string }>();

  constructor(
    private readonly builder: FbxBuilder,
    private readonly warn: Warn,
  ) {}

  add(material: Material, look: EngineLook): bigint {
    const { builder } = this;
    const name = this.materialNames.claim(material.name, 'material');
    warnOfLosses(material, name, this.warn);
    const id = builder.add('Material', name, '', [
      ['Version', [102]],
      ['ShadingModel', ['phong']],
      ['MultiLayer', [0]],
      phongProperties(material, look),
    ]);
    for (const map of look.maps) {
      const slot = SLOTS[map.role];
      if (!slot) {
        this.loose.set(this.fileNameFor(name, map), map.image.bytes);
        continue;
      }
      const video = this.videos.get(map.image) ?? this.addVideo(this.fileNameFor(name, map), map.image);
      const texture = builder.connect(this.addTexture(video, map.use), id, slot);
      if (map.role === 'BaseColor' && material.alphaMode !== 'opaque') builder.connect(texture, id, 'TransparentColor');
    }
    return id;
  }

  private fileNameFor(material: string, { role, image }: EngineMap): string {
    const stem = this.fileNames.claim(`${fileStemOf(material) || 'material'}_${role}`, role);
    return `${stem}.${image.mimeType === 'image/jpeg' ? 'jpg' : 'png'}`;
  }

  private addVideo(file: string, image: EncodedImage): { id: bigint; file: string } {
    const id = this.builder.add('Video', file, 'Clip', [
      ['Type', ['Clip']],
      properties(path('Path', file)),
      ['UseMipMap', [0]],
      ['Filename', [file]],
      ['RelativeFilename', [file]],
      ['Content', [image.bytes]],
    ]);
    this.videos.set(image, { id, file });
    return { id, file };
  }

  private addTexture({ id, file }: { id: bigint; file: string }, { uvSet, wrapU, wrapV }: TextureUse): bigint {
    const texture = this.builder.add('Texture', file, '', [
      ['Type', ['TextureVideoClip']],
      ['Version', [202]],
      ['TextureName', [`${file}\x00\x01Texture`]],
      properties(
        text('UVSet', uvSetName(uvSet)),
        choice('WrapModeU', wrapU === 'clamp' ? CLAMP : 0),
        choice('WrapModeV', wrapV === 'clamp' ? CLAMP : 0),
        flag('UseMaterial', true),
      ),
      ['Media', [`${file}\x00\x01Video`]],
      ['FileName', [file]],
      ['RelativeFilename', [file]],
    ]);
    this.builder.connect(id, texture);
    return texture;
  }
}
