import { InputError } from '../../model/errors.js';

/** sRGB colours, as in 0xff8800. */
export interface Palette {
  skin: number;
  hair: number;
  shirt: number;
  trousers: number;
  leather: number;
  /** Plume, scarf, cape and shield. */
  accent: number;
  steel: number;
  gold: number;
}

export const HANDS = ['five', 'four', 'three', 'mitten', 'none'] as const;
export const HEADWEAR = ['none', 'hair', 'helmet', 'wide-hat'] as const;
export const GARMENTS = ['none', 'skirt', 'robe', 'legless-robe'] as const;
export const PROPS = ['sword', 'staff', 'shield'] as const;
export const EXTRAS = [
  'belt',
  'boots',
  'gloves',
  'breastplate',
  'shoulder-pads',
  'scarf',
  'cape',
  'backpack',
  'tail',
  'ears',
  ...PROPS,
] as const;
export const DAMAGE = ['flipped-faces', 'holes', 'unwelded'] as const;

export type Extra = (typeof EXTRAS)[number];

export interface BodyOptions {
  /** Metres from the floor to the top of the skull. */
  height: number;
  /** From 2.5, a chibi, to 8, a hero. */
  headsTall: number;
  /** 0 is thin, 0.25 average and 1 very fat. */
  fat: number;
  /** Multiples of what is usual for a body this many heads tall. */
  legLength: number;
  armLength: number;
  shoulderWidth: number;
  hipWidth: number;
  /** Degrees below the horizontal: 0 is a T, 45 an A. The arms stop short of it where they come to rest on the body. */
  armAngle: number;
  /** Degrees from straight. */
  elbowBend: number;
  kneeBend: number;
  /** Degrees by which each leg leans outwards. At 0 the thighs touch. */
  stance: number;
  /** How many digits, counting the thumb. */
  hands: (typeof HANDS)[number];
  headwear: (typeof HEADWEAR)[number];
  /** A skirt ends at the knee and a robe at the floor. Under a legless robe, the leg joints are where legs would be. */
  garment: (typeof GARMENTS)[number];
  extras: readonly Extra[];
  damage: readonly (typeof DAMAGE)[number][];
  palette: Palette;
  /** Triangle edges shrink in proportion: 2 gives four times the triangles. Below 1, fingers may merge. */
  detail: number;
  /** Chooses where the damage falls. */
  seed: number;
}

/** A little knight in A-pose. */
export const DEFAULT_BODY: BodyOptions = {
  height: 1.5,
  headsTall: 4,
  fat: 0.3,
  legLength: 1,
  armLength: 1,
  shoulderWidth: 1.04,
  hipWidth: 1,
  armAngle: 42,
  elbowBend: 10,
  kneeBend: 4,
  stance: 5,
  hands: 'five',
  headwear: 'helmet',
  garment: 'none',
  extras: ['belt', 'boots', 'gloves', 'breastplate', 'shoulder-pads', 'scarf'],
  damage: [],
  palette: {
    skin: 0xf3c19d,
    hair: 0x5a3520,
    shirt: 0x2f62b8,
    trousers: 0x39405a,
    leather: 0x7c4a28,
    accent: 0xd4372f,
    steel: 0x9fabbc,
    gold: 0xf0bd45,
  },
  detail: 1,
  seed: 0,
};

const LIMITS = {
  height: [0.05, 50],
  headsTall: [2.5, 8],
  fat: [0, 1],
  legLength: [0.75, 1.2],
  armLength: [0.7, 1.3],
  shoulderWidth: [0.8, 1.3],
  hipWidth: [0.8, 1.3],
  armAngle: [-15, 90],
  elbowBend: [0, 60],
  kneeBend: [0, 40],
  stance: [0, 20],
  detail: [0.25, 6],
} as const;

const CHOICES = { hands: HANDS, headwear: HEADWEAR, garment: GARMENTS, extras: EXTRAS, damage: DAMAGE };

/** Fills in the defaults, and refuses values that would not make a body. */
export function completeBodyOptions(given: Partial<BodyOptions>): BodyOptions {
  const stated = Object.entries(given).filter(([, value]) => value !== undefined);
  const options: BodyOptions = { ...DEFAULT_BODY, ...Object.fromEntries(stated) };
  for (const [name, [least, most]] of Object.entries(LIMITS)) {
    const value = options[name as keyof typeof LIMITS];
    if (!(value >= least && value <= most))
      throw new InputError(`${name} must be from ${least} to ${most}, not ${value}`);
  }
  for (const [name, choices] of Object.entries<readonly string[]>(CHOICES)) {
    const wrong = [options[name as keyof typeof CHOICES]].flat().find((value) => !choices.includes(value));
    if (wrong !== undefined) throw new InputError(`${name} has no "${wrong}"; choose from ${choices.join(', ')}`);
  }
  return options;
}
