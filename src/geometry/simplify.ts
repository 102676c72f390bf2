// Fewer triangles for the same shape, by meshoptimizer's edge collapses. No vertex is moved or made.
import { MeshoptSimplifier, type SimplifierFlags } from 'meshoptimizer/simplifier';
import type { Surface } from '../model/mesh.js';

export interface SimplifyOptions {
  /** `LOCKED` or `SEAM` for each vertex. */
  marks?: Uint8Array;
  /** A value for each weight, for each vertex. A change of one weighted unit counts as the whole size of the mesh. */
  attributes?: { values: Float32Array; weights: number[] };
  flags?: SimplifierFlags[];
}

/** A vertex that stays, and one whose split is kept where others' are not. */
export const [LOCKED, SEAM] = [1, 2];
/** As a share of the mesh's size: a shape that would change by more is left above its count. */
const MOST_ERROR = 0.05;

/** The indices of about `triangles` faces. */
export async function simplify(
  { positions, indices }: Surface,
  triangles: number,
  { marks, attributes = { values: new Float32Array(), weights: [] }, flags }: SimplifyOptions = {},
): Promise<Uint32Array> {
  if (3 * triangles >= indices.length) return indices;
  await MeshoptSimplifier.ready;
  const { values, weights } = attributes;
  const count = 3 * Math.floor(triangles);
  return MeshoptSimplifier.simplifyWithAttributes(
    indices,
    positions,
    3,
    values,
    weights.length,
    weights,
    marks ?? null,
    count,
    MOST_ERROR,
    flags,
  )[0];
}
