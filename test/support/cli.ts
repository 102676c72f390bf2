import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll } from 'vitest';

/** A folder that lasts for one test file, and the built command line running in it. */
export function workspace() {
  const home = mkdtempSync(join(tmpdir(), 'rigwright-cli-'));
  afterAll(() => rmSync(home, { recursive: true }));
  return {
    home,
    path: (...names: string[]) => join(home, ...names),
    run: (...args: string[]) =>
      spawnSync(process.execPath, [resolve('dist/cli/main.js'), ...args], { cwd: home, encoding: 'utf8' }),
  };
}
