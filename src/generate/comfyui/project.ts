// Paints a reference onto the mesh that was made from it, since a generator's own colours are soft, or there are none.
import { type Hits, NO_FACE, SurfaceIndex, valuesAt } from '../../geometry/surface-index.js';
import { SurfaceLook } from '../../geometry/surface-look.js';
import { faceCentres, facesWhere } from '../../geometry/topology.js';
import { range, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { assembleMesh, extractPart, type PartSource } from '../../model/assemble.js';
import type { Asset } from '../../model/character.js';
import { decodeImages, type ImageCodecs } from '../../model/codecs.js';
import { withTriangles } from '../../model/edit.js';
import { createMaterial, type EncodedImage, type Material, textureUse } from '../../model/material.js';
import { type Mesh, vertexCount } from '../../model/mesh.js';
import { normalizeAll } from '../../model/normals.js';
import { encode } from '../../repair/look/tone.js';
import { grown } from '../../vision/distance.js';
import { type PixelMap, readMap } from '../../vision/pixel-map.js';
import { type Layer, sharpColor } from '../picture/layer.js';
import type { Subject } from '../picture/subject.js';
import { behind, layerOf } from './behind.js';
import { castAt, outlineOf } from './overlay.js';
import type { Reference } from './reference.js';

/** An sRGB colour at a point of the subject. `at` counts the texels of a sheet that are painted. */
type TexelPainter = (x: number, y: number, at: number) => Vec3;

/** Cosines to the viewer. The picture fades in between them, and under the first it would be smeared. */
const FACE_ON = [0.15, 0.5] as const;
/** In the subject's pixels: how far a ray starts off its own face, and how far a texture goes on past the outline. */
const [LIFT, BLEED] = [1, 3];
/** A back holds little detail: its texels to one of the subject's pixels. */
const BACK_DETAIL = 1.5;

function hasOwnColors({ parts, materials }: Mesh): boolean {
  return parts.some(({ colors, material }) => colors.length > 0 || materials[material].textures.baseColor);
}

/** For each face, whether it is turned to the front with nothing before it. */
function seenFaces(mesh: Mesh, index: SurfaceIndex): boolean[] {
  const origins = faceCentres(mesh).map((value, at) => (at % 3 === 2 ? value + LIFT : value));
  const { faces } = index.cast(
    origins,
    origins.map((_, at) => Number(at % 3 === 2)),
  );
  // By size alone, since a generator may wind its faces either way. One that is turned away is hidden.
  const facing = (face: number): number =>
    Math.max(...range(3).map((corner) => Math.abs(mesh.normals[3 * mesh.indices[3 * face + corner] + 2])));
  return Array.from(faces, (blocker, face) => blocker === NO_FACE && facing(face) > FACE_ON[0]);
}

/** A texture that lies over the whole subject. Only the texels that the mesh can use are painted. */
class Sheet {
  readonly width: number;
  readonly height: number;
  readonly texels: number[] = [];

  constructor(
    used: PixelMap,
    readonly detail: number,
  ) {
    [this.width, this.height] = [Math.round(used.width * detail), Math.round(used.height * detail)];
    for (let texel = 0; texel < this.width * this.height; texel++)
      if (readMap(used, ...this.placeOf(texel)) > 0) this.texels.push(texel);
  }

  private placeOf(texel: number): [number, number] {
    return [((texel % this.width) + 0.5) / this.detail, (Math.floor(texel / this.width) + 0.5) / this.detail];
  }

  async paint(name: string, codecs: ImageCodecs, colorAt: TexelPainter): Promise<EncodedImage> {
    const pixels = new Uint8ClampedArray(4 * this.width * this.height).fill(255);
    for (const [at, texel] of this.texels.entries())
      pixels.set(vec3.scale(colorAt(...this.placeOf(texel), at), 255), 4 * texel);
    const bytes = await codecs.encodePng({
      width: this.width,
      height: this.height,
      pixels: new Uint8Array(pixels.buffer),
    });
    return { name, mimeType: 'image/png', bytes };
  }
}

/** The mesh's own colour where each ray met it. */
async function ownColors(mesh: Mesh, hits: Hits, codecs: ImageCodecs): Promise<TexelPainter> {
  const { images } = await decodeImages(mesh.images, mesh.images.keys(), codecs);
  const colors = encode(
    new SurfaceLook(mesh, images).colorsAt({ ...hits, faces: hits.faces.map((face) => Math.max(0, face)) }),
  );
  return (_x, _y, at) => vec3.read(colors, at);
}

/** The picture, which fades into what is `under` it where it sees the surface aslant, or shows something else. */
function frontOver(under: TexelPainter, mesh: Mesh, hits: Hits, subject: Subject, whole: Layer): TexelPainter {
  const normals = normalizeAll(valuesAt(hits, mesh.indices, mesh.normals));
  return (x, y, at) => {
    const sharp = sharpColor(subject, whole, x - whole.left, y - whole.top);
    if (hits.faces[at] === NO_FACE) return sharp;
    const trust =
      smoothstep(...FACE_ON, Math.abs(normals[3 * at + 2])) * readMap(whole.known, x - whole.left, y - whole.top);
    return trust < 1 ? vec3.lerp(under(x, y, at), sharp, trust) : sharp;
  };
}

function partsWhere(asset: Asset, keeps: (face: number) => boolean): PartSource[] {
  const indices = facesWhere(asset.mesh.indices, keeps);
  if (!indices.length) return [];
  const { mesh } = withTriangles(asset, indices).asset;
  return mesh.parts.map((part) => extractPart(mesh, part));
}

/** For a mesh that lies over its picture. What is hidden or turned away keeps its own colours, if it has any. */
export async function projected(asset: Asset, reference: Reference, codecs: ImageCodecs): Promise<Asset> {
  const [{ mesh }, { subject }] = [asset, reference];
  const index = new SurfaceIndex(mesh);
  const [seen, used] = [seenFaces(mesh, index), grown(outlineOf(index, subject.mask), BLEED)];
  const whole = layerOf(subject, { shape: subject.mask, seen: subject.mask });
  const isColored = hasOwnColors(mesh);
  const [materials, images]: [Material[], EncodedImage[]] = isColored
    ? [[...mesh.materials], [...mesh.images]]
    : [[], []];
  /** Gives parts an image that lies over the subject, and leaves them their roughness and normals. */
  const painted = (parts: PartSource[], image: EncodedImage): PartSource[] => {
    const added = images.push(image) - 1;
    return parts.map(({ uvs = [], material, ...part }) => {
      const flat = new Float32Array(2 * vertexCount(part)).map((_, at) =>
        at % 2 ? -part.positions[3 * (at >> 1) + 1] / used.height : part.positions[3 * (at >> 1)] / used.width,
      );
      const kept = isColored ? uvs : [];
      const base: Material = isColored && material !== undefined ? mesh.materials[material] : createMaterial();
      const baseColor = { ...textureUse(added), uvSet: kept.length };
      materials.push({ ...base, name: image.name, baseColor: [1, 1, 1, 1], textures: { ...base.textures, baseColor } });
      return { ...part, uvs: [...kept, flat], colors: [], material: materials.length - 1 };
    });
  };
  const sheet = new Sheet(used, subject.detail);
  const hits = castAt(index, sheet.texels, sheet.width, sheet.detail);
  const under = isColored ? await ownColors(mesh, hits, codecs) : behind(reference, whole);
  const front = await sheet.paint('front', codecs, frontOver(under, mesh, hits, subject, whole));
  const rest = partsWhere(asset, (face) => !seen[face]);
  const parts = [
    ...painted(
      partsWhere(asset, (face) => seen[face]),
      front,
    ),
    ...(isColored ? rest : painted(rest, await new Sheet(used, BACK_DETAIL).paint('back', codecs, under))),
  ];
  return { mesh: assembleMesh(parts, materials, images), clips: [] };
}
