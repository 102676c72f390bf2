// Which of a head's vertices are skin, eyes, teeth or headgear, and how much of each the jaw carries.
import { edgeGraph } from '../../geometry/topology.js';
import { diffuse } from '../../kernels/diffusion.js';
import { extentOf } from '../../math/bounds.js';
import { solveLeastSquares } from '../../math/least-squares.js';
import { clamp, lerp, mean, minBy, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, SIDES, type Side } from '../../model/body.js';
import { type HeadPiece, type HeadView, middleOfPiece } from './head-view.js';
import { centreOf, type FaceMap, jawUnit, type Line, lensAt, lineAt, middleOf } from './map.js';
import { isWithin } from './read-eyes.js';

/** A vertex that a face's shapes may move. */
export interface FaceVertex {
  vertex: number;
  point: Vec3;
  /** `inside` is teeth or a tongue, which only the jaw moves. A side is that eye's own piece. */
  kind: 'skin' | 'inside' | Side;
  /** From -1 on the upper lip's side of the mouth to 1 on the lower's. */
  lip: number;
  /** The jaw's share of it. */
  jaw: number;
}

export interface FaceAnatomy {
  vertices: FaceVertex[];
  /** What each eye turns about. */
  pivots: Record<Side, Vec3>;
  hinge?: Vec3;
}

// In the jaw's unit.
/** The jaw's hinge lies this far above and behind the lips. */
const HINGE = { up: 0.55, back: 1.4 };
/** Within this of the seam, only the mesh's own edges tell which lip a vertex is of. */
const LIP_BAND = 0.09;
/** The root of a tongue may reach this far below the chin. */
const THROAT = 0.5;
/** The corners of the mouth take this share of the jaw's movement. */
const CORNER_SHARE = 0.42;

/** Metres under the line along which a face parts: the seam, and behind it a line that rises to the hinge. */
function depthUnder(seam: Line, hinge: Vec3, [x, y, z]: Vec3): number {
  const [, level, front] = lineAt(seam, x);
  return lerp(level, hinge[1], 0.6 * smoothstep(lerp(front, hinge[2], 0.5), hinge[2], z)) - y;
}

/** For each welded vertex. */
function lipSides({ welded }: HeadView, seam: Line, hinge: Vec3, unit: number): Float32Array {
  const depths = new Float32Array(welded.positions.length / 3).map((_, vertex) =>
    depthUnder(seam, hinge, vec3.read(welded.positions, vertex)),
  );
  const pull = depths.map((depth) => (Math.abs(depth) > LIP_BAND * unit ? 50 : 0.01));
  return diffuse(edgeGraph(welded), pull, depths.map(Math.sign), 1).map((side) => clamp(3 * side, -1, 1));
}

function jawShare(point: Vec3, lip: number, seam: Line, hinge: Vec3, chin: number, unit: number): number {
  const apart =
    1 - (1 - lensAt(seam, point[0])) * (1 - smoothstep(0, 0.6 * unit, Math.abs(depthUnder(seam, hinge, point))));
  const share = CORNER_SHARE + apart * lip * (lip > 0 ? 1 - CORNER_SHARE : CORNER_SHARE);
  return (
    share *
    smoothstep(hinge[2] - 0.1 * unit, hinge[2] + 0.8 * unit, point[2]) *
    smoothstep(chin - 0.8 * unit, chin - 0.05 * unit, point[1])
  );
}

/** The middle of the ball that best fits some points. */
function ballCentre(points: readonly Vec3[], size: number): Vec3 {
  const middle = vec3.average(points);
  const local = points.map((point) => vec3.scale(vec3.sub(point, middle), 1 / size));
  const { solution } = solveLeastSquares(
    local.map((point) => [...point, 1]),
    local.map((point) => vec3.dot(point, point) / 2),
  );
  return vec3.addScaled(middle, vec3.capped(vec3.read(solution, 0), 1), size);
}

