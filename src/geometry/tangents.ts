import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import type { Surface } from '../model/mesh.js';

/** Tangents as glTF has them, for a surface whose vertices are split where its texture is mirrored. */
export function computeTangents(
  { positions, indices }: Surface,
  normals: Float32Array,
  uvs: Float32Array,
): Float32Array {
  const [alongU, alongV] = [new Float32Array(positions.length), new Float32Array(positions.length)];
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [indices[at], indices[at + 1], indices[at + 2]];
    const [bu, bv] = [uvs[2 * b] - uvs[2 * a], uvs[2 * b + 1] - uvs[2 * a + 1]];
    const [cu, cv] = [uvs[2 * c] - uvs[2 * a], uvs[2 * c + 1] - uvs[2 * a + 1]];
    const sign = Math.sign(bu * cv - bv * cu);
    for (let axis = 0; axis < 3; axis++) {
      const toB = sign * (positions[3 * b + axis] - positions[3 * a + axis]);
      const toC = sign * (positions[3 * c + axis] - positions[3 * a + axis]);
      for (let corner = at; corner < at + 3; corner++) {
        alongU[3 * indices[corner] + axis] += toB * cv - toC * bv;
        alongV[3 * indices[corner] + axis] += toC * bu - toB * cu;
      }
    }
  }
  const tangents = new Float32Array((4 * positions.length) / 3);
  for (let vertex = 0; 4 * vertex < tangents.length; vertex++) {
    const normal = vec3.read(normals, vertex);
    const level = vec3.reject(vec3.read(alongU, vertex), normal);
    const tangent: Vec3 = vec3.length(level) > 0 ? vec3.normalize(level) : vec3.perpendicular(normal);
    // A normal map's green points up the picture, which is against V.
    tangents.set(
      [...tangent, vec3.dot(vec3.cross(normal, tangent), vec3.read(alongV, vertex)) > 0 ? -1 : 1],
      4 * vertex,
    );
  }
  return tangents;
}

/**
 * Takes packed vectors into their tangent frames, or out of them, in place. Normals and tangents are as a shader gets
 * them, blended across a face.
 */
export function changeFrames(
  vectors: Float32Array,
  normals: Float32Array,
  tangents: Float32Array,
  way: 'in' | 'out',
): void {
  const frame = new Float64Array(9);
  const [across, down] = way === 'in' ? [3, 1] : [1, 3];
  for (let at = 0, from = 0; at < vectors.length; at += 3, from += 4) {
    for (let axis = 0; axis < 3; axis++) {
      const next = (axis + 1) % 3;
      const last = (axis + 2) % 3;
      frame[axis] = tangents[from + axis];
      frame[3 + axis] =
        tangents[from + 3] * (normals[at + next] * tangents[from + last] - normals[at + last] * tangents[from + next]);
      frame[6 + axis] = normals[at + axis];
    }
    const x = vectors[at];
    const y = vectors[at + 1];
    const z = vectors[at + 2];
    for (let row = 0; row < 3; row++)
      vectors[at + row] = frame[across * row] * x + frame[across * row + down] * y + frame[across * row + 2 * down] * z;
  }
}
