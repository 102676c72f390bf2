import { decodeHead } from '../text.js';

const [PROTOCOL_MARK, FIRST_MARKED_PROTOCOL] = [0x80, 2];
export const NEWEST_PROTOCOL = 5;
/** Protocols 0 and 1 have no signature, and start with a dictionary or with the name of a class. */
const UNMARKED_START = /^(\(d[pSV]|\}[q(UX]|c[\w.]+\r?\n\w+\r?\n[p(q])/;
const START_BYTES = 128;

export function isPickle(bytes: Uint8Array): boolean {
  if (bytes[0] === PROTOCOL_MARK) return bytes[1] >= FIRST_MARKED_PROTOCOL && bytes[1] <= NEWEST_PROTOCOL;
  return UNMARKED_START.test(decodeHead(bytes, START_BYTES));
}
