// A model as three.js draws it, posed by the library's own poses.
import {
  Bone,
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  Group,
  type Material,
  Matrix4,
  MeshLambertMaterial,
  Skeleton,
  SkinnedMesh,
} from 'three';
import { type Clip, sampleKeys } from '../../../model/clip.js';
import type { Mesh, Part } from '../../../model/mesh.js';
import { NO_BONE, type Pose } from '../../../model/skeleton.js';
import { MAX_INFLUENCES, type Skin } from '../../../model/skin.js';
import type { SkinningMethod } from '../../../model/skinning.js';
import { poseMorphWeights } from '../../../model/smpl.js';
import { correctiveWeight } from '../../../rig/correctives.js';
import { setSkinning } from '../../../runtime/skinning.js';
import type { Model } from '../state/models.js';

/** The weights of all the morphs of some parts, by the part's number. */
export type PartWeights = ReadonlyMap<number, ArrayLike<number>>;

export function morphsAt({ morphTracks }: Clip, time: number): PartWeights {
  return new Map(morphTracks.map((track) => [track.part, sampleKeys(track, time)]));
}

function attributeOf(values: Float32Array | Uint16Array, width: number, part: Part): BufferAttribute {
  return new BufferAttribute(
    values.subarray(width * part.firstVertex, width * (part.firstVertex + part.vertexCount)),
    width,
  );
}

function geometryOf({ positions, normals, indices }: Mesh, part: Part): BufferGeometry {
  const { firstIndex, indexCount, firstVertex, uvs, colors, tangents, morphs } = part;
  const own = indices.slice(firstIndex, firstIndex + indexCount).map((vertex) => vertex - firstVertex);
  const geometry = new BufferGeometry()
    .setIndex(new BufferAttribute(own, 1))
    .setAttribute('position', attributeOf(positions, 3, part))
    .setAttribute('normal', attributeOf(normals, 3, part));
  for (const [set, values] of uvs.entries()) geometry.setAttribute(`uv${set || ''}`, new BufferAttribute(values, 2));
  if (colors[0]) geometry.setAttribute('color', new BufferAttribute(colors[0], 4));
  if (tangents) geometry.setAttribute('tangent', new BufferAttribute(tangents, 4));
  if (morphs.length === 0) return geometry;
  geometry.morphTargetsRelative = true;
  geometry.morphAttributes.position = morphs.map((morph) => new BufferAttribute(morph.positions, 3));
  if (morphs.some((morph) => morph.normals))
    geometry.morphAttributes.normal = morphs.map(
      (morph) => new BufferAttribute(morph.normals ?? new Float32Array(morph.positions.length), 3),
    );
  return geometry;
}

export class Figure {
  readonly object = new Group();
  /** As the rig numbers them. */
  readonly bones: Bone[];
  readonly skeleton: Skeleton;
  private readonly meshes: SkinnedMesh[];
  private readonly clay = new MeshLambertMaterial({ vertexColors: true, side: DoubleSide });
  private method: SkinningMethod = 'linear';
  private isTinted = false;

  constructor(readonly model: Model) {
    const { mesh, rig } = model.character;
    this.bones = rig.skeleton.names.map(() => new Bone());
    for (const [bone, parent] of rig.skeleton.parents.entries())
      (parent === NO_BONE ? this.object : this.bones[parent]).add(this.bones[bone]);
    this.placeBones(rig.skeleton.rest);
    this.skeleton = new Skeleton(this.bones);
    this.meshes = this.skinned(mesh);
    this.object.add(...this.meshes);
    this.setPose(rig.skeleton.rest);
  }

  set isMeshShown(isShown: boolean) {
    for (const mesh of this.meshes) mesh.visible = isShown;
  }

  /** It takes effect with the next pose, since only linear skinning has correctives. */
  set skinning(method: SkinningMethod) {
    this.method = method;
    setSkinning(this.object, method);
  }

