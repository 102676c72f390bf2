// Pose-space correctives (Lewis et al. 2000): morphs that a bent elbow or a raised arm turns on, to give back the
// shape that linear skinning takes from it.

import { DistortionMeter } from '../audit/distortion.js';
import { compacted, facesWhere, type Welded, weld } from '../geometry/topology.js';
import * as mat4 from '../math/mat4.js';
import { clamp, DEGREE, range, smoothstep } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { chestOf, type Limb, limbsOf, sideSign } from '../model/body.js';
import type { Character, Rig } from '../model/character.js';
import { withMorphs } from '../model/extend.js';
import { vertexCount } from '../model/mesh.js';
import { type Aim, Poser } from '../model/poser.js';
import { inverseBindMatrices, jointPosition, type Pose, type Skeleton, worldMatrices } from '../model/skeleton.js';
import { pickWeights, type Skin, weightsOf } from '../model/skin.js';
import { Skinner } from '../model/skinning.js';
import { capitalised } from '../model/words.js';

/** A morph, and what drives it: the angle between a bone's `axis` and a `target` that is fixed in another bone. */
export interface Corrective {
  morph: string;
  bone: string;
  axis: Vec3;
  parent: string;
  target: Vec3;
  /** Degrees. The weight rises evenly from 0 at this angle to 1 at none. */
  spread: number;
  /** How many faces are distorted in that pose, without it and with it. */
  before: number;
  after: number;
}

const ELBOW_BEND = 130 * DEGREE;
/** In the upper arm's lengths: how far from its joint a corrective reaches, and the most that it moves a vertex. */
const REACH = { whole: 0.55, none: 0.8 };
const MOST_MOVE = 0.25;
/** The weight rises over the first of these shares of the way from rest that does no harm. */
const SPREADS = [0.75, 0.5, 0.35];
/** The slopes to which an arm is raised or lowered. One within `LEAST_LIFT` of its rest needs no corrective. */
const LIFTS = { ArmUp: 60 * DEGREE, ArmOut: 0, ArmDown: -75 * DEGREE };
const LEAST_LIFT = 50 * DEGREE;
/**
 * A corrective must mend this share of the distorted faces round its joint, and this many. One that does less makes
 * lumps.
 */
const LEAST_GAIN = { share: 0.45, faces: 8 };
const RELAXING_ROUNDS = 25;
/** An edge is left alone between these shares of its length at rest. */
const SLACK = [0.8, 1.25];

export function correctiveWeight(
  { bone, axis, parent, target, spread }: Omit<Corrective, 'before' | 'after'>,
  skeleton: Skeleton,
  pose: Pose,
): number {
  const worlds = worldMatrices(skeleton, pose);
  const turned = (name: string, way: Vec3): Vec3 =>
    mat4.transformVector(mat4.read(worlds, skeleton.names.indexOf(name)), way);
  return clamp(1 - vec3.angle(turned(bone, axis), turned(parent, target)) / (spread * DEGREE), 0, 1);
}

/** The surface round a joint, with vertices of its own. */
interface Patch {
  /** Of the welded surface. */
  vertices: number[];
  positions: Float32Array;
  indices: Uint32Array;
  skin: Skin;
  /** From 0 to 1: how far each vertex may be corrected. */
  freedoms: number[];
  meter: DistortionMeter;
}

function patchRound(welded: Welded, skin: Skin, joint: Vec3, length: number): Patch | undefined {
  const distanceOf = (vertex: number): number => vec3.distance(vec3.read(welded.positions, vertex), joint) / length;
  const faces = facesWhere(welded.indices, (face) =>
    [0, 1, 2].some((corner) => distanceOf(welded.indices[3 * face + corner]) < REACH.none),
  );
  if (!faces.length) return undefined;
  const vertices = [...new Set(faces)];
  const own = pickWeights(skin, vertices);
  // What one bone carries alone is not distorted, and may be armour.
  const freedoms = vertices.map(
    (vertex, at) => smoothstep(REACH.none, REACH.whole, distanceOf(vertex)) * smoothstep(1, 0.97, own.weights[4 * at]),
  );
  const { positions, indices } = compacted({ positions: welded.positions, indices: faces });
  return { vertices, positions, indices, skin: own, freedoms, meter: new DistortionMeter({ positions, indices }) };
}

