// Writes a folder that holds a review, over any earlier one.
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { REVIEW_PAGE, reviewFilesIn } from '../review/files.js';
import { unwritable, type WriteOptions, writeFolderWhole } from './write.js';

const NO_PAGE = ['ENOENT', 'ENOTDIR', 'EISDIR'];

async function earlierReview(folder: string): Promise<string[]> {
  const page = join(folder, REVIEW_PAGE);
  try {
    return reviewFilesIn(await readFile(page, 'utf8'));
  } catch (error) {
    if (NO_PAGE.includes((error as NodeJS.ErrnoException).code ?? '')) return [];
    throw unwritable(page, error);
  }
}

/**
 * As `writeFolderWhole`, but the pictures of an earlier review go with its page: one of a fault that has been mended
 * would mislead. Whatever that page does not show is someone else's, and stays.
 */
export async function writeReviewed(
  folder: string,
  files: ReadonlyMap<string, Uint8Array>,
  options: WriteOptions,
): Promise<void> {
  const outdated = (await earlierReview(folder)).filter((name) => !files.has(name));
  await writeFolderWhole(folder, files, options);
  for (const path of outdated.map((name) => join(folder, name)))
    await rm(path, { force: true }).catch((error: unknown) => Promise.reject(unwritable(path, error)));
}
