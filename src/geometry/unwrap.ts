// Texture coordinates with no overlap, by xatlas.

import { boundsOf, extentOf } from '../math/bounds.js';
import { median, sum } from '../math/scalar.js';
import { type Surface, triangleCount } from '../model/mesh.js';
import { compacted, faceAreas, faceCentres, facesWhere } from './topology.js';

/** Some faces of a surface, and how many times finer than usual their texels are to be. */
export interface UnwrapRegion {
  indices: Uint32Array;
  detail: number;
}

/** A surface cut along its seams. */
export interface Unwrapped {
  /** For each vertex, the one of the surface that it is a copy of. */
  origins: Uint32Array;
  indices: Uint32Array;
  uvs: Float32Array;
}

/** The time to grow charts rises much faster than the count of faces, so a region is first halved down to this. */
const MOST_FACES = 4000;
/** Texels round each chart. Two charts are twice this apart, which is a whole texel at the third mip level. */
const GUTTER_TEXELS = 4;
/** The share of a picture that charts usually cover. */
const COVER = 0.5;
/** As a share of the picture. Larger charts take several times as long to grow, and cover it little better. */
const LARGEST_CHART = 0.003;

function halves({ positions, indices }: Surface): Uint32Array[] {
  if (triangleCount({ positions, indices }) <= MOST_FACES) return indices.length ? [indices] : [];
  const centres = faceCentres({ positions, indices });
  const extent = extentOf(boundsOf(centres));
  const longest = extent.indexOf(Math.max(...extent));
  const places = centres.filter((_, at) => at % 3 === longest);
  const middle = median(places);
  const sides = [true, false].map((isLower) => facesWhere(indices, (face) => places[face] < middle === isLower));
  return sides.some(({ length }) => !length)
    ? [indices]
    : sides.flatMap((side) => halves({ positions, indices: side }));
}

/** Lays the regions of a welded surface out for a square picture of `side` texels. */
export async function unwrap(
  positions: Float32Array,
  regions: readonly UnwrapRegion[],
  side: number,
  largestChart = LARGEST_CHART,
): Promise<Unwrapped> {
  const watlas = await import('watlas');
  await watlas.Initialize();
  const area = sum(regions.map(({ indices, detail }) => detail ** 2 * sum(faceAreas({ positions, indices }))));
  // In texels, since xatlas takes a face under a fixed area to have none.
  const scale = side * Math.sqrt(COVER / area);
  const atlas = new watlas.Atlas();
  try {
    const pieces = regions.flatMap(({ indices, detail }) =>
      halves({ positions, indices }).map((own) => {
        const vertices = [...new Set(own)];
        const piece = compacted({ positions, indices: own });
        atlas.addMesh({
          vertexPositionData: piece.positions.map((value) => scale * detail * value),
          vertexCount: vertices.length,
          vertexPositionStride: 12,
          indexData: piece.indices,
          indexCount: own.length,
        });
        return vertices;
      }),
    );
    atlas.generate(
      { fixWinding: true, maxCost: 4, maxIterations: 0, maxChartArea: largestChart * side ** 2 },
      { texelsPerUnit: 1, padding: GUTTER_TEXELS, bilinear: true },
    );
    const [origins, indices, uvs]: number[][] = [[], [], []];
    pieces.forEach((vertices, piece) => {
      const mesh = atlas.getMesh(piece);
      const own = new Uint32Array(mesh.indexCount);
      mesh.getIndexArray(own);
      for (const vertex of own) indices.push(origins.length + vertex);
      for (let vertex = 0; vertex < mesh.vertexCount; vertex++) {
        const { xref, uv } = mesh.getVertex(vertex);
        origins.push(vertices[xref]);
        uvs.push(uv[0] / atlas.width, uv[1] / atlas.height);
      }
    });
    return { origins: new Uint32Array(origins), indices: new Uint32Array(indices), uvs: new Float32Array(uvs) };
  } finally {
    atlas.delete();
  }
}
