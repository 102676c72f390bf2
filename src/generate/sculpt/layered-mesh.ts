// Layers as a mesh with a part for each. They are baked in batches, each with a set of textures of its own.
import { enclose } from '../../geometry/shapes.js';
import { SurfaceIndex } from '../../geometry/surface-index.js';
import type { SmoothSurface } from '../../geometry/surface-nets.js';
import { computeTangents } from '../../geometry/tangents.js';
import { texelsOf } from '../../geometry/texels.js';
import { edgeGraph, faceAreas } from '../../geometry/topology.js';
import { type Unwrapped, unwrap } from '../../geometry/unwrap.js';
import { diffuse } from '../../kernels/diffusion.js';
import { type Bounds, boundsOf, extentOf } from '../../math/bounds.js';
import { range, sum } from '../../math/scalar.js';
import { assembleMesh, type PartSource } from '../../model/assemble.js';
import type { ImageCodecs } from '../../model/codecs.js';
import type { EncodedImage, Material } from '../../model/material.js';
import { type Mesh, pickValues } from '../../model/mesh.js';
import { bakedMaterial, type Maps } from '../../repair/look/bake.js';
import { openness } from '../../repair/look/coat.js';
import type { Layer } from './layer.js';
import { type Canvas, paintMaps } from './paint.js';
import { leftAndRight } from './piece.js';
import { surfacesOf } from './surfaces.js';

const TEXTURE_SIDE = 1024;
/** Shade is felt for as on a body this many times the size: a stylised figure wants broad shadows under hair and hems. */
const SHADE_REACH = 1.3;
/** How firmly a vertex keeps its own shade against its neighbours', which evens out the few rays' noise. */
const SHADE_FIRMNESS = 4;

/** Plain data, so that a worker can make it. */
export interface Batch {
  /** That of its material. */
  name: string;
  parts: (PartSource & { twoSided: boolean })[];
  maps: Maps;
}

interface Laid extends SmoothSurface {
  name: string;
  layer: Layer;
  /** The pool's vertex that each is a copy of. */
  origins: Uint32Array;
  uvs: [Float32Array];
}

/** Each layer's own vertices, split along the atlas's seams. The atlas keeps the layers in order. */
function laidOut(layers: readonly Layer[], pool: Mesh, atlas: Unwrapped): Laid[] {
  let first = 0;
  return pool.parts.map(({ firstIndex, indexCount }, at) => {
    const indices = atlas.indices.subarray(firstIndex, firstIndex + indexCount).map((vertex) => vertex - first);
    const count = 1 + indices.reduce((last, vertex) => Math.max(last, vertex), 0);
    const [origins, uvs] = [
      atlas.origins.subarray(first, first + count),
      atlas.uvs.slice(2 * first, 2 * (first + count)),
    ];
    first += count;
    const [positions, normals] = [pickValues(pool.positions, origins), pickValues(pool.normals, origins)];
    return { name: layers[at].name, layer: layers[at], origins, positions, normals, indices, uvs: [uvs] };
  });
}

function texelSize({ positions, indices, uvs: [uvs] }: Laid): number {
  const flat = Float32Array.from(range(uvs.length / 2).flatMap((vertex) => [uvs[2 * vertex], uvs[2 * vertex + 1], 0]));
  return (
    Math.sqrt(sum(faceAreas({ positions, indices })) / sum(faceAreas({ positions: flat, indices }))) / TEXTURE_SIDE
  );
}

function boundsOfLayer(layer: Layer): Bounds {
  return 'solid' in layer ? layer.solid.bounds : boundsOf(layer.surface.positions);
}

/** For each vertex of the pool, the share of the sky that it sees in the whole mesh. */
function shadesOf(pool: Mesh, whole: Mesh, size: number): Float32Array {
  const open = openness(pool, new SurfaceIndex(whole), SHADE_REACH * size);
  return diffuse(
    edgeGraph(pool),
    open.map(() => SHADE_FIRMNESS),
    open,
    1,
  );
}

function canvasOf(laid: Laid, shades: Float32Array): Canvas {
  const { look, whole } = laid.layer;
  // An eyeball would carry its lids' shade with it as it turns.
  const open = pickValues(shades, laid.origins, 1).map((own) => (whole ? 1 : own));
  return { ...laid, look, open, texel: texelSize(laid) };
}

function partOf({ layer, origins: _, ...part }: Laid): Batch['parts'][number] {
  const tangents = computeTangents(part, part.normals, part.uvs[0]);
  return { ...part, tangents, twoSided: 'twoSided' in layer && layer.twoSided === true };
}

/** Surfaces layers, drops what they and `others` bury, and paints them. A layer that is all buried has no part. */
export async function bakeLayers(name: string, given: readonly Layer[], others: readonly Layer[] = []): Promise<Batch> {
  const surfaces = await surfacesOf(given, others);
  const shown = range(given.length).filter((at) => surfaces[at].indices.length > 0);
  const layers = shown.map((at) => given[at]);
  const pool = assembleMesh(shown.map((at) => ({ name: '', ...surfaces[at] })));
  const regions = pool.parts.map(({ firstIndex, indexCount }, at) => ({
    indices: pool.indices.subarray(firstIndex, firstIndex + indexCount),
    detail: layers[at].detail ?? 1,
  }));
  const atlas = await unwrap(pool.positions, regions, TEXTURE_SIDE);
  const laid = laidOut(layers, pool, atlas);
  const parts = laid.flatMap((own) => (own.layer.paired ? leftAndRight(own) : [own])).map(partOf);
  const size = Math.max(...extentOf(enclose([...layers, ...others].map(boundsOfLayer))));
  const shades = shadesOf(pool, assembleMesh(parts), size);
  const canvases = laid.map((own) => canvasOf(own, shades));
  return { name, parts, maps: paintMaps(canvases, texelsOf(atlas.uvs, atlas.indices, TEXTURE_SIDE)) };
}

export async function meshFromBatches(batches: readonly Batch[], codecs: ImageCodecs): Promise<Mesh> {
  const [parts, materials, images]: [PartSource[], Material[], EncodedImage[]] = [[], [], []];
  for (const { name, maps, parts: own } of batches) {
    const baked = await bakedMaterial(maps, codecs, images.length);
    parts.push(...own.map(({ twoSided, ...part }) => ({ ...part, material: materials.length + Number(twoSided) })));
    materials.push({ ...baked.material, name });
    if (own.some(({ twoSided }) => twoSided))
      materials.push({ ...baked.material, name: `${name} cloth`, doubleSided: true });
    images.push(...baked.images.map((image) => ({ ...image, name: `${name} ${image.name}` })));
  }
  return assembleMesh(parts, materials, images);
}
