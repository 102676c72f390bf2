export type Rgb = readonly [number, number, number];
export type Rgba = readonly [number, number, number, number];

/** An image file's bytes, kept as they came. */
export interface EncodedImage {
  name: string;
  mimeType: string;
  bytes: Uint8Array;
}

/** Decoded pixels: sRGB with straight alpha, four bytes each, top row first. */
export interface RgbaImage {
  width: number;
  height: number;
  pixels: Uint8Array;
}

export type Wrap = 'repeat' | 'clamp' | 'mirror';

/** How a material reads an image. Coordinates follow glTF: (0, 0) is the top left corner. */
export interface TextureUse {
  /** Index into `Mesh.images`. */
  image: number;
  /** Index into `Part.uvs`. */
  uvSet: number;
  wrapU: Wrap;
  wrapV: Wrap;
  /** Pixel art: magnify without blending. */
  nearest: boolean;
  /** As in KHR_texture_transform: scale, then rotation in radians, then offset. */
  transform?: { offset: readonly [number, number]; rotation: number; scale: readonly [number, number] };
}

/** A glTF material extension that is carried to the output but not interpreted. */
export interface MaterialExtension {
  values: Record<string, unknown>;
  textures: Record<string, TextureUse>;
}

/** A metal-roughness material, as in glTF. Colour factors are linear. */
export interface Material {
  name: string;
  baseColor: Rgba;
  metallic: number;
  roughness: number;
  emissive: Rgb;
  alphaMode: 'opaque' | 'mask' | 'blend';
  alphaCutoff: number;
  doubleSided: boolean;
  normalScale: number;
  occlusionStrength: number;
  textures: Partial<Record<'baseColor' | 'metallicRoughness' | 'normal' | 'occlusion' | 'emissive', TextureUse>>;
  /** By extension name, such as `KHR_materials_unlit`. */
  extensions: Record<string, MaterialExtension>;
}

/** A matt white material, with any fields replaced. */
export function createMaterial(fields: Partial<Material> = {}): Material {
  return {
    name: '',
    baseColor: [1, 1, 1, 1],
    metallic: 0,
    roughness: 0.8,
    emissive: [0, 0, 0],
    alphaMode: 'opaque',
    alphaCutoff: 0.5,
    doubleSided: false,
    normalScale: 1,
    occlusionStrength: 1,
    textures: {},
    extensions: {},
    ...fields,
  };
}

/** An image read by the first set of coordinates, which stay inside it. */
export function textureUse(image: number): TextureUse {
  return { image, uvSet: 0, wrapU: 'clamp', wrapV: 'clamp', nearest: false };
}

export function transformUvs(uvs: Float32Array, transform: TextureUse['transform']): Float32Array {
  if (!transform) return uvs;
  const { offset, rotation, scale } = transform;
  const [cosine, sine] = [Math.cos(rotation), Math.sin(rotation)];
  const out = new Float32Array(uvs.length);
  for (let at = 0; at < uvs.length; at += 2) {
    const [u, v] = [uvs[at] * scale[0], uvs[at + 1] * scale[1]];
    out[at] = offset[0] + cosine * u + sine * v;
    out[at + 1] = offset[1] - sine * u + cosine * v;
  }
  return out;
}
