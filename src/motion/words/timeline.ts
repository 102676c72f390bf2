// Beats become whole key poses at times, with a move's repeats and holds spelt out.
import { range, sum } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, SIDES, type Side } from '../../model/body.js';
import type { Beat, Ease, FootGoal, HandGoal, Move } from './beats.js';
import { footOf, handOf } from './variation.js';

export interface Key {
  /** Seconds. */
  time: number;
  ease: Ease;
  hop: boolean;
  hips: Vec3;
  pelvis: Vec3;
  chest: Vec3;
  head: Vec3;
  /** A hand without a goal does whatever lies under the move: it hangs, or swings with a gait. */
  hands: Record<Side, HandGoal | undefined>;
  feet: Record<Side, Required<FootGoal>>;
}

/** A move, and how the words want it timed. */
export interface Timed {
  move: Move;
  /** Seconds for each of the beats' own. */
  tempo: number;
  count?: number;
  /** How long to hold it, or to go on with it. */
  seconds?: number;
  /** Seconds to wait before it. */
  delay?: number;
}

const footAt = ({ at = [0, 0, 0], heel = 0, turn = 0 }: FootGoal): Required<FootGoal> => ({ at, heel, turn });
const STANDING: Key = {
  time: 0,
  ease: 'smooth',
  hop: false,
  hips: vec3.ZERO,
  pelvis: vec3.ZERO,
  chest: vec3.ZERO,
  head: vec3.ZERO,
  hands: { left: undefined, right: undefined },
  feet: bySide(() => footAt({})),
};
/**
 * A person's seconds: to stand again, more for each foot that must step and each leg length to rise, and to be still.
 */
const RETURN = { seconds: 0.55, step: 0.17, rise: 0.9, still: 0.2 };
/** A person's seconds. */
const WEIGHT_SHIFT = 0.12;
/** Leg lengths by which the hips sink in a pose such as sitting. */
const LOW_POSE = 0.2;

function nextKey(key: Key, beat: Beat, tempo: number): Key {
  const { hips = key.hips, pelvis = key.pelvis, chest = key.chest, head = key.head } = beat;
  return {
    time: key.time + tempo * beat.seconds,
    ease: beat.ease ?? 'smooth',
    hop: beat.hop ?? false,
    hips,
    pelvis,
    chest,
    head,
    hands: bySide((side) => {
      const goal = handOf(beat, side);
      return goal === 'rest' ? undefined : (goal ?? key.hands[side]);
    }),
    feet: bySide((side) => footAt(footOf(beat, side) ?? key.feet[side])),
  };
}

const lastOf = (keys: readonly Key[]): Key => keys[keys.length - 1];
const secondsOf = (beats: readonly Beat[] = []): number => sum(beats.map(({ seconds }) => seconds));

function play(keys: Key[], beats: readonly Beat[] | undefined, tempo: number): void {
  for (const beat of beats ?? []) keys.push(nextKey(lastOf(keys), beat, tempo));
}

function standUp(keys: Key[], tempo: number): void {
  const { time, hips, feet } = lastOf(keys);
  const steps = SIDES.filter((side) => vec3.length(feet[side].at) > 0).length;
  const seconds = RETURN.seconds + RETURN.step * steps + RETURN.rise * Math.max(0, -hips[1]);
  keys.push({ ...STANDING, time: time + tempo * seconds });
}

/** Seconds of one cycle; 0 for a move that has none. */
export function cycleSeconds({ move, tempo }: Timed): number {
  return tempo * secondsOf(move.cycle);
}

/** Seconds that a move takes to get down into its pose and to get up again; none for one that stays on its feet. */
export function sinkingSeconds(timed: Timed): [down: number, up: number] {
  const [way, { keys }] = [wayInto(timed.move), timelineOf([{ ...timed, count: 1, seconds: 1 }])];
  const [down, held] = [timed.tempo * secondsOf(way), keys[way.length]];
  return timed.move.stays && held.hips[1] < -LOW_POSE ? [down, lengthOf(keys) - down - 1] : [0, 0];
}

/** Whether a move can go on for any time, by its cycle or as a pose. */
export function canGoOn({ move }: Timed): boolean {
  return !!move.cycle?.length || !!move.stays;
}

/** As many cycles as come nearest to some seconds, retimed to fill them. */
function fill(keys: Key[], timed: Timed, seconds: number): void {
  const one = cycleSeconds(timed);
  const count = timed.count ?? Math.max(1, Math.round(seconds / one));
  for (const _ of range(count)) play(keys, timed.move.cycle, (timed.tempo * seconds) / (count * one));
}

/** Weight is shifted before a first step. */
function wayInto({ beats }: Move): Beat[] {
  return SIDES.some((side) => footOf(beats[0], side)) ? [{ seconds: WEIGHT_SHIFT }, ...beats] : beats;
}

/** What lies between a move's way in and its way out. */
function playMiddle(keys: Key[], timed: Timed): void {
  const { move, tempo, count, seconds } = timed;
  if (move.cycle?.length) fill(keys, timed, seconds ?? (count ?? move.times ?? 1) * cycleSeconds(timed));
  else if (seconds ?? move.hold) play(keys, [{ seconds: seconds ?? tempo * (move.hold ?? 0) }], 1);
}

/** Whether one move can go straight on from another, as a punch does from the guard that both start with. */
export function sharesStance(one: Move, next: Move): boolean {
  const stanceOf = ({ beats }: Move): string => JSON.stringify(beats);
  return !!next.cycle?.length && !one.after?.length && stanceOf(one) === stanceOf(next);
}

/** Moves one after another, from standing to standing, and the time at which each starts. */
export function timelineOf(moves: readonly Timed[]): { keys: Key[]; starts: number[] } {
  const [keys, starts] = [[STANDING], [] as number[]];
  moves.forEach((timed, at) => {
    const { move, tempo, count = 1 } = timed;
    const rounds = move.cycle?.length ? 1 : count;
    if (timed.delay) play(keys, [{ seconds: timed.delay }], 1);
    starts.push(lastOf(keys).time);
    for (const round of range(rounds)) {
      if (!(moves[at - 1] && sharesStance(moves[at - 1].move, move))) play(keys, wayInto(move), tempo);
      playMiddle(keys, timed);
      if (round === rounds - 1 && moves[at + 1] && sharesStance(move, moves[at + 1].move)) continue;
      play(keys, move.after, tempo);
      standUp(keys, tempo);
    }
  });
  play(keys, [{ seconds: RETURN.still }], moves[moves.length - 1].tempo);
  return { keys, starts };
}

export function lengthOf(keys: readonly Key[]): number {
  return lastOf(keys).time;
}

/** A move that goes on for all of some seconds, its way in and out included. */
export function filling(timed: Timed, seconds: number): Timed {
  const bare = lengthOf(timelineOf([{ ...timed, count: 1, seconds: 1 }]).keys) - 1;
  return { ...timed, seconds: Math.max(seconds - bare, cycleSeconds(timed), timed.tempo * RETURN.still) };
}

/** A move that is already under way, repeating each `period` seconds for some laps. */
export function steadyTimeline(timed: Timed, period: number, laps: number): Key[] {
  const way = [STANDING];
  play(way, [...timed.move.beats, ...(timed.move.cycle ?? [])], 1);
  const keys = [{ ...lastOf(way), time: 0 }];
  for (const _ of range(laps)) playMiddle(keys, { ...timed, seconds: period });
  return keys;
}
