import { readFileSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, it } from 'vitest';
import * as z from 'zod';
import { asCharacter, auditAsset, generateClips, readAsset, rigAsset, writeGlb } from '../../src/index.js';
import { readAssetFile } from '../../src/node/read.js';
import { reduceAsset } from '../../src/repair/reduce.js';
import { workspace } from '../support/cli.js';
import { validateGlb } from '../support/validate.js';

const { path, run } = workspace();
const readJson = (file: string) => JSON.parse(readFileSync(file, 'utf8'));
const schema = z.fromJSONSchema(readJson('schema/manifest.schema.json'));

beforeAll(() => {
  for (const kind of ['dragon', 'rock']) run('sample', '--creature', kind, '-o', `${kind}.glb`);
});

it('packages a creature with its true speeds, and audits every clip', async () => {
  // The audit and the review take their time by the triangle.
  const [light] = await reduceAsset((await readAssetFile(path('dragon.glb'))).asset, [6000]);
  writeFileSync(path('light-dragon.glb'), await writeGlb(light));
  const made = run('make', 'light-dragon.glb', '-o', 'dragon', '--threads', '1');
  expect(made.status, made.stderr).toBe(0);
  const [manifest, audit] = ['manifest.json', 'audit.json'].map((file) => readJson(path('dragon', file)));
  expect(schema.safeParse(manifest).error).toBeUndefined();
  expect(manifest).toMatchObject({
    bodyPlan: 'bird',
    legs: 4,
    wings: 2,
    bones: { jaw: 'Jaw', leftHindFoot: 'LeftHindLegFoot' },
  });
  const clipNamed = (name) => manifest.clips.find((clip) => clip.name === name);
  expect(clipNamed('flap').speed).toBe(manifest.flight.cruiseSpeed);
  expect(clipNamed('walk')).toMatchObject({ speed: manifest.gaits[0].speed, contacts: { length: 4 } });
  expect(clipNamed('roar').layer).toBe(true);
  expect(audit.clips.map(({ name }) => name)).toEqual(manifest.clips.map(({ name }) => name));
  expect(audit.feet).toEqual(['left front foot', 'right front foot', 'left hind foot', 'right hind foot']);
  expect(audit.faults.filter(({ check }) => ['slip', 'slide', 'seam', 'floor', 'hover'].includes(check))).toEqual([]);

  expect((await validateGlb(readFileSync(path('dragon', 'character.glb')))).errors).toEqual([]);
  const { asset } = await readAssetFile(path('dragon', 'character.glb'));
  expect(asset.rig.skeleton.names).toEqual(expect.arrayContaining([...manifest.feet, ...manifest.maw.bones]));
  expect(asset.clips.filter(({ layer }) => layer)).toHaveLength(5);
});

it('knows its own creature again, and takes it for no person', async () => {
  run('sample', '--creature', 'raptor', '-o', 'raptor.glb');
  run('rig', 'raptor.glb', '-o', 'raptor-rig.glb');
  const { asset } = await readAssetFile(path('raptor-rig.glb'));
  const kept = await rigAsset(asset);
  expect(kept).toMatchObject({ keptRig: true, character: { body: { plan: 'biped' } } });
  const { clips } = generateClips(kept.character, { names: ['walk'] });
  const { audit } = await auditAsset({ ...asset, clips });
  expect(audit.regions).toEqual(expect.arrayContaining(['tail', 'left foot']));
  expect(audit.clips[0].motion.slip.value).toBeLessThan(0.02);
  expect(() => asCharacter(asset)).toThrow(/not a rigged humanoid.*biped/);

  const bytes = Buffer.from(
    readFileSync(path('raptor-rig.glb')).toString('latin1').replace('"name":"Tail2"', '"name":"Tale2"'),
    'latin1',
  );
  const changed = await readAsset(bytes, { name: 'changed.glb' });
  expect(changed.warnings).toEqual([expect.stringContaining('skeleton has been changed')]);
  expect(await rigAsset(changed.asset)).toMatchObject({ keptRig: false, character: { body: { plan: 'biped' } } });
});

it('packages a prop with no clips, and says why', () => {
  const made = run('make', 'rock.glb', '-o', 'rock');
  expect(made.stderr).toMatch(/prop.*lump/);
  const manifest = readJson(path('rock', 'manifest.json'));
  expect(schema.safeParse(manifest).error).toBeUndefined();
  expect(manifest).toMatchObject({
    bodyPlan: 'prop',
    legs: 0,
    clips: [],
    prop: { reason: expect.stringContaining('lump') },
  });
});

it("keeps a prop's own rig and clips", async () => {
  run('rig', 'rock.glb', '-o', 'rigged.glb');
  const { asset } = await readAssetFile(path('rigged.glb'));
  const track = {
    bone: 1,
    path: 'translation',
    times: Float32Array.of(0, 1),
    values: Float32Array.of(0, 0, 0, 0, 1, 0),
    interpolation: 'linear',
  };
  writeFileSync(
    path('rising.glb'),
    await writeGlb({ ...asset, clips: [{ name: 'rise', duration: 1, loop: false, tracks: [track], morphTracks: [] }] }),
  );
  const { manifest } = JSON.parse(run('make', 'rising.glb', '-o', 'rising', '--json').stdout);
  expect(manifest).toMatchObject({ bodyPlan: 'prop', rig: 'file', clips: [{ name: 'rise', source: 'file' }] });
});

it('inspects a creature', () => {
  const { stdout } = run('inspect', 'dragon.glb');
  expect(stdout).toMatch(/body +bird.*symmetry +left and right.*right hind leg.*left wing.*mouth/s);
});

it.each([
  [['make', 'rock.glb', '-o', 'no', '--body', 'dog'], /Allowed choices are humanoid/],
  [['make', 'rock.glb', '-o', 'no', '--style', 'heavy'], /leave out --style/],
  [['inspect', 'rock.glb', '--save-markers', 'no.json'], /only a humanoid has markers/],
  [['rig', 'rock.glb', '-o', 'no.glb', '--body', 'bird'], /rock\.glb.*cannot be rigged as a bird/],
])('refuses %j', (args, message) => {
  const { status, stderr } = run(...args);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});
