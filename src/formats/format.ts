import type { Asset } from '../model/character.js';
import type { ImageCodecs } from '../model/codecs.js';

/** Fetches a file that the one being read refers to, by its path as written there. Undefined if there is none. */
export type Resolve = (path: string) => Promise<Uint8Array | undefined>;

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
