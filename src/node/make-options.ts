// The options of `make`, and which of them do something for each kind of input.

import type { DescribeOptions } from '../generate/words/describe.js';
import { InputError } from '../model/errors.js';
import type { GeneratorOptions } from '../pipeline/generators.js';
import type { MakeOptions } from '../pipeline/make.js';
import type { ComfyOptions } from './comfyui.js';
import type { JobOptions, Supplied, ThreadOptions } from './job.js';
import type { LlmOptions } from './llm.js';
import type { ShapeOptions } from './read.js';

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
  /** A file of motion to add, or a folder of them. One that is named like a built-in clip replaces it. */
  motions?: string;
  /** Frames a second of those that state none. */
  motionFps?: number;
}

export interface DescribePromptOptions extends DescribeOptions, LlmJobOptions, JobOptions {
  /** A file to write the description to. Without it nothing is written. */
  output?: string;
}

export type Source = 'mesh' | 'picture' | 'description' | 'words';
type Name = keyof MakeFileOptions;

interface Rule {
  names: Name[];
  holds(source: Source, has: (name: Name) => boolean): boolean;
  otherwise: string;
}

const RULES: Rule[] = [
  { names: ['llm'], holds: (source) => source === 'words', otherwise: 'reads words, so it needs --prompt' },
  { names: ['llmModel'], holds: (_, has) => has('llm'), otherwise: "names a server's model, so it needs --llm" },
  {
    names: ['comfyui'],
    holds: (source) => source !== 'mesh',
    otherwise: 'makes a mesh from words or a picture, and this is a mesh already',
  },
  {
    names: ['imageWorkflow', 'meshWorkflow', 'tries'],
    holds: (_, has) => has('comfyui'),
    otherwise: 'needs --comfyui',
  },
  {
    names: ['imageWorkflow'],
    holds: (source) => source !== 'picture',
    otherwise: 'draws a picture from words, and this is a picture already',
  },
  {
    names: ['timeout'],
    holds: (_, has) => has('llm') || has('comfyui'),
    otherwise: 'is how long to wait for a server, so it needs --llm or --comfyui',
  },
  {
    names: ['seed'],
    holds: (source, has) => source === 'words' || source === 'description' || has('comfyui'),
    otherwise: 'varies what is made from words or by --comfyui, and this input has one result',
  },
  {
    names: ['motionFps'],
    holds: (_, has) => has('motions'),
    otherwise: 'is for files of motion, so it needs --motions',
  },
  {
    names: ['up', 'forward'],
    holds: (source, has) => source === 'mesh' || has('comfyui'),
    otherwise: 'is for a mesh, and a built-in generator makes its own upright; leave it out',
  },
  {
    names: ['body', 'markers', 'rerig', 'repair', 'betas'],
    holds: (source) => source === 'mesh',
    otherwise: 'is for a mesh file; leave it out',
  },
];

/** The options that were given and would do nothing, each with the reason. */
function senseless(source: Source, options: MakeFileOptions): [Name, string][] {
  const has = (name: Name): boolean => options[name] !== undefined && options[name] !== false;
  return RULES.filter(({ holds }) => !holds(source, has)).flatMap(({ names, otherwise }) =>
    names.filter(has).map((name): [Name, string] => [name, otherwise]),
  );
}

export function checkSense(source: Source, options: MakeFileOptions): void {
  const [first] = senseless(source, options);
  if (first) throw new InputError(`--${first[0].replace(/[A-Z]/g, '-$&').toLowerCase()} ${first[1]}`);
}

/** Of options that are meant for inputs of many kinds, those that apply to this one. */
export function optionsFor(source: Source, options: MakeFileOptions): MakeFileOptions {
  const fitting = { ...options };
  for (const [name] of senseless(source, options)) delete fitting[name];
  return fitting;
}
