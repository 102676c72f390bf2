// Cuts an arm from whatever it is fused to, from the armpit down.
import {
  BORDER_CELLS,
  blurCells,
  cellAt,
  cellCount,
  centreOf,
  gridAround,
  interiorMask,
  sampleField,
  sideSteps,
} from '../../geometry/grid.js';
import { grow } from '../../geometry/shapes.js';
import { depthField, filledCells, type Solid } from '../../geometry/solid.js';
import { distanceIn, FAR, reshape, type Volume } from '../../geometry/volume.js';
import { boundsOf } from '../../math/bounds.js';
import * as polyline from '../../math/polyline.js';
import { median, minBy, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Side } from '../../model/body.js';
import type { HumanoidJoints } from '../../rig/humanoid/joints.js';
import { sectionAt } from '../../rig/humanoid/limb-line.js';
import { armLine } from './joins.js';
import { leastCut, type Vote } from './least-cut.js';

/** The air that a cut leaves, in the volume's cells. Any less would close again across a cell's diagonal. */
export const GAP_CELLS = 2.2;
/** The cut is found on a grid with this many cells along the arm. */
const CELLS_ALONG = 90;
/** The cut starts at this share of the upper arm, or this many of its radii from the shoulder if that is farther. */
const ARMPIT = { share: 0.36, radii: 1.4 };
/** In the arm's radii: how far from its bone a cut may run. */
const CUT_REACH = 3;
/** This much of the largest ball about a bone is surely that bone's. */
const CORE = 0.8;
/** The pull of a cell that is sure, and of one that is only as near to the arm's bone as its flesh should be. */
const PULL = { sure: 6, likely: 0.25 };
/** A hand's half width, as a share of its length. */
const HAND_REACH = 0.24;

interface Ball {
  centre: Vec3;
  /** Of the largest ball that fits in the solid. */
  radius: number;
}

/** The volume round a line, on a coarser grid. A cell is filled if its middle or any of six points round that is. */
function solidRound(volume: Volume, line: readonly Vec3[], margin: number, cell: number): Solid {
  const grid = gridAround(grow(boundsOf(line.flat()), margin), cell);
  const taps = [
    vec3.ZERO,
    ...[vec3.X, vec3.Y, vec3.Z].flatMap((axis) => [vec3.scale(axis, cell / 3), vec3.scale(axis, -cell / 3)]),
  ];
  const filled = interiorMask(grid, BORDER_CELLS).map((isInterior, at) => {
    const centre = centreOf(grid, at);
    const isDeep = volume.values[cellAt(volume, centre)] === FAR && cell < 4 * volume.cell;
    return +(isInterior && !isDeep && taps.some((tap) => distanceIn(volume, vec3.add(centre, tap)) < 0));
  });
  return { ...grid, filled };
}

function ballsAlong(solid: Solid, depth: Float32Array, points: readonly Vec3[]): Ball[] {
  return points.map((centre) => ({ centre, radius: solid.cell * Math.max(0, sampleField(solid, depth, centre) - 1) }));
}

/** The arm's line, drawn to the middle of its flesh, with the flesh's usual radius at each point. */
function traceArm(solid: Solid, line: readonly Vec3[]): { points: Vec3[]; radii: number[] } {
  const rough = polyline.resample(line, solid.cell);
  const sections = rough.map((point, at) => sectionAt(solid, point, polyline.tangentAt(rough, at, 4)));
  return {
    points: polyline.smooth(
      sections.map(({ centre }) => centre),
      3,
    ),
    radii: sections.map(({ radius }) => radius),
  };
}

/** The filled cells that can be reached from some, without entering any that `isBarred`. */
function flood(solid: Solid, starts: readonly number[], isBarred: (cell: number) => boolean): Set<number> {
  const reached = new Set(starts);
  const steps = sideSteps(solid);
  for (const cell of reached)
    for (const step of steps) if (solid.filled[cell + step] && !isBarred(cell + step)) reached.add(cell + step);
  return reached;
}

