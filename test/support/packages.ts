// Whole packages are slow to make, so each is made once for all test files.
import { execFile } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { inject } from 'vitest';
import { COMMAND_LINE } from './cli.js';

export const PROMPTS = { humanoid: 'a girl with a long ponytail', quadruped: 'a red fox' };

function claim(file: string): boolean {
  try {
    writeFileSync(file, '', { flag: 'wx' });
    return true;
  } catch (error) {
    if (error.code === 'EEXIST') return false;
    throw error;
  }
}

/** The folder of a textured package from the built command line. The humanoid has a face and springs. Do not change it. */
export async function packageFolder(kind: keyof typeof PROMPTS): Promise<string> {
  const folder = join(inject('packages'), kind);
  const report = `${folder}.failure`;
  if (!existsSync(folder) && claim(report)) {
    const args = [...COMMAND_LINE, 'make', '--prompt', PROMPTS[kind], '-o', folder];
    await promisify(execFile)(process.execPath, args).catch((error) => writeFileSync(report, String(error)));
  }
  while (!existsSync(folder)) {
    const failure = readFileSync(report, 'utf8');
    if (failure) throw new Error(failure);
    await setTimeout(200);
  }
  return folder;
}

export function manifestIn(folder: string) {
  return JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));
}
