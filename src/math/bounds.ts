import type { Vec3 } from './vec3.js';

export interface Bounds {
  min: Vec3;
  max: Vec3;
}

/** The box round packed xyz points. */
export function boundsOf(points: ArrayLike<number>): Bounds {
  // Plain variables, because this runs on every frame of a clip.
  let minX = Infinity;
  let minY = Infinity;
  let minZ = Infinity;
  let maxX = -Infinity;
  let maxY = -Infinity;
  let maxZ = -Infinity;
  for (let at = 0; at < points.length; at += 3) {
    if (points[at] < minX) minX = points[at];
    if (points[at] > maxX) maxX = points[at];
    if (points[at + 1] < minY) minY = points[at + 1];
    if (points[at + 1] > maxY) maxY = points[at + 1];
    if (points[at + 2] < minZ) minZ = points[at + 2];
    if (points[at + 2] > maxZ) maxZ = points[at + 2];
  }
  return { min: [minX, minY, minZ], max: [maxX, maxY, maxZ] };
}

/** The least and the greatest dot product of packed xyz points with a direction. */
export function spanAlong(points: Float32Array, direction: Vec3): [number, number] {
  // Made before the loop, so that V8 keeps that compiled: see docs/architecture.md.
  const span: [number, number] = [Infinity, -Infinity];
  const [x, y, z] = direction;
  for (let at = 0; at < points.length; at += 3) {
    const reach = x * points[at] + y * points[at + 1] + z * points[at + 2];
    if (reach < span[0]) span[0] = reach;
    if (reach > span[1]) span[1] = reach;
  }
  return span;
}

/** Where in packed xyz points each of those starts whose Y is at most `height`. */
export function placesUnder(points: Float32Array, height: number): number[] {
  const places: number[] = [];
  for (let at = 0; at < points.length; at += 3) if (points[at + 1] <= height) places.push(at);
  return places;
}

export function extentOf({ min, max }: Bounds): Vec3 {
  return [max[0] - min[0], max[1] - min[1], max[2] - min[2]];
}
