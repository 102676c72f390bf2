// Layers as one mesh, with a part for each and one set of textures for all.
import { SurfaceIndex } from '../../geometry/surface-index.js';
import type { SmoothSurface } from '../../geometry/surface-nets.js';
import { computeTangents } from '../../geometry/tangents.js';
import { texelsOf } from '../../geometry/texels.js';
import { edgeGraph, faceAreas } from '../../geometry/topology.js';
import { type Unwrapped, unwrap } from '../../geometry/unwrap.js';
import { diffuse } from '../../kernels/diffusion.js';
import { boundsOf, extentOf } from '../../math/bounds.js';
import { range, sum } from '../../math/scalar.js';
import { assembleMesh, type PartSource } from '../../model/assemble.js';
import type { ImageCodecs } from '../../model/codecs.js';
import { type Mesh, pickValues } from '../../model/mesh.js';
import { bakedMaterial } from '../../repair/look/bake.js';
import { openness } from '../../repair/look/coat.js';
import type { Layer } from './layer.js';
import { type Canvas, paintMaps } from './paint.js';
import { leftAndRight } from './piece.js';
import { surfacesOf } from './surfaces.js';

const TEXTURE_SIDE = 2048;
/** Shade is felt for as on a body this many times the size: a stylised figure wants broad shadows under hair and hems. */
const SHADE_REACH = 1.3;
/** How firmly a vertex keeps its own shade against its neighbours', which evens out the few rays' noise. */
const SHADE_FIRMNESS = 4;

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

/** For each vertex of the pool, the share of the sky that it sees in the whole mesh. */
function shadesOf(pool: Mesh, whole: Mesh): Float32Array {
  const open = openness(pool, new SurfaceIndex(whole), SHADE_REACH * Math.max(...extentOf(boundsOf(whole.positions))));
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

function partOf({ layer, origins: _, ...part }: Laid): PartSource {
  const tangents = computeTangents(part, part.normals, part.uvs[0]);
  return { ...part, tangents, material: 'twoSided' in layer && layer.twoSided ? 1 : 0 };
}

/** Surfaces the layers, drops what is buried, and paints them. A layer that is all buried has no part. */
export async function meshFromLayers(given: readonly Layer[], codecs: ImageCodecs): Promise<Mesh> {
  const surfaces = await surfacesOf(given);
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
  const bare = assembleMesh(parts);
  const shades = shadesOf(pool, bare);
  const maps = paintMaps(
    laid.map((own) => canvasOf(own, shades)),
    texelsOf(atlas.uvs, atlas.indices, TEXTURE_SIDE),
  );
  const { material, images } = await bakedMaterial(maps, codecs);
  const cloth = parts.some((part) => part.material === 1) ? [{ ...material, name: 'cloth', doubleSided: true }] : [];
  return { ...bare, materials: [material, ...cloth], images };
}
