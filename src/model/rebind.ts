// Another rest pose for a rigged asset, under which its clips play as before.
import * as mat4 from '../math/mat4.js';
import { range } from '../math/scalar.js';
import * as vec3 from '../math/vec3.js';
import type { Asset, Rig } from './character.js';
import { type Clip, POSE_ARRAY, type Track } from './clip.js';
import { type Mesh, type Part, vertexCount } from './mesh.js';
import { normalizeAll } from './normals.js';
import { copyPose, inverseBindMatrices, NO_BONE, type Pose, type Skeleton, worldMatrices } from './skeleton.js';
import { MAX_INFLUENCES, ownerOf } from './skin.js';

type Rigged = Asset & { rig: Rig };

/** Where blending leaves less of a volume than this, bones turn against each other, and undoing it would burst the skin. */
const LEAST_VOLUME = 0.25;
/** Values that differ by less are the same but for rounding. */
const ROUNDING = 1e-5;

/** For each vertex, the inverse of the blend of bones that will take it from the new rest pose back to the old. */
function vertexMoves({ mesh, rig: { skeleton, skin } }: Rigged, rest: Pose): mat4.Mat4[] {
  const [old, binds] = [worldMatrices(skeleton), inverseBindMatrices({ ...skeleton, rest })];
  const backs = skeleton.names.map((_, bone) => mat4.multiply(mat4.read(old, bone), mat4.read(binds, bone)));
  return range(vertexCount(mesh)).map((vertex) => {
    const blend = new Array<number>(16).fill(0);
    for (let slot = MAX_INFLUENCES * vertex; slot < MAX_INFLUENCES * (vertex + 1); slot++)
      for (let at = 0; at < 16; at++) blend[at] += skin.weights[slot] * backs[skin.joints[slot]][at];
    return mat4.invert(mat4.determinant(blend) > LEAST_VOLUME ? blend : backs[ownerOf(skin, vertex)]);
  });
}

/** Moves the first three of each `width` values, which belong to the vertices from `first` on. */
function movedVectors(values: Float32Array, moves: readonly mat4.Mat4[], first = 0, width = 3): Float32Array {
  const moved = values.slice();
  for (let at = 0; at < values.length; at += width)
    if (values[at] || values[at + 1] || values[at + 2])
      moved.set(mat4.transformVector(moves[first + at / width], [values[at], values[at + 1], values[at + 2]]), at);
  return moved;
}

function movedPart(part: Part, moves: readonly mat4.Mat4[]): Part {
  const { firstVertex, tangents } = part;
  const morphs = part.morphs.map((morph) => ({
    ...morph,
    positions: movedVectors(morph.positions, moves, firstVertex),
    ...(morph.normals && { normals: movedVectors(morph.normals, moves, firstVertex) }),
  }));
  return {
    ...part,
    morphs,
    ...(tangents && { tangents: normalizeAll(movedVectors(tangents, moves, firstVertex, 4), 4) }),
  };
}

function movedMesh(mesh: Mesh, moves: readonly mat4.Mat4[]): Mesh {
  const positions = new Float32Array(mesh.positions.length);
  for (const [vertex, move] of moves.entries())
    vec3.write(positions, vertex, mat4.transformPoint(move, vec3.read(mesh.positions, vertex)));
  const normals = normalizeAll(movedVectors(mesh.normals, moves));
  return { ...mesh, positions, normals, parts: mesh.parts.map((part) => movedPart(part, moves)) };
}

/** What a clip left at the old rest, it must now key. A layer leaves that to the clip under it. */
function holdingOldRest(clip: Clip, { rest: old, names }: Skeleton, rest: Pose): Clip {
  if (clip.layer) return clip;
  const held = names.flatMap((_, bone) =>
    (['translation', 'rotation'] as const).flatMap((path): Track[] => {
      const width = path === 'rotation' ? 4 : 3;
      const [was, is] = [old, rest].map((pose) => pose[POSE_ARRAY[path]].slice(width * bone, width * (bone + 1)));
      const isKeyed = clip.tracks.some((track) => track.bone === bone && track.path === path);
      if (isKeyed || was.every((value, at) => Math.abs(value - is[at]) < ROUNDING)) return [];
      return [{ bone, path, times: Float32Array.of(0), values: was, interpolation: 'linear' }];
    }),
  );
  return { ...clip, tracks: [...clip.tracks, ...held] };
}

/**
 * An asset whose skin is bound in another pose. Simply posing the skin would lose volume at each joint twice, on the way
 * there and on the way back. So the new skin is the one that linear skinning takes exactly to the old.
 */
export function boundIn<Kind extends Rigged>(asset: Kind, rest: Pose): Kind {
  const { mesh, rig, clips } = asset;
  return {
    ...asset,
    mesh: movedMesh(mesh, vertexMoves(asset, rest)),
    rig: { ...rig, skeleton: { ...rig.skeleton, rest } },
    clips: clips.map((clip) => holdingOldRest(clip, rig.skeleton, rest)),
  };
}

/** An asset whose bones have no even scale at rest, such as an armature's 0.01: it goes into the offsets below them. */
export function withoutScales<Kind extends Rigged>(asset: Kind): Kind {
  const { skeleton } = asset.rig;
  const rest = copyPose(skeleton.rest);
  const own = skeleton.names.map((_, bone) => {
    const scale = vec3.read(rest.scales, bone);
    return scale[0] > 0 && scale.every((factor) => Math.abs(factor / scale[0] - 1) < ROUNDING) ? scale[0] : 1;
  });
  const above: number[] = [];
  skeleton.parents.forEach((parent, bone) => {
    above[bone] = parent === NO_BONE ? 1 : above[parent] * own[parent];
    vec3.write(rest.translations, bone, vec3.scale(vec3.read(rest.translations, bone), above[bone]));
    vec3.write(rest.scales, bone, vec3.scale(vec3.read(rest.scales, bone), 1 / own[bone]));
  });
  const rescaled = (track: Track): Track => {
    const factor = { translation: above[track.bone], rotation: 1, scale: 1 / own[track.bone] }[track.path];
    return factor === 1 ? track : { ...track, values: track.values.map((value) => value * factor) };
  };
  return {
    ...asset,
    rig: { ...asset.rig, skeleton: { ...skeleton, rest } },
    clips: asset.clips.map((clip) => ({ ...clip, tracks: clip.tracks.map(rescaled) })),
  };
}
