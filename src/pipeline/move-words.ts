// A sentence becomes a clip of a character.
import { limitsFor } from '../audit/checks.js';
import { subjectOf } from '../audit/subject.js';
import { checkSeed } from '../generate/description/check.js';
import { inlinePool, type Pool } from '../kernels/pool.js';
import { DEGREE } from '../math/scalar.js';
import type { Asset, Character } from '../model/character.js';

import { InputError, namingFile } from '../model/errors.js';
import { unusedName } from '../model/words.js';
import { KeyReducer } from '../motion/reduce-keys.js';
import { Performer } from '../motion/retarget/performer.js';
import { Retargeter } from '../motion/retarget/retarget.js';
import { Actor } from '../motion/words/actor.js';
import { stepOf } from '../motion/words/arrange.js';
import { type Performed, perform } from '../motion/words/perform.js';
import { screened } from '../motion/words/screening.js';
import { bestOf, delivered, deliveriesOf, type TakeReport, takeReport } from '../motion/words/takes.js';
import { findClip } from '../render/pictures.js';
import { clipsBeside } from './animate.js';
import {
  type Fit,
  type MoveRead,
  type ReadPart,
  readOf,
  requestsIn,
  type ScriptOptions,
  scriptWarnings,
  stepsFor,
} from './move-script.js';
import { withPoseShapes } from './pose-shapes.js';
import { type ProgressOptions, runStage } from './progress.js';
import { standInFor } from './stand-in.js';

export interface WordsOptions extends ScriptOptions, ProgressOptions {
  /** What to call the clip. By default it is named after its moves. */
  name?: string;
  /** How many takes the audit chooses from; 3 by default. */
  takes?: number;
  /** Varies the takes; 0 by default. */
  seed?: number;
  /** Keeps one cycle of the move, without its way in and out. */
  loop?: boolean;
  /** By default all work is done on the calling thread. */
  pool?: Pool;
  /** What to call the character in messages. */
  title?: string;
}

export interface WordsMoveReport {
  name: string;
  /** Seconds. */
  duration: number;
  loop: boolean;
  /** Metres a second, and degrees to the left, by which a game must carry and turn the character. */
  speed?: number;
  turn?: number;
  /** Whether the clip itself makes its travel. */
  rootMotion: boolean;
  /** In order, with their seconds in the clip. The moves of one step are made at the same time. */
  steps: { from: number; to: number; moves: MoveRead[] }[];
  /** The words that changed nothing. */
  unused: string[];
  takes: TakeReport[];
  /** The take that was kept, counted from 1, and why. */
  chosen: { take: number; reason: string };
}

export interface WordsMoved extends WordsMoveReport {
  /** As it was given, in its own axes and units, with the new clip after its own. */
  asset: Asset;
  warnings: string[];
}

const TAKES = { usual: 3, most: 12 };
/** Metres by which dropping keys may move the skin: too little to slip a shoe, or to part a hand from a brow. */
const KEY_TOLERANCE = 0.0005;
const MOST_NAMED_MOVES = 4;
/** A hand that stays farther than this share of the height from what it should touch is seen not to. */
const VISIBLE_MISS = 0.035;

function checkOptions({ name, takes = TAKES.usual, seed = 0 }: WordsOptions): void {
  if (name?.trim() === '') throw new InputError('the name of a clip cannot be empty');
  if (!(Number.isInteger(takes) && takes >= 1 && takes <= TAKES.most))
    throw new InputError(`there cannot be ${takes} takes; give a whole number from 1 to ${TAKES.most}`);
  checkSeed(seed);
}

function nameFor(parts: readonly ReadPart[], { clips }: Asset): string {
  const names = [...new Set(parts.map(({ read }) => read.name))].slice(0, MOST_NAMED_MOVES);
  const stem =
    names
      .join(' ')
      .toLowerCase()
      .match(/[\p{L}\d]+/gu)
      ?.join('_') ?? 'move';
  return unusedName(stem, (name) => clips.some((clip) => clip.name === name));
}

