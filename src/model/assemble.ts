import { sum } from '../math/scalar.js';
import { InputError } from './errors.js';
import { createMaterial, type EncodedImage, type Material } from './material.js';
import { type Mesh, type Part, type Surface, vertexCount } from './mesh.js';
import { computeNormals } from './normals.js';

/** One part on its own: its indices count from its own first vertex. */
export interface PartSource extends Surface, Partial<Pick<Part, 'uvs' | 'colors' | 'tangents' | 'morphs'>> {
  name: string;
  /** Index into the materials. Without one the part is matt white. */
  material?: number;
  /** Unit vectors. Computed where they are left out. */
  normals?: Float32Array;
}

function checkPart({ name, positions, indices }: PartSource): void {
  const [label, count] = [name ? `part "${name}"` : 'a part', vertexCount({ positions })];
  const mend = 'export it again from the program that made it';
  for (let at = 0; at < positions.length; at++) {
    if (!Number.isFinite(positions[at]))
      throw new InputError(`vertex ${Math.floor(at / 3)} of ${label} has a position that is not a number; ${mend}`);
  }
  for (let at = 0; at < indices.length; at++) {
    if (indices[at] >= count)
      throw new InputError(`a triangle of ${label} uses vertex ${indices[at]}, but it has only ${count}; ${mend}`);
  }
}

function layOut(sources: readonly PartSource[], defaultMaterial: number): Part[] {
  let [firstVertex, firstIndex] = [0, 0];
  return sources.map((source) => {
    const { name, material = defaultMaterial, uvs = [], colors = [], tangents, morphs = [] } = source;
    const run = { firstVertex, vertexCount: vertexCount(source), firstIndex, indexCount: source.indices.length };
    firstVertex += run.vertexCount;
    firstIndex += run.indexCount;
    return { name, ...run, material, uvs, colors, ...(tangents && { tangents }), morphs };
  });
}

/** Pools parts into a mesh, keeping the order of parts, vertices and triangles. Damaged geometry is an `InputError`. */
export function assembleMesh(
  sources: readonly PartSource[],
  materials: readonly Material[] = [],
  images: readonly EncodedImage[] = [],
): Mesh {
  sources.forEach(checkPart);
  const parts = layOut(sources, materials.length);
  const positions = new Float32Array(3 * sum(parts.map((part) => part.vertexCount)));
  const indices = new Uint32Array(sum(parts.map((part) => part.indexCount)));
  if (indices.length === 0) throw new InputError('it has no triangles; export it again with its meshes included');
  parts.forEach(({ firstVertex, firstIndex }, index) => {
    const source = sources[index];
    positions.set(source.positions, 3 * firstVertex);
    for (let at = 0; at < source.indices.length; at++) indices[firstIndex + at] = firstVertex + source.indices[at];
  });

  const bare = parts.filter((_, index) => !sources[index].normals);
  const normals = bare.length > 0 ? computeNormals({ positions, indices }, bare) : new Float32Array(positions.length);
  sources.forEach((source, index) => {
    if (source.normals) normals.set(source.normals, 3 * parts[index].firstVertex);
  });
  const fallback = sources.some((source) => source.material === undefined) ? [createMaterial()] : [];
  return { positions, normals, indices, parts, materials: [...materials, ...fallback], images: [...images] };
}

/** One part of a mesh on its own, as `assembleMesh` takes it. All arrays but the indices are shared with the mesh. */
export function extractPart(mesh: Mesh, part: Part): PartSource & { normals: Float32Array } {
  const { firstVertex, vertexCount: count, firstIndex, indexCount, ...own } = part;
  return {
    ...own,
    positions: mesh.positions.subarray(3 * firstVertex, 3 * (firstVertex + count)),
    normals: mesh.normals.subarray(3 * firstVertex, 3 * (firstVertex + count)),
    indices: mesh.indices.subarray(firstIndex, firstIndex + indexCount).map((vertex) => vertex - firstVertex),
  };
}

/** The same triangles facing the other way. */
export function flipWinding(indices: Uint32Array): Uint32Array {
  const flipped = indices.slice();
  for (let at = 0; at < indices.length; at += 3) {
    flipped[at + 1] = indices[at + 2];
    flipped[at + 2] = indices[at + 1];
  }
  return flipped;
}
