// A sample body stands in for the models: its picture for what one draws, and its mesh for what the other makes.
import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { writeGlb } from '../../src/formats/gltf/write.js';
import { sampleBody } from '../../src/generate/sample-body.js';
import { describe } from '../../src/generate/words/describe.js';
import { SurfaceIndex } from '../../src/geometry/surface-index.js';
import { SurfaceLook } from '../../src/geometry/surface-look.js';
import { boundsOf } from '../../src/math/bounds.js';
import * as mat4 from '../../src/math/mat4.js';
import * as quat from '../../src/math/quat.js';
import * as vec3 from '../../src/math/vec3.js';
import { assembleMesh, extractPart } from '../../src/model/assemble.js';
import { decodeImages } from '../../src/model/codecs.js';
import { createMaterial, textureUse } from '../../src/model/material.js';
import type { Mesh } from '../../src/model/mesh.js';
import { transformAsset } from '../../src/model/transform.js';
import { nodeCodecs as codecs } from '../../src/node/codecs.js';
import { describePrompt, make } from '../../src/node/make-jobs.js';
import { nodeNetworks as networks } from '../../src/node/networks.js';
import { readAssetFile } from '../../src/node/read.js';
import { generateMesh } from '../../src/pipeline/generators.js';
import { fitCamera, loadScene, Renderer, VIEWS } from '../../src/render/index.js';
import { workspace } from '../support/cli.js';
import { serveComfy } from '../support/servers.js';

const { path } = workspace();
const palette = {
  skin: 0xf3c19d,
  hair: 0x402010,
  shirt: 0x2050c0,
  trousers: 0x209040,
  leather: 0x7c4a28,
  accent: 0xd4372f,
  steel: 0x9fabbc,
  gold: 0xf0bd45,
};
const bodyWith = (changes = {}) => sampleBody({ detail: 0.6, headwear: 'hair', extras: [], palette, ...changes });
const body = bodyWith();
const glb = (mesh: Mesh) => writeGlb({ mesh, clips: [] });
const shapeOf = ({ positions, indices }: Mesh) =>
  assembleMesh([{ name: 'shape', positions: positions.map((value) => value / 3 - 0.2), indices }]);
const partsOf = (mesh: Mesh) => mesh.parts.map((part) => extractPart(mesh, part));
const withBoard = (mesh: Mesh) => {
  const positions = Float32Array.of(-0.7, 0, -0.3, 0.7, 0, -0.3, 0.7, 1.5, -0.3, -0.7, 1.5, -0.3);
  return assembleMesh(
    [...partsOf(mesh), { name: 'board', positions, indices: Uint32Array.of(0, 1, 2, 0, 2, 3) }],
    mesh.materials,
  );
};
const turned = (mesh: Mesh) =>
  transformAsset({ mesh, clips: [] }, mat4.compose(vec3.ZERO, quat.fromAxisAngle(vec3.Y, Math.PI))).mesh;
/** Its own front, and a second where its back should be. */
const twoFaced = (mesh: Mesh) => assembleMesh([...partsOf(mesh), ...partsOf(turned(mesh))], mesh.materials);

async function pictureOf(mesh: Mesh) {
  const camera = fitCamera(mesh.positions, VIEWS.front, 512, 512);
  return codecs.encodePng(new Renderer(await loadScene({ mesh, clips: [] }, codecs)).draw({ camera, floor: false }));
}

/** The strongest channel of the colour that shows at a height, as a share of the body's, from the front or the back. */
async function hueAt(mesh: Mesh, up: number, side: 1 | -1, across = 0) {
  const { min, max } = boundsOf(mesh.positions);
  const height = max[1] - min[1];
  const origin = [(min[0] + max[0]) / 2 + across * height, min[1] + up * height, side * 2 * height];
  const hit = new SurfaceIndex(mesh).cast(Float32Array.from(origin), Float32Array.of(0, 0, -side));
  const color = [
    ...new SurfaceLook(mesh, (await decodeImages(mesh.images, mesh.images.keys(), codecs)).images).colorsAt(hit),
  ];
  return Math.max(...color) < 0.12 ? 'dark' : ['red', 'green', 'blue'][color.indexOf(Math.max(...color))];
}

let [good, armsDown]: Uint8Array[] = [];
beforeAll(async () => {
  [good, armsDown] = [await pictureOf(body.mesh), await pictureOf(bodyWith({ armAngle: 90 }).mesh)];
});
const asPicture = (bytes: Uint8Array) => ({ name: '', mimeType: 'image/png', bytes });
const giving = (mesh: Mesh) => ({ model: async () => ({ name: 'mesh.glb', bytes: await glb(mesh) }) });

