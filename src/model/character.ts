import type { BodyMap } from './body.js';
import type { Clip } from './clip.js';
import type { Mesh } from './mesh.js';
import type { Skeleton } from './skeleton.js';
import type { Skin } from './skin.js';

export interface Rig {
  skeleton: Skeleton;
  /** Covers every vertex of the mesh. A rigid part is wholly weighted to the bone that carries it. */
  skin: Skin;
  /** The bones that engines are told may carry skin, in increasing order. The rest are plain nodes. */
  skinJoints: number[];
  /** The bone for each role that the file itself names, by the role's name in VRM 1: `hips`, `leftUpperArm`. */
  boneRoles?: Record<string, number>;
  /** The roles in a rig that Rigwright made for a creature. They are written to its file and read back. */
  creature?: BodyMap;
  /** Of a body that was read from an SMPL model file. No other file stores it. */
  smpl?: SmplShape;
}

/** What `withBetas` needs to move an SMPL body's joints with its shape. What it holds may change. */
export interface SmplShape {
  /** The shape that the body has now. */
  betas: number[];
  /** For each joint, the share that each vertex has in its place. */
  regressor: Float32Array[];
}

/** What a file holds: a mesh, and perhaps a rig and clips. */
export interface Asset {
  mesh: Mesh;
  rig?: Rig;
  clips: Clip[];
  /** The copyright line of the source file, which goes with the mesh into every output. */
  copyright?: string;
}

/** A rigged asset whose bones' roles are known: metres, Y up, facing +Z, standing on Y = 0. */
export interface Character extends Asset {
  rig: Rig;
  body: BodyMap;
}
