// One mutated input, made from a seed and a number, and how it ends.
import { isInputError, messageOf } from '../../src/model/errors.js';
import { Dice } from './dice.js';
import { mutate } from './mutate.js';
import { type Files, READERS } from './parsers.js';

/** Sound files of one format. */
export interface Sample {
  parser: string;
  reader: keyof typeof READERS;
  files: Files;
}

export interface Verdict {
  ending: 'result' | 'refused' | 'fault';
  message: string;
}

/** The parsers take turns. */
export function caseOf(samples: readonly Sample[], seed: number, index: number): Sample {
  const dice = new Dice(`${seed} ${index}`);
  const parsers = [...new Set(samples.map(({ parser }) => parser))];
  const sample = dice.pick(samples.filter(({ parser }) => parser === parsers[index % parsers.length]));
  const name = dice.pick(Object.keys(sample.files));
  return { ...sample, files: { ...sample.files, [name]: mutate(sample.files[name], dice) } };
}

function placeOf(error: unknown): string {
  return /(?:src|node_modules)\/[^\s)]+/.exec((error as Error)?.stack ?? '')?.[0] ?? '';
}

/** A refusal that only wraps a slip of the code is a fault too, and so is one that says "undefined". */
export function verdictOn(error: unknown): Verdict {
  const fault = (kind: string, cause: unknown): Verdict => ({
    ending: 'fault',
    message: `${kind}: ${messageOf(cause).slice(0, 200)} ${placeOf(cause)}`,
  });
  if (!isInputError(error)) return fault('thrown', error);
  for (let cause = error.cause; cause instanceof Error; cause = cause.cause)
    if (cause instanceof TypeError || cause instanceof RangeError) return fault('hidden', cause);
  if (/\bundefined\b|\[object /.test(error.message)) return fault('garbled', error);
  return { ending: 'refused', message: error.message.slice(0, 300) };
}

export function runCase({ reader, files }: Sample): Promise<Verdict> {
  return READERS[reader](files).then(() => ({ ending: 'result', message: '' }), verdictOn);
}
