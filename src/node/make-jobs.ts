// The jobs that end in a package, from a mesh, a picture, a description or words, and the one that only describes.
import type { Audit } from '../audit/report.js';
import { imageTypeOf } from '../formats/image-type.js';
import type { Description } from '../generate/description/shape.js';
import type { Described, DescribeOptions } from '../generate/words/describe.js';
import { namingFile } from '../model/errors.js';
import { quoted } from '../model/words.js';
import type { GeneratorOptions, Generators } from '../pipeline/generators.js';
import { jsonBytes } from '../pipeline/json.js';
import type { MakeOptions, Package } from '../pipeline/make.js';
import type { Manifest } from '../pipeline/manifest.js';
import { runStage } from '../pipeline/progress.js';
import { type InputRecord, inputRecord, joinedOrigin, type Origin, type Provenance } from '../pipeline/provenance.js';
import type { Networks } from '../vision/networks.js';
import type { ComfyOptions } from './comfyui.js';
import {
  checkExtension,
  type JobOptions,
  type Supplied,
  type ThreadOptions,
  titleOf,
  type Written,
  withPool,
} from './job.js';
import type { LlmOptions } from './llm.js';
import { checkSense } from './make-options.js';
import { type OnRead, readAssetAt, readInputFile, readMotionFolder, type ShapeOptions } from './read.js';
import { checkOutput, writeFileWhole, writeFolderWhole } from './write.js';

export interface LlmJobOptions extends LlmOptions {
  /** The address of Ollama or an OpenAI-compatible server, whose model then fills the description. */
  llm?: string;
}

export interface MakeFileOptions
  extends Omit<MakeOptions, Supplied | 'motions'>,
    Pick<GeneratorOptions, 'seed' | 'tries'>,
    LlmJobOptions,
    Omit<ComfyOptions, 'draws'>,
    ShapeOptions,
    JobOptions,
    ThreadOptions {
  /** The address of a ComfyUI server, whose models then make the mesh. */
  comfyui?: string;
  /** A folder of motion files to add. One that is named like a built-in clip replaces it. */
  motions?: string;
  /** Frames a second of those that state none. */
  motionFps?: number;
}

export interface Made extends Written {
  files: string[];
  manifest: Manifest;
  audit: Audit;
  provenance: Provenance;
}

/** What is known once the input has been read, and how to go on from there. */
interface Plan {
  origin: Origin;
  warnings: string[];
  build(options: MakeOptions & { networks: Networks }): Promise<Package>;
}

/** Gathers the files that are read, for provenance.json. */
function fileLog(role: InputRecord['role']): { onRead: OnRead; records(): Promise<InputRecord[]> } {
  const records: Promise<InputRecord>[] = [];
  return {
    onRead: (path, bytes) => void records.push(inputRecord(role, path, bytes)),
    records: () => Promise.all(records),
  };
}

async function writePackage(plan: Plan, output: string, options: MakeFileOptions): Promise<Made> {
  const { onRead, records } = fileLog('motion');
  const motions =
    options.motions === undefined ? [] : await readMotionFolder(options.motions, { fps: options.motionFps, onRead });
  const origin = joinedOrigin(plan.origin, { inputs: await records() });
  const [{ nodeCodecs: codecs }, { nodeNetworks: networks }] = await Promise.all([
    import('./codecs.js'),
    import('./networks.js'),
  ]);
  const { files, manifest, audit, provenance } = await withPool(options, (pool) =>
    plan.build({ ...options, motions, codecs, networks, pool, origin, warnings: plan.warnings }),
  );
  await runStage('write', options, () => writeFolderWhole(output, files, options));
  return { output, files: [...files.keys()], manifest, audit, provenance, warnings: manifest.warnings };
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
  const { checkDescription, parseDescription } = await import('../generate/description/file.js');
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
  const parts = (await records()).sort((one, other) => (one.name + one.sha256 < other.name + other.sha256 ? -1 : 1));
  return {
    origin: { inputs: [await inputRecord('mesh', input, bytes), ...parts] },
    warnings,
    build: (given) =>
      namingFile(input, async () =>
        (await import('../pipeline/make.js')).makePackage(asset, { title: titleOf(input), ...given }),
      ),
  };
}

/** Builds a package in the folder `output` from a mesh, a picture or a description, told apart by their content. */
export async function make(input: string, output: string, options: MakeFileOptions = {}): Promise<Made> {
  await checkOutput(output, 'folder', options);
  const plan = await runStage('read', options, async () => {
    const [bytes, { isDescription }] = await Promise.all([
      readInputFile(input),
      import('../generate/description/file.js'),
    ]);
    const mimeType = imageTypeOf(bytes);
    if (mimeType) return planFromPicture(input, bytes, mimeType, options);
    return isDescription(bytes) ? planFromDescription(input, bytes, options) : planFromMesh(input, bytes, options);
  });
  return writePackage(plan, output, options);
}

export interface DescribePromptOptions extends DescribeOptions, LlmJobOptions, JobOptions {
  /** A file to write the description to. Without it nothing is written. */
  output?: string;
}

/** `isOpen` lets through words of which the vocabulary knows none, for an image model to read. */
function readPrompt(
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

function unusedWarnings(unused: string[]): string[] {
  return unused.length ? [`these words could not be used: ${quoted(unused)}`] : [];
}

/** Builds a package in the folder `output` from a few words. */
export async function makeFromPrompt(
  prompt: string,
  output: string,
  options: MakeFileOptions = {},
): Promise<Made & Described> {
  checkSense('words', options);
  await checkOutput(output, 'folder', options);
  const generators = await connect(true, options);
  const { origin, warnings, description, unused } = await readPrompt(prompt, options, generators !== undefined);
  // An image model is given the words that the description lacks.
  const lost = generators ? [] : unused;
  const unstored =
    generators && unused.length
      ? [`only the image model read ${quoted(unused)}; description.json will not make it again`]
      : [];
  const plan = descriptionPlan({ description, unused }, generators, origin, [
    ...unusedWarnings(lost),
    ...unstored,
    ...warnings,
  ]);
  return { ...(await writePackage(plan, output, options)), description, unused: lost };
}

/** Turns a few words into a description, to edit and give to `make`. */
export async function describePrompt(
  prompt: string,
  options: DescribePromptOptions = {},
): Promise<{ description: Description; unused: string[]; output?: string; warnings: string[] }> {
  const { output } = options;
  checkSense('words', options);
  if (output !== undefined) {
    checkExtension(output, '.json');
    await checkOutput(output, 'file', options);
  }
  const { description, unused, warnings } = await readPrompt(prompt, options);
  if (output !== undefined) await writeFileWhole(output, jsonBytes(description), options);
  return { description, unused, output, warnings: [...unusedWarnings(unused), ...warnings] };
}
