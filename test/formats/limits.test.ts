// Small files that claim too much, and one case of each kind of fault that the fuzzer looks for.

import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { readAvi } from '../../src/formats/avi.js';
import { parseCalibration } from '../../src/formats/calibration.js';
import { packGlb, unpack } from '../../src/formats/gltf/container.js';
import { joinNpy } from '../../src/formats/motion/npy.js';
import { readMotion } from '../../src/formats/motion/read.js';
import { plainSkeleton } from '../../src/formats/motion/recording.js';
import { parseScene } from '../../src/formats/scene-file.js';
import { checkMotion } from '../../src/formats/soundness.js';
import { range } from '../../src/math/scalar.js';
import { LIMITS, type LimitName } from '../../src/model/limits.js';
import { nodeCodecs } from '../../src/node/codecs.js';
import { readAssetFile } from '../../src/node/read.js';
import { parseMarkers } from '../../src/rig/markers.js';
import { BINARY_PLY, foreignGltf, instancedGlb, PNG, TEXT_PLY } from '../fuzz/mesh-samples.js';
import { workspace } from '../support/cli.js';
import { clipOf, keysOf } from '../support/fbx-actor.js';
import { FbxFixture } from '../support/fbx-fixture.js';
import { TRIANGLE } from '../support/gltf-fixture.js';
import { bytesOf, read } from '../support/read-fixture.js';
import { avi } from './dynacap-fixture.js';

const { path } = workspace();
const FOREIGN = await foreignGltf();
const motion = (content) => readMotion(bytesOf(content), { name: 'take' });

function gltf(change) {
  const json = JSON.parse(FOREIGN);
  change(json, json.meshes[0].primitives[0]);
  return read(JSON.stringify(json));
}

/** An accessor with no data is all zeros, however many. */
const zeros = (json, count: number, type: string) => json.accessors.push({ count, type, componentType: 5126 }) - 1;
const shown = (json, count: number) => json.nodes.push(...range(count).map(() => ({ mesh: 0 })));

function pngOf(width: number, height: number) {
  const bytes = Buffer.from(PNG);
  bytes.writeUint32BE(width, 16);
  bytes.writeUint32BE(height, 20);
  return bytes;
}

function textured(...images: Uint8Array[]) {
  return gltf((json) => {
    json.images = images.map((bytes) => ({ uri: `data:;base64,${Buffer.from(bytes).toString('base64')}` }));
    json.textures = images.map((_, source) => ({ source }));
  });
}

const JPEG = Uint8Array.of(0xff, 0xd8, 0xff, 0xe0, 0, 4, 0, 0, 0xff, 0xc2, 0, 17, 8, 0, 9, 0xff, 0xff, ...range(20));
const WEBP = Buffer.from('RIFF....WEBPVP8X........\x08\0\0\0\0\x01', 'latin1');

