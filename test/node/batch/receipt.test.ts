import { readFileSync, rmSync } from 'node:fs';
import { expect, it } from 'vitest';
import { checkUnnested, deliver, standingOf } from '../../../src/node/batch/receipt.js';
import { workspace } from '../../support/cli.js';
import { hashesIn, writeTree } from '../../support/library.js';

const { path } = workspace();
const summary = { bodyPlan: 'prop', height: 1, triangles: 12, clips: 0, faults: 0, warnings: [] } as const;

const source = { place: '../lib/chief.obj', content: 'hero' };

function put(folder: string, key: string, names: string[], force = false, from = source) {
  const files = new Map(names.map((name) => [name, new TextEncoder().encode(key)]));
  return deliver(path(folder), files, { source: from, key, summary, cached: [] }, force);
}

const isCurrent = async (folder: string, key: string) =>
  !!(await standingOf(path(folder), { source, key }, false)).current;
const namesIn = (folder: string) => Object.keys(hashesIn(path(folder))).sort();

it('lets builders race for one package', async () => {
  const names = ['a', 'review/b', 'review/c'];
  expect(await Promise.all([1, 2, 3, 4].map(() => put('deep/race', 'one', names)))).toContain(true);
  expect(await put('deep/race', 'one', names)).toBe(false);
  expect(await isCurrent('deep/race', 'one')).toBe(true);
  expect(namesIn('deep')).toEqual(['.receipt.json', ...names].map((name) => `race/${name}`));
});

it("replaces its own files, drops those that are out of date, and keeps the user's", async () => {
  await put('own', 'one', ['a', 'b']);
  writeTree(path('own'), { mine: 'mine' });
  expect(await isCurrent('own', 'two')).toBe(false);
  await expect(put('own', 'two', ['a', 'mine'])).rejects.toThrow(/mine: it already exists/);
  await put('own', 'two', ['a', 'c']);
  expect(namesIn('own')).toEqual(['.receipt.json', 'a', 'c', 'mine']);
  expect(await isCurrent('own', 'two')).toBe(true);
});

it('makes a missing file again, but replaces an edited one only with force', async () => {
  await put('edited', 'one', ['a', 'b']);
  rmSync(path('edited/a'));
  expect(await put('edited', 'one', ['a', 'b'])).toBe(true);
  writeTree(path('edited'), { b: 'by hand' });
  await expect(put('edited', 'two', ['a', 'b'])).rejects.toThrow(/b: it has changed since it was built; add --force/);
  expect(readFileSync(path('edited/b'), 'utf8')).toBe('by hand');
  expect(await put('edited', 'one', ['a', 'b'], true)).toBe(true);
});

it('finishes a replacement that was killed half-way, and still minds an edit', async () => {
  await put('half', 'one', ['a', 'b']);
  await put('next', 'two', ['a']);
  const [old, next] = ['half', 'next'].map((name) => JSON.parse(readFileSync(path(name, '.receipt.json'), 'utf8')));
  writeTree(path('half'), { a: 'two', b: 'by hand', '.receipt.json': JSON.stringify({ ...next, earlier: old.files }) });
  await expect(put('half', 'two', ['a'])).rejects.toThrow(/b: it has changed/);
  writeTree(path('half'), { b: 'one' });
  expect(await put('half', 'two', ['a'])).toBe(true);
  expect(namesIn('half')).toEqual(['.receipt.json', 'a']);
});

it("follows an input that has moved, but does not put another in its package's place or inside it", async () => {
  await put('chief', 'one', ['a']);
  expect(await put('chief', 'two', ['a'], false, { ...source, place: '../moved/chief.obj' })).toBe(true);
  const monster = { place: '../monsters/chief.obj', content: 'monster' };
  await expect(put('chief', 'three', ['a'], false, monster)).rejects.toThrow(/built from another input, ".*moved/);
  await expect(checkUnnested(path(), 'chief/axe')).rejects.toThrow(/would lie inside the package/);
  await checkUnnested(path(), 'chief');
});

it.each([
  [undefined, /the folder is not empty/],
  ['{"version":2}', /of version 2.*update Rigwright/],
  [
    JSON.stringify({ version: 1, built: { source, key: '', summary, cached: [] }, files: { '../victim': '' } }),
    /it is damaged/,
  ],
])("takes a folder with the receipt %s for another's", async (receipt, message) => {
  rmSync(path('foreign'), { recursive: true, force: true });
  writeTree(path('foreign'), { a: 'mine', ...(receipt && { '.receipt.json': receipt }) });
  await expect(put('foreign', 'one', ['a'])).rejects.toThrow(message);
  expect(readFileSync(path('foreign/a'), 'utf8')).toBe('mine');
});
