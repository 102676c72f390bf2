// The types and indices of all that is read from a glTF file's JSON. What passes can be followed without a further check.
import type { GLTF } from '@gltf-transform/core';
import * as z from 'zod/mini';
import { InputError } from '../../model/errors.js';
import { AT_ONCE, firstFault, foundIn } from '../fields.js';
import { EXPORT_AGAIN } from '../format.js';

export const DRACO = 'KHR_draco_mesh_compression';
export const MESHOPT = 'EXT_meshopt_compression';
export const INSTANCING = 'EXT_mesh_gpu_instancing';

type Shape = z.ZodMiniType;
type Json = Record<string, unknown>;

const ACCESSOR_TYPES = ['SCALAR', 'VEC2', 'VEC3', 'VEC4', 'MAT2', 'MAT3', 'MAT4'] as const;
const INDEX_TYPES = [5121, 5123, 5125];
const COMPONENT_TYPES = [5120, 5122, 5126, ...INDEX_TYPES];
/** By the start of an attribute's name. A morph's tangents have no sign. */
const ATTRIBUTE_TYPES: Record<string, string[]> = {
  POSITION: ['VEC3'],
  NORMAL: ['VEC3'],
  TEXCOORD: ['VEC2'],
  COLOR: ['VEC3', 'VEC4'],
  JOINTS: ['VEC4'],
  WEIGHTS: ['VEC4'],
  TRANSLATION: ['VEC3'],
  ROTATION: ['VEC4'],
  SCALE: ['VEC3'],
};

/** Exporters write null for what they lack, and some write another value that means the same. */
function maybe(shape: Shape, unset: unknown = null): Shape {
  const given = z.transform((value): unknown => (value === null || value === unset ? undefined : value));
  return z.optional(z.pipe(given, z.optional(shape)));
}

const whole = z.int().check(z.gte(0, AT_ONCE));
const [text, number, flag] = [maybe(z.string()), maybe(z.number()), maybe(z.boolean())];
const numbers = (least: number, most = least): Shape =>
  maybe(z.array(z.number()).check(z.minLength(least, AT_ONCE), z.maxLength(most, AT_ONCE)));
const list = (shape: Shape): Shape => maybe(z.array(shape));

function fields(own: Record<string, Shape>, extensions: Record<string, Shape> = {}): Shape {
  const known = Object.fromEntries(Object.entries(extensions).map(([name, shape]) => [name, maybe(shape)]));
  return z.looseObject({ name: text, extensions: maybe(z.looseObject(known)), ...own });
}

function reasonOf(issue: z.core.$ZodIssue): string | undefined {
  return issue.code === 'custom' ? issue.params?.reason : undefined;
}

/** An object whose fields have a shape by their names, and may be anything where that gives none. */
function byName(shapeOf: (name: string) => Shape | undefined): Shape {
  return z.pipe(
    z.looseObject({}),
    z.transform((stored, { issues }) => {
      const entries = Object.entries(stored).map(([name, value]) => {
        const { data, error } = firstFault(shapeOf(name) ?? z.unknown(), value);
        const [issue] = error?.issues ?? [];
        if (issue && issues.length === 0)
          issues.push({
            code: 'custom',
            input: issue.input,
            path: [name, ...issue.path],
            params: { reason: reasonOf(issue) },
          });
        return [name, data];
      });
      return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
    }),
  );
}

const TEXTURE_USE = maybe(
  fields(
    { index: maybe(z.int()), texCoord: maybe(whole), scale: number, strength: number },
    {
      KHR_texture_transform: fields({
        offset: numbers(2),
        rotation: number,
        scale: numbers(2),
        texCoord: maybe(whole),
      }),
    },
  ),
);
const FACTOR = maybe(z.union([z.number(), z.array(z.number())]));
const GLOSSY = fields({
  diffuseFactor: numbers(3, 4),
  specularFactor: numbers(3, 4),
  glossinessFactor: number,
  diffuseTexture: TEXTURE_USE,
});
const MATERIAL_EXTENSION = maybe(
  byName((name) => (name.endsWith('Texture') ? TEXTURE_USE : name.endsWith('Factor') ? FACTOR : undefined)),
);
const MATERIAL = fields({
  pbrMetallicRoughness: maybe(
    fields({
      baseColorFactor: numbers(0, 4),
      metallicFactor: number,
      roughnessFactor: number,
      baseColorTexture: TEXTURE_USE,
      metallicRoughnessTexture: TEXTURE_USE,
    }),
  ),
  normalTexture: TEXTURE_USE,
  occlusionTexture: TEXTURE_USE,
  emissiveTexture: TEXTURE_USE,
  emissiveFactor: numbers(0, 4),
  alphaCutoff: number,
  doubleSided: flag,
  extensions: maybe(
    byName((name) => {
      if (name === 'KHR_materials_pbrSpecularGlossiness') return maybe(GLOSSY);
      return name.startsWith('KHR_materials_') ? MATERIAL_EXTENSION : undefined;
    }),
  ),
});

function listIn(json: Json, name: string): Json[] {
  return Array.isArray(json[name]) ? json[name] : [];
}

function meeting(index: Shape, holds: (at: number) => boolean, reason: string): Shape {
  return index.check(z.refine((at) => holds(at as number), { ...AT_ONCE, params: { reason } }));
}

function indexInto(json: Json, name: string): Shape {
  return meeting(whole, (at) => at < listIn(json, name).length, `there is no such entry in ${name}`);
}

