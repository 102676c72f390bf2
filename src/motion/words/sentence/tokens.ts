// Cuts a sentence into the longest phrases that are known.
import { minBy } from '../../../math/scalar.js';
import { type Word, wordsIn } from './stems.js';
import { PHRASES, type Phrase, type Term } from './terms.js';

export interface Token {
  term: Term;
  words: Word[];
}

/** These may stand inside the name of a move, as in "raise your left hand" or "throw two quick jabs". */
const INSIDE_MOVE: readonly Term['type'][] = ['article', 'side', 'both', 'other', 'number', 'speed', 'amount', 'very'];

function termOf({ stem }: Word): Term {
  if (/^-?[\d.]*\d$/.test(stem)) return { type: 'number', value: Number(stem) };
  return PHRASES.find(({ stems }) => stems.length === 1 && stems[0] === stem)?.term ?? { type: 'unknown' };
}

/** A phrase at the start of some words, and then the words that stood inside it. */
function matched({ stems, term }: Phrase, words: readonly Word[]): Token[] | undefined {
  const [own, inside]: [Word[], Token[]] = [[], []];
  for (const word of words) {
    if (word.stem === stems[own.length]) own.push(word);
    else {
      const between = termOf(word);
      const mayStand = term.type === 'move' ? INSIDE_MOVE.includes(between.type) : between.type === 'article';
      if (!own.length || !mayStand) return undefined;
      inside.push({ term: between, words: [word] });
    }
    if (own.length === stems.length) return [{ term, words: own }, ...inside];
  }
  return undefined;
}

/** Each of `names`, as stems, is kept whole, though it may hold numbers or "and". */
export function tokensOf(text: string, names: readonly string[][] = []): Token[] {
  const phrases = [...PHRASES, ...names.map((stems): Phrase => ({ stems, term: { type: 'unknown' } }))];
  const tokens: Token[] = [];
  for (let words = wordsIn(text); words.length; ) {
    const rest = words;
    const found = phrases.filter(({ stems }) => stems[0] === rest[0].stem).map((phrase) => matched(phrase, rest));
    const longest = minBy(found, (each) => -(each?.[0].words.length ?? 0));
    const taken = longest && longest[0].words.length > 1 ? longest : [{ term: termOf(rest[0]), words: [rest[0]] }];
    tokens.push(...taken);
    words = rest.slice(taken.flatMap((token) => token.words).length);
  }
  return tokens;
}

/** The text from the first of some tokens to the last. */
export function textOf(text: string, tokens: readonly Token[]): string {
  const words = tokens.flatMap((token) => token.words);
  return text.slice(Math.min(...words.map(({ at }) => at)), Math.max(...words.map(({ end }) => end)));
}

export function isOfType(...types: Term['type'][]): (token: Token) => boolean {
  return ({ term }) => types.includes(term.type);
}
