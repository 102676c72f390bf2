// What was dropped on the page: safe names for its files, and what they are.
import { imageTypeOf } from '../../formats/image-type.js';
import { clipNameOf } from '../../formats/motion/recording.js';
import { extensionOf, foldName, MOST_STEP_BYTES, safeStep, stemOf, stepsOf } from '../../formats/paths.js';
import { isSmplModel } from '../../formats/smpl-model/read.js';
import { MESH_EXTENSIONS } from '../../formats/zip/read.js';
import { isDescription, parseDescription } from '../../generate/description/file.js';
import type { Description } from '../../generate/description/shape.js';
import { InputError, namingFile } from '../../model/errors.js';
import { quoted } from '../../model/words.js';
import { MOST_NAME_LENGTH } from './edits.js';
import { newProject, type Project, type StoredMotion } from './project.js';
import { newId } from './workspace.js';

export interface Upload {
  /** With forward slashes, and inside any folder that it is joined to. */
  path: string;
  bytes: Uint8Array;
}

export interface NewSource {
  project: Project;
  files: Upload[];
}

export interface NewMotion {
  motion: StoredMotion;
  files: Upload[];
}

export const MOST_FILES = 500;
const MOST_STEPS = 4;
/** What macOS and Windows leave in a folder. */
const CLUTTER = /(^|[\\/])(__MACOSX[\\/]|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$)/i;
/** Files that a file of motion refers to, which hold none themselves. */
const COMPANIONS = ['asf', 'bin'];

function safePath(name: string): string {
  return (
    stepsOf(name.slice(-MOST_STEPS * MOST_STEP_BYTES))
      .map(safeStep)
      .filter(Boolean)
      .slice(-MOST_STEPS)
      .join('/') || 'file'
  );
}

export async function uploadsOf(form: FormData): Promise<Upload[]> {
  const files = form
    .getAll('file')
    .filter((file): file is File => typeof file !== 'string' && !CLUTTER.test(file.name));
  if (!files.length) throw new InputError('no file was sent');
  if (files.length > MOST_FILES) throw new InputError(`at most ${MOST_FILES} files can be sent at once; zip them`);
  const paths = files.map(({ name }) => safePath(name));
  const folded = paths.map(foldName);
  const twice = paths.find((_, at) => folded.indexOf(folded[at]) < at);
  if (twice) throw new InputError(`two of the files are called "${twice}"; rename one, or send a zip`);
  return Promise.all(
    files.map(async (file, at) => ({ path: paths[at], bytes: new Uint8Array(await file.arrayBuffer()) })),
  );
}

function nameFrom(text: string): string {
  return Array.from(text.trim()).slice(0, MOST_NAME_LENGTH).join('') || 'Character';
}

export function describedSource(description: Description, files: Upload[] = []): NewSource {
  const given = { name: nameFrom(description.who.name), kind: 'words', files: files.map(({ path }) => path) } as const;
  return { project: newProject(given, { description }), files };
}

export function builtInSource(builtIn: 'block' | 'sample'): NewSource {
  const given =
    builtIn === 'block' ? ({ name: 'Block', kind: 'block' } as const) : ({ name: 'Knight', kind: 'mesh' } as const);
  return { project: newProject({ ...given, files: [] }), files: [] };
}

/** Of several files, the mesh that the others belong to. */
function mainFile(files: readonly Upload[]): Upload {
  if (files.length === 1) return files[0];
  const best = [...MESH_EXTENSIONS, 'zip']
    .map((extension) => files.filter(({ path }) => extensionOf(path) === extension))
    .find(({ length }) => length);
  if (!best) throw new InputError('none of these files is a mesh; drop a mesh with its textures, or one picture');
  if (best.length > 1)
    throw new InputError(
      `these are ${best.length} meshes, ${quoted(best.map(({ path }) => path))}; drop one at a time`,
    );
  return best[0];
}

/** The file that the others belong to is told by its content, as on the command line. */
export async function droppedSource(dropped: readonly Upload[]): Promise<NewSource> {
  const main = mainFile(dropped);
  const files = [main, ...dropped.filter((file) => file !== main)];
  const { path, bytes } = main;
  if (extensionOf(path) === 'dynamics')
    throw new InputError(
      `${path}: it is a character's learned dynamics; open that character in View, and drop it there`,
    );
  if (isDescription(bytes)) return describedSource(await namingFile(path, () => parseDescription(bytes)), files);
  const kind = imageTypeOf(bytes) ? 'picture' : isSmplModel(bytes) ? 'smpl' : 'mesh';
  return { project: newProject({ name: nameFrom(stemOf(path)), kind, files: files.map((file) => file.path) }), files };
}

/** One for each file of motion, with those that it may refer to. */
export function droppedMotions(dropped: readonly Upload[]): NewMotion[] {
  const isCompanion = ({ path, bytes }: Upload): boolean =>
    COMPANIONS.includes(extensionOf(path)) || !!imageTypeOf(bytes);
  const mains = dropped.filter((file) => !isCompanion(file));
  // A companion that came alone is read all the same, because its reader's refusal says what else is needed.
  return (mains.length ? mains : dropped.slice(0, 1)).map((main) => {
    const files = [main, ...dropped.filter((file) => file !== main && isCompanion(file))];
    return { motion: { id: newId(), name: clipNameOf(main.path), files: files.map(({ path }) => path) }, files };
  });
}

export function keyedMotion(keyed: string, name: string, bytes: Uint8Array): NewMotion {
  const path = safeStep(`${name.replace(/[\\/]/g, '_')}.clip.json`);
  return { motion: { id: newId(), name, files: [path], keyed }, files: [{ path, bytes }] };
}
