import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, it } from 'vitest';
import * as z from 'zod';
import { writeGlb } from '../../src/formats/gltf/write.js';
import { manifestSchema } from '../../src/formats/manifest.js';
import { sampleBody } from '../../src/generate/sample-body.js';
import { extractPart } from '../../src/model/assemble.js';
import { CLIP_NAMES } from '../../src/motion/clips.js';
import { readAssetFile } from '../../src/node/read.js';
import { provenanceSchema } from '../../src/pipeline/provenance.js';
import { workspace } from '../support/cli.js';
import { validateGlb } from '../support/validate.js';

const { path, run } = workspace();
const readJson = (file: string) => JSON.parse(readFileSync(file, 'utf8'));
const pngSize = (file: string) => [16, 20].map((at) => readFileSync(file).readUInt32BE(at));
let made: ReturnType<typeof run>;

beforeAll(async () => {
  writeFileSync(path('knight.glb'), await writeGlb({ mesh: sampleBody({ detail: 0.4 }).mesh, clips: [] }));
  made = run('make', 'knight.glb', '-o', 'out', '--json', '--progress', '--threads', '2');
});

it('prints the result to stdout and the stages to stderr', () => {
  expect(made.status, made.stderr).toBe(0);
  expect(JSON.parse(made.stdout).manifest).toEqual(readJson(path('out', 'manifest.json')));
  expect(made.stderr).toMatch(/read.*skeleton.*weights.*motion.*audit.*review.*write/s);
});

it('writes a valid GLB that keeps the mesh and has every clip', async () => {
  expect((await validateGlb(readFileSync(path('out', 'character.glb')))).errors).toEqual([]);
  const [source, { asset }] = await Promise.all(
    [path('knight.glb'), path('out', 'character.glb')].map((file) => readAssetFile(file)),
  );
  // Only the mouth is cut, in the skin and in the line that is drawn on it.
  const uncut = ({ mesh }: typeof asset) =>
    mesh.parts.filter(({ name }) => !/body|mouth/.test(name)).map((part) => extractPart(mesh, part).indices);
  expect(uncut(asset)).toEqual(uncut(source.asset));
  expect(asset.mesh.materials.slice(0, -1)).toEqual(source.asset.mesh.materials);
  expect(asset.clips.map(({ name }) => name)).toEqual(CLIP_NAMES);
  expect(asset.rig?.skeleton.names.slice(0, 2)).toEqual(['Root', 'mixamorig:Hips']);
});

it('writes a manifest that meets the published schema', () => {
  const [schema, manifest] = [readJson('schema/manifest.schema.json'), readJson(path('out', 'manifest.json'))];
  expect(schema, 'run `npm run generate`').toEqual(manifestSchema());
  expect(z.fromJSONSchema(schema).safeParse(manifest).error).toBeUndefined();
  expect(z.fromJSONSchema(schema).safeParse({ ...manifest, legs: -1 }).success).toBe(false);
  expect(manifest).toMatchObject({
    version: 1,
    bodyPlan: 'humanoid',
    legs: 2,
    wings: 0,
    feet: ['mixamorig:LeftFoot', 'mixamorig:RightFoot'],
  });
  expect(manifest.clips[1]).toMatchObject({ name: 'walk', loop: true, direction: [0, 0, 1] });
});

it('records what it was made from, as the published schema says', () => {
  const [schema, provenance] = [readJson('schema/provenance.schema.json'), readJson(path('out', 'provenance.json'))];
  expect(schema, 'run `npm run generate`').toEqual(provenanceSchema());
  expect(z.fromJSONSchema(schema).safeParse(provenance).error).toBeUndefined();
  const { version, devDependencies } = readJson('package.json');
  const sha256 = createHash('sha256')
    .update(readFileSync(path('knight.glb')))
    .digest('hex');
  expect(provenance).toEqual({
    version: 1,
    rigwright: version,
    generator: 'none',
    inputs: [{ role: 'mesh', name: 'knight.glb', sha256, licence: 'unknown' }],
    seeds: {},
    options: {},
    models: [
      {
        name: 'MediaPipe face_landmark',
        use: 'vision',
        version: devDependencies['@mediapipe/holistic'],
        licence: 'Apache-2.0',
      },
    ],
    servers: [],
  });
});

it('writes the levels of detail, the face and its picture', async () => {
  const { lods, face, triangles, repair } = readJson(path('out', 'manifest.json'));
  const counts = await Promise.all(
    lods.map(async ({ file }) => (await readAssetFile(path('out', file))).asset.mesh.indices.length / 3),
  );
  expect(counts).toEqual(lods.map((lod) => lod.triangles));
  expect(counts.map((count) => count / triangles)).toEqual([0.5, 0.25, 0.1].map((share) => expect.closeTo(share, 1)));
  expect([face.shapes.smile, repair]).toEqual([['smile'], undefined]);
  expect(pngSize(path('out', 'review', 'close-ups', 'expressions.png'))[0]).toBeGreaterThan(1000);
});

it('takes triangles out of a clean mesh only when asked, and says so', () => {
  expect(run('rig', 'out/character.glb', '-o', 'light.glb', '--triangles', '5000').stdout).toMatch(
    /(5,000|4,9\d\d) triangles.*of its own\nRepaired, because it has.*\n {2}reduced it/,
  );
});

it('gives the same bytes on one thread as on two', () => {
  const one = run('make', 'knight.glb', '-o', 'alone', '--threads', '1', '--json');
  expect(one.status, one.stderr).toBe(0);
  for (const file of JSON.parse(one.stdout).files)
    expect(readFileSync(path('alone', file)).equals(readFileSync(path('out', file))), file).toBe(true);
});

it('rigs its own sample without clips', async () => {
  run('sample', '-o', 'sample.glb');
  expect(run('rig', 'sample.glb', '-o', 'rigged.glb', '--height', '2').stdout).toMatch(/rigged\.glb.*bones/);
  const { asset } = await readAssetFile(path('rigged.glb'));
  expect(asset.clips).toEqual([]);
  expect(asset.mesh.indices).toEqual((await readAssetFile(path('sample.glb'))).asset.mesh.indices);
  expect(asset.mesh.positions.reduce((top, value, at) => (at % 3 === 1 ? Math.max(top, value) : top), 0)).toBeCloseTo(
    2,
  );
});

it('renders a moment of a clip at the size asked for', () => {
  run('render', 'out/character.glb', '--clip', 'run', '--time', '0.1', '--size', '320x200', '-o', 'run.png');
  expect(pngSize(path('run.png'))).toEqual([320, 200]);
});

it('inspects, and takes back the markers that it saved', () => {
  const found = JSON.parse(run('inspect', 'knight.glb', '--json', '--save-markers', 'markers.json').stdout);
  expect(found.body).toMatchObject({ plan: 'humanoid', up: { axis: '+Y' }, forward: { axis: '+Z' } });
  const pinned = JSON.parse(run('inspect', 'knight.glb', '--json', '--markers', 'markers.json').stdout);
  expect(pinned.body.joints.LeftHand).toEqual(found.body.joints.LeftHand.map((value) => expect.closeTo(value, 4)));
});
