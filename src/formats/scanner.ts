import { InputError } from '../model/errors.js';
import { hasMagic } from './bytes.js';
import { COPY_AGAIN, EXPORT_AGAIN } from './format.js';
import { decodeText, isUtf16 } from './text.js';

const codeOf = (character: string): number => character.charCodeAt(0);
const [TAB, LINE_FEED, RETURN, SPACE] = Array.from('\t\n\r ', codeOf);
const [PLUS, MINUS, POINT, COMMA, ZERO, NINE, LETTER_E, BACKSLASH] = Array.from('+-.,09e\\', codeOf);
/** Setting this bit turns an ASCII letter to lower case. */
const LOWER_CASE = 0x20;
const UTF8_MARK = '\xef\xbb\xbf';
const NO_BREAK_SPACE = [0xc2, 0xa0];
/** The powers of ten that a double holds exactly. */
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
/** How C libraries print a number that is not one, or is infinite. */
export const NOT_FINITE = /^[-+]?(nan|inf|1[.,]#)/i;
/** The most characters of a bad value that a message quotes. */
const QUOTED_LENGTH = 30;

export interface Dialect {
  /** The character that starts a comment, which runs to the end of the line. */
  comment?: string;
  /** Whether a backslash at the end of a line joins the next line to it. */
  joinsLines?: boolean;
  /** Whether commas part values. Where they do not, a comma in a number is a decimal mark. */
  commaSeparated?: boolean;
}

/** Reads words and numbers straight from the bytes of a text file, which is several times faster than splitting it. */
export class Scanner {
  readonly bytes: Uint8Array;
  /** The offset of the next byte to read. */
  at: number;
  /** The last offset whose line was counted, so that a fault on every line does not count from the top each time. */
  private counted: [offset: number, line: number] = [0, 1];
  private readonly comment: number;
  private readonly joinsLines: boolean;
  private readonly decimalMark: number;

  constructor(bytes: Uint8Array, { comment, joinsLines = false, commaSeparated = false }: Dialect = {}) {
    this.bytes = isUtf16(bytes) ? new TextEncoder().encode(decodeText(bytes)) : bytes;
    this.at = hasMagic(this.bytes, UTF8_MARK) ? UTF8_MARK.length : 0;
    this.comment = comment ? codeOf(comment) : LINE_FEED;
    this.joinsLines = joinsLines;
    this.decimalMark = commaSeparated ? POINT : COMMA;
  }

  /** Skips blanks, and tells whether the line has more to read. */
  hasMore(): boolean {
    const { bytes } = this;
    while (this.at < bytes.length) {
      const byte = bytes[this.at];
      if (byte === SPACE || byte === TAB) this.at++;
      else if (byte === NO_BREAK_SPACE[0] && bytes[this.at + 1] === NO_BREAK_SPACE[1]) this.at += 2;
      else if (byte === BACKSLASH && this.isJoint()) this.skipLine();
      else return byte !== LINE_FEED && byte !== RETURN && byte !== this.comment;
    }
    return false;
  }

  /** Moves to the start of the next line, whichever of the three line endings this one has. */
  skipLine(): void {
    const { bytes } = this;
    let { at } = this;
    while (at < bytes.length && bytes[at] !== LINE_FEED && bytes[at] !== RETURN) at++;
    this.at = Math.min(bytes.length, at + (bytes[at] === RETURN && bytes[at + 1] === LINE_FEED ? 2 : 1));
  }

  /** Skips blanks, comments and line ends, and tells whether the file has more to read. */
  seekContent(): boolean {
    while (!this.hasMore()) {
      if (this.at >= this.bytes.length) return false;
      this.skipLine();
    }
    return true;
  }

  /** Steps over the next byte if it is the given one. */
  take(byte: number): boolean {
    if (this.bytes[this.at] !== byte) return false;
    this.at++;
    return true;
  }

  /** The next word of the line, in lower case; empty at the end of the line. */
  keyword(): string {
    let word = '';
    if (!this.hasMore()) return word;
    for (; !this.atBoundary(); this.at++) word += String.fromCharCode(this.bytes[this.at]);
    return word.toLowerCase();
  }

  /** The rest of the line as text, comment signs included, since names may hold them. */
  rest(): string {
    const { bytes } = this;
    const pieces: string[] = [];
    while (this.hasMore() || bytes[this.at] === this.comment) {
      const start = this.at;
      while (!this.atLineEnd() && !(bytes[this.at] === BACKSLASH && this.isJoint())) this.at++;
      pieces.push(decodeText(bytes.subarray(start, this.at)).trim());
      if (this.atLineEnd()) break;
    }
    return pieces.join(' ').trim();
  }

  /** Whether a word ends here. */
  atBoundary(): boolean {
    const byte = this.bytes[this.at];
    if (!(byte > SPACE) || byte === this.comment) return true;
    if (byte === NO_BREAK_SPACE[0]) return this.bytes[this.at + 1] === NO_BREAK_SPACE[1];
    return byte === BACKSLASH && this.isJoint();
  }

  /** The signed whole number that starts here, or NaN. */
  integer(): number {
    const { bytes } = this;
    const sign = bytes[this.at];
    const first = sign === MINUS || sign === PLUS ? this.at + 1 : this.at;
    let at = first;
    let value = 0;
    for (; bytes[at] >= ZERO && bytes[at] <= NINE; at++) value = 10 * value + (bytes[at] - ZERO);
    if (at === first) return Number.NaN;
    this.at = at;
    return sign === MINUS ? -value : value;
  }

  /** The decimal number that starts here, or NaN. */
  decimal(): number {
    const { bytes } = this;
    const sign = bytes[this.at];
    const first = sign === MINUS || sign === PLUS ? this.at + 1 : this.at;
    let at = first;
    let digits = 0;
    let exponent = 0;
    for (; bytes[at] >= ZERO && bytes[at] <= NINE; at++) digits = 10 * digits + (bytes[at] - ZERO);
    const hasWholePart = at > first;
    if (bytes[at] === POINT || bytes[at] === this.decimalMark) {
      for (at++; bytes[at] >= ZERO && bytes[at] <= NINE; at++, exponent--) digits = 10 * digits + (bytes[at] - ZERO);
    }
    if (!hasWholePart && exponent === 0) return Number.NaN;
    this.at = at;
    if ((bytes[at] | LOWER_CASE) === LETTER_E) {
      this.at++;
      exponent += this.integer();
    }
    const power = POWERS_OF_TEN[Math.abs(exponent)] ?? 10 ** Math.abs(exponent);
    const size = exponent < 0 ? digits / power : digits * power;
    return sign === MINUS ? -size : size;
  }

  /** The next word of the line, which must be a number. One that is printed as NaN or infinite becomes `unset`. */
  number(what: string, unset?: number): number {
    if (!this.hasMore()) throw this.fault(`${what} has too few values`);
    const start = this.at;
    const value = this.decimal();
    if (this.atBoundary() && Number.isFinite(value)) return value;
    const word = this.wordAt(start);
    if (unset !== undefined && NOT_FINITE.test(word)) return unset;
    throw this.fault(`${what} has "${word}" where a number should be`);
  }

  /** Goes back to read the word at an offset, for a message. */
  wordAt(start: number): string {
    for (this.at = start; !this.atBoundary(); ) this.at++;
    return decodeText(this.bytes.subarray(start, Math.min(this.at, start + QUOTED_LENGTH)));
  }

  /** The number of the line that holds an offset. Counting is slow, so this is for messages only. */
  line(offset = this.at): number {
    const { bytes } = this;
    let [at, line] = this.counted[0] <= offset ? this.counted : [0, 1];
    for (; at < offset; at++)
      if (bytes[at] === LINE_FEED || (bytes[at] === RETURN && bytes[at + 1] !== LINE_FEED)) line++;
    this.counted = [at, line];
    return line;
  }

  /** An error that names the line. A fault at the very end of a file means that the rest is missing. */
  fault(cause: string, offset = this.at): InputError {
    const place = `line ${this.line(offset)}: ${cause}`;
    if (offset >= this.bytes.length) return new InputError(`the file is cut short at ${place}; ${COPY_AGAIN}`);
    return new InputError(`${place}; ${EXPORT_AGAIN}`);
  }

  private atLineEnd(): boolean {
    return this.at >= this.bytes.length || this.bytes[this.at] === LINE_FEED || this.bytes[this.at] === RETURN;
  }

  /** Whether the backslash here ends its line, and so joins the next. */
  private isJoint(): boolean {
    let at = this.at + 1;
    while (this.bytes[at] === SPACE || this.bytes[at] === TAB) at++;
    return this.joinsLines && (this.bytes[at] === LINE_FEED || this.bytes[at] === RETURN);
  }
}
