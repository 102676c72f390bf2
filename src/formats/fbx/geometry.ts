import { InputError } from '../../model/errors.js';
import { EXPORT_AGAIN, POINTS_AND_LINES, type Warn } from '../format.js';
import { NumberList } from '../number-list.js';
import { facesOfCorners, type Layer, NO_VALUE, type PolygonMesh, sequence } from '../polygons/polygon-mesh.js';
import { linearizeColors } from '../vertex-colors.js';
import { childOf, childrenOf, type FbxRecord, numbersOf, textOf } from './record.js';

export interface FbxGeometry {
  mesh: PolygonMesh;
  /** The name of each of the mesh's sets of texture coordinates. */
  uvNames: string[];
  /** For each face, an index into its model's materials. Undefined where all have the first. */
  materialOf?: Int32Array;
}

type Faces = Pick<PolygonMesh, 'corners' | 'faceStarts'>;

/** Where a kind of layer keeps its values and their indices. */
interface LayerKind {
  element: string;
  values: string;
  indices: string;
  width: number;
}

const NORMALS = { element: 'LayerElementNormal', values: 'Normals', indices: 'NormalsIndex', width: 3 };
const UVS = { element: 'LayerElementUV', values: 'UV', indices: 'UVIndex', width: 2 };
const COLORS = { element: 'LayerElementColor', values: 'Colors', indices: 'ColorIndex', width: 4 };

/** The last corner of each face is stored with its bits inverted. */
function readFaces(geometry: FbxRecord, pointCount: number, name: string): Faces {
  const corners = new Int32Array(numbersOf(geometry, 'PolygonVertexIndex'));
  const faceStarts = new NumberList(Int32Array);
  faceStarts.push(0);
  for (let corner = 0; corner < corners.length; corner++) {
    if (corners[corner] < 0 || corner === corners.length - 1) faceStarts.push(corner + 1);
    if (corners[corner] < 0) corners[corner] = ~corners[corner];
    if (corners[corner] >= pointCount)
      throw new InputError(
        `a face of mesh "${name}" uses vertex ${corners[corner]}, but it has only ${pointCount}; ${EXPORT_AGAIN}`,
      );
  }
  return { corners, faceStarts: faceStarts.toArray() };
}

/** For each corner, its place in a layer's list. */
function placesOf(element: FbxRecord, { corners, faceStarts }: Faces): Int32Array | undefined {
  const mapping = textOf(element, 'MappingInformationType');
  if (mapping === 'ByPolygonVertex') return sequence(corners.length);
  if (mapping === 'ByPolygon') return facesOfCorners(faceStarts);
  if (mapping === 'AllSame') return new Int32Array(corners.length);
  return /^By(Vert|ControlPoint)/.test(mapping) ? corners : undefined;
}

/** Undefined for a layer that does not cover its mesh. */
function readLayer(element: FbxRecord, kind: LayerKind, faces: Faces): Layer | undefined {
  const [values, places] = [new Float32Array(numbersOf(element, kind.values)), placesOf(element, faces)];
  const isIndexed = textOf(element, 'ReferenceInformationType') !== 'Direct' && childOf(element, kind.indices);
  const stored = numbersOf(element, kind.indices);
  if (!places || values.length % kind.width !== 0) return undefined;
  if (isIndexed && places.some((place) => place >= stored.length)) return undefined;
  const indices = isIndexed ? places.map((place) => Math.max(NO_VALUE, stored[place])) : places;
  return indices.some((index) => kind.width * index >= values.length) ? undefined : { values, indices };
}

/** The values of a layer that has one whole number for each face. */
function readByFace(element: FbxRecord | undefined, name: string, count: number): Int32Array | undefined {
  const [mapping, stored] = [textOf(element, 'MappingInformationType'), numbersOf(element, name)];
  if (mapping === 'AllSame') return stored[0] > 0 ? new Int32Array(count).fill(stored[0]) : undefined;
  return mapping === 'ByPolygon' ? new Int32Array(count).map((_, face) => stored[face] ?? 0) : undefined;
}

/** Reads a `Geometry` of the subtype `Mesh`. `name` is for messages. */
export function readGeometry(geometry: FbxRecord, name: string, warn: Warn): FbxGeometry {
  const points = new Float32Array(numbersOf(geometry, 'Vertices'));
  const faces = readFaces(geometry, Math.floor(points.length / 3), name);
  const { faceStarts } = faces;
  if (faceStarts.some((start, face) => faceStarts[face + 1] - start < 3)) warn(POINTS_AND_LINES);
  const layersOf = (kind: LayerKind): (Layer & { name: string })[] =>
    childrenOf(geometry, kind.element).flatMap((element) => {
      if (numbersOf(element, kind.values).length === 0) return [];
      const layer = readLayer(element, kind, faces);
      if (!layer) warn(`the ${kind.values} of mesh "${name}" do not fit its faces and were left out`);
      return layer?.indices.some((index) => index !== NO_VALUE) ? [{ ...layer, name: textOf(element, 'Name') }] : [];
    });
  const uvs = layersOf(UVS);
  const colors = layersOf(COLORS).map(({ values, indices }) => ({ values: linearizeColors(values), indices }));
  return {
    mesh: {
      points: points.subarray(0, points.length - (points.length % 3)),
      ...faces,
      normals: layersOf(NORMALS)[0],
      uvs,
      colors,
    },
    uvNames: uvs.map((layer) => layer.name),
    materialOf: readByFace(childOf(geometry, 'LayerElementMaterial'), 'Materials', faceStarts.length - 1),
  };
}