/** Draws edges that are too long or short back towards their lengths at rest, in place. */
function relax(posed: Float32Array, { positions, indices, freedoms }: Patch): void {
  const lengthIn = (p: Float32Array, a: number, b: number): number =>
    Math.sqrt((p[a] - p[b]) ** 2 + (p[a + 1] - p[b + 1]) ** 2 + (p[a + 2] - p[b + 2]) ** 2);
  for (let step = 0; step < RELAXING_ROUNDS * indices.length; step++) {
    const corner = step % indices.length;
    const a = indices[corner];
    const b = indices[corner % 3 === 2 ? corner - 2 : corner + 1];
    const rest = lengthIn(positions, 3 * a, 3 * b);
    const now = lengthIn(posed, 3 * a, 3 * b) || rest || 1;
    const excess = (0.25 * (now - clamp(now, SLACK[0] * rest, SLACK[1] * rest))) / now;
    for (let axis = 0; excess !== 0 && axis < 3; axis++) {
      const pull = excess * (posed[3 * b + axis] - posed[3 * a + axis]);
      posed[3 * a + axis] += freedoms[a] * pull;
      posed[3 * b + axis] -= freedoms[b] * pull;
    }
  }
}

/** The offsets at rest that linear skinning takes to the shape of relaxed dual quaternion skinning in a pose. */
function offsetsFor(patch: Patch, skeleton: Skeleton, pose: Pose, length: number): Float32Array {
  const skinner = new Skinner({ positions: patch.positions }, patch.skin, skeleton);
  const linear = skinner.deform(pose).positions.slice();
  const wanted = skinner
    .deform(pose, 'dual-quaternion')
    .positions.map((value, at) => linear[at] + patch.freedoms[Math.floor(at / 3)] * (value - linear[at]));
  relax(wanted, patch);
  const [worlds, binds] = [worldMatrices(skeleton, pose), inverseBindMatrices(skeleton)];
  const palette = skeleton.names.map((_, bone) => mat4.multiply(mat4.read(worlds, bone), mat4.read(binds, bone)));
  const offsets = new Float32Array(linear.length);
  for (const vertex of range(patch.vertices.length).filter((each) => patch.freedoms[each] > 0)) {
    const weights = [...weightsOf(patch.skin, vertex)];
    const blended = range(16).map((at) =>
      weights.reduce((total, [bone, weight]) => total + weight * palette[bone][at], 0),
    );
    if (Math.abs(mat4.determinant(blended)) < 1e-3) continue;
    const move = vec3.sub(vec3.read(wanted, vertex), vec3.read(linear, vertex));
    vec3.write(offsets, vertex, vec3.capped(mat4.transformVector(mat4.invert(blended), move), MOST_MOVE * length));
  }
  return offsets;
}

interface Trial {
  name: string;
  bone: number;
  parent: number;
  /** The bone at which `bone` ends. */
  next: number;
  /** The most that its spread may be, so that it has faded by the next one's pose. */
  widest: number;
  /** The arm at a share of the way from rest to the pose. */
  aimAt(share: number): Aim;
}

function trialsOf({ rig, body }: Character, { side, upper, lower, end }: Limb): Trial[] {
  const worlds = worldMatrices(rig.skeleton);
  const [shoulder, elbow, wrist] = [upper, lower, end].map((bone) => jointPosition(worlds, bone));
  const [direction, pole] = [vec3.direction(shoulder, elbow), vec3.scale(vec3.Z, -1)];
  const bend = vec3.angle(direction, vec3.sub(wrist, elbow));
  const lift = (name: string, slope: number): Trial => {
    const slopeAt = (share: number): number => Math.asin(direction[1]) * (1 - share) + slope * share;
    const aimAt = (share: number): Aim => ({
      direction: [sideSign(side) * Math.cos(slopeAt(share)), Math.sin(slopeAt(share)), 0],
      bend,
      pole,
    });
    return { name, bone: upper, parent: chestOf(body), next: lower, widest: LIFTS.ArmUp - LIFTS.ArmOut, aimAt };
  };
  return [
    {
      name: 'Elbow',
      bone: lower,
      parent: upper,
      next: end,
      widest: Math.PI,
      aimAt: (share) => ({ direction, bend: bend + share * (ELBOW_BEND - bend), pole }),
    },
    ...Object.entries(LIFTS).flatMap(([name, slope]) =>
      Math.abs(slope - Math.asin(direction[1])) > LEAST_LIFT ? [lift(name, slope)] : [],
    ),
  ];
}

