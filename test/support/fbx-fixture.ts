import { zlibSync } from 'fflate';

/** A number is a double, or a 32-bit integer if it is whole; a bigint has 64 bits. */
type Value = number | bigint | string | Uint8Array | Int32Array | Float32Array | Float64Array | BigInt64Array;
export type Entry = [name: string, values: Value[], children?: Entry[]];
export type Properties = Record<string, number | bigint | string | number[]>;
export const ENCODINGS = ['text', 'binary 32', 'binary 64'] as const;

const TICKS_A_SECOND = 46186158000;
export const ticks = (seconds: number) => BigInt(Math.round(seconds * TICKS_A_SECOND));
export const doubles = (values: number[]) => Float64Array.from(values);
export const integers = (values: number[]) => Int32Array.from(values);
export const shifted = (x: number, y: number, z: number) => doubles([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1]);

function properties(values: Properties): Entry {
  const typeOf = (name: string, value: Properties[string]) => {
    if (name.startsWith('Lcl')) return name;
    if (Array.isArray(value)) return 'Vector3D';
    if (typeof value !== 'number') return typeof value === 'string' ? 'KString' : 'KTime';
    return /Active/.test(name)
      ? 'bool'
      : /Order|Type|Mode/.test(name)
        ? 'enum'
        : /Axis|Index/.test(name)
          ? 'int'
          : 'Number';
  };
  const rows = Object.entries(values).map(([name, value]): Entry => {
    return ['P', [name, typeOf(name, value), '', /^(Lcl|d\||Deform)/.test(name) ? 'A' : '', ...[value].flat()]];
  });
  return ['Properties70', [], rows];
}

export function layer(kind: string, mapping: string, name: string, lists: Record<string, Value>): Entry {
  const reference = Object.keys(lists).length > 1 || kind === 'Material' ? 'IndexToDirect' : 'Direct';
  const about = { Name: name, MappingInformationType: mapping, ReferenceInformationType: reference };
  return [`LayerElement${kind}`, [0], Object.entries({ ...about, ...lists }).map(([key, value]) => [key, [value]])];
}

function toText([name, values, children]: Entry, indent = ''): string {
  const print = (value: Value): string => {
    if (typeof value === 'string') return `"${value}"`;
    if (typeof value !== 'object') return String(value);
    if (value instanceof Uint8Array) return `,\n "${Buffer.from(value).toString('base64')}"`;
    const list = name === 'KeyAttrDataFloat' ? new Int32Array(value.buffer) : value;
    return `*${list.length} {\n${indent}\ta: ${list.join(',')}\n${indent}}`;
  };
  const body = children ? ` {\n${children.map((child) => toText(child, `${indent}\t`)).join('')}${indent}}` : '';
  return `${indent}${name}: ${values.map(print).join(', ')}${body}\n`;
}

const bytesOf = (array: ArrayBufferView) => Buffer.from(array.buffer, array.byteOffset, array.byteLength);
const words = (...values: number[]) => bytesOf(Uint32Array.from(values));

function packValue(value: Value): Buffer {
  const tagged = (tag: string, ...pieces: Uint8Array[]) => Buffer.concat([Buffer.from(tag), ...pieces]);
  if (typeof value === 'bigint') return tagged('L', bytesOf(BigInt64Array.of(value)));
  if (typeof value === 'number')
    return Number.isInteger(value) ? tagged('I', bytesOf(integers([value]))) : tagged('D', bytesOf(doubles([value])));
  if (typeof value === 'string') {
    const text = Buffer.from(value.replace(/^(\w+)::(.*)$/, '$2\x00\x01$1'));
    return tagged('S', words(text.length), text);
  }
  if (value instanceof Uint8Array) return tagged('R', words(value.length), value);
  const tag = { Int32Array: 'i', Float32Array: 'f', Float64Array: 'd', BigInt64Array: 'l' }[value[Symbol.toStringTag]];
  const isPacked = value.length > 8;
  const data = isPacked ? zlibSync(bytesOf(value)) : bytesOf(value);
  return tagged(tag, words(value.length, Number(isPacked), data.length), data);
}

function packList(entries: Entry[], start: number, wide: boolean): Buffer {
  const offsets = (...values: number[]) => words(...values.flatMap((value) => (wide ? [value, 0] : [value])));
  const terminator = Buffer.alloc(offsets(0, 0, 0).length + 1);
  let at = start;
  const records = entries.map(([name, values, children]) => {
    const packed = Buffer.concat(values.map(packValue));
    at += terminator.length + name.length + packed.length;
    const body = children ? packList(children, at, wide) : Buffer.alloc(0);
    at += body.length;
    return Buffer.concat([
      offsets(at, values.length, packed.length),
      Buffer.of(name.length),
      Buffer.from(name),
      packed,
      body,
    ]);
  });
  return Buffer.concat([...records, terminator]);
}

