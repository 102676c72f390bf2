// How far this character's joints go before its own mesh gets in the way.
import * as quat from '../math/quat.js';
import { DEGREE } from '../math/scalar.js';
import * as vec3 from '../math/vec3.js';
import { bySide, sideSign } from '../model/body.js';
import type { Posture } from '../model/poser.js';
import { type ArmAngles, armOf, mapArm } from './frame.js';
import type { Part, Touch } from './touch.js';

/** Radians. */
export interface Limits {
  elbow: number;
  knee: number;
  /** How far the elbow of an arm that is raised to the side bends before the hand meets the head. */
  raisedElbow: number;
}

/** A raised arm, as for a wave, less its elbow. */
export const RAISED_ARM = { swing: 28, spread: 62, twist: -62 };

const STEP = 5;
/** In degrees: the least that is left to a joint however bulky it is, which a walk needs, and the most that is tried. */
const RANGES: Record<keyof Limits, [number, number]> = {
  elbow: [70, 145],
  knee: [80, 145],
  raisedElbow: [30, 125],
};
/** The last of the way to a limit is eased over this many radians, so that a motion that meets it has no corner. */
const EASING = 12 * DEGREE;

function bothArms(angles: Partial<ArmAngles>): Posture {
  return {
    arms: bySide((side) =>
      armOf(
        side,
        quat.IDENTITY,
        mapArm((name) => angles[name] ?? 0),
      ),
    ),
  };
}

function bothKnees(degrees: number): Posture {
  return {
    legs: bySide((side) => ({ direction: [0.3 * sideSign(side), -1, 0], pole: vec3.Z, bend: degrees * DEGREE })),
  };
}

/** Bends each joint in steps, and stops at the last before one part is deep in another. */
export function measureLimits(touch: Touch): Limits {
  const sweep = (joint: keyof Limits, parts: [Part, Part], postureAt: (degrees: number) => Posture): number => {
    const [least, most] = RANGES[joint];
    let degrees = least;
    while (degrees < most && !touch.isDeep(postureAt(degrees + STEP), ...parts)) degrees += STEP;
    return degrees * DEGREE;
  };
  return {
    elbow: sweep('elbow', ['upperArms', 'forearms'], (elbow) => bothArms({ spread: 60, elbow })),
    knee: sweep('knee', ['thighs', 'shins'], bothKnees),
    raisedElbow: sweep('raisedElbow', ['head', 'forearms'], (elbow) => bothArms({ ...RAISED_ARM, elbow })),
  };
}

/** An angle, eased so that it never quite reaches its limit. */
export function holdWithin(angle: number, limit: number): number {
  const free = limit - EASING;
  return angle <= free ? angle : free + EASING * Math.tanh((angle - free) / EASING);
}
