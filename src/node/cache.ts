// Results of slow steps, kept in files. Any of them may be deleted.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Deserializer, Serializer } from 'node:v8';
import { RELEASES } from '../pipeline/provenance.js';
import { keyOf, sha256Of } from './stored.js';
import { writeFileWhole } from './write.js';

const CODE = fileURLToPath(new URL('..', import.meta.url));
/** These change no result. */
const FRONT_ENDS = /^(cli|studio)\//;

let version: string | undefined;

/** The release, and a hash of its code: installs from two commits have one number, but may give other results. */
export function codeVersion(): string {
  if (version) return version;
  const hash = createHash('sha256');
  const names = readdirSync(CODE, { recursive: true, encoding: 'utf8' }).map((name) => name.replaceAll(sep, '/'));
  for (const name of names.sort())
    if (name.endsWith('.js') && !FRONT_ENDS.test(name)) hash.update(readFileSync(join(CODE, name)));
  version = `${RELEASES.rigwright}+${hash.digest('hex').slice(0, 8)}`;
  return version;
}

/** Starts each file. It has the same length for any inputs. */
function stampOf(inputs: unknown, data: Uint8Array): string {
  return keyOf([codeVersion(), process.versions.v8, inputs, sha256Of(data)]);
}

const STAMP_LENGTH = keyOf('').length;

/** Undefined if it is missing, damaged or of other inputs. */
export async function recalled<Result>(path: string, inputs: unknown): Promise<Result | undefined> {
  const file = await readFile(path).catch(() => undefined);
  const data = file?.subarray(STAMP_LENGTH);
  if (!data || file?.toString('latin1', 0, STAMP_LENGTH) !== stampOf(inputs, data)) return undefined;
  const reader = new Deserializer(data);
  reader.readHeader();
  return reader.readValue() as Result;
}

export async function remember(path: string, inputs: unknown, result: unknown): Promise<void> {
  // Unlike `serialize`, these give each typed array its own buffer back.
  const writer = new Serializer();
  writer.writeHeader();
  writer.writeValue(result);
  const data = writer.releaseBuffer();
  await writeFileWhole(path, Buffer.concat([Buffer.from(stampOf(inputs, data)), data]), { force: true });
}

/** What `make` gives, or gave for the same inputs. It must be plain data. */
export async function cached<Result>(path: string, inputs: unknown, make: () => Promise<Result>): Promise<Result> {
  const known = await recalled<Result>(path, inputs);
  if (known) return known;
  const result = await make();
  await remember(path, inputs, result);
  return result;
}
