// A character in fixed fields: what words are turned into, what a user edits, and all that the sculptor reads.
import * as z from 'zod/mini';
import { ANIMAL_KINDS } from '../animal/kinds.js';
import * as choices from './choices.js';

export const DESCRIPTION_VERSION = 1;

const color = z.string().check(z.regex(/^#[0-9a-f]{6}$/i));
const share = z.number().check(z.gte(0), z.lte(1));

const LOOK = {
  color,
  /** Of hems, bands, buttons and the pattern. One that suits `color` by default. */
  trim: z.optional(color),
  /** What such a thing is usually made of by default. */
  material: z.optional(z.enum(choices.MATERIALS)),
  pattern: z.optional(z.enum(choices.PATTERNS)),
};

export const DESCRIPTION_SHAPE = z.strictObject({
  version: z.literal(DESCRIPTION_VERSION),
  /** The words that it was written from. */
  prompt: z.optional(z.string()),
  /** Varies what no field states, such as the set of the features and the fall of the hair. */
  seed: z.int().check(z.gte(0)),
  who: z.strictObject({
    name: z.string(),
    gender: z.enum(choices.GENDERS),
    /** An animal on its own body plan. It has only an age, a height, a build, a skin and an eye colour. */
    animal: z.optional(z.enum(ANIMAL_KINDS)),
  }),
  age: z.enum(choices.AGES),
  /** Metres from the floor to the crown, without a hat. For an animal, to its highest point. */
  height: z.number().check(z.gte(0.02), z.lte(30)),
  build: z.strictObject({
    /** 0.3 is usual for both. */
    fat: share,
    muscle: share,
    /** 0 is realistic, 0.5 the usual stylised figure, and 1 a chibi. */
    cartoon: share,
    /** 0 is a dwarf's short legs and broad trunk, 0.5 usual, and 1 lanky. */
    legs: share,
  }),
  skin: z.strictObject({
    color,
    /** Of a belly, a muzzle and markings. */
    second: z.optional(color),
    hide: z.enum(choices.HIDES),
    markings: z.enum(choices.MARKINGS),
  }),
  hair: z.strictObject({
    style: z.enum(choices.HAIR_STYLES),
    color,
    beard: z.enum(choices.BEARDS),
    moustache: z.enum(choices.MOUSTACHES),
  }),
  face: z.strictObject({
    head: z.enum(choices.HEADS),
    eyes: z.enum(choices.EYES),
    eyeColor: color,
    brows: z.enum(choices.BROWS),
    nose: z.enum(choices.NOSES),
    ears: z.enum(choices.EARS),
    mood: z.enum(choices.MOODS),
    marks: z.array(z.enum(choices.MARKS)),
  }),
  /** They are put on in the order of `TOPS`. */
  top: z.array(z.strictObject({ kind: z.enum(choices.TOPS), ...LOOK, sleeves: z.optional(z.enum(choices.SLEEVES)) })),
  bottom: z.nullable(z.strictObject({ kind: z.enum(choices.BOTTOMS), ...LOOK })),
  shoes: z.nullable(z.strictObject({ kind: z.enum(choices.SHOES), ...LOOK })),
  extras: z.array(z.strictObject({ kind: z.enum(choices.EXTRAS), ...LOOK })),
});

export type Description = z.infer<typeof DESCRIPTION_SHAPE>;
export type Top = Description['top'][number];
export type Bottom = NonNullable<Description['bottom']>;
export type Shoes = NonNullable<Description['shoes']>;
export type Extra = Description['extras'][number];
/** What every worn thing has. */
export type Worn = Omit<Extra, 'kind'>;
