// What the maker of a mesh knows of it, so that nothing has to be sought. All of it is in model space.
import { boundsOf } from '../math/bounds.js';
import * as mat4 from '../math/mat4.js';
import { range, smoothstep } from '../math/scalar.js';
import { type BodyMap, chestOf, type Side } from '../model/body.js';
import type { Mesh, Surface } from '../model/mesh.js';
import { type Skin, setWeights } from '../model/skin.js';
import type { FaceMap } from './face/map.js';
import type { HumanoidAnalysis } from './humanoid/analyse.js';
import { buildSkeleton } from './humanoid/bones.js';
import type { DigitJoints } from './humanoid/digits.js';
import type { HumanoidJoints } from './humanoid/joints.js';
import { modelStance } from './stance/stance.js';

/** A part of the mesh that no limb pulls on. Only one that `swings` may get springs. */
export interface Rider {
  part: string;
  /** What goes with `head and chest` is the head's above the jaw, and lies on the chest below the neck. */
  on: 'head' | 'head and chest' | 'chest' | 'pelvis';
  swings?: boolean;
}

export interface KnownHumanoid {
  joints: HumanoidJoints;
  /** A hand with none moves as one piece. */
  digits: Record<Side, DigitJoints[]>;
  face?: FaceMap;
  riders?: Rider[];
}

export function knownAnalysis({ positions }: Surface, { joints, digits }: KnownHumanoid): HumanoidAnalysis {
  return {
    ...buildSkeleton(joints, digits),
    stance: modelStance(boundsOf(positions).max[1]),
    toModel: mat4.IDENTITY,
    joints,
    digits,
    markers: {},
    confidence: 1,
    warnings: [],
  };
}

export function verticesOf({ parts }: Mesh, riders: readonly Rider[]): number[] {
  return parts
    .filter(({ name }) => riders.some(({ part }) => part === name))
    .flatMap(({ firstVertex, vertexCount }) => range(vertexCount).map((at) => firstVertex + at));
}

/** Gives each rider to its bone, in place. */
export function seatRiders(mesh: Mesh, skin: Skin, body: BodyMap, { joints, riders = [] }: KnownHumanoid): void {
  const chest = chestOf(body);
  const bones = { head: body.head, 'head and chest': body.head, chest, pelvis: body.pelvis };
  const [jaw, shoulders] = [joints.head[1], joints.arms.left.shoulder[1]];
  for (const rider of riders) {
    for (const vertex of verticesOf(mesh, [rider])) {
      const lying = rider.on === 'head and chest' ? smoothstep(jaw, shoulders, mesh.positions[3 * vertex + 1]) : 0;
      setWeights(skin, vertex, new Map([[chest, lying]]).set(bones[rider.on], 1 - lying));
    }
  }
}
