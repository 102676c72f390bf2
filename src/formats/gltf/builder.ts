import type { GLTF } from '@gltf-transform/core';
import { aligned, packGlb } from './container.js';

type Numbers = Float32Array | Uint32Array | Uint16Array | Uint8Array;
type Lists = 'accessors' | 'animations' | 'bufferViews' | 'images' | 'materials' | 'meshes' | 'nodes';
type ListName = Lists | 'samplers' | 'scenes' | 'skins' | 'textures';
type Entry<Name extends ListName> = NonNullable<GLTF.IGLTF[Name]>[number];

export interface AccessorOptions {
  target?: 'vertices' | 'indices';
  normalized?: boolean;
  /** glTF asks for the range of positions and of key times. */
  bounded?: boolean;
}

const TARGETS = { vertices: 34962, indices: 34963 };
const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };
/** Up to this share of moved vertices, their indices and offsets take less room than offsets for all. */
const SPARSE_SHARE = 0.7;

/** The largest index of each type is reserved. Byte indices are not used: Direct3D, Metal and WebGPU have none. */
export function narrowIndices(indices: ArrayLike<number>, vertexCount: number): Uint16Array | Uint32Array {
  return vertexCount < 2 ** 16 ? new Uint16Array(indices) : new Uint32Array(indices);
}

function componentTypeOf(values: Numbers): GLTF.AccessorComponentType {
  if (values instanceof Float32Array) return 5126;
  if (values instanceof Uint32Array) return 5125;
  return values instanceof Uint16Array ? 5123 : 5121;
}

function rangeOf(values: Numbers, width: number): { min: number[]; max: number[] } {
  const [min, max] = [new Array<number>(width).fill(Infinity), new Array<number>(width).fill(-Infinity)];
  // Made before the loop, so that V8 keeps that compiled: see docs/architecture.md.
  const bounds = { min, max };
  for (let at = 0; at < values.length; at += width) {
    for (let axis = 0; axis < width; axis++) {
      if (values[at + axis] < min[axis]) min[axis] = values[at + axis];
      if (values[at + axis] > max[axis]) max[axis] = values[at + axis];
    }
  }
  return bounds;
}

/** Collects the JSON and the data of one GLB. Arrays are copied whole, once, by `finish`. */
export class GlbBuilder {
  private readonly json: GLTF.IGLTF;
  private readonly pieces: Uint8Array[] = [];
  private readonly shared = new Map<string, number>();
  private byteLength = 0;

  constructor(copyright?: string) {
    this.json = { asset: { version: '2.0', generator: 'Rigwright', copyright }, scene: 0 };
  }

  /** Appends to one of the file's lists and returns the index. */
  add<Name extends ListName>(name: Name, entry: Entry<Name>): number {
    this.json[name] ??= [];
    return (this.json[name] as Entry<Name>[]).push(entry) - 1;
  }

  /** Calls `create` only the first time that a key is seen, so that equal things are stored once. */
  once(key: string, create: () => number): number {
    const index = this.shared.get(key) ?? create();
    this.shared.set(key, index);
    return index;
  }

  useExtension(name: string, required = false): void {
    const { json } = this;
    json.extensionsUsed = [...new Set([...(json.extensionsUsed ?? []), name])];
    if (required) json.extensionsRequired = [...new Set([...(json.extensionsRequired ?? []), name])];
  }

  /** Sets an extension of the whole file. */
  extend(name: string, value: unknown): void {
    this.useExtension(name);
    this.json.extensions = { ...this.json.extensions, [name]: value };
  }

  extendNode(index: number, name: string, value: unknown): void {
    const node = this.json.nodes?.[index];
    if (!node) throw new RangeError(`there is no node ${index}`);
    this.useExtension(name);
    node.extensions = { ...node.extensions, [name]: value };
  }

  addView(data: Numbers, target?: AccessorOptions['target']): number {
    const { byteLength } = data;
    const view = { buffer: 0, byteOffset: this.byteLength, byteLength, target: target && TARGETS[target] };
    this.pieces.push(new Uint8Array(data.buffer, data.byteOffset, byteLength));
    this.byteLength += aligned(byteLength);
    return this.add('bufferViews', view);
  }

  addAccessor(values: Numbers, type: keyof typeof WIDTHS, options: AccessorOptions = {}): number {
    return this.add('accessors', {
      bufferView: this.addView(values, options.target),
      componentType: componentTypeOf(values),
      normalized: options.normalized,
      count: values.length / WIDTHS[type],
      type,
      ...(options.bounded && rangeOf(values, WIDTHS[type])),
    });
  }

  /** Stores xyz offsets. A morph moves few vertices as a rule, and then only those are stored. */
  addOffsets(offsets: Float32Array, bounded = false): number {
    const count = offsets.length / 3;
    const moved: number[] = [];
    for (let vertex = 0; vertex < count; vertex++)
      if (offsets[3 * vertex] || offsets[3 * vertex + 1] || offsets[3 * vertex + 2]) moved.push(vertex);
    if (moved.length > SPARSE_SHARE * count) return this.addAccessor(offsets, 'VEC3', { target: 'vertices', bounded });
    // A sparse accessor cannot be empty, and some importers refuse one with no data at all.
    if (moved.length === 0) moved.push(0);
    const indices = narrowIndices(moved, count);
    const values = new Float32Array(3 * moved.length).map((_, at) => offsets[3 * moved[Math.floor(at / 3)] + (at % 3)]);
    return this.add('accessors', {
      componentType: componentTypeOf(values),
      count,
      type: 'VEC3',
      ...(bounded && rangeOf(offsets, 3)),
      sparse: {
        count: moved.length,
        indices: { bufferView: this.addView(indices), componentType: componentTypeOf(indices) },
        values: { bufferView: this.addView(values) },
      },
    });
  }

  finish(): Uint8Array {
    return packGlb({ ...this.json, buffers: [{ byteLength: this.byteLength }] }, this.pieces);
  }
}
