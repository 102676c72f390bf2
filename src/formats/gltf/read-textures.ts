import type { GLTF } from '@gltf-transform/core';
import type { EncodedImage, TextureUse, Wrap } from '../../model/material.js';
import { isFound, type ReadContext } from '../format.js';
import { absenceOf, dropTexture, type ImageBudget, imageBudget, toGltfImage } from '../images/encode.js';
import { loadUri } from './resources.js';
import { IMAGE_EXTENSIONS, NEAREST, TEXTURE_TRANSFORM, WRAP_CODES } from './texture-names.js';

export interface Textures {
  images: EncodedImage[];
  /** Undefined for no texture, and for one whose image could not be loaded. */
  use(info: GLTF.ITextureInfo | undefined): TextureUse | undefined;
}

type StoredTransform = Partial<TextureUse['transform']> & { texCoord?: number };

/** A PNG or JPEG source comes first where a texture has several, since every program reads those. */
function sourceOf({ source, extensions = {} }: GLTF.ITexture): number | undefined {
  const others = Object.values(IMAGE_EXTENSIONS).map((name) => (extensions[name] as GLTF.ITexture | undefined)?.source);
  return [source, ...others].find((image) => image !== undefined);
}

function wrapOf(code: number | undefined): Wrap {
  return code === WRAP_CODES.clamp ? 'clamp' : code === WRAP_CODES.mirror ? 'mirror' : 'repeat';
}

async function loadImage(
  json: GLTF.IGLTF,
  index: number,
  buffers: Uint8Array[],
  context: ReadContext,
  budget: ImageBudget,
): Promise<EncodedImage | undefined> {
  const { name = '', uri, bufferView = -1 } = json.images?.[index] ?? {};
  const view = json.bufferViews?.[bufferView];
  const start = view?.byteOffset ?? 0;
  const stored = view && buffers[view.buffer].subarray(start, start + view.byteLength);
  // A copy, so that the image does not keep the whole file alive or drag it along to a worker.
  const bytes = stored ? new Uint8Array(stored) : uri ? await loadUri(uri, context.resolve) : undefined;
  const label = uri && !uri.startsWith('data:') ? uri : name || `image ${index}`;
  return isFound(bytes)
    ? toGltfImage({ name, label, bytes }, context, budget)
    : dropTexture(label, absenceOf(bytes), context);
}

/** Loads the images that textures use. One that is missing or unreadable is a warning. */
export async function readTextures(json: GLTF.IGLTF, buffers: Uint8Array[], context: ReadContext): Promise<Textures> {
  const { textures = [], samplers = [] } = json;
  const images: EncodedImage[] = [];
  const budget = imageBudget();
  const imageOf = new Map<number | undefined, number>();
  for (const source of new Set(textures.map(sourceOf))) {
    const image = source === undefined ? undefined : await loadImage(json, source, buffers, context, budget);
    if (image) imageOf.set(source, images.push(image) - 1);
  }
  const use: Textures['use'] = (info) => {
    const texture = info && textures[info.index];
    const image = texture && imageOf.get(sourceOf(texture));
    if (!info || !texture || image === undefined) return undefined;
    const { wrapS, wrapT, magFilter } = samplers[texture.sampler ?? -1] ?? {};
    const stored = info.extensions?.[TEXTURE_TRANSFORM] as StoredTransform | undefined;
    const { offset = [0, 0], rotation = 0, scale = [1, 1], texCoord = info.texCoord ?? 0 } = stored ?? {};
    const sampling = { wrapU: wrapOf(wrapS), wrapV: wrapOf(wrapT), nearest: magFilter === NEAREST };
    return { image, uvSet: texCoord, ...sampling, ...(stored && { transform: { offset, rotation, scale } }) };
  };
  return { images, use };
}
