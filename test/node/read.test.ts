import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { writeGlb } from '../../src/formats/gltf/write.js';
import { readAssetFile } from '../../src/node/read.js';
import { TRIANGLE } from '../support/gltf-fixture.js';
import { png } from '../support/read-fixture.js';

const folder = mkdtempSync(join(tmpdir(), 'rigwright-read-'));
afterAll(() => rmSync(folder, { recursive: true }));

function save(name: string, content: string | Uint8Array) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

function dataOf(positions = TRIANGLE, indices = [0, 1, 2]) {
  return Buffer.concat([Buffer.from(Float32Array.from(positions).buffer), Buffer.from(indices)]);
}

const embed = (data: Buffer) => `data:application/octet-stream;base64,${data.toString('base64')}`;

function gltf(uri = embed(dataOf()), changes = {}) {
  const json = {
    asset: { version: '2.0' },
    buffers: [{ uri, byteLength: 39 }],
    bufferViews: [
      { buffer: 0, byteLength: 36 },
      { buffer: 0, byteOffset: 36, byteLength: 3 },
    ],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 3, type: 'VEC3' },
      { bufferView: 1, componentType: 5121, count: 3, type: 'SCALAR' },
    ],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
    nodes: [{ name: 'tête', mesh: 0 }],
  };
  return JSON.stringify({ ...json, ...changes }, null, 1);
}

const textured = (uri: string) => ({
  images: [{ uri }],
  textures: [{ extensions: { EXT_texture_webp: { source: 0 } } }],
  materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
});

describe('files as people save them', () => {
  it.each([
    ['plain', Buffer.from(gltf())],
    ['with a byte order mark and CRLF', Buffer.from(`\ufeff${gltf().replaceAll('\n', '\r\n')}`)],
    ['as UTF-16', Buffer.from(`\ufeff${gltf()}`, 'utf16le')],
    ['as Windows-1252', Buffer.from(gltf(), 'latin1')],
  ])('reads a .gltf saved %s, whatever its extension', async (_, bytes) => {
    const { mesh } = (await readAssetFile(save('model.GLB', bytes))).asset;
    expect([mesh.parts[0].name, ...mesh.positions]).toEqual(['tête', ...TRIANGLE]);
  });

  it('finds neighbours by encoded, Windows and wrongly cased paths', async () => {
    mkdirSync(join(folder, 'Maps'));
    save('Maps/Skin.webp', 'RIFF....WEBPVP8 ');
    save('my données.bin', dataOf());
    const text = gltf('my%20donn%C3%A9es.bin', textured('C:\\Art\\maps\\SKIN.WEBP'));
    const { asset, warnings } = await readAssetFile(save('outer.gltf', text));
    expect(warnings).toEqual([]);
    expect(asset.mesh.images[0].mimeType).toBe('image/webp');
    expect(asset.mesh.materials[0].textures.baseColor?.image).toBe(0);
  });

  it('finds the material file and textures of an OBJ, wherever they were moved', async () => {
    for (const name of ['source', 'Textures', 'elsewhere']) mkdirSync(join(folder, name));
    const image = await png([1, 2, 3, 255]);
    save('Textures/Peau claire é.PNG'.normalize('NFD'), image);
    const maps = `map_Kd D:\\Art\\peau claire É.png\nmap_Ke ${save('elsewhere/glow.png', image)}\nnorm ..\\elsewhere`;
    save('source/Mon Modèle.MTL', `newmtl skin\n${maps}`);
    const text = 'mtllib .\\mon modèle.mtl\nusemtl skin\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3';
    const { asset, warnings } = await readAssetFile(save('source/MODEL.OBJ', text), { allow: [folder] });
    expect(Object.keys(asset.mesh.materials[0].textures)).toEqual(['baseColor', 'emissive']);
    expect(warnings).toEqual([expect.stringContaining('elsewhere" is missing')]);
  });

  it('goes on without a missing texture, and says so', async () => {
    const { asset, warnings } = await readAssetFile(save('bare.gltf', gltf(undefined, textured('gone.png'))));
    expect(asset.mesh.materials[0].textures).toEqual({});
    expect(warnings).toEqual([expect.stringContaining('"gone.png" is missing')]);
  });
});

describe('bad files', () => {
  const expectRefusal = async (path: string, cause: string) => {
    const error = await readAssetFile(path).catch((thrown) => thrown);
    expect(error.name).toBe('InputError');
    expect(error.message.startsWith(`${path}: `)).toBe(true);
    expect(error.message).toContain(cause);
    expect(error.message).toMatch(/^.+; .+$/);
  };

  it.each([
    ['is empty', ''],
    ['not a mesh', 'Dear diary'],
    ['not a glTF mesh', '{"name": "package"}'],
    ['RAR archive', 'Rar!\x1a'],
    ['Blender project', 'BLENDER-v304'],
    ['a material file', 'newmtl skin'],
    ['Git LFS', 'version https://git-lfs'],
    ['cut short', gltf().slice(0, 200)],
    ['cut short', gltf(embed(dataOf().subarray(0, 20)))],
    ['version 1.0', gltf(undefined, { asset: { version: '1.0' } })],
    ['"gone.bin" is missing', gltf('gone.bin')],
    ['no triangles', gltf(undefined, { nodes: [] })],
    ['uses vertex 7', gltf(embed(dataOf(TRIANGLE, [0, 1, 7])))],
    ['not a number', gltf(embed(dataOf([Number.NaN, ...TRIANGLE.slice(1)])))],
    ['past the end', gltf().replace('"count": 3', '"count": 4')],
    ['EXT_secret', gltf(undefined, { extensionsRequired: ['EXT_secret'] })],
    ['damaged', gltf(undefined, { nodes: [{ mesh: 0, children: [5] }] })],
    ['damaged', gltf(undefined, { buffers: {} })],
    ['own ancestor', gltf(undefined, { nodes: [{ mesh: 0, children: [1] }, { children: [0] }] })],
  ])('names the file, the cause (%s) and the mend', (cause, text) => expectRefusal(save('bad.gltf', text), cause));

  it('refuses a missing file and a folder', async () => {
    await expectRefusal(join(folder, 'nothing.glb'), 'no such file');
    await expectRefusal(folder, 'a folder');
  });

  it('refuses a GLB that is cut anywhere', async () => {
    const glb = await writeGlb((await readAssetFile(save('whole.gltf', gltf()))).asset);
    for (const length of [6, 15, 100, glb.length - 1])
      await expectRefusal(save('cut.glb', glb.slice(0, length)), 'cut short');
  });
});
