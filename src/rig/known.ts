// What the maker of a mesh knows of it, so that nothing has to be sought. All of it is in model space.
import { boundsOf } from '../math/bounds.js';
import * as mat4 from '../math/mat4.js';
import { range, smoothstep } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import { type BodyMap, bySide, chestOf, type Side } from '../model/body.js';
import type { Mesh, Surface } from '../model/mesh.js';
import { type Skin, setWeights } from '../model/skin.js';
import type { FaceMap } from './face/map.js';
import type { HumanoidAnalysis } from './humanoid/analyse.js';
import { buildSkeleton } from './humanoid/bones.js';
import type { DigitJoints } from './humanoid/digits.js';
import { pinDigits } from './humanoid/hands.js';
import { type HumanoidJoints, mapPoints } from './humanoid/joints.js';
import { type Markers, pinsOf } from './markers.js';
import { modelStance } from './stance/stance.js';

/** A part of the mesh that no limb pulls on. Only one that `swings` may get springs. */
export interface Rider {
  part: string;
  /**
   * What goes with `head and chest` is the head's above the jaw, and lies on the chest below the neck. What hangs down
   * the `back` goes from the chest to the pelvis.
   */
  on: 'head' | 'head and chest' | 'chest' | 'back' | 'pelvis';
  swings?: boolean;
}

export interface KnownHumanoid {
  joints: HumanoidJoints;
  /** A hand with none moves as one piece. */
  digits: Record<Side, DigitJoints[]>;
  face?: FaceMap;
  riders?: Rider[];
  /** The joints that a person has moved. */
  markers?: Markers;
}

/** The same body with some of its joints moved. */
export function withMarkers(known: KnownHumanoid, markers: Markers): KnownHumanoid {
  const { joints, digits } = known;
  const pins = pinsOf(markers);
  const pinned = <Joints extends object>(own: Joints, given: object): Joints =>
    mapPoints(own, (point, name) => (given as Partial<Record<keyof Joints, Vec3>>)[name] ?? point);
  const { arms, legs, spine, ...trunk } = joints;
  const { waist, midriff, chest } = pins.spine;
  return {
    ...known,
    markers,
    joints: {
      ...pinned(trunk, pins.spine),
      spine: [waist, midriff, chest].map((pin, at) => pin ?? spine[at]),
      arms: bySide((side) => pinned(arms[side], pins[side])),
      legs: bySide((side) => pinned(legs[side], pins[side])),
    },
    digits: bySide((side) => pinDigits(digits[side], side, markers)),
  };
}

export function knownAnalysis(
  { positions }: Surface,
  { joints, digits, markers = {} }: KnownHumanoid,
): HumanoidAnalysis {
  return {
    ...buildSkeleton(joints, digits, markers),
    stance: modelStance(boundsOf(positions).max[1]),
    toModel: mat4.IDENTITY,
    joints,
    digits,
    markers,
    confidence: 1,
    warnings: [],
  };
}

export function verticesOf({ parts }: Mesh, riders: readonly Rider[]): number[] {
  return parts
    .filter(({ name }) => riders.some(({ part }) => part === name))
    .flatMap(({ firstVertex, vertexCount }) => range(vertexCount).map((at) => firstVertex + at));
}

/** Gives each rider to its bones, in place. */
export function seatRiders(mesh: Mesh, skin: Skin, body: BodyMap, { joints, riders = [] }: KnownHumanoid): void {
  const { head, pelvis } = body;
  const chest = chestOf(body);
  const [jaw, shoulders, hips] = [joints.head[1], joints.arms.left.shoulder[1], joints.legs.left.hip[1]];
  const between = (from: number, to: number, share: number): Map<number, number> =>
    new Map([[to, share]]).set(from, 1 - share);
  const weightsAt: Record<Rider['on'], (y: number) => Map<number, number>> = {
    head: () => new Map([[head, 1]]),
    chest: () => new Map([[chest, 1]]),
    pelvis: () => new Map([[pelvis, 1]]),
    'head and chest': (y) => between(head, chest, smoothstep(jaw, shoulders, y)),
    back: (y) => between(chest, pelvis, smoothstep(shoulders, hips, y)),
  };
  for (const rider of riders)
    for (const vertex of verticesOf(mesh, [rider]))
      setWeights(skin, vertex, weightsAt[rider.on](mesh.positions[3 * vertex + 1]));
}
