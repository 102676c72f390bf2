import type { Asset, Character } from '../model/character.js';
import { InputError } from '../model/errors.js';
import { transformAsset } from '../model/transform.js';
import { type AnalyseOptions, findHumanoid, NO_HUMANOID } from '../rig/humanoid/analyse.js';
import { weightHumanoid } from '../rig/humanoid/weights.js';
import type { Stance } from '../rig/stance/stance.js';
import { type ProgressOptions, runStage } from './progress.js';

export interface RigOptions extends AnalyseOptions, ProgressOptions {
  /** Drop the file's own rig and clips, even if they are sound. */
  rerig?: boolean;
}

export interface Rigged {
  character: Character;
  /** How the body stood in its file. */
  stance: Stance;
  /** Whether the skeleton and weights are the file's own. */
  keptRig: boolean;
  warnings: string[];
}

/** Brings a mesh upright, to metres and to the origin, and gives it a skeleton and weights. */
export async function rigAsset(asset: Asset, options: RigOptions = {}): Promise<Rigged> {
  const analysis = await runStage('skeleton', options, () => findHumanoid(asset.mesh, options));
  if (!analysis) throw new InputError(NO_HUMANOID);
  const placed = transformAsset({ ...asset, rig: undefined, clips: [] }, analysis.toModel);
  const { rig } = await runStage('weights', options, () => weightHumanoid(placed.mesh, analysis));
  return {
    character: { ...placed, rig, body: analysis.body },
    stance: analysis.stance,
    keptRig: false,
    warnings: analysis.warnings,
  };
}

export function asCharacter(asset: Asset): Character {
  return asset as Character;
}
