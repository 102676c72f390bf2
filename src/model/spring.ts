import type { Vec3 } from '../math/vec3.js';

export const SPRING_KINDS = ['hair', 'cape', 'skirt', 'tail', 'bag', 'other'] as const;
export type SpringKind = (typeof SPRING_KINDS)[number];

/** The figures mean what they do in VRM 1's spring bones. */
export interface Spring {
  kind: SpringKind;
  /** From the held end. The last only marks where it ends. */
  bones: string[];
  stiffness: number;
  drag: number;
  gravity: number;
  /** Metres. */
  radius: number;
  /** Indices of the colliders that it rests on. */
  colliders: number[];
}

/** A capsule in its bone's own space. */
export interface Collider {
  bone: string;
  from: Vec3;
  to: Vec3;
  radius: number;
}
