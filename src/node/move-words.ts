// The job that adds a move from a sentence to a character's file.
import { InputError } from '../model/errors.js';
import type { WordsMoveReport, WordsOptions } from '../pipeline/move-words.js';
import { runStage } from '../pipeline/progress.js';
import { checkExtension, type JobOptions, type ThreadOptions, type Written, withPool, writeMesh } from './job.js';
import type { LlmJobOptions } from './make-jobs.js';
import { readAssetFile } from './read.js';
import { checkOutput } from './write.js';

export interface WordsMoveOptions
  extends Pick<WordsOptions, 'name' | 'takes' | 'seed' | 'loop'>,
    LlmJobOptions,
    JobOptions,
    ThreadOptions {
  /** A folder of motion files, which is searched by name. */
  library?: string;
}

/** The server is reached only if there is something to ask it, and then once. */
function askerOf(options: WordsMoveOptions): WordsOptions['ask'] {
  const { llm, llmModel, timeout } = options;
  if (llm === undefined && llmModel !== undefined)
    throw new InputError("--llm-model names a server's model, so it needs --llm");
  if (llm === undefined && timeout !== undefined)
    throw new InputError('--timeout is how long to wait for a server, so it needs --llm');
  if (llm === undefined) return undefined;
  let ask: WordsOptions['ask'];
  return async (question) => {
    ask ??= (await (await import('./llm.js')).connectLlm(llm, options)).ask;
    return ask(question);
  };
}

/** Writes a rigged humanoid as a GLB with a clip added that acts out a sentence. */
export async function moveFromWords(
  input: string,
  words: string,
  output: string,
  options: WordsMoveOptions = {},
): Promise<Written & WordsMoveReport> {
  checkExtension(output, '.glb');
  const ask = askerOf(options);
  await checkOutput(output, 'file', options);
  const [read, library] = await runStage('read', options, async () => {
    const folder = options.library;
    return [
      await readAssetFile(input, options),
      folder === undefined ? undefined : await (await import('./move-library.js')).openLibrary(folder, options),
    ] as const;
  });
  const { moveAssetFromWords } = await import('../pipeline/move-words.js');
  const { asset, warnings, ...report } = await withPool(options, (pool) =>
    moveAssetFromWords(read.asset, words, { ...options, library: library?.items, ask, pool, title: input }),
  );
  await writeMesh(output, asset, [], options);
  return { output, ...report, warnings: [...read.warnings, ...(library?.warnings ?? []), ...warnings] };
}
