// A template on a character's own skeleton, which may be in other units, face another way and have other bones too.
import { boundsOf, extentOf } from '../../math/bounds.js';
import * as mat4 from '../../math/mat4.js';
import { minBy, sum } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { InputError } from '../../model/errors.js';
import {
  copyPose,
  jointPosition,
  localMatrix,
  NO_BONE,
  type Pose,
  setLocalMatrix,
  worldMatrices,
} from '../../model/skeleton.js';
import type { Template } from '../capture.js';

/** As a share of the body's size: how far a joint may lie from the template's. */
const JOINT_TOLERANCE = 0.02;
/** Joints that lie within this share of their span from one line do not tell which way they face. */
const THINNEST = 0.01;

export function ofAnotherCharacter(sign: string): InputError {
  return new InputError(`it was trained on another character: ${sign}; use it with the one that it was trained on`);
}

export function sizeOf({ positions }: Template): number {
  return Math.max(...extentOf(boundsOf(positions)));
}

/** Loaders take colons, dots and spaces out of names. */
const folded = (name: string): string => name.replace(/[^\p{L}\p{N}]/gu, '');

function twinOf(bone: number, own: readonly string[], others: readonly string[]): number {
  const namesakes = (names: readonly string[]): number[] =>
    [...names.keys()].filter((each) => folded(names[each]) === folded(own[bone]));
  const only = own.indexOf(own[bone]) === own.lastIndexOf(own[bone]) ? others.indexOf(own[bone]) : NO_BONE;
  return only === NO_BONE ? (namesakes(others)[namesakes(own).indexOf(bone)] ?? NO_BONE) : only;
}

/** The turn, even scale and shift that take some joints to their twins. `axes` are those of the first of each. */
function similarity(from: readonly Vec3[], to: readonly Vec3[], axes: [from: mat4.Mat4, to: mat4.Mat4]): mat4.Mat4 {
  const arms = [from, to].map((joints) => joints.map((joint) => vec3.sub(joint, joints[0])));
  const farthest = (reach: (arm: Vec3) => number): number => minBy(to.keys(), (at) => -reach(arms[1][at])) ?? 0;
  const long = farthest(vec3.length);
  const offLine = (arm: Vec3): number => vec3.length(vec3.cross(arm, arms[1][long]));
  const wide = farthest(offLine);
  const isThin = offLine(arms[1][wide]) <= THINNEST * vec3.length(arms[1][long]) ** 2;
  const [before, after] = arms.map((own, side) => {
    const [origin, size] = [[from, to][side][0], sum(own.map(vec3.length)) || 1];
    if (isThin) return mat4.compose(origin, mat4.decompose(axes[side]).rotation, [size, size, size]);
    const [x, z] = [vec3.normalize(own[long]), vec3.normalize(vec3.cross(own[long], own[wide]))];
    return mat4.fromColumns(vec3.scale(x, size), vec3.scale(vec3.cross(z, x), size), vec3.scale(z, size), origin);
  });
  return mat4.multiply(after, mat4.invert(before));
}

export class Binding {
  /** For each of the template's bones, the character's. It is `NO_BONE` for one that carries none of the template. */
  readonly twins: number[];
  /** Between the space of the character's rest pose and the template's. */
  readonly toModel: mat4.Mat4;
  readonly fromModel: mat4.Mat4;
  /** The template's bones at rest, in the character's space. */
  private readonly rests: mat4.Mat4[];

  /** `worlds` are the character's bones at rest, as packed matrices. Another character is an `InputError`. */
  constructor(
    private readonly template: Template,
    names: readonly string[],
    worlds: Float32Array,
  ) {
    const { skeleton, skin, pelvis } = template;
    const used = [...new Set([pelvis, ...skin.joints.filter((_, slot) => skin.weights[slot] > 0)])];
    this.twins = skeleton.names.map((_, bone) => (used.includes(bone) ? twinOf(bone, skeleton.names, names) : NO_BONE));
    const missing = used.find((bone) => this.twins[bone] === NO_BONE);
    if (missing !== undefined) throw ofAnotherCharacter(`this one has no bone "${skeleton.names[missing]}"`);

    const own = worldMatrices(skeleton);
    const from = used.map((bone) => jointPosition(worlds, this.twins[bone]));
    const to = used.map((bone) => jointPosition(own, bone));
    this.toModel = similarity(from, to, [mat4.read(worlds, this.twins[pelvis]), mat4.read(own, pelvis)]);
    this.fromModel = mat4.invert(this.toModel);
    this.rests = skeleton.names.map((_, bone) => mat4.multiply(this.fromModel, mat4.read(own, bone)));
    const limit = JOINT_TOLERANCE * sizeOf(template);
    const stray = used.find((_, at) => !(vec3.distance(mat4.transformPoint(this.toModel, from[at]), to[at]) <= limit));
    if (stray !== undefined) throw ofAnotherCharacter(`this one's "${skeleton.names[stray]}" rests elsewhere`);
  }

  /** The template's pose. `moveOf` takes what a bone of the character carries from its rest into the room. */
  poseOf(moveOf: (bone: number) => mat4.Mat4): Pose {
    const { rest, parents } = this.template.skeleton;
    const [pose, worlds] = [copyPose(rest), [] as mat4.Mat4[]];
    this.twins.forEach((twin, bone) => {
      const above = worlds[parents[bone]] ?? mat4.IDENTITY;
      if (twin === NO_BONE) worlds[bone] = mat4.multiply(above, localMatrix(rest, bone));
      else {
        worlds[bone] = mat4.multiply(moveOf(twin), this.rests[bone]);
        setLocalMatrix(pose, bone, mat4.multiply(mat4.invert(above), worlds[bone]));
      }
    });
    return pose;
  }
}
