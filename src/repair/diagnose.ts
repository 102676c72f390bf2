// The health check's verdict: whether a mesh is an artist's, and whether its surface is noisy.
import { noiseOf, scatter } from '../geometry/roughness.js';
import { SurfaceIndex } from '../geometry/surface-index.js';
import { faceAreas } from '../geometry/topology.js';
import { boundsOf, extentOf } from '../math/bounds.js';
import { DEGREE, mean } from '../math/scalar.js';
import type { Asset } from '../model/character.js';
import { type Mesh, type Surface, triangleCount } from '../model/mesh.js';

/** A generator or a scanner gives one part, or two with a backdrop. */
const MOST_PARTS = 2;
/** Fewer triangles than this are a model that was made to be light. */
const FEWEST_TRIANGLES = 5000;
/** An artist mirrors at least this share of the faces. */
const MIRRORED_SHARE = 0.4;
/** Two edges are alike within this share of the usual edge. */
const EDGE_STEP = 1e-3;
/** Noise is sought within this share of the size, and only in a mesh with faces enough to show it. */
const NOISE = { radius: 0.003, triangles: 150_000, most: 3 * DEGREE, spots: 500 };

/** The share of the faces that have exactly one twin with the same three edges. It needs no mirror plane. */
function twinShare(surface: Surface): number {
  const { positions: p, indices } = surface;
  const step = EDGE_STEP * Math.sqrt(2 * mean(faceAreas(surface)));
  const edge = (from: number, to: number): number => {
    const [a, b] = [3 * indices[from], 3 * indices[to]];
    return Math.round(Math.sqrt((p[a] - p[b]) ** 2 + (p[a + 1] - p[b + 1]) ** 2 + (p[a + 2] - p[b + 2]) ** 2) / step);
  };
  const keys = new Float64Array(triangleCount(surface)).map((_, face) => {
    const [a, b, c] = [edge(3 * face, 3 * face + 1), edge(3 * face + 1, 3 * face + 2), edge(3 * face + 2, 3 * face)];
    return (Math.min(a, b, c) * 2 ** 17 + Math.max(a, b, c)) * 2 ** 18 + a + b + c;
  });
  keys.sort();
  const pairs = keys.filter((key, at) => key === keys[at + 1] && key !== keys[at + 2] && key !== keys[at - 1]);
  return (2 * pairs.length) / keys.length;
}

/** Whether there is any sign that a person built it. Such a mesh is never remeshed unless that is asked for. */
export function isHandMade({ mesh, rig }: Asset): boolean {
  const hasMorphs = mesh.parts.some(({ morphs }) => morphs.length);
  if (rig || hasMorphs || mesh.parts.length > MOST_PARTS || triangleCount(mesh) < FEWEST_TRIANGLES) return true;
  return twinShare(mesh) > MIRRORED_SHARE;
}

export function isNoisy(mesh: Mesh): boolean {
  if (triangleCount(mesh) < NOISE.triangles) return false;
  const size = Math.max(...extentOf(boundsOf(mesh.positions)));
  return noiseOf(mesh, new SurfaceIndex(mesh), scatter(mesh, NOISE.spots), NOISE.radius * size) > NOISE.most;
}
