// Throughput of a queue with one worker and with two, each held to a core, and of a local batch.
import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { availableParallelism } from 'node:os';
import type { Readable } from 'node:stream';
import { type CreatureKind, sampleCreature } from '../src/generate/sample-creature.js';
import { saved } from './bodies.js';
import { runRigwright, scratch } from './processes.js';
import { printTable } from './report.js';

const KINDS: readonly CreatureKind[] = ['beast', 'spider', 'bird', 'fish', 'rabbit', 'snake'];
const SEEDS = [1, 2];

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Starts a program, and waits until it prints that it is ready. */
function started(program: string, args: string[], ready: string): Promise<ChildProcess> {
  const child = spawn(program, args);
  return new Promise((resolve, reject) => {
    const watch = (stream: Readable): unknown =>
      stream.on('data', (text) => `${text}`.includes(ready) && resolve(child));
    [child.stdout, child.stderr].forEach(watch);
    child.on('close', () => reject(new Error(`${program} ended before it was ready`)));
  });
}

async function secondsOnQueue(library: string, workers: number): Promise<number> {
  const port = await freePort();
  const queue = ['--queue', `redis://127.0.0.1:${port}`];
  const running = [await started('redis-server', ['--bind', '127.0.0.1', '--port', `${port}`, '--save', ''], 'Ready')];
  try {
    for (let core = 0; core < workers; core++)
      running.push(
        await started(
          'taskset',
          ['-c', `${core}`, process.execPath, 'dist/cli/main.js', 'worker', ...queue],
          'working',
        ),
      );
    return runRigwright('batch', library, '-o', scratch(`queue-${workers}`), ...queue).seconds;
  } finally {
    for (const child of running.reverse()) if (child.kill()) await once(child, 'close');
  }
}

export async function benchBatch(): Promise<void> {
  const library = scratch('library');
  mkdirSync(library);
  for (const kind of KINDS)
    for (const seed of SEEDS)
      await saved(`library/${kind}-${seed}.glb`, { mesh: sampleCreature(kind, seed).mesh, clips: [] });
  const times = new Map<string, number>();
  const lacks = ['redis-server', 'taskset'].find((program) => spawnSync(program, ['--version']).error);
  if (lacks || availableParallelism() < 2)
    console.log(`\n${lacks ?? 'A second core'} is not here, so the queue is left out`);
  else for (const workers of [1, 2]) times.set(`queue of ${workers}`, await secondsOnQueue(library, workers));
  for (const run of ['local', 'local, again'])
    times.set(run, runRigwright('batch', library, '-o', scratch('local')).seconds);
  const [first] = times.values();
  printTable(
    `A batch of ${KINDS.length * SEEDS.length} creatures`,
    Array.from(times, ([run, seconds]) => ({ run, seconds, 'times as fast': first / seconds })),
  );
}
