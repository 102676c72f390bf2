import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, sep } from 'node:path';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { checkOutput, writeFileWhole, writeFolderWhole } from '../../src/node/write.js';

let home = '';
beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'rigwright-write-'));
});
afterEach(() => rmSync(home, { recursive: true }));

const files = (texts: Record<string, string>) =>
  new Map(Object.entries(texts).map(([name, text]) => [name, Buffer.from(text)]));

/** Every file's text, and null for every folder. */
function contents() {
  const read = (path: string) => (statSync(path).isFile() ? readFileSync(path, 'utf8') : null);
  const names = readdirSync(home, { recursive: true, encoding: 'utf8' });
  return Object.fromEntries(names.map((name) => [name.replaceAll(sep, '/'), read(join(home, name))]));
}

it('creates parents, and replaces a file only with force', async () => {
  const path = join(home, 'a/b.glb');
  await writeFileWhole(path, Buffer.from('one'));
  await expect(writeFileWhole(path, Buffer.from('two'))).rejects.toThrow('add --force');
  expect(contents()).toEqual({ a: null, 'a/b.glb': 'one' });
  await writeFileWhole(path, Buffer.from('two'), { force: true });
  expect(contents()).toEqual({ a: null, 'a/b.glb': 'two' });
});

it('fills an empty folder, and with force keeps the files that are not ours', async () => {
  await writeFolderWhole(home, files({ a: 'old', 'review/b': 'old' }));
  writeFileSync(join(home, 'review/notes'), 'mine');
  const update = files({ a: 'new', 'review/b': 'new' });
  await expect(writeFolderWhole(home, update)).rejects.toThrow('not empty');
  await writeFolderWhole(home, update, { force: true });
  expect(contents()).toEqual({ a: 'new', review: null, 'review/b': 'new', 'review/notes': 'mine' });
});

it('puts everything back when a write fails half way', async () => {
  writeFileSync(join(home, 'a'), 'old');
  mkdirSync(join(home, 'z'));
  await expect(writeFolderWhole(home, files({ a: 'new', m: 'new', z: 'new' }), { force: true })).rejects.toThrow(
    'in the way',
  );
  await expect(writeFolderWhole(join(home, 'new/out'), files({ a: '', 'a/b': '' }))).rejects.toThrow(
    'cannot be written',
  );
  expect(contents()).toEqual({ a: 'old', z: null });
});

it('checks an output without touching anything', async () => {
  writeFileSync(join(home, 'file'), '');
  await checkOutput(join(home, 'deep/new'), 'folder');
  await expect(checkOutput(home, 'file', { force: true })).rejects.toThrow('is a folder');
  await expect(checkOutput(join(home, 'file'), 'folder', { force: true })).rejects.toThrow('is a file');
  await expect(checkOutput(join(home, 'file/out.glb'), 'file')).rejects.toThrow('is a file, not a folder');
  expect(contents()).toEqual({ file: '' });
});
