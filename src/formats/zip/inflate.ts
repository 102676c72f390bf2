import { inflateSync, unzlibSync } from 'fflate';

/** Deflate cannot pack more bytes than this into one, so a stream that claims to is damaged. */
export const BEST_DEFLATE_RATIO = 1032;

/** Whether a stream, bare or in zlib's wrapping, fills `out`. Given its output, the inflater takes no more memory. */
export function inflatesInto(packed: Uint8Array, out: Uint8Array, wrapping: 'none' | 'zlib' = 'none'): boolean {
  try {
    return out.length === 0 || (wrapping === 'zlib' ? unzlibSync : inflateSync)(packed, { out }).length === out.length;
  } catch {
    return false;
  }
}
