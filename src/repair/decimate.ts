// A closed surface with fewer triangles, of which the head keeps a share.
import { LOCKED, simplify } from '../geometry/simplify.js';
import { SurfaceIndex } from '../geometry/surface-index.js';
import { compacted } from '../geometry/topology.js';
import { median } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { type Surface, triangleCount, vertexCount } from '../model/mesh.js';

/** Left alone, collapses leave the head about 17 %, which is too few for a lid or a lip. */
export const HEAD_SHARE = 0.28;
/** The whole is first brought to this many times the count, which still leaves the head more than its share. */
const FIRST_PASS = 4;

/** How often a collapse that left an edge with four faces is tried again, with the vertices round it held. */
const RETRIES = 3;

/** The edges that have more than two faces, as their ends. */
function branchingEdges({ positions, indices }: Surface): Vec3[][] {
  const count = positions.length / 3;
  const keys = new Float64Array(indices.length)
    .map((_, corner) => indices[corner] * count + indices[corner % 3 === 2 ? corner - 2 : corner + 1])
    .sort();
  const twice = keys.filter((key, at) => key === keys[at + 1]);
  return Array.from(twice, (key) =>
    [Math.floor(key / count), key % count].map((vertex) => vec3.read(positions, vertex)),
  );
}

/** Collapses may pinch a thin wall shut, which is no longer the surface of a solid. */
async function reduce(from: Surface, count: number, locked = new Uint8Array(vertexCount(from))): Promise<Surface> {
  const marks = locked.slice();
  for (let retry = 0; ; retry++) {
    const reduced = {
      positions: from.positions,
      indices: await simplify(from, count, { marks, flags: ['RegularizeLight'] }),
    };
    const pinched = branchingEdges(reduced);
    if (!pinched.length || retry === RETRIES) return reduced;
    const { distances } = new SurfaceIndex(edgesAsFaces(pinched)).nearest(from.positions);
    const reach = median(pinched.map(([a, b]) => vec3.distance(a, b)));
    for (const [vertex, distance] of distances.entries()) if (distance < reach) marks[vertex] = LOCKED;
  }
}

function edgesAsFaces(edges: readonly Vec3[][]): Surface {
  return {
    positions: Float32Array.from(edges.flat(2)),
    indices: Uint32Array.from(edges.flatMap((_, at) => [2 * at, 2 * at + 1, 2 * at + 1])),
  };
}

/** The head is what lies above `neck`, which a body with no head leaves out. */
export async function decimate(surface: Surface, triangles: number, neck = Infinity): Promise<Surface> {
  const rough = compacted(await reduce(surface, FIRST_PASS * triangles));
  const inHead = new Uint8Array(vertexCount(rough)).map((_, vertex) =>
    rough.positions[3 * vertex + 1] > neck ? LOCKED : 0,
  );
  const headFaces = ({ indices }: Surface): number =>
    indices.filter((vertex, at) => at % 3 === 0 && inHead[vertex]).length;
  const natural = headFaces({ ...rough, indices: await simplify(rough, triangles) });
  if (natural === 0 || natural >= HEAD_SHARE * triangles) return compacted(await reduce(rough, triangles));
  const kept = Math.min(headFaces(rough), HEAD_SHARE * triangles);
  const body = await reduce(rough, triangles - kept + headFaces(rough), inHead);
  let reduced = await reduce(
    body,
    triangles,
    inHead.map((mark) => LOCKED - mark),
  );
  if (triangleCount(reduced) > triangles) reduced = await reduce(reduced, triangles);
  return compacted(reduced);
}
