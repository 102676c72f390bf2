// Describes a person in layers: the prompt over the species, over the role, over what is ordinary.
import { ANIMALS } from '../animal/kinds.js';
import { BOTTOMS, EXTRAS, HEIGHTS, SHOES, TOPS } from '../description/choices.js';
import { colorNamed, HAIR_COLORS, SKIN_COLORS } from '../description/colors.js';
import type { Bottom, Extra, Shoes, Top } from '../description/shape.js';
import type { Kind } from '../description/wearable.js';
import { coatOf, type Fields } from './animal.js';
import { USUAL } from './body-words.js';
import { type Chooser, chooserFor, colored, everydayTraits, withEverydayClothes } from './everyday.js';
import { synonymsOf } from './lexicon.js';
import { parsePreset } from './parse.js';
import { type Sketch, sketchOf } from './sketch.js';
import { FOLK, FOLK_BY_HIDE } from './species.js';
import type { Traits, Who } from './statement.js';
import { dressOver, GROWN, type Item, meantBy, restyle } from './wardrobe.js';

/** From the weakest to the strongest. */
interface Layers {
  roles: Sketch[];
  species: Sketch[];
  /** Words such as "girl". */
  people: Sketch[];
  prompt: Sketch;
}

export function presetSketch(who: Who, seed: number): Sketch {
  if (who.group !== 'animal') return sketchOf(parsePreset(who.preset, seed));
  const own = Object.entries(FOLK).find(([kinds]) => synonymsOf(kinds).includes(who.name))?.[1];
  return sketchOf(parsePreset(own ?? FOLK_BY_HIDE[ANIMALS[who.name].hide] ?? '', seed));
}

function layersOf(prompt: Sketch, seed: number): Layers {
  const of = (...groups: Who['group'][]): Sketch[] =>
    prompt.who.filter(({ group }) => groups.includes(group)).map((who) => presetSketch(who, seed));
  return { roles: of('role'), species: of('species', 'animal'), people: of('person'), prompt };
}

function merged(sketches: Sketch[]): Partial<Traits> {
  return Object.assign({}, ...sketches.map(({ traits }) => traits));
}

function without(traits: Partial<Traits>, ...keys: (keyof Traits)[]): Partial<Traits> {
  return Object.fromEntries(Object.entries(traits).filter(([key]) => !keys.includes(key as keyof Traits)));
}

function genderOf({ roles, species, people, prompt }: Layers, choose: Chooser): Traits['gender'] {
  const stated = merged([...people, prompt]);
  const hasWhiskers = ({ beard = 'none', moustache = 'none' }: Partial<Traits>): boolean =>
    beard !== 'none' || moustache !== 'none';
  const wearsDress = prompt.worn.some(({ garment }) => ['dress', 'gown', 'skirt', 'long-skirt'].includes(garment.kind));
  if (stated.gender) return stated.gender;
  if (hasWhiskers(stated)) return 'masculine';
  // A fairy king is a man, so here the role goes before the species.
  const usual = merged([...species, ...roles]);
  if (usual.gender) return usual.gender;
  if (hasWhiskers(usual)) return 'masculine';
  return wearsDress ? 'feminine' : choose('gender', ['masculine', 'feminine'] as const);
}

/** A preset's hair and beard belong to its own age and gender: a girl wizard has no white beard. */
function suited(preset: Partial<Traits>, age: Traits['age'], gender: Traits['gender']): Partial<Traits> {
  const isRejuvenated = preset.age === 'elder' && age !== 'elder';
  const isAged = age === 'elder' && preset.age !== 'elder';
  const isBeardless = gender !== 'masculine' || age === 'child' || age === 'teen';
  return without(
    preset,
    ...(isBeardless || isRejuvenated ? (['beard', 'moustache'] as const) : []),
    ...(isRejuvenated || isAged ? (['hairColor'] as const) : []),
    ...(isRejuvenated || (preset.gender ?? gender) !== gender ? (['hairStyle', 'brows', 'nose', 'head'] as const) : []),
  );
}

/** The factor on the age group's height. A preset's height is that of an adult. */
function scaleOf(sketches: Sketch[]): number {
  return sketches.reduce(
    (scale, { traits }) => (scale * (traits.size ?? 1) * (traits.height ?? HEIGHTS.adult)) / HEIGHTS.adult,
    1,
  );
}

