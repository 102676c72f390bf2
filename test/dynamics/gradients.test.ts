// Every gradient of the geometry's training, against central differences.
import { describe, expect, test } from 'vitest';
import { arapLoss, movesBack, movesOf, offsetsBack, offsetsOf } from '../../src/dynamics/geometry/deformation.js';
import { embedGraph } from '../../src/dynamics/geometry/embedded-graph.js';
import { coarseNet, fineNet, MomentReader } from '../../src/dynamics/geometry/networks.js';
import { TemplatePoser, withOffsets, withOffsetsBack } from '../../src/dynamics/geometry/posing.js';
import { ringsOf } from '../../src/dynamics/geometry/rings.js';
import { cover, project, projectBack, windowRound } from '../../src/dynamics/projection.js';
import { chromaLoss, laplacianLoss, stretchLoss, tintsOf } from '../../src/dynamics/training/detail-losses.js';
import { fitLight, shaded, vertexNormals } from '../../src/dynamics/training/shading.js';
import { pairOutlines, silhouetteLoss } from '../../src/dynamics/training/silhouette.js';
import { normalising } from '../../src/dynamics/window.js';
import { edgeGraph } from '../../src/geometry/topology.js';
import { GraphBuilder } from '../../src/math/graph.js';
import * as mat4 from '../../src/math/mat4.js';
import * as quat from '../../src/math/quat.js';
import { seededRandom } from '../../src/math/random.js';
import { range, sum } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { movedPose } from '../../src/model/clip.js';
import { Skinner } from '../../src/model/skinning.js';
import { CAMERA, filmOf, swaying, TUBE } from './tube.js';

const random = seededRandom(5);
const noise = (length: number, size: number) => Float32Array.from({ length }, () => size * (2 * random() - 1));
const dot = (a, b) => sum(Array.from(a, (value: number, at) => value * b[at]));
const graph = embedGraph(TUBE, 20);
const WINDOW = [0.1, 0.3, 0.6].map(swaying);

/** Along several directions, each of which moves every value in a part of them. */
function expectGradient(
  lossOf: (values: Float32Array) => number,
  values: Float32Array,
  gradient: Float32Array,
  step: number,
  parts = 3,
) {
  expect(gradient.some((slope) => slope !== 0)).toBe(true);
  for (const part of range(parts)) {
    const way = noise(values.length, 1).map((move, at) =>
      Math.floor((parts * at) / gradient.length) === part ? Math.abs(move) * Math.sign(gradient[at] || move) : 0,
    );
    const [ahead, behind] = [step, -step].map((by) => lossOf(values.map((value, at) => value + by * way[at])));
    const [measured, stated] = [(ahead - behind) / (2 * step), dot(gradient, way)];
    expect(Math.abs(measured - stated)).toBeLessThan(0.02 * Math.abs(stated) + 1e-9);
  }
}

describe('the graph network', () => {
  const moment = new MomentReader(TUBE).read(WINDOW);
  const shape = { width: 12, blocks: 2, radius: 2, dense: false, shared: false };

  test.each([
    ['EGNet', () => coarseNet(TUBE, graph, 3, { shape })],
    ['EGNet with a shared filter', () => coarseNet(TUBE, graph, 3, { shape: { ...shape, shared: true } })],
    [
      'DeltaNet, with its dense block',
      () => fineNet(TUBE, 3, { shape: { ...shape, width: 8, blocks: 1, dense: true } }),
    ],
  ])('%s', (_, make) => {
    const surface = make();
    const learnt = surface.backward(surface.forward(moment).fill(0)).length;
    surface.net.weights().set(noise(learnt, 0.2).map((value, at) => value + surface.net.weights()[at]));
    const pull = noise(surface.forward(moment, 1).length, 1);
    const [gradient, weights] = [surface.backward(pull).slice(), surface.net.weights().slice(0, learnt)];
    const lossOf = (values) => {
      surface.net.weights().set(values);
      return dot(surface.forward(moment), pull);
    };
    expectGradient(lossOf, weights, gradient, 2e-4, 24);
  });

  test('shares of a ring fall off in a straight line, and add up to one', () => {
    const chain = new GraphBuilder(6);
    for (const node of range(5)) chain.link(node, node + 1, 1);
    const { starts, neighbours, strengths } = ringsOf(chain.build(), 2);
    expect([...neighbours.subarray(starts[2], starts[3])]).toEqual([2, 1, 3, 0, 4]);
    expect([...strengths.subarray(starts[2], starts[3])].map((share) => Math.round(9 * share))).toEqual([
      3, 2, 2, 1, 1,
    ]);
  });

  test('geometry sees the same window wherever the body is and faces, and a texture only wherever it is', () => {
    const turn = quat.fromAxisAngle(vec3.Y, 2);
    const moved = WINDOW.map((pose) => movedPose(TUBE.skeleton, pose, mat4.compose([3, 0, -2], turn)));
    const surface = coarseNet(TUBE, graph, 3, { shape });
    surface.net.weights().set(noise(surface.net.weights().length, 0.3).map(Math.abs));
    const [here, there] = [WINDOW, moved].map((poses) => surface.forward(new MomentReader(TUBE).read(poses)));
    expect(Math.max(...here.map((value, at) => Math.abs(value / there[at] - 1)))).toBeLessThan(1e-3);
    const { rotation, translation } = mat4.decompose(normalising(TUBE, moved[2], 'texture'));
    expect(quat.angle(rotation, quat.IDENTITY)).toBe(0);
    expect(vec3.length(translation)).toBeGreaterThan(3);
  });
});

