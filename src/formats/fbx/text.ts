import { checkLimit } from '../../model/limits.js';
import { NumberList } from '../number-list.js';
import { NOT_FINITE, Scanner } from '../scanner.js';
import { decodeText } from '../text.js';
import { childOf, type FbxFile, type FbxRecord, numbersOf, type Value } from './record.js';

const [OPEN, CLOSE, COMMA, COLON, QUOTE, STAR] = Array.from('{},:"*', (character) => character.charCodeAt(0));
const PUNCTUATION = [OPEN, CLOSE, COMMA, COLON, QUOTE];

function atWordEnd(scanner: Scanner): boolean {
  return scanner.atBoundary() || PUNCTUATION.includes(scanner.bytes[scanner.at]);
}

function readWord(scanner: Scanner): string {
  let word = '';
  for (; !atWordEnd(scanner); scanner.at++) word += String.fromCharCode(scanner.bytes[scanner.at]);
  return word;
}

function readString(scanner: Scanner): string {
  const end = scanner.bytes.indexOf(QUOTE, scanner.at);
  if (end < 0) throw scanner.fault('a quotation does not end', scanner.bytes.length);
  const text = decodeText(scanner.bytes.subarray(scanner.at, end));
  scanner.at = end + 1;
  return text.replaceAll('&quot;', '"');
}

function readScalar(scanner: Scanner): Value {
  if (scanner.take(QUOTE)) return readString(scanner);
  const word = readWord(scanner);
  const number = word === '' ? Number.NaN : Number(word);
  if (Number.isNaN(number)) return word;
  return /^-?\d+$/.test(word) && !Number.isSafeInteger(number) ? BigInt(word) : number;
}

function expect(scanner: Scanner, byte: number, name: string): void {
  if (!(scanner.seekContent() && scanner.take(byte)))
    throw scanner.fault(`"${name}" lacks a "${String.fromCharCode(byte)}"`);
}

/** Reads `3 { a: 1,2,3 }`, which follows a star. */
function readArray(scanner: Scanner, name: string): Float64Array {
  const count = scanner.integer();
  const values = new NumberList(Float64Array);
  expect(scanner, OPEN, name);
  if (scanner.seekContent() && readWord(scanner) !== '') expect(scanner, COLON, name);
  while (scanner.seekContent() && scanner.bytes[scanner.at] !== CLOSE) {
    const start = scanner.at;
    const value = scanner.decimal();
    if (!Number.isNaN(value) && (scanner.take(COMMA) || atWordEnd(scanner))) values.push(value);
    else if (scanner.at > start || !scanner.take(COMMA)) values.push(readUnset(scanner, start, name));
  }
  expect(scanner, CLOSE, name);
  if (values.length !== count)
    throw scanner.fault(`"${name}" has ${values.length} of its ${count} values`, scanner.at - 1);
  return values.toArray();
}

/** Reads a value that was printed as not a number, as a binary file would hold it. */
function readUnset(scanner: Scanner, start: number, name: string): number {
  scanner.at = start;
  const word = readWord(scanner);
  if (NOT_FINITE.test(word)) return Number.NaN;
  throw scanner.fault(`"${name}" has "${word}" where a number should be`);
}

/** Values are parted by commas, and a line that ends in one goes on. */
function readValues(scanner: Scanner, name: string): Value[] {
  const values: Value[] = [];
  while (scanner.hasMore() && scanner.bytes[scanner.at] !== OPEN && scanner.bytes[scanner.at] !== CLOSE) {
    if (scanner.take(COMMA)) {
      scanner.seekContent();
      const start = scanner.at;
      // An empty `Content: ,` is followed by the next record, not by a value.
      readWord(scanner);
      const isRecord = scanner.take(COLON);
      scanner.at = start;
      if (isRecord) break;
    } else if (scanner.take(STAR)) return [readArray(scanner, name)];
    else if (scanner.take(COLON)) throw scanner.fault(`"${name}" has a stray colon`);
    else {
      const start = scanner.at;
      values.push(readScalar(scanner));
      if (scanner.at === start) throw scanner.fault(`"${name}" holds bytes that are not text`);
    }
  }
  return values;
}

function readList(scanner: Scanner, parent: string, depth: number): FbxRecord[] {
  const records: FbxRecord[] = [];
  checkLimit('nesting', depth);
  while (scanner.seekContent()) {
    if (depth > 0 && scanner.take(CLOSE)) return records;
    const start = scanner.at;
    const name = readWord(scanner);
    const isRecord = scanner.take(COLON);
    // At the top only sections matter, which open with a brace. Any other line there is a title or a note.
    if (depth === 0 && !(isRecord && scanner.seekContent() && scanner.bytes[scanner.at] === OPEN)) {
      scanner.at = start;
      scanner.skipLine();
      continue;
    }
    if (!isRecord) throw scanner.fault(`"${name}" is not the start of an FBX record`);
    const values = readValues(scanner, name);
    const hasChildren = scanner.seekContent() && scanner.take(OPEN);
    records.push({ name, values, children: hasChildren ? readList(scanner, name, depth + 1) : [] });
  }
  if (depth > 0) throw scanner.fault(`"${parent}" does not end`);
  return records;
}

export function parseText(bytes: Uint8Array): FbxFile {
  const scanner = new Scanner(bytes, { comment: ';', commaSeparated: true });
  const root = { name: '', values: [], children: readList(scanner, '', 0) };
  return { version: numbersOf(childOf(root, 'FBXHeaderExtension'), 'FBXVersion')[0], root };
}
