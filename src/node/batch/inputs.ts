// Finds what a batch is to build, in folders and lists.
import type { Stats } from 'node:fs';
import { open, readdir, realpath, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { extensionOf, stepsOf } from '../../formats/paths.js';
import { decodeText } from '../../formats/text.js';
import { isDescription } from '../../generate/description/file.js';
import { InputError, isInputError } from '../../model/errors.js';
import { readInputFile, unreadable } from '../read.js';
import { STATE_FOLDER } from './order.js';

const MESHES = ['glb', 'gltf', 'fbx', 'obj', 'stl', 'ply', 'vrm', 'zip'];
const PICTURES = ['png', 'jpg', 'jpeg', 'webp'];
const LISTS = ['txt', 'list', 'lst'];
/** Formats of other programs, which a user would expect to be built, and is told are not. */
const UNREAD = [
  'blend',
  'dae',
  '3ds',
  'max',
  'ma',
  'mb',
  'c4d',
  'usd',
  'usda',
  'usdc',
  'usdz',
  'abc',
  'pmx',
  'rar',
  '7z',
];
const HEAD_BYTES = 65536;
const PROMPT_LINE = /^prompt\s*:\s*/i;

export interface Input {
  /** A file's path, or words. */
  input: string;
  isPrompt: boolean;
  /** The folders between the one that was searched and the file. */
  folders: string[];
  bytes: number;
  /** Why it cannot be built, if that is plain without reading it. */
  problem?: string;
}

export interface Skipped {
  path: string;
  reason: 'picture' | 'format' | 'package';
}

export interface Found {
  inputs: Input[];
  skipped: Skipped[];
}

export interface FindOptions {
  /** Also build a folder's pictures when there are meshes in it. They are otherwise taken for textures. */
  pictures?: boolean;
}

async function fileInput(path: string, folders: string[]): Promise<Input> {
  const input = { input: path, isPrompt: false, folders, bytes: 0 };
  try {
    const found = await stat(path);
    return found.isFile() ? { ...input, bytes: found.size } : { ...input, problem: `${path}: it is not a plain file` };
  } catch (error) {
    return { ...input, problem: unreadable(path, error).message };
  }
}

function statOf(path: string): Promise<Stats | undefined> {
  return stat(path).catch(() => undefined);
}

/** Most JSON in a library belongs to something else, so only a description is taken. */
async function holdsDescription(path: string): Promise<boolean> {
  const file = (await statOf(path))?.isFile() && (await open(path).catch(() => undefined));
  if (!file) return false;
  const { buffer, bytesRead } = await file.read(new Uint8Array(HEAD_BYTES)).finally(() => file.close());
  return isDescription(buffer.subarray(0, bytesRead));
}

function isOwnOutput(names: string[]): boolean {
  return names.includes(STATE_FOLDER) || ['character.glb', 'provenance.json'].every((name) => names.includes(name));
}

class Search implements Found {
  readonly inputs: Input[] = [];
  readonly skipped: Skipped[] = [];
  private readonly seen = new Set<string>();

  constructor(
    private readonly options: FindOptions,
    private readonly output: string,
  ) {}

  private isNew(path: string): boolean {
    return !this.seen.has(resolve(path)) && !!this.seen.add(resolve(path));
  }

  async add(path: string): Promise<void> {
    if ((await statOf(path))?.isDirectory()) return this.addFolder(path);
    const file = await fileInput(path, []);
    if (file.problem || !LISTS.includes(extensionOf(path))) {
      if (this.isNew(path)) this.inputs.push(file);
    } else if (this.isNew(await realpath(path))) {
      await this.addList(path).catch((error: unknown) => {
        if (!isInputError(error)) throw error;
        this.inputs.push({ ...file, problem: error.message });
      });
    }
  }

  /** A path a line, from the list's own folder. Windows copies a path in quotes. */
  private async addList(list: string): Promise<void> {
    const text = decodeText(await readInputFile(list));
    if (text.includes('\0'))
      throw new InputError(`${list}: it is not text; a list has a path or a prompt on each line`);
    for (const whole of text.split(/[\r\n]+/)) {
      const line = whole.trim().replace(/^"(.*)"$/, '$1');
      if (!line || line.startsWith('#')) continue;
      if (PROMPT_LINE.test(line)) this.addPrompt(line.replace(PROMPT_LINE, '').replace(/^"(.*)"$/, '$1'));
      else await this.add(isAbsolute(line) ? line : join(dirname(list), ...stepsOf(line)));
    }
  }

  private addPrompt(words: string): void {
    if (!this.inputs.some(({ input, isPrompt }) => isPrompt && input === words))
      this.inputs.push({ input: words, isPrompt: true, folders: [], bytes: 0 });
  }

  private async addFolder(root: string): Promise<void> {
    const files = await this.filesUnder(root, []);
    const hasMeshes = files.some(([path]) => [...MESHES, ...UNREAD].includes(extensionOf(path)));
    for (const [path, folders] of files) {
      const extension = extensionOf(path);
      if (UNREAD.includes(extension)) this.skipped.push({ path, reason: 'format' });
      else if (PICTURES.includes(extension) && hasMeshes && !this.options.pictures)
        this.skipped.push({ path, reason: 'picture' });
      else if ([...MESHES, ...PICTURES].includes(extension) || (extension === 'json' && (await holdsDescription(path))))
        if (this.isNew(path)) this.inputs.push(await fileInput(path, folders));
    }
  }

  private async filesUnder(folder: string, folders: string[]): Promise<[path: string, folders: string[]][]> {
    // By its real path, so that a link back up ends the search.
    const real = await realpath(folder);
    if (real === this.output || !this.isNew(real)) return [];
    const names = await readdir(folder).catch((error: unknown) => {
      const problem = unreadable(folder, error).message;
      this.inputs.push({ input: folder, isPrompt: false, folders: folders.slice(0, -1), bytes: 0, problem });
      return [];
    });
    if (isOwnOutput(names)) {
      this.skipped.push({ path: folder, reason: 'package' });
      return [];
    }
    const files: [string, string[]][] = [];
    for (const name of names.filter((name) => !name.startsWith('.') && name !== '__MACOSX').sort()) {
      const path = join(folder, name);
      if (!(await statOf(path))?.isDirectory()) files.push([path, folders]);
      else for (const file of await this.filesUnder(path, [...folders, basename(path)])) files.push(file);
    }
    return files;
  }
}

/** Each path is a folder to search, a list, or a file to build. The folder `output` is not searched. */
export async function findInputs(paths: readonly string[], output: string, options: FindOptions): Promise<Found> {
  const realOutput = await realpath(output).catch(() => resolve(output));
  const search = new Search(options, realOutput);
  for (const path of paths) {
    const real = await realpath(path).catch((error: unknown) => Promise.reject(unreadable(path, error)));
    if (real === realOutput) throw new InputError(`${path}: it is also the output; name another folder for that`);
    await search.add(path);
  }
  if (search.inputs.length === 0)
    throw new InputError(
      `${paths.join(', ')}: there is nothing to build; a batch takes pictures, descriptions and .${MESHES.join(', .')} files`,
    );
  return search;
}
