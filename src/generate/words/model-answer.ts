// What a language model is asked, and how its answer becomes a description. Whoever calls it is elsewhere.
import * as z from 'zod/mini';
import { asChoice, readFields } from '../../formats/fields.js';
import { minBy } from '../../math/scalar.js';
import { InputError, messageOf } from '../../model/errors.js';
import { quoted } from '../../model/words.js';
import { ANIMAL_KINDS } from '../animal/kinds.js';
import { tidied } from '../description/check.js';
import * as choices from '../description/choices.js';
import { COLORS, colorDistance } from '../description/colors.js';
import { colorIn } from '../description/file.js';
import type { Description, Worn } from '../description/shape.js';
import { wearable } from '../description/wearable.js';
import { animalHeight, type Fields } from './animal.js';
import { type Described, type DescribeOptions, readWords } from './describe.js';

export interface Question {
  messages: { role: 'system' | 'user'; content: string }[];
  /** The JSON Schema that the answer must meet. */
  schema: object;
  seed: number;
}

/** Gives the text of a language model's answer. */
export type Ask = (question: Question) => Promise<string>;

// Every field is required and every value is from a list, since that is what all servers can hold a model to.
const NONE = 'none';
const COLOR_NAMES = [
  ...new Map(
    Object.entries(COLORS)
      .reverse()
      .map(([name, hex]) => [hex, name]),
  ).values(),
].reverse();
const color = z.enum(COLOR_NAMES);
const orNone = <Choice extends string>(
  list: readonly Choice[],
): z.ZodMiniEnum<{ [Word in Choice | typeof NONE]: Word }> => z.enum([NONE, ...list]);
const TOP_GRADE = 10;
const grade = z.int().check(z.gte(0), z.lte(TOP_GRADE));
const most = <Item extends z.ZodMiniType>(count: number, item: Item): z.ZodMiniArray<Item> =>
  z.array(item).check(z.maxLength(count));
const text = z.string().check(z.maxLength(60));
const LOOK = {
  color,
  material: z.enum(['usual', ...choices.MATERIALS]),
  pattern: z.enum(choices.PATTERNS),
  trim: orNone(COLOR_NAMES),
};

const ANSWER_SHAPE = z.object({
  who: z.object({ name: text, gender: z.enum(choices.GENDERS), animal: orNone(ANIMAL_KINDS) }),
  build: z.object({ fat: grade, muscle: grade, cartoon: grade, legs: grade }),
  skin: z.object({
    color,
    second: orNone(COLOR_NAMES),
    hide: z.enum(choices.HIDES),
    markings: z.enum(choices.MARKINGS),
  }),
  hair: z.object({
    style: z.enum(choices.HAIR_STYLES),
    color,
    beard: z.enum(choices.BEARDS),
    moustache: z.enum(choices.MOUSTACHES),
  }),
  face: z.object({
    head: z.enum(choices.HEADS),
    eyes: z.enum(choices.EYES),
    eyeColor: color,
    brows: z.enum(choices.BROWS),
    nose: z.enum(choices.NOSES),
    ears: z.enum(choices.EARS),
    mood: z.enum(choices.MOODS),
    marks: most(3, z.enum(choices.MARKS)),
  }),
  top: most(3, z.object({ kind: z.enum(choices.TOPS), ...LOOK, sleeves: z.enum(['usual', ...choices.SLEEVES]) })),
  bottom: z.object({ kind: orNone(choices.BOTTOMS), ...LOOK }),
  shoes: z.object({ kind: orNone(choices.SHOES), ...LOOK }),
  extras: most(10, z.object({ kind: z.enum(choices.EXTRAS), ...LOOK })),
  unused: most(8, text),
});

type Answer = z.infer<typeof ANSWER_SHAPE>;
type AnsweredLook = Omit<Answer['shoes'], 'kind'>;