function bvh({ joints = 1, rows = '0\n9', step = 0.1, offset = 1 } = {}) {
  const tree = `${`JOINT a\n{\nOFFSET 0 ${offset} 0\n`.repeat(joints - 1)}${'}\n'.repeat(joints)}`;
  return `HIERARCHY\nROOT hips\n{\nOFFSET 0 0 0\nCHANNELS 1 Xposition\n${tree}MOTION\nFrame Time: ${step}\n${rows}\n`;
}

function fbx(build: (file: FbxFixture, model: bigint, geometry: bigint) => void, faces = [[0, 1, 2]]) {
  const file = new FbxFixture();
  const model = file.model('body');
  build(file, model, file.mesh(model, TRIANGLE, faces));
  return read(file.write('binary 32'));
}

async function lyingDraco() {
  const { json, binary } = unpack(await instancedGlb(true));
  // Edgebreaker's counts of vertices and faces, the second now 2^28.
  binary.set([4, 0x80, 0x80, 0x80, 0x80, 1], Buffer.from(binary).indexOf('DRACO') + 12);
  return read(packGlb(json, [binary]));
}

const OVER: [LimitName, string, () => unknown][] = [
  [
    'fileBytes',
    'a file',
    () => {
      writeFileSync(path('big.glb'), '');
      truncateSync(path('big.glb'), 2 ** 31);
      return readAssetFile(path('big.glb'));
    },
  ],
  ['textBytes', 'text', () => parseScene(new Uint8Array(LIMITS.textBytes.most + 1))],
  ['unpackedBytes', 'an accessor of zeros', () => gltf((json) => zeros(json, 1e9, 'MAT4'))],
  [
    'unpackedBytes',
    'meshopt',
    () =>
      gltf(({ bufferViews: [view] }) => {
        view.extensions = { EXT_meshopt_compression: { ...view, byteStride: 16, count: 1e9, mode: 'ATTRIBUTES' } };
      }),
  ],
  ['triangles', 'Draco', lyingDraco],
  [
    'triangles',
    'a mesh at many nodes',
    () =>
      gltf((json, part) => {
        part.indices = zeros(json, 3e5, 'SCALAR');
        shown(json, 300);
      }),
  ],
  [
    'triangles',
    'an FBX geometry at many models',
    () =>
      fbx(
        (file, _, geometry) => range(260).map(() => file.connect(geometry, file.model('copy'))),
        [new Array(1e5).fill(0)],
      ),
  ],
  ['triangles', 'a PLY', () => read(TEXT_PLY.replace('face 2', 'face 4000000000'))],
  [
    'vertices',
    'a PLY',
    () =>
      read(Buffer.from(Buffer.from(BINARY_PLY).toString('latin1').replace('vertex 4', 'vertex 99000000'), 'latin1')),
  ],
  [
    'parts',
    'GPU instances',
    () =>
      gltf((json) => {
        json.nodes.push({
          mesh: 0,
          extensions: { EXT_mesh_gpu_instancing: { attributes: { SCALE: zeros(json, 1e6, 'VEC3') } } },
        });
      }),
  ],
  [
    'morphVertices',
    'morphs',
    () =>
      gltf((json, part) => {
        Object.assign(part, {
          attributes: { POSITION: zeros(json, 1e6, 'VEC3') },
          indices: undefined,
          targets: range(101).map(() => ({})),
        });
      }),
  ],
  [
    'nodeDepth',
    'a glTF',
    () =>
      gltf(({ nodes }) => {
        for (const _ of range(2001)) nodes.push({ children: [nodes.length - 1] });
      }),
  ],
  ['nodeDepth', 'a BVH', () => motion(bvh({ joints: 2001 }))],
  ['bones', 'a BVH', () => motion(bvh({ joints: 10_001 }))],
  ['keys', 'a BVH', () => motion(bvh({ joints: 2000, rows: '0\n'.repeat(50_001) }))],
  [
    'frames',
    'an .npz',
    () => {
      const poses = joinNpy({ type: '<f4', shape: [1e9, 0], isFortran: false }, new Uint8Array());
      return motion(zipSync({ 'poses.npy': poses }));
    },
  ],
  ['clipSeconds', 'a BVH', () => motion(bvh({ step: 1e6 }))],
  [
    'clipSeconds',
    'an FBX',
    () =>
      fbx((file, model) =>
        file.animate(file.take('a', 0, 1e5), model, 'Lcl Rotation|Z', [
          [0, 0],
          [1e5, 9],
        ]),
      ),
  ],
  ['imageSide', 'a PNG', () => textured(pngOf(8, 20_000))],
  ['imageSide', 'a JPEG', () => textured(JPEG)],
  ['imageSide', 'a WebP', () => textured(WEBP)],
  ['imageSide', 'a picture', () => nodeCodecs.decode({ name: '', mimeType: 'image/png', bytes: pngOf(1e5, 1e5) })],
  ['texturePixels', 'many textures', () => textured(...range(33).map(() => pngOf(8192, 8192)))],
  [
    'videoSide',
    'an AVI',
    () => {
      const file = avi(['a', 'b'], { width: 60_000, height: 8 });
      return readAvi((offset, length) => file.subarray(offset, offset + length), file.length);
    },
  ],
  ['faceCorners', 'an OBJ', () => read(`v 0 0 0\nv 1 0 0\nv 0 1 0\nf ${'1 2 3 '.repeat(4000)}\n`)],
  ['magnitude', 'a vertex', () => read('v 0 0 0\nv 1e30 0 0\nv 0 1 0\nf 1 2 3\n')],
  [
    'magnitude',
    'scales that multiply',
    () =>
      gltf(({ nodes, animations }) => {
        nodes.push({ scale: [1e7, 1, 1], children: [nodes.length + 1] }, { scale: [1e7, 1, 1] });
        animations[0].channels[0].target.node = nodes.length - 1;
      }),
  ],
  ['magnitude', 'a marker', () => parseMarkers(bytesOf('{"joints": {"Hips": [0, 1e39, 0]}}'))],
  ['fields', 'a calibration', () => parseCalibration(bytesOf(JSON.stringify({ cameras: new Array(150_000).fill(0) })))],
  ['nesting', 'JSON', () => parseScene(bytesOf(`${'['.repeat(1e5)}${']'.repeat(1e5)}`))],
  ['nesting', 'an FBX', () => read(`FBXHeaderExtension: {\n${'A: {\n'.repeat(1e5)}`)],
];

describe('limits', () => {
  it.each(OVER)('%s refuses %s, with the count and the mend', async (name, _, open) => {
    const { most, unit, mend } = LIMITS[name];
    const error = await (async () => open())().catch((thrown) => thrown);
    expect(error.name).toBe('InputError');
    expect(error.message).toMatch(/ has [\d,.e+]+ /);
    expect(error.message).toContain(`${unit}, and the limit is ${most.toLocaleString('en')}; ${mend}`);
  });

  it('lets 32 textures of 8k and a line of 1,000 bones through', async () => {
    expect((await textured(...range(32).map(() => pngOf(8192, 8192)))).asset.mesh.images).toHaveLength(32);
    expect((await motion(bvh({ joints: 1000 }))).recording.skeleton.names).toHaveLength(1000);
  });

  it('takes the steep tangents of a quick spline for rates, and not for scales', () => {
    const bones = range(12).map((bone) => ({ name: 'a', parent: bone - 1, offset: [0, 1, 0] as const }));
    const pop = (seconds: number) => {
      const keys = keysOf(
        [0, seconds],
        [0, 0, 30, 30, 1, 0].map((value) => [value, value, value]),
        'cubic',
      );
      return () =>
        checkMotion(plainSkeleton(bones), [
          clipOf(
            'pop',
            seconds,
            bones.map((_, bone) => ({ bone, path: 'scale', ...keys })),
          ),
        ]);
    };
    expect(pop(1 / 30)).not.toThrow();
    expect(pop(30)).toThrow('with its parents');
  });

  it('are those in the manual', () => {
    const rows = readFileSync('docs/limits.md', 'utf8').matchAll(/^\| `(\w+)` +\| +([\d,]+) \|/gm);
    expect([...rows].map(([, name, most]) => [name, most])).toEqual(
      Object.entries(LIMITS).map(([name, { most }]) => [name, most.toLocaleString('en')]),
    );
  });
});

describe('damage', () => {
  it.each<[RegExp, () => unknown]>([
    [
      /nodes\[0\]\.children\[0\] is 99, and there is no such entry in nodes/,
      () => gltf(({ nodes }) => Object.assign(nodes[0], { children: [99] })),
    ],
    [
      /attributes\.POSITION is \d+, and that accessor is no VEC3/,
      () => gltf((_, part) => Object.assign(part.attributes, { POSITION: part.indices })),
    ],
    [
      /materials\[0\]\.emissiveFactor\[0\] is null/,
      () => gltf(({ materials }) => Object.assign(materials[0], { emissiveFactor: [null] })),
    ],
    [/nodes\[0\]\.name is 7/, () => gltf(({ nodes }) => Object.assign(nodes[0], { name: 7 }))],
    [
      /scenes\[0\]\.nodes\[0\] is -1/,
      () => gltf(({ scenes }) => Object.assign(scenes[0], { nodes: new Array(150_000).fill(-1) })),
    ],
    [/uses sampler 9/, () => gltf(({ animations }) => Object.assign(animations[0].channels[0], { sampler: 9 }))],
    [
      /accessor 0 runs past/,
      () =>
        gltf(({ accessors: [own] }) => {
          own.sparse = {
            count: 1,
            indices: { bufferView: 0, byteOffset: 9999, componentType: 5121 },
            values: { bufferView: 0 },
          };
        }),
    ],
    [/such as 1e999/, () => read(FOREIGN.replace('"alphaCutoff":0.4', '"alphaCutoff":1e999'))],
    [
      /the translation of "hips" in clip "take" has a value that is not a number/,
      () => motion(bvh({ rows: '0\n1e39' })),
    ],
    [/bone "a" has a value that is not a number/, () => motion(bvh({ joints: 2, offset: 1e39 }))],
    [/too close in time/, () => motion(bvh({ step: 1e-60 }))],
    [
      /version is \{"toString":1\}/,
      () => parseScene(bytesOf('{"format": "rigwright-scene", "version": {"toString": 1}}')),
    ],
    [/list of files cannot be read/, () => read(Buffer.alloc(22, 0x7f).fill('PK\x05\x06', 0, 4))],
    [/not motion in a format/, () => motion(`${'\n'.repeat(60_000)}a`)],
  ])('is refused by its cause: %s', async (cause, open) => {
    const error = await (async () => open())().catch((thrown) => thrown);
    expect([error.name, error.message]).toEqual(['InputError', expect.stringMatching(cause)]);
  });

  it('takes null and -1 for "none", as exporters write them', async () => {
    const { asset } = await gltf(({ nodes, bufferViews }, part) => {
      Object.assign(nodes[0], { mesh: -1, skin: -1, children: nodes[0].children ?? null, extras: null });
      Object.assign(part.targets[0], { TEXCOORD_0: -1, extra: { name: 'smile' } });
      bufferViews[0].byteStride ??= 0;
    });
    expect(asset).toEqual((await gltf(() => {})).asset);
  });

  it('gives a rotation key of any length the length 1', async () => {
    const { asset } = await gltf((json) => {
      const { channels, samplers } = json.animations[0];
      const own = samplers[channels.find(({ target }) => target.path === 'rotation').sampler];
      own.output = zeros(json, json.accessors[own.output].count, 'VEC4');
    });
    expect([...asset.clips[0].tracks.find((track) => track.path === 'rotation').values.subarray(0, 4)]).toEqual([
      0, 0, 0, 1,
    ]);
  });
});
