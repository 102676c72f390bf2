import { boundsOf, extentOf } from '../../math/bounds.js';
import * as mat4 from '../../math/mat4.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Surface } from '../../model/mesh.js';
import { type Axis, degreesOffAxis, nearestAxis } from './axes.js';
import { type AxisOptions, type Orientation, uprightMatrix } from './orientation.js';
import { findScale, type Unit } from './scale.js';

export interface StanceOptions extends AxisOptions {
  /** The character's height in metres, hat and all. Found from the file's numbers by default. */
  height?: number;
}

/** How a body stands in its file. Each confidence runs from 0 to 1, and is 1 for what an option gave. */
export interface Stance {
  up: { axis: Axis; confidence: number };
  /** `degreesOff` is above 0 for a body that was left turned between two axes. */
  forward: { axis: Axis; degreesOff: number; confidence: number };
  /** `factor` is metres for each of the file's units, and `height` the result in metres. */
  scale: { unit: Unit; factor: number; height: number; confidence: number };
}

/** Under this confidence a finding is a close call. */
export const CLOSE_CALL = 0.8;

/** The stance of a body that stands in model space already, and is `height` metres tall once scaled by `factor`. */
export function modelStance(height: number, factor = 1): Stance {
  return {
    up: { axis: '+Y', confidence: 1 },
    forward: { axis: '+Z', degreesOff: 0, confidence: 1 },
    scale: { unit: 'metres', factor, height, confidence: 1 },
  };
}

/** A body's stance, and the matrix that brings it upright, in metres, with its lowest point on the floor. */
export function measureStance(
  surface: Surface,
  orientation: Orientation,
  height?: number,
  isPerson = true,
): { stance: Stance; toUpright: mat4.Mat4 } {
  const { up, forward, upConfidence, forwardConfidence } = orientation;
  const upright = uprightMatrix(surface, orientation);
  const bounds = boundsOf(mat4.transformAll(upright, surface.positions));
  const extent = bounds.max[1];
  const { unit, factor, confidence } = findScale(extent, height, isPerson ? undefined : Math.max(...extentOf(bounds)));
  return {
    stance: {
      up: { axis: nearestAxis(up), confidence: upConfidence },
      forward: { axis: nearestAxis(forward), degreesOff: degreesOffAxis(forward), confidence: forwardConfidence },
      scale: { unit, factor, height: extent * factor, confidence },
    },
    toUpright: mat4.multiply(mat4.compose(vec3.ZERO, undefined, [factor, factor, factor]), upright),
  };
}

/** The shift that brings the floor under a point to the origin. */
export function originUnder([x, , z]: Vec3): mat4.Mat4 {
  return mat4.compose([-x, 0, -z]);
}

/** A warning for each close call, which names the option that settles it. */
export function stanceWarnings({ up, forward, scale }: Stance): string[] {
  const metres = `${scale.height.toFixed(2)} m`;
  const size =
    scale.unit === 'unknown'
      ? `the file's size fits no unit, so the character was made ${metres} tall`
      : `the file was taken to be in ${scale.unit}, which makes the character ${metres} tall`;
  const calls = [
    { ...up, warning: `up is a close call and was taken as ${up.axis}; set it with --up` },
    { ...forward, warning: `the front is a close call and was taken as ${forward.axis}; set it with --forward` },
    { ...scale, warning: `${size}; set its height in metres with --height` },
  ];
  return calls.filter(({ confidence }) => confidence < CLOSE_CALL).map(({ warning }) => warning);
}
