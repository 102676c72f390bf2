// The numbers in a pickled NumPy array, SciPy sparse matrix or chumpy array, and a model file's arrays by name.

import { InputError } from '../../model/errors.js';
import { checkLimit } from '../../model/limits.js';
import { damagedArray, decodeNumbers, type NumberArray, splitNpy, valueCount } from '../motion/npy.js';
import type { Entry } from '../zip/archive.js';
import { type Dictionary, Instance, type Pickled, readPickle, wordOf } from './pickle.js';

/** Undefined for a name that the file lacks. An array is decoded only when it is asked for. */
export type Lookup = (name: string) => NumberArray | undefined;

/** An object array may hold a chumpy selection of a chumpy array of an array. One that holds itself never ends. */
const MOST_DEPTH = 8;
/** Of a sparse matrix once it is filled in: 24 joints by 6,890 vertices are 165,360. */
const MOST_SPARSE_VALUES = 2 ** 23;
const MOST_AXES = 8;

/** Reads one named array, and says which when it cannot. */
class Unpacker {
  constructor(private readonly name: string) {}

  numbersIn(value: Pickled | undefined, depth = 0): NumberArray {
    if (depth > MOST_DEPTH) throw damagedArray(this.name);
    if (!(value instanceof Instance)) throw this.unread('no NumPy array');
    const { name, args, state } = value;
    if (name.endsWith('._frombuffer')) return this.decoded(args[0], args[1], args[2], wordOf(args[3]) === 'F');
    if (name.endsWith('._reconstruct') && Array.isArray(state)) {
      const [shape, type, isFortran, data] = state.slice(-4);
      if (Array.isArray(data) && data.every((each) => typeof each === 'number'))
        return this.shaped(Float64Array.from(data), shape);
      // An array of one object, which is how NumPy saves what it does not know.
      if (Array.isArray(data) && data.length === 1) return this.numbersIn(data[0], depth + 1);
      return this.decoded(data, type, shape, !!isFortran);
    }
    if (state instanceof Map && name.startsWith('scipy.sparse.')) return this.filledIn(name, state);
    if (state instanceof Map && name === 'chumpy.ch.Ch') return this.numbersIn(state.get('x'), depth + 1);
    if (state instanceof Map && name === 'chumpy.reordering.Select') return this.selected(state, depth);
    throw this.unread(`a ${name}`);
  }

  private unread(what: string): InputError {
    return new InputError(`its "${this.name}" is ${what}; save it again as a plain NumPy array of numbers`);
  }

  /** An array that is part of another, and may itself have no parts. */
  private plain(value: Pickled | undefined): Float64Array {
    if (!(value instanceof Instance && value.name.startsWith('numpy.'))) throw damagedArray(this.name);
    return this.numbersIn(value, MOST_DEPTH).values;
  }

  /** Python 3 writes bytes as Latin-1 text below protocol 3. */
  private bytesOf(data: Pickled | undefined): Uint8Array {
    const content = data instanceof Instance && data.name === '_codecs.encode' ? data.args[0] : data;
    if (content instanceof Uint8Array) return content;
    if (typeof content !== 'string') throw this.unread('not of numbers');
    const bytes = new Uint8Array(content.length);
    for (let at = 0; at < bytes.length; at++) bytes[at] = content.charCodeAt(at);
    return bytes;
  }

  /** A size may be one of NumPy's own integers. */
  private shapeOf(sizes: Pickled | undefined): number[] {
    if (!Array.isArray(sizes) || sizes.length > MOST_AXES) throw damagedArray(this.name);
    return sizes.map((given) => {
      const size = given instanceof Instance ? this.decoded(given.args[1], given.args[0], [], false).values[0] : given;
      if (typeof size !== 'number' || !Number.isInteger(size) || size < 0) throw damagedArray(this.name);
      return size;
    });
  }

  private decoded(data: Pickled, dtype: Pickled, sizes: Pickled, isFortran: boolean): NumberArray {
    if (!(dtype instanceof Instance) || !Array.isArray(dtype.state)) throw damagedArray(this.name);
    const type = `${wordOf(dtype.state[1])}${wordOf(dtype.args[0])}`;
    return decodeNumbers(this.bytesOf(data), { type, shape: this.shapeOf(sizes), isFortran }, this.name);
  }

  /** The row and the column of each stored value. */
  private placesIn(format: string | undefined, state: Dictionary, count: number): Float64Array[] {
    if (format === 'coo') {
      const coords = state.get('coords');
      const [rows, columns] = Array.isArray(coords) ? coords : [state.get('row'), state.get('col')];
      return [this.plain(rows), this.plain(columns)];
    }
    const [starts, across] = [this.plain(state.get('indptr')), this.plain(state.get('indices'))];
    const along = new Float64Array(count);
    for (let at = 0, line = 0; at < count; at++) {
      while (starts[line + 1] <= at) line++;
      along[at] = line;
    }
    return format === 'csr' ? [along, across] : [across, along];
  }

  private filledIn(kind: string, state: Dictionary): NumberArray {
    const format = /\.(csc|csr|coo)_(matrix|array)$/.exec(kind)?.[1];
    if (!format) throw this.unread(`a ${kind}`);
    const shape = this.shapeOf(state.get('_shape') ?? state.get('shape'));
    if (shape.length !== 2 || valueCount(shape) > MOST_SPARSE_VALUES) throw damagedArray(this.name);
    const stored = this.plain(state.get('data'));
    const [rows, columns] = this.placesIn(format, state, stored.length);
    const values = new Float64Array(valueCount(shape));
    stored.forEach((value, at) => {
      const [row, column] = [rows[at], columns[at]];
      if (!(row >= 0 && row < shape[0] && column >= 0 && column < shape[1])) throw damagedArray(this.name);
      values[row * shape[1] + column] += value;
    });
    return { shape, values };
  }

  /** What slicing a chumpy array leaves, as in `shapedirs[:, :, :10]`. */
  private selected(state: Dictionary, depth: number): NumberArray {
    const whole = this.numbersIn(state.get('a'), depth + 1).values;
    const values = this.plain(state.get('idxs')).map((index) => whole[index]);
    return this.shaped(values, state.get('preferred_shape') ?? [values.length]);
  }

  private shaped(values: Float64Array, sizes: Pickled): NumberArray {
    const shape = this.shapeOf(sizes);
    if (valueCount(shape) !== values.length) throw damagedArray(this.name);
    return { shape, values };
  }
}

export function pickledArrays(bytes: Uint8Array): Lookup {
  const fields = readPickle(bytes);
  return (name) =>
    fields instanceof Map && fields.has(name) ? new Unpacker(name).numbersIn(fields.get(name)) : undefined;
}

export function archivedArrays(entries: readonly Entry[]): Lookup {
  return (name) => {
    const entry = entries.find(({ path }) => path === `${name}.npy`);
    if (!entry) return undefined;
    checkLimit('smplArrayBytes', entry.size, `its array "${name}"`);
    const { layout, data } = splitNpy(entry.read(), name);
    return layout.type.startsWith('|O')
      ? new Unpacker(name).numbersIn(readPickle(data))
      : decodeNumbers(data, layout, name);
  };
}
