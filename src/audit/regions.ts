// Divides a skeleton into the named regions by which faults are reported, and finds its feet.
import type { BodyMap } from '../model/body.js';
import { NO_BONE, type Skeleton } from '../model/skeleton.js';

export interface Regions {
  names: string[];
  /** For each bone, its index in `names`. */
  ofBone: number[];
  /** The regions that stand on the floor. */
  feet: number[];
}

/** Each bone takes the region that starts at it, or else its parent's. Roots take the first. */
function spreadDown({ parents }: Skeleton, starts: ReadonlyMap<number, number>): number[] {
  const ofBone: number[] = [];
  parents.forEach((parent, bone) => {
    ofBone[bone] = starts.get(bone) ?? (parent === NO_BONE ? 0 : ofBone[parent]);
  });
  return ofBone;
}

const SEGMENTS = { arm: ['upper arm', 'forearm', 'hand'], leg: ['thigh', 'shin', 'foot'] };

/** The trunk, the head, and three regions for each limb, with names such as `left forearm`. */
export function humanoidRegions(skeleton: Skeleton, body: BodyMap): Regions {
  const names = ['trunk', 'head'];
  const starts = new Map([[body.head, 1]]);
  const feet: number[] = [];
  for (const { kind, side, upper, lower, end, twists } of body.limbs) {
    for (const { bone } of twists) starts.set(bone, names.length + 1);
    for (const [segment, bone] of [upper, lower, end].entries())
      starts.set(bone, names.push(`${side} ${SEGMENTS[kind][segment]}`) - 1);
    if (kind === 'leg') feet.push(names.length - 1);
  }
  return { names, ofBone: spreadDown(skeleton, starts), feet };
}
