import { constants, type Stats } from 'node:fs';
import {
  access,
  copyFile,
  link,
  lstat,
  mkdir,
  mkdtemp,
  open,
  readdir,
  realpath,
  rm,
  stat,
  writeFile,
} from 'node:fs/promises';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { causesOf, InputError, isInputError, messageOf } from '../model/errors.js';
import { rename } from './rename.js';
import { uninterrupted } from './signals.js';

export interface WriteOptions {
  /** Replace files that are already there. */
  force?: boolean;
}

/** Takes back one step of a write. */
type Undo = () => Promise<unknown>;

/** How the folder in which a write is staged starts. Only a process that was killed leaves one behind. */
export const SCRATCH_PREFIX = '.rigwright-';

/** What file browsers leave in a folder that a person would call empty. */
const CLUTTER = new Set(['.DS_Store', 'Thumbs.db', 'desktop.ini']);

const FAULTS: Record<string, string> = {
  EACCES: 'you may not write there; choose another place',
  EPERM: 'you may not write there, or another program has it open; close that, or choose another place',
  EBUSY: 'another program has it open; close that',
  EROFS: 'the disk is read-only; choose another place',
  ENOSPC: 'the disk is full; free some space',
  EDQUOT: 'your share of the disk is full; free some space',
};

/** What the file system said of a place that was to be written, in plain words. */
export function unwritable(path: string, error: unknown): unknown {
  const { code } = error as NodeJS.ErrnoException;
  if (isInputError(error) || !code) return error;
  return new InputError(`${path}: ${FAULTS[code] ?? `it cannot be written (${messageOf(error)})`}`, { cause: error });
}

/** Whether a write failed for want of room. */
export function isDiskFull(error: unknown): boolean {
  return causesOf(error).some(({ code }: NodeJS.ErrnoException) => code === 'ENOSPC' || code === 'EDQUOT');
}

async function statIfPresent(path: string, look = stat): Promise<Stats | undefined> {
  try {
    return await look(path);
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

/** The path itself if it exists, or else its nearest ancestor that does. */
async function nearestExisting(path: string): Promise<string> {
  return dirname(path) === path || (await statIfPresent(path)) ? path : nearestExisting(dirname(path));
}

/** Throws the `InputError` that writing to a path would, so that a run can fail before its work and not after. */
export async function checkOutput(path: string, kind: 'file' | 'folder', { force }: WriteOptions = {}): Promise<void> {
  const refuse = (reason: string): InputError => new InputError(`${path}: ${reason}`);
  try {
    const found = await statIfPresent(path);
    if (kind === 'file' && found && !found.isFile())
      throw refuse(`it is ${found.isDirectory() ? 'a folder' : 'not a plain file'}; name a file to write`);
    if (kind === 'file' && found && !force) throw refuse('it already exists; add --force to replace it');
    if (kind === 'folder' && found && !found.isDirectory()) throw refuse('it is a file; name a folder to write');
    if (kind === 'folder' && found && !force && (await readdir(path)).some((name) => !CLUTTER.has(name)))
      throw refuse('the folder is not empty; add --force to write into it, or name a new one');
    const home = await nearestExisting(kind === 'file' ? dirname(resolve(path)) : resolve(path));
    if (!(await stat(home)).isDirectory()) throw refuse(`${home} is a file, not a folder; choose another place`);
    await access(home, constants.W_OK);
  } catch (error) {
    throw unwritable(path, error);
  }
}

/**
 * Moves a staged file or folder into place. What is new arrives by one rename; a folder that exists is merged into,
 * and a file that exists is replaced by one rename too, so it is never missing. A twin of it is kept under `spare`.
 */
async function install(staged: string, target: string, spare: string, undos: Undo[]): Promise<void> {
  const [found, isFolder] = [await statIfPresent(target), (await stat(staged)).isDirectory()];
  if (found && found.isDirectory() !== isFolder)
    throw new InputError(`${target}: a ${isFolder ? 'file' : 'folder'} of this name is in the way; move it`);
  if (found && isFolder) {
    for (const name of await readdir(staged)) await install(join(staged, name), join(target, name), spare, undos);
    return;
  }
  const twin = (await statIfPresent(target, lstat)) && `${spare}${undos.length}`;
  // Some disks, such as FAT's, have no links.
  if (twin) await link(target, twin).catch(() => copyFile(target, twin));
  await rename(staged, target);
  undos.push(() => (twin ? rename(twin, target) : rename(target, staged)));
}

/** Waits until a file, or a folder's list of names, is on the disk. */
async function flush(path: string, flags: 'r' | 'r+'): Promise<void> {
  const handle = await open(path, flags);
  await handle.sync().finally(() => handle.close());
}

/**
 * Writes files, by absolute path, under one existing folder: all of them, or on any failure none. Those that are
 * `durable` also outlast a power cut.
 */
async function writeTogether(home: string, files: [string, Uint8Array][], durable = false): Promise<void> {
  // Staging inside the destination keeps every rename on one disk.
  const scratch = await mkdtemp(join(home, SCRATCH_PREFIX));
  const [staging, undos] = [join(scratch, 'new'), [] as Undo[]];
  try {
    await mkdir(staging);
    for (const [path, bytes] of files) {
      const staged = join(staging, relative(home, path));
      await mkdir(dirname(staged), { recursive: true });
      await writeFile(staged, bytes);
      if (durable) await flush(staged, 'r+');
    }
    await install(staging, home, join(scratch, 'old'), undos);
  } catch (error) {
    // If an undo fails too, the scratch folder stays, because it then holds the only copy of an old file.
    for (const undo of undos.reverse()) await undo();
    await rm(scratch, { recursive: true, maxRetries: 3 });
    throw error;
  }
  await rm(scratch, { recursive: true, maxRetries: 3 });
  // Windows and some network disks cannot flush a folder, and the file is in place by now.
  if (durable) await flush(home, 'r').catch(() => undefined);
}

/** Writes a file whole or not at all, creating its parent folders. */
export async function writeFileWhole(path: string, bytes: Uint8Array, options: WriteOptions = {}): Promise<void> {
  await checkOutput(path, 'file', options);
  try {
    // Through a link, it is the file at the other end that is replaced.
    const target = (await statIfPresent(path)) ? await realpath(path) : resolve(path);
    const home = await nearestExisting(dirname(target));
    await uninterrupted(() => writeTogether(home, [[target, bytes]], true));
  } catch (error) {
    throw unwritable(path, error);
  }
}

/**
 * Writes files, by their paths inside a folder, all or none. With `force` it replaces files of the same names and
 * leaves every other file in the folder as it is.
 */
export async function writeFolderWhole(
  path: string,
  files: ReadonlyMap<string, Uint8Array>,
  options: WriteOptions = {},
): Promise<void> {
  const folder = resolve(path);
  const placed = [...files].map(([name, bytes]): [string, Uint8Array] => {
    const target = resolve(folder, name);
    if (!target.startsWith(join(folder, sep))) throw new RangeError(`"${name}" does not lie inside the folder`);
    return [target, bytes];
  });
  await checkOutput(path, 'folder', options);
  try {
    const home = await nearestExisting(folder);
    await uninterrupted(() => writeTogether(home, placed));
  } catch (error) {
    throw unwritable(path, error);
  }
}
