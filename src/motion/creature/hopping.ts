// A hopper's hop and bound, and a long jump in three parts, between which a game flies the body itself.
import { DEGREE, lerp } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { type Act, ahead, fineTiming, type Moves, timing } from './act.js';
import type { Animal } from './animal.js';
import { BOUND } from './gaits.js';
import { Leap } from './leap.js';
import { travellingStride } from './stride.js';
import { type GaitFacts, gaitAct, gaitFacts } from './walking.js';

export interface HopFacts {
  speed: number;
  distance: number;
  boundSpeed: number;
  launchSpeed: number;
  launchAngle: number;
  launchOffset: number;
  landingOffset: number;
}

/** Heights are in those of the hips. */
const HOP = { height: 0.22, slope: 38 * DEGREE, effort: 0.7 };
const LONG_JUMP = { height: 0.9, slope: 42 * DEGREE, effort: 1 };
/** A bounding hopper carries its hips higher than it sits, by this share of their height. */
const BOUND_RISE = 0.3;

function hop(leap: Leap): Act {
  const { distance, times } = leap;
  const time = fineTiming(times.end);
  const at: Act['at'] = (share) => leap.postureAt(share * times.end, [0, 0, share * distance]);
  return { ...time, loop: true, travel: ahead(distance / time.duration), at };
}

/**
 * The launch ends, and the landing starts, with the body off its origin; the clip between holds the one to the other.
 */
function longJump(leap: Leap): Record<string, Act> {
  const { takeOff, touchDown, end } = leap.times;
  const landed = vec3.scale(vec3.Z, leap.distance);
  const part = (from: number, to: number, originAt: (time: number, share: number) => vec3.Vec3): Act => ({
    ...timing(to - from),
    loop: false,
    at: (share) => leap.postureAt(lerp(from, to, share), originAt(lerp(from, to, share), share)),
  });
  const [leaving, arriving] = [leap.trunkAt(takeOff), vec3.sub(leap.trunkAt(touchDown), landed)];
  return {
    jump_launch: part(0, takeOff, () => vec3.ZERO),
    jump_air: part(takeOff, touchDown, (time, share) =>
      vec3.sub(leap.trunkAt(time), vec3.lerp(leaving, arriving, share)),
    ),
    jump_land: part(touchDown, end, () => landed),
  };
}

export function hopping(animal: Animal): Moves<{ hop: HopFacts; gaits: GaitFacts[] }> {
  const { hipHeight } = animal;
  const [short, long] = [HOP, LONG_JUMP].map((plan) => new Leap(animal, { ...plan, height: plan.height * hipHeight }));
  const [hopAct, stride] = [hop(short), travellingStride(animal, BOUND, BOUND_RISE * hipHeight)];
  const bound = gaitFacts('bound', stride);
  const { takeOff, touchDown, end } = short.times;
  const speed = short.distance / hopAct.duration;
  return {
    acts: { hop: hopAct, bound: gaitAct(animal, BOUND, stride, BOUND_RISE * hipHeight), ...longJump(long) },
    facts: {
      gaits: [{ clip: 'hop', speed, stride: short.distance, duty: 1 - (touchDown - takeOff) / end }, bound],
      hop: {
        speed,
        distance: short.distance,
        boundSpeed: bound.speed,
        launchSpeed: vec3.length(long.launch),
        launchAngle: LONG_JUMP.slope / DEGREE,
        launchOffset: long.trunkAt(long.times.takeOff)[2],
        landingOffset: long.trunkAt(long.times.touchDown)[2] - long.distance,
      },
    },
  };
}