/** How many of a patch's faces are distorted in a pose, with a share of some offsets. */
function distortedIn(patch: Patch, skeleton: Skeleton, pose: Pose, offsets: Float32Array, weight: number): number {
  const positions = patch.positions.map((value, at) => value + weight * offsets[at]);
  const { crushed, stretched, sheared } = patch.meter.measure(
    new Skinner({ positions }, patch.skin, skeleton).deform(pose).positions,
  );
  return new Set([crushed, stretched, sheared].flat()).size;
}

/** A trial's corrective, if it helps in its pose and does no harm on the way there. `skin` is the welded surface's. */
function tryCorrective(
  poser: Poser,
  { skeleton }: Rig,
  welded: Welded,
  skin: Skin,
  arm: Limb,
  trial: Trial,
): [Corrective, Map<number, Vec3>] | undefined {
  const [{ bone, parent, next, widest }, rest] = [trial, worldMatrices(skeleton)];
  const length = vec3.distance(jointPosition(rest, arm.upper), jointPosition(rest, arm.lower));
  const patch = patchRound(welded, skin, jointPosition(rest, bone), length);
  if (!patch) return undefined;
  const [pose, ...onTheWay] = [1, 0.8, 0.6].map((share) => poser.pose({ arms: { [arm.side]: trial.aimAt(share) } }));
  const offsets = offsetsFor(patch, skeleton, pose, length);
  const [before, after] = [0, 1].map((weight) => distortedIn(patch, skeleton, pose, offsets, weight));
  if (before - after < Math.max(LEAST_GAIN.faces, LEAST_GAIN.share * before)) return undefined;
  const wayIn = (worlds: Float32Array, own: number): Vec3 =>
    vec3.normalize(
      mat4.transformVector(
        mat4.invert(mat4.read(worlds, own)),
        vec3.sub(jointPosition(worlds, next), jointPosition(worlds, bone)),
      ),
    );
  const [axis, target] = [wayIn(rest, bone), wayIn(worldMatrices(skeleton, pose), parent)];
  const names = {
    morph: `corrective${trial.name}${capitalised(arm.side)}`,
    bone: skeleton.names[bone],
    parent: skeleton.names[parent],
  };
  const way = vec3.angle(wayIn(rest, parent), target);
  const found = SPREADS.map((share) => ({
    ...names,
    axis,
    target,
    spread: Math.min(share * way, widest) / DEGREE,
    before,
    after,
  })).find((corrective) =>
    onTheWay.every((each) => {
      const [plain, corrected] = [0, correctiveWeight(corrective, skeleton, each)].map((weight) =>
        distortedIn(patch, skeleton, each, offsets, weight),
      );
      return corrected <= plain + LEAST_GAIN.faces / 2;
    }),
  );
  return found && [found, new Map(patch.vertices.map((vertex, at) => [vertex, vec3.read(offsets, at)]))];
}

/** A humanoid with those correctives that its distorted faces show to help. */
export function rigCorrectives(character: Character): { character: Character; correctives: Corrective[] } {
  const { mesh, rig, body } = character;
  const [welded, poser] = [weld(mesh), new Poser(rig.skeleton, body)];
  const copies = new Uint32Array(vertexCount(welded));
  for (const [vertex, own] of welded.weldedOf.entries()) copies[own] = vertex;
  const skin = pickWeights(rig.skin, copies);
  const tried = limbsOf(body, 'arm').flatMap((arm) =>
    trialsOf(character, arm).map((trial) => tryCorrective(poser, rig, welded, skin, arm, trial)),
  );
  const made = tried.filter((each) => each !== undefined);
  const taken = new Set(mesh.parts.flatMap(({ morphs }) => morphs.map(({ name }) => name)));
  const morphs = made
    .filter(([{ morph }]) => !taken.has(morph))
    .map(([{ morph: name }, offsets]) => {
      const positions = new Float32Array(mesh.positions.length);
      welded.weldedOf.forEach((own, vertex) => {
        vec3.write(positions, vertex, offsets.get(own) ?? vec3.ZERO);
      });
      return { name, positions };
    });
  return { character: withMorphs(character, morphs), correctives: made.map(([corrective]) => corrective) };
}
