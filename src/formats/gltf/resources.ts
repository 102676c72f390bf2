import type { GLTF } from '@gltf-transform/core';
import { InputError } from '../../model/errors.js';
import { COPY_AGAIN, EXPORT_AGAIN, firstFound, isFound, type Resolve } from '../format.js';
import { decodeBase64 } from '../text.js';
import type { Container } from './container.js';

/** URIs should be percent-encoded, but many exporters write the bare file name, which may hold a percent sign. */
function spellingsOf(uri: string): string[] {
  try {
    return [...new Set([decodeURIComponent(uri), uri])];
  } catch {
    return [uri];
  }
}

/** The bytes behind a data URI or a path. Nothing is ever fetched from the network. */
export async function loadUri(uri: string, resolve: Resolve): ReturnType<Resolve> {
  if (uri.startsWith('data:')) return decodeBase64(uri.slice(uri.indexOf(',') + 1));
  return firstFound(spellingsOf(uri), resolve);
}

/** A meshopt file declares a buffer for its unpacked data, which need not exist. */
function isPlaceholder({ extensions = {} }: GLTF.IBuffer): boolean {
  return Object.values(extensions).some((extension) => (extension as { fallback?: boolean } | null)?.fallback);
}

/** The bytes of each buffer. */
export function loadBuffers({ json, binary }: Container, resolve: Resolve): Promise<Uint8Array[]> {
  const load = async (buffer: GLTF.IBuffer): Promise<Uint8Array> => {
    if (isPlaceholder(buffer)) return new Uint8Array();
    const { uri, byteLength } = buffer;
    const bytes = uri ? await loadUri(uri, resolve) : binary;
    const label = uri && !uri.startsWith('data:') ? `its data file "${uri}"` : 'its binary data';
    if (!bytes) throw new InputError(`${label} is missing; ${uri ? 'put it beside this file' : EXPORT_AGAIN}`);
    if (!isFound(bytes)) throw new InputError(`${label} ${bytes.fault}; ${bytes.mend}`);
    if (bytes.length < byteLength)
      throw new InputError(`${label} is cut short: it has ${bytes.length} bytes of ${byteLength}; ${COPY_AGAIN}`);
    return bytes;
  };
  return Promise.all((json.buffers ?? []).map(load));
}
