import { type Health, measureHealth } from '../geometry/health.js';
import { boundsOf, extentOf } from '../math/bounds.js';
import * as mat4 from '../math/mat4.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import type { BodyMap, BodyPlan, DigitName, Limb, Side } from '../model/body.js';
import type { Asset, Rig } from '../model/character.js';
import type { Mesh } from '../model/mesh.js';
import { jointPosition, type Skeleton, worldMatrices } from '../model/skeleton.js';
import { type AnalyseOptions, findHumanoid, type HumanoidAnalysis, NO_HUMANOID } from '../rig/humanoid/analyse.js';
import { mapPoints } from '../rig/humanoid/joints.js';
import { type Markers, markersOf } from '../rig/markers.js';
import { adoptRig } from '../rig/roles/adopt.js';
import type { Stance } from '../rig/stance/stance.js';
import { roleNames } from './manifest.js';

export interface LimbReport {
  kind: Limb['kind'];
  side: Side;
  /** Metres from shoulder to wrist, or from hip to ankle. */
  length: number;
  digits: DigitName[];
}

/** What the shape alone says of a body. */
export interface BodyReport extends Stance {
  plan: BodyPlan;
  /** From 0 to 1: how much the shape looks like its plan. */
  confidence: number;
  limbs: LimbReport[];
  /** Where the joints would go, in the file's own coordinates. */
  joints: Markers;
}

export interface RigReport {
  bones: number;
  /** The name of the bone that plays each role, if the rig can be kept. */
  roles?: Record<string, string>;
  /** Why it would be replaced, if it cannot. */
  problem?: string;
}

export interface Inspection {
  health: Health;
  /** Along the file's X, Y and Z, in its own units. */
  size: Vec3;
  parts: number;
  materials: number;
  images: number;
  morphs: string[];
  clips: { name: string; duration: number }[];
  /** The file's own rig, if it has one. */
  rig?: RigReport;
  /** Absent if no body was found. */
  body?: BodyReport;
  warnings: string[];
}

function limbReports(skeleton: Skeleton, body: BodyMap): LimbReport[] {
  const worlds = worldMatrices(skeleton);
  const span = (from: number, to: number): number =>
    vec3.distance(jointPosition(worlds, from), jointPosition(worlds, to));
  return body.limbs.map(({ kind, side, upper, lower, end, digits }) => ({
    kind,
    side,
    length: span(upper, lower) + span(lower, end),
    digits: digits.map(({ name }) => name),
  }));
}

function bodyReport({ skeleton, body, stance, confidence, joints, toModel }: HumanoidAnalysis): BodyReport {
  const toFile = mat4.invert(toModel);
  return {
    plan: body.plan,
    confidence,
    ...stance,
    limbs: limbReports(skeleton, body),
    joints: mapPoints(markersOf(joints), (point) => mat4.transformPoint(toFile, point)),
  };
}

function rigReport(mesh: Mesh, rig: Rig, options: AnalyseOptions): RigReport {
  const [adoption, bones] = [adoptRig(mesh, rig, options), rig.skinJoints.length];
  if (adoption.problem !== undefined) return { bones, problem: adoption.problem };
  return { bones, roles: roleNames(adoption.body, rig.skeleton.names) };
}

/** What a file holds, how sound its mesh is, and what body its shape shows. */
export function inspectAsset({ mesh, rig, clips }: Asset, options: AnalyseOptions = {}): Inspection {
  const analysis = findHumanoid(mesh, options);
  return {
    health: measureHealth(mesh),
    size: extentOf(boundsOf(mesh.positions)),
    parts: mesh.parts.length,
    materials: mesh.materials.length,
    images: mesh.images.length,
    morphs: [...new Set(mesh.parts.flatMap((part) => part.morphs.map(({ name }) => name)))],
    clips: clips.map(({ name, duration }) => ({ name, duration })),
    rig: rig && rigReport(mesh, rig, options),
    body: analysis && bodyReport(analysis),
    warnings: analysis?.warnings ?? [NO_HUMANOID],
  };
}
