import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Ends an outside program that hangs, before the test itself gives up. */
export const PATIENCE_MS = 300_000;

/** Lends an empty folder. */
export async function inScratch<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), 'rigwright-engines-'));
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true });
  }
}
