import { checkSurface } from '../geometry/soundness.js';
import { boundsOf } from '../math/bounds.js';
import * as mat4 from '../math/mat4.js';
import { DEGREE } from '../math/scalar.js';
import * as vec3 from '../math/vec3.js';
import { type BodyMap, chestOf } from '../model/body.js';
import type { Asset, Character, Rig } from '../model/character.js';
import { InputError } from '../model/errors.js';
import type { Mesh } from '../model/mesh.js';
import { jointPosition, NO_BONE, worldMatrices } from '../model/skeleton.js';
import { transformAsset } from '../model/transform.js';
import { withArticle } from '../model/words.js';
import type { CreatureAnalysis } from '../rig/creature/analyse.js';
import { weightCreature } from '../rig/creature/weights.js';
import { findBody, isHumanoid, type PlanOptions } from '../rig/find-body.js';
import { type Weighting, weightHumanoid } from '../rig/humanoid/skin/weights.js';
import { seatRiders } from '../rig/known.js';
import { type AdoptOptions, adoptRig } from '../rig/roles/adopt.js';
import { findScale } from '../rig/stance/scale.js';
import {
  measureStance,
  modelStance,
  originUnder,
  type Stance,
  type StanceOptions,
  stanceWarnings,
} from '../rig/stance/stance.js';
import { type ProgressOptions, runStage } from './progress.js';
import { checkRepairOptions, diagnose, type Repaired, type RepairOptions, reduced, repaired } from './repair.js';

export interface RigOptions extends PlanOptions, RepairOptions, ProgressOptions {
  /** Drop the file's own rig and clips, even if they are sound. */
  rerig?: boolean;
  /** Paints a mesh that has been remeshed. `toModel` is what has moved it from where it was given. */
  repaint?: (mesh: Mesh, toModel: mat4.Mat4) => Promise<Mesh>;
}

export interface Rigged extends Pick<Repaired, 'repair' | 'source'> {
  character: Character;
  /** How the body stood in its file. */
  stance: Stance;
  /** From the file's coordinates to the character's. */
  toModel: mat4.Mat4;
  /** Whether the skeleton and weights are the file's own. */
  keptRig: boolean;
  /** How new weights were chosen. */
  weighting?: Weighting;
  /** Why it is a prop, if it is one. */
  reason?: string;
  warnings: string[];
}

/** From upright. A rig that leans farther may be a tailed biped's, whose bones branch as a person's do. */
const MOST_LEAN = 40 * DEGREE;

/** An asset brought upright on its own rig, or why that rig will not do. */
export function keepRig(asset: Asset, options: StanceOptions & AdoptOptions): Rigged | { problem: string } {
  const { mesh, rig } = asset;
  if (!rig) return { problem: 'it has no skeleton' };
  const adoption = adoptRig(mesh, rig, options);
  if (adoption.problem !== undefined) return adoption;
  const { body, orientation } = adoption;
  const { stance, toUpright } = measureStance(mesh, orientation, options.height);
  const [, , ahead] = mat4.transformPoint(toUpright, jointPosition(worldMatrices(rig.skeleton), body.pelvis));
  const toModel = mat4.multiply(originUnder([0, 0, ahead]), toUpright);
  return {
    character: transformAsset({ ...asset, rig, body }, toModel),
    stance,
    toModel,
    keptRig: true,
    warnings: stanceWarnings(stance),
  };
}

/** A creature that Rigwright has rigged stands as it should already. Undefined for any other asset. */
export function keepCreature(asset: Asset, { height }: StanceOptions = {}): Rigged | undefined {
  const { mesh, rig } = asset;
  if (!rig?.creature) return undefined;
  const own = boundsOf(mesh.positions).max[1];
  const factor = height === undefined ? 1 : findScale(own, height).factor;
  const stance = modelStance(own * factor, factor);
  const toModel = mat4.compose(vec3.ZERO, undefined, [factor, factor, factor]);
  return {
    character: transformAsset({ ...asset, rig, body: rig.creature }, toModel),
    stance,
    toModel,
    keptRig: true,
    warnings: [],
  };
}

/** Whether a body's trunk is nearer level than upright, as a dinosaur's is. */
function leans({ rig, body }: Character): boolean {
  const worlds = worldMatrices(rig.skeleton);
  return (
    vec3.angle(vec3.sub(jointPosition(worlds, chestOf(body)), jointPosition(worlds, body.pelvis)), vec3.Y) > MOST_LEAN
  );
}

