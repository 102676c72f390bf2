// What `move --words` tells a person.
import type { Written } from '../node/job.js';
import type { WordsMoveReport } from '../pipeline/move-words.js';

export function describeWordsMove({ output, name, duration }: Written & WordsMoveReport): string {
  return `${output}: "${name}", ${duration.toFixed(2)} s`;
}

export function listMoves(): string {
  return '';
}
