import earcut from 'earcut';
import { checkLimit } from '../../model/limits.js';
import { NumberList } from '../number-list.js';
import { type PolygonMesh, writeFaceNormal } from './polygon-mesh.js';

const normal = new Float64Array(3);

/** A face's corners as xy pairs, seen along the axis nearest to its normal, so that they run counter-clockwise. */
function flatten(mesh: PolygonMesh, face: number): number[] {
  const { points, corners, faceStarts } = mesh;
  writeFaceNormal(mesh, face, normal, 0);
  let axis = Math.abs(normal[0]) > Math.abs(normal[1]) ? 0 : 1;
  if (Math.abs(normal[2]) > Math.abs(normal[axis])) axis = 2;
  const side = normal[axis] < 0 ? -1 : 1;
  const outline: number[] = [];
  for (let corner = faceStarts[face]; corner < faceStarts[face + 1]; corner++) {
    const at = 3 * corners[corner];
    outline.push(points[at + ((axis + 1) % 3)], side * points[at + ((axis + 2) % 3)]);
  }
  return outline;
}

/** Twice the signed area of three corners of an outline. */
function turn(outline: number[], a: number, b: number, c: number): number {
  const x = outline[2 * a];
  const y = outline[2 * a + 1];
  return (outline[2 * b] - x) * (outline[2 * c + 1] - y) - (outline[2 * b + 1] - y) * (outline[2 * c] - x);
}

/** Whether the triangles that fan out from one corner all face forwards, and so cover the outline exactly. */
function fansFrom(outline: number[], hub: number): boolean {
  const size = outline.length / 2;
  for (let step = 1; step + 1 < size; step++)
    if (!(turn(outline, hub, (hub + step) % size, (hub + step + 1) % size) > 0)) return false;
  return true;
}

function fan(size: number, hub: number): number[] {
  const triangles: number[] = [];
  for (let step = 1; step + 1 < size; step++) triangles.push(hub, (hub + step) % size, (hub + step + 1) % size);
  return triangles;
}

/** Triangles of an outline's corners. A fan settles nearly every face, and ear clipping the rest. */
function cover(outline: number[]): number[] {
  const size = outline.length / 2;
  for (const hub of [0, 1]) if (fansFrom(outline, hub)) return fan(size, hub);
  checkLimit('faceCorners', size, 'a concave face');
  const ears = earcut(outline);
  // A face with no area has no ears, but its edges still close the surface.
  return ears.length > 0 ? ears : fan(size, 0);
}

/** Three corners for each triangle of some faces. A face of fewer than three corners gives none. */
export function triangulate(mesh: PolygonMesh, faces: Int32Array): Int32Array {
  const triangles = new NumberList(Int32Array);
  for (let at = 0; at < faces.length; at++) {
    const first = mesh.faceStarts[faces[at]];
    const size = mesh.faceStarts[faces[at] + 1] - first;
    if (size === 3) for (let corner = first; corner < first + 3; corner++) triangles.push(corner);
    if (size > 3) for (const corner of cover(flatten(mesh, faces[at]))) triangles.push(first + corner);
  }
  return triangles.toArray();
}
