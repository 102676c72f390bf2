import { wasm } from '../kernels/generated/skinning.js';
import { Kernel, type Pointer } from '../kernels/kernel.js';
import * as mat4 from '../math/mat4.js';
import * as quat from '../math/quat.js';
import * as vec3 from '../math/vec3.js';
import type { Rig } from './character.js';
import { vertexCount } from './mesh.js';
import type { Placement } from './placement.js';
import { inverseBindMatrices, type Pose, type Skeleton, worldMatrices } from './skeleton.js';
import { MAX_INFLUENCES, pickWeights, type Skin } from './skin.js';

/**
 * `one-hot` gives each vertex wholly to its heaviest bone. `linear` is what glTF and most engines do.
 * `dual-quaternion` keeps the volume that `linear` loses at a bent or twisted joint.
 */
export type SkinningMethod = 'one-hot' | 'linear' | 'dual-quaternion';

/** Packed xyz values. Leave the normals out where they are not needed: it is about twice as fast. */
export interface Vertices {
  positions: Float32Array;
  normals?: Float32Array;
}

type SkinFunction = (
  count: number,
  joints: Pointer,
  weights: Pointer,
  palette: Pointer,
  positions: Pointer,
  normals: Pointer,
  outPositions: Pointer,
  outNormals: Pointer,
) => void;

interface VertexBuffers {
  positions: Pointer;
  normals: Pointer;
}

/** A bone whose scale is this near to 1 counts as rigid. */
const RIGID_TOLERANCE = 1e-4;

/** Poses one set of vertices many times. It copies its inputs, so later changes to them have no effect. */
export class Skinner {
  private readonly kernel = new Kernel<{ skinLinear: SkinFunction; skinDualQuaternion: SkinFunction }>(wasm);
  private readonly count: number;
  private readonly inverseBinds: Float32Array;
  /** The bones that carry any of these vertices. */
  private readonly carriers: number[];
  private readonly joints: Pointer;
  private readonly weights: Pointer;
  private readonly oneHotWeights: Pointer;
  private readonly palette: Pointer;
  private readonly rest: VertexBuffers;
  private readonly stretched: VertexBuffers;
  private readonly posed: VertexBuffers;

  constructor(
    { positions, normals }: Vertices,
    skin: Skin,
    private readonly skeleton: Skeleton,
  ) {
    const { kernel } = this;
    const reserve = (): VertexBuffers => ({
      positions: kernel.allocate(positions.byteLength),
      normals: normals ? kernel.allocate(normals.byteLength) : 0,
    });
    this.count = vertexCount({ positions });
    this.inverseBinds = inverseBindMatrices(skeleton);
    this.carriers = [...new Set(skin.joints)];
    this.joints = kernel.put(skin.joints);
    this.weights = kernel.put(skin.weights);
    this.oneHotWeights = kernel.put(skin.weights.map((_, slot) => (slot % MAX_INFLUENCES === 0 ? 1 : 0)));
    this.palette = kernel.allocate(this.inverseBinds.byteLength);
    this.rest = { positions: kernel.put(positions), normals: normals ? kernel.put(normals) : 0 };
    this.stretched = reserve();
    this.posed = reserve();
  }

  /** The vertices in a pose. The arrays are reused by the next call: `slice()` what must last. */
  deform(pose: Pose, method: SkinningMethod = 'linear'): Vertices {
    const moves = this.movesOf(pose);
    const { skinLinear } = this.kernel.call;
    if (method === 'dual-quaternion') this.blendDualQuaternions(moves);
    else this.run(skinLinear, moves, this.rest, this.posed, method === 'one-hot' ? this.oneHotWeights : this.weights);
    const view = (pointer: Pointer): Float32Array => this.kernel.view(Float32Array, pointer, 3 * this.count);
    return {
      positions: view(this.posed.positions),
      normals: this.posed.normals ? view(this.posed.normals) : undefined,
    };
  }

  /**
   * The linearly skinned positions after a further transform, which costs nothing more. The array is reused too.
   * @internal
   */
  positionsThrough(transform: mat4.Mat4, pose: Pose): Float32Array {
    const moves = this.movesOf(pose).map((move) => mat4.multiply(transform, move));
    this.run(this.kernel.call.skinLinear, moves, this.rest, this.posed);
    return this.kernel.view(Float32Array, this.posed.positions, 3 * this.count);
  }

  /**
   * The linearly skinned positions of a placement, from `origin`. It is far faster than a pose for a few bones' skin.
   * @internal
   */
  positionsIn(placement: Placement, origin: vec3.Vec3 = vec3.ZERO): Float32Array {
    const moves: mat4.Mat4[] = [];
    for (const bone of this.carriers) moves[bone] = placement.moveOf(bone, origin);
    this.run(this.kernel.call.skinLinear, moves, this.rest, this.posed);
    return this.kernel.view(Float32Array, this.posed.positions, 3 * this.count);
  }

  /** By bone, with holes for those that carry nothing. */
  private movesOf(pose: Pose): mat4.Mat4[] {
    const worlds = worldMatrices(this.skeleton, pose);
    const moves: mat4.Mat4[] = [];
    for (const bone of this.carriers)
      moves[bone] = mat4.multiply(mat4.read(worlds, bone), mat4.read(this.inverseBinds, bone));
    return moves;
  }

  /** A dual quaternion cannot hold a scale, so any scale is blended linearly first (Kavan et al. 2008). */
  private blendDualQuaternions(moves: mat4.Mat4[]): void {
    const { skinLinear, skinDualQuaternion } = this.kernel.call;
    const transforms = moves.map(mat4.decompose);
    const scaled = transforms.some(({ scale }) => scale.some((factor) => Math.abs(factor - 1) > RIGID_TOLERANCE));
    if (scaled) {
      const stretches = transforms.map(({ translation, rotation }, bone) =>
        mat4.multiply(mat4.invert(mat4.compose(translation, rotation)), moves[bone]),
      );
      this.run(skinLinear, stretches, this.rest, this.stretched);
    }
    const palette = transforms.map(({ translation, rotation }) =>
      rotation.concat(quat.multiply([translation[0] / 2, translation[1] / 2, translation[2] / 2, 0], rotation)),
    );
    this.run(skinDualQuaternion, palette, scaled ? this.stretched : this.rest, this.posed);
  }

  private run(
    skin: SkinFunction,
    entries: ArrayLike<number>[],
    from: VertexBuffers,
    to: VertexBuffers,
    weights: Pointer = this.weights,
  ): void {
    const palette = this.kernel.view(Float32Array, this.palette, this.inverseBinds.length);
    entries.forEach((entry, bone) => {
      for (let at = 0; at < entry.length; at++) palette[bone * entry.length + at] = entry[at];
    });
    skin(this.count, this.joints, weights, this.palette, from.positions, from.normals, to.positions, to.normals);
  }
}

/** Poses only some of a mesh's vertices, in the order given, and without normals. */
export function skinnerOfSome({ positions }: Vertices, { skin, skeleton }: Rig, vertices: readonly number[]): Skinner {
  const picked = new Float32Array(3 * vertices.length);
  for (let at = 0; at < vertices.length; at++) vec3.write(picked, at, vec3.read(positions, vertices[at]));
  return new Skinner({ positions: picked }, pickWeights(skin, vertices), skeleton);
}