  /** `shapes` are weights to add to morphs, by name. */
  setPose(pose: Pose, parts?: PartWeights, shapes: ReadonlyMap<string, number> = new Map()): void {
    const { character, detail } = this.model;
    this.placeBones(pose);
    const driven = poseMorphWeights(character, pose);
    for (const corrective of this.method === 'linear' ? detail.correctives : [])
      driven.set(corrective.morph, correctiveWeight(corrective, character.rig.skeleton, pose));
    character.mesh.parts.forEach(({ morphs }, part) => {
      const weights = this.meshes[part].morphTargetInfluences ?? [];
      for (const [at, { name, weight }] of morphs.entries())
        weights[at] = driven.get(name) ?? (parts?.get(part)?.[at] ?? weight) + (shapes.get(name) ?? 0);
    });
  }

  setSkin({ joints, weights }: Skin): void {
    this.model.character.mesh.parts.forEach((part, at) => {
      this.setAttribute(at, 'skinIndex', attributeOf(joints, MAX_INFLUENCES, part));
      this.setAttribute(at, 'skinWeight', attributeOf(weights, MAX_INFLUENCES, part));
    });
  }

  /** The parts of a copy of its mesh, which follow its bones and morphs. Their geometry is the caller's to dispose of. */
  twinsOf(mesh: Mesh): SkinnedMesh[] {
    return this.skinned(mesh).map((twin, part) =>
      Object.assign(twin, { morphTargetInfluences: this.meshes[part].morphTargetInfluences }),
    );
  }

  /** Shows a linear RGB for each vertex in place of the materials, or with none the materials again. */
  tint(colors?: Float32Array): void {
    if (!colors && !this.isTinted) return;
    this.isTinted = colors !== undefined;
    this.model.character.mesh.parts.forEach((part, at) => {
      const material: Material = colors ? this.clay : this.model.materials[at];
      const own = part.colors[0] && new BufferAttribute(part.colors[0], 4);
      const attribute = colors ? attributeOf(colors, 3, part) : own;
      if (attribute) this.setAttribute(at, 'color', attribute);
      this.meshes[at].material = material;
    });
    this.skinning = this.method;
  }

  dispose(): void {
    for (const mesh of this.meshes) mesh.geometry.dispose();
    for (const material of [this.clay, ...this.model.materials]) {
      for (const value of Object.values(material)) if (value?.isTexture) value.dispose();
      material.dispose();
    }
    this.skeleton.dispose();
  }

  private skinned(mesh: Mesh): SkinnedMesh[] {
    const { joints, weights } = this.model.character.rig.skin;
    return mesh.parts.map((part, at) => {
      const geometry = geometryOf(mesh, part)
        .setAttribute('skinIndex', attributeOf(joints, MAX_INFLUENCES, part))
        .setAttribute('skinWeight', attributeOf(weights, MAX_INFLUENCES, part));
      const skinned = new SkinnedMesh(geometry, this.model.materials[at]);
      skinned.bind(this.skeleton, new Matrix4());
      // Sorting and culling would each skin every vertex on the CPU for its bounds.
      geometry.computeBoundingSphere();
      return Object.assign(skinned, {
        castShadow: true,
        frustumCulled: false,
        boundingSphere: geometry.boundingSphere,
      });
    });
  }

  /** Into the buffer that is there if it fits, for one that is replaced would stay on the GPU. */
  private setAttribute(part: number, name: string, attribute: BufferAttribute): void {
    const { geometry } = this.meshes[part];
    const old = geometry.getAttribute(name);
    if (old?.itemSize === attribute.itemSize) Object.assign(old, { array: attribute.array, needsUpdate: true });
    else geometry.setAttribute(name, attribute);
  }

  private placeBones({ translations, rotations, scales }: Pose): void {
    this.bones.forEach(({ position, quaternion, scale }, bone) => {
      position.fromArray(translations, 3 * bone);
      quaternion.fromArray(rotations, 4 * bone);
      scale.fromArray(scales, 3 * bone);
    });
    this.object.updateMatrixWorld(true);
  }
}
