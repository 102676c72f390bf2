import { InputError, namingFile } from '../../model/errors.js';
import { hasMagic, isZip } from '../bytes.js';
import type { Resolve } from '../format.js';
import { checkedHead, isFbx } from '../read.js';
import { checkMotion } from '../soundness.js';
import { parseJson } from '../text.js';
import { clipNameOf, type MotionContext, type Recording } from './recording.js';

export interface ReadMotionOptions extends Pick<MotionContext, 'name' | 'fps' | 'skeleton'> {
  /** Finds the files that this one needs: a glTF's buffers, or an AMC's skeleton. Without it, none are found. */
  resolve?: Resolve;
}

/** A file of motion that has been read. */
export interface Motion {
  /** What to call the file in messages. A file's only clip is named after it. */
  name: string;
  recording: Recording;
  /** What was lost, mended or assumed on the way in. */
  warnings: string[];
}

/** Of the files that hold motion. Content decides how one is read; these only pick files out of a folder. */
export const MOTION_EXTENSIONS: readonly string[] = ['.bvh', '.amc', '.fbx', '.glb', '.gltf', '.vrma', '.npz', '.json'];

/** glTF's own keys, of which any file has several near its start. */
const GLTF_KEY = /"(asset|accessors|bufferViews|nodes|scenes?|extensionsUsed|buffers|animations)"\s*:/;
/** A long list of bones may come before its format. One with a fault, such as a comment, is still told from others. */
const KEYED_KEY = /"rigwright-clip"|^\s*\{\s*"bones"\s*:|"easing"\s*:/;

async function readRecording(bytes: Uint8Array, context: MotionContext): Promise<Recording> {
  const head = checkedHead(bytes);
  const isJson = /^\s*[{[]/.test(head);
  if (/^\s*[{/`]/.test(head) && KEYED_KEY.test(head) && !GLTF_KEY.test(head)) {
    const [{ checkKeyedClip }, { keyedRecording }] = await Promise.all([
      import('./keyed.js'),
      import('./keyed-recording.js'),
    ]);
    return keyedRecording(checkKeyedClip(parseJson(bytes)));
  }
  if (hasMagic(bytes, 'glTF') || (isJson && GLTF_KEY.test(head))) {
    const [{ readGltfMotion }, { recordingOf }] = await Promise.all([import('../gltf/read.js'), import('./scene.js')]);
    return recordingOf(await readGltfMotion(bytes, context));
  }
  if (isFbx(bytes, head)) {
    const [{ readFbxMotion }, { recordingOf }] = await Promise.all([import('../fbx/read.js'), import('./scene.js')]);
    return recordingOf(await readFbxMotion(bytes, context));
  }
  if (isZip(bytes)) return (await import('./smpl.js')).readSmplArchive(bytes, context);
  if (isJson) return (await import('./smpl.js')).readSmplJson(bytes, context);
  if (/^[^\S\r\n]*:bonedata/im.test(head))
    throw new InputError('it is an ASF skeleton, which holds no motion; give the AMC file that goes with it');
  if (/^[^\S\r\n]*(hierarchy\s*$|channels\s+\d)/im.test(head))
    return (await import('./bvh.js')).readBvh(bytes, clipNameOf(context.name), context.warn);
  if (/^[^\S\r\n]*(:fully-specified|root\s+[-+\u2212.\d])/im.test(head))
    return (await import('./amc.js')).readAmc(bytes, context);
  throw new InputError(
    'it is not motion in a format that Rigwright reads; give BVH, AMC, FBX, GLB, VRMA, NPZ or SMPL JSON',
  );
}

/** Reads a file of motion, telling the format by content. A bad file is an `InputError` that names it. */
export async function readMotion(bytes: Uint8Array, options: ReadMotionOptions): Promise<Motion> {
  const { name, resolve = async () => undefined, fps } = options;
  if (fps !== undefined && !(fps >= 1 && fps <= 10_000))
    throw new InputError(`the frame rate must be from 1 to 10000 frames a second, not ${fps}`);
  const warnings = new Set<string>();
  const warn = (message: string): void => void warnings.add(`${name}: ${message}`);
  const recording = await namingFile(name, async () => {
    const read = await readRecording(bytes, { ...options, resolve, warn });
    checkMotion(read.skeleton, read.clips);
    return read;
  });
  return { name, recording, warnings: [...warnings] };
}
