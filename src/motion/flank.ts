import { boundsOf } from '../math/bounds.js';

/** The outline of a body seen from one side: for each cell of a grid over Y and Z, the greatest X of its surface. */
export class Flank {
  private readonly reach: Float32Array;
  private readonly rows: number;
  private readonly columns: number;
  private readonly originY: number;
  private readonly originZ: number;

  /** `cell` is the side of a cell, in the units of the packed xyz `points`. */
  constructor(
    points: Float32Array,
    triangles: Uint32Array,
    private readonly cell: number,
  ) {
    const { min, max } = boundsOf(points);
    [this.originY, this.originZ] = [min[1], min[2]];
    this.rows = Math.floor((max[1] - min[1]) / cell) + 1;
    this.columns = Math.floor((max[2] - min[2]) / cell) + 1;
    this.reach = new Float32Array(this.rows * this.columns).fill(-Infinity);
    for (let at = 0; at < triangles.length; at += 3)
      this.addTriangle(points, 3 * triangles[at], 3 * triangles[at + 1], 3 * triangles[at + 2]);
  }

  /** How far the body reaches along X at a place; minus infinity beside the body. */
  reachAt(y: number, z: number): number {
    const index = this.indexOf(y, z);
    return index < 0 ? -Infinity : this.reach[index];
  }

  private indexOf(y: number, z: number): number {
    const row = Math.floor((y - this.originY) / this.cell);
    const column = Math.floor((z - this.originZ) / this.cell);
    return row < 0 || column < 0 || row >= this.rows || column >= this.columns ? -1 : row * this.columns + column;
  }

  /** Covers the triangle with points under a cell apart, which also catches one that is seen edge-on. */
  private addTriangle(points: Float32Array, a: number, b: number, c: number): void {
    const [x, y, z] = [points[a], points[a + 1], points[a + 2]];
    const [ux, uy, uz] = [points[b] - x, points[b + 1] - y, points[b + 2] - z];
    const [vx, vy, vz] = [points[c] - x, points[c + 1] - y, points[c + 2] - z];
    const size = Math.max(Math.abs(uy), Math.abs(uz), Math.abs(vy), Math.abs(vz));
    const steps = Math.floor((1.5 * size) / this.cell) + 1;
    for (let i = 0; i <= steps; i++) {
      for (let j = 0; i + j <= steps; j++) {
        const index = this.indexOf(y + (i * uy + j * vy) / steps, z + (i * uz + j * vz) / steps);
        const reach = x + (i * ux + j * vx) / steps;
        if (index >= 0 && reach > this.reach[index]) this.reach[index] = reach;
      }
    }
  }
}
