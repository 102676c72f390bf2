// A camera in perspective.
import { DEGREE } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { axesOf, type View, type ViewAxes } from './camera.js';

/** It never rolls. */
export interface Lens {
  position: Vec3;
  /** The point in the middle of the picture. */
  target: Vec3;
  /** Degrees from the top of the picture to its bottom. */
  fov: number;
}

/** A lens with the picture that it is to make. */
export interface Perspective extends View, ViewAxes {
  eye: Vec3;
  /** Pixels to a metre, at one metre from the eye. */
  focal: number;
  width: number;
  height: number;
}

export function viewThrough({ position, target }: Lens): View {
  const [x, y, z] = vec3.sub(position, target);
  return { yaw: Math.atan2(x, z), pitch: Math.atan2(y, Math.hypot(x, z)) };
}

export function perspectiveOf(lens: Lens, width: number, height: number): Perspective {
  const view = viewThrough(lens);
  const focal = height / 2 / Math.tan((lens.fov * DEGREE) / 2);
  return { ...view, ...axesOf(view), eye: lens.position, focal, width, height };
}

/** Pixels from the picture's top left corner, and metres ahead of the eye. */
export function project({ eye, right, up, towardEye, focal, width, height }: Perspective, point: Vec3): Vec3 {
  const offset = vec3.sub(point, eye);
  const depth = -vec3.dot(offset, towardEye);
  const scale = focal / depth;
  return [width / 2 + scale * vec3.dot(offset, right), height / 2 - scale * vec3.dot(offset, up), depth];
}
