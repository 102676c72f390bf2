// A layer with a height before and behind its sheet, as a painted solid.
import { add, clay, keep } from '../../geometry/clay.js';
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
  /** The sag of what is stuck on and thinner, such as ears and pouches. */
  trimmings?: PixelMap;
  /** The sag of its plain outline, which says how far round the part a point lies. */
  plain: PixelMap;
  /** How much each pixel tells of the back. Without it, the front's colours go all the way round. */
  votes?: PixelMap;
  /** From 0 to 1: where the front is painted as it is, right up to the rim. */
  kept?: PixelMap;
  /** From 0 to 1: where the back is only the front again, as on a thin ear. */
  mirrored?: PixelMap;
  /** From 0 to 1: where the front's colours go on round the back, if they are of the same stuff. */
  flanks?: PixelMap;
  /** Hair may be just the colour of skin in shade, and must not be taken for that. */
  hasHair?: boolean;
  /** The row whose colour the back has, at a row and a depth. */
  backRow?(row: number, depth: number): number;
}

/** A surface's facing is 1 towards the camera, and 0 at the rim. Between these, the back's colours take over. */
const TAKE_OVER = { from: 0.36, to: -0.15 };
/**
 * Near the rim a picture is stretched into streaks. So from this facing on it is read backwards, towards the middle, and
 * at the rim it has come this share of the way.
 */
const FOLD = { facing: 0.5, atRim: 0.28, most: 0.45 };
/** A shadow on the front goes on round the back, and fades out by this facing. */
const SHADE_ENDS = -0.85;
/** The share of that fold that also runs along a part. All of it would bend stripes. */
const FOLD_ALONG = 0.4;
/** The distance is only right to first order, so it is understated. */
const CAUTION = 0.8;

/** How wide the fillet round a trimming is. */
const FILLET = 3;

/** The distance to the surface whose squared height is a sag, from a point over its sheet. */
function distanceOver(sag: PixelMap): BodyPart['distance'] {
  const [across, down] = slopesOf(sag);
  const slopes = blurMap(
    mapOf(sag.width, sag.height, (_x, _y, at) => across.values[at] ** 2 + down.values[at] ** 2),
    2,
  );
  return (x, y, z) => {
    const square = readMap(sag, x, y);
    const rise = Math.abs(z) + (square > 0 ? Math.sqrt(square) : 0);
    return (z * z - square) / Math.sqrt(Math.abs(readMap(slopes, x, y)) + rise * rise + 0.1);
  };
}

/** In the part's own axes. */
export function distanceOf(relief: Relief): BodyPart['distance'] {
  const { layer, front, back, trimmings } = relief;
  const { left, top, outline } = layer;
  const bounds = boundsOf(cornersOf(relief).flat());
  const before = distanceOver(front);
  const behind = back === front ? before : distanceOver(back);
  const body: BodyPart['distance'] = (x, y, z) => (z > 0 ? before(x, y, z) : behind(x, y, z));
  const whole = trimmings
    ? clay([
        add({ bounds, distance: body }),
        add({ bounds, distance: distanceOver(trimmings) }, FILLET),
        keep({ bounds, distance: (x, y) => readMap(outline, x, y) }, FILLET / 2),
      ]).distance
    : body;
  const edge = BORDER / 3;
  return (across, along, z) => {
    const x = across - left;
    const y = along - top;
    const beyond = Math.max(edge - x, edge - y, x - outline.width + edge, y - outline.height + edge);
    if (beyond > 0) return CAUTION * (beyond + BORDER - edge);
    return CAUTION * whole(x, y, z);
  };
}

/** In the part's own axes. */
export function colorsOf(subject: Subject, relief: Relief): BodyPart['colorAt'] {
  const { layer, plain, votes, kept, mirrored, flanks, backRow } = relief;
  const behind = votes && backColorsOf(subject, layer, votes, !relief.hasHair && subject.method !== 'drawing');
  const [acrossSlope, downSlope] = slopesOf(plain).map((slope) => blurMap(slope, 2));
  return ([across, along, z]) => {
    const x = across - layer.left;
    const y = along - layer.top;
    // Over a round strip, half the sag's slope is the way to the middle.
    const dx = readMap(acrossSlope, x, y) / 2;
    const dy = (FOLD_ALONG * readMap(downSlope, x, y)) / 2;
    const held = z > 0 && kept ? readMap(kept, x, y) : 0;
    const facing = lerp(z / (Math.sqrt(z * z + dx * dx + dy * dy) || 1), 1, held);
    const past = Math.max(0, 1 - facing / FOLD.facing);
    const fold = Math.min(FOLD.most, FOLD.atRim * past * Math.sqrt(past));
    const front = (): Vec3 => sharpColor(subject, layer, x + fold * dx, y + fold * dy);
    if (!behind || facing > TAKE_OVER.from) return front();
    const same = flanks ? readMap(flanks, x, y) * readMap(behind.agrees, x + fold * dx, y + fold * dy) : 0;
    const share =
      smoothstep(TAKE_OVER.from, TAKE_OVER.to, facing) * (1 - Math.max(same, mirrored ? readMap(mirrored, x, y) : 0));
    const shade = lerp(1, readMap(behind.shade, x + fold * dx, y), smoothstep(SHADE_ENDS, 0, facing));
    const back = vec3.scale(behind.at(x + Math.sign(across) * z, backRow?.(y, -z) ?? y), shade);
    return share < 1 ? vec3.lerp(front(), back, share) : back;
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
