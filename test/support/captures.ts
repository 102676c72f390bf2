// Generated motion in the forms that captures come in, and measures that use nothing from src/motion/retarget.
import { Euler, Quaternion } from 'three';
import type { Motion } from '../../src/formats/motion/read.js';
import * as mat4 from '../../src/math/mat4.js';
import * as quat from '../../src/math/quat.js';
import { DEGREE, minBy, range, smoothstep } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { type BodyMap, bySide, limbOf, SIDES, sideSign } from '../../src/model/body.js';
import type { Character } from '../../src/model/character.js';
import { type Clip, carriedPose, samplePose } from '../../src/model/clip.js';
import { Poser, type Posture } from '../../src/model/poser.js';
import { childrenOf, jointPosition, type Skeleton, worldMatrices } from '../../src/model/skeleton.js';
import { bakeClip } from '../../src/motion/bake.js';
import { type ClipName, generateClips } from '../../src/motion/clips.js';
import { type AnimateOptions, animateAsset } from '../../src/pipeline/retarget.js';
import { boxCharacter } from './box-character.js';

export const ACTOR = boxCharacter();

/** A clip of the postures of some moments. */
export function acted(character: Character, duration: number, postureAt: (time: number) => Posture): Clip {
  const poser = new Poser(character.rig.skeleton, character.body);
  const keys = Math.round(60 * duration);
  const poses = range(keys + 1).map((key) => poser.pose(postureAt((key * duration) / keys)));
  return bakeClip('take', character.rig.skeleton, poses, { duration, loop: false });
}

/** Some laps of a built-in clip, travelling, as a capture would have them. */
export function captured(character: Character, name: ClipName, laps = 1): Clip {
  const { skeleton } = character.rig;
  const [clip] = generateClips(character, { names: [name] }).clips;
  const duration = laps * clip.duration;
  const keys = Math.round(120 * duration);
  const poses = range(keys + 1).map((key) => {
    const time = (key * duration) / keys;
    return carriedPose(skeleton, samplePose(skeleton, clip, clip.loop ? time % clip.duration : time), clip, time);
  });
  return bakeClip('take', skeleton, poses, { duration, loop: false });
}

/** Without its skin, as a file of motion has it. */
export function bare({ rig }: Pick<Character, 'rig'>, ...clips: Clip[]): Motion {
  return { name: 'take.bvh', recording: { skeleton: rig.skeleton, clips }, warnings: [] };
}

export const STANDING: Posture = {
  arms: bySide((side) => ({ direction: [0.3 * sideSign(side), -1, 0], bend: 0.3, pole: [0, 0, -1], roll: 0 })),
};

/** Stands, turns once over backwards in a tuck, and stands again. */
export function backflip(): Clip {
  return acted(ACTOR, 1.6, (time) => {
    const flight = Math.min(1, Math.max(0, (time - 0.4) / 0.8));
    const pelvis = quat.fromAxisAngle(vec3.X, -2 * Math.PI * smoothstep(0, 1, flight));
    const tuck = Math.sin(Math.PI * flight) ** 2;
    const turned = (vector: vec3.Vec3) => quat.rotate(pelvis, vector);
    return {
      hips: [0, 0.92 + 3.1 * flight * (1 - flight), 0],
      pelvis,
      arms: bySide((side) => ({
        direction: turned([0.5 * sideSign(side), -1, tuck]),
        bend: 0.3,
        pole: turned([0, 0, -1]),
      })),
      legs: bySide(() => ({ direction: turned([0, -1, 1.5 * tuck]), bend: 1.7 * tuck, pole: turned(vec3.Z) })),
    };
  });
}

/** A star that rolls once round to the right, over each hand and foot in turn. */
export function cartwheel(): Clip {
  const poser = new Poser(ACTOR.rig.skeleton, ACTOR.body);
  let before: { hips: vec3.Vec3; ends: vec3.Vec3[] } | undefined;
  return acted(ACTOR, 2.4, (time) => {
    const pelvis = quat.fromAxisAngle(vec3.Z, 2 * Math.PI * smoothstep(0.3, 2.1, time));
    const turned = (vector: vec3.Vec3) => quat.rotate(pelvis, vector);
    const star: Posture = {
      pelvis,
      arms: bySide((side) => ({
        direction: turned([0.45 * sideSign(side), 1, 0]),
        bend: 0.1,
        pole: turned(vec3.Z),
        roll: 0,
        curl: 0,
      })),
      legs: bySide((side) => ({
        direction: turned([0.45 * sideSign(side), -1, 0]),
        bend: 0.1,
        pole: turned(vec3.Z),
        foot: pelvis,
      })),
    };
    const placement = poser.place({ ...star, hips: vec3.ZERO });
    const ends = ACTOR.body.limbs.map(({ end }) => placement.positionOf(end));
    const lowest = minBy(ends.keys(), (at) => ends[at][1]);
    const hips: vec3.Vec3 = [
      before ? before.hips[0] + before.ends[lowest][0] - ends[lowest][0] : 0,
      0.08 - ends[lowest][1],
      0,
    ];
    before = { hips, ends };
    return { ...star, hips };
  });
}

