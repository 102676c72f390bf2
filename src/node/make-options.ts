// Refuses the options of `make` that would do nothing for its input.
import { InputError } from '../model/errors.js';
import type { MakeFileOptions } from './make-jobs.js';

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

export function checkSense(source: Source, options: MakeFileOptions): void {
  const has = (name: Name): boolean => options[name] !== undefined && options[name] !== false;
  for (const { names, holds, otherwise } of RULES) {
    const name = names.find(has);
    if (name && !holds(source, has))
      throw new InputError(`--${name.replace(/[A-Z]/g, '-$&').toLowerCase()} ${otherwise}`);
  }
}
