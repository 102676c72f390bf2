// The folder that `dynamics capture` writes, and reading it back.

import { join } from 'node:path';
import { zipSync } from 'fflate';
import * as z from 'zod/mini';
import type { Capture, Take, Template } from '../dynamics/capture.js';
import { readFields, refuseNewer } from '../formats/fields.js';
import { COPY_AGAIN } from '../formats/format.js';
import { damagedArray, joinNpy, splitNpy, valueCount } from '../formats/motion/npy.js';
import { checkValues } from '../formats/soundness.js';
import { parseJson } from '../formats/text.js';
import { listEntries } from '../formats/zip/archive.js';
import { ZIP_DATE } from '../formats/zip/date.js';
import { range, sum } from '../math/scalar.js';
import { InputError, namingFile } from '../model/errors.js';
import { checkLimit } from '../model/limits.js';
import type { Pose } from '../model/skeleton.js';
import { MAX_INFLUENCES } from '../model/skin.js';
import { nodeCodecs } from './codecs.js';
import { openViews, slotsOf } from './dynamics-capture-views.js';
import { readInputFile } from './read.js';

export interface OpenCapture extends Capture {
  /** The path of the rigged character that was filmed, where the folder has one. */
  character?: string;
  warnings: string[];
  /** Lets go of its files. No view can be read afterwards. */
  close(): Promise<void>;
}

export const CAPTURE_FILES = {
  character: 'character.glb',
  texture: 'texture.png',
  arrays: 'arrays.npz',
  views: 'views.bin',
  index: 'capture.json',
} as const;

const VERSION = 1;
const POSE_WIDTHS = { translations: 3, rotations: 4, scales: 3 } as const;
const POSE_PARTS = ['translations', 'rotations', 'scales'] as const;

const COUNT = z.int().check(z.minimum(1));
const PLACE = z.int().check(z.minimum(0));
const POSITIVE = z.number().check(z.positive());
const INDEX_SHAPE = z.object({
  version: z.literal(VERSION),
  rate: POSITIVE,
  vertices: COUNT,
  faces: COUNT,
  bones: z.array(z.object({ name: z.string(), parent: z.int().check(z.minimum(-1)) })),
  pelvis: PLACE,
  cameras: z.array(
    z.object({
      width: COUNT,
      height: COUNT,
      focal: z.tuple([POSITIVE, POSITIVE]),
      centre: z.tuple([z.number(), z.number()]),
      position: z.tuple([z.number(), z.number(), z.number()]),
      turn: z.tuple([z.number(), z.number(), z.number(), z.number()]),
    }),
  ),
  heldOutCameras: z.array(PLACE),
  takes: z.array(z.object({ name: z.string(), frames: COUNT, heldOut: z.boolean() })),
});

type Index = z.infer<typeof INDEX_SHAPE>;
type Numbers = Float32Array | Uint32Array | Uint16Array;
type ArrayKind<Kind> = { new (length: number): Kind; BYTES_PER_ELEMENT: number };

function typeOf(values: Numbers): string {
  return `<${values instanceof Float32Array ? 'f' : 'u'}${values.BYTES_PER_ELEMENT}`;
}

function stacked(rows: readonly Float32Array[]): Float32Array {
  const all = new Float32Array(rows.length * rows[0].length);
  for (const [at, row] of rows.entries()) all.set(row, at * row.length);
  return all;
}

function packArrays({ template, takes, truth }: Required<Capture>): Uint8Array {
  const { positions, indices, uvs, rigidity, skin, skeleton } = template;
  const [poses, bones] = [takes.flatMap((take) => take.poses), skeleton.names.length];
  const frames = takes.flatMap((own, take) => own.poses.map((_, frame) => truth(take, frame)));
  const arrays: [name: string, values: Numbers, inner: number[]][] = [
    ['positions', positions, [3]],
    ['indices', indices, [3]],
    ['uvs', uvs, [3, 2]],
    ['rigidity', rigidity, []],
    ['joints', skin.joints, [MAX_INFLUENCES]],
    ['weights', skin.weights, [MAX_INFLUENCES]],
    ['truth', stacked(frames), [rigidity.length, 3]],
  ];
  for (const part of POSE_PARTS)
    arrays.push(
      [`rest_${part}`, skeleton.rest[part], [POSE_WIDTHS[part]]],
      [part, stacked(poses.map((pose) => pose[part])), [bones, POSE_WIDTHS[part]]],
    );
  const files = arrays.map(([name, values, inner]) => {
    const layout = { type: typeOf(values), shape: [values.length / valueCount(inner), ...inner], isFortran: false };
    return [`${name}.npy`, joinNpy(layout, new Uint8Array(values.buffer, values.byteOffset, values.byteLength))];
  });
  return zipSync(Object.fromEntries(files), { level: 0, mtime: ZIP_DATE });
}

/** All of the folder but the character and the views. */
export async function captureFiles(capture: Required<Capture>): Promise<Map<string, Uint8Array>> {
  const { template, cameras, heldOutCameras, rate, takes } = capture;
  const index = {
    version: VERSION,
    rate,
    vertices: template.rigidity.length,
    faces: template.indices.length / 3,
    bones: template.skeleton.names.map((name, bone) => ({ name, parent: template.skeleton.parents[bone] })),
    pelvis: template.pelvis,
    cameras: cameras.map(({ distortion: _, ...camera }) => camera),
    heldOutCameras,
    takes: takes.map(({ name, poses, heldOut }) => ({ name, frames: poses.length, heldOut })),
  };
  return new Map([
    [CAPTURE_FILES.index, new TextEncoder().encode(`${JSON.stringify(index, null, 2)}\n`)],
    [CAPTURE_FILES.texture, await nodeCodecs.encodePng(template.texture)],
    [CAPTURE_FILES.arrays, packArrays(capture)],
  ]);
}

