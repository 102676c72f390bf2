import type { Transform } from '../../math/mat4.js';
import * as quat from '../../math/quat.js';
import { lerp } from '../../math/scalar.js';
import type { Clip, Keys, MorphTrack, Track } from '../../model/clip.js';
import { checkLimit, tally } from '../../model/limits.js';
import type { Warn } from '../format.js';
import { endsAsItStarts } from '../scene/looping.js';
import { type Curve, readCurve, sampleCurve } from './curve.js';
import { FULL_SHAPE, savedPercent } from './deformers.js';
import { type FbxDocument, type FbxObject, linked } from './document.js';
import { CHANNELS, type ChannelValue, compensatedParent, localTransformOf, savedValue } from './transforms.js';

/** What takes can drive. */
export interface Targets {
  /** By node index. */
  models: FbxObject[];
  /** By part index: the blend shape channel of each morph. */
  shapeChannels: FbxObject[][];
}

/** The curve of each component of a property, and the value of a component that has none. */
type Drive = { curve?: Curve; constant?: number }[];
/** By object and property. */
type Drives = Map<FbxObject, Map<string, Drive>>;

interface Take {
  drives: Drives;
  /** Seconds on the file's timeline. */
  start: number;
  end: number;
  /** Counts the keys that are sampled, over all takes. */
  spend(keys: number): void;
}

const SHAPE_WEIGHT = 'DeformPercent';
/** Curves of Euler angles have no equal in glTF, so they are sampled: at their keys, and about this often between. */
const SAMPLES_A_SECOND = 30;
/** Bounds the samples between two keys that lie minutes apart. */
const MAX_SAMPLES_A_GAP = 1000;
/** Keys nearer than this, in seconds, are one key. It also keeps times apart when they become floats. */
const SAME_TIME = 5e-4;
/** A value that strays by less than this share of its size, or of 1, is an exporter's rounding. */
const STILL = 1e-6;

function readDrive(curveNode: FbxObject, components: string[], read: (curve: FbxObject) => Curve | undefined): Drive {
  return components.map((component) => {
    const link = curveNode.children.find(({ property }) => property === `d|${component}`);
    return { curve: link && read(link.object), constant: curveNode.properties.number(`d|${component}`) };
  });
}

function readDrives(stack: FbxObject, ticksPerSecond: number, warn: Warn): Drives {
  const drives: Drives = new Map();
  const curveNodes = linked(stack.children, 'AnimationLayer')
    .filter(({ properties }) => !properties.number('Mute'))
    .flatMap((layer) => linked(layer.children, 'AnimationCurveNode'));
  for (const curveNode of curveNodes) {
    for (const { object, property } of curveNode.parents) {
      const components = property === SHAPE_WEIGHT ? [SHAPE_WEIGHT] : ['X', 'Y', 'Z'];
      if (![SHAPE_WEIGHT, ...CHANNELS].includes(property)) continue;
      const drive = readDrive(curveNode, components, ({ record }) => readCurve(record, ticksPerSecond, stack.name));
      const own = drives.get(object) ?? new Map<string, Drive>();
      if (curvesOf([own.get(property)]).length === 0) drives.set(object, own.set(property, drive));
      else if (curvesOf([drive]).length > 0)
        warn(`take "${stack.name}" blends several layers, of which the lowest was kept; bake it into one`);
    }
  }
  return drives;
}

function curvesOf(drives: (Drive | undefined)[]): Curve[] {
  return drives.flatMap((drive) => drive?.flatMap(({ curve }) => curve ?? []) ?? []);
}

function sampleDrive(drive: Drive | undefined, component: number, time: number): number | undefined {
  const { curve, constant } = drive?.[component] ?? {};
  return curve ? sampleCurve(curve, time) : constant;
}

/** The part of a take's stated span that has keys: exporters often state the whole timeline, or nothing. */
function spanOf({ properties }: FbxObject, curves: Curve[], ticksPerSecond: number): { start: number; end: number } {
  const first = curves.reduce((least, { times }) => Math.min(least, times[0]), Infinity);
  const last = curves.reduce((most, { times }) => Math.max(most, times[times.length - 1]), -Infinity);
  const [from, to] = ['LocalStart', 'LocalStop'].map((name) => (properties.number(name) ?? 0) / ticksPerSecond);
  if (curves.length === 0) return { start: from, end: Math.max(from, to) };
  const [start, end] = [Math.max(first, from), Math.min(last, to)];
  return end > start ? { start, end } : { start: first, end: last };
}

function sampleTimes(curves: Curve[], { start, end, spend }: Take): number[] {
  const inside = new Set([end]);
  for (const curve of curves)
    for (const time of curve.times) if (time > start && time < end - SAME_TIME) inside.add(time);
  const times = [start];
  for (const time of new Float64Array([...inside]).sort()) {
    const previous = times[times.length - 1];
    if (time - previous < SAME_TIME) continue;
    const steps = Math.min(MAX_SAMPLES_A_GAP, Math.round((time - previous) * SAMPLES_A_SECOND));
    for (let step = 1; step < steps; step++) times.push(lerp(previous, time, step / steps));
    times.push(time);
  }
  checkLimit('frames', times.length);
  spend(times.length);
  return times;
}