function clothesOf(
  { roles, species, people, prompt }: Layers,
  seed: number,
  isFeminine: boolean,
  choose: Chooser,
): Item[] {
  const isGrown = (kind: Kind): boolean => GROWN.includes(kind);
  // A species wears its own clothes only when it has no role.
  const bodies = species.map((sketch) =>
    roles.length
      ? { ...sketch, worn: sketch.worn.filter(({ garment }) => isGrown(garment.kind)), removed: [] }
      : sketch,
  );
  const dress = (under: Item[], { worn, removed }: Sketch): Item[] => {
    const dressings = worn.map(({ garment, look, borrowed }) => ({
      garment,
      look,
      model: borrowed && meantBy(garment, dress([], presetSketch(borrowed, seed))),
    }));
    return dressOver(under, dressings, removed);
  };
  const sources = [...(roles.length || species.length ? [] : people), ...roles, ...bodies, prompt];
  const removed = sources.flatMap((sketch) => sketch.removed);
  const items = withEverydayClothes(sources.reduce(dress, []), removed, isFeminine, choose);
  const own = prompt.worn.filter(({ look }) => look.color).map(({ garment }) => garment.kind);
  return restyle(items, prompt.outfit, own);
}

function sortedInto(items: Item[]): Pick<Fields, 'top' | 'bottom' | 'shoes' | 'extras'> {
  const of = (kinds: readonly Kind[]): Item[] =>
    kinds.flatMap((kind) => items.find((item) => item.kind === kind) ?? []);
  const sleeveless = (kinds: readonly Kind[]): Item[] => of(kinds).map(({ sleeves: _, ...item }) => item);
  return {
    top: of(TOPS) as Top[],
    bottom: (sleeveless(BOTTOMS)[0] as Bottom) ?? null,
    shoes: (sleeveless(SHOES)[0] as Shoes) ?? null,
    extras: sleeveless(EXTRAS) as Extra[],
  };
}

export function describePerson(prompt: Sketch, seed: number): Fields {
  const layers = layersOf(prompt, seed);
  const { roles, species, people } = layers;
  const name = [...new Set(prompt.who.map((who) => who.name))].join(' ') || 'person';
  const choose = chooserFor(seed, name);
  const stated = merged([...people, prompt]);
  const age = stated.age ?? (stated.young ? 'teen' : (merged([...species, ...roles]).age ?? 'adult'));
  const gender = genderOf(layers, choose);
  const known: Partial<Traits> = Object.assign(
    {},
    ...roles.map(({ traits }) => suited(traits, age, gender)),
    ...species.map(({ traits }) => ({
      ...suited(traits, age, gender),
      ...without(traits, 'beard', 'moustache', 'hairColor'),
    })),
    stated,
  );
  const animal = prompt.who.find((who) => who.group === 'animal');
  const coat = animal && coatOf(animal.name, known, seed);
  const isFlesh = (known.hide ?? 'skin') === 'skin';
  const tone = coat?.color ?? (known.skin && colorNamed(known.skin, isFlesh ? SKIN_COLORS : {}));
  const { skin, ...ordinary } = everydayTraits(age, gender, tone, choose);
  const traits = { ...ordinary, ...(coat && { eyeColor: coat.eyeColor }), ...known };
  const hexOf = (color: string, own = {}): string => colorNamed(color, own) ?? color;
  const marks = new Map([...roles, ...species, prompt].flatMap((sketch) => [...sketch.marks]));
  const clothes = clothesOf(layers, seed, gender === 'feminine', choose);
  return {
    who: { name, gender },
    age,
    height: prompt.traits.height ?? HEIGHTS[age] * scaleOf([...roles, ...species, ...people, prompt]),
    build: {
      fat: traits.fat,
      muscle: traits.muscle,
      cartoon: traits.cartoon ?? USUAL.cartoon,
      legs: traits.legs ?? USUAL.legs,
    },
    skin: {
      color: skin,
      second: coat?.second ?? (traits.second && hexOf(traits.second)),
      hide: coat?.hide ?? traits.hide ?? 'skin',
      markings: coat?.markings ?? traits.markings ?? 'plain',
    },
    hair: {
      style: traits.hairStyle,
      color: hexOf(traits.hairColor, HAIR_COLORS),
      beard: traits.beard ?? 'none',
      moustache: traits.moustache ?? (['short', 'full', 'long'].includes(traits.beard ?? '') ? 'bushy' : 'none'),
    },
    face: {
      head: traits.head,
      eyes: traits.eyes,
      eyeColor: hexOf(traits.eyeColor),
      brows: traits.brows,
      nose: traits.nose,
      ears: traits.ears ?? 'round',
      mood: traits.mood,
      marks: [...marks]
        .filter(([mark, wanted]) => wanted && (mark !== 'lipstick' || gender === 'feminine' || prompt.marks.has(mark)))
        .map(([mark]) => mark),
    },
    ...sortedInto(colored(clothes, skin, choose)),
  };
}
