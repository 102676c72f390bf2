// The figure in a picture: by its transparency, against a plain backdrop or paper, or as a person in a photo.
import { mean } from '../math/scalar.js';
import { InputError } from '../model/errors.js';
import type { RgbaImage } from '../model/material.js';
import { fitBackdrop, type Marks, marksOn } from './backdrop.js';
import { type BodyLandmarks, findBodyLandmarks, personMask } from './body-landmarks.js';
import { ALPHA, type ColorMap, channelOf, colorMapOf, resampled } from './color-map.js';
import { closed, depthInMask, distanceToMask, grown, shrunk } from './distance.js';
import type { Networks } from './networks.js';
import { refinePersonMask } from './person-edge.js';
import {
  areaOf,
  boxOf,
  flood,
  frameOf,
  holesOf,
  mapOf,
  maskOfPixels,
  type PixelMap,
  piecesOf,
  readMap,
  where,
} from './pixel-map.js';

export interface CutOut {
  /** As large as the picture: 1 on the figure, and 0 off it. */
  mask: PixelMap;
  /** A `drawing` is made of lines or crayon, with the paper showing through. */
  method: 'alpha' | 'backdrop' | 'drawing' | 'person';
  /** The area of each other thing that was left out, as a share of the figure's. Largest first. */
  others: number[];
}

/** A larger picture is cut at this many pixels along its longer side. */
const MOST_SIDE = 1280;
/** The share of its edge that must be clear, or plain, for a picture to be cut by that. */
const CLEAR_EDGE = 0.5;
const PLAIN_EDGE = { withPerson: 0.9, alone: 0.6 };
/** A mask that fills this share of its box is a sheet or a frame, with the figure somewhere on it. */
const SHEET = 0.93;
/** The least that a sheet in a photo fills of its box and of the picture, and the share of its size that is its edge. */
const TILTED_SHEET = { ofBox: 0.8, ofPicture: 0.25, edge: 0.02 };
/** As shares of the figure's size: the gaps that are bridged in any outline, and in one that is drawn by hand. */
const GAP = { any: 0.003, drawn: 0.012 };
/** A figure is a drawing if this share of it is bare backdrop, or lies within a stroke's width of that. */
const BARE = 0.45;
const STROKE_WIDTH = 0.012;
/** A backdrop's cut must hold this share of the person whom the body model sees. */
const HOLDS_PERSON = 0.85;
const SURE_BODY = 0.98;

function sizeOf(mask: PixelMap): number {
  const { left, top, right, bottom } = boxOf(mask);
  return Math.max(right - left, bottom - top);
}

/** The largest piece of a mask, with all that lies within a gap of it. */
function mainPiece(mask: PixelMap, gap: number): Pick<CutOut, 'mask' | 'others'> {
  const reach = Math.max(1, gap);
  // Only gaps between pieces are bridged. A slit between two legs is the backdrop.
  const loose = grown(maskOfPixels(mask, piecesOf(mask).slice(1).flat()), 2 * reach).values;
  const bridged = closed(mask, reach).values;
  const joined = where(mask, (value, pixel) => value || (bridged[pixel] && loose[pixel]));
  const [main = [], ...others] = piecesOf(filled(joined, holesOf(joined)));
  const own = maskOfPixels(mask, main).values;
  return {
    mask: where(joined, (value, pixel) => value && own[pixel]),
    others: others.map(({ length }) => length / main.length),
  };
}

function filled(mask: PixelMap, holes: readonly number[][]): PixelMap {
  const values = mask.values.slice();
  for (const hole of holes) for (const pixel of hole) values[pixel] = 1;
  return { ...mask, values };
}

/** Lines drawn by hand do not quite meet, so what they nearly enclose is inside too. */
function withinLines(lines: PixelMap, gap: number): PixelMap {
  const thick = grown(lines, gap);
  const inside = grown(maskOfPixels(lines, holesOf(thick).flat()), 2 * gap).values;
  const bound = shrunk(filled(thick, holesOf(thick)), gap).values;
  const most = where(lines, (value, pixel) => value || (inside[pixel] && bound[pixel]));
  return filled(most, holesOf(most));
}

