import { expect, test } from 'vitest';
import { cover, project } from '../../../src/dynamics/projection.js';
import { Cloth } from '../../../src/dynamics/studio/cloth.js';
import { fabricOf } from '../../../src/dynamics/studio/fabric.js';
import { FILM_PRESETS, filmCapture } from '../../../src/dynamics/studio/film.js';
import { lightSurface, shadeVertices } from '../../../src/dynamics/studio/lighting.js';
import { endsOf, obstaclesOf } from '../../../src/dynamics/studio/obstacles.js';
import { perform } from '../../../src/dynamics/studio/performance.js';
import { takesOf } from '../../../src/dynamics/studio/routine.js';
import { SurfaceIndex } from '../../../src/geometry/surface-index.js';
import * as mat4 from '../../../src/math/mat4.js';
import * as quat from '../../../src/math/quat.js';
import { mean, range } from '../../../src/math/scalar.js';
import * as vec3 from '../../../src/math/vec3.js';
import { movedPose } from '../../../src/model/clip.js';
import { withTriangles } from '../../../src/model/edit.js';
import { NO_FACE, pickValues } from '../../../src/model/mesh.js';
import { Poser } from '../../../src/model/poser.js';
import { inverseBindMatrices, jointPosition, worldMatrices } from '../../../src/model/skeleton.js';
import { pickWeights } from '../../../src/model/skin.js';
import { Skinner } from '../../../src/model/skinning.js';
import { nodeCodecs as codecs } from '../../../src/node/codecs.js';
import { gapTo } from '../../../src/rig/springs/colliders.js';
import { tinyCapture, tinyDancer } from './fixtures.js';

const capture = await tinyCapture();
const { template, rate } = capture;
const { skeleton } = template;
const { body } = tinyDancer();
const HEIGHT = 1.68;
const cloth = new Cloth(template, body);
const loose = range(template.rigidity.length).filter((vertex) => template.rigidity[vertex] < 1);
const hem = loose.filter((vertex) => template.positions[3 * vertex + 1] < 0.4);
const hemRadius = (positions) =>
  mean(hem.map((vertex) => Math.hypot(positions[3 * vertex], positions[3 * vertex + 2])));
const hemMiddle = (positions) => vec3.average(hem.map((vertex) => vec3.read(positions, vertex)));
const pelvisIn = (pose) => jointPosition(worldMatrices(skeleton, pose), template.pelvis);
const still = { name: 'still', duration: 1, loop: true, tracks: [], morphTracks: [] };

/** The rest pose, carried by a function of the time. */
function carried(seconds, moveAt) {
  return range(Math.round(seconds * rate)).map((frame) => movedPose(skeleton, skeleton.rest, moveAt(frame / rate)));
}

test('cloth hangs as it is modelled, and flares more the faster it spins', () => {
  const radii = [0, 3, 7].map((speed) => {
    const poses = carried(1.6, (time) => mat4.compose(vec3.ZERO, quat.fromAxisAngle(vec3.Y, speed * time)));
    return hemRadius(cloth.simulate(poses, rate).at(-1)) / hemRadius(template.positions);
  });
  expect(radii[0]).toBeGreaterThan(0.88);
  expect(radii[0]).toBeLessThan(1.02);
  expect(radii[1]).toBeGreaterThan(radii[0] + 0.1);
  expect(radii[2]).toBeGreaterThan(1.6);
});

test('the hem trails a start, lags a turn and lifts in a fall', () => {
  const [hanging] = cloth.simulate([skeleton.rest], rate);
  const after = (moveAt) => {
    const poses = carried(0.3, moveAt);
    return mat4.transformAll(mat4.invert(moveAt((poses.length - 1) / rate)), cloth.simulate(poses, rate).at(-1));
  };
  expect(hemMiddle(after((time) => mat4.compose([0, 0, 2 * time ** 2])))[2]).toBeLessThan(hemMiddle(hanging)[2] - 0.03);
  const turned = after((time) => mat4.compose(vec3.ZERO, quat.fromAxisAngle(vec3.Y, 10 * time ** 2)));
  expect(mean(hem.map((vertex) => vec3.cross(vec3.read(hanging, vertex), vec3.read(turned, vertex))[1]))).toBeLessThan(
    -0.01,
  );
  const drop = (time) => mat4.compose([0, 2 - 4.9 * time ** 2, 0]);
  const fallen = mat4.transformAll(mat4.invert(drop(8 / rate)), cloth.simulate(carried(9 / rate, drop), rate).at(-1));
  expect(hemMiddle(fallen)[1]).toBeGreaterThan(hemMiddle(hanging)[1] + 0.03);
});

