// The hand that a freed arm ends in.
import { BORDER_CELLS, cellAt, centreOf, sideSteps } from '../../geometry/grid.js';
import { volumeSurface } from '../../geometry/surface-nets.js';
import { UNITS_PER_CELL, type Volume } from '../../geometry/volume.js';
import { boundsOf } from '../../math/bounds.js';
import { mean, minBy, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Surface } from '../../model/mesh.js';
import type { ArmJoints } from '../../rig/humanoid/joints.js';
import { forearmCell } from './free-arm.js';

export interface OldHand {
  /** With the wrist and the fingertip where they are seen to be, now that nothing hides them. */
  arm: ArmJoints;
  cells: number[];
  /** Those and the lower forearm's. */
  ofArm: ReadonlySet<number>;
}

/** In its own lengths: what reaches farther from the wrist is held, and is no part of the hand. */
const HELD_REACH = 1.6;
/** As shares of the forearm: how far up it the arm is followed, and how far up and down the wrist may be moved. */
const FOLLOWED = 0.45;
const WRIST_SLACK = [0.25, 0.12];
/** A wrist at the end of that range must be this share thinner to be taken. */
const MOVE_COST = 0.1;

/** Undefined if it runs on too far to be a hand alone. A wrist that `isPinned` stays. */
export function findOldHand(volume: Volume, arm: ArmJoints, isPinned: boolean): OldHand | undefined {
  const { elbow, wrist, fingertip } = arm;
  const [along, length, steps] = [vec3.direction(elbow, wrist), vec3.distance(elbow, wrist), sideSteps(volume)];
  const reach = Math.max(HELD_REACH * vec3.distance(wrist, fingertip), 0.9 * length);
  const aheadOf = (cell: number): number => vec3.dot(vec3.sub(centreOf(volume, cell), wrist), along);
  const ofArm = new Set([forearmCell(volume, elbow, wrist)]);
  const slabs = new Map<number, Vec3[]>();
  const slabOf = (cell: number): number => Math.round(aheadOf(cell) / (2 * volume.cell));
  for (const cell of ofArm) {
    if (vec3.distance(centreOf(volume, cell), wrist) > reach) return undefined;
    const slab = slabs.get(slabOf(cell)) ?? [];
    slab.push(centreOf(volume, cell));
    slabs.set(slabOf(cell), slab);
    for (const step of steps)
      if (volume.values[cell + step] < 0 && !ofArm.has(cell + step) && aheadOf(cell + step) > -FOLLOWED * length)
        ofArm.add(cell + step);
  }
  const middleOf = (slab: number): Vec3 => vec3.average(slabs.get(slab) ?? [wrist]);
  // By its width, since a palm has about the wrist's area.
  const widthOf = (slab: number): number => {
    const middle = middleOf(slab);
    return mean(slabs.get(slab)?.map((point) => vec3.distance(point, middle)) ?? [Infinity]);
  };
  const [up, down] = WRIST_SLACK.map((share) => (isPinned ? 0 : Math.floor((share * length) / (2 * volume.cell))));
  const tries = range(up + down + 1).map((step) => step - up);
  const thinnest = minBy(tries, (slab) => widthOf(slab) * (1 + (MOVE_COST * Math.abs(slab)) / (up || 1))) ?? 0;
  const cells = [...ofArm].filter((cell) => slabOf(cell) > thinnest);
  if (!cells.length) return undefined;
  return {
    arm: { ...arm, wrist: isPinned ? wrist : middleOf(thinnest), fingertip: middleOf(Math.max(...slabs.keys())) },
    cells,
    ofArm,
  };
}

/** The surface of some cells alone. */
export function surfaceOfCells(volume: Volume, cells: readonly number[]): Surface {
  const { min, max } = boundsOf(cells.flatMap((cell) => centreOf(volume, cell)));
  const [nx, ny, nz] = vec3.sub(max, min).map((span) => Math.round(span / volume.cell) + 1 + 2 * BORDER_CELLS);
  const origin = vec3.addScaled(min, [1, 1, 1], -BORDER_CELLS * volume.cell);
  const own = { nx, ny, nz, origin, cell: volume.cell, values: new Int8Array(nx * ny * nz).fill(UNITS_PER_CELL / 2) };
  for (const cell of cells) own.values[cellAt(own, centreOf(volume, cell))] = volume.values[cell];
  return volumeSurface(own);
}
