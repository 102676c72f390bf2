// Reads what a package is to be made from: a mesh, a picture, a description or words.
import { imageTypeOf } from '../formats/image-type.js';
import { checkDescription, isDescription, parseDescription } from '../generate/description/file.js';
import type { Described } from '../generate/words/describe.js';
import { namingFile } from '../model/errors.js';
import { quoted } from '../model/words.js';
import type { CacheOptions } from '../pipeline/cache.js';
import type { Generators } from '../pipeline/generators.js';
import type { MakeOptions, Package } from '../pipeline/make.js';
import { runStage } from '../pipeline/progress.js';
import { type InputRecord, inputRecord, joinedOrigin, type Origin } from '../pipeline/provenance.js';
import type { Networks } from '../vision/networks.js';
import { titleOf, withPool } from './job.js';
import { checkSense, type DescribePromptOptions, type MakeFileOptions, type Source } from './make-options.js';
import { type OnRead, readAssetAt, readMotions } from './read.js';

/** What is known once the input has been read, and how to go on from there. */
export interface Plan {
  origin: Origin;
  warnings: string[];
  /** The path of each file that a mesh refers to, with its SHA-256. The origin has only their names. */
  parts?: Map<string, string>;
  build(options: MakeOptions & { networks: Networks }): Promise<Package>;
}

/** Gathers the files that are read, by their paths, for provenance.json. */
function fileLog(role: InputRecord['role']): { onRead: OnRead; records(): Promise<[string, InputRecord][]> } {
  const records: Promise<[string, InputRecord]>[] = [];
  return {
    onRead: (path, bytes) => void records.push(inputRecord(role, path, bytes).then((record) => [path, record])),
    records: () => Promise.all(records),
  };
}

async function connect(draws: boolean, options: MakeFileOptions): Promise<Generators | undefined> {
  return options.comfyui === undefined
    ? undefined
    : (await import('./comfyui.js')).connectComfy(options.comfyui, { ...options, draws });
}

function descriptionPlan(
  described: Described,
  generators: Generators | undefined,
  origin: Origin,
  warnings: string[],
): Plan {
  return {
    origin,
    warnings,
    build: async (options) =>
      generators
        ? (await import('../pipeline/generators.js')).makeWithGenerators(described, generators, options)
        : (await import('../pipeline/generate.js')).makeFromDescription(described.description, options),
  };
}

async function planFromDescription(input: string, bytes: Uint8Array, options: MakeFileOptions): Promise<Plan> {
  checkSense('description', options);
  const stored = await namingFile(input, () => parseDescription(bytes));
  const { seed = stored.seed, height = stored.height } = options;
  const origin = { inputs: [await inputRecord('description', input, bytes)] };
  const description = checkDescription({ ...stored, seed, height });
  return descriptionPlan({ description, unused: [] }, await connect(true, options), origin, []);
}

async function planFromPicture(
  input: string,
  bytes: Uint8Array,
  mimeType: string,
  options: MakeFileOptions,
): Promise<Plan> {
  checkSense('picture', options);
  const picture = { name: '', mimeType, bytes };
  const generators = await connect(false, options);
  return {
    origin: { inputs: [await inputRecord('picture', input, bytes)] },
    warnings: [],
    build: (given) =>
      namingFile(input, async () => {
        const titled = { title: titleOf(input), ...given };
        return generators
          ? (await import('../pipeline/generators.js')).makeWithGenerators(picture, generators, titled)
          : (await import('../pipeline/generate.js')).makeFromPicture(picture, titled);
      }),
  };
}

async function planFromMesh(input: string, bytes: Uint8Array, options: MakeFileOptions): Promise<Plan> {
  const { onRead, records } = fileLog('part');
  const { asset, warnings } = await readAssetAt(input, bytes, onRead, options);
  checkSense('mesh', options);
  // They are read side by side, and so in no fixed order.
  const read = await records();
  const parts = read
    .map(([, record]) => record)
    .sort((one, other) => (one.name + one.sha256 < other.name + other.sha256 ? -1 : 1));
  return {
    origin: { inputs: [await inputRecord('mesh', input, bytes), ...parts] },
    warnings,
    parts: new Map(read.map(([path, { sha256 }]) => [path, sha256])),
    build: (given) =>
      namingFile(input, async () =>
        (await import('../pipeline/make.js')).makePackage(asset, { title: titleOf(input), ...given }),
      ),
  };
}

export function sourceOf(bytes: Uint8Array): Source {
  if (imageTypeOf(bytes)) return 'picture';
  return isDescription(bytes) ? 'description' : 'mesh';
}

export function planFromFile(input: string, bytes: Uint8Array, options: MakeFileOptions): Promise<Plan> {
  const mimeType = imageTypeOf(bytes);
  if (mimeType) return planFromPicture(input, bytes, mimeType, options);
  return isDescription(bytes) ? planFromDescription(input, bytes, options) : planFromMesh(input, bytes, options);
}

/** `isOpen` lets through words of which the vocabulary knows none, for an image model to read. */
export function readPrompt(
  prompt: string,
  options: DescribePromptOptions,
  isOpen = false,
): Promise<Described & { origin: Origin; warnings: string[] }> {
  return runStage('describe', options, async () => {
    if (options.llm === undefined) {
      const { describe, readWords } = await import('../generate/words/describe.js');
      const { description, unused } = (isOpen ? readWords : describe)(prompt, options);
      return { description, unused, origin: {}, warnings: [] };
    }
    const [{ connectLlm }, { describeWithModel }] = await Promise.all([
      import('./llm.js'),
      import('../generate/words/model-answer.js'),
    ]);
    const { ask, origin } = await connectLlm(options.llm, options);
    return { ...(await describeWithModel(prompt, ask, options)), origin };
  });
}

export async function planFromPrompt(prompt: string, options: MakeFileOptions): Promise<Plan & Described> {
  const generators = await connect(true, options);
  const { origin, warnings, description, unused } = await readPrompt(prompt, options, generators !== undefined);
  // An image model is given the words that the description lacks.
  const lost = generators ? [] : unused;
  const { unusedWarnings } = await import('../generate/words/describe.js');
  const unstored =
    generators && unused.length
      ? [`only the image model read ${quoted(unused)}; description.json will not make it again`]
      : [];
  const plan = descriptionPlan({ description, unused }, generators, origin, [
    ...unusedWarnings(lost),
    ...unstored,
    ...warnings,
  ]);
  return { ...plan, description, unused: lost };
}

/** The same plan, which also adds the motions that the options name. */
export async function withMotionFiles(plan: Plan, options: MakeFileOptions): Promise<Plan> {
  if (options.motions === undefined) return plan;
  const { onRead, records } = fileLog('motion');
  const motions = await readMotions(options.motions, { fps: options.motionFps, allow: options.allow, onRead });
  const origin = joinedOrigin(plan.origin, { inputs: (await records()).map(([, record]) => record) });
  return { ...plan, origin, build: (given) => plan.build({ ...given, motions }) };
}

export async function carryOut(
  { build, origin, warnings }: Plan,
  { motions: _, ...options }: MakeFileOptions & CacheOptions,
): Promise<Package> {
  const [{ nodeCodecs: codecs }, { nodeNetworks: networks }] = await Promise.all([
    import('./codecs.js'),
    import('./networks.js'),
  ]);
  return withPool(options, (pool) => build({ ...options, codecs, networks, pool, origin, warnings }));
}