test('in a deep squat the cloth lies on the thighs and the floor, and in neither', () => {
  const poser = new Poser(skeleton, body);
  const leg = (x) => ({ target: [x, 0.08, 0.25], pole: [0, 1, 1] });
  const pose = poser.pose({ hips: [0, 0.3, 0], legs: { left: leg(0.15), right: leg(-0.15) } });
  const [positions] = cloth.simulate([pose], rate);
  const lowest = Math.min(...loose.map((vertex) => positions[3 * vertex + 1]));
  expect(lowest).toBeGreaterThan(0);
  expect(lowest).toBeLessThan(0.01);
  const [worlds, binds] = [worldMatrices(skeleton, pose), inverseBindMatrices(skeleton)];
  const legs = obstaclesOf(template, body, HEIGHT).filter(({ from }) => from[1] < 0.7);
  const ends = endsOf(legs, (bone) => mat4.multiply(mat4.read(worlds, bone), mat4.read(binds, bone)));
  const gaps = legs.flatMap((capsule, at) =>
    loose
      .filter((vertex) => template.rigidity[vertex] < 0.1)
      .map((vertex) =>
        gapTo(
          { ...capsule, from: vec3.read(ends, 2 * at), to: vec3.read(ends, 2 * at + 1) },
          vec3.read(positions, vertex),
        ),
      ),
  );
  expect(Math.min(...gaps)).toBeGreaterThan(0);
  expect(Math.min(...gaps)).toBeLessThan(0.025);
});

test('a body that is thrown about keeps its cloth on, and the same poses give the same numbers', () => {
  const poses = carried(0.6, (time) =>
    mat4.compose([3 * Math.sin(90 * time), 1, 0], quat.fromAxisAngle(vec3.Z, 40 * time)),
  );
  const frames = cloth.simulate(poses, rate);
  frames.forEach((positions, frame) => {
    const pelvis = pelvisIn(poses[frame]);
    expect(Math.max(...loose.map((vertex) => vec3.distance(vec3.read(positions, vertex), pelvis)))).toBeLessThan(1);
  });
  expect(cloth.simulate(capture.takes[1].poses, rate).at(-1)).toEqual(
    capture.truth(1, capture.takes[1].poses.length - 1),
  );
});

test('a petticoat stays under its skirt in a spin', () => {
  const { positions, indices, vertices, free } = fabricOf(template, HEIGHT);
  const count = template.rigidity.length;
  const under = positions.map((value, at) =>
    at % 3 === 1 ? 0.3 + 0.65 * value : (0.6 + 0.38 * positions[at - (at % 3) + 1]) * value,
  );
  const all = [...range(count), ...vertices];
  const layered = {
    ...template,
    positions: Float32Array.of(...template.positions, ...under),
    indices: Uint32Array.of(...template.indices, ...indices.map((particle) => count + particle)),
    rigidity: pickValues(template.rigidity, all, 1),
    skin: pickWeights(template.skin, all),
  };
  const poses = carried(1.2, (time) => mat4.compose(vec3.ZERO, quat.fromAxisAngle(vec3.Y, 5 * time)));
  const spun = new Cloth(layered, body).simulate(poses, rate).at(-1);
  const skirt = new SurfaceIndex({ positions: spun, indices: indices.map((particle) => vertices[particle]) });
  const downs = new Float32Array(3 * free).map((_, at) => (at % 3 === 1 ? -1 : 0));
  const above = skirt.cast(spun.subarray(3 * count, 3 * (count + free)), downs).distances.filter(Number.isFinite);
  expect(above).toHaveLength(0);
});

test('cloth that is sewn to nothing hangs from its top', () => {
  const rigidity = template.rigidity.map(() => 0.05);
  const { free, anchors, vertices } = fabricOf({ ...template, rigidity }, HEIGHT);
  expect(free).toBeGreaterThan(0.7 * rigidity.length);
  expect(Math.min(...anchors)).toBeGreaterThanOrEqual(free);
  expect(Math.max(...anchors)).toBeLessThan(vertices.length);
});

