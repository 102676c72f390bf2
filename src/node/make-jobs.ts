// The jobs that end in a package, from a mesh, a picture, a description or words, and the one that only describes.
import { existsSync } from 'node:fs';
import type { Audit } from '../audit/report.js';
import type { Description } from '../generate/description/shape.js';
import type { Described } from '../generate/words/describe.js';
import { InputError } from '../model/errors.js';
import { jsonBytes } from '../pipeline/json.js';
import type { Manifest } from '../pipeline/manifest.js';
import { runStage } from '../pipeline/progress.js';
import type { Provenance } from '../pipeline/provenance.js';
import { checkExtension, type Written } from './job.js';
import { checkSense, type DescribePromptOptions, type MakeFileOptions } from './make-options.js';
import type { Plan } from './make-plans.js';
import { readInputFile } from './read.js';
import { checkOutput, writeFileWhole } from './write.js';
import { writeReviewed } from './write-reviewed.js';

export type { DescribePromptOptions, LlmJobOptions, MakeFileOptions } from './make-options.js';

export interface Made extends Written {
  files: string[];
  manifest: Manifest;
  audit: Audit;
  provenance: Provenance;
}

/** Every command loads this file, and few of them need the plans. */
const loadPlans = (): Promise<typeof import('./make-plans.js')> => import('./make-plans.js');

async function writePackage(plan: Plan, output: string, options: MakeFileOptions): Promise<Made> {
  const { carryOut, withMotionFiles } = await loadPlans();
  const { files, manifest, audit, provenance } = await carryOut(await withMotionFiles(plan, options), options);
  await runStage('write', options, () => writeReviewed(output, files, options));
  return { output, files: [...files.keys()], manifest, audit, provenance, warnings: manifest.warnings };
}

/** Words in place of a file would otherwise be told to check their path. */
function refuseWords(input: string): void {
  if (!/[\\/]|\.\w+$/.test(input) && !existsSync(input))
    throw new InputError(`${input}: there is no such file; if these are words, write --prompt "${input}"`);
}

/** Builds a package in the folder `output` from a mesh, a picture or a description, told apart by their content. */
export async function make(input: string, output: string, options: MakeFileOptions = {}): Promise<Made> {
  refuseWords(input);
  await checkOutput(output, 'folder', options);
  const plan = await runStage('read', options, async () =>
    (await loadPlans()).planFromFile(input, await readInputFile(input), options),
  );
  return writePackage(plan, output, options);
}

/** Builds a package in the folder `output` from a few words. */
export async function makeFromPrompt(
  prompt: string,
  output: string,
  options: MakeFileOptions = {},
): Promise<Made & Described> {
  checkSense('words', options);
  await checkOutput(output, 'folder', options);
  const { description, unused, ...plan } = await (await loadPlans()).planFromPrompt(prompt, options);
  return { ...(await writePackage(plan, output, options)), description, unused };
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
  const [{ readPrompt }, { unusedWarnings }] = await Promise.all([
    loadPlans(),
    import('../generate/words/describe.js'),
  ]);
  const { description, unused, warnings } = await readPrompt(prompt, options);
  if (output !== undefined) await writeFileWhole(output, jsonBytes(description), options);
  return { description, unused, output, warnings: [...unusedWarnings(unused), ...warnings] };
}
