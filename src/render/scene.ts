import { boundsOf, extentOf } from '../math/bounds.js';
import type { Asset, Rig } from '../model/character.js';
import { decodeImages, type ImageCodecs } from '../model/codecs.js';
import { InputError } from '../model/errors.js';
import type { RgbaImage } from '../model/material.js';
import { applyMorphs, type Mesh } from '../model/mesh.js';
import { isPoseMorph, poseShapeBones } from '../model/smpl.js';
import { shrinkImage } from './mipmaps.js';

/** An asset made ready to draw. It is plain data, and holds only what a worker needs. */
export interface Scene {
  /** With its morphs applied at their resting weights, and without its encoded images. */
  mesh: Mesh;
  rig?: Rig;
  /** Of an SMPL body: the mesh again, with the pose blend shapes that every pose drives. */
  poseShaped?: Mesh;
  /** By the index of `Mesh.images`; undefined where an image is not drawn or could not be decoded. */
  images: (RgbaImage | undefined)[];
  /** The longest side of the body at rest, which sizes shadows and floor marks. */
  size: number;
  /** The Y of the floor. */
  floorHeight: number;
  /** What could not be drawn as the asset asks. */
  warnings: string[];
}

/** The textures that the rasteriser reads, in the order in which its materials take them. */
export const DRAWN_TEXTURES = ['baseColor', 'emissive', 'metallicRoughness', 'normal'] as const;

/** A body whose lowest point is within this share of its size from Y = 0 was modelled to stand there. */
const STANDING_TOLERANCE = 0.05;
/** Every worker gets a copy of every texture, and no picture of a whole body shows finer detail than this. */
const MAX_TEXTURE_SIDE = 2048;

function applyRestingMorphs(mesh: Mesh): Mesh {
  const parts = mesh.parts.map((part) => ({ ...part, morphs: [], tangents: undefined }));
  return { ...mesh, ...applyMorphs(mesh), parts, images: [] };
}

/** The indices of the images that some part shows. */
function imagesInUse({ parts, materials }: Mesh, warnings: string[]): Set<number> {
  const used = new Set<number>();
  for (const part of parts) {
    for (const slot of DRAWN_TEXTURES) {
      const use = materials[part.material].textures[slot];
      if (use && part.uvs[use.uvSet]) used.add(use.image);
      else if (use)
        warnings.push(`part "${part.name}" lacks the coordinates for its ${slot} texture; drawn without it`);
    }
  }
  return used;
}

/** Decodes an asset's textures. One that cannot be decoded gets a warning, and its materials keep their plain colour. */
export async function loadScene({ mesh, rig }: Asset, codecs: ImageCodecs): Promise<Scene> {
  const shown = applyRestingMorphs(mesh);
  const bounds = boundsOf(shown.positions);
  const size = Math.max(...extentOf(bounds));
  if (!mesh.indices.length || !(size > 0 && size < Infinity)) throw new InputError('the mesh has no surface to draw');

  const warnings: string[] = [];
  const decoded = await decodeImages(mesh.images, imagesInUse(mesh, warnings), codecs);
  const images = decoded.images.map((image) => image && shrinkImage(image, MAX_TEXTURE_SIDE));
  warnings.push(...decoded.failures.map((failure) => `${failure}; drawn without it`));
  const lowest = bounds.min[1];
  const floorHeight = Math.abs(lowest) < STANDING_TOLERANCE * size ? 0 : lowest;
  const parts = shown.parts.map((part, at) => ({ ...part, morphs: mesh.parts[at].morphs.filter(isPoseMorph) }));
  const poseShaped = poseShapeBones({ mesh, rig }) && { ...shown, parts };
  return { mesh: shown, rig, poseShaped, images, size, floorHeight, warnings };
}
