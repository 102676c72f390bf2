// Each command from bytes to its outputs, and what is wrong with those.

import { writeGlb } from '../../src/formats/gltf/write.js';
import { readMotion } from '../../src/formats/motion/read.js';
import { readAsset } from '../../src/formats/read.js';
import { isInputError } from '../../src/model/errors.js';
import { nodeCodecs as codecs } from '../../src/node/codecs.js';
import { auditAsset } from '../../src/pipeline/audit.js';
import { exportClip } from '../../src/pipeline/export.js';
import { exportModel } from '../../src/pipeline/export-model.js';
import { finishCharacter } from '../../src/pipeline/finish.js';
import { inspectAsset } from '../../src/pipeline/inspect.js';
import { makePackage } from '../../src/pipeline/make.js';
import { drawAsset } from '../../src/pipeline/picture.js';
import { animateAsset } from '../../src/pipeline/retarget.js';
import { rigAsset } from '../../src/pipeline/rig.js';
import { skinAsset } from '../../src/pipeline/skin.js';
import { validateGlb } from '../support/validate.js';
import { SOUND_RIG } from './degenerate-files.js';

const assetIn = async (bytes: Uint8Array) => (await readAsset(bytes, { name: 'given', codecs })).asset;
const motionIn = (bytes: Uint8Array) => readMotion(bytes, { name: 'given' });

/** The paths of the numbers that are not finite. */
function nonNumbers(value: unknown, path = ''): string[] {
  if (typeof value === 'number') return Number.isFinite(value) ? [] : [`${value} at ${path}`];
  if (value instanceof Float32Array || value instanceof Float64Array)
    return value.every(Number.isFinite) ? [] : [`no number in ${path}`];
  if (typeof value === 'string') return /\b(NaN|Infinity)\b/.test(value) ? [`"${value}" at ${path}`] : [];
  if (typeof value !== 'object' || !value || ArrayBuffer.isView(value)) return [];
  return Object.entries(value).flatMap(([key, inner]) => nonNumbers(inner, `${path}/${key}`));
}

/** A file of ours that we refuse is our fault, and no refusal of the input. */
const readBack = (reading: Promise<unknown>) => reading.then(nonNumbers, (error) => [`unreadable: ${error.message}`]);

const glbFaults = async (bytes: Uint8Array) => (await validateGlb(bytes)).errors;
const reportFaults = async ({ asset, character, ...report }) => [
  ...nonNumbers(report),
  ...(await glbFaults(await writeGlb(asset ?? character))),
];

const exporting = (to, options = {}) =>
  async function job(bytes: Uint8Array) {
    const written = await exportModel(await assetIn(bytes), { to, codecs, ...options });
    return to === 'fbx' ? readBack(assetIn(written.bytes)) : glbFaults(written.bytes);
  };
const exportingClip = (to) => async (bytes: Uint8Array) =>
  readBack(motionIn(exportClip(await assetIn(bytes), { to }).bytes));
const drawing = (options) => async (bytes: Uint8Array) =>
  nonNumbers(await drawAsset(await assetIn(bytes), { codecs, ...options }));

export const JOBS = {
  inspect: async (bytes) => nonNumbers(await inspectAsset(await assetIn(bytes))),
  rig: async (bytes, options = {}) => reportFaults(await rigAsset(await assetIn(bytes), { codecs, ...options })),
  make: async (bytes, options = {}) => {
    const { files, character: _, ...reports } = await makePackage(await assetIn(bytes), { codecs, ...options });
    return [...nonNumbers(reports), ...(await glbFaults(files.get('character.glb')))];
  },
  finish: async (bytes) =>
    reportFaults(await finishCharacter((await rigAsset(await assetIn(bytes), { codecs })).character, { codecs })),
  skin: async (bytes) => reportFaults(skinAsset(await assetIn(bytes))),
  audit: async (bytes) => nonNumbers((await auditAsset(await assetIn(bytes))).audit),
  portrait: drawing({ width: 64, height: 64 }),
  moment: drawing({ width: 64, height: 64, clip: 'walk', time: 0.1 }),
  fbx: exporting('fbx'),
  glb: exporting('glb', { rest: 'T' }),
  vrm: exporting('vrm'),
  bvh: exportingClip('bvh'),
  vrma: exportingClip('vrma'),
  npz: exportingClip('npz'),
  'animate it': async (bytes) =>
    reportFaults(await animateAsset(await assetIn(bytes), await motionIn(await SOUND_RIG()))),
  'animate with it': async (bytes) =>
    reportFaults(await animateAsset(await assetIn(await SOUND_RIG()), await motionIn(bytes))),
} satisfies Record<string, (bytes: Uint8Array, options?: object) => Promise<string[]>>;

/** What is wrong with a job's outputs, or why it refused. A throw of any other kind is passed on. */
export async function outcomeOf(job: keyof typeof JOBS, bytes: Uint8Array, options?: object) {
  try {
    return { faults: await JOBS[job](bytes, options) };
  } catch (error) {
    if (!isInputError(error)) throw error;
    return { faults: nonNumbers(error.message), refusal: error.message };
  }
}
