// How one source's clothes go over another's.
import { BOTTOMS, TOPS } from '../description/choices.js';
import { clashes, FULL_LENGTH, type Kind } from '../description/wearable.js';
import type { Garment, Look } from './statement.js';

export interface Item extends Look {
  kind: Kind;
}

export const isAmong = (kinds: readonly string[], kind: Kind): boolean => kinds.includes(kind);

const OVER_TOPS: Kind[][] = [
  ['vest', 'breastplate'],
  ['jacket', 'coat'],
];
/** Those that cover the trunk without another under them. */
export const BASE_TOPS: Kind[] = TOPS.filter((kind) => !OVER_TOPS.flat().includes(kind));
/** They are part of the body, so a species keeps them in any role. */
export const GROWN: Kind[] = ['horns', 'antennae', 'halo', 'tail', 'bushy-tail', 'wings', 'bat-wings'];

/** Whether a stated garment takes the place of a default one, which would hide it or be pointless under it. */
function displaces(stated: Kind, usual: Kind): boolean {
  const isBoth = (kinds: readonly Kind[]): boolean => kinds.includes(stated) && kinds.includes(usual);
  if (clashes(stated, usual) || [BASE_TOPS, ...OVER_TOPS].some(isBoth)) return true;
  const [inner, outer] = OVER_TOPS;
  if (inner.includes(stated) && outer.includes(usual)) return true;
  if (FULL_LENGTH.includes(stated)) return isAmong(BOTTOMS, usual);
  return isAmong(BOTTOMS, stated) && FULL_LENGTH.includes(usual);
}

/** The item among those worn that a word means: "hat" means the wizard's own. */
export function meantBy({ kind, among = [kind] }: Garment, items: Item[]): Item | undefined {
  return items.find((item) => item.kind === kind) ?? items.find((item) => among.includes(item.kind));
}

export interface Dressing {
  garment: Garment;
  look: Look;
  /** What it looks like as far as `look` is silent, in place of the one that is worn already. */
  model?: Item;
}

/** Puts one source's garments on over the defaults of another. The new ones come first. */
export function dressOver(under: Item[], dressings: Dressing[], removed: readonly Kind[]): Item[] {
  const named = dressings.map(({ garment, look, model = meantBy(garment, under) }): Item => {
    const isRemade = look.material !== undefined && look.material !== model?.material;
    return { kind: garment.kind, ...garment.usual, ...model, ...(isRemade && garment.usual), ...look };
  });
  const matching = dressings.flatMap(({ garment }, at) =>
    (garment.also ?? []).map((kind): Item => ({ ...named[at], kind, sleeves: undefined })),
  );
  const fresh = [...named, ...matching.filter(({ kind }) => !named.some((item) => clashes(item.kind, kind)))];
  const isDisplaced = ({ kind }: Item): boolean =>
    fresh.some((item) =>
      under.some((old) => old.kind === item.kind) ? item.kind === kind : displaces(item.kind, kind),
    );
  return [...fresh, ...under.filter((item) => !removed.includes(item.kind) && !isDisplaced(item))];
}

/** Gives the main garment a look. Whatever matched it goes on matching. `own` are the kinds to leave alone. */
export function restyle(items: Item[], look: Look, own: Kind[]): Item[] {
  const free = items.filter(({ kind }) => !own.includes(kind) && !GROWN.includes(kind));
  const main = free.find(({ kind }) => isAmong(TOPS, kind)) ?? free[0];
  return items.map((item) => {
    if (item === main) return { ...item, ...look };
    const matches = free.includes(item) && main.color !== undefined && item.color === main.color;
    return matches && look.color ? { ...item, color: look.color } : item;
  });
}
