// Each parser, run on files in memory, and what its result then goes through.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readDynamicsModel } from '../../src/dynamics/model-file.js';
import { readCheckpoint } from '../../src/dynamics/training/checkpoint-file.js';
import { readAvi } from '../../src/formats/avi.js';
import { parseCalibration } from '../../src/formats/calibration.js';
import { actorOf, posesOf } from '../../src/formats/dynacap/actor.js';
import { parseCameras } from '../../src/formats/dynacap/calibration.js';
import { parseCharacter, parseSkin } from '../../src/formats/dynacap/character.js';
import { parseJointTree, parseMotion } from '../../src/formats/dynacap/skeleton.js';
import { decodeBmp } from '../../src/formats/images/bmp.js';
import { decodeTga } from '../../src/formats/images/tga.js';
import { readMotion } from '../../src/formats/motion/read.js';
import { parseObj } from '../../src/formats/obj/parse.js';
import { readAsset } from '../../src/formats/read.js';
import { isScene, parseScene } from '../../src/formats/scene-file.js';
import { parseJson } from '../../src/formats/text.js';
import { isDescription, parseDescription } from '../../src/generate/description/file.js';
import { readMove } from '../../src/motion/words/beats.js';
import { nodeCodecs as codecs } from '../../src/node/codecs.js';
import { openStudioFolder } from '../../src/node/dynamics-capture-folder.js';
import { parseMarkers } from '../../src/rig/markers.js';
import { parseBoneMap } from '../../src/rig/roles/bone-map.js';
import { checkAsset, checkFinite, checkRecording } from './results.js';

/** By name. The first is the one that a user would give. */
export type Files = Record<string, Uint8Array>;

function opened(files: Files) {
  const [[name, bytes]] = Object.entries(files);
  return [bytes, { name, codecs, resolve: async (path: string) => new Map(Object.entries(files)).get(path) }] as const;
}

function plain(parse: (bytes: Uint8Array) => unknown) {
  return async (files: Files) => checkFinite(await parse(opened(files)[0]), 'result');
}

async function dynaCap(files: Files) {
  checkFinite([parseCharacter(files['actor.character']), parseCameras(files['cameras.calibration'])], 'result');
  const [tree, scan] = [parseJointTree(files['actor.skeleton']), files['actor.obj']];
  const frames = parseMotion(files['actor.motion'], tree.freedoms);
  const { mesh } = (await readAsset(scan, { name: 'actor.obj' })).asset;
  const actor = actorOf(mesh, parseObj(scan, () => {}).mesh.points, parseSkin(files['actor.skin']), tree, frames[0]);
  await checkAsset(actor.asset);
  checkFinite(posesOf(actor, actor.asset.rig.skeleton, frames), 'poses');
}

async function capture(files: Files) {
  const folder = mkdtempSync(join(tmpdir(), 'rigwright-fuzz-'));
  try {
    for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
    const own = await openStudioFolder(folder);
    try {
      const { indices, rigidity, skin, skeleton } = own.template;
      checkFinite(own, 'capture');
      if (indices.some((vertex) => vertex >= rigidity.length) || skin.joints.some((bone) => !(bone in skeleton.names)))
        throw new Error('an index of the template is out of range');
      for (const [take, { poses }] of own.takes.entries())
        for (const frame of poses.keys())
          for (const camera of own.cameras.keys())
            checkFinite([own.view(take, frame, camera), own.truth?.(take, frame)], 'view');
    } finally {
      await own.close();
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const READERS = {
  async mesh(files: Files) {
    const [bytes, options] = opened(files);
    // Commands ask these of any file before they read it as a mesh.
    for (const isOther of [isScene, isDescription]) isOther(bytes);
    await checkAsset((await readAsset(bytes, options)).asset);
  },
  motion: async (files: Files) => checkRecording((await readMotion(...opened(files))).recording),
  bmp: plain(decodeBmp),
  tga: plain(decodeTga),
  picture: plain((bytes) => codecs.decode({ name: '', mimeType: 'image/png', bytes })),
  scene: plain(parseScene),
  markers: plain(parseMarkers),
  boneMap: plain(parseBoneMap),
  description: plain(parseDescription),
  calibration: plain(parseCalibration),
  beats: plain((bytes) => readMove(parseJson(bytes))),
  avi: plain((bytes) => readAvi((offset, length) => bytes.subarray(offset, offset + length), bytes.length)),
  dynamics: plain(readDynamicsModel),
  checkpoint: plain((bytes) => readCheckpoint(bytes, 'run')),
  dynaCap,
  capture,
};
