// The file in each package of a batch that says what it was built from and what it holds. It arrives with the package,
// so no other record can disagree with the disk.
import { mkdir, readFile, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import * as z from 'zod/mini';
import { InputError } from '../../model/errors.js';
import { jsonBytes } from '../../pipeline/json.js';
import { unreadable } from '../read.js';
import { isMissing, readStored, type Stored, sha256Of, versioned, writeStored } from '../stored.js';
import { checkOutput, unwritable, writeFolderWhole } from '../write.js';
import { INWARD_PATH, SUMMARY } from './order.js';

const RECEIPT_FILE = '.receipt.json';
const RECEIPT_VERSION = 1;

const BUILT = z.object({
  /** Stands for the content of the inputs, the options and the version. */
  key: z.string(),
  summary: SUMMARY,
  /** Its steps' files in the cache. */
  cached: z.array(z.string()),
});

const RECEIPT = z.object({
  version: z.literal(RECEIPT_VERSION),
  /** Absent while the package is being replaced, when each file may be the old one or the new. */
  built: z.optional(BUILT),
  /** The SHA-256 of each. */
  files: z.record(INWARD_PATH, z.string()),
});

export type Built = z.infer<typeof BUILT>;
type Receipt = z.infer<typeof RECEIPT>;

export interface Standing {
  /** Present if the package is whole and up to date. */
  current?: Built;
  /** The files that an earlier batch wrote there. */
  own: Receipt['files'];
}

async function hashAt(path: string): Promise<string | undefined> {
  return readFile(path).then(sha256Of, (error: unknown) =>
    isMissing(error) ? undefined : Promise.reject(unreadable(path, error)),
  );
}

function receiptIn(folder: string): Promise<Stored<Receipt> | undefined> {
  return readStored(join(folder, RECEIPT_FILE), versioned(RECEIPT, RECEIPT_VERSION));
}

/** The files in the cache from which a package could be built again. */
export async function cachedFor(folder: string): Promise<string[]> {
  return (await receiptIn(folder))?.data?.built?.cached ?? [];
}

/** What is at a package's place. Anything there that a batch did not write as it is now needs `force`. */
export async function standingOf(folder: string, key: string, force: boolean): Promise<Standing> {
  const stored = await receiptIn(folder);
  if (stored?.problem && !force) throw new InputError(`${folder}: ${stored.problem}; add --force to build it again`);
  if (!stored?.data) {
    await checkOutput(folder, 'folder', { force });
    return { own: {} };
  }
  const { built, files } = stored.data;
  let isWhole = true;
  for (const [name, hash] of built ? Object.entries(files) : []) {
    const found = await hashAt(join(folder, name));
    if (found !== undefined && found !== hash && !force)
      throw new InputError(`${join(folder, name)}: it has changed since it was built; add --force to replace it`);
    isWhole &&= found === hash;
  }
  return { current: isWhole && built?.key === key ? built : undefined, own: files };
}

/** Keeps the files that others have put beside ours, such as Unity's .meta files. */
async function replace(
  folder: string,
  files: ReadonlyMap<string, Uint8Array>,
  receipt: Receipt,
  own: Standing['own'],
): Promise<void> {
  const path = join(folder, RECEIPT_FILE);
  await writeStored(path, { version: RECEIPT_VERSION, files: { ...own, ...receipt.files } });
  await writeFolderWhole(folder, files, { force: true });
  for (const name of Object.keys(own)) if (!files.has(name)) await rm(join(folder, name), { force: true });
  await writeStored(path, receipt);
}

/** Puts a package in its place, and says whether it did: another builder of the same order may have come first. */
export async function deliver(
  folder: string,
  files: ReadonlyMap<string, Uint8Array>,
  built: Built,
  force: boolean,
): Promise<boolean> {
  const hashes = Object.fromEntries(Array.from(files, ([name, bytes]) => [name, sha256Of(bytes)]));
  const receipt: Receipt = { version: RECEIPT_VERSION, built, files: hashes };
  // Two packages that each brought their common parent would race for it.
  await mkdir(dirname(folder), { recursive: true }).catch((error) => Promise.reject(unwritable(folder, error)));
  try {
    const { current, own } = await standingOf(folder, built.key, force);
    if (current) return false;
    for (const name of files.keys())
      if (!Object.hasOwn(own, name)) await checkOutput(join(folder, name), 'file', { force });
    if (Object.keys(own).length) await replace(folder, files, receipt, own);
    else await writeFolderWhole(folder, new Map([...files, [RECEIPT_FILE, jsonBytes(receipt)]]), { force });
    return true;
  } catch (error) {
    if ((await standingOf(folder, built.key, true)).current) return false;
    throw error;
  }
}
