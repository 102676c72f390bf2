// A figure's solid as one textured surface, and how well that lies on the picture.
import { distanceTo } from '../../geometry/shapes.js';
import { smoothNormals } from '../../geometry/smoothing.js';
import { valuesAt } from '../../geometry/surface-index.js';
import { type SmoothSurface, surfaceNets } from '../../geometry/surface-nets.js';
import { paintTexels, texelsOf } from '../../geometry/texels.js';
import { compacted, connectedPieces, faceCentres, facesWhere, pieceAreas } from '../../geometry/topology.js';
import { unwrap } from '../../geometry/unwrap.js';
import { extentOf } from '../../math/bounds.js';
import { sum } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { RgbaImage } from '../../model/material.js';
import { pickValues, type Surface, vertexCount } from '../../model/mesh.js';
import { decimate } from '../../repair/decimate.js';
import { areaOf, maskOfPixels, overlapOf } from '../../vision/pixel-map.js';
import type { Figure } from './figure.js';
import type { BodyPart } from './part.js';
import type { Subject } from './subject.js';

export interface Textured extends SmoothSurface {
  uvs: Float32Array;
  texture: RgbaImage;
}

const TRIANGLES = 24_000;
/** The finest grid, in cells of the figure's height, and the most cells that its outline may cover. */
const CELLS = { tall: 430, outline: 21_000 };
/** A loose piece with less than this share of the surface is a crumb. */
const CRUMB = 0.01;
/** A part has a say in what lies this near to being its own. */
const BLEND = 1.6;
/** Texels for each pixel of the figure in the given picture, and the sides that a texture may have. */
const TEXELS_PER_PIXEL = 7;
const TEXTURE_SIDE = { small: 1024, large: 2048 };

export async function surfaceOf({ mask }: Subject, { solid, head, joints }: Figure): Promise<Surface> {
  const cell = Math.max(extentOf(solid.bounds)[1] / CELLS.tall, Math.sqrt(areaOf(mask) / CELLS.outline));
  const fine = surfaceNets(solid, solid.bounds, cell);
  const pieces = connectedPieces(fine);
  const areas = pieceAreas(fine, pieces);
  const least = CRUMB * sum(areas);
  const indices = facesWhere(fine.indices, (face) => areas[pieces.groupOf[fine.indices[3 * face]]] > least);
  return decimate(compacted({ positions: fine.positions, indices }), TRIANGLES, head && joints.neck[1]);
}

/** For each vertex in turn, each part's share of it. */
function sharesOf({ positions }: Surface, parts: readonly BodyPart[]): Float32Array {
  const shares = new Float32Array(vertexCount({ positions }) * parts.length);
  for (let vertex = 0; vertex < vertexCount({ positions }); vertex++) {
    const distances = parts.map((part) => distanceTo(part, vec3.read(positions, vertex)));
    const least = Math.min(...distances);
    const claims = distances.map((distance) => Math.max(0, 1 - (distance - least) / BLEND) ** 2);
    shares.set(
      claims.map((claim) => claim / sum(claims)),
      vertex * parts.length,
    );
  }
  return shares;
}

/** For each point, the mean of what its parts say of it. */
function blended(points: Float32Array, shares: Float32Array, asks: readonly ((point: Vec3) => Vec3)[]): Float32Array {
  const answers = new Float32Array(points.length);
  for (let at = 0; at < points.length / 3; at++) {
    let total = vec3.ZERO;
    for (let part = 0; part < asks.length; part++) {
      const share = shares[at * asks.length + part];
      if (share > 0) total = vec3.addScaled(total, asks[part](vec3.read(points, at)), share);
    }
    vec3.write(answers, at, total);
  }
  return answers;
}

/** The surface is put back into the picture's pose and drawn, and that is laid over the cut-out. */
export function frontIouOf({ mask }: Subject, { parts }: Figure, surface: Surface): number {
  const posed = blended(
    surface.positions,
    sharesOf(surface, parts),
    parts.map(({ inPicture }) => inPicture),
  );
  const side = Math.max(mask.width, mask.height);
  const { pixels } = texelsOf(
    posed.filter((_, at) => at % 3 < 2).map((place) => place / side),
    surface.indices,
    side,
  );
  const drawn = Array.from(pixels).filter((pixel) => pixel % side < mask.width && pixel < side * mask.height);
  return overlapOf(
    mask,
    maskOfPixels(
      mask,
      drawn.map((pixel) => Math.floor(pixel / side) * mask.width + (pixel % side)),
    ),
  );
}

export async function textured(subject: Subject, { parts, head, joints }: Figure, surface: Surface): Promise<Textured> {
  const wanted = (TEXELS_PER_PIXEL * areaOf(subject.mask)) / subject.scale ** 2;
  const side = wanted > 2 * TEXTURE_SIDE.small ** 2 ? TEXTURE_SIDE.large : TEXTURE_SIDE.small;
  const centres = faceCentres(surface);
  const isHead = (face: number): boolean => centres[3 * face + 1] > joints.neck[1];
  const regions = [
    { indices: facesWhere(surface.indices, isHead), detail: head?.landmarks ? 1.6 : 1 },
    { indices: facesWhere(surface.indices, (face) => !isHead(face)), detail: 1 },
  ];
  const { origins, indices, uvs } = await unwrap(surface.positions, regions, side);
  const [positions, normals] = [surface.positions, smoothNormals(surface)].map((values) => pickValues(values, origins));
  const texels = texelsOf(uvs, indices, side);
  const shares = valuesAt(texels, indices, pickValues(sharesOf(surface, parts), origins, parts.length), parts.length);
  const colors = blended(
    valuesAt(texels, indices, positions),
    shares,
    parts.map(({ colorAt }) => colorAt),
  );
  return { positions, normals, indices, uvs, texture: paintTexels(texels, colors) };
}
