// The tree of records as the bytes of FBX 7.4.
import { zlibSync } from 'fflate';

/** A plain number is a 32-bit integer, a bigint has 64 bits, and bytes are raw data. */
export type Field = number | bigint | boolean | string | { double: number } | Uint8Array | FieldArray;
type FieldArray = Int32Array | BigInt64Array | Float32Array | Float64Array;

export type Entry = [name: string, fields: Field[], children?: Entry[]];

export const VERSION = 7400;
const MAGIC = 'Kaydara FBX Binary  \x00\x1a\x00';
/** The record of zeros that ends a list. */
const LIST_END_BYTES = 13;
/** Deflate gains little on a shorter array, and takes long to start. */
const LEAST_DEFLATED_BYTES = 4096;

function fromHex(hex: string): Uint8Array {
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}

/** Autodesk's SDK checks a file's id and its footer's against its date, by an unpublished rule. These three agree. */
export const STAMP: Entry[] = [
  ['FileId', [fromHex('28b32aebb624ccc2bfc8b02aa92bfcf1')]],
  ['CreationTime', ['1970-01-01 10:00:00:000']],
];
const FOOTER_ID = fromHex('fabcab09d0c8d466b176fb831cf7267e');
const FOOTER_MAGIC = fromHex('f85a8c6adef5d97eece90ce3758f290b');
const [FOOTER_ALIGNMENT, FOOTER_ZEROS] = [16, 120];

function codeOf(array: FieldArray): string {
  if (array instanceof Int32Array) return 'i';
  if (array instanceof BigInt64Array) return 'l';
  return array instanceof Float32Array ? 'f' : 'd';
}

class BinaryWriter {
  private bytes = new Uint8Array(2 ** 20);
  private view = new DataView(this.bytes.buffer);
  private length = 0;
  private readonly encoder = new TextEncoder();

  writeFile(sections: Entry[]): Uint8Array {
    this.writeAscii(MAGIC);
    this.writeUint32(VERSION);
    this.writeList(sections);
    this.writeBytes(FOOTER_ID);
    this.advance(4);
    this.advance(FOOTER_ALIGNMENT - (this.length % FOOTER_ALIGNMENT));
    this.writeUint32(VERSION);
    this.advance(FOOTER_ZEROS);
    this.writeBytes(FOOTER_MAGIC);
    return this.bytes.slice(0, this.length);
  }

  /** Adds some zero bytes, and returns where they start. It may replace `bytes` and `view`. */
  private advance(count: number): number {
    this.length += count;
    if (this.length > this.bytes.length) {
      const grown = new Uint8Array(2 * this.length);
      grown.set(this.bytes);
      [this.bytes, this.view] = [grown, new DataView(grown.buffer)];
    }
    return this.length - count;
  }

  private writeBytes(bytes: Uint8Array): void {
    const at = this.advance(bytes.length);
    this.bytes.set(bytes, at);
  }

  private writeAscii(text: string): void {
    const at = this.advance(text.length);
    for (let letter = 0; letter < text.length; letter++) this.bytes[at + letter] = text.charCodeAt(letter);
  }

  private writeUint32(value: number): void {
    const at = this.advance(4);
    this.view.setUint32(at, value, true);
  }

  private writeCounted(code: string, bytes: Uint8Array): void {
    this.writeAscii(code);
    this.writeUint32(bytes.length);
    this.writeBytes(bytes);
  }

  /** Makes room for a number after its type's code, and returns where it goes. */
  private startNumber(code: string, size: number): number {
    this.writeAscii(code);
    return this.advance(size);
  }

  private writeArray(array: FieldArray): void {
    const plain = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    const isDeflated = plain.length >= LEAST_DEFLATED_BYTES;
    const stored = isDeflated ? zlibSync(plain, { level: 1 }) : plain;
    this.writeAscii(codeOf(array));
    for (const value of [array.length, Number(isDeflated), stored.length]) this.writeUint32(value);
    this.writeBytes(stored);
  }

  private writeField(field: Field): void {
    if (typeof field === 'string') {
      this.writeCounted('S', this.encoder.encode(field));
    } else if (typeof field === 'boolean') {
      this.writeAscii(field ? 'CT' : 'C\x00');
    } else if (typeof field === 'number') {
      this.writeAscii('I');
      this.writeUint32(field);
    } else if (typeof field === 'bigint') {
      const at = this.startNumber('L', 8);
      this.view.setBigInt64(at, field, true);
    } else if ('double' in field) {
      const at = this.startNumber('D', 8);
      this.view.setFloat64(at, field.double, true);
    } else if (field instanceof Uint8Array) {
      this.writeCounted('R', field);
    } else {
      this.writeArray(field);
    }
  }

  private writeList(entries: Entry[]): void {
    for (const [name, fields, children] of entries) {
      const header = this.advance(LIST_END_BYTES);
      this.writeAscii(name);
      const firstField = this.length;
      for (const field of fields) this.writeField(field);
      const fieldBytes = this.length - firstField;
      if (children) this.writeList(children);
      this.view.setUint32(header, this.length, true);
      this.view.setUint32(header + 4, fields.length, true);
      this.view.setUint32(header + 8, fieldBytes, true);
      this.bytes[header + 12] = name.length;
    }
    this.advance(LIST_END_BYTES);
  }
}

export function encodeBinary(sections: Entry[]): Uint8Array {
  return new BinaryWriter().writeFile(sections);
}
