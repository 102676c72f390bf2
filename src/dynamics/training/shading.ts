// The template's colours under distant light, as nine spherical harmonics for each colour (equations 10 to 13 of the paper).
import { areaVectors } from '../../geometry/topology.js';
import { solveLeastSquares } from '../../math/least-squares.js';
import { range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { normalizeAll } from '../../model/normals.js';
import type { Template, View } from '../capture.js';
import { type Coverage, placeOf } from '../projection.js';
import { Lookup } from '../texture/lookup.js';

export const HARMONICS = 9;

/** What the surface is at a pixel. Colours run from 0 to 1, as the film has them. */
export interface Patch {
  albedo: Vec3;
  normal: Vec3;
}

/** Up to constant factors, which the coefficients take. */
function harmonicsOf([x, y, z]: Vec3): number[] {
  return [1, y, z, x, x * y, y * z, 3 * z * z - 1, x * z, x * x - y * y];
}

export function vertexNormals(positions: Float32Array, indices: Uint32Array): Float32Array {
  const [areas, normals] = [areaVectors({ positions, indices }), new Float32Array(positions.length)];
  for (let corner = 0; corner < indices.length; corner++)
    for (let axis = 0; axis < 3; axis++) normals[3 * indices[corner] + axis] += areas[corner - (corner % 3) + axis];
  return normalizeAll(normals);
}

/** Reads what the surface is at any covered pixel of one drawing. */
export function patchesOf(
  { indices, uvs, texture }: Template,
  normals: Float32Array,
  coverage: Coverage,
): (pixel: number) => Patch {
  const [lookup, color] = [new Lookup(texture), new Uint8Array(4)];
  return (pixel) => {
    lookup.moveUnder(coverage, pixel, uvs).paint(color, 0);
    const along = (axis: number): number => placeOf(coverage, indices, normals, pixel, axis);
    return { albedo: vec3.scale(vec3.read(color, 0), 1 / 255), normal: vec3.normalize([along(0), along(1), along(2)]) };
  };
}

export function shaded({ albedo, normal }: Patch, light: Float32Array): Vec3 {
  const harmonics = harmonicsOf(normal);
  const color: [number, number, number] = [0, 0, 0];
  for (let channel = 0; channel < 3; channel++)
    for (let at = 0; at < HARMONICS; at++)
      color[channel] += albedo[channel] * harmonics[at] * light[HARMONICS * channel + at];
  return color;
}

/** The offset in a view's pixels of the one under a pixel of a coverage, or -1 if that is not wholly the body's. */
export function filmedAt(view: View, coverage: Coverage, pixel: number): number {
  const x = coverage.left + (pixel % coverage.width) - view.left;
  const y = coverage.top + Math.floor(pixel / coverage.width) - view.top;
  const at = 4 * (y * view.width + x);
  return x > 0 && y > 0 && x < view.width - 1 && y < view.height - 1 && view.pixels[at + 3] === 255 ? at : -1;
}

/** The light that best explains some filmed colours. It enters linearly, so it is solved for and not descended to. */
export function fitLight(samples: readonly (Patch & { color: Vec3 })[]): Float32Array {
  const solved = range(3).flatMap((channel) => {
    const rows = samples.map(({ albedo, normal }) => harmonicsOf(normal).map((term) => term * albedo[channel]));
    // One camera sees only half of all normals. These rows keep the light plain on the other half.
    const plain = range(HARMONICS).map((own) => range(HARMONICS).map((at) => Number(at === own)));
    const values = [...samples.map(({ color }) => color[channel]), ...plain[0]];
    return solveLeastSquares([...rows, ...plain], values).solution;
  });
  return Float32Array.from(solved);
}
