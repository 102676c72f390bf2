import type { Mat4, Transform } from '../../math/mat4.js';
import type { PartSource } from '../../model/assemble.js';
import type { Clip } from '../../model/clip.js';
import type { EncodedImage, Material } from '../../model/material.js';

export interface SceneNode extends Transform {
  name: string;
  /** Index into `Scene.nodes`, in any order, or `NO_BONE`. */
  parent: number;
}

export interface SceneSkin {
  /** Indices into `Scene.nodes`. */
  joints: number[];
  /** For each joint, from the mesh's own space into the joint's. */
  inverseBinds: Mat4[];
  /** From the mesh's own space into model space when it was bound, where the file says. */
  boundAt?: Mat4;
}

/** Any number of joints a vertex, in any order, with weights that need not sum to 1. */
export interface Influences {
  skin: SceneSkin;
  perVertex: number;
  /** Indices into `skin.joints`. */
  joints: ArrayLike<number>;
  weights: Float32Array;
}

/** A part in its own space, at one place in the scene. */
export interface ScenePart {
  source: PartSource;
  node: number;
  /** From the part's own space into its node's. The node's children do not inherit it. */
  offset?: Mat4;
  /** A skinned part goes where its joints put it, whatever its node's transform. */
  influences?: Influences;
}

/** A node graph as files store it. Each reader of a format with nodes builds one, and `flattenScene` does the rest. */
export interface Scene {
  nodes: SceneNode[];
  parts: ScenePart[];
  materials: Material[];
  images: EncodedImage[];
  /** Here a track's `bone` is an index into `nodes`. */
  clips: Clip[];
  /** Nodes that are bones even if they carry no skin and never move, such as the tip of a toe. */
  bones?: number[];
  /** The node for each role that the file names, as in `Rig.boneRoles`. */
  roles?: Record<string, number>;
}
