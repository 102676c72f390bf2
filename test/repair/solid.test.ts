import { describe, expect, it } from 'vitest';
import { add, clay, cut } from '../../src/geometry/clay.js';
import { gridAround } from '../../src/geometry/grid.js';
import { measureHealth } from '../../src/geometry/health.js';
import { beyond, box, distanceTo, rod, sphere } from '../../src/geometry/shapes.js';
import { denoise } from '../../src/geometry/smoothing.js';
import { solidify } from '../../src/geometry/solidify.js';
import { SurfaceIndex } from '../../src/geometry/surface-index.js';
import { areaVectors, faceCentres, facesWhere, weld } from '../../src/geometry/topology.js';
import { distanceIn } from '../../src/geometry/volume.js';
import { boundsOf } from '../../src/math/bounds.js';
import { seededRandom } from '../../src/math/random.js';
import { DEGREE, median, range } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { flipWinding } from '../../src/model/assemble.js';
import type { Surface } from '../../src/model/mesh.js';
import { findBoards, findFlakes } from '../../src/repair/debris.js';
import { decimate, HEAD_SHARE } from '../../src/repair/decimate.js';
import { freeLegs } from '../../src/repair/limbs/free-legs.js';
import { joinedSlabs } from '../../src/repair/limbs/joins.js';
import { resurface } from '../../src/repair/resurface.js';
import { eulerNumber, meshOf, pointsOf, quad, surfaceOf } from '../support/surfaces.js';

const BALL = sphere([0, 0, 0], 0.3);
const ball = surfaceOf(BALL, 0.015);
const CLOSED = { shells: 1, openEdges: 0, branchingEdges: 0, flippedEdges: 0 };

function solidOf(surface: Surface, cell = 0.012) {
  const index = new SurfaceIndex(surface);
  const volume = solidify(surface, index, gridAround(boundsOf(surface.positions), cell));
  return { volume, surface: () => resurface(volume, surface, index).surface };
}

describe('one closed solid', () => {
  it('is made of a shell with a hole, turned inside out, with another inside it', () => {
    const holed = facesWhere(
      flipWinding(ball.indices),
      (face) => ball.positions[3 * ball.indices[3 * face] + 1] < 0.297,
    );
    const surface = solidOf(meshOf({ ...ball, indices: holed }, surfaceOf(sphere([0, 0, 0], 0.2), 0.03))).surface();
    expect(measureHealth(surface)).toMatchObject(CLOSED);
    expect(eulerNumber(surface)).toBe(2);
    expect(median(pointsOf(surface).map((point) => Math.abs(distanceTo(BALL, point))))).toBeLessThan(0.0005);
  });

  it('keeps cloth that has no thickness, with no holes in it', () => {
    const cape = quad([-0.2, 0.1, -0.2], [0.2, 0.1, -0.22], [0.25, -0.5, -0.5], [-0.2, -0.5, -0.47]);
    const surface = solidOf(meshOf(ball, cape)).surface();
    expect(measureHealth(surface)).toMatchObject(CLOSED);
    expect(eulerNumber(surface)).toBe(2);
    expect(new SurfaceIndex(surface).nearest(cape.positions.slice(6)).distances.every((gap) => gap < 0.012)).toBe(true);
  });

  it('leaves the inside of a deep cup open', () => {
    const cup = clay([add(rod([0, 0, 0], [0, 0.4, 0], 0.12)), cut(rod([0, 0.15, 0], [0, 0.7, 0], 0.08))]);
    expect(distanceIn(solidOf(surfaceOf(cup, 0.015)).volume, [0, 0.15, 0])).toBeGreaterThan(0);
  });
});

it('filters noise out of flat faces, and keeps the edges between them', () => {
  const [shape, random] = [box([0, 0, 0], [0.2, 0.2, 0.2], 0.001), seededRandom(1)];
  const clean = surfaceOf(shape, 0.0105);
  const noisy = { ...clean, positions: clean.positions.map((value) => value + 0.002 * (random() - 0.5)) };
  const tilt = (surface: Surface) =>
    median(
      pointsOf({ positions: areaVectors(surface) }).map((normal) =>
        Math.acos(Math.max(...vec3.normalize(normal).map(Math.abs))),
      ),
    );
  expect(tilt(noisy)).toBeGreaterThan(4 * DEGREE);
  denoise(noisy);
  expect(tilt(noisy)).toBeLessThan(1 * DEGREE);
  const isOnEdge = (point: vec3.Vec3) => point.filter((value) => Math.abs(value) > 0.195).length === 2;
  const edge = range(clean.positions.length / 3).filter((vertex) => isOnEdge(vec3.read(clean.positions, vertex)));
  expect(
    median(edge.map((vertex) => vec3.distance(vec3.read(clean.positions, vertex), vec3.read(noisy.positions, vertex)))),
  ).toBeLessThan(0.002);
});

