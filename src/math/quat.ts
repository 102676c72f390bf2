import type { Vec3 } from './vec3.js';
import * as vec3 from './vec3.js';

/** A rotation as a unit quaternion, in glTF's order: x, y, z, w. */
export type Quat = readonly [number, number, number, number];

export const IDENTITY: Quat = [0, 0, 0, 1];

export function read(array: ArrayLike<number>, index: number): Quat {
  return [array[4 * index], array[4 * index + 1], array[4 * index + 2], array[4 * index + 3]];
}

export function write(array: Float32Array | Float64Array, index: number, q: Quat): void {
  for (let at = 0; at < 4; at++) array[4 * index + at] = q[at];
}

export function dot(a: Quat, b: Quat): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

export function normalize(q: Quat): Quat {
  const size = Math.sqrt(dot(q, q));
  return size > 0 ? [q[0] / size, q[1] / size, q[2] / size, q[3] / size] : IDENTITY;
}

/** The rotation that applies `b` first and then `a`. */
export function multiply(a: Quat, b: Quat): Quat {
  return [
    a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1],
    a[3] * b[1] - a[0] * b[2] + a[1] * b[3] + a[2] * b[0],
    a[3] * b[2] + a[0] * b[1] - a[1] * b[0] + a[2] * b[3],
    a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2],
  ];
}

/** The product of several rotations; the last is applied first. */
export function product(...rotations: Quat[]): Quat {
  return rotations.reduce(multiply, IDENTITY);
}

export function invert(q: Quat): Quat {
  return [-q[0], -q[1], -q[2], q[3]];
}

/** A right-handed turn of `radians` about the unit vector `axis`. */
export function fromAxisAngle(axis: Vec3, radians: number): Quat {
  const sine = Math.sin(radians / 2);
  return [axis[0] * sine, axis[1] * sine, axis[2] * sine, Math.cos(radians / 2)];
}

/** The shortest turn that takes one direction to another; for opposite directions, any half turn that does. */
export function between(from: Vec3, to: Vec3): Quat {
  const [a, b] = [vec3.normalize(from), vec3.normalize(to)];
  const w = 1 + vec3.dot(a, b);
  if (w < 1e-10) return fromAxisAngle(vec3.perpendicular(a), Math.PI);
  return normalize([...vec3.cross(a, b), w]);
}

/** The rotation that takes the X, Y and Z axes to a right-handed orthonormal basis. */
export function fromBasis(x: Vec3, y: Vec3, z: Vec3): Quat {
  // Each branch divides by the largest component, which keeps half turns exact (Shepperd 1978).
  const trace = x[0] + y[1] + z[2];
  if (trace > 0) return normalize([y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + trace]);
  if (x[0] >= y[1] && x[0] >= z[2]) return normalize([1 + 2 * x[0] - trace, y[0] + x[1], z[0] + x[2], y[2] - z[1]]);
  if (y[1] >= z[2]) return normalize([y[0] + x[1], 1 + 2 * y[1] - trace, z[1] + y[2], z[0] - x[2]]);
  return normalize([z[0] + x[2], z[1] + y[2], 1 + 2 * z[2] - trace, x[1] - y[0]]);
}

/** The rotation that points +Y along `aim`, with +Z as near to `front` as that allows. */
export function aiming(aim: Vec3, front: Vec3): Quat {
  const y = vec3.normalize(aim);
  const across = vec3.cross(y, front);
  const x = vec3.length(across) > 1e-9 ? vec3.normalize(across) : vec3.perpendicular(y);
  return fromBasis(x, y, vec3.cross(x, y));
}

export function rotate(q: Quat, v: Vec3): Vec3 {
  // Twice the axis across `v`.
  const x = (q[1] * v[2] - q[2] * v[1]) * 2;
  const y = (q[2] * v[0] - q[0] * v[2]) * 2;
  const z = (q[0] * v[1] - q[1] * v[0]) * 2;
  return [
    v[0] + x * q[3] + (q[1] * z - q[2] * y),
    v[1] + y * q[3] + (q[2] * x - q[0] * z),
    v[2] + z * q[3] + (q[0] * y - q[1] * x),
  ];
}

/** Turns from `a` to `b` at constant speed, the short way round. */
export function slerp(a: Quat, b: Quat, share: number): Quat {
  const cosine = dot(a, b);
  const arc = Math.acos(Math.min(1, Math.abs(cosine)));
  const from = arc < 1e-5 ? 1 - share : Math.sin((1 - share) * arc);
  const to = (arc < 1e-5 ? share : Math.sin(share * arc)) * (cosine < 0 ? -1 : 1);
  return normalize([
    from * a[0] + to * b[0],
    from * a[1] + to * b[1],
    from * a[2] + to * b[2],
    from * a[3] + to * b[3],
  ]);
}

/** The signed part of a rotation that turns about the unit vector `axis`, in radians from -π to π. */
export function twistAngle(q: Quat, axis: Vec3): number {
  const sign = q[3] < 0 ? -1 : 1;
  return 2 * Math.atan2(sign * vec3.dot([q[0], q[1], q[2]], axis), sign * q[3]);
}

/** The angle of the shortest turn from one rotation to another, in radians. */
export function angle(a: Quat, b: Quat): number {
  const [x, y, z, w] = multiply(invert(a), b);
  return 2 * Math.atan2(Math.sqrt(x * x + y * y + z * z), Math.abs(w));
}

/** A turn about a vector by as many radians as it is long. */
export function fromVector(vector: Vec3): Quat {
  return fromAxisAngle(vec3.normalize(vector), vec3.length(vector));
}

/** The inverse of `fromVector`, the short way round. */
export function toVector([x, y, z, w]: Quat): Vec3 {
  const radians = 2 * Math.atan2(vec3.length([x, y, z]), Math.abs(w));
  return vec3.scale(vec3.normalize([x, y, z]), w < 0 ? -radians : radians);
}

/** `q`, cut short if it turns by more than `most` radians. */
export function capped(q: Quat, most: number): Quat {
  return slerp(IDENTITY, q, Math.min(1, most / angle(IDENTITY, q)));
}

/** The middle of rotations that lie within a quarter turn or so of each other. */
export function average(rotations: readonly Quat[]): Quat {
  const total: [number, number, number, number] = [0, 0, 0, 0];
  for (const q of rotations) {
    const sign = dot(q, total) < 0 ? -1 : 1;
    for (let at = 0; at < 4; at++) total[at] += sign * q[at];
  }
  return normalize(total);
}

/** The rotation at a share of the way along evenly spaced ones. */
export function along(rotations: readonly Quat[], share: number): Quat {
  const place = share * (rotations.length - 1);
  return slerp(rotations[Math.floor(place)], rotations[Math.ceil(place)], place % 1);
}
