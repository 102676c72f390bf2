// A motion window is the current pose and a few before it, oldest first. Each network sees it from the current one.
import * as mat4 from '../math/mat4.js';
import * as quat from '../math/quat.js';
import { range } from '../math/scalar.js';
import * as vec3 from '../math/vec3.js';
import { blendPoses, inverseBindMatrices, type Pose, worldMatrices } from '../model/skeleton.js';
import type { Template } from './capture.js';

export interface WindowShape {
  /** How many poses stand before the current one, and the seconds between them. */
  past: number;
  spacing: number;
}

/** Before the first frame, its pose is held. */
export function windowAt(poses: readonly Pose[], rate: number, frame: number, { past, spacing }: WindowShape): Pose[] {
  return range(past + 1).map((at) => {
    const place = Math.max(0, frame - (past - at) * spacing * rate);
    const share = place - Math.floor(place);
    return share < 1e-6
      ? poses[Math.floor(place)]
      : blendPoses(poses[Math.floor(place)], poses[Math.ceil(place)], share);
  });
}

/**
 * From the room to the space in which a network sees a window that ends in a pose. Geometry is the same wherever the
 * body is and whichever way it faces. A texture is lit by the room, so there the heading is kept.
 */
export function normalising(
  { skeleton, pelvis }: Pick<Template, 'skeleton' | 'pelvis'>,
  pose: Pose,
  network: 'geometry' | 'texture',
): mat4.Mat4 {
  const world = mat4.read(worldMatrices(skeleton, pose), pelvis);
  const { rotation } = mat4.decompose(mat4.multiply(world, mat4.read(inverseBindMatrices(skeleton), pelvis)));
  const turn = network === 'geometry' ? quat.fromAxisAngle(vec3.Y, -quat.twistAngle(rotation, vec3.Y)) : quat.IDENTITY;
  return mat4.compose(quat.rotate(turn, vec3.scale(mat4.column(world, 3), -1)), turn);
}
