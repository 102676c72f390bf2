// Filters for a welded surface with triangles of about one size.
import { wasm } from '../kernels/generated/denoise.js';
import { Kernel, type Pointer } from '../kernels/kernel.js';
import { mean } from '../math/scalar.js';
import { type Surface, triangleCount, vertexCount } from '../model/mesh.js';
import { normalizeAll } from '../model/normals.js';
import { areaVectors, faceAreas, facesRound } from './topology.js';

/** Normals that differ by this chord, which is 37 degrees, lie across an edge and do not blend at all. */
const SHARP_CHORD = 0.64;
const NORMAL_ROUNDS = 5;
const VERTEX_ROUNDS = 10;

interface DenoiseKernel {
  filterNormals(
    faceCount: number,
    indices: Pointer,
    starts: Pointer,
    round: Pointer,
    records: Pointer,
    filtered: Pointer,
    sharpChord: number,
  ): void;
  fitVertices(
    faceCount: number,
    indices: Pointer,
    records: Pointer,
    vertexCount: number,
    positions: Pointer,
    moves: Pointer,
  ): void;
}

/** Moves vertices until their faces have the normals of `records`, in place (Sun et al. 2007). */
function fitToRecords(kernel: Kernel<DenoiseKernel>, surface: Surface, indices: Pointer, records: Pointer): void {
  const count = vertexCount(surface);
  const [positions, moves] = [kernel.put(surface.positions), kernel.allocate(16 * count)];
  for (let pass = 0; pass < VERTEX_ROUNDS; pass++)
    kernel.call.fitVertices(triangleCount(surface), indices, records, count, positions, moves);
  surface.positions.set(kernel.view(Float32Array, positions, 3 * count));
}

function recordsOf(normals: Float32Array, areaOf: (face: number) => number): Float32Array {
  return new Float32Array((4 * normals.length) / 3).map((_, at) =>
    at % 4 === 3 ? areaOf(at >> 2) : normals[at - (at >> 2)],
  );
}

/** Moves vertices until their faces have the given unit normals, in place. That sharpens the edges between them. */
export function fitToNormals(surface: Surface, normals: Float32Array): void {
  const kernel = new Kernel<DenoiseKernel>(wasm);
  fitToRecords(kernel, surface, kernel.put(surface.indices), kernel.put(recordsOf(normals, () => 1)));
}

/**
 * Takes out noise and keeps sharp edges, in place, by bilateral filtering of the faces' normals (Zheng et al. 2011).
 */
export function denoise(surface: Surface): void {
  const [round, areas] = [facesRound(surface), faceAreas(surface)];
  // As shares of the mean, so that the sums stay well above rounding in any unit.
  const usual = mean(areas);
  const faces = recordsOf(normalizeAll(areaVectors(surface)), (face) => areas[face] / usual);
  const kernel = new Kernel<DenoiseKernel>(wasm);
  const [indices, starts, members] = [surface.indices, round.starts, round.faces].map((array) => kernel.put(array));
  let [records, filtered] = [kernel.put(faces), kernel.put(faces)];
  for (let pass = 0; pass < NORMAL_ROUNDS; pass++, [records, filtered] = [filtered, records])
    kernel.call.filterNormals(areas.length, indices, starts, members, records, filtered, SHARP_CHORD);
  fitToRecords(kernel, surface, indices, records);
}

/** Draws the marked vertices, and those within `rings` edges of them, towards their neighbours, in place. */
export function fair(surface: Surface, marked: readonly number[], rings: number, rounds: number): void {
  const { positions, indices } = surface;
  const { starts, faces } = facesRound(surface);
  const freedom = new Map(marked.map((vertex) => [vertex, rings + 1]));
  for (const [vertex, own] of freedom) {
    for (let at = starts[vertex]; own > 1 && at < starts[vertex + 1]; at++) {
      for (const other of indices.subarray(3 * faces[at], 3 * faces[at] + 3))
        if (!freedom.has(other)) freedom.set(other, own - 1);
    }
  }
  for (let round = 0; round < rounds; round++) {
    freedom.forEach((own, vertex) => {
      for (let axis = 0; axis < 3; axis++) {
        let total = 0;
        for (let at = starts[vertex]; at < starts[vertex + 1]; at++)
          for (let corner = 0; corner < 3; corner++) total += positions[3 * indices[3 * faces[at] + corner] + axis];
        const pull = total / (3 * (starts[vertex + 1] - starts[vertex])) - positions[3 * vertex + axis];
        positions[3 * vertex + axis] += pull * (own / (rings + 1)) ** 2;
      }
    });
  }
}

/** A unit normal for each vertex of a welded surface, from its faces by area. */
export function smoothNormals(surface: Surface): Float32Array {
  const { indices } = surface;
  const [faces, sums] = [areaVectors(surface), new Float32Array(surface.positions.length)];
  for (let corner = 0; corner < indices.length; corner++)
    for (let axis = 0; axis < 3; axis++) sums[3 * indices[corner] + axis] += faces[corner - (corner % 3) + axis];
  return normalizeAll(sums);
}
