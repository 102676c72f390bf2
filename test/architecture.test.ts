import { readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';
import { expect, it } from 'vitest';

/** The folders of docs/architecture.md's table, from the top. */
const ORDER = Array.from(readFileSync('docs/architecture.md', 'utf8').matchAll(/^\| `(\w+)\/`/gm), (row) => row[1]);
const ON_NODE = /^(node|cli|studio\/server)\//;

function faultsOf(file: string, text: string): string[] {
  const folder = file.split('/')[0];
  if (!file.includes('/')) return faultsOf(`pipeline/${file}`, text.replaceAll("'./", "'../"));
  if (!ORDER.includes(folder)) return [`${file} is in no known folder`];
  return Array.from(text.matchAll(/(?:from|import)\s*\(?'([^']+)'/g), (match) => match[1]).flatMap((target) => {
    if (target.startsWith('node:')) return ON_NODE.test(file) ? [] : [`${file} imports ${target}`];
    if (!target.startsWith('.')) return [];
    const rank = ORDER.indexOf(posix.join(posix.dirname(file), target).split('/')[0]);
    return rank >= 0 && rank <= ORDER.indexOf(folder) ? [] : [`${file} imports ${target}`];
  });
}

it('imports only from folders above, and from Node only in node/, cli/ and the server', () => {
  const files = readdirSync('src', { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => name.replaceAll(sep, '/'));
  expect(files.length).toBeGreaterThan(100);
  expect(files.flatMap((file) => faultsOf(file, readFileSync(`src/${file}`, 'utf8')))).toEqual([]);
});

it.each([
  ['math/a.ts', "import { b } from '../model/b.js';"],
  ['rig/deep/a.ts', "const b = await import('../../motion/b.js');"],
  ['formats/a.ts', "import { readFile } from 'node:fs';"],
  ['index.ts', "export * from './node/jobs.js';"],
  ['studio/page/a.tsx', "import { readFile } from 'node:fs';"],
  ['attic/a.ts', ''],
])('would catch %s', (file, text) => {
  expect(faultsOf(file, text)).toHaveLength(1);
});
