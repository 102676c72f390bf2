import { existsSync, type Stats, statSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { dirname, extname, isAbsolute, join } from 'node:path';
import type { Resolve } from '../formats/format.js';
import { MOTION_EXTENSIONS, type Motion, type ReadMotionOptions, readMotion } from '../formats/motion/read.js';
import { type ReadResult, readAsset } from '../formats/read.js';
import { InputError, messageOf, namingFile } from '../model/errors.js';
import { checkLimit } from '../model/limits.js';
import { withBetas } from '../model/smpl.js';
import { nodeCodecs } from './codecs.js';
import { Reach } from './references.js';

const FAULTS: Record<string, string> = {
  ENOENT: 'there is no such file; check the path',
  ENOTDIR: 'there is no such file; check the path',
  EISDIR: 'it is a folder; name the file inside it',
  EACCES: 'you may not read it; check its permissions',
  EPERM: 'you may not read it; check its permissions',
};

/** Hears of each file that is read. */
export type OnRead = (path: string, bytes: Uint8Array) => void;

/** What the file system said of a file that the user named, in plain words. */
export function unreadable(path: string, error: unknown): InputError {
  const fault = FAULTS[(error as NodeJS.ErrnoException).code ?? ''] ?? `it cannot be read (${messageOf(error)})`;
  return new InputError(`${path}: ${fault}`, { cause: error });
}

function folderFault(folder: string): string {
  const character = join(folder, 'character.glb');
  return existsSync(character) ? `it is a folder; name the character inside it, ${character}` : FAULTS.EISDIR;
}

/** Bytes. A pipe or a device is refused before it is opened, since it may never answer, or never end. */
export function plainFileSize(path: string): number {
  let file: Stats;
  try {
    file = statSync(path);
  } catch (error) {
    throw unreadable(path, error);
  }
  if (file.isFile()) return file.size;
  throw new InputError(
    `${path}: ${file.isDirectory() ? folderFault(path) : 'it is a pipe or a device; save it as a file'}`,
  );
}

/** The bytes of a file that the user named. Any failure is an `InputError`. */
export async function readInputFile(path: string, onRead?: OnRead): Promise<Uint8Array> {
  const size = plainFileSize(path);
  await namingFile(path, () => checkLimit('fileBytes', size));
  const bytes = await readFile(path).catch((error: unknown) => {
    throw unreadable(path, error);
  });
  onRead?.(path, bytes);
  return bytes;
}

export interface ReferenceOptions {
  /** Folders that a file's references may reach, beside its own. */
  allow?: readonly string[];
}

/** Finds the files that the one at `path` refers to. Each is read once, however often it is named. */
async function resolverAt(path: string, { allow }: ReferenceOptions, onRead?: OnRead): Promise<Resolve> {
  const reach = await Reach.from(dirname(path), allow);
  const files = new Map<string, Promise<Uint8Array>>();
  return async (reference) => {
    const found = await reach.seek(reference);
    if (typeof found !== 'string') return found;
    if (!files.has(found)) files.set(found, readInputFile(found, onRead));
    return files.get(found);
  };
}

/** The path of a file that is named by one in the folder `home`, and cannot be done without. */
export async function referredPath(home: string, reference: string, { allow }: ReferenceOptions): Promise<string> {
  const found = await (await Reach.from(home, allow)).locate(reference);
  if (typeof found === 'string') return found;
  if (found) throw new InputError(`"${reference}" ${found.fault}; ${found.mend}`);
  throw new InputError(`${isAbsolute(reference) ? reference : join(home, reference)}: ${FAULTS.ENOENT}`);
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
  options: ShapeOptions & ReferenceOptions = {},
): Promise<ReadResult> {
  const { betas } = options;
  const read = await readAsset(bytes, {
    name: path,
    codecs: nodeCodecs,
    resolve: await resolverAt(path, options, onRead),
  });
  return betas ? { ...read, asset: await namingFile(path, () => withBetas(read.asset, betas)) } : read;
}

/** Reads a mesh file with the buffers and textures that lie beside it. A bad file is an `InputError` that names it. */
export async function readAssetFile(path: string, options: ShapeOptions & ReferenceOptions = {}): Promise<ReadResult> {
  return readAssetAt(path, await readInputFile(path), undefined, options);
}

/** Reads a character that the scene at `scenePath` names, perhaps as Windows spells a path. */
export async function readCastFile(
  scenePath: string,
  file: string,
  { allow = [] }: ReferenceOptions = {},
): Promise<ReadResult> {
  const home = dirname(scenePath);
  return readAssetFile(await referredPath(home, file, { allow }), { allow: [home, ...allow] });
}

export interface MotionFileOptions extends Pick<ReadMotionOptions, 'fps'>, ReferenceOptions {
  /** The path of an AMC's skeleton. By default it is sought beside the AMC. */
  skeleton?: string;
  onRead?: OnRead;
}

/** Reads a file of motion. A bad file is an `InputError` that names it. */
export async function readMotionFile(path: string, options: MotionFileOptions = {}): Promise<Motion> {
  const { fps, skeleton, onRead } = options;
  return readMotion(await readInputFile(path, onRead), {
    name: path,
    fps,
    skeleton: skeleton === undefined ? undefined : await readInputFile(skeleton, onRead),
    resolve: await resolverAt(path, options, onRead),
  });
}

/** The files of motion in a folder, in the order of their names. A file stands for itself. */
async function motionPaths(path: string): Promise<string[]> {
  let names: string[];
  try {
    names = await readdir(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOTDIR') return [path];
    const fault = code === 'ENOENT' ? 'there is no such folder or file; check the path' : messageOf(error);
    throw new InputError(`${path}: ${fault}`, { cause: error });
  }
  // macOS keeps a hidden twin of each file on a drive that is not its own.
  const files = names
    .filter((name) => !name.startsWith('.') && MOTION_EXTENSIONS.includes(extname(name).toLowerCase()))
    .sort();
  if (files.length === 0)
    throw new InputError(`${path}: it holds no file of motion; those end in ${MOTION_EXTENSIONS.join(', ')}`);
  return files.map((name) => join(path, name));
}

/** Reads one file of motion, or every one in a folder. */
export async function readMotions(path: string, options: MotionFileOptions = {}): Promise<Motion[]> {
  const motions: Motion[] = [];
  for (const file of await motionPaths(path)) motions.push(await readMotionFile(file, options));
  return motions;
}
