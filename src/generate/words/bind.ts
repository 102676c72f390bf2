// What the words before a noun say of it. Each function answers for one word, with nothing if it does not apply.
import { clamp } from '../../math/scalar.js';
import { HAIR_ONLY, type Part, SKIN_ONLY, USUAL } from './body-words.js';
import { synonymsOf } from './lexicon.js';
import type { Fact, Look, Traits, Who } from './statement.js';
import type { Token } from './tokens.js';

/** A word that waits for its noun, with the strength that an intensifier gave it. */
export interface Modifier extends Token {
  factor: number;
}

const HIDE_OF: Partial<Record<NonNullable<Look['material']>, Traits['hide']>> = { metal: 'metal', fur: 'fur' };
const MARKINGS_OF: Partial<Record<NonNullable<Look['pattern']>, Traits['markings']>> = {
  plain: 'plain',
  stripes: 'stripes',
  dots: 'spots',
};

/** What a word says of the whole character. */
export function traitsOf({ term, factor }: Modifier): Partial<Traits> | undefined {
  if (term.type !== 'traits') return undefined;
  const traits = { ...term.traits };
  if (traits.size !== undefined) traits.size **= factor;
  for (const key of ['fat', 'muscle', 'cartoon', 'legs'] as const) {
    const value = traits[key];
    if (value !== undefined) traits[key] = clamp(USUAL[key] + factor * (value - USUAL[key]), 0, 1);
  }
  return traits;
}

export function qualifierOf(part: Part, phrase: string): Partial<Traits> | undefined {
  return Object.entries(part.qualifiers ?? {}).find(([key]) => synonymsOf(key).includes(phrase))?.[1];
}

/** What a material or a pattern means on a body. */
export function onSkin({ material, pattern }: Look): Partial<Traits> | undefined {
  const [hide, markings] = [material && HIDE_OF[material], pattern && MARKINGS_OF[pattern]];
  if (hide) return { hide };
  return markings && { markings };
}

/** `order` counts the colours that went before this word. */
export function onPart(part: Part, modifier: Modifier, order: number): Partial<Traits> | undefined {
  const { term, phrase } = modifier;
  const isSkin = part.color === 'skin';
  if (term.type === 'color') {
    if (order === 0 && part.color) return { [part.color]: term.name };
    return order === 1 && isSkin ? { second: term.name } : undefined;
  }
  const qualified = qualifierOf(part, phrase);
  if (qualified || !isSkin) return qualified;
  if (term.type === 'finish') return onSkin(term.look);
  return term.type === 'traits' && (term.traits.hide || term.traits.markings) ? term.traits : undefined;
}

/** Adds a word to a garment's look, and says whether it fitted. A finish's own colour goes to `usual`. */
export function addToLook(look: Look, usual: Look, { term, phrase }: Modifier): boolean {
  if (term.type === 'color') {
    const free = (['color', 'trim'] as const).find((key) => look[key] === undefined);
    if (free) look[free] = term.name;
    return free !== undefined;
  }
  if (term.type !== 'finish' && phrase !== 'fur') return false;
  const { color, ...finish }: Look = term.type === 'finish' ? term.look : { material: 'fur', color: 'taupe' };
  if (Object.keys(finish).some((key) => key in look)) return false;
  Object.assign(look, finish);
  if (color) usual.color = color;
  return true;
}

const SKIN: Part = { color: 'skin' };

/** A colour before a role is its main garment's, and before anyone else the skin's. */
export function onWho(group: Who['group'], modifier: Modifier, order: number): Fact | undefined {
  const { term } = modifier;
  if (term.type === 'color' && group !== 'animal') {
    const base = term.name.split(' ').at(-1) ?? '';
    if (HAIR_ONLY.includes(base)) return { type: 'traits', traits: { hairColor: term.name } };
    if (SKIN_ONLY.includes(base)) return { type: 'traits', traits: { skin: term.name } };
  }
  if (group === 'role' && term.type === 'color')
    return order < 2 ? { type: 'outfit', look: { [order ? 'trim' : 'color']: term.name } } : undefined;
  const traits = traitsOf(modifier) ?? (group === 'role' ? undefined : onPart(SKIN, modifier, order));
  if (traits) return { type: 'traits', traits };
  if (term.type !== 'finish') return undefined;
  const { color: _, ...look } = term.look;
  return { type: 'outfit', look };
}
