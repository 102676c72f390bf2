import { type Bounds, boundsOf } from '../math/bounds.js';
import type { Mat4 } from '../math/mat4.js';
import type { Pose } from '../model/skeleton.js';
import type { Skinner } from '../model/skinning.js';
import type { Figure } from './figure.js';

/** A cell of an outline, as a share of body height. */
export const FLANK_CELL = 0.006;

/** For each point, a bit for each side of a box that it lies beyond, by `margin` on Y and Z. The greatest X is no side. */
function sidesOf(points: Float32Array, { min, max }: Bounds, margin: number): Uint8Array {
  const sides = new Uint8Array(points.length / 3);
  const [leastX, leastY, leastZ] = [min[0], min[1] - margin, min[2] - margin];
  const [mostY, mostZ] = [max[1] + margin, max[2] + margin];
  for (let point = 0; point < sides.length; point++) {
    const y = points[3 * point + 1];
    const z = points[3 * point + 2];
    const beside = +(y < leastY) | (+(y > mostY) << 1) | (+(z < leastZ) << 2) | (+(z > mostZ) << 3);
    sides[point] = beside | (+(points[3 * point] < leastX) << 4);
  }
  return sides;
}

/** The outline of a body seen from one side: for each cell of a grid over Y and Z, the greatest X of its surface. */
export class Flank {
  private readonly reach: Float32Array;
  private readonly perCell: number;
  private readonly rows: number;
  private readonly columns: number;
  private readonly originY: number;
  private readonly originZ: number;

  /**
   * `cell` is the side of a cell, in the units of the packed xyz `points`. The outline is true only for places within
   * the Y and Z of `wanted`, and where it reaches past its least X.
   */
  constructor(points: Float32Array, triangles: Uint32Array, cell: number, wanted: Bounds) {
    const { min, max } = boundsOf(points);
    [this.originY, this.originZ] = [min[1], min[2]];
    this.perCell = 1 / cell;
    // One to spare, for rounding at the far edge.
    this.rows = Math.floor(Math.max(0, max[1] - min[1]) / cell) + 2;
    this.columns = Math.floor(Math.max(0, max[2] - min[2]) / cell) + 2;
    this.reach = new Float32Array(this.rows * this.columns).fill(-Infinity);
    const sides = sidesOf(points, wanted, 2 * cell);
    for (let at = 0; at < triangles.length; at += 3) {
      if (sides[triangles[at]] & sides[triangles[at + 1]] & sides[triangles[at + 2]]) continue;
      this.addTriangle(points, 3 * triangles[at], 3 * triangles[at + 1], 3 * triangles[at + 2]);
    }
  }

  /** How far the body reaches along X at a place; minus infinity beside the body. */
  reachAt(y: number, z: number): number {
    const row = Math.floor((y - this.originY) * this.perCell);
    const column = Math.floor((z - this.originZ) * this.perCell);
    const isBeside = row < 0 || column < 0 || row >= this.rows || column >= this.columns;
    return isBeside ? -Infinity : this.reach[row * this.columns + column];
  }

  /** Covers the triangle with points under a cell apart, which also catches one that is seen edge-on. */
  private addTriangle(points: Float32Array, a: number, b: number, c: number): void {
    const { reach, columns, perCell } = this;
    const x = points[a];
    const uX = points[b] - x;
    const vX = points[c] - x;
    const row = (points[a + 1] - this.originY) * perCell;
    const column = (points[a + 2] - this.originZ) * perCell;
    const uRow = (points[b + 1] - points[a + 1]) * perCell;
    const uColumn = (points[b + 2] - points[a + 2]) * perCell;
    const vRow = (points[c + 1] - points[a + 1]) * perCell;
    const vColumn = (points[c + 2] - points[a + 2]) * perCell;
    const size = Math.max(Math.abs(uRow), Math.abs(uColumn), Math.abs(vRow), Math.abs(vColumn));
    const steps = ((1.5 * size) | 0) + 1;
    const share = 1 / steps;
    for (let i = 0; i <= steps; i++) {
      const u = i * share;
      const lineRow = row + u * uRow;
      const lineColumn = column + u * uColumn;
      const lineX = x + u * uX;
      for (let j = 0; i + j <= steps; j++) {
        const v = j * share;
        const index = ((lineRow + v * vRow) | 0) * columns + ((lineColumn + v * vColumn) | 0);
        const here = lineX + v * vX;
        if (here > reach[index]) reach[index] = here;
      }
    }
  }
}

/** Some vertices that must stay outside some faces. Only these two are posed. */
export class Passing {
  private readonly mover: Skinner;
  private readonly obstacle: Skinner;
  private readonly faces: Uint32Array;
  private readonly cell: number;

  constructor(figure: Figure, vertices: readonly number[], faces: Uint32Array) {
    const corners = [...new Set(faces)];
    const placeOf = new Map(corners.map((vertex, at) => [vertex, at]));
    this.mover = figure.skinnerOf(vertices);
    this.obstacle = figure.skinnerOf(corners);
    this.faces = faces.map((vertex) => placeOf.get(vertex) ?? 0);
    this.cell = FLANK_CELL * figure.height;
  }

  /**
   * The vertices, packed xyz, and the faces' outline, in a view whose +X points out from the faces. `wanted` gives the box
   * outside which no face could be in the way of those vertices.
   */
  seen(view: Mat4, pose: Pose, wanted: (points: Float32Array) => Bounds): { points: Float32Array; flank: Flank } {
    const points = this.mover.positionsThrough(view, pose);
    return {
      points,
      flank: new Flank(this.obstacle.positionsThrough(view, pose), this.faces, this.cell, wanted(points)),
    };
  }
}
