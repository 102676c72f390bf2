// A character's own skinned meshes, with their cloth moved as the template's is.
import { BufferAttribute, type BufferGeometry, DynamicDrawUsage, Matrix3, type SkinnedMesh, Vector3 } from 'three';
import type { Template } from '../../dynamics/capture.js';
import { type Changes, ClothTransfer } from '../../dynamics/transfer.js';
import type { Binding } from '../../dynamics/use/binding.js';
import * as mat4 from '../../math/mat4.js';
import { range, sum } from '../../math/scalar.js';
import type { Mesh } from '../../model/mesh.js';
import { normalizeAll } from '../../model/normals.js';
import { emptySkin, MAX_INFLUENCES, type Skin } from '../../model/skin.js';
import type { SceneRig } from './scene-rig.js';

const ATTRIBUTES = { positions: 'position', normals: 'normal' } as const;

/** A mesh with cloth in it. Other characters may share its geometry, so it is given a copy. */
interface Piece {
  mesh: SkinnedMesh;
  original: BufferGeometry;
  copy: BufferGeometry;
  rest: Changes;
  /** Of its cloth: each vertex's number in this mesh, and where the first stands among the transfer's. */
  vertices: number[];
  first: number;
  fromRest: Matrix3;
}

const countOf = ({ geometry }: SkinnedMesh): number => geometry.getAttribute('position').count;

/** As plain floats, however they are packed, and zero where there is no such attribute. */
function valuesOf({ geometry }: SkinnedMesh, name: string, width = 3): Float32Array {
  const [attribute, { count }] = [geometry.getAttribute(name), geometry.getAttribute('position')];
  return new Float32Array(width * count).map(
    (_, at) => attribute?.getComponent(Math.floor(at / width), at % width) ?? 0,
  );
}

/** All of the meshes as one, in the space of the rig's rest. */
function joined(rig: SceneRig): { mesh: Pick<Mesh, 'positions' | 'normals' | 'indices'>; skin: Skin } {
  const count = sum(rig.meshes.map(countOf));
  const [positions, normals, skin] = [new Float32Array(3 * count), new Float32Array(3 * count), emptySkin(count)];
  const indices: number[] = [];
  let first = 0;
  for (const mesh of rig.meshes) {
    const { elements } = rig.toRest(mesh);
    const bones = mesh.skeleton.bones.map((bone) => rig.bones.indexOf(bone));
    positions.set(mat4.transformAll(elements, valuesOf(mesh, 'position')), 3 * first);
    normals.set(normalizeAll(mat4.transformAll(elements, valuesOf(mesh, 'normal'), 0)), 3 * first);
    const joints = valuesOf(mesh, 'skinIndex', MAX_INFLUENCES).map((joint) => bones[joint]);
    skin.joints.set(joints, MAX_INFLUENCES * first);
    skin.weights.set(valuesOf(mesh, 'skinWeight', MAX_INFLUENCES), MAX_INFLUENCES * first);
    for (const vertex of mesh.geometry.index?.array ?? range(countOf(mesh))) indices.push(first + vertex);
    first += countOf(mesh);
  }
  return { mesh: { positions, normals, indices: Uint32Array.from(indices) }, skin };
}

export class OwnMeshes {
  private readonly transfer: ClothTransfer;
  private readonly pieces: Piece[] = [];

  constructor(template: Template, { toModel }: Binding, rig: SceneRig) {
    const { mesh: whole, skin } = joined(rig);
    this.transfer = new ClothTransfer(template, whole, skin, toModel);
    let [start, first] = [0, 0];
    for (const mesh of rig.meshes) {
      const count = countOf(mesh);
      const vertices = this.transfer.vertices.map((vertex) => vertex - start).filter((own) => own >= 0 && own < count);
      if (vertices.length) {
        const [original, copy] = [mesh.geometry, mesh.geometry.clone()];
        const rest = { positions: valuesOf(mesh, 'position'), normals: valuesOf(mesh, 'normal') };
        for (const kind of ['positions', 'normals'] as const)
          if (copy.hasAttribute(ATTRIBUTES[kind]))
            copy.setAttribute(ATTRIBUTES[kind], new BufferAttribute(rest[kind].slice(), 3).setUsage(DynamicDrawUsage));
        const fromRest = new Matrix3().setFromMatrix4(rig.toRest(mesh)).invert();
        this.pieces.push({ mesh, original, copy, rest, vertices, first, fromRest });
      }
      [start, first] = [start + count, first + vertices.length];
    }
  }

  /** As for `ClothTransfer.changesFor`. */
  follow(posed: Float32Array, moves: readonly mat4.Mat4[]): void {
    const [changes, change] = [this.transfer.changesFor(posed, moves), new Vector3()];
    for (const piece of this.pieces) {
      const { mesh, copy, rest, vertices, first, fromRest } = piece;
      // A level of detail may have taken its place.
      if (mesh.geometry !== copy) [piece.original, mesh.geometry] = [mesh.geometry, copy];
      const turn = fromRest.clone().multiplyScalar(1 / Math.cbrt(Math.abs(fromRest.determinant())));
      for (const [kind, matrix] of [
        ['positions', fromRest],
        ['normals', turn],
      ] as const) {
        const [attribute, values] = [copy.getAttribute(ATTRIBUTES[kind]), rest[kind]];
        if (!attribute) continue;
        vertices.forEach((vertex, at) => {
          const { x, y, z } = change.fromArray(changes[kind], 3 * (first + at)).applyMatrix3(matrix);
          attribute.setXYZ(vertex, values[3 * vertex] + x, values[3 * vertex + 1] + y, values[3 * vertex + 2] + z);
        });
        attribute.needsUpdate = true;
      }
    }
  }

  dispose(): void {
    for (const { mesh, original, copy } of this.pieces) {
      if (mesh.geometry === copy) mesh.geometry = original;
      copy.dispose();
    }
  }
}