const CHOICES: Record<string, readonly string[]> = {
  'who.gender': choices.GENDERS,
  'who.animal': [NONE, ...ANIMAL_KINDS],
  'skin.hide': choices.HIDES,
  'skin.markings': choices.MARKINGS,
  'hair.style': choices.HAIR_STYLES,
  'hair.beard': choices.BEARDS,
  'hair.moustache': choices.MOUSTACHES,
  'face.head': choices.HEADS,
  'face.eyes': choices.EYES,
  'face.brows': choices.BROWS,
  'face.nose': choices.NOSES,
  'face.ears': choices.EARS,
  'face.mood': choices.MOODS,
  'face.marks': choices.MARKS,
  'top.kind': choices.TOPS,
  'top.sleeves': ['usual', ...choices.SLEEVES],
  'bottom.kind': [NONE, ...choices.BOTTOMS],
  'shoes.kind': [NONE, ...choices.SHOES],
  'extras.kind': choices.EXTRAS,
  material: ['usual', ...choices.MATERIALS],
  pattern: choices.PATTERNS,
  'any colour': COLOR_NAMES,
};

/** A server holds a model to the schema without showing it, so the choices are spelt out too. */
const INSTRUCTIONS = [
  'You design game characters. You get a request and a draft in JSON. Answer with the draft, changed so that anyone',
  'would recognise the requested character at a glance, in colours that go together. Keep what already fits.',
  `The build's numbers run from 0 to ${TOP_GRADE}: fat and muscle are usually 3, cartoon and legs 5.`,
  'who.animal is "none" unless it is a real beast, which wears nothing. There is room for one hat.',
  'In "unused", copy any words of the request that no field can show, such as a pose or a place.',
  ...Object.entries(CHOICES).map(([field, list]) => `${field}: ${list.join(', ')}`),
].join('\n');

/** The name that comes nearest to a colour in one of a description's fields. */
export function colorName(hex: string, path = '', hide?: string): string {
  return minBy(COLOR_NAMES, (name) => colorDistance(colorIn(path, name, hide) ?? hex, hex)) ?? hex;
}

function draftOf({ who, build, skin, hair, face, top, bottom, shoes, extras }: Description): Answer {
  const lookOf = (worn: Worn | null): AnsweredLook => ({
    color: worn ? colorName(worn.color) : 'black',
    material: worn?.material ?? 'usual',
    pattern: worn?.pattern ?? 'plain',
    trim: worn?.trim ? colorName(worn.trim) : NONE,
  });
  const [fat, muscle, cartoon, legs] = [build.fat, build.muscle, build.cartoon, build.legs].map((share) =>
    Math.round(TOP_GRADE * share),
  );
  const onSkin = (hex: string): string => colorName(hex, 'skin.color', skin.hide);
  return {
    who: { ...who, animal: who.animal ?? NONE },
    build: { fat, muscle, cartoon, legs },
    skin: {
      color: onSkin(skin.color),
      second: skin.second ? onSkin(skin.second) : NONE,
      hide: skin.hide,
      markings: skin.markings,
    },
    hair: { ...hair, color: colorName(hair.color, 'hair.color') },
    face: { ...face, eyeColor: colorName(face.eyeColor) },
    top: top.map((item) => ({ kind: item.kind, ...lookOf(item), sleeves: item.sleeves ?? 'usual' })),
    bottom: { kind: bottom?.kind ?? NONE, ...lookOf(bottom) },
    shoes: { kind: shoes?.kind ?? NONE, ...lookOf(shoes) },
    extras: extras.map((item) => ({ kind: item.kind, ...lookOf(item) })),
    unused: [],
  };
}

function readAnswer(answer: string): Answer {
  // A server that does not enforce the schema lets a model think aloud, or fence its JSON.
  const json = /\{.*\}/s.exec(answer.replace(/^.*<\/think>/s, ''))?.[0] ?? '';
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch {
    throw new InputError(
      `the model's answer is not JSON: ${JSON.stringify(answer.slice(0, 80))}; try a server with structured output, or a larger model`,
    );
  }
  try {
    return readFields(ANSWER_SHAPE, value, (word, path) => {
      if (path === 'who.name' || path === 'unused') return word;
      const isColor = /(color|trim|second)$/i.test(path);
      const hex = isColor && !COLOR_NAMES.includes(word) ? colorIn('', word, undefined) : undefined;
      return hex ? colorName(hex) : isColor ? word : asChoice(word);
    });
  } catch (error) {
    throw new InputError(`the model's answer does not fit the fields; try a larger model:\n  ${messageOf(error)}`);
  }
}

