import { fadeOut, sampleCurve } from '../math/curve.js';
import { bendAtSpan, spanAtBend } from '../math/ik.js';
import { lerp, smoothstep } from '../math/scalar.js';
import * as vec3 from '../math/vec3.js';
import type { Side } from '../model/body.js';
import { type Cycle, strideFrames, travelPerKey } from './cycle.js';
import type { Figure } from './figure.js';
import type { Frame } from './frame.js';
import type { Gait } from './gaits.js';
import { liftFoot, peelFoot } from './planting.js';
import { wantedKnee } from './stance.js';

/** The shares of the swing in which a leg gives up the stance's angles and its speeds, and takes on the next one's. */
const ANGLE_BLEND = 0.45;
const SPEED_BLEND = 0.22;
/** However short the leg, a shoe nearer the floor than this share of body height seems to drag. */
const LEAST_CLEARANCE = 0.005;

/** A leg as a pendulum of changing length, in radians. */
interface Pendulum {
  /** From straight down, towards the way of travel. */
  angle: number;
  knee: number;
}

/** The correction, `time` into a swing, that joins its `wanted` curve to the stance's last two values, a `step` apart. */
function join(wanted: (time: number) => number, end: number, before: number, step: number, time: number): number {
  const speedGap = (end - before - (wanted(step) - wanted(0))) / step;
  return fadeOut(end - wanted(0), 0, ANGLE_BLEND, time) + fadeOut(0, speedGap, SPEED_BLEND, time);
}

/**
 * Carries a foot from lift-off to touch-down. The path is drawn in the leg's own angles rather than as an arc in space,
 * because near a straight leg a millimetre of reach is degrees of knee.
 */
export function swingLeg(figure: Figure, gait: Gait, cycle: Cycle, frames: readonly Frame[], side: Side): void {
  const { lengths } = figure.poser.legs[side];
  const stride = strideFrames(cycle, frames, side);
  const swing = stride.slice(cycle.liftOff);
  const sideways = vec3.cross(vec3.Y, gait.direction);
  const pendulumAt = (key: number): Pendulum => {
    const offset = vec3.sub(stride[key].legs[side].target, figure.hipAt(stride[key], side));
    return {
      angle: Math.atan2(vec3.dot(offset, gait.direction), -offset[1]),
      knee: bendAtSpan(lengths, vec3.length(offset)),
    };
  };
  const [pushing, leaving, landing, loading] = [cycle.liftOff - 1, cycle.liftOff, 0, 1].map(pendulumAt);
  const [fromLane, toLane] = [cycle.liftOff, 0].map((key) => vec3.dot(stride[key].legs[side].target, sideways));
  const step = 1 / (swing.length - 1);
  const sweep = (time: number): number => lerp(leaving.angle, landing.angle, sampleCurve(gait.sweep, 1 + time));
  const bend = (time: number): number => wantedKnee(figure, gait, cycle, lerp(cycle.liftOff, cycle.keys, time));

  for (let key = 1; key < swing.length - 1; key++) {
    const time = key * step;
    const angle =
      sweep(time) +
      join(sweep, leaving.angle, pushing.angle, step, time) +
      join((left) => sweep(1 - left), landing.angle, loading.angle, step, 1 - time);
    // Touch-down is an impact: the knee starts to yield there, so its speed is not carried back into the swing.
    const knee =
      bend(time) +
      join(bend, leaving.knee, pushing.knee, step, time) +
      fadeOut(landing.knee - bend(1), 0, ANGLE_BLEND, 1 - time);
    const hip = figure.hipAt(swing[key], side);
    const across = lerp(fromLane, toLane, smoothstep(0, 1, time)) - vec3.dot(hip, sideways);
    const radius = Math.sqrt(
      Math.max(0, spanAtBend(lengths, Math.max(knee, figure.straightestKnee)) ** 2 - across ** 2),
    );
    const along = vec3.addScaled(vec3.scale(gait.direction, Math.sin(angle)), vec3.Y, -Math.cos(angle));
    swing[key].legs[side].target = vec3.addScaled(vec3.addScaled(hip, sideways, across), along, radius);
  }
  const travel = travelPerKey(gait, cycle);
  peelFoot(figure, swing, side, travel);
  peelFoot(figure, swing.toReversed(), side, vec3.scale(travel, -1));
  liftFoot(figure, swing, side, Math.max(gait.clearance * figure.legLength, LEAST_CLEARANCE * figure.height));
}
