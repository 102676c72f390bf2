import type { Asset } from '../model/character.js';
import type { ImageCodecs } from '../model/codecs.js';
import { InputError, namingFile } from '../model/errors.js';
import { hasMagic, isZip } from './bytes.js';
import { COPY_AGAIN, type Format, type ReadContext, type Resolve } from './format.js';
import { imageTypeOf } from './image-type.js';
import { isPickle } from './smpl-model/layout.js';
import { checkAsset } from './soundness.js';
import { isBinaryStl } from './stl/layout.js';
import { decodeHead } from './text.js';

export interface ReadOptions {
  /** What to call the file in messages. */
  name: string;
  /** Finds buffers, material files and textures that lie in other files. Without it, none are found. */
  resolve?: Resolve;
  /** Converts the textures that glTF cannot hold as they are, such as a TGA. Without it, they are left out. */
  codecs?: ImageCodecs;
}

export interface ReadResult {
  asset: Asset;
  /** What was lost or mended on the way in. */
  warnings: string[];
}

/** Enough of a text file to tell its format, even under a long licence. */
const HEAD_BYTES = 65536;

export const isFbx = (bytes: Uint8Array, head: string): boolean =>
  hasMagic(bytes, 'Kaydara FBX') || /^[^\S\r\n]*(; FBX \d|FBXHeaderExtension:)/m.test(head);

/** Those with a signature come first, and OBJ, which has least to go by, last. */
const FORMATS: readonly Format[] = [
  {
    label: 'GLB, glTF, VRM',
    matches: (bytes, head) => hasMagic(bytes, 'glTF') || (/^\s*\{/.test(head) && !isBinaryStl(bytes)),
    load: async () => (await import('./gltf/read.js')).readGltf,
  },
  {
    label: 'FBX',
    matches: isFbx,
    load: async () => (await import('./fbx/read.js')).readFbx,
  },
  {
    label: 'PLY',
    matches: (_, head) => /^\s*ply[^\S\r\n]*[\r\n]/i.test(head) || /^ply\s+format\s/im.test(head),
    load: async () => (await import('./ply/read.js')).readPly,
  },
  {
    label: 'STL',
    matches: (bytes, head) => isBinaryStl(bytes) || /^[ \t]*(solid\b.*\s)?facet\s+normal\s|^endsolid\b/im.test(head),
    load: async () => (await import('./stl/read.js')).readStl,
  },
  {
    label: 'an SMPL model',
    matches: isPickle,
    load: async () => (await import('./smpl-model/read.js')).readSmplModel,
  },
  {
    label: 'OBJ',
    matches: (_, head) => /^[ \t]*(v[tn]?\s+[-+.\d]|mtllib\s)/im.test(head),
    load: async () => (await import('./obj/read.js')).readObj,
  },
];

/** Files that people mistake for a mesh, by their first bytes. */
const MISTAKES: readonly [magic: string, advice: string][] = [
  ['version https://git-lfs', 'it is a Git LFS pointer, not the file itself; run "git lfs pull"'],
  ['BLENDER', 'it is a Blender project; export it from Blender as GLB'],
  ['Rar!', 'it is a RAR archive, and only zips are opened; unpack it first'],
  ['7z\xbc\xaf', 'it is a 7z archive, and only zips are opened; unpack it first'],
  ['\x1f\x8b', 'it is a gzip archive, and only zips are opened; unpack it first'],
];

/** The start of a file as text. An empty file, or one of a kind that people often give by mistake, is an `InputError`. */
export function checkedHead(bytes: Uint8Array): string {
  const head = decodeHead(bytes, HEAD_BYTES);
  if (bytes.length < HEAD_BYTES && head.trim() === '') throw new InputError(`the file is empty; ${COPY_AGAIN}`);
  const mistake = MISTAKES.find(([magic]) => hasMagic(bytes, magic));
  if (mistake) throw new InputError(mistake[1]);
  return head;
}

function formatOf(bytes: Uint8Array): Format {
  const head = checkedHead(bytes);
  const format = FORMATS.find((candidate) => candidate.matches(bytes, head));
  if (format) return format;
  if (/^[^\S\r\n]*newmtl\s/m.test(head))
    throw new InputError('it is a material file, not a mesh; give the OBJ that uses it');
  const kind = imageTypeOf(bytes) ? 'a picture, not a mesh' : 'not a mesh in a format that Rigwright reads';
  throw new InputError(`it is ${kind}; give one of ${FORMATS.map(({ label }) => label).join(', ')}, or a zip of one`);
}

async function readMesh(bytes: Uint8Array, context: ReadContext): Promise<Asset> {
  const read = await formatOf(bytes).load();
  return read(bytes, context);
}

/** An .npz is a zip too. */
async function readArchive(bytes: Uint8Array, context: ReadContext): Promise<Asset> {
  const { isSmplModel, readSmplModel } = await import('./smpl-model/read.js');
  if (isSmplModel(bytes)) return readSmplModel(bytes, context);
  return (await import('./zip/read.js')).readZip(bytes, context, readMesh);
}

/** Reads a mesh file or a zip of one, telling the format by content. A bad file is an `InputError` that names it. */
export async function readAsset(bytes: Uint8Array, options: ReadOptions): Promise<ReadResult> {
  const { name, resolve = async () => undefined, codecs } = options;
  const warnings = new Set<string>();
  const warn = (message: string): void => void warnings.add(`${name}: ${message}`);
  const context = { name, resolve, warn, codecs };
  const asset = await namingFile(name, async () => {
    const read = await (isZip(bytes) ? readArchive : readMesh)(bytes, context);
    checkAsset(read);
    return read;
  });
  return { asset, warnings: [...warnings] };
}
