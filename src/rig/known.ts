// What the maker of a mesh knows of it, so that nothing has to be sought. All of it is in model space.
import { boundsOf } from '../math/bounds.js';
import * as mat4 from '../math/mat4.js';
import type { Side } from '../model/body.js';
import type { Surface } from '../model/mesh.js';
import type { FaceMap } from './face/map.js';
import type { HumanoidAnalysis } from './humanoid/analyse.js';
import { buildSkeleton } from './humanoid/bones.js';
import type { DigitJoints } from './humanoid/digits.js';
import type { HumanoidJoints } from './humanoid/joints.js';
import { modelStance } from './stance/stance.js';

export interface KnownHumanoid {
  joints: HumanoidJoints;
  /** A hand with none moves as one piece. */
  digits: Record<Side, DigitJoints[]>;
  face?: FaceMap;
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
