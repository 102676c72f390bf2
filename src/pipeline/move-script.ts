// The clauses of a sentence get their motion: from the vocabulary, the user's library or a language model.
import type { Motion } from '../formats/motion/read.js';
import type { Ask } from '../generate/words/model-answer.js';
import type { Side } from '../model/body.js';
import type { Clip } from '../model/clip.js';
import { InputError, isInputError } from '../model/errors.js';
import { quoted } from '../model/words.js';
import { arranged, type Part } from '../motion/words/arrange.js';
import { BEATS_VERSION, type Move } from '../motion/words/beats.js';
import { beatsQuestion, moveInAnswer } from '../motion/words/model-beats.js';
import { isGait } from '../motion/words/sentence/meaning.js';
import { type Request, readSentence } from '../motion/words/sentence/read.js';
import { movesLegs } from '../motion/words/variation.js';
import type { Direction } from '../motion/words/vocabulary/entry.js';

/** A clip of a file of motion, which is the file's only one unless `clip` names it. */
export interface LibraryMotion {
  motion: Motion;
  clip?: string;
}

export interface LibraryItem {
  /** What it is searched by. */
  name: string;
  /** Where it is from, for the report. */
  file: string;
  /** Called only for an item that is used. */
  load(): Promise<LibraryMotion | Move>;
}

/** One move of a sentence, as it was read. */
export interface MoveRead {
  /** The words that asked for it. */
  words: string;
  name: string;
  source: 'vocabulary' | 'clip' | 'library' | 'model';
  /** The library's file. */
  file?: string;
  side?: Side | 'both';
  direction?: Direction;
  count?: number;
  seconds?: number;
  metres?: number;
  /** Multiples of the usual, where they are not 1. */
  speed?: number;
  amount?: number;
  /** What the model wrote. Saved in a library as `NAME.beats.json`, it is a move of that name. */
  beats?: Move & { version: typeof BEATS_VERSION };
}

export interface ReadPart extends Part {
  read: MoveRead;
  unused: string[];
}

export interface ScriptOptions {
  library?: readonly LibraryItem[];
  /** Has a language model write the beats of what nothing else knows. */
  ask?: Ask;
  seed?: number;
}

/** Fits a library's clip to the character: as the whole move, just as it is, or as a step, which may be one cycle. */
export type Fit = (source: LibraryMotion, use: 'alone' | 'step' | 'cycle') => Promise<Clip>;

type Asked = Request<LibraryItem>;

const MODEL_TRIES = 2;

function partOf(
  { words, link, speed, count, seconds }: Asked,
  read: Omit<MoveRead, 'words'>,
): Omit<ReadPart, 'does' | 'needsLegs' | 'unused'> {
  return { words, link, read: { words, count, seconds, speed: speed === 1 ? undefined : speed, ...read } };
}

function beatsPart(asked: Asked, move: Move, read: Omit<MoveRead, 'words'>, unused: string[]): ReadPart {
  const { speed, count, seconds } = asked;
  return { ...partOf(asked, read), does: { move, speed, count, seconds }, needsLegs: movesLegs(move), unused };
}

function knownPart(asked: Asked, { name, meaning, unused }: NonNullable<Asked['known']>): ReadPart {
  const { side, direction, amount, count, metres } = meaning;
  const manner = { speed: asked.speed, seconds: asked.seconds, count };
  if ('clip' in meaning) {
    const read = { name: meaning.clip, source: 'clip', count, metres } as const;
    return { ...partOf(asked, read), does: { ...manner, name: meaning.clip, metres }, needsLegs: true, unused };
  }
  const { move, needsLegs, isSideFree } = meaning;
  const read = { name, source: 'vocabulary', side, direction, amount, count } as const;
  return { ...partOf(asked, read), does: { ...manner, move }, needsLegs, isSideFree, unused };
}

async function libraryPart(
  asked: Asked,
  { item, unused }: NonNullable<Asked['found']>,
  fit: Fit,
  isOnly: boolean,
): Promise<ReadPart> {
  const { speed, count, seconds } = asked;
  const [loaded, read] = [await item.load(), { name: item.name, source: 'library', file: item.file } as const];
  if ('beats' in loaded) return beatsPart(asked, loaded, read, unused);
  const isCycle = asked.known && 'clip' in asked.known.meaning && isGait(asked.known.meaning.clip);
  const isAlone = isOnly && speed === 1 && (count ?? seconds) === undefined;
  return {
    ...partOf(asked, read),
    does: { clip: await fit(loaded, isAlone ? 'alone' : isCycle ? 'cycle' : 'step'), isAlone, speed, count, seconds },
    needsLegs: true,
    unused,
  };
}

/** An answer that does not fit is sent back once, with what is wrong with it. */
async function modelPart(asked: Asked, sentence: string, ask: Ask, seed: number): Promise<ReadPart> {
  const question = { ...beatsQuestion(asked.bare, sentence), seed };
  let fault: string | undefined;
  for (let tries = 0; tries < MODEL_TRIES; tries++) {
    const again = fault ? [{ role: 'user', content: `Your last answer was refused: ${fault}` } as const] : [];
    const answer = await ask({ ...question, messages: [...question.messages, ...again] });
    try {
      const move = moveInAnswer(answer);
      return beatsPart(
        asked,
        move,
        { name: asked.bare, source: 'model', beats: { version: BEATS_VERSION, ...move } },
        [],
      );
    } catch (error) {
      if (!isInputError(error)) throw error;
      fault = error.message;
    }
  }
  throw new InputError(`the model's beats for "${asked.bare}" cannot be used; try a larger model:\n  ${fault}`);
}

/** Reads a sentence, and refuses it if a clause means nothing and there is no model to ask. */
export function requestsIn(sentence: string, { library, ask }: ScriptOptions): Asked[] {
  const requests = readSentence(sentence, library);
  const problem = requests.find((request) => request.problem)?.problem;
  if (problem && !ask) throw new InputError(problem);
  return requests;
}

/** The sentence's steps, each with the moves that are made at once. */
export async function stepsFor(
  sentence: string,
  requests: readonly Asked[],
  fit: Fit,
  { ask, seed = 0 }: ScriptOptions,
): Promise<ReadPart[][]> {
  const parts: ReadPart[] = [];
  for (const [at, asked] of requests.entries()) {
    const { known, found } = asked;
    // A recording takes the whole body, so what is to be laid over something else comes from the vocabulary.
    const isLaidOver =
      [asked, requests[at + 1]].some((each) => each?.link === 'while') &&
      known &&
      'move' in known.meaning &&
      !known.meaning.needsLegs;
    if (found && !isLaidOver) parts.push(await libraryPart(asked, found, fit, requests.length === 1));
    else if (ask && (!known || known.unused.length > 0)) parts.push(await modelPart(asked, sentence, ask, seed));
    else if (known) parts.push(knownPart(asked, known));
  }
  return arranged(parts);
}

export function readOf({ read, isSwapped }: ReadPart): MoveRead {
  return isSwapped ? { ...read, side: read.side === 'left' ? 'right' : 'left' } : read;
}

export function scriptWarnings(parts: readonly ReadPart[]): string[] {
  const unused = [...new Set(parts.flatMap((part) => part.unused))];
  const written = parts.filter(({ read }) => read.source === 'model').map(({ words }) => words);
  return [
    ...(unused.length ? [`these words could not be used: ${quoted(unused)}`] : []),
    ...(written.length ? [`only the model read ${quoted(written)}; see whether the clip shows that`] : []),
  ];
}
