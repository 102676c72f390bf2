// A multisampling rasteriser for parallel projections. Solid triangles go into a visibility buffer, and only what
// stays visible is shaded, once for each triangle in each pixel. Translucent triangles are then blended over that.
import { decodeSrgb, loadSample, storeSample, storeSrgb } from './raster/color';
import { beginSpans, isHidden, reachesSample, spanAt } from './raster/coverage';
import { baseColor, beginPixel, cornerOf, locate, materialOf, shade } from './raster/surface';
// biome-ignore lint/style/useImportType: AssemblyScript has no type-only imports.
import { FAR, SAMPLE_X, SAMPLE_Y, Target } from './raster/target';
import { mix, multiplyAdd, roundToInt, sumLanes, times, transform, wOf, xOf, yOf, zOf } from './shared/simd';

export { setColorTables } from './raster/color';
export { setLights, setOcclusion, setShadow } from './raster/lighting';
export { materialBytes, setMaterial, setMesh } from './raster/surface';
export { clearTarget, targetBytes } from './raster/target';
export { halveImage, setTexture, textureBytes } from './raster/texture';

const SAMPLE_BYTES: usize = 8;
const PIXEL_BYTES: usize = 4 * SAMPLE_BYTES;
/** Too faint to change a byte. */
const MIN_ALPHA: f32 = 0.004;
/** A triangle whose box has more pixels than this is cut to its own width in each row. */
const SMALL_BOX = 24;

/** Packed xyz vectors through a 4x4 matrix, into four floats each with a last of zero. */
export function project(count: u32, vectors: usize, matrix: usize, out: usize): void {
  const origin = v128.load(matrix, 48);
  for (let vertex: usize = 0; vertex < count; vertex++) {
    const moved = f32x4.add(origin, inline.always(transform(matrix, v128.load(vectors + vertex * 12))));
    v128.store(out + vertex * 16, f32x4.replace_lane(moved, 3, 0));
  }
}

/** Writes the least and then the most of what `project` would give, four floats each. */
export function measure(count: u32, vectors: usize, matrix: usize, out: usize): void {
  let least = f32x4.splat(Infinity);
  let most = f32x4.splat(-Infinity);
  for (let vertex: usize = 0; vertex < count; vertex++) {
    const moved = inline.always(transform(matrix, v128.load(vectors + vertex * 12)));
    least = f32x4.pmin(least, moved);
    most = f32x4.pmax(most, moved);
  }
  v128.store(out, f32x4.add(least, v128.load(matrix, 48)));
  v128.store(out, f32x4.add(most, v128.load(matrix, 48)), 16);
}

/** Locates a triangle at the centre of the samples that it covers, which unlike the pixel's is always inside it. */
function locateCovered(target: Target, triangle: u32, x: i32, y: i32, covered: v128): void {
  const share = <f32>1 / <f32>popcnt(i32x4.bitmask(covered));
  const centreX = <f32>x + share * inline.always(sumLanes(v128.and(SAMPLE_X, covered)));
  const centreY = <f32>y + share * inline.always(sumLanes(v128.and(SAMPLE_Y, covered)));
  locate(target.vertices, triangle, centreX, centreY);
}

function blendPixel(target: Target, triangle: u32, x: i32, y: i32, covered: v128, samples: usize): void {
  locateCovered(target, triangle, x, y, covered);
  const albedo = baseColor();
  if (wOf(albedo) < MIN_ALPHA) return;
  beginPixel();
  const color = shade(albedo);
  const pixel = samples + <usize>(y * target.width + x) * PIXEL_BYTES;
  for (let lanes = i32x4.bitmask(covered); lanes !== 0; lanes &= lanes - 1) {
    const sample = pixel + <usize>ctz(lanes) * SAMPLE_BYTES;
    storeSample(sample, mix(loadSample(sample), color, min<f32>(wOf(albedo), 1)));
  }
}

/** A sample exactly on an edge belongs to one of the edge's two triangles: the one that has it on its top or left. */
function edgeThreshold(from: v128, to: v128): v128 {
  // Without branches: they would be mispredicted for half of all edges.
  const step = f32x4.sub(to, from);
  const across = f32x4.shuffle(step, step, 0, 0, 0, 0);
  const down = f32x4.shuffle(step, step, 1, 1, 1, 1);
  const zero = f32x4.splat(0);
  const owned = v128.or(f32x4.lt(down, zero), v128.and(f32x4.eq(down, zero), f32x4.gt(across, zero)));
  return v128.and(owned, f32x4.splat(-1e-30));
}

/**
 * Visits the samples of a triangle that are nearer than the target's. With `samples` it blends; without, it fills,
 * except where the alpha is under `cutoff`. Inlined with both at 0 it makes no call, and so stays in registers.
 * A triangle that is `likelyHidden` first has its nearest corner tried against the target, which costs far less.
 */
