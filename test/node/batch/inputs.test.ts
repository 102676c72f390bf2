import { symlinkSync } from 'node:fs';
import { expect, it } from 'vitest';
import { findInputs } from '../../../src/node/batch/inputs.js';
import { packageNames } from '../../../src/node/batch/names.js';
import { galleryPage } from '../../../src/review/gallery.js';
import { workspace } from '../../support/cli.js';
import { writeTree } from '../../support/library.js';

const { path } = workspace();

async function namesFor(paths: string[], options = {}) {
  const { inputs } = await findInputs(
    paths.map((one) => path(one)),
    path('lib/out'),
    options,
  );
  return packageNames(inputs, ['index.html']);
}

const empty = (...names: string[]) => Object.fromEntries(names.map((name) => [name, '']));
writeTree(path('lib'), {
  ...empty('Hero.FBX', 'hero.glb', 'orcs/Jörð.obj', 'orcs/Jörð.mtl', 'orcs/skin.png', 'orcs.zip', 'index.html.stl'),
  ...empty('.hidden.glb', '__MACOSX/a.glb', 'out/a/character.glb', 'made/character.glb', 'made/provenance.json'),
  'chef.json': '{ "who": { "name": "chef" } }',
  'settings.json': '{ "theme": "dark" }',
});
symlinkSync(path('lib'), path('lib/orcs/loop'), 'junction');

it('finds meshes and descriptions, passes over what belongs to them, and gives each a place of its own', async () => {
  const names = ['Hero-fbx', 'chef', 'hero-glb', 'index.html-stl', 'orcs/Jörð', 'orcs-zip'];
  expect(await namesFor(['lib'])).toEqual(names);
  expect(await namesFor(['lib', 'lib/hero.glb'])).toEqual(names);
  expect((await findInputs([path('lib')], path('lib/out'), {})).skipped).toEqual([
    { path: path('lib/made'), reason: 'package' },
    { path: path('lib/orcs/skin.png'), reason: 'picture' },
  ]);
});

it('builds pictures when asked to, or when there is no mesh', async () => {
  writeTree(path('art'), empty('a.png', 'b.JPG'));
  expect(await namesFor(['art'])).toEqual(['a', 'b']);
  expect(await namesFor(['lib'], { pictures: true })).toContain('orcs/skin');
  writeTree(path('nothing'), empty('notes.md'));
  await expect(namesFor(['nothing'])).rejects.toThrow(/nothing to build/);
});

const LIST = '# the cast\n\nlib/hero.glb\nlib/orcs/Jörð.obj\nprompt: A boy scout!\nlist.txt\n';
it.each([
  ['clean', LIST],
  ['from Notepad', `\ufeff${LIST.replaceAll('\n', '  \r\n')}`],
  ['from PowerShell', Buffer.from(`\ufeff${LIST.replaceAll('/', '\\')}`, 'utf16le')],
  ['with copied paths', LIST.replace('lib/hero.glb', `"${path('lib/hero.glb')}"`)],
])('reads a list that is %s', async (_, text) => {
  writeTree(path(), { 'list.txt': text });
  expect((await findInputs([path('list.txt')], path('out'), {})).inputs).toEqual(
    [path('lib/hero.glb'), path('lib/orcs/Jörð.obj'), 'A boy scout!'].map((input, at) => ({
      input,
      isPrompt: at === 2,
      folders: [],
      bytes: 0,
    })),
  );
});

it('fails a bad line of a list alone', async () => {
  writeTree(path(), { 'gaps.txt': 'gone.glb\nlib/hero.glb\nbinary.txt', 'binary.txt': 'ab\0' });
  const { inputs } = await findInputs([path('gaps.txt')], path('out'), {});
  expect(inputs.map(({ problem }) => problem)).toEqual([
    expect.stringContaining('no such file'),
    undefined,
    expect.stringContaining('not text'),
  ]);
});

it('keeps every name inside the output, and apart', () => {
  const files = ['...glb', '.batch.glb', 'a/x.glb', 'b/x.glb', 'x-glb.obj', 'what?.obj', 'CON.fbx'];
  const prompts = ['../../etc', '?!'];
  const inputs = [...files, ...prompts].map((input) => ({ input, isPrompt: prompts.includes(input), folders: [] }));
  expect(packageNames(inputs, [])).toEqual(
    'character-glb batch x-glb_2 x-glb_3 x-glb what_ _CON etc character-words'.split(' '),
  );
});

it("keeps a folder of packages off the batch's own files", () => {
  expect(packageNames([{ input: 'a.glb', folders: ['Index.html'] }], ['index.html'])).toEqual(['Index.html_/a']);
});

it('shows names and messages in the gallery as text', () => {
  const evil = '"><img src=x onerror=alert(1)>';
  const summary = {
    bodyPlan: evil,
    height: 1,
    triangles: 1,
    clips: 1,
    faults: 1,
    worst: { message: evil },
    warnings: [evil],
  };
  const page = galleryPage(
    [
      { name: evil, error: evil },
      { name: `javascript:${evil}`, summary },
    ],
    [evil],
  );
  expect(page.match(/<img/g)).toHaveLength(1);
  expect(page).not.toMatch(/href="javascript/);
});
