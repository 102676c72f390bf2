// Until a game swings them, a chain's bones go where the skin that they took over would have gone.
import { keyRateTimes } from '../../audit/frames.js';
import * as mat4 from '../../math/mat4.js';
import * as quat from '../../math/quat.js';
import * as vec3 from '../../math/vec3.js';
import { type Clip, samplePose, type Track } from '../../model/clip.js';
import { inverseBindMatrices, type Skeleton, worldMatrices } from '../../model/skeleton.js';

/** A new bone, and the weights that the skin had where it starts. They are listed parents first. */
export interface Follower {
  bone: number;
  weights: ReadonlyMap<number, number>;
}

/** In a quaternion's parts, or metres: a track that never leaves the rest pose by this is left out. */
const STILL = 1e-3;

/** Each follower's transform relative to its parent, at one time. */
function localsAt(
  skeleton: Skeleton,
  binds: Float32Array,
  rests: Float32Array,
  clip: Clip,
  followers: readonly Follower[],
  time: number,
): mat4.Transform[] {
  const worlds = worldMatrices(skeleton, samplePose(skeleton, clip, time));
  return followers.map(({ bone, weights }) => {
    const carried = Array.from(weights, ([carrier, weight]) => {
      const move = mat4.multiply(mat4.read(worlds, carrier), mat4.read(binds, carrier));
      const { translation, rotation } = mat4.decompose(mat4.multiply(move, mat4.read(rests, bone)));
      return { weight, translation, rotation };
    });
    const place = carried.reduce(
      (total, { translation, weight }) => vec3.addScaled(total, translation, weight),
      vec3.ZERO,
    );
    let [turn, total] = [carried[0].rotation, 0];
    for (const { rotation, weight } of carried) {
      total += weight;
      turn = quat.slerp(turn, rotation, weight / total);
    }
    const parent = mat4.read(worlds, skeleton.parents[bone]);
    const local = mat4.decompose(mat4.multiply(mat4.invert(parent), mat4.compose(place, turn)));
    // Its scale is not keyed, so its children inherit any of the parent's.
    const scale = vec3.read(skeleton.rest.scales, bone);
    mat4.write(worlds, bone, mat4.multiply(parent, mat4.compose(local.translation, local.rotation, scale)));
    return local;
  });
}

export function withFollowers(clip: Clip, skeleton: Skeleton, followers: readonly Follower[]): Clip {
  if (!followers.length) return clip;
  const times = Float32Array.from(keyRateTimes(clip));
  const [binds, rests] = [inverseBindMatrices(skeleton), worldMatrices(skeleton)];
  const frames = Array.from(times, (time) => localsAt(skeleton, binds, rests, clip, followers, time));
  const tracks = followers.flatMap(({ bone }, at): Track[] => {
    const rest = {
      translation: vec3.read(skeleton.rest.translations, bone),
      rotation: quat.read(skeleton.rest.rotations, bone),
    };
    const nearRest = (turn: quat.Quat): number[] =>
      turn.map((part) => (quat.dot(turn, rest.rotation) < 0 ? -part : part));
    return (['translation', 'rotation'] as const).flatMap((path) => {
      const values = Float32Array.from(
        frames.flatMap((frame) => (path === 'rotation' ? nearRest(frame[at].rotation) : frame[at].translation)),
      );
      const moves = values.some((value, part) => Math.abs(value - rest[path][part % rest[path].length]) > STILL);
      return moves ? [{ bone, path, times, values, interpolation: 'linear' }] : [];
    });
  });
  return { ...clip, tracks: [...clip.tracks, ...tracks] };
}
