import * as vec3 from '../../../math/vec3.js';
import type { Clip, Track } from '../../../model/clip.js';
import { quoted } from '../../../model/words.js';
import type { Warn } from '../../format.js';
import type { FbxBone } from './bones.js';
import type { FbxBuilder, FileSettings } from './builder.js';
import { type FrameRate, frameRateFor, isOnFrame, ticksOf } from './frame-rate.js';
import { constantLines, eulerLines, type Lines, plainLines } from './keys.js';
import type { PlacedChannel } from './meshes.js';
import { Names } from './names.js';
import { animatable, properties, time } from './properties.js';

/** A property that takes drive, and what its curve node and curves are called. */
interface Driven {
  property: string;
  node: string;
  components: string[];
}

const AXES = ['X', 'Y', 'Z'];
const PATHS: Record<Track['path'], Driven> = {
  translation: { property: 'Lcl Translation', node: 'T', components: AXES },
  rotation: { property: 'Lcl Rotation', node: 'R', components: AXES },
  scale: { property: 'Lcl Scaling', node: 'S', components: AXES },
};
const SHAPE: Driven = { property: 'DeformPercent', node: 'DeformPercent', components: ['DeformPercent'] };

/** From the SDK's FbxAnimCurveDef: a linear key, and the two weights of a third that its tangents have by default. */
const LINEAR_FLAGS = Int32Array.of(0x104);
const PLAIN_TANGENTS = new Float32Array(Int32Array.of(0, 0, 0x0d050d05, 0).buffer);

function addCurve(builder: FbxBuilder, allTicks: BigInt64Array, allValues: Float32Array): bigint {
  const last = allTicks.length - 1;
  const isLevel = last > 1 && allValues.every((value) => value === allValues[0]);
  const ticks = isLevel ? BigInt64Array.of(allTicks[0], allTicks[last]) : allTicks;
  return builder.add('AnimationCurve', '', '', [
    ['Default', [{ double: allValues[0] }]],
    ['KeyVer', [4008]],
    ['KeyTime', [ticks]],
    ['KeyValueFloat', [allValues.subarray(0, ticks.length)]],
    ['KeyAttrFlags', [LINEAR_FLAGS]],
    ['KeyAttrDataFloat', [PLAIN_TANGENTS]],
    ['KeyAttrRefCount', [Int32Array.of(ticks.length)]],
  ]);
}

/** Returns the curve node. */
function addCurves(builder: FbxBuilder, driven: Driven, { times, rows }: Lines, rate: FrameRate): bigint {
  const firsts = driven.components.map((component, at) => animatable(`d|${component}`, 'Number', [rows[0][at]]));
  const node = builder.add('AnimationCurveNode', driven.node, '', [properties(...firsts)]);
  const ticks = BigInt64Array.from(times.map((seconds) => ticksOf(seconds, rate)));
  driven.components.forEach((component, at) => {
    const values = new Float32Array(rows.map((row) => row[at]));
    builder.connect(addCurve(builder, ticks, values), node, `d|${component}`);
  });
  return node;
}

function boneLines(bone: FbxBone, path: Track['path'], track: Track | undefined, duration: number): Lines {
  if (!track) return constantLines(path === 'rotation' ? vec3.ZERO : bone[path], duration);
  if (path === 'rotation') return eulerLines(track, duration, bone.rotation);
  return plainLines(track, duration, path === 'scale' ? bone.toScale : bone.toTranslation);
}

/**
 * What any clip moves is keyed in every take: in Blender and Unity, a bone without keys keeps the pose that the last
 * take left it in. The first bone always is, since importers drop a take without curves.
 */
function keyedPaths(clips: Clip[], bones: FbxBone[]): Pick<Track, 'bone' | 'path'>[] {
  const moved = new Set(clips.flatMap(({ tracks }) => tracks.map(({ bone, path }) => `${bone} ${path}`)));
  moved.add('0 translation');
  return bones.flatMap((_, bone) =>
    (['translation', 'rotation', 'scale'] as const).flatMap((path) =>
      moved.has(`${bone} ${path}`) ? [{ bone, path }] : [],
    ),
  );
}

export function addTakes(
  builder: FbxBuilder,
  clips: Clip[],
  { bones, channels }: { bones: FbxBone[]; channels: PlacedChannel[] },
  warn: Warn,
): Pick<FileSettings, 'takes' | 'frameRate'> {
  const frameRate = frameRateFor(clips);
  const wanted = clips.map(({ name }) => name);
  const [names, keyed] = [new Names().claimAll(wanted, 'clip', warn), keyedPaths(clips, bones)];
  const takes = clips.map(({ tracks, duration }, clip) => {
    const [name, length] = [names[clip], ticksOf(duration, frameRate)];
    const span = ['Local', 'Reference'].flatMap((kind) => [time(`${kind}Start`, 0n), time(`${kind}Stop`, length)]);
    const stack = builder.add('AnimationStack', name, '', [properties(...span)]);
    // Blender leaves a layer's name out of the action's if it is the take's own.
    const layer = builder.connect(builder.add('AnimationLayer', name, '', []), stack);
    const drive = (target: bigint, driven: Driven, lines: Lines): bigint =>
      builder.connect(builder.connect(addCurves(builder, driven, lines, frameRate), layer), target, driven.property);
    for (const { bone, path } of keyed) {
      const track = tracks.find((candidate) => candidate.bone === bone && candidate.path === path);
      drive(bones[bone].id, PATHS[path], boneLines(bones[bone], path, track, duration));
    }
    for (const { id, curves } of channels) if (curves) drive(id, SHAPE, curves[clip]);
    return { name, length };
  });
  const between = names.filter((_, clip) => !isOnFrame(clips[clip].duration, frameRate));
  if (between.length > 0)
    warn(
      `some takes end between the FBX's frames (${frameRate.perSecond} a second): ${quoted(between)}; in Unreal, import with "Snap to Closest Frame Boundary"`,
    );
  return { takes, frameRate };
}
