// Where the fit starts: each frame's pose read straight from the network's points in space.
import type { Quat } from '../../math/quat.js';
import * as quat from '../../math/quat.js';
import { clamp, DEGREE, smoothstep, unwrapAngle } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { SIDES, sideSign } from '../../model/body.js';
import { BODY_POINTS } from '../../vision/body-landmarks.js';
import { type Lasting, POSE, POSE_CHANNELS } from './channels.js';
import { type Evidence, pictured } from './evidence.js';
import type { Glimpse } from './watch.js';

/** Between these bends a limb begins to show how it is twisted. */
const TELLING_BEND = { from: 15 * DEGREE, to: 40 * DEGREE };

/** A limb that lies along `along` at rest, and whose lower bone bends towards `toward`. The twist is about `along`. */
function limbAngles(
  joints: Vec3[],
  body: Quat,
  along: Vec3,
  toward: Vec3,
): { swing: Vec3; twist: number; bend: number } {
  const [upper, lower] = [0, 1].map((at) => quat.rotate(quat.invert(body), vec3.direction(joints[at], joints[at + 1])));
  const swing = vec3.swing(along, upper);
  const bent = quat.rotate(quat.invert(quat.fromVector(swing)), lower);
  const bend = vec3.angle(upper, lower);
  const twist = Math.atan2(vec3.dot(vec3.cross(toward, bent), along), vec3.dot(toward, bent));
  return { swing, twist: twist * smoothstep(TELLING_BEND.from, TELLING_BEND.to, bend), bend };
}

function poseOf(evidence: Evidence, { points, world }: Glimpse, toRoom: Quat, lastHeading: number): Float64Array {
  const { shoulder, elbow, wrist, hip, knee, ankle } = BODY_POINTS;
  const pose = Float64Array.from(POSE_CHANNELS, ({ usual }) => usual);
  const at = (mark: number): Vec3 => quat.rotate(toRoom, vec3.read(world, mark));
  const [x, y] = vec3.lerp(vec3.read(points, hip.left), vec3.read(points, hip.right), 0.5);
  [pose[POSE.across], pose[POSE.up]] = pictured(evidence, x, y);

  const [up, left] = [1, -1].map((sign) =>
    vec3.add(
      vec3.addScaled(at(shoulder.left), at(shoulder.right), sign),
      vec3.scale(vec3.addScaled(at(hip.left), at(hip.right), sign), -sign),
    ),
  );
  const body = quat.aiming(up, vec3.cross(left, up));
  const heading = quat.twistAngle(body, vec3.Y);
  pose[POSE.heading] = unwrapAngle(heading, lastHeading);
  const tilt = vec3.swing(vec3.Y, quat.rotate(quat.fromAxisAngle(vec3.Y, -heading), up));
  [pose[POSE.pelvis.pitch], , pose[POSE.pelvis.roll]] = tilt;

  for (const side of SIDES) {
    const sign = sideSign(side);
    const arm = limbAngles(
      [shoulder, elbow, wrist].map((pair) => at(pair[side])),
      body,
      [sign, 0, 0],
      vec3.Z,
    );
    pose[POSE.arm[side].rise] = sign * arm.swing[2];
    pose[POSE.arm[side].forward] = -sign * arm.swing[1];
    pose[POSE.arm[side].twist] = -sign * arm.twist;
    pose[POSE.arm[side].bend] = arm.bend;
    const leg = limbAngles(
      [hip, knee, ankle].map((pair) => at(pair[side])),
      body,
      [0, -1, 0],
      [0, 0, -1],
    );
    pose[POSE.leg[side].forward] = -leg.swing[0];
    pose[POSE.leg[side].spread] = sign * leg.swing[2];
    pose[POSE.leg[side].twist] = -sign * leg.twist;
    pose[POSE.leg[side].bend] = leg.bend;
  }
  return pose.map((value, channel) => clamp(value, POSE_CHANNELS[channel].least, POSE_CHANNELS[channel].most));
}

export function guessPoses(evidence: Evidence, { pitch, roll }: Lasting): Float64Array[] {
  const toRoom = quat.multiply(quat.fromAxisAngle(vec3.X, -pitch), quat.fromAxisAngle(vec3.Z, -roll));
  const poses: Float64Array[] = [];
  for (const glimpse of evidence.glimpses)
    poses.push(poseOf(evidence, glimpse, toRoom, poses.at(-1)?.[POSE.heading] ?? 0));
  return poses;
}
