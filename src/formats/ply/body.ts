import { InputError } from '../../model/errors.js';
import { viewOf } from '../bytes.js';
import { COPY_AGAIN, EXPORT_AGAIN } from '../format.js';
import { NumberList } from '../number-list.js';
import type { Scanner } from '../scanner.js';
import type { Element, Header, NumberType, Property } from './header.js';

/** All the values of one property. */
export interface Column extends Property {
  values: Float64Array;
  /** For a list, row `n` has the values from `starts[n]` up to `starts[n + 1]`. */
  starts: Int32Array;
}

/** The columns of one element, by name. */
export type Table = Map<string, Column>;

/** Text or binary data, read a value at a time. */
interface Values {
  startRow(element: Element, row: number): void;
  next(type: NumberType, mayBeUnset: boolean): number;
  endRow(): void;
  endFile(): void;
  fault(cause: string): InputError;
}

export const CORNER_LISTS = ['vertex_indices', 'vertex_index'];
const AXES = ['x', 'y', 'z'];

function textValues(scanner: Scanner): Values {
  let what = '';
  return {
    startRow({ name, count }, row) {
      if (row === 0) what = `a row of "${name}"`;
      if (!scanner.seekContent()) throw scanner.fault(`it has ${row} of its ${count} rows of "${name}"`);
    },
    next: (_, mayBeUnset) => scanner.number(what, mayBeUnset ? 0 : undefined),
    endRow() {
      if (scanner.hasMore()) throw scanner.fault(`${what} has more values than the header lists`);
    },
    endFile() {
      if (scanner.seekContent() && !Number.isNaN(scanner.decimal()))
        throw scanner.fault('it has more rows than its header counts');
    },
    fault: (cause) => scanner.fault(cause),
  };
}

function binaryValues(bytes: Uint8Array, littleEndian: boolean): Values {
  const view = viewOf(bytes);
  let at = 0;
  let element: Element;
  let row = 0;
  return {
    startRow(current, index) {
      element = current;
      row = index;
    },
    next(type) {
      at += type.bytes;
      if (at <= bytes.length) return type.read(view, at - type.bytes, littleEndian);
      const held = `it has ${row} of its ${element.count} rows of "${element.name}"`;
      throw new InputError(`the file is cut short: ${held}; ${COPY_AGAIN}`);
    },
    endRow() {},
    endFile() {},
    fault: (cause) => new InputError(`row ${row + 1} of "${element.name}": ${cause}; ${EXPORT_AGAIN}`),
  };
}

function readTable(source: Values, element: Element, pointCount: number): Table {
  const columns = element.properties.map((property) => ({
    property,
    values: new NumberList(Float64Array),
    starts: new NumberList(Int32Array),
    holdsCorners: element.name === 'face' && CORNER_LISTS.includes(property.name),
    mayBeUnset: !AXES.includes(property.name) && !CORNER_LISTS.includes(property.name),
  }));
  for (let row = 0; row < element.count && columns.length > 0; row++) {
    source.startRow(element, row);
    for (const { property, values, starts, holdsCorners, mayBeUnset } of columns) {
      const length = property.lengthType ? source.next(property.lengthType, false) : 1;
      if (!Number.isInteger(length) || length < 0) throw source.fault(`a list claims to have ${length} values`);
      if (property.lengthType) starts.push(values.length);
      for (let at = 0; at < length; at++) {
        const value = source.next(property.type, mayBeUnset);
        if (holdsCorners && !(Number.isInteger(value) && value >= 0 && value < pointCount))
          throw source.fault(`a face uses vertex ${value}, but the file has ${pointCount}, counted from 0`);
        values.push(value);
      }
    }
    source.endRow();
  }
  return new Map(
    columns.map(({ property, values, starts }) => {
      starts.push(values.length);
      return [property.name, { ...property, values: values.toArray(), starts: starts.toArray() }];
    }),
  );
}

/** Every element's table, by name. The scanner stands at the end of the word `end_header`. */
export function readBody(scanner: Scanner, { encoding, elements }: Header): Map<string, Table> {
  const { bytes } = scanner;
  // A header whose lines end in a bare return may be followed by data that starts with a line feed's byte.
  const endsInReturn = !bytes.subarray(0, scanner.at).includes('\n'.charCodeAt(0));
  if (endsInReturn) scanner.at++;
  else scanner.skipLine();
  const source =
    encoding === 'ascii'
      ? textValues(scanner)
      : binaryValues(bytes.subarray(scanner.at), encoding === 'binary_little_endian');
  const pointCount = elements.find(({ name }) => name === 'vertex')?.count ?? 0;
  const tables = new Map(elements.map((element) => [element.name, readTable(source, element, pointCount)]));
  source.endFile();
  return tables;
}