export function notRigged(problem: string): InputError {
  return new InputError(`it is not a rigged humanoid: ${problem}; "rigwright rig" makes one of a person's mesh`);
}

/** A rigged humanoid, ours or an artist's, upright and in metres, with the roles of its bones. */
export function asCharacter(asset: Asset, options: StanceOptions = {}): Character {
  const kept = keepRig(asset, options);
  if ('problem' in kept) throw notRigged(kept.problem);
  return kept.character;
}

/** A rig whose bones have no known roles. */
export const PROP_BODY: BodyMap = {
  plan: 'prop',
  root: NO_BONE,
  pelvis: 0,
  spine: [],
  neck: [],
  head: NO_BONE,
  limbs: [],
};

/** A prop gets no clips, so its own are worth more than a new rig. */
function keepProp(asset: Asset, rig: Rig, { stance, toModel, reason, warnings }: CreatureAnalysis): Rigged {
  return {
    character: transformAsset({ ...asset, rig, body: PROP_BODY }, toModel),
    stance,
    toModel,
    keptRig: true,
    reason,
    warnings,
  };
}

/** A character that keeps its rig, with no more triangles than it should have. */
async function lightened(kept: Rigged, options: RigOptions): Promise<Rigged> {
  const { asset: character, warnings, ...mending } = await reduced(kept.character, options);
  return { ...kept, character, ...mending, warnings: [...kept.warnings, ...warnings] };
}

/** `problem` is why the file's own rig, if it has one that is wanted, is not kept. */
async function newRig(asset: Asset, options: RigOptions, problem?: string): Promise<Rigged> {
  const diagnosis = await runStage('skeleton', options, () => diagnose(asset, options));
  const seen = diagnosis.analysis;
  if (!isHumanoid(seen) && seen.body.plan === 'prop' && asset.rig && !options.rerig && options.repair !== 'always')
    return lightened(keepProp(asset, asset.rig, seen), options);
  const { asset: mended, analysis, warnings: mishaps, ...mending } = await repaired(asset, diagnosis, options);
  const { body, stance, toModel } = analysis;
  const { repaint } = options;
  const placed =
    repaint && mending.repair?.remeshed
      ? { ...mended, mesh: await runStage('project', options, () => repaint(mended.mesh, toModel)) }
      : mended;
  const { rig, ...found } = await runStage('weights', options, () =>
    isHumanoid(analysis)
      ? weightHumanoid(placed.mesh, analysis)
      : { rig: weightCreature(placed.mesh, analysis), reason: analysis.reason },
  );
  if (options.known) seatRiders(placed.mesh, rig.skin, body, options.known);
  const why =
    body.plan === 'humanoid' || options.repair === 'always'
      ? problem
      : `it is not one that ${withArticle(body.plan)}'s clips can be made on`;
  const lost = asset.clips.map(({ name }) => name).join(', ');
  const warnings = [
    ...(problem ? [`the file's own rig was replaced: ${why}`] : []),
    ...(lost ? [`the file's clips were made for its old rig, and were left out: ${lost}`] : []),
    ...analysis.warnings,
    ...mishaps,
  ];
  return { character: { ...placed, rig, body }, stance, toModel, keptRig: false, ...found, ...mending, warnings };
}

/**
 * Brings a mesh upright, to metres and to the origin. It keeps a rig that clips can be made on, and otherwise is
 * repaired, if it needs that, and gets one.
 */
export async function rigAsset(asset: Asset, options: RigOptions = {}): Promise<Rigged> {
  checkRepairOptions(options);
  if (!asset.rig || options.rerig) return newRig(asset, options);
  checkSurface(asset.mesh);
  if (options.repair === 'always')
    return newRig(asset, options, 'it does not fit the surface that --repair always makes');
  const isAsStored =
    !options.up && !options.forward && !options.markers && (!options.body || options.body === asset.rig.creature?.plan);
  const creature = isAsStored && keepCreature(asset, options);
  if (creature) return lightened(creature, options);
  if (options.body && options.body !== 'humanoid') return newRig(asset, options, 'it is no humanoid');
  const kept = await runStage('roles', options, () => keepRig(asset, options));
  if ('problem' in kept) return newRig(asset, options, kept.problem);
  if (!options.body && leans(kept.character) && findBody(asset.mesh, options).body.plan === 'biped')
    return newRig(asset, options, 'it is no humanoid');
  if (options.markers)
    throw new InputError('it has a sound rig of its own, which markers do not move; add --rerig to replace it');
  return lightened(kept, options);
}
