// Describes an animal on its own body plan.
import { minBy } from '../../math/scalar.js';
import { ANIMALS, type AnimalKind, type AnimalLook } from '../animal/kinds.js';
import { colorDistance, colorNamed, HAIR_COLORS } from '../description/colors.js';
import type { Description } from '../description/shape.js';
import { USUAL } from './body-words.js';
import type { Statement, Traits } from './statement.js';

/** A description without what the caller adds. */
export type Fields = Omit<Description, 'version' | 'prompt' | 'seed'>;

const ANIMAL_TRAITS: (keyof Traits)[] = [
  ...(['gender', 'age', 'young', 'height', 'size', 'fat', 'muscle', 'cartoon', 'legs'] as const),
  ...(['skin', 'second', 'hide', 'markings', 'eyeColor'] as const),
];

/** Of a grown one's height. */
const GROWTH: Record<Traits['age'], number> = { child: 0.55, teen: 0.8, adult: 1, elder: 1 };
/** Animals of one kind differ in size far more than people do, so "small" and "huge" say more of them. */
const SIZE_POWER = 3;
/** A named colour this near one of the kind's own coats means that coat: a red fox is orange. */
const SAME_COAT = 0.13;

export function suitsAnimal(statement: Statement): boolean {
  if (statement.type !== 'traits') return statement.type === 'who';
  return ANIMAL_TRAITS.some((key) => key in statement.traits);
}

export function animalHeight(kind: AnimalKind, age: Traits['age'], size = 1): number {
  return ANIMALS[kind].height * GROWTH[age] * size ** SIZE_POWER;
}

/** The skin and eyes of an animal, or of a person who is one. */
export function coatOf(
  kind: AnimalKind,
  traits: Partial<Traits>,
  seed: number,
): Description['skin'] & { eyeColor: string } {
  const look: AnimalLook = ANIMALS[kind];
  const hide = traits.hide ?? look.hide;
  const toneOf = (name?: string): string | undefined => name && colorNamed(name, hide === 'fur' ? HAIR_COLORS : {});
  const stated = toneOf(traits.skin);
  const coat =
    (stated && minBy(look.coats, ([color]) => colorDistance(color, stated))) || look.coats[seed % look.coats.length];
  const isExact = traits.skin?.startsWith('#');
  return {
    color: stated && (isExact || colorDistance(stated, coat[0]) > SAME_COAT) ? stated : coat[0],
    second: toneOf(traits.second) ?? coat[1],
    hide,
    markings: traits.markings ?? look.markings,
    eyeColor: (traits.eyeColor && colorNamed(traits.eyeColor)) ?? look.eyeColor,
  };
}

export function describeAnimal(kind: AnimalKind, traits: Partial<Traits>, seed: number): Fields {
  const { eyeColor, ...skin } = coatOf(kind, traits, seed);
  const { fat = USUAL.fat, muscle = USUAL.muscle, cartoon = USUAL.cartoon, legs = USUAL.legs } = traits;
  const age = traits.age ?? (traits.young ? 'teen' : 'adult');
  return {
    who: { name: kind, gender: traits.gender ?? 'neutral', animal: kind },
    age,
    height: traits.height ?? animalHeight(kind, age, traits.size),
    build: { fat, muscle, cartoon, legs },
    skin,
    hair: { style: 'bald', color: skin.color, beard: 'none', moustache: 'none' },
    face: {
      head: 'oval',
      eyes: 'round',
      eyeColor,
      brows: 'none',
      nose: 'muzzle',
      ears: 'none',
      mood: 'calm',
      marks: [],
    },
    top: [],
    bottom: null,
    shoes: null,
    extras: [],
  };
}
