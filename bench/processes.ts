// Whole processes, timed from outside.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export interface Run {
  seconds: number;
  stdout: string;
  stderr: string;
}

export interface Measured extends Run {
  /** Of all its threads together. */
  cpuSeconds: number;
  /** At its peak. */
  megabytes: number;
}

/** Makes a Node process report what it used as it ends. Each of its threads does so too, for the whole process. */
const USAGE_HOOK = `data:text/javascript,process.on('exit',()=>console.error('used',JSON.stringify(process.resourceUsage())))`;

let folder: string | undefined;

/** A path in a folder that is removed when the bench ends. */
export function scratch(name: string): string {
  if (!folder) {
    const made = mkdtempSync(join(tmpdir(), 'rigwright-bench-'));
    process.on('exit', () => rmSync(made, { recursive: true }));
    folder = made;
  }
  return join(folder, name);
}

function run(program: string, args: string[]): Run {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, { encoding: 'utf8', maxBuffer: 2 ** 28 });
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} exited ${status}:\n${stderr}`);
  return { seconds: (performance.now() - start) / 1000, stdout, stderr };
}

export function runRigwright(...args: string[]): Measured {
  const result = run(process.execPath, ['--import', USAGE_HOOK, 'dist/cli/main.js', ...args, '--force']);
  const uses = Array.from(
    result.stderr.matchAll(/^used (.+)$/gm),
    ([, json]): NodeJS.ResourceUsage => JSON.parse(json),
  );
  return {
    ...result,
    cpuSeconds: Math.max(...uses.map(({ userCPUTime, systemCPUTime }) => userCPUTime + systemCPUTime)) / 1e6,
    megabytes: Math.max(...uses.map(({ maxRSS }) => maxRSS)) / 1024,
  };
}

/** Runs a script in Blender and reads the line of JSON that it prints. Says so, and gives nothing, if either is absent. */
export function runBlender<Report>(script: string, ...args: string[]): (Run & { report: Report }) | undefined {
  const missing = spawnSync('blender', ['--version']).error ? 'Blender' : existsSync(script) ? undefined : script;
  if (missing) {
    console.log(`\n${missing} is not here, so the peer is left out`);
    return undefined;
  }
  const result = run('blender', ['-b', '--python-exit-code', '1', '-P', script, '--', ...args]);
  return { ...result, report: JSON.parse(/^\{.*\}$/m.exec(result.stdout)?.[0] ?? '') };
}
