// The zip format's directory (PKWARE's APPNOTE, section 4.3). Libraries hide the flags and checksums that tell a
// password, a damaged file and a name's encoding, so only the inflating is left to one.
import { inflateSync } from 'fflate';
import { InputError } from '../../model/errors.js';
import { COPY_AGAIN } from '../format.js';
import { stepsOf } from '../paths.js';
import { viewOf } from '../text.js';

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

function findDirectory(view: DataView): number {
  const last = view.byteLength - END_BYTES;
  for (let end = last; end >= Math.max(0, last - MAX_COMMENT_BYTES); end--) {
    if (view.getUint32(end, true) !== END_MAGIC) continue;
    const locator = end - LOCATOR_BYTES;
    const isZip64 = locator >= 0 && view.getUint32(locator, true) === LOCATOR_MAGIC;
    const long = (at: number): number => Number(view.getBigUint64(at, true));
    return isZip64 ? long(long(locator + 8) + 48) : view.getUint32(end + 16, true);
  }
  throw new InputError(`the zip is cut short: it has no list of its files; ${COPY_AGAIN}`);
}

/** Replaces the values that did not fit with those from the extra fields between two offsets. */
function widen(values: number[], view: DataView, start: number, end: number): number[] {
  let at = start;
  while (at < end && view.getUint16(at, true) !== ZIP64_TAG) at += 4 + view.getUint16(at + 2, true);
  let moved = 0;
  return values.map((value) => (value === MOVED ? Number(view.getBigUint64(at + 4 + 8 * moved++, true)) : value));
}

function readDirectory(zip: Uint8Array): Stored[] {
  const view = viewOf(zip);
  const records: Stored[] = [];
  for (let at = findDirectory(view); view.getUint32(at, true) === RECORD_MAGIC; ) {
    const shorts = [8, 10, 28, 30, 32].map((field) => view.getUint16(at + field, true));
    const [flags, method, nameBytes, extraBytes, commentBytes] = shorts;
    const [checksum, ...places] = [16, 24, 20, 42].map((field) => view.getUint32(at + field, true));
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
  let cause: unknown;
  try {
    const [nameBytes, extraBytes] = [26, 28].map((field) => viewOf(zip).getUint16(headerOffset + field, true));
    const start = headerOffset + FILE_HEADER_BYTES + nameBytes + extraBytes;
    const packed = zip.subarray(start, start + packedSize);
    // Given its output, the inflater never takes more memory than the size that was stated.
    const bytes = method === STORED ? new Uint8Array(packed) : inflateSync(packed, { out: new Uint8Array(size) });
    if (bytes.length === size && checksumOf(bytes) === checksum) return bytes;
  } catch (error) {
    cause = error;
  }
  throw new InputError(`"${path}" in the zip is damaged; ${COPY_AGAIN}`, { cause });
}

/** The files of a zip, without its folders. */
export function listEntries(zip: Uint8Array): Entry[] {
  try {
    return readDirectory(zip).map((stored) => ({
      path: stored.path,
      size: stored.size,
      read: () => unpack(zip, stored),
    }));
  } catch (error) {
    // Only an offset that leads out of the file throws this.
    if (!(error instanceof RangeError)) throw error;
    throw new InputError(`the zip is cut short or damaged: its list of files cannot be read; ${COPY_AGAIN}`);
  }
}
