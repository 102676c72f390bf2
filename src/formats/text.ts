// A file's bytes as text, and text as JSON or base64.
import { InputError, messageOf } from '../model/errors.js';
import { checkLimit } from '../model/limits.js';
import { EXPORT_AGAIN } from './format.js';

function utf16Encoding([first, second]: Uint8Array): string | undefined {
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0)) return 'utf-16be';
  return undefined;
}

export function isUtf16(bytes: Uint8Array): boolean {
  return utf16Encoding(bytes) !== undefined;
}

/** Text as editors really save it: UTF-8 or UTF-16, with or without a byte order mark, or else Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  checkLimit('textBytes', bytes.length);
  const encoding = utf16Encoding(bytes);
  if (encoding) return new TextDecoder(encoding).decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

/** The start of a file as text. Only its ASCII can be relied on, since it may end in the middle of a character. */
export function decodeHead(bytes: Uint8Array, length: number): string {
  return new TextDecoder(utf16Encoding(bytes) ?? 'utf-8').decode(bytes.subarray(0, length));
}

export function decodeBase64(encoded: string): Uint8Array<ArrayBuffer> {
  let text: string;
  try {
    text = atob(encoded);
  } catch {
    throw new InputError(`the data embedded in it is not valid base64; ${EXPORT_AGAIN}`);
  }
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** Refuses JSON that nests deeply enough to overflow a stack, and a number such as 1e999, which is read as infinite. */
export function checkJson(value: unknown, depth = 0): void {
  if (typeof value === 'number' && !Number.isFinite(value))
    throw new InputError('it holds a number too large for any program, such as 1e999; correct it');
  if (typeof value !== 'object' || value === null) return;
  checkLimit('nesting', depth + 1);
  for (const inner of Array.isArray(value) ? value : Object.values(value)) checkJson(inner, depth + 1);
}

export function parseJson(bytes: Uint8Array): unknown {
  const text = decodeText(bytes);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new InputError(`it is not valid JSON (${messageOf(error).replace(/\s+/g, ' ')})`, { cause: error });
  }
  checkJson(json);
  return json;
}
