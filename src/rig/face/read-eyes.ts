// Finds a pair of eyes: as pieces of their own, or where landmarks show them in the skin's paint.
import { extentOf } from '../../math/bounds.js';
import { lerp, mean, minBy, quantile, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, SIDES, type Side, sideSign } from '../../model/body.js';
import { FACE_LINES } from '../../vision/face-landmarks.js';
import { type HeadPiece, type HeadView, middleOfPiece } from './head-view.js';
import { centreOf, type Eye, type Line, lineAt, widthOf } from './map.js';
import type { Portrait } from './portrait.js';

export type Eyes = Record<Side, Eye>;

const [COLUMNS, ROWS] = [21, 49];
/** An eye's piece is at most this share of the way to the other across. */
const LARGEST_EYE = 0.9;
/** A ball of which less than this share of the height shows is behind lids. */
const LIDDED_SHARE = 0.62;
/** A pupil is darker than this share of the cheek's brightness. */
const PUPIL_DARKNESS = 0.55;
/** The longest that an eye with no name may be, over its width or height. A brow is longer. */
const LONGEST_EYE = 2.3;
/** As shares of that way. Any farther is the back of the head, seen from a piece that is set into the face. */
const LENS_GAP = { least: 0.03, most: 0.45 };
/** Landmarks are of these eyes if they lie within this share of the way between them. */
const SAME_EYE = 0.25;

/** What shows of some pieces, as an upper and a lower line. Undefined if too little does. */
export function outlineOf(
  view: HeadView,
  { bounds: { min, max } }: HeadPiece,
  shows: (piece: HeadPiece) => boolean,
): Pick<Eye, 'upper' | 'lower'> | undefined {
  const step = (max[1] - min[1]) / ROWS;
  const columns = range(COLUMNS).flatMap((column) => {
    const x = lerp(min[0], max[0], (column + 0.5) / COLUMNS);
    const sights = range(ROWS).flatMap((row) => view.see(x, min[1] + (row + 0.5) * step) ?? []);
    const seen = sights.filter(({ piece }) => shows(piece)).map(({ point }) => point);
    return seen.length
      ? [[vec3.addScaled(seen[seen.length - 1], vec3.Y, step / 2), vec3.addScaled(seen[0], vec3.Y, -step / 2)]]
      : [];
  });
  return columns.length < COLUMNS / 3
    ? undefined
    : { upper: columns.map(([top]) => top), lower: columns.map(([, bottom]) => bottom) };
}

/** Whether a piece lies within another's box, as a pupil or a glint does, or nearly. */
export function isWithin({ bounds }: HeadPiece, { bounds: { min, max } }: HeadPiece): boolean {
  const slack = 0.2 * (max[0] - min[0]);
  return range(3).every((axis) => bounds.min[axis] > min[axis] - slack && bounds.max[axis] < max[axis] + slack);
}

function eyeOf(view: HeadView, piece: HeadPiece): Eye | undefined {
  const [width, height, depth] = extentOf(piece.bounds);
  const isBall = depth > 0.4 * width && height > 0.75 * width;
  const outline = outlineOf(view, piece, (other) => other === piece || (!isBall && isWithin(other, piece)));
  if (!outline) return undefined;
  const shown = Math.max(...outline.upper.map(([, y], at) => y - outline.lower[at][1]));
  return { kind: isBall && shown < LIDDED_SHARE * height ? 'lidded' : 'button', ...outline, bounds: piece.bounds };
}

/** The pairs of small pieces that mirror each other. */
export function pairsOf(view: HeadView): Record<Side, HeadPiece>[] {
  return view.pieces.flatMap((left) => {
    const [[x, y, z], size] = [middleOfPiece(left), Math.max(...extentOf(left.bounds))];
    const isTwin = (other: HeadPiece): boolean =>
      vec3.distance(middleOfPiece(other), [-x, y, z]) < 0.25 * size &&
      vec3.distance(extentOf(other.bounds), extentOf(left.bounds)) < 0.2 * size;
    const right = left.bounds.min[0] > 0 && size < LARGEST_EYE * 2 * x && view.pieces.find(isTwin);
    return right ? [{ left, right }] : [];
  });
}

/** The brightness of an eye's darkest part, over that of the cheek under it. */
function darknessOf(portrait: Portrait, { upper, lower }: Pick<Eye, 'upper' | 'lower'>): number {
  const inside = upper.flatMap((top, at) =>
    [0.25, 0.5, 0.75].map((share) => portrait.brightnessAt(vec3.lerp(top, lower[at], share))),
  );
  return quantile(inside, 0.1) / mean(brightnessUnder(portrait, lower, 0.4));
}

