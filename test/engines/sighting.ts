// What a program sees in a file, in metres with Y up and the front at +Z, and the same of an asset of our own.
import type { Vec3 } from '../../src/math/vec3.js';
import type { Asset } from '../../src/model/character.js';
import { sampleKeys, samplePose } from '../../src/model/clip.js';
import { applyMorphs, type Morph } from '../../src/model/mesh.js';
import { jointPosition, worldMatrices } from '../../src/model/skeleton.js';
import { Skinner } from '../../src/model/skinning.js';
import { nodeCodecs } from '../../src/node/codecs.js';

/** A moment of a clip, or the rest pose with the weights of some morphs. */
export type Moment = { clip: string; time: number } | { morphs: Record<string, number> };

export interface SeenMesh {
  name: string;
  morphs: string[];
  /** Its points at rest, and then at each moment that was asked for. */
  skins: Float32Array[];
  /** For each corner of a face, its point, its normal at rest and its first texture coordinates, if it has any. */
  corners?: { vertices: ArrayLike<number>; normals: Float32Array; uvs: Float32Array };
}

export interface Sighting {
  bones: { name: string; parent?: string; position: Vec3 }[];
  clips: { name: string; duration: number }[];
  meshes: SeenMesh[];
  /** By material and role, the width and height of each map. */
  maps?: Record<string, Record<string, number[]>>;
}

/** A file, and the moments at which to look at it. */
export interface Job {
  file: string;
  moments: Moment[];
}

function skinAt({ mesh, rig, clips }: Asset, moment: Moment): Float32Array {
  if ('morphs' in moment) return applyMorphs(mesh, ({ name }) => moment.morphs[name] ?? 0).positions;
  const clip = clips.find(({ name }) => name === moment.clip);
  if (!clip) return new Float32Array(mesh.positions.length).fill(Number.NaN);
  const driven = new Map<Morph, number>();
  for (const track of clip.morphTracks)
    for (const [at, weight] of sampleKeys(track, moment.time).entries())
      driven.set(mesh.parts[track.part].morphs[at], weight);
  const { positions } = applyMorphs(mesh, (morph) => driven.get(morph) ?? 0);
  if (!rig) return positions;
  return new Skinner({ positions }, rig.skin, rig.skeleton).deform(samplePose(rig.skeleton, clip, moment.time))
    .positions;
}

function bonesOf({ rig }: Asset): Sighting['bones'] {
  if (!rig) return [];
  const { names, parents } = rig.skeleton;
  const worlds = worldMatrices(rig.skeleton);
  return names.map((name, bone) => ({ name, parent: names[parents[bone]], position: jointPosition(worlds, bone) }));
}

/** A mesh for each part. Of the corners that share a vertex, one stands for all. */
export function sightingOf(asset: Asset, moments: Moment[]): Sighting {
  const { mesh, clips } = asset;
  const skins = [mesh.positions, ...moments.map((moment) => skinAt(asset, moment))];
  const meshes = mesh.parts.map(({ name, morphs, uvs, firstVertex, vertexCount }) => {
    const own = (values: Float32Array) => values.slice(3 * firstVertex, 3 * (firstVertex + vertexCount));
    const vertices = Int32Array.from({ length: vertexCount }, (_, vertex) => vertex);
    const corners = { vertices, normals: own(mesh.normals), uvs: uvs[0] ?? new Float32Array() };
    return { name, morphs: morphs.map((morph) => morph.name), skins: skins.map(own), corners };
  });
  return { bones: bonesOf(asset), clips: clips.map(({ name, duration }) => ({ name, duration })), meshes };
}

/** Our own view of a file that holds an asset and, as `_LOD1` and so on, some lower levels. */
export function sightingOfLevels(asset: Asset, levels: Asset[], moments: Moment[]): Sighting {
  const full = sightingOf(asset, moments);
  const lower = levels.flatMap((level, at) =>
    sightingOf({ ...level, clips: asset.clips }, moments).meshes.map((mesh) => ({ ...mesh, name: `_LOD${at + 1}` })),
  );
  return { ...full, meshes: [...full.meshes, ...lower] };
}

/** A moment in each clip, at ever different shares of their lengths, and one with every morph at a weight of its own. */
export function momentsOf({ mesh, clips }: Asset, timeOf = (seconds: number) => seconds): Moment[] {
  const share = (at: number) => 0.2 + 0.7 * ((at * Math.SQRT1_2) % 1);
  const names = [...new Set(mesh.parts.flatMap(({ morphs }) => morphs.map(({ name }) => name)))];
  return [
    ...clips.map(({ name, duration }, at) => ({ clip: name, time: timeOf(share(at) * duration) })),
    ...(names.length > 0 ? [{ morphs: Object.fromEntries(names.map((name, at) => [name, share(at)])) }] : []),
  ];
}

const SLOTS = { baseColor: 'baseColor', normal: 'normal', roughness: 'metallicRoughness' };

export async function mapsOf({ mesh }: Asset, roles = Object.keys(SLOTS)): Promise<Sighting['maps']> {
  const maps: Sighting['maps'] = {};
  for (const { name, textures } of mesh.materials) {
    maps[name] = {};
    for (const role of roles.filter((each) => textures[SLOTS[each]])) {
      const { width, height } = await nodeCodecs.decode(mesh.images[textures[SLOTS[role]].image]);
      maps[name][role] = [width, height];
    }
  }
  return maps;
}
