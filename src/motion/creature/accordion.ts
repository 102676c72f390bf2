// Inverse kinematics for a leg of any number of bones: all its joints fold together, as those of real legs do.
import type { Quat } from '../../math/quat.js';
import * as quat from '../../math/quat.js';
import { minBy, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';

/** Radians of folding between which the longest and the shortest spans are looked for. */
const WIDEST_FOLD = 3;
const FOLD_SAMPLES = 120;
/** Nearer to straight than this share of its length, a millimetre of reach is degrees of knee. */
const STRAIGHTEST = 0.988;
const HALVINGS = 18;

export class Accordion {
  /** The farthest that it reaches, which is never less than at rest. */
  readonly longest: number;
  private readonly folds: [open: number, shut: number];

  /** `hinges` has a rotation vector for each joint between two `bones`: its turn for one radian of folding. */
  constructor(
    private readonly bones: readonly Vec3[],
    private readonly hinges: readonly Vec3[],
  ) {
    const folds = range(FOLD_SAMPLES + 1).map((step) => (WIDEST_FOLD * step) / FOLD_SAMPLES);
    const spanAt = (fold: number): number => vec3.length(this.endOf(this.turnsAt(fold)));
    const step = folds[1];
    const shut = folds.find((fold) => fold > 1 && spanAt(fold + step) > spanAt(fold)) ?? WIDEST_FOLD;
    const straight = minBy(folds, (fold) => -spanAt(-fold)) ?? 0;
    const open = folds.find((fold) => spanAt(-fold) >= STRAIGHTEST * spanAt(-straight)) ?? 0;
    this.folds = [
      -open,
      minBy(
        folds.filter((fold) => fold <= shut),
        spanAt,
      ) ?? 0,
    ];
    this.longest = spanAt(-open);
  }

  /**
   * Each bone's turn that brings the end to `goal`, or as near as it goes. `curl` is a further turn at the last joint.
   * A leg that `swivels` first turns about the upright, which keeps its knee on top.
   */
  reach(goal: Vec3, swivels: boolean, curl: Vec3 = vec3.ZERO): Quat[] {
    let [open, shut] = this.folds;
    for (let halving = 0; halving < HALVINGS; halving++) {
      const fold = (open + shut) / 2;
      if (vec3.length(this.endOf(this.turnsAt(fold, curl))) > vec3.length(goal)) open = fold;
      else shut = fold;
    }
    const turns = this.turnsAt((open + shut) / 2, curl);
    const rest = this.endOf([]);
    const swivel = swivels ? quat.fromAxisAngle(vec3.Y, yawBetween(rest, goal)) : quat.IDENTITY;
    const swing = quat.multiply(quat.between(quat.rotate(swivel, this.endOf(turns)), goal), swivel);
    return turns.map((turn) => quat.multiply(swing, turn));
  }

  private turnsAt(fold: number, curl: Vec3 = vec3.ZERO): Quat[] {
    const turns = [quat.IDENTITY];
    for (const [at, hinge] of this.hinges.entries()) {
      const own = vec3.addScaled(at === this.hinges.length - 1 ? curl : vec3.ZERO, hinge, fold);
      turns.push(quat.multiply(turns[at], quat.fromVector(own)));
    }
    return turns;
  }

  private endOf(turns: readonly Quat[]): Vec3 {
    return this.bones.reduce(
      (end, bone, at) => vec3.add(end, quat.rotate(turns[at] ?? quat.IDENTITY, bone)),
      vec3.ZERO,
    );
  }
}

/** The turn about the upright from one direction's heading to another's, from -π to π. */
export function yawBetween([x, , z]: Vec3, [toX, , toZ]: Vec3): number {
  return Math.atan2(z * toX - x * toZ, x * toX + z * toZ);
}
