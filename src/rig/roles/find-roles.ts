// The roles of a humanoid's bones, from how they branch and where they lie. Names only settle ties.
import { DEGREE, minBy, sum } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { type ArmOrLeg, type BodyMap, SIDES } from '../../model/body.js';
import { isUnder, NO_BONE } from '../../model/skeleton.js';
import { AXES, nearestAxis } from '../stance/axes.js';
import type { BoneTree } from './bone-tree.js';
import { completeArm, completeLeg, type LimbBones, pickLimbBones, withLooseFoot } from './limbs.js';

/** A body's roles, and how it stands in its skeleton's coordinates. */
export interface Roles {
  body: BodyMap;
  up: Vec3;
  forward: Vec3;
}

/** Two chains that mirror each other. */
interface Pair {
  limbs: Omit<LimbBones, 'cost'>[];
  cost: number;
}

/** Mirrored chains differ in length by less than this share. A hand's prop bone or an uneven mesh adds a little. */
const PAIR_TOLERANCE = 0.25;
/** Legs lie within this of straight down the trunk. A four-legged animal's, or a dinosaur's, stand across it. */
const MOST_STOOP = 40 * DEGREE;
/** In log odds, for each factor of e in the skin that a pair carries: coat tails and braids carry little. */
const FLESH_WORTH = 1.5;
/** Dearer than this, the best arms and legs are no limbs at all. */
const MOST_COST = 30;
/** From hips to shoulders, in leg lengths. A person has 0.55, and the two sides of a spider next to nothing. */
const SHORTEST_TRUNK = 0.25;
/** The line through the shoulders lies within this of the line through the hips. */
const MOST_TWIST = 30 * DEGREE;
/** The head lies within this share of the shoulders' width of their middle. */
const HEAD_ASIDE = 0.25;
/** Hair or a hat may carry more skin than the head that they hang from, but the head has this share of it. */
const HEAD_SHARE = 0.2;
/** A pelvis lies within this share of the leg's length of the hips. */
const PELVIS_REACH = 0.35;
const SIDE_NAME = { left: /left|(^|[^a-z])l([^a-z]|$)/i, right: /right|(^|[^a-z])r([^a-z]|$)/i };
/** What the names of the sides are worth, against a foot that points plainly forwards. */
const SIDE_NAME_WORTH = 0.3;

function middleOf(tree: BoneTree, { limbs }: Pair, role: 'upper' | 'end'): Vec3 {
  return vec3.average(limbs.map((limb) => tree.joints[limb[role]]));
}

function forkOf(tree: BoneTree, { limbs }: Pair): number {
  return tree.forkOf(...limbs.map(({ upper }) => upper));
}

function pairOf(tree: BoneTree, kind: ArmOrLeg, starts: readonly number[], fork: number): Pair[] {
  const own = starts.map((start) => tree.chainFrom(start));
  const chains = kind === 'leg' ? own.map((chain) => withLooseFoot(tree, chain, fork)) : own;
  const [a, b] = chains.map((chain) => tree.lengthOf(chain));
  if (Math.abs(a - b) > PAIR_TOLERANCE * Math.max(a, b)) return [];
  const limbs = chains.flatMap((chain, side) => {
    // Half the way to the same joint on the other side.
    const offsetOf = (at: number): number =>
      vec3.distance(tree.joints[chain[at]], tree.joints[chains[1 - side][at] ?? fork]) / 2;
    return pickLimbBones(tree, kind, chain, offsetOf) ?? [];
  });
  if (limbs.length < 2) return [];
  const [first, second] = limbs.map(({ upper }) => tree.joints[upper]);
  const [near, far] = [first, second].map((joint) => vec3.distance(joint, tree.joints[fork]));
  if (Math.abs(near - far) > PAIR_TOLERANCE * vec3.distance(first, second)) return [];
  const flesh = sum(starts.flatMap((start) => tree.subtree(start)).map((bone) => tree.flesh[bone].share));
  return [{ limbs, cost: sum(limbs.map(({ cost }) => cost)) - FLESH_WORTH * Math.log(flesh) }];
}

function pairsOf(tree: BoneTree, kind: ArmOrLeg): Pair[] {
  return tree.children.flatMap((children, fork) =>
    children.flatMap((a, at) => children.slice(at + 1).flatMap((b) => pairOf(tree, kind, [a, b], fork))),
  );
}

