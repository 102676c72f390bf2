// FBX keeps normals, coordinates and colours at the corners of faces, so the vertices at a seam can be one point.
import type { Asset } from '../../../model/character.js';
import { type Morph, type Part, vertexCount } from '../../../model/mesh.js';
import { MAX_INFLUENCES } from '../../../model/skin.js';
import { distinctRows, distinctValues } from '../../polygons/distinct.js';

/** What one blend shape channel moves. */
export type Shape = { part: Part; morph: Morph }[];

export interface Points {
  /** For each corner of a face, its vertex in the asset and its point. */
  vertexOfCorner: Int32Array;
  pointOfCorner: Int32Array;
  /** For each point, one of its vertices. */
  vertexOfPoint: Int32Array;
  /** The run of corners that each part has. */
  runs: { part: Part; start: number; end: number }[];
}

/** A number for each vertex, the same for those that lie at one place with one skin, in parts of one name. */
function kindsAtRest({ mesh, rig }: Asset, parts: Part[]): Int32Array {
  const width = 4 + 2 * MAX_INFLUENCES;
  const kinds = new Int32Array(vertexCount(mesh));
  const vertices = parts.flatMap(({ firstVertex, vertexCount: count }) =>
    Array.from({ length: count }, (_, vertex) => firstVertex + vertex),
  );
  for (const { name, firstVertex, vertexCount: count } of parts) {
    const namesake = parts.findIndex((part) => part.name === name);
    kinds.fill(namesake, firstVertex, firstVertex + count);
  }
  const rows = new Float32Array(width * vertices.length);
  vertices.forEach((vertex, row) => {
    rows[width * row] = kinds[vertex];
    for (let axis = 0; axis < 3; axis++) rows[width * row + 1 + axis] = mesh.positions[3 * vertex + axis];
    for (let slot = 0; rig && slot < MAX_INFLUENCES; slot++) {
      rows[width * row + 4 + 2 * slot] = rig.skin.joints[MAX_INFLUENCES * vertex + slot];
      rows[width * row + 5 + 2 * slot] = rig.skin.weights[MAX_INFLUENCES * vertex + slot];
    }
  });
  distinctValues(rows, width).kindOf.forEach((kind, row) => {
    kinds[vertices[row]] = kind;
  });
  return kinds;
}

/** Tells apart, in place, vertices that a shape moves differently, such as the lips of a closed mouth. */
function partMoved(kinds: Int32Array, shapes: Shape[]): void {
  let unused = kinds.length;
  for (const shape of shapes) {
    const [moved, rows]: number[][] = [[], []];
    for (const { part, morph } of shape) {
      const { positions } = morph;
      const bits = new Int32Array(positions.map((offset) => offset + 0).buffer);
      for (let vertex = 0, at = 0; at < positions.length; vertex++, at += 3) {
        if (!(positions[at] || positions[at + 1] || positions[at + 2])) continue;
        moved.push(part.firstVertex + vertex);
        rows.push(kinds[part.firstVertex + vertex], bits[at], bits[at + 1], bits[at + 2]);
      }
    }
    const { kindOf, firsts } = distinctRows(Int32Array.from(rows), 4);
    for (let row = 0; row < moved.length; row++) kinds[moved[row]] = unused + kindOf[row];
    unused += firsts.length;
  }
}

/** For each face, how many before it lie on the same three points, as the two sides of a leaf do. */
function sheetsOf(kindOfCorner: Int32Array): Int32Array {
  const sorted = new Int32Array(kindOfCorner.length);
  for (let at = 0; at < sorted.length; at += 3) {
    const [a, b, c] = [kindOfCorner[at], kindOfCorner[at + 1], kindOfCorner[at + 2]];
    sorted[at] = Math.min(a, b, c);
    sorted[at + 2] = Math.max(a, b, c);
    sorted[at + 1] = a + b + c - sorted[at] - sorted[at + 2];
  }
  const { kindOf, firsts } = distinctRows(sorted, 3);
  const seen = new Int32Array(firsts.length);
  return kindOf.map((kind) => seen[kind]++);
}

/**
 * Joins the vertices that stay together in every pose and morph. A face that then has two corners at one point never
 * shows, and is left out. Faces on the same three points get points of their own, or Blender would keep only one.
 */
export function weldPoints(asset: Asset, parts: Part[], shapes: Shape[]): Points {
  const { indices } = asset.mesh;
  const kinds = kindsAtRest(asset, parts);
  partMoved(kinds, shapes);
  const corners: number[] = [];
  const runs = parts.map((part) => {
    const start = corners.length;
    for (let at = part.firstIndex; at < part.firstIndex + part.indexCount; at += 3) {
      const [a, b, c] = [indices[at], indices[at + 1], indices[at + 2]];
      if (kinds[a] !== kinds[b] && kinds[b] !== kinds[c] && kinds[c] !== kinds[a]) corners.push(a, b, c);
    }
    return { part, start, end: corners.length };
  });
  const vertexOfCorner = Int32Array.from(corners);
  const kindOfCorner = vertexOfCorner.map((vertex) => kinds[vertex]);
  const sheets = sheetsOf(kindOfCorner);
  const rows = new Int32Array(2 * corners.length);
  kindOfCorner.forEach((kind, corner) => {
    rows[2 * corner] = kind;
    rows[2 * corner + 1] = sheets[Math.floor(corner / 3)];
  });
  const { kindOf, firsts } = distinctRows(rows, 2);
  return { vertexOfCorner, pointOfCorner: kindOf, vertexOfPoint: firsts.map((corner) => corners[corner]), runs };
}
