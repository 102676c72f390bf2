import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, it } from 'vitest';
import { readAssetFile, readCastFile, readMotionFile } from '../../src/node/read.js';
import { workspace } from '../support/cli.js';
import { TRIANGLE } from '../support/gltf-fixture.js';
import { png, read } from '../support/read-fixture.js';

const { path, run } = workspace();
const POSITIONS = new Uint8Array(Float32Array.from(TRIANGLE).buffer);
const OBJ = 'mtllib m.mtl\nusemtl skin\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n';

function save(name: string, content: string | Uint8Array) {
  mkdirSync(dirname(path(name)), { recursive: true });
  writeFileSync(path(name), content);
  return path(name);
}

function gltf(uri: string) {
  return JSON.stringify({
    asset: { version: '2.0' },
    buffers: [{ uri, byteLength: 36 }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3' }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    nodes: [{ mesh: 0 }],
  });
}

const data = save('vault/data.bin', POSITIONS);
const home = dirname(save('pack/Models/own.bin', POSITIONS));
save('pack/Models2/near.bin', POSITIONS);
symlinkSync(data, path('pack/Models/link.bin'));
symlinkSync(path('vault'), path('pack/Models/door'));
symlinkSync('own.bin', path('pack/Models/inner.bin'));

it.each([
  ['../../vault/data.bin', 'vault'],
  ['..\\..\\vault\\data.bin', 'vault'],
  ['%2e%2e/%2e%2e/vault/data.bin', 'vault'],
  ['a/../../../vault/data.bin', 'vault'],
  [data, 'vault'],
  ['link.bin', 'vault'],
  ['door/data.bin', 'vault'],
  ['../Models2/near.bin', 'pack/Models2'],
])('reads a buffer at %s only with the --allow that its refusal names', async (uri, folder) => {
  const model = save('pack/Models/m.gltf', gltf(uri));
  await expect(readAssetFile(model)).rejects.toThrow(`folder; put it beside this file, or add --allow ${path(folder)}`);
  expect([...(await readAssetFile(model, { allow: [path(folder)] })).asset.mesh.positions]).toEqual(TRIANGLE);
});

it.each(['inner.bin', '../Models/own.bin', path('pack/Models/own.bin')])(
  'follows %s, which stays inside',
  async (uri) => {
    expect([...(await readAssetFile(save('pack/Models/m.gltf', gltf(uri)))).asset.mesh.positions]).toEqual(TRIANGLE);
  },
);

it('reads no pipe, whether a file or the user names it', async () => {
  execFileSync('mkfifo', [path('pack/Models/pipe.bin')]);
  await expect(readAssetFile(save('pack/Models/m.gltf', gltf('pipe.bin')))).rejects.toThrow('a pipe or a device');
  await expect(readAssetFile(path('pack/Models/pipe.bin'))).rejects.toThrow('a pipe or a device');
});

it.each(['https://example.invalid/a.bin', 'smb://example.invalid/a.bin', '\\\\example.invalid\\share\\a.bin'])(
  'says that %s is on the network, even where all is allowed',
  async (uri) => {
    const options = { allow: ['/'] };
    await expect(readAssetFile(save('pack/Models/m.gltf', gltf(uri)), options)).rejects.toThrow('on the network');
    await expect(readCastFile(`${home}/a.scene.json`, uri, options)).rejects.toThrow('on the network');
  },
);

it("gives no URL to a caller's own resolver", async () => {
  const url = 'https://example.invalid/m.mtl';
  const { warnings } = await read(OBJ.replace('m.mtl', url), { [url]: 'newmtl skin' });
  expect(warnings).toEqual([expect.stringContaining('on the network')]);
});

it.each(['../Textures/skin.png', 'C:\\Art\\skin.png', '/Users/artist/skin.png', 'skin.tga'])(
  "names a download's own folder of textures for %s",
  async (map) => {
    save('pack/Textures/skin.png', await png([1, 2, 3, 255]));
    save('pack/Models/m.mtl', `newmtl skin\nmap_Kd ${map}`);
    const refused = await readAssetFile(save('pack/Models/m.obj', OBJ));
    expect(refused.asset.mesh.images).toEqual([]);
    expect(refused.warnings).toEqual([expect.stringContaining(`--allow ${path('pack/Textures')})`)]);
    const allowed = await readAssetFile(path('pack/Models/m.obj'), { allow: [path('pack/Textures')] });
    expect(allowed.asset.mesh.images).toHaveLength(1);
  },
);

it('holds a material file and the skeleton of an AMC to the same rule', async () => {
  save('vault/far.mtl', 'newmtl skin\nKd 1 0 0');
  const { warnings } = await readAssetFile(save('pack/Models/far.obj', OBJ.replace('m.mtl', '../../vault/far.mtl')));
  expect(warnings).toEqual([expect.stringContaining(`--allow ${path('vault')}`)]);
  symlinkSync(data, path('pack/Models/walk.asf'));
  const motion = save('pack/Models/walk.amc', ':FULLY-SPECIFIED\n1\nroot 0 0 0 0 0 0\n');
  await expect(readMotionFile(motion)).rejects.toThrow(`--allow ${path('vault')}`);
});

it('quotes a folder for the shell, and refuses an --allow that is no folder', async () => {
  const model = save('pack/Models/m.gltf', gltf("../../$(it's)/a.bin"));
  await expect(readAssetFile(model)).rejects.toThrow(`--allow '${path("$(it'\\''s)")}'`);
  await expect(readAssetFile(model, { allow: [data] })).rejects.toThrow('there is no such folder');
});

it('takes --allow several times on the command line, as the refusal spells it', () => {
  save('pack/Models/m.gltf', gltf('link.bin'));
  const args = ['render', 'pack/Models/m.gltf', '--size', '64', '--threads', '1', '-o', 'm.png'];
  expect(run(...args)).toMatchObject({ status: 2, stderr: expect.stringMatching(/--allow vault\n$/) });
  expect(run(...args, '--allow', 'vault', '--allow', 'pack').status).toBe(0);
});
