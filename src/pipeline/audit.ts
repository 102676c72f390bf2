import { auditCharacter } from '../audit/audit.js';
import type { Audit } from '../audit/report.js';
import { writeGlb } from '../formats/gltf/write.js';
import type { Pool } from '../kernels/pool.js';
import type { BodyMap } from '../model/body.js';
import type { Asset } from '../model/character.js';
import type { Clip } from '../model/clip.js';
import type { ImageCodecs } from '../model/codecs.js';
import { findClip } from '../render/pictures.js';
import { buildReview } from '../review/review.js';
import { jsonBytes } from './json.js';
import { type ProgressOptions, runStage } from './progress.js';
import { keepCreature, keepRig } from './rig.js';

export interface AuditAssetOptions extends ProgressOptions {
  /** By default all work is done on the calling thread. */
  pool?: Pool;
  /** The names of the clips to audit; all of them by default. */
  clips?: readonly string[];
}

export interface ReportOptions extends ProgressOptions {
  codecs: ImageCodecs;
  /** By default all work is done on the calling thread. */
  pool?: Pool;
  /** A face's shapes, for the review to show. */
  shapes?: Record<string, string[]>;
  /** Heads the review. */
  title?: string;
  /** Warnings from earlier stages, such as the reader's, to list too. */
  warnings?: readonly string[];
}

export interface Audited {
  /** What was measured: a humanoid is upright and in metres, and anything else is as its file has it. */
  character: Asset & { body?: BodyMap };
  audit: Audit;
}

/**
 * Audits any rigged asset. A humanoid or a creature of ours is reported by its limbs, and any other by its branches.
 */
export async function auditAsset(asset: Asset, options: AuditAssetOptions = {}): Promise<Audited> {
  const kept = await runStage('roles', options, () => keepCreature(asset) ?? keepRig(asset, {}));
  const character: Audited['character'] = 'problem' in kept ? asset : kept.character;
  const clips = options.clips?.map((name): Clip => findClip(character, name));
  const { body } = character;
  const audit = await runStage('audit', options, () => auditCharacter(character, { body, clips, pool: options.pool }));
  return { character, audit };
}

/** audit.json and the review, by their paths in a package. */
export function reportOf(
  { character, audit }: Audited,
  options: ReportOptions,
): Promise<{ files: Map<string, Uint8Array>; warnings: string[] }> {
  return runStage('review', options, async () => {
    const glb = await writeGlb(character);
    const { files, warnings } = await buildReview(character, { ...options, glb, audit });
    return { files: new Map([['audit.json', jsonBytes(audit)], ...files]), warnings };
  });
}