test('the held-out spin flares, and firm vertices are plainly skinned', () => {
  expect(capture.takes.map(({ name, heldOut }) => [name, heldOut])).toEqual([
    ['twirl', false],
    ['spin', true],
  ]);
  const frame = capture.takes[1].poses.length - 1;
  const skinner = new Skinner({ positions: template.positions }, template.skin, skeleton);
  const [truth, skinned] = [
    capture.truth(1, frame),
    skinner.deform(capture.takes[1].poses[frame], 'dual-quaternion').positions,
  ];
  expect(hemRadius(truth)).toBeGreaterThan(1.5 * hemRadius(skinned));
  const firm = (values) => values.filter((_, at) => template.rigidity[Math.floor(at / 3)] === 1);
  expect(firm(truth)).toEqual(firm(skinned));
});

test('each view is the truth as its camera projects it, with soft edges and a clear border', () => {
  expect(capture.heldOutCameras).toEqual([3]);
  capture.cameras.forEach((camera, index) => {
    for (const frame of [0, 12, 24, 36]) {
      const view = capture.view(0, frame, index);
      const alphas = view.pixels.filter((_, at) => at % 4 === 3);
      const { faces } = cover(project(camera, capture.truth(0, frame)), template.indices, view);
      const wrong = alphas.filter((alpha, pixel) => alpha === (faces[pixel] === NO_FACE ? 255 : 0));
      expect(wrong.length).toBeLessThan(0.01 * alphas.filter(Boolean).length);
      expect(new Set(alphas).size).toBe(5);
      const isBorder = (pixel) =>
        [0, view.width - 1].includes(pixel % view.width) || pixel < view.width || pixel >= alphas.length - view.width;
      expect(alphas.filter((alpha, pixel) => alpha && isBorder(pixel))).toHaveLength(0);
      expect(Math.abs(view.height - 8 - 64)).toBeLessThan(12);
    }
  });
});

test('the key light casts shadows, and the sheen depends on the eye', () => {
  const [floor, roof] = [
    [0, 0, 0, 0, 0, 0.1, 0.1, 0, 0],
    [-1, 0.3, -1, -1, 0.3, 3, 3, 0.3, -1],
  ];
  const lit = (points) =>
    lightSurface({ positions: Float32Array.from(points), indices: Uint32Array.from(range(points.length / 3)) }, 1);
  expect(lit(floor).exposure[0]).toBeCloseTo(1);
  expect(lit([...floor, ...roof]).exposure[0]).toBe(0);
  const [towards, away] = [
    [-5, 6, -5],
    [5, 1, 5],
  ].map((eye) => shadeVertices(lit(floor), new Float32Array(3), eye));
  expect(towards[0]).toBe(away[0]);
  expect(towards[2]).toBeGreaterThan(away[2] + 0.2);
});

test('a travelling clip keeps its speed and stays on the stage, with or without root motion', () => {
  const travel = { speed: 1.5, direction: vec3.Z };
  const track = {
    bone: body.root,
    path: 'translation',
    times: Float32Array.of(0, 1),
    values: Float32Array.of(0, 0, 0, 0, 0, 1.5),
    interpolation: 'linear',
  };
  const paths = [{ travel }, { travel, rootMotion: true, tracks: [track] }, { tracks: [track] }].map((fields) =>
    perform(template, [{ clip: { ...still, ...fields }, seconds: 10 }], rate, HEIGHT).map(pelvisIn),
  );
  for (const path of paths) {
    expect(mean(path.slice(1).map((place, at) => rate * vec3.distance(place, path[at])))).toBeCloseTo(1.5, 1);
    expect(Math.max(...path.map(([x, , z]) => Math.hypot(x, z)))).toBeLessThan(HEIGHT);
    expect(vec3.distance(path.at(-1), paths[0].at(-1))).toBeLessThan(1e-3);
  }
});

test("the character's own clips are filmed for training, under names of their own", () => {
  const takes = takesOf(template, body, 'brief', [{ ...still, name: 'spin' }], rate);
  expect(takes.map(({ heldOut }) => heldOut)).toEqual([false, false, true]);
  expect(takes[1].name).toMatch(/^spin./);
  expect(takes[2].name).toBe('spin');
});

test('what cannot be filmed is named', async () => {
  const [dressed, options] = [tinyDancer(), { ...FILM_PRESETS.tiny, codecs }];
  const bare = withTriangles(dressed, dressed.mesh.indices.subarray(0, dressed.mesh.parts.at(-1).firstIndex)).asset;
  await expect(filmCapture(bare, options)).rejects.toThrow(/nothing loose/);
  await expect(filmCapture(dressed, { ...options, clips: ['waltz'] })).rejects.toThrow(
    /no clip named "waltz": it has none/,
  );
  await expect(filmCapture(dressed, { ...options, cameras: 2 })).rejects.toThrow(
    /cameras must be a whole number from 3/,
  );
});
