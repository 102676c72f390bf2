import { expect, it } from 'vitest';
import { DEGREE, range } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { assembleMesh, type PartSource } from '../../src/model/assemble.js';

/** A tube round Y, whose first column of vertices is repeated at the end, as at a texture seam. */
function tube(sides: number): PartSource {
  const columns = range(sides + 1).map((side) => (2 * Math.PI * (side % sides)) / sides);
  return {
    name: '',
    positions: Float32Array.from(columns.flatMap((turn) => [0, 1].flatMap((y) => [Math.sin(turn), y, Math.cos(turn)]))),
    indices: Uint32Array.from(range(sides).flatMap((side) => [0, 2, 1, 1, 2, 3].map((corner) => 2 * side + corner))),
    uvs: [Float32Array.from(columns.flatMap((_, side) => [side, 0, side, 1]))],
  };
}

function soup({ positions, indices }: PartSource): PartSource {
  const corners = [...indices].flatMap((vertex) => vec3.read(positions, vertex));
  return { name: '', positions: Float32Array.from(corners), indices: indices.map((_, corner) => corner) };
}

it.each([
  ['smooth across a texture seam', tube(12), 0],
  ['crisp where only the normals can have split it', { ...tube(12), uvs: [] }, 15],
  ['crisp at a sharp seam', tube(4), 45],
  ['smooth on fine unshared triangles', soup(tube(36)), 0],
  ['crisp on coarse unshared triangles', soup(tube(12)), 15],
])('is %s', (_, part, degreesFromSmooth) => {
  const { positions, normals } = assembleMesh([part]);
  expect(positions).toEqual(part.positions);
  expect(vec3.angle(vec3.read(normals, 0), vec3.Z) / DEGREE).toBeCloseTo(degreesFromSmooth, 2);
});
