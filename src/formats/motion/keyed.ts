// A clip as its key poses, which stays open to editing. It holds its skeleton, so it can be fitted to any other.

import * as z from 'zod/mini';
import * as quat from '../../math/quat.js';
import { range } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { InputError } from '../../model/errors.js';
import { blendPoses, copyPose, NO_BONE, type Pose, type Skeleton } from '../../model/skeleton.js';
import { AT_ONCE, firstFault, refuseNewer } from '../fields.js';

export const KEYED_VERSION = 1;
export const MOST_KEYED_SECONDS = 600;

/** How the way from a key to the next is travelled, from 0 to 1. */
export const EASINGS = {
  smooth: (share: number): number => share * share * (3 - 2 * share),
  linear: (share: number): number => share,
  'ease-in': (share: number): number => share * share,
  'ease-out': (share: number): number => share * (2 - share),
  hold: (): number => 0,
};
export type Easing = keyof typeof EASINGS;

const vector = z.readonly(z.tuple([z.number(), z.number(), z.number()]));
const rotation = z
  .readonly(z.tuple([z.number(), z.number(), z.number(), z.number()]))
  .check(z.refine((turn) => quat.dot(turn, turn) > 0, AT_ONCE));

const KEYED_SHAPE = z.object({
  format: z.literal('rigwright-clip'),
  version: z.literal(KEYED_VERSION),
  name: z.string().check(z.regex(/\S/)),
  /** Seconds. A loop goes from its last key back to its first in what is left. */
  duration: z.number().check(z.gt(0), z.lte(MOST_KEYED_SECONDS)),
  loop: z.boolean(),
  /** Parents first, each at rest in its parent's space. The root's is in metres, Y up, facing +Z. */
  bones: z
    .array(
      z.object({
        name: z.string(),
        parent: z.int().check(z.gte(NO_BONE, AT_ONCE)),
        translation: vector,
        rotation,
        scale: vector,
      }),
    )
    .check(z.minLength(1)),
  /** A humanoid's bone for each role of VRM 1. */
  roles: z.optional(z.record(z.string(), z.int().check(z.gte(0, AT_ONCE)))),
  /** In order of time. Each lists, by their numbers, the bones that are not at rest. */
  keys: z
    .array(
      z.object({
        time: z.number().check(z.gte(0, AT_ONCE)),
        easing: z.enum(Object.keys(EASINGS) as Easing[]),
        bones: z.array(z.object({ bone: z.int().check(z.gte(0, AT_ONCE)), rotation, translation: z.optional(vector) })),
      }),
    )
    .check(z.minLength(1)),
});

export type KeyedClip = z.infer<typeof KEYED_SHAPE>;
export type Key = KeyedClip['keys'][number];

export function isKeyedClip(json: unknown): boolean {
  return (json as Partial<KeyedClip> | null)?.format === 'rigwright-clip';
}

function faultOf({ bones, keys, roles = {}, duration }: KeyedClip): string | undefined {
  if (bones.some(({ parent }, bone) => parent >= bone)) return 'a bone comes before its parent';
  if (keys.some(({ time }, at) => time > duration || time <= keys[at - 1]?.time))
    return 'its keys must be in order of time, and within its duration';
  const used = [...keys.flatMap((key) => key.bones.map(({ bone }) => bone)), ...Object.values(roles)];
  return used.some((bone) => bone >= bones.length) ? 'it names a bone that it does not list' : undefined;
}

export function checkKeyedClip(json: unknown): KeyedClip {
  if (!isKeyedClip(json)) throw new InputError('it is not a keyed clip: its "format" must be "rigwright-clip"');
  refuseNewer(json, KEYED_VERSION);
  const parsed = firstFault(KEYED_SHAPE, json);
  const fault = parsed.success ? faultOf(parsed.data) : `${parsed.error.issues[0].path.join('.')} is missing or wrong`;
  if (fault || !parsed.success) throw new InputError(`it is a damaged clip: ${fault}`);
  return parsed.data;
}

export function bonesOf({ names, parents, rest }: Skeleton): KeyedClip['bones'] {
  return names.map((name, bone) => ({
    name,
    parent: parents[bone],
    translation: vec3.read(rest.translations, bone),
    rotation: quat.read(rest.rotations, bone),
    scale: vec3.read(rest.scales, bone),
  }));
}

export function skeletonOf({ bones }: Pick<KeyedClip, 'bones'>): Skeleton {
  return {
    names: bones.map(({ name }) => name),
    parents: Int32Array.from(bones, ({ parent }) => parent),
    rest: {
      translations: Float32Array.from(bones.flatMap(({ translation }) => translation)),
      rotations: Float32Array.from(bones.flatMap((bone) => quat.normalize(bone.rotation))),
      scales: Float32Array.from(bones.flatMap(({ scale }) => scale)),
    },
  };
}

/** Digits that a key keeps: far finer than a pixel, and half as long as a float's. */
const DIGITS = 6;
const rounded = <Numbers extends readonly number[]>(values: Numbers): Numbers =>
  values.map((value) => Number(value.toFixed(DIGITS))) as readonly number[] as Numbers;

/** What a key stores of a pose. */
export function keyedBones({ rest, names }: Skeleton, pose: Pose): Key['bones'] {
  const differs = (one: readonly number[], other: readonly number[]): boolean =>
    one.some((value, at) => Math.abs(value - other[at]) > 10 ** -DIGITS);
  return range(names.length).flatMap((bone) => {
    const [turn, place] = [quat.read(pose.rotations, bone), vec3.read(pose.translations, bone)];
    const isMoved = differs(place, vec3.read(rest.translations, bone));
    if (!isMoved && !differs(turn, quat.read(rest.rotations, bone))) return [];
    return [{ bone, rotation: rounded(turn), ...(isMoved && { translation: rounded(place) }) }];
  });
}

export function poseOfKey({ rest }: Skeleton, key: Key): Pose {
  const pose = copyPose(rest);
  for (const { bone, rotation: turn, translation } of key.bones) {
    quat.write(pose.rotations, bone, quat.normalize(turn));
    if (translation) vec3.write(pose.translations, bone, translation);
  }
  return pose;
}

/** `skeleton` is the clip's own. With no keys it is at rest. */
export function keyedPoseAt(
  skeleton: Skeleton,
  clip: Pick<KeyedClip, 'keys' | 'duration' | 'loop'>,
  time: number,
): Pose {
  const { keys, duration, loop } = clip;
  const [first, last] = [keys[0], keys[keys.length - 1]];
  if (!first) return copyPose(skeleton.rest);
  const [before, after] = loop
    ? [
        { ...last, time: last.time - duration },
        { ...first, time: first.time + duration },
      ]
    : [first, last];
  let next = 0;
  for (let end = keys.length; next < end; ) {
    const middle = (next + end) >> 1;
    if (keys[middle].time <= time) next = middle + 1;
    else end = middle;
  }
  const [from, to] = [keys[next - 1] ?? before, keys[next] ?? after];
  const share = to.time > from.time ? EASINGS[from.easing]((time - from.time) / (to.time - from.time)) : 0;
  return blendPoses(poseOfKey(skeleton, from), poseOfKey(skeleton, to), share);
}
