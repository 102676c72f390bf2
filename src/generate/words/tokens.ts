// Cuts a prompt into the longest phrases that the lexicon knows, and reads its heights and ages.
import { AGES } from '../description/choices.js';
import { isHex, SHADES } from '../description/colors.js';
import { AGE_STARTS } from './body-words.js';
import { PARTICIPLES } from './grammar.js';
import { LONGEST_PHRASE, type Term, termFor } from './lexicon.js';

export interface Token {
  term: Term;
  /** In lower case, without hyphens or a possessive ending. */
  phrase: string;
  /** Where it lies in the text. */
  at: number;
  end: number;
}

type Word = Omit<Token, 'term'> & { term?: Term };

const [FOOT, INCH] = [0.3048, 0.0254];
const NUMBER_WORDS = `one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/);
const TENS = ['twenty', 'thirty', 'forty', 'fifty', 'sixty', 'seventy', 'eighty', 'ninety'];
const SPELT = String.raw`(?:${TENS.join('|')})(?:[\s-](?:${NUMBER_WORDS.slice(0, 9).join('|')}))?|${NUMBER_WORDS.toReversed().join('|')}`;
const NUMBER = String.raw`(\d+(?:[.,]\d+)?|\.\d+|(?:${SPELT})\b)[\s-]*`;
const INCHES = String.raw`(?:inch(?:es)?\b|in\b(?![\s-]+(?!tall|high)\p{L})|["”″]|'')`;
const TALL = String.raw`(?:[\s-]*(?:tall|high|in height)\b)?`;

function numberOf(text = '0'): number {
  const spelt = (word: string): number =>
    TENS.includes(word) ? 10 * (TENS.indexOf(word) + 2) : NUMBER_WORDS.indexOf(word) + 1;
  if (/\d/.test(text)) return Number(text.replace(',', '.'));
  return text
    .toLowerCase()
    .split(/[\s-]/)
    .reduce((total, word) => total + spelt(word), 0);
}

const heightTerm = (metres: number): Term => ({ type: 'traits', traits: { height: Math.round(metres * 1000) / 1000 } });

function ageTerm(years: number): Term {
  return { type: 'traits', traits: { age: AGES.findLast((age) => years >= AGE_STARTS[age]) } };
}

const MEASURES = (
  [
    [String.raw`${NUMBER}(?:years?|yrs?)[\s-]*old\b`, ageTerm],
    [String.raw`aged?\s+${NUMBER}`, ageTerm],
    [String.raw`${NUMBER}(?:cm|centimet(?:er|re)s?)\b${TALL}`, (cm) => heightTerm(cm / 100)],
    [String.raw`${NUMBER}(?:m|met(?:er|re)s?)\s?(\d\d)\b(?:\s*cm\b)?${TALL}`, (m, cm) => heightTerm(m + cm / 100)],
    [String.raw`${NUMBER}(?:m|met(?:er|re)s?)\b${TALL}`, heightTerm],
    [
      String.raw`${NUMBER}(?:feet|foot|ft\.?|['’′])(?!\p{L})(?:[\s-]*(?:and\s+)?${NUMBER}${INCHES}?)?${TALL}`,
      (feet, inches) => heightTerm(feet * FOOT + inches * INCH),
    ],
    [`${NUMBER}${INCHES}${TALL}`, (inches) => heightTerm(inches * INCH)],
  ] satisfies [string, (first: number, second: number) => Term][]
).map(([pattern, termOf]) => ({ pattern: new RegExp(pattern, 'iuy'), termOf }));

function measureAt(text: string, at: number): Word | undefined {
  for (const { pattern, termOf } of MEASURES) {
    pattern.lastIndex = at;
    const found = pattern.exec(text);
    if (found)
      return {
        term: termOf(numberOf(found[1]), numberOf(found[2])),
        phrase: '',
        at,
        end: at + found[0].trimEnd().length,
      };
  }
  return undefined;
}

function signTerm(sign: string): Term | undefined {
  if (isHex(sign)) return { type: 'color', name: sign };
  if (/^[,&+/]$/.test(sign)) return { type: 'joint', joint: 'and' };
  return /^[.;:!?()\n]$/.test(sign) ? { type: 'joint', joint: 'stop' } : undefined;
}

function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  const pattern = /#?[\p{L}\p{M}\p{N}]+(?:['’]\p{L}+|\.\d+)?|\.\d+|[,&+/.;:!?()\n]|\p{Extended_Pictographic}/gu;
  for (let found = pattern.exec(text); found; found = pattern.exec(text)) {
    const phrase = found[0]
      .toLowerCase()
      .normalize('NFKD')
      .replace(/\p{M}|['’]s$/gu, '');
    const word = measureAt(text, found.index) ?? {
      term: signTerm(phrase),
      phrase,
      at: found.index,
      end: pattern.lastIndex,
    };
    words.push(word);
    pattern.lastIndex = word.end;
  }
  return words;
}

/** The longest known phrase that begins at the first of these words, or else that word alone. */
function phraseAt(words: Word[]): { token: Token; count: number } {
  for (let count = words.length; count > 0; count--) {
    const run = words.slice(0, count);
    const phrase = run.map((word) => word.phrase).join(' ');
    const term = run.some((word) => word.term) ? undefined : termFor(phrase);
    if (term) return { token: { term, phrase, at: run[0].at, end: run[count - 1].end }, count };
  }
  return { token: { ...words[0], term: words[0].term ?? { type: 'unknown' } }, count: 1 };
}

export function tokensOf(text: string): Token[] {
  const words = wordsOf(text);
  const tokens: Token[] = [];
  for (let at = 0; at < words.length; ) {
    const { token, count } = phraseAt(words.slice(at, at + LONGEST_PHRASE));
    at += count;
    const last = tokens.at(-1);
    if (last && token.term.type === 'color' && Object.hasOwn(SHADES, last.phrase)) {
      const name = `${last.phrase} ${token.term.name}`;
      tokens[tokens.length - 1] = { term: { type: 'color', name }, phrase: name, at: last.at, end: token.end };
    } else if (Object.hasOwn(PARTICIPLES, token.phrase) && text[token.at - 1] === '-')
      tokens.push({ ...token, term: termFor(PARTICIPLES[token.phrase]) ?? token.term });
    else tokens.push(token);
  }
  return tokens;
}