test('a description goes through every gate to a painted, repaired and rigged character', async () => {
  const meshes = [withBoard(body.mesh), twoFaced(body.mesh), shapeOf(body.mesh)];
  await describePrompt('a boy in a blue shirt', { output: path('boy.json') });
  const server = await serveComfy({ pictures: [armsDown, good], meshes: await Promise.all(meshes.map(glb)) });
  const options = {
    comfyui: server.url,
    meshWorkflow: 'hunyuan3d',
    seed: 10,
    triangles: 4000,
    threads: 1,
    face: false,
  };
  const { provenance, manifest, files } = await make(path('boy.json'), path('out'), options);
  expect(provenance.tries.map(({ step, seed, fault }) => [step, seed, fault])).toEqual([
    ['reference', 10, expect.stringMatching(/torso lengths from its hip/)],
    ['reference', 11, undefined],
    ['mesh', 10, expect.stringMatching(/overlaps the picture by 0\.[1-4]/)],
    ['mesh', 11, expect.stringMatching(/face on the back/)],
    ['mesh', 12, undefined],
  ]);
  expect(provenance).toMatchObject({ generator: 'outside', seeds: { reference: 11, mesh: 12 } });
  expect(provenance.options).toEqual({ triangles: 4000, face: false });
  expect(provenance.referencePrompt).toMatch(/male child.*blue shirt.*A-pose/);
  expect(provenance.tries.at(-1).frontIou).toBeGreaterThan(0.9);
  expect(readFileSync(path('out', 'provenance.json'), 'utf8')).not.toContain('127.0.0.1');
  expect(manifest).toMatchObject({ bodyPlan: 'humanoid', height: expect.closeTo(1.3, 1), repair: { remeshed: true } });
  expect(files).toEqual(expect.arrayContaining(['description.json', 'reference.png']));
  const { mesh } = (await readAssetFile(path('out', 'character.glb'))).asset;
  // The cheek, the chest and a shin; from behind there is hair in place of the face.
  const column = (side: 1 | -1) =>
    Promise.all([hueAt(mesh, 0.81, side), hueAt(mesh, 0.58, side), hueAt(mesh, 0.2, side, 0.07)]);
  expect([await column(1), await column(-1)]).toEqual([
    ['red', 'blue', 'green'],
    ['dark', 'blue', 'green'],
  ]);
});

test("a mesh with colours of its own takes the picture's only in front", async () => {
  const { asset, rigging, reference } = await generateMesh(asPicture(good), giving(body.mesh), { codecs, networks });
  // In place of a repair: a red card over the chest, with a half of the texture for each side.
  const { min, max } = boundsOf(asset.mesh.positions);
  const [x, y] = [(min[0] + max[0]) / 2, min[1] + 0.58 * (max[1] - min[1])];
  const sides = [1, -1].flatMap((side) =>
    [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
    ].map(([u, v]) => ({ side, u: u * side, v })),
  );
  const card = {
    name: 'card',
    material: 0,
    positions: Float32Array.from(sides.flatMap(({ side, u, v }) => [x + 8 * u, y + 8 * v, side])),
    uvs: [Float32Array.from(sides.flatMap(({ side, u, v }) => [0.5 + side / 4 + u / 5, 0.5 + v / 3]))],
    indices: Uint32Array.of(0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7),
  };
  const red = { width: 32, height: 32, pixels: new Uint8Array(4096).map((_, at) => [200, 20, 20, 255][at % 4]) };
  const material = createMaterial({ textures: { baseColor: textureUse(0) } });
  const mesh = await rigging.repaint(
    assembleMesh([card], [material], [asPicture(await codecs.encodePng(red))]),
    mat4.IDENTITY,
  );
  expect([await hueAt(mesh, 0.5, 1), await hueAt(mesh, 0.5, -1)]).toEqual(['blue', 'red']);
  const { width, height, pixels } = await codecs.decode(asPicture(reference));
  expect([width, ...pixels.subarray(0, 4)]).toEqual([height, 255, 255, 255, 0]);
});

test('the tries are bounded, and each fault is told', async () => {
  const options = { codecs, networks, tries: 2 };
  const broken = {
    model: async () => ({ name: 'mesh.glb', bytes: new Uint8Array() }),
    draw: async () => ({ name: 'a.png', bytes: Uint8Array.of(1) }),
  };
  await expect(generateMesh(asPicture(good), broken, options)).rejects.toThrow(
    /no mesh passed in 2 tries.*seed 0: .*empty.*seed 1: /s,
  );
  await expect(generateMesh(describe('a chef'), broken, options)).rejects.toThrow(/no reference passed in 2 tries/);
  await expect(generateMesh(describe('a fox'), broken, options)).rejects.toThrow(/upright figures, and this is a fox/);
});
