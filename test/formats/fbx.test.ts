import { describe, expect, it } from 'vitest';
import { readFbxMotion } from '../../src/formats/fbx/read.js';
import { writeGlb } from '../../src/formats/gltf/write.js';
import { sampleKeys } from '../../src/model/clip.js';
import {
  doubles,
  ENCODINGS,
  type Entry,
  FbxFixture,
  integers,
  layer,
  type Properties,
} from '../support/fbx-fixture.js';
import { rounded, TRIANGLE } from '../support/gltf-fixture.js';
import { expectRefusal, facingAreas, meshOf, pixelsOf, png, posedAt, RESAVES, read } from '../support/read-fixture.js';
import { validateGlb } from '../support/validate.js';

const SQUARE = [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0];
const RED = [255, 0, 0, 255];

function triangle(values: Properties = {}, settings: Properties = {}) {
  const file = new FbxFixture(settings);
  const model = file.model('tête', values);
  return { file, model, geometry: file.mesh(model) };
}

function addTexture(file: FbxFixture, material: bigint, slot: string, values: Properties = {}, video: Entry[] = []) {
  const texture = file.add('Texture', 'map', '', values, [['RelativeFilename', ['skin.png']]]);
  file.connect(file.add('Video', 'map', 'Clip', {}, [['RelativeFilename', ['skin.png']], ...video]), texture);
  file.connect(texture, material, slot);
}

/** In centimetres under a root that is scaled by 100, saved with its knee bent. */
function leg() {
  const file = new FbxFixture({ UnitScaleFactor: 1 });
  const hip = file.model('hip', {}, file.model('rig', { 'Lcl Scaling': [100, 100, 100] }, 0n, 'Null'), 'LimbNode');
  const knee = file.model('knee', { 'Lcl Translation': [0, 1, 0], 'Lcl Rotation': [0, 0, 90] }, hip, 'LimbNode');
  file.model('toe', { 'Lcl Translation': [0, 1, 0] }, knee, 'LimbNode');
  const geometry = file.mesh(file.model('leg'), [0, 0, 0, 1, 1, 0, 0, 2, 0]);
  file.skin(geometry, [
    { bone: hip, height: 0, weights: { 0: 1, 1: 0.25 } },
    { bone: knee, height: 1, weights: { 1: 0.25, 2: 1 } },
  ]);
  file.animate(file.take('Rig|kick', 1, 2), knee, 'Lcl Rotation|Z', [
    [0, 0],
    [1, 0],
    [2, -90],
    [3, 0],
  ]);
  return file;
}

