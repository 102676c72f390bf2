import { hasMagic } from './bytes.js';

const SIGNATURES = [
  { mimeType: 'image/png', magic: '\x89PNG', offset: 0 },
  { mimeType: 'image/jpeg', magic: '\xff\xd8\xff', offset: 0 },
  { mimeType: 'image/webp', magic: 'WEBP', offset: 8 },
  { mimeType: 'image/avif', magic: 'ftypavif', offset: 4 },
  { mimeType: 'image/ktx2', magic: '\xabKTX 20', offset: 0 },
];

/** The MIME type of an image that glTF can hold, by its content: files often declare the wrong one. */
export function imageTypeOf(bytes: Uint8Array): string | undefined {
  return SIGNATURES.find(({ magic, offset }) => hasMagic(bytes, magic, offset))?.mimeType;
}
