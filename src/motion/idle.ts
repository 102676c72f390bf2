import { sampleWave } from '../math/curve.js';
import { DEGREE, range } from '../math/scalar.js';
import * as vec3 from '../math/vec3.js';
import { SIDES, type Side, sideSign } from '../model/body.js';
import { RELAXED_CURL } from '../model/hand.js';
import { bySide } from '../model/poser.js';
import type { Take } from './bake.js';
import type { Figure } from './figure.js';
import { type ArmAngles, armOf, type Frame, legOf, turnOf } from './frame.js';
import { plantFoot } from './planting.js';
import { headroom } from './stance.js';

/** A way of standing. Angles are in degrees and lengths in leg lengths. */
export interface Idle {
  /** Seconds for the weight to go over to one leg, to the other and back. */
  duration: number;
  /** A whole number of breaths in that time. */
  breaths: number;
  /** From the midline to each ankle. Widened where the hips or legs need it. */
  stanceWidth: number;
  toeOut: number;
  /** How far the left foot stands ahead of its place, and the right behind. */
  stagger: number;
  /** The bend of the knee that carries the weight. */
  knee: number;
  sway: number;
  /** How far the hip that carries the weight rises. */
  list: number;
  /** How far the chest lifts with a breath. */
  breath: number;
  /** How far the head turns to each side. */
  glance: number;
}

export const IDLE: Idle = {
  duration: 7,
  breaths: 2,
  stanceWidth: 0.135,
  toeOut: 9,
  stagger: 0.015,
  knee: 7,
  sway: 0.035,
  list: 2.5,
  breath: 1.2,
  glance: 4,
};

const KEYS_A_SECOND = 10;
const PLANTING_PASSES = 3;
/** How softly the hips pass from one leg's reach to the other's, in leg lengths. */
const HANDOVER = 0.001;

/** From -1 on the right leg to 1 on the left. It dwells at each end, as a person settles before shifting again. */
function weightAt(phase: number): number {
  return Math.sin((Math.PI / 2) * Math.sin(2 * Math.PI * phase));
}

/** From -1 to 1. Breathing in is quicker than breathing out. */
function breathAt({ breaths }: Idle, phase: number): number {
  const angle = 2 * Math.PI * breaths * phase;
  return Math.sin(angle + 0.3 * Math.sin(angle));
}

/** The arms trail the trunk, and hang plumb rather than tilt with it. */
function armAngles(idle: Idle, side: Side, phase: number): ArmAngles {
  const [weight, breath] = [sideSign(side) * weightAt(phase - 0.05), breathAt(idle, phase - 0.03)];
  return {
    swing: -3 + 1.2 * weight - 0.5 * idle.breath * breath,
    spread: 5 + 0.4 * idle.breath * breath,
    twist: 12,
    elbow: 17 + 1.5 * weight + idle.breath * breath,
    roll: 10,
    wrist: 5,
    shrug: idle.breath * breathAt(idle, phase),
    curl: RELAXED_CURL + 0.015 * breath,
  };
}

function draftFrame(figure: Figure, idle: Idle, width: number, phase: number): Frame {
  const { legLength, poser } = figure;
  const [weight, trailing, breath] = [weightAt(phase), weightAt(phase - 0.04), breathAt(idle, phase)];
  const chest = turnOf(1.2 * trailing, 1 - idle.breath * breath, -0.6 * idle.list * trailing);
  const glance = sampleWave({ swing: idle.glance, peak: 0.4 }, phase);
  const restDepth = (figure.restAnkle('left')[2] + figure.restAnkle('right')[2]) / 2;
  return {
    hips: vec3.addScaled(poser.hips, [idle.sway * weight, 0, 0.003 * breath], legLength),
    pelvis: turnOf(-1.5 * weight, 0, idle.list * weight),
    chest,
    head: turnOf(glance, 1 - 0.4 * idle.breath * breathAt(idle, phase - 0.05), 0.3 * idle.list * weightAt(phase - 0.1)),
    arms: bySide((side) => armOf(side, chest, armAngles(idle, side, phase))),
    legs: bySide((side) => {
      const place = vec3.scale([width, 0, idle.stagger * legLength], sideSign(side));
      return legOf(side, vec3.add([poser.hips[0], figure.restAnkle(side)[1], restDepth], place), idle.toeOut);
    }),
  };
}

/** Raises the hips until the straighter knee is at `knee`; the other leg is left to hang loose. */
function standTall(figure: Figure, frame: Frame, knee: number): void {
  const [left, right] = SIDES.map((side) =>
    headroom(figure.poser.legs[side].lengths, vec3.sub(frame.legs[side].target, figure.hipAt(frame, side)), knee),
  );
  const softLeast = (left + right - Math.hypot(left - right, HANDOVER * figure.legLength)) / 2;
  frame.hips = vec3.addScaled(frame.hips, vec3.Y, softLeast);
}

/** Standing on planted feet, breathing and shifting weight from leg to leg. */
export function idleTake(figure: Figure, idle: Idle): Take {
  const width = Math.max(idle.stanceWidth * figure.legLength, figure.halfHips, figure.narrowestStance(idle.toeOut));
  const keys = Math.round(idle.duration * KEYS_A_SECOND);
  const frames = range(keys).map((key) => draftFrame(figure, idle, width, key / keys));
  for (let pass = 0; pass < PLANTING_PASSES; pass++) {
    for (const frame of frames) standTall(figure, frame, Math.max(idle.knee * DEGREE, figure.straightestKnee));
    for (const side of SIDES) plantFoot(figure, frames, side, vec3.ZERO);
  }
  return { frames, duration: idle.duration };
}
