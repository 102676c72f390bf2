// glTF's names and numbers for textures, shared by the reader and the writer.
import type { GLTF } from '@gltf-transform/core';
import type { Wrap } from '../../model/material.js';

export const WRAP_CODES: Record<Wrap, GLTF.TextureWrapMode> = { repeat: 10497, clamp: 33071, mirror: 33648 };
export const NEAREST = 9728;
export const LINEAR = 9729;
export const LINEAR_MIPMAP_LINEAR = 9987;
export const TEXTURE_TRANSFORM = 'KHR_texture_transform';

/** The extension that each image type other than PNG and JPEG needs. */
export const IMAGE_EXTENSIONS: Record<string, string> = {
  'image/webp': 'EXT_texture_webp',
  'image/avif': 'EXT_texture_avif',
  'image/ktx2': 'KHR_texture_basisu',
};
