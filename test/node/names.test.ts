// Names from a stranger's file, wherever they become a path, markup or a line on a terminal.
import { writeFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { writeFbx } from '../../src/formats/fbx/write/write.js';
import { foldName } from '../../src/formats/paths.js';
import { nodeCodecs as codecs } from '../../src/node/codecs.js';
import { readLayout } from '../../src/node/dynamics-capture-layout.js';
import { readAssetFile } from '../../src/node/read.js';
import { auditAsset, reportOf } from '../../src/pipeline/audit.js';
import { calibrationText, put } from '../formats/dynacap-fixture.js';
import { HOSTILE_NAMES } from '../fuzz/dice.js';
import { OBJ, PNG, smallAsset } from '../fuzz/mesh-samples.js';
import { workspace } from '../support/cli.js';

const { path, run } = workspace();
const SCRIPT = '"></script><script>alert(1)</script>';

/** Plain letters, short enough for any disk, no device of Windows, and distinct in any letter case. */
function expectSafe(paths: string[]) {
  for (const step of paths.flatMap((each) => each.split('/'))) {
    expect(step).toMatch(/^\w[\w-]{0,79}(\.\w+)?$/);
    expect(step).not.toMatch(/^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i);
  }
  expect(new Set(paths.map(foldName)).size).toBe(paths.length);
}

it("names a package's textures safely after any materials", async () => {
  const asset = await smallAsset();
  const [[paint], [part]] = [asset.mesh.materials, asset.mesh.parts];
  const textures = { metallicRoughness: paint.textures.baseColor };
  const materials = HOSTILE_NAMES.map((name, at) => ({ ...paint, name, textures, roughness: at / 99 }));
  const mesh = { ...asset.mesh, materials, parts: materials.map((_, material) => ({ ...part, material, morphs: [] })) };
  const written = await writeFbx({ mesh, clips: [] }, { codecs, packing: 'orm' });
  expect(written.textures.size).toBe(HOSTILE_NAMES.length);
  expectSafe([...written.textures.keys()]);
});

it('keeps the names of clips and bones, the title and the warnings as text in a review, and out of its paths', async () => {
  const asset = await smallAsset();
  const names = [SCRIPT, `..\\../CON.${'n'.repeat(300)}`];
  asset.clips = names.map((name) => ({ ...asset.clips[0], name, duration: 0.1 }));
  asset.rig.skeleton.names.fill(SCRIPT);
  const { files } = await reportOf(await auditAsset(asset, {}), { title: SCRIPT, warnings: [SCRIPT], codecs });
  const paths = [...files.keys()];
  expect(paths.filter((each) => each.includes('strips/'))).toHaveLength(names.length);
  expectSafe(paths);
  const page = Buffer.from(files.get('review/index.html')).toString();
  expect(page).toContain('&#60;script&#62;alert(1)');
  expect(page.match(/<script[^>]*>/g)).toEqual(['<script src="character.js">', '<script src="viewer.js">']);
  const data = Buffer.from(files.get('review/character.js')).toString();
  expect(JSON.parse(data.replace(/^window\.\w+ = |;\n$/g, '')).clips.map(({ name }) => name)).toEqual(names);
});

it('finds nothing outside a zip, even where the folder is allowed', async () => {
  put(path('a.png'), PNG);
  const members = {
    '../../a.obj': Buffer.from(OBJ['a.obj']),
    '/a.mtl': Buffer.from(`newmtl skin\nmap_Kd ${path('a.png')}`),
  };
  put(path('a.zip'), zipSync(members));
  const { asset, warnings } = await readAssetFile(path('a.zip'), { allow: [path()] });
  expect(asset.mesh.images).toEqual([]);
  expect(warnings).toContainEqual(expect.stringContaining('a.png" is missing'));
});

it("holds a DynaCap character's files to the capture's folder", async () => {
  const camera = {
    width: 8,
    height: 8,
    focal: [8, 8],
    centre: [4, 4],
    position: [0, 1, 3],
    turn: [0, 0, 0, 1],
    distortion: [],
  };
  put(path('shoot', 'cameras.calibration'), calibrationText([camera, camera]));
  put(path('vault', 'secret'), 'secret');
  const parts = ['skeleton', 'mesh', 'skin', 'pose'].map((part) => `${part}\n../vault/secret\n`);
  put(path('shoot', 'actor.character'), `skeletool character file v1.0\n${parts.join('')}`);
  await expect(readLayout(path('shoot'))).rejects.toThrow(`--allow ${path('vault')}`);
  await expect(readLayout(path('shoot'), undefined, { allow: [path('vault')] })).rejects.toThrow(
    'secret: its first line',
  );
});

it('lets no control character of a name reach the terminal', () => {
  writeFileSync(
    path('a.gltf'),
    JSON.stringify({ asset: { version: '2.0' }, buffers: [{ uri: '\x1b[2Ja', byteLength: 1 }] }),
  );
  expect(run('inspect', 'a.gltf')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('"\ufffd[2Ja" is missing'),
  });
});
