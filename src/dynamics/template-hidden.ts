// The faces that no camera will see however the body moves: skin under a shirt, and the lining of a garment.
import { smoothNormals } from '../geometry/smoothing.js';
import { SurfaceIndex } from '../geometry/surface-index.js';
import { areaVectors, edgeGraph, faceCentres, facesWhere } from '../geometry/topology.js';
import { neighboursOf } from '../math/graph.js';
import { range } from '../math/scalar.js';
import * as vec3 from '../math/vec3.js';
import { NO_FACE, pickValues, type Surface, vertexCount } from '../model/mesh.js';
import { normalizeAll } from '../model/normals.js';

/** A welded surface, with each vertex's freedom and the bone that carries most of it. */
export interface Layered extends Surface {
  freedom: Float32Array;
  owners: Uint16Array;
  parents: Int32Array;
}

const RAYS = 12;
// Shares of the body's height: how far off its skin a ray starts, and the thickest that a garment is.
const LIFT = 2e-4;
const THICKEST = 0.02;

export function isLooseFace({ indices, freedom }: Pick<Layered, 'indices' | 'freedom'>, face: number): boolean {
  return freedom[indices[3 * face]] + freedom[indices[3 * face + 1]] + freedom[indices[3 * face + 2]] > 0;
}

/** Vertices that are shut in on every side, and lie under something that moves with them. Cloth may lift, so it hides nothing. */
function coveredVertices(surface: Layered, height: number): Set<number> {
  const { positions, freedom, owners, parents } = surface;
  const firm = facesWhere(surface.indices, (face) => !isLooseFace(surface, face));
  if (!firm.length) return new Set();
  const [index, normals] = [new SurfaceIndex({ positions, indices: firm }), smoothNormals(surface)];
  const origins = positions.map((value, at) => value + LIFT * height * normals[at]);
  const { faces } = index.cast(origins, normals);
  let covered = range(vertexCount(surface)).filter((vertex) => {
    if (freedom[vertex] > 0 || faces[vertex] === NO_FACE) return false;
    const [own, over] = [owners[vertex], owners[firm[3 * faces[vertex]]]];
    return own === over || parents[own] === over || parents[over] === own;
  });
  for (const ray of range(RAYS)) {
    const [rise, turn] = [1 - (2 * ray + 1) / RAYS, ray * Math.PI * (3 - Math.sqrt(5))];
    const offset = [Math.sqrt(1 - rise ** 2) * Math.cos(turn), rise, Math.sqrt(1 - rise ** 2) * Math.sin(turn)];
    const directions = normalizeAll(pickValues(normals, covered).map((value, at) => 1.1 * value + offset[at % 3]));
    const met = index.cast(pickValues(origins, covered), directions).faces;
    covered = covered.filter((_, at) => met[at] !== NO_FACE);
  }
  return new Set(covered);
}

/** Loose faces that look towards the body's axis, just inside others that look away. Cloth is simulated as one sheet. */
function liningFaces(surface: Layered, height: number): Set<number> {
  const [centres, normals] = [faceCentres(surface), normalizeAll(areaVectors(surface))];
  const looksIn = (face: number): boolean =>
    centres[3 * face] * normals[3 * face] + centres[3 * face + 2] * normals[3 * face + 2] < 0;
  const inner = range(centres.length / 3).filter((face) => isLooseFace(surface, face) && looksIn(face));
  const outer = facesWhere(surface.indices, (face) => isLooseFace(surface, face) && !looksIn(face));
  if (!inner.length || !outer.length) return new Set();
  const shell = { positions: surface.positions, indices: outer };
  const [backs, shellNormals] = [pickValues(normals, inner).map((value) => -value), normalizeAll(areaVectors(shell))];
  const origins = pickValues(centres, inner).map((value, at) => value - LIFT * height * backs[at]);
  const { faces } = new SurfaceIndex(shell).cast(origins, backs, THICKEST * height);
  const isBacked = (at: number): boolean =>
    faces[at] !== NO_FACE && vec3.dot(vec3.read(shellNormals, faces[at]), vec3.read(backs, at)) > Math.SQRT1_2;
  return new Set(inner.filter((_, at) => isBacked(at)));
}

/** The faces that may be seen, by their numbers. A ring of hidden ones is kept, so that no gap opens at a cuff. */
export function shownFaces(surface: Layered, height: number): number[] {
  const { indices } = surface;
  const [covered, lining, graph] = [coveredVertices(surface, height), liningFaces(surface, height), edgeGraph(surface)];
  const deep = new Set([...covered].filter((vertex) => neighboursOf(graph, vertex).every((each) => covered.has(each))));
  return range(indices.length / 3).filter((face) => {
    const [a, b, c] = indices.subarray(3 * face, 3 * face + 3);
    return a !== b && b !== c && c !== a && !lining.has(face) && !(deep.has(a) && deep.has(b) && deep.has(c));
  });
}
