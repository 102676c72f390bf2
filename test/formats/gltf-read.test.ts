import { NodeIO, Primitive } from '@gltf-transform/core';
import {
  ALL_EXTENSIONS,
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRMaterialsPBRSpecularGlossiness,
} from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer';
import { describe, expect, it } from 'vitest';
import { boundsOf } from '../../src/math/bounds.js';
import { GltfFixture, rounded, TRIANGLE } from '../support/gltf-fixture.js';
import { posedAt } from '../support/read-fixture.js';

const QUARTER_TURN: [number, number, number, number] = [0, 0, Math.SQRT1_2, Math.SQRT1_2];
const QUAD = [0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0];
const extendedIo = () => new NodeIO().registerExtensions(ALL_EXTENSIONS);

describe('geometry', () => {
  it('bakes node transforms, repeats instances and keeps a mirrored one facing outwards', async () => {
    const file = new GltfFixture();
    const first = file.node('a', file.node('parent').setScale([2, 2, 2])).setTranslation([0, 0, 1]);
    file.mesh(first);
    file.node('b').setMesh(first.getMesh()).setScale([-1, 1, 1]);
    const { asset } = await file.read();
    expect(asset.rig).toBeUndefined();
    expect(rounded(asset.mesh.positions)).toEqual([0, 0, 2, 2, 0, 2, 0, 2, 2, 0, 0, 0, -1, 0, 0, 0, 1, 0]);
    expect([...asset.mesh.indices]).toEqual([0, 1, 2, 3, 5, 4]);
    expect(rounded(asset.mesh.normals.slice(9, 12))).toEqual([0, 0, 1]);
  });

  it('turns strips and fans into triangles, and drops lines with a warning', async () => {
    const file = new GltfFixture();
    for (const mode of ['TRIANGLE_STRIP', 'TRIANGLE_FAN', 'LINES'])
      file.mesh(file.node(mode), QUAD).setMode(Primitive.Mode[mode]);
    const { asset, warnings } = await file.read();
    expect([...asset.mesh.indices]).toEqual([0, 1, 2, 1, 3, 2, 4, 5, 6, 4, 6, 7]);
    expect(warnings).toEqual([expect.stringMatching(/^fixture.glb: .*points and lines/)]);
  });

  it('reads quantised and sparse data, and gives RGB colours an alpha', async () => {
    const file = new GltfFixture();
    const positions = file.accessor('VEC3', [0, 0, 0, 32767, 0, 0, 0, -32768, 0], Int16Array).setNormalized(true);
    const target = file.document.createPrimitiveTarget('smile');
    target.setAttribute('POSITION', file.accessor('VEC3', [0, 0, 0, 0, 0, 0, 0, 0, 1]).setSparse(true));
    const colors = file.accessor('VEC3', [255, 0, 0, 0, 255, 0, 0, 0, 255], Uint8Array).setNormalized(true);
    file
      .mesh(file.node('a').setScale([3, 3, 3]))
      .setAttribute('POSITION', positions)
      .setAttribute('COLOR_0', colors)
      .addTarget(target);
    const { mesh } = (await file.read()).asset;
    expect(rounded(mesh.positions)).toEqual([0, 0, 0, 3, 0, 0, 0, -3, 0]);
    expect(rounded(mesh.parts[0].colors[0])).toEqual([1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1]);
    expect(mesh.parts[0].morphs[0].name).toBe('smile');
    expect(rounded(mesh.parts[0].morphs[0].positions)).toEqual([0, 0, 0, 0, 0, 0, 0, 0, 3]);
  });

  it.each([KHRDracoMeshCompression, EXTMeshoptCompression])('decodes $EXTENSION_NAME', async (Compression) => {
    const file = new GltfFixture();
    file.mesh(file.node('a'), QUAD).setIndices(file.accessor('SCALAR', [0, 1, 2, 1, 3, 2], Uint16Array));
    file.document.createExtension(Compression as typeof KHRDracoMeshCompression).setRequired(true);
    await MeshoptEncoder.ready;
    const encoders = { 'draco3d.encoder': await draco.createEncoderModule(), 'meshopt.encoder': MeshoptEncoder };
    const { mesh } = (await file.read(extendedIo().registerDependencies(encoders))).asset;
    expect(mesh.indices).toHaveLength(6);
    expect(rounded(boundsOf(mesh.positions).max)).toEqual([1, 1, 0]);
  });

  it('repeats GPU instances', async () => {
    const file = new GltfFixture();
    const instances = file.document.createExtension(EXTMeshGPUInstancing).createInstancedMesh();
    instances.setAttribute('TRANSLATION', file.accessor('VEC3', [0, 0, 0, 0, 0, 5]));
    file.mesh(file.node('a').setExtension('EXT_mesh_gpu_instancing', instances));
    const { mesh } = (await file.read(extendedIo())).asset;
    expect(rounded(mesh.positions)).toEqual([...TRIANGLE, 0, 0, 5, 1, 0, 5, 0, 1, 5]);
  });
});

