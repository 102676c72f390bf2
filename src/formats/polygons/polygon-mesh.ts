/** Marks a corner that has no value in a layer. */
export const NO_VALUE = -1;

/** An attribute of a mesh's corners. */
export interface Layer {
  /** Packed: three floats for a normal, two for a texture coordinate, four for a colour. */
  values: Float32Array;
  /** For each corner, which value it has, or `NO_VALUE`. */
  indices: Int32Array;
}

/** Faces of any number of corners, as modelling programs store them: each attribute is indexed apart from the rest. */
export interface PolygonMesh {
  /** Packed xyz. */
  points: Float32Array;
  /** For each corner, its point. */
  corners: Int32Array;
  /** Face `n` has the corners from `faceStarts[n]` up to `faceStarts[n + 1]`, counter-clockwise. */
  faceStarts: Int32Array;
  normals?: Layer;
  /** For each face, its smoothing group, or 0 for a flat one. Used where there are no normals. */
  smoothing?: Int32Array;
  /** With V upwards, as every format but glTF has it. */
  uvs: Layer[];
  /** Linear RGBA. */
  colors: Layer[];
}

export function faceCount({ faceStarts }: PolygonMesh): number {
  return faceStarts.length - 1;
}

/** The integers from 0 up to `count`. */
export function sequence(count: number): Int32Array {
  const values = new Int32Array(count);
  for (let at = 0; at < count; at++) values[at] = at;
  return values;
}

/** For each corner, its face. */
export function facesOfCorners(faceStarts: Int32Array): Int32Array {
  const faces = new Int32Array(faceStarts[faceStarts.length - 1]);
  for (let face = 0; face + 1 < faceStarts.length; face++)
    for (let corner = faceStarts[face]; corner < faceStarts[face + 1]; corner++) faces[corner] = face;
  return faces;
}

/** The rows of `width` values that `rows` names, in that order. A row of `NO_VALUE` is filled with `missing`. */
export function gather(values: ArrayLike<number>, width: number, rows: Int32Array, missing = 0): Float32Array {
  const out = new Float32Array(width * rows.length);
  for (let row = 0; row < rows.length; row++) {
    const from = width * rows[row];
    for (let at = 0; at < width; at++) out[width * row + at] = from < 0 ? missing : values[from + at];
  }
  return out;
}

/** Writes a face's normal, twice as long as its area, into a packed array. Holds for bent and concave faces (Newell). */
export function writeFaceNormal(mesh: PolygonMesh, face: number, out: Float32Array | Float64Array, at: number): void {
  const { points, corners, faceStarts } = mesh;
  const end = faceStarts[face + 1];
  let x = 0;
  let y = 0;
  let z = 0;
  for (let corner = faceStarts[face], previous = end - 1; corner < end; previous = corner++) {
    const a = 3 * corners[previous];
    const b = 3 * corners[corner];
    x += (points[a + 1] - points[b + 1]) * (points[a + 2] + points[b + 2]);
    y += (points[a + 2] - points[b + 2]) * (points[a] + points[b]);
    z += (points[a] - points[b]) * (points[a + 1] + points[b + 1]);
  }
  out[at] = x;
  out[at + 1] = y;
  out[at + 2] = z;
}
