// The way from one stance to another that has nothing to do with it, as between a move and a recorded clip.
import * as quat from '../../math/quat.js';
import { clamp, DEGREE, range, smoothstep } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { SIDES, type Side } from '../../model/body.js';
import type { Frame } from '../frame.js';
import { RATE } from '../retarget/sighting.js';
import type { Actor } from './actor.js';
import { blendFrames, blendLegs, wholeFrame } from './whole-frames.js';

/** A foot that is nearer than this, in leg lengths and in its turn, stays down. */
const SAME_PLACE = { distance: 0.004, angle: 2 * DEGREE };
/** A person's seconds: for the body alone, and more for each step. */
const SECONDS = { body: 0.25, step: 0.22 };
/** Leg lengths: a step's height, and how far the hips sink to let the legs reach. */
const [STEP_HEIGHT, DIP] = [0.06, 0.015];
/** The share of a step's time in which the foot only rises, or only sinks. */
const STRAIGHT_UP = 0.15;

/** The frames between two, without them. Each foot that must move takes a step of its own. */
export function bridgeBetween({ figure, stage }: Actor, before: Frame, after: Frame): Frame[] {
  const [from, to] = [wholeFrame(figure, before), wholeFrame(figure, after)];
  const moves = (side: Side): boolean =>
    vec3.distance(from.legs[side].target, to.legs[side].target) > SAME_PLACE.distance * figure.legLength ||
    quat.angle(from.legs[side].foot, to.legs[side].foot) > SAME_PLACE.angle;
  // A foot that is in the air comes down first, and one that is to end there leaves last.
  const rank = (side: Side): number => Number(from.legs[side].planted) - Number(to.legs[side].planted);
  const stepping = SIDES.filter(moves).sort((one, other) => rank(one) - rank(other));
  const count = Math.round((SECONDS.body + SECONDS.step * stepping.length) * stage.pace * RATE);
  return range(count - 1).map((key) => {
    const share = (key + 1) / count;
    const frame = blendFrames(figure, from, to, smoothstep(0, 1, share));
    frame.hips = vec3.addScaled(
      frame.hips,
      vec3.Y,
      -DIP * stepping.length * figure.legLength * Math.sin(Math.PI * share) ** 2,
    );
    stepping.forEach((side, order) => {
      const progress = clamp(share * stepping.length - order, 0, 1);
      const leg = blendLegs(from.legs[side], to.legs[side], smoothstep(STRAIGHT_UP, 1 - STRAIGHT_UP, progress));
      const lift = stage.leap * STEP_HEIGHT * figure.legLength * Math.sin(Math.PI * progress);
      const planted = progress === 0 ? from.legs[side].planted : progress === 1 && to.legs[side].planted;
      frame.legs[side] = { ...leg, target: vec3.addScaled(leg.target, vec3.Y, lift), planted };
    });
    return frame;
  });
}
