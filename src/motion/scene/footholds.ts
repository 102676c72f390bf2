// Keeps a foot that is down where it is, while a blend or steering would drag it. It catches up in the air, and a foot
// that its clip never lifts takes a small step of its own.
import { cover } from '../../math/filter.js';
import { clamp, minBy, smoothstep, sum } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Actor } from './actor.js';
import { type FootShape, footBetween } from './foot.js';
import type { FootState } from './move.js';
import { pointFrom, type Spot } from './spot.js';
import type { Span, Tick } from './ticks.js';

/** How far a foot is kept from where its clips put it: metres in the world, and radians to the left. */
export type Hold = Spot;

/** The share of a blend that must have a foot down for it to be held. */
const GRIP = { none: 0.5, full: 0.7 };
/** Rise over run: a sole that tips more than this is wholly on its heel or its toe. */
const FLAT = 0.05;
/** Shares of the leg's length. A foot catches up only while it is higher than the first. */
const SCUFF = 0.005;
const CLEARANCE = 0.03;
const MOST_OFFSET = 0.45;
/** A standing foot steps when it is this far out of place. */
const STEP_OFFSET = 0.05;
const STEP_HEIGHT = 0.045;
/** A leg is straightened no further than this, unless its clip does so, and the hips sink no further for it. */
const STRAIGHTEST = 0.99;
const DEEPEST = 0.15;
/** The deviation, in ticks, over which the hips' sinking is spread. */
const DROP_EASE = 3;
/** Radians. */
const MOST_TWIST = 0.8;
const STEP_TWIST = 0.25;
/** Seconds, for a leg one metre long. As with a pendulum, they go by the root of its length. */
const CATCH_UP = 0.07;
const STEP_SECONDS = 0.36;
/** The share of a step in which the foot only rises, or only sinks. */
const STRAIGHT_UP = 0.15;
/** In metres and radians: less than this is nothing. */
const NEGLIGIBLE = 1e-4;

export const NO_HOLD: Hold = { position: vec3.ZERO, heading: 0 };

interface Foot {
  length: number;
  hold: Hold;
  /** How far through a step of its own it is, from 0 to 1. */
  stepping?: number;
  /** From 0 in the air to 1 on the floor. */
  grip: number;
  /** Seconds since it left the floor. */
  aloft: number;
  /** Metres by which the hips must sink for it to be reached. */
  drop: number;
}

/** One clip's part in what a foot does through a span. */
interface Part {
  weight: number;
  from: FootState;
  to: FootState;
  stride: Spot;
}

function partsOf({ from, to, strides }: Span, foot: number): Part[] {
  const weight = (from.weight + to.weight) / 2;
  return (['playing', 'fading'] as const).flatMap((which) => {
    const [before, after, stride] = [from[which], to[which], strides[which]];
    if (!before || !after || !stride) return [];
    const [start, end] = [before, after].map(({ move, clock }) => move.footAt(foot, clock));
    return [{ weight: which === 'playing' ? weight : 1 - weight, from: start, to: end, stride }];
  });
}

/** How far a span moves a foot over the floor, beyond how the clips that have it `down` roll and turn it. */
function dragOf({ from, to }: Span, start: FootShape, end: FootShape, down: readonly Part[], twist: number): Hold {
  const onToe = smoothstep(-1, 1, (end.heel[1] - end.toe[1]) / (FLAT * vec3.distance(end.heel, end.toe) || 1));
  const armOf = ({ ankle, heel, toe }: FootShape): Vec3 => vec3.sub(vec3.lerp(heel, toe, onToe), ankle);
  // A turn is held apart from this, so only the ankle goes round with the body.
  const shiftOf = (before: FootShape, after: FootShape, stride: Spot): Vec3 =>
    vec3.add(vec3.sub(pointFrom(stride, after.ankle), before.ankle), vec3.sub(armOf(after), armOf(before)));
  const made: Spot = {
    position: vec3.yawed(vec3.sub(to.spot.position, from.spot.position), -from.spot.heading),
    heading: to.spot.heading - from.spot.heading,
  };
  const total = sum(down.map(({ weight }) => weight));
  const roll = vec3.sub(armOf(end), armOf(start));
  // A foot that is held twisted rolls along its own length, and not the body's.
  let shift = vec3.add(shiftOf(start, end, made), vec3.sub(vec3.yawed(roll, twist), roll));
  let { heading } = made;
  for (const part of down) {
    shift = vec3.addScaled(shift, shiftOf(part.from, part.to, part.stride), -part.weight / total);
    heading -= (part.stride.heading * part.weight) / total;
  }
  return { position: vec3.yawed([shift[0], 0, shift[2]], from.spot.heading), heading };
}