/** It adds what it has to say to `warnings`. */
function fitterOf(character: Character, loop: boolean, warnings: string[]): Fit {
  let retargeter: Retargeter | undefined;
  return ({ motion, clip }, use) =>
    namingFile(motion.name, () => {
      const { recording } = motion;
      const source = clip === undefined ? recording.clips[0] : findClip(recording, clip);
      retargeter ??= new Retargeter(character);
      const choices = use === 'alone' ? { trim: true, loop } : { trim: true, loop: use === 'cycle', inPlace: false };
      const fitted = retargeter.retarget(new Performer(recording), source, clip ?? motion.name, choices);
      warnings.push(...motion.warnings, ...fitted.warnings);
      return fitted.clip;
    });
}

function missWarnings({ clip, miss }: Performed, { figure }: Actor): string[] {
  if (!miss || miss.metres < VISIBLE_MISS * figure.height) return [];
  const short = `${(100 * miss.metres).toFixed(0)} cm`;
  return [`${clip.name}: this body's ${miss.side} hand cannot get to its ${miss.place}, and stops ${short} away`];
}

/** Adds a clip that acts out a sentence to any rigged humanoid. Its mesh, skeleton, axes and units stay as they are. */
export async function moveAssetFromWords(
  asset: Asset,
  sentence: string,
  options: WordsOptions = {},
): Promise<WordsMoved> {
  const { takes = TAKES.usual, seed = 0, loop = false, pool = inlinePool, title = 'the character' } = options;
  checkOptions(options);
  const requests = requestsIn(sentence, options);
  const { standIn, actor } = await runStage('roles', options, () =>
    namingFile(title, () => {
      const found = standInFor(asset);
      return { standIn: found, actor: new Actor(found.character) };
    }),
  );
  const { character } = standIn;
  const warnings: string[] = [];
  const steps = await runStage('describe', options, () =>
    stepsFor(sentence, requests, fitterOf(character, loop, warnings), options),
  );
  const [parts, script] = [steps.flat(), steps.map(stepOf)];
  const name = options.name ?? nameFor(parts, asset);
  // Only beats differ from take to take.
  const deliveries = script.some(({ layers }) => layers.length) ? deliveriesOf(takes, seed) : deliveriesOf(1, 0);
  const performed = await runStage('motion', options, () =>
    deliveries.map((delivery) => perform(actor, delivered(script, delivery), name, loop)),
  );
  const [subject, clips] = [subjectOf(character, character.body), performed.map(({ clip }) => clip)];
  const audits = await runStage('audit', options, () => screened(subject, character.body.pelvis, clips, pool));
  const reports = deliveries.map((delivery, take) => takeReport(delivery, audits[take], limitsFor(subject.scale)));
  const { best, reason } = bestOf(reports);
  const { clip, starts } = performed[best];
  const keyed = new KeyReducer(asset.mesh, standIn.rig).reduce(
    standIn.toFile(clip),
    () => KEY_TOLERANCE / standIn.unit,
  );
  const added = withPoseShapes(asset, keyed);
  const own = clipsBeside(asset.clips, [added]);
  return {
    asset: { ...asset, clips: [...own.clips, added] },
    name,
    duration: clip.duration,
    loop: clip.loop,
    speed: clip.travel?.speed,
    turn: clip.turn && clip.turn / DEGREE,
    rootMotion: clip.rootMotion ?? false,
    steps: steps.map((moves, at) => ({
      from: starts[at],
      to: starts[at + 1] ?? clip.duration,
      moves: moves.map(readOf),
    })),
    unused: [...new Set(parts.flatMap(({ unused }) => unused))],
    takes: reports,
    chosen: { take: best + 1, reason },
    warnings: [
      ...scriptWarnings(parts),
      ...new Set(warnings),
      ...missWarnings(performed[best], actor),
      ...reports[best].faults,
      ...own.warnings,
    ],
  };
}
