// Any humanoid on exactly SMPL's 24 joints, with its weights merged and its clips carried over.
import { evenTimes, frameTimes } from '../audit/frames.js';
import { smplBody } from '../formats/motion/smpl-body.js';
import * as quat from '../math/quat.js';
import { clamp, minBy, range } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { SIDES, type Side, sideSign } from '../model/body.js';
import type { Asset, Character, Rig } from '../model/character.js';
import { type Clip, samplePose } from '../model/clip.js';
import { vertexCount } from '../model/mesh.js';
import { restFrames } from '../model/placement.js';
import { boundIn } from '../model/rebind.js';
import { childrenOf, copyPose, NO_BONE, type Pose, type Skeleton } from '../model/skeleton.js';
import { emptySkin, MAX_INFLUENCES, type Skin, setWeights, weightsOf } from '../model/skin.js';
import { Skinner } from '../model/skinning.js';
import { SMPL_JOINTS, smplRoles, smplSkeleton } from '../model/smpl-joints.js';
import { bakeClip } from '../motion/bake.js';
import type { Sighting } from '../motion/retarget/sighting.js';
import { fleshOf } from '../rig/roles/adopt.js';
import type { BoneMap } from '../rig/roles/bone-map.js';
import { carriersOf, type SmplView, smplViewOf } from './export-smpl-pose.js';

/** In metres, between the skin on its own rig and on SMPL's, over moments of every clip. */
export interface SkinShift {
  mean: number;
  most: number;
}

type Rigged = Asset & { rig: Rig };

const JOINT = smplRoles();
const PARENTS = SMPL_JOINTS.map(({ parent }) => parent);
const TRUNK = ['hips', 'spine', 'chest', 'upperChest', 'neck', 'head'].map((role) => JOINT[role]);
/** In the order in which one is chosen to move them all. */
const FINGERS = ['Middle', 'Index', 'Ring', 'Little'];
/** From the hips, in lengths of a leg. */
const PELVIS = { usual: 0.1, farthest: 0.5 };
/** SMPL's proportions. A collar is this far from the neck to the shoulder, and a knuckle this much of a forearm out. */
const [COLLAR_SHARE, PALM_SHARE] = [0.35, 0.32];
/** The ball of a foot is this much of a shin ahead of the ankle, at this much of its height. */
const BALL = { ahead: 0.3, height: 0.3 };
/** A joint that is made up takes over its parent's skin across this share of the way between them. */
const HANDOVER = 0.8;
/** Metres. A joint that strays less from its place on its parent only turns. */
const LEAST_SLIDE = 1e-5;
const STEPS_MEASURED = 8;

/** A finger's first bone, or in a mitten the bone below the wrist that carries most skin. */
function knuckleOf({ character, roles }: SmplView, side: Side): number | undefined {
  const finger = FINGERS.map((name) => roles[`${side}${name}Proximal`]).find((bone) => bone !== undefined);
  if (finger !== undefined) return finger;
  const [flesh, taken] = [fleshOf(character.mesh, character.rig), Object.values(roles)];
  const below = childrenOf(character.rig.skeleton, roles[`${side}Hand`]);
  return minBy(
    below.filter((bone) => flesh[bone].share > 0 && !taken.includes(bone)),
    (bone) => -flesh[bone].share,
  );
}

/** The bone that stands for each joint, if any. */
function ownBones(view: SmplView): (number | undefined)[] {
  const own: (number | undefined)[] = SMPL_JOINTS.map(({ role }) => view.roles[role]);
  for (const side of SIDES) own[JOINT[`${side}MiddleProximal`]] = knuckleOf(view, side);
  return own;
}

/** Some rigs hang the legs and the spine from a bone on the floor. SMPL's pelvis lies just above the hips. */
function pelvisOf(places: readonly Vec3[]): Vec3 {
  const [hips, ankles] = ['UpperLeg', 'Foot'].map((part) =>
    vec3.average(SIDES.map((side) => places[JOINT[side + part]])),
  );
  const [own, leg] = [places[JOINT.hips], vec3.distance(hips, ankles)];
  return vec3.distance(own, hips) < PELVIS.farthest * leg ? own : vec3.addScaled(hips, vec3.Y, PELVIS.usual * leg);
}

