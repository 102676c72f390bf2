import type { EncodedImage, Material } from './material.js';

/** Triangles alone: packed xyz positions, and three indices a face, counter-clockwise seen from outside. */
export interface Surface {
  positions: Float32Array;
  indices: Uint32Array;
}

/** A blend shape: offsets for each vertex of its part. */
export interface Morph {
  name: string;
  /** How much of it shows when no clip drives it. */
  weight: number;
  positions: Float32Array;
  normals?: Float32Array;
}

/** A run of a mesh's vertices and triangles with one material. Its own arrays cover its own vertices only. */
export interface Part {
  name: string;
  firstVertex: number;
  vertexCount: number;
  firstIndex: number;
  indexCount: number;
  /** Index into `Mesh.materials`. */
  material: number;
  /** Texture coordinate sets, two floats a vertex. */
  uvs: Float32Array[];
  /** Vertex colour sets, linear RGBA, four floats a vertex. The first multiplies the base colour. */
  colors: Float32Array[];
  /** Four floats a vertex, as in glTF. */
  tangents?: Float32Array;
  morphs: Morph[];
}

/** Every part of a character in one pool of vertices, in model space and the rest pose. */
export interface Mesh extends Surface {
  /** Unit vectors, one a vertex. */
  normals: Float32Array;
  /** In order, and together covering all vertices and indices. */
  parts: Part[];
  materials: Material[];
  images: EncodedImage[];
}

/** In place of a face's index, where a ray or a pixel meets none. */
export const NO_FACE = -1;

export function vertexCount(surface: Pick<Surface, 'positions'>): number {
  return surface.positions.length / 3;
}

export function triangleCount(surface: Surface): number {
  return surface.indices.length / 3;
}

/** Adds `offsets * weight` to the start of `values`, in place. */
export function addScaled(values: Float32Array, offsets: Float32Array, weight: number): void {
  for (let at = 0; at < offsets.length; at++) values[at] += weight * offsets[at];
}

/** A mesh's vertices with its morphs applied, each at its resting weight by default. */
export function applyMorphs(
  mesh: Mesh,
  weightOf = (morph: Morph): number => morph.weight,
): Pick<Mesh, 'positions' | 'normals'> {
  const [positions, normals] = [mesh.positions.slice(), mesh.normals.slice()];
  for (const { morphs, firstVertex } of mesh.parts) {
    for (const morph of morphs) {
      const weight = weightOf(morph);
      if (weight === 0) continue;
      addScaled(positions.subarray(3 * firstVertex), morph.positions, weight);
      if (morph.normals) addScaled(normals.subarray(3 * firstVertex), morph.normals, weight);
    }
  }
  return { positions, normals };
}

/** Of values given `width` to a vertex, those of chosen vertices, in the order given. */
export function pickValues(values: Float32Array, vertices: ArrayLike<number>, width = 3): Float32Array {
  const picked = new Float32Array(width * vertices.length);
  for (let vertex = 0; vertex < vertices.length; vertex++)
    for (let at = 0; at < width; at++) picked[width * vertex + at] = values[width * vertices[vertex] + at];
  return picked;
}