describe.each(ENCODINGS)('%s', (encoding) => {
  it('reads polygons, layers, materials and an embedded texture', async () => {
    const file = new FbxFixture();
    const model = file.model('tête');
    file.mesh(
      model,
      SQUARE,
      [
        [0, 1, 2, 3],
        [0, 1, 2],
      ],
      [
        layer('Normal', 'ByPolygon', '', { Normals: doubles([0, 3, 4, 0, 0, 1]) }),
        layer('UV', 'ByVertice', 'first', { UV: doubles([0, 0, 1, 0, 1, 1, 0, 1]) }),
        layer('UV', 'ByPolygonVertex', 'second', {
          UV: doubles([0.5, 0.25]),
          UVIndex: integers([0, 0, 0, -1, 0, 0, 0]),
        }),
        layer('Color', 'AllSame', '', { Colors: doubles([1, 0.5, 0, 0.5]) }),
        layer('Material', 'ByPolygon', '', { Materials: integers([1, 0]) }),
      ],
    );
    const glass = {
      DiffuseColor: [1, 0.5, 0],
      DiffuseFactor: 0.5,
      Opacity: 0.25,
      EmissiveColor: [1, 1, 1],
      EmissiveFactor: 0,
    };
    file.connect(file.add('Material', 'glass', '', glass), model);
    const skin = file.connect(file.add('Material', 'skin', ''), model);
    addTexture(file, skin, 'DiffuseColor', { UVSet: 'second', WrapModeU: 1 }, [['Content', [await png(RED)]]]);
    const mesh = await meshOf(file.write(encoding));
    const [quad, small] = mesh.parts;
    expect([quad.name, facingAreas(mesh), rounded(mesh.normals.slice(0, 3))]).toEqual([
      'tête',
      [0.5, 0.5, 0.5],
      [0, 0.6, 0.8],
    ]);
    expect(quad.uvs.map(rounded)).toEqual([
      [0, 1, 1, 1, 1, 0, 0, 0],
      [0.5, 0.75, 0.5, 0.75, 0.5, 0.75, 0, 1],
    ]);
    expect(rounded(small.colors[0].slice(0, 4))).toEqual([1, 0.214, 0, 0.5]);
    expect(mesh.materials[quad.material].textures.baseColor).toMatchObject({
      uvSet: 1,
      wrapU: 'clamp',
      wrapV: 'repeat',
    });
    expect(mesh.materials[small.material]).toMatchObject({ baseColor: [0.5, 0.25, 0, 0.25], emissive: [0, 0, 0] });
    expect(await pixelsOf(mesh)).toEqual(RED);
  });

  it('rests in the bind pose with unscaled bones, and plays a take from its start', async () => {
    const { asset, warnings } = await read(leg().write(encoding));
    expect([warnings, asset.rig?.skeleton.names]).toEqual([[], ['rig', 'hip', 'knee', 'toe']]);
    expect(rounded(asset.rig?.skeleton.rest.scales ?? [])).toEqual(Array(12).fill(1));
    expect(rounded(asset.mesh.positions)).toEqual([0, 0, 0, 1, 1, 0, 0, 2, 0]);
    expect(asset.clips).toMatchObject([{ name: 'kick', duration: 1, loop: false }]);
    expect(posedAt(asset, 1)).toEqual([0, 0, 0, 0.5, 0.5, 0, 1, 1, 0]);
    expect((await validateGlb(await writeGlb(asset))).errors).toEqual([]);
  });

  it('reads blend shapes and their takes', async () => {
    const { file, geometry } = triangle({ 'Lcl Scaling': [2, 2, 2] });
    const shapes = file.connect(file.add('Deformer', 'face', 'BlendShape'), geometry);
    const channel = file.connect(
      file.add('Deformer', 'face.smile', 'BlendShapeChannel', { DeformPercent: 25 }),
      shapes,
    );
    file.connect(
      file.add('Geometry', '', 'Shape', {}, [
        ['Indexes', [integers([1])]],
        ['Vertices', [doubles([0, 0, 1])]],
      ]),
      channel,
    );
    file.animate(file.take('grin', 0, 0), channel, 'DeformPercent', [
      [0, 0],
      [1, 100],
      [2, 0],
    ]);
    const { mesh, clips } = (await read(file.write(encoding))).asset;
    const [{ name, weight, positions }] = mesh.parts[0].morphs;
    expect([name, weight, rounded(positions)]).toEqual(['smile', 0.25, [0, 0, 0, 0, 0, 2, 0, 0, 0]]);
    expect([clips[0].duration, clips[0].loop, rounded(sampleKeys(clips[0].morphTracks[0], 0.5))]).toEqual([
      2,
      true,
      [0.5],
    ]);
  });

  const weights = new Float32Array(Uint32Array.of(0, 0, (3333 << 16) | 9999, 0).buffer);
  it.each([
    ['linear', 0x4, new Float32Array(4), 0.5, 4],
    ['constant', 0x2, new Float32Array(4), 0.5, 0],
    ['cubic', 0x408, Float32Array.of(8, 0, 0, 0), 0.5, 5],
    // At parameter 0.5 this Bézier curve has used (0 + 3 + 2 + 1) / 8 of its time and half of its rise.
    ['weighted', 0x1000408, weights, 0.75, 4],
    ['automatic', 0x108, new Float32Array(4), 0.2, 1.6],
  ])('follows %s keys', async (_, flags, data, time, expected) => {
    const { file, model } = triangle();
    const take = file.take('slide', 0, 1);
    file.animate(
      take,
      model,
      'Lcl Translation|X',
      [
        [0, 0],
        [1, 8],
      ],
      flags,
      data,
    );
    file.animate(take, model, 'Lcl Scaling|X', [[time, 1]]);
    expect(posedAt((await read(file.write(encoding))).asset, time)[0]).toBe(expected);
  });

  it('refuses a file that is cut anywhere', async () => {
    const whole = leg().write(encoding);
    for (let length = 12; length < whole.length - 2; length += 7)
      await expectRefusal(whole.subarray(0, length), 'cut short');
  });
});

