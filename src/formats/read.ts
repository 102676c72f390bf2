import type { Asset } from '../model/character.js';
import { InputError, isInputError } from '../model/errors.js';
import { COPY_AGAIN, type Format, type Resolve } from './format.js';
import { decodeText, hasMagic } from './text.js';

export interface ReadOptions {
  /** What to call the file in messages. */
  name: string;
  /** Finds buffers and textures that lie in other files. Without it, none are found. */
  resolve?: Resolve;
}

export interface ReadResult {
  asset: Asset;
  /** What was lost or mended on the way in. */
  warnings: string[];
}

/** Enough of a text file to tell its format. */
const HEAD_BYTES = 4096;

const FORMATS: readonly Format[] = [
  {
    label: 'GLB or glTF',
    matches: (bytes) => hasMagic(bytes, 'glTF') || /^\s*\{/.test(decodeText(bytes.subarray(0, HEAD_BYTES))),
    load: async () => (await import('./gltf/read.js')).readGltf,
  },
];

function formatOf(bytes: Uint8Array): Format {
  if (bytes.length === 0) throw new InputError(`the file is empty; ${COPY_AGAIN}`);
  const format = FORMATS.find((candidate) => candidate.matches(bytes));
  if (format) return format;
  if (hasMagic(bytes, 'version https://git-lfs'))
    throw new InputError('it is a Git LFS pointer, not the mesh itself; run "git lfs pull"');
  const labels = FORMATS.map(({ label }) => label).join(', ');
  throw new InputError(`it is not a mesh in a format that Rigwright reads; export it as ${labels}`);
}

/** Reads a mesh file of any known format, which it tells by content. A bad file is an `InputError` that names it. */
export async function readAsset(bytes: Uint8Array, options: ReadOptions): Promise<ReadResult> {
  const { name, resolve = async () => undefined } = options;
  const warnings = new Set<string>();
  try {
    const read = await formatOf(bytes).load();
    const asset = await read(bytes, { resolve, warn: (message) => warnings.add(`${name}: ${message}`) });
    return { asset, warnings: [...warnings] };
  } catch (error) {
    throw isInputError(error) ? new InputError(`${name}: ${error.message}`, { cause: error }) : error;
  }
}
