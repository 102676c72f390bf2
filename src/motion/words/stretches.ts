// Each step of a script as a stretch of frames with its legs and trunk done, and the timelines that its arms follow.
import { minBy, range } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { InputError } from '../../model/errors.js';
import { RATE } from '../retarget/sighting.js';
import type { Take } from '../take.js';
import type { Actor } from './actor.js';
import { bridgeBetween } from './bridge.js';
import { played, replayed, type Stride, strode, takeFor } from './carriers.js';
import { standingFrames } from './lower-body.js';
import { withinReach } from './meeting.js';
import type { BuiltIn, Layer, Manner, Recorded, Step } from './script.js';
import {
  canGoOn,
  cycleSeconds,
  filling,
  type Key,
  lengthOf,
  sinkingSeconds,
  steadyTimeline,
  type Timed,
  timelineOf,
} from './timeline.js';
import { type Laid, layTrunk } from './upper-body.js';
import { carriedFrame, NO_COURSE, onward } from './whole-frames.js';

export interface Stretch extends Laid {
  timelines: Key[][];
  /** Seconds into it at which each of its steps starts. */
  starts: number[];
  /** Whether its feet are still to be planted. */
  isLoose?: boolean;
  /** Whether it starts and ends in a stance of its own. */
  isForeign?: boolean;
}

/** A longer move is a mistake, and would take minutes to audit. */
const MOST_SECONDS = 120;
/** Steps of a gait that has no count, in a sentence that goes on. */
const USUAL_STEPS = 4;
/** Starting and stopping shorten the steps, so a distance may take this many more. */
const SHORT_STEPS = 2;
/** A person's seconds for which a pose loops, and that are made on each side of a loop and cut off. */
const [POSE_SECONDS, MARGIN] = [3.2, 0.7];
/** The share of the way down, and of the way up, for which other moves wait. */
const WAITING = 0.7;

export function checkLength(seconds: number): void {
  if (seconds > MOST_SECONDS)
    throw new InputError(
      `the move would last ${Math.round(seconds)} s; keep it within ${MOST_SECONDS} s, or make a cycle with --loop`,
    );
}

function framesIn(seconds: number): number {
  checkLength(seconds);
  return Math.max(2, Math.round(seconds * RATE));
}

function timed(actor: Actor, { speed, move, ...layer }: Layer): Timed {
  return { ...layer, move: withinReach(actor, move), tempo: actor.pace / speed };
}

const isOpen = ({ count, seconds }: Omit<Manner, 'speed'>): boolean => count === undefined && seconds === undefined;

/** The seconds that a step's layers need. One that could go on for any time gives way to one that was timed. */
function secondsNeeded(actor: Actor, { carrier, layers }: Step): number {
  const isSet = [...layers, ...(carrier ? [carrier] : [])].some((each) => !isOpen(each));
  const needs = layers.map((layer) => {
    const own = timed(actor, layer);
    return lengthOf(timelineOf([isSet && isOpen(own) && canGoOn(own) ? filling(own, 0) : own]).keys);
  });
  return Math.max(0, ...needs);
}

function timelinesFor(actor: Actor, layers: readonly Layer[], seconds: number, delay = 0): Key[][] {
  return layers.map((layer) => {
    const own = { ...timed(actor, layer), delay };
    return timelineOf([isOpen(own) && canGoOn(own) ? filling(own, seconds) : own]).keys;
  });
}

function standing(actor: Actor, timelines: Key[][], starts = [0], period?: number): Stretch {
  const steps = framesIn(Math.max(...timelines.map(lengthOf)));
  const frames = standingFrames(actor, timelines, steps, period ?? steps / RATE);
  return { frames, courses: frames.map(() => NO_COURSE), timelines, starts };
}

/** Steps that are each one move, as one stretch, so that a stance can last from one to the next. */
export function chainedStretch(actor: Actor, layers: readonly Layer[]): Stretch {
  const { keys, starts } = timelineOf(layers.map((layer) => timed(actor, layer)));
  return standing(actor, [keys], starts);
}

/** What is done while sitting or kneeling waits until the body is nearly down, and ends as it starts to rise. */
export function layeredStretch(actor: Actor, step: Step): Stretch {
  const [base, ...others] = step.layers;
  const [down, up] = sinkingSeconds(timed(actor, base)).map((seconds) => WAITING * seconds);
  const seconds = Math.max(secondsNeeded(actor, step), secondsNeeded(actor, { layers: others }) + down + up);
  return standing(actor, [...timelinesFor(actor, [base], seconds), ...timelinesFor(actor, others, seconds - up, down)]);
}

function over(actor: Actor, laid: Laid, timelines: Key[][]): Stretch {
  for (const keys of timelines) layTrunk(actor.figure, laid.frames, keys, actor.pace, false);
  return { ...laid, timelines, starts: [0] };
}

function carrying(actor: Actor, laid: Laid, layers: readonly Layer[]): Stretch {
  return over(actor, laid, timelinesFor(actor, layers, (laid.frames.length - 1) / RATE));
}

/** How many steps a gait was asked for, by their number, its time or its distance. */
function stepsAsked({ count, seconds, metres }: BuiltIn, { duration, travel }: Take): number | undefined {
  const time = seconds ?? (metres && travel && metres / travel.speed);
  return count ?? (time && Math.max(1, Math.round((2 * time) / duration)));
}