/** Where each joint is in the T-pose. One that the rig lacks lies as SMPL's does among its neighbours. */
function placesOf(own: readonly (number | undefined)[], joints: readonly Vec3[]): Vec3[] {
  const places = own.map((bone) => joints[bone ?? NO_BONE]);
  places[JOINT.hips] = pelvisOf(places);
  const heights = restFrames(smplBody(false).skeleton).joints.map(([, y]) => y);
  const known = TRUNK.filter((joint) => places[joint]);
  for (const joint of TRUNK.filter((each) => !places[each])) {
    const next = known.findIndex((other) => other > joint);
    const [below, above] = [known[next - 1], known[next]];
    const share = (heights[joint] - heights[below]) / (heights[above] - heights[below]);
    places[joint] = vec3.lerp(places[below], places[above], share);
  }
  for (const side of SIDES) {
    const [shoulder, elbow, wrist, knee, ankle] = ['UpperArm', 'LowerArm', 'Hand', 'LowerLeg', 'Foot'].map(
      (part) => places[JOINT[side + part]],
    );
    const ahead = ankle[2] + BALL.ahead * vec3.distance(knee, ankle);
    places[JOINT[`${side}Shoulder`]] ??= vec3.lerp(
      [places[JOINT.neck][0], shoulder[1], shoulder[2]],
      shoulder,
      COLLAR_SHARE,
    );
    places[JOINT[`${side}MiddleProximal`]] ??= vec3.lerp(elbow, wrist, 1 + PALM_SHARE);
    places[JOINT[`${side}Toes`]] ??= [ankle[0], BALL.height * ankle[1], ahead];
  }
  return places;
}

/** For each bone, the joint that takes its skin: the nearest above it, or else the nearest in space. */
function heirsOf({ character, roles }: SmplView, own: readonly (number | undefined)[]): number[] {
  const { skeleton } = character.rig;
  const { joints } = restFrames(skeleton);
  const heirs = new Map(own.flatMap((bone, joint) => (bone === undefined ? [] : [[bone, joint] as const])));
  const nearestTo = (bone: number): number =>
    minBy([...heirs], ([other]) => vec3.distance(joints[other], joints[bone]))?.[1] ?? 0;
  const given = new Map(heirs);
  for (const side of SIDES)
    for (const finger of FINGERS) given.set(roles[`${side}${finger}Proximal`], JOINT[`${side}MiddleProximal`]);
  const inherited: (number | undefined)[] = [];
  for (const [bone, parent] of skeleton.parents.entries()) inherited.push(given.get(bone) ?? inherited[parent]);
  return inherited.map((joint, bone) => joint ?? nearestTo(bone));
}

function merged(skin: Skin, count: number, heirs: readonly number[]): Skin {
  const result = emptySkin(count);
  for (let vertex = 0; vertex < count; vertex++) {
    const weights = new Map<number, number>();
    for (const [bone, weight] of weightsOf(skin, vertex))
      weights.set(heirs[bone], (weights.get(heirs[bone]) ?? 0) + weight);
    setWeights(result, vertex, weights);
  }
  return result;
}

/** Along the limb or trunk that a joint is in. Undefined for a collar or the neck, which need no skin of their own. */
function wayThrough(joint: number): Vec3 | undefined {
  const side = SIDES.find((each) => JOINT[`${each}MiddleProximal`] === joint);
  if (side) return [sideSign(side), 0, 0];
  if (joint === JOINT.leftToes || joint === JOINT.rightToes) return vec3.Z;
  return TRUNK.includes(joint) && joint !== JOINT.neck ? vec3.Y : undefined;
}

/** Gives a joint that was made up the skin beyond it, in place, so that SMPL's motion bends the body there. */
function handOver(skin: Skin, positions: Float32Array, places: readonly Vec3[], joint: number): void {
  const [way, parent] = [wayThrough(joint), PARENTS[joint]];
  const width = HANDOVER * vec3.distance(places[joint], places[parent]);
  if (!way || width === 0) return;
  for (let vertex = 0; 3 * vertex < positions.length; vertex++) {
    const weights = weightsOf(skin, vertex);
    const share = clamp(0.5 + vec3.dot(vec3.sub(vec3.read(positions, vertex), places[joint]), way) / width, 0, 1);
    const weight = weights.get(parent);
    if (!weight || share === 0) continue;
    // A vertex has no room for a fifth bone, so it then goes wholly to one side.
    const given = weights.size < MAX_INFLUENCES ? share : Math.round(share);
    setWeights(skin, vertex, weights.set(parent, (1 - given) * weight).set(joint, given * weight));
  }
}

