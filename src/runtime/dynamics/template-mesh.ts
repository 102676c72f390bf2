// The template as three.js draws it. The character's bones skin it, so it keeps up with them however late its offsets are.
import {
  BufferAttribute,
  BufferGeometry,
  type Camera,
  DataTexture,
  DoubleSide,
  DynamicDrawUsage,
  LinearFilter,
  LinearMipmapLinearFilter,
  Matrix4,
  MeshBasicMaterial,
  Quaternion,
  Skeleton,
  SkinnedMesh,
  SRGBColorSpace,
  Vector3,
} from 'three';
import type { Template } from '../../dynamics/capture.js';
import type { Viewpoint } from '../../dynamics/texture/inputs.js';
import type { Binding } from '../../dynamics/use/binding.js';
import type { RgbaImage } from '../../model/material.js';
import { pickValues } from '../../model/mesh.js';
import { NO_BONE } from '../../model/skeleton.js';
import { MAX_INFLUENCES, pickWeights } from '../../model/skin.js';
import { setSkinning } from '../skinning.js';

/** `scale` is the scene's units in one of the model's metres. */
export function viewpointOf(camera: Camera, scale: number): Viewpoint {
  const { x, y, z, w } = camera.getWorldQuaternion(new Quaternion()).invert();
  return { position: camera.getWorldPosition(new Vector3()).divideScalar(scale).toArray(), turn: [x, y, z, w] };
}

/** A vertex on a seam of the atlas is drawn once for each side. `corners` has one of the template's for each that is drawn. */
function splitAtSeams({ indices, uvs }: Template): { indices: Uint32Array; corners: number[] } {
  const [numbers, corners] = [new Map<string, number>(), [] as number[]];
  const split = indices.map((vertex, corner) => {
    const key = `${vertex} ${uvs[2 * corner]} ${uvs[2 * corner + 1]}`;
    const number = numbers.get(key) ?? corners.push(corner) - 1;
    numbers.set(key, number);
    return number;
  });
  return { indices: split, corners };
}

export class TemplateMesh {
  readonly object: SkinnedMesh;
  /** The template's, for each vertex that is drawn. */
  private readonly vertices: number[];
  private readonly positions: BufferAttribute;
  private readonly texture = new DataTexture();
  private readonly material = new MeshBasicMaterial({ map: this.texture, side: DoubleSide, toneMapped: false });

  /** `rig` numbers its bones as the binding does. */
  constructor(
    private readonly template: Template,
    { twins, fromModel }: Binding,
    rig: Pick<Skeleton, 'bones' | 'boneInverses'>,
  ) {
    const { indices, corners } = splitAtSeams(template);
    this.vertices = corners.map((corner) => template.indices[corner]);
    this.positions = new BufferAttribute(pickValues(template.positions, this.vertices), 3).setUsage(DynamicDrawUsage);
    const { joints, weights } = pickWeights(template.skin, this.vertices);
    const geometry = new BufferGeometry()
      .setIndex(new BufferAttribute(indices, 1))
      .setAttribute('position', this.positions)
      .setAttribute('uv', new BufferAttribute(pickValues(template.uvs, corners, 2), 2))
      .setAttribute('skinIndex', new BufferAttribute(joints, MAX_INFLUENCES))
      .setAttribute('skinWeight', new BufferAttribute(weights, MAX_INFLUENCES));
    geometry.computeVertexNormals();
    geometry.computeBoundingSphere();
    // Sorting and culling would each skin every vertex on the CPU for its bounds.
    const unculled = { frustumCulled: false, boundingSphere: geometry.boundingSphere };
    this.object = Object.assign(new SkinnedMesh(geometry, this.material), unculled, {
      name: 'dynamics',
      castShadow: true,
    });
    const carriers = twins.map((twin) => (twin === NO_BONE ? twins[template.pelvis] : twin));
    const inverses = carriers.map((bone) =>
      rig.boneInverses[bone].clone().multiply(new Matrix4().fromArray(fromModel)),
    );
    this.object.bind(
      new Skeleton(
        carriers.map((bone) => rig.bones[bone]),
        inverses,
      ),
      new Matrix4(),
    );
    Object.assign(this.texture, {
      colorSpace: SRGBColorSpace,
      magFilter: LinearFilter,
      minFilter: LinearMipmapLinearFilter,
      generateMipmaps: true,
    });
    this.setTexture(template.texture);
    setSkinning(this.object, 'dual-quaternion');
  }

  /** How far each of the template's vertices is moved at rest. */
  setOffsets(offsets: Float32Array): void {
    const [{ array }, { positions }] = [this.positions, this.template];
    this.vertices.forEach((vertex, at) => {
      for (let axis = 0; axis < 3; axis++)
        array[3 * at + axis] = positions[3 * vertex + axis] + offsets[3 * vertex + axis];
    });
    this.positions.needsUpdate = true;
    // Setting the character's skinning sets that of every mesh under it.
    setSkinning(this.object, 'dual-quaternion');
  }

  setTexture({ width, height, pixels }: RgbaImage): void {
    const { texture } = this;
    // A texture on the GPU cannot change its size.
    if (texture.image.width !== width || texture.image.height !== height) texture.dispose();
    texture.image = { width, height, data: pixels };
    texture.needsUpdate = true;
  }

  dispose(): void {
    const { object } = this;
    object.removeFromParent();
    for (const each of [object.geometry, object.skeleton, this.material, this.texture]) each.dispose();
  }
}
