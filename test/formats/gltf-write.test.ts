import { describe, expect, it } from 'vitest';
import { unpack } from '../../src/formats/gltf/container.js';
import { writeGlb } from '../../src/formats/gltf/write.js';
import { readAsset } from '../../src/formats/read.js';
import * as mat4 from '../../src/math/mat4.js';
import { assembleMesh } from '../../src/model/assemble.js';
import type { Asset, Rig } from '../../src/model/character.js';
import type { Clip } from '../../src/model/clip.js';
import { createMaterial, type TextureUse } from '../../src/model/material.js';
import { NO_BONE, skeletonFromBones } from '../../src/model/skeleton.js';
import { TRIANGLE } from '../support/gltf-fixture.js';
import { validateGlb } from '../support/validate.js';

const floats = (...values: number[]) => Float32Array.from(values);
const ONE_PIXEL_PNG =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==';

function fullAsset(): Asset & { rig: Rig } {
  const use: TextureUse = { image: 0, uvSet: 1, wrapU: 'clamp', wrapV: 'mirror', nearest: true };
  const material = createMaterial({
    name: 'paint',
    alphaMode: 'mask',
    textures: { baseColor: { ...use, transform: { offset: [0.5, 0], rotation: 1, scale: [2, 2] } } },
    extensions: { KHR_materials_clearcoat: { values: { clearcoatFactor: 0.5 }, textures: { clearcoatTexture: use } } },
  });
  const part = {
    name: 'face',
    material: 0,
    positions: floats(...TRIANGLE),
    indices: Uint32Array.of(0, 1, 2),
    uvs: [floats(0, 0, 1, 0, 0, 1), floats(1, 1, 0, 1, 1, 0)],
    colors: [floats(1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1)],
    tangents: floats(1, 0, 0, -1, 1, 0, 0, -1, 1, 0, 0, -1),
    morphs: [
      { name: 'smile', weight: 0.5, positions: floats(0, 0, 0, 0, 0, 0, 0, 0, 1) },
      { name: 'grow', weight: 0, positions: floats(1, 0, 0, 0, 1, 0, 0, 0, 1) },
      { name: 'still', weight: 0, positions: new Float32Array(9) },
    ],
  };
  const image = { name: 'dot', mimeType: 'image/png', bytes: new Uint8Array(Buffer.from(ONE_PIXEL_PNG, 'base64')) };
  const skeleton = skeletonFromBones([
    { name: 'Root', parent: NO_BONE, world: mat4.IDENTITY },
    { name: 'a', parent: 0, world: mat4.compose([0, 1, 0]) },
    { name: 'b', parent: 1, world: mat4.compose([0, 2, 0]) },
  ]);
  const skin = {
    joints: Uint16Array.of(1, 0, 0, 0, 2, 1, 0, 0, 2, 0, 0, 0),
    weights: floats(1, 0, 0, 0, 0.75, 0.25, 0, 0, 1, 0, 0, 0),
  };
  const times = floats(0, 1);
  const walk: Clip = {
    name: 'walk',
    duration: 1,
    loop: true,
    travel: { speed: 1.3, direction: [0, 0, 1] },
    tracks: [
      { bone: 1, path: 'rotation', times, values: floats(0, 0, 0, 1, 0, 1, 0, 0), interpolation: 'step' },
      { bone: 2, path: 'translation', times, values: new Float32Array(18).fill(1), interpolation: 'cubic' },
    ],
    morphTracks: [{ part: 0, times, values: floats(0, 0, 0, 1, 0, 0), interpolation: 'linear' }],
  };
  return {
    mesh: assembleMesh([part], [material], [image]),
    rig: { skeleton, skin, skinJoints: [1, 2] },
    clips: [walk],
    copyright: 'CC0',
  };
}

describe('writeGlb', () => {
  it('writes a valid file that reads back as the same asset, and then as the same bytes', async () => {
    const bytes = await writeGlb(fullAsset());
    expect(await validateGlb(bytes)).toEqual({ errors: [], warnings: [] });
    const result = await readAsset(bytes, { name: 'out.glb' });
    expect(result).toEqual({ asset: fullAsset(), warnings: [] });
    expect(await writeGlb(result.asset)).toEqual(bytes);
  });

  it('uses narrow types, sparse morphs and one accessor for equal key times', async () => {
    const { accessors = [], meshes = [], animations = [] } = unpack(await writeGlb(fullAsset())).json;
    const { attributes, indices = -1, targets = [] } = meshes[0].primitives[0];
    expect([accessors[attributes.JOINTS_0].componentType, accessors[indices].componentType]).toEqual([5121, 5123]);
    expect(targets.map(({ POSITION }) => accessors[POSITION].sparse?.count)).toEqual([1, undefined, 1]);
    expect(new Set(animations[0].samplers.map(({ input }) => input)).size).toBe(1);
  });

  it('widens indices from 65,536 vertices', async () => {
    const positions = new Float32Array(3 * 65536).map((_, at) => at % 7);
    const mesh = assembleMesh([{ name: '', positions, indices: Uint32Array.of(0, 1, 65535) }]);
    expect((await validateGlb(await writeGlb({ mesh, clips: [] }))).errors).toEqual([]);
  });

  it('stays valid with two roots, missing texture coordinates and clips that end in stillness', async () => {
    const asset = fullAsset();
    const [walk] = asset.clips;
    asset.rig.skeleton.parents[2] = NO_BONE;
    asset.mesh.parts[0].uvs = [];
    asset.clips = [
      { ...walk, duration: 2, tracks: [], morphTracks: [] },
      { ...walk, duration: 3, tracks: walk.tracks.slice(1) },
    ];
    const bytes = await writeGlb(asset);
    expect(await validateGlb(bytes)).toEqual({ errors: [], warnings: [] });
    expect((await readAsset(bytes, { name: '' })).asset.clips.map(({ duration }) => duration)).toEqual([2, 3]);
  });

  it('refuses weight on a bone that is not a skin joint', async () => {
    const asset = fullAsset();
    asset.rig.skinJoints = [1];
    await expect(writeGlb(asset)).rejects.toThrow('bone 2 carries weight');
  });
});