/** The pose in which each joint is where its carrier has it, at `offsets` from that bone's own joint. */
function poseFrom(skeleton: Skeleton, { joints, turns }: Sighting, carriers: number[], offsets: Vec3[]): Pose {
  const pose = copyPose(skeleton.rest);
  const places = carriers.map((bone, joint) => vec3.add(joints[bone], quat.rotate(turns[bone], offsets[joint])));
  PARENTS.forEach((parent, joint) => {
    const undo = parent === NO_BONE ? quat.IDENTITY : quat.invert(turns[carriers[parent]]);
    quat.write(pose.rotations, joint, quat.normalize(quat.multiply(undo, turns[carriers[joint]])));
    const offset = quat.rotate(undo, vec3.sub(places[joint], places[parent] ?? vec3.ZERO));
    if (vec3.distance(offset, vec3.read(pose.translations, joint)) > LEAST_SLIDE)
      vec3.write(pose.translations, joint, offset);
  });
  return pose;
}

function skinShift(before: Character, after: Rigged): SkinShift {
  const [was, is] = [before, after].map(({ mesh, rig, clips }) => {
    const skinner = new Skinner({ positions: mesh.positions }, rig.skin, rig.skeleton);
    return (clip: number, time: number) => skinner.deform(samplePose(rig.skeleton, clips[clip], time)).positions;
  });
  let [total, count, most] = [0, 0, 0];
  for (const [at, clip] of before.clips.entries()) {
    for (const time of evenTimes(clip, STEPS_MEASURED)) {
      const [one, other] = [was(at, time), is(at, time)];
      for (let x = 0; x < one.length; x += 3, count++) {
        const gap = Math.sqrt(
          (one[x] - other[x]) ** 2 + (one[x + 1] - other[x + 1]) ** 2 + (one[x + 2] - other[x + 2]) ** 2,
        );
        total += gap;
        most = Math.max(most, gap);
      }
    }
  }
  return { mean: total / count, most };
}

/** Upright, in metres and in a T-pose with no turns at rest. `skinShift` is undefined without clips. */
export function onSmplSkeleton(given: Asset, map?: BoneMap): { asset: Rigged; skinShift?: SkinShift } {
  const view = smplViewOf(given, given.clips, map);
  const { character, zero, see } = view;
  const [own, { joints }, count] = [ownBones(view), see(zero), vertexCount(character.mesh)];
  const [carriers, places, heirs] = [carriersOf(own, PARENTS), placesOf(own, joints), heirsOf(view, own)];
  const skin = merged(character.rig.skin, count, heirs);
  // Bound anew with the merged weights, so that those give back the modelled pose exactly.
  const carried = { ...character.rig, skin: { ...skin, joints: skin.joints.map((joint) => carriers[joint]) } };
  const { mesh } = boundIn({ ...character, rig: carried, clips: [] }, zero);
  for (const [joint, bone] of own.entries()) if (bone === undefined) handOver(skin, mesh.positions, places, joint);

  const skeleton = smplSkeleton(places);
  const offsets = places.map((place, joint) => vec3.sub(place, joints[carriers[joint]]));
  const carryOver = (clip: Clip): Clip => {
    const times = frameTimes(clip);
    const poses = times.map((time) =>
      poseFrom(skeleton, see(samplePose(character.rig.skeleton, clip, time)), carriers, offsets),
    );
    return { ...clip, tracks: bakeClip(clip.name, skeleton, poses, clip, times).tracks };
  };
  const asset = {
    mesh,
    rig: { skeleton, skin, skinJoints: range(SMPL_JOINTS.length), boneRoles: smplRoles() },
    clips: character.clips.map(carryOver),
    copyright: given.copyright,
  };
  return { asset, skinShift: given.clips.length ? skinShift(character, asset) : undefined };
}