/** Who has a claim to each cell near the arm and below its armpit: 1 is the arm, and -1 the body. */
function castVotes(solid: Solid, joints: HumanoidJoints, side: Side): { votes: Vote[]; armpit: Vec3; downArm: Vec3 } {
  const [line, depth] = [armLine(joints, side), depthField(solid)];
  const { points, radii } = traceArm(solid, line);
  const [upper, wristAt] = [vec3.distance(line[0], line[1]), polyline.lengthOf(line.slice(0, 3)) / solid.cell];
  const radius = median(radii.slice(Math.round(upper / solid.cell / 2), Math.round(wristAt)));
  const downArm = vec3.direction(line[0], line[1]);
  const armpit = vec3.addScaled(line[0], downArm, Math.max(ARMPIT.share * upper, ARMPIT.radii * radius));
  const arm = ballsAlong(solid, depth, points);
  const { hip, knee, ankle } = joints.legs[side];
  const flank = polyline.resample([vec3.lerp(joints.neck, line[0], 0.4), hip, knee, ankle], 2 * solid.cell);
  const body = ballsAlong(solid, depth, flank);
  const inCore = (point: Vec3, { centre, radius: own }: Ball, share: number): boolean =>
    vec3.distance(point, centre) < share * own;

  const [near, far] = [new Map<number, Vote>(), [] as number[]];
  for (const cell of filledCells(solid)) {
    const point = centreOf(solid, cell);
    const at = minBy(range(Math.ceil(points.length / 3)), (third) => vec3.distance(point, points[3 * third])) ?? 0;
    const distance = vec3.distance(point, points[3 * at]);
    const isBody = body.some((ball) => inCore(point, ball, 1));
    if (distance > CUT_REACH * radius && isBody) far.push(cell);
    const isAbove = 3 * at * solid.cell < upper && vec3.dot(vec3.sub(point, armpit), downArm) < -3 * solid.cell;
    if (distance > CUT_REACH * radius || isAbove) continue;
    const usual =
      3 * at > wristAt ? HAND_REACH * vec3.distance(line[2], line[3]) : Math.min(radii[3 * at], 1.3 * radius);
    if (inCore(point, arm[3 * at], CORE) && distance < usual) near.set(cell, { cell, side: 1, pull: PULL.sure });
    else if (isBody) near.set(cell, { cell, side: -1, pull: PULL.sure });
    else near.set(cell, { cell, side: 1, pull: distance < usual ? PULL.likely : 0 });
  }
  // A sword reaches far from the arm too, but is not joined to the body out there.
  const isOut = (cell: number): boolean =>
    points.every((point, at) => at % 3 || vec3.distance(centreOf(solid, cell), point) > CUT_REACH * radius);
  for (const cell of flood(solid, far, (other) => near.has(other) || !isOut(other))) {
    if (sideSteps(solid).some((step) => near.has(cell + step))) near.set(cell, { cell, side: -1, pull: PULL.sure });
  }
  return { votes: [...near.values()], armpit, downArm };
}

/** Parts an arm from the body by the smallest cut that will, in place. `widening` repeats it wider. */
export function freeArm(volume: Volume, joints: HumanoidJoints, side: Side, widening = 1): void {
  const line = armLine(joints, side);
  const length = polyline.lengthOf(line);
  const solid = solidRound(volume, line, 0.4 * length, Math.max(volume.cell, length / CELLS_ALONG));
  const { votes, armpit, downArm } = castVotes(solid, joints, side);
  const sides = leastCut(solid, votes);
  const [arm, body, contact] = range(3).map(() => new Float32Array(cellCount(solid)));
  for (const [at, { cell }] of votes.entries()) (sides[at] > 0 ? arm : body)[cell] = 1;
  const joined = votes.filter(({ cell }) => arm[cell] && sideSteps(solid).some((step) => body[cell + step]));
  if (!joined.length) return;
  for (const { cell } of joined) contact[cell] = 1;
  const [ofArm, ofBody, nearContact] = [arm, body, contact].map((cells) => blurCells(solid, cells, 2));
  // Across a flat cut, the blurred sides differ by about this for each cell of the way.
  const slope = 0.7 / solid.cell;
  const gap = widening * GAP_CELLS * volume.cell;
  const bounds = grow(boundsOf(joined.flatMap(({ cell }) => centreOf(solid, cell))), 3 * solid.cell);
  reshape(volume, bounds, (distance, ...point) => {
    if (distance > volume.cell || sampleField(solid, nearContact, point) < 0.01) return distance;
    const [a, b] = [sampleField(solid, ofArm, point), sampleField(solid, ofBody, point)];
    const across = Math.atanh((0.999 * (a - b)) / (a + b)) / slope;
    const above = vec3.distance(point, armpit) < length / 3 ? vec3.dot(vec3.sub(armpit, point), downArm) : 0;
    return Math.max(distance, gap / 2 - Math.hypot(across, Math.max(0, above)));
  });
}
