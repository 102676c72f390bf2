import type { Pool } from '../kernels/pool.js';
import type { BodyPlan } from '../model/body.js';
import type { Asset } from '../model/character.js';
import type { ImageCodecs } from '../model/codecs.js';
import type { KnownHumanoid } from '../rig/known.js';

export interface SculptOptions {
  codecs: ImageCodecs;
  /** By default all work is done on the calling thread. */
  pool?: Pool;
}

/** An unrigged character that one of the built-in generators made, in model space and at its final size. */
export interface Generated {
  asset: Asset;
  plan: BodyPlan;
  /** Only a humanoid has it. */
  known?: KnownHumanoid;
  warnings: string[];
}
