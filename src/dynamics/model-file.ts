// A trained model as one file.

import * as z from 'zod/mini';
import { readArchive, writeArchive } from '../formats/array-archive.js';
import { firstFault, refuseNewer } from '../formats/fields.js';
import { InputError } from '../model/errors.js';
import { MAX_INFLUENCES } from '../model/skin.js';
import { NODES_A_VERTEX } from './geometry/embedded-graph.js';
import type { DynamicsModel } from './model.js';
import { NET_SHAPE, TEXTURE_SHAPE, WINDOW_SHAPE } from './shapes.js';
import { checkWeights, planLayers } from './texture/layers.js';

const FORMAT = 'rigwright-dynamics';
const VERSION = 1;
const WHAT = 'a model from "rigwright dynamics train"';

export const FLOATS = z.custom<Float32Array>((value) => value instanceof Float32Array && value.every(Number.isFinite));
const INDICES = z.custom<Uint32Array>((value) => value instanceof Uint32Array);
const NET = z.object({ shape: NET_SHAPE, weights: FLOATS });

const MODEL_SHAPE = z.object({
  template: z.object({
    positions: FLOATS,
    indices: INDICES,
    uvs: FLOATS,
    texture: z.object({
      width: z.int(),
      height: z.int(),
      pixels: z.custom<Uint8Array>((value) => value instanceof Uint8Array),
    }),
    skeleton: z.object({
      names: z.array(z.string()),
      parents: z.custom<Int32Array>((value) => value instanceof Int32Array),
      rest: z.object({ translations: FLOATS, rotations: FLOATS, scales: FLOATS }),
    }),
    skin: z.object({ joints: z.custom<Uint16Array>((value) => value instanceof Uint16Array), weights: FLOATS }),
    pelvis: z.int(),
    rigidity: FLOATS,
  }),
  graph: z.object({
    vertices: INDICES,
    links: z.object({ starts: INDICES, neighbours: INDICES, strengths: FLOATS }),
    owners: INDICES,
    shares: FLOATS,
  }),
  window: WINDOW_SHAPE,
  coarse: NET,
  lighting: z.array(FLOATS),
  fine: NET,
  texture: z.object({ shape: TEXTURE_SHAPE, weights: FLOATS }),
  seen: z.optional(z.object({ frames: FLOATS, cameras: FLOATS })),
  sharedFilter: z.optional(NET),
});

/** Whether its arrays agree in their lengths, and its indices stay within them. The graph networks check their own weights. */
function hangsTogether({ template, graph }: DynamicsModel): boolean {
  const { positions, indices, uvs, texture, skeleton, skin, pelvis, rigidity } = template;
  const [vertices, bones, nodes] = [rigidity.length, skeleton.names.length, graph.vertices.length];
  const lengths: [ArrayLike<number>, number][] = [
    [positions, 3 * vertices],
    [uvs, 2 * indices.length],
    [texture.pixels, 4 * texture.width * texture.height],
    [skeleton.parents, bones],
    [skeleton.rest.translations, 3 * bones],
    [skeleton.rest.rotations, 4 * bones],
    [skeleton.rest.scales, 3 * bones],
    [skin.joints, MAX_INFLUENCES * vertices],
    [skin.weights, MAX_INFLUENCES * vertices],
    [graph.links.starts, nodes + 1],
    [graph.owners, NODES_A_VERTEX * vertices],
    [graph.shares, NODES_A_VERTEX * vertices],
  ];
  const limits: [Iterable<number>, number][] = [
    [indices, vertices],
    [[pelvis, ...skin.joints], bones],
    [graph.vertices, vertices],
    [[...graph.links.neighbours, ...graph.owners], nodes],
    [graph.links.starts, graph.links.neighbours.length + 1],
  ];
  return (
    lengths.every(([array, length]) => array.length === length) &&
    limits.every(([values, limit]) => [...values].every((value) => value >= 0 && value < limit)) &&
    skeleton.parents.every((parent, bone) => parent < bone)
  );
}

export function writeDynamicsModel(model: DynamicsModel): Uint8Array {
  return writeArchive({ format: FORMAT, version: VERSION, ...model });
}

export function readDynamicsModel(bytes: Uint8Array): DynamicsModel {
  const data = readArchive(bytes, WHAT);
  const { version } = z.object({ format: z.literal(FORMAT), version: z.int() }).safeParse(data).data ?? {};
  if (version === undefined) throw new InputError(`it is not ${WHAT}`);
  refuseNewer(data, VERSION);
  const model = firstFault(MODEL_SHAPE, data).data;
  if (!model || !hangsTogether(model)) throw new InputError('it is damaged; copy it again, or train it again');
  checkWeights(planLayers(model.window, model.texture.shape), model.texture.weights);
  return model;
}
