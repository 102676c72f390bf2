import type { BodyPlan } from '../model/body.js';
import type { Asset } from '../model/character.js';
import type { KnownHumanoid } from '../rig/known.js';

/** An unrigged character that one of the built-in generators made, in model space and at its final size. */
export interface Generated {
  asset: Asset;
  plan: BodyPlan;
  /** Only a humanoid has it. */
  known?: KnownHumanoid;
  warnings: string[];
}
