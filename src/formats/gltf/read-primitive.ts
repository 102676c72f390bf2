import { type Accessor, Primitive, type PrimitiveTarget } from '@gltf-transform/core';
import type { PartSource } from '../../model/assemble.js';
import { InputError } from '../../model/errors.js';
import type { Morph } from '../../model/mesh.js';
import { EXPORT_AGAIN, POINTS_AND_LINES, type Warn } from '../format.js';
import type { Influences, SceneSkin } from '../scene/scene.js';
import { floatsOf } from './document.js';

const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

function triangleList(primitive: Primitive, count: number): Uint32Array {
  const stored = primitive.getIndices()?.getArray();
  const order = stored ? new Uint32Array(stored) : new Uint32Array(count).map((_, vertex) => vertex);
  if (primitive.getMode() === TRIANGLES) return order.subarray(0, order.length - (order.length % 3));
  const isFan = primitive.getMode() === TRIANGLE_FAN;
  const list: number[] = [];
  for (let at = 0; at + 2 < order.length; at++) {
    const swap = isFan ? 0 : at % 2;
    const [a, b, c] = [order[isFan ? 0 : at], order[at + 1 + swap], order[at + 2 - swap]];
    // Strips are joined by triangles that repeat a vertex.
    if (a !== b && b !== c && c !== a) list.push(a, b, c);
  }
  return Uint32Array.from(list);
}

function attributeOf(owner: Primitive | PrimitiveTarget, semantic: string, count: number): Accessor | undefined {
  const accessor = owner.getAttribute(semantic) ?? undefined;
  if (accessor && accessor.getCount() !== count)
    throw new InputError(`a mesh has ${count} vertices but ${accessor.getCount()} ${semantic} values; ${EXPORT_AGAIN}`);
  return accessor;
}

/** The attributes `PREFIX_0`, `PREFIX_1` and so on. */
function setsOf(primitive: Primitive, prefix: string, count: number): Accessor[] {
  const sets: Accessor[] = [];
  for (;;) {
    const accessor = attributeOf(primitive, `${prefix}_${sets.length}`, count);
    if (!accessor) return sets;
    sets.push(accessor);
  }
}

function readColors(accessor: Accessor): Float32Array {
  const values = readFinite(accessor);
  if (accessor.getElementSize() === 4) return values;
  return new Float32Array(4 * accessor.getCount()).map((_, at) => (at % 4 === 3 ? 1 : values[at - (at >> 2)]));
}

/** Exporters write NaN for the texture coordinates, colours and morph offsets of vertices that have none. */
function readFinite(accessor: Accessor): Float32Array {
  const values = floatsOf(accessor);
  for (let at = 0; at < values.length; at++) if (!Number.isFinite(values[at])) values[at] = 0;
  return values;
}

/** Morphs are usually named on the mesh, but older VRM exporters name them on each primitive. */
function morphName(primitive: Primitive, target: PrimitiveTarget, index: number): string {
  const { targetNames } = primitive.getExtras();
  const own: unknown = Array.isArray(targetNames) ? targetNames[index] : undefined;
  return [own, target.getName()].find((name): name is string => typeof name === 'string') ?? String(index);
}

function readMorph(target: PrimitiveTarget, name: string, weight: number, count: number): Morph {
  const [positions, normals] = [attributeOf(target, 'POSITION', count), attributeOf(target, 'NORMAL', count)];
  return {
    name,
    weight,
    positions: positions ? readFinite(positions) : new Float32Array(3 * count),
    ...(normals && { normals: readFinite(normals) }),
  };
}

/** A primitive's triangles and attributes in its own space; undefined if it has no triangles. */
export function readPrimitive(
  primitive: Primitive,
  { name, morphWeights }: { name: string; morphWeights: number[] },
  warn: Warn,
): PartSource | undefined {
  if (![TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN].includes(primitive.getMode())) {
    warn(POINTS_AND_LINES);
    return undefined;
  }
  const position = primitive.getAttribute('POSITION');
  if (!position) throw new InputError(`mesh "${name}" has no vertex positions; ${EXPORT_AGAIN}`);
  const count = position.getCount();
  if (!Number.isInteger(count))
    throw new InputError(`the positions of mesh "${name}" are not triples; ${EXPORT_AGAIN}`);
  const indices = triangleList(primitive, count);
  if (indices.length === 0) return undefined;
  const [normal, tangent] = [attributeOf(primitive, 'NORMAL', count), attributeOf(primitive, 'TANGENT', count)];
  const normals = normal && readFinite(normal);
  return {
    name,
    indices,
    positions: floatsOf(position),
    normals: normals?.some((value) => value !== 0) ? normals : undefined,
    tangents: tangent && floatsOf(tangent),
    uvs: setsOf(primitive, 'TEXCOORD', count).map(readFinite),
    colors: setsOf(primitive, 'COLOR', count).map(readColors),
    morphs: primitive
      .listTargets()
      .map((target, index) => readMorph(target, morphName(primitive, target, index), morphWeights[index] ?? 0, count)),
  };
}

function interleave(sets: Accessor[]): Float32Array {
  if (sets.length === 1) return floatsOf(sets[0]);
  const joined = new Float32Array(4 * sets.length * sets[0].getCount());
  sets.map(floatsOf).forEach((values, set) => {
    for (let at = 0; at < values.length; at++) joined[4 * ((at >> 2) * sets.length + set) + (at % 4)] = values[at];
  });
  return joined;
}

/** All the joint and weight sets of a primitive; undefined if it has none, and so rides on its node. */
export function readInfluences(primitive: Primitive, skin: SceneSkin, count: number): Influences | undefined {
  const [joints, weights] = [setsOf(primitive, 'JOINTS', count), setsOf(primitive, 'WEIGHTS', count)];
  if (joints.length !== weights.length)
    throw new InputError(
      `a mesh has ${joints.length} sets of joints but ${weights.length} of weights; ${EXPORT_AGAIN}`,
    );
  if (joints.length === 0) return undefined;
  return { skin, perVertex: 4 * joints.length, joints: interleave(joints), weights: interleave(weights) };
}