/** From a pair's second limb to its first. */
function acrossOf(tree: BoneTree, { limbs }: Pair): Vec3 {
  return vec3.sub(tree.joints[limbs[0].upper], tree.joints[limbs[1].upper]);
}

function upOf(tree: BoneTree, arms: Pair, legs: Pair): Vec3 {
  return vec3.direction(middleOf(tree, legs, 'end'), middleOf(tree, arms, 'upper'));
}

/** Whether two pairs can be the arms and legs of one upright body. */
function standsUpright(tree: BoneTree, arms: Pair, legs: Pair): boolean {
  const [chest, hips] = [forkOf(tree, arms), forkOf(tree, legs)];
  const isApart = legs.limbs.every(({ upper }) => !isUnder(tree.skeleton, chest, upper));
  const trunk = vec3.sub(middleOf(tree, arms, 'upper'), middleOf(tree, legs, 'upper'));
  const leg = vec3.sub(middleOf(tree, legs, 'upper'), middleOf(tree, legs, 'end'));
  const stoop = vec3.angle(trunk, leg);
  const isHigher = !isUnder(tree.skeleton, hips, chest) && vec3.length(trunk) > SHORTEST_TRUNK * vec3.length(leg);
  const twist = vec3.angle(acrossOf(tree, arms), acrossOf(tree, legs));
  const isSquare = Math.min(twist, Math.PI - twist) < MOST_TWIST && stoop < MOST_STOOP;
  const head = headLine(tree, arms, upOf(tree, arms, legs)).at(-1);
  if (!isApart || !isHigher || !isSquare || head === undefined) return false;
  const across = acrossOf(tree, arms);
  const aside = vec3.dot(vec3.sub(tree.joints[head], middleOf(tree, arms, 'upper')), across) / vec3.dot(across, across);
  return Math.abs(aside) < HEAD_ASIDE;
}

/** The bones from the chest to the head. */
function headLine(tree: BoneTree, arms: Pair, up: Vec3): number[] {
  const chest = forkOf(tree, arms);
  const shoulders = middleOf(tree, arms, 'upper');
  const above = tree.children[chest]
    .filter((child) => arms.limbs.every(({ upper }) => !isUnder(tree.skeleton, upper, child)))
    .flatMap((child) => tree.subtree(child))
    .filter((bone) => tree.flesh[bone].share > 0 && vec3.dot(vec3.sub(tree.flesh[bone].centre, shoulders), up) > 0);
  const sizeOf = (bone: number): number =>
    tree.isBare ? vec3.dot(tree.flesh[bone].centre, up) : tree.flesh[bone].share;
  const largest = minBy(above, (bone) => -sizeOf(bone));
  if (largest === undefined) return [];
  const line = tree.between(chest, largest);
  const isHead = (bone: number): boolean =>
    tree.flesh[bone].share >= HEAD_SHARE * tree.flesh[largest].share &&
    (bone === largest || tree.children[bone].length > 1 || /head/i.test(tree.skeleton.names[bone]));
  return line.slice(0, 1 + line.findIndex(isHead));
}

/** Some rigs hang the thighs from the first spine bone, and keep the pelvis's skin on the bone above it. */
function pelvisAbove(tree: BoneTree, bone: number, legs: Pair): number {
  const [parent, hips] = [tree.skeleton.parents[bone], middleOf(tree, legs, 'upper')];
  if (tree.isBare || parent === NO_BONE) return bone;
  if (tree.flesh[parent].share === 0 || tree.children[parent].length > 1) return bone;
  const reach = PELVIS_REACH * vec3.distance(hips, middleOf(tree, legs, 'end'));
  return vec3.distance(tree.joints[parent], hips) < reach ? pelvisAbove(tree, parent, legs) : bone;
}

/** Positive if the first of each pair's limbs is the left one: feet point forwards, and names may agree. */
function firstIsLeft(tree: BoneTree, legs: Pair, forward: Vec3): number {
  const votes = legs.limbs.map(({ upper, end }, at) => {
    const sole = vec3.direction(tree.joints[end], tree.tipOf(tree.chainFrom(end).at(-1) ?? end));
    const named = SIDES.map((side) => Number(SIDE_NAME[side].test(tree.skeleton.names[upper])));
    return vec3.dot(sole, forward) + SIDE_NAME_WORTH * (named[at] - named[1 - at]);
  });
  return sum(votes);
}