function kindOf(
  piece: HeadPiece,
  view: HeadView,
  map: FaceMap,
  balls: Partial<Record<Side, HeadPiece>>,
): FaceVertex['kind'] | undefined {
  const eye = SIDES.find((side) => {
    const ball = balls[side];
    // A lash or a tear line lies over a ball too, but is off its middle.
    const isOnIt =
      ball &&
      isWithin(piece, ball) &&
      (map.eyes[side].kind === 'button' || extentOf(piece.bounds)[1] > 0.7 * extentOf(piece.bounds)[0]);
    return piece === ball || isOnIt;
  });
  if (eye) return eye;
  const [{ seam, unit, brows }, { min, max }] = [map, piece.bounds];
  const [, level] = centreOf(map.eyes.left);
  if (piece === view.see(0, level)?.piece || piece === view.see(centreOf(map.eyes.left)[0], level - 0.45 * unit)?.piece)
    return 'skin';
  if (max[1] > middleOf(brows.left)[1] + 0.4 * unit || max[0] - min[0] > 2.6 * unit || min[1] < map.chin - 2 * unit)
    return undefined;
  if (!seam) return 'skin';
  const [, y, z] = middleOf(seam);
  const jaw = jawUnit(map, seam);
  // A neck that ends in a collar is a small piece behind the mouth too, but goes far below the chin or behind the hinge.
  const isInside =
    min[1] > map.chin - THROAT * jaw &&
    middleOfPiece(piece)[2] > z - HINGE.back * jaw &&
    Math.abs(middleOfPiece(piece)[1] - y) < 0.6 * unit &&
    max[2] < z - 0.02 * jaw &&
    min[2] < z - 0.25 * jaw;
  return isInside && min[0] * max[0] < 0 ? 'inside' : 'skin';
}

/**
 * Of the pieces in a mouth, those of the lower jaw. Teeth need not meet at the seam, so they are set against each
 * other.
 */
function lowerPieces(
  pieces: readonly HeadPiece[],
  positions: Float32Array,
  seam: number,
  unit: number,
): Set<HeadPiece> {
  const levels = pieces.map(({ vertices, bounds }) => {
    const front = vertices.filter((vertex) => positions[3 * vertex + 2] > bounds.max[2] - 0.15 * unit);
    return mean(front.map((vertex) => positions[3 * vertex + 1]));
  });
  const [low, high] = [Math.min(...levels), Math.max(...levels)];
  const bite = high - low > 0.08 * unit ? lerp(low, high, 0.65) : seam - 0.1 * unit;
  return new Set(pieces.filter((_, at) => levels[at] < bite));
}

export function anatomyOf(view: HeadView, map: FaceMap): FaceAnatomy {
  const { seam, eyes, chin } = map;
  const { positions } = view.character.mesh;
  const balls = bySide((side) => {
    const [{ bounds }, [x, y]] = [eyes[side], centreOf(eyes[side])];
    const gapTo = ({ bounds: own }: HeadPiece): number =>
      bounds ? vec3.distance(own.min, bounds.min) + vec3.distance(own.max, bounds.max) : 0;
    const piece = bounds ? minBy(view.pieces, gapTo) : view.see(x, y)?.piece;
    return piece && extentOf(piece.bounds)[0] < map.unit ? piece : undefined;
  });
  const pivots = bySide((side) => {
    const ball = balls[side];
    if (!ball || eyes[side].kind === 'button') return vec3.addScaled(centreOf(eyes[side]), vec3.Z, -0.6 * map.unit);
    return ballCentre(
      ball.vertices.map((vertex) => vec3.read(positions, vertex)),
      extentOf(ball.bounds)[0],
    );
  });
  const unit = seam ? jawUnit(map, seam) : map.unit;
  const hinge = seam && vec3.addScaled(middleOf(seam), [0, HINGE.up, -HINGE.back], unit);
  const lips = seam && hinge && lipSides(view, seam, hinge, unit);
  const kinds = view.pieces.map((piece) => kindOf(piece, view, map, balls));
  const lowerJaw = lowerPieces(
    view.pieces.filter((_, at) => kinds[at] === 'inside'),
    positions,
    seam ? middleOf(seam)[1] : 0,
    unit,
  );
  const vertices = view.pieces.flatMap((piece, at) => {
    const kind = kinds[at];
    if (!kind) return [];
    return piece.vertices
      .filter((vertex) => view.shares.has(vertex))
      .map((vertex): FaceVertex => {
        const [point, lip] = [vec3.read(positions, vertex), lips?.[view.welded.weldedOf[vertex]] ?? -1];
        if (!seam || !hinge || (kind !== 'skin' && kind !== 'inside')) return { vertex, point, kind, lip, jaw: 0 };
        const share = kind === 'skin' ? jawShare(point, lip, seam, hinge, chin, unit) : +lowerJaw.has(piece);
        return { vertex, point, kind, lip, jaw: share * (view.shares.get(vertex) ?? 0) };
      });
  });
  return { vertices, pivots, hinge };
}
