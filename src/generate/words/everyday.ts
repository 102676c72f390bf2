// What nobody stated: an ordinary face, hair and clothes, in colours that go together.
import { drawFor } from '../../math/random.js';
import { minBy } from '../../math/scalar.js';
import { BOTTOMS, HATS, SHOES, TOPS } from '../description/choices.js';
import { colorDistance, colorNamed, lightness } from '../description/colors.js';
import type { Kind } from '../description/wearable.js';
import { FULL_LENGTH } from '../description/wearable.js';
import type { Traits } from './statement.js';
import { BASE_TOPS, type Item, isAmong } from './wardrobe.js';

/** Picks one of some choices. Each topic has a draw of its own, so a word about one leaves the others as they were. */
export type Chooser = <Choice>(topic: string, choices: readonly Choice[]) => Choice;

export function chooserFor(seed: number, name: string): Chooser {
  return (topic, choices) => choices[Math.floor(drawFor(`${seed} ${name} ${topic}`) * choices.length)];
}

const SKINS = ['#f5d3b8', '#f0c19e', '#e6b088', '#d8a072', '#c08552', '#9c6440', '#7a4a30'];
/** Skin that is darker than this has dark hair and eyes. */
const FAIR_FROM = 0.66;
const DARK_HAIR = ['black', 'dark', 'brunette'];
const FAIR_HAIR = ['dark', 'brown', 'brown', 'chestnut', 'auburn', 'blond', 'ginger'];
const DARK_EYES = ['chocolate', 'brown'];
const FAIR_EYES = ['brown', 'hazel', 'steel blue', 'azure', 'green'];

const HAIR_STYLES: Record<Traits['gender'], Traits['hairStyle'][]> = {
  masculine: ['short', 'short', 'swept', 'swept', 'spiky', 'curly'],
  feminine: ['long', 'bob', 'ponytail', 'ponytail', 'braid', 'bun'],
  neutral: ['short', 'swept', 'bob', 'curly'],
};

type EverydayTrait =
  'skin' | 'hairColor' | 'eyeColor' | 'hairStyle' | 'head' | 'eyes' | 'brows' | 'nose' | 'mood' | 'fat' | 'muscle';

/** The looks of someone of whom the age, the gender and perhaps the skin are known. */
export function everydayTraits(
  age: Traits['age'],
  gender: Traits['gender'],
  stated: string | undefined,
  choose: Chooser,
): Pick<Traits, EverydayTrait> {
  const skin = stated ?? choose('skin', SKINS);
  const isFair = lightness(skin) >= FAIR_FROM;
  const [isYoung, isMan] = [age === 'child' || age === 'teen', gender === 'masculine'];
  const oldStyles: Traits['hairStyle'][] = isMan ? ['balding', 'short', 'swept'] : ['bun', 'bob', 'curly'];
  const noses: Traits['nose'][] = isMan ? ['straight', 'round', 'broad'] : ['button', 'straight'];
  return {
    skin,
    hairColor: choose('hair colour', age === 'elder' ? ['gray', 'white', 'silver'] : isFair ? FAIR_HAIR : DARK_HAIR),
    eyeColor: choose('eye colour', isFair ? FAIR_EYES : DARK_EYES),
    hairStyle: choose('hair', age === 'elder' ? oldStyles : HAIR_STYLES[gender]),
    head: choose<Traits['head']>('head', age === 'child' ? ['round'] : ['oval', 'round', isMan ? 'square' : 'pointed']),
    eyes: choose<Traits['eyes']>('eyes', isYoung ? ['round'] : ['round', 'almond']),
    brows: isMan && !isYoung ? (age === 'elder' ? 'bushy' : 'thick') : 'thin',
    nose: isYoung ? 'button' : choose('nose', noses),
    mood: choose<Traits['mood']>('mood', ['friendly', 'friendly', 'calm']),
    fat: choose('fat', [0.24, 0.3, 0.36]),
    muscle: isYoung || age === 'elder' ? 0.22 : choose('muscle', [0.26, 0.32, 0.38]),
  };
}

/** Adds a top, a bottom and shoes where nothing is worn and nothing was taken off. */
export function withEverydayClothes(
  items: Item[],
  removed: readonly Kind[],
  isFeminine: boolean,
  choose: Chooser,
): Item[] {
  const lacks = (kinds: readonly Kind[]): boolean => !items.some(({ kind }) => kinds.includes(kind));
  const pick = (topic: string, kinds: Kind[]): Item[] => {
    const left = kinds.filter((kind) => !removed.includes(kind));
    return left.length ? [{ kind: choose(topic, left) }] : [];
  };
  const isBare = (kinds: Kind[]): boolean => kinds.every((kind) => removed.includes(kind));
  const tops: Kind[] = lacks(TOPS) && lacks(['tie', 'bow-tie']) ? ['t-shirt', 'shirt', 'sweater', 'hoodie'] : ['shirt'];
  const bottoms: Kind[] = isFeminine ? ['trousers', 'skirt', 'leggings'] : ['trousers', 'trousers', 'shorts'];
  return [
    ...items,
    ...(lacks(BASE_TOPS) && !isBare(['shirt']) ? pick('top', tops) : []),
    ...(lacks([...BOTTOMS, ...FULL_LENGTH]) ? pick('bottom', lacks(TOPS) ? bottoms : ['trousers']) : []),
    ...(lacks(SHOES) ? pick('shoes', lacks(TOPS) ? ['sneakers', 'shoes', 'boots'] : ['shoes', 'boots']) : []),
  ];
}