function dataShapes(json: Json): Record<string, Shape> {
  const [buffer, view] = [indexInto(json, 'buffers'), indexInto(json, 'bufferViews')];
  const run = { buffer, byteOffset: maybe(whole), byteLength: whole };
  const packed = fields({
    ...run,
    byteStride: whole.check(z.gte(1, AT_ONCE), z.lte(256, AT_ONCE)),
    count: whole,
    mode: z.enum(['ATTRIBUTES', 'TRIANGLES', 'INDICES']),
    filter: maybe(z.enum(['NONE', 'OCTAHEDRAL', 'QUATERNION', 'EXPONENTIAL', 'COLOR'])),
  });
  const place = { bufferView: view, byteOffset: z._default(maybe(whole), 0) };
  const sparse = fields({
    count: whole,
    indices: z.object({ ...place, componentType: z.literal(INDEX_TYPES) }),
    values: z.object(place),
  });
  return {
    buffers: list(fields({ uri: text, byteLength: whole })),
    bufferViews: list(fields({ ...run, byteStride: maybe(whole, 0) }, { [MESHOPT]: packed })),
    accessors: list(
      fields({
        bufferView: maybe(view, -1),
        byteOffset: maybe(whole),
        count: whole,
        type: z.enum(ACCESSOR_TYPES),
        componentType: z.literal(COMPONENT_TYPES),
        normalized: flag,
        sparse: maybe(sparse),
      }),
    ),
    images: list(fields({ uri: text, bufferView: maybe(view, -1) })),
    samplers: list(fields({})),
    textures: list(
      fields({
        source: maybe(z.int()),
        sampler: maybe(z.int()),
        extensions: maybe(byName(() => maybe(fields({ source: maybe(z.int()) })))),
      }),
    ),
    materials: list(MATERIAL),
  };
}

function sceneShapes(json: Json): Record<string, Shape> {
  const [node, accessor, accessors] = [
    indexInto(json, 'nodes'),
    indexInto(json, 'accessors'),
    listIn(json, 'accessors'),
  ];
  const accessorOf = (types: readonly unknown[]): Shape =>
    meeting(accessor, (at) => types.includes(accessors[at]?.type), `that accessor is no ${types[0]}`);
  const attributesWith = (TANGENT: string[]): Shape => {
    const typed = Object.entries({ ...ATTRIBUTE_TYPES, TANGENT }).map(
      ([name, types]) => [name, maybe(accessorOf(types), -1)] as const,
    );
    const [shapes, other] = [new Map(typed), maybe(accessor, -1)];
    return byName((name) => shapes.get(name.replace(/_\d+$/, '')) ?? other);
  };
  const attributes = attributesWith(['VEC4']);
  const primitive = fields(
    {
      attributes,
      indices: maybe(accessorOf(['SCALAR']), -1),
      material: maybe(indexInto(json, 'materials'), -1),
      mode: maybe(whole),
      targets: list(z.pipe(z.transform(withoutExtras), attributesWith(['VEC3', 'VEC4']))),
    },
    { [DRACO]: fields({ bufferView: indexInto(json, 'bufferViews'), attributes: z.record(z.string(), whole) }) },
  );
  const sampler = fields({
    input: accessorOf(['SCALAR']),
    output: accessor,
    interpolation: maybe(z.enum(['LINEAR', 'STEP', 'CUBICSPLINE'])),
  });
  const channel = fields({ sampler: whole, target: fields({ node: maybe(node, -1), path: z.string() }) });
  const placed = { translation: numbers(3), rotation: numbers(4), scale: numbers(3), matrix: numbers(16) };
  const holding = { mesh: maybe(indexInto(json, 'meshes'), -1), skin: maybe(indexInto(json, 'skins'), -1) };
  return {
    meshes: list(fields({ primitives: z._default(list(primitive), []), weights: list(z.number()) })),
    nodes: list(
      fields(
        { ...placed, ...holding, children: list(node), weights: list(z.number()) },
        { [INSTANCING]: fields({ attributes }) },
      ),
    ),
    skins: list(
      fields({ joints: z.array(node), inverseBindMatrices: maybe(accessorOf(['MAT4']), -1), skeleton: maybe(z.int()) }),
    ),
    animations: list(fields({ samplers: list(sampler), channels: list(channel) })),
    scenes: list(fields({ nodes: list(node) })),
    scene: maybe(z.int()),
  };
}

/** Older VRM exporters put a morph's name among its attributes. */
function withoutExtras(target: unknown): unknown {
  if (typeof target !== 'object' || target === null) return target;
  return Object.fromEntries(Object.entries(target).filter(([name]) => !/^extras?$|^extensions$/.test(name)));
}

/** The same JSON without its unset fields. A field of the wrong type, or an index that leads nowhere, is an `InputError`. */
export function checkedGltf(json: Json): GLTF.IGLTF {
  const shape = fields({
    asset: fields({ copyright: text }),
    extensionsUsed: list(z.string()),
    extensionsRequired: list(z.string()),
    ...dataShapes(json),
    ...sceneShapes(json),
  });
  const { data, error } = firstFault(shape, json);
  if (!error) return data as GLTF.IGLTF;
  const [issue] = error.issues;
  const reason = reasonOf(issue) ? `, and ${reasonOf(issue)}` : '';
  throw new InputError(`its glTF data is damaged: ${foundIn(issue)}${reason}; ${EXPORT_AGAIN}`);
}
