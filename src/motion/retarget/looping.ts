// Finds the best cycle in a stretch of motion, and closes it.
import * as quat from '../../math/quat.js';
import { mean, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { BodyMap } from '../../model/body.js';
import { InputError } from '../../model/errors.js';
import { hipsOf, type Sighting, shifted } from './sighting.js';

/** Seconds. The shortest is a sprinter's stride; beyond the longest, only the whole clip is tried. */
const SHORTEST_CYCLE = 0.4;
const LONGEST_CYCLE = 8;
/** In leg lengths. A cycle that ends nearer than this to where it began is meant to stay there. */
export const LEAST_STRIDE = 0.05;
/** The squared gap of nine joints that are each a fiftieth of a leg out. Ends that match better look no better. */
const UNSEEN_GAP = 9 * 0.02 ** 2;
/** A joint's velocity counts as the way that it would go in this many seconds. */
const VELOCITY_WORTH = 0.06;

/** For each frame, where the main joints are over the ground under the hips, and how they move. */
function featuresOf(frames: readonly Sighting[], body: BodyMap, step: number): number[][] {
  const bones = [body.head, ...body.limbs.flatMap(({ lower, end }) => [lower, end])];
  const places = frames.map((frame) =>
    bones.flatMap((bone) => vec3.sub(frame.joints[bone], vec3.level(hipsOf(frame, body)))),
  );
  return places.map((place, key) => {
    const [from, to] = [Math.max(0, key - 1), Math.min(places.length - 1, key + 1)];
    return [
      ...place,
      ...place.map((_, at) => ((places[to][at] - places[from][at]) * VELOCITY_WORTH) / ((to - from) * step)),
    ];
  });
}

function squaredGap(a: readonly number[], b: readonly number[]): number {
  let total = 0;
  for (let at = 0; at < a.length; at++) total += (a[at] - b[at]) ** 2;
  return total;
}

/**
 * The first and last frame of the stretch whose ends are most alike, for how far the motion between them strays. By
 * likeness alone, the best cycle of any action would be the standing before it.
 */
export function findCycle(frames: readonly Sighting[], body: BodyMap, step: number): [number, number] {
  const [shortest, longest] = [SHORTEST_CYCLE, LONGEST_CYCLE].map((seconds) => Math.round(seconds / step));
  const last = frames.length - 1;
  if (!(last >= shortest)) throw new InputError(`it is too short to loop: a cycle takes at least ${SHORTEST_CYCLE} s`);
  const features = featuresOf(frames, body, step);
  let best: { cycle: [number, number]; cost: number } = { cycle: [0, last], cost: Infinity };
  for (let from = 0; from + shortest <= last; from++) {
    let strayed = 0;
    for (let to = from + 1; to <= (from === 0 ? last : Math.min(last, from + longest)); to++) {
      const gap = squaredGap(features[from], features[to]);
      strayed += gap;
      const cost = (gap + UNSEEN_GAP) / (strayed / (to - from));
      if (to - from >= shortest && (to - from <= longest || to === last) && cost < best.cost)
        best = { cycle: [from, to], cost };
    }
  }
  return best.cycle;
}

/** How far a cycle carries the body over the ground. */
export function strideOf(frames: readonly Sighting[], body: BodyMap): Vec3 {
  const stride = vec3.level(vec3.sub(hipsOf(frames[frames.length - 1], body), hipsOf(frames[0], body)));
  return vec3.length(stride) > LEAST_STRIDE ? stride : vec3.ZERO;
}

/** The mean distance of the hands and feet at a cycle's end from where they were at its start. */
export function seamOf(frames: readonly Sighting[], body: BodyMap): number {
  const [first, last] = [shifted(frames[0], strideOf(frames, body)), frames[frames.length - 1]];
  return mean(body.limbs.map(({ end }) => vec3.distance(first.joints[end], last.joints[end])));
}

/** Spreads the difference between a cycle's ends evenly over it, half to each side of its middle. */
export function closeCycle(frames: readonly Sighting[], body: BodyMap): Sighting[] {
  const [first, last] = [shifted(frames[0], strideOf(frames, body)), frames[frames.length - 1]];
  const shifts = first.joints.map((joint, bone) => vec3.sub(joint, last.joints[bone]));
  const twists = first.turns.map((turn, bone) => quat.multiply(quat.invert(last.turns[bone]), turn));
  return frames.map(({ joints, turns }, key) => {
    const share = key / (frames.length - 1) - 0.5;
    return {
      joints: joints.map((joint, bone) => vec3.addScaled(joint, shifts[bone], share)),
      turns: turns.map((turn, bone) => quat.multiply(turn, quat.slerp(quat.IDENTITY, twists[bone], share))),
    };
  });
}

/** A closed cycle with `margin` more frames of itself before and after, so that no step sees an end at its seam. */
export function withMargins(frames: readonly Sighting[], body: BodyMap, margin: number): Sighting[] {
  const [period, stride] = [frames.length - 1, strideOf(frames, body)];
  return range(frames.length + 2 * margin).map((at) => {
    const laps = Math.floor((at - margin) / period);
    return shifted(frames[at - margin - laps * period], vec3.scale(stride, laps));
  });
}
