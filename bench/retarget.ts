// A minute of capture on a dressed adult, by us and by three.js's SkeletonUtils.retargetClip.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { Bone, type KeyframeTrack, Quaternion, SkinnedMesh, Skeleton as ThreeSkeleton } from 'three';
import { BVHLoader } from 'three/examples/jsm/loaders/BVHLoader.js';
import { retargetClip } from 'three/examples/jsm/utils/SkeletonUtils.js';
import { type Motion, readMotion } from '../src/formats/motion/read.js';
import * as mat4 from '../src/math/mat4.js';
import { DEGREE, mean, range } from '../src/math/scalar.js';
import * as vec3 from '../src/math/vec3.js';
import type { Character } from '../src/model/character.js';
import { type Clip, samplePose, type Track } from '../src/model/clip.js';
import { jointPosition, type Skeleton, worldMatrices } from '../src/model/skeleton.js';
import { readAssetFile } from '../src/node/read.js';
import { auditAsset } from '../src/pipeline/audit.js';
import { type AnimationReport, animateAsset } from '../src/pipeline/retarget.js';
import { rigAsset } from '../src/pipeline/rig.js';
import { adultOf, saved } from './bodies.js';
import { runRigwright, scratch } from './processes.js';
import { printTable } from './report.js';

const CAPTURES = '../shared/corpus/motions';
const LONG_TAKE = 'cmu-09-12-navigate.bvh';
const WALK = 'cmu-02-01-walk.bvh';
const MINUTE_OF_FRAMES = 7201;
const CHAINS = ['left', 'right'].flatMap((side) =>
  [
    ['UpperArm', 'LowerArm', 'Hand'],
    ['UpperLeg', 'LowerLeg', 'Foot'],
  ].map((parts) => parts.map((part) => side + part)),
);

type BoneMap = AnimationReport['map'];

/** A take without its leading T-pose, played forth and back for as many frames as are asked. */
function textOf(file: string, count?: number): string {
  const [head, body] = readFileSync(`${CAPTURES}/${file}`, 'utf8').split(/Frames:.*\s+/);
  const [time, , ...rows] = body.trim().split(/\r?\n/);
  const laps = [...rows, ...rows.toReversed()];
  const frames = range(count ?? rows.length).map((frame) => laps[frame % laps.length]);
  return [`${head}Frames: ${frames.length}`, time, ...frames, ''].join('\n');
}

function meshOf({ names, parents, rest }: Skeleton): SkinnedMesh {
  const mesh = new SkinnedMesh();
  const bones: Bone[] = [];
  for (const [at, name] of names.entries()) {
    bones[at] = Object.assign(new Bone(), { name });
    bones[at].position.fromArray(rest.translations, 3 * at);
    bones[at].quaternion.fromArray(rest.rotations, 4 * at);
    (bones[parents[at]] ?? mesh).add(bones[at]);
  }
  mesh.updateMatrixWorld();
  mesh.bind(new ThreeSkeleton(bones));
  return mesh;
}

function legLength(skeleton: Skeleton, names: BoneMap['source']): number {
  const [hip, knee, ankle] = CHAINS[1].map((role) =>
    jointPosition(worldMatrices(skeleton), skeleton.names.indexOf(names[role])),
  );
  return vec3.distance(hip, knee) + vec3.distance(knee, ankle);
}

/** three.js at its best without hand tuning: given our map and scale, and each bone's rest axes as its offset. */
function byThree(text: string, skeleton: Skeleton, map: BoneMap, scale: number): Clip {
  const source = new BVHLoader().parse(text);
  const target = meshOf(skeleton);
  const roles = Object.keys(map.source).filter((role) => map.target[role]);
  const restAxes = (bone: Bone): Bone['matrix'] =>
    bone.matrix.clone().makeRotationFromQuaternion(bone.getWorldQuaternion(new Quaternion()));
  const options = {
    hip: map.source.hips,
    names: Object.fromEntries(roles.map((role) => [map.target[role], map.source[role]])),
    localOffsets: Object.fromEntries(target.skeleton.bones.map((bone) => [bone.name, restAxes(bone)])),
    scale,
    fps: 60,
  };
  const { tracks, duration } = retargetClip(target, source.skeleton, source.clip, options);
  const trackOf = ({ name, times, values }: KeyframeTrack): Track => ({
    bone: skeleton.names.indexOf(name.slice('.bones['.length, name.lastIndexOf(']'))),
    path: name.endsWith('position') ? 'translation' : 'rotation',
    times,
    values,
    interpolation: 'linear',
  });
  return { name: 'walk', duration, loop: false, tracks: tracks.map(trackOf), morphTracks: [] };
}

