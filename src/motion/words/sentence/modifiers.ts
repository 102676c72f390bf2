// Reads what a clause says besides its move: which side, how often, how fast, how much and for how long.
import type { Side } from '../../../model/body.js';
import { InputError } from '../../../model/errors.js';
import type { Direction } from '../vocabulary/entry.js';
import { countsSteps } from './clauses.js';
import { stemsIn } from './stems.js';
import type { Term } from './terms.js';
import { FOOT } from './terms.js';
import { type Token, textOf } from './tokens.js';

/** A value, and the token that gave it. */
export interface Stated<Value> {
  value: Value;
  token: Token;
}

export interface Modifiers {
  /** `isLimb` where the words make it a hand or a foot, and not a way to go. */
  sides: (Stated<Side> & { isLimb: boolean })[];
  both?: Token;
  other?: Token;
  inPlace?: Token;
  parts: Stated<Extract<Term, { type: 'part' }>>[];
  direction?: Stated<Direction>;
  speed: number;
  amount?: Stated<number>;
  count?: number;
  /** Whether that count is of steps. */
  isSteps?: boolean;
  seconds?: number;
  metres?: Stated<number>;
  degrees?: Stated<number>;
  /** Words that mean nothing here, or that say again what another has. */
  unused: Token[];
}

const MOST_COUNT = 100;
/** "very" raises a speed or an amount to this power. */
const VERY = 1.5;
const SHORTEST_SECONDS = 0.1;

/** The number that starts at a token, as in "twenty five" or "two and a half", and how many tokens it takes. */
function numberAt(tokens: readonly Token[], at: number, first: number): { value: number; length: number } {
  const next = tokens[at + 1]?.term;
  if (next?.type === 'half') return { value: first + 0.5, length: 2 };
  const goesOn = next?.type === 'number' && first >= 20 && first % 10 === 0 && next.value < 10;
  return goesOn ? { value: first + next.value, length: 2 } : { value: first, length: 1 };
}

function checkMeasures({ count, seconds, metres }: Modifiers, words: string): void {
  if (count !== undefined && !(Number.isInteger(count) && count >= 1 && count <= MOST_COUNT))
    throw new InputError(`"${words}" cannot be done ${count} times; give a whole number from 1 to ${MOST_COUNT}`);
  if (seconds !== undefined && !(seconds >= SHORTEST_SECONDS))
    throw new InputError(`"${words}" cannot last ${seconds} s; give ${SHORTEST_SECONDS} s or more`);
  if (metres && !(metres.value > 0)) throw new InputError(`"${words}" cannot go ${metres.value} m; give more than 0`);
}

/** Reads a number with the unit after it, and returns the place of the last token that it took. */
function readMeasure(found: Modifiers, tokens: readonly Token[], at: number, first: number): number {
  const { value, length } = numberAt(tokens, at, first);
  const unitAt = tokens.findIndex(
    ({ term }, place) => place >= at + length && term.type !== 'article' && term.type !== 'filler',
  );
  // Nobody has more than two feet.
  const isInFeet = value > 2 && tokens[unitAt]?.words[0].stem === stemsIn('feet')[0];
  const next = isInFeet ? ({ type: 'unit', unit: 'metres', size: FOOT } as const) : tokens[unitAt]?.term;
  const measure = value * ((next?.type === 'unit' && next.size) || 1);
  // "Turn 180" leaves its degrees unsaid.
  const isAngle =
    value % 90 === 0 &&
    value > 0 &&
    tokens.some(({ term }) => term.type === 'move' && ['turn', 'spin'].includes(term.entry.name));
  const unit = next?.type === 'unit' ? next.unit : isAngle ? 'degrees' : undefined;
  const last = next?.type === 'unit' ? unitAt : at + length - 1;
  const token = { term: tokens[at].term, words: tokens.slice(at, last + 1).flatMap(({ words }) => words) };
  if (unit === 'metres' || unit === 'degrees') found[unit] = { value: measure, token };
  else if (unit === 'seconds') found.seconds = (found.seconds ?? 0) + measure;
  // "One hand" and "two hands" count no moves.
  else if (next?.type === 'part' && value <= 2) found.both = value === 2 ? token : undefined;
  else {
    found.count = (found.count ?? 1) * value;
    found.isSteps ||= unitAt >= 0 && countsSteps(tokens, unitAt);
  }
  return last;
}

export function modifiersOf(text: string, tokens: readonly Token[]): Modifiers {
  const found: Modifiers = { sides: [], parts: [], speed: 1, unused: [] };
  for (let at = 0; at < tokens.length; at++) {
    const [token, before, next] = [tokens[at], tokens[at - 1], tokens[at + 1]];
    const { term } = token;
    const stressed = (value: number): number =>
      before?.term.type === 'very' ? Number((value ** VERY).toFixed(2)) : value;
    if (term.type === 'number') at = readMeasure(found, tokens, at, term.value);
    else if (term.type === 'count') found.count = (found.count ?? 1) * term.value;
    else if (term.type === 'seconds') found.seconds = term.value;
    else if (term.type === 'unit' && term.unit === 'seconds') found.seconds = term.size ?? 1;
    else if (term.type === 'speed') found.speed = stressed(term.value);
    // In "a little slowly" it is no amount.
    else if (term.type === 'amount' && next?.term.type !== 'speed')
      found.amount = { value: stressed(term.value), token };
    else if (term.type === 'side') {
      const isLimb =
        next?.term.type === 'part' ||
        tokens.slice(0, at).findLast(({ term }) => term.type !== 'article')?.term.type === 'joint';
      found.sides.push({ value: term.side, token, isLimb });
    } else if (term.type === 'part') found.parts.push({ value: term, token });
    else if (term.type === 'both' || term.type === 'other') found[term.type] = token;
    else if (term.type === 'in place') found.inPlace = token;
    else if (term.type === 'direction' && (found.direction?.value ?? term.direction) === term.direction)
      found.direction = { value: term.direction, token };
    else if (term.type === 'direction' || term.type === 'unknown' || term.type === 'half') found.unused.push(token);
  }
  found.both ??= found.parts.find(({ value }) => value.isPlural)?.token;
  checkMeasures(found, textOf(text, tokens));
  return found;
}
