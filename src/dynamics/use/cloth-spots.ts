// Which vertices of a character's own mesh are the template's cloth, and where on it they lie.
import { type Hits, type Spots, SurfaceIndex } from '../../geometry/surface-index.js';
import { edgeGraph, facesWhere, weld } from '../../geometry/topology.js';
import { neighboursOf } from '../../math/graph.js';
import { quantile, range } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { pickValues, type Surface, vertexCount } from '../../model/mesh.js';
import type { Template } from '../capture.js';
import { ofAnotherCharacter, sizeOf } from './binding.js';

/** This share of the template's vertices must lie within this share of the body's size from the mesh. */
const ON_SURFACE = { share: 0.95, within: 0.01 };

export interface ClothSpots extends Spots {
  /** Of the mesh, one for each spot. */
  vertices: number[];
  /** The template's faces that the spots are numbered by. */
  indices: Uint32Array;
}

/** Where the template's vertices lie on a mesh in model space. Another character's is an `InputError`. */
export function placeOn(template: Template, mesh: Surface): Hits {
  const hits = new SurfaceIndex(mesh).nearest(template.positions);
  if (quantile(hits.distances, ON_SURFACE.share) <= ON_SURFACE.within * sizeOf(template)) return hits;
  throw ofAnotherCharacter('this one has another shape or other clothes');
}

/** For each vertex of a welded mesh, the template's that is nearest along its edges, or -1 if its piece has none. */
function nearestAlong(template: Template, mesh: Surface): Int32Array {
  const [graph, count] = [edgeGraph(mesh), vertexCount(mesh)];
  const [nearest, distances] = [new Int32Array(count).fill(-1), new Float64Array(count).fill(Infinity)];
  const open = new Set<number>();
  const offer = (vertex: number, seed: number, from: vec3.Vec3, before: number): void => {
    const distance = before + vec3.distance(from, vec3.read(mesh.positions, vertex));
    if (distance >= distances[vertex]) return;
    [nearest[vertex], distances[vertex]] = [seed, distance];
    open.add(vertex);
  };
  placeOn(template, mesh).faces.forEach((face, seed) => {
    for (const corner of range(3)) offer(mesh.indices[3 * face + corner], seed, vec3.read(template.positions, seed), 0);
  });
  for (const vertex of open) {
    open.delete(vertex);
    for (const other of neighboursOf(graph, vertex))
      offer(other, nearest[vertex], vec3.read(mesh.positions, vertex), distances[vertex]);
  }
  return nearest;
}

/**
 * A leg may be nearer to the template's hem than to its coarse leg, so cloth is told along the mesh's own edges. Only a
 * piece that the template lacks, such as a button, goes with what is nearest through the air.
 */
export function clothSpots(template: Template, mesh: Surface): ClothSpots {
  const welded = weld(mesh);
  const along = nearestAlong(template, welded);
  const isLoose = (face: number): boolean =>
    range(3).some((corner) => template.rigidity[template.indices[3 * face + corner]] < 1);
  const indices = facesWhere(template.indices, isLoose);
  if (!indices.length) return { vertices: [], indices, faces: new Int32Array(), shares: new Float32Array() };
  const [cloth, across] = [new Set(indices), new SurfaceIndex(template).nearest(welded.positions).faces];
  const isCloth = (own: number): boolean => (along[own] < 0 ? isLoose(across[own]) : cloth.has(along[own]));
  const vertices = range(vertexCount(mesh)).filter((vertex) => isCloth(welded.weldedOf[vertex]));
  const index = new SurfaceIndex({ positions: template.positions, indices });
  const { faces, shares } = index.nearest(pickValues(mesh.positions, vertices));
  return { vertices, indices, faces, shares };
}
