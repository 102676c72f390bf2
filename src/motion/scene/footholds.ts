// Keeps a foot that is down where it is, while a blend or steering would drag it. It catches up in the air, and a foot
// that its clip never lifts takes a small step of its own.
import { clamp, lerp, minBy, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Actor } from './actor.js';
import type { FootState } from './move.js';
import { pointFrom, type Spot, turned } from './spot.js';
import type { Playing, Span, Tick } from './ticks.js';

/** How far a foot is kept from where its clips put it: metres in the world, and radians to the left. */
export type Hold = Spot;

/** Shares of the leg's length. A foot is wholly held below the first lift, and wholly free above the second. */
const HELD_LIFT = { full: 0.006, none: 0.018 };
const MOST_OFFSET = 0.45;
/** A standing foot steps when it is this far out of place. */
const STEP_OFFSET = 0.05;
const STEP_HEIGHT = 0.045;
/** Radians. */
const MOST_TWIST = 0.8;
const STEP_TWIST = 0.25;
/** Seconds, for a leg one metre long. As with a pendulum, they go by the root of its length. */
const CATCH_UP = 0.09;
const STEP_SECONDS = 0.36;
/** The share of a step in which the foot only rises, or only sinks. */
const STRAIGHT_UP = 0.15;
/** In metres and radians: less than this is nothing. */
const NEGLIGIBLE = 1e-5;

export const NO_HOLD: Hold = { position: vec3.ZERO, heading: 0 };

interface Foot {
  length: number;
  hold: Hold;
  /** How far through a step of its own it is, from 0 to 1. */
  stepping?: number;
  /** From 0 in the air to 1 on the floor. */
  grip: number;
}

function footIn({ playing, fading, weight }: Tick, foot: number): FootState {
  const own = playing.move.footAt(foot, playing.clock);
  if (!fading) return own;
  const earlier = fading.move.footAt(foot, fading.clock);
  return { ankle: vec3.lerp(earlier.ankle, own.ankle, weight), lift: lerp(earlier.lift, own.lift, weight) };
}

/** How far a span moves a foot over the floor, beyond what its clips would each have rolled and turned it. */
function dragOf({ from, to, strides }: Span, foot: number): Hold {
  const alone = (before: Playing, after: Playing, stride: Spot): Vec3 =>
    vec3.sub(
      pointFrom(stride, after.move.footAt(foot, after.clock).ankle),
      before.move.footAt(foot, before.clock).ankle,
    );
  const weight = (from.weight + to.weight) / 2;
  let [roll, turn] = [alone(from.playing, to.playing, strides.playing), strides.playing.heading];
  if (from.fading && to.fading && strides.fading) {
    roll = vec3.lerp(alone(from.fading, to.fading, strides.fading), roll, weight);
    turn = lerp(strides.fading.heading, turn, weight);
  }
  const moved = vec3.sub(pointFrom(to.spot, footIn(to, foot).ankle), pointFrom(from.spot, footIn(from, foot).ankle));
  const [x, , z] = vec3.sub(moved, turned(roll, from.spot.heading));
  return { position: [x, 0, z], heading: to.spot.heading - from.spot.heading - turn };
}

/** The share of its hold that a foot keeps through some seconds. It also moves the foot's own step on. */
function keptShare(foot: Foot, seconds: number): number {
  const pace = seconds / Math.sqrt(foot.length);
  if (foot.stepping === undefined) return Math.exp((-(1 - foot.grip) * pace) / CATCH_UP);
  const left = (progress: number): number => 1 - smoothstep(STRAIGHT_UP, 1 - STRAIGHT_UP, progress);
  const before = left(foot.stepping);
  foot.stepping += pace / STEP_SECONDS;
  const kept = foot.stepping > 1 - STRAIGHT_UP && before === 0 ? 1 : left(foot.stepping) / before;
  if (foot.stepping >= 1) foot.stepping = undefined;
  return kept;
}

function follow(foot: Foot, span: Span, index: number): void {
  const { length } = foot;
  const drag = dragOf(span, index);
  foot.grip = smoothstep(HELD_LIFT.none * length, HELD_LIFT.full * length, footIn(span.to, index).lift);
  const kept = keptShare(foot, span.to.time - span.from.time);
  const [x, , z] = vec3.capped(
    vec3.scale(vec3.addScaled(foot.hold.position, drag.position, -foot.grip), kept),
    MOST_OFFSET * length,
  );
  const y = foot.stepping === undefined ? 0 : STEP_HEIGHT * length * Math.sin(Math.PI * foot.stepping);
  const heading = clamp(kept * (foot.hold.heading - foot.grip * drag.heading), -MOST_TWIST, MOST_TWIST);
  foot.hold = Math.hypot(x, y, z, heading) < NEGLIGIBLE ? NO_HOLD : { position: [x, y, z], heading };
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

/** For the start of the first span and the end of each, the hold on each of the actor's legs. */
export function holdsOf(actor: Actor, spans: readonly Span[]): Hold[][] {
  const feet = actor.legs.map(({ length }): Foot => ({ length, hold: NO_HOLD, grip: 1 }));
  const holds = [feet.map(({ hold }) => hold)];
  for (const span of spans) {
    feet.forEach((foot, index) => {
      follow(foot, span, index);
    });
    startStep(feet, span.to);
    holds.push(feet.map(({ hold }) => hold));
  }
  return holds;
}
