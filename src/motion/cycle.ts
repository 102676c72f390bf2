import { type Knot, sampleCurve } from '../math/curve.js';
import { GRAVITY, lerp, range } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import type { Side } from '../model/body.js';
import { InputError } from '../model/errors.js';
import type { Figure } from './figure.js';
import type { Frame } from './frame.js';
import type { Gait } from './gaits.js';

/** Stride = 2.3 × hip height × Froude^0.3 (Alexander 1976). */
const STRIDE_FACTOR = 2.3;
const STRIDE_EXPONENT = 0.3;
/** The most hip height, in leg lengths, that counts towards the stride: stilts do not lengthen the legs on them. */
const TALLEST_HIPS = 1.4;
const FRAMES_A_SECOND = 60;
/** Engines turn joints evenly between keys, which takes a planted foot off its mark unless the keys are close. */
const FEWEST_KEYS = 40;
const MOST_KEYS = 160;

/** The timing of one stride of a gait on one body. */
export interface Cycle {
  /** Seconds. */
  duration: number;
  /** Metres a second. */
  speed: number;
  /** Metres: the length that sets the size of the stride and of the bounce. */
  hipHeight: number;
  /** An even number of equal steps in time. The left foot touches down on key 0 and the right half-way. */
  keys: number;
  /** The key, counted from a foot's touch-down, on which it lifts off. */
  liftOff: number;
}

/** Metres from one touch-down of a foot to its next. */
export function strideAt(hipHeight: number, froude: number): number {
  return STRIDE_FACTOR * hipHeight * froude ** STRIDE_EXPONENT;
}

/** A time as an even number of frames, so that a loop closes on one at 30 and 60 Hz, and its equal steps. */
export function keyedTime(seconds: number, fewestKeys: number, mostKeys: number): { duration: number; keys: number } {
  const frames = 2 * Math.max(1, Math.round((seconds * FRAMES_A_SECOND) / 2));
  return { duration: frames / FRAMES_A_SECOND, keys: Math.min(mostKeys, frames * Math.ceil(fewestKeys / frames)) };
}

export function timeCycle(figure: Figure, { froude, strideScale, duty }: Gait): Cycle {
  if (!(froude > 0 && strideScale > 0 && duty >= 0.1 && duty <= 0.9))
    throw new InputError('a gait needs a Froude number and a stride scale above 0, and a duty from 0.1 to 0.9');
  const hipHeight = Math.min(figure.poser.hips[1], TALLEST_HIPS * figure.legLength);
  const stride = strideScale * strideAt(hipHeight, froude);
  const seconds = stride / Math.sqrt(froude * GRAVITY * hipHeight);
  const { duration, keys } = keyedTime(seconds, FEWEST_KEYS, MOST_KEYS);
  return { duration, speed: stride / duration, hipHeight, keys, liftOff: Math.round(duty * keys) };
}

/** How far the body is carried from one key to the next, in metres. */
export function travelPerKey({ direction }: Gait, { speed, duration, keys }: Cycle): Vec3 {
  return vec3.scale(direction, (speed * duration) / keys);
}

/** How many keys ago a foot last touched down. */
export function keysSinceTouchDown({ keys }: Cycle, side: Side, key: number): number {
  return (key + (side === 'left' ? 0 : keys / 2)) % keys;
}

/**
 * One of a gait's curves, `key` keys after touch-down. Its knots are retimed first, so it is smooth through lift-off.
 */
export function curveAt({ keys, liftOff }: Cycle, knots: readonly Knot[], key: number): number {
  const keyOf = (time: number): number => (time <= 1 ? time * liftOff : lerp(liftOff, keys, time - 1));
  return sampleCurve(
    knots.map(([time, value]) => [keyOf(time), value]),
    key,
  );
}

/** The frames of one leg's stride, from its touch-down to its next, which is the same frame again. */
export function strideFrames(cycle: Cycle, frames: readonly Frame[], side: Side): Frame[] {
  return range(cycle.keys + 1).map((key) => frames[keysSinceTouchDown(cycle, side, key)]);
}
