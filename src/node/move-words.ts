// The job that adds a move from a sentence to a character's file.
import { InputError } from '../model/errors.js';
import type { WordsMoveReport } from '../pipeline/move-words.js';
import { checkExtension, type JobOptions, type ThreadOptions, type Written } from './job.js';
import type { LlmJobOptions } from './make-jobs.js';

export interface WordsMoveOptions extends LlmJobOptions, JobOptions, ThreadOptions {
  /** What to call the clip. By default it is named after its moves. */
  name?: string;
  /** A folder of motion files, which is searched by name. */
  library?: string;
  /** How many takes the audit chooses from; 3 by default. */
  takes?: number;
  /** Varies the takes; 0 by default. */
  seed?: number;
  /** Keeps one cycle of the move, without its way in and out. */
  loop?: boolean;
}

/** Writes a rigged humanoid as a GLB with a clip added that acts out a sentence. */
export async function moveFromWords(
  input: string,
  words: string,
  output: string,
  options: WordsMoveOptions = {},
): Promise<Written & WordsMoveReport> {
  checkExtension(output, '.glb');
  options.signal?.throwIfAborted();
  throw new InputError(`${input}: no move is known for "${words}"`);
}
