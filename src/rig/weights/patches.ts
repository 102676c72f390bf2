import { areaVectors, connectedPieces } from '../../geometry/topology.js';
import { type Graph, GraphBuilder, type Grouping } from '../../math/graph.js';
import { clamp } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { type Surface, vertexCount } from '../../model/mesh.js';

/**
 * A surface as small connected patches, on which weights are solved. Their number depends on the shape and not on the
 * triangle count: a coarse mesh has one for each vertex, and a dense one shares them.
 */
export interface Patches {
  count: number;
  /** For each vertex, its patch. */
  patchOf: Uint32Array;
  centres: Float32Array;
  /** The mean of the faces' normals by area: shorter than 1 where they disagree. */
  normals: Float32Array;
  areas: Float32Array;
  /** The mean squared distance of a patch's vertices from its centre. */
  spreads: Float32Array;
  /** The cotangent Laplacian between patches. */
  graph: Graph;
  /** The separate pieces of the surface, as groups of patches. */
  pieces: Grouping;
}

/** Slivers have huge cotangents, which slow the solve, and obtuse triangles negative ones, which give negative weights. */
const COTANGENT_LIMIT = 12;
const LEAST_LINK = 0.02;
/** Keys pack three cell coordinates and a level into one float's 53 bits. */
const KEY_CELLS = 2 ** 15;
/** In cells. Many vertices lie on the floor or the mirror plane, where rounding would choose their cell. */
const NUDGE = 0.01;

/** For each vertex, a key for its cell in the power-of-two grid whose cells are nearest to its wanted size. */
function cellKeys(positions: Float32Array, sizes: Float32Array): Float64Array {
  const keys = new Float64Array(sizes.length);
  const finest = sizes.reduce((least, size) => Math.min(least, size), Infinity);
  for (let vertex = 0; vertex < sizes.length; vertex++) {
    const level = Math.round(Math.log2(sizes[vertex] / finest));
    const cell = finest * 2 ** level;
    let key = level;
    for (let axis = 0; axis < 3; axis++)
      key = key * KEY_CELLS + (Math.floor(positions[3 * vertex + axis] / cell + NUDGE) & (KEY_CELLS - 1));
    keys[vertex] = key;
  }
  return keys;
}

function centresOf(positions: Float32Array, { groupOf, count }: Grouping): Pick<Patches, 'centres' | 'spreads'> {
  const sums = new Float64Array(3 * count);
  const members = new Uint32Array(count);
  for (let vertex = 0; vertex < groupOf.length; vertex++) {
    members[groupOf[vertex]]++;
    for (let axis = 0; axis < 3; axis++) sums[3 * groupOf[vertex] + axis] += positions[3 * vertex + axis];
  }
  const centres = Float32Array.from(sums, (total, at) => total / members[Math.floor(at / 3)]);
  const spreads = new Float32Array(count);
  for (let vertex = 0; vertex < groupOf.length; vertex++) {
    const patch = groupOf[vertex];
    for (let axis = 0; axis < 3; axis++) {
      spreads[patch] += (positions[3 * vertex + axis] - centres[3 * patch + axis]) ** 2 / members[patch];
    }
  }
  return { centres, spreads };
}

function areasOf(surface: Surface, { groupOf, count }: Grouping): Pick<Patches, 'normals' | 'areas'> {
  const faces = areaVectors(surface);
  const normals = new Float32Array(3 * count);
  const areas = new Float32Array(count);
  for (let at = 0; at < faces.length; at += 3) {
    const area = Math.sqrt(faces[at] ** 2 + faces[at + 1] ** 2 + faces[at + 2] ** 2);
    for (let corner = at; corner < at + 3; corner++) {
      const patch = groupOf[surface.indices[corner]];
      areas[patch] += area / 3;
      for (let axis = 0; axis < 3; axis++) normals[3 * patch + axis] += faces[at + axis] / 3;
    }
  }
  return { areas, normals: normals.map((total, at) => total / (areas[Math.floor(at / 3)] || 1)) };
}

/** The triangles that span more than one patch, as triangles between patches. */
function coarseIndices(indices: Uint32Array, patchOf: Uint32Array): Uint32Array {
  const kept: number[] = [];
  for (let at = 0; at < indices.length; at += 3) {
    const a = patchOf[indices[at]];
    const b = patchOf[indices[at + 1]];
    const c = patchOf[indices[at + 2]];
    if (a !== b || b !== c) kept.push(a, b, c);
  }
  return Uint32Array.from(kept);
}

function cotangentGraph({ positions, indices }: Surface): Graph {
  const builder = new GraphBuilder(vertexCount({ positions }));
  for (let corner = 0; corner < indices.length; corner++) {
    const first = corner - (corner % 3);
    const apex = indices[corner];
    const a = indices[first + ((corner + 1) % 3)];
    const b = indices[first + ((corner + 2) % 3)];
    if (a === b) continue;
    if (apex === a || apex === b) {
      builder.link(a, b, 0);
      continue;
    }
    const toA = vec3.sub(vec3.read(positions, a), vec3.read(positions, apex));
    const toB = vec3.sub(vec3.read(positions, b), vec3.read(positions, apex));
    const cotangent = vec3.dot(toA, toB) / (vec3.length(vec3.cross(toA, toB)) || Number.MIN_VALUE);
    builder.link(a, b, clamp(cotangent, -COTANGENT_LIMIT, COTANGENT_LIMIT) / 2);
  }
  return builder.build(LEAST_LINK);
}

/** Groups a welded surface's vertices into patches of about the size given for each vertex. */
export function buildPatches(surface: Surface, sizes: Float32Array): Patches {
  const grouping = connectedPieces(surface, cellKeys(surface.positions, sizes));
  const { centres, spreads } = centresOf(surface.positions, grouping);
  const coarse = { positions: centres, indices: coarseIndices(surface.indices, grouping.groupOf) };
  return {
    count: grouping.count,
    patchOf: grouping.groupOf,
    centres,
    spreads,
    ...areasOf(surface, grouping),
    graph: cotangentGraph(coarse),
    pieces: connectedPieces(coarse),
  };
}
