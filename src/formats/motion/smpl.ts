// Motion of the SMPL body: named arrays in an .npz as AMASS saves them, or in JSON, where it may also be keyframes.

import * as z from 'zod/mini';
import * as quat from '../../math/quat.js';
import { range, sum } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Track } from '../../model/clip.js';
import { InputError } from '../../model/errors.js';
import { checkLimit } from '../../model/limits.js';
import { AT_ONCE, firstFault } from '../fields.js';
import { parseJson } from '../text.js';
import { listEntries } from '../zip/archive.js';
import { type NumberArray, readNpy } from './npy.js';
import { assumedStep, clipNameOf, type MotionContext, type Recording } from './recording.js';
import { BODY_JOINTS, HAND_JOINTS, smplBody } from './smpl-body.js';

/** What AMASS, the smplx package and the video methods call each array. */
const NAMES = {
  poses: ['poses', 'pose', 'smpl_poses', 'fullpose'],
  root: ['root_orient', 'global_orient'],
  body: ['pose_body', 'body_pose'],
  hands: ['pose_hand'],
  places: ['trans', 'transl', 'smpl_trans'],
  rate: ['mocap_framerate', 'mocap_frame_rate', 'frame_rate', 'fps'],
} as const;
/** Joints in a pose: the body alone, SMPL, SMPL-H and SMPL-X. In the last two, both hands come last. */
const JOINT_COUNTS = [22, 24, 52, 55];
const USUAL_RATE = 30;

type Lookup = (name: string) => NumberArray | undefined;

/** Frames that are looked up, since a long capture is too much to hold as objects. */
interface SmplFrames {
  /** Seconds. */
  times: ArrayLike<number>;
  joints: number;
  /** A joint's turn in its parent's space. */
  turnAt(frame: number, joint: number): quat.Quat;
  /** Where the pelvis is. */
  placeAt(frame: number): Vec3;
}

/** From a rotation matrix, row by row. */
function fromRows(m: ArrayLike<number>): quat.Quat {
  return quat.fromBasis([m[0], m[3], m[6]], [m[1], m[4], m[7]], [m[2], m[5], m[8]]);
}

/** The joints of some arrays of rotation vectors or matrices, which have a row for each frame, side by side. */
function turnsOf(pieces: readonly NumberArray[], areMatrices: boolean): Pick<SmplFrames, 'joints' | 'turnAt'> {
  const each = areMatrices ? 9 : 3;
  const widths = pieces.map(({ shape, values }) => values.length / shape[0]);
  const counts = widths.map((width) => Math.floor(width / each));
  const turnAt: SmplFrames['turnAt'] = (frame, joint) => {
    let [piece, own] = [0, joint];
    while (own >= counts[piece]) own -= counts[piece++];
    const entry = pieces[piece].values.subarray(frame * widths[piece] + own * each);
    return areMatrices ? fromRows(entry) : quat.fromVector(vec3.read(entry, 0));
  };
  return { joints: sum(counts), turnAt };
}

function recordingOf({ times: seconds, joints: count, turnAt, placeAt }: SmplFrames, name: string): Recording {
  if (!JOINT_COUNTS.includes(count))
    throw new InputError(
      `a pose has ${count} joints, and SMPL's have ${JOINT_COUNTS.join(', ')}; save three numbers for each`,
    );
  const fingers = count > BODY_JOINTS + 2 * HAND_JOINTS - 1 ? 2 * HAND_JOINTS : 0;
  const joints = [...range(BODY_JOINTS), ...range(fingers).map((at) => count - fingers + at)];
  const times = Float32Array.from(seconds, (time) => time - seconds[0]);
  const track = (bone: number, path: Track['path'], valueAt: (frame: number) => readonly number[]): Track => {
    const width = path === 'rotation' ? 4 : 3;
    const values = new Float32Array(width * times.length);
    for (let frame = 0; frame < times.length; frame++) values.set(valueAt(frame), width * frame);
    return { bone, path, times, values, interpolation: 'linear' };
  };
  const tracks = [
    track(0, 'translation', placeAt),
    ...joints.map((joint, bone) => track(bone, 'rotation', (frame) => turnAt(frame, joint))),
  ];
  const clip = { name, duration: times[times.length - 1], loop: false, tracks, morphTracks: [] };
  return { ...smplBody(fingers > 0), clips: [clip] };
}

