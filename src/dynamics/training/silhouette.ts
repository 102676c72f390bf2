// The two-sided silhouette loss (equation 8 of the paper): the model's outline goes to the filmed one, and each point of
// the filmed one draws the model's nearest. Which points pair is found by drawing, and then held while it is derived.
import { NO_FACE } from '../../model/mesh.js';
import type { Template, View } from '../capture.js';
import { type Coverage, placeBack, placeOf, type Window } from '../projection.js';

/** Points where an outline crosses the line between two pixels' centres, in the camera's picture. */
interface Contour {
  xs: number[];
  ys: number[];
  /** Unit vectors that point outwards. */
  outXs: number[];
  outYs: number[];
  /** The window's pixel on the inner side of each. */
  pixels: number[];
}

/** The surface under a pixel should move `miss` pixels along a direction, from where it was drawn. */
export interface Pull {
  pixel: number;
  x: number;
  y: number;
  miss: number;
}

/** Two outlines that face more than about 70° apart are not of the same part, which is the paper's ρ. */
const FACING = 0.35;
/** Pixels: nearer than the first, two outlines' points slide along each other, and within the second the loss is rounded. */
const SLIDING = 1.5;
const ROUNDING = 0.7;
/** A filmed outline is sooner taken for loose cloth's than for that of something rigid this many times as near. */
const RIGID_RELUCTANCE = 2;

/** `levels` run from 0 outside to 255 inside, `step` apart. In the order of rows. */
function contourOf({ left, top, width, height }: Window, levels: Uint8Array, step = 1): Contour {
  const contour: Contour = { xs: [], ys: [], outXs: [], outYs: [], pixels: [] };
  const line = step * width;
  const add = (x: number, y: number, next: number, isAcross: boolean): void => {
    const at = y * line + x * step;
    const share = (levels[at] - 127.5) / (levels[at] - levels[at + next]);
    const side = isAcross ? line : step;
    const along =
      2 * (levels[at] - levels[at + next]) +
      levels[at - side] -
      levels[at + next - side] +
      levels[at + side] -
      levels[at + next + side];
    const aside = levels[at - side] + levels[at + next - side] - levels[at + side] - levels[at + next + side];
    const length = Math.sqrt(along * along + 2 * aside * aside) || 1;
    contour.xs.push(left + x + 0.5 + (isAcross ? share : 0));
    contour.ys.push(top + y + 0.5 + (isAcross ? 0 : share));
    contour.outXs.push((isAcross ? along : Math.SQRT2 * aside) / length);
    contour.outYs.push((isAcross ? Math.SQRT2 * aside : along) / length);
    contour.pixels.push((levels[at] > 127 ? at : at + next) / step);
  };
  for (let y = 1; y < height - 1; y++) {
    for (let x = 1, at = y * line + step; x < width - 1; x++, at += step) {
      const isInside = levels[at] > 127;
      if (isInside !== levels[at + step] > 127) add(x, y, step, true);
      if (isInside !== levels[at + line] > 127) add(x, y, line, false);
    }
  }
  return contour;
}

/** For each point of one contour, the nearest of another that faces its way, or -1. `reluctance` scales a squared distance. */
function nearestOf(from: Contour, to: Contour, reluctance?: Float32Array): Int32Array {
  const nearest = new Int32Array(from.xs.length).fill(-1);
  let level = 0;
  for (let own = 0; own < nearest.length; own++) {
    while (level < to.ys.length - 1 && to.ys[level] < from.ys[own] - 1) level++;
    let least = Infinity;
    // Outwards from the point's own row, until the rows alone are too far.
    for (let step = 1; step >= -1; step -= 2) {
      for (let other = step > 0 ? level : level - 1; other >= 0 && other < to.ys.length; other += step) {
        const dx = to.xs[other] - from.xs[own];
        const dy = to.ys[other] - from.ys[own];
        if (dy * step > 1 && (Math.abs(dy) - 1) ** 2 > least) break;
        const cost = (dx * dx + dy * dy) * (reluctance ? reluctance[other] : 1);
        if (cost >= least || from.outXs[own] * to.outXs[other] + from.outYs[own] * to.outYs[other] < FACING) continue;
        least = cost;
        nearest[own] = other;
      }
    }
  }
  return nearest;
}

function pullOf(drawn: Contour, own: number, filmed: Contour, seen: number): Pull {
  const [dx, dy] = [filmed.xs[seen] - drawn.xs[own], filmed.ys[seen] - drawn.ys[own]];
  const distance = Math.sqrt(dx * dx + dy * dy);
  const [x, y] = distance < SLIDING ? [filmed.outXs[seen], filmed.outYs[seen]] : [dx / distance, dy / distance];
  return { pixel: drawn.pixels[own], x, y, miss: x * dx + y * dy };
}

export function pairOutlines(
  { indices, rigidity }: Pick<Template, 'indices' | 'rigidity'>,
  coverage: Coverage,
  view: View,
): Pull[] {
  const levels = new Uint8Array(coverage.faces.length);
  for (let pixel = 0; pixel < levels.length; pixel++) if (coverage.faces[pixel] !== NO_FACE) levels[pixel] = 255;
  const [drawn, filmed] = [contourOf(coverage, levels), contourOf(view, view.pixels.subarray(3), 4)];
  const reluctance = Float32Array.from(
    drawn.pixels,
    (pixel) => (1 + (RIGID_RELUCTANCE - 1) * rigidity[indices[3 * coverage.faces[pixel]]]) ** 2,
  );
  const pulls: Pull[] = [];
  nearestOf(drawn, filmed).forEach((seen, own) => {
    if (seen >= 0) pulls.push(pullOf(drawn, own, filmed, seen));
  });
  nearestOf(filmed, drawn, reluctance).forEach((own, seen) => {
    if (own >= 0) pulls.push(pullOf(drawn, own, filmed, seen));
  });
  return pulls;
}

/** The mean miss in pixels, times `weight`, for projected `points`. Its gradient is added to `byPoints`. */
export function silhouetteLoss(
  pulls: readonly Pull[],
  coverage: Coverage,
  indices: Uint32Array,
  points: Float32Array,
  weight: number,
  byPoints: Float32Array,
): number {
  const share = weight / pulls.length;
  let loss = 0;
  for (const { pixel, x, y, miss } of pulls) {
    const movedX = placeOf(coverage, indices, points, pixel, 0) - (coverage.left + (pixel % coverage.width) + 0.5);
    const movedY =
      placeOf(coverage, indices, points, pixel, 1) - (coverage.top + Math.floor(pixel / coverage.width) + 0.5);
    const left = x * movedX + y * movedY - miss;
    const size = Math.sqrt(left * left + ROUNDING * ROUNDING);
    loss += share * (size - ROUNDING);
    placeBack(coverage, indices, pixel, (share * x * left) / size, (share * y * left) / size, byPoints);
  }
  return loss;
}
