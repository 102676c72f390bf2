import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { expect, it, onTestFinished } from 'vitest';
import { Builders } from '../../../src/node/batch/builders.js';
import { until, workspace } from '../../support/cli.js';

const { path } = workspace();
const UNRULY = new URL('./unruly-builder.js', import.meta.url);

function hired(options: object) {
  const builders = new Builders(options, false, UNRULY);
  onTestFinished(() => builders.stop());
  return { builders, build: (input: string, more = {}) => builders.build({ input, timeout: 300, ...more }) };
}

it('fails a hanging file and a crashing one alone', async () => {
  const { build } = hired({ jobs: 2 });
  await Promise.all([build('rest 0'), build('rest 0')]);
  expect(
    await Promise.all([build('hang', { timeout: 1 }), build('die'), build('rest 10'), build('rest 20')]),
  ).toMatchObject([
    { cause: 'time', error: expect.stringMatching(/^hang: it was still .* after 1 s.*--timeout/) },
    { cause: 'crash', error: expect.stringMatching(/^die: its process ended unexpectedly/) },
    { state: 'built' },
    { state: 'built' },
  ]);
});

it('builds one after the other what does not fit in memory together, and fails what does not fit alone', async () => {
  const { build } = hired({ jobs: 2, memory: 0.4 });
  const [one, other] = await Promise.all([build('fill 220'), build('fill 220')]);
  expect([one, other]).toMatchObject([{ state: 'built' }, { state: 'built' }]);
  expect(one.began >= other.ended || other.began >= one.ended).toBe(true);
  expect(await build('fill 450')).toMatchObject({
    cause: 'memory',
    error: expect.stringMatching(/more than 0\.4 GB while binding the skin; raise --memory/),
  });
});

it('uses a process again, and gives a lone order the idle cores', async () => {
  const { build } = hired({ memory: 100 });
  const [first, second] = [await build('rest 0'), await build('rest 0')];
  expect(second).toMatchObject({ pid: first.pid, threads: Math.min(8, availableParallelism()) });
  expect(new Builders({ memory: 1 }).jobs).toBe(1);
});

it('stops at once, but for a package that is being put in place', async () => {
  const { builders, build } = hired({ jobs: 2 });
  await Promise.all([build('rest 0'), build('rest 0')]);
  const outcomes = Promise.all([build('write 1500', { output: path('writing') }), build('hang'), build('rest 0')]);
  await until(() => existsSync(path('writing')));
  // The stage was sent before the file was written, and is heard within a turn of the event loop.
  await setTimeout(10);
  await builders.stop();
  expect(await outcomes).toMatchObject([{ state: 'built' }, undefined, undefined]);
});

it('leaves no process behind when it is killed', async () => {
  const script = `const { Builders } = await import('${new URL('../../../dist/node/batch/builders.js', import.meta.url)}');
    new Builders({}, false, new URL('${UNRULY}')).build({ input: 'hang', timeout: 300, output: process.argv[1] });`;
  const parent = spawn(process.execPath, ['--input-type=module', '--eval', script, path('pid')], {
    env: { ...process.env, NODE_OPTIONS: '' },
  });
  onTestFinished(() => void parent.kill('SIGKILL'));
  const pid = Number(await until(() => existsSync(path('pid')) && readFileSync(path('pid'), 'utf8')));
  const isAlive = () => {
    try {
      // In a container with no init, a dead orphan stays listed.
      return process.kill(pid, 0) && !(existsSync('/proc') && /\) Z/.test(readFileSync(`/proc/${pid}/stat`, 'utf8')));
    } catch {
      return false;
    }
  };
  expect(isAlive()).toBe(true);
  parent.kill('SIGKILL');
  await once(parent, 'close');
  await until(() => !isAlive());
});
