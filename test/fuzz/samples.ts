// The sound files that are mutated, by parser. All are generated.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { writeDynamicsModel } from '../../src/dynamics/model-file.js';
import { settingsOf } from '../../src/dynamics/settings.js';
import { writeCheckpoint } from '../../src/dynamics/training/checkpoint-file.js';
import { trainModel } from '../../src/dynamics/training/train.js';
import { writeFbx } from '../../src/formats/fbx/write/write.js';
import { writeGlb } from '../../src/formats/gltf/write.js';
import { writeWebGlb } from '../../src/formats/gltf/write-web.js';
import { bonesOf } from '../../src/formats/motion/keyed.js';
import { ZIP_DATE } from '../../src/formats/zip/date.js';
import { describe } from '../../src/generate/words/describe.js';
import { range } from '../../src/math/scalar.js';
import { nodeCodecs as codecs } from '../../src/node/codecs.js';
import { captureFiles } from '../../src/node/dynamics-capture-folder.js';
import { writeViews } from '../../src/node/dynamics-capture-views.js';
import { exportClip } from '../../src/pipeline/export.js';
import { exportModel } from '../../src/pipeline/export-model.js';
import { tubeCapture } from '../dynamics/tube.js';
import { avi, calibrationText, writeActor } from '../formats/dynacap-fixture.js';
import { actor } from '../support/fbx-actor.js';
import { smplArchive, smplArrays, smplPickle } from '../support/smpl-model.js';
import type { Sample } from './cases.js';
import * as meshes from './mesh-samples.js';

type Contents = Record<string, string | Uint8Array | object>;

function bytesOf(content: Contents[string]): Uint8Array {
  if (content instanceof Uint8Array) return content;
  return Buffer.from(typeof content === 'string' ? content : JSON.stringify(content));
}

function filesOf(contents: Contents) {
  return Object.fromEntries(Object.entries(contents).map(([name, content]) => [name, bytesOf(content)]));
}

function samplesOf(parser: string, reader: Sample['reader'], ...each: Contents[]): Sample[] {
  return each.map((contents) => ({ parser, reader, files: filesOf(contents) }));
}

const zipOf = (contents: Contents) => zipSync(filesOf(contents), { mtime: ZIP_DATE });

/** The first is a rigged humanoid. */
async function meshSamples(): Promise<Sample[]> {
  const [body, small, fbx] = [actor(), await meshes.smallAsset(), meshes.smallFbx()];
  const obj = { ...meshes.OBJ, 'a.png': meshes.PNG, 'a.tga': meshes.TGAS[0] };
  const smpl = smplArrays({ sides: 3, shapes: 2 });
  const glbs = [await writeGlb(body), await writeGlb(small), await meshes.instancedGlb(false)];
  const packed = [await writeWebGlb(small, { codecs }), await meshes.instancedGlb(true)];
  const vrms = [(await exportModel(body, { to: 'vrm', codecs, title: 'a' })).bytes, await meshes.oldVrm()];
  const fbxs = [fbx.write('binary 32'), fbx.write('binary 64'), (await writeFbx(small, { codecs })).bytes];
  const as = (name: string, all: Uint8Array[]) => all.map((bytes) => ({ [name]: bytes }));
  return [
    samplesOf('GLB', 'mesh', ...as('a.glb', glbs)),
    samplesOf('glTF', 'mesh', { 'a.gltf': await meshes.foreignGltf() }),
    samplesOf('GLB with meshopt or Draco', 'mesh', ...as('a.glb', packed)),
    samplesOf('VRM', 'mesh', ...as('a.vrm', vrms)),
    samplesOf('FBX, binary', 'mesh', ...as('a.fbx', fbxs)),
    samplesOf('FBX, text', 'mesh', { 'a.fbx': fbx.write('text') }),
    samplesOf('OBJ and MTL', 'mesh', meshes.OBJ, meshes.OBJ, obj),
    samplesOf('PLY', 'mesh', { 'a.ply': meshes.TEXT_PLY }, { 'a.ply': meshes.BINARY_PLY }),
    samplesOf('STL', 'mesh', { 'a.stl': meshes.TEXT_STL }, { 'a.stl': meshes.BINARY_STL }),
    samplesOf('zip', 'mesh', { 'a.zip': zipOf(obj) }, { 'a.zip': zipOf({ 'b.zip': zipOf({ 'm/a.glb': glbs[1] }) }) }),
    samplesOf(
      'SMPL model',
      'mesh',
      { 'a.npz': smplArchive(smpl) },
      { 'a.pkl': smplPickle(smpl, 2) },
      { 'a.pkl': smplPickle(smpl, 0) },
    ),
    samplesOf('BMP', 'bmp', ...as('a.bmp', meshes.BMPS)),
    samplesOf('TGA', 'tga', ...as('a.tga', meshes.TGAS)),
    samplesOf(
      'PNG and WebP',
      'picture',
      { 'a.png': meshes.PNG },
      { 'a.webp': await codecs.encodeWebp(meshes.PIXELS, 80) },
    ),
  ].flat();
}

