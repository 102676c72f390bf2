import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { writeGlb } from '../../src/formats/gltf/write.js';
import { boundsOf } from '../../src/math/bounds.js';
import { readAssetFile } from '../../src/node/read.js';
import { boxCharacter } from '../support/box-character.js';
import { workspace } from '../support/cli.js';
import { manifestIn, packageFolder } from '../support/packages.js';

const { path, run } = workspace();
const assetAt = async (...names: string[]) => (await readAssetFile(path(...names))).asset;
let girl: string;

beforeAll(async () => {
  girl = join(await packageFolder('humanoid'), 'character.glb');
  writeFileSync(path('box.glb'), await writeGlb({ mesh: boxCharacter().mesh, clips: [] }));
});

it('makes a package whose files and manifest agree on the names for an engine', async () => {
  // Her lowest level of detail has the same rig, face and springs, and is quicker to audit.
  const lowest = join(girl, '../lods/lod3.glb');
  const made = run('make', lowest, '-o', 'godot', '--target', 'godot', '--rest', 'T', '--threads', '1');
  expect(made.status, made.stderr).toBe(0);
  const manifest = manifestIn(path('godot'));
  expect(manifest).toMatchObject({ target: 'godot', rest: 'T', feet: ['LeftFoot', 'RightFoot'] });
  expect(manifest.clips[1]).toMatchObject({ name: 'walk', take: 'walk-loop' });
  expect(JSON.parse(readFileSync(path('godot', 'provenance.json'), 'utf8')).options).toEqual({
    target: 'godot',
    rest: 'T',
  });
  const { bones, face, springs, colliders, correctives = [], clips } = manifest;
  const named = [
    ...Object.values(bones),
    ...[face.jaw, face.leftEye, face.rightEye],
    ...springs.flatMap((spring) => spring.bones),
    ...colliders.map(({ bone }) => bone),
    ...correctives.flatMap(({ bone, parent }) => [bone, parent]),
  ];
  for (const file of ['character.glb', 'character.web.glb', 'character.fbx', manifest.lods[0].file]) {
    const { rig, mesh, clips: found } = await assetAt('godot', file);
    expect(rig.skeleton.names, file).toEqual(expect.arrayContaining(named));
    expect(boundsOf(mesh.positions).max[0], file).toBeGreaterThan(0.45 * manifest.height);
    if (found.length) expect(found.map(({ name }) => name)).toEqual(clips.map(({ name, take }) => take ?? name));
  }
});

it('exports an FBX for an engine, with the maps that it must be given beside it', async () => {
  const done = run('export', girl, '-o', 'girl.fbx', '--target', 'unreal', '--clip', 'walk', '--lods', '--json');
  expect(done.status, done.stderr).toBe(0);
  const { clips, textures } = JSON.parse(done.stdout);
  expect(clips).toEqual(['walk']);
  expect(textures.length).toBeGreaterThan(0);
  expect(textures.filter((file) => !existsSync(path(file)))).toEqual([]);
  expect(readFileSync(path('girl.fbx'), 'latin1')).toContain('_LOD3');
  expect((await assetAt('girl.fbx')).rig.skeleton.names.slice(0, 2)).toEqual(['root', 'pelvis']);
  expect(run('export', girl, '-o', 'girl.fbx')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--force'),
  });
});

it('exports a VRM that is named after its file', async () => {
  expect(run('export', girl, '--to', 'vrm', '-o', 'Mina.vrm').status).toBe(0);
  expect(readFileSync(path('Mina.vrm'), 'latin1')).toContain('"name":"Mina"');
  expect((await assetAt('Mina.vrm')).rig.boneRoles).toHaveProperty('leftHand');
});

it.each([
  [['-o', 'x.vrm'], /box\.glb.*rig/],
  [['-o', 'x.fbx', '--rest', 'T'], /box\.glb.*rig/],
  [['-o', 'x.vrm', '--target', 'unity'], /--target is for fbx, glb/],
  [['-o', 'x.glb', '--lods'], /--lods is for fbx/],
  [['-o', 'x.fbx', '--target', 'maya'], /unity, unreal, godot, three/],
  [['-o', 'x.fbx', '--to', 'vrm'], /\.vrm/],
  [['-o', 'x.fbx', '--clip', 'walk'], /no clip is named "walk"/],
])('refuses %j', (args, message) => {
  expect(run('export', 'box.glb', ...args)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(existsSync(path(args[1]))).toBe(false);
});
