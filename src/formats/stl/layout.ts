// Where things lie in a binary STL, and how to tell one. The format has no signature.
import { viewOf } from '../bytes.js';

/** Eighty bytes of free text, then the count of facets. */
export const COUNT_OFFSET = 80;
export const HEADER_BYTES = 84;
/** A normal, three corners and two spare bytes. */
export const FACET_BYTES = 50;
/** How many facets are looked at to tell a file whose size does not match its count. */
const SAMPLED_FACETS = 32;
/** No real coordinate is larger than this, or smaller than its inverse squared; most random bytes are. */
const LARGEST_COORDINATE = 1e12;

/** Whether the bytes at a facet's place could be one: a normal that is no longer than 1, and sensible corners. */
export function looksLikeFacet(view: DataView, facet: number): boolean {
  const start = HEADER_BYTES + FACET_BYTES * facet;
  const sizes = Array.from({ length: 12 }, (_, at) => Math.abs(view.getFloat32(start + 4 * at, true)));
  const [normal, corners] = [sizes.slice(0, 3), sizes.slice(3)];
  const isSensible = (size: number): boolean =>
    size === 0 || (size < LARGEST_COORDINATE && size > LARGEST_COORDINATE ** -2);
  return !normal.some((size) => size > 1.01) && corners.every(isSensible) && corners.some((size) => size > 0);
}

/** How many whole facets the file has room for. */
export function facetRoom(bytes: Uint8Array): number {
  return Math.floor((bytes.length - HEADER_BYTES) / FACET_BYTES);
}

/** The header says nothing, since many binary files start with "solid" as text ones do. */
export function isBinaryStl(bytes: Uint8Array): boolean {
  if (bytes.length < HEADER_BYTES) return false;
  const view = viewOf(bytes);
  const count = view.getUint32(COUNT_OFFSET, true);
  if (bytes.length === HEADER_BYTES + FACET_BYTES * count) return true;
  const sampled = Math.min(SAMPLED_FACETS, facetRoom(bytes), count || Infinity);
  // Text has no zero byte, and a count has one at the top unless it is over sixteen million.
  const isCount = bytes[HEADER_BYTES - 1] === 0;
  return isCount && sampled > 0 && Array.from({ length: sampled }).every((_, facet) => looksLikeFacet(view, facet));
}
