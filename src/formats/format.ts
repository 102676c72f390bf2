import type { Asset } from '../model/character.js';
import type { ImageCodecs } from '../model/codecs.js';
import { isRemote } from './paths.js';

/** Why a file that another refers to may not be read. */
export interface Refusal {
  /** Completes a sentence about it. */
  fault: string;
  mend: string;
  /** Whether it is known to be there. A place far outside is refused without a look. */
  isSeen?: boolean;
}

/** Fetches a file that the one being read refers to, by its path as written there. Undefined if there is none. */
export type Resolve = (path: string) => Promise<Uint8Array | Refusal | undefined>;

export const ON_THE_NETWORK: Refusal = {
  fault: 'is on the network, which is never read',
  mend: 'put a copy beside this file, and name that',
};

/** Of two refusals, the one whose mend is surer to help. */
export function likelierRefusal(first: Refusal | undefined, next: Refusal | undefined): Refusal | undefined {
  return !first || (next?.isSeen && !first.isSeen) ? next : first;
}

export function isFound(found: Uint8Array | Refusal | undefined): found is Uint8Array {
  return ArrayBuffer.isView(found);
}

/** The first of some files that can be read, or else why one may not be. `resolve` is never given a URL. */
export async function firstFound(paths: Iterable<string>, resolve: Resolve): ReturnType<Resolve> {
  let refusal: Refusal | undefined;
  for (const path of paths) {
    const found = isRemote(path) ? ON_THE_NETWORK : await resolve(path);
    if (isFound(found)) return found;
    refusal = likelierRefusal(refusal, found);
  }
  return refusal;
}

/** Tells the user of something that was lost or mended. A repeated message is shown once. */
export type Warn = (message: string) => void;

export interface ReadContext {
  /** The file's name or path, after which its companions are often called. */
  name: string;
  resolve: Resolve;
  warn: Warn;
  codecs?: ImageCodecs;
}

/** Turns a file's bytes into an asset. Its `InputError`s give the cause and the mend; the caller adds the file's name. */
export type Reader = (bytes: Uint8Array, context: ReadContext) => Promise<Asset>;

export interface Format {
  /** As users know it, for messages. */
  label: string;
  /** Goes by content, since extensions are often wrong. `head` is the start of the file as text. */
  matches(bytes: Uint8Array, head: string): boolean;
  /** Imports the reader, so that a run pays only for the formats that it meets. */
  load(): Promise<Reader>;
}

/** The mend for a damaged file. */
export const EXPORT_AGAIN = 'export it again from the program that made it';
/** The mend for a file that ends too soon. */
export const COPY_AGAIN = 'download, copy or export it again';
/** The warning for geometry that has no surface. */
export const POINTS_AND_LINES = 'its points and lines were left out; only triangles are kept';
/** The error for a file of vertices alone. */
export const NO_FACES =
  'it has no faces, so it is a point cloud or is cut short; export it as a mesh, or build a surface from its points';