describe('debris', () => {
  const flakes = range(6).map((at) =>
    quad(
      ...[
        [0, 0],
        [0.01, 0],
        [0.01, 0.01],
        [0, 0.01],
      ].map(([x, y]) => [x + 0.03 * at, y, 0.35]),
    ),
  );
  const button = surfaceOf(sphere([0, 0.3, 0], 0.005), 0.003);

  it('is flakes that float, and no button that touches', () => {
    const { faces, count } = findFlakes(weld(meshOf(ball, button, ...flakes)));
    expect([count, faces.filter(Boolean).length]).toEqual([6, 12]);
    expect(findFlakes(weld(meshOf(ball, button, flakes[0]))).count).toBe(0);
  });

  it.each([
    ['behind', -0.4],
    ['through', 0.1],
  ])('is a board that is one surface with the figure or not: %s it', (_, depth) => {
    const mesh = meshOf(surfaceOf(clay([add(BALL), add(box([0, 0, depth], [0.7, 0.7, 0.012], 0.002))]), 0.015));
    const { faces, count, sealed } = findBoards(mesh);
    expect(count).toBe(1);
    const left = { positions: sealed, indices: facesWhere(mesh.indices, (face) => !faces[face]) };
    expect(
      Math.max(...pointsOf({ positions: faceCentres(left) }).map((point) => distanceTo(BALL, point))),
    ).toBeLessThan(0.03);
    expect(measureHealth(solidOf(left).surface())).toMatchObject(CLOSED);
    expect(distanceIn(solidOf(left).volume, [0, 0, 0])).toBeLessThan(0);
    expect(findBoards(surfaceOf(clay([add(BALL), cut(beyond([0, 0, 0], [0, -1, 0]))]), 0.015)).count).toBe(0);
  });
});

it('keeps the head its share of the triangles', async () => {
  const surface = await decimate(surfaceOf(BALL, 0.008), 2000, 0.24);
  const centres = pointsOf({ positions: faceCentres(surface) });
  expect(centres.length).toBeLessThanOrEqual(2000);
  expect(centres.filter(([, y]) => y > 0.235).length / 2000).toBeCloseTo(HEAD_SHARE, 1);
  expect(measureHealth(surface)).toMatchObject(CLOSED);
});

describe('legs', () => {
  const legOf = (x: number) => ({ hip: [x, 0.9, 0], knee: [x, 0.5, 0], ankle: [x, 0.1, 0] });
  const armOf = (x: number) => ({
    shoulder: [x, 1.4, 0],
    elbow: [2 * x, 1.4, 0],
    wrist: [3 * x, 1.4, 0],
    fingertip: [4 * x, 1.4, 0],
  });
  const joints = { legs: { left: legOf(0.075), right: legOf(-0.075) }, arms: { left: armOf(0.2), right: armOf(-0.2) } };
  const legs = [
    ...[0.075, -0.075].map((x) => add(rod([x, 0.08, 0], [x, 0.9, 0], 0.08))),
    add(sphere([0, 0.95, 0], 0.14)),
  ];
  const afterCut = (strokes: typeof legs) => {
    const { volume, surface } = solidOf(surfaceOf(clay(strokes), 0.012), 0.007);
    freeLegs(volume, joints);
    return { volume, surface: surface() };
  };

  it('that touch are cut apart up to the crotch, with no hole through the body', () => {
    expect(joinedSlabs(surfaceOf(clay(legs), 0.012), joints).get('legs')).toBeGreaterThan(15);
    const { surface } = afterCut(legs);
    expect(joinedSlabs(surface, joints).has('legs')).toBe(false);
    expect([measureHealth(surface).shells, eulerNumber(surface)]).toEqual([1, 2]);
  });

  it('are cut no higher than a hem', () => {
    const { volume } = afterCut([...legs, add(box([0, 0.7, 0], [0.17, 0.22, 0.1], 0.03))]);
    expect([0.3, 0.55].map((y) => distanceIn(volume, [0, y, 0]) < 0)).toEqual([false, true]);
  });
});
