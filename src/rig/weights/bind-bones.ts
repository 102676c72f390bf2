import { reachInside, type Solid } from '../../geometry/solid.js';
import * as mat4 from '../../math/mat4.js';
import { minBy, sum } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { childrenOf, jointPosition, lineageOf, NO_BONE, type Skeleton, worldMatrices } from '../../model/skeleton.js';

/** A bone that may take weight, as lines from its joint through the flesh that it moves. */
export interface BindBone {
  /** Index into the skeleton. */
  bone: number;
  /** The nearest ancestor that may take weight, as an index into the same list; -1 for none. */
  parent: number;
  head: Vec3;
  tails: Vec3[];
}

/** Bones shorter than this many cells have no direction of their own. */
const LEAST_LENGTH = 0.1;
/** A bone that no child continues runs this share of the way to the skin, and to any children beside it. */
const LEAF_REACH = 0.85;
/** Nor is it longer than this many times the bone before it: a marker at a snout or a fin's tip is short. */
const LEAF_OVER_PARENT = 1.5;
/** A child within this angle of a bone's own axis, in radians, continues it. */
const ON_AXIS = 0.15;

const AXES: readonly Vec3[] = [vec3.Y, vec3.X, vec3.Z].flatMap((axis) => [axis, vec3.scale(axis, -1)]);

/**
 * The local axis that this rig's bones point along, if they agree on one. Files store no bone tails, but most tools
 * aim one axis down every bone, and that recovers the direction of bones with no child or several.
 */
function boneAxis(skeleton: Skeleton, joints: readonly number[]): Vec3 | undefined {
  const offsets = joints
    .map((bone) => childrenOf(skeleton, bone))
    .filter((children) => children.length === 1)
    .map(([child]) => vec3.read(skeleton.rest.translations, child));
  const votes = (axis: Vec3): number => sum(offsets.map((offset) => (vec3.angle(offset, axis) < ON_AXIS ? 1 : 0)));
  const axis = minBy(AXES, (candidate) => -votes(candidate)) ?? vec3.Y;
  return votes(axis) > offsets.length / 2 ? axis : undefined;
}

/** The lines of flesh of any skeleton's `joints`, from the skeleton's shape and the solid round it. */
export function bindBonesOf(skeleton: Skeleton, joints: readonly number[], solid: Solid): BindBone[] {
  const worlds = worldMatrices(skeleton);
  const axis = boneAxis(skeleton, joints);
  const apart = (a: Vec3, b: Vec3): boolean => vec3.distance(a, b) > LEAST_LENGTH * solid.cell;
  /** Where the children start, looking through any that start where the bone itself does. */
  const branchesOf = (bone: number, head: Vec3): Vec3[] =>
    childrenOf(skeleton, bone).flatMap((child) => {
      const start = jointPosition(worlds, child);
      if (apart(start, head)) return [start];
      return joints.includes(child) ? [] : branchesOf(child, head);
    });

  return joints.map((bone) => {
    const head = jointPosition(worlds, bone);
    const ancestors = lineageOf(skeleton, bone).slice(1);
    const parent = joints.indexOf(ancestors.find((ancestor) => joints.includes(ancestor)) ?? NO_BONE);
    const behind = ancestors.map((ancestor) => jointPosition(worlds, ancestor)).find((at) => apart(at, head));
    const aim = axis && vec3.normalize(mat4.transformVector(mat4.read(worlds, bone), axis));
    const branches = branchesOf(bone, head);
    const ahead = aim ? branches.filter((start) => vec3.angle(vec3.sub(start, head), aim) < ON_AXIS) : branches;
    if (ahead.length) return { bone, parent, head, tails: ahead };
    const direction = aim ?? (behind ? vec3.direction(behind, head) : vec3.Y);
    const farthestChild = Math.max(...branches.map((start) => vec3.dot(vec3.sub(start, head), direction)));
    const longest = farthestChild > solid.cell ? farthestChild : LEAF_OVER_PARENT * vec3.distance(behind ?? head, head);
    const tail = vec3.addScaled(head, direction, Math.min(longest, LEAF_REACH * reachInside(solid, head, direction)));
    return { bone, parent, head, tails: [tail, ...branches.map((start) => vec3.lerp(head, start, LEAF_REACH))] };
  });
}

/** The point of a bone's lines that is nearest to a point. */
export function closestOnBone({ head, tails }: BindBone, point: Vec3): Vec3 {
  if (tails.length === 1) return vec3.closestOnSegment(point, head, tails[0]);
  const candidates = tails.map((tail) => vec3.closestOnSegment(point, head, tail));
  return minBy(candidates, (candidate) => vec3.distance(candidate, point)) ?? head;
}

/** Whether two bones are the same, or one hangs directly from the other. */
export function areJoined(bones: readonly BindBone[], a: number, b: number): boolean {
  return a === b || bones[a].parent === b || bones[b].parent === a;
}