interface Scheme {
  top: string;
  over: string;
  bottom: string;
  accent: string;
}

/** Each has a light or bright top over a darker, quieter bottom, or the reverse, and one accent. */
const SCHEMES: Scheme[] = [
  { top: 'teal', over: 'caramel', bottom: 'charcoal', accent: 'mustard' },
  { top: 'mustard', over: 'forest green', bottom: 'navy', accent: 'brick' },
  { top: 'brick', over: 'slate', bottom: 'beige', accent: 'teal' },
  { top: 'cream', over: 'burgundy', bottom: 'steel blue', accent: 'red' },
  { top: 'sky blue', over: 'navy', bottom: 'coffee', accent: 'coral' },
  { top: 'forest green', over: 'tan', bottom: 'khaki', accent: 'orange' },
  { top: 'plum', over: 'taupe', bottom: 'slate', accent: 'gold' },
  { top: 'coral', over: 'steel blue', bottom: 'navy', accent: 'teal' },
  { top: 'blue', over: 'brown', bottom: 'sand', accent: 'red' },
  { top: 'sage', over: 'rust', bottom: 'umber', accent: 'crimson' },
];

const USUAL_COLORS: [string, Kind[]][] = [
  ['gold', ['crown', 'tiara', 'halo', 'earrings', 'necklace', 'badge', 'emblem']],
  ['silver', ['knight-helmet', 'horned-helmet', 'sword', 'axe', 'shoulder-pads', 'breastplate', 'stethoscope']],
  ['white', ['chef-hat', 'space-helmet', 'apron', 'socks', 'wings', 'sneakers']],
  ['black', ['top-hat', 'tricorn', 'sunglasses', 'eyepatch', 'eye-mask', 'glasses']],
  ['chocolate', ['belt', 'shoes', 'boots', 'tall-boots', 'gloves', 'bracers', 'pointed-shoes']],
  ['brown', ['sandals', 'pouch', 'staff', 'quiver', 'cowboy-hat', 'fedora', 'loincloth', 'goggles']],
  ['caramel', ['guitar', 'backpack', 'campaign-hat']],
  ['straw', ['sun-hat']],
  ['yellow', ['hard-hat']],
  ['red', ['fire-helmet']],
  ['ivory', ['horns']],
];
const SKIN_COLORED: Kind[] = ['tail', 'bushy-tail', 'bat-wings', 'antennae'];

/** Neighbouring areas that differ by less than this read as one. */
const LEAST_CONTRAST = 0.16;

function placeOf(kind: Kind): keyof Scheme {
  if (isAmong(BOTTOMS, kind)) return 'bottom';
  if (BASE_TOPS.includes(kind)) return 'top';
  return isAmong(TOPS, kind) || isAmong(HATS, kind) ? 'over' : 'accent';
}

/** Gives every item its `#rrggbb`: the stated one, its kind's, or that of a scheme which stands out from the rest. */
export function colored(items: Item[], skin: string, choose: Chooser): (Item & { color: string })[] {
  const hexOf = (name: string): string => colorNamed(name) ?? name;
  const isLayered = items.some(({ kind }) => isAmong(TOPS, kind) && !BASE_TOPS.includes(kind));
  const paint = (scheme: Scheme): (Item & { color: string })[] =>
    items.map((item) => {
      const usual = SKIN_COLORED.includes(item.kind)
        ? skin
        : USUAL_COLORS.find(([, kinds]) => kinds.includes(item.kind))?.[0];
      const plain = isLayered && item.kind === 'shirt' ? 'white' : scheme[placeOf(item.kind)];
      return { ...item, color: hexOf(item.color ?? usual ?? plain), trim: item.trim && hexOf(item.trim) };
    });
  const shortfall = (scheme: Scheme): number => {
    const areas = paint(scheme).filter(({ kind }) => isAmong(TOPS, kind) || isAmong(BOTTOMS, kind));
    const colors = [skin, ...areas.map(({ color }) => color)];
    const pairs = colors.flatMap((one, at) => colors.slice(0, at).map((other) => colorDistance(one, other)));
    return pairs.reduce((total, distance) => total + Math.max(0, LEAST_CONTRAST - distance), 0);
  };
  const first = SCHEMES.indexOf(choose('scheme', SCHEMES));
  return paint(minBy([...SCHEMES.slice(first), ...SCHEMES.slice(0, first)], shortfall) ?? SCHEMES[first]);
}
