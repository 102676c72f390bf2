// What the jobs share.

import { basename, extname } from 'node:path';
import { writeGlb } from '../formats/gltf/write.js';
import type { Pool } from '../kernels/pool.js';
import type { Asset } from '../model/character.js';
import { InputError } from '../model/errors.js';
import { triangleCount } from '../model/mesh.js';
import { type ProgressOptions, runStage } from '../pipeline/progress.js';
import type { ReferenceOptions } from './read.js';
import { type WriteOptions, writeFileWhole } from './write.js';

export interface JobOptions extends WriteOptions, ReferenceOptions, ProgressOptions {}

export interface ThreadOptions {
  /** How many threads to work on; one a core by default. */
  threads?: number;
}

export interface Written {
  output: string;
  warnings: string[];
}

export interface MeshWritten extends Written {
  triangles: number;
  bones: number;
}

/** What a job brings itself. */
export type Supplied = 'codecs' | 'networks' | 'pool' | 'warnings' | 'origin' | 'repaint' | 'known' | 'cache';

export function checkExtension(output: string, ...extensions: string[]): string {
  const extension = extname(output).toLowerCase();
  if (extensions.includes(extension)) return extension;
  const kinds = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(extensions);
  const isConvertible = extensions.includes('.glb') && ['.fbx', '.vrm'].includes(extension);
  const next = isConvertible ? `, and then make the ${extension} with "rigwright export"` : '';
  throw new InputError(`${output}: the output must be a ${kinds} file; give it that extension${next}`);
}

export function titleOf(input: string): string {
  return basename(input, extname(input));
}

export async function withPool<Result>(
  { threads }: ThreadOptions,
  work: (pool: Pool) => Promise<Result>,
): Promise<Result> {
  const pool = (await import('./pool.js')).createPool(threads);
  try {
    return await work(pool);
  } finally {
    await pool.close();
  }
}

export async function writeMesh(
  output: string,
  asset: Asset,
  warnings: string[],
  options: JobOptions,
): Promise<MeshWritten> {
  await runStage('write', options, async () => writeFileWhole(output, await writeGlb(asset), options));
  return { output, triangles: triangleCount(asset.mesh), bones: asset.rig?.skinJoints.length ?? 0, warnings };
}
