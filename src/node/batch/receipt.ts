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
  /** The input's path from the package, or its words, and a hash of its content. */
  source: z.object({ place: z.string(), content: z.string() }),
  /** Stands for the content of the inputs, the options and the version. */
  key: z.string(),
  summary: SUMMARY,
  /** Its steps' files in the cache. */
  cached: z.array(z.string()),
});

/** The SHA-256 of each file. */
const HASHES = z.record(INWARD_PATH, z.string());

const RECEIPT = z.object({
  version: z.literal(RECEIPT_VERSION),
  built: BUILT,
  files: HASHES,
  /** Present while the package is being replaced, when each file may still be one of these. */
  earlier: z.optional(HASHES),
});

type Built = z.infer<typeof BUILT>;
type Receipt = z.infer<typeof RECEIPT>;

export interface Standing {
  /** Present if the package is whole and up to date. */
  current?: Built;
  /** The files there that an earlier batch wrote, with their hashes now. Absent if there is no package. */
  own?: Receipt['files'];
}

async function hashAt(path: string): Promise<string | undefined> {
  return readFile(path).then(sha256Of, (error: unknown) =>
    isMissing(error) ? undefined : Promise.reject(unreadable(path, error)),
  );
}

function receiptIn(folder: string): Promise<Stored<Receipt> | undefined> {
  return readStored(join(folder, RECEIPT_FILE), versioned(RECEIPT, RECEIPT_VERSION));
}

/** The files in the cache from which a package could be built again. Undefined if the folder is no package. */
export async function cachedFor(folder: string): Promise<string[] | undefined> {
  const stored = await receiptIn(folder);
  return stored && (stored.data?.built.cached ?? []);
}

/** A folder of the library may have taken the name of a file that was built earlier. */
export async function checkUnnested(output: string, name: string): Promise<void> {
  for (const { index } of name.matchAll(/\//g)) {
    const above = join(output, name.slice(0, index));
    if (await receiptIn(above))
      throw new InputError(`${join(output, name)}: it would lie inside the package ${above}; move or delete that`);
  }
}

/** What is at a package's place. Anything there that a batch did not write, as it is and from this input, needs `force`. */
export async function standingOf(
  folder: string,
  { source, key }: Pick<Built, 'source' | 'key'>,
  force: boolean,
): Promise<Standing> {
  const refuse = (path: string, fault: string): void => {
    if (!force) throw new InputError(`${path}: ${fault}; add --force to replace it`);
  };
  const stored = await receiptIn(folder);
  if (stored?.problem) refuse(folder, stored.problem);
  if (!stored?.data) {
    await checkOutput(folder, 'folder', { force });
    return {};
  }
  const { built, files, earlier } = stored.data;
  if (built.source.place !== source.place && built.source.content !== source.content)
    refuse(folder, `it was built from another input, "${built.source.place}"`);
  const own: Receipt['files'] = {};
  for (const name of Object.keys({ ...files, ...earlier })) {
    const found = await hashAt(join(folder, name));
    if (found === undefined) continue;
    if (found !== files[name] && found !== earlier?.[name])
      refuse(join(folder, name), 'it has changed since it was built');
    own[name] = found;
  }
  const isWhole = !earlier && Object.entries(files).every(([name, hash]) => own[name] === hash);
  return { current: isWhole && built.key === key ? built : undefined, own };
}

/** Keeps the files that others have put beside ours, such as Unity's .meta files. */
async function replace(
  folder: string,
  files: ReadonlyMap<string, Uint8Array>,
  receipt: Receipt,
  earlier: Receipt['files'],
): Promise<void> {
  const path = join(folder, RECEIPT_FILE);
  await writeStored(path, { ...receipt, earlier });
  await writeFolderWhole(folder, files, { force: true });
  for (const name of Object.keys(earlier)) if (!files.has(name)) await rm(join(folder, name), { force: true });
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
    const { current, own } = await standingOf(folder, built, force);
    if (current) return false;
    for (const name of files.keys()) if (!own?.[name]) await checkOutput(join(folder, name), 'file', { force });
    if (own) await replace(folder, files, receipt, own);
    else await writeFolderWhole(folder, new Map([...files, [RECEIPT_FILE, jsonBytes(receipt)]]), { force });
    return true;
  } catch (error) {
    if ((await standingOf(folder, built, true)).current) return false;
    throw error;
  }
}
