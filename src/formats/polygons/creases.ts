import { DEGREE } from '../../math/scalar.js';
import { normalizeAll } from '../../model/normals.js';
import { faceCount, facesOfCorners, type PolygonMesh, writeFaceNormal } from './polygon-mesh.js';

/** Faces that meet at more than this show an edge: a box does, and a limb of six sides does not. */
const CREASE_ANGLE = 65 * DEGREE;
/** Bounds the work at a point where very many faces meet, which is then left smooth. */
const MAX_FACES_AT_A_POINT = 256;

/** The corners at point `n` lie from `starts[n]` up to `starts[n + 1]` of `around`. */
function cornersByPoint({ points, corners }: PolygonMesh): { starts: Int32Array; around: Int32Array } {
  const starts = new Int32Array(points.length / 3 + 1);
  for (let corner = 0; corner < corners.length; corner++) starts[corners[corner] + 1]++;
  for (let point = 1; point < starts.length; point++) starts[point] += starts[point - 1];
  const [next, around] = [starts.slice(), new Int32Array(corners.length)];
  for (let corner = 0; corner < corners.length; corner++) around[next[corners[corner]]++] = corner;
  return { starts, around };
}

/** Numbers the smooth sheets that meet at each point: faces are of one sheet if small bends lead from one to the next. */
function sheetsByAngle(mesh: PolygonMesh, faceOf: Int32Array): Int32Array {
  const normals = new Float32Array(3 * faceCount(mesh));
  for (let face = 0; face < faceCount(mesh); face++) writeFaceNormal(mesh, face, normals, 3 * face);
  normalizeAll(normals);
  const least = Math.cos(CREASE_ANGLE);
  const { starts, around } = cornersByPoint(mesh);
  const sheets = new Int32Array(mesh.corners.length);
  for (let point = 0; point + 1 < starts.length; point++) {
    const end = starts[point + 1];
    if (end - starts[point] > MAX_FACES_AT_A_POINT) continue;
    // A flood fill in place: the corners before `reached` have their sheet, and those before `at` have spread it.
    for (let at = starts[point], reached = at, sheet = 0; reached < end; at++) {
      if (at === reached) sheets[around[reached++]] = sheet++;
      const a = 3 * faceOf[around[at]];
      for (let other = reached; other < end; other++) {
        const corner = around[other];
        const b = 3 * faceOf[corner];
        if (normals[a] * normals[b] + normals[a + 1] * normals[b + 1] + normals[a + 2] * normals[b + 2] < least)
          continue;
        sheets[corner] = sheets[around[at]];
        around[other] = around[reached];
        around[reached++] = corner;
      }
    }
  }
  return sheets;
}

/** For a mesh without normals, a number for each corner. Corners at one point are shaded as one where theirs agree. */
export function smoothSheets(mesh: PolygonMesh): Int32Array {
  const faceOf = facesOfCorners(mesh.faceStarts);
  const { smoothing } = mesh;
  // Exporters mark every face as flat by default, so only a file that also has smooth ones is taken at its word.
  if (!smoothing?.some((group) => group > 0)) return sheetsByAngle(mesh, faceOf);
  return faceOf.map((face) => (smoothing[face] > 0 ? smoothing[face] : -1 - face));
}
