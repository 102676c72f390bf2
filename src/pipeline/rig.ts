import * as mat4 from '../math/mat4.js';
import type { BodyMap } from '../model/body.js';
import type { Asset, Character, Rig } from '../model/character.js';
import { InputError } from '../model/errors.js';
import { jointPosition, NO_BONE, worldMatrices } from '../model/skeleton.js';
import { transformAsset } from '../model/transform.js';
import type { CreatureAnalysis } from '../rig/creature/analyse.js';
import { weightCreature } from '../rig/creature/weights.js';
import { findBody, isHumanoid, type PlanOptions } from '../rig/find-body.js';
import { type Weighting, weightHumanoid } from '../rig/humanoid/skin/weights.js';
import { type AdoptOptions, adoptRig } from '../rig/roles/adopt.js';
import { measureStance, originUnder, type Stance, type StanceOptions, stanceWarnings } from '../rig/stance/stance.js';
import { type ProgressOptions, runStage } from './progress.js';

export interface RigOptions extends PlanOptions, ProgressOptions {
  /** Drop the file's own rig and clips, even if they are sound. */
  rerig?: boolean;
}

export interface Rigged {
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

export function notRigged(problem: string): InputError {
  return new InputError(`it is not a rigged humanoid: ${problem}; "rigwright rig" makes one`);
}

/** A rigged humanoid, ours or an artist's, upright and in metres, with the roles of its bones. */
export function asCharacter(asset: Asset, options: StanceOptions = {}): Character {
  const kept = keepRig(asset, options);
  if ('problem' in kept) throw notRigged(kept.problem);
  return kept.character;
}

/** A prop gets no clips, so its own are worth more than a new rig. */
function keepProp(asset: Asset, rig: Rig, { stance, toModel, reason, warnings }: CreatureAnalysis): Rigged {
  const body: BodyMap = { plan: 'prop', root: NO_BONE, pelvis: 0, spine: [], neck: [], head: NO_BONE, limbs: [] };
  return {
    character: transformAsset({ ...asset, rig, body }, toModel),
    stance,
    toModel,
    keptRig: true,
    reason,
    warnings,
  };
}

/** `problem` is why the file's own rig, if it has one that is wanted, is not kept. */
async function newRig(asset: Asset, options: RigOptions, problem?: string): Promise<Rigged> {
  const analysis = await runStage('skeleton', options, () => findBody(asset.mesh, options));
  const { body, stance, toModel } = analysis;
  if (!isHumanoid(analysis) && body.plan === 'prop' && asset.rig && !options.rerig)
    return keepProp(asset, asset.rig, analysis);
  const placed = transformAsset({ ...asset, rig: undefined, clips: [] }, toModel);
  const { rig, ...found } = await runStage('weights', options, () =>
    isHumanoid(analysis)
      ? weightHumanoid(placed.mesh, analysis)
      : { rig: weightCreature(placed.mesh, analysis), reason: analysis.reason },
  );
  const why = body.plan === 'humanoid' ? problem : `only a humanoid's can be kept, and this is a ${body.plan}`;
  const lost = asset.clips.map(({ name }) => name).join(', ');
  const warnings = [
    ...(problem ? [`the file's own rig was replaced: ${why}`] : []),
    ...(lost ? [`the file's clips were made for its old rig, and were left out: ${lost}`] : []),
    ...analysis.warnings,
  ];
  return { character: { ...placed, rig, body }, stance, toModel, keptRig: false, ...found, warnings };
}

/** Brings a mesh upright, to metres and to the origin. A humanoid keeps a sound rig of its own; any other body gets one. */
export async function rigAsset(asset: Asset, options: RigOptions = {}): Promise<Rigged> {
  if (!asset.rig || options.rerig) return newRig(asset, options);
  if (options.body && options.body !== 'humanoid') return newRig(asset, options, 'it is no humanoid');
  const kept = await runStage('roles', options, () => keepRig(asset, options));
  if ('problem' in kept) return newRig(asset, options, kept.problem);
  if (options.markers)
    throw new InputError('it has a sound rig of its own, which markers do not move; add --rerig to replace it');
  return kept;
}
