// Where a template's surface lies in the network's map, and in the sharper texture.
import { valuesAt } from '../../geometry/surface-index.js';
import { type Texels, texelsOf } from '../../geometry/texels.js';
import { computeNormals } from '../../model/normals.js';
import type { Template } from '../capture.js';

/** Texels with their places and normals at rest. */
export interface Chart extends Texels {
  positions: Float32Array;
  normals: Float32Array;
}

/** A template is welded, so it has no parts to smooth across. */
export function restNormals(template: Template): Float32Array {
  return computeNormals(template, []);
}

export function texelsIn({ uvs, indices }: Template, side: number): Texels {
  const corners = indices.map((_, corner) => corner);
  return texelsOf(uvs, corners, side);
}

export function chartOf(template: Template, side: number): Chart {
  const texels = texelsIn(template, side);
  const read = (values: Float32Array): Float32Array => valuesAt(texels, template.indices, values);
  return { ...texels, positions: read(template.positions), normals: read(restNormals(template)) };
}
