// A light mesh whose cloth has small, even triangles, so that it can fold anywhere.
import { LOCKED, simplify } from '../geometry/simplify.js';
import { compacted, faceAreas, facesWhere } from '../geometry/topology.js';
import { range, sum } from '../math/scalar.js';
import * as vec3 from '../math/vec3.js';
import { type Surface, vertexCount } from '../model/mesh.js';
import { isLooseFace } from './template-hidden.js';

export interface Clothed extends Surface {
  freedom: Float32Array;
}

/** Cloth gets this many times its share of the faces by area, up to a share of them all. */
const CLOTH_DETAIL = 1.6;
const MOST_CLOTH = 0.6;
/** Collapses choose among vertices that lie at most this share of the wanted edge apart. */
const FINEST = 0.7;

/** Halves each edge of a loose face that is longer than `longest`. Undefined if there is none. */
function splitOnce(surface: Clothed, longest: number): Clothed | undefined {
  const { positions, indices, freedom } = surface;
  const [points, freedoms, middles] = [Array.from(positions), Array.from(freedom), new Map<number, number>()];
  const keyOf = (a: number, b: number): number => Math.min(a, b) * freedom.length + Math.max(a, b);
  facesWhere(indices, (face) => isLooseFace(surface, face)).forEach((a, corner, loose) => {
    const b = loose[corner % 3 === 2 ? corner - 2 : corner + 1];
    const [from, to] = [vec3.read(positions, a), vec3.read(positions, b)];
    if (vec3.distance(from, to) <= longest || middles.has(keyOf(a, b))) return;
    middles.set(keyOf(a, b), freedoms.length);
    points.push(...vec3.lerp(from, to, 0.5));
    freedoms.push((freedom[a] + freedom[b]) / 2);
  });
  if (!middles.size) return undefined;
  const faces: number[] = [];
  for (let at = 0; at < indices.length; at += 3) {
    const corners = Array.from(indices.subarray(at, at + 3));
    const cuts = corners.map((corner, side) => middles.get(keyOf(corner, corners[(side + 1) % 3])));
    // Three cuts make four like faces. Fewer make a fan from the first cut.
    const ring = corners.flatMap((corner, side) => (cuts[side] === undefined ? [corner] : [corner, cuts[side]]));
    const apex = ring.findIndex((vertex) => vertex >= freedom.length);
    if (ring.length === 6) faces.push(...[1, 2, 3, 3, 4, 5, 5, 0, 1, 1, 3, 5].map((place) => ring[place]));
    else
      for (let step = 1; step + 1 < ring.length; step++)
        faces.push(...[0, step, step + 1].map((place) => ring[(Math.max(0, apex) + place) % ring.length]));
  }
  return {
    positions: Float32Array.from(points),
    indices: Uint32Array.from(faces),
    freedom: Float32Array.from(freedoms),
  };
}

/** A welded surface with about `vertices` vertices, each of which lies on the given one. */
export async function lightMesh(given: Clothed, vertices: number): Promise<Surface> {
  const areas = faceAreas(given);
  const clothArea = sum(areas.filter((_, face) => isLooseFace(given, face)));
  let surface = given;
  if (clothArea > 0) {
    const clothFaces = 2 * vertices * Math.min(MOST_CLOTH, (CLOTH_DETAIL * clothArea) / sum(areas));
    const edge = Math.sqrt((4 * clothArea) / (Math.sqrt(3) * clothFaces));
    for (let finer: Clothed | undefined = given; finer; finer = splitOnce(surface, FINEST * edge)) surface = finer;
    const fine = surface;
    const firmFaces = facesWhere(fine.indices, (face) => !isLooseFace(fine, face)).length / 3;
    const marks = Uint8Array.from(fine.freedom, (freedom) => (freedom > 0 ? 0 : LOCKED));
    surface = { ...fine, indices: await simplify(fine, firmFaces + clothFaces, { marks, flags: ['Regularize'] }) };
  }
  const marks = Uint8Array.from(surface.freedom, (freedom) => (freedom > 0 ? LOCKED : 0));
  // A closed surface has two faces a vertex, and one with rims has fewer: a second try allows for them.
  let [light, faces]: [Surface, number] = [surface, 2 * vertices];
  for (const _ of range(2)) {
    const indices = await simplify(surface, faces, { marks, flags: ['RegularizeLight'] });
    light = compacted({ positions: surface.positions, indices });
    faces *= vertices / vertexCount(light);
  }
  return light;
}
