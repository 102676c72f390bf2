// One part of the figure, drawn straight and upright on a sheet of its own.
import { smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { blurWithin, type ColorMap, readColor } from '../../vision/color-map.js';
import { depthInMask, distanceToMask, grown, signedDistance } from '../../vision/distance.js';
import { areaOf, type Box, blurMap, boxOf, mapOf, type PixelMap, readMap, where } from '../../vision/pixel-map.js';
import type { Region } from './regions.js';
import type { Subject } from './subject.js';

export interface Layer {
  /** Where its first pixel's corner lies in the part's own axes. */
  left: number;
  top: number;
  /** The distance to its outline, negative inside. */
  outline: PixelMap;
  /** From 0 to 1: how far the picture's colour is the part's own. */
  known: PixelMap;
  /** The picture's colours, carried on over all that is not known. */
  colors: ColorMap;
  /** The picture's point for one in the part's own axes. */
  toPicture(across: number, along: number): Vec3;
}

export interface Tracing extends Pick<Layer, 'toPicture'> {
  region: Region;
  /** Where to look for the region, in the part's own axes. */
  search: Box;
  /** The reach over which its outline is smoothed. */
  smoothing?: number;
  /** Changes whether a point is the part's. */
  mend?(isInside: boolean, across: number, along: number): boolean;
}

/** Empty pixels round a part: more than any fillet is wide. */
export const BORDER = 12;
/** How far from a cut-out's edge its colours may still hold some of the background, or of a drawn outline. */
const FRINGE = { alpha: 1.4, backdrop: 1.2, drawing: 4.5, person: 1.8 };
/** In square pixels. */
const LEAST_SEEN = 8;
/** The reaches over which colours are carried, coarsest first. */
const FILL_REACHES = [12, 4, 1];

function carriedOn(colors: ColorMap, weights: PixelMap): ColorMap {
  const { sources } = distanceToMask(where(weights, (weight) => weight > 0.5));
  let filled: ColorMap = colors.map((map) =>
    blurMap({ ...map, values: map.values.map((_, at) => map.values[sources[at]]) }, 3),
  );
  for (const reach of FILL_REACHES) filled = blurWithin(colors, weights, reach, filled);
  return filled.map((map, channel) => ({
    ...map,
    values: map.values.map((value, at) => value + weights.values[at] * (colors[channel].values[at] - value)),
  }));
}

export function traceLayer(subject: Subject, { region, search, toPicture, smoothing = 1, mend }: Tracing): Layer {
  const isInside = (x: number, y: number): boolean => {
    const [column, row] = toPicture(x, y);
    const isThere = readMap(region.shape, column, row) > 0.5;
    return mend ? mend(isThere, x, y) : isThere;
  };
  const [firstX, firstY] = [Math.floor(search.left), Math.floor(search.top)];
  const found = mapOf(Math.ceil(search.right - firstX), Math.ceil(search.bottom - firstY), (x, y) =>
    Number(isInside(firstX + x + 0.5, firstY + y + 0.5)),
  );
  const box = boxOf(found);
  const [left, top] = [firstX + box.left - BORDER, firstY + box.top - BORDER];
  const [width, height] = [box.right - box.left, box.bottom - box.top].map((side) => Math.max(0, side) + 2 * BORDER);
  const mask = mapOf(width, height, (x, y) =>
    Math.min(x, y, width - 1 - x, height - 1 - y) < BORDER
      ? 0
      : found.values[(y - BORDER + box.top) * found.width + x - BORDER + box.left],
  );
  const places = Array.from(mask.values, (_, at) =>
    toPicture(left + (at % width) + 0.5, top + Math.floor(at / width) + 0.5),
  );
  const read = (map: PixelMap, scale = 1): PixelMap =>
    mapOf(width, height, (_x, _y, at) => readMap(map, scale * places[at][0], scale * places[at][1]));
  const [own, any] = [region.seen, subject.mask].map((map) =>
    where(read(map), (share, at) => share > 0.5 && mask.values[at]),
  );
  // A part that is wholly hidden takes after what hides it.
  const seen = areaOf(own) > LEAST_SEEN ? own : areaOf(any) ? any : mask;
  const [inSeen, inFigure] = [depthInMask(seen).values, read(subject.depth).values];
  // What is too thin to have an inside gives its colour all the same.
  const fringe = FRINGE[subject.method];
  const thick = grown(
    where(seen, (value, at) => value && inFigure[at] > 1.5 * fringe + 1),
    2 * fringe + 2,
  ).values;
  const known = mapOf(width, height, (_x, _y, at) => {
    const least = thick[at] ? fringe : 0;
    return seen.values[at] * smoothstep(least, least + 1.2, inFigure[at]);
  });
  const colors = carriedOn(
    subject.colors.map((map) => read(map, subject.detail)),
    known,
  );
  return {
    left,
    top,
    outline: blurMap(signedDistance(mask), smoothing),
    known: mapOf(width, height, (_x, _y, at) => known.values[at] * smoothstep(0.5, 2, inSeen[at])),
    colors,
    toPicture,
  };
}

export function maskOf({ outline }: Pick<Layer, 'outline'>): PixelMap {
  return where(outline, (distance) => distance < 0);
}

/** The colour at a point of a layer's sheet, with all the picture's detail where that is known. */
export function sharpColor({ colors, detail }: Subject, layer: Layer, x: number, y: number): Vec3 {
  const [share, soft] = [readMap(layer.known, x, y), readColor(layer.colors, x, y)];
  if (share < 0.01) return soft;
  const [column, row] = layer.toPicture(x + layer.left, y + layer.top);
  return vec3.lerp(soft, readColor(colors, detail * column, detail * row), share);
}
