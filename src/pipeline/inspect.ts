import { type Health, measureHealth } from '../geometry/health.js';
import { boundsOf, extentOf } from '../math/bounds.js';
import * as mat4 from '../math/mat4.js';
import * as polyline from '../math/polyline.js';
import type { Vec3 } from '../math/vec3.js';
import {
  type BodyMap,
  type BodyPlan,
  chainOf,
  type DigitName,
  type Limb,
  limbLabel,
  type Side,
} from '../model/body.js';
import type { Asset, Rig } from '../model/character.js';
import type { Mesh } from '../model/mesh.js';
import { jointPosition, type Skeleton, worldMatrices } from '../model/skeleton.js';
import type { CreatureAnalysis } from '../rig/creature/analyse.js';
import { type Analysis, isHumanoid, type PlanOptions } from '../rig/find-body.js';
import { mapPoints } from '../rig/humanoid/joints.js';
import { type Markers, markersOf } from '../rig/markers.js';
import { adoptRig } from '../rig/roles/adopt.js';
import type { Stance } from '../rig/stance/stance.js';
import { roleNames } from './manifest.js';
import { diagnose } from './repair.js';

export interface LimbReport {
  kind: Limb['kind'];
  side: Side;
  /** Such as `left arm`, `right hind leg` or `tentacle 3`. */
  label: string;
  /** Metres along its bones, as far as the wrist, the ankle or the last joint. */
  length: number;
  digits: DigitName[];
}

/** What the shape alone says of a body. */
export interface BodyReport extends Stance, Pick<CreatureAnalysis, 'symmetry' | 'reason'> {
  plan: BodyPlan;
  /** From 0 to 1: how much the shape looks like its plan. */
  confidence: number;
  limbs: LimbReport[];
  /** Whether a mouth was found that can open. */
  hasMaw: boolean;
  /** Where a humanoid's joints would go, in the file's own coordinates. */
  joints?: Markers;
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
  /** What calls for a repair. None for a clean mesh. */
  repair: string[];
  /** Along the file's X, Y and Z, in its own units. */
  size: Vec3;
  parts: number;
  materials: number;
  images: number;
  morphs: string[];
  clips: { name: string; duration: number }[];
  /** The file's own rig, if it has one. */
  rig?: RigReport;
  body: BodyReport;
  warnings: string[];
}

function limbReports(skeleton: Skeleton, body: BodyMap): LimbReport[] {
  const worlds = worldMatrices(skeleton);
  return body.limbs.map((limb) => ({
    kind: limb.kind,
    side: limb.side,
    label: limbLabel(body, limb),
    length: polyline.lengthOf(chainOf(skeleton, limb).map((bone) => jointPosition(worlds, bone))),
    digits: limb.digits.map(({ name }) => name),
  }));
}

function bodyReport(analysis: Analysis): BodyReport {
  const { skeleton, body, stance, confidence, toModel } = analysis;
  const toFile = mat4.invert(toModel);
  return {
    plan: body.plan,
    confidence,
    ...stance,
    limbs: limbReports(skeleton, body),
    hasMaw: body.maw !== undefined,
    ...(isHumanoid(analysis)
      ? { joints: mapPoints(markersOf(analysis.joints), (point) => mat4.transformPoint(toFile, point)) }
      : { symmetry: analysis.symmetry, reason: analysis.reason }),
  };
}

function rigReport(mesh: Mesh, rig: Rig, options: PlanOptions): RigReport {
  if (rig.creature) return { bones: rig.skinJoints.length, roles: roleNames(rig.creature, rig.skeleton.names) };
  const [adoption, bones] = [adoptRig(mesh, rig, options), rig.skinJoints.length];
  if (adoption.problem !== undefined) return { bones, problem: adoption.problem };
  return { bones, roles: roleNames(adoption.body, rig.skeleton.names) };
}

/** What a file holds, how sound its mesh is, and what body its shape shows. */
export async function inspectAsset(asset: Asset, options: PlanOptions = {}): Promise<Inspection> {
  const { mesh, rig, clips } = asset;
  const { analysis, reasons } = await diagnose(asset, options);
  return {
    health: measureHealth(mesh),
    repair: reasons,
    size: extentOf(boundsOf(mesh.positions)),
    parts: mesh.parts.length,
    materials: mesh.materials.length,
    images: mesh.images.length,
    morphs: [...new Set(mesh.parts.flatMap((part) => part.morphs.map(({ name }) => name)))],
    clips: clips.map(({ name, duration }) => ({ name, duration })),
    rig: rig && (analysis.body.plan === 'prop' ? { bones: rig.skinJoints.length } : rigReport(mesh, rig, options)),
    body: bodyReport(analysis),
    warnings: analysis.warnings,
  };
}
