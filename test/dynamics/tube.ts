// The least character that has dynamics: a striped tube on two bones, whose lower end flares as it turns.
import type { Capture, Template } from '../../src/dynamics/capture.js';
import { TemplatePoser, withOffsets } from '../../src/dynamics/geometry/posing.js';
import { cover, project, windowRound } from '../../src/dynamics/projection.js';
import { patchesOf, vertexNormals } from '../../src/dynamics/training/shading.js';
import { plainSkeleton } from '../../src/formats/motion/recording.js';
import * as quat from '../../src/math/quat.js';
import { range } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { NO_FACE } from '../../src/model/mesh.js';
import { copyPose } from '../../src/model/skeleton.js';
import { emptySkin, offerInfluence } from '../../src/model/skin.js';
import { cameraAt } from '../capture/video/filming.js';

const [ROUND, ROWS, SIDE] = [12, 8, 32];
const lowness = (vertex: number) => 1 - Math.floor(vertex / ROUND) / (ROWS - 1);
const corners = range(ROWS - 1).flatMap((row) =>
  range(ROUND).flatMap((at) => [
    [at, row],
    [at + 1, row + 1],
    [at, row + 1],
    [at, row],
    [at + 1, row],
    [at + 1, row + 1],
  ]),
);
const skin = emptySkin(ROUND * ROWS);
for (const vertex of range(ROUND * ROWS)) {
  offerInfluence(skin, vertex, 0, 1 - 0.6 * lowness(vertex));
  offerInfluence(skin, vertex, 1, 0.6 * lowness(vertex));
}

export const TUBE: Template = {
  positions: Float32Array.from(
    range(ROUND * ROWS).flatMap((vertex) => {
      const angle = (2 * Math.PI * vertex) / ROUND;
      return [0.25 * Math.sin(angle), 1.4 - lowness(vertex), 0.25 * Math.cos(angle)];
    }),
  ),
  indices: Uint32Array.from(corners, ([at, row]) => row * ROUND + (at % ROUND)),
  uvs: Float32Array.from(corners.flatMap(([at, row]) => [at / ROUND, row / (ROWS - 1)])),
  texture: {
    width: SIDE,
    height: SIDE,
    pixels: Uint8Array.from(
      range(SIDE * SIDE).flatMap((at) => [
        140 + 90 * Math.sin((at % SIDE) * (Math.PI / 4)),
        120,
        140 + 90 * Math.cos(Math.floor(at / SIDE) / 2),
        255,
      ]),
    ),
  },
  skeleton: plainSkeleton([
    { name: 'hips', parent: -1, offset: [0, 1.4, 0] },
    { name: 'hem', parent: 0, offset: [0, -0.5, 0] },
  ]),
  skin,
  pelvis: 0,
  rigidity: Float32Array.from(range(ROUND * ROWS), (vertex) => (lowness(vertex) === 0 ? 1 : 0.05)),
};

const small = (camera) => ({ ...camera, width: 72, height: 72, focal: [200, 200], centre: [36, 36] });
export const CAMERA = small(cameraAt(20, 10, 5));

export function swaying(time: number) {
  const pose = copyPose(TUBE.skeleton.rest);
  quat.write(pose.rotations, 0, quat.fromAxisAngle(vec3.Y, 3 * Math.sin(2 * time)));
  quat.write(pose.rotations, 1, quat.fromAxisAngle(vec3.X, 0.3 * Math.sin(3 * time)));
  return pose;
}

/** Lit from +X, with a sheen towards the camera. */
export function filmOf(positions: Float32Array, camera) {
  const points = project(camera, positions);
  const coverage = cover(points, TUBE.indices, windowRound(camera, points, 3));
  const [patchAt, pixels] = [
    patchesOf(TUBE, vertexNormals(positions, TUBE.indices), coverage),
    new Uint8Array(4 * coverage.faces.length),
  ];
  coverage.faces.forEach((face, pixel) => {
    if (face === NO_FACE) return;
    const { albedo, normal } = patchAt(pixel);
    const sheen = 60 * vec3.dot(normal, vec3.normalize(vec3.reject(camera.position, vec3.Y))) ** 8;
    pixels.set([...albedo.map((value) => 255 * value * (0.6 + 0.2 * normal[0]) + sheen), 255], 4 * pixel);
  });
  const { left, top, width, height } = coverage;
  return { left, top, width, height, pixels };
}

export function tubeCapture(): Capture {
  const [rate, starts, poser] = [20, [0, 7.33], new TemplatePoser(TUBE)];
  const cameras = [0, 70, 140, 210, 280].map((yaw, at) => small(cameraAt(yaw, 5 * at)));
  const takes = [132, 24].map((count, take) => ({
    name: take ? 'spin' : 'sway',
    heldOut: take === 1,
    poses: range(count).map((frame) => swaying(starts[take] + frame / rate)),
  }));
  const truth = (take: number, frame: number) => {
    const flare = Math.min(1, frame / 4) * Math.cos(2 * (starts[take] + frame / rate)) ** 2;
    const offsets = TUBE.positions.map((value, at) => (at % 3 === 1 ? 0 : value * flare * lowness(Math.floor(at / 3))));
    return withOffsets(poser.pose(takes[take].poses[frame]), offsets);
  };
  const views = takes.map(({ poses }, take) =>
    poses.map((_, frame) => cameras.map((camera) => filmOf(truth(take, frame), camera))),
  );
  return {
    template: TUBE,
    cameras,
    heldOutCameras: [4],
    rate,
    takes,
    truth,
    view: (take, frame, camera) => views[take][frame][camera],
  };
}
