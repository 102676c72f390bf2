// Quick bounds on the samples that a triangle may cover. They never leave out one that it does.
import { multiplyAdd, roundToInt } from '../shared/simd';
// biome-ignore lint/style/useImportType: AssemblyScript has no type-only imports.
import { SAMPLE_X, SAMPLE_Y, Target } from './target';

/** Pixels: more than the rounding of the test that follows. */
const MARGIN: f32 = 0.005;
/** How far a sample may lie from its pixel's centre on either axis. */
const SAMPLE_REACH: f32 = 0.375 + MARGIN;

/** Beyond any target, and within what `roundToInt` takes. */
const FARTHEST: f32 = 1e6;

/** Sets the lane of each sample that some pixel has between two coordinates. */
function liesBetween(low: v128, high: v128, samples: v128): v128 {
  return f32x4.le(f32x4.ceil(f32x4.sub(low, samples)), f32x4.sub(high, samples));
}

/** Whether a triangle's box holds any sample of a target of some width and height. */
export function reachesSample(a: v128, b: v128, c: v128, size: v128): bool {
  const low = f32x4.pmax(f32x4.sub(f32x4.pmin(a, f32x4.pmin(b, c)), f32x4.splat(MARGIN)), f32x4.splat(0));
  const high = f32x4.pmin(f32x4.add(f32x4.pmax(a, f32x4.pmax(b, c)), f32x4.splat(MARGIN)), size);
  const across = liesBetween(f32x4.shuffle(low, low, 0, 0, 0, 0), f32x4.shuffle(high, high, 0, 0, 0, 0), SAMPLE_X);
  const down = liesBetween(f32x4.shuffle(low, low, 1, 1, 1, 1), f32x4.shuffle(high, high, 1, 1, 1, 1), SAMPLE_Y);
  return v128.any_true(v128.and(across, down));
}

/** Whether every sample in a rectangle of pixels already shows something at least as near as `depth`. */
export function isHidden(target: Target, depth: v128, left: i32, top: i32, columns: i32, rows: i32): bool {
  const skipped = (target.width - columns) * 16;
  let at = target.depths + <usize>(top * target.width + left) * 16;
  let farthest = depth;
  for (let pixels = columns * rows, column = 1; pixels > 0; pixels--) {
    farthest = f32x4.pmin(farthest, v128.load(at));
    const endsRow = -i32(column === columns);
    at += 16 + (endsRow & skipped);
    column = (column & ~endsRow) + 1;
  }
  return !v128.any_true(f32x4.lt(farthest, depth));
}

/**
 * An edge to a lane, and the triangle's box in the last: the row that it starts from, its columns to a row, the first
 * column that it allows, and minus the last. An edge that bounds only one side has minus infinity for the other.
 */
const ROW: usize = 0;
const SLOPE: usize = 16;
const FIRST: usize = 32;
const LAST: usize = 48;
const edges = memory.data(64, 16);

/** Prepares `spanAt` for a clockwise triangle, within the columns from `left` up to `right`. */
export function beginSpans(a: v128, b: v128, c: v128, left: i32, right: i32): void {
  const two = f32x4.shuffle(a, b, 0, 4, 1, 5);
  const xs = f32x4.shuffle(two, c, 0, 1, 4, 4);
  const ys = f32x4.shuffle(two, c, 2, 3, 5, 5);
  const down = f32x4.sub(f32x4.shuffle(ys, ys, 1, 2, 0, 3), ys);
  // An edge that is all but level bounds no more than the box does, and its slope could overflow.
  const rises = f32x4.lt(down, f32x4.splat(-MARGIN));
  const falls = f32x4.gt(down, f32x4.splat(MARGIN));
  const slope = v128.and(f32x4.div(f32x4.sub(f32x4.shuffle(xs, xs, 1, 2, 0, 3), xs), down), v128.or(rises, falls));
  const reach = multiplyAdd(f32x4.splat(SAMPLE_REACH), f32x4.abs(slope), f32x4.splat(SAMPLE_REACH));
  const column = f32x4.sub(xs, f32x4.splat(0.5));
  const unbounded = f32x4.splat(-Infinity);
  const first = v128.bitselect(f32x4.sub(column, reach), unbounded, rises);
  const last = v128.bitselect(f32x4.neg(f32x4.add(column, reach)), unbounded, falls);
  v128.store(edges, f32x4.sub(ys, f32x4.splat(0.5)), ROW);
  v128.store(edges, slope, SLOPE);
  v128.store(edges, f32x4.replace_lane(first, 3, <f32>left), FIRST);
  v128.store(edges, f32x4.replace_lane(last, 3, 1 - <f32>right), LAST);
}

/** The first column of a row in lane 0, and the one after the last in lane 2. That may be the lesser. */
export function spanAt(row: i32): v128 {
  const shift = f32x4.mul(
    f32x4.sub(f32x4.convert_i32x4_s(i32x4.splat(row)), v128.load(edges, ROW)),
    v128.load(edges, SLOPE),
  );
  const first = f32x4.add(v128.load(edges, FIRST), shift);
  const last = f32x4.sub(v128.load(edges, LAST), shift);
  const halves = f32x4.pmax(f32x4.shuffle(first, last, 0, 1, 4, 5), f32x4.shuffle(first, last, 2, 3, 6, 7));
  const bounds = f32x4.pmax(halves, f32x4.shuffle(halves, halves, 1, 0, 3, 2));
  const whole = roundToInt(f32x4.ceil(f32x4.pmin(f32x4.splat(FARTHEST), bounds)));
  return i32x4.shuffle(whole, i32x4.sub(i32x4.splat(1), whole), 0, 1, 6, 7);
}
