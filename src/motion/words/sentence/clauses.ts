// Parts a sentence into clauses of one move each, in the order in which they happen.
import { InputError } from '../../../model/errors.js';
import type { Joint } from './terms.js';
import { isOfType, type Token, textOf } from './tokens.js';

/** How a clause joins the one that happens before it. Whether `and` means at once depends on the moves. */
export type Link = 'then' | 'and' | 'while';

export interface Clause {
  tokens: Token[];
  link: Link;
  /** The clause whose move this one makes again, as in "look left, then right". */
  repeats?: Clause;
}

interface Said {
  tokens: Token[];
  /** None where two moves stand side by side. */
  joints: Joint[];
  repeats?: Said;
}

const isMove = isOfType('move');
const isIdle = isOfType('article', 'filler');
const namesSomething = isOfType('move', 'unknown');
/** These go with the move after them, as in "bow two quick jabs". */
const comesBeforeMove = isOfType('article', 'filler', 'number');

function checkNegation(text: string, tokens: readonly Token[]): void {
  const stopsMove = (token: Token, at: number): boolean =>
    token.words[0].stem === 'stop' && token.words.length === 1 && !!tokens[at + 1] && isMove(tokens[at + 1]);
  const negation = tokens.find((token, at) => token.term.type === 'negation' || stopsMove(token, at));
  if (negation)
    throw new InputError(
      `"${textOf(text, [negation])}" says what not to do, which cannot be acted; say only what the character does`,
    );
}

/** "with" joins two moves in "run with hands up", and none in "wave with the left hand". */
function splitAtJoints(tokens: readonly Token[]): Said[] {
  const all: Said[] = [{ tokens: [], joints: [] }];
  tokens.forEach((token, at) => {
    const [{ term }, last] = [token, all[all.length - 1]];
    const next = tokens.slice(at + 1).find(isOfType('move', 'joint', 'unknown'));
    const joinsMoves = !!next && isMove(next) && last.tokens.some(namesSomething);
    if (term.type !== 'joint' || (term.joint === 'with' && !joinsMoves)) last.tokens.push(token);
    else if (last.tokens.every(isIdle)) last.joints.push(term.joint);
    else all.push({ tokens: [], joints: [term.joint] });
  });
  return all.filter((said) => !said.tokens.every(isIdle));
}

/** Whether a token is the "steps" of "walk three steps". */
export function countsSteps(tokens: readonly Token[], at: number): boolean {
  const { term } = tokens[at];
  const isStep = term.type === 'move' && term.entry.name === 'step';
  return isStep && tokens[at - 1]?.term.type === 'number' && tokens.slice(0, at).some(isMove);
}

/** The "box" of "pick up a box" is a thing, and no second move. */
function withThings(tokens: readonly Token[]): Token[] {
  const isThing = (token: Token, at: number): boolean =>
    isMove(token) && tokens[at - 1]?.term.type === 'article' && tokens.slice(0, at).some(isMove);
  return tokens.map((token, at) => (isThing(token, at) ? { ...token, term: { type: 'unknown' } } : token));
}

function splitAtMoves({ tokens: all, joints }: Said): Said[] {
  const tokens = withThings(all);
  const moves = [...tokens.keys()].filter((at) => isMove(tokens[at]) && !countsSteps(tokens, at));
  const starts = moves.slice(1).map((at) => tokens.slice(0, at).findLastIndex((token) => !comesBeforeMove(token)) + 1);
  return [0, ...starts].map((start, at) => ({ tokens: tokens.slice(start, starts[at]), joints: at ? [] : joints }));
}

/** A clause with no move of its own says more about its neighbour, or asks for that again in another way. */
function attachFragments(all: readonly Said[]): Said[] {
  const kept: Said[] = [];
  let waiting: Said | undefined;
  for (const said of all) {
    const before = kept.at(-1);
    const has = (each: Said, ...types: Parameters<typeof isOfType>): boolean => each.tokens.some(isOfType(...types));
    if (said.tokens.some(namesSomething)) {
      kept.push(waiting ? { tokens: [...waiting.tokens, ...said.tokens], joints: waiting.joints } : said);
      waiting = undefined;
    } else if (!before)
      waiting = { tokens: [...(waiting?.tokens ?? []), ...said.tokens], joints: waiting?.joints ?? said.joints };
    else {
      const goesAnotherWay =
        has(said, 'side', 'direction', 'both') && (has(before, 'side', 'direction') || said.joints.includes('then'));
      const comesLater = said.joints.includes('then') && has(said, 'count', 'speed', 'amount');
      if (has(said, 'again', 'other') || goesAnotherWay || comesLater)
        kept.push({ ...said, joints: ['then'], repeats: before.repeats ?? before });
      else before.tokens.push(...said.tokens);
    }
  }
  return waiting ? [waiting] : kept;
}

/** Clauses that "and" or "while" join, and the word that places them among the others. */
interface Group {
  clauses: Clause[];
  order?: 'after' | 'before' | 'while';
  /** Whether that word opens a sentence, as in "after bowing, wave". */
  leads: boolean;
}

function groupsOf(all: readonly Said[]): Group[] {
  const groups: Group[] = [];
  const clauses = new Map<Said | undefined, Clause>();
  for (const said of all) {
    const [{ tokens, joints }, last] = [said, groups.at(-1)];
    const order = (['after', 'before', 'while'] as const).find((joint) => joints.includes(joint));
    const opens = !last || joints.includes('then');
    const isAtOnce = order === 'while' || joints.includes('with') || tokens.some(isOfType('together'));
    const isListed = joints.includes('comma') || (!joints.length && !!last?.leads);
    const goesOn = !opens && (isAtOnce || (!order && !isListed));
    const clause: Clause = {
      tokens,
      link: goesOn ? (isAtOnce ? 'while' : 'and') : 'then',
      repeats: clauses.get(said.repeats),
    };
    clauses.set(said, clause);
    if (goesOn) last.clauses.push(clause);
    else groups.push({ clauses: [clause], order, leads: opens && !!order });
  }
  return groups;
}

function inOrder(groups: readonly Group[]): Clause[] {
  const placed: Clause[][] = [];
  let latest = 0;
  for (let at = 0; at < groups.length; at++) {
    const [{ clauses, order, leads }, main] = [groups[at], groups[at + 1]?.clauses];
    if (leads && main) {
      if (order === 'while') main[0].link = 'while';
      latest = placed.push(order === 'before' ? [...main, ...clauses] : [...clauses, ...main]) - 1;
      at++;
    } else if (order === 'after') placed.splice(latest, 0, clauses);
    else {
      if (order === 'while') clauses[0].link = 'while';
      latest = placed.push(clauses) - 1;
    }
  }
  return placed.flat();
}

/** Words that `isOneMove` knows are not parted, though they name two moves of the vocabulary. */
export function clausesOf(text: string, tokens: readonly Token[], isOneMove: (tokens: Token[]) => boolean): Clause[] {
  checkNegation(text, tokens);
  const said = splitAtJoints(tokens).flatMap((each) => (isOneMove(each.tokens) ? [each] : splitAtMoves(each)));
  return inOrder(groupsOf(attachFragments(said)));
}
