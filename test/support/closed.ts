import * as vec3 from '../../src/math/vec3.js';
import type { Surface } from '../../src/model/mesh.js';

/** How many edges lack a partner that runs the other way: none, on a closed surface with consistent winding. */
export function openEdges({ indices }: Surface): number {
  const balance = new Map<number, number>();
  indices.forEach((from, corner) => {
    const to = indices[corner % 3 === 2 ? corner - 2 : corner + 1];
    const key = Math.min(from, to) * 2 ** 26 + Math.max(from, to);
    balance.set(key, (balance.get(key) ?? 0) + Math.sign(to - from));
  });
  return [...balance.values()].filter((count) => count !== 0).length;
}

/** How many times a surface wraps a point: 1 inside a shell that faces outwards, 0 outside. */
export function windingNumber({ positions, indices }: Surface, point: vec3.Vec3): number {
  let total = 0;
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => vec3.direction(point, vec3.read(positions, indices[at + corner])));
    total += Math.atan2(vec3.dot(a, vec3.cross(b, c)), 1 + vec3.dot(a, b) + vec3.dot(b, c) + vec3.dot(c, a));
  }
  return total / (2 * Math.PI);
}
