import { Ray, Triangle, Vector3 } from 'three';
import { expect, it } from 'vitest';
import { SurfaceIndex, valuesAt } from '../../src/geometry/surface-index.js';
import { seededRandom } from '../../src/math/random.js';
import { range } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { NO_FACE } from '../../src/model/mesh.js';
import { normalizeAll } from '../../src/model/normals.js';

const random = seededRandom(3);
const cloud = (count: number) => new Float32Array(3 * count).map(() => 2 * random() - 1);
const centres = cloud(301);
const positions = cloud(903).map((value, at) => centres[3 * Math.floor(at / 9) + (at % 3)] + 0.2 * value);
const surface = { positions, indices: Uint32Array.from(range(903)) };
const vectorAt = (array: Float32Array, at: number) => new Vector3().fromArray(array, 3 * at);
const triangles = range(301).map((face) => new Triangle(...range(3).map((at) => vectorAt(positions, 3 * face + at))));

it('finds the nearest point that a search of every triangle does', () => {
  const points = cloud(200);
  const hits = new SurfaceIndex(surface).nearest(points);
  const found = valuesAt(hits, surface.indices, positions);
  for (const at of range(200)) {
    const point = vectorAt(points, at);
    const least = Math.min(
      ...triangles.map((each) => each.closestPointToPoint(point, new Vector3()).distanceTo(point)),
    );
    expect(hits.distances[at]).toBeCloseTo(least, 5);
    expect(vec3.distance(vec3.read(found, at), vec3.read(points, at))).toBeCloseTo(least, 5);
  }
});

it('meets the first triangle that a search of every one does, within its reach', () => {
  const [origins, directions] = [cloud(200), normalizeAll(cloud(200))];
  directions.set([0, 0, -1, 1, 0, 0]);
  const { distances, faces } = new SurfaceIndex(surface).cast(origins, directions, 0.8);
  for (const at of range(200)) {
    const ray = new Ray(vectorAt(origins, at), vectorAt(directions, at));
    const reaches = triangles.map(
      ({ a, b, c }) => ray.intersectTriangle(a, b, c, false, new Vector3())?.distanceTo(ray.origin) ?? 9,
    );
    const least = Math.min(...reaches);
    expect([distances[at], faces[at]]).toEqual(
      least < 0.8 ? [expect.closeTo(least, 4), reaches.indexOf(least)] : [Infinity, NO_FACE],
    );
  }
  expect(faces.filter((face) => face !== NO_FACE).length).toBeGreaterThan(30);
});

it('takes faces with no area, all at one place', () => {
  const index = new SurfaceIndex({
    positions: Float32Array.of(1, 0, 0, 2, 0, 0),
    indices: new Uint32Array(3000).map((_, at) => +(at % 3 === 2)),
  });
  expect(index.nearest(Float32Array.of(1.5, 2, 0)).distances[0]).toBeCloseTo(2);
});
