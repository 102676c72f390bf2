// A file's bytes, before anything is known of them.
import { sum } from '../math/scalar.js';

export function joinBytes(pieces: readonly Uint8Array[]): Uint8Array {
  if (pieces.length === 1) return pieces[0];
  const bytes = new Uint8Array(sum(pieces.map(({ length }) => length)));
  let at = 0;
  for (const piece of pieces) {
    bytes.set(piece, at);
    at += piece.length;
  }
  return bytes;
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** Whether the bytes at `offset` spell `magic`, one byte a character. */
export function hasMagic(bytes: Uint8Array, magic: string, offset = 0): boolean {
  return Array.from(magic).every((character, at) => bytes[offset + at] === character.charCodeAt(0));
}

export const isZip = (bytes: Uint8Array): boolean => hasMagic(bytes, 'PK\x03\x04') || hasMagic(bytes, 'PK\x05\x06');
