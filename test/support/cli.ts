import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll } from 'vitest';

/** The arguments for Node that start the built command line, under the same settings of V8 as the tests. */
export const COMMAND_LINE = ['--single-threaded-gc', resolve('dist/cli/main.js')];

/** A folder that lasts for one test file, and the built command line running in it. */
export function workspace() {
  const home = mkdtempSync(join(tmpdir(), 'rigwright-cli-'));
  afterAll(() => rmSync(home, { recursive: true }));
  return {
    home,
    path: (...names: string[]) => join(home, ...names),
    run: (...args: string[]) =>
      spawnSync(process.execPath, [...COMMAND_LINE, ...args], { cwd: home, encoding: 'utf8' }),
  };
}
