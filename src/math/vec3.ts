import { median as medianOf } from './scalar.js';

/** Three-component vectors as plain tuples. Every function returns a new value; hot loops use flat arrays instead. */
export type Vec3 = readonly [number, number, number];

export const ZERO: Vec3 = [0, 0, 0];
export const X: Vec3 = [1, 0, 0];
export const Y: Vec3 = [0, 1, 0];
export const Z: Vec3 = [0, 0, 1];

/** The `index`th vector of a packed xyz array. */
export function read(array: ArrayLike<number>, index: number): Vec3 {
  return [array[3 * index], array[3 * index + 1], array[3 * index + 2]];
}

export function write(array: Float32Array | Float64Array, index: number, v: Vec3): void {
  array[3 * index] = v[0];
  array[3 * index + 1] = v[1];
  array[3 * index + 2] = v[2];
}

export function add(a: Vec3, b: Vec3): Vec3 {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

export function sub(a: Vec3, b: Vec3): Vec3 {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

export function scale(v: Vec3, factor: number): Vec3 {
  return [v[0] * factor, v[1] * factor, v[2] * factor];
}

/** `a + b * factor`. */
export function addScaled(a: Vec3, b: Vec3, factor: number): Vec3 {
  return [a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor];
}

export function dot(a: Vec3, b: Vec3): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function length(v: Vec3): number {
  return Math.sqrt(dot(v, v));
}

export function distance(a: Vec3, b: Vec3): number {
  return length(sub(a, b));
}

/** The unit vector along `v`; zero stays zero. */
export function normalize(v: Vec3): Vec3 {
  return scale(v, 1 / (length(v) || 1));
}

/** The unit vector that points from one point to another. */
export function direction(from: Vec3, to: Vec3): Vec3 {
  return normalize(sub(to, from));
}

export function lerp(a: Vec3, b: Vec3, share: number): Vec3 {
  return addScaled(a, sub(b, a), share);
}

export function average(points: readonly Vec3[]): Vec3 {
  return scale(points.reduce(add, ZERO), 1 / points.length);
}

/** The median of each axis, which a few wild vectors do not move. */
export function median(vectors: readonly Vec3[]): Vec3 {
  const along = (axis: number): number => medianOf(vectors.map((vector) => vector[axis]));
  return [along(0), along(1), along(2)];
}

/** Without its height. */
export function level([x, , z]: Vec3): Vec3 {
  return [x, 0, z];
}

/** Turned about Y: a positive angle takes +Z towards +X. */
export function yawed([x, y, z]: Vec3, radians: number): Vec3 {
  const [sin, cos] = [Math.sin(radians), Math.cos(radians)];
  return [x * cos + z * sin, y, z * cos - x * sin];
}

/** `v` without its part along the unit vector `axis`. */
export function reject(v: Vec3, axis: Vec3): Vec3 {
  return addScaled(v, axis, -dot(v, axis));
}

/** The angle between two vectors, in radians from 0 to π. */
export function angle(a: Vec3, b: Vec3): number {
  return Math.atan2(length(cross(a, b)), dot(a, b));
}

/** The shortest turn from one direction to another, as `quat.fromVector` takes it. Opposite directions give zero. */
export function swing(from: Vec3, to: Vec3): Vec3 {
  return scale(normalize(cross(from, to)), angle(from, to));
}

/** Some unit vector at right angles to `v`. */
export function perpendicular(v: Vec3): Vec3 {
  return normalize(cross(v, Math.abs(v[0]) < 0.7 * length(v) ? X : Y));
}

/** The point of the segment from `a` to `b` that is nearest to `point`. */
export function closestOnSegment(point: Vec3, a: Vec3, b: Vec3): Vec3 {
  const along = sub(b, a);
  const share = dot(sub(point, a), along) / (dot(along, along) || 1);
  return addScaled(a, along, Math.min(1, Math.max(0, share)));
}

/** `v`, shortened if it is longer than `most`. */
export function capped(v: Vec3, most: number): Vec3 {
  return length(v) > most ? scale(v, most / length(v)) : v;
}
