// The folder that holds everything: its layout, its trash and its scraps.
import { randomBytes } from 'node:crypto';
import { mkdir, mkdtemp } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { rename } from '../../node/rename.js';
import { namesIn, removeScrap } from '../../node/stored.js';
import { checkOutput, SCRATCH_PREFIX } from '../../node/write.js';

const FOLDERS = ['characters', 'clips', 'scenes', 'jobs', 'trash', 'cache'];
const SCRATCH = `${SCRATCH_PREFIX}studio`;

export function newId(): string {
  return randomBytes(5).toString('hex');
}

/** The names in a folder that have an ending, without it. Hidden files are other programs' own. */
export async function idsIn(folder: string, ending = ''): Promise<string[]> {
  const names = (await namesIn(folder)).filter((name) => name.endsWith(ending) && !name.startsWith('.'));
  return names.map((name) => name.slice(0, name.length - ending.length));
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
