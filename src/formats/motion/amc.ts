// Acclaim Motion Capture: for each frame a number, and then a line for each bone of an ASF skeleton.
import * as quat from '../../math/quat.js';
import { DEGREE, range } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { InputError, namingFile } from '../../model/errors.js';
import { COPY_AGAIN, firstFound, isFound } from '../format.js';
import { decodeHead } from '../text.js';
import { type AcclaimBone, readAsf, statementsIn, wordsOf } from './asf.js';
import {
  type AxisLetter,
  assumedStep,
  checkLength,
  clipNameOf,
  type Line,
  lineError,
  type MotionContext,
  numbersIn,
  plainSkeleton,
  type Recording,
  sampledClip,
  turnAbout,
} from './recording.js';

/** The rate of most of the CMU database, which is where these files come from. */
const USUAL_RATE = 120;
const HEADER_BYTES = 1024;
const RIGHT_SKELETON = 'give the ASF that it was captured with as --skeleton';

/** By bone, its numbers. */
type AmcFrame = Map<number, number[]>;

/** The skeleton of `11_01.amc` is `11_01.asf`, or `11.asf`, or the one that its header names. */
async function findSkeleton(bytes: Uint8Array, { name, resolve }: MotionContext): Promise<Uint8Array> {
  const pieces = clipNameOf(name).split(/(?=[-_. ])/);
  const stems = range(pieces.length).map((dropped) => pieces.slice(0, pieces.length - dropped).join(''));
  const named = /[^\\/\s]+\.asf/i.exec(decodeHead(bytes, HEADER_BYTES)) ?? [];
  const candidates = [...stems.map((stem) => `${stem}.asf`), ...named];
  const found = await firstFound(candidates, resolve);
  if (isFound(found)) return found;
  if (found) throw new InputError(`its skeleton ${found.fault}; ${found.mend}`);
  throw new InputError(`its skeleton is not beside it as ${candidates.join(' or ')}; ${RIGHT_SKELETON}`);
}

function readFrames(lines: readonly Line[], bones: readonly AcclaimBone[]): AmcFrame[] {
  const frames: AmcFrame[] = [];
  const boneNamed = new Map(bones.map(({ name }, bone) => [name, bone]));
  const last = lines[lines.length - 1];
  const cutShort = (): InputError => lineError(last, `it is cut short in the middle of a frame; ${COPY_AGAIN}`);
  for (const line of lines) {
    const [first = '', ...words] = wordsOf(line);
    if (/^\d+$/.test(first) && words.length === 0) frames.push(new Map());
    else if (frames.length > 0) {
      const bone = boneNamed.get(first);
      const needed = bone === undefined ? undefined : bones[bone].freedoms.length;
      if (line === last && words.length !== needed) throw cutShort();
      if (bone === undefined) throw lineError(line, `its skeleton has no bone "${first}"; ${RIGHT_SKELETON}`);
      if (words.length !== needed)
        throw lineError(
          line,
          `${first} has ${words.length} numbers, and its skeleton needs ${needed}; ${RIGHT_SKELETON}`,
        );
      frames[frames.length - 1].set(bone, numbersIn(words, line));
    }
  }
  const isFull = lines.some(({ text }) => /^:fully-specified/i.test(text));
  const ending = frames.at(-1)?.size ?? 0;
  if (ending === 0 || (isFull && ending < frames[0].size)) throw cutShort();
  return frames;
}

/** A frame that leaves a bone out holds it as it was. */
function valuesOf(frames: readonly AmcFrame[], bone: number): (number[] | undefined)[] {
  let held: number[] | undefined;
  return frames.map((frame) => {
    held = frame.get(bone) ?? held;
    return held;
  });
}

function turnOf({ freedoms, axes }: AcclaimBone, values: readonly number[] | undefined, angleUnit: number): quat.Quat {
  const turns = freedoms.flatMap((freedom, at) =>
    /^r[xyz]$/.test(freedom) ? [turnAbout(freedom[1] as AxisLetter, angleUnit * (values?.[at] ?? 0))] : [],
  );
  return quat.product(axes, ...turns.reverse(), quat.invert(axes));
}

export async function readAmc(bytes: Uint8Array, context: MotionContext): Promise<Recording> {
  const source = context.skeleton ?? (await findSkeleton(bytes, context));
  const asf = await namingFile('its skeleton', () => readAsf(source));
  const { bones } = asf;
  const lines = statementsIn(bytes);
  const states = (word: string): boolean => lines.some(({ text }) => text.toLowerCase() === word);
  const angleUnit = states(':radians') ? 1 / DEGREE : states(':degrees') ? 1 : asf.angleUnit;
  checkLength(lines.filter(({ text }) => /^\d+$/.test(text)).length, bones.length);
  const frames = readFrames(lines, bones);
  if (bones.slice(1).some(({ freedoms }) => freedoms.some((freedom) => !freedom.startsWith('r'))))
    context.warn('some of its bones stretch or slide, which was left out');

  const turns = bones.map((each, bone) => ({
    bone,
    path: 'rotation' as const,
    values: Float32Array.from(valuesOf(frames, bone).flatMap((values) => turnOf(each, values, angleUnit))),
  }));
  const [root] = bones;
  const places = valuesOf(frames, 0).flatMap((values) =>
    ['tx', 'ty', 'tz'].map((freedom, axis) => values?.[root.freedoms.indexOf(freedom)] ?? root.offset[axis]),
  );
  const tracks = [{ bone: 0, path: 'translation' as const, values: Float32Array.from(places) }, ...turns];
  const tips = bones.flatMap(({ name, reach }, parent) =>
    vec3.length(reach) > 0 && !bones.some((other) => other.parent === parent)
      ? [{ name: `${name}_end`, parent, offset: reach }]
      : [],
  );
  const clip = sampledClip(clipNameOf(context.name), frames.length, assumedStep(context, USUAL_RATE), tracks);
  return { skeleton: plainSkeleton([...bones, ...tips]), clips: [clip] };
}