describe('transforms', () => {
  const [turn, active] = [[0, 0, 90], { RotationActive: 1 }];
  const Z_UP = { UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1 };
  it.each([
    [
      'a rotation pivot and offset',
      { 'Lcl Rotation': turn, RotationPivot: [2, 0, 0], RotationOffset: [0, 0, 3] },
      {},
      [2, -1, 3],
    ],
    [
      'a scaling pivot and offset',
      { 'Lcl Scaling': [3, 3, 3], ScalingPivot: [2, 0, 0], ScalingOffset: [0, 1, 0] },
      {},
      [-1, 1, 0],
    ],
    ['a pre-rotation', { ...active, PreRotation: [90, 0, 0], 'Lcl Rotation': turn }, {}, [0, 0, 1]],
    ['a post-rotation', { ...active, PostRotation: turn, 'Lcl Rotation': [90, 0, 0] }, {}, [0, 0, -1]],
    ['a pre-rotation that is switched off', { PreRotation: turn }, {}, [1, 0, 0]],
    ['the order XYZ', { 'Lcl Rotation': [90, 0, 90] }, {}, [0, 1, 0]],
    ['the order ZYX', { ...active, RotationOrder: 5, 'Lcl Rotation': [90, 0, 90] }, {}, [0, 0, 1]],
    [
      'Z up and inches',
      { 'Lcl Translation': [0, 2, 3] },
      { ...Z_UP, UnitScaleFactor: 2.54 },
      [0.0254, 0.0762, -0.0508],
    ],
    ['left-handed axes', { 'Lcl Translation': [0, 2, 3] }, { CoordAxisSign: -1 }, [-1, 2, 3]],
  ])('places a point under %s', async (_, values, settings, expected) => {
    const { positions } = await meshOf(triangle(values, settings).file.write());
    expect(rounded(positions.slice(3, 6))).toEqual(expected);
  });

  it('keeps a mirrored mesh facing outwards', async () => {
    expect(facingAreas(await meshOf(triangle({}, { CoordAxisSign: -1 }).file.write()))[0]).toBeCloseTo(0.5);
  });

  it.each([
    [0, [0, 2, 1]],
    [1, [0, 3, 1]],
    [2, [0, 1, 1]],
  ])('passes scale down by inherit type %i, and never a geometric transform', async (InheritType, expected) => {
    const scale = InheritType === 2 ? [4, 4, 4] : [2, 3, 4];
    const { file, model } = triangle({ 'Lcl Scaling': scale, GeometricTranslation: [0, 0, 1] });
    file.mesh(file.model('child', { InheritType, 'Lcl Rotation': turn, 'Lcl Translation': [0, 0, 0.25] }, model));
    const { positions } = await meshOf(file.write());
    expect([rounded(positions.slice(0, 3)), rounded(positions.slice(12, 15))]).toEqual([[0, 0, 4], expected]);
  });
});

it.each(RESAVES)('gives the same mesh for text with %s', async (_, resave) => {
  const text = leg().write().toString().replace('leg', 'tête');
  expect(await read(resave(text))).toEqual(await read(text));
});

it("finds an external texture, warns without it, and reads Blender's roughness", async () => {
  const { file, model } = triangle();
  file.creator = 'Blender (stable FBX IO)';
  const material = file.connect(file.add('Material', 'skin', '', { Shininess: 25, ReflectionFactor: 1 }), model);
  addTexture(file, material, 'DiffuseColor');
  const mesh = await meshOf(file.write(), { 'model.fbm/skin.png': await png(RED) });
  expect([await pixelsOf(mesh), mesh.materials[0].roughness, mesh.materials[0].metallic]).toEqual([RED, 0.5, 1]);
  expect((await read(file.write())).warnings).toEqual([expect.stringContaining('"skin.png" is missing')]);
});

