// The triangles of each layer that can be seen.

import { distanceTo, paired, type Shape } from '../../geometry/shapes.js';
import { LOCKED, simplify } from '../../geometry/simplify.js';
import { smoothNormals } from '../../geometry/smoothing.js';
import { type SmoothSurface, surfaceNets } from '../../geometry/surface-nets.js';
import { compacted, facesWhere } from '../../geometry/topology.js';
import { range } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { pickValues, type Surface, vertexCount } from '../../model/mesh.js';
import type { Layer, SolidLayer } from './layer.js';

const THINNING = 13;
/** Rings of the grid's faces that are kept under a cover's edge, so that no gap opens when the two slide. */
const TUCK_RINGS = 3;
/** In cells: a vertex is buried from this depth on. Two layers that share a surface then keep it. */
const BURIED = 0.1;
/** Vertices are tested in runs of this many, against only the strokes that are near the run. */
const RUN = 48;
/** Turning a normal round counts as this much of the layer's size, in its cells. */
const NORMAL_WEIGHT = 0.8;

/** Clears the mark of each vertex that lies `depth` inside a cover. The grid's vertices come in blocks, so runs are small. */
function markBuried(shows: Uint8Array, positions: Float32Array, cover: Shape, depth: number): void {
  for (let first = 0; first < shows.length; first += RUN) {
    const run = range(Math.min(RUN, shows.length - first)).map((at) => vec3.read(positions, first + at));
    const centre = vec3.average(run);
    const radius = Math.max(...run.map((point) => vec3.distance(point, centre)));
    if (distanceTo(cover, centre) > 1.5 * radius) continue;
    const near = cover.within?.(centre, radius + depth) ?? cover;
    run.forEach((point, at) => {
      if (shows[first + at] && distanceTo(near, point) < -depth) shows[first + at] = 0;
    });
  }
}

function unburied({ positions, indices }: Surface, covers: readonly Shape[], cell: number): Uint32Array {
  let shows = new Uint8Array(positions.length / 3).fill(1);
  for (const cover of covers) markBuried(shows, positions, cover, BURIED * cell);
  const touches = (face: number): boolean =>
    shows[indices[3 * face]] + shows[indices[3 * face + 1]] + shows[indices[3 * face + 2]] > 0;
  for (let ring = 0; ring < TUCK_RINGS; ring++) {
    const grown = shows.slice();
    for (const vertex of facesWhere(indices, touches)) grown[vertex] = 1;
    shows = grown;
  }
  return facesWhere(indices, touches);
}

async function solidSurface(layer: SolidLayer, covers: readonly Shape[]): Promise<SmoothSurface> {
  const { solid, cell, fine, thinning = THINNING } = layer;
  const { positions, normals, indices } = surfaceNets(solid, solid.bounds, cell);
  const seen = layer.whole ? indices : unburied({ positions, indices }, covers, cell);
  const marks = new Uint8Array(vertexCount({ positions })).map((_, vertex) =>
    fine && distanceTo(fine, vec3.read(positions, vertex)) < 0 ? LOCKED : 0,
  );
  const locked = seen.filter((vertex) => marks[vertex]).length / 3;
  const weight = (NORMAL_WEIGHT * cell) / vec3.distance(solid.bounds.min, solid.bounds.max);
  const kept = await simplify({ positions, indices: seen }, locked + seen.length / 3 / thinning, {
    marks,
    attributes: { values: normals, weights: [weight, weight, weight] },
    // Even triangles bend best, and uneven ones keep edges best.
    flags: layer.rides && !fine ? [] : ['RegularizeLight'],
  });
  return { ...compacted({ positions, indices: kept }), normals: pickValues(normals, [...new Set(kept)]) };
}

/** For each layer, what neither another nor one of `others` buries. A paired layer's is its left side, and is buried only where both sides are. */
export async function surfacesOf(layers: readonly Layer[], others: readonly Layer[] = []): Promise<SmoothSurface[]> {
  const surfaces: SmoothSurface[] = [];
  for (const layer of layers) {
    if ('surface' in layer) {
      surfaces.push({ ...layer.surface, normals: smoothNormals(layer.surface) });
      continue;
    }
    const covers = [...layers, ...others].flatMap((other) => {
      if (other === layer || !('solid' in other) || other.loose) return [];
      return [other.paired ? paired(other.solid) : other.solid];
    });
    surfaces.push(await solidSurface(layer, layer.paired ? covers.map(onBothHalves) : covers));
  }
  return surfaces;
}

function onBothHalves({ distance, bounds }: Shape): Shape {
  return { bounds, distance: (x, y, z) => Math.max(distance(x, y, z), distance(-x, y, z)) };
}
