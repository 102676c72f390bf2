// Meshes that parse well, but that no stage can work on.
import { boundsOf, extentOf } from '../math/bounds.js';
import { minBy, quantile, range } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { InputError } from '../model/errors.js';
import { type Surface, vertexCount } from '../model/mesh.js';

/** In the file's own units. Areas are 32-bit numbers, which hold the square of little more than this range. */
const SIZES = { least: 1e-12, most: 1e12 };
/** A face whose area is under this share of the squared size has none. */
const LEAST_AREA = 1e-14;
/** The share of the vertices, at each end of each axis, that may be strays. */
const STRAY_SHARE = 0.01;
/** Where strays make the box this many times larger, the body is only three cells of any solid. */
const STRAY_REACH = 50;
const SAMPLED_VERTICES = 1000;

const rounded = (value: number): number => Number(value.toPrecision(3));

function hasFaceOver({ positions, indices }: Surface, area: number): boolean {
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = range(3).map((corner) => vec3.read(positions, indices[at + corner]));
    if (vec3.length(vec3.cross(vec3.sub(b, a), vec3.sub(c, a))) > 2 * area) return true;
  }
  return false;
}

/** A phrase that names the farthest vertex, if a few lie so far from the rest that the rest is a speck. */
export function strayIn({ positions }: Surface): string | undefined {
  const count = vertexCount({ positions });
  const sampled = range(SAMPLED_VERTICES).map((at) => Math.floor((at * count) / SAMPLED_VERTICES));
  const cornerAt = (share: number): Vec3 =>
    vec3.read(
      range(3).map((axis) =>
        quantile(
          sampled.map((vertex) => positions[3 * vertex + axis]),
          share,
        ),
      ),
      0,
    );
  const bulk = { min: cornerAt(STRAY_SHARE), max: cornerAt(1 - STRAY_SHARE) };
  const [own, whole] = [bulk, boundsOf(positions)].map((bounds) => Math.max(...extentOf(bounds)));
  if (!(own > 0 && whole > STRAY_REACH * own)) return undefined;
  const farthest = minBy(range(count), (vertex) => -vec3.distance(vec3.read(positions, vertex), bulk.min)) ?? 0;
  const place = vec3.read(positions, farthest).map(rounded).join(', ');
  return `a stray vertex lies at (${place}), though nearly all the others lie within ${rounded(own)} of each other`;
}

/** Refuses a surface that has no area, or a size that cannot be computed with. */
export function checkSurface(surface: Surface): void {
  const size = Math.max(...extentOf(boundsOf(surface.positions)));
  const isSized = size >= SIZES.least && size <= SIZES.most;
  if (isSized && hasFaceOver(surface, LEAST_AREA * size ** 2)) return;
  const stray = strayIn(surface);
  if (stray) throw new InputError(`${stray}; delete it`);
  if (size > 0 && !isSized)
    throw new InputError(`it is ${size.toPrecision(2)} units across, which cannot be worked on; scale it to metres`);
  throw new InputError(
    'none of its triangles has any area; see that it has no scale of zero and lies near the origin, and export it again',
  );
}