function isNear(a: readonly number[], b: readonly number[]): boolean {
  return a.every((value, at) => Math.abs(value - b[at]) <= STILL * Math.max(1, Math.abs(value)));
}

/** No keys for a value that stays as it was saved, and one for any other that stays still. */
function keysOf(times: number[], rows: (readonly number[])[], saved: readonly number[], take: Take): Keys[] {
  if (rows.every((row) => isNear(row, saved))) return [];
  const count = rows.every((row) => isNear(row, rows[0])) ? 1 : rows.length;
  const fromZero = new Float32Array(times.slice(0, count).map((time) => time - take.start));
  const values = new Float32Array(count * saved.length);
  for (let at = 0; at < values.length; at++) values[at] = rows[Math.floor(at / saved.length)][at % saved.length];
  return [{ times: fromZero, values, interpolation: 'linear' }];
}

/** Flips quaternions so that each lies near the one before, for players that blend without checking. */
function alignRotations(poses: Transform[], first: quat.Quat): void {
  poses.forEach((pose, key) => {
    const [x, y, z, w] = pose.rotation;
    if (quat.dot(pose.rotation, poses[key - 1]?.rotation ?? first) < 0) pose.rotation = [-x, -y, -z, -w];
  });
}

function readTracks(model: FbxObject, bone: number, take: Take): Track[] {
  const { drives } = take;
  const parent = compensatedParent(model);
  const used = [...(drives.get(model)?.values() ?? []), parent && drives.get(parent)?.get('Lcl Scaling')];
  if (!used.some(Boolean)) return [];
  const at =
    (time: number): ChannelValue =>
    (object, channel) => {
      const drive = drives.get(object)?.get(channel);
      const [x, y, z] = savedValue(object, channel).map((saved, axis) => sampleDrive(drive, axis, time) ?? saved);
      return [x, y, z];
    };
  const [times, transformOf] = [sampleTimes(curvesOf(used), take), localTransformOf(model)];
  const [saved, poses] = [transformOf(savedValue), times.map((time) => transformOf(at(time)))];
  alignRotations(poses, saved.rotation);
  return (['translation', 'rotation', 'scale'] as const).flatMap((path) =>
    keysOf(
      times,
      poses.map((pose) => pose[path]),
      saved[path],
      take,
    ).map((keys) => ({ bone, path, ...keys })),
  );
}

function readMorphTracks(channels: FbxObject[], part: number, take: Take): MorphTrack[] {
  const drives = channels.map((channel) => take.drives.get(channel)?.get(SHAPE_WEIGHT));
  if (!drives.some(Boolean)) return [];
  const [times, saved] = [sampleTimes(curvesOf(drives), take), channels.map(savedPercent)];
  const asWeights = (percents: number[]): number[] => percents.map((percent) => percent / FULL_SHAPE);
  const rows = times.map((time) =>
    asWeights(drives.map((drive, morph) => sampleDrive(drive, 0, time) ?? saved[morph])),
  );
  return keysOf(times, rows, asWeights(saved), take).map((keys) => ({ part, ...keys }));
}

function readTake(
  stack: FbxObject,
  targets: Targets,
  { ticksPerSecond, isOurs }: FbxDocument,
  spend: Take['spend'],
  warn: Warn,
): Clip[] {
  const drives = readDrives(stack, ticksPerSecond, warn);
  const curves = curvesOf([...drives.values()].flatMap((own) => [...own.values()]));
  if (curves.length === 0 && !isOurs) return [];
  const take = { drives, spend, ...spanOf(stack, curves, ticksPerSecond) };
  checkLimit('clipSeconds', take.end - take.start, `take "${stack.name}"`);
  const tracks = targets.models.flatMap((model, node) => readTracks(model, node, take));
  const morphTracks = targets.shapeChannels.flatMap((channels, part) => readMorphTracks(channels, part, take));
  const [all, duration] = [[...tracks, ...morphTracks], Math.fround(take.end - take.start)];
  const loop = duration > 0 && all.every(endsAsItStarts);
  // Other programs leave an idle take in every file; in ours, even one that holds the rest pose was a clip.
  return all.length > 0 || isOurs ? [{ name: stack.name, duration, loop, tracks, morphTracks }] : [];
}

/** The takes that move anything, from time zero, in the file's own axes and units. */
export function readTakes(document: FbxDocument, targets: Targets, warn: Warn): Clip[] {
  const stacks = document.objects.filter(({ kind }) => kind === 'AnimationStack');
  const spend = tally('keys');
  const clips = stacks.flatMap((stack) => readTake(stack, targets, document, spend, warn));
  if (document.isOurs) return clips;
  // Blender puts the object's name before the action's, which matters only where two takes would then be alike.
  const short = clips.map(({ name }, index) => name.slice(name.lastIndexOf('|') + 1) || `clip_${index}`);
  const isUnique = (name: string): boolean => short.indexOf(name) === short.lastIndexOf(name);
  return clips.map((clip, index) => (isUnique(short[index]) ? { ...clip, name: short[index] } : clip));
}
