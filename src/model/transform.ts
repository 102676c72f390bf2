import * as mat4 from '../math/mat4.js';
import * as quat from '../math/quat.js';
import * as vec3 from '../math/vec3.js';
import type { Asset } from './character.js';
import type { Clip, Track } from './clip.js';
import type { Mesh, Part, Surface } from './mesh.js';
import { copyPose, NO_BONE, type Skeleton } from './skeleton.js';

/** A rotation, a uniform scale and a shift. */
interface Similarity {
  matrix: mat4.Mat4;
  rotation: quat.Quat;
  /** The rotation alone, as a matrix. */
  turn: mat4.Mat4;
  scale: number;
}

/** How far a matrix may stray from a similarity, as a share of its scale. */
const SIMILARITY_TOLERANCE = 1e-4;

function asSimilarity(matrix: mat4.Mat4): Similarity {
  const { rotation, scale: scales } = mat4.decompose(matrix);
  const [scale] = scales;
  const turn = mat4.compose(vec3.ZERO, rotation);
  const strays = (axis: number): boolean =>
    vec3.distance(mat4.column(matrix, axis), vec3.scale(mat4.column(turn, axis), scale)) > SIMILARITY_TOLERANCE * scale;
  if (!(scale > 0) || [0, 1, 2].some(strays))
    throw new RangeError('an asset can only be turned, scaled evenly and shifted; this matrix mirrors or stretches it');
  return { matrix, rotation, turn, scale };
}

function transformPart(part: Part, { matrix, turn }: Similarity): Part {
  const morphs = part.morphs.map((morph) => ({
    ...morph,
    positions: mat4.transformAll(matrix, morph.positions, 0),
    ...(morph.normals && { normals: mat4.transformAll(turn, morph.normals, 0) }),
  }));
  if (!part.tangents) return { ...part, morphs };
  const tangents = part.tangents.slice();
  for (let at = 0; at < tangents.length; at += 4)
    tangents.set(mat4.transformVector(turn, [tangents[at], tangents[at + 1], tangents[at + 2]]), at);
  return { ...part, morphs, tangents };
}

function transformMesh(mesh: Mesh, change: Similarity): Mesh {
  return {
    ...mesh,
    positions: mat4.transformAll(change.matrix, mesh.positions),
    normals: mat4.transformAll(change.turn, mesh.normals, 0),
    parts: mesh.parts.map((part) => transformPart(part, change)),
  };
}

function transformSkeleton(skeleton: Skeleton, { matrix, rotation, scale }: Similarity): Skeleton {
  const rest = copyPose(skeleton.rest);
  skeleton.parents.forEach((parent, bone) => {
    const [offset, isRoot] = [vec3.read(rest.translations, bone), parent === NO_BONE];
    vec3.write(rest.translations, bone, isRoot ? mat4.transformPoint(matrix, offset) : vec3.scale(offset, scale));
    if (isRoot) quat.write(rest.rotations, bone, quat.multiply(rotation, quat.read(rest.rotations, bone)));
  });
  return { ...skeleton, rest };
}

function transformTrack(track: Track, isRoot: boolean, { matrix, rotation, scale }: Similarity): Track {
  if (track.path === 'scale' || (track.path === 'rotation' && !isRoot)) return track;
  if (!isRoot) return { ...track, values: track.values.map((value) => value * scale) };
  const values = track.values.slice();
  const entries = values.length / (track.path === 'rotation' ? 4 : 3);
  for (let entry = 0; entry < entries; entry++) {
    if (track.path === 'rotation') {
      quat.write(values, entry, quat.multiply(rotation, quat.read(values, entry)));
    } else {
      const isTangent = track.interpolation === 'cubic' && entry % 3 !== 1;
      const move = isTangent ? mat4.transformVector : mat4.transformPoint;
      vec3.write(values, entry, move(matrix, vec3.read(values, entry)));
    }
  }
  return { ...track, values };
}

/** A clip as `transformAsset` changes it. */
export function transformClip(clip: Clip, skeleton: Skeleton, matrix: mat4.Mat4): Clip {
  const change = asSimilarity(matrix);
  const tracks = clip.tracks.map((track) => transformTrack(track, skeleton.parents[track.bone] === NO_BONE, change));
  if (!clip.travel) return { ...clip, tracks };
  const { speed, direction } = clip.travel;
  const travel = { speed: speed * change.scale, direction: quat.rotate(change.rotation, direction) };
  return { ...clip, tracks, travel };
}

/**
 * A copy of an asset that is turned, scaled evenly and shifted, with its morphs, skeleton and clips. The scale goes
 * into the bones' translations, because engines and retargeters handle a scaled root badly.
 */
export function transformAsset<Kind extends Asset>(asset: Kind, matrix: mat4.Mat4): Kind {
  const change = asSimilarity(matrix);
  const mesh = transformMesh(asset.mesh, change);
  const { rig } = asset;
  if (!rig) return { ...asset, mesh };
  return {
    ...asset,
    mesh,
    rig: { ...rig, skeleton: transformSkeleton(rig.skeleton, change) },
    clips: asset.clips.map((clip) => transformClip(clip, rig.skeleton, matrix)),
  };
}

export function movedSurface(surface: Surface, matrix: mat4.Mat4): Surface {
  return { indices: surface.indices, positions: mat4.transformAll(matrix, surface.positions) };
}
