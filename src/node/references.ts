// Follows the paths that a file names, as far as its own folder and those that the user allows.
import { readdir, realpath, stat } from 'node:fs/promises';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { likelierRefusal, ON_THE_NETWORK, type Refusal } from '../formats/format.js';
import { foldName, isRemote, stepsOf } from '../formats/paths.js';
import { InputError } from '../model/errors.js';

/** On Windows, merely looking at such a path reaches out to another computer. */
const NETWORK_SHARE = /^[\\/]{2}/;
/** Of a path that its author wrote for another computer, no more than this many last steps are tried. */
const MOST_STEPS = 32;

/** The path of a plain file that may be read, or why it may not. Undefined if there is none. */
export type Located = string | Refusal | undefined;

/** Follows a path as Windows and macOS would: whatever its letter case and however its accents are composed. */
async function followLoosely(folder: string, steps: readonly string[]): Promise<string | undefined> {
  let path = folder;
  for (const step of steps) {
    const names = await readdir(path).catch((): string[] => []);
    const match = names.includes(step) ? step : names.sort().find((name) => foldName(name) === foldName(step));
    if (!match) return undefined;
    path = join(path, match);
  }
  return path;
}

/** The steps from a folder down to a path, by their spelling alone. Undefined if it does not lie there. */
function stepsBelow(folder: string, path: string, fold = foldName): string[] | undefined {
  const [above, steps] = [folder, path].map((each) => resolve(each).split(sep).filter(Boolean));
  const isBelow = above.every((step, at) => at < steps.length && fold(step) === fold(steps[at]));
  return isBelow ? steps.slice(above.length) : undefined;
}

/** The folder's name comes from a stranger's file, and is meant to be pasted into a shell. */
function forShell(path: string): string {
  if (process.platform === 'win32') return `"${path.replace(/["$%`]/g, '?')}"`;
  return /^[\w./][\w./-]*$/.test(path) ? path : `'${path.replaceAll("'", `'\\''`)}'`;
}

async function realFolder(folder: string): Promise<string> {
  if ((await stat(folder).catch(() => undefined))?.isDirectory()) return realpath(folder);
  throw new InputError(`--allow ${folder}: there is no such folder; check the path`);
}

/** Where the references of the files in one folder may lead. */
export class Reach {
  private constructor(
    private readonly home: string,
    /** As the user spelt them, and with their links followed. */
    private readonly folders: readonly string[],
    private readonly realFolders: readonly string[],
  ) {}

  static async from(home: string, allow: readonly string[] = []): Promise<Reach> {
    const real = [await realpath(home).catch(() => resolve(home)), ...(await Promise.all(allow.map(realFolder)))];
    return new Reach(home, [home, ...allow, ...real], real);
  }

  /** The file at a path exactly as it is written, from the home folder. */
  async locate(reference: string): Promise<Located> {
    if (isRemote(reference) || NETWORK_SHARE.test(reference)) return ON_THE_NETWORK;
    const path = isAbsolute(reference) ? reference : join(this.home, stepsOf(reference).join(sep));
    // Names are listed one folder further up, since that is where a download keeps its textures. Nothing else is touched.
    for (const folder of [...this.folders, join(this.home, '..')]) {
      const steps = stepsBelow(folder, path);
      if (!steps) continue;
      const found = await followLoosely(folder, steps);
      return found && this.admit(found);
    }
    return this.outside(path, false);
  }

  /** The path may be its author's own, so ever shorter ends of it are tried, and last the whole. */
  async seek(reference: string): Promise<Located> {
    const steps = stepsOf(reference).slice(-MOST_STEPS);
    let refusal: Refusal | undefined;
    for (const path of new Set([...steps.map((_, skipped) => steps.slice(skipped).join('/')), reference])) {
      const found = await this.locate(path);
      if (typeof found === 'string') return found;
      refusal = likelierRefusal(refusal, found);
    }
    return refusal;
  }

  private async admit(path: string): Promise<Located> {
    const real = await realpath(path).catch(() => undefined);
    const file = real && (await stat(real).catch(() => undefined));
    if (!real || !file || file.isDirectory()) return undefined;
    if (!file.isFile())
      return { fault: 'is a pipe or a device, which is never read', mend: 'put a file there', isSeen: true };
    return this.realFolders.some((folder) => stepsBelow(folder, real, String)) ? path : this.outside(real, true);
  }

  private outside(path: string, isSeen: boolean): Refusal {
    const folder = isAbsolute(this.home) ? dirname(path) : relative('.', dirname(path)) || '.';
    const mend = `put it beside this file, or add --allow ${forShell(folder)}`;
    return { fault: "lies outside this file's folder", mend, isSeen };
  }
}
