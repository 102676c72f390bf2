import { DEGREE, minBy } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { InputError } from '../../model/errors.js';

export const AXES = {
  '+X': [1, 0, 0],
  '-X': [-1, 0, 0],
  '+Y': [0, 1, 0],
  '-Y': [0, -1, 0],
  '+Z': [0, 0, 1],
  '-Z': [0, 0, -1],
} as const satisfies Record<string, Vec3>;

/** A direction along one of a file's own axes. */
export type Axis = keyof typeof AXES;

export const AXIS_NAMES = Object.keys(AXES) as Axis[];

/** Reads an axis as people type it: `z`, `+Z` or `-z`. */
export function parseAxis(text: string): Axis {
  const name = AXIS_NAMES.find((axis) => [text.toUpperCase(), `+${text.toUpperCase()}`].includes(axis));
  if (!name) throw new InputError(`"${text}" is not an axis; choose from ${AXIS_NAMES.join(', ')}`);
  return name;
}

export function nearestAxis(direction: Vec3): Axis {
  return minBy(AXIS_NAMES, (name) => -vec3.dot(AXES[name], direction)) ?? '+Y';
}

/** How far a direction lies from its nearest axis, in degrees. */
export function degreesOffAxis(direction: Vec3): number {
  return vec3.angle(direction, AXES[nearestAxis(direction)]) / DEGREE;
}
