// The bytes of a pickle, and the ways in which it spells numbers and strings.
import { InputError } from '../../model/errors.js';
import { hasMagic, viewOf } from '../bytes.js';
import { COPY_AGAIN } from '../format.js';

const [LINE_FEED, RETURN, BACKSLASH] = [0x0a, 0x0d, 0x5c];
const BYTE_ORDER_MARK = '\xef\xbb\xbf';
/** What Python 2 writes after a backslash, beside `x` and the characters that stand for themselves. */
const ESCAPES: Record<string, number> = { n: LINE_FEED, r: RETURN, t: 0x09 };

export function damagedPickle(): InputError {
  return new InputError(`the pickle is damaged or cut short; ${COPY_AGAIN}`);
}

/** One character a byte. `TextDecoder`'s own "latin1" is Windows-1252, which changes 27 of them. */
export function latin1(bytes: Uint8Array): string {
  return new TextDecoder('utf-16le').decode(new Uint16Array(bytes));
}

/** Windows' text mode, and Git there, put a return before every line feed. A sound pickle has some without one. */
function withoutReturns(bytes: Uint8Array): Uint8Array {
  for (let at = bytes.indexOf(LINE_FEED); at >= 0; at = bytes.indexOf(LINE_FEED, at + 1)) {
    if (bytes[at - 1] !== RETURN) return bytes;
  }
  const mended = new Uint8Array(bytes.length);
  let length = 0;
  for (let at = 0; at < bytes.length; at++)
    if (bytes[at] !== RETURN || bytes[at + 1] !== LINE_FEED) mended[length++] = bytes[at];
  return mended.subarray(0, length);
}

function hexDigit(byte: number): number {
  const value = byte <= 0x39 ? byte - 0x30 : (byte | 0x20) - 0x57;
  if (!(value >= 0 && value < 16)) throw damagedPickle();
  return value;
}

function hexAt(line: Uint8Array, start: number, digits: number): number {
  let value = 0;
  for (let at = start; at < start + digits; at++) value = 16 * value + hexDigit(line[at]);
  return value;
}

/** The bytes of a string as Python 2's `repr` quotes it. */
export function unquoted(line: Uint8Array): Uint8Array {
  if (line.length < 2 || line[0] !== line[line.length - 1]) throw damagedPickle();
  const bytes = new Uint8Array(line.length);
  let length = 0;
  for (let at = 1; at < line.length - 1; at++) {
    if (line[at] !== BACKSLASH) {
      bytes[length++] = line[at];
    } else if (line[++at] === 0x78) {
      bytes[length++] = hexAt(line, at + 1, 2);
      at += 2;
    } else {
      bytes[length++] = ESCAPES[String.fromCharCode(line[at])] ?? line[at];
    }
  }
  return bytes.slice(0, length);
}

/** Python's "raw-unicode-escape": Latin-1, in which `\u` and four digits stand for a character. */
export function unescaped(line: Uint8Array): string {
  const units = new Uint16Array(line.length);
  let length = 0;
  for (let at = 0; at < line.length; at++) {
    const isEscape = line[at] === BACKSLASH && line[at + 1] === 0x75;
    units[length++] = isEscape ? hexAt(line, at + 2, 4) : line[at];
    if (isEscape) at += 5;
  }
  return new TextDecoder('utf-16le').decode(units.subarray(0, length));
}

/** Reads on through a pickle. Nothing is allocated for a length until its bytes are seen to be there. */
export class PickleInput {
  private readonly bytes: Uint8Array;
  private at: number;

  constructor(given: Uint8Array) {
    this.bytes = withoutReturns(given);
    this.at = hasMagic(given, BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0;
  }

  take(count: number): Uint8Array {
    if (!(count >= 0 && this.at + count <= this.bytes.length)) throw damagedPickle();
    this.at += count;
    return this.bytes.subarray(this.at - count, this.at);
  }

  /** Without its line feed. */
  line(): Uint8Array {
    const line = this.take(this.bytes.indexOf(LINE_FEED, this.at) - this.at);
    this.at++;
    return line;
  }

  /** Little-endian, of `count` bytes. */
  unsigned(count: number): number {
    return this.take(count).reduceRight((value, byte) => 256 * value + byte, 0);
  }

  signed(count: number): number {
    return this.take(count).reduceRight(
      (value, byte, at) => 256 * value + (at === count - 1 ? (byte << 24) >> 24 : byte),
      0,
    );
  }

  double(): number {
    return viewOf(this.take(8)).getFloat64(0);
  }

  /** Bytes after their length, which takes `width` bytes. */
  counted(width: number): Uint8Array {
    return this.take(this.unsigned(width));
  }
}
