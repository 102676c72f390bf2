// A closed surface with fewer triangles, of which the head keeps a share.
import { LOCKED, simplify } from '../geometry/simplify.js';
import { compacted, facesWhere } from '../geometry/topology.js';
import { type Surface, triangleCount, vertexCount } from '../model/mesh.js';

/** Left alone, collapses leave the head about 17 %, which is too few for a lid or a lip. */
export const HEAD_SHARE = 0.28;
/** The whole is first brought to this many times the count, which still leaves the head more than its share. */
const FIRST_PASS = 4;

/** A collapse through a thin place leaves two faces back to back, which would make their edges branch. */
function withoutFins(indices: Uint32Array): Uint32Array {
  const keys = Array.from({ length: indices.length / 3 }, (_, face) =>
    indices
      .slice(3 * face, 3 * face + 3)
      .sort()
      .join(),
  );
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return facesWhere(indices, (face) => counts.get(keys[face]) === 1);
}

/** The head is what lies above `neck`, which a body with no head leaves out. */
export async function decimate(surface: Surface, triangles: number, neck = Infinity): Promise<Surface> {
  const reduce = async (from: Surface, count: number, marks?: Uint8Array): Promise<Surface> => ({
    positions: from.positions,
    indices: await simplify(from, count, { marks, flags: ['RegularizeLight'] }),
  });
  const rough = compacted(await reduce(surface, FIRST_PASS * triangles));
  const inHead = new Uint8Array(vertexCount(rough)).map((_, vertex) =>
    rough.positions[3 * vertex + 1] > neck ? LOCKED : 0,
  );
  const headFaces = ({ indices }: Surface): number =>
    indices.filter((vertex, at) => at % 3 === 0 && inHead[vertex]).length;
  let reduced = await reduce(rough, triangles);
  if (headFaces(reduced) > 0 && headFaces(reduced) < HEAD_SHARE * triangles) {
    const kept = Math.min(headFaces(rough), HEAD_SHARE * triangles);
    const body = await reduce(rough, triangles - kept + headFaces(rough), inHead);
    reduced = await reduce(
      body,
      triangles,
      inHead.map((mark) => LOCKED - mark),
    );
    if (triangleCount(reduced) > triangles) reduced = await reduce(reduced, triangles);
  }
  return compacted({ ...reduced, indices: withoutFins(reduced.indices) });
}