function fieldsOf(
  { who, build, skin, hair, face, top, bottom, shoes, extras }: Answer,
  draft: Description,
): Omit<Fields, 'age' | 'height'> {
  const drafted: Record<string, string | undefined> = {
    'skin.color': draft.skin.color,
    'skin.second': draft.skin.second,
    'hair.color': draft.hair.color,
  };
  // Names are coarser than skin and hair tones, so one that the model kept means the draft's own tone.
  const hexOf = (name: string, path = ''): string => {
    const own = drafted[path];
    return own && colorName(own, path, draft.skin.hide) === name ? own : (colorIn(path, name, skin.hide) ?? name);
  };
  const wornOf = ({ color, material, pattern, trim }: AnsweredLook): Worn => ({
    color: hexOf(color),
    trim: trim === NONE ? undefined : hexOf(trim),
    material: material === 'usual' ? undefined : material,
    pattern: pattern === 'plain' ? undefined : pattern,
  });
  const [fat, muscle, cartoon, legs] = [build.fat, build.muscle, build.cartoon, build.legs].map(
    (value) => value / TOP_GRADE,
  );
  return {
    who: { ...who, animal: who.animal === NONE ? undefined : who.animal },
    build: { fat, muscle, cartoon, legs },
    skin: {
      ...skin,
      color: hexOf(skin.color, 'skin.color'),
      second: skin.second === NONE ? undefined : hexOf(skin.second, 'skin.second'),
    },
    hair: { ...hair, color: hexOf(hair.color, 'hair.color') },
    face: { ...face, eyeColor: hexOf(face.eyeColor), marks: [...new Set(face.marks)] },
    top: top.map((item) => ({
      kind: item.kind,
      ...wornOf(item),
      sleeves: item.sleeves === 'usual' ? undefined : item.sleeves,
    })),
    bottom: bottom.kind === NONE ? null : { kind: bottom.kind, ...wornOf(bottom) },
    shoes: shoes.kind === NONE ? null : { kind: shoes.kind, ...wornOf(shoes) },
    extras: extras.map((item) => ({ kind: item.kind, ...wornOf(item) })),
  };
}

/**
 * Has a language model fill the fields, starting from what the vocabulary makes of the words. The age and the height
 * are never the model's: asked for them, small models make a boy scout a grown man.
 */
export async function describeWithModel(
  prompt: string,
  ask: Ask,
  options: DescribeOptions = {},
): Promise<Described & { warnings: string[] }> {
  const { description: draft, unused: unread, isHeightStated, traits } = readWords(prompt, options);
  const lacking = unread.length ? [`Change its name, clothes and looks so that it also shows ${quoted(unread)}.`] : [];
  const content = [`Draft: ${JSON.stringify(draftOf(draft))}`, `Request: ${draft.prompt}`, ...lacking].join('\n');
  const { $schema: _, ...schema } = z.toJSONSchema(ANSWER_SHAPE);
  const messages: Question['messages'] = [
    { role: 'system', content: INSTRUCTIONS },
    { role: 'user', content },
  ];
  const answer = readAnswer(await ask({ messages, schema, seed: draft.seed }));
  const fields = fieldsOf(answer, draft);
  const { animal } = fields.who;
  const ownHeight = animal ? animalHeight(animal, draft.age, traits.size) : choices.HEIGHTS[draft.age];
  const height = isHeightStated || animal === draft.who.animal ? draft.height : ownHeight;
  const { description, refused } = wearable(tidied({ ...draft, ...fields, height }));
  const isInPrompt = (words: string): boolean =>
    words.trim() !== '' && prompt.toLowerCase().includes(words.toLowerCase());
  // A model that hands the draft back has used none of the words that the draft lacks, whatever it claims.
  const isUnchanged =
    JSON.stringify({ ...draftOf(description), who: animal }) ===
    JSON.stringify({ ...draftOf(draft), who: draft.who.animal });
  const unused = [...new Set([...(isUnchanged ? unread : []), ...answer.unused.filter(isInPrompt)])];
  const claimed = unread.filter((words) => !unused.includes(words));
  return {
    description,
    unused,
    warnings: [
      ...(claimed.length ? [`only the model read ${quoted(claimed)}; see whether the description shows that`] : []),
      ...refused.map((why) => `part of the model's answer was left out: ${why}`),
    ],
  };
}
