// Plain data with typed arrays in it, as a zip: index.json, and beside it the little-endian bytes of each array.
import { zipSync } from 'fflate';
import * as z from 'zod/mini';
import { InputError } from '../model/errors.js';
import { decodeText, isZip } from './text.js';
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
  const revived = (_: string, value: unknown): unknown => {
    const path = REFERENCE.safeParse(value).data?.array;
    if (path === undefined) return value;
    const [entry, kind] = [entries.get(path), KIND_NAMES.find((each) => path.endsWith(`.${each}`))];
    if (!entry || !kind) throw damaged;
    return new KINDS[kind](Uint8Array.from(entry.read()).buffer);
  };
  try {
    return JSON.parse(decodeText(index.read()), revived);
  } catch (error) {
    throw error instanceof InputError ? error : damaged;
  }
}
