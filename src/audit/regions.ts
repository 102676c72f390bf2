// Divides a skeleton into the named regions by which faults are reported, and finds its feet.
import { faceAreas } from '../geometry/topology.js';
import { range, sum } from '../math/scalar.js';
import { type BodyMap, type LimbKind, limbLabel } from '../model/body.js';
import type { Rig } from '../model/character.js';
import type { Surface } from '../model/mesh.js';
import { childrenOf, NO_BONE, type Skeleton } from '../model/skeleton.js';
import { ownerOf } from '../model/skin.js';

export interface Regions {
  names: string[];
  /** For each bone, its index in `names`. */
  ofBone: number[];
  /** For each region, the one that it hangs from. The trunk, which is the first, hangs from itself. */
  parents: number[];
  /** The regions that stand on the floor. */
  feet: number[];
  /** Those whose skin is made to be gathered up and to lie over itself: wings. */
  folding?: number[];
}

/** Each bone takes the region that starts at it, or else its parent's. Roots take the first. */
function spreadDown({ parents }: Skeleton, starts: ReadonlyMap<number, number>): number[] {
  const ofBone: number[] = [];
  parents.forEach((parent, bone) => {
    ofBone[bone] = starts.get(bone) ?? (parent === NO_BONE ? 0 : ofBone[parent]);
  });
  return ofBone;
}

/** The regions that start at a limb's upper, lower and end bones. Any other kind of limb is one region. */
const SEGMENTS: Partial<Record<LimbKind, string[]>> = {
  arm: ['upper arm', 'forearm', 'hand'],
  leg: ['thigh', 'shin', 'foot'],
};

/** The trunk, any head and tail, and the limbs, with names such as `left forearm`, `right hind foot` or `left wing`. */
export function bodyRegions(skeleton: Skeleton, body: BodyMap): Regions {
  const names = ['trunk'];
  const [parents, feet, folding]: number[][] = [[0], [], []];
  const starts = new Map<number, number>();
  const start = (name: string, bone: number, parent = 0): number => {
    parents.push(parent);
    starts.set(bone, names.length);
    return names.push(name) - 1;
  };
  if (body.head !== NO_BONE) start('head', body.head);
  if (body.tail?.length) start('tail', body.tail[0]);
  // The ribs of a bell are no parts of their own.
  for (const limb of body.limbs.filter(({ kind }) => body.plan !== 'radial' || kind !== 'fin')) {
    const { kind, upper, lower, end, twists } = limb;
    const label = limbLabel(body, limb);
    // A beast's elbow lies in the flesh of its chest, so its shin starts at the next joint down.
    const middle =
      kind === 'leg' && limb.girdle !== NO_BONE && body.plan !== 'humanoid' ? skeleton.parents[end] : lower;
    let region = 0;
    for (const { bone } of twists) starts.set(bone, names.length + 1);
    for (const [at, segment] of (SEGMENTS[kind] ?? [kind]).entries())
      region = start(label.replace(kind, segment), [upper, middle, end][at], region);
    if (kind === 'leg') feet.push(region);
    if (kind === 'wing') folding.push(region);
  }
  return { names, ofBone: spreadDown(skeleton, starts), parents, feet, folding };
}

/** A branch with less of the skin than this, such as a finger or an ear, stays in its parent's region. */
const LEAST_BRANCH_SHARE = 0.008;
/** Legs come in pairs, whose shares of the skin are within this ratio. A tail on the floor has no twin. */
const TWIN_RATIO = 1.25;

/** For each bone, the share of the skin that it and all below it carry. */
function sharesUnder(surface: Surface, { skeleton: { parents }, skin }: Rig): Float64Array {
  const areas = faceAreas(surface);
  const total = 3 * sum(areas);
  const shares = new Float64Array(parents.length);
  surface.indices.forEach((vertex, corner) => {
    shares[ownerOf(skin, vertex)] += areas[Math.floor(corner / 3)] / total;
  });
  for (let bone = parents.length - 1; bone >= 0; bone--)
    if (parents[bone] !== NO_BONE) shares[parents[bone]] += shares[bone];
  return shares;
}

/**
 * Regions for any skeleton. Each branch at a fork starts one, named after its first bone, but the trunk goes on along
 * the heaviest while that forks again. Feet are the twinned branches whose skin comes down to `footHeight`.
 */
export function branchRegions(surface: Surface, rig: Rig, footHeight: number): Regions {
  const { skeleton, skin } = rig;
  const shares = sharesUnder(surface, rig);
  const branchesOf = (bone: number): number[] =>
    childrenOf(skeleton, bone)
      .filter((child) => shares[child] >= LEAST_BRANCH_SHARE)
      .sort((a, b) => shares[b] - shares[a]);
  const forks = (bone: number): boolean => branchesOf(bone).length > 1 || branchesOf(bone).some(forks);

  const firstBones = [NO_BONE, ...skeleton.parents.keys()].flatMap((bone) => {
    const branches = branchesOf(bone);
    if (branches.length < 2) return [];
    const goesOn = forks(branches[0]) && shares[branches[0]] > TWIN_RATIO * shares[branches[1]];
    return branches.slice(goesOn ? 1 : 0);
  });
  const names = ['trunk'];
  for (const bone of firstBones) {
    const name = skeleton.names[bone];
    names.push(name && !names.includes(name) ? name : `${name || 'bone'} #${bone}`);
  }
  const ofBone = spreadDown(skeleton, new Map(firstBones.map((bone, at) => [bone, at + 1])));
  const parents = [0, ...firstBones.map((bone) => ofBone[skeleton.parents[bone]] ?? 0)];

  const low = new Set<number>();
  for (const vertex of surface.indices)
    if (surface.positions[3 * vertex + 1] <= footHeight) low.add(ofBone[ownerOf(skin, vertex)]);
  const standing = range(names.length).filter((region) => region > 0 && low.has(region));
  const areTwins = (a: number, b: number): boolean =>
    a !== b && Math.abs(Math.log(shares[firstBones[a - 1]] / shares[firstBones[b - 1]])) < Math.log(TWIN_RATIO);
  return {
    names,
    ofBone,
    parents,
    feet: standing.filter((region) => standing.some((other) => areTwins(region, other))),
  };
}

/** Whether two regions meet at a joint, so that the skin of one may fold into the other. */
export function areJoined({ parents }: Regions, a: number, b: number): boolean {
  return parents[a] === b || parents[b] === a;
}