function scan(target: Target, triangle: u32, samples: usize, cutoff: f32, likelyHidden: bool): void {
  const a = v128.load(target.vertices + cornerOf(triangle, 0) * 16);
  const second = v128.load(target.vertices + cornerOf(triangle, 1) * 16);
  const third = v128.load(target.vertices + cornerOf(triangle, 2) * 16);
  const area = (xOf(second) - xOf(a)) * (yOf(third) - yOf(a)) - (yOf(second) - yOf(a)) * (xOf(third) - xOf(a));
  // Also turns away NaN.
  if (!(abs(area) > 0)) return;
  const clockwise = f32x4.gt(f32x4.splat(area), f32x4.splat(0));
  const b = v128.bitselect(second, third, clockwise);
  const c = v128.bitselect(third, second, clockwise);

  // No sample lies within an eighth of a pixel's border, which spares tiny triangles many pixels.
  const size = f32x4(<f32>target.width, <f32>target.height, 0, 0);
  const least = f32x4.add(f32x4.pmin(a, f32x4.pmin(b, c)), f32x4.splat(0.12));
  const most = f32x4.sub(f32x4.pmax(a, f32x4.pmax(b, c)), f32x4.splat(0.12));
  const first = roundToInt(f32x4.floor(f32x4.pmin(size, f32x4.pmax(f32x4.splat(0), least))));
  const end = roundToInt(f32x4.ceil(f32x4.pmin(size, f32x4.pmax(f32x4.splat(0), most))));

  const front = f32x4.splat(zOf(f32x4.pmax(a, f32x4.pmax(b, c))));
  const thresholdA = inline.always(edgeThreshold(b, c));
  const thresholdB = inline.always(edgeThreshold(c, a));
  const thresholdC = inline.always(edgeThreshold(a, b));
  const slopeB = f32x4.splat((zOf(b) - zOf(a)) / abs(area));
  const slopeC = f32x4.splat((zOf(c) - zOf(a)) / abs(area));
  const width = target.width;
  const depths = target.depths;
  const triangles = target.triangles;

  const top = i32x4.extract_lane(first, 1);
  const bottom = i32x4.extract_lane(end, 1);
  let left = i32x4.extract_lane(first, 0);
  let right = i32x4.extract_lane(end, 0);
  const isLarge = (right - left) * (bottom - top) > SMALL_BOX;
  if (isLarge) inline.always(beginSpans(a, b, c, left, right));
  const rows = isLarge ? 1 : bottom - top;

  for (let row = top; row < bottom; row += rows) {
    if (isLarge) {
      const span = inline.always(spanAt(row));
      left = i32x4.extract_lane(span, 0);
      right = i32x4.extract_lane(span, 2);
    }
    if (likelyHidden && inline.always(isHidden(target, front, left, row, right - left, rows))) continue;
    let nextX = left;
    let nextY = row;
    // One loop for rows and columns: most triangles span a few pixels, and the end of each loop is mispredicted.
    for (let pixels = (right - left) * rows; pixels > 0; pixels--) {
      const x = nextX;
      const y = nextY;
      const endsRow = i32(x + 1 === right);
      nextX += 1 - endsRow * (right - left);
      nextY += endsRow;
      const sampleX = f32x4.add(SAMPLE_X, f32x4.convert_i32x4_s(i32x4.splat(x)));
      const sampleY = f32x4.add(SAMPLE_Y, f32x4.convert_i32x4_s(i32x4.splat(y)));
      const ax = f32x4.sub(f32x4.splat(xOf(a)), sampleX);
      const bx = f32x4.sub(f32x4.splat(xOf(b)), sampleX);
      const cx = f32x4.sub(f32x4.splat(xOf(c)), sampleX);
      const ay = f32x4.sub(f32x4.splat(yOf(a)), sampleY);
      const by = f32x4.sub(f32x4.splat(yOf(b)), sampleY);
      const cy = f32x4.sub(f32x4.splat(yOf(c)), sampleY);
      // In this form two triangles get exactly opposite values on their shared edge, so rounding opens no cracks.
      const weightA = f32x4.sub(f32x4.mul(bx, cy), f32x4.mul(by, cx));
      const weightB = f32x4.sub(f32x4.mul(cx, ay), f32x4.mul(cy, ax));
      const weightC = f32x4.sub(f32x4.mul(ax, by), f32x4.mul(ay, bx));
      const inside = v128.and(
        v128.and(f32x4.gt(weightA, thresholdA), f32x4.gt(weightB, thresholdB)),
        f32x4.gt(weightC, thresholdC),
      );
      const at = <usize>(y * width + x) * 16;
      const depth = multiplyAdd(multiplyAdd(f32x4.splat(zOf(a)), weightB, slopeB), weightC, slopeC);
      const nearest = v128.load(depths + at);
      const covered = v128.and(inside, f32x4.gt(depth, nearest));
      if (samples !== 0) {
        if (v128.any_true(covered)) blendPixel(target, triangle, x, y, covered, samples);
        continue;
      }
      if (cutoff > 0) {
        if (!v128.any_true(covered)) continue;
        // Hidden samples count too, so that the cut does not depend on what was drawn before.
        locateCovered(target, triangle, x, y, inside);
        if (wOf(baseColor()) < cutoff) continue;
      }
      v128.store(depths + at, v128.bitselect(depth, nearest, covered));
      if (triangles === 0) continue;
      v128.store(triangles + at, v128.bitselect(i32x4.splat(triangle), v128.load(triangles + at), covered));
    }
  }
}

