// NumPy's array files (numpy.lib.format): a header in Python's notation, and then the bare numbers.
import { InputError } from '../../model/errors.js';
import { COPY_AGAIN } from '../format.js';
import { hasMagic, viewOf } from '../text.js';

export interface NumberArray {
  shape: number[];
  /** With the last index running fastest. */
  values: Float64Array;
}

type NumberReader = (view: DataView, at: number, isLittle: boolean) => number;

const READERS: Record<string, NumberReader> = {
  f4: (view, at, isLittle) => view.getFloat32(at, isLittle),
  f8: (view, at, isLittle) => view.getFloat64(at, isLittle),
  i4: (view, at, isLittle) => view.getInt32(at, isLittle),
  i8: (view, at, isLittle) => Number(view.getBigInt64(at, isLittle)),
};
/** The magic word and the version come before the header's length. */
const LENGTH_OFFSET = 8;

/** Where the `index`th value lies in a file whose first index runs fastest. */
function fortranPlace(index: number, shape: readonly number[]): number {
  let [place, rest] = [0, index];
  for (const size of shape.toReversed()) {
    place = place * size + (rest % size);
    rest = Math.floor(rest / size);
  }
  return place;
}

export function readNpy(bytes: Uint8Array, name: string): NumberArray {
  const damaged = (): InputError => new InputError(`its array "${name}" is damaged or cut short; ${COPY_AGAIN}`);
  if (!hasMagic(bytes, '\x93NUMPY') || bytes.length < LENGTH_OFFSET + 4) throw damaged();
  const view = viewOf(bytes);
  const isFirstVersion = bytes[6] === 1;
  const start = LENGTH_OFFSET + (isFirstVersion ? 2 : 4);
  const end = start + (isFirstVersion ? view.getUint16(LENGTH_OFFSET, true) : view.getUint32(LENGTH_OFFSET, true));
  const header = new TextDecoder().decode(bytes.subarray(start, end));
  const [, order, type = ''] = /'descr':\s*'([<>|=])(\w+)'/.exec(header) ?? [];
  const sizes = /'shape':\s*\(([^)]*)\)/.exec(header)?.[1];
  if (sizes === undefined) throw damaged();
  if (!Object.hasOwn(READERS, type))
    throw new InputError(`its array "${name}" is not of 32- or 64-bit numbers; save it again with dtype float32`);
  const shape = (sizes.match(/\d+/g) ?? []).map(Number);
  const [count, width] = [shape.reduce((product, size) => product * size, 1), Number(type[1])];
  if (end + count * width > bytes.length) throw damaged();
  const isFortran = /'fortran_order':\s*True/.test(header);
  const values = new Float64Array(count).map((_, index) =>
    READERS[type](view, end + width * (isFortran ? fortranPlace(index, shape) : index), order !== '>'),
  );
  return { shape, values };
}