function readArrays(lookup: Lookup, context: MotionContext): Recording {
  const find = (kind: keyof typeof NAMES): NumberArray | undefined => {
    for (const name of NAMES[kind]) {
      const array = lookup(name);
      if (array?.values.every(Number.isFinite) === false)
        throw new InputError(`"${name}" has a value that is not a number; drop or fill the frames that were lost`);
      if (array) return array;
    }
    return undefined;
  };
  const [whole, places, rate] = [find('poses'), find('places'), find('rate')?.values[0]];
  const [root, body] = whole ? [] : [find('root'), find('body')];
  const pieces = (root && body ? [root, body, find('hands')] : [whole]).flatMap((piece) => piece ?? []);
  if (pieces.length === 0)
    throw new InputError('it holds no SMPL motion: that needs "poses", or "global_orient" and "body_pose"');
  const [count] = pieces[0].shape;
  if (pieces[0].shape.length < 2 || count === 0)
    throw new InputError('its poses are not a list of frames; save a row for each');
  if (pieces.some(({ shape }) => shape[0] !== count) || (places && places.values.length !== 3 * count))
    throw new InputError(`its arrays do not all have ${count} frames; save one row of each for every frame`);
  if (rate !== undefined && !(rate > 0)) throw new InputError(`its frame rate is ${rate}, and must be above zero`);

  const areMatrices = pieces.every(({ shape }) => shape.length > 2 && shape.at(-1) === 3 && shape.at(-2) === 3);
  const step = rate === undefined ? assumedStep(context, USUAL_RATE) : 1 / rate;
  checkLimit('frames', count);
  const frames: SmplFrames = {
    times: range(count).map((frame) => frame * step),
    ...turnsOf(pieces, areMatrices),
    placeAt: (frame) => (places ? vec3.read(places.values, frame) : vec3.ZERO),
  };
  return recordingOf(frames, clipNameOf(context.name));
}

export function readSmplArchive(bytes: Uint8Array, context: MotionContext): Recording {
  const entries = listEntries(bytes);
  if (!entries.some(({ path }) => path.endsWith('.npy')))
    throw new InputError('it is a zip of files, not of NumPy arrays; unpack it, and give one file or the folder');
  return readArrays((name) => {
    const entry = entries.find(({ path }) => path === `${name}.npy`);
    return entry && readNpy(entry.read(), name);
  }, context);
}

function arrayOf(value: unknown, name: string): NumberArray {
  const shape: number[] = [];
  for (let inner = value; Array.isArray(inner); inner = inner[0]) shape.push(inner.length);
  const isEven = (inner: unknown, depth: number): boolean =>
    Array.isArray(inner)
      ? inner.length === shape[depth] && inner.every((each) => isEven(each, depth + 1))
      : depth === shape.length;
  if (!isEven(value, 0))
    throw new InputError(`the rows of "${name}" differ in length; save the same numbers for every frame`);
  const flat: unknown[] = [value].flat(shape.length);
  return { shape, values: Float64Array.from(flat, (each) => (typeof each === 'number' ? each : Number.NaN)) };
}

const TRIPLE = z.tuple([z.number(), z.number(), z.number()]);
const KEYFRAMES_SHAPE = z
  .array(
    z.object({
      time_sec: z.number(),
      root_offset: TRIPLE,
      local_rotation_matrices: z.array(z.tuple([TRIPLE, TRIPLE, TRIPLE])).check(z.length(24, AT_ONCE)),
    }),
  )
  .check(z.minLength(1));

/** Keyframes have Z up and face +Y, where SMPL has Y up and faces +Z. */
function readKeyframes(json: unknown, name: string): Recording {
  const parsed = firstFault(KEYFRAMES_SHAPE, json);
  if (!parsed.success) {
    const where = ['keyframes', ...parsed.error.issues[0].path.slice(0, 2)].join('.');
    throw new InputError(`${where} is not as expected; each has time_sec, root_offset and 24 local_rotation_matrices`);
  }
  const native = ([x, y, z]: ArrayLike<number> & Iterable<number>): Vec3 => [-x, z, y];
  const frames = parsed.data.map(({ time_sec, root_offset, local_rotation_matrices }) => ({
    time: time_sec,
    place: native(root_offset),
    turns: local_rotation_matrices
      .map((rows) => fromRows(rows.flat()))
      .map((turn): quat.Quat => [...native(turn), turn[3]]),
  }));
  const early = frames.findIndex(({ time }, at) => at > 0 && time <= frames[at - 1].time);
  if (early >= 0) throw new InputError(`keyframe ${early} is not later than the one before; put them in order of time`);
  return recordingOf(
    {
      times: frames.map(({ time }) => time),
      joints: frames[0].turns.length,
      turnAt: (frame, joint) => frames[frame].turns[joint],
      placeAt: (frame) => frames[frame].place,
    },
    name,
  );
}

export function readSmplJson(bytes: Uint8Array, context: MotionContext): Recording {
  const fields = new Map(Object.entries(parseJson(bytes) ?? {}));
  if (fields.has('keyframes')) return readKeyframes(fields.get('keyframes'), clipNameOf(context.name));
  return readArrays((name) => (fields.has(name) ? arrayOf(fields.get(name), name) : undefined), context);
}
