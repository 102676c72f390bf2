import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, it } from 'vitest';
import { writeGlb } from '../../src/formats/gltf/write.js';
import { workspace } from '../support/cli.js';
import { writeTree } from '../support/library.js';
import { sinkingCharacter } from '../support/sinking.js';

const { path, run } = workspace();
const character = sinkingCharacter();

beforeAll(async () => {
  writeFileSync(path('box.glb'), await writeGlb(character));
  writeFileSync(path('bare.glb'), await writeGlb({ mesh: character.mesh, clips: [] }));
});

it('names each fault, and exits with 3 only under --strict', () => {
  const [plain, strict] = [run('audit', 'box.glb'), run('audit', 'box.glb', '--strict')];
  expect(plain.stdout).toMatch(/^sink, 0\.50 s: the (left|right) foot goes 30 mm under the floor/m);
  expect([plain.status, strict.status]).toEqual([0, 3]);
  expect(strict.stdout).toBe(plain.stdout);
});

it('passes the sound clip alone', () => {
  const { status, stdout } = run('audit', 'box.glb', '--clip', 'walk', '--strict', '--json');
  expect(JSON.parse(stdout).audit).toMatchObject({ version: 1, faults: [], clips: [{ name: 'walk' }] });
  expect(status).toBe(0);
});

it('writes the audit and a picture of each fault, even when the gate fails', () => {
  expect(run('audit', 'box.glb', '-o', 'report', '--strict').status).toBe(3);
  expect(JSON.parse(readFileSync(path('report', 'audit.json'), 'utf8')).passed).toBe(false);
  expect(existsSync(path('report', 'review', 'faults', '01-floor-sink.png'))).toBe(true);
});

it("takes away an earlier review's pictures under --force, and nothing else", () => {
  const review = (...names: string[]) => path('report', 'review', ...names);
  for (const name of ['faults/mine.png', 'notes.txt']) writeFileSync(review(name), 'mine');
  appendFileSync(
    review('index.html'),
    '<a href="notes.txt"></a><img src="faults/mine.png"><img src="faults/../../../bare.glb">',
  );
  expect(run('audit', 'box.glb', '--clip', 'walk', '-o', 'report', '--force').status).toBe(0);
  expect([readdirSync(review('faults')), readdirSync(review('strips'))]).toEqual([['mine.png'], ['01-walk.png']]);
  expect([review('notes.txt'), path('bare.glb')].map(existsSync)).toEqual([true, true]);
});

it('takes nothing from a page that is not a review', () => {
  writeTree(path('site/review'), { 'index.html': '<img src="faults/01-mine.png">', 'faults/01-mine.png': 'mine' });
  expect(run('audit', 'box.glb', '--clip', 'walk', '-o', 'site', '--force').status).toBe(0);
  expect(existsSync(path('site/review/faults/01-mine.png'))).toBe(true);
});

it.each([
  [['bare.glb'], /bare\.glb: .*no skeleton/],
  [['box.glb', '--clip', 'dance'], /box\.glb: .*"dance".*walk/],
])('refuses %j and leaves nothing', (args, cause) => {
  const { status, stderr } = run('audit', ...args, '-o', 'refused');
  expect(stderr).toMatch(cause);
  expect([status, existsSync(path('refused'))]).toEqual([2, false]);
});
