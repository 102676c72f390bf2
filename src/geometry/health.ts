import { type Surface, triangleCount, vertexCount } from '../model/mesh.js';
import { areaVectors, connectedPieces, weld } from './topology.js';

/** What a mesh is like once its split vertices are joined. None of it stops a rig. */
export interface Health {
  triangles: number;
  vertices: number;
  /** Separate connected pieces. */
  shells: number;
  /** Edges of one face: the rims of holes and of single-sided cloth. */
  openEdges: number;
  /** Edges of more than two faces. */
  branchingEdges: number;
  /** Edges whose two faces are wound opposite ways, so that one of them is flipped. */
  flippedEdges: number;
  /** Faces with no area. */
  degenerateFaces: number;
}

/** Each face's edges as sorted numbers: the two vertices, and in the lowest bit which way the face runs along it. */
function edgeKeys({ indices }: Surface, count: number): Float64Array {
  const keys = new Float64Array(indices.length);
  let kept = 0;
  for (let corner = 0; corner < indices.length; corner++) {
    const [a, b] = [indices[corner], indices[corner % 3 === 2 ? corner - 2 : corner + 1]];
    if (a !== b) keys[kept++] = 2 * (Math.min(a, b) * count + Math.max(a, b)) + (a < b ? 1 : 0);
  }
  return keys.subarray(0, kept).sort();
}

export function measureHealth(surface: Surface): Health {
  const welded = weld(surface);
  const { groupOf } = connectedPieces(welded);
  const health: Health = {
    triangles: triangleCount(surface),
    vertices: vertexCount(surface),
    shells: new Set(welded.indices.filter((_, corner) => corner % 3 === 0).map((vertex) => groupOf[vertex])).size,
    openEdges: 0,
    branchingEdges: 0,
    flippedEdges: 0,
    degenerateFaces: 0,
  };
  const keys = edgeKeys(welded, vertexCount(welded));
  for (let first = 0, end = 1; first < keys.length; first = end++) {
    while (Math.floor(keys[end] / 2) === Math.floor(keys[first] / 2)) end++;
    if (end - first === 1) health.openEdges++;
    else if (end - first > 2) health.branchingEdges++;
    else if (keys[first] === keys[first + 1]) health.flippedEdges++;
  }
  const faces = areaVectors(welded);
  for (let at = 0; at < faces.length; at += 3)
    if (!faces[at] && !faces[at + 1] && !faces[at + 2]) health.degenerateFaces++;
  return health;
}
