import { vertexCount } from '../../model/mesh.js';
import { distinctRows } from '../polygons/distinct.js';
import { gather } from '../polygons/polygon-mesh.js';
import type { ScenePart } from './scene.js';

/** A part without the vertices that none of its triangles use. A damaged one is left for `assembleMesh` to refuse. */
export function compactPart(part: ScenePart): ScenePart {
  const { source, influences } = part;
  const count = vertexCount(source);
  const { kindOf, firsts } = distinctRows(new Int32Array(source.indices), 1);
  if (firsts.length === count || source.indices.some((vertex) => vertex >= count)) return part;
  const kept = firsts.map((corner) => source.indices[corner]);
  const keep = (values: ArrayLike<number>): Float32Array => gather(values, values.length / count, kept);
  return {
    ...part,
    source: {
      ...source,
      indices: new Uint32Array(kindOf),
      positions: keep(source.positions),
      normals: source.normals && keep(source.normals),
      tangents: source.tangents && keep(source.tangents),
      uvs: source.uvs?.map(keep),
      colors: source.colors?.map(keep),
      morphs: source.morphs?.map((morph) => ({
        ...morph,
        positions: keep(morph.positions),
        ...(morph.normals && { normals: keep(morph.normals) }),
      })),
    },
    influences: influences && {
      ...influences,
      joints: keep(influences.joints),
      weights: keep(influences.weights),
    },
  };
}