function brightnessUnder(portrait: Portrait, line: Line, widths: number): number[] {
  return line.map((point) => portrait.brightnessAt(vec3.addScaled(point, vec3.Y, -widths * widthOf(line))));
}

function landmarkEyes(landmarks: readonly Vec3[]): Eyes {
  const lineOf = (indices: readonly number[]): Line =>
    indices.map((index) => landmarks[index]).sort((a, b) => a[0] - b[0]);
  return bySide((side) => ({
    kind: 'painted',
    upper: lineOf(FACE_LINES.upperLid[side]),
    lower: lineOf(FACE_LINES.lowerLid[side]),
  }));
}

/** Whether there is air between a piece and the face behind it, as behind a lens. */
function standsOff(view: HeadView, piece: HeadPiece): boolean {
  const [[x, y], back] = [middleOfPiece(piece), piece.bounds.min[2]];
  const gap = (back - (view.see(x, y, back - 1e-3 * x)?.point[2] ?? -Infinity)) / (2 * x);
  return gap > LENS_GAP.least && gap < LENS_GAP.most;
}

export function agreesWith(landmarks: readonly Vec3[], eyes: Eyes): boolean {
  const [seen, spacing] = [landmarkEyes(landmarks), centreOf(eyes.left)[0] - centreOf(eyes.right)[0]];
  return SIDES.every(
    (side) =>
      vec3.length(vec3.reject(vec3.sub(centreOf(seen[side]), centreOf(eyes[side])), vec3.Z)) < SAME_EYE * spacing,
  );
}

/**
 * Pieces are eyes if they have a pupil's darkness or an eye's name, lie on the front, and are where any landmarks are.
 */
export function eyesFromPieces(view: HeadView, portrait: Portrait, landmarks?: readonly Vec3[]): Eyes | undefined {
  const { min, max } = view.bounds;
  const found = pairsOf(view).flatMap((pieces) => {
    const [[width, height], [x, , z]] = [extentOf(pieces.left.bounds), middleOfPiece(pieces.left)];
    const isNamed = /eye(?!.?(brow|lash|lid|shadow|line))|iris|pupil/i.test(pieces.left.names);
    const isRound = Math.max(width / height, height / width) < LONGEST_EYE;
    if (!isRound || /brow(?!n)|lash/i.test(pieces.left.names) || z < (min[2] + max[2]) / 2 - width) return [];
    const [left, right] = SIDES.map((side) => eyeOf(view, pieces[side]));
    if (!left || !right || !view.see(0, centreOf(left)[1]) || x > 0.85 * max[0]) return [];
    if (!isNamed && left.kind === 'button' && standsOff(view, pieces.left)) return [];
    const isSeen = !!landmarks && agreesWith(landmarks, { left, right });
    const isEye = isNamed || darknessOf(portrait, left) < PUPIL_DARKNESS || (isSeen && left.kind === 'lidded');
    // Of an eye and its pupil, or an eye and a nostril, the larger is the eye.
    return isEye
      ? [{ eyes: { left, right }, pieces, rank: (isSeen ? 4 : 1) * (isNamed ? 4 : 1) * width * height, isSeen }]
      : [];
  });
  const best = minBy(found, ({ rank }) => -rank);
  return best && (best.isSeen || !landmarks || /eye/i.test(best.pieces.left.names)) ? best.eyes : undefined;
}

/** The landmarks' eyes, if they lie level in the skin itself, have a pupil, and end where the picture's eyes do. */
export function paintedEyes(view: HeadView, portrait: Portrait, landmarks: readonly Vec3[]): Eyes | undefined {
  const eyes = landmarkEyes(landmarks);
  const [left, right] = [centreOf(eyes.left), centreOf(eyes.right)];
  const isTrue = (side: Side): boolean => {
    const { upper, lower } = eyes[side];
    const [near, cheek] = [0.22, 0.7].map((widths) => brightnessUnder(portrait, lower.slice(2, -2), widths));
    const isSkinUnder = near.every((own) => Math.abs(Math.log(own / mean(cheek))) < -Math.log(PUPIL_DARKNESS));
    const [x, y] = centreOf(eyes[side]);
    if (view.see(x, y)?.piece !== view.see(x, y - 1.2 * widthOf(lower))?.piece) return false;
    const isOpen = lineAt(upper, centreOf(eyes[side])[0])[1] - centreOf(eyes[side])[1] > 0.07 * widthOf(upper);
    return (
      sideSign(side) * centreOf(eyes[side])[0] > 0 &&
      isOpen &&
      isSkinUnder &&
      darknessOf(portrait, eyes[side]) < PUPIL_DARKNESS
    );
  };
  return Math.abs(left[1] - right[1]) < 0.12 * (left[0] - right[0]) && SIDES.every(isTrue) ? eyes : undefined;
}
