// The digits of an artist's hand.
import { DEGREE, minBy } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { DIGIT_NAMES, type Digit } from '../../model/body.js';
import type { BoneTree } from './bone-tree.js';

/** A thumb points at least this far from the fingers. */
const THUMB_ANGLE = 22 * DEGREE;
/** Bones within this share of the forearm's length of each other start at one place. */
const SAME_START = 0.1;

/** Whether a bone is a sibling that starts where a hand does, as fingers do in a rig that has no bone for the palm. */
export function startsAt(tree: BoneTree, bone: number, hand: number): boolean {
  const { parents } = tree.skeleton;
  const forearm = vec3.distance(tree.joints[hand], tree.joints[parents[hand]] ?? tree.joints[hand]);
  const isBeside = vec3.distance(tree.joints[bone], tree.joints[hand]) < SAME_START * forearm;
  return parents[bone] === parents[hand] && isBeside && tree.children[bone].length > 0;
}

/** Each line of bones that runs from the palm to a tip without a fork. */
function digitChains(tree: BoneTree, hand: number): number[][] {
  const siblings = tree.children[tree.skeleton.parents[hand]]?.filter((bone) => startsAt(tree, bone, hand)) ?? [];
  const from = (bone: number): number[][] => {
    const below = tree.children[bone].flatMap(from);
    return below.length > 1 ? below : [[bone, ...(below[0] ?? [])]];
  };
  const chains = (siblings.length > 1 ? siblings : tree.children[hand]).flatMap(from);
  // A lone bone holds a prop, or is the palm's far half.
  const jointed = chains.filter((chain) => chain.length > 1);
  return jointed.toSorted((a, b) => b.length - a.length).slice(0, DIGIT_NAMES.length);
}

/** The digit that is named a thumb, or else reaches least far, if it stands apart or is one of five. */
function thumbOf(tree: BoneTree, chains: readonly number[][], wrist: Vec3): number[] | undefined {
  const tipOf = (chain: readonly number[]): Vec3 => tree.tipOf(chain[chain.length - 1]);
  const aimOf = (chain: readonly number[]): Vec3 =>
    vec3.direction(tree.joints[chain[0]], tree.joints[chain[chain.length - 1]]);
  const axis = vec3.direction(wrist, vec3.average(chains.map(tipOf)));
  const shortest = minBy(chains, (chain) => vec3.dot(tipOf(chain), axis)) ?? chains[0];
  const others = vec3.average(chains.filter((chain) => chain !== shortest).map(aimOf));
  const standsApart = chains.length === DIGIT_NAMES.length || vec3.angle(aimOf(shortest), others) > THUMB_ANGLE;
  return chains.find(([bone]) => /thumb/i.test(tree.skeleton.names[bone])) ?? (standsApart ? shortest : undefined);
}

/** The fingers are named across the hand from the thumb, or without one from the body's front. */
export function digitsOf(tree: BoneTree, hand: number, forward: Vec3): Digit[] {
  const [chains, wrist] = [digitChains(tree, hand), tree.joints[hand]];
  const thumb = chains.length > 1 ? thumbOf(tree, chains, wrist) : undefined;
  const knuckleOf = (chain: readonly number[]): Vec3 => vec3.sub(tree.joints[chain[1]], wrist);
  const fingers = chains.filter((chain) => chain !== thumb);
  const thumbSide = thumb
    ? vec3.reject(knuckleOf(thumb), vec3.normalize(vec3.average(fingers.map(knuckleOf))))
    : forward;
  const row = fingers.toSorted((a, b) => vec3.dot(vec3.sub(knuckleOf(b), knuckleOf(a)), thumbSide));
  return [thumb, ...row].flatMap((bones, at) => (bones ? [{ name: DIGIT_NAMES[at], bones }] : []));
}
