// What words say, one fact at a time. Colours are still names, since "red" is one tone on hair and another on a coat.
import type { AnimalKind } from '../animal/kinds.js';
import type { Description, Top, Worn } from '../description/shape.js';
import type { Kind } from '../description/wearable.js';

type Face = Description['face'];

export interface Traits extends Omit<Face, 'marks'>, Record<keyof Description['build'], number> {
  gender: Description['who']['gender'];
  age: Description['age'];
  /** Younger than grown, unless another word gives the age. */
  young: boolean;
  /** Metres. */
  height: number;
  /** A factor on the usual height. */
  size: number;
  /** Makes an animal a person. */
  upright: boolean;
  skin: string;
  second: string;
  hide: Description['skin']['hide'];
  markings: Description['skin']['markings'];
  hairStyle: Description['hair']['style'];
  hairColor: string;
  beard: Description['hair']['beard'];
  moustache: Description['hair']['moustache'];
}

export type Mark = Face['marks'][number];
export type Look = Partial<Worn> & Pick<Top, 'sleeves'>;

export interface Garment {
  kind: Kind;
  /** The kinds that a general word such as "hat" also stands for. */
  among?: readonly Kind[];
  /** What comes with it, in the same look. */
  also?: readonly Kind[];
  /** How it looks unless the words say otherwise. */
  usual?: Look;
}

export type Who =
  { group: 'role' | 'species' | 'person'; name: string; preset: string } | { group: 'animal'; name: AnimalKind };

export type Fact =
  | { type: 'who'; who: Who }
  | { type: 'traits'; traits: Partial<Traits> }
  | { type: 'mark'; mark: Mark; wanted: boolean }
  /** `borrowed` is the role whose own it is, as in "a pirate's coat". */
  | { type: 'wear'; garment: Garment; look: Look; borrowed?: Who }
  | { type: 'remove'; kinds: readonly Kind[] }
  /** The look of the main garment, whichever that is. */
  | { type: 'outfit'; look: Look }
  | { type: 'unused' };

export interface Source {
  words: string;
  /** Where they begin in the prompt. */
  at: number;
}

export type Statement = Fact & Source;
