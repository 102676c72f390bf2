// The last result of each slow step of a character. Any of it may be deleted.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Deserializer, Serializer } from 'node:v8';
import { writeFileWhole } from '../../../node/write.js';
import { RELEASES } from '../../../pipeline/provenance.js';
import { keyOf } from '../workspace.js';
import type { Order } from './order.js';

function pathOf({ folder }: Order, step: string): string {
  return join(folder, 'cache', `${step}.bin`);
}

function stampOf(inputs: unknown): string {
  return keyOf([RELEASES.rigwright, process.versions.v8, inputs]);
}

/** Undefined if it is missing, damaged or of other inputs. */
export async function recalled<Result>(order: Order, step: string, inputs: unknown): Promise<Result | undefined> {
  try {
    const reader = new Deserializer(await readFile(pathOf(order, step)));
    reader.readHeader();
    return reader.readValue() === stampOf(inputs) ? (reader.readValue() as Result) : undefined;
  } catch {
    return undefined;
  }
}

export async function remember(order: Order, step: string, inputs: unknown, result: unknown): Promise<void> {
  // Unlike `serialize`, these give each typed array its own buffer back.
  const writer = new Serializer();
  writer.writeHeader();
  writer.writeValue(stampOf(inputs));
  writer.writeValue(result);
  await writeFileWhole(pathOf(order, step), writer.releaseBuffer(), { force: true });
}

export async function cached<Result>(
  order: Order,
  step: string,
  inputs: unknown,
  make: () => Promise<Result>,
): Promise<Result> {
  const known = await recalled<Result>(order, step, inputs);
  if (known) return known;
  const result = await make();
  await remember(order, step, inputs, result);
  return result;
}
