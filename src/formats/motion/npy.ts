// NumPy's array files (numpy.lib.format): a header in Python's notation, and then the bare numbers.

import { InputError } from '../../model/errors.js';
import { checkLimit } from '../../model/limits.js';
import { hasMagic, viewOf } from '../bytes.js';
import { COPY_AGAIN } from '../format.js';

export interface NumberArray {
  shape: number[];
  /** With the last index running fastest. */
  values: Float64Array;
}

type NumberReader = (view: DataView, at: number, isLittle: boolean) => number;

/** How an array's bytes are laid out. `type` is NumPy's `descr`, such as `<f8`, or `|O` for pickled objects. */
export interface ArrayLayout {
  type: string;
  shape: number[];
  /** Whether the first index runs fastest. */
  isFortran: boolean;
}

const READERS: Record<string, NumberReader> = {
  f4: (view, at, isLittle) => view.getFloat32(at, isLittle),
  f8: (view, at, isLittle) => view.getFloat64(at, isLittle),
  i4: (view, at, isLittle) => view.getInt32(at, isLittle),
  i8: (view, at, isLittle) => Number(view.getBigInt64(at, isLittle)),
  u2: (view, at, isLittle) => view.getUint16(at, isLittle),
  u4: (view, at, isLittle) => view.getUint32(at, isLittle),
  u8: (view, at, isLittle) => Number(view.getBigUint64(at, isLittle)),
};
const MAGIC = '\x93NUMPY';
/** The magic word and the version come before the header's length. */
const LENGTH_OFFSET = 8;
/** The data starts at a multiple of this many bytes. */
const ALIGNMENT = 64;

export function damagedArray(name: string): InputError {
  return new InputError(`its array "${name}" is damaged or cut short; ${COPY_AGAIN}`);
}

export function valueCount(shape: readonly number[]): number {
  return shape.reduce((product, size) => product * size, 1);
}

/** Where the `index`th value lies in a file whose first index runs fastest. */
function fortranPlace(index: number, shape: readonly number[]): number {
  let [place, rest] = [0, index];
  for (let axis = shape.length - 1; axis >= 0; axis--) {
    place = place * shape[axis] + (rest % shape[axis]);
    rest = Math.floor(rest / shape[axis]);
  }
  return place;
}

export function decodeNumbers(data: Uint8Array, { type, shape, isFortran }: ArrayLayout, name: string): NumberArray {
  const [order, kind] = [type[0], type.slice(1)];
  if (!Object.hasOwn(READERS, kind))
    throw new InputError(`its array "${name}" is not of 32- or 64-bit numbers; save it again with dtype float32`);
  const [count, width, view, read] = [valueCount(shape), Number(kind[1]), viewOf(data), READERS[kind]];
  if (!(count * width <= data.length)) throw damagedArray(name);
  checkLimit('unpackedBytes', Float64Array.BYTES_PER_ELEMENT * count, `its array "${name}"`);
  const values = new Float64Array(count);
  for (let index = 0; index < count; index++)
    values[index] = read(view, width * (isFortran ? fortranPlace(index, shape) : index), order !== '>');
  return { shape, values };
}

export function splitNpy(bytes: Uint8Array, name: string): { layout: ArrayLayout; data: Uint8Array } {
  if (!hasMagic(bytes, MAGIC) || bytes.length < LENGTH_OFFSET + 4) throw damagedArray(name);
  const view = viewOf(bytes);
  const isFirstVersion = bytes[6] === 1;
  const start = LENGTH_OFFSET + (isFirstVersion ? 2 : 4);
  const end = start + (isFirstVersion ? view.getUint16(LENGTH_OFFSET, true) : view.getUint32(LENGTH_OFFSET, true));
  const header = new TextDecoder().decode(bytes.subarray(start, end));
  const type = /'descr':\s*'([<>|=]\w+)'/.exec(header)?.[1] ?? '';
  const sizes = /'shape':\s*\(([^)]*)\)/.exec(header)?.[1];
  if (sizes === undefined) throw damagedArray(name);
  const shape = (sizes.match(/\d+/g) ?? []).map(Number);
  return { layout: { type, shape, isFortran: /'fortran_order':\s*True/.test(header) }, data: bytes.subarray(end) };
}

export function readNpy(bytes: Uint8Array, name: string): NumberArray {
  const { layout, data } = splitNpy(bytes, name);
  return decodeNumbers(data, layout, name);
}

export function joinNpy({ type, shape, isFortran }: ArrayLayout, data: Uint8Array): Uint8Array {
  const sizes = shape.map((size) => `${size},`).join(' ');
  const fields = `{'descr': '${type}', 'fortran_order': ${isFortran ? 'True' : 'False'}, 'shape': (${sizes}), }`;
  const start = LENGTH_OFFSET + 2;
  const end = ALIGNMENT * Math.ceil((start + fields.length + 1) / ALIGNMENT);
  const head = `${MAGIC}\x01\0\0\0${fields}`.padEnd(end - 1);
  const bytes = new Uint8Array(end + data.length);
  bytes.set(Array.from(`${head}\n`, (character) => character.charCodeAt(0)));
  viewOf(bytes).setUint16(LENGTH_OFFSET, end - start, true);
  bytes.set(data, end);
  return bytes;
}

/** Numbers as 64-bit floats, or one string. */
export function writeNpy(content: NumberArray | string): Uint8Array {
  const [type, shape, values] =
    typeof content === 'string'
      ? [`<U${content.length}`, [], Uint32Array.from(content, (character) => character.charCodeAt(0))]
      : ['<f8', content.shape, content.values];
  return joinNpy(
    { type, shape, isFortran: false },
    new Uint8Array(values.buffer, values.byteOffset, values.byteLength),
  );
}
