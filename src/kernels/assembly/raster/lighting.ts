// Studio lighting in linear light. Points and normals are in the space of the picture's target.
import { mix, multiplyAdd, roundToInt, saturate, sumLanes, times, transform, xOf, yOf, zOf } from '../shared/simd';
// biome-ignore lint/style/useImportType: AssemblyScript has no type-only imports.
import { SAMPLE_X, SAMPLE_Y, Target } from './target';

/** How far the light wraps past the terminator, as from a large soft source. */
const WRAP: f32 = 0.15;
const DIELECTRIC_REFLECTANCE: f32 = 0.04;
/** Smoother surfaces would give highlights smaller than a pixel, which sparkle. */
const MIN_ROUGHNESS: f32 = 0.4;
/** A true metal has no diffuse colour, and so goes black without a detailed room to reflect. */
const METAL_DIFFUSE: f32 = 0.55;
const EDGE_SHEEN: f32 = 0.3;
/** Light above this level rolls off towards white instead of clipping. */
const SHOULDER: f32 = 0.75;
/** In texels of the shadow map: a point is tested this far off its surface, so that it does not shadow itself. */
const SHADOW_OFFSET: f32 = 1.8;
/** Some of the key light gets through, so that a face under a hat can still be read. */
const SHADOW_STRENGTH: f32 = 0.75;
/** Occluders nearer to the surface's own plane than this sine are its own facets. */
const OCCLUSION_BIAS: f32 = 0.2;
const OCCLUSION_GAIN: f32 = 2.2;
const MAX_OCCLUSION: f32 = 0.75;

/** Four distant lights, one to a lane, and the room. The first light casts the shadow. */
@unmanaged
class Lights {
  directionX: v128;
  directionY: v128;
  directionZ: v128;
  /** Halfway between each light and the eye. */
  halfwayX: v128;
  halfwayY: v128;
  halfwayZ: v128;
  red: v128;
  green: v128;
  blue: v128;
  sky: v128;
  ground: v128;
}

let lights = changetype<Lights>(0);
let picture = changetype<Target>(0);
let shadowMap = changetype<Target>(0);
let shadowMatrix: usize = 0;
let pixelsPerShadowTexel: f32 = 0;
let occlusionTaps: usize = 0;
let occlusionTapCount = 0;
let occlusionReach: f32 = 0;

export function setLights(studio: Lights): void {
  lights = studio;
}

/** `matrix` takes the picture's space to the map's. */
export function setShadow(map: Target, matrix: usize, pixelsPerTexel: f32): void {
  shadowMap = map;
  shadowMatrix = matrix;
  pixelsPerShadowTexel = pixelsPerTexel;
}

/**
 * `taps` are whole pixel offsets as floats: four on X, then the same four on Y, and so on. Each of the four reads another
 * of its pixel's samples. Surfaces further away than `reach` pixels do not occlude.
 */
export function setOcclusion(target: Target, taps: usize, tapCount: i32, reach: f32): void {
  picture = target;
  occlusionTaps = taps;
  occlusionTapCount = tapCount;
  occlusionReach = reach;
}

/** The weights of a tent for the samples of a texel that starts `offset` from its peak. */
function tent(samples: v128, offset: f32): v128 {
  return f32x4.pmax(f32x4.splat(0), f32x4.sub(f32x4.splat(1.5), f32x4.abs(f32x4.add(samples, f32x4.splat(offset)))));
}

function nearestOfThree(texel: usize): v128 {
  return f32x4.pmax(v128.load(texel), f32x4.pmax(v128.load(texel, 16), v128.load(texel, 32)));
}

function blocking(texel: usize, depth: v128): v128 {
  return inline.always(saturate(f32x4.sub(v128.load(texel), depth)));
}

