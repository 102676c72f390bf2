// Bends the legs of a pose to put its feet where they are wanted.
import * as quat from '../../math/quat.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { reachChain } from '../../model/ik.js';
import { Placement, restFrames } from '../../model/placement.js';
import type { Pose } from '../../model/skeleton.js';
import type { Actor } from './actor.js';
import type { Spot } from './spot.js';

/** A leg is straightened no further than this share of its length, unless its clip does so. */
const STRAIGHTEST = 0.995;
/** The most that the hips sink for a foot to reach, as a share of the leg. */
const DEEPEST = 0.15;
/** A share of the leg: it tips the knee of a quite straight one forwards. */
const KNEE_BIAS = 1e-3;

/** Each goal is an ankle's place in model space, and a turn of its foot away from the pose's own. */
export function withFeetAt({ rig, body, legs }: Actor, pose: Pose, goals: readonly Spot[]): Pose {
  const frames = restFrames({ ...rig.skeleton, rest: pose });
  const placement = new Placement(frames);
  const chains = legs.map(({ upper, lower, end }) => {
    const [hip, knee, ankle] = [upper, lower, end].map((bone) => frames.joints[bone]);
    return { hip, knee, ankle, lengths: { upper: vec3.distance(hip, knee), lower: vec3.distance(knee, ankle) } };
  });
  const sinkings = chains.map(({ hip, ankle, lengths }, leg) => {
    const reach = Math.max(STRAIGHTEST * (lengths.upper + lengths.lower), vec3.distance(hip, ankle));
    const [x, y, z] = vec3.sub(hip, goals[leg].position);
    return Math.min(DEEPEST * legs[leg].length, y - Math.sqrt(Math.max(0, reach ** 2 - x ** 2 - z ** 2)));
  });
  const sinking: Vec3 = [0, -Math.max(0, ...sinkings), 0];
  placement.pin(body.pelvis, vec3.add(frames.joints[body.pelvis], sinking));

  legs.forEach(({ upper, lower, end, length }, leg) => {
    const { hip, knee, ankle, lengths } = chains[leg];
    const offset = vec3.sub(goals[leg].position, vec3.add(hip, sinking));
    const along = vec3.direction(hip, ankle);
    const swing = quat.between(along, vec3.normalize(offset));
    const pole = vec3.addScaled(vec3.reject(vec3.sub(knee, hip), along), vec3.Z, KNEE_BIAS * length);
    const bent = reachChain(lengths, offset, quat.rotate(swing, pole));
    placement.turn(upper, quat.between(vec3.direction(hip, knee), bent.upper));
    placement.turn(lower, quat.between(vec3.direction(knee, ankle), bent.lower));
    placement.turn(end, quat.fromAxisAngle(vec3.Y, goals[leg].heading));
  });
  return placement.toPose();
}
