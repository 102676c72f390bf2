// Clips that were keyed by hand go onto a skeleton with the same bones as they are, with no retargeting.
import type { Recording } from '../formats/motion/recording.js';
import * as mat4 from '../math/mat4.js';
import * as vec3 from '../math/vec3.js';
import type { Character } from '../model/character.js';
import { type Clip, samplePose } from '../model/clip.js';
import { InputError } from '../model/errors.js';
import { Placement, restFrames } from '../model/placement.js';
import { inverseBindMatrices, isUnder, NO_BONE, type Skeleton, worldMatrices } from '../model/skeleton.js';
import { quoted } from '../model/words.js';
import { bakeClip } from '../motion/bake.js';
import type { RoleNames } from '../rig/roles/named.js';

/** As a share of a skeleton's size: joints nearer than this are the same but for rounding. */
const SAME_JOINT = 1e-4;
const MOST_LISTED = 4;

/** For each bone of one skeleton, its namesake in another. Those that share a name are paired in order. */
export function namesakes(own: Pick<Skeleton, 'names'>, other: Pick<Skeleton, 'names'>): number[] {
  const lastOf = new Map<string, number>();
  return own.names.map((name) => {
    const found = other.names.indexOf(name, (lastOf.get(name) ?? NO_BONE) + 1);
    if (found !== NO_BONE) lastOf.set(name, found);
    return found;
  });
}

/** Parents first. */
function keyedBonesOf({ tracks }: Clip): number[] {
  return [...new Set(tracks.map(({ bone }) => bone))].sort((one, other) => one - other);
}

function listed({ names }: Skeleton, bones: readonly number[]): string {
  const more = bones.length > MOST_LISTED ? ` and ${bones.length - MOST_LISTED} more` : '';
  return quoted(bones.slice(0, MOST_LISTED).map((bone) => names[bone])) + more;
}

function sizeOf(joints: readonly vec3.Vec3[]): number {
  return Math.max(...joints.map(vec3.length)) || 1;
}

/** Whether a clip was keyed on this very body. Either may have bones that the other lacks, such as a face's. */
export function isKeyedOn({ isKeyed, skeleton: source }: Recording, { rig, body }: Character): boolean {
  if (!isKeyed) return false;
  const { skeleton } = rig;
  const [own, keyed, twins] = [restFrames(skeleton).joints, restFrames(source).joints, namesakes(skeleton, source)];
  const needed = [body.pelvis, ...body.spine, ...body.limbs.flatMap(({ upper, lower, end }) => [upper, lower, end])];
  const slack = SAME_JOINT * sizeOf(own);
  return twins.every((twin, bone) =>
    twin === NO_BONE ? !needed.includes(bone) : vec3.distance(own[bone], keyed[twin]) <= slack,
  );
}

/** Retargeting carries only the bones that have roles, and those that they hang from. */
export function lostKeyWarnings({ isKeyed, skeleton, clips }: Recording, roles: RoleNames, name: string): string[] {
  if (!isKeyed) return [];
  const carried = Object.values(roles).map((bone) => skeleton.names.indexOf(bone));
  const lost = keyedBonesOf(clips[0]).filter((bone) => !carried.some((below) => isUnder(skeleton, below, bone)));
  return lost.length
    ? [`${name}: it was keyed on another body, so its keys for ${listed(skeleton, lost)} were left out`]
    : [];
}

/** Each bone turns in model space as its namesake does, and shifts as far in proportion to the body. */
export function clipByNames({ skeleton: source, clips: [clip] }: Recording, skeleton: Skeleton, name: string): Clip {
  const twins = namesakes(source, skeleton);
  const keyed = keyedBonesOf(clip);
  const missing = keyed.filter((bone) => twins[bone] === NO_BONE);
  if (missing.length)
    throw new InputError(
      `it was keyed on another kind of body, and this one lacks its bones ${listed(source, missing)}`,
    );
  const shifted = new Set(clip.tracks.filter(({ path }) => path === 'translation').map(({ bone }) => bone));
  const [from, onto, binds] = [restFrames(source), restFrames(skeleton), inverseBindMatrices(source)];
  const shared = [...twins.keys()].filter((bone) => twins[bone] !== NO_BONE);
  const scale =
    sizeOf(shared.map((bone) => onto.joints[twins[bone]])) / sizeOf(shared.map((bone) => from.joints[bone]));
  const times = Array.from(clip.tracks[0]?.times ?? [0, clip.duration]);
  const poses = times.map((time) => {
    const worlds = worldMatrices(source, samplePose(source, clip, time));
    const moveOf = (bone: number): mat4.Mat4 =>
      bone === NO_BONE ? mat4.IDENTITY : mat4.multiply(mat4.read(worlds, bone), mat4.read(binds, bone));
    const placement = new Placement(onto);
    for (const bone of keyed) {
      placement.turn(twins[bone], mat4.decompose(moveOf(bone)).rotation);
      if (!shifted.has(bone)) continue;
      const [own, carried] = [bone, source.parents[bone]].map((each) =>
        mat4.transformPoint(moveOf(each), from.joints[bone]),
      );
      placement.pin(twins[bone], vec3.addScaled(placement.positionOf(twins[bone]), vec3.sub(own, carried), scale));
    }
    return placement.toPose();
  });
  const baked = bakeClip(name, skeleton, poses, clip, times);
  // A file tells a clip's length only by its keys, so one that stays at rest needs a track all the same.
  const still = Float32Array.of(...vec3.read(skeleton.rest.translations, 0));
  const ends = { times: Float32Array.of(0, clip.duration), values: Float32Array.of(...still, ...still) };
  return baked.tracks.length
    ? baked
    : { ...baked, tracks: [{ bone: 0, path: 'translation', interpolation: 'linear', ...ends }] };
}
