import { DEGREE, lerp, range, sum } from '../math/scalar.js';
import type { RgbaImage } from '../model/material.js';
import { drawStrokes, type Ink, type Point, type Stroke } from './canvas.js';
import { CAP_HEIGHT, GLYPHS, MISSING_GLYPH } from './glyphs.js';

export interface TextStyle {
  /** The height of a capital, in pixels. */
  size: number;
  ink: Ink;
  bold?: boolean;
  /** An outline, which keeps text legible on a picture. */
  halo?: Ink;
}

interface Glyph {
  lines: Point[][];
  advance: number;
}

/** In glyph units. */
const LETTER_GAP = 3.7;
const SPACE: Glyph = { lines: [], advance: 5 };
const PEN_RADIUS = { regular: 0.8, bold: 1.1, halo: 2.4 };
const ARC_STEP_DEGREES = 15;

const parsed = new Map<string, Glyph>();

function pointsOf(token: string): Point[] {
  const [x, y, radiusX, radiusY, from, to] = token.split(',').map(Number);
  if (radiusX === undefined) return [[x, y]];
  const steps = Math.ceil(Math.abs(to - from) / ARC_STEP_DEGREES);
  return range(steps + 1).map((step) => {
    const angle = lerp(from, to, step / steps) * DEGREE;
    return [x + radiusX * Math.cos(angle), y + radiusY * Math.sin(angle)];
  });
}

function glyphOf(character: string): Glyph {
  if (/\s/.test(character)) return SPACE;
  let glyph = parsed.get(character);
  if (!glyph) {
    const lines = (GLYPHS[character] ?? MISSING_GLYPH).split(' | ').map((line) => line.split(' ').flatMap(pointsOf));
    glyph = { lines, advance: Math.max(...lines.flat().map(([x]) => x)) + LETTER_GAP };
    parsed.set(character, glyph);
  }
  return glyph;
}

/** Accented letters are drawn without their accents. */
function glyphsOf(text: string): Glyph[] {
  return Array.from(text.normalize('NFD').replace(/\p{Mark}/gu, ''), glyphOf);
}

/** In pixels. */
export function textWidth(text: string, { size }: TextStyle): number {
  return (sum(glyphsOf(text).map((glyph) => glyph.advance)) * size) / CAP_HEIGHT;
}

function shortened(text: string, style: TextStyle, maxWidth: number): string {
  if (textWidth(text, style) <= maxWidth) return text;
  let kept = '';
  for (const character of text) {
    if (textWidth(`${kept}${character}…`, style) > maxWidth) break;
    kept += character;
  }
  return kept && `${kept}…`;
}

/** Draws one line from the left end of its baseline, cut to `maxWidth` with an ellipsis. Returns the X of its end. */
export function drawText(image: RgbaImage, text: string, [x, y]: Point, style: TextStyle, maxWidth = Infinity): number {
  const unit = style.size / CAP_HEIGHT;
  const radius = unit * (style.bold ? PEN_RADIUS.bold : PEN_RADIUS.regular);
  const strokes: Stroke[] = [];
  let left = x;
  for (const { lines, advance } of glyphsOf(shortened(text, style, maxWidth))) {
    for (const line of lines) {
      const points = line.map(([across, up]): Point => [left + radius + across * unit, y - 0.5 - up * unit]);
      strokes.push(...points.slice(1).map((to, index) => ({ from: points[index], to, radius })));
    }
    left += advance * unit;
  }
  const widened = (stroke: Stroke): Stroke => ({ ...stroke, radius: unit * PEN_RADIUS.halo });
  if (style.halo) drawStrokes(image, strokes.map(widened), style.halo);
  drawStrokes(image, strokes, style.ink);
  return left;
}
