import type { Quat } from './quat.js';
import * as quat from './quat.js';
import type { Vec3 } from './vec3.js';
import * as vec3 from './vec3.js';

/** An affine transform as 16 numbers, column by column, as in glTF. */
export type Mat4 = ArrayLike<number>;

export interface Transform {
  translation: Vec3;
  rotation: Quat;
  scale: Vec3;
}

export const IDENTITY: Mat4 = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** A view of the `index`th matrix of a packed array. */
export function read(array: Float32Array, index: number): Mat4 {
  return array.subarray(16 * index, 16 * index + 16);
}

export function fromColumns(x: Vec3, y: Vec3, z: Vec3, origin: Vec3): Mat4 {
  return [x[0], x[1], x[2], 0, y[0], y[1], y[2], 0, z[0], z[1], z[2], 0, origin[0], origin[1], origin[2], 1];
}

/** Columns 0 to 2 are the transformed axes, and column 3 the origin. */
export function column(m: Mat4, index: number): Vec3 {
  return [m[4 * index], m[4 * index + 1], m[4 * index + 2]];
}

/** Scales, then turns, then moves. */
export function compose(translation: Vec3, [x, y, z, w]: Quat = quat.IDENTITY, scale: Vec3 = [1, 1, 1]): Mat4 {
  return fromColumns(
    vec3.scale([1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)], scale[0]),
    vec3.scale([2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)], scale[1]),
    vec3.scale([2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)], scale[2]),
    translation,
  );
}

/** The inverse of `compose`. A mirror comes back as a negative X scale; shear is lost. */
export function decompose(m: Mat4): Transform {
  const axes = [column(m, 0), column(m, 1), column(m, 2)];
  const mirror = determinant(m) < 0 ? -1 : 1;
  const scale: Vec3 = [mirror * vec3.length(axes[0]), vec3.length(axes[1]), vec3.length(axes[2])];
  const [x, y, z] = axes.map((axis, k) => vec3.scale(axis, 1 / (scale[k] || 1)));
  return { translation: column(m, 3), rotation: quat.fromBasis(x, y, z), scale };
}

export function determinant(m: Mat4): number {
  return vec3.dot(column(m, 0), vec3.cross(column(m, 1), column(m, 2)));
}

export function transformVector(m: Mat4, [x, y, z]: Vec3): Vec3 {
  return [m[0] * x + m[4] * y + m[8] * z, m[1] * x + m[5] * y + m[9] * z, m[2] * x + m[6] * y + m[10] * z];
}

export function transformPoint(m: Mat4, point: Vec3): Vec3 {
  return vec3.add(transformVector(m, point), column(m, 3));
}

/** The transform that applies `b` first and then `a`. */
export function multiply(a: Mat4, b: Mat4): Mat4 {
  const product = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1];
  for (let first = 0; first < 16; first += 4) {
    for (let row = 0; row < 3; row++)
      product[first + row] = a[row] * b[first] + a[4 + row] * b[first + 1] + a[8 + row] * b[first + 2];
  }
  for (let row = 12; row < 15; row++) product[row] += a[row];
  return product;
}

/** The transform for normals: the inverse transpose, without translation. */
export function normalMatrix(m: Mat4): Mat4 {
  const [x, y, z] = [column(m, 0), column(m, 1), column(m, 2)];
  const factor = 1 / (determinant(m) || 1);
  const [a, b, c] = [vec3.cross(y, z), vec3.cross(z, x), vec3.cross(x, y)].map((v) => vec3.scale(v, factor));
  return fromColumns(a, b, c, vec3.ZERO);
}

export function invert(m: Mat4): Mat4 {
  const n = normalMatrix(m);
  const [x, y, z] = [0, 1, 2].map((row): Vec3 => [n[row], n[4 + row], n[8 + row]]);
  const origin = transformVector(fromColumns(x, y, z, vec3.ZERO), column(m, 3));
  return fromColumns(x, y, z, vec3.scale(origin, -1));
}

/** Transforms packed xyz values into a new array. Pass `w = 0` for offsets and directions. */
export function transformAll(m: Mat4, points: Float32Array, w = 1): Float32Array {
  const out = new Float32Array(points.length);
  // One kind of array, whatever the matrix came as, keeps this loop fast.
  const n = Float64Array.from(m);
  for (let at = 0; at < points.length; at += 3) {
    const x = points[at];
    const y = points[at + 1];
    const z = points[at + 2];
    out[at] = n[0] * x + n[4] * y + n[8] * z + n[12] * w;
    out[at + 1] = n[1] * x + n[5] * y + n[9] * z + n[13] * w;
    out[at + 2] = n[2] * x + n[6] * y + n[10] * z + n[14] * w;
  }
  return out;
}
