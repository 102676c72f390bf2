import { NodeIO } from '@gltf-transform/core';
import { expect, it } from 'vitest';
import { packGlb, unpack } from '../../src/formats/gltf/container.js';
import { jointPosition, worldMatrices } from '../../src/model/skeleton.js';
import { GltfFixture, rounded, TRIANGLE } from '../support/gltf-fixture.js';
import { read } from '../support/read-fixture.js';

const NODES = ['hips', 'thumb base', 'thumb middle', 'thumb tip'];

/** A skinned triangle with a morph and one unused vertex, whose thumb bones carry no skin. */
async function avatar(edit: (json) => void) {
  const file = new GltfFixture();
  const hips = file.node(NODES[0]);
  NODES.slice(1).reduce((parent, name) => file.node(name, parent).setTranslation([1, 0, 0]), hips);
  const body = file.node('body').setSkin(file.document.createSkin().addJoint(hips));
  const offsets = file.accessor('VEC3', [9, 9, 9, 0, 0, 1, 0, 0, 0, 0, 0, 0]);
  file
    .mesh(body, [5, 5, 5, ...TRIANGLE])
    .setIndices(file.accessor('SCALAR', [1, 2, 3], Uint16Array))
    .setAttribute('JOINTS_0', file.accessor('VEC4', Array(16).fill(0), Uint16Array))
    .setAttribute('WEIGHTS_0', file.accessor('VEC4', Array(16).fill(0.25)))
    .addTarget(file.document.createPrimitiveTarget('smile').setAttribute('POSITION', offsets))
    .setMaterial(file.document.createMaterial('skin').setBaseColorFactor([1, 0.5, 0.5, 1]));
  const { json, binary = new Uint8Array() } = unpack(await new NodeIO().writeBinary(file.document));
  edit(json);
  const { asset, warnings } = await read(packGlb(json, [binary]));
  const { skeleton, boneRoles = {} } = asset.rig ?? expect.unreachable();
  const roles = Object.fromEntries(Object.entries(boneRoles).map(([role, bone]) => [role, skeleton.names[bone]]));
  return { ...asset, warnings, roles, tip: rounded(jointPosition(worldMatrices(skeleton), boneRoles.leftThumbDistal)) };
}

const ROLES = { hips: NODES[0], leftThumbMetacarpal: NODES[1], leftThumbProximal: NODES[2], leftThumbDistal: NODES[3] };

it('turns VRM 0 to face +Z, renames its thumb and finds morph names on primitives', async () => {
  const { mesh, roles, tip, warnings, copyright } = await avatar((json) => {
    const names = ['hips', 'leftThumbProximal', 'leftThumbIntermediate', 'leftThumbDistal'];
    const humanBones = [...names.map((bone, node) => ({ bone, node })), { bone: 'jaw', node: -1 }];
    const meta = { author: 'the test', licenseName: 'CC0' };
    json.extensions = { VRM: { humanoid: { humanBones }, meta, materialProperties: [{ shader: 'VRM/MToon' }] } };
    json.meshes[0].primitives[0].extras = json.meshes[0].extras;
    json.meshes[0].extras = undefined;
  });
  expect([roles, tip, copyright]).toEqual([ROLES, [-3, 0, 0], 'the test, CC0']);
  expect(rounded(mesh.positions)).toEqual([0, 0, 0, -1, 0, 0, 0, 1, 0]);
  const [{ name, positions }] = mesh.parts[0].morphs;
  expect([name, rounded(positions)]).toEqual(['smile', [0, 0, -1, 0, 0, 0, 0, 0, 0]]);
  expect(mesh.materials[0]).toMatchObject({ baseColor: [1, 0.5, 0.5, 1], metallic: 0 });
  expect(warnings).toEqual([expect.stringContaining('left out: toon shading;')]);
});

it('leaves VRM 1 as it stands, and says what it leaves out', async () => {
  const { mesh, roles, tip, warnings } = await avatar((json) => {
    const humanBones = Object.fromEntries(Object.keys(ROLES).map((role, node) => [role, { node }]));
    const expressions = { preset: { happy: { morphTargetBinds: [{ node: 4, index: 0, weight: 1 }] } } };
    json.extensionsRequired = ['VRMC_vrm'];
    json.extensions = {
      VRMC_vrm: { humanoid: { humanBones: { ...humanBones, jaw: { node: 99 } } }, expressions },
      VRMC_springBone: { springs: [{}] },
    };
    json.materials[0].extensions = { VRMC_materials_mtoon: {}, KHR_materials_unlit: {} };
  });
  expect([roles, tip, rounded(mesh.positions)]).toEqual([ROLES, [3, 0, 0], TRIANGLE]);
  expect(Object.keys(mesh.materials[0].extensions)).toEqual(['KHR_materials_unlit']);
  expect(warnings).toEqual([
    expect.stringContaining('left out: expressions, springs, toon shading;'),
    expect.stringContaining('"jaw" names a node that does not exist'),
  ]);
});
