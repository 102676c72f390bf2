import type { Graph } from '../math/graph.js';
import { wasm } from './generated/sparse.js';
import { Kernel, type Pointer } from './kernel.js';

interface SparseKernel {
  solveFour(
    rows: number,
    starts: Pointer,
    columns: Pointer,
    links: Pointer,
    diagonal: Pointer,
    residual: Pointer,
    solution: Pointer,
    direction: Pointer,
    product: Pointer,
    tolerance: number,
    maxIterations: number,
  ): number;
}

const LANES = 4;
const TOLERANCE = 3e-4;
const MAX_ITERATIONS = 2000;

/**
 * Spreads values over a graph. Each node is pulled towards its neighbours by the links' strengths, and towards its own
 * target by its `pull`, which must be positive. `targets` and the result hold `channels` values for each node in turn.
 */
export function diffuse(graph: Graph, pull: Float32Array, targets: Float32Array, channels: number): Float32Array {
  const rows = pull.length;
  const diagonal = pull.map((own, row) => {
    let total = own;
    for (let at = graph.starts[row]; at < graph.starts[row + 1]; at++) total += graph.strengths[at];
    return total;
  });
  const kernel = new Kernel<SparseKernel>(wasm);
  const matrix = [
    kernel.put(graph.starts),
    kernel.put(graph.neighbours),
    kernel.put(graph.strengths),
    kernel.put(diagonal),
  ] as const;
  const vector = (): Pointer => kernel.allocate(4 * LANES * rows);
  const vectors = [vector(), vector(), vector(), vector()] as const;
  const [sides, solution] = vectors.map((pointer) => kernel.view(Float32Array, pointer, LANES * rows));
  const result = new Float32Array(targets.length);
  for (let first = 0; first < channels; first += LANES) {
    const width = Math.min(LANES, channels - first);
    sides.fill(0);
    for (let row = 0; row < rows; row++) {
      for (let lane = 0; lane < width; lane++)
        sides[LANES * row + lane] = pull[row] * targets[channels * row + first + lane];
    }
    const iterations = kernel.call.solveFour(rows, ...matrix, ...vectors, TOLERANCE, MAX_ITERATIONS);
    if (iterations >= MAX_ITERATIONS) throw new Error(`diffusion over ${rows} nodes did not settle`);
    for (let row = 0; row < rows; row++) {
      for (let lane = 0; lane < width; lane++) result[channels * row + first + lane] = solution[LANES * row + lane];
    }
  }
  return result;
}
