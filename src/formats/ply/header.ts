import type { Scanner } from '../scanner.js';

export interface NumberType {
  bytes: number;
  /** The value of a full colour channel; undefined for floats, which may count to 1 or to 255. */
  full?: number;
  read(view: DataView, at: number, littleEndian: boolean): number;
}

export interface Property {
  name: string;
  type: NumberType;
  /** For a list, the type of its length. */
  lengthType?: NumberType;
}

export interface Element {
  name: string;
  count: number;
  properties: Property[];
}

const ENCODINGS = ['ascii', 'binary_little_endian', 'binary_big_endian'] as const;

export interface Header {
  encoding: (typeof ENCODINGS)[number];
  elements: Element[];
  /** From MeshLab's `comment TextureFile` lines. */
  textures: string[];
}

/** Each type goes by two names. */
const TYPES: [string, string, NumberType][] = [
  ['char', 'int8', { bytes: 1, full: 127, read: (view, at) => view.getInt8(at) }],
  ['uchar', 'uint8', { bytes: 1, full: 255, read: (view, at) => view.getUint8(at) }],
  ['short', 'int16', { bytes: 2, read: (view, at, little) => view.getInt16(at, little) }],
  ['ushort', 'uint16', { bytes: 2, full: 65535, read: (view, at, little) => view.getUint16(at, little) }],
  ['int', 'int32', { bytes: 4, full: 255, read: (view, at, little) => view.getInt32(at, little) }],
  ['uint', 'uint32', { bytes: 4, full: 255, read: (view, at, little) => view.getUint32(at, little) }],
  ['float', 'float32', { bytes: 4, read: (view, at, little) => view.getFloat32(at, little) }],
  ['double', 'float64', { bytes: 8, read: (view, at, little) => view.getFloat64(at, little) }],
];

function typeNamed(name: string, scanner: Scanner): NumberType {
  const found = TYPES.find(([old, sized]) => name === old || name === sized);
  if (!found) throw scanner.fault(`a property has the unknown type "${name}"`);
  return found[2];
}

function readProperty(scanner: Scanner): Property {
  const first = scanner.keyword();
  const lengthType = first === 'list' ? typeNamed(scanner.keyword(), scanner) : undefined;
  const type = typeNamed(lengthType ? scanner.keyword() : first, scanner);
  return { name: scanner.keyword(), type, lengthType };
}

function readElement(scanner: Scanner): Element {
  const [name, count] = [scanner.keyword(), scanner.number('an element')];
  if (!Number.isInteger(count) || count < 0) throw scanner.fault(`it counts ${count} of the element "${name}"`);
  return { name, count, properties: [] };
}

/** Reads up to the end of the word `end_header`. Unknown lines are comments that lack their keyword. */
export function readHeader(scanner: Scanner): Header {
  const elements: Element[] = [];
  const textures: string[] = [];
  let encoding: Header['encoding'] | undefined;
  for (; scanner.seekContent(); scanner.skipLine()) {
    const keyword = scanner.keyword();
    if (keyword === 'format') {
      const stated = scanner.keyword();
      encoding ??= ENCODINGS.find((known) => known === stated);
    } else if (keyword === 'element') elements.push(readElement(scanner));
    else if (keyword === 'property') elements.at(-1)?.properties.push(readProperty(scanner));
    else if (keyword === 'comment' && scanner.keyword() === 'texturefile') textures.push(scanner.rest());
    else if (keyword === 'end_header') {
      if (!encoding) throw scanner.fault('its header names no format that PLY has');
      return { encoding, elements, textures };
    }
  }
  throw scanner.fault('its header does not end');
}
