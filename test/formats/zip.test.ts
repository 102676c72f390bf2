import { zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { TRIANGLE } from '../support/gltf-fixture.js';
import { bytesOf, expectRefusal, meshOf, pixelsOf, png, read } from '../support/read-fixture.js';

const OBJ = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n';
const PAINTED = `mtllib Model.mtl\nusemtl a\n${OBJ}`;
const [RED, BLUE] = [await png([255, 0, 0, 255]), await png([0, 0, 255, 255])];

function zip(files: Record<string, string | Uint8Array>, level: 0 | 6 = 6) {
  const entries = Object.entries(files).map(([path, content]) => [path, bytesOf(content)]);
  return Buffer.from(zipSync(Object.fromEntries(entries), { level }));
}

/** Changes a field in the directory's record of a zip's only file. */
function patched(offset: number, value: number) {
  const bytes = zip({ 'a.obj': OBJ });
  bytes.writeUInt32LE(value, bytes.indexOf('PK\x01\x02') + offset);
  return bytes;
}

it('finds a mesh in nested folders, among junk, with its nearest texture', async () => {
  const mesh = await meshOf(
    zip({
      '__MACOSX/pack/hero/._MODEL.OBJ': 'junk'.repeat(99),
      'pack/': '',
      'pack/villain/maps/skin.png': BLUE,
      'pack/hero/skin.png': BLUE,
      'pack\\hero\\MODEL.OBJ': PAINTED,
      'pack/hero/model.mtl': 'newmtl a\nmap_Kd C:\\Art\\Maps\\Skin.png',
      'pack/hero/maps/skin.png': RED,
    }),
  );
  expect([[...mesh.positions], await pixelsOf(mesh)]).toEqual([TRIANGLE, [255, 0, 0, 255]]);
});

it('reads a zip inside a zip, with textures outside it', async () => {
  const inner = zip({ 'a.obj': PAINTED, 'model.mtl': 'newmtl a\nmap_Kd skin.png' }, 0);
  expect(await pixelsOf(await meshOf(zip({ 'source/a.zip': inner, 'textures/skin.png': RED })))).toEqual([
    255, 0, 0, 255,
  ]);
});

it('reads accented names as Windows writes them', async () => {
  const bytes = zip({ 'a.obj': PAINTED, 'model.mtl': 'newmtl a\nmap_Kd été.png', '_t_.png': RED });
  const renamed = Buffer.from(bytes.toString('latin1').replaceAll('_t_.png', '\x82t\x82.png'), 'latin1');
  expect((await meshOf(renamed)).images).toHaveLength(1);
});

it('takes the largest file of the best format, and names the others', async () => {
  const { asset, warnings } = await read(zip({ 'a.stl': 'x'.repeat(999), 'b.obj': OBJ, 'c.obj': `o large\n${OBJ}` }));
  expect(asset.mesh.parts[0].name).toBe('large');
  expect(warnings).toEqual([expect.stringContaining('"c.obj" was read, and not "b.obj", "a.stl"')]);
});

it('never looks outside the zip', async () => {
  const { warnings } = await read(zip({ 'a.obj': PAINTED }), { 'Model.mtl': 'newmtl a' });
  expect(warnings).toEqual([expect.stringMatching(/^model: a.obj: .*"Model.mtl" is missing/)]);
});

it.each([
  ['holds no mesh, only "a.blend"', zip({ 'a.blend': 'x' })],
  ['holds no mesh;', zip({})],
  ['dir/a.obj: line 4', zip({ 'dir/a.obj': OBJ.replace('f 1', 'f 7') })],
  ['cut short', zip({ 'a.obj': OBJ }).subarray(0, -30)],
  ['a.zip: the zip is cut short', zip({ 'a.zip': zip({ 'a.obj': OBJ }).subarray(0, 40) })],
  ['only 3 deep', [1, 2, 3].reduce((inner) => zip({ 'a.zip': inner }), zip({ 'a.obj': OBJ }))],
  ['needs a password', patched(8, 1)],
  ['method 14', patched(10, 14)],
  ['"a.obj" in the zip is damaged', patched(16, 0)],
  ['"a.obj" in the zip is damaged', patched(24, 8)],
  ['2,147,483,649 bytes when unpacked', patched(24, 2 ** 31 + 1)],
])('refuses a bad zip: %s', (cause, bytes) => expectRefusal(bytes, cause));
