import { type BodyOptions, type JointName, sampleBody } from '../../src/generate/sample-body.js';
import * as mat4 from '../../src/math/mat4.js';
import { mean } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { jointPosition, type Skeleton, worldMatrices } from '../../src/model/skeleton.js';

/** A bare adult in an A-pose, with changes. */
export function adult(changes: Partial<BodyOptions> = {}) {
  return sampleBody({ height: 1.75, headsTall: 7.2, fat: 0.25, headwear: 'none', extras: [], ...changes });
}

export function jointNamed(skeleton: Skeleton, name: string) {
  return jointPosition(worldMatrices(skeleton), skeleton.names.indexOf(`mixamorig:${name}`));
}

const LIMB_JOINTS = ['Left', 'Right'].flatMap((side) =>
  ['Arm', 'ForeArm', 'Hand', 'UpLeg', 'Leg', 'Foot'].map((joint) => side + joint),
);

/** The mean error of the twelve limb joints, in percent of height. `toModel` takes the body to the skeleton's space. */
export function jointError(body: ReturnType<typeof sampleBody>, skeleton: Skeleton, toModel: mat4.Mat4) {
  const errors = LIMB_JOINTS.map((name) =>
    vec3.distance(
      mat4.transformPoint(mat4.invert(toModel), jointNamed(skeleton, name)),
      body.joints[name as JointName],
    ),
  );
  return (100 * mean(errors)) / body.height;
}