/** The share of the first light that reaches a point, filtered by a tent over 3 by 3 texels of four samples. */
function lightReaching(point: v128, normal: v128): f32 {
  const lifted = multiplyAdd(point, normal, f32x4.splat(SHADOW_OFFSET * pixelsPerShadowTexel));
  const at = f32x4.add(inline.always(transform(shadowMatrix, lifted)), v128.load(shadowMatrix, 48));
  const corner = f32x4.sub(f32x4.floor(at), f32x4.splat(1));
  const left = i32x4.extract_lane(roundToInt(corner), 0);
  const top = i32x4.extract_lane(roundToInt(corner), 1);
  if (left < 0 || top < 0 || left >= shadowMap.width - 2 || top >= shadowMap.height - 2) return 1;
  const depth = f32x4.splat(zOf(at));
  const rowBytes = <usize>shadowMap.width * 16;
  let texel = shadowMap.depths + <usize>top * rowBytes + <usize>left * 16;
  const upper = f32x4.pmax(inline.always(nearestOfThree(texel)), inline.always(nearestOfThree(texel + rowBytes)));
  if (!v128.any_true(f32x4.gt(f32x4.pmax(upper, inline.always(nearestOfThree(texel + 2 * rowBytes))), depth))) return 1;

  const offset = f32x4.sub(corner, at);
  const first = inline.always(tent(SAMPLE_X, xOf(offset)));
  const second = inline.always(tent(SAMPLE_X, xOf(offset) + 1));
  const third = inline.always(tent(SAMPLE_X, xOf(offset) + 2));
  let blocked = f32x4.splat(0);
  let rows = f32x4.splat(0);
  for (let row: f32 = 0; row < 3; row++, texel += rowBytes) {
    const down = inline.always(tent(SAMPLE_Y, yOf(offset) + row));
    const two = multiplyAdd(
      f32x4.mul(first, inline.always(blocking(texel, depth))),
      second,
      inline.always(blocking(texel + 16, depth)),
    );
    blocked = multiplyAdd(blocked, down, multiplyAdd(two, third, inline.always(blocking(texel + 32, depth))));
    rows = f32x4.add(rows, down);
  }
  const total = f32x4.mul(rows, f32x4.add(f32x4.add(first, second), third));
  return 1 - inline.always(sumLanes(blocked)) / inline.always(sumLanes(total));
}

/** The share of the room that a point sees, from the depths round it in the picture. */
function openness(point: v128, normal: v128): f32 {
  const zero = f32x4.splat(0);
  const pixel = f32x4.floor(point);
  const column = f32x4.splat(xOf(pixel));
  const row = f32x4.splat(yOf(pixel));
  const offsetX = f32x4.add(SAMPLE_X, f32x4.splat(xOf(pixel) - xOf(point)));
  const offsetY = f32x4.add(SAMPLE_Y, f32x4.splat(yOf(pixel) - yOf(point)));
  const fade = f32x4.splat(-1 / occlusionReach);
  const columns = i32x4.splat(picture.width);
  const rows = i32x4.splat(picture.height);
  const depths = picture.depths;
  let hidden = zero;
  for (let taps = occlusionTaps, end = taps + <usize>occlusionTapCount * 8; taps < end; taps += 32) {
    const x = roundToInt(f32x4.add(column, v128.load(taps)));
    const y = roundToInt(f32x4.add(row, v128.load(taps, 16)));
    // The sign bit is set where a coordinate is under its limit and not under zero.
    const inside = i32x4.shr_s(v128.andnot(v128.and(i32x4.sub(x, columns), i32x4.sub(y, rows)), v128.or(x, y)), 31);
    const at = v128.and(i32x4.shl(i32x4.add(i32x4.mul(y, columns), x), 4), inside);
    const seen = f32x4(
      load<f32>(depths + i32x4.extract_lane(at, 0)),
      load<f32>(depths + i32x4.extract_lane(at, 1), 4),
      load<f32>(depths + i32x4.extract_lane(at, 2), 8),
      load<f32>(depths + i32x4.extract_lane(at, 3), 12),
    );
    const dx = f32x4.add(offsetX, v128.load(taps));
    const dy = f32x4.add(offsetY, v128.load(taps, 16));
    const dz = f32x4.sub(seen, f32x4.splat(zOf(point)));
    const distance = f32x4.sqrt(multiplyAdd(multiplyAdd(f32x4.mul(dx, dx), dy, dy), dz, dz));
    const height = f32x4.add(f32x4.add(times(dx, xOf(normal)), times(dy, yOf(normal))), times(dz, zOf(normal)));
    const sine = f32x4.sub(f32x4.div(height, distance), f32x4.splat(OCCLUSION_BIAS));
    const nearness = f32x4.pmax(zero, multiplyAdd(f32x4.splat(1), distance, fade));
    hidden = multiplyAdd(hidden, f32x4.pmax(zero, sine), v128.and(nearness, inside));
  }
  const share = (OCCLUSION_GAIN * inline.always(sumLanes(hidden))) / <f32>occlusionTapCount;
  return 1 - xOf(f32x4.pmin(f32x4.splat(MAX_OCCLUSION), f32x4.splat(share)));
}

