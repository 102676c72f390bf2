import type { PartSource } from '../../model/assemble.js';
import { checkLimit } from '../../model/limits.js';
import { normalizeAll } from '../../model/normals.js';
import { smoothSheets } from './creases.js';
import { distinctRows, distinctValues } from './distinct.js';
import { faceCount, gather, type Layer, NO_VALUE, type PolygonMesh, sequence } from './polygon-mesh.js';
import { triangulate } from './triangulate.js';

/** The triangles of the faces that share one label. */
export interface PolygonPart {
  label: number;
  geometry: Omit<PartSource, 'name'>;
  /** For each vertex, the point that it stands on, by which skins and morphs are stored. */
  pointOf: Int32Array;
}

function pick(values: Int32Array, places: Int32Array): Int32Array {
  const picked = new Int32Array(places.length);
  for (let at = 0; at < places.length; at++) picked[at] = values[places[at]];
  return picked;
}

/** Points corners that hold equal values at one copy, since many exporters write a value for every corner. */
function merged(layer: Layer, width: number, mesh: PolygonMesh): Layer {
  // Exporters write NaN for the values that they lack.
  const values = layer.values.map((value) => (Number.isFinite(value) ? value : 0));
  if (layer.indices === mesh.corners) return { values, indices: layer.indices };
  const { kindOf, firsts } = distinctValues(values, width);
  return { values, indices: layer.indices.map((index) => (index === NO_VALUE ? NO_VALUE : firsts[kindOf[index]])) };
}

/** Each label's faces, in the order in which the labels first appear. */
function facesByLabel(labels: Int32Array): Int32Array[] {
  const { kindOf, firsts } = distinctRows(labels, 1);
  checkLimit('parts', firsts.length);
  const counts = new Int32Array(firsts.length);
  for (let face = 0; face < labels.length; face++) counts[kindOf[face]]++;
  const lists = Array.from(counts, (count) => new Int32Array(count));
  for (let face = labels.length - 1; face >= 0; face--) lists[kindOf[face]][--counts[kindOf[face]]] = face;
  return lists;
}

/** Makes one vertex of the corners that agree in every column. Returns the triangles, and a corner for each vertex. */
function shareVertices(triangles: Int32Array, columns: Int32Array[]): { indices: Uint32Array; firsts: Int32Array } {
  const width = columns.length;
  const cells = new Int32Array(width * triangles.length);
  columns.forEach((column, place) => {
    for (let at = 0; at < triangles.length; at++) cells[width * at + place] = column[triangles[at]];
  });
  const { kindOf, firsts } = distinctRows(cells, width);
  return { indices: new Uint32Array(kindOf.buffer), firsts: pick(triangles, firsts) };
}

function hasNormals({ values, indices }: Layer, triangles: Int32Array): boolean {
  const isSet = (at: number): boolean => values[at] !== 0 || values[at + 1] !== 0 || values[at + 2] !== 0;
  return (
    triangles.every((corner) => indices[corner] !== NO_VALUE) && triangles.some((corner) => isSet(3 * indices[corner]))
  );
}

function flipV(uvs: Float32Array): Float32Array {
  for (let at = 1; at < uvs.length; at += 2) uvs[at] = 1 - uvs[at];
  return uvs;
}

function buildPart(mesh: PolygonMesh, triangles: Int32Array, sheets: () => Int32Array): Omit<PolygonPart, 'label'> {
  const isUsed = ({ indices }: Layer): boolean => triangles.some((corner) => indices[corner] !== NO_VALUE);
  const [uvs, colors] = [mesh.uvs.filter(isUsed), mesh.colors.filter(isUsed)];
  const normals = mesh.normals && hasNormals(mesh.normals, triangles) ? mesh.normals : undefined;
  const columns = [mesh.corners, normals?.indices ?? sheets(), ...[...uvs, ...colors].map(({ indices }) => indices)];
  const { indices, firsts } = shareVertices(triangles, [...new Set(columns)]);
  const valuesOf = (layer: Layer, width: number, missing = 0): Float32Array =>
    gather(layer.values, width, pick(layer.indices, firsts), missing);
  const pointOf = pick(mesh.corners, firsts);
  const geometry = {
    indices,
    positions: gather(mesh.points, 3, pointOf),
    normals: normals && normalizeAll(valuesOf(normals, 3)),
    uvs: uvs.map((layer) => flipV(valuesOf(layer, 2))),
    colors: colors.map((layer) => valuesOf(layer, 4, 1)),
  };
  return { geometry, pointOf };
}

/**
 * Turns polygons into indexed triangles: one part for each label among the faces, or one in all without labels. A point
 * becomes several vertices only where its corners differ. Every index of the mesh must be in range.
 */
export function splitPolygons(stored: PolygonMesh, labels?: Int32Array): PolygonPart[] {
  checkLimit('triangles', stored.corners.length - 2 * faceCount(stored));
  const mesh = {
    ...stored,
    normals: stored.normals && merged(stored.normals, 3, stored),
    uvs: stored.uvs.map((layer) => merged(layer, 2, stored)),
    colors: stored.colors.map((layer) => merged(layer, 4, stored)),
  };
  let found: Int32Array | undefined;
  const sheets = (): Int32Array => {
    found ??= smoothSheets(mesh);
    return found;
  };
  return (labels ? facesByLabel(labels) : [sequence(faceCount(mesh))]).flatMap((faces) => {
    const triangles = triangulate(mesh, faces);
    return triangles.length > 0 ? [{ label: labels?.[faces[0]] ?? 0, ...buildPart(mesh, triangles, sheets) }] : [];
  });
}
