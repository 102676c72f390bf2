// Drops the keys that playback would make again by itself, to within a distance on the skin.
import * as mat4 from '../math/mat4.js';
import * as quat from '../math/quat.js';
import { range } from '../math/scalar.js';
import * as vec3 from '../math/vec3.js';
import type { Rig } from '../model/character.js';
import type { Clip, Track } from '../model/clip.js';
import type { Surface } from '../model/mesh.js';
import { jointPosition, NO_BONE, worldMatrices } from '../model/skeleton.js';
import { MAX_INFLUENCES } from '../model/skin.js';

/** How far a key's value is from what two other keys give at its time: a length, or radians. */
function errorAt({ path, times, values }: Track, from: number, to: number, key: number): number {
  const share = (times[key] - times[from]) / (times[to] - times[from]);
  if (path === 'rotation')
    return quat.angle(quat.slerp(quat.read(values, from), quat.read(values, to), share), quat.read(values, key));
  return vec3.distance(vec3.lerp(vec3.read(values, from), vec3.read(values, to), share), vec3.read(values, key));
}

/** No span starts longer than this many keys, so that the search takes time in step with a clip's length. */
const LONGEST_SPAN = 128;

/** Keeps the worst key of each span until none is past the limit (Douglas and Peucker 1973). */
function reduceTrack(track: Track, limit: number): Track {
  const { times, values } = track;
  const last = times.length - 1;
  const kept = [0];
  const divide = (from: number, to: number): void => {
    let [worst, most] = [from, limit];
    for (let key = from + 1; key < to; key++) {
      const error = errorAt(track, from, to, key);
      if (error > most) [worst, most] = [key, error];
    }
    if (worst === from) kept.push(to);
    else {
      divide(from, worst);
      divide(worst, to);
    }
  };
  for (let from = 0; from < last; from += LONGEST_SPAN) divide(from, Math.min(last, from + LONGEST_SPAN));
  const width = values.length / times.length;
  return {
    ...track,
    times: Float32Array.from(kept, (key) => times[key]),
    values: new Float32Array(width * kept.length).map(
      (_, at) => values[width * kept[Math.floor(at / width)] + (at % width)],
    ),
  };
}

export class KeyReducer {
  /** For each bone, how far from its joint the skin that it moves lies, and what a unit of its own shift comes to. */
  private readonly skinReach: Float64Array;
  private readonly units: number[];

  constructor(
    { positions }: Surface,
    private readonly rig: Rig,
  ) {
    const { skeleton, skin } = rig;
    const worlds = worldMatrices(skeleton);
    const joints = skeleton.names.map((_, bone) => jointPosition(worlds, bone));
    this.units = Array.from(skeleton.parents, (parent) =>
      parent === NO_BONE
        ? 1
        : Math.max(...range(3).map((axis) => vec3.length(mat4.column(mat4.read(worlds, parent), axis)))),
    );
    this.skinReach = new Float64Array(joints.length);
    skin.joints.forEach((bone, slot) => {
      const point = vec3.read(positions, Math.floor(slot / MAX_INFLUENCES));
      if (skin.weights[slot] > 0)
        this.skinReach[bone] = Math.max(this.skinReach[bone], vec3.distance(point, joints[bone]));
    });
  }

  /**
   * Takes a clip of linear keys. No skin that a bone carries moves farther than that bone's tolerance, in the mesh's
   * units: errors add up down a chain, so the tracks along each chain share it equally.
   */
  reduce(clip: Clip, toleranceOf: (bone: number) => number): Clip {
    const { parents } = this.rig.skeleton;
    const own = Array.from(
      parents,
      (_, bone) => clip.tracks.filter((track) => track.bone === bone && track.times.length > 2).length,
    );
    const [above, below] = [own.map(() => 0), own.map(() => 0)];
    const [reaches, tolerances] = [this.skinReach.slice(), own.map((_, bone) => toleranceOf(bone))];
    parents.forEach((parent, bone) => {
      above[bone] = own[bone] + (above[parent] ?? 0);
    });
    for (const bone of range(parents.length)
      .reverse()
      .filter((each) => parents[each] !== NO_BONE)) {
      const parent = parents[bone];
      below[parent] = Math.max(below[parent], own[bone] + below[bone]);
      reaches[parent] = Math.max(reaches[parent], this.longestOffset(clip, bone) + reaches[bone]);
      tolerances[parent] = Math.min(tolerances[parent], tolerances[bone]);
    }
    const tracks = clip.tracks.map((track) => {
      const { bone, path, times } = track;
      if (times.length <= 2) return track;
      const lever = path === 'rotation' ? reaches[bone] : this.units[bone];
      return reduceTrack(track, tolerances[bone] / (above[bone] + below[bone]) / (lever || 1));
    });
    return { ...clip, tracks };
  }

  /** The farthest that a bone gets from its parent. */
  private longestOffset({ tracks }: Clip, bone: number): number {
    const track = tracks.find((each) => each.bone === bone && each.path === 'translation');
    const offsets = track?.values ?? this.rig.skeleton.rest.translations.subarray(3 * bone, 3 * bone + 3);
    return (
      this.units[bone] *
      range(offsets.length / 3).reduce((most, key) => Math.max(most, vec3.length(vec3.read(offsets, key))), 0)
    );
  }
}