function figureAmong({ mask, contrast }: Marks, person?: PixelMap): CutOut {
  // Faint marks that touch no plain one are stains and creases.
  const marks = flood(
    where(mask, (value, pixel) => value && contrast.values[pixel] > 2),
    (to) => mask.values[to],
  );
  const size = sizeOf(marks);
  const main = mainPiece(marks, GAP.any * size);
  const holes = holesOf(main.mask);
  const depths = depthInMask(where(marks, (value, pixel) => value && main.mask.values[pixel])).values;
  const whole = filled(main.mask, holes);
  const thin = areaOf(where(whole, (value, pixel) => value && depths[pixel] < STROKE_WIDTH * size));
  const bare = areaOf(whole) - areaOf(main.mask);
  if (!person && (thin + bare) / areaOf(whole) > 2 * BARE)
    return { ...mainPiece(withinLines(marks, GAP.drawn * size), GAP.any * size), method: 'drawing' };
  // A gap between an arm and the body shows the very backdrop. White cloth on white only comes near it.
  const isGap = (hole: number[]): boolean =>
    hole.length > (0.02 * size) ** 2 &&
    (person
      ? mean(hole.map((pixel) => person.values[pixel])) < 0.6
      : mean(hole.map((pixel) => contrast.values[pixel])) < 0.2);
  return {
    ...main,
    mask: filled(
      main.mask,
      holes.filter((hole) => !isGap(hole)),
    ),
    method: 'backdrop',
  };
}

/** A drawing that is photographed on a table first gives its sheet of paper. */
function figureOnSheet(colors: ColorMap, sheet: PixelMap): CutOut | undefined {
  const whole = filled(sheet, holesOf(sheet));
  const { left, top, right, bottom } = boxOf(whole);
  if (
    areaOf(whole) <
    Math.max(TILTED_SHEET.ofBox * (right - left) * (bottom - top), TILTED_SHEET.ofPicture * sheet.values.length)
  )
    return undefined;
  const { sources } = distanceToMask(shrunk(whole, TILTED_SHEET.edge * sizeOf(whole)));
  const paper = colors.map((map) => ({ ...map, values: map.values.map((_, pixel) => map.values[sources[pixel]]) }));
  const backdrop = fitBackdrop(paper);
  const cut = backdrop.plainness > PLAIN_EDGE.alone ? figureAmong(marksOn(paper, backdrop)) : undefined;
  return cut && areaOf(cut.mask) ? cut : undefined;
}

function clearCut(image: RgbaImage): CutOut | undefined {
  const [opaque, edge] = [where(channelOf(image, ALPHA), (opacity) => opacity > 0.5), frameOf(image)];
  if (areaOf(where(edge, (isEdge, pixel) => isEdge && !opaque.values[pixel])) < CLEAR_EDGE * areaOf(edge))
    return undefined;
  const { left, top, right, bottom } = boxOf(opaque);
  if (right <= left) return { mask: opaque, method: 'alpha', others: [] };
  if (areaOf(opaque) > SHEET * (right - left) * (bottom - top)) return undefined;
  const size = sizeOf(opaque);
  if (areaOf(shrunk(opaque, STROKE_WIDTH * size)) > (1 - 2 * BARE) * areaOf(opaque))
    return { ...mainPiece(opaque, 1), method: 'alpha' };
  return { ...mainPiece(withinLines(opaque, GAP.drawn * size), GAP.any * size), method: 'drawing' };
}

function opaqueCut(image: RgbaImage, body?: BodyLandmarks): CutOut {
  const colors = colorMapOf(image);
  const backdrop = fitBackdrop(colors);
  const person = body && body.presence > SURE_BODY ? personMask(body, image.width, image.height) : undefined;
  if (backdrop.plainness > (person ? PLAIN_EDGE.withPerson : PLAIN_EDGE.alone)) {
    const first = figureAmong(marksOn(colors, backdrop), person);
    const cut = (!person && figureOnSheet(colors, first.mask)) || first;
    const seen = person && where(person, (share) => share > 0.8);
    if (!seen || areaOf(where(seen, (value, pixel) => value && cut.mask.values[pixel])) >= HOLDS_PERSON * areaOf(seen))
      return cut;
  }
  if (!body)
    throw new InputError(
      'no person shows in it, and its background is too busy to cut a figure from; use a plain or transparent background',
    );
  const main = mainPiece(refinePersonMask(colors, body), 1);
  const specks = holesOf(main.mask).filter(({ length }) => length < (0.015 * body.crop.side) ** 2);
  return { mask: filled(main.mask, specks), method: 'person', others: [] };
}

/** The main figure of a picture. One that is blank, or has no figure that can be told from the rest, is an `InputError`. */
export async function cutOut(image: RgbaImage, networks: Networks): Promise<CutOut> {
  const { width, height } = image;
  const scale = MOST_SIDE / Math.max(width, height);
  const small = scale < 1 ? resampled(image, { left: 0, top: 0, right: width, bottom: height }, scale) : image;
  const cut = clearCut(small) ?? opaqueCut(small, await findBodyLandmarks(small, networks));
  if (!areaOf(cut.mask)) throw new InputError('it is blank: nothing stands out from its background');
  if (small === image) return cut;
  return {
    ...cut,
    mask: mapOf(width, height, (x, y) => Number(readMap(cut.mask, (x + 0.5) * scale, (y + 0.5) * scale) > 0.5)),
  };
}
