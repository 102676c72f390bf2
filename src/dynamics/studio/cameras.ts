// Calibrated cameras on a ring round the stage, each with a picture just large enough for all that happens on it.

import { type Bounds, boundsOf } from '../../math/bounds.js';
import * as quat from '../../math/quat.js';
import { DEGREE, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { CalibratedCamera } from '../../model/calibration.js';
import { project } from '../projection.js';

/** Degrees above the level, camera by camera and round again. */
const RISES = [6, 24, -3, 14, 32, 2, 19, 10];
/** The ring's radius: at least this many body heights, and this many times the stage's radius. */
const RING = { heights: 3, stages: 4 };
/** Clear pixels between the body and the picture's edge. */
const BORDER = 8;

function cornersOf({ min, max }: Bounds): number[] {
  return range(8).flatMap((corner) => range(3).map((axis) => ((corner >> axis) & 1 ? max : min)[axis]));
}

/** A body `height` metres tall is `bodyPixels` tall in the middle of the stage. `frames` are its vertices. */
export function ringOfCameras(
  frames: readonly Float32Array[],
  count: number,
  height: number,
  bodyPixels: number,
): CalibratedCamera[] {
  const corners = Float32Array.from(frames.flatMap((positions) => cornersOf(boundsOf(positions))));
  const { min, max } = boundsOf(corners);
  const middle: Vec3 = [(min[0] + max[0]) / 2, height / 2, (min[2] + max[2]) / 2];
  const distance = Math.max(RING.heights * height, (RING.stages * Math.max(max[0] - min[0], max[2] - min[2])) / 2);
  const focal = (bodyPixels * distance) / height;
  return range(count).map((index) => {
    // A little out of step, so that no camera has the mirror image of the outline that the one opposite has.
    const round = (2 * Math.PI * (index + (index < count / 2 ? 0 : 0.4))) / count;
    const lowest = Math.asin(-height / (4 * distance));
    const rise = Math.max(lowest, RISES[index % RISES.length] * DEGREE);
    const toRoom = quat.multiply(quat.fromAxisAngle(vec3.Y, round), quat.fromAxisAngle(vec3.X, -rise));
    const position = vec3.addScaled(middle, quat.rotate(toRoom, vec3.Z), distance);
    const lens: CalibratedCamera = {
      width: 0,
      height: 0,
      focal: [focal, focal],
      centre: [0, 0],
      distortion: [],
      position,
      turn: quat.invert(toRoom),
    };
    const seen = boundsOf(project(lens, corners));
    const [across, down] = range(2).map((axis) => Math.ceil(Math.max(-seen.min[axis], seen.max[axis])) + BORDER);
    return { ...lens, width: 2 * across, height: 2 * down, centre: [across, down] };
  });
}