describe('deformation', () => {
  const parameters = noise(6 * graph.vertices.length, 0.4);
  const posed = new TemplatePoser(TUBE).pose(WINDOW[2]);

  test('an offset that is turned is the offset skinned by dual quaternions', () => {
    const offsets = noise(TUBE.positions.length, 0.1);
    const skinner = new Skinner(
      { positions: TUBE.positions.map((value, at) => value + offsets[at]) },
      TUBE.skin,
      TUBE.skeleton,
    );
    const [ours, { positions }] = [withOffsets(posed, offsets), skinner.deform(WINDOW[2], 'dual-quaternion')];
    expect(Math.max(...ours.map((value, at) => Math.abs(value - positions[at])))).toBeLessThan(1e-5);
  });

  test('from the nodes to the posed vertices', () => {
    const pull = noise(TUBE.positions.length, 1);
    const gradient = movesBack(parameters, offsetsBack(graph, TUBE.positions, withOffsetsBack(posed, pull)));
    expectGradient(
      (values) => dot(withOffsets(posed, offsetsOf(graph, TUBE.positions, movesOf(values))), pull),
      parameters,
      gradient,
      1e-3,
      40,
    );
  });

  test('ARAP, which a rigid move does not strain', () => {
    const byMoves = new Float32Array(12 * graph.vertices.length);
    const lossOf = (values) => arapLoss(graph, TUBE.positions, movesOf(values), 2, byMoves);
    lossOf(parameters);
    expectGradient(lossOf, parameters, movesBack(parameters, byMoves), 2e-4, 10);
    const turn = quat.fromAxisAngle(vec3.Y, 0.5);
    const rigid = [...graph.vertices].flatMap((vertex) => [
      0,
      0.5,
      0,
      ...vec3.sub(quat.rotate(turn, vec3.read(TUBE.positions, vertex)), vec3.read(TUBE.positions, vertex)),
    ]);
    expect(lossOf(Float32Array.from(rigid))).toBeLessThan(1e-8);
  });

  test('the stretch, which gathering does not strain', () => {
    const gradient = new Float32Array(TUBE.positions.length);
    const lossOf = (values) => stretchLoss(edgeGraph(TUBE), TUBE.positions, values, 3, gradient);
    expect(lossOf(TUBE.positions.map((value) => 0.8 * value))).toBe(0);
    const rumpled = noise(gradient.length, 0.04).map((value, at) => value + TUBE.positions[at]);
    lossOf(rumpled);
    expectGradient(lossOf, rumpled, gradient.slice(), 2e-4);
  });

  test('the Laplacian', () => {
    const [offsets, gradient] = [noise(TUBE.positions.length, 0.1), new Float32Array(TUBE.positions.length)];
    const lossOf = (values) => laplacianLoss(edgeGraph(TUBE), TUBE.rigidity, values, 3, gradient);
    lossOf(offsets);
    expectGradient(lossOf, offsets, gradient.slice(), 1e-3);
  });
});

describe('the renderer', () => {
  const { positions, indices } = TUBE;
  const view = filmOf(
    positions.map((value, at) => (at % 3 === 1 ? value + 0.02 : 1.3 * value)),
    CAMERA,
  );
  const points = project(CAMERA, positions);
  const coverage = cover(points, indices, windowRound(CAMERA, points, 3));
  const white = Float32Array.from(range(27), (at) => Number(at % 9 === 0));
  const pulls = pairOutlines(TUBE, coverage, view);
  const tints = tintsOf(TUBE, vertexNormals(positions, indices), white, coverage, view);
  const losses = {
    silhouette: (own, byPoints) => silhouetteLoss(pulls, coverage, indices, own, 2, byPoints),
    chroma: (own, byPoints) => chromaLoss(tints, coverage, view, indices, own, 2, byPoints),
  };
  const gradientOf = (name: string) => {
    const [byPoints, gradient] = range(2).map(() => new Float32Array(points.length));
    losses[name](points, byPoints);
    projectBack(CAMERA, points, byPoints, gradient);
    return gradient;
  };

  test.each(Object.keys(losses))('the %s loss, through the projection', (name) => {
    expectGradient(
      (values) => losses[name](project(CAMERA, values), new Float32Array(points.length)),
      positions,
      gradientOf(name),
      3e-4,
    );
  });

  test('a wider silhouette draws the surface outwards', () => {
    const outwards = positions.map((value, at) => (at % 3 === 1 ? 0 : value));
    expect(dot(gradientOf('silhouette'), outwards)).toBeLessThan(-1);
  });

  test('a light is found again from the colours that it gave', () => {
    const light = noise(27, 0.2).map((value, at) => value + white[at]);
    const patches = range(3000).map(() => ({
      albedo: [...noise(3, 1).map(Math.abs)],
      normal: vec3.normalize([...noise(3, 1)]),
    }));
    const found = fitLight(patches.map((patch) => ({ ...patch, color: shaded(patch, light) })));
    expect(Math.max(...found.map((value, at) => Math.abs(value - light[at])))).toBeLessThan(0.01);
  });
});