const asfBone = (name: string) => `begin\nname ${name}\ndirection 0 -1 0\nlength 4\naxis 0 0 20 XYZ\ndof rx rz\nend\n`;
const ACCLAIM = {
  'a.amc': `:FULLY-SPECIFIED\n:DEGREES\n${[1, 2, 3].map((at) => `${at}\nroot 0 9 ${at} 0 5 0\nfemur ${at}0 2\ntibia 3 4\n`).join('')}`,
  'a.asf': `:units\nangle deg\n:root\norder TX TY TZ RX RY RZ\naxis XYZ\nposition 0 0 0\norientation 0 0 0
:bonedata\n${asfBone('femur')}${asfBone('tibia')}:hierarchy\nbegin\nroot femur\nfemur tibia\nend\n`,
};

async function motionSamples(): Promise<Sample[]> {
  const body = actor();
  const [bvh, vrma, npz] = (['bvh', 'vrma', 'npz'] as const).map(
    (to) => exportClip(body, { to, clip: 'swing', fps: 4 }).bytes,
  );
  const arrays = {
    poses: range(3).map((at) => range(72).map(() => at / 9)),
    trans: range(3).map((at) => [at, 1, 0]),
    fps: 30,
  };
  const unturned = range(24).map(() => range(3).map((row) => range(3).map((column) => Number(row === column))));
  const keyframes = [0, 1].map((at) => ({ time_sec: at, root_offset: [0, at, 1], local_rotation_matrices: unturned }));
  const keyed = {
    ...{ format: 'rigwright-clip', version: 1, name: 'a', duration: 1, loop: true, roles: { hips: 1 } },
    bones: bonesOf(body.rig.skeleton),
    keys: ['hold', 'smooth'].map((easing, at) => ({
      ...{ time: at / 2, easing },
      bones: [{ bone: 1, rotation: [0, at / 9, 0, 1], translation: [0, 1, at] }],
    })),
  };
  return [
    samplesOf('BVH', 'motion', { 'a.bvh': bvh }),
    samplesOf('AMC and ASF', 'motion', ACCLAIM),
    samplesOf('VRMA, and GLB as motion', 'motion', { 'a.vrma': vrma }, { 'a.glb': await writeGlb(body) }),
    samplesOf('FBX as motion', 'motion', { 'a.fbx': meshes.smallFbx().write('binary 32') }),
    samplesOf('SMPL motion', 'motion', { 'a.npz': npz }, { 'a.json': arrays }, { 'a.json': { keyframes } }),
    samplesOf('keyed clip', 'motion', { 'a.clip.json': keyed }),
  ].flat();
}

const QUALISYS = `<calibration>\n<camera active="1">\n<fov_video bottom="719" left="0" right="1279" top="0"/>
<transform r11="1" r12="0" r13="0" r21="0" r22="0" r23="1" r31="0" r32="-1" r33="0" x="0" y="-4000" z="1500"/>
<intrinsic centerPointU="40960" centerPointV="23040" focalLengthU="64000" focalLengthV="64000" radialDistortion1="-0.2"
radialDistortion2="0" radialDistortion3="0" tangentalDistortion1="0" tangentalDistortion2="0"/>\n</camera>\n</calibration>\n`;

