// A full disk and Ctrl-C, at the worst moment.
import { existsSync, readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { until, workspace } from '../support/cli.js';
import { crate, diskFault, expectWhole, hashesIn, writeTree } from '../support/library.js';

const { path, start } = workspace();
const OLD = { 'audit.json': 'old', 'character.glb': 'old', 'manifest.json': 'old', 'notes.txt': 'mine' };

function withFault(fault: string, ...args: string[]) {
  return start(args, diskFault(fault)).ended;
}

writeTree(path(), { 'lib/a.obj': crate(1), 'lib/b.obj': crate(2) });

it('leaves the old package as it was when the disk fills', async () => {
  writeTree(path('full'), OLD);
  const before = hashesIn(path('full'));
  const made = await withFault('full:manifest.json', 'make', 'lib/a.obj', '-o', 'full', '--force', '--threads', '1');
  expect(made).toMatchObject({ status: 2, stderr: 'error: full: the disk is full; free some space\n' });
  expect(hashesIn(path('full'))).toEqual(before);
  expect(readdirSync(path('full')).sort()).toEqual(Object.keys(OLD));
});

it('waits for a file that another program holds for a moment', async () => {
  const made = await withFault('busy:held.glb', 'sample', '--block', '-o', 'held.glb');
  expect([made.status, existsSync(path('held.glb'))]).toEqual([0, true]);
});

it('stops a batch at a full disk, and goes on once there is room', async () => {
  const args = ['batch', 'lib', '-o', 'batch', '--jobs', '1', '--memory', '1'];
  const stopped = await withFault('full:character.fbx', ...args);
  expect(stopped.status).toBe(2);
  expect(stopped.stderr).toMatch(/^1\/2 {2}a: failed\nerror: .*the disk is full.*run the batch again.*\n$/);
  expect(readdirSync(path('batch'))).toEqual(['.batch']);
  const again = await start(args).ended;
  expect(again.stderr).toMatch(/a: built in .* \(from the cache: character, audit\)/);
  for (const name of ['a', 'b']) expectWhole(path('batch', name));
});

it('finishes replacing a package before it obeys Ctrl-C', async () => {
  writeTree(path('half'), OLD);
  const before = hashesIn(path('half'));
  const made = await withFault('interrupt:audit.json', 'make', 'lib/a.obj', '-o', 'half', '--force', '--threads', '1');
  expect(made.signal).toBe('SIGINT');
  const after = hashesIn(path('half'));
  expect(Object.keys(before).filter((name) => after[name] === before[name])).toEqual(['notes.txt']);
  expect(readdirSync(path('half')).filter((name) => name.startsWith('.'))).toEqual([]);
});

it('ends at once and writes nothing on Ctrl-C before then', async () => {
  const { child, said, ended } = start(['make', '--prompt', 'a knight', '-o', 'never', '--progress', '--threads', '1']);
  await until(() => said.stderr.includes('describe'));
  child.kill('SIGINT');
  expect((await ended).signal).toBe('SIGINT');
  expect(existsSync(path('never'))).toBe(false);
});
