import { describe, expect, it } from 'vitest';
import { linked, readDocument } from '../../src/formats/fbx/document.js';
import { numbersOf } from '../../src/formats/fbx/record.js';
import { fromEuler } from '../../src/formats/fbx/transforms.js';
import { toEuler } from '../../src/formats/fbx/write/euler.js';
import { type FbxOptions, writeFbx } from '../../src/formats/fbx/write/write.js';
import * as quat from '../../src/math/quat.js';
import { seededRandom } from '../../src/math/random.js';
import { range } from '../../src/math/scalar.js';
import { assembleMesh, type PartSource } from '../../src/model/assemble.js';
import type { Asset } from '../../src/model/character.js';
import { linearToSrgb } from '../../src/model/color.js';
import { createMaterial, type Material, textureUse } from '../../src/model/material.js';
import { nodeCodecs } from '../../src/node/codecs.js';
import { faultsOf } from '../engines/compare.js';
import { sightingOf } from '../engines/sighting.js';
import { actor, clipOf } from '../support/fbx-actor.js';
import { rounded } from '../support/gltf-fixture.js';
import { pixelsOf, png, read } from '../support/read-fixture.js';

async function roundTrip(asset: Asset, options: Partial<FbxOptions> = {}) {
  const written = await writeFbx(asset, { codecs: nodeCodecs, ...options });
  const { objects, settings } = readDocument(written.bytes);
  const all = (kind: string, subtype: string) =>
    objects.filter((each) => each.kind === kind && each.subtype === subtype);
  return { ...written, settings, all, back: (await read(written.bytes)).asset };
}

function triangle(fields: Partial<PartSource> = {}): PartSource {
  const positions = Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0);
  return { name: 'leaf', material: 0, positions, indices: Uint32Array.of(0, 1, 2), ...fields };
}

const UVS = [Float32Array.of(0, 0.25, 1, 0.25, 0, 1)];
const still = (parts: PartSource[], materials = [createMaterial()]): Asset => ({
  mesh: assembleMesh(parts, materials),
  clips: [],
});

/** A triangle whose maps are each one row of pixels. */
async function painted(maps: Partial<Record<keyof Material['textures'], number[][]>>, fields: Partial<Material> = {}) {
  const images = await Promise.all(
    Object.entries(maps).map(async ([name, row]) => ({ name, mimeType: 'image/png', bytes: await png(...row) })),
  );
  const textures = Object.fromEntries(images.map(({ name }, at) => [name, textureUse(at)]));
  const material = createMaterial({ name: 'Bärk 1', textures, ...fields });
  return { mesh: assembleMesh([triangle({ uvs: UVS })], [material], images), clips: [] };
}