/** The share of its hold that a foot keeps through some seconds. It also moves the foot's own step on. */
function keptShare(foot: Foot, seconds: number): number {
  const pace = seconds / Math.sqrt(foot.length);
  const freedom = (1 - foot.grip) * smoothstep(0, 2 * CATCH_UP, foot.aloft / Math.sqrt(foot.length));
  if (foot.stepping === undefined) return Math.exp((-freedom * pace) / CATCH_UP);
  const left = (progress: number): number => 1 - smoothstep(STRAIGHT_UP, 1 - STRAIGHT_UP, progress);
  const before = left(foot.stepping);
  foot.stepping += pace / STEP_SECONDS;
  const kept = foot.stepping > 1 - STRAIGHT_UP && before === 0 ? 1 : left(foot.stepping) / before;
  if (foot.stepping >= 1) foot.stepping = undefined;
  return kept;
}

function dropFor({ hip, ankle }: FootShape, offset: Vec3, length: number): number {
  const reach = Math.max(STRAIGHTEST * length, vec3.distance(hip, ankle));
  const [x, y, z] = vec3.sub(hip, vec3.add(ankle, offset));
  return clamp(y - Math.sqrt(Math.max(0, reach ** 2 - x ** 2 - z ** 2)), 0, DEEPEST * length);
}

function follow(foot: Foot, span: Span, index: number): void {
  const { length } = foot;
  const parts = partsOf(span, index);
  const [own, earlier = own] = parts;
  const start = footBetween(earlier.from, own.from, span.from.weight);
  const end = footBetween(earlier.to, own.to, span.to.weight);
  const down = parts.filter(({ from, weight }) => from.isDown && weight > 0);
  foot.grip = smoothstep(GRIP.none, GRIP.full, sum(down.map(({ weight }) => weight)));
  const drag = foot.grip > 0 ? dragOf(span, start, end, down, foot.hold.heading) : NO_HOLD;

  // A blend would lower a swinging foot until it scuffed.
  const clearances = parts.map(
    ({ to, weight }) => Math.min(to.lift, CLEARANCE * length) * smoothstep(0, 1 - GRIP.full, weight),
  );
  const raise = Math.max(0, Math.max(...clearances) - end.lift);
  const seconds = span.to.time - span.from.time;
  foot.aloft = foot.grip < 1 && end.lift + raise > SCUFF * length ? foot.aloft + seconds : 0;
  const kept = keptShare(foot, seconds);
  const held = vec3.scale(vec3.addScaled(foot.hold.position, drag.position, -foot.grip), kept);
  const [x, , z] = vec3.capped(held, MOST_OFFSET * length);
  const y = raise + (foot.stepping === undefined ? 0 : STEP_HEIGHT * length * Math.sin(Math.PI * foot.stepping));
  const heading = clamp(kept * (foot.hold.heading - foot.grip * drag.heading), -MOST_TWIST, MOST_TWIST);
  foot.hold = Math.hypot(x, y, z, heading) < NEGLIGIBLE ? NO_HOLD : { position: [x, y, z], heading };
  foot.drop = foot.hold === NO_HOLD ? 0 : dropFor(end, vec3.yawed(foot.hold.position, -span.to.spot.heading), length);
}

/** Up to half of the feet step at once, the farthest out of place first, while the clips keep all of them down. */
function startStep(feet: readonly Foot[], { playing, weight }: Tick): void {
  const stepping = feet.filter((foot) => foot.stepping !== undefined);
  if ((playing.move.isGait && weight > 0) || 2 * (stepping.length + 1) > Math.max(2, feet.length)) return;
  if (feet.some(({ grip }) => grip < 1)) return;
  const strain = ({ hold, length }: Foot): number =>
    Math.max(vec3.length(hold.position) / (STEP_OFFSET * length), Math.abs(hold.heading) / STEP_TWIST);
  const worst = minBy(
    feet.filter((foot) => !stepping.includes(foot)),
    (foot) => -strain(foot),
  );
  if (worst && strain(worst) > 1) worst.stepping = 0;
}

/** True of most spans: one clip plays, and either no foot is held, or all stand where they are. */
function changesNothing({ isPlain, from: { playing } }: Span, feet: readonly Foot[]): boolean {
  if (!isPlain || feet.some(({ stepping }) => stepping !== undefined)) return false;
  if (feet.every(({ hold }) => hold === NO_HOLD)) return true;
  const isAtRest = feet.every(({ grip, hold }) => grip === 1 && hold.position[1] === 0);
  return isAtRest && !playing.move.isGait && playing.move.standsAt(playing.clock);
}

/** Each is for the start of the first span, and then for the end of every span. */
export interface Footing {
  /** On each of the actor's legs. */
  holds: Hold[][];
  /** Metres by which the hips sink. */
  drops: number[];
}

export function footingOf(actor: Actor, spans: readonly Span[]): Footing {
  const feet = actor.legs.map(({ length }): Foot => ({ length, hold: NO_HOLD, grip: 1, aloft: 0, drop: 0 }));
  const holds = [feet.map(({ hold }) => hold)];
  const needs = [0];
  for (const span of spans) {
    if (!changesNothing(span, feet)) {
      for (const [index, foot] of feet.entries()) follow(foot, span, index);
      startStep(feet, span.to);
    }
    holds.push(feet.map(({ hold }) => hold));
    needs.push(Math.max(0, ...feet.map(({ drop }) => drop)));
  }
  return { holds, drops: cover(needs, DROP_EASE) };
}
