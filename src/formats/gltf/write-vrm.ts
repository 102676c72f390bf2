// VRM 1.0 (vrm-c/vrm-specification): a GLB of a humanoid in a T-pose, with its roles, expressions and springs.
import * as mat4 from '../../math/mat4.js';
import { DEGREE, minBy, range } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import type { Character } from '../../model/character.js';
import type { Mesh } from '../../model/mesh.js';
import { jointPosition, worldMatrices } from '../../model/skeleton.js';
import type { Collider, Spring } from '../../model/spring.js';
import { humanoidOf } from './vrm.js';
import { buildGlb } from './write.js';

/** A weight for each morph that it drives, by name. */
export type Expression = Record<string, number>;

export interface Avatar {
  title: string;
  author: string;
  /** The bone for each of VRM's roles. */
  roles: Readonly<Record<string, number>>;
  presets: Record<string, Expression>;
  custom: Record<string, Expression>;
  springs: readonly Spring[];
  colliders: readonly Collider[];
}

const SPEC_VERSION = '1.0';
/** The only licence that the format allows. What it permits is set by other fields, whose defaults permit the least. */
const LICENCE_URL = 'https://vrm.dev/licenses/1.0/';
const NODE_CONSTRAINT = 'VRMC_node_constraint';
/** Degrees by which the eyes turn for a target that lies `GAZE_TARGET_DEGREES` off. */
const GAZE_DEGREES = { across: 20, upAndDown: 12 };
const GAZE_TARGET_DEGREES = 60;
/** A twist bone can be rolled by a constraint only if one of its own axes lies this near to its limb. */
const MOST_AXIS_STRAY = 10 * DEGREE;
/** These presets move the lids too, so a blink must give way to them. */
const EMOTIONS = ['happy', 'angry', 'sad', 'relaxed', 'surprised'];

function expressionsOf(expressions: Record<string, Expression>, { parts }: Mesh, partNodes: readonly number[]): object {
  const entries = Object.entries(expressions).map(([name, weights]) => {
    const morphTargetBinds = parts.flatMap(({ morphs }, part) =>
      morphs.flatMap((morph, index) =>
        Object.hasOwn(weights, morph.name) ? [{ node: partNodes[part], index, weight: weights[morph.name] }] : [],
      ),
    );
    return [name, { morphTargetBinds, ...(EMOTIONS.includes(name) && { overrideBlink: 'blend' }) }];
  });
  return Object.fromEntries(entries);
}

function lookAtOf(worlds: Float32Array, { head, leftEye, rightEye }: Avatar['roles']): object | undefined {
  if (leftEye === undefined || rightEye === undefined) return undefined;
  const between = vec3.average([leftEye, rightEye].map((eye) => jointPosition(worlds, eye)));
  const [across, upAndDown] = Object.values(GAZE_DEGREES).map((outputScale) => ({
    inputMaxValue: GAZE_TARGET_DEGREES,
    outputScale,
  }));
  return {
    type: 'bone',
    offsetFromHeadBone: mat4.transformPoint(mat4.invert(mat4.read(worlds, head)), between),
    rangeMapHorizontalInner: across,
    rangeMapHorizontalOuter: across,
    rangeMapVerticalDown: upAndDown,
    rangeMapVerticalUp: upAndDown,
  };
}

function springBonesOf({ springs, colliders }: Avatar, names: readonly string[]): object {
  return {
    specVersion: SPEC_VERSION,
    colliders: colliders.map(({ bone, from, to, radius }) => ({
      node: names.indexOf(bone),
      shape: { capsule: { offset: from, tail: to, radius } },
    })),
    colliderGroups: colliders.map(({ bone }, at) => ({ name: bone, colliders: [at] })),
    springs: springs.map(({ bones, stiffness, drag, gravity, radius, colliders: groups }) => ({
      name: bones[0],
      joints: bones.map((bone) => ({
        node: names.indexOf(bone),
        hitRadius: radius,
        stiffness,
        dragForce: drag,
        gravityPower: gravity,
        gravityDir: [0, -1, 0],
      })),
      colliderGroups: groups.length ? groups : undefined,
    })),
  };
}

/** A player moves only the bones that have roles, so each twist bone is told to take its share of the hand's roll. */
function rollConstraints({ rig, body }: Character, worlds: Float32Array): [node: number, constraint: object][] {
  return body.limbs.flatMap(({ lower, end, twists }) => {
    const along = vec3.direction(jointPosition(worlds, lower), jointPosition(worlds, end));
    const siblings = twists.filter(({ bone }) => [bone, end].every((each) => rig.skeleton.parents[each] === lower));
    return siblings.flatMap(({ bone, share }): [number, object][] => {
      const nearness = (axis: number): number =>
        Math.abs(vec3.dot(vec3.normalize(mat4.column(mat4.read(worlds, bone), axis)), along));
      const axis = minBy(range(3), (each) => -nearness(each)) ?? 0;
      const constraint = { roll: { source: end, rollAxis: 'XYZ'[axis], weight: share } };
      return nearness(axis) < Math.cos(MOST_AXIS_STRAY) ? [] : [[bone, { specVersion: SPEC_VERSION, constraint }]];
    });
  });
}

/** The character must rest in a T-pose. The format holds no clips. */
export function writeVrm(character: Character, avatar: Avatar): Uint8Array {
  const { mesh, rig, copyright } = character;
  const { builder, partNodes } = buildGlb({ ...character, clips: [] });
  const worlds = worldMatrices(rig.skeleton);
  builder.extend('VRMC_vrm', {
    specVersion: SPEC_VERSION,
    meta: { name: avatar.title, authors: [avatar.author], copyrightInformation: copyright, licenseUrl: LICENCE_URL },
    humanoid: humanoidOf(avatar.roles),
    lookAt: lookAtOf(worlds, avatar.roles),
    expressions: {
      preset: expressionsOf(avatar.presets, mesh, partNodes),
      custom: expressionsOf(avatar.custom, mesh, partNodes),
    },
  });
  if (avatar.springs.length) builder.extend('VRMC_springBone', springBonesOf(avatar, rig.skeleton.names));
  for (const [node, constraint] of rollConstraints(character, worlds))
    builder.extendNode(node, NODE_CONSTRAINT, constraint);
  return builder.finish();
}
