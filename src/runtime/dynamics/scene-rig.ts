// The skinned meshes under a three.js object, and all of their bones as one list.
import { type Bone, Matrix4, type Object3D, type SkinnedMesh } from 'three';
import * as mat4 from '../../math/mat4.js';
import { isSkinned, nodesUnder } from '../model.js';

export class SceneRig {
  readonly meshes: SkinnedMesh[];
  readonly bones: Bone[] = [];
  /** For each bone, from the space that the first mesh was bound in to its own. */
  readonly boneInverses: Matrix4[] = [];

  constructor(private readonly root: Object3D) {
    this.meshes = nodesUnder(root).filter(isSkinned);
    if (!this.meshes.length) throw new Error('it holds no skinned mesh: attach the dynamics to the whole character');
    for (const mesh of this.meshes) {
      const fromRest = this.boundIn(mesh).invert();
      mesh.skeleton.bones.forEach((bone, at) => {
        if (this.bones.includes(bone)) return;
        this.bones.push(bone);
        this.boneInverses.push(mesh.skeleton.boneInverses[at].clone().multiply(fromRest));
      });
    }
  }

  /** From a mesh's own vertices to the space of `rests`. */
  toRest(mesh: SkinnedMesh): Matrix4 {
    return this.boundIn(mesh).multiply(mesh.bindMatrix);
  }

  /** The bones at rest, packed. */
  rests(): Float32Array {
    return Float32Array.from(this.boneInverses.flatMap((inverse) => inverse.clone().invert().elements));
  }

  /** For each bone, from its rest to where it is in the scene now. */
  moves(): mat4.Mat4[] {
    this.root.updateWorldMatrix(true, false);
    this.root.updateMatrixWorld();
    return this.bones.map((bone, at) => mat4.multiply(bone.matrixWorld.elements, this.boneInverses[at].elements));
  }

  /** Each skin may be bound in a space of its own, as quantised meshes are. A bone that two share tells how they lie. */
  private boundIn({ skeleton }: SkinnedMesh): Matrix4 {
    const shared = skeleton.bones.findIndex((bone) => this.bones.includes(bone));
    if (shared < 0) return new Matrix4();
    const rest = this.boneInverses[this.bones.indexOf(skeleton.bones[shared])].clone().invert();
    return rest.multiply(skeleton.boneInverses[shared]);
  }
}
