import { wasm } from '../kernels/generated/nearest.js';
import { Kernel, type Pointer } from '../kernels/kernel.js';
import { NO_FACE, type Surface, triangleCount } from '../model/mesh.js';

type Outputs = [faces: Pointer, shares: Pointer, distances: Pointer];

interface NearestKernel {
  plan(positions: Pointer, indices: Pointer, faceCount: number, scratch: Pointer, nodes: Pointer): number;
  fillLeaves(leaves: Pointer): void;
  nearest(count: number, points: Pointer, ...outputs: Outputs): void;
  cast(count: number, origins: Pointer, ...rest: [...Outputs, directions: Pointer, reach: number]): void;
}

/** Places on a surface. */
export interface Spots {
  /** `NO_FACE` for a ray that met nothing. */
  faces: Int32Array;
  /** Two for each: the shares of its face's second and third corners. */
  shares: Float32Array;
}

export interface Hits extends Spots {
  distances: Float32Array;
}

const BATCH = 16384;

/** Finds nearest points on a surface, and casts rays at it, many at a time. It copies the surface. */
export class SurfaceIndex {
  private readonly kernel = new Kernel<NearestKernel>(wasm);
  private readonly points = this.kernel.allocate(12 * BATCH);
  private readonly directions = this.kernel.allocate(12 * BATCH);
  private readonly outputs: Outputs;

  constructor(surface: Surface) {
    const [{ kernel }, count] = [this, triangleCount(surface)];
    if (!count) throw new RangeError('a surface with no triangles cannot be searched');
    this.outputs = [kernel.allocate(4 * BATCH), kernel.allocate(8 * BATCH), kernel.allocate(4 * BATCH)];
    const [positions, indices] = [kernel.put(surface.positions), kernel.put(surface.indices)];
    const bytes = kernel.call.plan(positions, indices, count, kernel.allocate(16 * count), kernel.allocate(80 * count));
    kernel.call.fillLeaves(kernel.allocate(bytes));
  }

  /** Fastest when each point is near the one before. */
  nearest(points: Float32Array): Hits {
    return this.inBatches(points, (count) => this.kernel.call.nearest(count, this.points, ...this.outputs));
  }

  /** The first face, met from either side, along each unit direction. A ray that meets none is infinitely long. */
  cast(origins: Float32Array, directions: Float32Array, reach = Infinity): Hits {
    return this.inBatches(origins, (count, first) => {
      this.kernel.write(this.directions, directions.subarray(3 * first, 3 * (first + count)));
      this.kernel.call.cast(count, this.points, ...this.outputs, this.directions, reach);
    });
  }

  private inBatches(points: Float32Array, search: (count: number, first: number) => void): Hits {
    const [{ kernel, outputs }, total] = [this, points.length / 3];
    const hits = {
      faces: new Int32Array(total),
      shares: new Float32Array(2 * total),
      distances: new Float32Array(total),
    };
    for (let first = 0; first < total; first += BATCH) {
      const count = Math.min(BATCH, total - first);
      kernel.write(this.points, points.subarray(3 * first, 3 * (first + count)));
      search(count, first);
      hits.faces.set(kernel.view(Int32Array, outputs[0], count), first);
      hits.shares.set(kernel.view(Float32Array, outputs[1], 2 * count), 2 * first);
      hits.distances.set(kernel.view(Float32Array, outputs[2], count), first);
    }
    return hits;
  }
}

/** Values given `width` to a vertex, read at spots. They are zero at one that is on no face. */
export function valuesAt(
  { faces, shares }: Spots,
  indices: Uint32Array,
  values: Float32Array,
  width = 3,
): Float32Array {
  const read = new Float32Array(width * faces.length);
  for (let spot = 0; spot < faces.length; spot++) {
    if (faces[spot] === NO_FACE) continue;
    const a = width * indices[3 * faces[spot]];
    const b = width * indices[3 * faces[spot] + 1];
    const c = width * indices[3 * faces[spot] + 2];
    const u = shares[2 * spot];
    const v = shares[2 * spot + 1];
    for (let at = 0; at < width; at++)
      read[width * spot + at] = (1 - u - v) * values[a + at] + u * values[b + at] + v * values[c + at];
  }
  return read;
}
