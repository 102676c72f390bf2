// A move of the vocabulary as the words want it: on its side, in its direction and at its size.
import { SIDES, type Side } from '../../../model/body.js';
import type { ClipName } from '../../repertoire.js';
import type { Move } from '../beats.js';
import { beatsOf, handsUsedBy, mirroredMove, scaledMove, withBothHands } from '../variation.js';
import type { BeatsEntry, ClipEntry, Direction, Entry } from '../vocabulary/entry.js';
import type { Modifiers, Stated } from './modifiers.js';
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
  if ([said.count, said.seconds, said.metres].filter((each) => each !== undefined).length > 1)
    return { mismatch: `${entry.name} takes only one of a count, a time and a distance` };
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
    count: metres || said.seconds ? undefined : count,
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

/** The form of a move that goes the way that the words say. A bare "left" is a way, for a move that can go aside. */
function wayOf(entry: BeatsEntry, said: Modifiers): { move: Move; way?: Stated<Direction>; lost?: Stated<Direction> } {
  const { ways = {}, move } = entry;
  const [aside, { direction }] = [said.sides.find(({ isLimb }) => !isLimb), said];
  if (aside && ways.right) return { move: ways.right, way: aside, lost: direction };
  const own = direction && ways[direction.value];
  if (own) return { move: own, way: direction };
  // What the hands do, they do ahead.
  const isAhead = direction?.value === 'forward' && !entry.byFoot && handsUsedBy(move).length > 0;
  return { move, lost: isAhead ? undefined : direction };
}

/** Whether it matters which side does it. */
function isSided({ ways, left, byFoot }: BeatsEntry, move: Move): boolean {
  const hasOwnLimb = beatsOf(move).some((beat) => beat.rightHand ?? beat.leftHand ?? beat.rightFoot ?? beat.leftFoot);
  return hasOwnLimb || !!(ways?.right ?? left ?? byFoot);
}

function beatsMeaning(entry: BeatsEntry, said: Modifiers, otherThan?: Side): BeatsMeaning | Mismatch {
  const limb = entry.byFoot ? 'leg' : handsUsedBy(entry.move).length ? 'arm' : undefined;
  if (said.parts.some(({ value }) => !limb || value.limb !== limb))
    return { mismatch: `${entry.name} is not done with that part of the body` };
  const { move: plain, way, lost } = wayOf(entry, said);
  if (lost && TELLING.includes(lost.value)) return noWay(entry, lost.value);
  const aside = said.sides.find((each) => each === way);
  const [named, ...more] = said.sides.filter((each) => each !== way);
  if (aside && named && aside.value !== named.value) return { mismatch: `${entry.name} cannot go across the body` };

  const hasSides = isSided(entry, plain);
  const other = said.other && otherThan && SIDES.find((side) => side !== otherThan);
  const asked = hasSides ? (aside?.value ?? named?.value ?? other) : undefined;
  const side = asked ?? entry.usual ?? 'right';
  const both = said.both && (hasSides ? onBothSides(entry, plain) : plain);
  const move = both ?? (hasSides ? onSide(entry, plain, side) : plain);
  const isOneHanded = handsUsedBy(move).length === 1;
  const isSideTold = !aside && (asked || isOneHanded || entry.byFoot || entry.left);
  return {
    move: scaledMove(move, said.amount?.value ?? 1),
    needsLegs: !!entry.needsLegs,
    isSideFree: !asked && isOneHanded,
    side: both ? 'both' : isSideTold ? side : undefined,
    direction: way?.value,
    amount: said.amount?.value,
    // A cycle of the legs is two steps.
    count: said.count && said.isSteps ? Math.ceil(said.count / 2) : said.count,
    unused: [
      ...tokensOf(...more, lost, asked && !both ? undefined : named, said.metres, said.degrees),
      ...[both ? undefined : said.both, other ? undefined : said.other].filter((token) => token !== undefined),
    ],
  };
}

/** `otherThan` is the side that "the other hand" is not. */
export function meaningOf(entry: Entry, said: Modifiers, otherThan?: Side): BeatsMeaning | ClipMeaning | Mismatch {
  return 'clip' in entry ? clipMeaning(entry, said) : beatsMeaning(entry, said, otherThan);
}
