import { CLASSIC_TICKS_PER_SECOND, CREATOR } from '../document.js';
import { type Entry, encodeBinary, STAMP, VERSION } from './encode.js';
import type { FrameRate } from './frame-rate.js';
import { choice, integer, properties, real, text, time } from './properties.js';

/** The id of the node that everything hangs from, which no file stores. */
export const SCENE_ROOT = 0n;
const [DOCUMENT_ID, FIRST_ID] = [1_000_000n, 1_000_001n];

/** The class that follows an object's name, where it is not the record's own name. */
const CLASSES: Record<string, string> = {
  AnimationStack: 'AnimStack',
  AnimationLayer: 'AnimLayer',
  AnimationCurveNode: 'AnimCurveNode',
  AnimationCurve: 'AnimCurve',
  Cluster: 'SubDeformer',
  BlendShapeChannel: 'SubDeformer',
};

export interface FileSettings {
  /** In one of the file's units. */
  centimetres: number;
  frameRate: FrameRate;
  /** In order, with their lengths in ticks. */
  takes: { name: string; length: bigint }[];
  copyright?: string;
}

function header(copyright = ''): Entry[] {
  const date = { Version: 1000, Year: 1970, Month: 1, Day: 1, Hour: 10, Minute: 0, Second: 0, Millisecond: 0 };
  const about = { Title: '', Subject: '', Author: '', Keywords: '', Revision: '', Comment: copyright };
  const listed = (values: Record<string, string | number>): Entry[] =>
    Object.entries(values).map(([name, value]) => [name, [value]]);
  const sceneInfo: Entry[] = [
    ...listed({ Type: 'UserData', Version: 100 }),
    ['MetaData', [], listed({ Version: 100, ...about })],
    properties(text('Original|ApplicationName', CREATOR), text('LastSaved|ApplicationName', CREATOR)),
  ];
  const extension: Entry[] = [
    ...listed({ FBXHeaderVersion: 1003, FBXVersion: VERSION, EncryptionType: 0 }),
    ['CreationTimeStamp', [], listed(date)],
    ['Creator', [CREATOR]],
    ['SceneInfo', ['GlobalInfo\x00\x01SceneInfo', 'UserData'], sceneInfo],
  ];
  return [['FBXHeaderExtension', [], extension], ...STAMP, ['Creator', [CREATOR]]];
}

/** Y up, the front at +Z and right-handed: Maya's axes, and ours. */
function globalSettings({ centimetres, frameRate, takes }: FileSettings): Entry {
  const axes = Object.entries({ UpAxis: 1, FrontAxis: 2, CoordAxis: 0, OriginalUpAxis: 1 });
  const values = properties(
    ...axes.flatMap(([name, axis]) => [integer(name, axis), integer(`${name}Sign`, 1)]),
    real('UnitScaleFactor', centimetres),
    real('OriginalUnitScaleFactor', centimetres),
    choice('TimeMode', frameRate.mode),
    time('TimeSpanStart', 0n),
    time('TimeSpanStop', takes[0]?.length ?? BigInt(CLASSIC_TICKS_PER_SECOND)),
    real('CustomFrameRate', frameRate.perSecond),
  );
  return ['GlobalSettings', [], [['Version', [1000]], values]];
}

function documents({ takes }: FileSettings): Entry {
  const scene: Entry[] = [properties(text('ActiveAnimStackName', takes[0]?.name ?? '')), ['RootNode', [SCENE_ROOT]]];
  return [
    'Documents',
    [],
    [
      ['Count', [1]],
      ['Document', [DOCUMENT_ID, 'Scene', 'Scene'], scene],
    ],
  ];
}

/** The SDK reads only the kinds of object that are declared here. */
function definitions(objects: Entry[]): Entry {
  const counts = new Map([['GlobalSettings', 1]]);
  for (const [kind] of objects) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  const types = Array.from(counts, ([kind, count]): Entry => ['ObjectType', [kind], [['Count', [count]]]]);
  return ['Definitions', [], [['Version', [100]], ['Count', [objects.length + 1]], ...types]];
}

/** The SDK gives its callers the takes' names and lengths from this list. */
function takeList({ takes }: FileSettings): Entry {
  const entries = takes.map(({ name, length }): Entry => {
    const spans = ['LocalTime', 'ReferenceTime'].map((span): Entry => [span, [0n, length]]);
    return ['Take', [name], [['FileName', [`${name}.tak`]], ...spans]];
  });
  return ['Takes', [], [['Current', [takes[0]?.name ?? '']], ...entries]];
}

/** Gathers a file's objects and their connections. */
export class FbxBuilder {
  private readonly objects: Entry[] = [];
  private readonly connections: Entry[] = [];

  /** Returns the new object's id. */
  add(kind: string, name: string, subtype: string, children: Entry[]): bigint {
    const id = FIRST_ID + BigInt(this.objects.length);
    this.objects.push([kind, [id, `${name}\x00\x01${CLASSES[subtype] ?? CLASSES[kind] ?? kind}`, subtype], children]);
    return id;
  }

  /** Puts one object under another, or makes it feed one of the other's properties. Returns the child. */
  connect(child: bigint, parent: bigint, property?: string): bigint {
    this.connections.push(['C', property ? ['OP', child, parent, property] : ['OO', child, parent]]);
    return child;
  }

  /** Adds a node whose scale reaches its children as in glTF. */
  addModel(name: string, subtype: string, parent: bigint, transform: Entry[] = []): bigint {
    const model = this.add('Model', name, subtype, [
      ['Version', [232]],
      properties(choice('InheritType', 1), integer('DefaultAttributeIndex', 0), ...transform),
      ['Shading', [true]],
      ['Culling', ['CullingOff']],
    ]);
    return this.connect(model, parent);
  }

  finish(settings: FileSettings): Uint8Array {
    return encodeBinary([
      ...header(settings.copyright),
      globalSettings(settings),
      documents(settings),
      ['References', [], []],
      definitions(this.objects),
      ['Objects', [], this.objects],
      ['Connections', [], this.connections],
      takeList(settings),
    ]);
  }
}
