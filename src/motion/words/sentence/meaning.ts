// A move of the vocabulary as the words want it: on its side, in its direction and at its size.
import type { Side } from '../../../model/body.js';
import type { ClipName } from '../../repertoire.js';
import type { Move } from '../beats.js';
import { beatsOf, handsUsedBy, mirroredMove, scaledMove, withBothHands } from '../variation.js';
import type { BeatsEntry, ClipEntry, Direction, Entry } from '../vocabulary/entry.js';
import type { Modifiers } from './modifiers.js';
import type { Token } from './tokens.js';

interface Read {
  side?: Side | 'both';
  direction?: Direction;
  amount?: number;
  count?: number;
  metres?: number;
  /** Words that changed nothing. */
  unused: Token[];
}

export interface BeatsMeaning extends Read {
  move: Move;
  needsLegs: boolean;
  /** Whether another hand would do as well, because the words name none. */
  isSideFree: boolean;
}

export interface ClipMeaning extends Read {
  clip: ClipName;
}

/** Why the words ask for another move than the one that they name, as in "push up" or "cross your legs". */
export interface Mismatch {
  mismatch: string;
}

/** A move that goes the usual way in spite of these would be another move. */
const TELLING: readonly Direction[] = ['up', 'down', 'back'];
const TURN_DEGREES: Partial<Record<ClipName, number>> = { turn_left: 90, turn_right: 90, turn_180: 180 };
const GAIT = /walk|jog|run|sprint|strafe/;

export const isGait = (clip: ClipName): boolean => GAIT.test(clip);
const tokensOf = (...stated: ({ token: Token } | undefined)[]): Token[] => stated.flatMap((each) => each?.token ?? []);
const noWay = ({ name }: Entry, direction: Direction): Mismatch => ({ mismatch: `${name} cannot go ${direction}` });

function clipMeaning(entry: ClipEntry, said: Modifiers): ClipMeaning | Mismatch {
  const { ways = {} } = entry;
  const [side, ...more] = said.sides;
  const stated = [side, said.direction].filter((each) => each !== undefined);
  const way = stated.find(({ value }) => ways[value]);
  const lost = stated.filter((each) => each !== way);
  const telling = lost.find(({ value }) => TELLING.includes(value));
  if (telling) return noWay(entry, telling.value);
  if (said.parts.length) return { mismatch: `${entry.name} is done with the whole body` };
  let clip = (way && ways[way.value]) ?? entry.clip;
  let count = said.count && entry.count ? said.count * entry.count : (said.count ?? entry.count);

  const degrees = TURN_DEGREES[clip] && said.degrees?.value;
  if (degrees) {
    if (degrees % 90 || degrees < 0) return { mismatch: 'a turn goes in steps of 90 degrees' };
    if (degrees % 180 && clip === 'turn_180') clip = 'turn_left';
    count = degrees / (TURN_DEGREES[clip] ?? degrees);
  }
  const metres = isGait(clip) ? said.metres : undefined;
  const unused = tokensOf(
    ...lost,
    ...more,
    said.amount,
    metres ? undefined : said.metres,
    degrees ? undefined : said.degrees,
  );
  return {
    clip,
    direction: way?.value,
    count: metres || said.seconds ? said.count : count,
    metres: metres?.value,
    unused: [...unused, ...[said.both, said.other].filter((token) => token !== undefined)],
  };
}

function onSide({ left }: BeatsEntry, move: Move, side: Side): Move {
  return side === 'right' ? move : (left ?? mirroredMove(move));
}

/** With both hands at once, or with each side in turn. */
function onBothSides(entry: BeatsEntry, move: Move): Move | undefined {
  if (!entry.needsLegs) return handsUsedBy(move).length === 1 ? withBothHands(move) : move;
  return move.cycle && { ...move, cycle: [...move.cycle, ...(onSide(entry, move, 'left').cycle ?? [])] };
}

function beatsMeaning(entry: BeatsEntry, said: Modifiers, otherThan?: Side): BeatsMeaning | Mismatch {
  const { ways = {}, name } = entry;
  const limb = entry.byFoot ? 'leg' : handsUsedBy(entry.move).length ? 'arm' : undefined;
  if (said.parts.some(({ value }) => !limb || value.limb !== limb))
    return { mismatch: `${name} is not done with that part of the body` };
  const aside = ways.right && said.sides.find(({ isLimb }) => !isLimb);
  const [named, ...more] = said.sides.filter((each) => each !== aside);
  if (aside && named && aside.value !== named.value) return { mismatch: `${name} cannot go across the body` };
  const direction = aside ? undefined : said.direction;
  if (direction && !ways[direction.value] && TELLING.includes(direction.value)) return noWay(entry, direction.value);
  const isAhead = direction?.value === 'forward' && !entry.byFoot && limb === 'arm';
  const plain = (aside ? ways.right : direction && ways[direction.value]) ?? entry.move;
  const isSided =
    !!aside ||
    !!ways.right ||
    beatsOf(plain).some((beat) => beat.rightHand ?? beat.leftHand ?? beat.rightFoot ?? beat.leftFoot);
  const other = said.other && otherThan && (otherThan === 'left' ? 'right' : 'left');
  const side = aside?.value ?? named?.value ?? other ?? entry.usual ?? 'right';
  const both = said.both && (isSided ? onBothSides(entry, plain) : plain);
  const move = both ?? (isSided ? onSide(entry, plain, side) : plain);
  const unused = [
    ...tokensOf(...more, isSided && !both ? undefined : named, said.metres, said.degrees),
    ...tokensOf(aside ? said.direction : direction && !ways[direction.value] && !isAhead ? direction : undefined),
    ...[both ? undefined : said.both, other ? undefined : said.other].filter((token) => token !== undefined),
  ];
  return {
    move: scaledMove(move, said.amount?.value ?? 1),
    needsLegs: !!entry.needsLegs,
    isSideFree: !aside && !named && !other && handsUsedBy(move).length === 1,
    side: both
      ? 'both'
      : isSided && !aside && (limb || named) && (entry.byFoot || entry.left || named || handsUsedBy(move).length === 1)
        ? side
        : undefined,
    direction: aside?.value ?? (direction && ways[direction.value] ? direction.value : undefined),
    amount: said.amount?.value,
    // A cycle of the legs is two steps.
    count: said.count && said.isSteps ? Math.ceil(said.count / 2) : said.count,
    unused,
  };
}

/** `otherThan` is the side that "the other hand" is not. */
export function meaningOf(entry: Entry, said: Modifiers, otherThan?: Side): BeatsMeaning | ClipMeaning | Mismatch {
  return 'clip' in entry ? clipMeaning(entry, said) : beatsMeaning(entry, said, otherThan);
}
