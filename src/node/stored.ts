// The small JSON files in which a long-lived job keeps its state, and the folders that hold them.
import { createHash } from 'node:crypto';
import { readdir, readFile, rm } from 'node:fs/promises';
import { basename } from 'node:path';
import type * as z from 'zod/mini';
import { refuseNewer } from '../formats/fields.js';
import { parseJson } from '../formats/text.js';
import { InputError, isInputError, messageOf } from '../model/errors.js';
import { jsonBytes } from '../pipeline/json.js';
import { writeFileWhole } from './write.js';

export function sha256Of(data: Uint8Array | string): string {
  return createHash('sha256').update(data).digest('hex');
}

/** The same for equal data, whatever the order of its fields. */
export function keyOf(data: unknown): string {
  const sorted = (_: string, value: unknown): unknown =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)))
      : value;
  return sha256Of(JSON.stringify(data, sorted)).slice(0, 20);
}

export function isMissing(error: unknown): boolean {
  return ['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '');
}

/** None if there is no such folder. */
export async function namesIn(folder: string): Promise<string[]> {
  return readdir(folder).catch((error: unknown) => (isMissing(error) ? [] : Promise.reject(error)));
}

/** Data as its shape has it. A fault is an `InputError` that names the field. */
export function checked<Data>(shape: z.ZodMiniType<Data>, json: unknown, what: string): Data {
  const parsed = shape.safeParse(json);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const fault =
    issue.code === 'unrecognized_keys'
      ? `it has no field ${issue.keys.join(' or ')}`
      : `${issue.path.join('.') || 'its content'} is missing or wrong`;
  throw new InputError(`${what}: ${fault}`);
}

/** Checks a stored format, whose newer versions are told from damage. */
export function versioned<Data>(shape: z.ZodMiniType<Data>, known: number): (json: unknown) => Data {
  return (json) => {
    refuseNewer(json, known);
    return checked(shape, json, 'it is damaged');
  };
}

export type Stored<Data> = { data: Data; problem?: undefined } | { data?: undefined; problem: string };

/** Undefined if there is no such file. */
export async function readStored<Data>(
  path: string,
  check: (json: unknown) => Data,
): Promise<Stored<Data> | undefined> {
  try {
    return { data: check(parseJson(await readFile(path))) };
  } catch (error) {
    if (isMissing(error)) return undefined;
    const { code } = error as NodeJS.ErrnoException;
    return {
      problem: `${basename(path)}: ${code && !isInputError(error) ? `it cannot be read (${code})` : messageOf(error)}`,
    };
  }
}

export function writeStored(path: string, data: unknown): Promise<void> {
  return writeFileWhole(path, jsonBytes(data), { force: true });
}

export function removeScrap(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true, maxRetries: 3 });
}
