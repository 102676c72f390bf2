// The template under dual quaternion skinning. That moves each vertex rigidly, so an offset made in the rest pose is
// only turned: the template is posed once, and any number of deformations are laid on it.
import { range } from '../../math/scalar.js';
import type { Pose } from '../../model/skeleton.js';
import { pickWeights } from '../../model/skin.js';
import { Skinner } from '../../model/skinning.js';
import type { Template } from '../capture.js';

export interface Posed {
  /** With no deformation. */
  positions: Float32Array;
  /** Nine for each vertex: where its skin takes the X, Y and Z axes. */
  axes: Float32Array;
}

export class TemplatePoser {
  private readonly skinner: Skinner;
  private readonly count: number;

  constructor({ positions, skin, skeleton }: Pick<Template, 'positions' | 'skin' | 'skeleton'>) {
    this.count = positions.length / 3;
    // Each vertex three times over, with an axis for its normal.
    const copies = range(3 * this.count).map((copy) => Math.floor(copy / 3));
    const tripled = Float32Array.from(
      { length: 9 * this.count },
      (_, at) => positions[3 * Math.floor(at / 9) + (at % 3)],
    );
    const normals = tripled.map((_, at) => Number((at % 9) % 4 === 0));
    this.skinner = new Skinner({ positions: tripled, normals }, pickWeights(skin, copies), skeleton);
  }

  pose(pose: Pose): Posed {
    const { positions: tripled, normals = tripled } = this.skinner.deform(pose, 'dual-quaternion');
    const positions = new Float32Array(3 * this.count);
    for (let at = 0; at < positions.length; at += 3)
      for (let axis = 0; axis < 3; axis++) positions[at + axis] = tripled[3 * at + axis];
    return { positions, axes: normals.slice() };
  }
}

/** The posed vertices of a template that was deformed by `offsets` at rest (equation 3 of the paper). */
export function withOffsets({ positions, axes }: Posed, offsets: Float32Array): Float32Array {
  const moved = positions.slice();
  for (let at = 0; at < moved.length; at += 3)
    for (let axis = 0, own = 3 * at; axis < 3; axis++, own++)
      moved[at + axis] += axes[own] * offsets[at] + axes[own + 3] * offsets[at + 1] + axes[own + 6] * offsets[at + 2];
  return moved;
}

/** The gradient by the offsets, from that by the posed vertices. */
export function withOffsetsBack({ axes }: Posed, byPositions: Float32Array): Float32Array {
  const gradient = new Float32Array(byPositions.length);
  for (let at = 0; at < gradient.length; at += 3)
    for (let axis = 0, own = 3 * at; axis < 3; axis++, own += 3)
      gradient[at + axis] =
        axes[own] * byPositions[at] + axes[own + 1] * byPositions[at + 1] + axes[own + 2] * byPositions[at + 2];
  return gradient;
}
