// Plain data with typed arrays in it, as a zip: index.json, and beside it the little-endian bytes of each array.
import { zipSync } from 'fflate';
import * as z from 'zod/mini';
import { InputError } from '../model/errors.js';
import { isZip } from './bytes.js';
import { parseJson } from './text.js';
import { listEntries } from './zip/archive.js';
import { ZIP_DATE } from './zip/date.js';

const INDEX = 'index.json';
const KINDS = { f32: Float32Array, u32: Uint32Array, i32: Int32Array, u16: Uint16Array, u8: Uint8Array };
const KIND_NAMES = Object.keys(KINDS) as (keyof typeof KINDS)[];
/** What stands for an array in the index. Its file's extension is its kind. */
const REFERENCE = z.strictObject({ array: z.string() });

/** Nothing is compressed, since learnt weights hardly shrink. */
export function writeArchive(data: unknown): Uint8Array {
  const files: Record<string, Uint8Array> = {};
  const index = JSON.stringify(data, (_, value: unknown) => {
    if (!ArrayBuffer.isView(value)) return value;
    const array = `${Object.keys(files).length}.${KIND_NAMES.find((kind) => value instanceof KINDS[kind])}`;
    files[array] = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
    return { array };
  });
  return zipSync({ [INDEX]: new TextEncoder().encode(index), ...files }, { level: 0, mtime: ZIP_DATE });
}

/** `what` is the kind of file that is wanted, for messages. */
export function readArchive(bytes: Uint8Array, what: string): unknown {
  const entries = new Map(isZip(bytes) ? listEntries(bytes).map((entry) => [entry.path, entry]) : []);
  const index = entries.get(INDEX);
  if (!index) throw new InputError(`it is not ${what}`);
  const damaged = new InputError('it is damaged; copy it again');
  const revived = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map(revived);
    const path = REFERENCE.safeParse(value).data?.array;
    if (path === undefined) return Object.fromEntries(Object.entries(value).map(([key, own]) => [key, revived(own)]));
    const [entry, kind] = [entries.get(path), KIND_NAMES.find((each) => path.endsWith(`.${each}`))];
    if (!entry || !kind || entry.size % KINDS[kind].BYTES_PER_ELEMENT !== 0) throw damaged;
    return new KINDS[kind](entry.read().buffer as ArrayBuffer);
  };
  return revived(parseJson(index.read()));
}
