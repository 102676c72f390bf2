// The folder that holds everything: its layout, its stored files, its trash and its scraps.
import { createHash, randomBytes } from 'node:crypto';
import { mkdir, mkdtemp, readdir, readFile, rename, rm } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import * as z from 'zod/mini';
import { parseJson } from '../../formats/text.js';
import { InputError, isInputError, messageOf } from '../../model/errors.js';
import { checkOutput, SCRATCH_PREFIX, writeFileWhole } from '../../node/write.js';
import { jsonBytes } from '../../pipeline/json.js';

const FOLDERS = ['characters', 'clips', 'scenes', 'jobs', 'trash', 'cache'];
const SCRATCH = `${SCRATCH_PREFIX}studio`;

export function newId(): string {
  return randomBytes(5).toString('hex');
}

/** The same for equal data, whatever the order of its fields. */
export function keyOf(data: unknown): string {
  const sorted = (_: string, value: unknown): unknown =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)))
      : value;
  return createHash('sha256').update(JSON.stringify(data, sorted)).digest('hex').slice(0, 20);
}

export function isMissing(error: unknown): boolean {
  return ['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '');
}

/** None if there is no such folder. */
export async function namesIn(folder: string): Promise<string[]> {
  return readdir(folder).catch((error: unknown) => (isMissing(error) ? [] : Promise.reject(error)));
}

/** The names in a folder that have an ending, without it. Hidden files are other programs' own. */
export async function idsIn(folder: string, ending = ''): Promise<string[]> {
  const names = (await namesIn(folder)).filter((name) => name.endsWith(ending) && !name.startsWith('.'));
  return names.map((name) => name.slice(0, name.length - ending.length));
}

/** Data as its shape has it. A fault is an `InputError` that names the field. */
export function checked<Data>(shape: z.ZodMiniType<Data>, json: unknown, what: string): Data {
  const parsed = shape.safeParse(json);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const fault =
    issue.code === 'unrecognized_keys'
      ? `it has no field ${issue.keys.join(' or ')}`
      : `${issue.path.join('.') || 'its content'} is missing or wrong`;
  throw new InputError(`${what}: ${fault}`);
}

/** Checks a stored format, whose newer versions are told from damage. */
export function versioned<Data>(shape: z.ZodMiniType<Data>, known: number): (json: unknown) => Data {
  return (json) => {
    const version = z.object({ version: z.number() }).safeParse(json).data?.version ?? known;
    if (version > known)
      throw new InputError(`it is of version ${version}, and this Rigwright reads ${known}; update Rigwright`);
    return checked(shape, json, 'it is damaged');
  };
}

export type Stored<Data> = { data: Data; problem?: undefined } | { data?: undefined; problem: string };

/** Undefined if there is no such file. */
export async function readStored<Data>(
  path: string,
  check: (json: unknown) => Data,
): Promise<Stored<Data> | undefined> {
  try {
    return { data: check(parseJson(await readFile(path))) };
  } catch (error) {
    if (isMissing(error)) return undefined;
    const { code } = error as NodeJS.ErrnoException;
    return {
      problem: `${basename(path)}: ${code && !isInputError(error) ? `it cannot be read (${code})` : messageOf(error)}`,
    };
  }
}

export function writeStored(path: string, data: unknown): Promise<void> {
  return writeFileWhole(path, jsonBytes(data), { force: true });
}

export function removeScrap(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true, maxRetries: 3 });
}

export class Workspace {
  readonly root: string;

  constructor(folder: string) {
    this.root = resolve(folder);
  }

  path(...steps: string[]): string {
    return join(this.root, ...steps);
  }

  async create(): Promise<void> {
    await checkOutput(this.root, 'folder', { force: true });
    for (const folder of FOLDERS) {
      await checkOutput(this.path(folder), 'folder', { force: true });
      await mkdir(this.path(folder), { recursive: true });
    }
  }

  /** Removes what a killed server or job was writing. Only the holder of the lock may. */
  async sweep(): Promise<void> {
    const characters = (await idsIn(this.path('characters'))).flatMap((id) => [
      join('characters', id),
      join('characters', id, 'cache'),
    ]);
    for (const folder of [...FOLDERS, ...characters])
      for (const name of await namesIn(this.path(folder)))
        if (name.startsWith(SCRATCH_PREFIX)) await removeScrap(this.path(folder, name));
    await removeScrap(this.path(SCRATCH));
  }

  /** A new folder on the same disk, from which finished files are moved into place. */
  async scratch(): Promise<string> {
    await mkdir(this.path(SCRATCH), { recursive: true });
    return mkdtemp(this.path(SCRATCH, 'work-'));
  }

  /** Moves a file or a folder to a folder of its own in the trash, if it is there. */
  async discard(path: string): Promise<void> {
    if (!(await namesIn(dirname(path))).includes(basename(path))) return;
    const stamp = new Date().toISOString().replace(/\.\d+/, '').replaceAll(':', '');
    await mkdir(this.path('trash'), { recursive: true });
    const place = await mkdtemp(this.path('trash', `${stamp}-${basename(dirname(path))}-`));
    await rename(path, join(place, basename(path)));
  }
}
