import type { GLTF } from '@gltf-transform/core';
import { InputError, messageOf } from '../../model/errors.js';
import { hasMagic, viewOf } from '../bytes.js';
import { COPY_AGAIN, EXPORT_AGAIN } from '../format.js';
import { checkJson, decodeText } from '../text.js';
import { checkedGltf } from './shape.js';

/** A glTF file taken apart. Only a GLB has a binary chunk. */
export interface Container {
  json: GLTF.IGLTF;
  binary?: Uint8Array;
}

const GLB_MAGIC = 0x46546c67;
const GLB_VERSION = 2;
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;
const HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;
const SPACE = 0x20;

/** Rounds a byte count up to the four-byte boundary that glTF asks for. */
export function aligned(byteCount: number): number {
  return Math.ceil(byteCount / 4) * 4;
}

function oldVersion(version: unknown): InputError {
  return new InputError(`it is glTF version ${version}, and only version 2 is read; export it as glTF 2.0`);
}

function parseJson(bytes: Uint8Array): GLTF.IGLTF {
  // Some exporters pad the JSON chunk with zeros instead of spaces.
  const text = decodeText(bytes).replaceAll('\0', ' ').trim();
  let json: Partial<GLTF.IGLTF> | null;
  try {
    json = JSON.parse(text);
  } catch (error) {
    if (!text.endsWith('}')) throw new InputError(`the file is cut short: its JSON does not end; ${COPY_AGAIN}`);
    throw new InputError(`its JSON is damaged (${messageOf(error).replace(/\s+/g, ' ')}); ${EXPORT_AGAIN}`);
  }
  checkJson(json);
  const version: unknown = json?.asset?.version;
  if (!json || (typeof version !== 'string' && typeof version !== 'number'))
    throw new InputError('it is JSON, but not a glTF mesh; give a .gltf or .glb file');
  if (Number.parseInt(String(version), 10) !== GLB_VERSION) throw oldVersion(version);
  return checkedGltf(json);
}

/** Splits a .glb or .gltf file into its JSON and its binary chunk. */
export function unpack(bytes: Uint8Array): Container {
  if (!hasMagic(bytes, 'glTF')) return { json: parseJson(bytes) };
  const view = viewOf(bytes);
  const need = (length: number): void => {
    if (length > bytes.length)
      throw new InputError(`the file is cut short: it has ${bytes.length} bytes and needs ${length}; ${COPY_AGAIN}`);
  };
  need(HEADER_BYTES);
  const [version, length] = [view.getUint32(4, true), view.getUint32(8, true)];
  if (version !== GLB_VERSION) throw oldVersion(version);
  need(length);
  const chunks = new Map<number, Uint8Array>();
  for (let start = HEADER_BYTES + CHUNK_HEADER_BYTES; start <= length; ) {
    const [end, type] = [start + view.getUint32(start - 8, true), view.getUint32(start - 4, true)];
    need(end);
    if (!chunks.has(type)) chunks.set(type, bytes.subarray(start, end));
    start = end + CHUNK_HEADER_BYTES;
  }
  const json = chunks.get(JSON_CHUNK);
  if (!json) throw new InputError(`it is a GLB with no JSON chunk; ${EXPORT_AGAIN}`);
  return { json: parseJson(json), binary: chunks.get(BINARY_CHUNK) };
}

/** A GLB whose binary chunk holds the given pieces, each starting on a four-byte boundary. */
export function packGlb(json: GLTF.IGLTF, pieces: readonly Uint8Array[]): Uint8Array {
  const text = new TextEncoder().encode(JSON.stringify(json));
  const [jsonStart, jsonLength] = [HEADER_BYTES + CHUNK_HEADER_BYTES, aligned(text.length)];
  const binaryLength = pieces.reduce((total, piece) => total + aligned(piece.length), 0);
  let offset = jsonStart + jsonLength + CHUNK_HEADER_BYTES;
  const glb = new Uint8Array(offset + binaryLength);
  const words = new Uint32Array(glb.buffer);
  words.set([GLB_MAGIC, GLB_VERSION, glb.length, jsonLength, JSON_CHUNK]);
  words.set([binaryLength, BINARY_CHUNK], (jsonStart + jsonLength) / 4);
  glb.fill(SPACE, jsonStart, jsonStart + jsonLength).set(text, jsonStart);
  for (const piece of pieces) {
    glb.set(piece, offset);
    offset += aligned(piece.length);
  }
  return glb;
}