it('leaves out lower levels of detail, collision hulls and hidden meshes, and says so', async () => {
  const file = new FbxFixture();
  const group = file.model('levels', {}, 0n, 'LodGroup');
  for (const name of ['near', 'far']) file.mesh(file.model(name, {}, group));
  for (const name of ['hat_LOD0', 'hat_LOD1', 'cape_LOD1', 'UCX_hat']) file.mesh(file.model(name));
  file.mesh(file.model('ghost', { Visibility: 0 }));
  const { asset, warnings } = await read(file.write());
  expect(asset.mesh.parts.map(({ name }) => name)).toEqual(['near', 'hat_LOD0', 'cape_LOD1']);
  expect(warnings.map((warning) => warning.split('left out: ')[1])).toEqual([
    '"far", "hat_LOD1"',
    '"UCX_hat"',
    '"ghost"',
  ]);
});

it('goes on without a layer that does not fit, and says so', async () => {
  const file = new FbxFixture();
  file.mesh(file.model('a'), TRIANGLE, [[0, 1, 2]], [layer('UV', 'ByPolygonVertex', '', { UV: doubles([0, 0]) })]);
  const { asset, warnings } = await read(file.write());
  expect([asset.mesh.parts[0].uvs, warnings]).toEqual([[], [expect.stringContaining('UV of mesh "a" do not fit')]]);
});

it('gives a file of motion alone as a scene, and refuses it as a mesh', async () => {
  const file = new FbxFixture({ UnitScaleFactor: 1 });
  const hips = file.model('hips', {}, 0n, 'LimbNode');
  file.animate(file.take('walk', 0, 1), hips, 'Lcl Translation|Z', [
    [0, 0],
    [1, 150],
  ]);
  const scene = await readFbxMotion(file.write(), {
    name: '',
    resolve: async () => undefined,
    warn: expect.unreachable,
  });
  expect([scene.parts, scene.bones, rounded(sampleKeys(scene.clips[0].tracks[0], 1))]).toEqual([[], [0], [0, 0, 1.5]]);
  await expectRefusal(file.write(), 'a skeleton but no mesh');
});

it.each([
  [/line \d+: "Vertices" has "oops"/, (text) => text.replace('a: 0,0,0', 'a: 0,oops,0')],
  [/line \d+: "Vertices" has 8 of its 9/, (text) => text.replace('a: 0,0,0', 'a: 0,0')],
  ['not a number', (text) => text.replace('a: 0,0,0', 'a: 0,-1.#IND,0')],
  ['uses vertex 7', (text) => text.replace('0,1,-3', '0,7,-3')],
  ['Weights of deformer "cluster" do not fit', (text) => text.replace('a: 1,2\n', 'a: 1,9\n')],
  ['infinite skin weight', (text) => text.replace('a: 1,0.25', 'a: 1e300,0.25')],
  ['lacks its bind matrix', (text) => text.replace('Transform:', 'Other:')],
  ['own ancestor', (text) => text.replace(/"OO", (\d+), 0/, '"OO", $1, $1')],
])('refuses damaged text: %s', (cause, damage) => expectRefusal(damage(leg().write().toString()), cause));

it.each(['text', 'binary 32'] as const)('refuses FBX 6 as %s', (encoding) =>
  expectRefusal(triangle().file.write(encoding, 6100), 'FBX 6.1'),
);

it('refuses a packed array that fails its checksum', async () => {
  const bytes = triangle().file.write('binary 32');
  const packedSizeAt = bytes.indexOf('Verticesd') + 'Verticesd'.length + 8;
  bytes[packedSizeAt + 3 + bytes.readUInt32LE(packedSizeAt)] ^= 1;
  await expectRefusal(bytes, 'an array cannot be unpacked');
});
