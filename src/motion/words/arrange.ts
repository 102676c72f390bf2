// Puts a sentence's moves into steps: which are made at once, and which hand each then gets.
import { InputError } from '../../model/errors.js';
import type { BuiltIn, Layer, Recorded, Step } from './script.js';
import type { Link } from './sentence/clauses.js';
import { isGait } from './sentence/meaning.js';
import { handsUsedBy, mirroredMove } from './variation.js';

/** One move, ready to be acted. */
export interface Part {
  words: string;
  link: Link;
  does: Layer | BuiltIn | Recorded;
  needsLegs: boolean;
  /** Whether the other hand would do as well, and whether it was given that one. */
  isSideFree?: boolean;
  isSwapped?: boolean;
}

const handsOf = ({ does }: Part): string[] => ('move' in does ? handsUsedBy(does.move) : []);
const sharesHand = (one: Part, other: Part): boolean => handsOf(one).some((side) => handsOf(other).includes(side));

/** Whether something of the legs goes on, so that "and" after it means meanwhile. */
function lasts({ does }: Part): boolean {
  if ('move' in does) return !!does.move.stays || (does.move.times ?? 1) > 1;
  return 'name' in does ? isGait(does.name) : does.clip.loop;
}

/** Whether "and" between two moves means at once. Two moves of the head alone would spoil each other. */
function goTogether(one: Part, other: Part): boolean {
  if (one.needsLegs || other.needsLegs) return one.needsLegs !== other.needsLegs && lasts(one.needsLegs ? one : other);
  return !sharesHand(one, other) && handsOf(one).length + handsOf(other).length > 0;
}

function swapped<Each extends Part>(part: Each): Each {
  const { does } = part;
  return 'move' in does
    ? { ...part, does: { ...does, move: mirroredMove(does.move) }, isSwapped: true, isSideFree: false }
    : part;
}

/** A move of the arms takes the arms from one of the legs, but not from another of its own kind. */
function joinedAtOnce<Each extends Part>(step: Each[], part: Each): Each[] {
  const clash = (one: Part, other: Part): boolean =>
    one.needsLegs === other.needsLegs && (one.needsLegs || sharesHand(one, other));
  const fits = (parts: Each[]): boolean =>
    parts.every((one, at) => parts.slice(0, at).every((other) => !clash(one, other)));
  const all = [...step, part];
  const swaps = [...all.keys()].filter((at) => all[at].isSideFree && !all[at].needsLegs).reverse();
  const fitting = [all, ...swaps.map((at) => all.with(at, swapped(all[at])))].find(fits);
  if (fitting) return fitting;
  const rival = step.find((other) => clash(other, part)) ?? step[0];
  throw new InputError(
    `"${rival.words}" and "${part.words}" both need the ${part.needsLegs ? 'legs' : 'same hand'}, so they cannot be done at once; put "then" between them`,
  );
}

/** In each step, what needs the legs comes first. */
export function arranged<Each extends Part>(parts: readonly Each[]): Each[][] {
  const steps: Each[][] = [];
  for (const part of parts) {
    const last = steps.at(-1);
    const isAtOnce =
      last && (part.link === 'while' || (part.link === 'and' && last.every((other) => goTogether(other, part))));
    if (isAtOnce) steps[steps.length - 1] = joinedAtOnce(last, part);
    else steps.push([part]);
  }
  return steps.map((step) => step.toSorted((one, other) => Number(other.needsLegs) - Number(one.needsLegs)));
}

export function stepOf(parts: readonly Part[]): Step {
  const [carrier] = parts.flatMap(({ does }) => ('move' in does ? [] : [does]));
  return { carrier, layers: parts.flatMap(({ does }) => ('move' in does ? [does] : [])) };
}
