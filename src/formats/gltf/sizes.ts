// What a glTF file will come to, from its JSON, before anything is decoded.
import { Accessor, type GLTF, Primitive } from '@gltf-transform/core';
import { InputError } from '../../model/errors.js';
import { checkLimit, tally } from '../../model/limits.js';
import { hasMagic } from '../bytes.js';
import { EXPORT_AGAIN } from '../format.js';
import { DRACO, INSTANCING, MESHOPT } from './shape.js';

interface Run {
  buffer: number;
  byteOffset?: number;
  byteLength: number;
}

type Packed = Run & { count: number; byteStride: number };
type Attributes = { attributes: Record<string, number> };

function damaged(cause: string): InputError {
  return new InputError(`${cause}; ${EXPORT_AGAIN}`);
}

function elementBytes({ type, componentType }: Pick<GLTF.IAccessor, 'type' | 'componentType'>): number {
  return Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
}

/** Checks that all data lies inside its buffer, where an overrun would otherwise read as other, wrong numbers. */
function checkRanges({ bufferViews = [], accessors = [] }: GLTF.IGLTF, buffers: readonly Uint8Array[]): void {
  const spend = tally('unpackedBytes');
  const lengths = bufferViews.map((view, index) => {
    const packed = view.extensions?.[MESHOPT] as Packed | undefined;
    const { buffer, byteOffset = 0, byteLength } = packed ?? view;
    if (byteOffset + byteLength > buffers[buffer].length)
      throw damaged(`buffer view ${index} runs past the end of its buffer`);
    if (!packed) return byteLength;
    spend(packed.count * packed.byteStride);
    return packed.count * packed.byteStride;
  });
  accessors.forEach((accessor, index) => {
    const { count, sparse } = accessor;
    const checkRun = (run: Partial<GLTF.IAccessor>, elements: number, size: number): void => {
      const { bufferView: view, byteOffset = 0 } = run;
      if (view === undefined) return;
      if (
        byteOffset + Math.max(0, elements - 1) * (bufferViews[view].byteStride ?? size) + size > lengths[view] &&
        elements > 0
      )
        throw damaged(`accessor ${index} runs past the end of its data`);
    };
    checkRun(accessor, count, elementBytes(accessor));
    spend(count * elementBytes(accessor));
    if (!sparse) return;
    if (sparse.count > count) throw damaged(`accessor ${index} changes ${sparse.count} of its ${count} values`);
    checkRun(sparse.indices, sparse.count, Accessor.getComponentSize(sparse.indices.componentType));
    checkRun(sparse.values, sparse.count, elementBytes(accessor));
  });
}

/** A Draco stream's magic, version, kind of geometry, method and flags. */
const DRACO_HEADER_BYTES = 11;

/** The triangles that a stream of Draco 2.2 states. Zero for another version, or where metadata comes first. */
function dracoTriangles(stream: Uint8Array): number {
  const isEdgebreaker = stream[8] === 1;
  if (!hasMagic(stream, 'DRACO\x02\x02') || stream[10] & 0x80) return 0;
  let at = DRACO_HEADER_BYTES + Number(isEdgebreaker);
  const varint = (): number => {
    let value = 0;
    for (let shift = 0; shift < 35; shift += 7) {
      value += (stream[at] & 0x7f) * 2 ** shift;
      if (!(stream[at++] & 0x80)) break;
    }
    return value;
  };
  const [first, second] = [varint(), varint()];
  checkLimit('vertices', isEdgebreaker ? first : second);
  return isEdgebreaker ? second : first;
}

function checkDraco({ meshes = [], bufferViews = [] }: GLTF.IGLTF, buffers: readonly Uint8Array[]): void {
  const spend = tally('triangles');
  for (const { attributes, extensions } of meshes.flatMap(({ primitives }) => primitives)) {
    const draco = extensions?.[DRACO] as (Attributes & { bufferView: number }) | undefined;
    if (!draco) continue;
    const stray = Object.keys(draco.attributes).find((name) => !Object.hasOwn(attributes, name));
    if (stray !== undefined) throw damaged(`a mesh has Draco data for "${stray}", but no such attribute`);
    const view = bufferViews[draco.bufferView];
    if (view.extensions?.[MESHOPT]) throw damaged('a mesh is packed by both Draco and meshopt');
    spend(dracoTriangles(buffers[view.buffer].subarray(view.byteOffset)));
  }
}

/** A mesh counts once for each place where it shows. */
function checkMeshes({ nodes = [], meshes = [], accessors = [] }: GLTF.IGLTF): void {
  const [parts, triangles, vertices, morphs] = (['parts', 'triangles', 'vertices', 'morphVertices'] as const).map(
    (name) => tally(name),
  );
  checkLimit('nodes', nodes.length);
  for (const { mesh, extensions } of nodes) {
    const instanced = (extensions?.[INSTANCING] as Attributes | undefined)?.attributes;
    const counts = new Set(Object.values(instanced ?? {}).map((accessor) => accessors[accessor].count));
    if (counts.size > 1) throw damaged("a node's lists of instances differ in length");
    const [copies = 1] = counts;
    for (const { attributes, indices, mode = Primitive.Mode.TRIANGLES, targets = [] } of meshes[mesh ?? -1]
      ?.primitives ?? []) {
      const points = accessors[attributes.POSITION]?.count ?? 0;
      const corners = indices === undefined ? points : accessors[indices].count;
      parts(copies);
      triangles(copies * (mode > Primitive.Mode.TRIANGLES ? corners : Math.floor(corners / 3)));
      vertices(copies * points);
      // VRM exporters give each primitive all the vertices of its mesh, and only those in use are kept.
      morphs(copies * targets.length * Math.min(points, corners));
    }
  }
}

function checkAnimations({ animations = [], accessors = [] }: GLTF.IGLTF): void {
  const spend = tally('keys');
  for (const { channels = [], samplers = [] } of animations)
    for (const { sampler } of channels) {
      if (!samplers[sampler]) throw damaged(`an animation uses sampler ${sampler}, but has only ${samplers.length}`);
      checkLimit('frames', accessors[samplers[sampler].input].count);
      spend(accessors[samplers[sampler].input].count);
    }
}

export function checkSizes(json: GLTF.IGLTF, buffers: readonly Uint8Array[]): void {
  checkRanges(json, buffers);
  checkMeshes(json);
  checkDraco(json, buffers);
  checkAnimations(json);
}