function smallSamples(): Sample[] {
  const step = { clip: 'idle', seconds: 1, blend: 0.2, rate: 1, turn: 10 };
  const scene = {
    ...{ format: 'rigwright-scene', version: 1, name: 'a', size: [64, 64], fps: 5 },
    tracks: [{ name: 'a', character: { builtIn: 'block' }, position: [0, 0, 0], facing: 9, clips: [step] }],
    camera: [0, 1].map((time) => ({ time, position: [time, 1, 5], target: [0, 1, 0], fov: 35, move: 'ease' })),
  };
  const matrix = [
    [1000, 0, 640],
    [0, 1000, 360],
    [0, 0, 1],
  ];
  const camera = { size: [1280, 720], matrix, distortions: [-0.2], rotation: [1.5, 0, 0], translation: [0, 1.5, 4] };
  const beat = {
    seconds: 0.5,
    ease: 'snap',
    head: [0, 9, 0],
    hands: { at: 'chin', offset: [0, 0, 0.1] },
    feet: { heel: 5 },
  };
  const described = ['a knight in a red cape', 'a brown fox'].map((words) => ({
    'a.json': describe(words).description,
  }));
  return [
    samplesOf('scene', 'scene', { 'a.scene.json': scene }),
    samplesOf('markers', 'markers', {
      'a.json': { version: 1, joints: { LeftHand: [0.7, 1.4, 0], Hips: [0, 0.9, 0] } },
    }),
    samplesOf('bone map', 'boneMap', { 'a.json': { version: 1, source: { hips: 'a' }, target: { head: 'b' } } }),
    samplesOf('description', 'description', ...described),
    samplesOf(
      'calibration',
      'calibration',
      { 'a.json': { version: 1, up: 'z', cameras: [camera] } },
      { 'a.txt': QUALISYS },
    ),
    samplesOf('beats', 'beats', { 'a.beats.json': { version: 1, beats: [beat], hold: 1, cycle: [beat], times: 2 } }),
    samplesOf('AVI', 'avi', { 'a.avi': avi(['one', 'two', 'three'], { width: 8, height: 8 }) }),
  ].flat();
}

/** The files that some work leaves in a folder. */
async function written(write: (folder: string) => Promise<void>): Promise<Contents> {
  const folder = mkdtempSync(join(tmpdir(), 'rigwright-fuzz-'));
  await write(folder);
  const files = readdirSync(folder)
    .sort()
    .map((name) => [name, readFileSync(join(folder, name))]);
  rmSync(folder, { recursive: true });
  return Object.fromEntries(files);
}

async function dynamicsSamples(): Promise<Sample[]> {
  const tube = tubeCapture();
  const net = { width: 4, blocks: 1, radius: 1 };
  const sizes = { nodes: 24, coarse: net, fine: net, texture: { side: 8, widths: [8] }, cameras: 1 };
  const model = await trainModel(tube, settingsOf('small', { ...sizes, steps: { coarse: 1, fine: 1, texture: 1 } }));
  const progress = {
    step: 2,
    weights: new Float32Array(8),
    moments: new Float32Array(16),
    losses: new Float32Array(2),
  };

  const takes = tube.takes.slice(0, 1).map((take) => ({ ...take, poses: take.poses.slice(0, 2) }));
  const brief = { ...tube, takes, truth: () => tube.template.positions };
  const view = { left: 1, top: 2, ...meshes.PIXELS };
  const count = 2 * tube.cameras.length;
  const views = await written((folder) =>
    writeViews(
      join(folder, 'views.bin'),
      count,
      range(count).map((slot) => [slot, view]),
    ),
  );
  const capture = Object.fromEntries(await captureFiles(brief));
  const index = JSON.parse(Buffer.from(capture['capture.json']).toString());

  const { mesh, rig, body } = actor();
  const skeleton = { ...rig.skeleton, names: rig.skeleton.names.map((name) => name.replaceAll(' ', '')) };
  const template = {
    ...mesh,
    ...rig,
    skeleton,
    uvs: new Float32Array(2 * mesh.indices.length),
    texture: meshes.PIXELS,
  };
  const {
    'actor.png': _,
    'actor.mtl': __,
    ...real
  } = await written((folder) => writeActor(folder, template, body, {}));
  return [
    samplesOf('.dynamics', 'dynamics', { 'a.dynamics': writeDynamicsModel(model) }),
    samplesOf('checkpoint', 'checkpoint', { checkpoint: writeCheckpoint({ coarse: progress }, 'run') }),
    samplesOf('capture folder', 'capture', { ...capture, 'capture.json': index, ...views }),
    samplesOf('DynaCap', 'dynaCap', { ...real, 'cameras.calibration': calibrationText(tube.cameras) }),
  ].flat();
}

export async function allSamples(): Promise<Sample[]> {
  return [...(await meshSamples()), ...(await motionSamples()), ...smallSamples(), ...(await dynamicsSamples())];
}
