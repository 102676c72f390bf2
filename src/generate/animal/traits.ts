// What a description makes of any animal's proportions and colours.
import { seededRandom } from '../../math/random.js';
import type { Description } from '../description/shape.js';
import { colorOf, darker, lighter, lightnessOf, mix } from '../sculpt/look.js';

/** A colour, or one of the coat's: `under` is that of a belly, and `dark` is nearly black. */
export type Tone = number | 'main' | 'second' | 'under' | 'pale' | 'shade' | 'hair' | 'dark';

/** The numbers are factors on a kind's usual sizes. */
export interface Traits {
  head: number;
  eyes: number;
  muzzle: number;
  /** Of horns, tusks and manes, which the young have little of. */
  grown: number;
  /** Whether it has what only grown males do: a lion's mane, or antlers. */
  isCrowned: boolean;
  length: number;
  girth: number;
  belly: number;
  chest: number;
  legs: number;
  limbs: number;
  hide: Description['skin']['hide'];
  markings: Description['skin']['markings'];
  eyeColor: number;
  color(tone: Tone): number;
  /** A factor within `spread` of 1, drawn from the seed. */
  vary(spread: number): number;
}

/** From 0 for a grown animal to 1 for a cub. */
const YOUTH = { child: 1, teen: 0.4, adult: 0, elder: 0 };
/** The share by which an old coat has faded. */
const GREYING = 0.22;
const GREY = 0xb9b7b2;
const RUSSET = 0x8c3c1c;

function paletteOf({ skin, age }: Description): Record<Exclude<Tone, number>, number> {
  const main = mix(colorOf(skin.color), GREY, age === 'elder' ? GREYING : 0);
  const pale = lighter(main, 0.8);
  const dark = mix(darker(main, 0.75), 0x241c1e, 0.8);
  const isMarked = skin.markings !== 'plain' && skin.markings !== 'belly';
  const second = skin.second ? colorOf(skin.second) : isMarked ? dark : pale;
  // Dark markings go with a pale belly, as a tiger's do, and light ones with a belly of their own colour.
  const unmarked = lightnessOf(second) < lightnessOf(main) ? pale : second;
  const under = isMarked ? unmarked : skin.markings === 'belly' ? second : main;
  return { main, second, under, pale, dark, shade: darker(main, 0.33), hair: mix(darker(main, 0.55), RUSSET, 0.35) };
}

export function traitsOf(description: Description): Traits {
  const { seed, who, age, build, skin, face } = description;
  const [random, palette] = [seededRandom(seed), paletteOf(description)];
  const vary = (spread: number): number => 1 + spread * (2 * random() - 1);
  const [youth, cartoon, fat, muscle] = [YOUTH[age], build.cartoon - 0.5, build.fat - 0.3, build.muscle - 0.3];
  // A cub and a chibi are exaggerated in the same ways, so a chibi cub is less than both together.
  const cute = cartoon + youth * (0.6 - 0.5 * Math.max(0, cartoon));
  return {
    head: (1 + 0.55 * cute) * vary(0.04),
    eyes: (1 + 0.4 * cute) * vary(0.05),
    muzzle: (1 - 0.35 * cute) * vary(0.08),
    grown: (1 - 0.4 * youth + (age === 'elder' ? 0.15 : 0)) * vary(0.08),
    isCrowned: age !== 'child' && who.gender !== 'feminine',
    length: (1 - 0.2 * cute) * vary(0.04),
    girth: (1 + 0.28 * fat + 0.08 * muscle) * vary(0.03),
    belly: 1 + 0.25 * fat,
    chest: 1 + 0.18 * muscle,
    legs: (1 + 0.55 * (build.legs - 0.5)) * (1 - 0.3 * cute) * vary(0.05),
    limbs: 1 + 0.35 * muscle + 0.18 * fat + 0.2 * cute,
    hide: skin.hide,
    markings: skin.markings,
    eyeColor: colorOf(face.eyeColor),
    color: (tone) => (typeof tone === 'number' ? tone : palette[tone]),
    vary,
  };
}
