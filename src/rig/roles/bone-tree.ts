import * as polyline from '../../math/polyline.js';
import { minBy, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { jointPosition, lineageOf, NO_BONE, type Skeleton, worldMatrices } from '../../model/skeleton.js';

/** The skin that one bone carries. */
export interface Flesh {
  /** Its share of the whole surface's area. */
  share: number;
  centre: Vec3;
}

/** Of a skeleton with no skin, a last bone is taken to reach this share of the way from its parent again. */
const BARE_TIP = 0.25;

/** In place of a skin, each bone has an equal share, half-way to its children. */
function bareFlesh({ parents }: Skeleton, joints: readonly Vec3[]): Flesh[] {
  return joints.map((joint, bone) => {
    const below = joints.filter((_, child) => parents[child] === bone);
    const end = below.length ? vec3.average(below) : vec3.lerp(joint, joints[parents[bone]] ?? joint, -BARE_TIP);
    return { share: 1 / joints.length, centre: vec3.lerp(joint, end, 0.5) };
  });
}

/** A skeleton at rest, without the handles, targets and tips that move no skin. */
export class BoneTree {
  readonly joints: Vec3[];
  /** For each bone, its children that carry skin or have a descendant that does. */
  readonly children: number[][];
  private readonly chains: number[][] = [];

  readonly flesh: readonly Flesh[];
  /** Whether there is no skin, as in a capture, so that every bone counts. */
  readonly isBare: boolean;

  constructor(
    readonly skeleton: Skeleton,
    flesh?: readonly Flesh[],
  ) {
    const worlds = worldMatrices(skeleton);
    this.joints = skeleton.names.map((_, bone) => jointPosition(worlds, bone));
    this.flesh = flesh ?? bareFlesh(skeleton, this.joints);
    this.isBare = !flesh;
    this.children = skeleton.names.map(() => []);
    for (const bone of range(skeleton.names.length).reverse()) {
      const below = this.children[bone].map((child) => [bone, ...this.chains[child]]);
      this.chains[bone] = minBy(below, (chain) => -this.lengthOf(chain)) ?? [bone];
      const parent = skeleton.parents[bone];
      if (parent !== NO_BONE && this.isLive(bone)) this.children[parent].unshift(bone);
    }
  }

  isLive(bone: number): boolean {
    return this.flesh[bone].share > 0 || this.children[bone].length > 0;
  }

  /** The longest line of bones down from one. */
  chainFrom(bone: number): number[] {
    return this.chains[bone];
  }

  /** Where a last bone ends: as far beyond the middle of its skin as that is from its joint. */
  tipOf(bone: number): Vec3 {
    return vec3.lerp(this.joints[bone], this.flesh[bone].centre, this.flesh[bone].share > 0 ? 2 : 0);
  }

  /** A chain's joints, and its tip. */
  lineOf(chain: readonly number[]): Vec3[] {
    return [...chain.map((bone) => this.joints[bone]), this.tipOf(chain[chain.length - 1])];
  }

  lengthOf(chain: readonly number[]): number {
    return polyline.lengthOf(this.lineOf(chain));
  }

  /** A bone and its ancestors, from the top down. */
  pathTo(bone: number): number[] {
    return lineageOf(this.skeleton, bone).reverse();
  }

  /** The lowest bone that is, or lies above, all of some bones. */
  forkOf(...bones: number[]): number {
    const paths = bones.map((bone) => this.pathTo(bone));
    return paths[0].findLast((bone) => paths.every((path) => path.includes(bone))) ?? NO_BONE;
  }

  /** The bones below `top`, down to and with `bottom`. */
  between(top: number, bottom: number): number[] {
    const path = this.pathTo(bottom);
    return path.slice(path.indexOf(top) + 1);
  }

  /** A bone and every live bone below it. */
  subtree(bone: number): number[] {
    return [bone, ...this.children[bone].flatMap((child) => this.subtree(child))];
  }
}
