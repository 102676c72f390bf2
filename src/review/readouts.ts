// The joint angles of a humanoid's pose, by role.
import * as mat4 from '../math/mat4.js';
import { DEGREE } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { type BodyMap, chestOf, limbOf, type Side } from '../model/body.js';
import { inverseBindMatrices, jointPosition, type Skeleton, worldMatrices } from '../model/skeleton.js';

/** Degrees. Knee and elbow are 0 when straight. Hip and shoulder are 0 when hanging, and positive forwards. */
export interface JointAngles {
  hip: number;
  knee: number;
  /** From the modelled angle; positive lifts the toes. */
  ankle: number;
  shoulder: number;
  elbow: number;
}

/** Returns a function of the result of `worldMatrices` and a side. */
export function angleReader(skeleton: Skeleton, body: BodyMap): (worlds: Float32Array, side: Side) => JointAngles {
  const [binds, rest] = [inverseBindMatrices(skeleton), worldMatrices(skeleton)];
  const along = (worlds: Float32Array, from: number, to: number): Vec3 =>
    vec3.direction(jointPosition(worlds, from), jointPosition(worlds, to));
  /** Where a bone has turned a direction of the rest pose. */
  const carried = (worlds: Float32Array, bone: number, direction: Vec3): Vec3 =>
    vec3.normalize(
      mat4.transformVector(mat4.read(worlds, bone), mat4.transformVector(mat4.read(binds, bone), direction)),
    );
  const swing = (worlds: Float32Array, carrier: number, limb: Vec3): number =>
    Math.atan2(vec3.dot(limb, carried(worlds, carrier, vec3.Z)), -vec3.dot(limb, carried(worlds, carrier, vec3.Y)));

  return (worlds, side) => {
    const [leg, arm] = [limbOf(body, 'leg', side), limbOf(body, 'arm', side)];
    const [thigh, shin] = [along(worlds, leg.upper, leg.lower), along(worlds, leg.lower, leg.end)];
    const [upperArm, forearm] = [along(worlds, arm.upper, arm.lower), along(worlds, arm.lower, arm.end)];
    const ankleAtRest = vec3.angle(along(rest, leg.lower, leg.end), vec3.Z);
    return {
      hip: swing(worlds, body.pelvis, thigh) / DEGREE,
      knee: vec3.angle(thigh, shin) / DEGREE,
      ankle: (vec3.angle(shin, carried(worlds, leg.end, vec3.Z)) - ankleAtRest) / DEGREE,
      shoulder: swing(worlds, chestOf(body), upperArm) / DEGREE,
      elbow: vec3.angle(upperArm, forearm) / DEGREE,
    };
  };
}