/** Builds small FBX files, in metres with Y up unless the settings say otherwise. */
export class FbxFixture {
  creator = 'fixture';
  private readonly objects: Entry[] = [];
  private readonly connections: Entry[] = [];
  /** Neighbouring ids this large are one number as doubles. */
  private lastId = 2n ** 60n;

  constructor(private readonly settings: Properties = {}) {}

  add(kind: string, name: string, subtype: string, values: Properties = {}, fields: Entry[] = []) {
    this.objects.push([kind, [++this.lastId, `${kind}::${name}`, subtype], [properties(values), ...fields]]);
    return this.lastId;
  }

  connect(child: bigint, parent: bigint, property?: string) {
    this.connections.push(['C', property ? ['OP', child, parent, property] : ['OO', child, parent]]);
    return child;
  }

  model(name: string, values: Properties = {}, parent = 0n, subtype = 'Mesh') {
    return this.connect(
      this.add('Model', name, subtype, { DefaultAttributeIndex: 0, ...values }, [['Version', [232]]]),
      parent,
    );
  }

  /** Gives a model a geometry, one triangle by default, and returns the geometry. */
  mesh(model: bigint, points = [0, 0, 0, 1, 0, 0, 0, 1, 0], faces = [[0, 1, 2]], layers: Entry[] = []) {
    const corners = faces.flatMap((face) => face.map((point, at) => (at === face.length - 1 ? ~point : point)));
    const fields: Entry[] = [['Vertices', [doubles(points)]], ['PolygonVertexIndex', [integers(corners)]], ...layers];
    return this.connect(this.add('Geometry', '', 'Mesh', {}, fields), model);
  }

  /** Binds a geometry that lies at the origin to bones that stand at the given heights. */
  skin(geometry: bigint, clusters: { bone: bigint; height: number; weights: Record<number, number> }[]) {
    const skin = this.connect(this.add('Deformer', 'skin', 'Skin'), geometry);
    for (const { bone, height, weights } of clusters) {
      const cluster = this.add('Deformer', 'cluster', 'Cluster', {}, [
        ['Indexes', [integers(Object.keys(weights).map(Number))]],
        ['Weights', [doubles(Object.values(weights))]],
        ['Transform', [shifted(0, -height, 0)]],
        ['TransformLink', [shifted(0, height, 0)]],
      ]);
      this.connect(bone, this.connect(cluster, skin));
    }
  }

  /** Returns the take's layer. */
  take(name: string, start: number, stop: number) {
    const stack = this.add('AnimationStack', name, '', { LocalStart: ticks(start), LocalStop: ticks(stop) });
    return this.connect(this.add('AnimationLayer', 'base', ''), stack);
  }

  /** Drives one component of a property, as in `Lcl Rotation|Z`, by values at times in seconds. Linear by default. */
  animate(take: bigint, target: bigint, path: string, keys: number[][], flags = 0x4, data = new Float32Array(4)) {
    const [property, component = property] = path.split('|');
    const resting = property === 'Lcl Scaling' ? 1 : 0;
    const components = (component === property ? [property] : [...'XYZ']).map((name) => [`d|${name}`, resting]);
    const curveNode = this.connect(this.add('AnimationCurveNode', 'node', '', Object.fromEntries(components)), take);
    const curve = this.add('AnimationCurve', '', '', {}, [
      ['KeyVer', [4009]],
      ['KeyTime', [BigInt64Array.from(keys, ([time]) => ticks(time))]],
      ['KeyValueFloat', [Float32Array.from(keys, ([, value]) => value)]],
      ['KeyAttrFlags', [integers([flags])]],
      ['KeyAttrDataFloat', [data]],
      ['KeyAttrRefCount', [integers([keys.length])]],
    ]);
    this.connect(curve, this.connect(curveNode, target, property), `d|${component}`);
  }

  write(encoding: (typeof ENCODINGS)[number] = 'text', version = encoding === 'binary 32' ? 7400 : 7500): Buffer {
    const about = { FBXHeaderVersion: 1003, FBXVersion: version, Creator: this.creator };
    const sections: Entry[] = [
      ['FBXHeaderExtension', [], Object.entries(about).map(([key, value]) => [key, [value]])],
      ['GlobalSettings', [], [['Version', [1000]], properties({ UnitScaleFactor: 100, ...this.settings })]],
      ['Objects', [], this.objects],
      ['Connections', [], this.connections],
    ];
    if (encoding === 'text')
      return Buffer.from(`; FBX 7.5.0 project file\n${sections.map((entry) => toText(entry)).join('')}`);
    const header = Buffer.concat([Buffer.from('Kaydara FBX Binary  \x00\x1a\x00'), words(version)]);
    return Buffer.concat([header, packList(sections, header.length, encoding === 'binary 64')]);
  }
}
