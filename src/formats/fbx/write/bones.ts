import * as mat4 from '../../../math/mat4.js';
import * as quat from '../../../math/quat.js';
import * as vec3 from '../../../math/vec3.js';
import { type Clip, sampleKeys } from '../../../model/clip.js';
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

/** How near its parent's tip Blender takes a joint to be on it, doubled: in the file's unit, and as a share of its reach. */
const [TIP_GAP, TIP_SHARE] = [2e-4, 1e-5];

/**
 * Blender connects a joint that lies on its parent's tip, as hips above a root do, and then ignores its translation.
 * So a joint on its parent's Y axis that clips move to `places` is set aside by a hair. The skin stays where it is.
 */
function sidestepOf(rest: vec3.Vec3, places: vec3.Vec3[], parentWorld: mat4.Mat4): vec3.Vec3 {
  const gap = Math.max(TIP_GAP, TIP_SHARE * vec3.length(mat4.transformPoint(parentWorld, rest)));
  const isOnAxis = rest[1] > 0 && Math.hypot(rest[0], rest[2]) < gap;
  return isOnAxis && places.some((place) => vec3.distance(place, rest) > gap) ? [0, 0, gap - rest[2]] : vec3.ZERO;
}

/** The translations at a bone's keys, in all clips. */
function keyedPlaces(clips: readonly Clip[], bone: number): vec3.Vec3[] {
  return clips
    .flatMap(({ tracks }) => tracks.filter((track) => track.bone === bone && track.path === 'translation'))
    .flatMap((track) => Array.from(track.times, (time) => vec3.read(sampleKeys(track, time), 0)));
}

/**
 * Adds the skeleton without the scale that an armature often has. As in Maya and Mixamo, the rest rotation is the
 * joint's orientation, so that its Euler angles start from zero and seldom come near gimbal lock.
 */
export function addBones(
  builder: FbxBuilder,
  { names, parents, rest }: Skeleton,
  clips: readonly Clip[],
  unitsAMetre: number,
): FbxBone[] {
  const bones: FbxBone[] = [];
  /** For each bone, the file's units in one of its own. */
  const units: number[] = [];
  parents.forEach((parent, bone) => {
    const [above, unit] = parent === NO_BONE ? [undefined, unitsAMetre] : [bones[parent], units[parent]];
    const removed = removableScale(vec3.read(rest.scales, bone));
    const inUnits = (value: readonly number[]): vec3.Vec3 => vec3.scale(vec3.read(value, 0), unit);
    const [restPlace, places] = [inUnits(vec3.read(rest.translations, bone)), keyedPlaces(clips, bone).map(inUnits)];
    const sidestep = above ? sidestepOf(restPlace, places, above.world) : vec3.ZERO;
    const toTranslation = (value: readonly number[]): vec3.Vec3 => vec3.add(inUnits(value), sidestep);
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
