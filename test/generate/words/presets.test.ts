import { expect, test } from 'vitest';
import { ANIMAL_KINDS } from '../../../src/generate/animal/kinds.js';
import { PEOPLE } from '../../../src/generate/words/body-words.js';
import { describe } from '../../../src/generate/words/describe.js';
import { synonymsOf } from '../../../src/generate/words/lexicon.js';
import { parsePreset } from '../../../src/generate/words/parse.js';
import { ROLES } from '../../../src/generate/words/roles.js';
import { sketchOf } from '../../../src/generate/words/sketch.js';
import { FOLK, FOLK_BY_HIDE, SPECIES } from '../../../src/generate/words/species.js';

/** More than any list of choices is long. */
const TURNS = [0, 1, 2, 3, 4, 5];

test('every choice of every preset is read with no word left over', () => {
  const leftOver = [ROLES, SPECIES, PEOPLE, FOLK, FOLK_BY_HIDE].flatMap(Object.entries).flatMap(([key, preset]) =>
    TURNS.flatMap((turn) => {
      const { unused, who, outfit } = sketchOf(parsePreset(preset, turn));
      // A preset's own `who` and `outfit` are never looked at, so they too would be lost.
      const lost = [...unused.map(({ words }) => words), ...who.map(({ name }) => name), ...Object.values(outfit)];
      return lost.map((words) => `${synonymsOf(key)[0]}: ${words}`);
    }),
  );
  expect([...new Set(leftOver)]).toEqual([]);
});

test('every word for a role or a species names it, and no other', () => {
  for (const key of Object.keys({ ...ROLES, ...SPECIES })) {
    const words = synonymsOf(key);
    for (const word of words) {
      const { description, unused } = describe(`a ${word}`);
      expect([word, description.who.name, unused]).toEqual([word, words[0], []]);
    }
  }
});

test('every animal can be named, and can take a role', () => {
  for (const kind of ANIMAL_KINDS) {
    expect(describe(`a ${kind}`).description.who.animal).toBe(kind);
    const { who, top, hair } = describe(`a ${kind} pirate`).description;
    expect([kind, who.animal, top.length > 0, hair.beard]).toEqual([kind, undefined, true, 'none']);
  }
});
