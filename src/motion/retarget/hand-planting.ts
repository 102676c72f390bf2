import { blur } from '../../math/filter.js';
import { bendAtSpan, hingeAxis, reachChain, spanAtBend } from '../../math/ik.js';
import { clamp } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import type { Side } from '../../model/body.js';
import type { Figure } from '../figure.js';
import type { Frame } from '../frame.js';
import { type Bulk, lowestBead } from './bulk.js';
import { holdStill } from './holding.js';
import { RATE } from './sighting.js';

/** A hand that is higher than this many arm lengths cannot reach the floor, as a short arm cannot past a large head. */
const HAND_REACH = 0.2;
/** In frames. An arm that bears weight is nearly straight, where the least change of reach would snap its elbow. */
const ELBOW_BLUR = 0.05 * RATE;

/** Holds a hand that bears weight where it was put down, as far as the arm reaches. */
export function plantHand(
  figure: Figure,
  bulk: Bulk,
  frames: readonly Frame[],
  side: Side,
  planted: readonly boolean[],
): void {
  if (!planted.includes(true) || bulk.hands[side].length === 0) return;
  const { limb, lengths } = figure.poser.arms[side];
  const placements = frames.map((frame) => figure.poser.place(frame));
  const wrists = placements.map((placement) => placement.positionOf(limb.end));
  const heights = placements.map((placement) => lowestBead(bulk.hands[side], placement));
  const inReach = planted.map((flag, key) => flag && heights[key] < HAND_REACH * (lengths.upper + lengths.lower));
  const shifts = holdStill(
    inReach,
    heights,
    wrists.slice(1).map((wrist, key) => vec3.sub(wrist, wrists[key])),
  );
  const reaches = placements.map((placement, key) => vec3.sub(wrists[key], placement.positionOf(limb.upper)));
  const wanted = reaches.map((reach, key) => vec3.add(reach, shifts[key]));
  const extras = blur(
    wanted.map((reach, key) => bendAtSpan(lengths, vec3.length(reach)) - frames[key].arms[side].bend),
    ELBOW_BLUR,
  );
  frames.forEach(({ arms }, key) => {
    const arm = arms[side];
    const bend = clamp(arm.bend + extras[key], 0, Math.PI);
    const pole = vec3.cross(reaches[key], hingeAxis(arm.direction, arm.pole));
    const { upper, hinge } = reachChain(
      lengths,
      vec3.scale(vec3.normalize(wanted[key]), spanAtBend(lengths, bend)),
      pole,
    );
    arms[side] = { ...arm, direction: upper, bend, pole: vec3.cross(upper, hinge) };
  });
}
