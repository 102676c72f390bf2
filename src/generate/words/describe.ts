// Turns a few words into a description, by the built-in vocabulary alone.
import { clamp } from '../../math/scalar.js';
import { InputError } from '../../model/errors.js';
import { quoted } from '../../model/words.js';
import { checkSeed, HEIGHT_RANGE, statedHeight, tidied } from '../description/check.js';
import { HEIGHTS } from '../description/choices.js';
import { DESCRIPTION_VERSION, type Description } from '../description/shape.js';
import { describeAnimal, type Fields, suitsAnimal } from './animal.js';
import { parse } from './parse.js';
import { describePerson, presetSketch } from './person.js';
import { sketchOf } from './sketch.js';
import { spellingHint } from './spelling.js';
import type { Statement, Traits } from './statement.js';

export interface DescribeOptions {
  /** Picks among the looks that fit the words; 0 by default. */
  seed?: number;
  /** Metres. It goes before a height in the words. */
  height?: number;
}

export interface Described {
  description: Description;
  /** The words that nothing could be made of, in the prompt's order. */
  unused: string[];
}

interface Reading extends Described {
  /** Whether any word was used. */
  isUnderstood: boolean;
  isHeightStated: boolean;
  /** Those that the words state. */
  traits: Partial<Traits>;
}

/** Words that stood side by side are listed as one phrase. */
function phrasesOf(unused: Statement[], prompt: string): string[] {
  const spans: [number, number][] = [];
  for (const { at, words } of unused.toSorted((one, other) => one.at - other.at)) {
    const last = spans.at(-1);
    if (last && /^[ -]*$/.test(prompt.slice(last[1], at))) last[1] = Math.max(last[1], at + words.length);
    else spans.push([at, at + words.length]);
  }
  return [...new Set(spans.map(([from, to]) => prompt.slice(from, to)))];
}

function fieldsOf(statements: Statement[], seed: number): { fields: Fields; unused: Statement[] } {
  const sketch = sketchOf(statements);
  const animal = sketch.who.find((who) => who.group === 'animal');
  const isPerson = sketch.traits.upright || sketch.who.some(({ group }) => group === 'role' || group === 'person');
  if (!animal || isPerson) return { fields: describePerson(sketch, seed), unused: sketch.unused };
  // A robot dog is a dog with a robot's skin, and a giant one has a giant's size.
  const skins = sketch.who
    .filter(({ group }) => group === 'species')
    .map((who) => presetSketch(who, seed).traits)
    .map(({ skin, hide, eyeColor, height = HEIGHTS.adult }) =>
      skin ? { skin, hide, eyeColor } : { size: height / HEIGHTS.adult },
    );
  return {
    fields: describeAnimal(animal.name, Object.assign({}, ...skins, sketch.traits), seed),
    unused: [...sketch.unused, ...statements.filter((statement) => !suitsAnimal(statement))],
  };
}

/** Like `describe`, but words that say nothing give an ordinary person. */
export function readWords(words: string, { seed = 0, height }: DescribeOptions): Reading {
  const prompt = words.trim();
  if (!prompt) throw new InputError('the prompt is empty; say who to make, as in "an old wizard with a long beard"');
  checkSeed(seed);
  const statements = parse(prompt);
  const { fields, unused } = fieldsOf(statements, seed);
  const { traits } = sketchOf(statements);
  const stated = height ?? traits.height;
  const metres =
    stated === undefined ? clamp(Math.round(fields.height * 100) / 100, ...HEIGHT_RANGE) : statedHeight(stated);
  return {
    description: tidied({ version: DESCRIPTION_VERSION, prompt, seed, ...fields, height: metres }),
    unused: phrasesOf(unused, prompt),
    isUnderstood: statements.some((statement) => !unused.includes(statement)),
    isHeightStated: stated !== undefined,
    traits,
  };
}

export function unusedWarnings(unused: readonly string[]): string[] {
  return unused.length ? [`these words could not be used: ${quoted(unused)}${spellingHint(unused)}`] : [];
}

/** The same prompt and seed give the same description. A prompt without one usable word is an `InputError`. */
export function describe(prompt: string, options: DescribeOptions = {}): Described {
  const { description, unused, isUnderstood } = readWords(prompt, options);
  if (!isUnderstood)
    throw new InputError(
      `no word of "${description.prompt}" is in the built-in vocabulary${spellingHint(unused)}; name a role, a species, an animal or clothes, as in "a pirate in a red coat", or let a language model read it with --llm`,
    );
  return { description, unused };
}
