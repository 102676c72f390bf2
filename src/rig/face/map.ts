// Where a face's features are, in model space.
import type { Bounds } from '../../math/bounds.js';
import { clamp } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Side } from '../../model/body.js';

/** Points in order of X. */
export type Line = readonly Vec3[];

export interface Eye {
  /** A ball behind lids, a piece that lies on the skin, or only the skin's own paint and shape. */
  kind: 'lidded' | 'button' | 'painted';
  /** The edges of what shows of it. */
  upper: Line;
  lower: Line;
  /** Round its piece, unless it is painted. */
  bounds?: Bounds;
}

export interface FaceMap {
  /** Metres between the eyes' middles, by which every feature is sized. */
  unit: number;
  eyes: Record<Side, Eye>;
  brows: Record<Side, Line>;
  /** Where the lips meet, from corner to corner. */
  seam?: Line;
  /** The Y of the chin's lowest point. */
  chin: number;
}

/** A line's point at an X, held at its ends. */
export function lineAt(line: Line, x: number): Vec3 {
  const found = line.findIndex((point) => point[0] >= x);
  const next = found < 0 ? line.length - 1 : Math.max(1, found);
  const [from, to] = [line[next - 1], line[next]];
  return vec3.lerp(from, to, clamp((x - from[0]) / (to[0] - from[0] || 1), 0, 1));
}

export function widthOf(line: Line): number {
  return line[line.length - 1][0] - line[0][0];
}

export function middleOf(line: Line): Vec3 {
  return lineAt(line, line[0][0] + widthOf(line) / 2);
}

/** An X as it lies across a line: from -1 at its start to 1 at its end. */
export function across(line: Line, x: number): number {
  return (2 * (x - line[0][0])) / widthOf(line) - 1;
}

export function centreOf({ upper, lower }: Eye): Vec3 {
  return vec3.lerp(middleOf(upper), middleOf(lower), 0.5);
}

/** How far a point lies outside an eye's outline, seen from the front. It is negative inside. */
export function outside({ upper, lower }: Eye, [x, y]: Vec3): number {
  return Math.max(
    y - lineAt(upper, x)[1],
    lineAt(lower, x)[1] - y,
    ((Math.abs(across(upper, x)) - 1) * widthOf(upper)) / 2,
  );
}

/** Metres by which the lower face is sized: a wide, short face has a smaller jaw than its eyes would give it. */
export function jawUnit({ unit, eyes }: FaceMap, seam: Line): number {
  return Math.min(unit, (centreOf(eyes.left)[1] - middleOf(seam)[1]) / 1.05);
}

/** The shape of parted lips: 1 in the middle of the mouth, and 0 from its corners outwards. */
export function lensAt(seam: Line, x: number): number {
  return Math.max(0, 1 - Math.abs(across(seam, x)) ** 3) ** 0.8;
}
