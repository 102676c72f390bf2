// The animals that the sculptor makes, and how each looks unless a description says otherwise.
import type { HIDES, MARKINGS } from '../description/choices.js';

export interface AnimalLook {
  /** Other words for it. Those in `young` also make it a child. */
  words: string[];
  young?: string[];
  /** Metres to a grown one's highest point. */
  height: number;
  /** Its usual coats, of which a seed picks one: the colour, then that of its belly or markings. */
  coats: [string, string][];
  hide: (typeof HIDES)[number];
  markings: (typeof MARKINGS)[number];
  eyeColor: string;
}

export const ANIMALS = {
  fox: {
    words: ['vixen'],
    height: 0.55,
    coats: [['#d9682b', '#f5ead8']],
    hide: 'fur',
    markings: 'belly',
    eyeColor: '#a8661c',
  },
  dragon: {
    words: ['drake', 'wyrm'],
    height: 2.4,
    coats: [['#b8392f', '#f0cf8a']],
    hide: 'scales',
    markings: 'belly',
    eyeColor: '#f2b325',
  },
} satisfies Record<string, AnimalLook>;

export type AnimalKind = keyof typeof ANIMALS;
export const ANIMAL_KINDS = Object.keys(ANIMALS) as [AnimalKind, ...AnimalKind[]];
