export type NumberArray = Float32Array | Float64Array | Int32Array;

/** A whole number that a double cannot hold, such as some object ids, is a bigint. Raw data is bytes. */
export type Value = number | bigint | string | Uint8Array | NumberArray;

/** One entry of the tree that an FBX file is, whether binary or text. */
export interface FbxRecord {
  name: string;
  values: Value[];
  children: FbxRecord[];
}

export interface FbxFile {
  /** Such as 7400 for FBX 7.4. */
  version: number;
  root: FbxRecord;
}

export function childOf(record: FbxRecord | undefined, name: string): FbxRecord | undefined {
  return record?.children.find((child) => child.name === name);
}

export function childrenOf(record: FbxRecord | undefined, name: string): FbxRecord[] {
  return record?.children.filter((child) => child.name === name) ?? [];
}

/** The first value of a child, if it is text. */
export function textOf(record: FbxRecord | undefined, name: string): string {
  const value = childOf(record, name)?.values[0];
  return typeof value === 'string' ? value : '';
}

/** The numbers of a child; none if there is no such child. */
export function numbersOf(record: FbxRecord | undefined, name: string): NumberArray {
  const values = childOf(record, name)?.values ?? [];
  const [first] = values;
  if (typeof first === 'object' && !(first instanceof Uint8Array)) return first;
  return Float64Array.from(values.filter((value) => typeof value === 'number'));
}