/** A gait within a sentence, which starts and stops unless a gait comes before or after it. */
export function stridingStretch(
  actor: Actor,
  step: Step,
  gait: BuiltIn,
  from: Stride | undefined,
  stops: boolean,
): Stretch & { end: Stride } {
  const take = takeFor(actor, gait);
  const needed = Math.ceil((2 * secondsNeeded(actor, step)) / take.duration) - (stops ? 1 : 0);
  const least = Math.max(stepsAsked(gait, take) ?? USUAL_STEPS, needed);
  checkLength((least * take.duration) / 2);
  // Sideways, a foot that steps out is followed by the other before it can step again.
  const tries = range(gait.metres ? 1 + SHORT_STEPS : 1).map((more) =>
    strode(actor, take, take.travel?.direction[0] ? (least + more) | 1 : least + more, from, stops),
  );
  const wayOf = ({ courses }: Laid): number => vec3.length(courses[courses.length - 1].shift);
  const { end, ...laid } = minBy(tries, (each) => Math.abs(wayOf(each) - (gait.metres ?? 0))) ?? tries[0];
  return { ...carrying(actor, laid, step.layers), isLoose: true, end };
}

/**
 * One stretch after another, with a bridge if `actor` is given. The second's first frame is otherwise the first's
 * last.
 */
export function joined(first: Laid, then: Laid, actor?: Actor): Laid {
  const reached = first.courses[first.courses.length - 1];
  const frames = then.frames.map((frame) => carriedFrame(frame, reached));
  const courses = then.courses.map((course) => onward(reached, course));
  if (!actor)
    return { frames: [...first.frames, ...frames.slice(1)], courses: [...first.courses, ...courses.slice(1)] };
  const between = bridgeBetween(actor, first.frames[first.frames.length - 1], frames[0]);
  return {
    frames: [...first.frames, ...between, ...frames],
    courses: [...first.courses, ...between.map(() => reached), ...courses],
  };
}

/**
 * A clip for as many times as asked, and then held for as long as its layers need. A loop or a recording goes on
 * instead.
 */
export function repeatedStretch(actor: Actor, step: Step, carrier: BuiltIn | Recorded): Stretch {
  const source = 'clip' in carrier ? carrier.clip : takeFor(actor, carrier);
  const once = 'clip' in carrier ? replayed(actor, carrier) : played(actor, takeFor(actor, carrier));
  const [seconds, needed] = [(once.frames.length - 1) / RATE, secondsNeeded(actor, step)];
  const asked = carrier.count ?? Math.max(1, Math.round((carrier.seconds ?? 0) / seconds));
  const goesOn = source.loop || ('clip' in carrier && isOpen(carrier));
  const laps = goesOn ? Math.max(asked, Math.ceil(needed / seconds)) : asked;
  checkLength(laps * seconds);
  const isForeign = 'clip' in carrier || !once.frames[0].legs.left.planted;
  const { frames, courses } = range(laps - 1).reduce(
    (all) => joined(all, once, isForeign && !source.loop ? actor : undefined),
    once,
  );
  while (frames.length <= needed * RATE) {
    frames.push(carriedFrame(frames[frames.length - 1], NO_COURSE));
    courses.push(courses[courses.length - 1]);
  }
  return { ...carrying(actor, { frames, courses }, step.layers), isForeign };
}

/** Whole strides of a gait that is under way, with layers that start and end within them. */
export function lappedStretch(actor: Actor, step: Step, gait: BuiltIn): Stretch {
  const take = takeFor(actor, gait);
  const laps = Math.max(
    Math.ceil((stepsAsked(gait, take) ?? 1) / 2),
    Math.ceil(secondsNeeded(actor, step) / take.duration),
  );
  checkLength(laps * take.duration);
  return carrying(actor, played(actor, take, laps), step.layers);
}

export function canLoop(actor: Actor, { layers }: Step): boolean {
  return layers.every((layer) => canGoOn(timed(actor, layer)));
}

/** Several periods of a step that is under way, and the keys between which the middle one lies. */
export function steadyStretch(actor: Actor, { layers }: Step, gait?: BuiltIn): Stretch & { cut: [number, number] } {
  const all = layers.map((layer) => timed(actor, layer));
  const longest = Math.max(0, ...all.map((each) => each.seconds ?? (each.count ?? 1) * cycleSeconds(each)));
  const take = gait && takeFor(actor, gait);
  const strides = take
    ? Math.max(Math.ceil((stepsAsked(gait, take) ?? 1) / 2), Math.round(longest / take.duration))
    : 0;
  const steps = framesIn(take ? strides * take.duration : longest || POSE_SECONDS * actor.pace);
  const margin = Math.ceil((MARGIN * actor.pace * RATE) / steps);
  const laps = 2 * margin + 1;
  const timelines = all.map((each) => steadyTimeline(each, steps / RATE, laps));
  const stretch = take
    ? over(actor, played(actor, take, laps * strides), timelines)
    : standing(actor, timelines, [0], steps / RATE);
  return { ...stretch, cut: [margin * steps, (margin + 1) * steps] };
}
