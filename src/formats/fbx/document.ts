import type { Vec3 } from '../../math/vec3.js';
import { InputError } from '../../model/errors.js';
import { hasMagic } from '../bytes.js';
import { COPY_AGAIN } from '../format.js';
import { parseBinary } from './binary.js';
import { childOf, childrenOf, type FbxRecord, numbersOf, textOf, type Value } from './record.js';
import { parseText } from './text.js';

/** The named values of an object, with its type's template behind them. */
export class Properties {
  private readonly values = new Map<string, Value[]>();

  constructor(
    owner: FbxRecord | undefined,
    private readonly template?: Properties,
  ) {
    // Each is a name, two type names and flags, and then the value.
    for (const { values } of childrenOf(childOf(owner, 'Properties70'), 'P'))
      this.values.set(String(values[0]), values.slice(4));
  }

  number(name: string): number | undefined {
    const value = Number(this.find(name)?.[0]);
    return Number.isFinite(value) ? value : undefined;
  }

  vector(name: string): Vec3 | undefined {
    const [x, y, z] = this.find(name)?.map(Number) ?? [];
    return [x, y, z].every(Number.isFinite) ? [x, y, z] : undefined;
  }

  text(name: string): string {
    return String(this.find(name)?.[0] ?? '');
  }

  private find(name: string): Value[] | undefined {
    return this.values.get(name) ?? this.template?.find(name);
  }
}

/** One end of a connection. `property` is the parent's property that the child feeds, or empty. */
export interface Link {
  object: FbxObject;
  property: string;
}

export interface FbxObject {
  /** Such as `Model` or `Deformer`. */
  kind: string;
  /** Such as `LimbNode` or `Cluster`. */
  subtype: string;
  name: string;
  record: FbxRecord;
  properties: Properties;
  /** In the order of the file's connections, which numbers a model's materials. */
  children: Link[];
  parents: Link[];
}

export interface FbxDocument {
  objects: FbxObject[];
  settings: Properties;
  ticksPerSecond: number;
  isFromBlender: boolean;
  isOurs: boolean;
}

/** What our own files say that they were written by. */
export const CREATOR = 'Rigwright';
/** Older files store objects by name and takes in a layout of their own. */
const OLDEST_VERSION = 7000;
export const CLASSIC_TICKS_PER_SECOND = 46186158000;
const NEW_TICKS_PER_SECOND = 141120000;
/** From FBX 2019.5 on, a header may opt in to the new ticks, by any `TCDefinition` but this one. */
const CLASSIC_TIME_CODE = 127;
const NEW_TICKS_VERSION = 8000;

/** The objects at the far end of some links that are of a kind, and of a subtype if one is given. */
export function linked(links: Link[], kind: string, subtype?: string): FbxObject[] {
  return links
    .map(({ object }) => object)
    .filter((object) => object.kind === kind && (subtype ?? object.subtype) === object.subtype);
}

function readObjects(root: FbxRecord): Map<string, FbxObject> {
  const types = childrenOf(childOf(root, 'Definitions'), 'ObjectType');
  const templates = new Map(types.map((type) => [type.values[0], new Properties(childOf(type, 'PropertyTemplate'))]));
  const objects = new Map<string, FbxObject>();
  for (const record of childOf(root, 'Objects')?.children ?? []) {
    const [id, fullName = '', subtype = ''] = record.values.map(String);
    const properties = new Properties(record, templates.get(record.name));
    const name = fullName.replace(/^\w*::/, '');
    objects.set(id, { kind: record.name, subtype, name, record, properties, children: [], parents: [] });
  }
  return objects;
}

function connect(root: FbxRecord, objects: Map<string, FbxObject>): void {
  for (const { values } of childrenOf(childOf(root, 'Connections'), 'C')) {
    const [type, from, to, property = ''] = values.map(String);
    const [child, parent] = [objects.get(from), objects.get(to)];
    if (!child || !parent || (type !== 'OO' && type !== 'OP')) continue;
    parent.children.push({ object: child, property });
    child.parents.push({ object: parent, property });
  }
}

/** Parses a binary or text FBX file into its connected objects. */
export function readDocument(bytes: Uint8Array): FbxDocument {
  const { version, root } = hasMagic(bytes, 'Kaydara FBX') ? parseBinary(bytes) : parseText(bytes);
  if (version < OLDEST_VERSION)
    throw new InputError(
      `it is FBX ${(version / 1000).toFixed(1)}, and only 7.0 and later are read; export it as FBX 2011 or later`,
    );
  const missing = ['Objects', 'Connections'].find((section) => !childOf(root, section));
  if (missing) throw new InputError(`the file is cut short: it has no ${missing} section; ${COPY_AGAIN}`);
  const objects = readObjects(root);
  connect(root, objects);
  const header = childOf(root, 'FBXHeaderExtension');
  const [timeCode] = numbersOf(childOf(header, 'OtherFlags'), 'TCDefinition');
  const isClassic = timeCode === undefined ? !(version >= NEW_TICKS_VERSION) : timeCode === CLASSIC_TIME_CODE;
  return {
    objects: [...objects.values()],
    settings: new Properties(childOf(root, 'GlobalSettings')),
    ticksPerSecond: isClassic ? CLASSIC_TICKS_PER_SECOND : NEW_TICKS_PER_SECOND,
    isFromBlender: textOf(header, 'Creator').startsWith('Blender'),
    isOurs: textOf(header, 'Creator').startsWith(CREATOR),
  };
}
