import { DEGREE } from '../math/scalar.js';
import type { Part, Surface } from './mesh.js';

/** Vertices at one place share a normal when their own faces meet at less than this. */
const CREASE_ANGLE = 55 * DEGREE;
/** A part with more vertices than this for each distinct place has been split along most of its edges. */
const SPLIT_VERTICES_A_PLACE = 2;
/** In such a part, facets that mostly meet at more than this are a style, and finer ones stand for a curve. */
const FACET_ANGLE = 20 * DEGREE;
/** Below this, two facets are halves of one flat face. */
const FLAT_ANGLE = 1 * DEGREE;
/** Bounds the work at a place where very many vertices meet, such as a collapsed part. */
const MAX_TWINS = 64;

/** Scales packed vectors to unit length, in place. One with no direction becomes +Y. */
export function normalizeAll(vectors: Float32Array, stride = 3): Float32Array {
  for (let at = 0; at < vectors.length; at += stride) {
    const length = Math.sqrt(vectors[at] ** 2 + vectors[at + 1] ** 2 + vectors[at + 2] ** 2);
    const usable = length > 0 && length < Infinity;
    vectors[at] = usable ? vectors[at] / length : 0;
    vectors[at + 1] = usable ? vectors[at + 1] / length : 1;
    vectors[at + 2] = usable ? vectors[at + 2] / length : 0;
  }
  return vectors;
}

/** For each vertex, the sum of its faces' normals, weighted by the angle at its corner so that tessellation is no bias. */
function sumFaceNormals({ positions, indices }: Surface): Float32Array {
  const sums = new Float32Array(positions.length);
  for (let corner = 0; corner < indices.length; corner++) {
    const first = corner - (corner % 3);
    const a = 3 * indices[corner];
    const b = 3 * indices[first + ((corner + 1) % 3)];
    const c = 3 * indices[first + ((corner + 2) % 3)];
    const ux = positions[b] - positions[a];
    const uy = positions[b + 1] - positions[a + 1];
    const uz = positions[b + 2] - positions[a + 2];
    const vx = positions[c] - positions[a];
    const vy = positions[c + 1] - positions[a + 1];
    const vz = positions[c + 2] - positions[a + 2];
    const nx = uy * vz - uz * vy;
    const ny = uz * vx - ux * vz;
    const nz = ux * vy - uy * vx;
    const length = Math.sqrt(nx * nx + ny * ny + nz * nz);
    if (length === 0) continue;
    const weight = Math.atan2(length, ux * vx + uy * vy + uz * vz) / length;
    sums[a] += nx * weight;
    sums[a + 1] += ny * weight;
    sums[a + 2] += nz * weight;
  }
  return sums;
}

/** Links the vertices that lie at exactly one place into a ring: each entry is the next vertex of its ring. */
function linkTwins(positions: Float32Array): Uint32Array {
  const count = positions.length / 3;
  const bits = new Uint32Array(positions.map((value) => value + 0).buffer); // Adding zero turns -0 into 0.
  const mask = 2 ** Math.ceil(Math.log2(2 * count + 1)) - 1;
  const table = new Int32Array(mask + 1).fill(-1);
  const next = new Uint32Array(count);
  const samePlace = (a: number, b: number): boolean =>
    bits[3 * a] === bits[3 * b] && bits[3 * a + 1] === bits[3 * b + 1] && bits[3 * a + 2] === bits[3 * b + 2];
  for (let vertex = 0; vertex < count; vertex++) {
    let hash = 0;
    for (let axis = 0; axis < 3; axis++) {
      hash = Math.imul(hash ^ bits[3 * vertex + axis], 0x85ebca6b);
      hash ^= hash >>> 15;
    }
    let slot = hash & mask;
    while (table[slot] >= 0 && !samePlace(table[slot], vertex)) slot = (slot + 1) & mask;
    next[vertex] = table[slot] < 0 ? vertex : next[table[slot]];
    if (table[slot] >= 0) next[table[slot]] = vertex;
    table[slot] = vertex;
  }
  return next;
}

function cosineBetween(normals: Float32Array, a: number, b: number): number {
  return (
    normals[3 * a] * normals[3 * b] + normals[3 * a + 1] * normals[3 * b + 1] + normals[3 * a + 2] * normals[3 * b + 2]
  );
}

/** Whether a part was modelled as visible flat facets. */
function isFaceted({ firstVertex, vertexCount }: Part, twins: Uint32Array, own: Float32Array): boolean {
  const [flatCosine, facetCosine] = [Math.cos(FLAT_ANGLE), Math.cos(FACET_ANGLE)];
  let [places, bends, sharpBends] = [0, 0, 0];
  for (let vertex = firstVertex; vertex < firstVertex + vertexCount; vertex++) {
    // Rings run in increasing order, so one vertex of each leads backwards or out of the part.
    if (twins[vertex] <= vertex || twins[vertex] >= firstVertex + vertexCount) places++;
    const cosine = cosineBetween(own, vertex, twins[vertex]);
    if (cosine < flatCosine) bends++;
    if (cosine < facetCosine) sharpBends++;
  }
  return vertexCount > SPLIT_VERTICES_A_PLACE * places && sharpBends > bends / 2;
}

/**
 * Whether two vertices at one place were kept apart only for their normals: they are of one part and alike in all else.
 * That says nothing in a part that shares no vertices at all.
 */
function isHardEdge(part: Part, vertex: number, twin: number): boolean {
  const [a, b] = [vertex - part.firstVertex, twin - part.firstVertex];
  if (b < 0 || b >= part.vertexCount || part.vertexCount === part.indexCount) return false;
  const alike = (values: Float32Array): boolean => {
    const width = values.length / part.vertexCount;
    for (let at = 0; at < width; at++) if (values[width * a + at] !== values[width * b + at]) return false;
    return true;
  };
  return part.uvs.every(alike) && part.colors.every(alike);
}

/**
 * A unit normal for each vertex, without adding or moving any. Shading is smooth across seams, where vertices were
 * split for texture coordinates or materials, and stays crisp at creases, hard edges and flat facets.
 */
export function computeNormals(surface: Surface, parts: readonly Part[]): Float32Array {
  const sums = sumFaceNormals(surface);
  const own = normalizeAll(sums.slice());
  const twins = linkTwins(surface.positions);
  const normals = sums.slice();
  const creaseCosine = Math.cos(CREASE_ANGLE);
  for (const part of parts) {
    if (isFaceted(part, twins, own)) continue;
    for (let vertex = part.firstVertex; vertex < part.firstVertex + part.vertexCount; vertex++) {
      for (let twin = twins[vertex], seen = 0; twin !== vertex && seen < MAX_TWINS; twin = twins[twin], seen++) {
        if (cosineBetween(own, vertex, twin) < creaseCosine || isHardEdge(part, vertex, twin)) continue;
        for (let axis = 0; axis < 3; axis++) normals[3 * vertex + axis] += sums[3 * twin + axis];
      }
    }
  }
  return normalizeAll(normals);
}
