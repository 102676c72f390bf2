// Generated stand-ins for the files that the manual supposes its reader to have.
import { execFile } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { inject } from 'vitest';
import { fused } from '../../bench/fused.js';
import { writeGlb } from '../../src/formats/gltf/write.js';
import { sampleBody } from '../../src/generate/sample-body.js';
import { sampleCreature } from '../../src/generate/sample-creature.js';
import * as mat4 from '../../src/math/mat4.js';
import * as quat from '../../src/math/quat.js';
import { range } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { samplePose } from '../../src/model/clip.js';
import { triangleCount } from '../../src/model/mesh.js';
import { transformAsset } from '../../src/model/transform.js';
import { generateClips } from '../../src/motion/clips.js';
import { nodeCodecs } from '../../src/node/codecs.js';
import { encodeMp4 } from '../../src/node/video.js';
import { rigAsset } from '../../src/pipeline/rig.js';
import { axesOf } from '../../src/render/camera.js';
import { loadScene, Renderer } from '../../src/render/index.js';
import { ACTOR, backflip, bvhText, captured } from '../support/captures.js';
import { COMMAND_LINE } from '../support/cli.js';
import { crate, writeTree } from '../support/library.js';
import { packageFolder } from '../support/packages.js';
import { PERSON, renderedBody } from '../support/pictures.js';
import { smplFile } from '../support/smpl-model.js';

const BODY = { ...PERSON, detail: 0.5 };
const FILM = { fps: 8, count: 12, side: 320, metres: 2.3 };
const YAWS = [-0.25, 0.7, -1.1];
/** Metres. From so far, a pinhole camera sees what the renderer's parallel one does. */
const FAR = 40;
/** For training, which at its usual size takes minutes. */
export const BRIEFLY = ['--preset', 'tiny'];

export const bareHero = () => ({ mesh: sampleBody(BODY).mesh, clips: [] });

async function hero() {
  const { character } = await rigAsset(bareHero(), { repair: 'never' });
  return { ...character, clips: generateClips(character, { names: ['walk', 'wave'] }).clips };
}

function objText({ mesh }) {
  const vertices = range(mesh.positions.length / 3).map((at) => `v ${vec3.read(mesh.positions, at).join(' ')}`);
  const faces = range(triangleCount(mesh)).map((at) => vec3.read(mesh.indices, at).map((vertex) => vertex + 1));
  return [...vertices, ...faces.map((corners) => `f ${corners.join(' ')}`)].join('\n');
}

const cameraAt = (yaw: number) => ({
  yaw,
  pitch: 0.12,
  target: [0, 1, 0],
  scale: FILM.side / FILM.metres,
  width: FILM.side,
  height: FILM.side,
});

export async function filmOfWave(yaw = YAWS[0]) {
  const { clips, ...character } = await hero();
  const renderer = new Renderer(await loadScene({ ...character, clips }, nodeCodecs));
  const { fps, count, side } = FILM;
  async function* frames() {
    for (const frame of range(count))
      yield renderer.draw({ camera: cameraAt(yaw), pose: samplePose(character.rig.skeleton, clips[1], frame / fps) });
  }
  return encodeMp4({ width: side, height: side, fps, count, frames: frames(), warnings: [] });
}

function calibrated(yaw: number) {
  const camera = cameraAt(yaw);
  const { right, up, towardEye } = axesOf(camera);
  const toCamera = quat.invert(quat.fromBasis(right, vec3.scale(up, -1), vec3.scale(towardEye, -1)));
  const axis = vec3.normalize(vec3.read(toCamera, 0));
  const eye = vec3.add(camera.target, vec3.scale(towardEye, FAR));
  const [focal, middle] = [camera.scale * FAR, FILM.side / 2];
  return {
    size: [FILM.side, FILM.side],
    matrix: [
      [focal, 0, middle],
      [0, focal, middle],
      [0, 0, 1],
    ],
    rotation: vec3.scale(axis, 2 * Math.acos(toCamera[3])),
    translation: vec3.scale(quat.rotate(toCamera, eye), -1),
  };
}

export const pictureOfHero = async () => nodeCodecs.encodePng(await renderedBody(BODY));

/** A file of the dynamics demo, which is run once. */
async function fromDemo(name: string) {
  const folder = join(inject('packages'), 'demo');
  if (!existsSync(folder))
    await promisify(execFile)(process.execPath, [...COMMAND_LINE, 'dynamics', 'demo', '-o', folder, ...BRIEFLY]);
  return { source: join(folder, name) };
}

const facingAway = mat4.compose(vec3.ZERO, quat.fromAxisAngle(vec3.Y, Math.PI));

/** By the word that names each in a command: its content, a folder's files, or a source to copy. */
const FILES = {
  'hero.glb': async () => writeGlb(await hero()),
  'hero.obj': () => objText(bareHero()),
  'hero.png': pictureOfHero,
  'hero/character.glb': async () => ({ source: join(await packageFolder('humanoid'), 'character.glb') }),
  'sculpt.obj': () => objText(bareHero()),
  'scan.glb': async () => writeGlb(await fused(bareHero().mesh, { cells: 200 })),
  'odd.glb': () => writeGlb(transformAsset({ mesh: sampleCreature('beast').mesh, clips: [] }, facingAway)),
  'SMPL_NEUTRAL.pkl': () => smplFile('pkl'),
  'dance.bvh': () => bvhText(ACTOR.rig.skeleton, backflip(), { lead: 1 }),
  'library.glb': () => writeGlb({ ...ACTOR, clips: [{ ...captured(ACTOR, 'walk', 2.5), name: 'Walk' }] }),
  'moves/': () => ({ files: { 'flip.bvh': bvhText(ACTOR.rig.skeleton, backflip()) } }),
  library: () => ({ files: { 'small.obj': crate(1), 'wide.obj': crate(2) } }),
  'art/library': () => FILES.library(),
  'squats.mp4': filmOfWave,
  ...Object.fromEntries(YAWS.map((yaw, at) => [`${at + 1}.mp4`, () => filmOfWave(yaw)])),
  'cameras.json': () => JSON.stringify({ version: 1, up: 'y', cameras: YAWS.map(calibrated) }),
  'character.glb': () => fromDemo('dancer.glb'),
  'model.dynamics': () => fromDemo('model.dynamics'),
  'examples/two-friends.scene.json': () => ({ source: 'examples/two-friends.scene.json' }),
};

/** Puts in a folder each of these that a command names, unless an earlier command has made it. */
export async function supply(folder: string, words: string[]) {
  for (const name of words.filter((word) => Object.hasOwn(FILES, word) && !existsSync(join(folder, word)))) {
    const content = await FILES[name]();
    if (content.source) cpSync(content.source, join(folder, name));
    else if (content.files) writeTree(join(folder, name), content.files);
    else writeTree(folder, { [name]: content });
  }
}
