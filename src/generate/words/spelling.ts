// What a word that is not in the vocabulary may be a slip for.
import { range } from '../../math/scalar.js';
import { quoted } from '../../model/words.js';
import { termFor } from './lexicon.js';

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];
/** A shorter word is one letter from too many others. */
const SHORTEST = 5;

/** Two letters swapped, one too many, one left out, or a wrong one; the likeliest slips come first. */
function oneSlipFrom(word: string): string[] {
  const cuts = range(word.length + 1).map((at) => [word.slice(0, at), word.slice(at)]);
  return [
    ...cuts.map(([head, tail]) => head + tail.slice(1, 2) + tail.slice(0, 1) + tail.slice(2)),
    ...cuts.map(([head, tail]) => head + tail.slice(1)),
    ...cuts.flatMap(([head, tail]) => LETTERS.map((letter) => head + letter + tail)),
    ...cuts.flatMap(([head, tail]) => LETTERS.map((letter) => head + letter + tail.slice(1))),
  ];
}

function meantBy(word: string): string[] {
  if (word.length < SHORTEST || termFor(word)) return [];
  // People seldom slip on the first letter.
  return oneSlipFrom(word)
    .filter((other) => other[0] === word[0] && (termFor(other)?.type ?? 'joint') !== 'joint')
    .slice(0, 1);
}

/** A question to put after some phrases that could not be used, or nothing if none is near a known word. */
export function spellingHint(phrases: readonly string[]): string {
  const meant = phrases.flatMap((phrase) => phrase.toLowerCase().match(/\b[a-z]{1,30}\b/g) ?? []).flatMap(meantBy);
  return meant.length ? ` (did you mean ${quoted([...new Set(meant)])}?)` : '';
}
