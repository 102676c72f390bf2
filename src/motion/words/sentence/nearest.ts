// The known moves that some words look most like.
import { range } from '../../../math/scalar.js';
import { ENTRIES } from '../vocabulary/index.js';
import { stemsIn } from './stems.js';
import { waysToSay } from './terms.js';

const LISTED = 5;
/** What a likeness to one of the words is worth, against one to them all. */
const ONE_WORD = 0.7;

function pairsOf(stems: readonly string[]): Set<string> {
  return new Set(stems.flatMap((stem) => range(stem.length + 1).map((at) => ` ${stem} `.slice(at, at + 2))));
}

/** Dice's coefficient over pairs of letters, from 0 to 1. */
function likeness(one: Set<string>, other: Set<string>): number {
  return (2 * [...one].filter((pair) => other.has(pair)).length) / (one.size + other.size || 1);
}

/** By the likest of a move's phrases to all the words, or to any one of them. `others` are further names. */
export function nearestMoves(stems: readonly string[], others: readonly string[] = []): string[] {
  const asked = [stems, ...stems.map((stem) => [stem])].map(pairsOf);
  const known = [...ENTRIES.map(waysToSay), ...others.map((name) => [name])];
  const scored = known.map((phrases) => ({
    name: phrases[0],
    score: Math.max(
      ...phrases.flatMap((words) =>
        asked.map((each, at) => (at ? ONE_WORD : 1) * likeness(each, pairsOf(stemsIn(words)))),
      ),
    ),
  }));
  return [...new Set(scored.sort((one, other) => other.score - one.score).map(({ name }) => name))].slice(0, LISTED);
}
