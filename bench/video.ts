// Capture from video: a film of any length to time it on, and its error on real footage.
import { existsSync, readFileSync } from 'node:fs';
import { bonesOfMarks } from '../src/capture/video/library.js';
import * as quat from '../src/math/quat.js';
import { mean, range, sum } from '../src/math/scalar.js';
import type { Vec3 } from '../src/math/vec3.js';
import * as vec3 from '../src/math/vec3.js';
import type { Character } from '../src/model/character.js';
import { samplePose } from '../src/model/clip.js';
import { jointPosition, worldMatrices } from '../src/model/skeleton.js';
import { generateClips } from '../src/motion/clips.js';
import type { VideoMoved } from '../src/node/move-video.js';
import { readAssetFile } from '../src/node/read.js';
import { rigAsset } from '../src/pipeline/rig.js';
import { adultOf, saved } from './bodies.js';
import { type Measured, runRigwright, scratch } from './processes.js';
import { printTable } from './report.js';

const BALANCE = '../shared/corpus/footage/balance-multiview';
/** The reference's names for the twelve joints, in the order of `bonesOfMarks`. */
const JOINTS = ['L', 'R'].flatMap((side) =>
  ['Shoulder', 'Elbow', 'Wrist', 'Hip', 'Knee', 'Ankle'].map((joint) => side + joint),
);
const HIPS = ['LHip', 'RHip'].map((name) => JOINTS.indexOf(name));

function fromHips(joints: readonly Vec3[]): Vec3[] {
  const hips = vec3.average(HIPS.map((at) => joints[at]));
  return joints.map((joint) => vec3.sub(joint, hips));
}

/** A TRC file has three lines of header, the markers' names, a line of axes, and then a row for each frame. */
function readReference(): { time: number; joints: Vec3[] }[] {
  const lines = readFileSync(`${BALANCE}/triangulated.trc`, 'utf8').trim().split(/\r?\n/);
  const columns = JOINTS.map((name) => lines[3].split('\t').indexOf(name));
  const rows = lines.slice(5).map((line) => line.split('\t').map(Number));
  return rows.map((row) => ({
    time: row[1] - rows[0][1],
    joints: fromHips(columns.map((column) => vec3.read(row.slice(column), 0))),
  }));
}

/** Millimetres from the reference's joints to the clip's, after one turn about the upright and one scale. */
async function errorOf(file: string, { rig: { skeleton }, body }: Character): Promise<number> {
  const [clip] = (await readAssetFile(file)).asset.clips;
  const pairs = readReference().flatMap(({ time, joints }) => {
    const worlds = worldMatrices(skeleton, samplePose(skeleton, clip, time));
    const own = fromHips([...bonesOfMarks(body).values()].map((bone) => jointPosition(worlds, bone)));
    return own.map((joint, at) => [joint, joints[at]]);
  });
  const heading = Math.atan2(
    sum(pairs.map(([a, b]) => vec3.cross(a, b)[1])),
    sum(pairs.map(([a, b]) => a[0] * b[0] + a[2] * b[2])),
  );
  const turned = pairs.map(([own, known]) => [quat.rotate(quat.fromAxisAngle(vec3.Y, heading), own), known]);
  const scale =
    sum(turned.map(([own, known]) => vec3.dot(own, known))) / sum(turned.map(([own]) => vec3.dot(own, own)));
  return 1000 * mean(turned.map(([own, known]) => vec3.distance(vec3.scale(own, scale), known)));
}

async function benchFootage(file: string, character: Character): Promise<void> {
  const videos = range(4).map((at) => ['--video', `${BALANCE}/cam-0${at + 1}.mp4`]);
  const runs = [...videos, [...videos.flat(), '--calibration', `${BALANCE}/calibration.qca.txt`]];
  const rows: Record<string, string | number>[] = [];
  for (const [at, flags] of runs.entries()) {
    const { camera, fidelity }: VideoMoved = JSON.parse(
      runRigwright('move', file, ...flags, '-o', scratch('moved.glb'), '--json').stdout,
    );
    rows.push({
      cameras: at < videos.length ? `${at + 1} alone` : 'all four',
      mm: await errorOf(scratch('moved.glb'), character),
      pitch: camera.pitch,
      roll: camera.roll,
      'torso lengths': fidelity.clip.jointError,
      IoU: fidelity.clip.overlap,
    });
  }
  printTable('The balance footage, against its triangulated points', rows);
}

/** Films a character who waves so many times, and captures that onto the same character. */
export async function captureWave(character: Character, waves: number): Promise<Measured & { filmSeconds: number }> {
  const { clips } = generateClips(character, { names: ['wave'] });
  const [file, waving] = [await saved('rigged.glb', character), await saved('waving.glb', { ...character, clips })];
  runRigwright('render', waving, '--loops', String(waves), '-o', scratch('film.mp4'));
  const run = runRigwright('move', file, '--video', scratch('film.mp4'), '-o', scratch('moved.glb'), '--json');
  const { clip }: VideoMoved = JSON.parse(run.stdout);
  return { ...run, filmSeconds: clip.duration };
}

export async function benchVideo(): Promise<void> {
  if (!existsSync(BALANCE)) return console.log(`\n${BALANCE} is not here, so the real footage is left out`);
  const { character } = await rigAsset(adultOf(60_000));
  await benchFootage(await saved('rigged.glb', character), character);
}
