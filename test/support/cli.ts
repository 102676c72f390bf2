import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, onTestFinished, vi } from 'vitest';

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
    start: (args: string[], env: NodeJS.ProcessEnv = {}) => started(home, args, env),
  };
}

/** The command line in the background, for no longer than one test. */
function started(cwd: string, args: string[], env: NodeJS.ProcessEnv) {
  const child = spawn(process.execPath, [...COMMAND_LINE, ...args], { cwd, env: { ...process.env, ...env } });
  const said = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const)
    child[stream].setEncoding('utf8').on('data', (text) => {
      said[stream] += text;
    });
  const ended = once(child, 'close').then(([status, signal]) => ({ status, signal, ...said }));
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await ended;
  });
  return { child, said, ended };
}

/** Waits for what another process brings about. The limit only ends a hang. */
export function until(happened: () => unknown) {
  return vi.waitUntil(happened, { timeout: 200_000, interval: 10 });
}
