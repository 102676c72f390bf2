import { minBy } from '../../math/scalar.js';
import type { Asset } from '../../model/character.js';
import { InputError, isInputError, namingFile } from '../../model/errors.js';
import { tally } from '../../model/limits.js';
import type { ReadContext, Reader, Warn } from '../format.js';
import { extensionOf, foldName, stepsOf } from '../paths.js';
import { type Entry, listEntries } from './archive.js';

/** The formats that keep the most come first. */
export const MESH_EXTENSIONS = ['vrm', 'glb', 'gltf', 'fbx', 'obj', 'ply', 'stl'];
/** What macOS adds beside each file, under the same extension. */
const JUNK = /(^|\/)(__MACOSX\/|\._)/;
/** Model sites wrap the author's zip in one of their own, and people may wrap that again. */
const MAX_DEPTH = 3;
/** The most file names that a message lists. */
const MAX_LISTED = 5;

type Spend = (bytes: number) => void;

/** All files, with each nested zip opened as a folder. Why one could not be opened is added to `faults`. */
function listAll(zip: Uint8Array, spend: Spend, faults: string[], folder = '', depth = 1): Entry[] {
  const entries = listEntries(zip, spend).filter(({ path }) => !JUNK.test(path));
  return entries.flatMap((stored) => {
    const entry = { ...stored, path: folder + stored.path };
    if (extensionOf(entry.path) !== 'zip') return [entry];
    try {
      if (depth === MAX_DEPTH) throw new InputError(`zips are opened only ${MAX_DEPTH} deep; unpack it first`);
      return listAll(entry.read(), spend, faults, `${entry.path}/`, depth + 1);
    } catch (error) {
      if (!isInputError(error)) throw error;
      faults.push(`${entry.path}: ${error.message}`);
      return [];
    }
  });
}

function listNames(entries: Entry[]): string {
  const names = entries.slice(0, MAX_LISTED).map(({ path }) => `"${path}"`);
  return names.join(', ') + (entries.length > MAX_LISTED ? ` and ${entries.length - MAX_LISTED} more` : '');
}

/** The largest file of the best format. */
function chooseMesh(entries: Entry[], faults: string[], warn: Warn): Entry {
  const rank = ({ path }: Entry): number => MESH_EXTENSIONS.indexOf(extensionOf(path));
  const meshes = entries.filter((entry) => rank(entry) >= 0);
  const [chosen, ...others] = meshes.sort((a, b) => rank(a) - rank(b) || b.size - a.size || (a.path < b.path ? -1 : 1));
  if (!chosen) {
    const held = entries.length > 0 ? `, only ${listNames(entries)}` : '';
    throw new InputError(
      faults[0] ?? `the zip holds no mesh${held}; add a file that ends in one of .${MESH_EXTENSIONS.join(' .')}`,
    );
  }
  for (const fault of faults) warn(`passed over ${fault}`);
  if (others.length > 0)
    warn(
      `it holds ${meshes.length} meshes: "${chosen.path}" was read, and not ${listNames(others)}; unpack it to choose another`,
    );
  return chosen;
}

/** How many steps two paths share from their start. */
function sharedSteps(a: string[], b: string[]): number {
  const first = a.findIndex((step, at) => step !== b[at]);
  return first < 0 ? a.length : first;
}

/** Of the files with the right name, wherever they lie: the one at the very path, or the best match, or the nearest. */
export function findEntry<File extends Pick<Entry, 'path'>>(
  entries: readonly File[],
  from: File,
  reference: string,
): File | undefined {
  const folder = stepsOf(foldName(from.path)).slice(0, -1);
  const wanted = [...folder];
  for (const step of stepsOf(foldName(reference))) {
    if (step === '..') wanted.pop();
    else if (step !== '.') wanted.push(step);
  }
  const namesakes = entries
    .map((entry) => ({ entry, steps: stepsOf(foldName(entry.path)) }))
    .filter(({ steps }) => steps.at(-1) === wanted.at(-1));
  const misfit = (steps: string[]): number =>
    -sharedSteps(steps.toReversed(), wanted.toReversed()) - sharedSteps(steps, folder) / steps.length;
  const exact = namesakes.find(({ steps }) => steps.join('/') === wanted.join('/'));
  return (exact ?? minBy(namesakes, ({ steps }) => misfit(steps)))?.entry;
}

/** Reads the mesh in a zip, with the files that it names found inside the zip alone. */
export async function readZip(bytes: Uint8Array, context: ReadContext, readMesh: Reader): Promise<Asset> {
  const faults: string[] = [];
  const entries = listAll(bytes, tally('unpackedBytes'), faults);
  const mesh = chooseMesh(entries, faults, context.warn);
  const [content, unpacked] = [mesh.read(), new Map<Entry, Uint8Array>()];
  const resolve: ReadContext['resolve'] = async (reference) => {
    const entry = findEntry(entries, mesh, reference);
    if (entry && !unpacked.has(entry)) unpacked.set(entry, entry.read());
    return entry && unpacked.get(entry);
  };
  const warn: Warn = (message) => context.warn(`${mesh.path}: ${message}`);
  return namingFile(mesh.path, () => readMesh(content, { ...context, name: mesh.path, resolve, warn }));
}
