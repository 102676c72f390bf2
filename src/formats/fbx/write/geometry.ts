// Tangents are left out: Unity, Unreal and Blender all make their own by MikkTSpace, the rule of glTF's normal maps.
import { linearToSrgb } from '../../../model/color.js';
import { type Mesh, type Part, pickValues } from '../../../model/mesh.js';
import { distinctValues } from '../../polygons/distinct.js';
import type { FbxBuilder } from './builder.js';
import type { Entry } from './encode.js';
import type { CornerPaint, CornerValues } from './paint.js';
import type { Points } from './points.js';

export interface GeometrySource {
  name: string;
  mesh: Mesh;
  points: Points;
  /** The mesh's materials in the order of the node's slots. */
  slots: number[];
  paint: CornerPaint;
  unitsAMetre: number;
}

export function uvSetName(set: number): string {
  return set === 0 ? 'UVMap' : `UVMap${set + 1}`;
}

export function scaledDoubles(values: ArrayLike<number>, factor: number): Float64Array {
  const doubles = new Float64Array(values);
  for (let at = 0; at < doubles.length; at++) doubles[at] *= factor;
  return doubles;
}

function element(kind: string, set: number, name: string, mapping: string, lists: Entry[]): Entry {
  const isIndexed = lists.length > 1 || kind === 'Material';
  return [
    `LayerElement${kind}`,
    [set],
    [
      ['Version', [kind === 'Smoothing' ? 102 : 101]],
      ['Name', [name]],
      ['MappingInformationType', [mapping]],
      ['ReferenceInformationType', [isIndexed ? 'IndexToDirect' : 'Direct']],
      ...lists,
    ],
  ];
}

/** The distinct values at the corners, and each corner's index into them. A part without any has `blank`. */
function byCorner(
  { runs, vertexOfCorner }: Points,
  blank: number[],
  valuesOf: (part: Part, vertices: Int32Array) => Float32Array | undefined,
): { values: Float64Array; indices: Int32Array } {
  const width = blank.length;
  const all = new Float32Array(width * vertexOfCorner.length);
  for (const { part, start, end } of runs) {
    const own = vertexOfCorner.subarray(start, end).map((vertex) => vertex - part.firstVertex);
    const values = valuesOf(part, own);
    if (values) all.set(values, width * start);
    else for (let corner = start; corner < end; corner++) all.set(blank, width * corner);
  }
  const { kindOf, firsts } = distinctValues(all, width);
  return { values: new Float64Array(pickValues(all, firsts, width)), indices: kindOf };
}

/** Each set that any of the parts has. */
function setsOf(points: Points, blank: number[], valuesOf: CornerValues): ReturnType<typeof byCorner>[] {
  const sets: ReturnType<typeof byCorner>[] = [];
  for (let set = 0; points.runs.some(({ part }) => valuesOf(part, set, new Int32Array())); set++)
    sets.push(byCorner(points, blank, (part, vertices) => valuesOf(part, set, vertices)));
  return sets;
}

function uvElements({ points, paint }: GeometrySource): Entry[] {
  return setsOf(points, [0, 0], paint.uvsOf).map(({ values, indices }, set) => {
    // V runs upwards in FBX.
    for (let at = 1; at < values.length; at += 2) values[at] = 1 - values[at];
    const lists: Entry[] = [
      ['UV', [values]],
      ['UVIndex', [indices]],
    ];
    return element('UV', set, uvSetName(set), 'ByPolygonVertex', lists);
  });
}

function colorElements({ points, paint }: GeometrySource): Entry[] {
  return setsOf(points, [1, 1, 1, 1], paint.colorsOf).map(({ values, indices }, set) =>
    element('Color', set, set === 0 ? 'Color' : `Color${set + 1}`, 'ByPolygonVertex', [
      ['Colors', [values.map((value, at) => (at % 4 === 3 ? value : linearToSrgb(value)))]],
      ['ColorIndex', [indices]],
    ]),
  );
}

function faceElements({ points, slots }: GeometrySource): Entry[] {
  const slotOfFace = new Int32Array(points.vertexOfCorner.length / 3);
  for (const { part, start, end } of points.runs) slotOfFace.fill(slots.indexOf(part.material), start / 3, end / 3);
  return [
    // The normals say where the hard edges are, but Unreal warns of a mesh without smoothing groups.
    element('Smoothing', 0, '', 'ByPolygon', [['Smoothing', [new Int32Array(slotOfFace.length).fill(1)]]]),
    slots.length > 1
      ? element('Material', 0, '', 'ByPolygon', [['Materials', [slotOfFace]]])
      : element('Material', 0, '', 'AllSame', [['Materials', [Int32Array.of(0)]]]),
  ];
}

/** The first element of each kind makes up the first layer, and so on. */
function layersOf(elements: Entry[]): Entry[] {
  const sets = [...new Set(elements.map(([, [set]]) => set))];
  return sets.map((set) => {
    const members = elements.filter(([, [own]]) => own === set);
    const listed = members.map(([type]): Entry => {
      const fields: Entry[] = [
        ['Type', [type]],
        ['TypedIndex', [set]],
      ];
      return ['LayerElement', [], fields];
    });
    return ['Layer', [set], [['Version', [100]], ...listed]];
  });
}

export function addGeometry(builder: FbxBuilder, source: GeometrySource): bigint {
  const { name, mesh, points, unitsAMetre } = source;
  const normals = new Float64Array(pickValues(mesh.normals, points.vertexOfCorner));
  const elements = [
    element('Normal', 0, '', 'ByPolygonVertex', [['Normals', [normals]]]),
    ...faceElements(source),
    ...colorElements(source),
    ...uvElements(source),
  ];
  return builder.add('Geometry', name, 'Mesh', [
    ['GeometryVersion', [124]],
    ['Vertices', [scaledDoubles(pickValues(mesh.positions, points.vertexOfPoint), unitsAMetre)]],
    // The last corner of each face is stored with its bits inverted.
    ['PolygonVertexIndex', [points.pointOfCorner.map((point, corner) => (corner % 3 === 2 ? ~point : point))]],
    ...elements,
    ...layersOf(elements),
  ]);
}
