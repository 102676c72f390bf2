// Parts a body's way over the ground from its motion on the spot.
import { blur, byAxis } from '../../math/filter.js';
import * as quat from '../../math/quat.js';
import { DEGREE, lerp } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { type Course, courseAt, type Route } from '../../model/clip.js';
import type { Frame } from '../frame.js';
import { headingsOf } from './heading.js';
import { LEAST_STRIDE } from './looping.js';
import { RATE } from './sighting.js';

export interface Way {
  /** For each frame. */
  courses: Course[];
  /** Where the way is at one speed and rate of turning, so that a game can carry the body along it. */
  route?: Route;
}

/** In leg lengths. A body that ends nearer to its start than the first, and strays less than the second, stays put. */
const STAYING = { end: 0.25, stray: 0.5 };
/** Steady travel strays from its line by less than this many leg lengths and this share of its length. */
const SWAY = 0.12;
const STRAY_SHARE = 0.06;
/** A lesser turn is a twist of the hips, and a steady one strays from an even rate by less than the second. */
const LEAST_TURN = 35 * DEGREE;
const TURN_STRAY = 60 * DEGREE;
/** In frames: long enough to take the sway of a stride out of the way. */
const WAY_BLUR = 0.3 * RATE;

/** Smoothed, with its ends where they were. */
function eased(values: readonly number[]): number[] {
  const last = values.length - 1;
  const reach = Math.min(last, Math.ceil(3 * WAY_BLUR));
  // Mirrored through each end, a sequence goes on at the speed that it has there.
  const before = values.slice(1, reach + 1).map((value) => 2 * values[0] - value);
  const after = values.slice(last - reach, last).map((value) => 2 * values[last] - value);
  return blur([...before.reverse(), ...values, ...after.reverse()], Math.min(WAY_BLUR, reach / 3)).slice(
    reach,
    reach + last + 1,
  );
}

/** `times` are those of the frames in a clip that ends with the last. */
export function wayOf(frames: readonly Frame[], times: readonly number[], legLength: number, loop: boolean): Way {
  const last = frames.length - 1;
  const [duration, seconds] = [times[last], times[last] - times[0]];
  const places = frames.map(({ hips }) => vec3.level(vec3.sub(hips, frames[0].hips)));
  const headings = headingsOf(frames.map(({ pelvis }) => pelvis)).map((heading, _, all) => heading - all[0]);
  const distance = vec3.length(places[last]);
  const travels = distance > (loop ? LEAST_STRIDE / 2 : STAYING.end) * legLength;
  const turn = !loop && Math.abs(headings[last]) > LEAST_TURN ? headings[last] : 0;
  const stray = travels ? SWAY * legLength + STRAY_SHARE * distance : STAYING.stray * legLength;
  const keepsLine = places.every(
    (place, key) => vec3.distance(place, vec3.scale(places[last], travels ? key / last : 0)) < stray,
  );
  const turnsEvenly =
    !turn || headings.every((heading, key) => Math.abs(heading - lerp(0, turn, key / last)) < TURN_STRAY);
  if (loop || (keepsLine && turnsEvenly)) {
    const travel = travels ? { speed: distance / seconds, direction: vec3.normalize(places[last]) } : undefined;
    const route = { duration, travel, turn };
    return { route, courses: times.map((time) => courseAt(route, time)) };
  }
  const turning = headings.some((heading) => Math.abs(heading) > TURN_STRAY) || turn ? eased(headings) : [];
  return {
    courses: byAxis(places, eased).map((shift, key) => ({
      shift,
      turn: quat.fromAxisAngle(vec3.Y, turning[key] ?? 0),
    })),
  };
}
