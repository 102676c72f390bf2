import { type Bounds, spanAlong } from '../math/bounds.js';
import * as mat4 from '../math/mat4.js';
import { DEGREE } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';

/** Where the eye is, in radians. A yaw of 0 faces the character and a quarter turn sees its left; pitch looks down. */
export interface View {
  yaw: number;
  pitch: number;
}

/** A parallel projection onto a picture. */
export interface Camera extends View {
  /** The point of model space in the middle of the picture. */
  target: Vec3;
  /** Pixels to one unit of model space. */
  scale: number;
  /** Whole pixels. */
  width: number;
  height: number;
}

/** The side and three-quarter views see the character's right, so that it travels left to right, as frames are read. */
export const VIEWS = {
  front: { yaw: 0, pitch: 0 },
  side: { yaw: -90 * DEGREE, pitch: 0 },
  back: { yaw: 180 * DEGREE, pitch: 0 },
  threeQuarter: { yaw: -40 * DEGREE, pitch: 14 * DEGREE },
  threeQuarterBack: { yaw: -140 * DEGREE, pitch: 14 * DEGREE },
  portrait: { yaw: -15 * DEGREE, pitch: 8 * DEGREE },
} as const satisfies Record<string, View>;

/** Unit vectors in model space. */
export interface ViewAxes {
  right: Vec3;
  up: Vec3;
  towardEye: Vec3;
}

export function axesOf({ yaw, pitch }: View): ViewAxes {
  const right: Vec3 = [Math.cos(yaw), 0, -Math.sin(yaw)];
  const towardEye: Vec3 = [Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch)];
  return { right, up: vec3.cross(towardEye, right), towardEye };
}

/** From model space to the picture's, in pixels from its top left corner: X right, Y down, Z towards the eye. */
export function pictureMatrix(camera: Camera): mat4.Mat4 {
  const { right, up, towardEye } = axesOf(camera);
  const [x, y, z] = [0, 1, 2].map((axis) => vec3.scale([right[axis], -up[axis], towardEye[axis]], camera.scale));
  const target = mat4.transformVector(mat4.fromColumns(x, y, z, vec3.ZERO), camera.target);
  return mat4.fromColumns(x, y, z, vec3.sub([camera.width / 2, camera.height / 2, 0], target));
}

/** The box round packed xyz points, measured along a view's right, up and towards-the-eye axes. */
export function boundsInView(points: Float32Array, view: View): Bounds {
  const { right, up, towardEye } = axesOf(view);
  const [x, y, z] = [right, up, towardEye].map((axis) => spanAlong(points, axis));
  return { min: [x[0], y[0], z[0]], max: [x[1], y[1], z[1]] };
}

/** The point of model space with the given right, up and towards-the-eye coordinates. */
export function pointInView(view: View, coordinates: Vec3): Vec3 {
  const { right, up, towardEye } = axesOf(view);
  return mat4.transformVector(mat4.fromColumns(right, up, towardEye, vec3.ZERO), coordinates);
}

/** A camera that holds all the packed xyz points, leaving `margin`, a share of the picture, free on each side. */
export function fitCamera(points: Float32Array, view: View, width: number, height: number, margin = 0.08): Camera {
  return cameraRound(boundsInView(points, view), view, width, height, margin);
}

/** The same for a box that is measured along the view's axes. */
export function cameraRound({ min, max }: Bounds, view: View, width: number, height: number, margin: number): Camera {
  const fit = Math.min(width / (max[0] - min[0]), height / (max[1] - min[1]));
  const scale = Number.isFinite(fit) ? fit * (1 - 2 * margin) : 1;
  return {
    yaw: view.yaw,
    pitch: view.pitch,
    target: pointInView(view, vec3.lerp(min, max, 0.5)),
    scale,
    width,
    height,
  };
}
