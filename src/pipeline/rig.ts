import * as mat4 from '../math/mat4.js';
import type { Asset, Character } from '../model/character.js';
import { InputError } from '../model/errors.js';
import { jointPosition, worldMatrices } from '../model/skeleton.js';
import { transformAsset } from '../model/transform.js';
import { type AnalyseOptions, findHumanoid, NO_HUMANOID } from '../rig/humanoid/analyse.js';
import { type Weighting, weightHumanoid } from '../rig/humanoid/skin/weights.js';
import { type AdoptOptions, adoptRig } from '../rig/roles/adopt.js';
import { measureStance, originUnder, type Stance, type StanceOptions, stanceWarnings } from '../rig/stance/stance.js';
import { type ProgressOptions, runStage } from './progress.js';

export interface RigOptions extends AnalyseOptions, ProgressOptions {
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

async function newRig(asset: Asset, options: RigOptions, warnings: string[]): Promise<Rigged> {
  const analysis = await runStage('skeleton', options, () => findHumanoid(asset.mesh, options));
  if (!analysis) throw new InputError(NO_HUMANOID);
  const placed = transformAsset({ ...asset, rig: undefined, clips: [] }, analysis.toModel);
  const { rig, weighting } = await runStage('weights', options, () => weightHumanoid(placed.mesh, analysis));
  const lost = asset.clips.map(({ name }) => name).join(', ');
  return {
    character: { ...placed, rig, body: analysis.body },
    stance: analysis.stance,
    toModel: analysis.toModel,
    keptRig: false,
    weighting,
    warnings: [
      ...warnings,
      ...(lost ? [`the file's clips were made for its old rig, and were left out: ${lost}`] : []),
      ...analysis.warnings,
    ],
  };
}

/** Brings a mesh upright, to metres and to the origin. It keeps a sound rig of its own, and otherwise gets one. */
export async function rigAsset(asset: Asset, options: RigOptions = {}): Promise<Rigged> {
  if (!asset.rig || options.rerig) return newRig(asset, options, []);
  const kept = await runStage('roles', options, () => keepRig(asset, options));
  if ('problem' in kept) return newRig(asset, options, [`the file's own rig was replaced: ${kept.problem}`]);
  if (options.markers)
    throw new InputError('it has a sound rig of its own, which markers do not move; add --rerig to replace it');
  return kept;
}
