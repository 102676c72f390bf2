// Paints a reference onto the mesh that was made from it, since a generator's own colours are soft, or there are none.
import { SurfaceIndex, valuesAt } from '../../geometry/surface-index.js';
import { paintTexels, texelsOf } from '../../geometry/texels.js';
import * as mat4 from '../../math/mat4.js';
import { range, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Asset } from '../../model/character.js';
import type { ImageCodecs } from '../../model/codecs.js';
import { createMaterial } from '../../model/material.js';
import { type Mesh, NO_FACE, pickValues } from '../../model/mesh.js';
import { normalizeAll } from '../../model/normals.js';
import { readColor } from '../../vision/color-map.js';
import { readMap } from '../../vision/pixel-map.js';
import { sharpColor } from '../picture/layer.js';
import { behind, layerOf } from './behind.js';
import type { Reference } from './reference.js';

/** Cosines to the viewer. The picture fades in between them, and under the first it would be smeared. */
const FACE_ON = [0.15, 0.5] as const;
/** Cosines between which a side passes from the colours of the back to those of the front. */
const FLANK = [-0.3, 0.15] as const;
/** In the subject's pixels: how far a ray starts off the surface, and within what a cover is only a fold of it. */
const [LIFT, FOLD] = [0.5, 12];

export function hasOwnColors({ parts, materials }: Mesh): boolean {
  return parts.some(({ colors, material }) => colors.length > 0 || materials[material].textures.baseColor);
}

/** A bare shape may come with glTF's default material, which is metal. */
export function matt(asset: Asset): Asset {
  return { ...asset, mesh: { ...asset.mesh, materials: asset.mesh.materials.map(() => createMaterial()) } };
}

/** For each point that is turned to the front, how far before it something else lies; infinite if nothing does. */
function coverOf(index: SurfaceIndex, points: Float32Array, normals: Float32Array): Float32Array {
  const turned = range(points.length / 3).filter((at) => normals[3 * at + 2] > 0);
  const lifts = pickValues(normals, turned);
  const origins = pickValues(points, turned).map((value, at) => value + LIFT * lifts[at]);
  const { faces, distances } = index.cast(
    origins,
    origins.map((_, at) => Number(at % 3 === 2)),
  );
  const covers = new Float32Array(points.length / 3).fill(Infinity);
  for (const [ray, at] of turned.entries()) if (faces[ray] !== NO_FACE) covers[at] = distances[ray];
  return covers;
}

export interface Projection {
  reference: Reference;
  /** From the mesh's coordinates to those in which it lies over the picture. It does not turn. */
  toOverlay: mat4.Mat4;
  /** Whether the texture holds the generator's own colours, which then stay where the picture does not see. */
  isColored: boolean;
  codecs: ImageCodecs;
}

/** For a repaired mesh, which has one texture of colours. */
export async function projected(mesh: Mesh, { reference, toOverlay, isColored, codecs }: Projection): Promise<Mesh> {
  const slot = mesh.materials[0].textures.baseColor?.image;
  if (slot === undefined) throw new Error('a reference can be projected only onto a mesh with a baked texture');
  const own = await codecs.decode(mesh.images[slot]);
  const texels = texelsOf(mesh.parts[0].uvs[0], mesh.indices, own.width);
  const positions = mat4.transformAll(toOverlay, mesh.positions);
  const points = valuesAt(texels, mesh.indices, positions);
  const normals = normalizeAll(valuesAt(texels, mesh.indices, mesh.normals));
  const covers = coverOf(new SurfaceIndex({ positions, indices: mesh.indices }), points, normals);
  const { subject } = reference;
  const whole = layerOf(subject, { shape: subject.mask, seen: subject.mask });
  const back = isColored ? undefined : behind(reference, whole);

  const colorOf = (texel: number): Vec3 => {
    const [x, y, facing] = [points[3 * texel], -points[3 * texel + 1], normals[3 * texel + 2]];
    const [column, row] = [x - whole.left, y - whole.top];
    const trust = covers[texel] < Infinity ? 0 : smoothstep(...FACE_ON, facing) * readMap(whole.known, column, row);
    if (trust === 1) return sharpColor(subject, whole, column, row);
    const flank = covers[texel] > FOLD && covers[texel] < Infinity ? 0 : smoothstep(...FLANK, facing);
    const at = 4 * texels.pixels[texel];
    const under: Vec3 = back
      ? vec3.lerp(readColor(back, x, y), readColor(whole.colors, column, row), flank)
      : [own.pixels[at] / 255, own.pixels[at + 1] / 255, own.pixels[at + 2] / 255];
    return trust ? vec3.lerp(under, sharpColor(subject, whole, column, row), trust) : under;
  };
  const colors = new Float32Array(points.length);
  for (let texel = 0; texel < texels.faces.length; texel++) colors.set(colorOf(texel), 3 * texel);
  const bytes = await codecs.encodePng(paintTexels(texels, colors));
  return { ...mesh, images: mesh.images.with(slot, { ...mesh.images[slot], bytes }) };
}
