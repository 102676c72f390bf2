// Turning on the spot, a step at a time. Angles are in degrees and lengths in leg lengths.
import * as quat from '../math/quat.js';
import { clamp, lerp, mean, smoothstep, sum } from '../math/scalar.js';
import * as vec3 from '../math/vec3.js';
import { bySide, SIDES, type Side, sideSign } from '../model/body.js';
import type { Action, FootSketch, Sketch, Stage } from './action.js';
import { turnOf } from './frame.js';
import { HANGING_ARM, TALL, UPRIGHT } from './standing.js';

/** Where each step lands, as a share of the whole turn. The foot on the turn's side goes first, and they alternate. */
const LANDINGS = { quarter: [0.68, 1, 1], half: [0.42, 0.58, 1, 1] };
/** A person's seconds: before the first step and after the last, from step to step, and in the air. */
const TIMING = { before: 0.2, after: 0.24, step: 0.37, air: 0.3 };
const STEP_HEIGHT = 0.045;
/** A foot that lands short of the turn's end steps this much wider, so that the heels do not meet. */
const WIDENING = 0.045;
/** The share of a step's time in the air in which the foot only rises, or only sinks. */
const STRAIGHT_UP = 0.12;
const WEIGHT_SHIFT = 0.05;
const DIP = 0.014;

interface Step {
  side: Side;
  start: number;
  from: number;
  to: number;
}

/** 0 outside a span, and 1 in its middle. */
function bump(time: number, from: number, to: number): number {
  return Math.sin(Math.PI * clamp((time - from) / (to - from), 0, 1)) ** 2;
}

function footAt(
  steps: readonly Step[],
  side: Side,
  angle: number,
  leap: number,
  time: number,
): FootSketch & { heading: number } {
  const own = steps.filter((step) => step.side === side);
  const { start, from, to } = own.findLast((step) => step.start - TIMING.before <= time) ?? own[0];
  const progress = (time - start) / TIMING.air;
  const along = smoothstep(STRAIGHT_UP, 1 - STRAIGHT_UP, progress);
  const [wideFrom, wideTo] = [from, to].map((share) => (share > 0 && share < 1 ? WIDENING : 0));
  const height = leap * STEP_HEIGHT * Math.sin(Math.PI * clamp(progress, 0, 1));
  return {
    inAir: progress > 0 && progress < 1,
    heading: angle * lerp(from, to, along),
    shift: [sideSign(side) * lerp(wideFrom, wideTo, along), height, 0],
    pitch: 16 * bump(progress, -0.5, 1.35),
    toe: 1 - bump(progress, 0, 1),
  };
}

/** A turn of `angle` degrees to the left. The head leads, the chest follows, and the arms trail. */
export function turn({ pace, leap }: Stage, angle: number): Action {
  const landings = Math.abs(angle) > 90 ? LANDINGS.half : LANDINGS.quarter;
  const steps = landings.map((to, index): Step => {
    const side = SIDES[(index + (angle > 0 ? 0 : 1)) % 2];
    return { side, start: TIMING.before + index * TIMING.step, from: landings[index - 2] ?? 0, to };
  });
  const seconds = steps[steps.length - 1].start + TIMING.air + TIMING.after;
  const at = (played: number): Sketch => {
    const time = played / pace;
    const feet = bySide((side) => footAt(steps, side, angle, leap, time));
    const eased = (from: number, to: number): number => angle * smoothstep(from * seconds, to * seconds, time);
    const heading = lerp(eased(0.02, 0.88), mean(SIDES.map((side) => feet[side].heading)), 0.3);
    const ahead = (lead: number, most: number): number => heading + most * Math.tanh((lead - heading) / most);
    const weight = sum(
      steps.map(({ side, start }) => -sideSign(side) * bump(time, start - TIMING.before, start + TIMING.air + 0.14)),
    );
    const busy = bump(time, 0, seconds);
    const [x, , z] = quat.rotate(turnOf(heading, 0, 0), vec3.scale(vec3.X, WEIGHT_SHIFT * weight));
    return {
      hips: [x, TALL * (1 - busy) ** 8 - DIP * Math.sqrt(busy), z],
      pelvis: [heading, 1.5 * busy, 1.5 * weight],
      chest: [ahead(eased(0, 0.8), 14), UPRIGHT + 2 * busy, -1.5 * weight],
      head: [ahead(eased(0, 0.6), 42), UPRIGHT + 2 * busy, 0],
      arms: bySide((side) => ({
        ...HANGING_ARM,
        swing:
          HANGING_ARM.swing +
          9 * Math.sign(angle) * sideSign(side) * (bump(time, 0, 0.55 * seconds) - bump(time, 0.4 * seconds, seconds)),
        spread: HANGING_ARM.spread + 4 * busy,
        elbow: HANGING_ARM.elbow + 10 * busy,
      })),
      feet,
    };
  };
  return { duration: seconds * pace, loop: false, keysASecond: 45, turn: angle, at };
}
