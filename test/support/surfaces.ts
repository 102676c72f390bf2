import type { Field } from '../../src/geometry/surface-nets.js';
import { surfaceNets } from '../../src/geometry/surface-nets.js';
import type { Bounds } from '../../src/math/bounds.js';
import * as vec3 from '../../src/math/vec3.js';
import { assembleMesh } from '../../src/model/assemble.js';
import type { Surface } from '../../src/model/mesh.js';

export function surfaceOf(shape: Field & { bounds: Bounds }, cell: number) {
  return surfaceNets(shape, shape.bounds, cell);
}

export function meshOf(...surfaces: Surface[]) {
  return assembleMesh(surfaces.map((surface) => ({ name: '', ...surface })));
}

/** Two triangles through four corners. */
export function quad(...corners: number[][]): Surface {
  return { positions: Float32Array.from(corners.flat()), indices: Uint32Array.of(0, 1, 2, 0, 2, 3) };
}

export function pointsOf({ positions }: Pick<Surface, 'positions'>) {
  return Array.from({ length: positions.length / 3 }, (_, vertex) => vec3.read(positions, vertex));
}

/** 2 for a ball, and 2 less for each hole through it. For a closed, welded surface. */
export function eulerNumber({ indices }: Surface) {
  return new Set(indices).size - indices.length / 6;
}
