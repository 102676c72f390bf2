// Reads a sentence into the moves that it asks for, in the order in which they happen.
import type { Side } from '../../../model/body.js';
import { InputError } from '../../../model/errors.js';
import { type Clause, clausesOf, type Link } from './clauses.js';
import { Library, type Named } from './library.js';
import { type BeatsMeaning, type ClipMeaning, isGait, meaningOf } from './meaning.js';
import { type Modifiers, modifiersOf } from './modifiers.js';
import { nearestMoves } from './nearest.js';
import { isOfType, type Token, textOf, tokensOf } from './tokens.js';

/** One clause. With neither `known` nor `item`, it is not understood, and `problem` says so. */
export interface Request<Item> {
  words: string;
  link: Link;
  speed: number;
  count?: number;
  seconds?: number;
  /** What the vocabulary makes of it, and the words that it could not use. */
  known?: { name: string; meaning: BeatsMeaning | ClipMeaning; unused: string[] };
  /** What the library has for it, and the words that a recording cannot follow. */
  found?: { item: Item; unused: string[] };
  problem?: string;
  /** The words without those that time them. */
  bare: string;
}

const MOST_LETTERS = 2000;
const isTiming = isOfType('speed', 'count', 'seconds', 'number', 'unit', 'half', 'again', 'together');

/** Words that stood side by side are listed as one phrase. */
function phrasesOf(text: string, tokens: readonly Token[]): string[] {
  const runs: Token[][] = [];
  for (const token of [...new Set(tokens)].sort((one, other) => one.words[0].at - other.words[0].at)) {
    const before = runs.at(-1)?.at(-1)?.words.at(-1);
    if (before && /^[ -]*$/.test(text.slice(before.end, token.words[0].at))) runs.at(-1)?.push(token);
    else runs.push([token]);
  }
  return runs.map((run) => textOf(text, run));
}

function notUnderstood(words: string, tokens: readonly Token[], others: readonly string[], why?: string): string {
  const telling = tokens.filter(isOfType('move', 'unknown', 'part', 'direction'));
  const stems = (telling.length ? telling : tokens).flatMap((token) => token.words.map(({ stem }) => stem));
  return `"${words}" is not understood${why ? `: ${why}` : ''}. The nearest moves are ${nearestMoves(stems, others).join(', ')}. --list shows them all, and --library or --llm adds others`;
}

function knownOf(
  text: string,
  tokens: readonly Token[],
  said: Modifiers,
  isAlone: boolean,
  otherThan?: Side,
): Request<never>['known'] | { mismatch: string } {
  const [entry] = tokens.flatMap(({ term }) => (term.type === 'move' ? [term.entry] : []));
  if (!entry) return undefined;
  const meaning = meaningOf(entry, said, otherThan);
  if ('mismatch' in meaning) return meaning;
  // Only a gait that is all of the sentence is left in place.
  const travels =
    'clip' in meaning && isGait(meaning.clip) && !(isAlone && (meaning.count ?? meaning.metres) === undefined);
  const unused = [...said.unused, ...meaning.unused, ...(said.inPlace && travels ? [said.inPlace] : [])];
  return { name: entry.name, meaning, unused: phrasesOf(text, unused) };
}

/** A clause's tokens, after the move of the one that it repeats. A plain "again" takes all of that one's. */
function tokensFor({ tokens, repeats }: Clause): Token[] {
  if (!repeats) return tokens;
  const goesAnotherWay = tokens.some(isOfType('side', 'direction', 'both', 'other'));
  const kept = goesAnotherWay
    ? isOfType('move', 'unknown')
    : isOfType('move', 'unknown', 'side', 'direction', 'both', 'part');
  return [...repeats.tokens.filter(kept), ...tokens];
}

/** The library's clip is taken where its name is just what is asked, or where the vocabulary falls short. */
function foundIn<Item extends Named>(
  library: Library<Item>,
  text: string,
  tokens: readonly Token[],
  said: Modifiers,
  known: Request<Item>['known'],
): Request<Item>['found'] {
  const hit = library.find(tokens);
  const { amount, metres, degrees, both, other, inPlace, isSteps } = said;
  const unused = [amount?.token, metres?.token, degrees?.token, both, other, inPlace].filter(
    (token) => token !== undefined,
  );
  const isKnown = known?.unused.length === 0 && (isSteps || tokens.filter(isOfType('move')).length === 1);
  if (!hit || (isKnown && !(hit.isExact && unused.length === 0 && !isSteps))) return undefined;
  return { item: hit.item, unused: phrasesOf(text, unused) };
}

function withoutTiming(text: string, tokens: readonly Token[]): string {
  const words = tokens.filter((token) => !isTiming(token)).flatMap((token) => token.words);
  return words
    .sort((one, other) => one.at - other.at)
    .map(({ at, end }) => text.slice(at, end))
    .join(' ')
    .replace(/ for$/i, '');
}

/** `items` are the user's library. */
export function readSentence<Item extends Named>(text: string, items: readonly Item[] = []): Request<Item>[] {
  if (!text.trim()) throw new InputError('the words are empty; say what to do, as in "bow, then wave"');
  if (text.length > MOST_LETTERS)
    throw new InputError(`the words are ${text.length} letters long; keep them within ${MOST_LETTERS}`);
  const library = new Library(items);
  const all = tokensOf(text, library.phrases);
  const clauses = clausesOf(text, all, (tokens) => !!library.find(tokens));
  if (!clauses.length) throw new InputError(notUnderstood(text.trim(), all, library.names));
  const isAlone = clauses.slice(1).every(({ link }) => link === 'while');
  let lastSide: Side | undefined;
  return clauses.map((clause): Request<Item> => {
    const tokens = tokensFor(clause);
    const [words, said] = [textOf(text, clause.tokens), modifiersOf(text, tokens)];
    const read = knownOf(text, tokens, said, isAlone, lastSide);
    const known = read && 'meaning' in read ? read : undefined;
    const side = known?.meaning.side;
    if (side && side !== 'both') lastSide = side;
    const found = foundIn(library, text, tokens, said, known);
    return {
      words,
      link: clause.link,
      speed: said.speed,
      count: said.count,
      seconds: said.seconds,
      known,
      found,
      problem:
        known || found
          ? undefined
          : notUnderstood(words, tokens, library.names, read && 'mismatch' in read ? read.mismatch : undefined),
      bare: withoutTiming(text, tokens),
    };
  });
}
