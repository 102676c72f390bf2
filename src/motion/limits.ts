// How far this character's joints go before its own mesh gets in the way.
import { ContactMeter } from '../audit/contacts.js';
import * as quat from '../math/quat.js';
import { DEGREE } from '../math/scalar.js';
import * as vec3 from '../math/vec3.js';
import { sideSign } from '../model/body.js';
import { bySide, type Posture } from '../model/poser.js';
import { isUnder } from '../model/skeleton.js';
import type { Figure } from './figure.js';
import { type ArmAngles, armOf, mapArm } from './frame.js';

/** Radians. */
export interface Limits {
  elbow: number;
  knee: number;
  /** How far a straight arm swings up in front before it meets the head. */
  reach: number;
  /** How far the elbow of an arm that is raised to the side bends before the hand meets the head. */
  raisedElbow: number;
}

/** A raised arm, as for a wave, less its elbow. */
export const RAISED_ARM = { swing: 28, spread: 62, twist: -62 };

const [REST, HEAD, UPPER_ARM, FOREARM, THIGH, SHIN] = [0, 1, 2, 3, 4, 5];
/**
 * Flesh squashes where a mesh can only overlap. These shares of the height still look like touch: 2 cm on an adult, and
 * more in the crease of an elbow or knee, which hides it.
 */
const TOUCH_DEPTH = { open: 0.0115, crease: 0.02 };
const STEP = 5;
/** In degrees: the least that is left to a joint however bulky it is, which a walk needs, and the most that is tried. */
const RANGES: Record<keyof Limits, [number, number]> = {
  elbow: [70, 145],
  knee: [80, 145],
  reach: [60, 130],
  raisedElbow: [30, 125],
};
/** The last of the way to a limit is eased over this many radians, so that a motion that meets it has no corner. */
const EASING = 12 * DEGREE;

function regionsOf({ character: { rig, body } }: Figure): number[] {
  return rig.skeleton.names.map((_, bone) => {
    const under = (top: number): boolean => isUnder(rig.skeleton, bone, top);
    const limb = body.limbs.find(({ upper, end }) => under(upper) || under(end));
    if (!limb) return under(body.head) ? HEAD : REST;
    const isLower = under(limb.lower) || under(limb.end);
    return limb.kind === 'arm' ? (isLower ? FOREARM : UPPER_ARM) : isLower ? SHIN : THIGH;
  });
}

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
export function measureLimits(figure: Figure): Limits {
  const { mesh, rig } = figure.character;
  const meter = new ContactMeter(mesh, rig.skin, regionsOf(figure));
  const sweep = (
    joint: keyof Limits,
    one: number,
    others: number[],
    postureAt: (degrees: number) => Posture,
  ): number => {
    const meets = (degrees: number): boolean => {
      const { positions } = figure.skinner.deform(figure.poser.pose(postureAt(degrees)));
      const { penetrations } = meter.measure(positions, (first, second) => first === one && others.includes(second));
      return penetrations.some(
        ({ depth }) => depth > (one === HEAD ? TOUCH_DEPTH.open : TOUCH_DEPTH.crease) * figure.height,
      );
    };
    const [least, most] = RANGES[joint];
    let degrees = least;
    while (degrees < most && !meets(degrees + STEP)) degrees += STEP;
    return degrees * DEGREE;
  };
  return {
    elbow: sweep('elbow', UPPER_ARM, [FOREARM], (elbow) => bothArms({ spread: 60, elbow })),
    knee: sweep('knee', THIGH, [SHIN], bothKnees),
    reach: sweep('reach', HEAD, [UPPER_ARM, FOREARM], (swing) => bothArms({ swing, spread: 22, elbow: 45 })),
    raisedElbow: sweep('raisedElbow', HEAD, [FOREARM], (elbow) => bothArms({ ...RAISED_ARM, elbow })),
  };
}

/** An angle, eased so that it never quite reaches its limit. */
export function holdWithin(angle: number, limit: number): number {
  const free = limit - EASING;
  return angle <= free ? angle : free + EASING * Math.tanh((angle - free) / EASING);
}
