import type { GLTF } from '@gltf-transform/core';
import { clamp } from '../../math/scalar.js';
import { extractPart } from '../../model/assemble.js';
import type { Rig } from '../../model/character.js';
import type { Mesh, Morph, Part } from '../../model/mesh.js';
import { normalizeAll } from '../../model/normals.js';
import { MAX_INFLUENCES } from '../../model/skin.js';
import { type GlbBuilder, narrowIndices } from './builder.js';
import { uvSetsNeeded, writeMaterial } from './write-materials.js';

type Attributes = GLTF.IMeshPrimitive['attributes'];

const VERTICES = { target: 'vertices' } as const;
const BYTE_VALUES = 2 ** 8;
const SHORT_VALUES = 2 ** 16;

/** Sixteen bits a channel, since eight would show bands in dark linear colours. */
function packColors(colors: Float32Array): Uint16Array {
  const packed = new Uint16Array(colors.length);
  for (let at = 0; at < colors.length; at++) packed[at] = Math.round(clamp(colors[at], 0, 1) * (SHORT_VALUES - 1));
  return packed;
}

function writeSkinAttributes(builder: GlbBuilder, part: Part, { skeleton, skin, skinJoints }: Rig): Attributes {
  const start = MAX_INFLUENCES * part.firstVertex;
  const weights = skin.weights.slice(start, start + MAX_INFLUENCES * part.vertexCount);
  const joints = new (skinJoints.length <= BYTE_VALUES ? Uint8Array : Uint16Array)(weights.length);
  const jointOf = skeleton.parents.map((_, bone) => skinJoints.indexOf(bone));
  for (let first = 0; first < weights.length; first += MAX_INFLUENCES) {
    const total = weights[first] + weights[first + 1] + weights[first + 2] + weights[first + 3];
    if (!(total > 0)) throw new Error(`vertex ${(start + first) / MAX_INFLUENCES} has no skin weight`);
    for (let slot = first; slot < first + MAX_INFLUENCES; slot++) {
      if (weights[slot] === 0) continue;
      const bone = skin.joints[start + slot];
      if (!(jointOf[bone] >= 0)) throw new Error(`bone ${bone} carries weight but is not among the rig's skin joints`);
      joints[slot] = jointOf[bone];
      weights[slot] /= total;
    }
  }
  return {
    JOINTS_0: builder.addAccessor(joints, 'VEC4', VERTICES),
    WEIGHTS_0: builder.addAccessor(weights, 'VEC4', VERTICES),
  };
}

function writeMorph(builder: GlbBuilder, { positions, normals }: Morph): Attributes {
  return {
    POSITION: builder.addOffsets(positions, true),
    ...(normals && { NORMAL: builder.addOffsets(normals) }),
  };
}

/** Adds a part as a glTF mesh of its own, which keeps its name and its morphs apart, and returns the index. */
export function writePart(builder: GlbBuilder, mesh: Mesh, part: Part, rig?: Rig): number {
  const { positions, normals, indices } = extractPart(mesh, part);
  const { morphs, tangents } = part;
  const material = mesh.materials[part.material];
  const attributes: Attributes = {
    POSITION: builder.addAccessor(positions, 'VEC3', { ...VERTICES, bounded: true }),
    NORMAL: builder.addAccessor(normalizeAll(normals.slice()), 'VEC3', VERTICES),
    ...(tangents && { TANGENT: builder.addAccessor(tangents, 'VEC4', VERTICES) }),
    ...(rig && writeSkinAttributes(builder, part, rig)),
  };
  // A texture without its coordinates is an error in glTF, and engines draw it as if they were zero.
  for (let set = 0; set < Math.max(part.uvs.length, uvSetsNeeded(material)); set++) {
    const uvs = part.uvs[set] ?? new Float32Array(2 * part.vertexCount);
    attributes[`TEXCOORD_${set}`] = builder.addAccessor(uvs, 'VEC2', VERTICES);
  }
  part.colors.forEach((colors, set) => {
    attributes[`COLOR_${set}`] = builder.addAccessor(packColors(colors), 'VEC4', { ...VERTICES, normalized: true });
  });
  const primitive: GLTF.IMeshPrimitive = {
    attributes,
    indices: builder.addAccessor(narrowIndices(indices, part.vertexCount), 'SCALAR', { target: 'indices' }),
    material: builder.once(`material ${part.material}`, () => writeMaterial(builder, material, mesh.images)),
    ...(morphs.length > 0 && { targets: morphs.map((morph) => writeMorph(builder, morph)) }),
  };
  const morphFields = {
    weights: morphs.map(({ weight }) => weight),
    extras: { targetNames: morphs.map(({ name }) => name) },
  };
  return builder.add('meshes', {
    name: part.name || undefined,
    primitives: [primitive],
    ...(morphs.length > 0 && morphFields),
  });
}
