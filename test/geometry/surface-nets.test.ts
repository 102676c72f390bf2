import { expect, it } from 'vitest';
import { surfaceNets } from '../../src/geometry/surface-nets.js';
import { range } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { openEdges, windingNumber } from '../support/closed.js';

const BOUNDS = { min: [-1, -1, -1], max: [1, 1, 1] } as const;
const ball = { distance: (x: number, y: number, z: number) => Math.hypot(x, y, z) - 1 };

it('gives a closed sphere that faces outwards, with its vertices on the surface', () => {
  const surface = surfaceNets(ball, BOUNDS, 0.2);
  expect(openEdges(surface)).toBe(0);
  expect(windingNumber(surface, vec3.ZERO)).toBeCloseTo(1, 6);
  for (const vertex of range(surface.positions.length / 3)) {
    const point = vec3.read(surface.positions, vertex);
    expect(vec3.length(point)).toBeCloseTo(1, 4);
    expect(vec3.dot(point, vec3.read(surface.normals, vertex))).toBeCloseTo(1, 4);
  }
});

it('keeps the hole of a ring', () => {
  const ring = { distance: (x: number, y: number, z: number) => Math.hypot(Math.hypot(x, z) - 0.7, y) - 0.25 };
  const { positions, indices } = surfaceNets(ring, BOUNDS, 0.06);
  // Euler's formula for a closed surface with one handle: twice as many triangles as vertices.
  expect(indices.length).toBe(2 * positions.length);
});

it('samples by area, not by volume', () => {
  const [coarse, fine] = [0.08, 0.02].map((cell) => {
    let samples = 0;
    const distance = (x: number, y: number, z: number) => {
      samples++;
      return ball.distance(x, y, z);
    };
    surfaceNets({ distance }, BOUNDS, cell);
    return samples;
  });
  expect(fine / coarse).toBeLessThan(20);
});
