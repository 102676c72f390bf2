import { boundsOf, extentOf } from '../math/bounds.js';
import { DisjointSets, type Graph, GraphBuilder, type Grouping } from '../math/graph.js';
import { type Surface, vertexCount } from '../model/mesh.js';
import { PointGrid } from './point-grid.js';

/** A surface whose vertices at one place are one vertex. */
export interface Welded extends Surface {
  /** For each vertex of the source, its vertex here. */
  weldedOf: Uint32Array;
}

/** As a share of the mesh's longest side: above float rounding, and below any detail that an artist models. */
const WELD_DISTANCE = 1e-5;

/** Joins the copies of a vertex that files keep at texture seams, hard edges and the borders of parts. */
export function weld(surface: Surface): Welded {
  const count = vertexCount(surface);
  const tolerance = WELD_DISTANCE * Math.max(...extentOf(boundsOf(surface.positions)), Number.MIN_VALUE);
  const grid = new PointGrid(surface.positions, 32 * tolerance);
  const weldedOf = new Uint32Array(count);
  const positions = new Float32Array(3 * count);
  let kept = 0;
  for (let vertex = 0; vertex < count; vertex++) {
    const twin = grid.nearest(vertex, tolerance);
    if (twin >= 0) {
      weldedOf[vertex] = weldedOf[twin];
      continue;
    }
    grid.add(vertex);
    for (let axis = 0; axis < 3; axis++) positions[3 * kept + axis] = surface.positions[3 * vertex + axis];
    weldedOf[vertex] = kept++;
  }
  const indices = new Uint32Array(surface.indices.length);
  for (let at = 0; at < indices.length; at++) indices[at] = weldedOf[surface.indices[at]];
  return { positions: positions.subarray(0, 3 * kept), indices, weldedOf };
}

/** Groups vertices that edges connect. With `keys`, only edges between vertices of equal key count. */
export function connectedPieces(surface: Surface, keys?: Float64Array): Grouping {
  const { indices } = surface;
  const sets = new DisjointSets(vertexCount(surface));
  for (let corner = 0; corner < indices.length; corner++) {
    const a = indices[corner];
    const b = indices[corner % 3 === 2 ? corner - 2 : corner + 1];
    if (!keys || keys[a] === keys[b]) sets.join(a, b);
  }
  return sets.grouping();
}

/** Each triangle's normal, as packed xyz, with the triangle's area for its length. */
export function areaVectors({ positions: p, indices }: Surface, out = new Float32Array(indices.length)): Float32Array {
  for (let at = 0; at < indices.length; at += 3) {
    const a = 3 * indices[at];
    const b = 3 * indices[at + 1];
    const c = 3 * indices[at + 2];
    const ux = p[b] - p[a];
    const uy = p[b + 1] - p[a + 1];
    const uz = p[b + 2] - p[a + 2];
    const vx = p[c] - p[a];
    const vy = p[c + 1] - p[a + 1];
    const vz = p[c + 2] - p[a + 2];
    out[at] = (uy * vz - uz * vy) / 2;
    out[at + 1] = (uz * vx - ux * vz) / 2;
    out[at + 2] = (ux * vy - uy * vx) / 2;
  }
  return out;
}

export function faceAreas(surface: Surface): Float32Array {
  const vectors = areaVectors(surface);
  return new Float32Array(vectors.length / 3).map((_, face) =>
    Math.sqrt(vectors[3 * face] ** 2 + vectors[3 * face + 1] ** 2 + vectors[3 * face + 2] ** 2),
  );
}

/** The indices of the faces that pass a test. */
export function facesWhere(indices: Uint32Array, keeps: (face: number) => boolean): Uint32Array {
  const kept = new Uint32Array(indices.length);
  let count = 0;
  for (let first = 0; first < indices.length; first += 3) {
    if (!keeps(first / 3)) continue;
    for (let corner = first; corner < first + 3; corner++) kept[count++] = indices[corner];
  }
  return kept.slice(0, count);
}

/** A surface without the vertices that no face uses. The rest come in the order in which faces first use them. */
export function compacted({ positions, indices }: Surface): Surface {
  const numbers = new Int32Array(positions.length / 3).fill(-1);
  const kept = new Float32Array(positions.length);
  let count = 0;
  const renumbered = indices.map((vertex) => {
    if (numbers[vertex] >= 0) return numbers[vertex];
    for (let axis = 0; axis < 3; axis++) kept[3 * count + axis] = positions[3 * vertex + axis];
    numbers[vertex] = count;
    return count++;
  });
  return { positions: kept.slice(0, 3 * count), indices: renumbered };
}

/** The area of each of a surface's pieces. */
export function pieceAreas(surface: Surface, { groupOf, count }: Grouping): Float64Array {
  const areas = new Float64Array(count);
  faceAreas(surface).forEach((area, face) => {
    areas[groupOf[surface.indices[3 * face]]] += area;
  });
  return areas;
}

export function faceCentres({ positions: p, indices }: Surface): Float32Array {
  const centres = new Float32Array(indices.length);
  for (let corner = 0; corner < indices.length; corner++)
    for (let axis = 0; axis < 3; axis++) centres[corner - (corner % 3) + axis] += p[3 * indices[corner] + axis] / 3;
  return centres;
}

/** The faces round each vertex: those of vertex `v` lie from `starts[v]` up to `starts[v + 1]`. */
export function facesRound(surface: Surface): { starts: Uint32Array; faces: Uint32Array } {
  const { indices } = surface;
  const starts = new Uint32Array(vertexCount(surface) + 1);
  for (let corner = 0; corner < indices.length; corner++) starts[indices[corner] + 1]++;
  for (let vertex = 1; vertex < starts.length; vertex++) starts[vertex] += starts[vertex - 1];
  const [faces, next] = [new Uint32Array(indices.length), starts.slice()];
  for (let corner = 0; corner < indices.length; corner++) faces[next[indices[corner]]++] = corner / 3;
  return { starts, faces };
}

/** A link of strength 1 for each edge of a closed surface, and of a half for each on its rim. */
export function edgeGraph(surface: Surface): Graph {
  const { indices } = surface;
  const builder = new GraphBuilder(vertexCount(surface));
  for (let corner = 0; corner < indices.length; corner++) {
    const other = indices[corner % 3 === 2 ? corner - 2 : corner + 1];
    if (other !== indices[corner]) builder.link(indices[corner], other, 0.5);
  }
  return builder.build();
}
