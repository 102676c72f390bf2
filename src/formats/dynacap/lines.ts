// The text files of a DynaCap capture are a header line, and then rows of words.

import { InputError } from '../../model/errors.js';
import { checkLimit } from '../../model/limits.js';
import { COPY_AGAIN, EXPORT_AGAIN } from '../format.js';
import { decodeText } from '../text.js';

/** The files' lengths are millimetres. */
export const MILLIMETRE = 0.001;
const DECIMAL = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;

export class Row {
  readonly words: string[];

  constructor(
    readonly text: string,
    readonly line: number,
  ) {
    this.words = text.split(/\s+/);
  }

  /** Its first word, in lower case and without a colon. */
  get key(): string {
    return this.words[0].toLowerCase().replace(/:$/, '');
  }

  fault(cause: string): InputError {
    return new InputError(`line ${this.line}: ${cause}; ${EXPORT_AGAIN}`);
  }

  numberOf(word: string, what: string): number {
    const plain = word.replace(',', '.');
    if (!DECIMAL.test(plain) || !Number.isFinite(Number(plain)))
      throw this.fault(`${what} has "${word.slice(0, 30)}" where a number should be`);
    checkLimit('magnitude', Math.abs(Number(plain)), `line ${this.line}`);
    return Number(plain);
  }

  /** Its words from `first` on, of which there must be `count`, if that is given. */
  numbers(what: string, first: number, count?: number): number[] {
    const words = this.words.slice(first);
    if (count !== undefined && words.length !== count)
      throw this.fault(`${what} has ${words.length} numbers where ${count} should be`);
    return words.map((word) => this.numberOf(word, what));
  }

  /** The count with which it ends. */
  count(what: string): number {
    const count = this.numberOf(this.words[this.words.length - 1].replace(/^.*:/, ''), what);
    if (!Number.isInteger(count) || count < 0) throw this.fault(`${what} has ${count} for a count`);
    return count;
  }
}

/** The rows after the header, without blank lines and comments. */
export class Rows {
  private readonly rows: Row[];
  private at = 1;

  /** `kind` is a word of the header: `skeleton`, `motion`. */
  constructor(bytes: Uint8Array, kind: string) {
    this.rows = decodeText(bytes)
      .split(/\r\n|\r|\n/)
      .map((text, index) => new Row(text.trim(), index + 1))
      .filter(({ text }) => text && !text.startsWith('#'));
    const header = this.rows[0]?.words.join(' ').toLowerCase() ?? '';
    if (!header.startsWith('skeletool') || !header.includes(kind))
      throw new InputError(`its first line does not say that it is a Skeletool ${kind} file; ${EXPORT_AGAIN}`);
    const version = /\bv(\d+)/.exec(header)?.[1] ?? '1';
    if (version !== '1')
      throw new InputError(`it is version ${version}, and only version 1 is read; export it as that`);
  }

  next(what: string): Row {
    if (this.at >= this.rows.length) throw new InputError(`it is cut short before ${what}; ${COPY_AGAIN}`);
    return this.rows[this.at++];
  }

  /** The next row, which must start with a label. */
  labelled(label: string): Row {
    const row = this.next(`"${label}"`);
    if (!row.words.join(' ').toLowerCase().startsWith(label)) throw row.fault(`"${label}" should start here`);
    return row;
  }

  rest(): Row[] {
    return this.rows.slice(this.at);
  }
}