export interface BvhDialect {
  /** The rotation orders, taken in turn by the joints. */
  orders?: string[];
  positionsEverywhere?: boolean;
  /** Lays every bone along X in the zero pose, as some game studios' captures do. */
  alongX?: boolean;
  /** Turns and scales the whole motion, and not the zero pose. */
  space?: quat.Quat;
  unit?: number;
  /** Puts this many frames of the rest pose before the motion. */
  lead?: number;
}

/** A clip as BVH at 120 frames a second, written with three.js's angles and not the project's own writer. */
export function bvhText(skeleton: Skeleton, clip: Clip, dialect: BvhDialect = {}): string {
  const { orders = ['ZXY'], positionsEverywhere, alongX, space = quat.IDENTITY, unit = 100, lead = 0 } = dialect;
  const placed = (pose = skeleton.rest) =>
    skeleton.names.map((_, bone) => mat4.decompose(mat4.read(worldMatrices(skeleton, pose), bone)));
  const rest = placed();
  const axes = rest.map(({ translation }, bone) => {
    const [child] = childrenOf(skeleton, bone);
    return alongX && child !== undefined
      ? quat.between(vec3.X, vec3.sub(rest[child].translation, translation))
      : quat.IDENTITY;
  });
  const localOf = (frame, bone, turn = quat.IDENTITY) => {
    const worldOf = (each) => quat.product(turn, frame[each].rotation, quat.invert(rest[each].rotation), axes[each]);
    const parent = skeleton.parents[bone];
    const undo = parent < 0 ? quat.IDENTITY : quat.invert(worldOf(parent));
    const offset = quat.rotate(turn, vec3.sub(frame[bone].translation, frame[parent]?.translation ?? vec3.ZERO));
    return { offset: vec3.scale(quat.rotate(undo, offset), unit), rotation: quat.multiply(undo, worldOf(bone)) };
  };
  const order: number[] = [];
  const shifts = (bone) => positionsEverywhere || bone < 2;
  const tree = (bone): string[] => {
    order.push(bone);
    const turns = [...orders[bone % orders.length]].map((axis) => `${axis}rotation`).join(' ');
    return [
      `${bone ? 'JOINT' : 'ROOT'} ${skeleton.names[bone]}`,
      '{',
      `OFFSET ${localOf(rest, bone).offset.join(' ')}`,
      shifts(bone) ? `CHANNELS 6 Xposition Yposition Zposition ${turns}` : `CHANNELS 3 ${turns}`,
      ...childrenOf(skeleton, bone).flatMap(tree),
      '}',
    ];
  };
  const header = tree(0);
  const poses = [
    ...range(lead).map(() => skeleton.rest),
    ...range(Math.round(120 * clip.duration) + 1).map((key) => samplePose(skeleton, clip, key / 120)),
  ];
  const rows = poses.map((pose) => {
    const worlds = worldMatrices(skeleton, pose);
    const frame = skeleton.names.map((_, bone) => mat4.decompose(mat4.read(worlds, bone)));
    return order.flatMap((bone) => {
      const { offset, rotation } = localOf(frame, bone, space);
      const letters = orders[bone % orders.length];
      const angles = new Euler().setFromQuaternion(new Quaternion(...rotation), letters);
      return [...(shifts(bone) ? offset : []), ...[...letters].map((axis) => angles[axis.toLowerCase()] / DEGREE)].map(
        (value) => value.toFixed(4),
      );
    });
  });
  return [
    'HIERARCHY',
    ...header,
    'MOTION',
    `Frames: ${rows.length}`,
    `Frame Time: ${1 / 120}`,
    ...rows.map((row) => row.join(' ')),
    '',
  ].join('\n');
}

export async function retargeted(character: Character, motion: Motion, options: AnimateOptions = {}) {
  const result = await animateAsset(character, motion, options);
  return { ...result, clip: result.asset.clips.at(-1) as Clip };
}

/** For each bone at a time: where it is, and its turn since rest. */
export function seen({ rig: { skeleton } }: Pick<Character, 'rig'>, clip: Clip, time: number) {
  const [rest, worlds] = [worldMatrices(skeleton), worldMatrices(skeleton, samplePose(skeleton, clip, time))];
  const rotationOf = (matrices, bone) => mat4.decompose(mat4.read(matrices, bone)).rotation;
  return {
    at: (bone: number) => jointPosition(worlds, bone),
    turn: (bone: number) => quat.multiply(rotationOf(worlds, bone), quat.invert(rotationOf(rest, bone))),
  };
}

/** The most degrees by which any upper or lower bone of some limbs points another way in one clip than in another. */
export function limbError(one: [Character, Clip], other: [Character, Clip], kinds = ['arm', 'leg'] as const): number {
  const directions = ([character, clip]: [Character, Clip], share: number) => {
    const { at } = seen(character, clip, share * clip.duration);
    const limbs = kinds.flatMap((kind) => SIDES.map((side) => limbOf(character.body as BodyMap, kind, side)));
    return limbs.flatMap(({ upper, lower, end }) => [vec3.sub(at(lower), at(upper)), vec3.sub(at(end), at(lower))]);
  };
  const errors = range(21).flatMap((step) => {
    const theirs = directions(other, step / 20);
    return directions(one, step / 20).map((direction, at) => vec3.angle(direction, theirs[at]) / DEGREE);
  });
  return Math.max(...errors);
}
