// Bends the legs of a pose to put its feet where they are wanted.
import { moveChainEnd } from '../../math/ik.js';
import * as quat from '../../math/quat.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { Placement, restFrames } from '../../model/placement.js';
import type { Pose } from '../../model/skeleton.js';
import type { Actor } from './actor.js';
import type { Spot } from './spot.js';

/** A share of the leg: it tips the knee of a quite straight one forwards. */
const KNEE_BIAS = 1e-3;

/** Each goal is an ankle's place in model space, and a turn of its foot away from the pose's own. The hips sink by `drop` metres. */
export function withFeetAt({ rig, body, legs }: Actor, pose: Pose, goals: readonly Spot[], drop: number): Pose {
  const frames = restFrames({ ...rig.skeleton, rest: pose });
  const placement = new Placement(frames);
  const sinking: Vec3 = [0, -drop, 0];
  placement.pin(body.pelvis, vec3.add(frames.joints[body.pelvis], sinking));

  legs.forEach(({ upper, lower, end, length }, leg) => {
    const [hip, knee, ankle] = [upper, lower, end].map((bone) => frames.joints[bone]);
    const offset = vec3.sub(goals[leg].position, vec3.add(hip, sinking));
    const along = vec3.direction(hip, ankle);
    const pole = vec3.addScaled(vec3.reject(vec3.sub(knee, hip), along), vec3.Z, KNEE_BIAS * length);
    const bent = moveChainEnd(hip, knee, ankle, offset, pole);
    placement.turn(upper, quat.between(vec3.direction(hip, knee), bent.upper));
    placement.turn(lower, quat.between(vec3.direction(knee, ankle), bent.lower));
    placement.turn(end, quat.fromAxisAngle(vec3.Y, goals[leg].heading));
  });
  return placement.toPose();
}
