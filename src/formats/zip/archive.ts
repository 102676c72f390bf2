// The zip format's directory (PKWARE's APPNOTE, section 4.3). Libraries hide the flags and checksums that tell a
// password, a damaged file and a name's encoding, so only the inflating is left to one.

import { InputError } from '../../model/errors.js';
import { tally } from '../../model/limits.js';
import { viewOf } from '../bytes.js';
import { COPY_AGAIN } from '../format.js';
import { stepsOf } from '../paths.js';
import { BEST_DEFLATE_RATIO, inflatesInto } from './inflate.js';

/** A file in a zip. It is unpacked only when it is read. */
export interface Entry {
  /** With forward slashes. */
  path: string;
  /** Bytes, unpacked. */
  size: number;
  read(): Uint8Array;
}

/** A file's record in the directory. */
interface Stored {
  path: string;
  flags: number;
  method: number;
  checksum: number;
  size: number;
  packedSize: number;
  headerOffset: number;
}

const [END_MAGIC, END_BYTES, LOCATOR_MAGIC, LOCATOR_BYTES] = [0x06054b50, 22, 0x07064b50, 20];
const [RECORD_MAGIC, RECORD_BYTES, FILE_HEADER_BYTES] = [0x02014b50, 46, 30];
const MAX_COMMENT_BYTES = 0xffff;
/** A field with this value has moved to the extra field with this tag, where it has 64 bits. */
const [MOVED, ZIP64_TAG] = [0xffffffff, 1];
const ENCRYPTED = 1;
const [STORED, DEFLATED] = [0, 8];
/** The letters of code page 437 from byte 128 on, in which Windows writes names. */
const DOS_LETTERS = 'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑ';
const CRC_POLYNOMIAL = 0xedb88320;
const CRC_TABLE = new Int32Array(256).map((_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? CRC_POLYNOMIAL : 0);
  return crc;
});

function checksumOf(bytes: Uint8Array): number {
  let crc = -1;
  for (let at = 0; at < bytes.length; at++) crc = CRC_TABLE[(crc ^ bytes[at]) & 0xff] ^ (crc >>> 8);
  return ~crc >>> 0;
}

/** macOS writes UTF-8 without setting its flag, so the bytes decide. */
function decodeName(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return Array.from(bytes, (byte) => DOS_LETTERS[byte - 0x80] ?? String.fromCharCode(byte)).join('');
  }
}

/** A little-endian field. The offsets come from the file, and may lead out of it. */
function fieldAt(view: DataView, at: number, bytes: 2 | 4 | 8): number {
  if (at + bytes > view.byteLength)
    throw new InputError(`the zip is cut short or damaged: its list of files cannot be read; ${COPY_AGAIN}`);
  if (bytes === 8) return Number(view.getBigUint64(at, true));
  return bytes === 4 ? view.getUint32(at, true) : view.getUint16(at, true);
}

function findDirectory(view: DataView): number {
  const last = view.byteLength - END_BYTES;
  for (let end = last; end >= Math.max(0, last - MAX_COMMENT_BYTES); end--) {
    if (fieldAt(view, end, 4) !== END_MAGIC) continue;
    const locator = end - LOCATOR_BYTES;
    const isZip64 = locator >= 0 && fieldAt(view, locator, 4) === LOCATOR_MAGIC;
    const long = (at: number): number => fieldAt(view, at, 8);
    return isZip64 ? long(long(locator + 8) + 48) : fieldAt(view, end + 16, 4);
  }
  throw new InputError(`the zip is cut short: it has no list of its files; ${COPY_AGAIN}`);
}

/** Replaces the values that did not fit with those from the extra fields between two offsets. */
function widen(values: number[], view: DataView, start: number, end: number): number[] {
  let at = start;
  while (at < end && fieldAt(view, at, 2) !== ZIP64_TAG) at += 4 + fieldAt(view, at + 2, 2);
  let moved = 0;
  return values.map((value) => (value === MOVED ? fieldAt(view, at + 4 + 8 * moved++, 8) : value));
}

function readDirectory(zip: Uint8Array): Stored[] {
  const view = viewOf(zip);
  const records: Stored[] = [];
  for (let at = findDirectory(view); fieldAt(view, at, 4) === RECORD_MAGIC; ) {
    const shorts = [8, 10, 28, 30, 32].map((field) => fieldAt(view, at + field, 2));
    const [flags, method, nameBytes, extraBytes, commentBytes] = shorts;
    const [checksum, ...places] = [16, 24, 20, 42].map((field) => fieldAt(view, at + field, 4));
    const extra = at + RECORD_BYTES + nameBytes;
    const [size, packedSize, headerOffset] = widen(places, view, extra, extra + extraBytes);
    const name = decodeName(zip.subarray(at + RECORD_BYTES, extra));
    const path = stepsOf(name)
      .filter((step) => step !== '.')
      .join('/');
    if (!/[\\/]$/.test(name)) records.push({ path, flags, method, checksum, size, packedSize, headerOffset });
    at = extra + extraBytes + commentBytes;
  }
  return records;
}

function unpack(
  zip: Uint8Array,
  { path, flags, method, checksum, size, packedSize, headerOffset }: Stored,
): Uint8Array {
  if (flags & ENCRYPTED) throw new InputError(`"${path}" in the zip needs a password; unpack it first`);
  if (method !== STORED && method !== DEFLATED)
    throw new InputError(`"${path}" in the zip is packed by method ${method}, which is not read; unpack it first`);
  const damaged = (): InputError => new InputError(`"${path}" in the zip is damaged; ${COPY_AGAIN}`);
  if (headerOffset + FILE_HEADER_BYTES > zip.length) throw damaged();
  const [nameBytes, extraBytes] = [26, 28].map((field) => fieldAt(viewOf(zip), headerOffset + field, 2));
  const start = headerOffset + FILE_HEADER_BYTES + nameBytes + extraBytes;
  const packed = zip.subarray(start, start + packedSize);
  if (size > BEST_DEFLATE_RATIO * packed.length) throw damaged();
  const bytes = new Uint8Array(size);
  if (method === STORED) bytes.set(packed.subarray(0, size));
  else if (!inflatesInto(packed, bytes)) throw damaged();
  if (checksumOf(bytes) !== checksum) throw damaged();
  return bytes;
}

/** The files of a zip, without its folders. `spend` hears of the bytes of each before it is unpacked. */
export function listEntries(zip: Uint8Array, spend = tally('unpackedBytes')): Entry[] {
  return readDirectory(zip).map((stored) => ({
    path: stored.path,
    size: stored.size,
    read() {
      spend(stored.size);
      return unpack(zip, stored);
    },
  }));
}