function rolesOf(tree: BoneTree, arms: Pair, legs: Pair, knownForward?: Vec3): Roles {
  const up = upOf(tree, arms, legs);
  const guess = vec3.normalize(vec3.cross(acrossOf(tree, legs), up));
  const forward = vec3.scale(
    guess,
    (knownForward ? vec3.dot(guess, knownForward) : firstIsLeft(tree, legs, guess)) < 0 ? -1 : 1,
  );
  const leftFirst = (pair: Pair): Pair['limbs'] =>
    vec3.dot(acrossOf(tree, pair), vec3.cross(up, forward)) > 0 ? pair.limbs : pair.limbs.toReversed();

  const [chest, hips] = [forkOf(tree, arms), forkOf(tree, legs)];
  const fork = tree.forkOf(chest, hips);
  const [pelvis, [top]] = [pelvisAbove(tree, fork, legs), tree.pathTo(fork)];
  const neck = headLine(tree, arms, up);
  const limbs = [
    ...leftFirst(arms).map((bones, at) => completeArm(tree, SIDES[at], bones, chest, forward)),
    ...leftFirst(legs).map((bones, at) => completeLeg(tree, SIDES[at], bones)),
  ];
  const [root, head] = [top === pelvis ? NO_BONE : top, neck[neck.length - 1]];
  const spine = tree.between(fork, chest);
  return { body: { plan: 'humanoid', root, pelvis, spine, neck: neck.slice(0, -1), head, limbs }, up, forward };
}

/** How far the weighted joints, mirrored in a plane through their middle, fall from other joints, in sum. */
function lopsidedness(tree: BoneTree, normal: Vec3): number {
  const joints = tree.joints.filter((_, bone) => tree.flesh[bone].share > 0);
  const middle = vec3.average(joints);
  const mirrored = joints.map((joint) => vec3.addScaled(joint, normal, -2 * vec3.dot(vec3.sub(joint, middle), normal)));
  return sum(mirrored.map((image) => Math.min(...joints.map((joint) => vec3.distance(image, joint)))));
}

/** A spider's right legs pass for arms above its left ones, but then its mirror plane is level, as no person's is. */
function liesOnItsSide(tree: BoneTree, { up, forward }: Roles): boolean {
  return lopsidedness(tree, AXES[nearestAxis(up)]) < lopsidedness(tree, vec3.normalize(vec3.cross(up, forward)));
}

/** The pairs that a file names itself, by the names of VRM. */
function namedPairs(roles: Readonly<Record<string, number>>): Pair[] {
  const pairs = [
    ['UpperArm', 'LowerArm', 'Hand'],
    ['UpperLeg', 'LowerLeg', 'Foot'],
  ].map((parts) => SIDES.map((side) => parts.map((part) => roles[side + part])));
  if (pairs.flat(2).some((bone) => bone === undefined)) return [];
  return pairs.map((sides) => ({ limbs: sides.map(([upper, lower, end]) => ({ upper, lower, end })), cost: 0 }));
}

export interface RoleHints {
  /** Roles that the file states, as in `Rig.boneRoles`. */
  boneRoles?: Readonly<Record<string, number>>;
  /** The way that the body is known to face. */
  forward?: Vec3;
}

/** Finds an upright body's arms, legs, spine and head in any skeleton. Undefined if it has none. */
export function findRoles(tree: BoneTree, { boneRoles = {}, forward }: RoleHints = {}): Roles | undefined {
  const [namedArms, namedLegs] = namedPairs(boneRoles);
  if (namedArms && standsUpright(tree, namedArms, namedLegs)) return rolesOf(tree, namedArms, namedLegs, forward);
  const legPairs = pairsOf(tree, 'leg');
  const bodies = pairsOf(tree, 'arm').flatMap((arms) =>
    legPairs
      .filter((legs) => standsUpright(tree, arms, legs))
      .map((legs) => ({ arms, legs, cost: arms.cost + legs.cost })),
  );
  const best = minBy(bodies, ({ cost }) => cost);
  if (!best || best.cost >= MOST_COST) return undefined;
  const roles = rolesOf(tree, best.arms, best.legs, forward);
  // A bare skeleton is seen in mid-motion, which has no mirror plane.
  return !tree.isBare && liesOnItsSide(tree, roles) ? undefined : roles;
}
