import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { Queue } from 'bullmq';
import { describe, expect, it, onTestFinished } from 'vitest';
import { until, workspace } from '../support/cli.js';
import { cachedCount, crate, diskFault, expectWhole, writeTree } from '../support/library.js';
import { REDIS, startRedis } from '../support/redis.js';

const { path, start } = workspace();
const THRIFTY = ['--jobs', '1', '--memory', '1', '--json'];

function resultsOf({ said }: ReturnType<typeof start>) {
  return said.stdout
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

function watch(port: number) {
  const queue = new Queue('rigwright', { connection: { host: '127.0.0.1', port } }).on('error', () => {});
  onTestFinished(() => queue.close());
  return queue;
}

describe.skipIf(REDIS.isSkipped)('a batch on a queue', () => {
  it('gets every package exactly once when a worker is killed in the middle of one', async () => {
    const { url, port } = await startRedis();
    const queue = watch(port);
    const names = ['a', 'b', 'c'];
    writeTree(path('share/lib'), { 'a.obj': crate(1), 'b.obj': crate(2), 'c.obj': crate(3), 'empty.glb': '' });
    // The second machine has the shared folder at another path.
    symlinkSync(path('share'), path('mounted'), 'junction');
    const worker = (shared: string, env = {}) =>
      start(['worker', '--queue', url, '--shared', shared, '--lease', '5', ...THRIFTY], env);
    const batch = start(['batch', 'share/lib', '-o', 'share/out', '--queue', url, '--shared', 'share', '--json']);
    const doomed = worker('share', diskFault('hang:b/character.fbx'));
    await until(() => cachedCount(path('share/out'), 'audit') === 2);
    doomed.child.kill('SIGKILL');
    await doomed.ended;
    const [held, ...others] = await queue.getActive();
    expect([held.data.input, others]).toEqual(['lib/b.obj', []]);

    const heir = worker('mounted');
    const { status, stdout } = await batch.ended;
    expect(status).toBe(2);
    const { packages } = JSON.parse(stdout);
    expect(packages.map(({ name, state }) => `${name} ${state}`)).toEqual([
      'empty failed',
      'a built',
      'b built',
      'c built',
    ]);
    expect(packages[0].error).toMatch(/empty\.glb: the file is empty/);
    expect(packages[2].reused).toEqual(['character', 'audit']);
    expect(
      [doomed, heir]
        .flatMap(resultsOf)
        .map(({ name }) => name)
        .sort(),
    ).toEqual([...names, 'empty']);
    for (const name of names) expectWhole(path('share/out', name));
    expect(readdirSync(path('share/out')).filter((name) => !name.startsWith('.'))).toEqual([
      'a',
      'b',
      'batch.json',
      'c',
      'index.html',
    ]);
    expect(Object.values(await queue.getJobCounts()).filter(Boolean)).toEqual([]);
  });

  it('outlasts a worker that is stopped, one that cannot do the job, and a server that loses everything', async () => {
    const first = await startRedis();
    writeTree(path(), { 'one.obj': crate(4) });
    mkdirSync(path('elsewhere'));
    const batch = start(['batch', 'one.obj', '-o', 'out', '--queue', first.url]);
    await until(() => batch.said.stderr.includes('no worker is on the queue'));
    await first.stop();
    await until(() => batch.said.stderr.includes('has gone'));
    const { url, port } = await startRedis({ port: first.port });
    const queue = watch(port);

    const stopped = start(['worker', '--queue', url, ...THRIFTY], diskFault('hang:.rig'));
    await until(() => queue.getActiveCount());
    stopped.child.kill('SIGINT');
    expect(await stopped.ended).toMatchObject({ status: 0, stdout: '' });
    expect(await queue.getWaiting()).toMatchObject([{ attemptsMade: 0 }]);

    const stranger = start(['worker', '--queue', url, '--shared', 'elsewhere', ...THRIFTY]);
    await until(() => /cannot take a job: .* outside the shared folder/.test(batch.said.stderr));
    stranger.child.kill('SIGINT');
    await stranger.ended;
    expect(existsSync(path('out/one'))).toBe(false);

    start(['worker', '--queue', url, ...THRIFTY]);
    expect((await batch.ended).status).toBe(0);
    expectWhole(path('out/one'));
  });

  it('adds no job twice when it is started again, and takes its jobs back on Ctrl-C', async () => {
    const { url, port } = await startRedis();
    const queue = watch(port);
    writeTree(path('two'), { 'a.obj': crate(1), 'b.obj': crate(2) });
    for (const [signal, left] of [
      ['SIGKILL', 2],
      ['SIGINT', 0],
    ] as const) {
      const { child, said, ended } = start(['batch', 'two', '-o', 'unbuilt', '--queue', url]);
      await until(() => said.stderr.includes('no worker'));
      expect(await queue.getWaitingCount()).toBe(2);
      child.kill(signal);
      await ended;
      expect(await queue.getWaitingCount()).toBe(left);
    }
  });

  it('says why it cannot use a server, and never shows a password', async () => {
    const { url, stop } = await startRedis({ password: 'p@ss word' });
    const wrong = await start(['worker', '--queue', url.replace('//', '//:hunter2@')]).ended;
    expect(wrong.status).toBe(2);
    expect(wrong.stderr).toBe(
      `error: the queue at ${url}: it wants another password; give it in RIGWRIGHT_QUEUE_PASSWORD\n`,
    );
    const right = start(['worker', '--queue', url], { RIGWRIGHT_QUEUE_PASSWORD: 'p@ss word' });
    await until(() => right.said.stderr.includes('working on'));
    await stop();
    await until(() => right.said.stderr.includes('has gone'));
    right.child.kill('SIGINT');
    expect((await right.ended).status).toBe(0);
    expect(await start(['worker', '--queue', url]).ended).toMatchObject({
      status: 2,
      stderr: `error: the queue at ${url}: nothing answers there; start Redis, or check the port\n`,
    });
  });
});
