import * as mat4 from '../math/mat4.js';
import type { Quat } from '../math/quat.js';
import * as quat from '../math/quat.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { copyPose, jointPosition, NO_BONE, type Pose, type Skeleton, worldMatrices } from './skeleton.js';

/** A skeleton at rest, seen from model space. */
export interface RestFrames {
  skeleton: Skeleton;
  joints: Vec3[];
  /** For each bone, the transform from model space into its parent's space. */
  intoParent: mat4.Mat4[];
}

export function restFrames(skeleton: Skeleton): RestFrames {
  const worlds = worldMatrices(skeleton);
  return {
    skeleton,
    joints: skeleton.names.map((_, bone) => jointPosition(worlds, bone)),
    intoParent: Array.from(skeleton.parents, (parent) =>
      parent === NO_BONE ? mat4.IDENTITY : mat4.invert(mat4.read(worlds, parent)),
    ),
  };
}

/**
 * A pose stated in model space, as each bone's turn away from rest, so that no bone's own axes matter. A bone that is
 * given nothing rides on its parent. Exact under any scale that is the same along all three axes, mirrors included.
 */
export class Placement {
  private readonly turns = new Map<number, Quat>();
  private readonly positions = new Map<number, Vec3>();

  constructor(private readonly rest: RestFrames) {}

  turn(bone: number, turn: Quat): void {
    this.turns.set(bone, turn);
  }

  /** Puts a joint at a point, wherever its parent is. */
  pin(bone: number, position: Vec3): void {
    this.positions.set(bone, position);
  }

  isTurned(bone: number): boolean {
    return this.turns.has(bone);
  }

  turnOf(bone: number): Quat {
    if (bone === NO_BONE) return quat.IDENTITY;
    return this.turns.get(bone) ?? this.turnOf(this.rest.skeleton.parents[bone]);
  }

  positionOf(bone: number): Vec3 {
    return this.positions.get(bone) ?? this.carry(this.rest.skeleton.parents[bone], this.rest.joints[bone]);
  }

  /** Where a point of the rest pose goes if it rides on `bone`. */
  carry(bone: number, point: Vec3): Vec3 {
    if (bone === NO_BONE) return point;
    return vec3.add(this.positionOf(bone), quat.rotate(this.turnOf(bone), vec3.sub(point, this.rest.joints[bone])));
  }

  /** The transform that takes a bone's skin from rest to here, as seen from `origin`. */
  moveOf(bone: number, origin: Vec3): mat4.Mat4 {
    return mat4.compose(vec3.sub(this.carry(bone, vec3.ZERO), origin), this.turnOf(bone));
  }

  toPose(): Pose {
    const { skeleton, intoParent } = this.rest;
    const pose = copyPose(skeleton.rest);
    const undoParent = (bone: number): Quat => quat.invert(this.turnOf(skeleton.parents[bone]));
    for (const [bone, turn] of this.turns) {
      const local = seenFrom(intoParent[bone], quat.multiply(undoParent(bone), turn));
      quat.write(pose.rotations, bone, quat.normalize(quat.multiply(local, quat.read(pose.rotations, bone))));
    }
    for (const [bone, position] of this.positions) {
      const shift = vec3.sub(position, this.carry(skeleton.parents[bone], this.rest.joints[bone]));
      const local = mat4.transformVector(intoParent[bone], quat.rotate(undoParent(bone), shift));
      vec3.write(pose.translations, bone, vec3.add(vec3.read(pose.translations, bone), local));
    }
    return pose;
  }
}

/** The same turn in other coordinates. A mirror reverses its sense. */
function seenFrom(into: mat4.Mat4, turn: Quat): Quat {
  const along = vec3.read(turn, 0);
  const axis = vec3.normalize(mat4.transformVector(into, along));
  const sine = vec3.length(along) * Math.sign(mat4.determinant(into));
  return [axis[0] * sine, axis[1] * sine, axis[2] * sine, turn[3]];
}
