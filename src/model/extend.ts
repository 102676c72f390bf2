// Bones, parts and morphs added to a character. What it has keeps its numbers.
import * as mat4 from '../math/mat4.js';
import { range } from '../math/scalar.js';
import { assembleMesh, extractPart, type PartSource } from './assemble.js';
import type { Asset, Character, Rig } from './character.js';
import type { MorphTrack } from './clip.js';
import type { Material } from './material.js';
import { type Morph, vertexCount } from './mesh.js';
import { identityPose, type PlacedBone, setLocalMatrix, worldMatrices } from './skeleton.js';
import { emptySkin, setWeights } from './skin.js';

/**
 * A rig with more bones, which may carry skin, and a copy of its weights to change. A name that is taken gains a
 * number.
 */
export function withBones(rig: Rig, bones: readonly PlacedBone[]): Rig {
  const { skeleton, skin, skinJoints } = rig;
  const [own, names] = [worldMatrices(skeleton), [...skeleton.names]];
  const worlds = [...names.map((_, bone) => mat4.read(own, bone)), ...bones.map(({ world }) => world)];
  const rest = identityPose(worlds.length);
  for (const key of ['translations', 'rotations', 'scales'] as const) rest[key].set(skeleton.rest[key]);
  for (const { name, parent, world } of bones) {
    setLocalMatrix(rest, names.length, mat4.multiply(mat4.invert(worlds[parent]), world));
    names.push(names.includes(name) ? `${name}_${names.length}` : name);
  }
  return {
    ...rig,
    skeleton: { names, parents: Int32Array.of(...skeleton.parents, ...bones.map(({ parent }) => parent)), rest },
    skin: { joints: skin.joints.slice(), weights: skin.weights.slice() },
    skinJoints: [...skinJoints, ...range(names.length).slice(skeleton.names.length)],
  };
}

/** A character with one more part, which is wholly on one bone. */
export function withPart(
  character: Character,
  source: Omit<PartSource, 'material'>,
  material: Material,
  bone: number,
): Character {
  const { mesh: old, rig } = character;
  const sources = [...old.parts.map((part) => extractPart(old, part)), { ...source, material: old.materials.length }];
  const mesh = assembleMesh(sources, [...old.materials, material], old.images);
  const skin = emptySkin(vertexCount(mesh));
  skin.joints.set(rig.skin.joints);
  skin.weights.set(rig.skin.weights);
  for (let vertex = vertexCount(old); vertex < vertexCount(mesh); vertex++)
    setWeights(skin, vertex, new Map([[bone, 1]]));
  return { ...character, mesh, rig: { ...rig, skin } };
}

/** A track's keys with zeros for the morphs that follow its own. */
function widened(track: MorphTrack, from: number, to: number): MorphTrack {
  const values = new Float32Array((track.values.length / from) * to);
  for (const [at, value] of track.values.entries()) values[Math.floor(at / from) * to + (at % from)] = value;
  return { ...track, values };
}

/** A character with more morphs, each given for the whole mesh. A part gets those that move it. */
export function withMorphs<Kind extends Asset>(character: Kind, morphs: readonly Omit<Morph, 'weight'>[]): Kind {
  const { mesh, clips } = character;
  const parts = mesh.parts.map((part) => {
    const own = (values: Float32Array): Float32Array =>
      values.subarray(3 * part.firstVertex, 3 * (part.firstVertex + part.vertexCount));
    const added = morphs
      .filter(({ positions }) => own(positions).some((offset) => offset !== 0))
      .map(({ name, positions, normals }) => ({
        name,
        weight: 0,
        positions: own(positions).slice(),
        ...(normals && { normals: own(normals).slice() }),
      }));
    return { ...part, morphs: [...part.morphs, ...added] };
  });
  const widen = (track: MorphTrack): MorphTrack =>
    widened(track, mesh.parts[track.part].morphs.length, parts[track.part].morphs.length);
  return {
    ...character,
    mesh: { ...mesh, parts },
    clips: clips.map((clip) => ({ ...clip, morphTracks: clip.morphTracks.map(widen) })),
  };
}
