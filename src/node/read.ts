import { readdir, readFile, stat } from 'node:fs/promises';
import { dirname, extname, isAbsolute, join } from 'node:path';
import { MOTION_EXTENSIONS, type Motion, type ReadMotionOptions, readMotion } from '../formats/motion/read.js';
import { foldName, stepsOf } from '../formats/paths.js';
import { type ReadResult, readAsset } from '../formats/read.js';
import { InputError, messageOf, namingFile } from '../model/errors.js';
import { withBetas } from '../model/smpl.js';
import { nodeCodecs } from './codecs.js';

const FAULTS: Record<string, string> = {
  ENOENT: 'there is no such file; check the path',
  ENOTDIR: 'there is no such file; check the path',
  EISDIR: 'it is a folder; name the file inside it',
  EACCES: 'you may not read it; check its permissions',
  EPERM: 'you may not read it; check its permissions',
};

/** On Windows, merely looking at such a path reaches out to another computer. */
const NETWORK_SHARE = /^[\\/]{2}/;

/** Hears of each file that is read. */
export type OnRead = (path: string, bytes: Uint8Array) => void;

/** What the file system said of a file that the user named, in plain words. */
export function unreadable(path: string, error: unknown): InputError {
  const fault = FAULTS[(error as NodeJS.ErrnoException).code ?? ''] ?? `it cannot be read (${messageOf(error)})`;
  return new InputError(`${path}: ${fault}`, { cause: error });
}

/** The bytes of a file that the user named. Any failure is an `InputError`. */
export async function readInputFile(path: string, onRead?: OnRead): Promise<Uint8Array> {
  try {
    const bytes = await readFile(path);
    onRead?.(path, bytes);
    return bytes;
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** Follows a path as Windows and macOS would: whatever its letter case and however its accents are composed. */
async function followLoosely(folder: string, steps: string[]): Promise<string | undefined> {
  let path = folder;
  for (const step of steps) {
    const names = ['.', '..', ...(await readdir(path).catch(() => []))];
    const match = names.includes(step) ? step : names.sort().find((name) => foldName(name) === foldName(step));
    if (!match) return undefined;
    path = join(path, match);
  }
  return path;
}

async function isFile(path: string): Promise<boolean> {
  return (await stat(path).catch(() => undefined))?.isFile() ?? false;
}

/** Finds a file that a model refers to. The path may be its author's own, so ever shorter ends of it are tried. */
async function readNeighbour(folder: string, reference: string, onRead?: OnRead): Promise<Uint8Array | undefined> {
  const steps = stepsOf(reference);
  for (let skipped = 0; skipped < steps.length; skipped++) {
    const path = await followLoosely(folder, steps.slice(skipped));
    if (path && (await isFile(path))) return readInputFile(path, onRead);
  }
  return isAbsolute(reference) && !NETWORK_SHARE.test(reference) && (await isFile(reference))
    ? readInputFile(reference, onRead)
    : undefined;
}

export interface ShapeOptions {
  /** The shape of an SMPL model's body, as `withBetas` takes it. */
  betas?: readonly number[];
}

/** Reads the bytes of the mesh file at `path`. `onRead` hears of the buffers and textures that lie beside it. */
export async function readAssetAt(
  path: string,
  bytes: Uint8Array,
  onRead?: OnRead,
  { betas }: ShapeOptions = {},
): Promise<ReadResult> {
  const read = await readAsset(bytes, {
    name: path,
    codecs: nodeCodecs,
    resolve: (reference) => readNeighbour(dirname(path), reference, onRead),
  });
  return betas ? { ...read, asset: await namingFile(path, () => withBetas(read.asset, betas)) } : read;
}

/** Reads a mesh file with the buffers and textures that lie beside it. A bad file is an `InputError` that names it. */
export async function readAssetFile(path: string, options: ShapeOptions = {}): Promise<ReadResult> {
  return readAssetAt(path, await readInputFile(path), undefined, options);
}

/** Reads a character that the scene at `scenePath` names, perhaps as Windows spells a path. */
export async function readCastFile(scenePath: string, file: string): Promise<ReadResult> {
  if (NETWORK_SHARE.test(file)) throw new InputError(`${file}: it is on another computer; copy it beside the scene`);
  if (isAbsolute(file)) return readAssetFile(file);
  const [folder, steps] = [dirname(scenePath), stepsOf(file)];
  return readAssetFile((await followLoosely(folder, steps)) ?? join(folder, ...steps));
}

export interface MotionFileOptions extends Pick<ReadMotionOptions, 'fps'> {
  /** The path of an AMC's skeleton. By default it is sought beside the AMC. */
  skeleton?: string;
  onRead?: OnRead;
}

/** Reads a file of motion. A bad file is an `InputError` that names it. */
export async function readMotionFile(path: string, { fps, skeleton, onRead }: MotionFileOptions = {}): Promise<Motion> {
  return readMotion(await readInputFile(path, onRead), {
    name: path,
    fps,
    skeleton: skeleton === undefined ? undefined : await readInputFile(skeleton, onRead),
    resolve: (reference) => readNeighbour(dirname(path), reference, onRead),
  });
}

/** Reads every file of motion in a folder, in the order of their names. */
export async function readMotionFolder(folder: string, options: MotionFileOptions = {}): Promise<Motion[]> {
  const names = await readdir(folder).catch((error: NodeJS.ErrnoException) => {
    const fault =
      error.code === 'ENOENT' || error.code === 'ENOTDIR'
        ? 'there is no such folder; check the path'
        : messageOf(error);
    throw new InputError(`${folder}: ${fault}`, { cause: error });
  });
  // macOS keeps a hidden twin of each file on a drive that is not its own.
  const files = names
    .filter((name) => !name.startsWith('.') && MOTION_EXTENSIONS.includes(extname(name).toLowerCase()))
    .sort();
  if (files.length === 0)
    throw new InputError(`${folder}: it holds no file of motion; those end in ${MOTION_EXTENSIONS.join(', ')}`);
  const motions: Motion[] = [];
  for (const name of files) motions.push(await readMotionFile(join(folder, name), options));
  return motions;
}
