// Open Sound Control 1.0, as far as it is sent: messages of strings and 32-bit numbers, in bundles.
import { joinBytes } from './bytes.js';

/** A plain number is a float. */
export type OscArgument = string | number | { int: number };

export interface OscMessage {
  address: string;
  values: readonly OscArgument[];
}

/** Everything is big-endian, and a whole number of these bytes long. */
const WORD = 4;

function bytesOf(value: OscArgument): Uint8Array {
  if (typeof value === 'string') {
    const text = new TextEncoder().encode(value);
    return joinBytes([text, new Uint8Array(WORD - (text.length % WORD))]);
  }
  const view = new DataView(new ArrayBuffer(WORD));
  if (typeof value === 'number') view.setFloat32(0, value);
  else view.setInt32(0, value.int);
  return new Uint8Array(view.buffer);
}

const tagOf = (value: OscArgument): string => (typeof value === 'string' ? 's' : typeof value === 'number' ? 'f' : 'i');

/** With the time tag that means "at once". */
const BUNDLE_HEAD = joinBytes(['#bundle', { int: 0 }, { int: 1 }].map(bytesOf));

/** Messages in order, in as few bundles as hold them with none longer than `mostBytes`. */
export function oscBundles(messages: readonly OscMessage[], mostBytes: number): Uint8Array[] {
  const bundles: Uint8Array[][] = [];
  let length = Infinity;
  for (const { address, values } of messages) {
    const message = joinBytes([address, `,${values.map(tagOf).join('')}`, ...values].map(bytesOf));
    if (length + WORD + message.length > mostBytes) {
      bundles.push([BUNDLE_HEAD]);
      length = BUNDLE_HEAD.length;
    }
    bundles[bundles.length - 1].push(bytesOf({ int: message.length }), message);
    length += WORD + message.length;
  }
  return bundles.map(joinBytes);
}