function fillList(target: Target, first: usize, end: usize, likelyHidden: bool): void {
  for (let entry = first; entry < end; entry += 4) {
    const triangle = load<u32>(entry);
    const cutoff = materialOf(triangle).cutoff;
    if (cutoff > 0) scan(target, triangle, 0, cutoff, likelyHidden);
    else inline.always(scan(target, triangle, 0, 0, likelyHidden));
  }
}

/**
 * Draws the solid points of the first `count` triangles into a target. Those that face away are drawn too, but last,
 * when most can be seen to be hidden. `lists` is scratch of 8 bytes a triangle.
 */
export function fillTriangles(target: Target, count: u32, lists: usize): void {
  const size = f32x4(<f32>target.width, <f32>target.height, 0, 0);
  const vertices = target.vertices;
  const backs = lists + <usize>count * 4;
  let frontsEnd = lists;
  let backsEnd = backs;
  // Most triangles of a fine mesh fall between the samples. Listing the others needs no branch.
  for (let triangle: u32 = 0; triangle < count; triangle++) {
    const a = v128.load(vertices + cornerOf(triangle, 0) * 16);
    const b = v128.load(vertices + cornerOf(triangle, 1) * 16);
    const c = v128.load(vertices + cornerOf(triangle, 2) * 16);
    const reaches = <usize>inline.always(reachesSample(a, b, c, size));
    const facesAway = <usize>((xOf(b) - xOf(a)) * (yOf(c) - yOf(a)) > (yOf(b) - yOf(a)) * (xOf(c) - xOf(a)));
    store<u32>(frontsEnd, triangle);
    store<u32>(backsEnd, triangle);
    frontsEnd += 4 * (reaches & ~facesAway);
    backsEnd += 4 * (reaches & facesAway);
  }
  fillList(target, lists, frontsEnd, false);
  fillList(target, backs, backsEnd, true);
}

/** Blends the listed triangles, in order, over the shaded samples. */
export function blendTriangles(target: Target, list: usize, count: u32, samples: usize): void {
  for (let entry: usize = 0; entry < count; entry++) scan(target, load<u32>(list + entry * 4), samples, 0, false);
}

function shadePixel(target: Target, x: i32, y: i32, filled: v128, pixel: usize): void {
  const triangles = target.triangles + <usize>(y * target.width + x) * 16;
  beginPixel();
  for (let waiting = i32x4.bitmask(filled); waiting !== 0; ) {
    const triangle = load<u32>(triangles + <usize>ctz(waiting) * 4);
    const covered = v128.and(filled, i32x4.eq(v128.load(triangles), i32x4.splat(triangle)));
    locateCovered(target, triangle, x, y, covered);
    const color = shade(baseColor());
    for (let lanes = i32x4.bitmask(covered); lanes !== 0; lanes &= lanes - 1) {
      storeSample(pixel + <usize>ctz(lanes) * SAMPLE_BYTES, color);
    }
    waiting &= ~i32x4.bitmask(covered);
  }
}

/** Gives every sample of a filled target its colour; empty ones become clear. */
export function shadeSamples(target: Target, samples: usize): void {
  memory.fill(samples, 0, <usize>(target.width * target.height) * PIXEL_BYTES);
  for (let y = 0; y < target.height; y++) {
    for (let x = 0; x < target.width; x++) {
      const pixel = <usize>(y * target.width + x);
      const filled = f32x4.gt(v128.load(target.depths + pixel * 16), f32x4.splat(FAR));
      if (v128.any_true(filled)) shadePixel(target, x, y, filled, samples + pixel * PIXEL_BYTES);
    }
  }
}

/** Averages each pixel's samples and lays them, in linear light, over an opaque RGBA8 image. */
export function resolve(samples: usize, pixelCount: u32, image: usize): void {
  for (let pixel: usize = 0; pixel < pixelCount; pixel++, samples += PIXEL_BYTES) {
    if (!v128.any_true(v128.or(v128.load(samples), v128.load(samples, 16)))) continue;
    const firstPair = f32x4.add(loadSample(samples), loadSample(samples + SAMPLE_BYTES));
    const secondPair = f32x4.add(loadSample(samples + 2 * SAMPLE_BYTES), loadSample(samples + 3 * SAMPLE_BYTES));
    const color = times(f32x4.add(firstPair, secondPair), 0.25);
    const at = image + pixel * 4;
    const behind = decodeSrgb(f32x4(<f32>load<u8>(at), <f32>load<u8>(at, 1), <f32>load<u8>(at, 2), 0));
    storeSrgb(at, f32x4.add(color, times(behind, 1 - wOf(color))));
  }
}
