import { describe, expect, it } from 'vitest';
import { writeGlb } from '../../src/formats/gltf/write.js';
import { readAsset } from '../../src/formats/read.js';
import { sum } from '../../src/math/scalar.js';
import { rounded, TRIANGLE } from '../support/gltf-fixture.js';
import { expectRefusal, facingAreas, meshOf, pixelsOf, png, RESAVES, read } from '../support/read-fixture.js';
import { validateGlb } from '../support/validate.js';

const POINTS = 'v 0 0 0\nv 1 0 0\nv 0 1 0\n';
const FULL = `# a comment\no tête\n${POINTS}vt 0 0\nvt 1 0\nvt 0 0.75\nvn 0 0 2\nf 1/1/1 2/2/1 3/3/1\n`;
const PAINTED = `mtllib a.mtl\nusemtl skin\n${FULL}`;
/** Two faces that share an edge, and bend there by the given slope. */
const roof = (slope: number, first = '', second = '') =>
  `v 0 0 0\nv 0 1 0\nv -1 1 0\nv -1 0 0\nv 1 0 ${-slope}\nv 1 1 ${-slope}\n${first}\nf 1 2 3 4\n${second}\nf 1 5 6 2\n`;

describe('geometry', () => {
  it('reads positions, normals, names and texture coordinates with V turned', async () => {
    const mesh = await meshOf(FULL);
    expect([mesh.parts[0].name, ...mesh.positions]).toEqual(['tête', ...TRIANGLE]);
    expect([...mesh.parts[0].uvs[0]]).toEqual([0, 1, 1, 1, 0, 0.25]);
    expect([...mesh.normals.slice(0, 3)]).toEqual([0, 0, 1]);
  });

  it.each([
    ...RESAVES,
    ['negative indices', (text) => text.replace('1/1/1 2/2/1 3/3/1', '-3/-3/-1 -2/-2/-1 -1/-1/-1')],
    ['continued lines', (text) => text.replace('1/1/1 ', '1/1/1\\\r\n').replace('v 1 0', 'v 1 \\ \n 0')],
    ['other spellings of numbers', (text) => text.replace('0.75', '+.075E+1').replace('v 1 0 0', 'v 1. -0 0e-9 1')],
    ['decimal commas', (text) => text.replace('0.75', '0,75')],
    ['trailing comments', (text) => text.replace('3/3/1', '3/3/1# last')],
    ['faces first', (text) => text.replace(/(v .*)(f .*)/s, '$2$1')],
    ['a long licence', (text) => '# licence\n'.repeat(2000) + text],
  ])('gives the same mesh for a file with %s', async (_, resave) => {
    const [mesh, clean] = [await meshOf(resave(FULL)), await meshOf(FULL)];
    expect({ ...mesh, positions: rounded(mesh.positions) }).toEqual({ ...clean, positions: TRIANGLE });
  });

  it.each([
    [
      'an arrowhead',
      [
        [0, 0],
        [2, 1],
        [4, 0],
        [2, 3],
      ],
      4,
    ],
    [
      'a U',
      [
        [0, 0],
        [3, 0],
        [3, 3],
        [2, 3],
        [2, 1],
        [1, 1],
        [1, 3],
        [0, 3],
      ],
      7,
    ],
    [
      'a square with a corner in one side',
      [
        [0, 0],
        [1, 0],
        [2, 0],
        [2, 2],
        [0, 2],
      ],
      4,
    ],
  ])('covers %s exactly, from any corner and either side', async (_, outline, area) => {
    const points = outline.map(([x, y]) => `v ${x} ${y} 0\n`).join('');
    for (const start of outline.keys()) {
      const order = outline.map((_, at) => ((start + at) % outline.length) + 1);
      for (const side of [1, -1]) {
        const areas = facingAreas(await meshOf(`${points}f ${(side > 0 ? order : order.toReversed()).join(' ')}\n`));
        expect(areas.filter((one) => side * one > 0)).toHaveLength(outline.length - 2);
        expect(sum(areas)).toBe(side * area);
      }
    }
  });

  it.each([
    ['smooth over a gentle bend', roof(0.5), 6],
    ['crisp at a crease', roof(10), 8],
    ['smooth at a crease within a smoothing group', roof(10, 's 1'), 6],
    ['crisp between smoothing groups', roof(0.5, 's 1', 's 2'), 8],
    ['crisp beside a flat face', roof(0.5, 's 1', 's off'), 8],
  ])('without normals, is %s', async (_, text, vertices) => {
    const { positions, normals } = await meshOf(text);
    expect(positions).toHaveLength(3 * vertices);
    expect(normals[0] === 0).toBe(vertices === 8);
  });

  it('shares the vertices of corners whose values are equal but stored twice', async () => {
    const mesh = await meshOf(`${POINTS}v 1 1 0\nvn 0 0 1\nvn 0 0 1\nf 1//1 2//1 3//1\nf 2//2 4//2 3//2\n`);
    expect([...mesh.indices]).toEqual([0, 1, 2, 1, 3, 2]);
  });

  it.each(['1 0.5 0', '255 127.5 0'])('makes the vertex colour %s linear, and a missing one white', async (color) => {
    const { parts } = await meshOf(`v 0 0 0\nv 1 0 0 ${color}\nv 0 1 0\nf 1 2 3\n`);
    expect(rounded(parts[0].colors[0])).toEqual([1, 1, 1, 1, 1, 0.214, 0, 1, 1, 1, 1, 1]);
  });

  it('makes a part of each group and material, joining those that come back', async () => {
    const faces = ['g arm\nusemtl red', 'usemtl blue', 'g leg', 'g arm\nusemtl red'].map(
      (line) => `${line}\nf 1 2 3\n`,
    );
    const mesh = await meshOf(`mtllib a b.mtl c.mtl\n${POINTS}${faces.join('')}`, {
      'a b.mtl': 'newmtl red\nKd 1 0 0',
      'c.mtl': 'newmtl BLUE\nKd 0 0 1',
    });
    expect(mesh.parts.map((part) => [part.name, part.indexCount, mesh.materials[part.material].baseColor[0]])).toEqual([
      ['arm', 6, 1],
      ['arm', 3, 0],
      ['leg', 3, 0],
    ]);
  });

  it.each([
    ['points and lines', `${FULL}l 1 2\n`],
    ['points and lines', FULL.replace('f 1/', 'f 1 2\nf 1/')],
    ['line 11 is not OBJ', `${FULL}oops\n`],
    ['1 of its 4 vertices belong to no face', `${FULL}v 1 1 1\n`],
    ['free-form', `${FULL}cstype bezier\n`],
    ['"a.mtl" is missing', PAINTED],
  ])('warns of %s, and goes on', async (cause, text) => {
    const { asset, warnings } = await read(text);
    expect(warnings).toEqual([expect.stringContaining(cause)]);
    expect([...asset.mesh.positions]).toEqual(TRIANGLE);
  });

  it.each([
    ['no faces', POINTS],
    ['line 2: a vertex has "1x" where', FULL.replace('o tête', 'v 1x 0 0')],
    ['line 3: a vertex has "nan" where', FULL.replace('v 0 0 0', 'v nan 0 0')],
    ['line 3: a vertex has too few', FULL.replace('v 0 0 0', 'v 0 0').replaceAll('\n', '\r\n')],
    ['line 4: a face uses vertex 9, but the file has 3', `${POINTS}f 1 2 9\nf 1 2 3\n`],
    ['line 4: a face uses vertex 0', `${POINTS}f 0 1 2\n`],
    ['line 4: a face uses vertex -4', `${POINTS}f -4 1 2\n`],
    ['line 10: a face uses normal 2', FULL.replace('3/3/1', '3/3/2')],
    ['line 4: a face has "2.5"', `${POINTS}f 1 2.5 3\n`],
    ['cut short at line 10', FULL.slice(0, -3)],
    ['cut short at line 10', FULL.slice(0, -7)],
    ['cut short at line 5: it stops in the middle', `${POINTS}v 1 1 0\nf 1 2 3`],
    ['line 11: it holds zero bytes', `${FULL}\0\0\0`],
  ])('refuses a bad file: %s', (cause, text) => expectRefusal(text, cause));
});

