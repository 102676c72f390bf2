// Biovision Hierarchy: a tree of joints, and then a row of numbers for each frame.

import * as quat from '../../math/quat.js';
import * as vec3 from '../../math/vec3.js';
import { InputError } from '../../model/errors.js';
import { checkLimit } from '../../model/limits.js';
import { NO_BONE } from '../../model/skeleton.js';
import { COPY_AGAIN, EXPORT_AGAIN, type Warn } from '../format.js';
import {
  type AxisLetter,
  checkLength,
  type Line,
  lineError,
  linesOf,
  numbersIn,
  type PlainBone,
  plainSkeleton,
  type Recording,
  sampledClip,
  turnAbout,
} from './recording.js';

/** Position, rotation and scale, each on three axes. */
const MOST_CHANNELS = 9;

interface Channel {
  axis: AxisLetter;
  kind: 'position' | 'rotation' | 'scale';
  column: number;
}

interface Joint extends PlainBone {
  channels: Channel[];
}

/** Puts each brace on a line of its own. */
function statementsOf(lines: readonly Line[]): Line[] {
  return lines.flatMap(({ number, text }) =>
    text.split(/([{}])/).flatMap((part) => (part.trim() ? [{ number, text: part.trim() }] : [])),
  );
}

function channelsOf(words: readonly string[], line: Line, firstColumn: number): Channel[] {
  const names = words.slice(1);
  if (Number(words[0]) !== names.length)
    throw lineError(line, `it promises ${words[0] ?? 'no'} channels and names ${names.length}; ${EXPORT_AGAIN}`);
  if (names.length > MOST_CHANNELS) throw lineError(line, `a joint has ${names.length} channels; ${EXPORT_AGAIN}`);
  return names.map((name, at) => {
    const [, axis, kind] = /^([xyz])(position|rotation|scale)$/.exec(name.toLowerCase()) ?? [];
    if (!axis) throw lineError(line, `"${name}" is not a channel; ${EXPORT_AGAIN}`);
    return { axis, kind, column: firstColumn + at } as Channel;
  });
}

function readJoints(lines: readonly Line[]): Joint[] {
  const joints: Joint[] = [];
  const open: number[] = [];
  let columns = 0;
  for (const line of statementsOf(lines)) {
    const [first, ...words] = line.text.split(/\s+/);
    const [keyword, parent] = [first.toLowerCase(), open.at(-1) ?? NO_BONE];
    if (keyword === 'root' || keyword === 'joint' || keyword === 'end') {
      const name = keyword === 'end' ? `${joints[parent]?.name}_end` : line.text.slice(first.length).trim();
      checkLimit('bones', joints.push({ name, parent, offset: vec3.ZERO, channels: [] }), 'its first part alone');
    } else if (keyword === '{' && joints.length - 1 > parent) open.push(joints.length - 1);
    else if (parent === NO_BONE) {
      // Free text may stand above the tree.
      if (joints.length) throw lineError(line, `"${first}" stands outside any joint; ${EXPORT_AGAIN}`);
    } else if (keyword === '}') open.pop();
    else if (keyword === 'offset' && words.length === 3) joints[parent].offset = vec3.read(numbersIn(words, line), 0);
    else if (keyword === 'channels') {
      joints[parent].channels = channelsOf(words, line, columns);
      columns += words.length - 1;
    } else throw lineError(line, `"${line.text.slice(0, 40)}" is not an offset, channels or a joint; ${EXPORT_AGAIN}`);
  }
  if (open.length)
    throw lineError(
      lines[lines.length - 1],
      `the joint ${joints[open[open.length - 1]].name} is never closed; ${EXPORT_AGAIN}`,
    );
  if (columns === 0) throw new InputError(`it has no joints that move; ${EXPORT_AGAIN}`);
  return joints;
}

