// What shapes the surface inside its outline: its colours' pattern, smoothness, and cloth that does not stretch.
import type { Graph } from '../../math/graph.js';
import { clamp } from '../../math/scalar.js';
import { NO_FACE } from '../../model/mesh.js';
import type { Template, View } from '../capture.js';
import { type Coverage, placeBack, placeOf } from '../projection.js';
import { filmedAt, patchesOf, shaded } from './shading.js';

/** The surface that was drawn at a pixel, with the U and V of its lit colour. */
export interface Tint {
  pixel: number;
  u: number;
  v: number;
}

/** BT.601. Brightness is left out, since it holds the shadows that the lighting cannot model. */
const uOf = (red: number, green: number, blue: number): number => -0.147 * red - 0.289 * green + 0.436 * blue;
const vOf = (red: number, green: number, blue: number): number => 0.615 * red - 0.515 * green - 0.1 * blue;
/** Surface that is more rigid than this can hardly move, and is not worth drawing. */
const MOVABLE = 0.95;
/** Metres within which a stretch's loss is rounded off. */
const STRETCH_ROUNDING = 0.005;

export function tintsOf(
  template: Template,
  normals: Float32Array,
  light: Float32Array,
  coverage: Coverage,
  view: View,
): Tint[] {
  const tints: Tint[] = [];
  const patchAt = patchesOf(template, normals, coverage);
  coverage.faces.forEach((face, pixel) => {
    if (
      face === NO_FACE ||
      template.rigidity[template.indices[3 * face]] > MOVABLE ||
      filmedAt(view, coverage, pixel) < 0
    )
      return;
    const color = shaded(patchAt(pixel), light);
    tints.push({ pixel, u: uOf(...color), v: vOf(...color) });
  });
  return tints;
}

/** The film's chroma at a place, blended between pixels, with its slopes across and down. */
function chromaAt(
  { left, top, width, height, pixels }: View,
  column: number,
  row: number,
  chromaOf: typeof uOf,
): [number, number, number] {
  const [x, y] = [clamp(column - left - 0.5, 0, width - 1.001), clamp(row - top - 0.5, 0, height - 1.001)];
  const first = 4 * (Math.floor(y) * width + Math.floor(x));
  const read = (at: number): number => chromaOf(pixels[at], pixels[at + 1], pixels[at + 2]) / 255;
  const [a, b, c, d] = [read(first), read(first + 4), read(first + 4 * width), read(first + 4 * width + 4)];
  const [across, down] = [x - Math.floor(x), y - Math.floor(y)];
  const [upper, lower] = [a + across * (b - a), c + across * (d - c)];
  return [upper + down * (lower - upper), b - a + down * (d - c - b + a), lower - upper];
}

/** The two pixels at which a tint is compared lie this far to either side of it, so that no slope is one-sided. */
const STRADDLE = [-0.5, 0.5];

/**
 * The mean squared difference between each tint and the film where that surface now lies (equation 16), times `weight`.
 * Its gradient is added to `byPoints`.
 */
export function chromaLoss(
  tints: readonly Tint[],
  coverage: Coverage,
  view: View,
  indices: Uint32Array,
  points: Float32Array,
  weight: number,
  byPoints: Float32Array,
): number {
  const share = weight / tints.length / STRADDLE.length;
  let loss = 0;
  for (const { pixel, u, v } of tints) {
    const [x, y] = [placeOf(coverage, indices, points, pixel, 0), placeOf(coverage, indices, points, pixel, 1)];
    for (const shift of STRADDLE) {
      const [seenU, uAcross, uDown] = chromaAt(view, x + shift, y + shift, uOf);
      const [seenV, vAcross, vDown] = chromaAt(view, x + shift, y + shift, vOf);
      const [missU, missV] = [seenU - u, seenV - v];
      loss += share * (missU * missU + missV * missV);
      placeBack(
        coverage,
        indices,
        pixel,
        2 * share * (missU * uAcross + missV * vAcross),
        2 * share * (missU * uDown + missV * vDown),
        byPoints,
      );
    }
  }
  return loss;
}

/**
 * The mean over vertices of the squared Laplacian of some offsets, each times its rigidity (equation 17), times
 * `weight`. Its gradient is added to `byOffsets`.
 */
export function laplacianLoss(
  { starts, neighbours }: Graph,
  rigidity: Float32Array,
  offsets: Float32Array,
  weight: number,
  byOffsets: Float32Array,
): number {
  let loss = 0;
  for (let vertex = 0; vertex < rigidity.length; vertex++) {
    const count = starts[vertex + 1] - starts[vertex];
    const share = (weight * rigidity[vertex]) / rigidity.length;
    for (let axis = 0; axis < 3 && count > 0; axis++) {
      let bulge = offsets[3 * vertex + axis];
      for (let at = starts[vertex]; at < starts[vertex + 1]; at++) bulge -= offsets[3 * neighbours[at] + axis] / count;
      loss += share * bulge * bulge;
      byOffsets[3 * vertex + axis] += 2 * share * bulge;
      for (let at = starts[vertex]; at < starts[vertex + 1]; at++)
        byOffsets[3 * neighbours[at] + axis] -= (2 * share * bulge) / count;
    }
  }
  return loss;
}

/**
 * The mean over edges of the metres by which each is longer than at rest, times `weight`. Without it a hem flares by
 * growing and not by rising. Only an edge's upright share counts, as cloth hangs taut downwards and may be gathered
 * across. Its gradient is added to `byPositions`.
 */
export function stretchLoss(
  { starts, neighbours }: Graph,
  rest: Float32Array,
  positions: Float32Array,
  weight: number,
  byPositions: Float32Array,
): number {
  const share = (2 * weight) / (neighbours.length || 1);
  let loss = 0;
  for (let from = 0; from < rest.length; from += 3) {
    for (let link = starts[from / 3]; link < starts[from / 3 + 1]; link++) {
      const to = 3 * neighbours[link];
      if (to < from) continue;
      const [length, modelled] = [distanceIn(positions, from, to), distanceIn(rest, from, to)];
      if (length <= modelled || modelled === 0) continue;
      const size = Math.sqrt((length - modelled) ** 2 + STRETCH_ROUNDING ** 2);
      const own = share * ((rest[to + 1] - rest[from + 1]) / modelled) ** 2;
      loss += own * (size - STRETCH_ROUNDING);
      for (let axis = 0; axis < 3; axis++) {
        const slope = (own * (length - modelled) * (positions[to + axis] - positions[from + axis])) / (size * length);
        byPositions[to + axis] += slope;
        byPositions[from + axis] -= slope;
      }
    }
  }
  return loss;
}

function distanceIn(points: Float32Array, from: number, to: number): number {
  const x = points[to] - points[from];
  const y = points[to + 1] - points[from + 1];
  const z = points[to + 2] - points[from + 2];
  return Math.sqrt(x * x + y * y + z * z);
}
