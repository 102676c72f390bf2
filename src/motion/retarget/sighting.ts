// A recorded skeleton seen in space, where its bones' own axes and parents no longer matter.
import * as mat4 from '../../math/mat4.js';
import type { Quat } from '../../math/quat.js';
import * as quat from '../../math/quat.js';
import { mean } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { type ArmOrLeg, type BodyMap, type Limb, limbOf, SIDES } from '../../model/body.js';
import { type Pose, type Skeleton, worldMatrices } from '../../model/skeleton.js';

/** Frames a second at which motion is worked on and keyed. Feet stay planted between keys this close. */
export const RATE = 60;

/** One moment: for each bone, where its joint is and how it is turned. */
export interface Sighting {
  joints: Vec3[];
  turns: Quat[];
}

/** A pose, with the bones in the order given. */
export function sight(skeleton: Skeleton, pose: Pose, bones: readonly number[]): Sighting {
  const worlds = worldMatrices(skeleton, pose);
  const placed = bones.map((bone) => mat4.decompose(mat4.read(worlds, bone)));
  return { joints: placed.map(({ translation }) => translation), turns: placed.map(({ rotation }) => rotation) };
}

/** Turned about the origin, scaled, and then shifted. */
export function moved({ joints, turns }: Sighting, turn: Quat, shift: Vec3 = vec3.ZERO, scale = 1): Sighting {
  return {
    joints: joints.map((joint) => vec3.addScaled(shift, quat.rotate(turn, joint), scale)),
    turns: turns.map((each) => quat.multiply(turn, each)),
  };
}

export function shifted({ joints, turns }: Sighting, shift: Vec3): Sighting {
  return { joints: joints.map((joint) => vec3.add(joint, shift)), turns };
}

/** Half-way between the left and the right of a joint. */
export function middleOf({ joints }: Sighting, body: BodyMap, kind: ArmOrLeg, role: 'upper' | 'end'): Vec3 {
  return vec3.average(SIDES.map((side) => joints[limbOf(body, kind, side)[role]]));
}

export function hipsOf(sighting: Sighting, body: BodyMap): Vec3 {
  return middleOf(sighting, body, 'leg', 'upper');
}

/** The direction from between the ankles to between the shoulders. */
export function riseOf(sighting: Sighting, body: BodyMap): Vec3 {
  return vec3.direction(middleOf(sighting, body, 'leg', 'end'), middleOf(sighting, body, 'arm', 'upper'));
}

/** The turn from a body that stands along +Y and faces +Z to this one, given the way that it stands. */
export function bearingOf({ joints }: Sighting, body: BodyMap, up: Vec3): Quat {
  const [left, right] = SIDES.map((side) => joints[limbOf(body, 'leg', side).upper]);
  return quat.aiming(up, vec3.cross(vec3.sub(left, right), up));
}

/** The directions of a limb's upper and lower bones. */
export function directionsOf({ joints }: Sighting, { upper, lower, end }: Limb): [Vec3, Vec3] {
  return [vec3.direction(joints[upper], joints[lower]), vec3.direction(joints[lower], joints[end])];
}

/** From hip to ankle along the bones. */
export function legLengthOf({ joints }: Sighting, body: BodyMap): number {
  const legs = SIDES.map((side) => limbOf(body, 'leg', side));
  return mean(
    legs.map(
      ({ upper, lower, end }) =>
        vec3.distance(joints[upper], joints[lower]) + vec3.distance(joints[lower], joints[end]),
    ),
  );
}
