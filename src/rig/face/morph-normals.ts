import { smoothNormals } from '../../geometry/smoothing.js';
import { compacted, facesWhere } from '../../geometry/topology.js';
import * as quat from '../../math/quat.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { HeadView } from './head-view.js';

/** For moves of some of a head's vertices, how the mesh's normals change. Each turns as the surface under it does. */
export function normalChanger({
  character,
  welded,
  shares,
}: HeadView): (moves: ReadonlyMap<number, Vec3>) => Float32Array {
  const { weldedOf } = welded;
  const isOfHead = new Set(Array.from(shares.keys(), (vertex) => weldedOf[vertex]));
  const faces = facesWhere(welded.indices, (face) =>
    [0, 1, 2].some((corner) => isOfHead.has(welded.indices[3 * face + corner])),
  );
  const head = compacted({ positions: welded.positions, indices: faces });
  const [numbers, before] = [
    new Map(Array.from(faces, (vertex, corner) => [vertex, head.indices[corner]])),
    smoothNormals(head),
  ];
  const numberOf = (vertex: number): number => numbers.get(weldedOf[vertex]) ?? 0;
  return (moves) => {
    const positions = head.positions.slice();
    for (const [vertex, move] of moves)
      vec3.write(positions, numberOf(vertex), vec3.add(vec3.read(head.positions, numberOf(vertex)), move));
    const [after, changes] = [smoothNormals({ ...head, positions }), new Float32Array(character.mesh.normals.length)];
    for (const vertex of moves.keys()) {
      const normal = vec3.read(character.mesh.normals, vertex);
      const turn = quat.between(vec3.read(before, numberOf(vertex)), vec3.read(after, numberOf(vertex)));
      vec3.write(changes, vertex, vec3.sub(quat.rotate(turn, normal), normal));
    }
    return changes;
  };
}
