// Reads a source or a motion from its folder. A file finds only those that came with it.
import { join } from 'node:path';
import { type Motion, readMotion } from '../../../formats/motion/read.js';
import { extensionOf, fileNameOf } from '../../../formats/paths.js';
import { findEntry } from '../../../formats/zip/read.js';
import { readInputFile } from '../../../node/read.js';
import { type InputRecord, inputRecord } from '../../../pipeline/provenance.js';
import type { StoredMotion } from '../project.js';
import type { Order } from './order.js';

interface Input {
  name: string;
  bytes: Uint8Array;
  resolve(reference: string): Promise<Uint8Array | undefined>;
  /** For provenance.json: the file, and those that it has found so far. */
  records(role: InputRecord['role'], others: InputRecord['role']): Promise<InputRecord[]>;
}

export async function openInput(folder: string, [main, ...others]: readonly string[]): Promise<Input> {
  const bytes = await readInputFile(join(folder, main));
  const [entries, found] = [others.map((path) => ({ path })), new Map<string, Uint8Array>()];
  return {
    name: fileNameOf(main),
    bytes,
    async resolve(reference) {
      const path = findEntry(entries, { path: main }, reference)?.path;
      if (path === undefined) return undefined;
      found.set(path, await readInputFile(join(folder, path)));
      return found.get(path);
    },
    records: (role, othersRole) =>
      Promise.all([
        inputRecord(role, main, bytes),
        ...[...found]
          .sort(([one], [other]) => (one < other ? -1 : 1))
          .map(([path, part]) => inputRecord(othersRole, path, part)),
      ]),
  };
}

export async function readMotions(
  { folder }: Order,
  stored: readonly StoredMotion[],
): Promise<{ motions: Motion[]; inputs: InputRecord[] }> {
  const [motions, inputs]: [Motion[], InputRecord[]] = [[], []];
  for (const { id, files } of stored) {
    const { name, bytes, resolve, records } = await openInput(join(folder, 'motions', id), files);
    // The only skeleton that was dropped with an AMC is its own, whatever it is called.
    const skeletons = files.slice(1).filter((path) => extensionOf(path) === 'asf');
    const skeleton = skeletons.length === 1 ? await resolve(skeletons[0]) : undefined;
    motions.push(await readMotion(bytes, { name, resolve, skeleton }));
    inputs.push(...(await records('motion', 'motion')));
  }
  return { motions, inputs };
}
