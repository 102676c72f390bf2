// The edits of a pose editor, on any rig. Each gives a new pose; points and turns are in model space.
import { hingeAxis, moveChainEnd } from '../math/ik.js';
import * as mat4 from '../math/mat4.js';
import type { Quat } from '../math/quat.js';
import * as quat from '../math/quat.js';
import { DEGREE, minBy, range } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { type Limb, limbsOf } from '../model/body.js';
import type { Character } from '../model/character.js';
import { Placement, restFrames } from '../model/placement.js';
import { boneTurn } from '../model/poser.js';
import {
  copyPose,
  inverseBindMatrices,
  isUnder,
  NO_BONE,
  type Pose,
  type Skeleton,
  setLocalMatrix,
  worldMatrices,
} from '../model/skeleton.js';

type Body = Pick<Character, 'body'> & { rig: { skeleton: Skeleton } };

/** A limb that is straighter than this does not show which way it bends. */
const FAINT_BEND = 8 * DEGREE;

/** How each bone has turned and moved since rest. */
function movesOf(skeleton: Skeleton, pose: Pose): (bone: number) => mat4.Mat4 {
  const [binds, posed] = [inverseBindMatrices(skeleton), worldMatrices(skeleton, pose)];
  return (bone) => mat4.multiply(mat4.read(posed, bone), mat4.read(binds, bone));
}

/** Sets a bone's rotation in its parent's space. A hand or foot that does not hang from its limb still goes with it. */
export function withRotation({ rig: { skeleton }, body }: Body, pose: Pose, bone: number, rotation: Quat): Pose {
  const turned = copyPose(pose);
  quat.write(turned.rotations, bone, quat.normalize(rotation));
  const [before, after] = [worldMatrices(skeleton, pose), worldMatrices(skeleton, turned)];
  for (const { lower, end } of body.limbs) {
    if (!isUnder(skeleton, lower, bone) || isUnder(skeleton, end, bone)) continue;
    const held = mat4.multiply(mat4.invert(mat4.read(before, lower)), mat4.read(before, end));
    const parent = skeleton.parents[end];
    const intoParent = parent === NO_BONE ? mat4.IDENTITY : mat4.invert(mat4.read(after, parent));
    setLocalMatrix(turned, end, mat4.multiply(intoParent, mat4.multiply(mat4.read(after, lower), held)));
  }
  return turned;
}

/** Puts a wrist or an ankle at a point, or as near as its limb reaches. A foot keeps its tilt, and a hand rides. */
export function reaching({ rig: { skeleton } }: Body, pose: Pose, limb: Limb, target: Vec3): Pose {
  const frames = restFrames({ ...skeleton, rest: pose });
  const [start, middle, end] = [limb.upper, limb.lower, limb.end].map((bone) => frames.joints[bone]);
  const [upper, lower, along] = [
    vec3.direction(start, middle),
    vec3.direction(middle, end),
    vec3.direction(start, end),
  ];
  // Knees point forwards and elbows backwards.
  const usual = mat4.transformVector(movesOf(skeleton, pose)(limb.upper), [0, 0, limb.kind === 'leg' ? 1 : -1]);
  const hinge =
    vec3.angle(upper, lower) > FAINT_BEND ? vec3.normalize(vec3.cross(upper, lower)) : hingeAxis(upper, usual);
  const solved = moveChainEnd(start, middle, end, vec3.sub(target, start), vec3.cross(along, hinge));
  const placement = new Placement(frames);
  for (const part of ['upper', 'lower'] as const)
    placement.turn(limb[part], boneTurn({ upper, lower, hinge }, solved, part));
  placement.turn(limb.end, limb.kind === 'leg' ? quat.IDENTITY : placement.turnOf(limb.lower));
  if (!isUnder(skeleton, limb.end, limb.lower)) placement.pin(limb.end, placement.carry(limb.lower, end));
  return placement.toPose();
}

/** Moves the pelvis to a point. The feet stay where they are for as long as the legs reach. */
export function withPelvisAt(character: Body, pose: Pose, point: Vec3): Pose {
  const { rig, body } = character;
  const frames = restFrames({ ...rig.skeleton, rest: pose });
  const placement = new Placement(frames);
  placement.pin(body.pelvis, point);
  const shift = vec3.sub(point, frames.joints[body.pelvis]);
  for (const { lower, end } of body.limbs)
    if (!isUnder(rig.skeleton, end, lower)) placement.pin(end, vec3.add(frames.joints[end], shift));
  return limbsOf(body, 'leg').reduce(
    (moved, leg) => reaching(character, moved, leg, frames.joints[leg.end]),
    placement.toPose(),
  );
}

/** For each bone, the one that mirrors it, which on the middle is itself. */
export function twinsOf(skeleton: Skeleton): number[] {
  const [{ joints }, bones, twins] = [restFrames(skeleton), range(skeleton.names.length), [] as number[]];
  // A twist bone may start where its limb's does, so of two that are as near, the one in the same place among its kin.
  const rankOf = (bone: number): number =>
    bones.filter((other) => other < bone && skeleton.parents[other] === skeleton.parents[bone]).length;
  for (const bone of bones) {
    const [[x, y, z], parent] = [joints[bone], twins[skeleton.parents[bone]] ?? NO_BONE];
    const kin = bones.filter((other) => skeleton.parents[other] === parent);
    const cost = (other: number): number =>
      vec3.distance(joints[other], [-x, y, z]) + 1e-6 * Math.abs(rankOf(other) - rankOf(bone));
    twins[bone] = minBy(kin, cost) ?? bone;
  }
  return twins;
}

/** Left for right. */
export function mirrored({ rig: { skeleton }, body }: Body, pose: Pose): Pose {
  const [frames, moveOf] = [restFrames(skeleton), movesOf(skeleton, pose)];
  const placement = new Placement(frames);
  const loose = body.limbs.filter(({ lower, end }) => !isUnder(skeleton, end, lower)).map(({ end }) => end);
  twinsOf(skeleton).forEach((twin, bone) => {
    const [x, y, z, w] = mat4.decompose(moveOf(twin)).rotation;
    placement.turn(bone, [x, -y, -z, w]);
    const [across, up, ahead] = vec3.sub(mat4.transformPoint(moveOf(twin), frames.joints[twin]), frames.joints[twin]);
    if (bone === body.pelvis || loose.includes(bone))
      placement.pin(bone, vec3.add(frames.joints[bone], [-across, up, ahead]));
  });
  return placement.toPose();
}
