import * as quat from '../math/quat.js';
import * as vec3 from '../math/vec3.js';
import type { Mesh } from '../model/mesh.js';
import { smoothNormals } from './smoothing.js';
import { facesWhere, type Welded } from './topology.js';

/** How a mesh's normals change when its vertices are moved by some offsets. Each turns as the surface under it does. */
export function normalOffsets(mesh: Mesh, welded: Welded, offsets: Float32Array): Float32Array {
  const { weldedOf } = welded;
  const [moved, isMoved] = [welded.positions.slice(), new Uint8Array(weldedOf.length)];
  const own: number[] = [];
  for (let vertex = 0; vertex < weldedOf.length; vertex++) {
    if (!offsets[3 * vertex] && !offsets[3 * vertex + 1] && !offsets[3 * vertex + 2]) continue;
    own.push(vertex);
    isMoved[weldedOf[vertex]] = 1;
    vec3.write(moved, weldedOf[vertex], vec3.add(vec3.read(mesh.positions, vertex), vec3.read(offsets, vertex)));
  }
  const corners = welded.indices;
  const indices = facesWhere(
    corners,
    (face) => isMoved[corners[3 * face]] + isMoved[corners[3 * face + 1]] + isMoved[corners[3 * face + 2]] > 0,
  );
  const [before, after] = [welded.positions, moved].map((positions) => smoothNormals({ positions, indices }));
  const changes = new Float32Array(offsets.length);
  for (const vertex of own) {
    const normal = vec3.read(mesh.normals, vertex);
    const turn = quat.between(vec3.read(before, weldedOf[vertex]), vec3.read(after, weldedOf[vertex]));
    vec3.write(changes, vertex, vec3.sub(quat.rotate(turn, normal), normal));
  }
  return changes;
}
