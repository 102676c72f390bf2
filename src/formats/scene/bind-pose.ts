import { boundsOf } from '../../math/bounds.js';
import * as mat4 from '../../math/mat4.js';
import { minBy, range, sum } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import type { Warn } from '../format.js';
import type { SceneSkin } from './scene.js';

/** What the bind pose of one skinned part is found from. */
export interface Binding {
  skin: SceneSkin;
  /** The joints that carry weight, as indices into the skin's list. The others' inverse binds may be anything. */
  weighted: number[];
  positions: Float32Array;
  /** The transform of the part's own node. */
  world: mat4.Mat4;
}

/** Two placements of a part that differ by less than this share of its size differ only by rounding. */
const ROUNDING = 2e-4;
/** Two skins whose bind poses differ by more than this share of a part's size visibly disagree. */
const DISAGREEMENT = 0.01;
/** A posed skeleton leaves the middle of the body within this share of its size from where it was bound. */
const POSE_REACH = 0.25;
/** Posing keeps a part's volume to within this share. */
const SAME_VOLUME = 0.01;

type Gap = (a: mat4.Mat4, b: mat4.Mat4) => number;

/** Measures how far apart two transforms put the corners of a part, as a share of its size. */
function gapOver(positions: Float32Array): Gap {
  const { min, max } = boundsOf(positions);
  const corners = range(8).map(
    (bits): vec3.Vec3 => [(bits & 1 ? max : min)[0], (bits & 2 ? max : min)[1], (bits & 4 ? max : min)[2]],
  );
  return (a, b) => {
    const size = vec3.length(mat4.transformVector(a, vec3.sub(max, min))) || 1;
    const gaps = corners.map((corner) => vec3.distance(mat4.transformPoint(a, corner), mat4.transformPoint(b, corner)));
    return Math.max(...gaps) / size;
  };
}

/**
 * Where a part stood when it was bound. Most files do not say: each posed joint implies another place. Exporters bind in
 * model space or in the mesh node's, unless they have folded a quantisation into the inverse binds, and then the
 * place that most joints agree on is the best that is known.
 */
function boundPlacement(implied: mat4.Mat4[], { world, skin }: Binding, gap: Gap): mat4.Mat4 {
  const typical = minBy(implied, (one) => sum(implied.map((other) => gap(one, other)))) ?? world;
  const nearestJoint = (candidate: mat4.Mat4): number => Math.min(...implied.map((one) => gap(one, candidate)));
  const keepsVolume = (candidate: mat4.Mat4): boolean =>
    Math.abs(mat4.determinant(candidate) / mat4.determinant(typical) - 1) < SAME_VOLUME;
  if (skin.boundAt && keepsVolume(skin.boundAt)) return skin.boundAt;
  const plausible = [mat4.IDENTITY, world].filter((one) => keepsVolume(one) && nearestJoint(one) < POSE_REACH);
  return minBy(plausible, nearestJoint) ?? typical;
}

/**
 * The model-space bind pose by node, for a file that was saved in another pose. It is empty when the nodes already
 * stand in the bind pose.
 */
export function findBindPose(bindings: Binding[], worlds: mat4.Mat4[], warn: Warn): Map<number, mat4.Mat4> {
  const bound = new Map<number, mat4.Mat4>();
  const implied = ({ skin }: Binding, joints: number[], pose: (node: number) => mat4.Mat4 | undefined): mat4.Mat4[] =>
    joints.flatMap((joint) => {
      const world = pose(skin.joints[joint]);
      return world ? [mat4.multiply(world, skin.inverseBinds[joint])] : [];
    });
  const parts = bindings.map((binding) => ({
    binding,
    gap: gapOver(binding.positions),
    posed: implied(binding, binding.weighted, (node) => worlds[node]),
  }));
  if (parts.every(({ gap, posed }) => posed.every((one) => gap(posed[0], one) < ROUNDING))) return bound;

  // The part that spans most joints sets the pose, and the rest are fitted to it.
  for (const { binding, gap, posed } of parts.sort((a, b) => b.posed.length - a.posed.length)) {
    const shared = implied(binding, binding.weighted, (node) => bound.get(node));
    if (shared.some((one) => gap(shared[0], one) > DISAGREEMENT))
      warn(
        'its skins were bound in different poses; all were moved into one, so clips may bend them a little differently',
      );
    const placement = shared[0] ?? boundPlacement(posed, binding, gap);
    binding.skin.joints.forEach((node, joint) => {
      const inverseBind = binding.skin.inverseBinds[joint];
      if (!bound.has(node) && mat4.determinant(inverseBind) !== 0)
        bound.set(node, mat4.multiply(placement, mat4.invert(inverseBind)));
    });
  }
  return bound;
}
