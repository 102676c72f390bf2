// Reads a face from its landmarks and its pieces. It places nothing that it cannot see.
import { extentOf } from '../../math/bounds.js';
import { blur } from '../../math/filter.js';
import { mean, minBy, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, type Side } from '../../model/body.js';
import { FACE_LINES } from '../../vision/face-landmarks.js';
import { type HeadPiece, type HeadView, middleOfPiece } from './head-view.js';
import { centreOf, type Eye, type FaceMap, type Line, middleOf, widthOf } from './map.js';
import type { Portrait } from './portrait.js';
import { agreesWith, type Eyes, eyesFromPieces, outlineOf, paintedEyes } from './read-eyes.js';

/** In the eyes' spacing: how far above an eye its brow is taken to be where none is seen. */
const BROW_RISE = 0.22;
/** How far up or down the lips' seam is sought from the landmarks', and how far off it the lips are looked at. */
const SEAM = { slack: 0.07, lips: 0.13 };
/** A seam is darker than this share of the brighter lip. */
const SEAM_DARKNESS = 0.85;
/** A drawn smile may run on past the lips, so no mouth is cut wider than this. */
const WIDEST_MOUTH = 1.05;

function middleLine(view: HeadView, piece: HeadPiece): Line | undefined {
  const outline = outlineOf(view, piece, (other) => other === piece);
  return outline?.upper.map((top, at) => view.onFace(vec3.lerp(top, outline.lower[at], 0.5)));
}

function browOf(view: HeadView, eye: Eye, unit: number, side: Side, landmarks?: readonly Vec3[]): Line {
  if (landmarks && eye.kind !== 'button')
    return FACE_LINES.brow[side].map((index) => landmarks[index]).sort((a, b) => a[0] - b[0]);
  const [x, top] = middleOf(eye.upper);
  const sights = range(20).flatMap((step) => view.see(x, top + 0.025 * step * unit) ?? []);
  const isBrow = ({ bounds }: HeadPiece): boolean => {
    const [width, height] = extentOf(bounds);
    return (
      bounds.min[0] * bounds.max[0] > 0 && bounds.max[1] > top + 0.02 * unit && width < unit && width > 1.3 * height
    );
  };
  const piece = sights.map((sight) => sight.piece).find(isBrow);
  const seen = piece && middleLine(view, piece);
  return (
    seen ?? [-0.25, 0, 0.25].map((step) => view.onFace([x + step * unit, top + BROW_RISE * unit, centreOf(eye)[2]]))
  );
}

/**
 * A thin, wide piece under the eyes that is named as a mouth. A moustache has that shape too, so shape is not enough.
 */
function drawnSeam(view: HeadView, eyes: Eyes, unit: number): Line | undefined {
  const isMouth = (piece: HeadPiece): boolean => {
    const [[width, height, depth], [x, y]] = [extentOf(piece.bounds), middleOfPiece(piece)];
    const isPlaced = Math.abs(x) < 0.15 * unit && y < centreOf(eyes.left)[1] - 0.3 * unit;
    return (
      /mouth|lips|smile/i.test(piece.names) && isPlaced && width < 1.3 * unit && Math.max(height, depth) < width / 2
    );
  };
  return view.pieces
    .filter(isMouth)
    .map((piece) => middleLine(view, piece))
    .find(Boolean);
}

/** The landmarks' seam, drawn onto the dark line between the lips, or why there is none. */
function seenSeam(view: HeadView, portrait: Portrait, landmarks: readonly Vec3[], unit: number): Line | string {
  const rough = FACE_LINES.upperLip.map((upper, at) =>
    vec3.lerp(landmarks[upper], landmarks[FACE_LINES.lowerLip[at]], 0.5),
  );
  const brightness = (line: Line, rise: number): number =>
    mean(line.map((point) => portrait.brightnessAt(vec3.addScaled(point, vec3.Y, rise * unit))));
  const darkest = (line: Line, about: number, slack: number): number =>
    minBy(
      range(21).map((step) => about + (slack * (step - 10)) / 10),
      (rise) => brightness(line, rise) + 0.3 * Math.abs(rise - about),
    ) ?? about;
  const shift = darkest(rough.slice(1, -1), 0, SEAM.slack);
  const rises = blur(
    rough.map((point) => darkest([point], shift, SEAM.slack / 3)),
    1,
  );
  const squeeze = Math.min(1, (WIDEST_MOUTH * unit) / widthOf(rough));
  const seam = rough.map(([x, y, z], at): Vec3 => [x * squeeze, y + rises[at] * unit, z]).sort((a, b) => a[0] - b[0]);
  const lips = [1, -1].map((way) => seam.map(([x, y]) => view.see(x, y + way * 0.05 * unit)));
  const skin = view.see(0, (middleOf(seam)[1] + landmarks[FACE_LINES.upperLid.left[0]][1]) / 2)?.piece;
  if (lips.some((lip) => lip.filter((sight) => sight?.piece === skin).length < 0.7 * seam.length))
    return 'something covers its mouth';
  const inner = seam.slice(1, -1);
  if (brightness(inner, 0) > SEAM_DARKNESS * Math.max(brightness(inner, SEAM.lips), brightness(inner, -SEAM.lips)))
    return 'no line shows between its lips';
  return seam.map(([x, y, z], at) => [
    x,
    y,
    Math.min(
      ...lips.map((lip) => (lip[at]?.piece === skin ? (lip[at]?.point[2] ?? z) : Infinity)),
      middleOf(seam)[2] + 0.2 * unit,
    ),
  ]);
}

/** Down the middle from the mouth, where the face falls away to the neck. */
function chinUnder(view: HeadView, [x, y, z]: Vec3, unit: number): number {
  const heights = range(30).map((step) => y - 0.04 * step * unit);
  return (
    heights.find((height) => (view.see(x, height)?.point[2] ?? -Infinity) < z - 0.55 * unit) ??
    heights[heights.length - 1]
  );
}

export interface FaceReading {
  map: FaceMap;
  /** Why it has no mouth, if it has none. */
  mouthless?: string;
}

/** Or why it cannot be read. */
export function readFace(view: HeadView, portrait: Portrait, seen?: readonly Vec3[]): FaceReading | string {
  const eyes = eyesFromPieces(view, portrait, seen) ?? (seen && paintedEyes(view, portrait, seen));
  if (!eyes)
    return seen
      ? 'a face shows from the front, but not where its eyes begin and end'
      : 'no face shows from the front, and no pieces are eyes';
  const landmarks = seen && agreesWith(seen, eyes) ? seen : undefined;
  const unit = centreOf(eyes.left)[0] - centreOf(eyes.right)[0];
  const found =
    drawnSeam(view, eyes, unit) ??
    (landmarks ? seenSeam(view, portrait, landmarks, unit) : 'no mouth shows from the front');
  const seam = typeof found === 'string' ? undefined : found;
  const brows = bySide((side) => browOf(view, eyes[side], unit, side, landmarks));
  const chin = seam ? chinUnder(view, middleOf(seam), unit) : view.bounds.min[1];
  return {
    map: { unit, eyes, brows, seam, chin },

    mouthless: typeof found === 'string' ? found : undefined,
  };
}
