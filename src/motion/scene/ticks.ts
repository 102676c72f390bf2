// A track's steps as a run of moments close together: which clips play, and where they have carried the body.
import type { SceneStep } from '../../formats/scene-file.js';
import { clamp, DEGREE, lerp, minBy, range, smoothstep, sum } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import type { Actor } from './actor.js';
import type { Move } from './move.js';
import { advanced, NOWHERE, type Spot, spotBetween } from './spot.js';

/** A clip, and seconds of it since it began. */
export interface Playing {
  move: Move;
  clock: number;
}

export interface Tick {
  time: number;
  spot: Spot;
  /** The step's own clip, and while it takes over, that of the step before. */
  playing: Playing;
  fading?: Playing;
  /** The share of `playing` in the pose. */
  weight: number;
}

/** Two ticks of one step. Where steps meet, a span's end and the next one's start differ only in what they list. */
export interface Span {
  from: Tick;
  to: Tick;
  /** How far each clip alone would carry the body, without any steering. */
  strides: { playing: Spot; fading?: Spot };
  /** Whether one clip plays, unsteered. */
  isPlain: boolean;
}

const TICKS_A_SECOND = 60;
/** The phases of a gait that are tried for the one to set out from. */
const START_PHASES = 32;
/** Steering builds up, and dies away, over this many seconds. */
const STEERING_EASE = 0.4;

/** Seconds, where `duration` is its clip's. */
export function stepSeconds({ seconds, rate }: SceneStep, duration: number): number {
  return seconds ?? duration / rate;
}

/** The share of a step's turn that is made by some time: at an even rate, but for its two ends. */
function steered(time: number, seconds: number): number {
  const ease = Math.min(STEERING_EASE, seconds / 2);
  const ramped = (since: number): number => (since < ease ? Math.max(0, since) ** 2 / (2 * ease) : since - ease / 2);
  const at = clamp(time, 0, seconds);
  return seconds && (ramped(at) - ramped(at - seconds + ease)) / (seconds - ease);
}

/** Where a clip is joined. A gait takes up another's phase, or else starts where its feet are most nearly in place. */
function startingClock(actor: Actor, move: Move, before?: Playing): number {
  if (!before || !move.clip.loop) return 0;
  const [{ duration }, time] = [move.clip, before.move.timeAt(before.clock)];
  if (before.move === move) return time;
  if (!move.isGait) return 0;
  if (before.move.isGait)
    return duration * ((time / before.move.clip.duration - before.move.strike + move.strike + 1) % 1);
  const gap = (clock: number): number =>
    sum(
      actor.legs.map(
        (_, foot) => vec3.distance(move.footAt(foot, clock).ankle, before.move.footAt(foot, time).ankle) ** 2,
      ),
    );
  return (
    minBy(
      range(START_PHASES).map((phase) => (duration * phase) / START_PHASES),
      gap,
    ) ?? 0
  );
}

/** Seconds of each clip in a second of the scene. Two gaits share one cadence, so that their feet stay in step. */
function ratesOf({ playing, fading }: Tick, own: number, earlier: number, weight: number): [number, number] {
  if (!fading?.move.isGait || !playing.move.isGait) return [own, earlier];
  const [cycle, earlierCycle] = [playing.move.clip.duration, fading.move.clip.duration];
  const cadence = lerp(earlier / earlierCycle, own / cycle, weight);
  return [cadence * cycle, cadence * earlierCycle];
}

/** One step from its first tick, for `seconds` and then `beyond`. */
function spansOfStep(start: Tick, step: SceneStep, earlierRate: number, seconds: number, beyond: number): Span[] {
  const blend = Math.min(step.blend, seconds);
  const count = Math.max(1, Math.ceil(TICKS_A_SECOND * (seconds + beyond)));
  const interval = (seconds + beyond) / count;
  const weightAt = (time: number): number => (start.fading && blend > 0 ? smoothstep(0, blend, time) : 1);
  let from: Tick = { ...start, weight: weightAt(0) };
  // A blend hides the start of a clip's own turn. The rest of the clip makes that up, so that a quarter turn stays one.
  const { loop, duration } = start.playing.move.clip;
  const playedFor = Math.min(seconds, duration / step.rate);
  let owed = 0;
  return range(count).map((at) => {
    if (from.weight === 1) from = { ...from, fading: undefined };
    const [before, after] = [at * interval, (at + 1) * interval];
    const weight = (from.weight + weightAt(after)) / 2;
    const [rate, fadingRate] = ratesOf(from, step.rate, earlierRate, weight);
    const playing = { ...from.playing, clock: from.playing.clock + rate * interval };
    const fading = from.fading && { ...from.fading, clock: from.fading.clock + fadingRate * interval };
    const strides = {
      playing: playing.move.stride(from.playing.clock, playing.clock),
      fading: from.fading && fading?.move.stride(from.fading.clock, fading.clock),
    };
    const stride = strides.fading ? spotBetween(strides.fading, strides.playing, weight) : strides.playing;
    if (strides.fading && !loop) owed += (1 - weight) * strides.playing.heading;
    const repaid = (owed * interval) / Math.max(interval, playedFor - before) || 0;
    owed -= repaid;
    const steer = repaid + step.turn * DEGREE * (steered(after, seconds) - steered(before, seconds));
    const spot = advanced(from.spot, { ...stride, heading: stride.heading + steer });
    const to = { time: start.time + after, spot, playing, fading, weight: weightAt(after) };
    const span = { from, to, strides, isPlain: !fading && steer === 0 };
    from = to;
    return span;
  });
}

/** From the origin, facing +Z. There is always one. The last step goes on until `duration`, so that nobody freezes while others move. */
export function spansOf(actor: Actor, clips: readonly SceneStep[], duration: number): Span[] {
  const steps: readonly (Omit<SceneStep, 'clip'> & { clip?: string })[] = clips.length
    ? clips
    : [{ blend: 0, rate: 1, turn: 0 }];
  let last: Pick<Tick, 'time' | 'spot'> & Partial<Tick> = {
    time: 0,
    spot: NOWHERE,
  };
  return steps.flatMap((given, at) => {
    const move = actor.move(given.clip);
    const step = { ...given, clip: move.clip.name };
    const seconds = stepSeconds(step, move.clip.duration);
    const beyond = at === steps.length - 1 ? Math.max(0, duration - last.time - seconds) : 0;
    const playing = { move, clock: startingClock(actor, move, last.playing) };
    const start = { time: last.time, spot: last.spot, playing, fading: last.playing, weight: 0 };
    const spans = spansOfStep(start, step, steps[at - 1]?.rate ?? 1, seconds, beyond);
    last = spans[spans.length - 1].to;
    return spans;
  });
}
