// A folder of the user's moves, by their names. A file is opened only if it may hold several, or is used.
import { readdir } from 'node:fs/promises';
import { basename, extname, join, sep } from 'node:path';
import { MOTION_EXTENSIONS } from '../formats/motion/read.js';
import { parseJson } from '../formats/text.js';
import { InputError, isInputError, messageOf, namingFile } from '../model/errors.js';
import { readMove } from '../motion/words/beats.js';
import type { LibraryItem } from '../pipeline/move-script.js';
import { type ReferenceOptions, readInputFile, readMotionFile } from './read.js';

const BEATS_ENDING = /\.beats\.json$/i;
const MANY_CLIPS = ['.glb', '.gltf', '.fbx'];

async function itemsIn(file: string, { allow }: ReferenceOptions): Promise<LibraryItem[]> {
  if (BEATS_ENDING.test(file)) {
    const load: LibraryItem['load'] = async () => {
      const bytes = await readInputFile(file);
      return namingFile(file, () => readMove(parseJson(bytes)));
    };
    return [{ name: basename(file).replace(BEATS_ENDING, ''), file, load }];
  }
  const itemOf = (name: string, clip?: string): LibraryItem => ({
    name,
    file,
    load: async () => ({ motion: await readMotionFile(file, { allow }), clip }),
  });
  const own = itemOf(basename(file, extname(file)));
  if (!MANY_CLIPS.includes(extname(file).toLowerCase())) return [own];
  const clips = (await readMotionFile(file, { allow })).recording.clips.map(({ name }) => itemOf(name, name));
  return clips.length === 1 ? [own, ...clips] : clips;
}

/** With its subfolders. A file that cannot be read is left out, with a warning. */
export async function openLibrary(
  folder: string,
  options: ReferenceOptions = {},
): Promise<{ items: LibraryItem[]; warnings: string[] }> {
  const paths = await readdir(folder, { recursive: true }).catch((error: NodeJS.ErrnoException) => {
    const isMissing = error.code === 'ENOENT' || error.code === 'ENOTDIR';
    throw new InputError(`${folder}: ${isMissing ? 'there is no such folder; check the path' : messageOf(error)}`, {
      cause: error,
    });
  });
  const isHidden = (path: string): boolean => path.split(sep).some((name) => name.startsWith('.'));
  const files = paths
    .filter((path) => !isHidden(path) && MOTION_EXTENSIONS.includes(extname(path).toLowerCase()))
    .sort();
  if (!files.length)
    throw new InputError(`${folder}: it holds no file of motion; those end in ${MOTION_EXTENSIONS.join(', ')}`);
  const [items, warnings]: [LibraryItem[], string[]] = [[], []];
  for (const file of files) {
    try {
      items.push(...(await itemsIn(join(folder, file), options)));
    } catch (error) {
      if (!isInputError(error)) throw error;
      warnings.push(`left out of the library: ${error.message}`);
    }
  }
  return { items, warnings };
}
