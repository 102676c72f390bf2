// A DynaCap actor as an ordinary rigged asset: one bone for each of the skin's, hung from the pelvis.
import { boundsOf, extentOf } from '../../math/bounds.js';
import * as mat4 from '../../math/mat4.js';
import { minBy, range } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import type { Asset, Rig } from '../../model/character.js';
import { InputError } from '../../model/errors.js';
import { type Mesh, vertexCount } from '../../model/mesh.js';
import {
  identityPose,
  NO_BONE,
  type Pose,
  type Skeleton,
  setLocalMatrix,
  skeletonFromBones,
} from '../../model/skeleton.js';
import { MAX_INFLUENCES, pickWeights } from '../../model/skin.js';
import { transformAsset } from '../../model/transform.js';
import { EXPORT_AGAIN } from '../format.js';
import type { SkinFile } from './character.js';
import { MILLIMETRE } from './lines.js';
import { type JointTree, jointWorlds } from './skeleton.js';

export interface Actor {
  /** In the room, as it was scanned, in metres. Its first bone is the pelvis. */
  asset: Asset & { rig: Rig };
  tree: JointTree;
  /** For each bone, its joint of the tree. */
  joints: number[];
}

/** Two legs part at least this share of the body's height above the lower foot. */
const LEAST_LEG = 0.25;

/** A bone is the last joint of its name, leaving out what follows `_`. */
function jointNamed({ joints }: JointTree, bone: string): number {
  const joint = joints.findLastIndex(({ name }) => name === bone || name.split('_')[0] === bone);
  if (joint < 0) throw new InputError(`its bone "${bone}" is not a joint of the skeleton; ${EXPORT_AGAIN}`);
  return joint;
}

/** A bone and all that it hangs from. */
function lineOf(parents: readonly number[], bone: number): number[] {
  return bone === NO_BONE ? [] : [bone, ...lineOf(parents, parents[bone])];
}

/** The bone at which the lowest bone's leg meets the other. DynaCap's trees start at the chest, and hang the spine from it. */
function pelvisOf(parents: readonly number[], heights: readonly number[]): number {
  const lowestFirst = range(parents.length).sort((a, b) => heights[a] - heights[b]);
  const [leg, floor] = [lineOf(parents, lowestFirst[0]), Math.min(...heights)];
  const forks = lowestFirst.map((bone) =>
    leg.includes(bone) ? undefined : lineOf(parents, bone).find((each) => leg.includes(each)),
  );
  const least = floor + LEAST_LEG * (Math.max(...heights) - floor);
  return forks.find((fork) => fork !== undefined && heights[fork] > least) ?? leg[leg.length - 1];
}

/** The same tree from another root, which also adopts any other. Bones come parents first. */
function rehung(given: readonly number[], root: number): { order: number[]; parents: number[] } {
  const line = lineOf(given, root);
  const parents = given.map((parent, bone) => {
    if (line.includes(bone)) return line[line.indexOf(bone) - 1] ?? NO_BONE;
    return parent === NO_BONE ? line[line.length - 1] : parent;
  });
  const order = [root];
  for (const bone of order) order.push(...range(parents.length).filter((child) => parents[child] === bone));
  return { order, parents: order.map((bone) => order.indexOf(parents[bone])) };
}

/** For each of a mesh's vertices, the point of its file that it is a copy of. */
function pointsOfVertices({ positions }: Mesh, points: Float32Array): number[] {
  const byPlace = new Map(range(points.length / 3).map((point) => [vec3.read(points, point).join(), point]));
  return range(vertexCount({ positions })).map((vertex) => {
    const place = vec3.read(positions, vertex);
    const gapTo = (point: number): number => vec3.distance(place, vec3.read(points, point));
    return byPlace.get(place.join()) ?? minBy(range(points.length / 3), gapTo) ?? 0;
  });
}

/** `mesh` is in millimetres, and `points` are its file's. `bind` is the frame in which it was scanned. */
export function actorOf(
  mesh: Mesh,
  points: Float32Array,
  { bones, skin: given }: SkinFile,
  tree: JointTree,
  bind: Float32Array,
): Actor {
  const weighted = given.joints.length / MAX_INFLUENCES;
  if (weighted !== points.length / 3)
    throw new InputError(`it weights ${weighted} vertices, but the mesh has ${points.length / 3}; ${EXPORT_AGAIN}`);
  const [joints, worlds] = [bones.map((bone) => jointNamed(tree, bone)), jointWorlds(tree, bind)];
  const above = tree.joints.map(({ parent }) => parent);
  const parents = joints.map((joint) =>
    joints.indexOf(lineOf(above, above[joint]).find((each) => joints.includes(each)) ?? NO_BONE),
  );
  const places = joints.map((joint) => mat4.column(worlds[joint], 3));
  const hung = rehung(
    parents,
    pelvisOf(
      parents,
      places.map(([, y]) => y),
    ),
  );
  const skeleton = skeletonFromBones(
    hung.order.map((bone, at) => ({ name: bones[bone], parent: hung.parents[at], world: worlds[joints[bone]] })),
  );
  const skin = pickWeights(given, pointsOfVertices(mesh, points));
  skin.joints = skin.joints.map((bone, slot) => (skin.weights[slot] > 0 ? hung.order.indexOf(bone) : 0));
  const scale = mat4.compose(vec3.ZERO, undefined, [MILLIMETRE, MILLIMETRE, MILLIMETRE]);
  const scan = transformAsset({ mesh, clips: [] }, scale);
  checkFit(scan.mesh, places.flat());
  return {
    asset: { ...scan, rig: { skeleton, skin, skinJoints: range(bones.length) } },
    tree,
    joints: hung.order.map((bone) => joints[bone]),
  };
}

function checkFit({ positions }: Mesh, joints: readonly number[]): void {
  const [body, bones] = [boundsOf(positions), boundsOf(joints)];
  const size = Math.max(...extentOf(bones));
  if (Math.max(vec3.distance(body.min, bones.min), vec3.distance(body.max, bones.max)) > size / 2)
    throw new InputError(
      'the skeleton in its bind pose does not lie in the mesh; give the mesh in millimetres, in that pose',
    );
}

/** Poses in the room for `skeleton`, which is the actor's own after any turn and shift of the whole rest pose. */
export function posesOf({ tree, joints }: Actor, skeleton: Skeleton, frames: readonly Float32Array[]): Pose[] {
  return frames.map((frame) => {
    const [worlds, pose] = [jointWorlds(tree, frame), identityPose(joints.length)];
    skeleton.parents.forEach((parent, bone) => {
      const world = worlds[joints[bone]];
      setLocalMatrix(
        pose,
        bone,
        parent === NO_BONE ? world : mat4.multiply(mat4.invert(worlds[joints[parent]]), world),
      );
    });
    return pose;
  });
}
