// Which bones of a chain are a limb's upper, lower and end, and what hangs from them.
import * as polyline from '../../math/polyline.js';
import { clamp, minBy, range, sum } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { ArmOrLeg, Limb, Side, TwistBone } from '../../model/body.js';
import { isUnder, NO_BONE } from '../../model/skeleton.js';
import type { BoneTree } from './bone-tree.js';
import { digitsOf, startsAt } from './digits.js';

/** A limb's three main bones, and how unlike a limb they are, in log odds. */
export interface LimbBones {
  upper: number;
  lower: number;
  end: number;
  cost: number;
}

/** A ratio of lengths that bodies have, and the deviation of its logarithm. */
interface Ratio {
  usual: number;
  spread: number;
}

const UPPER_OVER_LOWER: Ratio = { usual: 1.05, spread: 0.25 };
/** Over the length from shoulder to wrist, or from hip to ankle: the hand or foot, and the way from the midline. */
const END_OVER_LIMB: Ratio = { usual: 0.33, spread: 0.55 };
const OFFSET_OVER_LIMB: Record<ArmOrLeg, Ratio> = {
  arm: { usual: 0.36, spread: 0.45 },
  leg: { usual: 0.16, spread: 0.9 },
};
/** The deviation of the length of chain before a limb starts, over the limb's: a collarbone, or next to nothing. */
const LEAD_OVER_LIMB: Record<ArmOrLeg, number> = { arm: 0.4, leg: 0.15 };
/** The cost of a joint passed over inside a bone's span, for each bone length that it lies off the straight line. */
const KINK_COST = 20;
/** The cost of a wrist that lies beyond the place where the fingers part. */
const PAST_FINGERS_COST = 6;
/** With no skin, an end counts as at least this share of its limb, and a last bone costs this much as an end. */
const BARE_END = 0.2;
const MARKER_COST = 2;
/** What a telling name is worth: enough to settle a tie, and no more. */
const NAME_WORTH = 0.4;
const NAMES: Record<ArmOrLeg, RegExp[]> = {
  arm: [/upper.?arm|(left|right)arm|shldr|humerus/i, /fore.?arm|lower.?arm|elbow/i, /hand|wrist/i],
  leg: [/thigh|up(per)?.?leg|femur/i, /shin|calf|lower.?leg|knee|(left|right)leg/i, /foot|ankle/i],
};
/** A loose foot lies within this share of the last bone's length of where that bone ends. */
const LOOSE_FOOT_REACH = 0.8;
/** A twist bone lies within this share of the lower bone's length of its axis. */
const TWIST_REACH = 0.1;

function ratioCost(ratio: number, { usual, spread }: Ratio): number {
  return 0.5 * (Math.log(Math.max(ratio, 0.01) / usual) / spread) ** 2;
}

/** A skeleton with no skin often stops short at the wrist, or ends in a mere marker. */
function endCost(tree: BoneTree, end: number, ratio: number): number {
  if (!tree.isBare) return ratioCost(ratio, END_OVER_LIMB);
  return ratioCost(Math.max(ratio, BARE_END), END_OVER_LIMB) + (tree.children[end].length ? 0 : MARKER_COST);
}

function kinkOf(points: readonly Vec3[]): number {
  const [from, to] = [points[0], points[points.length - 1]];
  const strays = points.map((point) => vec3.distance(point, vec3.closestOnSegment(point, from, to)));
  return Math.max(...strays) / vec3.distance(from, to);
}

