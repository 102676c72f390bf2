// Small, sound files of meshes and images, which between them use most of what each reader knows.
import { NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS, EXTMeshGPUInstancing, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { packGlb, unpack } from '../../src/formats/gltf/container.js';
import { writeGlb } from '../../src/formats/gltf/write.js';
import { nodeCodecs } from '../../src/node/codecs.js';
import { doubles, FbxFixture, integers, layer } from '../support/fbx-fixture.js';
import { GltfFixture, TRIANGLE } from '../support/gltf-fixture.js';
import { read } from '../support/read-fixture.js';

const words = (...values: number[]) => [...new Uint8Array(Int32Array.from(values).buffer)];
const floats = (...values: number[]) => [...new Uint8Array(Float32Array.from(values).buffer)];
const noise = (count: number) => Array.from({ length: count }, (_, at) => (37 * at) % 256);

export const PIXELS = { width: 8, height: 8, pixels: Uint8Array.from(noise(256)) };
export const PNG = await nodeCodecs.encodePng(PIXELS);

export const TGAS = [
  [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 8, 0, 8, 0, 24, 0, ...noise(192)],
  [0, 1, 9, 0, 0, 2, 0, 24, 0, 0, 0, 0, 8, 0, 8, 0, 8, 0x20, ...noise(6), 0xbd, 1, 1, 0, 1],
].map((bytes) => Uint8Array.from(bytes));

const bmp = (depth: number, compression: number, table: number[], data: number[]) =>
  Uint8Array.of(
    ...[0x42, 0x4d, ...words(0, 0, 54 + table.length, 40, 8, 8, 1 | (depth << 16), compression, 0, 0, 0, 0, 0)],
    ...[...table, ...data],
  );
export const BMPS = [
  bmp(24, 0, [], noise(192)),
  bmp(16, 3, words(0xf800, 0x7e0, 0x1f), noise(128)),
  bmp(8, 1, noise(16), [8, 1, 0, 0, 0, 3, 1, 2, 3, 0, 0, 2, 1, 1, 2, 2, 0, 1]),
];

export const OBJ = {
  'a.obj': `mtllib a.mtl\no body\nv 0 0 0 1 0 0\nv 1 0 0 0 1 0\nv 1 1 0 0 0 1\nv 0 1 0 1 1 1\nv 0.5 0.4 1 1 1 0
vt 0 0\nvt 1 0\nvt 1 1\nvn 0 0 1\ng front\nusemtl skin\ns 1\nf 1/1/1 2/2/1 3/3/1 4/1/1\nusemtl coat\nf -1 -2 -3 -4 -5\nl 1 2\n`,
  'a.mtl': `newmtl skin\nKd 1 0.5 0.5\nKs 0.1\nNs 20\nd 0.9\nmap_Kd -s 2 2 -o 0.1 0.1 -clamp on a.png\nmap_d a.tga
newmtl coat\nKe 0.2 0 0\nTr 0.1\nPr 0.4\nPm 0.2\nbump -bm 0.5 a.png\nmap_Pr a.png\n`,
};

const plyHeader = (format: string) => `ply\nformat ${format} 1.0\ncomment TextureFile a.png\nelement vertex 4
property float x\nproperty float y\nproperty float z\nproperty float nx\nproperty float ny\nproperty float nz
property uchar red\nproperty uchar green\nproperty uchar blue\nelement face 2\nproperty list uchar int vertex_indices
property list uchar float texcoord\nproperty int texnumber\nend_header\n`;
const CORNERS = [0, 1, 2, 3].map((at) => [at % 2, at >> 1, at / 8]);
const FACES = [0, 1].map((at) => [at, at + 1, at + 2]);
const FACE_UVS = [0, 0, 1, 0, 0, 1];

export const TEXT_PLY = `${plyHeader('ascii')}${[
  ...CORNERS.map((point) => [...point, 0, 0, 1, 9, 99, 199].join(' ')),
  ...FACES.map((face) => [3, ...face, 6, ...FACE_UVS, 0].join(' ')),
].join('\n')}\n`;
export const BINARY_PLY = Uint8Array.of(
  ...Buffer.from(plyHeader('binary_little_endian')),
  ...CORNERS.flatMap((point) => [...floats(...point, 0, 0, 1), 9, 99, 199]),
  ...FACES.flatMap((face) => [3, ...words(...face), 6, ...floats(...FACE_UVS), ...words(0)]),
);

const facet = (face: number[]) =>
  `facet normal 0 0 1\nouter loop\n${face.map((at) => `vertex ${CORNERS[at].join(' ')}\n`).join('')}endloop\nendfacet\n`;
export const TEXT_STL = FACES.map((face) => `solid part\n${facet(face)}endsolid part\n`).join('');
export const BINARY_STL = Uint8Array.of(
  ...[...Buffer.from('COLOR=abcd'.padEnd(80)), ...words(2)],
  ...FACES.flatMap((face) => [...floats(0, 0, 1, ...face.flatMap((at) => CORNERS[at])), 31, 0]),
);

/** Skinned, morphed, textured and animated, on two bones. */
export function smallFbx(): FbxFixture {
  const file = new FbxFixture({ UpAxis: 1, UpAxisSign: 1, FrontAxis: 2, CoordAxis: 0 });
  const hip = file.model('hip', { 'Lcl Scaling': [1, 2, 1], RotationActive: 1, RotationOrder: 2 }, 0n, 'LimbNode');
  const knee = file.model(
    'knee',
    { 'Lcl Translation': [0, 1, 0], InheritType: 2, PreRotation: [0, 9, 0] },
    hip,
    'LimbNode',
  );
  const model = file.model('body', { GeometricScaling: [1, 1, 1], RotationPivot: [0, 1, 0] });
  const geometry = file.mesh(model, CORNERS.flat(), FACES, [
    layer('Normal', 'ByVertice', '', { Normals: doubles(CORNERS.flatMap(() => [0, 0, 1])) }),
    layer('UV', 'ByPolygonVertex', 'map', { UV: doubles(FACE_UVS), UVIndex: integers([0, 1, 2, 2, 1, 0]) }),
    layer('Color', 'AllSame', '', { Colors: doubles([1, 0, 0, 1]) }),
    layer('Material', 'ByPolygon', '', { Materials: integers([0, 1]) }),
  ]);
  file.skin(geometry, [
    { bone: hip, height: 0, weights: { 0: 1, 1: 1, 2: 0.5 } },
    { bone: knee, height: 1, weights: { 2: 0.5, 3: 1 } },
  ]);
  const shapes = file.connect(file.add('Deformer', 'shapes', 'BlendShape'), geometry);
  const channel = file.connect(file.add('Deformer', 'smile', 'BlendShapeChannel', { DeformPercent: 10 }), shapes);
  const shape = file.add('Geometry', 'smile', 'Shape', {}, [
    ['Indexes', [integers([1])]],
    ['Vertices', [doubles([0, 0, 1])]],
  ]);
  file.connect(shape, channel);
  const paint = {
    DiffuseColor: [1, 0.5, 0.5],
    DiffuseFactor: 0.8,
    EmissiveColor: [0.1, 0, 0],
    EmissiveFactor: 1,
    Shininess: 9,
  };
  const [skin] = ['skin', 'coat'].map((name) => file.connect(file.add('Material', name, '', paint), model));
  const texture = file.add('Texture', 'map', '', { Scaling: [2, 2, 1], Translation: [0.5, 0, 0] }, [
    ['FileName', ['a.png']],
  ]);
  file.connect(file.add('Video', 'map', 'Clip', {}, [['Content', [PNG]]]), file.connect(texture, skin, 'DiffuseColor'));
  const [take, keys] = [file.take('bend', 0, 1), [0, 0.5, 1].map((time) => [time, 40 * time])];
  file.animate(take, knee, 'Lcl Rotation|Z', keys, 0x3000008, Float32Array.of(1, 2, 1e-30, 0));
  file.animate(take, hip, 'Lcl Translation|X', keys, 0x108);
  file.animate(take, channel, 'DeformPercent', keys);
  return file;
}

export const smallAsset = async () => (await read(smallFbx().write())).asset;

/** As JSON with a data URI, and with what our writer never uses. */
export async function foreignGltf(): Promise<string> {
  const { json, binary = [] } = unpack(await writeGlb(await smallAsset()));
  const uri = `data:application/octet-stream;base64,${Buffer.from(binary).toString('base64')}`;
  const glossy = { diffuseFactor: [1, 1, 1, 1], specularFactor: [0.5, 0.5, 0.5], glossinessFactor: 0.5 };
  const clearcoat = { clearcoatFactor: 1, clearcoatTexture: { index: 0, texCoord: 0 } };
  const [first, second] = json.materials ?? [];
  first.extensions = { KHR_materials_clearcoat: clearcoat };
  Object.assign(first, { alphaMode: 'MASK', alphaCutoff: 0.4, normalTexture: { index: 0, scale: 1 } });
  second.extensions = { KHR_materials_pbrSpecularGlossiness: glossy };
  Object.assign(json.meshes?.[0].primitives[0] ?? {}, { mode: 5 });
  json.nodes?.push({ camera: 0, matrix: [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 1, 2, 3, 1] });
  const cameras = [{ type: 'perspective', perspective: { yfov: 1, znear: 0.1 } }];
  const asset = { version: '2.0', copyright: 'nobody' };
  return JSON.stringify({ ...json, asset, cameras, buffers: [{ uri, byteLength: binary.length }] });
}

export async function instancedGlb(isDraco: boolean): Promise<Uint8Array> {
  const file = new GltfFixture();
  const instances = file.document.createExtension(EXTMeshGPUInstancing).createInstancedMesh();
  instances.setAttribute('TRANSLATION', file.accessor('VEC3', [0, 0, 0, 0, 0, 5]));
  instances.setAttribute('ROTATION', file.accessor('VEC4', [0, 0, 0, 1, 0, 1, 0, 0]));
  file
    .mesh(file.node('a').setExtension('EXT_mesh_gpu_instancing', instances), CORNERS.flat())
    .setIndices(file.accessor('SCALAR', [0, 1, 2, 2, 1, 3], Uint16Array))
    .setAttribute('TEXCOORD_0', file.accessor('VEC2', [...FACE_UVS, 1, 1]))
    .setAttribute(
      'TANGENT',
      file.accessor(
        'VEC4',
        CORNERS.flatMap(() => [1, 0, 0, 1]),
      ),
    )
    .setAttribute('COLOR_0', file.accessor('VEC3', [...TRIANGLE, 1, 1, 1]));
  const io = new NodeIO().registerExtensions(ALL_EXTENSIONS);
  if (isDraco) {
    file.document.createExtension(KHRDracoMeshCompression).setRequired(true);
    io.registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() });
  }
  return io.writeBinary(file.document);
}

export async function oldVrm(): Promise<Uint8Array> {
  const { json, binary = new Uint8Array() } = unpack(await writeGlb(await smallAsset()));
  const VRM = {
    meta: { author: 'nobody', licenseName: 'CC0' },
    humanoid: { humanBones: ['hips', 'leftThumbProximal'].map((bone, node) => ({ bone, node })) },
    materialProperties: [{ shader: 'VRM/MToon' }],
    blendShapeMaster: { blendShapeGroups: [{ binds: [{ mesh: 0 }] }] },
    secondaryAnimation: { boneGroups: [{ bones: [1] }] },
  };
  return packGlb({ ...json, extensions: { VRM } }, [binary]);
}
