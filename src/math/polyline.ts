import { clamp, minBy, range } from './scalar.js';
import type { Vec3 } from './vec3.js';
import * as vec3 from './vec3.js';

/** Two or more points joined in order. A place on it is named by its arc: the length of line before it. */
export type Polyline = readonly Vec3[];

export function lengthOf(line: Polyline): number {
  return line.reduce((total, point, index) => (index ? total + vec3.distance(line[index - 1], point) : 0), 0);
}

/** The point at an arc, held at the ends. */
export function pointAt(line: Polyline, arc: number): Vec3 {
  let left = Math.max(0, arc);
  for (let index = 1; index < line.length; index++) {
    const span = vec3.distance(line[index - 1], line[index]);
    if (left < span) return vec3.lerp(line[index - 1], line[index], left / span);
    left -= span;
  }
  return line[line.length - 1];
}

/** The arc at which the line passes nearest to a point. */
export function arcNearest(line: Polyline, point: Vec3): number {
  const closest = (index: number): Vec3 => vec3.closestOnSegment(point, line[index], line[index + 1]);
  const segment = minBy(range(line.length - 1), (index) => vec3.distance(point, closest(index))) ?? 0;
  return lengthOf([...line.slice(0, segment + 1), closest(segment)]);
}

/** Evenly spaced points, about `spacing` apart, between two arcs. */
export function resample(line: Polyline, spacing: number, from = 0, to: number = lengthOf(line)): Vec3[] {
  const spans = Math.max(1, Math.round((to - from) / spacing));
  return range(spans + 1).map((index) => pointAt(line, from + ((to - from) * index) / spans));
}

/** Averages each point with up to `reach` neighbours on each side. The ends stay. */
export function smooth(line: Polyline, reach: number): Vec3[] {
  return line.map((_, index) => {
    const side = Math.min(reach, index, line.length - 1 - index);
    return vec3.average(line.slice(index - side, index + side + 1));
  });
}

/** The unit direction of the line at a point of it, measured over `reach` points on each side. */
export function tangentAt(line: Polyline, index: number, reach: number): Vec3 {
  const at = (step: number): Vec3 => line[clamp(index + step, 0, line.length - 1)];
  return vec3.direction(at(-reach), at(reach));
}

/** The least-squares straight line through evenly spaced points, directed from the first towards the last. */
export function fitLine(points: Polyline): { centre: Vec3; direction: Vec3 } {
  const middle = (points.length - 1) / 2;
  const slope = points.reduce((total, point, index) => vec3.addScaled(total, point, index - middle), vec3.ZERO);
  return { centre: vec3.average(points), direction: vec3.normalize(slope) };
}
