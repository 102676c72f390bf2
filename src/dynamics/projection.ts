// A template's vertices in a camera's picture, and which face each pixel shows.
import * as mat4 from '../math/mat4.js';
import * as quat from '../math/quat.js';
import * as vec3 from '../math/vec3.js';
import type { CalibratedCamera } from '../model/calibration.js';
import { NO_FACE } from '../model/mesh.js';

/** A rectangle of a camera's picture, in whole pixels. */
export interface Window {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** What each pixel of a window shows. */
export interface Coverage extends Window {
  /** The nearest face, or `NO_FACE`. */
  faces: Int32Array;
  /** Metres ahead of the camera. */
  depths: Float32Array;
  /** Two a pixel: the shares of the face's second and third corners, as the picture has them. */
  shares: Float32Array;
}

/** Metres. Anything nearer to the lens is drawn as if it were here. */
const NEAREST = 0.05;

export function cameraMatrix({ turn, position }: CalibratedCamera): mat4.Mat4 {
  return mat4.compose(quat.rotate(turn, vec3.scale(position, -1)), turn);
}

/** For each point: its column and row, where a pixel's centre is at a half, and its depth in metres. */
export function project(camera: CalibratedCamera, positions: Float32Array): Float32Array {
  const points = mat4.transformAll(cameraMatrix(camera), positions);
  const [[focalX, focalY], [centreX, centreY]] = [camera.focal, camera.centre];
  for (let at = 0; at < points.length; at += 3) {
    const depth = Math.max(NEAREST, -points[at + 2]);
    points[at] = centreX + (focalX * points[at]) / depth;
    points[at + 1] = centreY - (focalY * points[at + 1]) / depth;
    points[at + 2] = depth;
  }
  return points;
}

/** Adds to `gradient` what a gradient by the columns and rows of `project`, three to a point, means for the positions. */
export function projectBack(
  camera: CalibratedCamera,
  points: Float32Array,
  byPixels: Float32Array,
  gradient: Float32Array,
): void {
  const [[focalX, focalY], [centreX, centreY]] = [camera.focal, camera.centre];
  const m = cameraMatrix(camera);
  for (let at = 0; at < points.length; at += 3) {
    const across = byPixels[at] / points[at + 2];
    const down = byPixels[at + 1] / points[at + 2];
    if (across === 0 && down === 0) continue;
    const x = focalX * across;
    const y = -focalY * down;
    const z = (points[at] - centreX) * across + (points[at + 1] - centreY) * down;
    gradient[at] += m[0] * x + m[1] * y + m[2] * z;
    gradient[at + 1] += m[4] * x + m[5] * y + m[6] * z;
    gradient[at + 2] += m[8] * x + m[9] * y + m[10] * z;
  }
}

/** The part of a camera's picture that holds some projected points and any other window, with a margin. */
export function windowRound(
  { width, height }: CalibratedCamera,
  points: Float32Array,
  margin: number,
  other?: Window,
): Window {
  let [left, top] = other?.width ? [other.left, other.top] : [width, height];
  let [right, bottom] = other?.width ? [left + other.width, top + other.height] : [0, 0];
  for (let at = 0; at < points.length; at += 3) {
    left = Math.min(left, points[at] - margin);
    right = Math.max(right, points[at] + margin);
    top = Math.min(top, points[at + 1] - margin);
    bottom = Math.max(bottom, points[at + 1] + margin);
  }
  [left, top] = [left, top].map((edge) => Math.max(0, Math.floor(edge)));
  return {
    left,
    top,
    width: Math.max(0, Math.min(width, Math.ceil(right)) - left),
    height: Math.max(0, Math.min(height, Math.ceil(bottom)) - top),
  };
}

/** Both sides of every face are drawn, with one sample a pixel. Faces are a few pixels wide, so shares are not corrected for perspective. */
export function cover(points: Float32Array, indices: Uint32Array, window: Window): Coverage {
  const { left, top, width, height } = window;
  const faces = new Int32Array(width * height).fill(NO_FACE);
  const depths = new Float32Array(width * height).fill(Infinity);
  const shares = new Float32Array(2 * width * height);
  for (let corner = 0; corner < indices.length; corner += 3) {
    const a = 3 * indices[corner];
    const b = 3 * indices[corner + 1];
    const c = 3 * indices[corner + 2];
    const ax = points[a] - left - 0.5;
    const ay = points[a + 1] - top - 0.5;
    const bx = points[b] - points[a];
    const by = points[b + 1] - points[a + 1];
    const cx = points[c] - points[a];
    const cy = points[c + 1] - points[a + 1];
    const firstX = Math.max(0, Math.ceil(ax + Math.min(0, bx, cx)));
    const lastX = Math.min(width - 1, Math.floor(ax + Math.max(0, bx, cx)));
    if (firstX > lastX) continue;
    const lastY = Math.min(height - 1, Math.floor(ay + Math.max(0, by, cy)));
    const perArea = 1 / (bx * cy - by * cx);
    for (let y = Math.max(0, Math.ceil(ay + Math.min(0, by, cy))); y <= lastY; y++) {
      for (let x = firstX; x <= lastX; x++) {
        const u = ((x - ax) * cy - (y - ay) * cx) * perArea;
        const v = (bx * (y - ay) - by * (x - ax)) * perArea;
        if (!(u >= 0 && v >= 0 && u + v <= 1)) continue;
        const pixel = y * width + x;
        const depth = (1 - u - v) * points[a + 2] + u * points[b + 2] + v * points[c + 2];
        if (depth >= depths[pixel]) continue;
        depths[pixel] = depth;
        faces[pixel] = corner / 3;
        shares[2 * pixel] = u;
        shares[2 * pixel + 1] = v;
      }
    }
  }
  return { left, top, width, height, faces, depths, shares };
}

/** Where the surface that was drawn at a pixel lies, among projected `points`. */
export function placeOf(
  { faces, shares }: Coverage,
  indices: Uint32Array,
  points: Float32Array,
  pixel: number,
  axis: number,
): number {
  const [corner, u, v] = [3 * faces[pixel], shares[2 * pixel], shares[2 * pixel + 1]];
  return (
    (1 - u - v) * points[3 * indices[corner] + axis] +
    u * points[3 * indices[corner + 1] + axis] +
    v * points[3 * indices[corner + 2] + axis]
  );
}

/** Adds a gradient by the place of the surface under a pixel to that by the projected points. */
export function placeBack(
  { faces, shares }: Coverage,
  indices: Uint32Array,
  pixel: number,
  byX: number,
  byY: number,
  byPoints: Float32Array,
): void {
  for (let corner = 0; corner < 3; corner++) {
    const share = corner ? shares[2 * pixel + corner - 1] : 1 - shares[2 * pixel] - shares[2 * pixel + 1];
    const point = 3 * indices[3 * faces[pixel] + corner];
    byPoints[point] += share * byX;
    byPoints[point + 1] += share * byY;
  }
}