/** Some writers wrap their rows, so the numbers are one stream, unless each line is plainly meant for a frame. */
function readRows(lines: readonly Line[], width: number): Float64Array[] {
  const rows = lines.map((line) => Float64Array.from(numbersIn(line.text.split(/\s+/), line)));
  const isWrapped = rows.every((row) => row.length < width);
  const odd = rows.findIndex((row) => row.length !== width);
  if (odd < 0) return rows;
  const stream = Float64Array.from(isWrapped ? rows.flatMap((row) => [...row]) : []);
  if (isWrapped && stream.length % width === 0)
    return Array.from({ length: stream.length / width }, (_, frame) =>
      stream.subarray(frame * width, (frame + 1) * width),
    );
  if (isWrapped || (odd === rows.length - 1 && rows[odd].length < width))
    throw lineError(lines[lines.length - 1], `it is cut short in the middle of a frame; ${COPY_AGAIN}`);
  throw lineError(lines[odd], `a frame has ${rows[odd].length} numbers, and the joints need ${width}; ${EXPORT_AGAIN}`);
}

function tracksOf(
  { offset, channels }: Joint,
  bone: number,
  rows: readonly Float64Array[],
): Parameters<typeof sampledClip>[3] {
  const [shifts, turns] = ['position', 'rotation'].map((wanted) => channels.filter(({ kind }) => kind === wanted));
  const [translations, rotations] = [new Float32Array(3 * rows.length), new Float32Array(4 * rows.length)];
  rows.forEach((row, frame) => {
    // A position channel stands in place of the offset, as Blender and MotionBuilder read it.
    vec3.write(translations, frame, offset);
    for (const { axis, column } of shifts) translations[3 * frame + 'xyz'.indexOf(axis)] = row[column];
    quat.write(
      rotations,
      frame,
      quat.product(quat.IDENTITY, ...turns.map(({ axis, column }) => turnAbout(axis, row[column]))),
    );
  });
  // Some writers count from the offset instead, which shows as a joint that sits on its parent throughout.
  const moves = shifts.some(({ column }) => rows.some((row) => row[column] !== 0));
  return [
    ...(moves ? [{ bone, path: 'translation' as const, values: translations }] : []),
    ...(turns.length ? [{ bone, path: 'rotation' as const, values: rotations }] : []),
  ];
}

export function readBvh(bytes: Uint8Array, name: string, warn: Warn): Recording {
  const lines = linesOf(bytes).filter(({ text }) => !/^(#|\/\/)/.test(text));
  if (!lines.length) throw new InputError(`it is empty; ${COPY_AGAIN}`);
  const motion = lines.findIndex(({ text }) => /^motion$/i.test(text));
  const timed = lines.findIndex(({ text }, at) => at > motion && /^frame\s*time/i.test(text));
  if (motion < 0 || timed < 0 || timed === lines.length - 1)
    throw lineError(lines[lines.length - 1], `it is cut short before its first frame; ${COPY_AGAIN}`);
  const joints = readJoints(lines.slice(0, motion));
  const [step] = numbersIn([lines[timed].text.replace(/^frame\s*time\s*:?\s*/i, '')], lines[timed]);
  if (!(step > 0)) throw lineError(lines[timed], `the time of a frame must be above zero; ${EXPORT_AGAIN}`);
  const [data, width] = [lines.slice(timed + 1), joints.flatMap(({ channels }) => channels).length];
  // A first row that is whole shows that each line is a frame.
  if (data[0].text.split(/\s+/).length === width) checkLength(data.length, joints.length);
  const rows = readRows(data, width);
  checkLength(rows.length, joints.length);
  const promised = /(?<!\d)(\d+)$/.exec(lines[motion + 1].text)?.[1];
  if (timed > motion + 1 && Number(promised) !== rows.length)
    warn(
      `it promises ${promised ?? 'no'} frames and has ${rows.length}, to line ${lines[lines.length - 1].number}; those were read`,
    );

  const tracks = joints.flatMap((joint, bone) => tracksOf(joint, bone, rows));
  return { skeleton: plainSkeleton(joints), clips: [sampledClip(name, rows.length, step, tracks)] };
}
