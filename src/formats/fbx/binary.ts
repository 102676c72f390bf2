import { InputError } from '../../model/errors.js';
import { checkLimit, tally } from '../../model/limits.js';
import { viewOf } from '../bytes.js';
import { COPY_AGAIN, EXPORT_AGAIN } from '../format.js';
import { decodeText } from '../text.js';
import { BEST_DEFLATE_RATIO, inflatesInto } from '../zip/inflate.js';
import type { FbxFile, FbxRecord, Value } from './record.js';

const VERSION_OFFSET = 23;
/** From this version on, a record's offsets have 64 bits. */
const WIDE_VERSION = 7500;
const DEFLATED = 1;
const ADLER_PRIME = 65521;
/** This many bytes can be summed before the sums outgrow the engine's fast integers. */
const ADLER_RUN = 2048;
/** In an object's name, these bytes part it from its class. */
const CLASS_MARK = [0, 1];

const ARRAY_TYPES: Record<string, { bytes: number; view(buffer: ArrayBuffer): Value }> = {
  f: { bytes: 4, view: (buffer) => new Float32Array(buffer) },
  d: { bytes: 8, view: (buffer) => new Float64Array(buffer) },
  i: { bytes: 4, view: (buffer) => new Int32Array(buffer) },
  l: { bytes: 8, view: (buffer) => Float64Array.from(new BigInt64Array(buffer), Number) },
  b: { bytes: 1, view: (buffer) => new Int32Array(new Uint8Array(buffer)) },
  c: { bytes: 1, view: (buffer) => new Uint8Array(buffer) },
};

/** Puts a name that is stored with its class into the form that text files use: `Class::name`. */
function decodeString(bytes: Uint8Array): string {
  const mark = bytes.indexOf(CLASS_MARK[0]);
  if (mark < 0) return decodeText(bytes);
  const name = decodeText(bytes.subarray(0, mark));
  return bytes[mark + 1] === CLASS_MARK[1] ? `${decodeText(bytes.subarray(mark + 2))}::${name}` : name;
}

class BinaryParser {
  readonly version: number;
  private readonly view: DataView;
  private readonly spend = tally('unpackedBytes');
  private at = VERSION_OFFSET;

  constructor(private readonly bytes: Uint8Array) {
    this.view = viewOf(bytes);
    this.version = this.readUint32();
  }

  /** Reads records up to an offset, or up to the empty record that ends a list. */
  readList(end: number, depth: number): FbxRecord[] {
    const records: FbxRecord[] = [];
    checkLimit('nesting', depth);
    while (this.at < end) {
      const [recordEnd, valueCount] = [this.readOffset(), this.readOffset(), this.readOffset()];
      const name = String.fromCharCode(...this.readBytes(this.bytes[this.advance(1)]));
      if (recordEnd === 0) break;
      if (recordEnd < this.at || recordEnd > end) throw this.damaged('a record ends outside its parent');
      this.need(recordEnd);
      const values: Value[] = [];
      while (values.length < valueCount) values.push(this.readValue());
      if (this.at > recordEnd) throw this.damaged(`the values of "${name}" run past its end`);
      records.push({ name, values, children: this.readList(recordEnd, depth + 1) });
      this.at = recordEnd;
    }
    return records;
  }

  private damaged(cause: string): InputError {
    return new InputError(`its FBX data is damaged at byte ${this.at}: ${cause}; ${EXPORT_AGAIN}`);
  }

  private need(length: number): void {
    if (length > this.bytes.length)
      throw new InputError(
        `the file is cut short: it has ${this.bytes.length} bytes and needs at least ${length}; ${COPY_AGAIN}`,
      );
  }

  /** Steps over some bytes, and returns where they start. */
  private advance(count: number): number {
    this.need(this.at + count);
    this.at += count;
    return this.at - count;
  }

  private readBytes(count: number): Uint8Array {
    return this.bytes.subarray(this.advance(count), this.at);
  }

  private readUint32(): number {
    return this.view.getUint32(this.advance(4), true);
  }

  private readOffset(): number {
    return this.version >= WIDE_VERSION ? Number(this.view.getBigUint64(this.advance(8), true)) : this.readUint32();
  }

  private readValue(): Value {
    const { view } = this;
    const type = String.fromCharCode(this.bytes[this.advance(1)]);
    switch (type) {
      case 'B':
      case 'C':
      case 'Z':
        return view.getInt8(this.advance(1));
      case 'Y':
        return view.getInt16(this.advance(2), true);
      case 'I':
        return view.getInt32(this.advance(4), true);
      case 'F':
        return view.getFloat32(this.advance(4), true);
      case 'D':
        return view.getFloat64(this.advance(8), true);
      case 'L': {
        const long = view.getBigInt64(this.advance(8), true);
        return Number.isSafeInteger(Number(long)) ? Number(long) : long;
      }
      case 'S':
        return decodeString(this.readBytes(this.readUint32()));
      case 'R':
        // A copy, so that an embedded image does not keep the whole file alive.
        return new Uint8Array(this.readBytes(this.readUint32()));
      default:
        return this.readArray(type);
    }
  }

  private readArray(code: string): Value {
    const type = ARRAY_TYPES[code];
    if (!type) throw this.damaged('a value is of no known type');
    const [size, encoding] = [type.bytes * this.readUint32(), this.readUint32()];
    const stored = this.readBytes(this.readUint32());
    if (encoding === DEFLATED ? size > BEST_DEFLATE_RATIO * stored.length : size !== stored.length)
      throw this.damaged('an array is not of the size that it claims');
    this.spend(size);
    const out = new Uint8Array(size);
    if (encoding !== DEFLATED) out.set(stored);
    else if (size > 0 && !unpacksInto(stored, out)) throw this.damaged('an array cannot be unpacked');
    return type.view(out.buffer);
  }
}

/** The Adler-32 checksum that ends a zlib stream (RFC 1950), which the inflater does not check. */
function checksumOf(bytes: Uint8Array): number {
  let [low, high] = [1, 0];
  for (let at = 0; at < bytes.length; low %= ADLER_PRIME, high %= ADLER_PRIME) {
    for (const end = Math.min(bytes.length, at + ADLER_RUN); at < end; at++) {
      low += bytes[at];
      high += low;
    }
  }
  return ((high << 16) | low) >>> 0;
}

function unpacksInto(packed: Uint8Array, out: Uint8Array): boolean {
  const end = packed.length - Uint32Array.BYTES_PER_ELEMENT;
  return end > 0 && inflatesInto(packed, out, 'zlib') && checksumOf(out) === viewOf(packed).getUint32(end);
}

export function parseBinary(bytes: Uint8Array): FbxFile {
  const parser = new BinaryParser(bytes);
  return { version: parser.version, root: { name: '', values: [], children: parser.readList(Infinity, 0) } };
}
