import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, it } from 'vitest';
import { parseDescription } from '../../src/generate/description/file.js';
import { describe } from '../../src/generate/words/describe.js';
import { workspace } from '../support/cli.js';
import { validateGlb } from '../support/validate.js';

const { home, path, run } = workspace();
const PROMPT = 'a small snake on a skateboard';

beforeAll(() => {
  run('sample', '-o', 'body.glb');
  writeFileSync(path('hero.png'), Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'));
  run('describe', 'a', 'chef', '-o', 'chef.json');
  writeFileSync(path('typo.json'), readFileSync(path('chef.json'), 'utf8').replace('"adult"', '"grown"'));
});

it('makes a character from words, and keeps its description', async () => {
  const made = run('make', '--prompt', PROMPT, '--seed', '2', '-o', 'words', '--json', '--progress', '--threads', '1');
  expect(made.stderr).toMatch(
    /describe.*sculpt.*motion.*write.*warning: these words could not be used: "skateboard"\n$/s,
  );
  const { description, unused, manifest, provenance } = JSON.parse(made.stdout);
  expect({ description, unused }).toEqual(describe(PROMPT, { seed: 2 }));
  expect(manifest).toMatchObject({ bodyPlan: 'serpent', height: expect.closeTo(description.height, 2) });
  expect(provenance).toMatchObject({ generator: 'sculptor', prompt: PROMPT, seeds: { description: 2 }, servers: [] });
  expect((await validateGlb(readFileSync(path('words', 'character.glb')))).errors).toEqual([]);
  expect(parseDescription(readFileSync(path('words', 'description.json')))).toEqual(description);
});

it('prints a description, or writes it', () => {
  const { description } = describe('a chef');
  expect(JSON.parse(run('describe', 'a chef').stdout)).toEqual(description);
  expect(JSON.parse(readFileSync(path('chef.json'), 'utf8'))).toEqual(description);
});

it.each([
  ['make -o out', /give a mesh, a picture or a description file, or words/],
  ['make --prompt a chef -o out', /not both; if "chef" belongs to the prompt/],
  ['make --prompt toaster -o out', /no word of "toaster"/],
  ['make --prompt chef --up z -o out', /--up is for a mesh/],
  ['make --prompt chef --llm-model gemma -o out', /--llm-model .* needs --llm/],
  ['make --prompt chef --tries 2 -o out', /--tries needs --comfyui/],
  ['make body.glb --seed 1 -o out', /--seed varies/],
  ['make typo.json -o out', /typo\.json: age is "grown"; choose from child/],
  ['make chef.json --height 99 -o out', /height is 99; give at most 30/],
  ['make hero.png -o out', /hero\.png: .*damaged/],
  ['describe chef -o chef.json', /--force/],
])('"%s" exits 2, names the cause and leaves nothing', (command, cause) => {
  const before = readdirSync(home);
  const { status, stdout, stderr } = run(...command.split(' '));
  expect(stderr).toMatch(cause);
  expect({ status, stdout, files: readdirSync(home) }).toEqual({ status: 2, stdout: '', files: before });
});