it('converts specular-glossiness to metal-roughness', async () => {
  const file = new GltfFixture();
  const gold = file.document.createExtension(KHRMaterialsPBRSpecularGlossiness).createPBRSpecularGlossiness();
  gold.setDiffuseFactor([0, 0, 0, 1]).setSpecularFactor([1, 0.8, 0.3]).setGlossinessFactor(0.75);
  file.mesh(file.node('a')).setMaterial(file.document.createMaterial().setExtension(gold.extensionName, gold));
  const [material] = (await file.read(extendedIo())).asset.mesh.materials;
  expect(rounded([...material.baseColor, material.metallic, material.roughness])).toEqual([1, 0.8, 0.3, 1, 1, 0.25]);
  expect(material.extensions).toEqual({});
});

describe('rigs', () => {
  it('merges skins, orders parents first and weights a rigid child wholly to its bone', async () => {
    const file = new GltfFixture();
    const hand = file.document.createNode('hand').setTranslation([0, 1, 0]);
    const arm = file.node('arm', file.node('armature')).addChild(hand);
    file.node('camera');
    file.skinned('sleeve', [arm], [0], [1]);
    file.skinned('glove', [hand], [1], [1]);
    file.mesh(file.node('sword', hand));
    file.animate(hand, 'rotation', [0, 1], [0, 0, 0, 1, ...QUARTER_TURN]);
    const { asset } = await file.read();
    expect(asset.rig?.skeleton.names).toEqual(['armature', 'arm', 'hand']);
    expect(asset.rig?.skinJoints).toEqual([1, 2]);
    expect(asset.clips[0]).toMatchObject({ name: 'move', duration: 1, loop: false });
    expect(posedAt(asset, 1)).toEqual([...TRIANGLE, 1, 1, 0, 1, 2, 0, 0, 1, 0, 0, 1, 0, 0, 2, 0, -1, 1, 0]);
  });

  it('takes the bind pose as rest when the file was saved posed, and clips still play as saved', async () => {
    const file = new GltfFixture();
    const hip = file.node('hip');
    const knee = file.node('knee', hip).setTranslation([0, 1, 0]).setRotation(QUARTER_TURN);
    file.skinned('leg', [hip, knee], [0, 1], [0.5, 0.5]);
    file.animate(hip, 'translation', [0, 1], [0, 0, 0, 0, 0, 2]);
    const { asset } = await file.read();
    expect(rounded(asset.mesh.positions)).toEqual(TRIANGLE);
    expect(rounded(asset.rig?.skeleton.rest.rotations ?? [])).toEqual([0, 0, 0, 1, 0, 0, 0, 1]);
    expect(posedAt(asset, 1)).toEqual([0.5, 0.5, 2, 1, 1, 2, 0, 1, 2]);
  });

  it('keeps the four heaviest influences, with a warning', async () => {
    const file = new GltfFixture();
    const joints = [...'abcde'].map((name) => file.node(name));
    file.skinned('mesh', joints, [0, 0, 0, 0, 0], [0.08, 0.04, 0.16, 0.24, 0.48]);
    const { asset, warnings } = await file.read();
    expect([...(asset.rig?.skin.joints.slice(0, 4) ?? [])]).toEqual([4, 3, 2, 0]);
    expect(rounded(asset.rig?.skin.weights.slice(0, 4) ?? [])).toEqual([0.5, 0.25, 0.1667, 0.0833]);
    expect(warnings).toEqual([expect.stringContaining('more than 4 bones')]);
  });

  it('rigs a file that is animated but not skinned, drops a doubled key and sees that it loops', async () => {
    const file = new GltfFixture();
    const lid = file.node('lid');
    file.mesh(lid);
    file.mesh(file.node('chest'));
    file.animate(lid, 'translation', [0, 1, 1, 2], [0, 0, 0, 0, 0, 9, 0, 0, 1, 0, 0, 0]);
    const { asset } = await file.read();
    expect(asset.clips[0].loop).toBe(true);
    expect(posedAt(asset, 1)).toEqual([0, 0, 1, 1, 0, 1, 0, 1, 1, ...TRIANGLE]);
  });
});
