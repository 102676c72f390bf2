import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, it } from 'vitest';
import { writeGlb } from '../../src/formats/gltf/write.js';
import { CLIP_NAMES, generateClips } from '../../src/motion/clips.js';
import { readAssetFile, readMotions } from '../../src/node/read.js';
import { boxCharacter, CHIBI } from '../support/box-character.js';
import { ACTOR, backflip, bvhText, captured } from '../support/captures.js';
import { workspace } from '../support/cli.js';
import { validateGlb } from '../support/validate.js';

const { path, run } = workspace();
const clipsIn = async (file: string) => (await readAssetFile(path(file))).asset.clips.map(({ name }) => name);
const animate = (...flags: string[]) => run('animate', 'hero.glb', ...flags);

beforeAll(async () => {
  const hero = boxCharacter(CHIBI);
  writeFileSync(path('hero.glb'), await writeGlb({ ...hero, clips: generateClips(hero, { names: ['fall'] }).clips }));
  mkdirSync(path('moves'));
  writeFileSync(path('moves', 'Walk.bvh'), bvhText(ACTOR.rig.skeleton, captured(ACTOR, 'walk', 2.5), { lead: 1 }));
  writeFileSync(path('moves', 'flip.BVH'), bvhText(ACTOR.rig.skeleton, backflip()));
  writeFileSync(
    path('moves', 'pack.glb'),
    await writeGlb({ ...ACTOR, clips: generateClips(ACTOR, { names: ['jog', 'land'] }).clips }),
  );
  for (const name of ['readme.txt', '._Walk.bvh']) writeFileSync(path('moves', name), 'no motion');
  writeFileSync(path('cut.bvh'), readFileSync(path('moves', 'flip.BVH')).subarray(0, -40));
});

it('adds a clip beside those that were there, reports the mapping, and exports it again', async () => {
  const done = animate('--motion', 'moves/Walk.bvh', '--name', 'stroll', '--save-map', 'map.json', '-o', 'one.glb');
  expect(done.status, done.stderr).toBe(0);
  expect(done.stdout).toMatch(/stroll: .* m\/s, travel on root.*leftHand +left hand +left hand/s);
  expect(done.stdout).toContain('To see it: rigwright render one.glb --clip stroll -o one.preview.mp4');
  expect(done.stderr).toContain('--trim');
  expect(await clipsIn('one.glb')).toEqual(['fall', 'stroll']);
  expect((await validateGlb(readFileSync(path('one.glb')))).errors).toEqual([]);

  expect(run('export', 'one.glb', '--clip', 'stroll', '--to', 'vrma', '-o', 'stroll.vrma').status).toBe(0);
  writeFileSync(
    path('target.json'),
    JSON.stringify({ target: JSON.parse(readFileSync(path('map.json'), 'utf8')).target }),
  );
  const again = animate(
    '--motion',
    'stroll.vrma',
    '--map',
    'target.json',
    '--loop',
    '--in-place',
    '--json',
    '-o',
    'two.glb',
  );
  expect(JSON.parse(again.stdout).clips).toMatchObject([{ name: 'stroll', loop: true, rootMotion: false }]);
});

it('takes every clip of a library or one, and keeps a clip whose name is taken', async () => {
  animate('--motion', 'moves/pack.glb', '-o', 'all.glb');
  expect(await clipsIn('all.glb')).toEqual(['fall', 'jog', 'land']);
  expect(animate('--motion', 'moves/pack.glb', '--clip', 'land', '--name', 'fall', '-o', 'some.glb').stderr).toContain(
    'is now "fall_original"',
  );
  expect(await clipsIn('some.glb')).toEqual(['fall_original', 'fall']);
});

it.each([
  [['--motion', 'cut.bvh'], /cut.bvh: line \d+: it is cut short/],
  [['--motion', 'none.bvh'], /none.bvh: there is no such file/],
  [['--motion', 'moves/pack.glb', '--name', 'one'], /pack.glb: it has 2 clips.*--clip from jog, land/],
  [['--motion', 'moves/pack.glb', '--clip', 'fly'], /no clip is named "fly"; the clips are jog, land/],
  [['--motion', 'moves/pack.glb', '--tolerance', '-1'], /tolerance must be 0/],
  [['--motion', 'moves/pack.glb', '--in-place', '--root-motion'], /cannot be used with/],
])('refuses %s and writes nothing', (flags, cause) => {
  const { status, stderr } = animate(...flags, '-o', 'bad.glb');
  expect([status, stderr, existsSync(path('bad.glb'))]).toEqual([2, expect.stringMatching(cause), false]);
});

it('refuses to export under the wrong extension', () => {
  const { status, stderr } = run('export', 'hero.glb', '--to', 'bvh', '-o', 'fall.vrma');
  expect([status, stderr]).toEqual([2, expect.stringContaining('must be a .bvh file')]);
});

it('takes one file of motion in place of a folder', async () => {
  const [all, one] = [await readMotions(path('moves')), await readMotions(path('moves', 'flip.BVH'))];
  expect(one).toEqual([all[1]]);
});

it('makes a package with a folder of motions, of which one replaces the walk', () => {
  const made = run('make', 'hero.glb', '--motions', 'moves', '-o', 'out', '--json', '--threads', '1');
  expect(made.status, made.stderr).toBe(0);
  const { manifest, audit } = JSON.parse(made.stdout);
  const fitted = manifest.clips.filter(({ source }) => source === 'retargeted');
  expect(manifest.clips.map(({ name }) => name)).toEqual([
    ...CLIP_NAMES,
    'flip',
    'pack_jog',
    'pack_land',
    'fall_original',
  ]);
  expect(fitted.map(({ name, loop, rootMotion }) => [name, loop, rootMotion])).toEqual([
    ['walk', true, undefined],
    ['flip', false, undefined],
    ['pack_jog', true, undefined],
    ['pack_land', false, undefined],
  ]);
  expect(fitted[0].speed).toBeCloseTo(0.4, 1);
  expect(audit.clips.find(({ name }) => name === 'walk').motion.slip.value).toBeLessThan(0.02);
  expect(run('make', 'hero.glb', '--motions', 'nowhere', '-o', 'other').stderr).toContain('no such folder');
});