let shadowed: f32 = 1;
let open: f32 = 1;

/** Measures the shadow and occlusion at a point, for the calls of `lightSurface` that follow. */
export function measureShade(point: v128, normal: v128): void {
  shadowed = 1 - SHADOW_STRENGTH * (1 - lightReaching(point, normal));
  open = openness(point, normal);
}

/** The colour of the four lights, each scaled by its lane of `amounts`. */
function gather(amounts: v128): v128 {
  const red = f32x4.mul(amounts, lights.red);
  const green = f32x4.mul(amounts, lights.green);
  const blue = f32x4.mul(amounts, lights.blue);
  return inline.always(f32x4(sumLanes(red), sumLanes(green), sumLanes(blue), 0));
}

/** The light that a surface sends to the eye. */
export function lightSurface(albedo: v128, normal: v128, metallic: f32, roughness: f32): v128 {
  const base = changetype<usize>(lights);
  const facing = inline.always(transform(base + offsetof<Lights>('directionX'), normal));
  const aligned = inline.always(transform(base + offsetof<Lights>('halfwayX'), normal));
  const wrapped = times(f32x4.add(facing, f32x4.splat(WRAP)), 1 / (1 + WRAP));
  const reaching = f32x4.replace_lane(f32x4.splat(open), 0, shadowed * (0.5 + 0.5 * open));
  const arriving = f32x4.mul(inline.always(saturate(wrapped)), reaching);

  // The GGX distribution, with the visibility term taken as a quarter.
  const rough = max(roughness, MIN_ROUGHNESS);
  const alphaSquared = rough * rough * rough * rough;
  const spread = multiplyAdd(f32x4.splat(1), f32x4.mul(aligned, aligned), f32x4.splat(alphaSquared - 1));
  const highlights = f32x4.div(times(arriving, alphaSquared / 4), f32x4.mul(spread, spread));

  const room = times(mix(lights.ground, lights.sky, 0.5 - 0.5 * yOf(normal)), open);
  const mirrored = times(mix(lights.ground, lights.sky, 0.5 - yOf(normal) * zOf(normal)), open);
  const grazing: f32 = 1 - abs(zOf(normal));
  const reflectance = mix(f32x4.splat(DIELECTRIC_REFLECTANCE), albedo, metallic);
  const sheen = f32x4.add(reflectance, f32x4.splat(EDGE_SHEEN * grazing * grazing * grazing * (1 - 0.5 * rough)));
  const diffuse = times(albedo, 1 - metallic * (1 - METAL_DIFFUSE));
  const scattered = f32x4.mul(diffuse, f32x4.add(room, gather(arriving)));
  return multiplyAdd(multiplyAdd(scattered, reflectance, gather(highlights)), sheen, mirrored);
}

/** Leaves mid-tones alone and bends highlights towards 1. */
export function rollOff(color: v128): v128 {
  const excess = f32x4.pmax(f32x4.splat(0), f32x4.sub(color, f32x4.splat(SHOULDER)));
  const bent = f32x4.div(excess, multiplyAdd(f32x4.splat(1), excess, f32x4.splat(1 / (1 - SHOULDER))));
  return f32x4.add(f32x4.sub(color, excess), bent);
}
