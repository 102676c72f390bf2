// The surface of a carved volume, without its specks and hollows, and smooth where it left its source.
import { fair, fitToNormals } from '../geometry/smoothing.js';
import { SHEET_REACH, type Solidified } from '../geometry/solidify.js';
import { type SurfaceIndex, valuesAt } from '../geometry/surface-index.js';
import { volumeSurface } from '../geometry/surface-nets.js';
import { areaVectors, compacted, connectedPieces, faceCentres, facesWhere, pieceAreas } from '../geometry/topology.js';
import { cornerSteps, removePinches } from '../geometry/volume.js';
import { range, sum } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import type { Surface } from '../model/mesh.js';
import { normalizeAll } from '../model/normals.js';

/** A piece with less than this share of the area is a speck. A hat that floats is more. */
const LEAST_PIECE = 0.004;
/** In cells: a vertex farther than this from the source closes a hole or lies on a cut. */
const OFF_SOURCE = 0.6;
/** A face takes the slope of a source that lies within this many cells, and at no more than this angle to it. */
const SHARPENED = { reach: 0.35, cosine: 0.4 };
const FAIRING = { rings: 2, rounds: 10 };

/** The pieces that are large enough, and that enclose the solid and not a hollow in it. */
function wholePieces(surface: Surface): { surface: Surface; pieces: number } {
  const { positions, indices } = surface;
  const pieces = connectedPieces(surface);
  const [areas, vectors, volumes] = [pieceAreas(surface, pieces), areaVectors(surface), new Float64Array(pieces.count)];
  for (let at = 0; at < indices.length; at++) {
    const first = indices[at - (at % 3)];
    volumes[pieces.groupOf[first]] += vectors[at] * positions[3 * first + (at % 3)];
  }
  const least = LEAST_PIECE * sum(areas);
  const kept = areas.map((area, piece) => +(area >= least && volumes[piece] > 0));
  const left = facesWhere(indices, (face) => kept[pieces.groupOf[indices[3 * face]]] > 0);
  return { surface: compacted({ positions, indices: left }), pieces: sum(kept) };
}

/** A grid rounds the source's edges off, and leaves teeth along them. Each face is given the source's slope back. */
function sharpen(surface: Surface, source: Surface, index: SurfaceIndex, cell: number): void {
  const { faces, distances } = index.nearest(faceCentres(surface));
  const [normals, slopes] = [surface, source].map((each) => normalizeAll(areaVectors(each)));
  for (let face = 0; face < faces.length; face++) {
    const [own, other] = [3 * face, 3 * faces[face]];
    const cosine =
      normals[own] * slopes[other] + normals[own + 1] * slopes[other + 1] + normals[own + 2] * slopes[other + 2];
    if (distances[face] > SHARPENED.reach * cell || Math.abs(cosine) < SHARPENED.cosine) continue;
    for (let axis = 0; axis < 3; axis++) normals[own + axis] = slopes[other + axis];
  }
  fitToNormals(surface, normals);
}

interface Carving {
  /** Tells the points that are off the source, and smooth as they are. */
  isModelled?(point: Vec3): boolean;
  keptEmpty?: ReadonlySet<number>;
}

/** `index` is that of `source`. */
export function resurface(
  volume: Solidified,
  source: Surface,
  index: SurfaceIndex,
  { isModelled, keptEmpty }: Carving = {},
): { surface: Surface; pieces: number } {
  removePinches(volume, keptEmpty);
  const { cubes, ...surface } = volumeSurface(volume);
  sharpen(surface, source, index, volume.cell);
  const { positions } = surface;
  const hits = index.nearest(positions);
  const [nearest, steps] = [valuesAt(hits, source.indices, source.positions), cornerSteps(volume)];
  const isSheet = (vertex: number): boolean => steps.some((step) => volume.sheets.has(cubes[vertex] + step));
  const mended: number[] = [];
  for (const vertex of range(cubes.length).filter((each) => hits.distances[each] > (SHEET_REACH / 2) * volume.cell)) {
    const [point, foot] = [vec3.read(positions, vertex), vec3.read(nearest, vertex)];
    if (isModelled?.(point)) continue;
    if (isSheet(vertex))
      vec3.write(positions, vertex, vec3.addScaled(foot, vec3.direction(foot, point), SHEET_REACH * volume.cell));
    else if (hits.distances[vertex] > OFF_SOURCE * volume.cell) mended.push(vertex);
  }
  fair(surface, mended, FAIRING.rings, FAIRING.rounds);
  return wholePieces(surface);
}
