// Every phrase of the vocabulary in one table.
import { ANIMAL_KINDS, ANIMALS, type AnimalLook } from '../animal/kinds.js';
import { BOTTOMS, EXTRAS, SHOES, TOPS } from '../description/choices.js';
import { COLORS, SHADES } from '../description/colors.js';
import { INTENSIFIERS, MARK_WORDS, PARTS, type Part, PEOPLE, TRAITS } from './body-words.js';
import { DETAILS, FINISHES, GARMENTS, OUTFITS } from './garments.js';
import { IDIOMS, JOINTS, type Joint, PARTICIPLES } from './grammar.js';
import { ROLES } from './roles.js';
import { SPECIES } from './species.js';
import type { Garment, Look, Mark, Traits, Who } from './statement.js';

export type Term =
  | { type: 'joint'; joint: Joint }
  | { type: 'color'; name: string }
  | { type: 'finish'; look: Look }
  | { type: 'intensifier'; factor: number }
  | { type: 'traits'; traits: Partial<Traits> }
  /** It means something only before a part of the body. */
  | { type: 'qualifier' }
  | { type: 'mark'; mark: Mark }
  | { type: 'idiom'; phrase: string }
  | { type: 'part'; part: Part }
  | { type: 'garment'; garment: Garment }
  | { type: 'detail'; look: Look }
  | { type: 'outfit' }
  /** `traits` are those that this word for it adds, as "sorceress" and "puppy" do. */
  | { type: 'who'; who: Who; traits?: Partial<Traits> }
  | { type: 'unknown' };

type Entry = [phrase: string, term: Term];

/** The phrases of a table's key, as the lexicon spells them. */
export function synonymsOf(key: string): string[] {
  return key.split(',').map((phrase) => phrase.trim().replace(/[\s-]+/g, ' '));
}

function entriesOf<Value>(table: Record<string, Value>, termOf: (value: Value, key: string) => Term): Entry[] {
  return Object.entries(table).flatMap(([key, value]) =>
    synonymsOf(key).map((phrase): Entry => [phrase, termOf(value, key)]),
  );
}

function genderOf(word: string): Partial<Traits> | undefined {
  if (/(ess|woman|girl|lady|heroine)$/.test(word)) return { gender: 'feminine' };
  return /(?<!hu|sha)(man|boy)$/.test(word) ? { gender: 'masculine' } : undefined;
}

function presetEntries(group: 'role' | 'species' | 'person', table: Record<string, string>): Entry[] {
  return Object.entries(table).flatMap(([key, preset]) => {
    const phrases = synonymsOf(key);
    const who = { group, name: phrases[0], preset };
    return phrases.map(
      (phrase): Entry => [phrase, { type: 'who', who, traits: group === 'person' ? undefined : genderOf(phrase) }],
    );
  });
}

function animalEntries(): Entry[] {
  return ANIMAL_KINDS.flatMap((name) => {
    const { words, young = [] }: AnimalLook = ANIMALS[name];
    const who = { group: 'animal', name } as const;
    return [name, ...words, ...young].map(
      (word): Entry => [
        synonymsOf(word)[0],
        { type: 'who', who, traits: young.includes(word) ? { age: 'child' } : undefined },
      ],
    );
  });
}

/** Of two meanings of a phrase, the later holds. */
function allEntries(): Entry[] {
  const qualifiers = Object.values(PARTS).flatMap((part) =>
    entriesOf(part.qualifiers ?? {}, () => ({ type: 'qualifier' })),
  );
  const kinds = [...TOPS, ...BOTTOMS, ...SHOES, ...EXTRAS];
  return [
    ...qualifiers,
    ...entriesOf(SHADES, () => ({ type: 'qualifier' })),
    ...kinds.map((kind): Entry => [synonymsOf(kind)[0], { type: 'garment', garment: { kind } }]),
    ...entriesOf(JOINTS, (joint) => ({ type: 'joint', joint })),
    ...entriesOf(COLORS, (_, name) => ({ type: 'color', name })),
    ...entriesOf(INTENSIFIERS, (factor) => ({ type: 'intensifier', factor })),
    ...entriesOf(TRAITS, (traits) => ({ type: 'traits', traits })),
    ...entriesOf(FINISHES, (look) => ({ type: 'finish', look })),
    ...entriesOf(MARK_WORDS, (mark) => ({ type: 'mark', mark })),
    ...entriesOf({ ...IDIOMS, ...PARTICIPLES }, (phrase) => ({ type: 'idiom', phrase })),
    ...entriesOf(PARTS, (part) => ({ type: 'part', part })),
    ...entriesOf(GARMENTS, (kind) => ({ type: 'garment', garment: typeof kind === 'string' ? { kind } : kind })),
    ...entriesOf(DETAILS, (look) => ({ type: 'detail', look })),
    ...synonymsOf(OUTFITS).map((phrase): Entry => [phrase, { type: 'outfit' }]),
    ...animalEntries(),
    ...presetEntries('person', PEOPLE),
    ...presetEntries('species', SPECIES),
    ...presetEntries('role', ROLES),
  ];
}

const LEXICON = new Map(allEntries());
export const LONGEST_PHRASE = Math.max(...[...LEXICON.keys()].map((phrase) => phrase.split(' ').length));

/** A phrase in the other number: "wolves" gives "wolf", and "boot" gives "boots". */
function otherNumbers(phrase: string): string[] {
  if (!phrase.endsWith('s')) return [`${phrase}s`, phrase.replace(/men$/, 'man')];
  return [phrase.slice(0, -1), phrase.replace(/es$/, ''), phrase.replace(/ies$/, 'y'), phrase.replace(/ves$/, 'f')];
}

const NOUNS: Term['type'][] = ['who', 'garment', 'part', 'mark', 'detail', 'outfit'];
/** Their plurals are other things altogether. */
const NO_PLURAL = ['glass', 'shade', 'short', 'tight', 'flat', 'pant', 'trunk', 'overall', 'lock', 'spec', 'scrub'];

/** The meaning of lower-case words parted by single spaces. A noun is found in either number. */
export function termFor(phrase: string): Term | undefined {
  if (LEXICON.has(phrase) || NO_PLURAL.includes(phrase)) return LEXICON.get(phrase);
  return otherNumbers(phrase)
    .map((other) => LEXICON.get(other))
    .find((term) => term && NOUNS.includes(term.type));
}
