// Mutates a file inside its container, and packs it again with right lengths and checksums.
import { unzipSync, zipSync } from 'fflate';
import { hasMagic, isZip, viewOf } from '../../src/formats/bytes.js';
import { parseBinary } from '../../src/formats/fbx/binary.js';
import type { FbxRecord, Value } from '../../src/formats/fbx/record.js';
import { type Entry, encodeBinary, type Field } from '../../src/formats/fbx/write/encode.js';
import { ZIP_DATE } from '../../src/formats/zip/date.js';
import { type Dice, HOSTILE_NAMES } from './dice.js';
import { mutateBytes, mutateJson, mutateNumber, mutateText } from './mutate-plain.js';

/** The share of mutations that ignore a file's structure. */
const BYTEWISE = 0.15;

const textOf = (bytes: Uint8Array) => Buffer.from(bytes).toString('latin1');
const bytesOf = (text: string) => Buffer.from(text, 'latin1');

/** Hangs one node from another, which makes cycles and second parents. */
function regraft(text: string, dice: Dice): string {
  const json = JSON.parse(text);
  const parent = dice.pick<{ children?: number[] }>(json.nodes);
  parent.children = [...(parent.children ?? []), dice.below(json.nodes.length)];
  return JSON.stringify(json);
}

function mutateGlb(glb: Uint8Array, dice: Dice): Uint8Array {
  const jsonEnd = 20 + viewOf(glb).getUint32(12, true);
  if (dice.chance(0.25))
    return Buffer.concat([glb.subarray(0, jsonEnd + 8), mutateNumber(glb.subarray(jsonEnd + 8), dice)]);
  const text = (dice.chance(0.05) ? regraft : mutateJson)(textOf(glb.subarray(20, jsonEnd)), dice);
  const json = bytesOf(text.padEnd(4 * Math.ceil(text.length / 4)));
  const whole = Buffer.concat([glb.subarray(0, 20), json, glb.subarray(jsonEnd)]);
  whole.writeUint32LE(whole.length, 8);
  whole.writeUint32LE(json.length, 12);
  return whole;
}

function mutateZip(zip: Uint8Array, dice: Dice): Uint8Array {
  const members = Object.entries(unzipSync(zip));
  const member = members[dice.chance(0.3) ? 0 : dice.below(members.length)];
  if (dice.chance(0.1)) member[0] = `${dice.pick(HOSTILE_NAMES.slice(3))}/${member[0]}`;
  else member[1] = mutate(member[1], dice);
  return zipSync(Object.fromEntries(members), { level: zip.length < 50_000 ? 1 : 0, mtime: ZIP_DATE });
}

function recordsIn(parent: FbxRecord): { parent: FbxRecord; record: FbxRecord }[] {
  return parent.children.flatMap((record) => [{ parent, record }, ...recordsIn(record)]);
}

function fieldOf(value: Value): Field {
  if (typeof value !== 'number' || value === (value | 0)) return value as Field;
  return Number.isSafeInteger(value) ? BigInt(value) : { double: value };
}

function entryOf({ name, values, children }: FbxRecord): Entry {
  return [name, values.map(fieldOf), children.length ? children.map(entryOf) : undefined];
}

function valueLike(value: Value, dice: Dice): Value {
  if (typeof value === 'string') return dice.pick(HOSTILE_NAMES);
  if (typeof value !== 'object') return dice.numberLike(Number(value));
  if (value instanceof Uint8Array) return mutateBytes(value, dice);
  if (dice.chance(0.2))
    return dice.pick([value.slice(1), value.slice(0, 0), Float64Array.from(value, (each) => each / 2)]);
  const at = dice.below(value.length);
  return value.map((each, place) => (place === at ? dice.numberLike(each) : each));
}

function mutateFbx(bytes: Uint8Array, dice: Dice): Uint8Array {
  const { root } = parseBinary(bytes);
  const all = recordsIn(root);
  const { parent, record } = dice.pickByKind(all, ({ record: { name, values } }) =>
    name === 'P' ? `${values[0]}` : name,
  );
  const at = record.name === 'P' ? record.values.length - 1 : dice.below(record.values.length);
  const change = () => record.values.splice(at, 1, valueLike(record.values[at] ?? 0, dice));
  const links = all.filter((each) => each.record.name === 'C').map((each) => each.record.values);
  dice.pick<() => unknown>([
    ...[change, change, change, change],
    () => dice.pick(links)?.splice(2, 1, dice.pick(links)[1]),
    () => record.values.splice(at, 1, ...dice.pick(all).record.values.slice(0, 1)),
    () => parent.children.splice(parent.children.indexOf(record), 1),
    () => parent.children.push(record),
  ])();
  return encodeBinary(root.children.map(entryOf));
}

/** A header of text, and then numbers. */
function mutateHeaded(bytes: Uint8Array, start: number, end: number, dice: Dice): Uint8Array {
  if (dice.chance(0.6)) return Buffer.concat([bytes.subarray(0, end), mutateNumber(bytes.subarray(end), dice)]);
  const header = bytesOf(mutateText(textOf(bytes.subarray(start, end - 1)), dice));
  const whole = Buffer.concat([bytes.subarray(0, start), header, bytes.subarray(end - 1)]);
  if (hasMagic(bytes, '\x93NUMPY')) whole.writeUint16LE((header.length + 1) % 2 ** 16, 8);
  return whole;
}

/** One change to a sound file. Text may get a second. */
export function mutate(bytes: Uint8Array, dice: Dice): Uint8Array {
  if (dice.chance(BYTEWISE)) return mutateBytes(bytes, dice);
  if (hasMagic(bytes, 'glTF')) return mutateGlb(bytes, dice);
  if (isZip(bytes)) return mutateZip(bytes, dice);
  if (hasMagic(bytes, 'Kaydara')) return mutateFbx(bytes, dice);
  if (hasMagic(bytes, '\x93NUMPY')) return mutateHeaded(bytes, 10, 10 + viewOf(bytes).getUint16(8, true), dice);
  const text = textOf(bytes);
  if (text.startsWith('ply\nformat binary')) return mutateHeaded(bytes, 0, text.indexOf('end_header\n') + 11, dice);
  if (text.startsWith('{"')) return bytesOf(mutateJson(text, dice));
  if (!/^[\s -~]+$/.test(text)) return mutateBytes(bytes, dice);
  const once = mutateText(text, dice);
  return bytesOf(once.length < 2 * text.length && dice.chance(0.25) ? mutateText(once, dice) : once);
}
