// Cuts an arm from whatever it is fused to, from the armpit down.
import {
  BORDER_CELLS,
  blurCells,
  cellAt,
  cellCount,
  centreOf,
  gridAround,
  interiorMask,
  neighbourSteps,
  sampleField,
  sideSteps,
} from '../../geometry/grid.js';
import { grow } from '../../geometry/shapes.js';
import type { Solid } from '../../geometry/solid.js';
import { FAR, reshape, UNITS_PER_CELL, type Volume } from '../../geometry/volume.js';
import { boundsOf } from '../../math/bounds.js';
import * as polyline from '../../math/polyline.js';
import { range, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { type Side, sideSign } from '../../model/body.js';
import type { HumanoidJoints } from '../../rig/humanoid/joints.js';
import { type HandColorTest, voteRoundArm } from './arm-votes.js';
import { armLine, DEEPEST_ARMPIT } from './joins.js';
import { leastCut } from './least-cut.js';

/** The air that a cut leaves, in the volume's cells. Any less would close again across a cell's diagonal. */
export const GAP_CELLS = 2.2;
/** A join that survives is cut again this much wider. */
const SECOND_CUT = 1.8;
/** The shares of what is not arm, round a cut, that the body fills where it is only cloth. */
const THIN_CLOTH = { under: 0.55, over: 0.8 };
/** The cut is found on a grid with this many cells along the arm. */
const CELLS_ALONG = 100;

/** The volume round a line, on a grid whose cells are `step` of its own across. */
function solidRound(volume: Volume, line: readonly Vec3[], margin: number, step: number): Solid {
  const loose = gridAround(grow(boundsOf(line.flat()), margin), step * volume.cell);
  const [x0, y0, z0] = vec3.sub(loose.origin, volume.origin).map((offset) => Math.round(offset / volume.cell));
  const grid = { ...loose, origin: vec3.addScaled(volume.origin, [x0, y0, z0], volume.cell) };
  const { nx, ny, nz, values } = volume;
  // A cell that the surface nearly reaches is filled too, so that no thin web is missed.
  const slack = Math.min(FAR, 0.4 * step * UNITS_PER_CELL);
  const filled = interiorMask(grid, BORDER_CELLS).map((isInterior, at) => {
    const x = x0 + step * (at % grid.nx);
    const y = y0 + step * (Math.floor(at / grid.nx) % grid.ny);
    const z = z0 + step * Math.floor(at / (grid.nx * grid.ny));
    return +(
      isInterior &&
      Math.min(x, y, z) >= 0 &&
      x < nx &&
      y < ny &&
      z < nz &&
      values[x + nx * (y + ny * z)] < slack
    );
  });
  return { ...grid, filled };
}

function cutArm(
  volume: Volume,
  joints: HumanoidJoints,
  side: Side,
  hasHandColor: HandColorTest,
  widening: number,
): void {
  const line = armLine(joints, side);
  const length = polyline.lengthOf(line);
  const solid = solidRound(volume, line, 0.36 * length, Math.max(1, Math.round(length / CELLS_ALONG / volume.cell)));
  const { votes, armpit, downArm } = voteRoundArm(solid, joints, side, hasHandColor);
  const sides = leastCut(solid, votes);
  const [arm, body, contact] = range(3).map(() => new Float32Array(cellCount(solid)));
  for (const [at, { cell }] of votes.entries()) (sides[at] > 0 ? arm : body)[cell] = 1;
  const flesh = arm.map((own, cell) => solid.filled[cell] - own);
  const joined = votes.filter(({ cell }) => arm[cell] && sideSteps(solid).some((step) => body[cell + step]));
  if (!joined.length) return;
  for (const { cell } of joined) contact[cell] = 1;
  const [ofArm, ofBody, nearContact, bulk] = [arm, body, contact, flesh].map((cells) => blurCells(solid, cells, 2));
  // Across a flat cut, the blurred sides differ by about this for each cell of the way.
  const slope = 0.7 / solid.cell;
  const gap = widening * GAP_CELLS * volume.cell;
  const bounds = grow(boundsOf(joined.flatMap(({ cell }) => centreOf(solid, cell))), 3 * solid.cell);
  reshape(volume, bounds, (distance, ...point) => {
    if (distance > volume.cell || sampleField(solid, nearContact, point) < 0.01) return distance;
    const [a, b] = [sampleField(solid, ofArm, point), sampleField(solid, ofBody, point)];
    // Thin cloth would be cut right through, so the arm gives up the whole gap there.
    const thinness = smoothstep(THIN_CLOTH.over, THIN_CLOTH.under, sampleField(solid, bulk, point) / (1.001 - a));
    const across = Math.atanh((0.999 * (a - b)) / (a + b)) / slope - 0.8 * thinness * gap;
    const above = vec3.distance(point, armpit) < length / 3 ? vec3.dot(vec3.sub(armpit, point), downArm) : 0;
    return Math.max(distance, gap / 2 - Math.hypot(across, Math.max(0, above)));
  });
}

/** A cell of a forearm's flesh. Its bone may lie in the cut, so the first from outside is taken. */
export function forearmCell(volume: Volume, elbow: Vec3, wrist: Vec3): number {
  const [middle, length] = [vec3.lerp(elbow, wrist, 0.7), vec3.distance(elbow, wrist)];
  const outwards = vec3.normalize(vec3.reject([Math.sign(wrist[0]), 1, 0], vec3.direction(elbow, wrist)));
  const cells = polyline
    .resample([vec3.addScaled(middle, outwards, 0.15 * length), middle], volume.cell)
    .map((point) => cellAt(volume, point));
  return cells.find((cell) => volume.values[cell] < 0) ?? cells[cells.length - 1];
}

/** The cells of an arm past its armpit, or nothing if they run on to the body's middle. */
function armCells(
  volume: Volume,
  joints: HumanoidJoints,
  side: Side,
): { cells: number[]; seen: Uint8Array } | undefined {
  const [shoulder, elbow, wrist] = armLine(joints, side);
  const [armpit, downArm] = [vec3.lerp(shoulder, elbow, DEEPEST_ARMPIT), vec3.direction(shoulder, elbow)];
  const [seen, steps] = [new Uint8Array(volume.values.length), sideSteps(volume)];
  const [queue, cells] = [[forearmCell(volume, elbow, wrist)], [] as number[]];
  for (const cell of queue) {
    const point = centreOf(volume, cell);
    if (sideSign(side) * point[0] < 0) return undefined;
    const past = vec3.dot(vec3.sub(point, armpit), downArm);
    if (past < 0) continue;
    if (past > 3 * volume.cell) cells.push(cell);
    for (const step of steps) {
      if (!seen[cell + step] && volume.values[cell + step] < 0) queue.push(cell + step);
      seen[cell + step] = 1;
    }
  }
  return { cells, seen };
}

/**
 * The layer of cells round a freed arm, which must stay empty or surfacing would join it on again. Any of them that
 * touch it by an edge or a corner are emptied, in place.
 */
export function airRound(volume: Volume, joints: HumanoidJoints, side: Side): Set<number> {
  const [arm, steps, { values }, air] = [
    armCells(volume, joints, side),
    neighbourSteps(volume),
    volume,
    new Set<number>(),
  ];
  for (const cell of arm?.cells ?? []) {
    for (const step of steps) {
      if (values[cell + step] < 0 && !arm?.seen[cell + step]) values[cell + step] = UNITS_PER_CELL / 4;
      if (values[cell + step] >= 0) air.add(cell + step);
    }
  }
  return air;
}

/** Cuts an arm that is still joined to the body again, and wider, in place. */
export function cutAgain(volume: Volume, joints: HumanoidJoints, side: Side, hasHandColor: HandColorTest): void {
  if (!armCells(volume, joints, side)) cutArm(volume, joints, side, hasHandColor, SECOND_CUT);
}

/** Parts an arm from the body by the smallest cut that will, in place. */
export function freeArm(volume: Volume, joints: HumanoidJoints, side: Side, hasHandColor: HandColorTest): void {
  cutArm(volume, joints, side, hasHandColor, 1);
  cutAgain(volume, joints, side, hasHandColor);
}
