// A layer with a height before and behind its sheet, as a painted solid.
import { boundsOf } from '../../math/bounds.js';
import { lerp, range, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { blurMap, mapOf, type PixelMap, readMap } from '../../vision/pixel-map.js';
import { backColorsOf } from './back-colors.js';
import { greatest, slopesOf } from './inflate.js';
import { BORDER, type Layer, sharpColor } from './layer.js';
import { type BodyPart, type Placing, toOwn, toRest } from './part.js';
import type { Subject } from './subject.js';

export interface Relief {
  layer: Layer;
  /** The squares of its heights, as `sagOf` gives them. */
  front: PixelMap;
  back: PixelMap;
  /** The sag of its plain outline, which says how far round the part a point lies. */
  plain: PixelMap;
  /** How much each pixel tells of the back. Without it, the front's colours go all the way round. */
  votes?: PixelMap;
  /** From 0 to 1: where the front is painted as it is, right up to the rim. */
  kept?: PixelMap;
  /** From 0 to 1: where the back is only the front again, as on a thin ear. */
  mirrored?: PixelMap;
}

/** A surface's facing is 1 towards the camera, and 0 at the rim. Between these, the back's colours take over. */
const TAKE_OVER = { from: 0.3, to: -0.2 };
/**
 * Near the rim a picture is stretched into streaks. So from this facing on it is read backwards, towards the middle, and
 * at the rim it has come this share of the way.
 */
const FOLD = { facing: 0.5, atRim: 0.28, most: 0.45 };
/** The share of that fold that also runs along a part. All of it would bend stripes. */
const FOLD_ALONG = 0.4;
/** The distance is only right to first order, so it is understated. */
const CAUTION = 0.8;

function steepnessOf(sag: PixelMap): PixelMap {
  const [across, down] = slopesOf(sag);
  return blurMap(
    mapOf(sag.width, sag.height, (_x, _y, at) => Math.hypot(across.values[at], down.values[at])),
    1,
  );
}

/** In the part's own axes. */
export function distanceOf({ layer, front, back }: Relief): BodyPart['distance'] {
  const { left, top, outline } = layer;
  const [frontSteepness, backSteepness] = [steepnessOf(front), steepnessOf(back)];
  const edge = BORDER / 3;
  return (across, along, z) => {
    const x = across - left;
    const y = along - top;
    const beyond = Math.max(edge - x, edge - y, x - outline.width + edge, y - outline.height + edge);
    if (beyond > 0) return CAUTION * (beyond + BORDER - edge);
    const sag = readMap(z > 0 ? front : back, x, y);
    const steepness = readMap(z > 0 ? frontSteepness : backSteepness, x, y);
    const rise = Math.abs(z) + (sag > 0 ? Math.sqrt(sag) : 0);
    return (CAUTION * (z * z - sag)) / Math.sqrt(steepness * steepness + rise * rise + 0.1);
  };
}

/** In the part's own axes. */
export function colorsOf(subject: Subject, { layer, plain, votes, kept, mirrored }: Relief): BodyPart['colorAt'] {
  const { left, top } = layer;
  const sharpAt = (x: number, y: number): Vec3 => sharpColor(subject, layer, x, y);
  const behind = votes && backColorsOf(layer, votes, sharpAt);
  const [acrossSlope, downSlope] = slopesOf(plain).map((slope) => blurMap(slope, 1));
  return ([across, along, z]) => {
    const [x, y] = [across - left, along - top];
    // Over a round strip, half the sag's slope is the way to the middle.
    const [dx, dy] = [readMap(acrossSlope, x, y) / 2, readMap(downSlope, x, y) / 2];
    const held = z > 0 && kept ? readMap(kept, x, y) : 0;
    const facing = lerp(z / (Math.hypot(z, dx, FOLD_ALONG * dy) || 1), 1, held);
    const past = Math.max(0, 1 - facing / FOLD.facing);
    const fold = Math.min(FOLD.most, FOLD.atRim * past ** 1.5);
    const share = behind
      ? smoothstep(TAKE_OVER.from, TAKE_OVER.to, facing) * (mirrored ? 1 - readMap(mirrored, x, y) : 1)
      : 0;
    const own = share < 1 ? sharpAt(x + fold * dx, y + FOLD_ALONG * fold * dy) : vec3.ZERO;
    return behind && share > 0 ? vec3.lerp(own, behind(x + Math.sign(across) * z, y), share) : own;
  };
}

/** The corners of a relief's box, in its own axes. */
export function cornersOf({ layer, front, back }: Relief): Vec3[] {
  const [before, behind] = [front, back].map((sag) => Math.sqrt(greatest(sag)) + 2);
  const { left, top, outline } = layer;
  const inset = BORDER - 2;
  return range(8).map((bits) => [
    left + (bits & 1 ? outline.width - inset : inset),
    top + (bits & 2 ? outline.height - inset : inset),
    bits & 4 ? before : -behind,
  ]);
}

export function placedRelief(subject: Subject, relief: Relief, placing: Placing): BodyPart {
  const [distance, colorAt] = [distanceOf(relief), colorsOf(subject, relief)];
  const [[ox, oy, oz], [ax, ay]] = [placing.origin, placing.along];
  return {
    bounds: boundsOf(cornersOf(relief).flatMap((corner) => toRest(placing, corner))),
    distance: (x, y, z) => distance((y - oy) * ax - (x - ox) * ay, (x - ox) * ax + (y - oy) * ay, z - oz),
    colorAt: (point) => colorAt(toOwn(placing, point)),
    inPicture: (point) => {
      const [across, along] = toOwn(placing, point);
      return relief.layer.toPicture(across, along);
    },
  };
}
