// The limit of each measure, and the faults of a clip that passes them.
import { minBy } from '../math/scalar.js';
import { CONTACT_BAND } from './footwork.js';
import {
  type Check,
  type ClipAudit,
  type Fault,
  MOTION_CHECKS,
  type Reading,
  SKIN_CHECKS,
  SKINNINGS,
  type Skinning,
} from './report.js';

interface Rule {
  /** A length's limit is in metres for the reference body, and scales with the body. */
  unit: 'share' | 'length';
  limit: number;
  /** Whether the limit is the least that passes. */
  isLeast?: boolean;
  /** What is measured, in a few words. */
  meaning: string;
  says(amount: string, region: string, into?: string): string;
}

/** A palm is a hundredth of a body's skin. Most distorted faces hide in folds, so about two palms show at this. */
const DISTORTED_SHARE = 0.05;

function distortionRule(verb: string, meaning: string): Rule {
  return {
    unit: 'share',
    limit: DISTORTED_SHARE,
    meaning,
    says: (amount, region) => `${amount} of the skin is ${verb}, most of it on the ${region}`,
  };
}

export const RULES: Record<Check, Rule> = {
  crushed: distortionRule('crushed', 'skin at under half its area'),
  stretched: distortionRule('stretched', 'skin at over twice its area'),
  sheared: distortionRule('sheared', 'skin drawn out four times as much one way as the other'),
  crossing: {
    unit: 'length',
    // Eight large joints, each creased all the way round, come to about this.
    limit: 3.5,
    meaning: 'length of the new lines in which the skin cuts itself',
    says: (amount, region) => `the skin cuts through itself along ${amount}, most of it on the ${region}`,
  },
  penetration: {
    unit: 'length',
    // A finger's thickness: at this depth a part of the body is seen to vanish.
    limit: 0.02,
    meaning: 'depth of one region in another that it is not joined to',
    says: (amount, region, into) => `the ${region} goes ${amount} into the ${into}`,
  },
  fold: {
    unit: 'length',
    // Overlap at a joint reads as flesh giving way, until it reaches about the middle of the limb.
    limit: 0.06,
    meaning: 'depth of one region in the next, at their joint',
    says: (amount, region, into) => `the ${region} folds ${amount} into the ${into}`,
  },
  floor: {
    unit: 'length',
    // A sole's thickness.
    limit: 0.01,
    meaning: 'depth of the skin under the floor',
    says: (amount, region) => `the ${region} goes ${amount} under the floor`,
  },
  pop: {
    unit: 'length',
    // Several pixels, on a body that fills half a screen.
    limit: 0.01,
    meaning: 'jump out and back within one frame',
    says: (amount, region) => `the ${region} jumps ${amount} out and back in one frame`,
  },
  seam: {
    unit: 'length',
    // Half a pop, because it comes back on every lap.
    limit: 0.005,
    meaning: "gap between a loop's end and its start",
    says: (amount, region) => `the loop ends with the ${region} ${amount} from where it starts`,
  },
  slip: {
    unit: 'share',
    // About 4 cm in each step of a walk.
    limit: 0.05,
    meaning: "a planted foot's speed, as a share of the ground's",
    says: (amount, region) => `the planted ${region} slips at ${amount} of the ground speed`,
  },
  slide: {
    unit: 'length',
    // Easier to see than a slip, since nothing else is moving.
    limit: 0.02,
    meaning: 'distance that a planted foot slides, where there is no ground speed',
    says: (amount, region) => `the planted ${region} slides ${amount}`,
  },
  hover: {
    unit: 'length',
    limit: CONTACT_BAND,
    meaning: "height of a gait's foot at its lowest",
    says: (amount, region) => `the ${region} never comes nearer to the floor than ${amount}`,
  },
  stride: {
    unit: 'length',
    // A fifth of a foot's length.
    limit: 0.05,
    isLeast: true,
    meaning: "range of a gait's least moving foot",
    says: (amount, region) => `it is a gait, but the ${region} moves only ${amount}`,
  },
  balance: {
    unit: 'length',
    // Beyond what is unknown of a body's true density.
    limit: 0.05,
    meaning: 'lasting distance of the centre of mass outside the support',
    says: (amount) => `the centre of mass stays ${amount} outside what the body stands on`,
  },
};

export function limitsFor(scale: number): Record<Check, number> {
  const entries = Object.entries(RULES).map(([check, { unit, limit }]) => [
    check,
    unit === 'length' ? limit * scale : limit,
  ]);
  return Object.fromEntries(entries);
}

/** A check's value with its unit, for people. */
export function formatValue(check: Check, value: number, moreDigits = 0): string {
  if (RULES[check].unit === 'share') return `${(100 * value).toFixed(1 + moreDigits)} %`;
  if (check === 'crossing' || value >= 1) return `${value.toFixed(2 + moreDigits)} m`;
  return `${(1000 * value).toFixed((value < 0.01 ? 1 : 0) + moreDigits)} mm`;
}

/** Each check that applies to a clip, under the skinning that does worse. */
export function readingsOf(clip: ClipAudit): (Reading & { check: Check; skinning: Skinning })[] {
  const skin = SKIN_CHECKS.flatMap((check) => {
    const both = SKINNINGS.flatMap((skinning) => {
      const reading = clip.skin[skinning][check];
      return reading ? [{ ...reading, check, skinning }] : [];
    });
    return minBy(both, ({ value }) => -value) ?? [];
  });
  const motion = MOTION_CHECKS.flatMap((check) => {
    const reading = clip.motion[check];
    return reading ? [{ ...reading, check, skinning: 'linear' as const }] : [];
  });
  return [...skin, ...motion];
}

/** How many times over its limit a value is: a fault is more than 1. */
export function severityOf(check: Check, value: number, limit: number): number {
  return RULES[check].isLeast ? limit / value : value / limit;
}

export function faultsOf(clip: ClipAudit, limits: Record<Check, number>): Fault[] {
  return readingsOf(clip).flatMap(({ check, value, time = 0, region = 'trunk', into, skinning }) => {
    const limit = limits[check];
    if (!(severityOf(check, value, limit) > 1)) return [];
    const { says, isLeast } = RULES[check];
    // A fault must not read as equal to its limit.
    const digits = formatValue(check, value) === formatValue(check, limit) ? 2 : 0;
    const [found, allowed] = [value, limit].map((each) => formatValue(check, each, digits));
    const bound = `${isLeast ? 'least' : 'limit'} ${allowed}`;
    const message = `${clip.name}, ${time.toFixed(2)} s: ${says(found, region, into)} (${bound})`;
    return [{ clip: clip.name, check, value, limit, time, region, into, skinning, message }];
  });
}
