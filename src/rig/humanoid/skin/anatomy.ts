// What is known of a humanoid beyond its shape, as rules for the binding.
import { lerp, smoothstep } from '../../../math/scalar.js';
import type { Vec3 } from '../../../math/vec3.js';
import * as vec3 from '../../../math/vec3.js';
import { type ArmOrLeg, type BodyMap, type Limb, limbOf } from '../../../model/body.js';
import { isUnder, type Skeleton } from '../../../model/skeleton.js';
import type { Handicap } from '../../weights/claims.js';
import type { HumanoidJoints } from '../joints.js';

export type Region = 'trunk' | 'neck' | 'head' | 'girdle' | 'arm' | 'hand' | 'leg' | 'foot';

/** A humanoid's bones as the columns of a table of weights. */
export class Anatomy {
  readonly regions: Region[];

  constructor(
    skeleton: Skeleton,
    readonly body: BodyMap,
    readonly joints: HumanoidJoints,
    /** The bone of each column. */
    readonly bones: readonly number[],
  ) {
    const regionOf = (bone: number): Region => {
      const limb = body.limbs.find(({ upper, girdle }) => bone === girdle || isUnder(skeleton, bone, upper));
      if (!limb) return bone === body.head ? 'head' : body.neck.includes(bone) ? 'neck' : 'trunk';
      if (isUnder(skeleton, bone, limb.end)) return limb.kind === 'arm' ? 'hand' : 'foot';
      return bone === limb.girdle ? 'girdle' : limb.kind === 'arm' ? 'arm' : 'leg';
    };
    this.regions = bones.map(regionOf);
  }

  columnOf(bone: number): number {
    return this.bones.indexOf(bone);
  }

  /** The arm or leg on the same side of the body as a point. */
  limbAt(kind: ArmOrLeg, [x]: Vec3): Limb {
    return limbOf(this.body, kind, x >= 0 ? 'left' : 'right');
  }

  /** Whether one of two columns is a forearm or hand, and the other no part of an arm. */
  areStrangers(a: number, b: number): boolean {
    const isFar = (column: number): boolean =>
      this.regions[column] === 'hand' ||
      (this.regions[column] === 'arm' && this.body.limbs.every(({ upper }) => upper !== this.bones[column]));
    const isArm = (column: number): boolean => this.regions[column] === 'hand' || this.regions[column] === 'arm';
    return isArm(a) !== isArm(b) && (isFar(a) || isFar(b));
  }

  get legLength(): number {
    return vec3.distance(this.joints.legs.left.hip, this.joints.legs.left.ankle);
  }
}

/** Between these distances from an arm's bone, in radii of its flesh, a sleeve gives way to a cape or a vest. */
const SLEEVE_STANDOFF = { near: 1.5, far: 3 };
const FAR_SLEEVE_HANDICAP = 2.5;
/** A collarbone lies nearer to the ribs than the backbone does, but moves only what lies on top of the shoulder. */
const GIRDLE_HANDICAP = { above: 1, below: 1.7 };
/** For bones that reach above the jaw: a hat's brim may hang nearer to a shoulder than to the head's bone. */
const ABOVE_JAW_HANDICAP = 4;
/** On a wide body the hip lies nearer to the waist's side than the backbone does. */
const ABOVE_HIP_HANDICAP = 2.5;
/** A shin ends as near to the heel as the foot's bone starts. */
const BELOW_ANKLE_HANDICAP = 2;

export function handicapOf({ regions, joints }: Anatomy): Handicap {
  const [{ shoulder }, { hip, ankle }] = [joints.arms.left, joints.legs.left];
  return (column, [, y], standoff) => {
    const region = regions[column];
    if (region === 'head' || region === 'hand') return 1;
    if (y > joints.head[1] && (region !== 'arm' || standoff > SLEEVE_STANDOFF.far)) return ABOVE_JAW_HANDICAP;
    if (region === 'leg' && y < ankle[1]) return BELOW_ANKLE_HANDICAP;
    if (region === 'leg') return lerp(1, ABOVE_HIP_HANDICAP, smoothstep(hip[1], joints.spine[0][1], y));
    const loose = lerp(1, FAR_SLEEVE_HANDICAP, smoothstep(SLEEVE_STANDOFF.near, SLEEVE_STANDOFF.far, standoff));
    if (region === 'arm') return loose;
    if (region !== 'girdle') return 1;
    return loose * lerp(GIRDLE_HANDICAP.above, GIRDLE_HANDICAP.below, smoothstep(0, shoulder[0] / 2, shoulder[1] - y));
  };
}
