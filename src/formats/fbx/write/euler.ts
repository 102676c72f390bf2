import type { Quat } from '../../../math/quat.js';
import { DEGREE } from '../../../math/scalar.js';
import * as vec3 from '../../../math/vec3.js';

/** In radians, about this near to gimbal lock only rounding tells the turns about X and Z apart. */
const LOCKED = 1e-6;

function wrappedNear(angles: vec3.Vec3, near: vec3.Vec3): vec3.Vec3 {
  const [x, y, z] = angles.map((angle, axis) => angle + 360 * Math.round((near[axis] - angle) / 360));
  return [x, y, z];
}

/**
 * The degrees about X, then Y, then Z that make a rotation: of all that do, those nearest to `near`. It finds the sum
 * and the difference of X and Z, of which gimbal lock loses only one (Bernardes and Viollet 2022).
 */
export function toEuler([x, y, z, w]: Quat, near: vec3.Vec3 = vec3.ZERO): vec3.Vec3 {
  const [sumSize, gapSize] = [Math.hypot(z + x, w - y), Math.hypot(z - x, w + y)];
  const sum = sumSize < LOCKED ? near[2] + near[0] : (2 * Math.atan2(z + x, w - y)) / DEGREE;
  const gap = gapSize < LOCKED ? near[2] - near[0] : (2 * Math.atan2(z - x, w + y)) / DEGREE;
  const [aboutX, aboutY, aboutZ] = [(sum - gap) / 2, (2 * Math.atan2(gapSize, sumSize)) / DEGREE - 90, (sum + gap) / 2];
  const direct = wrappedNear([aboutX, aboutY, aboutZ], near);
  const overTheTop = wrappedNear([aboutX + 180, 180 - aboutY, aboutZ + 180], near);
  return vec3.distance(direct, near) <= vec3.distance(overTheTop, near) ? direct : overTheTop;
}