/** The best three bones of a chain for a limb. `offsetOf` gives a joint's distance from the midline. */
export function pickLimbBones(
  tree: BoneTree,
  kind: ArmOrLeg,
  chain: readonly number[],
  offsetOf: (at: number) => number,
): LimbBones | undefined {
  const line = tree.lineOf(chain);
  const fingers = kind === 'arm' ? chain.findLastIndex((bone) => tree.children[bone].length >= 3) : -1;
  const triples = range(chain.length).flatMap((end) =>
    range(end).flatMap((lower) => range(lower).map((upper) => [upper, lower, end])),
  );
  const options = triples.map(([upper, lower, end]): LimbBones => {
    const spans = [vec3.distance(line[upper], line[lower]), vec3.distance(line[lower], line[end])];
    const named = [upper, lower, end].filter((at, role) => NAMES[kind][role].test(tree.skeleton.names[chain[at]]));
    const cost =
      ratioCost(spans[0] / spans[1], UPPER_OVER_LOWER) +
      endCost(tree, chain[end], polyline.lengthOf(line.slice(end)) / sum(spans)) +
      ratioCost(offsetOf(upper) / sum(spans), OFFSET_OVER_LIMB[kind]) +
      0.5 * (polyline.lengthOf(line.slice(0, upper + 1)) / sum(spans) / LEAD_OVER_LIMB[kind]) ** 2 +
      KINK_COST * (kinkOf(line.slice(upper, lower + 1)) + kinkOf(line.slice(lower, end + 1))) +
      (fingers >= lower && end > Math.max(fingers, lower + 1) ? PAST_FINGERS_COST : 0) -
      NAME_WORTH * named.length;
    return { upper: chain[upper], lower: chain[lower], end: chain[end], cost };
  });
  return minBy(
    options.filter(({ cost }) => Number.isFinite(cost)),
    ({ cost }) => cost,
  );
}

/** A leg's chain, carried on by a foot that hangs from the root where the rig has one at the chain's end. */
export function withLooseFoot(tree: BoneTree, chain: readonly number[], trunk: number): number[] {
  const last = chain[chain.length - 1];
  const tip = tree.tipOf(last);
  const reach = LOOSE_FOOT_REACH * vec3.distance(tree.joints[last], tip);
  const loose = range(tree.joints.length).filter(
    (bone) =>
      tree.flesh[bone].share > 0 &&
      !isUnder(tree.skeleton, bone, trunk) &&
      !isUnder(tree.skeleton, trunk, bone) &&
      vec3.distance(tree.joints[bone], tip) < reach,
  );
  const tops = loose.filter((bone) => !loose.includes(tree.skeleton.parents[bone]));
  const foot = minBy(tops, (bone) => vec3.distance(tree.joints[bone], tip));
  return foot === undefined ? [...chain] : [...chain, ...tree.chainFrom(foot)];
}

function twistsOf(tree: BoneTree, lower: number, end: number): TwistBone[] {
  const [from, to] = [tree.joints[lower], tree.joints[end]];
  const span = vec3.distance(from, to);
  return tree
    .subtree(lower)
    .filter((bone) => bone !== lower && !isUnder(tree.skeleton, bone, end))
    .flatMap((bone) => {
      const onAxis = vec3.closestOnSegment(tree.joints[bone], from, to);
      const isTwist = vec3.distance(onAxis, tree.joints[bone]) < TWIST_REACH * span && !startsAt(tree, bone, end);
      return isTwist ? [{ bone, share: clamp(vec3.distance(from, onAxis) / span, 0, 1) }] : [];
    })
    .filter(({ bone, share }) => share > 0 && (share < 1 || tree.skeleton.parents[bone] === lower));
}

type MainBones = Omit<LimbBones, 'cost'>;

export function completeLeg(tree: BoneTree, side: Side, { upper, lower, end }: MainBones): Limb {
  const toe = tree.chainFrom(end).find((bone) => vec3.distance(tree.joints[bone], tree.joints[end]) > 0) ?? NO_BONE;
  return { kind: 'leg', side, girdle: NO_BONE, upper, lower, end, toe, twists: twistsOf(tree, lower, end), digits: [] };
}

export function completeArm(tree: BoneTree, side: Side, bones: MainBones, chest: number, forward: Vec3): Limb {
  const { upper, lower, end } = bones;
  const [first] = tree.between(chest, upper);
  const [twists, digits] = [twistsOf(tree, lower, end), digitsOf(tree, end, forward)];
  return {
    kind: 'arm',
    side,
    girdle: first === upper ? NO_BONE : first,
    upper,
    lower,
    end,
    toe: NO_BONE,
    twists,
    digits,
  };
}
