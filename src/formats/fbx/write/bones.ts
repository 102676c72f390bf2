import * as mat4 from '../../../math/mat4.js';
import * as quat from '../../../math/quat.js';
import * as vec3 from '../../../math/vec3.js';
import { NO_BONE, type Skeleton } from '../../../model/skeleton.js';
import { type FbxBuilder, SCENE_ROOT } from './builder.js';
import type { Entry } from './encode.js';
import { toEuler } from './euler.js';
import { animatable, flag, properties, real, vector } from './properties.js';

/** A bone at rest, in the file's unit. */
export interface FbxBone extends mat4.Transform {
  id: bigint;
  name: string;
  world: mat4.Mat4;
  /** These take the values of the asset's tracks to the file's. */
  toTranslation(value: readonly number[]): vec3.Vec3;
  toScale(value: readonly number[]): vec3.Vec3;
}

/** A scale whose factors lie within this share of each other is even. */
const EVEN = 1e-4;
/** How thick Maya draws a joint, in centimetres times 100 / 3. */
const LIMB_SIZE = 100 / 3;

/** The part of a rest scale that can be moved into the children's translations: all of an even one. */
function removableScale(scale: vec3.Vec3): vec3.Vec3 {
  const mean = Math.cbrt(Math.abs(scale[0] * scale[1] * scale[2])) || 1;
  return scale.every((factor) => Math.abs(factor / mean - 1) < EVEN) ? scale : [mean, mean, mean];
}

/**
 * Adds the skeleton without the scale that an armature often has. As in Maya and Mixamo, the rest rotation is the
 * joint's orientation, so that its Euler angles start from zero and seldom come near gimbal lock.
 */
export function addBones(builder: FbxBuilder, skeleton: Skeleton, names: string[], unitsAMetre: number): FbxBone[] {
  const { parents, rest } = skeleton;
  const bones: FbxBone[] = [];
  /** For each bone, the file's units in one of its own. */
  const units: number[] = [];
  parents.forEach((parent, bone) => {
    const [above, unit] = parent === NO_BONE ? [undefined, unitsAMetre] : [bones[parent], units[parent]];
    const removed = removableScale(vec3.read(rest.scales, bone));
    const toTranslation = (value: readonly number[]): vec3.Vec3 => vec3.scale(vec3.read(value, 0), unit);
    const toScale = ([x, y, z]: readonly number[]): vec3.Vec3 => [x / removed[0], y / removed[1], z / removed[2]];
    const translation = toTranslation(vec3.read(rest.translations, bone));
    const rotation = quat.normalize(quat.read(rest.rotations, bone));
    const scale = toScale(vec3.read(rest.scales, bone));
    const id = builder.addModel(names[bone], 'LimbNode', above?.id ?? SCENE_ROOT, [
      flag('RotationActive', true),
      vector('PreRotation', toEuler(rotation)),
      animatable('Lcl Translation', 'Lcl Translation', translation),
      animatable('Lcl Rotation', 'Lcl Rotation', vec3.ZERO),
      animatable('Lcl Scaling', 'Lcl Scaling', scale),
    ]);
    const limb = builder.add('NodeAttribute', names[bone], 'LimbNode', [
      properties(real('Size', LIMB_SIZE)),
      ['TypeFlags', ['Skeleton']],
    ]);
    builder.connect(limb, id);
    const world = mat4.multiply(above?.world ?? mat4.IDENTITY, mat4.compose(translation, rotation, scale));
    bones.push({ id, name: names[bone], translation, rotation, scale, world, toTranslation, toScale });
    units.push(unit * removed[0]);
  });
  return bones;
}

/** Says where the bones and the meshes, which lie at the origin, were when they were bound. */
export function addBindPose(builder: FbxBuilder, bones: FbxBone[], meshNodes: bigint[]): void {
  const nodes = [...bones, ...meshNodes.map((id) => ({ id, world: mat4.IDENTITY }))];
  builder.add('Pose', 'BindPose', 'BindPose', [
    ['Type', ['BindPose']],
    ['Version', [100]],
    ['NbPoseNodes', [nodes.length]],
    ...nodes.map(
      ({ id, world }): Entry => [
        'PoseNode',
        [],
        [
          ['Node', [id]],
          ['Matrix', [Float64Array.from(world)]],
        ],
      ],
    ),
  ]);
}
