// A control rig, such as Rigify's, hangs each limb's skinned bones from handles and not from the trunk's, and leaves
// it to constraints, which no export keeps, to hold them together. This hangs them where they lie on the body.
import * as mat4 from '../../math/mat4.js';
import { minBy, range, sum } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import type { Rig } from '../../model/character.js';
import type { Surface } from '../../model/mesh.js';
import {
  copyPose,
  localMatrix,
  NO_BONE,
  type Pose,
  type Skeleton,
  setLocalMatrix,
  skeletonFromBones,
  worldMatrices,
} from '../../model/skeleton.js';
import { fleshOf } from './adopt.js';
import { BoneTree } from './bone-tree.js';

export interface Rehung {
  /** Of the skinned bones and the roots above the trunk. At rest it poses the skin as the original does. */
  rig: Rig;
  /** For each of its bones, the same one in the original. */
  originals: number[];
}

/** Each skinned bone and its new parent, parents first. */
function hangByPlace(tree: BoneTree): [bone: number, parent: number][] {
  const skinned = range(tree.joints.length).filter((bone) => tree.flesh[bone].share > 0);
  if (!skinned.length) return Array.from(tree.skeleton.parents, (parent, bone) => [bone, parent]);
  const paths = tree.joints.map((_, bone) => tree.pathTo(bone).filter((each) => tree.flesh[each].share > 0));
  const piecesUnder = (top: number): number[] => skinned.filter((bone) => paths[bone][0] === top);
  const tops = skinned.filter((bone) => paths[bone].length === 1);
  const middle = vec3.scale(
    skinned.reduce((total, bone) => vec3.addScaled(total, tree.flesh[bone].centre, tree.flesh[bone].share), vec3.ZERO),
    1 / sum(skinned.map((bone) => tree.flesh[bone].share)),
  );
  const gap = (point: vec3.Vec3, bone: number): number =>
    vec3.distance(point, vec3.closestOnSegment(point, tree.joints[bone], tree.tipOf(bone)));
  const [trunk] = paths[minBy(skinned, (bone) => vec3.distance(middle, tree.flesh[bone].centre)) ?? 0];

  const hung = tree
    .pathTo(trunk)
    .slice(0, -1)
    .map((bone): [number, number] => [bone, tree.skeleton.parents[bone]]);
  const holders: number[] = [];
  // Twins, such as the collarbones, start side by side, and neither hangs from the other.
  const mayHold = (holder: number, top: number): boolean =>
    paths[holder][0] === trunk ||
    vec3.dot(vec3.sub(tree.joints[top], tree.joints[holder]), vec3.direction(tree.joints[holder], tree.tipOf(holder))) >
      vec3.distance(tree.joints[holder], tree.tipOf(holder)) / 4;
  let next: [number, number] | undefined = [trunk, tree.skeleton.parents[trunk]];
  while (next) {
    for (const bone of piecesUnder(next[0])) {
      hung.push([bone, paths[bone].at(-2) ?? next[1]]);
      holders.push(bone);
    }
    const loose = tops.filter((top) => !holders.includes(top));
    const options = loose.flatMap((top) =>
      holders.filter((holder) => mayHold(holder, top)).map((holder): [number, number] => [top, holder]),
    );
    next = minBy(options, ([top, holder]) => gap(tree.joints[top], holder));
  }
  return hung;
}

export function rehang(surface: Surface, rig: Rig): Rehung {
  const hung = hangByPlace(new BoneTree(rig.skeleton, fleshOf(surface, rig)));
  const originals = hung.map(([bone]) => bone);
  const worlds = worldMatrices(rig.skeleton);
  const placeOf = rig.skeleton.names.map((_, bone) => originals.indexOf(bone));
  const skeleton = skeletonFromBones(
    hung.map(([bone, parent]) => ({
      name: rig.skeleton.names[bone],
      parent: placeOf[parent] ?? NO_BONE,
      world: mat4.read(worlds, bone),
    })),
  );
  const skin = { ...rig.skin, joints: rig.skin.joints.map((bone) => Math.max(0, placeOf[bone])) };
  const skinJoints = rig.skinJoints.map((bone) => placeOf[bone]).filter((bone) => bone >= 0);
  return { rig: { skeleton, skin, skinJoints: skinJoints.sort((a, b) => a - b) }, originals };
}

/** The pose of one skeleton that puts each bone where its twin in another is. A bone with none rides on its parent. */
export function twinPose(skeleton: Skeleton, twins: readonly number[], other: Skeleton, pose: Pose): Pose {
  const wanted = worldMatrices(other, pose);
  const result = copyPose(skeleton.rest);
  const worlds: mat4.Mat4[] = [];
  skeleton.parents.forEach((parent, bone) => {
    const [above, twin] = [worlds[parent] ?? mat4.IDENTITY, twins[bone]];
    worlds[bone] = twin === NO_BONE ? mat4.multiply(above, localMatrix(result, bone)) : mat4.read(wanted, twin);
    if (twin !== NO_BONE) setLocalMatrix(result, bone, mat4.multiply(mat4.invert(above), worlds[bone]));
  });
  return result;
}