describe('materials', () => {
  const painted = async (mtl: string, files = {}) => meshOf(PAINTED, { 'a.mtl': `newmtl skin\n${mtl}\n`, ...files });
  const [RED, BLACK, WHITE, FLAT] = [
    [255, 0, 0, 255],
    [0, 0, 0, 255],
    [255, 255, 255, 255],
    [128, 128, 255, 255],
  ];

  it('reads colours, opacity and shine', async () => {
    const [material] = (await painted('Kd 0.5 0.25 1\nKe 0.125\nd 0.5\nTr 0.9\nNs 30\nPm 1')).materials;
    expect(material).toMatchObject({ baseColor: [0.5, 0.25, 1, 0.5], emissive: [0.125, 0.125, 0.125], metallic: 1 });
    expect(material).toMatchObject({ alphaMode: 'blend', roughness: 0.5 });
    expect((await painted('Tr 1')).materials[0].alphaMode).toBe('opaque');
  });

  it('reads map options, and lets a map replace its colour', async () => {
    const mtl = 'Kd 0 0 0\nmap_Kd -s 2 4 -o 0.5 0.25 0 -clamp on -blendu off 1 skin.png';
    const mesh = await painted(mtl, { '1 skin.png': await png(RED) });
    expect(mesh.materials[0].baseColor).toEqual([1, 1, 1, 1]);
    const transform = { scale: [2, 4], offset: [0.5, -3.25] };
    expect(mesh.materials[0].textures.baseColor).toMatchObject({ wrapU: 'clamp', transform });
    expect((await validateGlb(await writeGlb({ mesh, clips: [] }))).errors).toEqual([]);
  });

  it('puts an opacity map into alpha, and roughness and metal maps into one', async () => {
    const files = {
      'red.png': await png(RED),
      'cut.png': await png(BLACK, WHITE),
      'metal.png': await png(WHITE, BLACK),
    };
    const mesh = await painted('map_Kd red.png\nmap_d cut.png\nmap_Pr cut.png\nmap_Pm metal.png', files);
    expect(await pixelsOf(mesh)).toEqual([255, 0, 0, 0, ...RED]);
    expect(await pixelsOf(mesh, 'metallicRoughness')).toEqual([255, 0, 255, 255, 255, 255, 0, 255]);
    expect(mesh.materials[0]).toMatchObject({ alphaMode: 'mask', roughness: 1, metallic: 1 });
    expect(mesh.images).toHaveLength(2);
  });

  it('keeps a normal map from the bump slot, and warns of a height map', async () => {
    const mtl = 'newmtl skin\nmap_Bump -bm 0.5 bump.png';
    const mesh = await meshOf(PAINTED, { 'a.mtl': mtl, 'bump.png': await png(FLAT) });
    expect([mesh.materials[0].normalScale, ...(await pixelsOf(mesh, 'normal'))]).toEqual([0.5, ...FLAT]);
    const { warnings } = await read(PAINTED, { 'a.mtl': mtl, 'bump.png': await png(WHITE) });
    expect(warnings).toEqual([expect.stringContaining('height map "bump"')]);
  });

  it('does not let vertex colours darken a texture', async () => {
    const files = { 'a.mtl': 'newmtl skin\nmap_Kd red.png', 'red.png': await png(RED) };
    const { parts } = await meshOf(PAINTED.replace('v 0 0 0', 'v 0 0 0 0 0 0'), files);
    expect(parts[0].colors.map((set) => set[0])).toEqual([1, 0]);
  });

  it('looks for textures beside a material file in another folder, and in the usual folders', async () => {
    const files = { 'mat/a.mtl': 'newmtl skin\nmap_Kd a.png\nmap_Ke C:\\b.png' };
    const images = { 'mat/a.png': await png(RED), '../textures/b.png': await png(RED) };
    expect((await meshOf(PAINTED.replace('a.mtl', 'mat/a.mtl'), { ...files, ...images })).images).toHaveLength(2);
  });

  it.each([
    ['"gone.png" is missing; its materials go', { 'a.mtl': 'newmtl skin\nKd 0.5\nmap_Kd gone.png' }],
    ['"a.dds" is not a PNG', { 'a.mtl': 'newmtl skin\nKd 0.5\nmap_Kd a.dds', 'a.dds': 'DDS |' }],
    ['"model.mtl" was used in its place', { 'model.mtl': 'newmtl skin\nKd 0.5' }],
    ['line 3: ns has "high"', { 'a.mtl': 'newmtl skin\nKd 0.5\nNs high\n' }],
    ['map_ks maps', { 'a.mtl': 'newmtl skin\nKd 0.5\nmap_Ks shine.png' }],
  ])('warns that %s, and keeps the colour', async (cause, files) => {
    const { asset, warnings } = await read(PAINTED, files);
    expect(warnings).toEqual([expect.stringContaining(cause)]);
    expect(asset.mesh.materials[0].baseColor).toEqual([0.5, 0.5, 0.5, 1]);
  });

  it('takes a texture that was converted to another format, and says so', async () => {
    const { asset, warnings } = await read(PAINTED, { 'a.mtl': 'newmtl skin\nmap_Kd a.psd', 'a.png': await png(RED) });
    expect(await pixelsOf(asset.mesh)).toEqual(RED);
    expect(warnings).toEqual([expect.stringContaining('"a.png" was used in its place')]);
  });

  it('keeps the colour map and warns when it has no codecs to merge an opacity map with', async () => {
    const resolve = async (path) =>
      path === 'a.mtl' ? Buffer.from('newmtl skin\nmap_Kd a.png\nmap_d b.png') : png(RED);
    const { asset, warnings } = await readAsset(Buffer.from(PAINTED), { name: 'model', resolve });
    expect(await pixelsOf(asset.mesh)).toEqual(RED);
    expect(warnings).toEqual([expect.stringContaining('`codecs`')]);
  });
});
