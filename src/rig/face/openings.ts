// Cuts a mouth along its seam, and painted eyes out along their lids.
import { Carver, type Corners } from '../../geometry/carver.js';
import { facesRound } from '../../geometry/topology.js';
import { boundsOf } from '../../math/bounds.js';
import { range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Character } from '../../model/character.js';
import { withTriangles } from '../../model/edit.js';
import { vertexCount } from '../../model/mesh.js';
import type { HeadView } from './head-view.js';
import { across, centreOf, type Eye, type Line, lineAt, middleOf, outside, widthOf } from './map.js';

// Lengths here are in the eyes' spacing.
/** Edges at a cut are split down to this, and may be longer by `GROWTH` of their distance from it. */
const FINEST_EDGE = 0.075;
const GROWTH = 0.45;
const REFINED_REACH = 0.6;
const REFINING_ROUNDS = 6;
/** A vertex this near to a cut is on it. */
const SLACK = 0.004;
/** Skin shows this far from a line that is drawn on as a piece. */
const BESIDE = 0.12;
/** How deep a cut goes. */
const DEPTH = 0.3;
/** The lower lip is moved up into the upper by this, so that nothing welds them again or shows between. */
const PARTING = 0.0015;

/** Whether the lips are apart in the mesh: no way leads from one to the other through the middle of the mouth. */
export function isMouthOpen(view: HeadView, seam: Line, unit: number): boolean {
  const [{ welded }, [x, y, z]] = [view, middleOf(seam)];
  const [upper, lower] = [1, -1].map((way) => view.see(x, y + way * 0.1 * unit)?.face);
  if (upper === undefined || lower === undefined) return false;
  const { starts, faces } = facesRound(welded);
  const cornersOf = (face: number): number[] => Array.from(welded.indices.subarray(3 * face, 3 * face + 3));
  const isInFront = (face: number): boolean => {
    const { min, max } = boundsOf(cornersOf(face).flatMap((vertex) => vec3.read(welded.positions, vertex)));
    const reach = widthOf(seam) / 8;
    return (
      max[0] > x - reach &&
      min[0] < x + reach &&
      max[2] > z - DEPTH * unit &&
      min[1] < y + unit / 2 &&
      max[1] > y - unit / 2
    );
  };
  const reached = new Set([upper]);
  for (const face of reached) {
    for (const vertex of cornersOf(face))
      for (const other of faces.subarray(starts[vertex], starts[vertex + 1])) if (isInFront(other)) reached.add(other);
  }
  return !reached.has(lower);
}

/** A carver of the pieces that show along some lines, with the faces round those fine enough to bend. */
function refinedRound(view: HeadView, lines: readonly Line[], unit: number): Carver {
  const { mesh } = view.character;
  const gapTo = (point: Vec3): number => Math.min(...lines.map((line) => vec3.distance(point, lineAt(line, point[0]))));
  const { min, max } = boundsOf(lines.flat(2));
  const reach = REFINED_REACH * unit;
  const pieces = new Set(
    lines.map(middleOf).flatMap(([x, y]) => [-BESIDE, 0, BESIDE].map((step) => view.see(x, y + step * unit)?.piece)),
  );
  const isNear = (corners: Corners, axis: number): boolean => {
    const places = corners.map((vertex) => mesh.positions[3 * vertex + axis]);
    return Math.max(...places) > min[axis] - reach && Math.min(...places) < max[axis] + reach;
  };
  pieces.delete(undefined);
  const carver = new Carver(
    mesh,
    (corners) => pieces.has(view.pieceOf.get(corners[0])) && range(3).every((axis) => isNear(corners, axis)),
  );
  const halve = (from: Vec3, to: Vec3): number | undefined => {
    const gap = gapTo(vec3.lerp(from, to, 0.5));
    return gap < reach && vec3.distance(from, to) > FINEST_EDGE * unit + GROWTH * gap ? 0.5 : undefined;
  };
  for (let round = 0; round < REFINING_ROUNDS && carver.split(halve); round++);
  return carver;
}

export interface CutMouth {
  character: Character;
  /** The cut edges of the lips. */
  upper: Line;
  lower: Line;
}

export function cutMouth(view: HeadView, seam: Line, unit: number): CutMouth {
  const carver = refinedRound(view, [seam], unit);
  const levelOf = ([x, y]: Vec3): number => y - lineAt(seam, x)[1];
  const isInMouth = ([x, , z]: Vec3): boolean => Math.abs(across(seam, x)) < 1 && z > lineAt(seam, x)[2] - DEPTH * unit;
  const isOnSeam = (point: Vec3): boolean => Math.abs(levelOf(point)) <= 1.01 * SLACK * unit && isInMouth(point);
  carver.splitAlong(levelOf, SLACK * unit, isInMouth);
  const copies = new Map<number, number>();
  const lowerCopy = (vertex: number): number => {
    if (!isOnSeam(carver.pointOf(vertex))) return vertex;
    const copy = copies.get(vertex) ?? carver.addVertex(vertex, vertex, 0);
    copies.set(vertex, copy);
    return copy;
  };
  carver.faces = carver.faces.map((corners) =>
    levelOf(carver.centreOf(corners)) < 0 ? (corners.map(lowerCopy) as Corners) : corners,
  );
  const { asset, origins } = withTriangles(view.character, carver.indices, carver.blends);
  const [isLower, { positions }] = [new Set(copies.values()), asset.mesh];
  const lowered = range(vertexCount(asset.mesh)).filter((vertex) => isLower.has(origins[vertex]));
  for (const vertex of lowered) positions[3 * vertex + 1] += PARTING * unit;
  const lineOf = (vertices: number[]): Line =>
    vertices
      .map((vertex) => vec3.read(positions, vertex))
      .sort((a, b) => a[0] - b[0])
      .filter((point, at, all) => !at || vec3.distance(point, all[at - 1]) > (PARTING * unit) / 2);
  const upper = lineOf(range(origins.length).filter((vertex) => copies.has(origins[vertex])));
  return { character: asset, upper, lower: lineOf(lowered) };
}

/** Takes out all that lies inside the lids, down to the bottom of any hollow. */
export function cutEyes(view: HeadView, eyes: readonly Eye[], unit: number): Character {
  const carver = refinedRound(
    view,
    eyes.flatMap(({ upper, lower }) => [upper, lower]),
    0.6 * unit,
  );
  for (const eye of eyes) {
    const isInFront = ([, , z]: Vec3): boolean => z > centreOf(eye)[2] - 2 * DEPTH * unit;
    carver.splitAlong((point) => outside(eye, point), (SLACK * unit) / 2, isInFront);
    carver.faces = carver.faces.filter(
      (corners) => outside(eye, carver.centreOf(corners)) >= 0 || !isInFront(carver.centreOf(corners)),
    );
  }
  return withTriangles(view.character, carver.indices, carver.blends).asset;
}
