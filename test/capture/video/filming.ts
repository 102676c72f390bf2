// What a network would read of a known clip through a known camera, with errors like its own, and no pictures.
import { capture } from '../../../src/capture/video/capture.js';
import { evidenceOf } from '../../../src/capture/video/evidence.js';
import { bonesOfMarks } from '../../../src/capture/video/library.js';
import { Likeness } from '../../../src/capture/video/likeness.js';
import { shownAt } from '../../../src/capture/video/solver.js';
import * as mat4 from '../../../src/math/mat4.js';
import * as quat from '../../../src/math/quat.js';
import { DEGREE, mean, range } from '../../../src/math/scalar.js';
import * as vec3 from '../../../src/math/vec3.js';
import { limbOf, SIDES, sideSign } from '../../../src/model/body.js';
import type { CalibratedCamera } from '../../../src/model/calibration.js';
import { type Clip, samplePose } from '../../../src/model/clip.js';
import { jointPosition, worldMatrices } from '../../../src/model/skeleton.js';
import { BODY_POINTS } from '../../../src/vision/body-landmarks.js';
import { ACTOR } from '../../support/captures.js';

export const LIKENESS = new Likeness(ACTOR);
const { skeleton } = ACTOR.rig;
const REST = worldMatrices(skeleton);
const BONES = bonesOfMarks(ACTOR.body);

/** Looks at the height of the hips from `yaw` degrees round and `pitch` above. */
export function cameraAt(yaw: number, pitch = 0, roll = 0, distance = 5): CalibratedCamera {
  const turn = quat.product(
    quat.fromAxisAngle(vec3.Z, roll * DEGREE),
    quat.fromAxisAngle(vec3.X, pitch * DEGREE),
    quat.fromAxisAngle(vec3.Y, -yaw * DEGREE),
  );
  const position = vec3.add([0, 0.9, 0], quat.rotate(quat.invert(turn), [0, 0, distance]));
  return { width: 1280, height: 720, focal: [1000, 1000], centre: [640, 360], distortion: [], position, turn };
}

/** The 33 landmarks in the room. */
export function landmarksAt(clip: Clip, time: number) {
  const worlds = worldMatrices(skeleton, samplePose(skeleton, clip, time));
  const on = (bone: number, offset) => {
    const move = mat4.multiply(mat4.read(worlds, bone), mat4.invert(mat4.read(REST, bone)));
    return mat4.transformPoint(move, vec3.add(jointPosition(REST, bone), offset));
  };
  const points = range(33).map(() => on(ACTOR.body.head, [0, 0.025, 0.11]));
  for (const [mark, bone] of BONES) points[mark] = jointPosition(worlds, bone);
  for (const side of SIDES) {
    const [sign, foot] = [sideSign(side), limbOf(ACTOR.body, 'leg', side).end];
    points[BODY_POINTS.eye[side]] = on(ACTOR.body.head, [0.033 * sign, 0.06, 0.09]);
    points[BODY_POINTS.ear[side]] = on(ACTOR.body.head, [0.075 * sign, 0.04, 0]);
    points[BODY_POINTS.mouth[side]] = on(ACTOR.body.head, [0.025 * sign, -0.01, 0.095]);
    points[BODY_POINTS.heel[side]] = on(foot, [0, -0.045, -0.04]);
    points[BODY_POINTS.toe[side]] = on(foot, [0, -0.06, 0.14]);
  }
  return points;
}

/** A landmark jitters by `jitter` metres in the picture, and wanders slowly by `wander` in depth. */
export function filmed(
  clip: Clip,
  camera: CalibratedCamera,
  { rate = 30, jitter = 0.008, wander = 0.06, follows = false } = {},
) {
  return range(Math.round(clip.duration * rate)).map((frame) => {
    const time = frame / rate;
    const room = landmarksAt(clip, time);
    const from = follows
      ? vec3.add(camera.position, vec3.reject(vec3.lerp(room[23], room[24], 0.5), vec3.Y))
      : camera.position;
    const own = room.map((point, mark) => {
      const noise = [1, 2].map((axis) => jitter * Math.sin((frame + 1) ** 2 * (mark + 1.7 * axis)));
      return vec3.add(quat.rotate(camera.turn, vec3.sub(point, from)), [noise[0], noise[1], 0]);
    });
    const hips = vec3.lerp(own[23], own[24], 0.5);
    const alongSight = quat.between(vec3.scale(hips, -1), vec3.Z);
    const world = own.map((point, mark) =>
      vec3.addScaled(
        quat.rotate(alongSight, vec3.sub(point, hips)),
        vec3.Z,
        wander * Math.sin(2.3 * mark * mark + 2 * time),
      ),
    );
    return {
      time,
      points: Float32Array.from(own.flatMap(([x, y, z]) => [640 - (1000 * x) / z, 360 + (1000 * y) / z, 0])),
      world: Float32Array.from(world.flat()),
      visibility: new Float32Array(33).fill(1),
      outline: undefined,
      hands: {},
    };
  });
}

/** With no outlines, nothing is refined. */
export function fitted(evidence, library = []) {
  return capture(evidence, { library, meter: { measure: () => ({ overlap: 0 }) } });
}

export function evidenceFrom(clip: Clip, camera: CalibratedCamera, options = {}) {
  return evidenceOf(filmed(clip, camera, options), camera);
}

/** Metres between the twelve joints of a fit and of the clip, from the hips, when the camera stood `yaw` degrees round. */
export function errorOf(fit, clip: Clip, yaw: number): number {
  const turn = quat.fromAxisAngle(vec3.Y, yaw * DEGREE);
  return mean(
    fit.times.flatMap((time, frame) => {
      const [truth, placement] = [
        landmarksAt(clip, time),
        LIKENESS.poser.place(LIKENESS.postureOf(shownAt(fit, frame))),
      ];
      const hips = vec3.lerp(truth[23], truth[24], 0.5);
      return [...BONES].map(([mark, bone]) =>
        vec3.distance(quat.rotate(turn, placement.positionOf(bone)), vec3.sub(truth[mark], hips)),
      );
    }),
  );
}