/** The directions of the eight limb bones at a time, as seen from the hips and with the vertical kept. */
function limbsAt(skeleton: Skeleton, clip: Clip, names: BoneMap['source'], time: number): vec3.Vec3[] {
  const worlds = worldMatrices(skeleton, samplePose(skeleton, clip, time));
  const at = (role: string): vec3.Vec3 => jointPosition(worlds, skeleton.names.indexOf(names[role]));
  const left = vec3.normalize(vec3.reject(vec3.sub(at('leftUpperLeg'), at('rightUpperLeg')), vec3.Y));
  const view = mat4.invert(mat4.fromColumns(left, vec3.Y, vec3.cross(left, vec3.Y), vec3.ZERO));
  return CHAINS.flatMap((chain) =>
    [0, 1].map((bone) => mat4.transformVector(view, vec3.sub(at(chain[bone + 1]), at(chain[bone])))),
  );
}

function limbError({ recording }: Motion, skeleton: Skeleton, clip: Clip, map: BoneMap): number {
  const errors = range(200).flatMap((sample) => {
    const time = (sample * clip.duration) / 200;
    const known = limbsAt(recording.skeleton, recording.clips[0], map.source, time);
    return limbsAt(skeleton, clip, map.target, time).map((direction, at) => vec3.angle(direction, known[at]));
  });
  return mean(errors) / DEGREE;
}

async function footwork(character: Character, clip: Clip): Promise<Record<string, number>> {
  const { audit } = await auditAsset({ ...character, clips: [{ ...clip, name: 'walk' }] });
  const [{ motion, skin, feet }] = audit.clips;
  return {
    'foot on the floor, %': 100 * mean(feet.map(({ contact }) => contact)),
    'walk slip, %': 100 * (motion.slip?.value ?? Number.NaN),
    'under the floor, mm': 1000 * (skin.linear.floor?.value ?? 0),
  };
}

async function timed<Result>(work: () => Result | Promise<Result>): Promise<[Result, number]> {
  const start = performance.now();
  return [await work(), (performance.now() - start) / 1000];
}

/** The whole command: it also starts Node, reads and measures the character, and writes it again. */
async function byCommand(character: Character, text: string): Promise<[Clip, number]> {
  const [motion, output] = [scratch('take.bvh'), scratch('animated.glb')];
  writeFileSync(motion, text);
  const { seconds } = runRigwright('animate', await saved('adult.glb', character), '--motion', motion, '-o', output);
  return [(await readAssetFile(output)).asset.clips[0], seconds];
}

export async function benchRetarget(): Promise<void> {
  if (!existsSync(CAPTURES)) return console.log(`\n${CAPTURES} is not here, so retargeting is not timed`);
  const { character } = await rigAsset(adultOf(60_000));
  const { skeleton } = character.rig;
  const read = (text: string): Promise<Motion> => readMotion(new TextEncoder().encode(text), { name: 'take.bvh' });
  const [walk, minute] = [textOf(WALK), textOf(LONG_TAKE, MINUTE_OF_FRAMES)];
  const [walkMotion, minuteMotion] = [await read(walk), await read(minute)];
  const { asset, map } = await animateAsset(character, walkMotion);
  const scaleOf = ({ recording }: Motion): number =>
    legLength(skeleton, map.target) / legLength(recording.skeleton, map.source);
  const walks = [asset.clips[0], byThree(walk, skeleton, map, scaleOf(walkMotion))];
  const runs = [
    await byCommand(character, minute),
    await timed(() => byThree(minute, skeleton, map, scaleOf(minuteMotion))),
  ];
  const rows = [];
  for (const [at, [clip, seconds]] of runs.entries()) {
    const error = limbError(minuteMotion, skeleton, clip, map);
    rows.push({
      by: ['Rigwright', 'three.js'][at],
      seconds,
      "over three.js's": seconds / runs[1][1],
      'limb error, °': error,
      ...(await footwork(character, walks[at])),
    });
  }
  printTable(
    'A minute of capture at 120 Hz, at 60,000 triangles: our whole command, and three.js from text to clip',
    rows,
  );
}
