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

/** A copy of the `index`th matrix of a packed array. A view would cost more to make, and to read beside plain arrays. */
export function read(array: Float32Array, index: number): Mat4 {
  const at = 16 * index;
  // biome-ignore format: a column to a line
  return [
    array[at], array[at + 1], array[at + 2], array[at + 3],
    array[at + 4], array[at + 5], array[at + 6], array[at + 7],
    array[at + 8], array[at + 9], array[at + 10], array[at + 11],
    array[at + 12], array[at + 13], array[at + 14], array[at + 15],
  ];
}

export function write(array: Float32Array, index: number, m: Mat4): void {
  for (let entry = 0; entry < 16; entry++) array[16 * index + entry] = m[entry];
}

export function fromColumns(x: Vec3, y: Vec3, z: Vec3, origin: Vec3): Mat4 {
  return [x[0], x[1], x[2], 0, y[0], y[1], y[2], 0, z[0], z[1], z[2], 0, origin[0], origin[1], origin[2], 1];
}

/** Columns 0 to 2 are the transformed axes, and column 3 the origin. */
export function column(m: Mat4, index: number): Vec3 {
  return [m[4 * index], m[4 * index + 1], m[4 * index + 2]];
}

/** Scales, then turns, then moves. */
export function compose(translation: Vec3, rotation: Quat = quat.IDENTITY, scale: Vec3 = [1, 1, 1]): Mat4 {
  const x = rotation[0];
  const y = rotation[1];
  const z = rotation[2];
  const w = rotation[3];
  // biome-ignore format: a column to a line
  return [
    (1 - 2 * (y * y + z * z)) * scale[0], 2 * (x * y + z * w) * scale[0], 2 * (x * z - y * w) * scale[0], 0,
    2 * (x * y - z * w) * scale[1], (1 - 2 * (x * x + z * z)) * scale[1], 2 * (y * z + x * w) * scale[1], 0,
    2 * (x * z + y * w) * scale[2], 2 * (y * z - x * w) * scale[2], (1 - 2 * (x * x + y * y)) * scale[2], 0,
    translation[0], translation[1], translation[2], 1,
  ];
}

/** The inverse of `compose`. A mirror comes back as a negative X scale; shear is lost. */
export function decompose(m: Mat4): Transform {
  const x = column(m, 0);
  const y = column(m, 1);
  const z = column(m, 2);
  const mirror = determinant(m) < 0 ? -1 : 1;
  const scale: Vec3 = [mirror * vec3.length(x), vec3.length(y), vec3.length(z)];
  const rotation = quat.fromBasis(
    vec3.scale(x, 1 / (scale[0] || 1)),
    vec3.scale(y, 1 / (scale[1] || 1)),
    vec3.scale(z, 1 / (scale[2] || 1)),
  );
  return { translation: column(m, 3), rotation, scale };
}

export function determinant(m: Mat4): number {
  return m[0] * (m[5] * m[10] - m[6] * m[9]) + m[1] * (m[6] * m[8] - m[4] * m[10]) + m[2] * (m[4] * m[9] - m[5] * m[8]);
}

export function transformVector(m: Mat4, v: Vec3): Vec3 {
  return [
    m[0] * v[0] + m[4] * v[1] + m[8] * v[2],
    m[1] * v[0] + m[5] * v[1] + m[9] * v[2],
    m[2] * v[0] + m[6] * v[1] + m[10] * v[2],
  ];
}

export function transformPoint(m: Mat4, point: Vec3): Vec3 {
  return vec3.add(transformVector(m, point), column(m, 3));
}

/** The transform that applies `b` first and then `a`. */
export function multiply(a: Mat4, b: Mat4): Mat4 {
  // biome-ignore format: a column to a paragraph
  return [
    a[0] * b[0] + a[4] * b[1] + a[8] * b[2],
    a[1] * b[0] + a[5] * b[1] + a[9] * b[2],
    a[2] * b[0] + a[6] * b[1] + a[10] * b[2],
    0,

    a[0] * b[4] + a[4] * b[5] + a[8] * b[6],
    a[1] * b[4] + a[5] * b[5] + a[9] * b[6],
    a[2] * b[4] + a[6] * b[5] + a[10] * b[6],
    0,

    a[0] * b[8] + a[4] * b[9] + a[8] * b[10],
    a[1] * b[8] + a[5] * b[9] + a[9] * b[10],
    a[2] * b[8] + a[6] * b[9] + a[10] * b[10],
    0,

    a[0] * b[12] + a[4] * b[13] + a[8] * b[14] + a[12],
    a[1] * b[12] + a[5] * b[13] + a[9] * b[14] + a[13],
    a[2] * b[12] + a[6] * b[13] + a[10] * b[14] + a[14],
    1,
  ];
}

/** The transform for normals: the inverse transpose, without translation. */
export function normalMatrix(m: Mat4): Mat4 {
  const x = column(m, 0);
  const y = column(m, 1);
  const z = column(m, 2);
  const factor = 1 / (determinant(m) || 1);
  return fromColumns(
    vec3.scale(vec3.cross(y, z), factor),
    vec3.scale(vec3.cross(z, x), factor),
    vec3.scale(vec3.cross(x, y), factor),
    vec3.ZERO,
  );
}

export function invert(m: Mat4): Mat4 {
  const n = normalMatrix(m);
  const x: Vec3 = [n[0], n[4], n[8]];
  const y: Vec3 = [n[1], n[5], n[9]];
  const z: Vec3 = [n[2], n[6], n[10]];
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
