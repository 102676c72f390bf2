import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, it } from 'vitest';
import { workspace } from '../support/cli.js';

const { home, path, run } = workspace();

beforeAll(() => {
  run('sample', '-o', 'body.glb');
  writeFileSync(path('empty.glb'), '');
  writeFileSync(path('cut.glb'), readFileSync(path('body.glb')).subarray(0, 9000));
  writeFileSync(path('letter.glb'), 'Dear reader,\nthis is no mesh.\n');
  writeFileSync(path('markers.json'), '{ "joints": { "LeftPaw": [0, 0, 0] } }');
  mkdirSync(path('taken'));
  writeFileSync(path('taken', 'notes.txt'), 'mine');
  mkdirSync(path('hero'));
  writeFileSync(path('hero', 'character.glb'), '');
});

it.each([
  ['make gone.glb -o out', /gone\.glb.*(no such|not exist|not found)/],
  ['make empty.glb -o out', /empty\.glb.*empty/],
  ['make cut.glb -o out', /cut\.glb.*cut short/],
  ['make letter.glb -o out', /letter\.glb.*not/],
  ['rig cut.glb -o out.glb', /cut\.glb.*cut short/],
  ['render empty.glb -o out.png', /empty\.glb.*empty/],
  ['inspect letter.glb', /letter\.glb/],
  ['make body.glb -o taken', /taken.*--force/],
  ['rig body.glb -o body.glb', /body\.glb.*--force/],
  ['rig body.glb -o out.obj', /must be a \.glb/],
  ['rig body.glb -o out.fbx', /must be a \.glb.*"rigwright export"/],
  ['make body.glb', /--output/],
  ['make body.glb -o out --up w', /--up.*not an axis/],
  ['make body.glb -o out --up y --forward=-y', /up.*forward|forward.*up/],
  ['make body.glb -o out --height 0', /height must be/],
  ['make body.glb -o out --threads 0', /--threads/],
  ['rig body.glb -o out.glb --markers markers.json', /markers\.json.*LeftPaw/],
  ['rig body.glb -o out.glb --triangles 12', /--triangles must be .* 1000 or more/],
  ['rig body.glb -o out.glb --repair sometimes', /--repair.*auto, always, never/],
  ['skin body.glb -o out.glb', /no skeleton/],
  ['render body.glb -o out.png --clip walk', /no clip is named "walk"/],
  ['render hero -o out.png', /hero: it is a folder; name the character inside it, hero.character\.glb/],
  ['make wizard -o out', /no such file; if these are words, write --prompt "wizard"/],
  ['make --prompt an old wizard -o out', /too many arguments.*\n.*in quotes/],
  ['dance', /unknown command/],
])('"%s" exits 2, names the cause and leaves nothing', (command, cause) => {
  const before = readdirSync(home, { recursive: true });
  const { status, stdout, stderr } = run(...command.split(' '));
  expect(stderr).toMatch(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(readdirSync(home, { recursive: true })).toEqual(before);
});

it('gives the cause as JSON too', () => {
  expect(JSON.parse(run('make', 'empty.glb', '-o', 'out', '--json').stdout).error).toMatch(/empty/);
});
