import { sampleWave } from '../math/curve.js';
import { bendAtSpan, type ChainLengths, spanAtBend } from '../math/ik.js';
import { minimize } from '../math/minimize.js';
import { DEGREE, mean } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { SIDES, type Side } from '../model/body.js';
import { type Cycle, curveAt, strideFrames, travelPerKey } from './cycle.js';
import type { Figure } from './figure.js';
import type { Frame } from './frame.js';
import type { Gait } from './gaits.js';
import { plantFoot } from './planting.js';

/** What it costs, in radians of knee error, to double the gait's bounce, and to move its peak by a whole step. */
const BOUNCE_COST = 8 * DEGREE;
const PEAK_COST = 40 * DEGREE;

/** One planted leg in one frame. */
interface Support {
  phase: number;
  lengths: ChainLengths;
  /** From the hip joint to the ankle, as if the point between the hips were on the floor. */
  offset: Vec3;
  /** The bend that the gait wants, and the least that is allowed, in radians. */
  knee: number;
  straightest: number;
}

/** The gait's knee in radians, eased so that it is never straighter than this figure's may be. */
export function wantedKnee(figure: Figure, gait: Gait, cycle: Cycle, key: number): number {
  const bends = gait.knee.map(([, bend]) => bend * DEGREE);
  const [least, most] = [Math.min(...bends), Math.max(...bends)];
  const bend = curveAt(cycle, gait.knee, key) * DEGREE;
  return bend + (Math.max(0, figure.straightestKnee - least) * (most - bend)) / (most - least || 1);
}

/** How far a hip may rise before its leg, with the ankle at `offset` from it, is straightened to `bend`. */
export function headroom(lengths: ChainLengths, [x, y, z]: Vec3, bend: number): number {
  return y + Math.sqrt(Math.max(0, spanAtBend(lengths, bend) ** 2 - x * x - z * z));
}

function stanceFrames(cycle: Cycle, frames: readonly Frame[], side: Side): Frame[] {
  return strideFrames(cycle, frames, side).slice(0, cycle.liftOff + 1);
}

export function plantStances(figure: Figure, gait: Gait, cycle: Cycle, frames: readonly Frame[]): void {
  for (const side of SIDES) plantFoot(figure, stanceFrames(cycle, frames, side), side, travelPerKey(gait, cycle));
}

function supportsOf(figure: Figure, gait: Gait, cycle: Cycle, frames: readonly Frame[]): Support[] {
  return SIDES.flatMap((side) =>
    stanceFrames(cycle, frames, side).map((frame, key) => ({
      phase: frames.indexOf(frame) / cycle.keys,
      lengths: figure.poser.legs[side].lengths,
      offset: vec3.addScaled(vec3.sub(frame.legs[side].target, figure.hipAt(frame, side)), vec3.Y, frame.hips[1]),
      knee: wantedKnee(figure, gait, cycle, key),
      // A leg that landed locked would have to snap to take the weight, and one that left the floor ahead to lift.
      straightest:
        key === 0 || (key === cycle.liftOff && gait.direction[2] < 0)
          ? wantedKnee(figure, gait, cycle, key)
          : figure.straightestKnee,
    })),
  );
}

/**
 * Carries the hips over the planted feet. Their path is one smooth wave, so no knee can pop. Its height, size and
 * timing, and where the feet land, are those that bring the knees nearest to the gait's curve with every foot in
 * reach. Returns what is left of the difference, in radians.
 */
export function fitHips(figure: Figure, gait: Gait, cycle: Cycle, frames: readonly Frame[]): number {
  const { legLength } = figure;
  const supports = supportsOf(figure, gait, cycle, frames);
  const solve = ([landing, bounceScale, delay, drop]: number[]): {
    heightAt: (phase: number) => number;
    cost: number;
  } => {
    const bounceAt = (phase: number): number =>
      cycle.hipHeight * bounceScale * sampleWave(gait.bounce, gait.bounces * phase - delay);
    const offsets = supports.map(({ offset, phase }) =>
      vec3.addScaled(vec3.addScaled(offset, gait.direction, landing * legLength), vec3.Y, -bounceAt(phase)),
    );
    const highest = Math.min(
      ...supports.map(({ lengths, straightest }, at) => headroom(lengths, offsets[at], straightest)),
    );
    const height = highest - Math.abs(drop) * legLength;
    const errors = supports.map(
      ({ lengths, knee }, at) =>
        (bendAtSpan(lengths, vec3.length(vec3.addScaled(offsets[at], vec3.Y, -height))) - knee) ** 2,
    );
    const cost = mean(errors) + (BOUNCE_COST * (bounceScale - 1)) ** 2 + (PEAK_COST * delay) ** 2;
    return { heightAt: (phase) => height + bounceAt(phase), cost };
  };
  const { point, cost } = minimize((trial) => solve(trial).cost, [0, 1, 0, 0], [0.05, 0.2, 0.04, 0.01]);

  const { heightAt } = solve(point);
  frames.forEach((frame, key) => {
    frame.hips = [frame.hips[0], heightAt(key / cycle.keys), frame.hips[2]];
    for (const leg of Object.values(frame.legs))
      leg.target = vec3.addScaled(leg.target, gait.direction, point[0] * legLength);
  });
  return Math.sqrt(cost);
}