describe('the rig and takes of an FBX', () => {
  it.each([
    ['a plain rig', {}, 'cm'],
    ['a plain rig', {}, 'm'],
    ['bones with axes of their own', { scrambled: true }, 'cm'],
    ['a scaled armature', { scrambled: true, armatureScale: 0.01 }, 'cm'],
    ['a mirrored armature', { scrambled: true, armatureScale: -2 }, 'm'],
  ] as const)('move the skin of %s as its clips do (%j, %s)', async (_, changes, unit) => {
    const asset = actor(changes);
    const { back, warnings, settings } = await roundTrip(asset, { unit });
    const moments = asset.clips.flatMap(({ name, duration }) =>
      range(24).map((step) => ({ clip: name, time: (duration * step) / 23 })),
    );
    expect(faultsOf(sightingOf(back, moments), sightingOf(asset, moments))).toEqual({});
    expect(settings.number('UnitScaleFactor')).toBe(unit === 'm' ? 100 : 1);
    expect(warnings).toEqual([]);
  });

  it('have no scale at rest', async () => {
    const { all } = await roundTrip(actor({ armatureScale: 0.01 }));
    const scales = all('Model', 'LimbNode').flatMap(({ properties }) => properties.vector('Lcl Scaling'));
    expect(new Set(rounded(scales))).toEqual(new Set([1]));
  });

  it('key in every take what any of them moves', async () => {
    const { all } = await roundTrip(actor());
    const counts = all('AnimationLayer', '').map(({ children }) => linked(children, 'AnimationCurveNode').length);
    // The root's place, the arm, the leg, the hips, the head and the morph.
    expect(counts).toEqual([6, 6, 6]);
  });

  it.each([
    [[1, 0.5], 30, false],
    [[1, 31 / 60], 60, false],
    [[1, 25 / 24], 120, false],
    [[1, 0.5123], 30, true],
  ])('of lengths %j end on the frames of %i a second, or say that they do not', async (lengths, rate, warns) => {
    const clips = lengths.map((length, at) => clipOf(`take ${at}`, length, []));
    const { settings, warnings, back } = await roundTrip({ ...actor(), clips });
    expect(settings.number('CustomFrameRate')).toBe(rate);
    expect(rounded(back.clips.map(({ duration }) => duration))).toEqual(rounded(lengths));
    expect(warnings).toEqual(warns ? [expect.stringMatching(/between the FBX's frames.*"take 1"/)] : []);
  });

  it('get names that differ in more than case, with a warning', async () => {
    const asset = actor();
    asset.rig.skeleton.names.splice(1, 3, 'ROOT', 'ROOT_2', 'ö\x00\x01');
    const { back, warnings } = await roundTrip(asset);
    expect(back.rig.skeleton.names.slice(0, 4)).toEqual(['root', 'ROOT_3', 'ROOT_2', 'ö__']);
    expect(warnings).toEqual([expect.stringContaining('"ROOT" is "ROOT_3"'), expect.stringContaining('"ö__"')]);
  });

  it('are the same bytes every time', async () => {
    expect((await roundTrip(actor())).bytes).toEqual((await roundTrip(actor())).bytes);
  });
});

describe('Euler angles', () => {
  it('give back any rotation, in gimbal lock too, and keep near the last key', () => {
    const random = seededRandom(3);
    const degrees = () => 1440 * (random() - 0.5);
    for (const aboutY of [90, -90, 270, ...range(200).map(degrees)]) {
      const angles = [degrees(), aboutY, degrees()] as const;
      const turn = fromEuler(angles);
      expect(quat.angle(fromEuler(toEuler(turn)), turn)).toBeLessThan(1e-6);
      expect(toEuler(turn, angles)).toEqual(angles.map((angle) => expect.closeTo(angle, 4)));
    }
  });
});

describe('the meshes of an FBX', () => {
  const pointsIn = async (asset: Asset) =>
    (await roundTrip(asset)).all('Geometry', 'Mesh').map(({ record }) => numbersOf(record, 'Vertices').length / 3);
  const beside = { positions: Float32Array.of(1, 0, 0, 1, 1, 0, 0, 1, 0) };

  it('are joined at a seam, but not where a morph parts them or a face has two sides', async () => {
    const opens = [{ name: 'open', weight: 0, positions: new Float32Array(9).fill(0.1) }];
    expect(await pointsIn(still([triangle({ uvs: UVS }), triangle({ ...beside, uvs: UVS })]))).toEqual([4]);
    expect(await pointsIn(still([triangle(), triangle({ ...beside, morphs: opens })]))).toEqual([6]);
    expect(await pointsIn(still([triangle(), triangle({ indices: Uint32Array.of(0, 2, 1) })]))).toEqual([6]);
    expect(await pointsIn(still([triangle(), triangle({ ...beside, name: 'twig' })]))).toEqual([3, 3]);
  });

  it('leave out, with a warning, one that has no area', async () => {
    const { back, warnings } = await roundTrip(
      still([triangle(), triangle({ name: 'dot', positions: new Float32Array(9) })]),
    );
    expect(back.mesh.parts.map(({ name }) => name)).toEqual(['leaf']);
    expect(warnings).toEqual([expect.stringContaining('"dot" has no face')]);
  });

  it('lie under one LOD group, each with the skin and the morphs', async () => {
    const levels = [{ ...actor(), clips: [] }];
    const { all } = await roundTrip(actor(), { levels });
    const meshes = linked(all('Model', 'LodGroup')[0].children, 'Model');
    expect(meshes.map(({ name }) => name)).toEqual(['Character_LOD0', 'Character_LOD1']);
    for (const { children } of meshes) {
      const deformers = linked(linked(children, 'Geometry')[0].children, 'Deformer');
      expect(deformers.map(({ subtype }) => subtype)).toEqual(['Skin', 'BlendShape']);
    }
  });

  it('show vertex colours through a map, where they have no other', async () => {
    const corners = [0.8, 0.1, 0.1, 1, 0.1, 0.5, 0.1, 1, 0, 0, 0.3, 1];
    const { back } = await roundTrip(still([triangle({ colors: [Float32Array.from(corners)] })]));
    const [{ uvs, colors }] = back.mesh.parts;
    const pixels = await pixelsOf(back.mesh);
    const side = Math.sqrt(pixels.length / 4);
    const shown = range(3).flatMap((corner) => {
      const [x, y] = [0, 1].map((axis) => Math.floor(side * uvs[0][2 * corner + axis]));
      return pixels.slice(4 * (side * y + x), 4 * (side * y + x + 1));
    });
    expect(shown).toEqual(corners.map((value) => Math.round(255 * linearToSrgb(value))));
    expect(colors).toEqual([]);
  });

  it('keep vertex colours, with a warning, where they also have a map', async () => {
    const asset = await painted({ baseColor: [[9, 9, 9, 255]] });
    asset.mesh.parts[0].colors = [Float32Array.of(0.5, 0, 0, 1, 0, 0.25, 0, 1, 0, 0, 1, 1)];
    const { back, warnings } = await roundTrip(asset);
    // Beside a map, the reader puts a white set first.
    expect(rounded(back.mesh.parts[0].colors.at(-1))).toEqual(rounded(asset.mesh.parts[0].colors[0]));
    expect(warnings).toEqual([expect.stringContaining('coloured by its vertices')]);
  });
});

describe('the materials of an FBX', () => {
  const surface = {
    metallicRoughness: [
      [0, 100, 200, 255],
      [0, 50, 0, 255],
    ],
    occlusion: [
      [30, 0, 0, 255],
      [255, 0, 0, 255],
    ],
  };

  it('keep their factors', async () => {
    const fields = { baseColor: [0.5, 0.25, 0.75, 0.5], alphaMode: 'blend', roughness: 0.25, metallic: 0.5 } as const;
    const { back } = await roundTrip(still([triangle()], [createMaterial(fields)]));
    expect(back.mesh.materials[0]).toMatchObject(fields);
  });

  it('embed an image byte for byte, with its coordinates', async () => {
    const asset = await painted({ baseColor: [[200, 100, 50, 255]] });
    const { back, textures } = await roundTrip(asset);
    expect([...back.mesh.images[0].bytes]).toEqual([...asset.mesh.images[0].bytes]);
    expect(back.mesh.parts[0].uvs).toEqual(UVS);
    expect(textures.size).toBe(0);
  });

  it('multiply a colour into its map, and cut out a mask', async () => {
    const row = [200, 100].map((alpha) => [255, 255, 255, alpha]);
    const { back } = await roundTrip(
      await painted({ baseColor: row }, { baseColor: [0.5, 1, 0, 1], alphaMode: 'mask' }),
    );
    expect(await pixelsOf(back.mesh)).toEqual([188, 255, 0, 255, 188, 255, 0, 0]);
  });

  it.each([
    ['opengl', 55],
    ['directx', 200],
  ] as const)('point a normal map’s green the %s way', async (normals, green) => {
    const { back } = await roundTrip(await painted({ normal: [[128, 55, 230, 255]] }), { normals });
    expect(await pixelsOf(back.mesh, 'normal')).toEqual([128, green, 230, 255]);
  });

  it.each([
    ['orm', 'Bark_1_ORM.png', [30, 100, 200, 255, 255, 50, 0, 255]],
    ['unity', 'Bark_1_Mask.png', [200, 30, 0, 155, 0, 255, 0, 205]],
  ] as const)('come with a map packed as %s', async (packing, file, pixels) => {
    const { textures } = await roundTrip(await painted(surface, { roughness: 1, metallic: 1 }), { packing });
    expect([...textures.keys()]).toEqual([file]);
    const image = await nodeCodecs.decode({ name: file, mimeType: 'image/png', bytes: textures.get(file) });
    expect([...image.pixels]).toEqual(pixels);
  });

  it('embed a grey map for each of roughness, metalness and occlusion by default', async () => {
    const { all, textures } = await roundTrip(await painted(surface, { roughness: 1, metallic: 1 }));
    expect(all('Material', '')[0].children.map(({ object, property }) => [property, object.name])).toEqual([
      ['ShininessExponent', 'Bark_1_Roughness.png'],
      ['ReflectionFactor', 'Bark_1_Metallic.png'],
      ['AmbientColor', 'Bark_1_Occlusion.png'],
    ]);
    expect(textures.size).toBe(0);
  });

  it('name what they lose', async () => {
    const extensions = { KHR_materials_sheen: { values: {}, textures: {} } };
    const asset = await painted({ baseColor: [[1, 2, 3, 255]] }, { extensions });
    asset.mesh.materials[0].textures.baseColor.wrapU = 'mirror';
    expect((await roundTrip(asset)).warnings).toEqual([
      expect.stringContaining('KHR_materials_sheen, mirrored wrapping'),
    ]);
  });
});
