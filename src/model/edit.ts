// New triangles for a mesh, with every attribute, morph and weight of its vertices carried along.

import { assembleMesh, type PartSource } from './assemble.js';
import type { Asset } from './character.js';
import { type Mesh, type Part, pickValues, vertexCount } from './mesh.js';
import { normalizeAll } from './normals.js';
import { blendWeights, emptySkin, MAX_INFLUENCES, pickWeights, type Skin } from './skin.js';

/** A new vertex, `share` of the way between two earlier ones of one part. */
export interface Blend {
  from: number;
  to: number;
  share: number;
}

/** The index of each vertex's part. Blends are numbered on from the mesh's own vertices. */
export function partsOfVertices(mesh: Mesh, blends: readonly Blend[] = []): Uint32Array {
  const partOf = new Uint32Array(vertexCount(mesh) + blends.length);
  for (const [index, part] of mesh.parts.entries())
    partOf.fill(index, part.firstVertex, part.firstVertex + part.vertexCount);
  for (const [at, { from }] of blends.entries()) partOf[vertexCount(mesh) + at] = partOf[from];
  return partOf;
}

/** An array of one part, with the part's blends appended and then only the `kept` vertices left. */
function carried(values: Float32Array, count: number, blends: readonly Blend[], kept: readonly number[]): Float32Array {
  const width = values.length / count;
  const all = new Float32Array(width * (count + blends.length));
  all.set(values);
  blends.forEach(({ from, to, share }, blend) => {
    for (let at = 0; at < width; at++)
      all[width * (count + blend) + at] =
        all[width * from + at] + share * (all[width * to + at] - all[width * from + at]);
  });
  return pickValues(all, kept, width);
}

function carriedPart(mesh: Mesh, part: Part, blends: readonly Blend[], kept: number[]): Omit<PartSource, 'indices'> {
  const { name, material, firstVertex, vertexCount: count, tangents } = part;
  const carry = (values: Float32Array): Float32Array => carried(values, count, blends, kept);
  const carryPooled = (values: Float32Array): Float32Array =>
    carry(values.subarray(3 * firstVertex, 3 * (firstVertex + count)));
  const withSigns = (values: Float32Array): Float32Array =>
    normalizeAll(values, 4).map((value, at) => (at % 4 === 3 ? Math.sign(value) || 1 : value));
  return {
    name,
    material,
    positions: carryPooled(mesh.positions),
    normals: normalizeAll(carryPooled(mesh.normals)),
    uvs: part.uvs.map(carry),
    colors: part.colors.map(carry),
    tangents: tangents && withSigns(carry(tangents)),
    morphs: part.morphs.map(({ positions, normals, ...morph }) => ({
      ...morph,
      positions: carry(positions),
      ...(normals && { normals: carry(normals) }),
    })),
  };
}

function carriedSkin(skin: Skin, blends: readonly Blend[], kept: readonly number[]): Skin {
  const count = skin.joints.length / MAX_INFLUENCES;
  const all = emptySkin(count + blends.length);
  all.joints.set(skin.joints);
  all.weights.set(skin.weights);
  for (const [at, { from, to, share }] of blends.entries()) blendWeights(all, count + at, from, to, share);
  return pickWeights(all, kept);
}

/**
 * An asset with other triangles, each of which has its corners in one part. Vertices and parts that none uses are left
 * out. `origins` gives each vertex's number in the old mesh, or among the blends that follow it.
 */
export function withTriangles<Kind extends Asset>(
  asset: Kind,
  indices: Uint32Array,
  blends: readonly Blend[] = [],
): { asset: Kind; origins: number[] } {
  const { mesh, rig } = asset;
  const [partOf, count] = [partsOfVertices(mesh, blends), vertexCount(mesh)];
  const isUsed = new Uint8Array(partOf.length);
  const lists = mesh.parts.map(() => ({ corners: [] as number[], blends: [] as Blend[], kept: [] as number[] }));
  for (const vertex of indices) {
    isUsed[vertex] = 1;
    lists[partOf[vertex]].corners.push(vertex);
  }
  const [inPart, renumbered] = [new Uint32Array(partOf.length), new Uint32Array(partOf.length)];
  partOf.forEach((part, vertex) => {
    const [list, blend] = [lists[part], vertex < count ? undefined : blends[vertex - count]];
    inPart[vertex] = blend ? mesh.parts[part].vertexCount + list.blends.length : vertex - mesh.parts[part].firstVertex;
    if (blend) list.blends.push({ ...blend, from: inPart[blend.from], to: inPart[blend.to] });
    if (isUsed[vertex]) renumbered[vertex] = list.kept.push(vertex) - 1;
  });
  const left = mesh.parts.flatMap((_, part) => (lists[part].corners.length ? [part] : []));
  const sources = left.map((part) => {
    const { corners, kept, blends: own } = lists[part];
    const picks = kept.map((vertex) => inPart[vertex]);
    const carriedOver = carriedPart(mesh, mesh.parts[part], own, picks);
    return { ...carriedOver, indices: new Uint32Array(corners).map((vertex) => renumbered[vertex]) };
  });
  const origins = lists.flatMap(({ kept }) => kept);
  const clips = asset.clips.map((clip) => ({
    ...clip,
    morphTracks: clip.morphTracks
      .map((track) => ({ ...track, part: left.indexOf(track.part) }))
      .filter(({ part }) => part >= 0),
  }));
  const edited = { ...asset, mesh: assembleMesh(sources, mesh.materials, mesh.images), clips };
  return {
    asset: rig ? { ...edited, rig: { ...rig, skin: carriedSkin(rig.skin, blends, origins) } } : edited,
    origins,
  };
}
