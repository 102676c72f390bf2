// Mutations of bytes, of text and of JSON.
import { viewOf } from '../../src/formats/bytes.js';
import { type Dice, HOSTILE_NAMES } from './dice.js';

/** Counts and sizes mostly lie this near the start of a file. */
const HEADER_BYTES = 128;
/** Enough to overflow a call stack, whether as depth or as arguments. */
const VERY_MANY = 150_000;
const NUMBER = /-?\d+(\.\d+)?(e[-+]?\d+)?/g;
const WORD = /[A-Za-z_][\w.]*/g;

/** Overwrites one aligned number. */
export function mutateNumber(given: Uint8Array, dice: Dice, end = given.length): Uint8Array {
  const bytes = Uint8Array.from(given);
  const kind = dice.pick(['Uint8', 'Uint16', 'Uint32', 'Uint32', 'Float32', 'Float32', 'Float64'] as const);
  const size = Number(kind.replace(/\D+/, '')) / 8;
  if (Math.min(end, bytes.length) < size) return bytes;
  // Headers such as a BMP's are aligned to two bytes only.
  const step = end === HEADER_BYTES ? Math.min(2, size) : size;
  const [view, at] = [viewOf(bytes), step * dice.below(Math.floor((Math.min(end, bytes.length) - size) / step) + 1)];
  view[`set${kind}`](at, dice.numberLike(view[`get${kind}`](at, true)), true);
  return bytes;
}

export function mutateBytes(bytes: Uint8Array, dice: Dice): Uint8Array {
  const at = dice.below(bytes.length);
  const end = at + 1 + dice.below(32);
  const spliced = (...middle: number[]) =>
    Buffer.concat([bytes.subarray(0, at), Buffer.from(middle), bytes.subarray(end)]);
  return dice.pick([
    () => mutateNumber(bytes, dice),
    () => mutateNumber(bytes, dice),
    () => mutateNumber(bytes, dice, HEADER_BYTES),
    () => mutateNumber(bytes, dice, HEADER_BYTES),
    () => mutateNumber(bytes.toReversed(), dice, HEADER_BYTES).reverse(),
    () => bytes.map((byte, place) => (place === at ? byte ^ (1 << dice.below(8)) : byte)),
    () => Uint8Array.from(bytes).fill(dice.pick([0, 255]), at, end),
    () =>
      dice.pick([bytes.subarray(0, at), spliced(), spliced(...bytes.subarray(at, end), ...bytes.subarray(at, end))]),
  ])();
}

/** Lines are told apart by their first word, so that a header is hit as often as the rows below it. */
export function mutateText(text: string, dice: Dice): string {
  const lines = text.split('\n');
  const at = dice.pickByKind([...lines.keys()], (line) => /[A-Za-z]{1,12}/.exec(lines[line])?.[0] ?? '');
  const replaced = (pattern: RegExp, change: (found: string) => string) => {
    const found = dice.pick([...lines[at].matchAll(pattern)]);
    if (!found) return lines[at];
    return lines[at].slice(0, found.index) + change(found[0]) + lines[at].slice(found.index + found[0].length);
  };
  const number = () => replaced(NUMBER, (found) => String(dice.numberLike(Number(found))));
  const many = (piece: string) => piece.repeat(Math.min(VERY_MANY, Math.ceil((10 * VERY_MANY) / piece.length)));
  lines[at] = dice.pick([
    ...[number, number, number, number, number],
    () => replaced(NUMBER, () => dice.pick(['', 'nan', '1.#INF', '1e999', '0x10', '1,5', '--1', '9'.repeat(400)])),
    () => replaced(WORD, () => dice.pick(text.slice(0, 20_000).match(WORD) ?? [''])),
    () => replaced(WORD, () => dice.pick(HOSTILE_NAMES)),
    () => '',
    () => `${lines[at]}\n${lines[at]}`,
    () => dice.pick(lines),
    () => (dice.chance(0.9) ? number() : many(`${lines.slice(at, at + 1 + dice.below(3)).join('\n')}\n`)),
    () =>
      dice.chance(0.9)
        ? number()
        : replaced(/\S+/g, (word) => word + many(dice.pick([` ${word}`, ' ', '\n', '\\\n', '1']))),
  ])();
  return lines.join('\n');
}

type Holder = Record<string, unknown>;

interface Place {
  holder: Holder;
  key: string;
  /** Its path without indices. */
  kind: string;
}

function placesIn(holder: unknown, path = '', places: Place[] = []): Place[] {
  if (typeof holder !== 'object' || holder === null) return places;
  for (const [key, value] of Object.entries(holder)) {
    const kind = Array.isArray(holder) ? `${path}[]` : `${path}.${key}`;
    places.push({ holder: holder as Holder, key, kind });
    placesIn(value, kind, places);
  }
  return places;
}

/** Stand in the tree for what `JSON.stringify` cannot write. */
const RAW = {
  '@infinite': '1e999',
  '@deep': `${'['.repeat(VERY_MANY)}${']'.repeat(VERY_MANY)}`,
  '@long': `[${'0,'.repeat(VERY_MANY)}0]`,
};

export function mutateJson(text: string, dice: Dice): string {
  const root = JSON.parse(text);
  const places = placesIn(root);
  if (places.length === 0) return text;
  const { holder, key, kind } = dice.pickByKind(places, (place) => place.kind);
  const value = holder[key];
  const copyOf = (place: Place) => structuredClone(place.holder[place.key]);
  const alike = () => {
    if (typeof value === 'number') return dice.numberLike(value);
    if (typeof value === 'string' && dice.chance(0.6)) return dice.pick(HOSTILE_NAMES);
    if (Array.isArray(value))
      return dice.pick([value.slice(1), value.toReversed(), [...value, ...value], [...value, dice.below(4)]]);
    return copyOf(dice.pick(places.filter((place) => place.kind === kind)));
  };
  holder[key] = dice.pick([
    ...[alike, alike, alike, alike, alike],
    () => undefined,
    () => dice.pick([null, true, '1', 7, [], {}, [null], { toString: 1 }, ...Object.keys(RAW)]),
    () => copyOf(dice.pick(places)),
  ])();
  const written = JSON.stringify(root, (_, each) => (each === Infinity ? '@infinite' : each));
  return written.replace(/"(@infinite|@deep|@long)"/, (_, name: keyof typeof RAW) => RAW[name]);
}