function parseIndex(bytes: Uint8Array): Index {
  const json = parseJson(bytes);
  refuseNewer(json, VERSION);
  const index = readFields(INDEX_SHAPE, json, (text) => text);
  const { cameras, heldOutCameras, bones, pelvis } = index;
  if (heldOutCameras.some((camera) => camera >= cameras.length))
    throw new InputError(`heldOutCameras must count from 0 to ${cameras.length - 1}`);
  for (const { width, height } of cameras) checkLimit('videoSide', Math.max(width, height));
  if (pelvis >= bones.length || bones.some(({ parent }, bone) => parent >= bone))
    throw new InputError(`its bones do not form a skeleton; ${COPY_AGAIN}`);
  return index;
}

function unpackArrays(
  bytes: Uint8Array,
  index: Index,
): { template: Omit<Template, 'texture'>; takes: Take[]; truth: Float32Array[][] } {
  const entries = listEntries(bytes);
  const { vertices, faces, bones } = index;
  /** Of the arrays that hold indices, the first that is out of range. */
  const ends: Record<string, number> = { indices: vertices, joints: bones.length };
  const fill = <Kind extends Numbers>(name: string, Values: ArrayKind<Kind>, length: number): Kind => {
    const entry = entries.find(({ path }) => path === `${name}.npy`);
    if (!entry) throw damagedArray(name);
    const { layout, data } = splitNpy(entry.read(), name);
    if (layout.type !== typeOf(new Values(0)) || layout.isFortran || data.length !== Values.BYTES_PER_ELEMENT * length)
      throw new InputError(
        `its array "${name}" is not of the type and size that ${CAPTURE_FILES.index} gives; ${COPY_AGAIN}`,
      );
    const values = new Values(length);
    new Uint8Array(values.buffer).set(data);
    if (checkValues(values, `its array "${name}"`) >= (ends[name] ?? Infinity)) throw damagedArray(name);
    return values;
  };
  const floats = (name: string, length: number): Float32Array => fill(name, Float32Array, length);
  const rowsOf = (name: string, count: number, width: number): Float32Array[] => {
    const all = floats(name, count * width);
    return range(count).map((row) => all.subarray(row * width, (row + 1) * width));
  };
  const posesOf = (prefix: string, count: number): Pose[] => {
    const [translations, rotations, scales] = POSE_PARTS.map((part) =>
      rowsOf(prefix + part, count, bones.length * POSE_WIDTHS[part]),
    );
    return range(count).map((at) => ({ translations: translations[at], rotations: rotations[at], scales: scales[at] }));
  };
  const total = sum(index.takes.map(({ frames }) => frames));
  const [poses, truth] = [posesOf('', total), rowsOf('truth', total, 3 * vertices)];
  return {
    template: {
      positions: floats('positions', 3 * vertices),
      indices: fill('indices', Uint32Array, 3 * faces),
      uvs: floats('uvs', 6 * faces),
      skeleton: {
        names: bones.map(({ name }) => name),
        parents: Int32Array.from(bones, ({ parent }) => parent),
        rest: posesOf('rest_', 1)[0],
      },
      skin: {
        joints: fill('joints', Uint16Array, MAX_INFLUENCES * vertices),
        weights: floats('weights', MAX_INFLUENCES * vertices),
      },
      pelvis: index.pelvis,
      rigidity: floats('rigidity', vertices),
    },
    takes: index.takes.map(({ name, frames, heldOut }) => ({ name, poses: poses.splice(0, frames), heldOut })),
    truth: index.takes.map(({ frames }) => truth.splice(0, frames)),
  };
}

/** Reads and parses a file, and names it in any fault. */
export async function parsed<Result>(
  path: string,
  parse: (bytes: Uint8Array) => Result | Promise<Result>,
): Promise<Result> {
  const bytes = await readInputFile(path);
  return namingFile(path, () => parse(bytes));
}

export async function openStudioFolder(folder: string): Promise<OpenCapture> {
  const index = await parsed(join(folder, CAPTURE_FILES.index), parseIndex);
  const { template, takes, truth } = await parsed(join(folder, CAPTURE_FILES.arrays), (bytes) =>
    unpackArrays(bytes, index),
  );
  const texture = await parsed(join(folder, CAPTURE_FILES.texture), (bytes) =>
    nodeCodecs.decode({ name: '', mimeType: 'image/png', bytes }),
  );
  const { count, slotOf } = slotsOf(takes, index.cameras.length);
  const views = openViews(join(folder, CAPTURE_FILES.views), count);
  return {
    template: { ...template, texture },
    cameras: index.cameras.map((camera) => ({ ...camera, distortion: [] })),
    heldOutCameras: index.heldOutCameras,
    rate: index.rate,
    takes,
    view: (take, frame, camera) => views.view(slotOf(take, frame, camera)),
    truth: (take, frame) => truth[take][frame],
    character: join(folder, CAPTURE_FILES.character),
    warnings: [],
    close: async () => views.close(),
  };
}
